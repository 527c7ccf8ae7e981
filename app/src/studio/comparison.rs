//! The side of A and B that is not being played: how it differs, and its replay of the same inputs.

use timewright_sim::analysis::{Difference, differences};
use timewright_sim::take::{History, Timeline};
use timewright_sim::time::Tick;
use timewright_sim::tuning::Clock;
use timewright_sim::world::World;

use super::indexing::{Budget, Indexer};
use super::{Cached, Document, Revision};
use crate::base::failure::Failure;
use crate::playback::{Moment, values_under};

#[derive(Default)]
pub struct Comparison {
    /// The clock that the two pictures share, while both are shown.
    beside: Option<Clock>,
    differences: Cached<Revision, Vec<Difference>>,
    replay: Option<Replay>,
    /// Why there is no replay.
    fault: Option<String>,
    /// The document's revision, and the end of its take, that those two were last checked against.
    checked: Option<(Revision, Option<Tick>)>,
}

struct Replay {
    timeline: Timeline,
    revision: Revision,
    indexer: Indexer,
    /// At the playhead.
    world: World,
}

impl Comparison {
    pub fn beside(&self) -> Option<Clock> {
        self.beside
    }

    pub(super) fn show_beside(&mut self, clock: Option<Clock>) {
        self.beside = clock;
    }

    /// Each one's `a` is the played side's value, and its `b` the other's.
    pub fn differences(&self) -> &[Difference] {
        self.differences.latest().map_or(&[], Vec::as_slice)
    }

    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// The other side's history, once it is whole.
    pub fn history(&self) -> Option<&History> {
        let timeline = &self.replay.as_ref()?.timeline;
        timeline.is_caught_up().then(|| timeline.history())
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.replay.is_some() && self.history().is_none()
    }

    pub(super) fn moment(&self) -> Option<Moment<'_>> {
        let replay = self.replay.as_ref().filter(|_| self.beside.is_some())?;
        Some(Moment::still(&replay.world, replay.timeline.history()))
    }

    pub(super) fn refresh(&mut self, document: &Document) {
        self.differences.refresh(document.revision(), || match document.other_side() {
            Some(other) => differences(document.last_tuning(), &other.tuning),
            None => Vec::new(),
        });
        if document.other_side().is_none() {
            self.beside = None;
            self.stop();
        }
    }

    /// Live play has no other side yet.
    pub(super) fn stop(&mut self) {
        self.replay = None;
        self.fault = None;
        self.checked = None;
    }

    /// Replays the other side, and brings it to the moment of `played`. A fault is given once.
    pub(super) fn follow(
        &mut self,
        document: &Document,
        played: &World,
        budget: Budget,
    ) -> Result<(), Failure> {
        let end = document.timeline().is_caught_up().then(|| document.history().end());
        let state = Some((document.revision(), end));
        if std::mem::replace(&mut self.checked, state) != state {
            let fault = self.renew_replay(document, played).err();
            let fault =
                fault.map(|cause| format!("The other side cannot be replayed: {cause}. Undo, or pin again."));
            if std::mem::replace(&mut self.fault, fault) != self.fault
                && let Some(fault) = self.fault.clone()
            {
                return Err(Failure::Other(fault));
            }
        }
        let Some(Replay { timeline, revision, indexer, world }) = &mut self.replay else { return Ok(()) };
        let is_past_playhead = |timeline: &Timeline| timeline.history().end_time() > played.real_time();
        indexer.advance(timeline, *revision, budget, is_past_playhead);
        let tick = match self.beside {
            Some(Clock::Real) => timeline.tick_rate().tick_at(played.real_time()),
            Some(Clock::World) => timeline.history().tick_of_world_time(played.world_time()),
            None => return Ok(()),
        };
        *world = timeline.history().world_at(tick);
        Ok(())
    }

    /// Most edits of the played side leave the other as it was, and then its replay is kept.
    fn renew_replay(&mut self, document: &Document, played: &World) -> Result<(), Failure> {
        let kept = self.replay.take();
        let Some(other) = document.other_side() else { return Ok(()) };
        let own = document.timeline();
        let values = values_under(own.values(), other, document.marked_loop(), &document.origin().folder)?;
        self.replay =
            kept.filter(|kept| *kept.timeline.values() == values && kept.timeline.has_inputs_of(own));
        if self.replay.is_none() {
            let mut timeline = own.clone();
            timeline.retune(values);
            self.replay = Some(Replay {
                timeline,
                revision: Revision::fresh(),
                indexer: Indexer::default(),
                world: played.clone(),
            });
        }
        Ok(())
    }
}
