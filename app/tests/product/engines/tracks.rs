//! Random tracks of every kind, and what a runtime should make of them.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use timewright_sim::feedback::{Feedback, Firing, Readings, TrackKind};
use timewright_sim::take::History;
use timewright_sim::tuning::{Bearing, Field, Track};
use timewright_sim::world::World;

use super::rules::CURVE;
use super::runtimes::{Row, State};

/// What to try for a key. An empty text leaves it at its default.
fn choices(key: &str, measure: &str) -> Vec<String> {
    let follows = |scales: &str| {
        let (from, to) = if measure == "flesh" { (0.7, 2.5) } else { (5.0, 60.0) };
        format!(
            "{{ by = '{measure}', scales = '{scales}', from = {from}, to = {to}, least = 0.3, most = 1.7, ease = 'InQuad' }}"
        )
    };
    let written: &[&str] = match key {
        "effect" => &["'dip'", "'own'"],
        "sound" => &["'thump'", "'clang'"],
        "amount" => &["", "0.4", "1.7", "-0.6"],
        "at" => &["", "", "'3f'", "'131ms'"],
        "duration" => &["", "'4f'", "'311ms'"],
        "color" => &["", "'#ff8000'", "'#0040c0'"],
        "who" => &["", "'attacker'"],
        "size" => &["", "2.5"],
        "direction" => &["", "'across'", "'any'"],
        "frequency" => &["", "7"],
        "falloff" => &["", "1.5"],
        "pitch" => &["", "0.8"],
        "variety" => &["", "0.2"],
        "motor" => &["", "'low'", "'high'"],
        "rise" => &["", "'3f'", "'20f'"],
        "hold" => &["", "'4f'", "'20f'"],
        "ease" => &["", "'OutBack'", "'InOutSine'"],
        "envelope" => &["", "", "", CURVE],
        "clock" => &["", "", "'world'"],
        "mute" => &["", "", "", "", "", "", "", "", "", "true"],
        "follows" => &["", "", "", &follows("amount"), &follows("length"), &follows("both")],
        _ => &[""],
    };
    written.iter().map(ToString::to_string).collect()
}

/// `time` tracks fire the effects `dip` and `own`.
pub fn any_track(kind: TrackKind, measures: &'static [&str]) -> impl Strategy<Value = String> {
    let fields = Vec::from_iter(Track::fields().iter().filter(|field| kind.uses(field)));
    (prop::collection::vec(any::<Index>(), fields.len()), select(measures)).prop_map(
        move |(picks, measure)| {
            let value = |(field, pick): (&&Field, Index)| {
                let value = pick.get(&choices(field.key, measure)).clone();
                (!value.is_empty()).then(|| format!(", {} = {value}", field.key))
            };
            format!(
                "{{ kind = '{}'{} }}",
                kind.word(),
                String::from_iter(fields.iter().zip(picks).filter_map(value))
            )
        },
    )
}

/// A stack `sN` under each heading. Every kind is dealt among them twice, and `time` once more to every other.
pub fn any_stacks(headings: Vec<String>, measures: &'static [&str]) -> impl Strategy<Value = String> {
    let kinds = TrackKind::ALL.repeat(2).into_iter();
    let kinds = kinds.chain(vec![TrackKind::Time; headings.len() / 2]);
    let tracks = Vec::from_iter(kinds.map(|kind| any_track(kind, measures)));
    tracks.prop_shuffle().prop_map(move |tracks| {
        let stack = |(nth, heading): (usize, &String)| {
            let own = Vec::from_iter(tracks.iter().skip(nth).step_by(headings.len()).cloned());
            format!("[feedback.s{nth}]\n{heading}\ntracks = [{}]\n", own.join(", "))
        };
        headings.iter().enumerate().map(stack).collect()
    })
}

/// The stacks and kinds that a test has really compared.
#[derive(Default)]
pub struct Seen {
    pub stacks: BTreeSet<String>,
    pub kinds: BTreeSet<&'static str>,
}

impl Seen {
    #[track_caller]
    pub fn assert_all(&self, stacks: usize) {
        let unseen = (0..stacks).map(|nth| format!("s{nth}")).filter(|name| !self.stacks.contains(name));
        let kinds =
            TrackKind::WORDS.iter().filter(|word| !self.kinds.contains(*word)).map(ToString::to_string);
        assert_eq!(Vec::from_iter(unseen.chain(kinds)), [""; 0], "these were never compared");
    }
}

/// What starts and plays in one frame. A `time` track shows in the clocks instead, and a sound has no length.
pub struct Tracks {
    started: Vec<Row>,
    playing: Vec<Row>,
}

/// Goes through a take, frame by frame.
pub struct Follower<'a> {
    history: &'a History,
    waiting: Vec<Firing<'a>>,
    heard: usize,
}

