//! First guesses about a model, from its names and its shape. A tuning can overrule each of them.

mod bones;
mod clips;
mod parts;
mod stance;
mod textures;
mod words;

pub(super) use self::bones::{Frame, feet, head};
pub(super) use self::clips::{attack_clip, brace_clip, clip_for};
pub(super) use self::parts::{blade, shown};
pub(super) use self::stance::{Stance, stance};
pub use self::textures::slot_named;
pub(super) use self::words::Words;
pub use self::words::bare_name;
