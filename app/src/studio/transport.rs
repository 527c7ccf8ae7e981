//! Moving the playhead: play, stop, step, scrub and rewind, and recording at the end of the take.

use std::time::Duration;

use timewright_sim::time::{Flicks, Tick};

use super::{Playback, Studio};
use crate::base::failure::Failure;

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// Anything longer is a stall, such as a dragged window or a sleeping laptop, and counts as one frame.
const LONGEST_FRAME: Duration = Duration::from_millis(400);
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
enum Motion {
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

pub(super) struct Transport {
    motion: Motion,
    hold: Option<Hold>,
    speed: f64,
    /// From 0 in full colour to 1 in the rewind look.
    drained: f64,
    /// Where forward play began since sound last followed it. Any other move is silent.
    pub(super) unheard_since: Option<Flicks>,
}

impl Default for Transport {
    fn default() -> Self {
        Self { motion: Motion::Forward, hold: None, speed: 1.0, drained: 0.0, unheard_since: None }
    }
}

impl Transport {
    pub(super) fn drain(&self) -> f32 {
        (self.drained * self.drained * (3.0 - 2.0 * self.drained)) as f32
    }

    pub(super) fn is_held(&self) -> bool {
        self.hold.is_some()
    }

    pub(super) fn is_rewinding_live(&self) -> bool {
        self.hold == Some(Hold::Rewind { was_live: true })
    }

    fn toggle(&mut self, motion: Motion) {
        self.motion = if self.motion == motion { Motion::Stopped } else { motion };
    }
}

impl Studio {
    pub fn mode(&self) -> Mode {
        match (self.transport.hold, self.transport.motion) {
            (Some(Hold::Scrub(_)), _) => Mode::Scrubbing,
            (Some(Hold::Rewind { .. }), _) | (None, Motion::Backward) => Mode::Rewinding,
            (None, Motion::Stopped) => Mode::Stopped,
            (None, Motion::Forward) if self.is_at_end() && !self.is_in_loop() => Mode::Live,
            (None, Motion::Forward) => Mode::Replaying,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.playhead.is_at_end(&self.timeline)
    }

    /// Playing forward from here would reach the loop's end, or has just reached it.
    fn is_in_loop(&self) -> bool {
        self.active_loop().is_some_and(|marks| self.playhead.before.player().stamp < marks.end)
    }

    /// A loop that is on, and a take that is on show, play again rather than record.
    fn would_start_over(&self) -> bool {
        (self.active_loop().is_some() && !self.is_in_loop()) || (self.is_presenting() && self.is_at_end())
    }

    pub(super) fn is_playing_forward(&self) -> bool {
        self.transport.motion == Motion::Forward
    }

    pub(super) fn resume(&mut self) {
        self.transport.motion = Motion::Forward;
    }

    pub fn speed(&self) -> f64 {
        self.transport.speed
    }

    /// Whether anything will change without a further command.
    pub fn is_moving(&self) -> bool {
        let playing = self.mode() != Mode::Stopped && self.question.is_none();
        playing
            || self.toast().is_some()
            || self.transport.drained > 0.0
            || self.catching_up().is_some()
            || self.is_replaying_other_side
            || self.settled != Some(self.revision)
    }

    pub(super) fn playback(&mut self, playback: Playback) {
        self.transport.unheard_since = None;
        let is_watched = (self.is_presenting() || self.is_take()) && self.mode() != Mode::Live;
        match playback {
            Playback::PlayOrStop if self.transport.motion == Motion::Backward => {
                self.transport.motion = Motion::Stopped
            }
            Playback::PlayOrStop if self.mode() == Mode::Stopped && self.would_start_over() => {
                self.restart_loop();
                self.resume();
            }
            Playback::PlayOrStop => self.transport.toggle(Motion::Forward),
            Playback::ReverseOrStop => self.transport.toggle(Motion::Backward),
            Playback::Step { forward } => self.step_frame(forward),
            Playback::Speed(speed) => self.transport.speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]),
            Playback::Seek(tick) => self.playhead.seek(self.timeline.history(), tick),
            Playback::StopAt(tick) => {
                self.transport.motion = Motion::Stopped;
                self.playhead.seek(self.timeline.history(), tick);
            }
            Playback::Scrub(tick) => self.scrub(tick),
            Playback::EndScrub => drop(self.transport.hold.take_if(|hold| matches!(hold, Hold::Scrub(_)))),
            Playback::Rewind(true) => {
                let was_live = self.mode() == Mode::Live;
                self.transport.hold.get_or_insert(Hold::Rewind { was_live });
            }
            Playback::Rewind(false) => {
                let released = self.transport.hold.take_if(|hold| matches!(hold, Hold::Rewind { .. }));
                if released.is_some_and(|hold| {
                    hold == Hold::Rewind { was_live: true } || self.controls.is_steering()
                }) {
                    self.play_on();
                }
            }
            Playback::PlayOn => self.play_on(),
        }
        // Arriving at the end of a take that is being watched must not start recording onto it.
        if is_watched
            && self.mode() == Mode::Live
            && matches!(playback, Playback::Seek(_) | Playback::EndScrub)
        {
            self.transport.motion = Motion::Stopped;
        }
        if self.mode() == Mode::Stopped {
            self.playhead.blend = 1.0;
        }
    }

