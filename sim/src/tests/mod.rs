//! Tests of whole behaviours, through the same calls that the studio makes.

mod arena;
pub(crate) mod broken_system;
mod declarations;
mod eases;
mod enemies;
mod feedback;
mod fight;
mod following;
mod journal;
mod mangled;
mod moves;
mod moveset;
mod props;
mod qte;
mod repairs;
mod seeking;
mod steady;
mod storm;
mod take_files;
mod time;
mod tunings;

use proptest::test_runner::Config;

use crate::take::Timeline;
use crate::testing::*;
use crate::time::{Flicks, Subject, Tick};
use crate::tuning::{Edit, Setting, Tuning};
use crate::world::{Act, EventKind, Fight, World};
