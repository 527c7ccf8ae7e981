//! What a game says in a pass that the studio has started: its paths, its inputs, and what it is like.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use timewright_sim::take::{GameFrame, News};
use timewright_sim::trace::{About, Exported, LengthUnit, Paths, PictureView, Pose};

use super::Said;
use super::fields::{Fields, text};
use super::said::{clipped, name, number, time};

const LONGEST_TEXT: usize = 600;
const LONGEST_INPUT: usize = 4096;
const MOST_REMARKS: usize = 32;

#[derive(Deserialize)]
struct Player {
    clock: f64,
    at: [f32; 3],
    camera: Option<[f32; 3]>,
    grounded: Option<bool>,
    name: Option<String>,
    #[serde(default)]
    unit: LengthUnit,
}

fn read<T: DeserializeOwned>(
    message: &Fields,
    field: &'static str,
    is_sound: impl Fn(&T) -> bool,
) -> Option<T> {
    message
        .read_nullable(field, "as the protocol describes it", |own| T::deserialize(own).ok().filter(is_sound))
}

fn is_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

pub(super) fn shortened(mut own: Exported) -> Exported {
    let Exported { variable, axis, file, section, owner, group, help, unit, .. } = &mut own;
    for text in [variable, axis, file, section, owner, group, help, unit] {
        *text = clipped(text, LONGEST_TEXT);
    }
    own
}

pub(super) fn untimed(message: &Fields) -> Option<Said> {
    if message.has("done") {
        return Some(Said::Done(text(message.raw("refused")).map(|cause| clipped(cause, LONGEST_TEXT))));
    }
    let is_short = |inputs: &Vec<(f64, String)>| inputs.iter().all(|input| input.1.len() <= LONGEST_INPUT);
    if let Some(inputs) = read(message, "recorded", is_short) {
        let inputs = inputs.into_iter().map(|(seconds, input)| (time(seconds), input));
        return Some(Said::News(News::Recorded(inputs.collect())));
    }
    let mut about: About = read(message, "about", |_| true)?;
    about.signals = about.signals.iter().take(About::MOST_SIGNALS).map(|own| name(own.as_str())).collect();
    for remarks in [&mut about.hazards, &mut about.constants] {
        *remarks = remarks.iter().take(MOST_REMARKS).map(|own| clipped(own, LONGEST_TEXT)).collect();
    }
    Some(Said::News(News::About(about)))
}

pub(super) fn frame(message: &Fields) -> GameFrame {
    let is_placed =
        |player: &Player| is_finite(&player.at) && player.camera.is_none_or(|own| is_finite(&own));
    let pose = |Player { clock, at, camera, grounded, name: own, unit }| {
        (
            Pose { clock: time(clock), at, camera, grounded, ..Pose::default() },
            own.map(|own| (name(&own), unit)),
        )
    };
    let places = |nodes: &Value| {
        let place = |(own, at): (&String, _)| {
            Some((name(own), <[f32; 3]>::deserialize(at).ok().filter(|at| is_finite(at))?))
        };
        Some(nodes.as_object()?.iter().filter_map(place).take(Paths::MOST_NODES).collect())
    };
    GameFrame {
        drawn: number(message, "drawn").map(time),
        view: read(message, "view", |view: &PictureView| is_finite(&view.0)),
        player: read(message, "player", is_placed).map(pose),
        nodes: number(message, "surveyed").map(time).zip(message.read_nullable(
            "nodes",
            "a table of points",
            places,
        )),
        played: number(message, "played").map(time),
        ..GameFrame::default()
    }
}