impl<'a> Follower<'a> {
    pub fn new(history: &'a History) -> Self {
        Self { history, waiting: Vec::new(), heard: 0 }
    }

    pub fn step_to(&mut self, world: &World, seen: &mut Seen) -> Tracks {
        let whole = Feedback::at(self.history.last_world(), self.history.events());
        let feedback = Feedback::at(world, self.history.events());
        for index in std::mem::replace(&mut self.heard, feedback.events().len())..self.heard {
            self.waiting.extend(whole.started_by(index).filter(|firing| !firing.is_silent));
        }
        let is_due = |firing: &mut Firing<'_>| firing.start() <= Readings::of(world).on(firing.track.clock);
        let mut started = Vec::new();
        for firing in self.waiting.extract_if(.., is_due) {
            seen.stacks.extend(firing.source.map(|source| source.0.to_string()));
            seen.kinds.insert(firing.kind().word());
            let Track { size, pitch, variety, .. } = *firing.track;
            let length = if uses(&firing, "duration") { firing.length.seconds() } else { 0.0 };
            if firing.kind() != TrackKind::Time {
                started.push((label(&firing), vec![firing.amount, length, size, pitch, variety]));
            }
        }
        let running =
            Vec::from_iter(feedback.playing().into_iter().filter(|firing| uses(firing, "duration")));
        let values = Vec::from_iter(running.iter().map(|firing| felt(firing, world)));
        // The strongest of a kind wins, or the first of equals. A stack's body flash hides the built-in one.
        let outdoes = |nth: usize, best: usize| {
            let [own, others] = [nth, best].map(|nth| running[nth].source.is_some());
            if running[nth].kind() == TrackKind::BodyFlash && own != others {
                own
            } else {
                values[nth].abs() > values[best].abs() + 1e-7
            }
        };
        let row = |(nth, firing): (usize, &Firing<'_>)| {
            let rivals = (0..running.len()).filter(|&other| running[other].kind() == firing.kind());
            let winner = rivals.reduce(|best, other| if outdoes(other, best) { other } else { best });
            let numbers = [firing.progress(), values[nth], f64::from(winner == Some(nth))];
            (label(firing), numbers.into_iter().chain(tremor(firing, world)).collect())
        };
        Tracks { started, playing: running.iter().enumerate().map(row).collect() }
    }
}

impl Tracks {
    #[track_caller]
    pub fn assert_played_in(&self, state: &State, place: &str) {
        for (what, ours, theirs) in
            [("start", &self.started, &state.started), ("play", &self.playing, &state.playing)]
        {
            let mut extra = theirs.clone();
            let mut is_missing = |(label, numbers): &&Row| {
                let is_it = |(own, others): &Row| {
                    own == label && numbers.iter().zip(others).all(|(a, b)| (a - b).abs() < 1e-4)
                };
                extra.iter().position(is_it).map(|place| extra.remove(place)).is_none()
            };
            let missing = Vec::from_iter(ours.iter().filter(|row| is_missing(row)));
            assert!(missing.is_empty() && extra.is_empty(), "{place}: {extra:?} {what}, and not {missing:?}");
        }
    }
}

fn uses(firing: &Firing<'_>, key: &str) -> bool {
    Track::fields().iter().any(|field| field.key == key && firing.kind().uses(field))
}

fn label(firing: &Firing<'_>) -> String {
    let Track { kind, color, sound, motor, .. } = &*firing.track;
    let words = [
        firing.source.map(|source| source.0.to_string()),
        Some(kind.word().into()),
        color.map(|color| color.to_string()),
        sound.as_ref().map(ToString::to_string),
        uses(firing, "motor").then(|| motor.word().into()),
        Some(firing.actor().number().to_string()),
    ];
    words.map(Option::unwrap_or_default).join(",")
}

fn felt(firing: &Firing<'_>, world: &World) -> f64 {
    let distance = firing.event.place.distance(world.player_status().place);
    firing.value() * firing.track.falloff.map_or(1.0, |half| half / (half + distance))
}

/// As the stage shakes the camera.
fn tremor(firing: &Firing<'_>, world: &World) -> [f64; 3] {
    if !uses(firing, "frequency") {
        return [0.0; 3];
    }
    let speed = TAU * firing.track.frequency;
    let phase = speed * Readings::of(world).on(firing.track.clock).seconds();
    let rattle = glam::DVec3::from([1.0, 1.31, 0.77].map(|pace: f64| (pace * phase).sin()));
    let way =
        glam::dvec3(firing.event.direction.x, 0.0, firing.event.direction.y).normalize_or(glam::DVec3::X);
    let swing = (speed * firing.age.seconds()).cos();
    match firing.track.direction {
        Bearing::Along => way * swing + 0.15 * rattle,
        Bearing::Across => way.cross(glam::DVec3::Y) * swing + 0.15 * rattle,
        Bearing::Any => rattle,
    }
    .into()
}
