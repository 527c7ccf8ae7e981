//! What leaves the studio as a file.

mod still;

pub use still::Still;
