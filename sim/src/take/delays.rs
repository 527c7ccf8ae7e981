//! How far a replay has fallen behind its recording, where following made it wait.

use crate::time::Flicks;
use crate::world::Stamp;

/// From here on, the two clocks run together again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Anchor {
    pub real: Flicks,
    /// The player's clock in the recording, and in the replay.
    pub recorded: Flicks,
    pub replayed: Flicks,
}

/// In order of both clocks.
#[derive(Clone, Debug, Default)]
pub(super) struct Delays(Vec<Anchor>);

impl Delays {
    pub fn push(&mut self, anchor: Anchor) {
        self.0.push(anchor);
    }

    pub fn truncate(&mut self, real: Flicks) {
        self.0.retain(|anchor| anchor.real <= real);
    }

    pub fn recorded(&self, replayed: Stamp) -> Stamp {
        self.convert(replayed, |anchor| anchor.replayed, |anchor| anchor.recorded)
    }

    pub fn replayed(&self, recorded: Stamp) -> Stamp {
        self.convert(recorded, |anchor| anchor.recorded, |anchor| anchor.replayed)
    }

    fn convert(&self, stamp: Stamp, from: fn(&Anchor) -> Flicks, to: fn(&Anchor) -> Flicks) -> Stamp {
        let next = self.0.partition_point(|anchor| from(anchor) < stamp.clock);
        let last = next.checked_sub(1).map(|index| self.0[index]).unwrap_or_default();
        let clock = to(&last) + (stamp.clock - from(&last));
        Stamp { clock: self.0.get(next).map_or(clock, |next| clock.min(to(next))), ..stamp }
    }
}
