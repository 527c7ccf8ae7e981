//! Skeletons, clips and poses. The built-in figures and imported models all move through these.

mod built_in;
mod cast;
mod character;
mod clip;
mod guess;
mod model;
mod movement;
mod performance;
mod retiming;
mod skeleton;

pub use self::built_in::Purpose;
pub use self::cast::{Cast, Loaded, size_of_kind};
pub use self::character::{Blade, Character, ClipId, Role};
pub use self::clip::{Channel, Clip, Curve, Interpolation, Keys};
pub use self::guess::{bare_name, slot_named};
pub use self::model::{Binding, Body, Bounds, Lack, Model, Paint, Part, Skinned};
pub use self::performance::{Act, Cue, Performance, Posed, Strike};
pub use self::skeleton::{BoneId, Skeleton, Transform};
