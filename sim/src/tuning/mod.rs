//! Every tunable value, declared once; text to values and back.

#[macro_use]
pub(crate) mod field;

mod check;
mod color;
mod differences;
mod edit;
mod files;
mod key;
mod merge;
pub(crate) mod part;
mod problem;
mod read;
mod scalar;
mod shape;
mod stacks;
mod staging;
mod structure;
mod values;
mod write;

pub use color::Color;
pub use differences::{Difference, differences, is_alike};
pub use edit::{Edit, Setting};
pub use field::{Field, Group, Role, Tab, Timebase, Topic};
pub use files::{Moves, file_name};
pub(crate) use key::same_word;
pub use key::{Key, Name};
pub use problem::{Place, Problem};
pub use read::MOST_BYTES;
pub use serde_json::Value;
pub use shape::{Family, Range, Shape};
pub use stacks::PlacedTrack;
pub(crate) use stacks::Solos;
pub use staging::WholeProp;
pub use structure::Restructure;
pub use values::*;
