//! What stands on the move editor's ruler, and which value each edge drags. Times are real, from the
//! attack's first frame, as the loop measured them: a freeze stretches the frames that it falls in.

mod dial;
mod feedback;
mod frame_data;

use egui::Color32;
use timewright_playback::Practice;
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
    /// `None` for the heading of the built-in tracks.
    pub selection: Option<Selection>,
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
}

fn lane(title: &str, selection: Selection, color: Color32, bars: Vec<Bar>) -> Lane {
    Lane { title: title.into(), note: String::new(), color, selection: Some(selection), is_dim: false, bars }
}

struct Layout<'a> {
    studio: &'a Studio,
    tuning: &'a Tuning,
    practice: &'a Practice,
    name: &'a Name,
    attack: &'a Attack,
    key: Key,
    waveforms: &'a mut Waveforms,
}

pub fn all(studio: &Studio, open: &MoveRoom, waveforms: &mut Waveforms, shows_built_in: bool) -> Vec<Lane> {
    let tuning = studio.tuning();
    let name = &open.drill.attack;
    let Some(attack) = tuning.attacks.get(name) else { return Vec::new() };
    let key = Family::Attack.key().join(name);
    let mut layout = Layout { studio, tuning, practice: &open.practice, name, attack, key, waveforms };
    let mut lanes = Vec::new();
    if *name != tuning.gun.attack {
        lanes.push(layout.frames());
        lanes.extend(layout.clip());
        lanes.extend(layout.windows(open.drill.is_by_a_zombie()));
    }
    lanes.extend(layout.hitstun());
    lanes.extend(layout.hit_stop());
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
