//! The state of the game and one step of it.

mod fight;
mod input;
mod rules;
mod time_core;

pub use self::fight::World;
pub use self::fight::checksum::Checksum;
pub(crate) use self::fight::duel;
pub(crate) use self::fight::enemies::attacks::{Blow, SUPPRESS_NONE, SuppressHit};
pub use self::fight::enemies::{Breed, Enemy, Mood};
pub use self::fight::hits::LastBlow;
pub use self::fight::lightning::Warning;
pub use self::fight::linked::{Happening, Report, Sizing};
pub use self::fight::player::Player;
pub use self::fight::player::actions::{Action, Outgoing, Phase};
pub use self::fight::player::gun::Bullet;
pub use self::fight::player::launch::Flight;
pub use self::fight::player::melee::Swing;
pub use self::fight::props::crossing::{Ending, Puzzle};
pub use self::fight::props::{PlacedProp, PropId};
pub use self::fight::qte::prompt::Prompt;
pub(crate) use self::fight::rehearsal::Scene;
pub use self::fight::stepping::GAME_STEP;
pub use self::fight::walls::Walls;
pub use self::input::{Act, Button, GameCommand, Stick};
pub use self::rules::Rules;
use self::time_core::{CoreMut, PlayerStatus, Triggers};
pub use self::time_core::{Event, EventKind, Obstacle, Stamp, TimeCore};
pub(crate) use self::time_core::{Fate, RequestChange};
