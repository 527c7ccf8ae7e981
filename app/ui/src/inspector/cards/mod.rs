//! The cards of those parts of a tuning that need more than rows of values.

pub mod attack;
pub mod clip;
pub mod cues;
pub mod families;
pub mod feel;
pub mod game;
pub mod layers;
mod links;
pub mod model;
pub mod offers;
pub mod props;
pub mod qtes;
mod sound;
pub mod stacks;
pub mod zombie;
