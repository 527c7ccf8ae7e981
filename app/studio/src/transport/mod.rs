//! The playhead and how it moves: play, stop, scrub and rewind, and where the loop falls.

pub mod indexer;
pub mod loops;
mod playback;
pub mod repairs;
pub mod replay;

use std::cmp::Ordering;
use std::ops::Range;
use std::time::Duration;

use timewright_playback::{Moment, Playhead};
use timewright_sim::take::{History, Loop, PlacedInput};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::{EventKind, Stamp};

use super::{Document, Revision};
use crate::Session;

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

/// A drag moves in jumps, so it counts as going back for this long after each.
const SCRUB_LINGER: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Playing at the end of the take, and so recording.
    Live,
    Replaying,
    Rewinding,
    Scrubbing,
    Stopped,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Forward,
    Backward,
    Stopped,
}

/// Something held that overrides the motion until it is let go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hold {
    /// With how much longer it counts as going back.
    Scrub(Duration),
    Rewind {
        was_live: bool,
    },
}

/// Where the loop's moments fell in the last history that reached them.
struct PlacedLoop {
    ticks: Range<Tick>,
    revision: Revision,
    /// That history ended inside it, as when it is being played over.
    is_cut_short: bool,
}

pub(super) struct Transport {
    pub playhead: Playhead,
    pub motion: Motion,
    hold: Option<Hold>,
    speed: f64,
    placed_loop: Option<PlacedLoop>,
    /// From 0 in full colour to 1 in the rewind look.
    drained: f64,
    /// Where forward play began since sound last followed it. Any other move is silent.
    unheard_since: Option<Flicks>,
}

impl Transport {
    pub fn new(history: &History) -> Self {
        Self {
            playhead: Playhead::at(history, Tick(0)),
            motion: Motion::Forward,
            hold: None,
            speed: 1.0,
            placed_loop: None,
            drained: 0.0,
            unheard_since: None,
        }
    }

    pub fn mode(&self, document: &Document) -> Mode {
        match (self.hold, self.motion) {
            (Some(Hold::Scrub(_)), _) => Mode::Scrubbing,
            (Some(Hold::Rewind { .. }), _) | (None, Motion::Backward) => Mode::Rewinding,
            (None, Motion::Stopped) => Mode::Stopped,
            (None, Motion::Forward) if self.is_at_end(document) && !self.is_in_loop(document) => Mode::Live,
            (None, Motion::Forward) => Mode::Replaying,
        }
    }

    pub fn moment<'a>(&'a self, history: &'a History) -> Moment<'a> {
        Moment { drain: self.drain(), ..self.playhead.moment(history) }
    }

    pub fn is_at_end(&self, document: &Document) -> bool {
        self.playhead.is_at_end(document.timeline())
    }

    /// Playing forward from here would reach the loop's end, or has just reached it.
    pub fn is_in_loop(&self, document: &Document) -> bool {
        document.active_loop().is_some_and(|marks| self.playhead.stamps().start < marks.end)
    }

    /// Starts that motion, or stops it.
    pub fn toggle(&mut self, motion: Motion) {
        self.motion = if self.motion == motion { Motion::Stopped } else { motion };
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
    }

    /// `position` is in ticks. What is passed over is heard.
    pub fn play_to(&mut self, history: &History, position: f64) {
        self.unheard_since.get_or_insert(self.playhead.now().real_time());
        self.playhead.glide(history, position);
    }

    /// False if it was at the start already.
    pub fn rewind_by(&mut self, history: &History, ticks: f64) -> bool {
        let from = self.playhead.position();
        self.playhead.glide(history, (from - ticks).max(0.0));
        if from == 0.0 && self.motion == Motion::Backward {
            self.motion = Motion::Stopped;
        }
        from > 0.0
    }

    /// Gives where forward play began, and forgets it.
    pub fn take_unheard(&mut self) -> Option<Flicks> {
        self.unheard_since.take()
    }

    pub fn is_held(&self) -> bool {
        self.hold.is_some()
    }

