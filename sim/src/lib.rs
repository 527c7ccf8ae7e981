//! The game and its history. Nothing here touches a GPU, window, wall clock, thread or file, so the
//! same take gives the same result on every machine.

#[macro_use]
mod words;

pub mod arena;
pub mod feedback;
pub mod random;
pub mod room;
mod rounding;
pub mod take;
#[cfg(any(test, feature = "testing"))]
#[allow(clippy::unwrap_used)]
pub mod testing;
pub mod time;
pub mod trace;
#[macro_use]
pub mod tuning;
pub mod world;

#[cfg(test)]
mod tests;
