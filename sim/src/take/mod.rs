//! A take is a tuning plus a journal. Playing it once builds a history, in which any moment can be found.

mod aside;
mod file;
mod history;
mod journal;
mod keyframes;
mod lanes;
mod performer;
mod review;
mod series;
mod timeline;
mod values;

pub use aside::Aside;
pub use file::{Take, TakeError};
pub use history::History;
pub use lanes::{Bar, Lane};
pub use review::{Branch, Loop, Note, Review, Viewpoint};
pub use series::Series;
pub use timeline::Timeline;
pub use values::Values;