    fn scrub(&mut self, tick: Tick) {
        let linger = match (self.transport.hold, tick.cmp(&self.playhead.tick())) {
            // The click that starts a drag is a jump, not a rewind.
            (Some(Hold::Scrub(_)), std::cmp::Ordering::Less) => SCRUB_LINGER,
            (Some(Hold::Scrub(linger)), std::cmp::Ordering::Equal) => linger,
            _ => Duration::ZERO,
        };
        self.transport.hold = Some(Hold::Scrub(linger));
        self.playhead.seek(self.timeline.history(), tick);
    }

    /// To the first tick of the next or previous frame. Past the end of the take, that records it.
    fn step_frame(&mut self, forward: bool) {
        self.transport.motion = Motion::Stopped;
        self.transport.drained = 0.0;
        if self.playhead.is_adrift() {
            return;
        }
        let (rate, from) = (self.tick_rate(), self.playhead.tick());
        let frame = self.world().real_time().frames() + if forward { 1 } else { -1 };
        let tick = Tick((frame.max(0) as u64 * u64::from(rate.per_second())).div_ceil(60) as u32);
        let tick = if forward { tick } else { tick.min(from.previous()) };
        if !self.is_presenting() {
            self.extend_to(tick);
        }
        self.playhead.seek(self.timeline.history(), tick);
    }

    /// Records from the playhead, on a new branch if that lies in the past.
    pub(super) fn play_on(&mut self) {
        self.transport.motion = Motion::Forward;
        self.suspend_loop();
        if self.playhead.is_adrift() || self.is_at_end() {
            return;
        }
        self.branch_off();
        self.revision += 1;
        self.timeline.play_on_from(self.playhead.tick());
        self.undo.end_take_at(self.world().player().stamp);
        self.playhead.refresh(self.timeline.history());
    }

    /// Makes the history reach `tick`: from the recording as far as that goes, and then live.
    fn extend_to(&mut self, tick: Tick) {
        self.timeline.catch_up(tick);
        while self.history().end() < tick {
            if self.timeline.is_full() || self.timeline.is_stuck() {
                self.transport.motion = Motion::Stopped;
                if self.timeline.is_full() {
                    self.complain(&Failure::Other("This take has reached the limit of 4 hours".into()));
                }
                return;
            }
            let acts = self.controls.acts(self.timeline.history().last_world(), &self.view);
            self.has_unsaved_take |= self.controls.person_plays && !acts.is_empty();
            let was_prompted = self.history().last_world().prompt().is_some();
            self.timeline.record(acts);
            self.note_change();
            (self.ghost, self.misfit) = (None, None);
            self.comparison.outdate();
            if was_prompted && self.controls.person_plays && self.history().last_world().prompt().is_none() {
                self.own_attempts
                    .extend(timewright_sim::analysis::Attempt::last_of(self.timeline.history().events()));
            }
        }
    }

    /// Lets wall-clock time pass.
    pub fn pass(&mut self, elapsed: Duration) {
        self.keep_work(elapsed);
        self.collect_export();
        self.age_toast(elapsed);
        let elapsed = if elapsed > LONGEST_FRAME { Duration::from_secs(1) / 60 } else { elapsed };
        let ticks = elapsed.as_secs_f64() * self.speed() * f64::from(self.tick_rate().per_second());
        let (mut going_back, was_in_loop) = (false, self.is_in_loop());
        match self.mode() {
            _ if self.playhead.is_adrift() || self.question.is_some() => {}
            // A take that was opened, or is on show, is watched: it stops at its end.
            Mode::Replaying if was_in_loop || self.is_presenting() || self.is_take() => {
                self.transport.unheard_since.get_or_insert(self.playhead.now.real_time());
                let position = self.playhead.position() + ticks;
                self.timeline.catch_up(Tick(position.ceil() as u32));
                self.playhead.glide(self.timeline.history(), position);
                let is_over = self.is_at_end()
                    || self.active_loop().is_some_and(|marks| self.world().player().stamp >= marks.end);
                if is_over && was_in_loop {
                    self.restart_loop();
                } else if self.is_at_end() {
                    self.playback(Playback::StopAt(self.playhead.tick()));
                }
            }
            Mode::Live | Mode::Replaying => {
                self.transport.unheard_since.get_or_insert(self.playhead.now.real_time());
                let position = self.playhead.position() + ticks;
                self.extend_to(Tick(position.ceil() as u32));
                self.playhead.glide(self.timeline.history(), position);
            }
            Mode::Rewinding => {
                going_back = self.playhead.position() > 0.0;
                self.playhead.glide(self.timeline.history(), (self.playhead.position() - ticks).max(0.0));
                if !going_back && self.transport.motion == Motion::Backward {
                    self.transport.motion = Motion::Stopped;
                }
            }
            Mode::Scrubbing | Mode::Stopped => {
                if let Some(Hold::Scrub(linger)) = &mut self.transport.hold {
                    going_back = !linger.is_zero();
                    *linger = linger.saturating_sub(elapsed);
                }
            }
        }
        let fade =
            Flicks::from_seconds(elapsed.as_secs_f64()).share_of(self.tuning().look.rewind_fade.flicks());
        self.transport.drained =
            (self.transport.drained + if going_back { fade } else { -fade }).clamp(0.0, 1.0);
    }
}
