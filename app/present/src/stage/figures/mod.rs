//! The fighters, posed and drawn.

pub mod actors;
pub mod bodies;
pub mod enemies;
pub mod ghosts;
pub mod hero;
pub mod rig;
pub mod study;
pub mod weapons;
