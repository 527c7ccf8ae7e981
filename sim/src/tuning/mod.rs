//! Every tunable value, declared once; text to values and back.

#[macro_use]
mod shape;

mod check;
mod color;
mod edit;
mod key;
mod merge;
mod problem;
mod read;
mod scalar;
mod staging;
mod structure;
mod values;
mod write;

pub use color::Color;
pub use edit::{Edit, Setting};
pub(crate) use key::same_word;
pub use key::{Key, Name};
pub use problem::{Place, Problem};
pub use read::MOST_BYTES;
pub use serde_json::Value;
pub use shape::{Family, Field, Range, Shape};
pub use staging::WholeProp;
pub use structure::Restructure;
pub use values::*;
