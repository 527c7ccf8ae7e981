//! The loop. Its ends are moments of the action, so they move with a retune.

use std::ops::Range;

use timewright_sim::take;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::Stamp;

use super::{Looping, Playback, Studio};

/// How much is looped when nothing is marked.
const USUAL_SECONDS: f64 = 4.0;

#[derive(Clone, Debug)]
pub(super) struct Loop {
    pub(super) start: Stamp,
    pub(super) end: Stamp,
    /// Where they fell in the last history that reached them.
    ticks: Range<Tick>,
    pub(super) is_on: bool,
    /// That history ended inside it, as when it is being played over.
    pub(super) is_cut_short: bool,
}

impl Studio {
    /// The marked ticks, and whether they are looping.
    pub fn marked_loop(&self) -> Option<(Range<Tick>, bool)> {
        self.marks.as_ref().map(|marks| (marks.ticks.clone(), marks.is_on))
    }

    pub(super) fn stored_loop(&self) -> Option<take::Loop> {
        self.marks.as_ref().map(|&Loop { start, end, is_on, .. }| take::Loop { start, end, is_on })
    }

    pub(super) fn restore_loop(&mut self, take::Loop { start, end, is_on }: take::Loop) {
        self.marks = Some(Loop { start, end, is_on, ticks: Tick(0)..Tick(0), is_cut_short: false });
        self.find_loop();
        self.comparison.outdate();
        self.revision += 1;
    }

    pub(super) fn active_loop(&self) -> Option<&Loop> {
        self.marks.as_ref().filter(|marks| marks.is_on)
    }

    pub(super) fn looping(&mut self, looping: Looping) {
        let (now, end, marked) =
            (self.playhead.tick(), self.history().end(), self.marked_loop().map(|marks| marks.0));
        match (looping, marked) {
            _ if self.playhead.is_adrift() => {}
            (Looping::Mark(a, b), _) => self.mark(a.min(b)..a.max(b)),
            (Looping::MarkStart, marked) => {
                self.mark(now..marked.map(|ticks| ticks.end).filter(|&tick| tick > now).unwrap_or(end))
            }
            (Looping::MarkEnd, marked) => {
                self.mark(marked.map(|ticks| ticks.start).filter(|&tick| tick < now).unwrap_or_default()..now)
            }
            (Looping::Clear, _) => self.marks = None,
            (Looping::Toggle, _) if self.active_loop().is_some() => self.suspend_loop(),
            (Looping::Toggle, marked) => {
                let length = self.tick_rate().tick_at(Flicks::from_seconds(USUAL_SECONDS)).0;
                self.mark(
                    marked
                        .filter(|ticks| !ticks.is_empty())
                        .unwrap_or(Tick(now.0.saturating_sub(length))..Tick(now.0.max(length))),
                );
                self.restart_loop();
                self.resume();
            }
            (Looping::PlayByHand, _) => {
                self.restart_loop();
                self.controls.person_plays = true;
                self.playback(Playback::PlayOn);
            }
        }
        self.comparison.outdate();
        self.revision += 1;
    }

    fn mark(&mut self, ticks: Range<Tick>) {
        let ticks = ticks.start..ticks.end.min(self.history().end());
        if !ticks.is_empty() {
            let [start, end] =
                [ticks.start, ticks.end].map(|tick| self.history().world_at(tick).player().stamp);
            self.marks = Some(Loop { start, end, ticks, is_on: true, is_cut_short: false });
            if self.is_at_end() && self.is_playing_forward() {
                self.restart_loop();
            }
        }
    }

    /// The marks stay, so that the loop can be switched on again.
    pub(super) fn suspend_loop(&mut self) {
        self.marks.iter_mut().for_each(|marks| marks.is_on = false);
    }

    /// With no loop, to the start of the take.
    pub(super) fn restart_loop(&mut self) {
        let start = self.marks.as_ref().map_or(Tick(0), |marks| self.history().tick_of(marks.start));
        self.playback(Playback::Seek(start));
    }

    /// Moves the loop's ticks to where its moments now fall, once the history has them.
    pub(super) fn find_loop(&mut self) {
        let (history, is_whole) = (self.timeline.history(), self.timeline.is_caught_up());
        if let Some(marks) =
            self.marks.as_mut().filter(|marks| is_whole || history.last_world().player().stamp >= marks.end)
        {
            marks.ticks = history.tick_of(marks.start)..history.tick_of(marks.end);
            // A shorter branch may end before the loop begins.
            marks.is_on &= !marks.ticks.is_empty();
            marks.is_cut_short = history.last_world().player().stamp < marks.end;
        }
    }
}
