//! The loop's commands. Its ends are moments of the action, so they move with a retune.

use std::ops::Range;

use timewright_sim::take::Loop;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::Stamp;

use crate::transport::Motion;
use crate::{LoopCommand, Playback, Studio};

/// How much is looped when nothing is marked.
const USUAL_SECONDS: f64 = 4.0;

impl Studio {
    /// The marked ticks, and whether they are command.
    pub fn marked_loop(&self) -> Option<(Range<Tick>, bool)> {
        let marks = self.document.marked_loop()?;
        Some((self.transport.loop_ticks().unwrap_or_default(), marks.is_on))
    }

    /// The ends of the loop, while it is on.
    pub fn loop_moments(&self) -> Option<(Stamp, Stamp)> {
        self.document.active_loop().map(|marks| (marks.start, marks.end))
    }

    pub(crate) fn looping(&mut self, command: LoopCommand) {
        if self.transport.playhead().is_adrift() {
            return;
        }
        let now = self.world().tick();
        let marked = self.marked_loop().map(|(ticks, _)| ticks);
        match command {
            LoopCommand::Mark(a, b) => self.mark(a.min(b)..a.max(b)),
            LoopCommand::MarkStart => {
                let end = marked.map(|ticks| ticks.end).filter(|&end| end > now);
                self.mark(now..end.unwrap_or(self.history().end()));
            }
            LoopCommand::MarkEnd => {
                let start = marked.map(|ticks| ticks.start).filter(|&start| start < now);
                self.mark(start.unwrap_or_default()..now);
            }
            LoopCommand::Clear => self.change(|document| document.set_loop(None)),
            LoopCommand::Toggle if self.document.active_loop().is_some() => {
                self.change(|document| document.suspend_loop())
            }
            LoopCommand::Toggle => {
                let length = self.tick_rate().tick_at(Flicks::from_seconds(USUAL_SECONDS)).0;
                let last_seconds = Tick(now.0.saturating_sub(length))..Tick(now.0.max(length));
                self.mark(marked.filter(|ticks| !ticks.is_empty()).unwrap_or(last_seconds));
                self.restart_loop();
                self.transport.set_motion(Motion::Forward);
            }
            LoopCommand::PlayByHand => {
                self.restart_loop();
                self.controls.set_person_plays(true);
                self.playback(Playback::PlayOn);
            }
        }
    }

    fn mark(&mut self, ticks: Range<Tick>) {
        let ticks = ticks.start..ticks.end.min(self.history().end());
        if ticks.is_empty() {
            return;
        }
        let [start, end] = [ticks.start, ticks.end].map(|tick| self.history().moment_at(tick));
        self.change(|document| document.set_loop(Some(Loop { start, end, is_on: true })));
        if self.is_at_end() && self.transport.motion() == Motion::Forward {
            self.restart_loop();
        }
    }

    /// With no loop, to the start of the take.
    pub(crate) fn restart_loop(&mut self) {
        let start =
            self.document.marked_loop().map_or(Tick(0), |marks| self.history().tick_of_moment(marks.start));
        self.playback(Playback::Seek(start));
    }
}
