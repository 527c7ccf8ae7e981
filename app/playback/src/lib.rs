//! A place in a take: the moment, the playhead, and the variants that play beside it.

mod alignment;
mod audition;
mod moment;
mod notes;
mod performance;
mod playhead;
mod practice;
mod room;
mod step;
mod sweep;
mod variants;

use timewright_sim::take::Timeline;

pub use self::alignment::{Aligned, Alignment, Companion};
pub use self::audition::{Audition, Card, Wearer};
pub use self::moment::{FightMoment, Moment};
pub use self::notes::PlacedNote;
pub use self::playhead::Playhead;
pub use self::practice::{Aids, Practice, Study};
pub use self::room::Room;
pub use self::step::Step;
pub use self::sweep::Sweep;
pub use self::variants::{Lineup, performed_under, replay_under};

/// Why a replay did not go as it was recorded, if it did not.
pub fn replay_warning(timeline: &Timeline) -> Option<String> {
    if let Some(time) = timeline.first_difference() {
        return Some(format!(
            "This take no longer replays as it was recorded: it first differs by {} s",
            time.seconds()
        ));
    }
    let stuck =
        "With these values the player's clock stops for good, so the rest of the take cannot be replayed";
    timeline.is_stuck().then(|| stuck.into())
}
