//! The work of each frame that no command asks for: replaying the take, and checking the replay.

use std::time::Duration;

use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_playback::replay_warning;
use timewright_sim::take::Timeline;
use timewright_sim::time::Tick;
use timewright_sim::world::EventKind;

use super::indexer::Budget;
use crate::{Cached, Mode, Revision, Studio};

/// How much of a frame a linked game's messages may take, or a review's.
const LINK_BUDGET: Duration = Duration::from_millis(6);

/// What has been found out about the replay.
#[derive(Default)]
pub(crate) struct Checks {
    misfit: Cached<(Revision, Tick), Option<(Tick, EventKind)>>,
    /// How many events have been looked through for limits, and the last warning that was given.
    pub(crate) events_seen: usize,
    warning: Option<String>,
}

impl Studio {
    /// Replays an opened or retuned take for about `budget`, so that a long one never blocks the window.
    pub fn catch_up(&mut self, budget: Duration) {
        let budget = Budget::of(budget);
        self.follow_models(Duration::ZERO);
        let revision = self.document.revision();
        let is_dragging = self.document.dragged_key().is_some();
        let loop_end = self.document.active_loop().map(|marks| marks.end).unwrap_or_default();
        let playhead = self.transport.playhead();
        // During a drag, a job would only be cancelled by the next edit.
        let may_leave = |timeline: &Timeline| {
            let reached = timeline.history().last_moment();
            !is_dragging && reached >= loop_end && playhead.can_rejoin(timeline)
        };
        self.document.replay(|timeline| self.jobs.indexer.advance(timeline, revision, budget, may_leave));
        self.refresh();
        self.has_more_to_hear =
            self.follow_link(LINK_BUDGET, Duration::ZERO) | self.follow_review(LINK_BUDGET, Duration::ZERO);
        self.check_replay();
        if self.mode() == Mode::Live {
            return self.comparison.stop();
        }
        let looped = self.marked_loop().filter(|marks| marks.1).map(|marks| marks.0).unwrap_or_default();
        let looped = self.tick_rate().time_of(looped.start)..self.tick_rate().time_of(looped.end);
        let played = self.transport.moment(self.document.history());
        if let Err(fault) = self.comparison.follow(&self.document, &played, looped, budget) {
            self.complain(&fault);
        }
    }

    /// For a studio with no window to keep moving.
    pub fn finish_replay(&mut self) {
        self.document.replay(|timeline| timeline.catch_up(Tick(u32::MAX)));
        self.refresh();
    }

    fn check_replay(&mut self) {
        let timeline = self.document.timeline();
        self.checks.misfit.refresh((self.document.revision(), self.history().end()), || timeline.misfit());
        if !timeline.is_caught_up() {
            self.checks.warning = None;
            return;
        }
        let events = timeline.history().events();
        let unseen =
            &events[std::mem::replace(&mut self.checks.events_seen, events.len()).min(events.len())..];
        if self.checks.warning.is_none() {
            self.checks.warning = words::limit_met(unseen).or_else(|| replay_warning(timeline));
            if let Some(warning) = self.checks.warning.clone() {
                self.complain(&Failure::Other(warning));
            }
        }
    }

    /// How far the replay has got, while there is one to finish.
    pub fn catching_up(&self) -> Option<f64> {
        let timeline = self.document.timeline();
        let is_behind = !timeline.is_caught_up() || self.transport.playhead().is_adrift();
        is_behind.then(|| self.jobs.indexer.progress(timeline))
    }

    /// Where the recorded inputs stop fitting the values, and what fails there.
    pub fn misfit(&self) -> Option<(Tick, EventKind)> {
        *self.checks.misfit.latest()?
    }
}
