//! One analysis for pictures, whether they come from a video, our renderer or a game: its hits, and its flashing.
//!
//! `motion` compares each picture with the one before it, `hits` reads a few seconds of those steps at a time, and
//! `flashing` screens the pictures. None of them holds more as a video grows longer.

mod decoding;
pub mod ffmpeg;
mod flashing;
mod hits;
mod measuring;
mod motion;
mod picture;
mod readings;
#[cfg(any(test, feature = "samples"))]
pub mod samples;
mod sound;
#[cfg(test)]
mod tests;
mod tint;
mod video;

pub use self::flashing::{FlashFailure, FlashKind, Screening};
pub use self::hits::Hints;
pub use self::measuring::{Measurement, Meter};
pub use self::picture::{Picture, Region};
pub use self::readings::Reading;
pub use self::video::{EXTENSIONS, Video, is_video};
