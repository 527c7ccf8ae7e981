//! Where the camera stands, and what it must see.

pub mod camera;
pub mod framing;
pub mod jolts;
pub mod sight;
