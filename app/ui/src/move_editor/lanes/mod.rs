//! What stands on the move editor's ruler, and which value each edge drags. Times are real, from the
//! attack's first frame, as the loop measured them: a freeze stretches the frames that it falls in.

mod combo;
mod dial;
mod feedback;
mod frame_data;
mod measured;

use egui::Color32;
use timewright_playback::{Practice, Step};
use timewright_present::sound::Waveforms;
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Attack, Family, Key, Name, Tuning};
use timewright_studio::{MoveRoom, Studio};

use super::Selection;

pub use self::dial::Dial;

pub struct Lane {
    pub title: String,
    /// What starts it.
    pub note: String,
    pub color: Color32,
    /// It shows on hover.
    pub help: String,
    /// `None` for the heading of the built-in tracks.
    pub selection: Option<Selection>,
    /// In a combo: the move that a touch brings to the inspector.
    pub attack: Option<Name>,
    pub is_dim: bool,
    pub bars: Vec<Bar>,
}

#[derive(Default)]
pub struct Bar {
    pub from: Flicks,
    pub to: Flicks,
    pub color: Color32,
    pub text: String,
    pub look: Look,
    /// Dragged by its middle, and by its end.
    pub body: Option<Dial>,
    pub end: Option<Dial>,
    /// Only a span has a start that moves alone.
    pub start: Option<Dial>,
    /// Corners of its envelope.
    pub knobs: Vec<(Flicks, Dial)>,
}

#[derive(Default)]
pub enum Look {
    #[default]
    Solid,
    /// Levels from 0 to 1, evenly along it.
    Curve(Vec<f32>),
    Wave(Vec<f32>),
    /// Its times are from the start of the bar.
    Measured(crate::footage::curves::Curves),
}

fn lane(title: &str, selection: Selection, color: Color32, bars: Vec<Bar>) -> Lane {
    Lane {
        title: title.into(),
        note: String::new(),
        help: String::new(),
        color,
        selection: Some(selection),
        attack: None,
        is_dim: false,
        bars,
    }
}

struct Layout<'a> {
    studio: &'a Studio,
    tuning: &'a Tuning,
    practice: &'a Practice,
    step: &'a Step,
    name: &'a Name,
    attack: &'a Attack,
    key: Key,
    waveforms: &'a mut Waveforms,
}

pub fn all(studio: &Studio, open: &MoveRoom, waveforms: &mut Waveforms, shows_built_in: bool) -> Vec<Lane> {
    let tuning = studio.tuning();
    let (name, practice) = (&open.drill().attack, open.practice());
    let own =
        practice.steps.iter().find(|step| step.attack.as_ref() == Some(name)).or(practice.steps.first());
    let (Some(attack), Some(step)) = (tuning.attacks.get(name), own) else { return Vec::new() };
    let key = Family::Attack.key().join(name);
    let mut lanes = Vec::new();
    let is_alone = open.drill().presses().is_empty();
    if !is_alone {
        lanes = combo::lanes(studio, practice, waveforms);
    }
    let mut layout = Layout { studio, tuning, practice, step, name, attack, key, waveforms };
    if is_alone {
        if *name != tuning.gun.attack {
            lanes.push(layout.frames());
            lanes.extend(layout.clip());
            lanes.extend(layout.charge());
            lanes.extend(layout.windows(open.drill().is_by_a_zombie()));
        }
        lanes.extend(layout.hitstun());
        lanes.extend(layout.hit_stop());
    }
    lanes.splice(lanes.len().min(1)..lanes.len().min(1), measured::lanes(studio, practice));
    let (built_in, stacked) = layout
        .tracks()
        .into_iter()
        .partition::<Vec<_>, _>(|lane| matches!(lane.selection, Some(Selection::BuiltIn(..))));
    lanes.extend(stacked);
    lanes.push(Lane {
        selection: None,
        note: built_in.len().to_string(),
        ..lane("built in", Selection::Move, theme::SOFT, Vec::new())
    });
    lanes.extend(built_in.into_iter().filter(|_| shows_built_in));
    lanes
}
