//! A duel: one zombie on the neutral stage, seen from the side. It is made of ordinary edits.

use serde_json::json;
use timewright_present::stage::{CameraMode, ViewChange};
use timewright_sim::tuning::{Edit, Key, Tuning, Value};
use timewright_sim::world::{Act, GameCommand};
use timewright_studio::{Command, PlayCommand, Studio};

pub const HELP: &str = "One zombie on the neutral stage, from the side. A second click brings the baseline's arena and crowd back.";

/// The width of the open floor, in tiles.
const CLEARING: u32 = 11;

fn settings() -> [(Key, Value); 7] {
    [
        (["look", "stage"], json!("neutral")),
        (["lightning", "enabled"], json!(false)),
        (["arena", "clearing"], json!(CLEARING)),
        (["zombies", "count"], json!(1)),
        (["zombies", "stragglers"], json!(0)),
        (["zombies", "formation"], json!("ring")),
        (["zombies", "nearest"], json!(3.0)),
    ]
    .map(|(key, value)| (Key::of(&key), value))
}

pub fn is_on(tuning: &Tuning) -> bool {
    tuning.zombies.count == 1 && tuning.look.stage == timewright_sim::tuning::Scenery::Neutral
}

/// Sets it up, or takes it down.
pub fn toggle(studio: &Studio) -> [Command; 3] {
    let was_on = is_on(studio.tuning());
    let (baseline, defaults) = (&*studio.document.baseline().tuning, Tuning::default());
    let usual = if is_on(baseline) { &defaults } else { baseline };
    let edit = |(key, value): (Key, Value)| Edit {
        value: usual.value_at(&key).filter(|_| was_on).unwrap_or(value),
        key,
    };
    [
        Vec::from(settings().map(edit)).into(),
        ViewChange::Mode(if was_on { CameraMode::Follow } else { CameraMode::Side }).into(),
        PlayCommand::Act(Act::Command(GameCommand::ResetEnemies)).into(),
    ]
}
