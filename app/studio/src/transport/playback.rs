//! The playback commands, the passing of time, and recording at the end of the take.

use timewright_base::failure::Failure;
use timewright_playback::Moment;
use timewright_sim::take::Attempt;
use timewright_sim::time::Tick;

use super::loops;
use crate::transport::Motion;
use crate::{DocumentCommand, EvidenceCommand, Mode, Playback, Studio};

const FRAMES_A_SECOND: u32 = 60;

impl Studio {
    /// A take that was opened, or is on show, stops at its end and is not recorded onto.
    fn is_watched(&self) -> bool {
        self.review.is_presenting || self.document.is_take() || self.is_linked() || !self.may_record()
    }

    /// A loop that is on, and a take that is on show, play again rather than record.
    fn would_start_over(&self) -> bool {
        let is_past_loop =
            self.document.active_loop().is_some() && !self.transport.is_in_loop(&self.document);
        let has_ended = self.review.is_presenting || (self.is_linked() && self.game().is_none());
        is_past_loop || (has_ended && self.is_at_end())
    }

    pub(crate) fn playback(&mut self, playback: Playback) {
        self.session.transport.take_unheard();
        let was_live = self.mode() == Mode::Live;
        match playback {
            Playback::PlayOrStop if self.transport.motion == Motion::Backward => {
                self.session.transport.motion = Motion::Stopped
            }
            Playback::PlayOrStop if self.mode() == Mode::Stopped && self.would_start_over() => {
                loops::restart_loop(self);
                self.session.transport.motion = Motion::Forward;
            }
            Playback::PlayOrStop => self.session.transport.toggle(Motion::Forward),
            Playback::ReverseOrStop => self.session.transport.toggle(Motion::Backward),
            Playback::StopRecording if was_live => self.session.transport.motion = Motion::Stopped,
            Playback::StopRecording => {}
            Playback::Step { forward } => self.step_frame(forward),
            Playback::Speed(speed) => self.session.transport.set_speed(speed),
            Playback::Seek(tick) => self.session.seek(tick),
            Playback::StopAt(tick) => {
                self.session.transport.motion = Motion::Stopped;
                self.session.seek(tick);
            }
            Playback::Scrub(tick) => self.session.transport.scrub(self.session.document.history(), tick),
            Playback::EndScrub => self.session.transport.end_scrub(),
            Playback::Rewind(true) => self.session.transport.start_rewind(was_live),
            Playback::Rewind(false) => {
                let plays_on = self.transport.is_rewinding_live() || self.controls.is_steering();
                if self.session.transport.end_rewind() && plays_on {
                    self.play_on();
                }
            }
            Playback::PlayOn => self.play_on(),
        }
        let is_jump = matches!(playback, Playback::Seek(_) | Playback::EndScrub);
        if is_jump && !was_live && self.mode() == Mode::Live && self.is_watched() && self.game().is_none() {
            self.session.transport.motion = Motion::Stopped;
        }
        if self.mode() == Mode::Stopped {
            self.session.transport.playhead.snap_to_tick();
        }
    }

    /// To the first tick of the next or previous frame. Past the end of the take, that records it.
    fn step_frame(&mut self, forward: bool) {
        self.session.transport.motion = Motion::Stopped;
        self.session.transport.drain_by(-1.0);
        if self.transport.playhead.is_adrift() {
            return;
        }
        let frame = self.world().real_time().frames() + if forward { 1 } else { -1 };
        let ticks = frame.max(0) as u64 * u64::from(self.tick_rate().per_second());
        let mut tick = Tick(ticks.div_ceil(FRAMES_A_SECOND.into()) as u32);
        if !forward {
            tick = tick.min(self.world().tick().previous());
        }
        if !self.review.is_presenting {
            self.extend_to(tick);
        }
        self.session.seek(tick);
    }

    /// Records from the playhead, on a new branch if that lies in the past.
    pub(crate) fn play_on(&mut self) {
        self.session.transport.motion = Motion::Forward;
        if !self.may_record() {
            return;
        }
        self.change(|document| document.suspend_loop());
        if self.is_linked() {
            return self.session.go_live();
        }
        if self.transport.playhead.is_adrift() || self.is_at_end() {
            return;
        }
        let moment = self.world().clone();
        let kept = self.change(|document| document.branch_off(&moment));
        self.tell(format!("What came after is kept as branch {kept}."));
    }

    /// Makes the history reach `tick`: from the recording as far as that goes, and then live.
    fn extend_to(&mut self, tick: Tick) {
        self.session.document.replay(|timeline| timeline.catch_up(tick));
        while self.history().end() < tick && !self.is_linked() && self.may_record() {
            let timeline = self.session.document.timeline();
            if !timeline.can_record() {
                self.session.transport.motion = Motion::Stopped;
                if timeline.is_full() {
                    self.complain(&Failure::other("This take has reached the limit of 4 hours"));
                }
                return;
            }
            self.record_a_tick();
        }
    }

    fn record_a_tick(&mut self) {
        let last = self.session.document.history().last_world();
        let was_prompted = last.prompt().is_some();
        let acts = self
            .controls
            .acts(&Moment::still(last, self.session.document.history()), &self.session.review.view);
        let is_by_hand = self.controls.person_plays();
        self.session.document.record(acts, is_by_hand);
        self.home.note_change();
        let has_answered = was_prompted && is_by_hand && self.history().last_world().prompt().is_none();
        if has_answered && let Some(attempt) = Attempt::last_of(self.history().events()) {
            self.submit(DocumentCommand::Evidence(EvidenceCommand::Attempt(attempt, None)))
                .unwrap_or_else(|failure| self.complain(&failure));
        }
    }

    pub(crate) fn play_forward(&mut self, ticks: f64) {
        let position = self.transport.playhead.position() + ticks;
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
            self.session.transport.play_to(self.session.document.history(), position);
            return;
        }
        self.session.document.replay(|timeline| timeline.catch_up(tick));
        self.session.transport.play_to(self.session.document.history(), position);
        let is_past_loop = self.document.active_loop().is_some_and(|marks| self.stamp() >= marks.end);
        if was_in_loop && (is_past_loop || self.is_at_end()) {
            loops::restart_loop(self);
        } else if self.is_at_end() && self.game().is_none() && (self.may_record() || !self.is_being_played())
        {
            self.playback(Playback::StopAt(self.world().tick()));
        }
    }
}
