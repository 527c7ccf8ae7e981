//! First guesses about a model, from its names and its shape. A tuning can overrule each of them.

mod blades;
mod bones;
mod clips;
mod parts;
mod stance;
mod textures;
mod words;

pub(super) use self::blades::{Arsenal, is_a_weapon, striker_named};
pub(super) use self::bones::{Frame, bone_words, feet, has_sides};
pub(super) use self::clips::{Blow, attack_clip, brace_clip, clip_for, is_a_blow};
pub(super) use self::parts::shown;
pub(super) use self::stance::{Stance, stance};
pub use self::textures::slot_named;
pub(super) use self::words::Words;
pub use self::words::bare_name;
