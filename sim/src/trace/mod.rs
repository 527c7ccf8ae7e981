//! What a history keeps of a stretch of play, for the timeline, the explanation of the scale, findings and outcomes.

mod assists;
mod capture;
mod declared;
pub(crate) mod lanes;
mod paths;
mod provenance;
mod series;

pub use assists::{Assist, Help, Miss};
pub use capture::Capture;
pub(crate) use capture::Standing;
pub use declared::{About, Exported, GameValue, GameValues, ValueKind};
pub use lanes::{Bar, Lane};
pub use paths::{LengthUnit, NodePath, Paths, PictureView, Places, Pose};
pub use series::Series;
