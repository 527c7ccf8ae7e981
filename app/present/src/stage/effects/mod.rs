//! What tracks and events add to the picture.

pub mod bursts;
pub mod embers;
pub mod gore;
pub mod particles;
pub mod screen;
pub mod trails;
