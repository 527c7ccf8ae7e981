//! Skeletons, clips and poses. The built-in figures and imported models all move through these.

mod built_in;
mod cast;
mod character;
mod clip;
mod findings;
mod guess;
mod humanoid;
mod model;
mod movement;
mod performance;
mod repertoire;
mod retiming;
mod skeleton;
mod stroke;
mod wardrobe;

pub use self::built_in::Purpose;
pub use self::cast::{Cast, Loaded, size_of_kind};
pub use self::character::{Blade, Character, ClipId, Role, Striker};
pub use self::clip::{Channel, Clip, Curve, Interpolation, Keys};
pub use self::guess::{bare_name, slot_named};
pub use self::humanoid::{BoneMap, Mapping};
pub use self::model::{Binding, Body, Bounds, Lack, Model, Paint, Part, Skinned};
pub use self::performance::{Act, Cue, Performance, Posed, Strike};
pub use self::repertoire::{Rigged, can_lend};
pub use self::retiming::Gap;
pub use self::skeleton::{BoneId, Skeleton, Transform};
pub use self::wardrobe::{Wardrobe, Worn};
pub use timewright_render::Slot;
