//! A and B: one tuning is played and edited, and the other is set aside, to swap with or to watch beside it.

use timewright_sim::analysis::{Difference, differences};
use timewright_sim::take::{History, Timeline, Variant};
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Clock, Edit};
use timewright_sim::world::World;

use super::{Comparing, Mode, Studio};
use crate::base::failure::Failure;
use crate::playback::{Moment, edits_between, other_side};

#[derive(Default)]
pub(super) struct Comparison {
    pub(super) aside: Option<Variant>,
    /// The clock that the two pictures share, while both are shown.
    beside: Option<Clock>,
    /// The same performance under the tuning that is aside, and its world at the playhead; or why not.
    replay: Option<Result<(Timeline, World), String>>,
}

impl Comparison {
    /// The performance, or the point from which edits apply, has changed.
    pub(super) fn outdate(&mut self) {
        self.replay = None;
    }

    fn replayed(&self) -> Option<&(Timeline, World)> {
        self.replay.as_ref()?.as_ref().ok()
    }
}

impl Studio {
    /// The side that is being played and edited, once one is pinned.
    pub fn side(&self) -> Option<&'static str> {
        self.comparison.aside.as_ref().map(|aside| if aside.is_a { "B" } else { "A" })
    }

    /// Puts what belongs to the played side and to the other in the order A, B.
    pub fn in_order<T>(&self, played: T, aside: T) -> [T; 2] {
        if self.side() == Some("B") { [aside, played] } else { [played, aside] }
    }

    /// Each one's `a` is the played side's value, and its `b` the other's.
    pub fn differences(&self) -> Vec<Difference> {
        self.comparison
            .aside
            .as_ref()
            .map(|aside| differences(&self.last_tuning, &aside.tuning))
            .unwrap_or_default()
    }

    fn edits_to_other_side(&self) -> Vec<Edit> {
        self.comparison
            .aside
            .as_ref()
            .map(|aside| edits_between(&self.last_tuning, &aside.tuning))
            .unwrap_or_default()
    }

    pub fn beside(&self) -> Option<Clock> {
        self.comparison.beside
    }

    pub fn other_side_fault(&self) -> Option<&str> {
        self.comparison.replay.as_ref()?.as_ref().err().map(String::as_str)
    }

    /// An entry that was added after pinning runs on both sides, so its edits are the other side's too.
    pub(super) fn share_with_other_side(&mut self, edits: &[Edit]) {
        let is_shared = |found: &Difference| {
            found.is_one_sided && edits.iter().any(|edit| edit.key.is_within(&found.key))
        };
        if self.comparison.replayed().is_some() && self.differences().iter().any(is_shared) {
            self.comparison.outdate();
        }
    }

    /// Side A, whether it is being played or not.
    pub(super) fn side_a(&self) -> Option<Variant> {
        let aside = self.comparison.aside.clone()?;
        if aside.is_a { Some(aside) } else { Variant::new(self.timeline.values(), true).ok() }
    }

    /// The other side's history, once it is whole.
    pub fn other_history(&self) -> Option<&History> {
        self.comparison.replayed().filter(|replay| replay.0.is_caught_up()).map(|replay| replay.0.history())
    }

    /// The other side's picture. Live play has no other side yet.
    pub fn other_moment(&self) -> Option<Moment<'_>> {
        let (timeline, world) = self.comparison.replayed().filter(|_| self.beside().is_some())?;
        Some(Moment {
            drain: self.transport.drain(),
            is_calm: self.preferences().reduced_flash,
            ..Moment::still(world, timeline.history())
        })
    }

    pub(super) fn comparing(&mut self, comparing: Comparing) -> Result<(), Failure> {
        match (comparing, self.comparison.aside.clone()) {
            (Comparing::Clear, _) => self.comparison = Comparison::default(),
            (Comparing::Beside(clock), Some(_)) => self.comparison.beside = clock,
            (Comparing::Swap, Some(aside)) => {
                self.note_setting_aside();
                let played = Variant::new(self.timeline.values(), !aside.is_a)?;
                if let Some(first) =
                    self.differences().into_iter().find(|found| found.is_one_sided && found.a.is_null())
                {
                    return Err(Failure::Other(format!(
                        "the other side has {}, which was removed or renamed here: undo that, or pin again",
                        first.key
                    )));
                }
                self.edit_as_one_step(&self.edits_to_other_side(), "the swap", Some(aside))?;
                self.comparison.aside = Some(played);
            }
            (Comparing::Pin, _) | (_, None) => {
                self.note_setting_aside();
                self.comparison.aside = Some(Variant::new(self.timeline.values(), true)?);
                self.tell("Pinned this tuning as A. What you edit from here on is B; Z swaps them.".into());
            }
        }
        if !matches!(comparing, Comparing::Beside(_)) {
            self.comparison.outdate();
        }
        self.revision += 1;
        Ok(())
    }

    /// Replays the other side while `has_time`, and brings it to the playhead. True while there is more to do.
    pub(super) fn follow_other_side(&mut self, has_time: impl Fn() -> bool) -> bool {
        if self.comparison.aside.is_none() || self.mode() == Mode::Live {
            self.comparison.outdate();
            return false;
        }
        if let Some(aside) = self.comparison.aside.as_ref().filter(|_| self.comparison.replay.is_none()) {
            match other_side(&self.timeline, aside, self.stored_loop(), &self.origin.folder) {
                Ok(timeline) => self.comparison.replay = Some(Ok((timeline, self.world().clone()))),
                Err(failure) => {
                    let fault = format!("The other side cannot be replayed: {failure}. Undo, or pin again.");
                    self.complain(&Failure::Other(fault.clone()));
                    self.comparison.replay = Some(Err(fault));
                }
            }
        }
        let Some(Ok((timeline, world))) = &mut self.comparison.replay else { return false };
        while !timeline.is_caught_up() {
            timeline.catch_up(Tick(timeline.history().end().0 + 32));
            self.revision += u64::from(timeline.is_caught_up());
            if !has_time() {
                break;
            }
        }
        let (history, played) = (timeline.history(), &self.playhead.now);
        match self.comparison.beside {
            Some(Clock::Real) => *world = history.world_at(timeline.tick_rate().tick_at(played.real_time())),
            Some(Clock::World) => *world = history.world_at(history.tick_of_world_time(played.world_time())),
            None => {}
        }
        !timeline.is_caught_up()
    }
}
