//! Moments of the action, by which inputs, edits and notes are timed.

use serde::{Deserialize, Serialize};

use crate::time::Flicks;

/// A moment of the action: a clock's reading, and the real time since that clock last advanced.
/// Every tick has a later stamp than the one before, through freezes and pauses too. A recorded
/// stamp is due once the clock has reached it and stood as long, or has moved past it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(Flicks, Flicks)", into = "(Flicks, Flicks)")]
pub struct Stamp {
    pub(crate) clock: Flicks,
    pub(crate) stood: Flicks,
}

impl Stamp {
    pub(crate) fn pass(&mut self, clock: Flicks, real: Flicks) {
        self.clock += clock;
        self.stood = if clock > Flicks::ZERO { Flicks::ZERO } else { self.stood + real };
    }

    pub(crate) fn delayed(self, by: Flicks) -> Self {
        Self { clock: self.clock + by, ..self }
    }

    /// Whether a take could reach it, at the highest scale.
    pub fn is_possible(self) -> bool {
        [self.clock, self.stood].iter().all(|time| (0..=i64::MAX / 8).contains(&time.0))
    }

    pub fn clock(self) -> Flicks {
        self.clock
    }
}

impl From<(Flicks, Flicks)> for Stamp {
    fn from((clock, stood): (Flicks, Flicks)) -> Self {
        Self { clock, stood }
    }
}

impl From<Stamp> for (Flicks, Flicks) {
    fn from(stamp: Stamp) -> Self {
        (stamp.clock, stamp.stood)
    }
}
