//! What a history keeps of a stretch of play, for the timeline, the explanation of the scale, findings and outcomes.

mod assists;
mod capture;
pub(crate) mod lanes;
mod provenance;
mod series;

pub use assists::{Assist, Help, Miss};
pub use capture::{Capture, GameValue};
pub use lanes::{Bar, Lane};
pub use series::Series;
