//! The playback commands, the passing of time, and recording at the end of the take.

use std::time::Duration;

use timewright_base::failure::Failure;
use timewright_playback::Moment;
use timewright_present::sound::Scene;
use timewright_sim::analysis::Attempt;
use timewright_sim::time::{Flicks, Tick};

use crate::transport::Motion;
use crate::{DocumentCommand, EvidenceCommand, Mode, Playback, Studio};

/// Anything longer is a stall, such as a dragged window or a sleeping laptop, and counts as one frame.
const LONGEST_FRAME: Duration = Duration::from_millis(400);
const FRAMES_A_SECOND: u32 = 60;
/// Only where the camera stands matters to what is heard.
const LISTENER_ASPECT: f32 = 16.0 / 9.0;

impl Studio {
    pub fn mode(&self) -> Mode {
        self.transport.mode(&self.document)
    }

    pub fn is_at_end(&self) -> bool {
        self.transport.is_at_end(&self.document)
    }

    pub fn speed(&self) -> f64 {
        self.move_room.as_ref().map_or(self.transport.speed(), crate::MoveRoom::speed)
    }

    /// Whether anything will change without a further command.
    pub fn is_moving(&self) -> bool {
        (self.mode() != Mode::Stopped && self.question().is_none())
            || self.is_playing()
            || self.review.toast().is_some()
            || self.transport.drain() > 0.0
            || self.catching_up().is_some()
            || self.comparison.is_replaying()
            || self.models.is_busy()
            || self.has_more_to_hear
            || matches!(self.question(), Some(crate::Question::Cast(_)))
    }

    /// A take that was opened, or is on show, stops at its end and is not recorded onto.
    fn is_watched(&self) -> bool {
        self.review.is_presenting() || self.document.is_take() || self.is_linked() || !self.may_record()
    }

    /// A loop that is on, and a take that is on show, play again rather than record.
    fn would_start_over(&self) -> bool {
        let is_past_loop =
            self.document.active_loop().is_some() && !self.transport.is_in_loop(&self.document);
        let has_ended = self.review.is_presenting() || (self.is_linked() && self.game().is_none());
        is_past_loop || (has_ended && self.is_at_end())
    }

    pub(crate) fn playback(&mut self, playback: Playback) {
        self.transport.take_unheard();
        let was_live = self.mode() == Mode::Live;
        match playback {
            Playback::PlayOrStop if self.transport.motion() == Motion::Backward => {
                self.transport.set_motion(Motion::Stopped)
            }
            Playback::PlayOrStop if self.mode() == Mode::Stopped && self.would_start_over() => {
                self.restart_loop();
                self.transport.set_motion(Motion::Forward);
            }
            Playback::PlayOrStop => self.transport.toggle(Motion::Forward),
            Playback::ReverseOrStop => self.transport.toggle(Motion::Backward),
            Playback::StopRecording if was_live => self.transport.set_motion(Motion::Stopped),
            Playback::StopRecording => {}
            Playback::Step { forward } => self.step_frame(forward),
            Playback::Speed(speed) => self.transport.set_speed(speed),
            Playback::Seek(tick) => self.transport.seek(self.document.history(), tick),
            Playback::StopAt(tick) => {
                self.transport.set_motion(Motion::Stopped);
                self.transport.seek(self.document.history(), tick);
            }
            Playback::Scrub(tick) => self.transport.scrub(self.document.history(), tick),
            Playback::EndScrub => self.transport.end_scrub(),
            Playback::Rewind(true) => self.transport.start_rewind(was_live),
            Playback::Rewind(false) => {
                let plays_on = self.transport.is_rewinding_live() || self.controls.is_steering();
                if self.transport.end_rewind() && plays_on {
                    self.play_on();
                }
            }
            Playback::PlayOn => self.play_on(),
        }
        let is_jump = matches!(playback, Playback::Seek(_) | Playback::EndScrub);
        if is_jump && !was_live && self.mode() == Mode::Live && self.is_watched() && self.game().is_none() {
            self.transport.set_motion(Motion::Stopped);
        }
        if self.mode() == Mode::Stopped {
            self.transport.snap_to_tick();
        }
    }

    /// To the first tick of the next or previous frame. Past the end of the take, that records it.
    fn step_frame(&mut self, forward: bool) {
        self.transport.set_motion(Motion::Stopped);
        self.transport.drain_by(-1.0);
        if self.transport.playhead().is_adrift() {
            return;
        }
        let frame = self.world().real_time().frames() + if forward { 1 } else { -1 };
        let ticks = frame.max(0) as u64 * u64::from(self.tick_rate().per_second());
        let mut tick = Tick(ticks.div_ceil(FRAMES_A_SECOND.into()) as u32);
        if !forward {
            tick = tick.min(self.world().tick().previous());
        }
        if !self.review.is_presenting() {
            self.extend_to(tick);
        }
        self.transport.seek(self.document.history(), tick);
    }

