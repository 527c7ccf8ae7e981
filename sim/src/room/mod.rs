//! The move editor's room as a source of takes: what is to be shown there, and how that is brought about.

mod combo;
mod drill;
mod layout;

use serde::{Deserialize, Serialize};

pub use self::combo::{Combo, Press};
pub use self::drill::{Drill, Matchup, Outcome};
pub use self::layout::{FARTHEST, LEAD_IN};
use crate::time::Flicks;

/// A place in a drill's loop. It keeps to its move, or to that move's hit, under other values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomMoment {
    pub drill: Drill,
    /// Its place among the moves that were made.
    pub step: usize,
    pub is_after_hit: bool,
    /// Real time from the move's first frame, or from its hit.
    pub later: Flicks,
}

impl RoomMoment {
    pub fn is_possible(&self) -> bool {
        (Flicks::ZERO..Flicks::LIMIT).contains(&self.later)
    }
}
