//! A team's own Godot project, with no changed line: starting it, playing passes of it, and writing values back.
//! What runs inside it is in `assets/engines/godot/runner`.

mod folder;
mod frame_rates;
mod godot;
mod import;
mod parting;
mod pass;
mod plan;
mod process;
mod project;
mod search;
pub mod write_back;

pub use self::folder::GameFolder;
pub use self::frame_rates::{RateGap, USUAL_RATES};
pub use self::godot::{check_godot, find_godot};
pub use self::parting::Parting;
pub use self::pass::Played;
pub use self::plan::{Plan, Press};
pub use self::process::Process;
pub use self::project::Project;
pub use self::search::{Found, Goal};

use timewright_base::words;
use timewright_sim::trace::Capture;

/// What to tell a designer whose player has no slider.
pub fn advice_on_constants(capture: &Capture) -> Option<String> {
    let about = capture.about();
    let is_the_players =
        |value: &timewright_sim::trace::GameValue| value.exported.as_ref().is_none_or(|own| own.rank == 0);
    let likeliest =
        ["JUMP", "SPEED", ""].iter().find_map(|word| about.constants.iter().find(|own| own.contains(word)));
    let first = likeliest.filter(|_| !capture.values().values().any(is_the_players))?;
    Some(format!(
        "The player's numbers are constants in {}: {}. To tune one, write “@export var {first}” in place of \
         “const {first}”, and play again.",
        about.script,
        words::at_most(8, about.constants.clone()).join(", "),
    ))
}
