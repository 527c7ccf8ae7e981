//! Tests on takes that are really played.

mod advantage;
mod findings;
mod flashing;
mod linked;
mod motions;

use timewright_sim::take::Timeline;
use timewright_sim::testing::*;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::Tuning;
use timewright_sim::world::{Act, EventKind};
