//! What is on show, and so is heard and played: one workspace at a time.

pub mod blind_test;
pub mod move_room;