    /// Records from the playhead, on a new branch if that lies in the past.
    pub(crate) fn play_on(&mut self) {
        self.transport.set_motion(Motion::Forward);
        if !self.may_record() {
            return;
        }
        self.change(|document| document.suspend_loop());
        if self.is_linked() {
            return self.go_live();
        }
        if self.transport.playhead().is_adrift() || self.is_at_end() {
            return;
        }
        let moment = self.world().clone();
        let kept = self.change(|document| document.branch_off(&moment));
        self.tell(format!("What came after is kept as branch {kept}."));
    }

    /// Makes the history reach `tick`: from the recording as far as that goes, and then live.
    fn extend_to(&mut self, tick: Tick) {
        self.document.replay(|timeline| timeline.catch_up(tick));
        while self.history().end() < tick && !self.is_linked() && self.may_record() {
            let timeline = self.document.timeline();
            if !timeline.can_record() {
                self.transport.set_motion(Motion::Stopped);
                if timeline.is_full() {
                    self.complain(&Failure::Other("This take has reached the limit of 4 hours".into()));
                }
                return;
            }
            self.record_a_tick();
        }
    }

    fn record_a_tick(&mut self) {
        let last = self.document.history().last_world();
        let was_prompted = last.prompt().is_some();
        let acts = self.controls.acts(&Moment::still(last, self.document.history()), self.review.view());
        let is_by_hand = self.controls.person_plays();
        self.document.record(acts, is_by_hand);
        self.home.note_change();
        let has_answered = was_prompted && is_by_hand && self.history().last_world().prompt().is_none();
        if has_answered && let Some(attempt) = Attempt::last_of(self.history().events()) {
            self.submit(DocumentCommand::Evidence(EvidenceCommand::Attempt(attempt, None)))
                .unwrap_or_else(|failure| self.complain(&failure));
        }
    }

    /// Lets wall-clock time pass.
    pub fn pass(&mut self, elapsed: Duration) {
        self.keep_work(elapsed);
        self.collect_export();
        self.review.age_toast(elapsed);
        let elapsed =
            if elapsed > LONGEST_FRAME { Duration::from_secs(1) / FRAMES_A_SECOND } else { elapsed };
        self.models.clock += Flicks::from_seconds(elapsed.as_secs_f64());
        if let Some(move_room) = &mut self.move_room {
            move_room.pass(elapsed);
        }
        if let Err(failure) = self.pass_blind(elapsed) {
            self.blind = None;
            self.complain(&failure);
        }
        let ticks = elapsed.as_secs_f64() * self.speed() * f64::from(self.tick_rate().per_second());
        let is_going_back = match self.mode() {
            _ if self.transport.playhead().is_adrift() || self.question().is_some() => false,
            Mode::Live | Mode::Replaying => {
                self.play_forward(ticks);
                false
            }
            Mode::Rewinding => self.transport.rewind_by(self.document.history(), ticks),
            Mode::Scrubbing | Mode::Stopped => self.transport.age_scrub(elapsed),
        };
        let fade =
            Flicks::from_seconds(elapsed.as_secs_f64()).share_of(self.tuning().look.rewind_fade.flicks());
        self.transport.drain_by(if is_going_back { fade } else { -fade });
    }

    fn play_forward(&mut self, ticks: f64) {
        let position = self.transport.playhead().position() + ticks;
        let tick = Tick(position.ceil() as u32);
        let was_in_loop = self.transport.is_in_loop(&self.document);
        if self.mode() == Mode::Live && self.is_linked() {
            // The game keeps the time, for as long as there is one.
            if self.game().is_none() {
                self.playback(Playback::StopAt(self.world().tick()));
            }
            return;
        }
        if (self.mode() == Mode::Live && self.may_record()) || !(was_in_loop || self.is_watched()) {
            self.extend_to(tick);
            self.transport.play_to(self.document.history(), position);
            return;
        }
        self.document.replay(|timeline| timeline.catch_up(tick));
        self.transport.play_to(self.document.history(), position);
        let is_past_loop = self.document.active_loop().is_some_and(|marks| self.stamp() >= marks.end);
        if was_in_loop && (is_past_loop || self.is_at_end()) {
            self.restart_loop();
        } else if self.is_at_end() && self.game().is_none() && (self.may_record() || !self.is_being_played())
        {
            self.playback(Playback::StopAt(self.world().tick()));
        }
    }

    /// Shows `listener` what has been played since the last call.
    pub fn be_heard(&mut self, listener: impl FnOnce(&Scene<'_>)) {
        let since = self.transport.take_unheard().unwrap_or(self.world().real_time());
        let in_the_take = Some((since, self.speed()));
        let playing_since = self.move_room.as_mut().map_or(in_the_take, crate::MoveRoom::take_unheard);
        let playing_since =
            self.blind.as_mut().map_or(playing_since, |blind| Some((blind.take_unheard()?, 1.0)));
        let moment = self.shown_moment();
        let is_the_games_turn = moment.now.fight().is_none() && self.mode() == Mode::Live;
        listener(&Scene {
            moment,
            values: self
                .blind_test()
                .and_then(crate::BlindTest::timeline)
                .unwrap_or(self.document.timeline())
                .values(),
            camera: self.shown_view().camera(&moment, LISTENER_ASPECT),
            playing_since: playing_since.filter(|_| self.is_playing() && !is_the_games_turn),
        });
    }
}