    pub fn scrub(&mut self, history: &History, tick: Tick) {
        let linger = match (self.hold, tick.cmp(&self.playhead.tick())) {
            // The click that starts a drag is a jump, not a rewind.
            (Some(Hold::Scrub(_)), Ordering::Less) => SCRUB_LINGER,
            (Some(Hold::Scrub(linger)), Ordering::Equal) => linger,
            _ => Duration::ZERO,
        };
        self.hold = Some(Hold::Scrub(linger));
        self.playhead.seek(history, tick);
    }

    pub fn end_scrub(&mut self) {
        self.hold.take_if(|hold| matches!(hold, Hold::Scrub(_)));
    }

    /// Whether a scrub still counts as going back.
    pub fn age_scrub(&mut self, elapsed: Duration) -> bool {
        let Some(Hold::Scrub(linger)) = &mut self.hold else { return false };
        !std::mem::replace(linger, linger.saturating_sub(elapsed)).is_zero()
    }

    pub fn start_rewind(&mut self, was_live: bool) {
        self.hold.get_or_insert(Hold::Rewind { was_live });
    }

    /// False if there was none.
    pub fn end_rewind(&mut self) -> bool {
        self.hold.take_if(|hold| matches!(hold, Hold::Rewind { .. })).is_some()
    }

    pub fn is_rewinding_live(&self) -> bool {
        self.hold == Some(Hold::Rewind { was_live: true })
    }

    pub fn drain(&self) -> f32 {
        (self.drained * self.drained * (3.0 - 2.0 * self.drained)) as f32
    }

    /// Toward the rewind look, or back if `share` is negative.
    pub fn drain_by(&mut self, share: f64) {
        self.drained = (self.drained + share).clamp(0.0, 1.0);
    }

    /// Finds the playhead's moment and the loop's, once the history has them.
    pub fn refresh(&mut self, document: &Document) {
        self.playhead.rejoin(document.timeline());
        let Some(Loop { start, end, .. }) = document.marked_loop() else {
            self.placed_loop = None;
            return;
        };
        let history = document.history();
        let revision = document.revision();
        let is_cut_short = history.last_moment() < end;
        let is_stale = |placed: &PlacedLoop| placed.revision != revision || placed.is_cut_short;
        if self.placed_loop.as_ref().is_none_or(is_stale)
            && (document.timeline().is_caught_up() || !is_cut_short)
        {
            let ticks = history.tick_of_moment(start)..history.tick_of_moment(end);
            self.placed_loop = Some(PlacedLoop { ticks, revision, is_cut_short });
        }
    }

    pub fn loop_ticks(&self) -> Option<Range<Tick>> {
        self.placed_loop.as_ref().map(|placed| placed.ticks.clone())
    }

    /// Whether the loop lies beyond the end of the take, as after a shorter branch is opened.
    pub fn has_lost_loop(&self, document: &Document) -> bool {
        let placed = self.placed_loop.as_ref();
        placed.is_some_and(|placed| placed.revision == document.revision() && placed.ticks.is_empty())
    }
}

impl Session {
    /// The marked ticks, and whether they are looping.
    pub fn marked_loop(&self) -> Option<(Range<Tick>, bool)> {
        let marks = self.document.marked_loop()?;
        Some((self.transport.loop_ticks().unwrap_or_default(), marks.is_on))
    }

    /// The ends of the loop, while it is on.
    pub fn loop_moments(&self) -> Option<(Stamp, Stamp)> {
        self.document.active_loop().map(|marks| (marks.start, marks.end))
    }

    pub fn mode(&self) -> Mode {
        self.transport.mode(&self.document)
    }

    pub fn is_at_end(&self) -> bool {
        self.transport.is_at_end(&self.document)
    }

    pub fn speed(&self) -> f64 {
        self.move_room().map_or(self.transport.speed(), |room| room.speed)
    }

    pub fn placed_inputs(&self, ticks: Range<Tick>) -> Vec<PlacedInput> {
        self.document.timeline().placed_inputs(ticks)
    }

    /// How far the replay has got, while there is one to finish.
    pub fn catching_up(&self) -> Option<f64> {
        let timeline = self.document.timeline();
        let is_behind = !timeline.is_caught_up() || self.transport.playhead.is_adrift();
        is_behind.then(|| self.indexer.progress(timeline))
    }

    /// Where the recorded inputs stop fitting the values, and what fails there.
    pub fn misfit(&self) -> Option<(Tick, EventKind)> {
        *self.checks.misfit.latest()?
    }
}
