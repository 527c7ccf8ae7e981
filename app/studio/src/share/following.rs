//! Watching as the presenter does, and taking over from them.

use std::time::{Duration, Instant};

use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::{Act, GameCommand};

use super::messages::{Pace, PresenterView, Roster};
use crate::transport::Motion;
use crate::{Mode, Studio};

/// A follower that plays is left alone within this of the presenter, since each correction is a jump.
const DRIFT: Flicks = Flicks::from_frames(21);
/// Live play is watched this far behind, so that it runs on between two messages.
const CUSHION: Flicks = Flicks::from_frames(6);
/// While only the playhead runs, it is told this often.
const REMINDS_EVERY: Duration = Duration::from_millis(500);

impl Studio {
    pub(super) fn own_stage(&self) -> PresenterView {
        let pace = match self.mode() {
            _ if !self.is_playing() && self.mode() != Mode::Rewinding => Pace::Stopped,
            _ if self.move_loop.is_some() || self.blind.is_some() => Pace::Stopped,
            Mode::Live => Pace::Live,
            Mode::Rewinding => Pace::Backward,
            _ => Pace::Forward,
        };
        PresenterView {
            tick: self.world().tick(),
            pace,
            speed: self.transport.speed(),
            camera: (*self.review.view()).into(),
            marks: self.document.marked_loop(),
            beside: self.comparison.beside().map(|alignment| alignment.typed()),
            shows_baseline: self.comparison.wants_baseline(),
        }
    }

    /// The presenter's own, if the others need it.
    pub(super) fn stage_to_send(&mut self) -> Option<PresenterView> {
        let stage = self.own_stage();
        let (has_controller, rate) = (self.has_controller(), self.tick_rate());
        let share =
            self.share.as_mut().filter(|share| has_controller && share.stage.as_ref() != Some(&stage))?;
        let since = share.stage_sent_at.elapsed();
        let has_only_run = share.stage.as_ref().is_some_and(|last| {
            let gone = (rate.time_of(stage.tick) - rate.time_of(last.tick)).seconds().abs();
            let is_as_expected = (gone - since.as_secs_f64() * stage.speed).abs() < DRIFT.seconds();
            stage.pace != Pace::Stopped
                && is_as_expected
                && *last == PresenterView { tick: last.tick, ..stage.clone() }
        });
        if has_only_run && since < REMINDS_EVERY {
            return None;
        }
        share.stage_sent_at = Instant::now();
        Some(share.stage.insert(stage).clone())
    }

    /// Whether the take is being played on, by anyone.
    pub(crate) fn is_being_played(&self) -> bool {
        match self.share().filter(|_| !self.has_controller()) {
            Some(share) => share.stage.as_ref().is_some_and(|stage| stage.pace == Pace::Live),
            None => self.mode() == Mode::Live,
        }
    }

    pub(super) fn follow_stage(&mut self) {
        let is_ready = !self.has_controller() && !self.transport.is_held();
        let Some(share) = self.share.as_mut().filter(|share| share.is_following && is_ready) else { return };
        let Some(stage) = share.stage.clone() else { return };
        // Until the replay has got there, it stays fresh.
        let is_reached = self.document.timeline().is_caught_up()
            || (stage.pace != Pace::Live && stage.tick <= self.document.history().end());
        if std::mem::replace(&mut share.is_stage_fresh, false) {
            share.is_stage_fresh = !is_reached;
            self.take_up(&stage, is_reached);
        }
        let (rate, end) = (self.tick_rate(), self.history().end_time());
        if stage.pace == Pace::Live
            && is_reached
            && end - self.world().real_time() > DRIFT.times(self.speed().max(1.0))
        {
            self.transport.seek(self.document.history(), rate.tick_at(end - CUSHION));
        }
    }

    fn take_up(&mut self, stage: &PresenterView, is_reached: bool) {
        self.review.set_view(stage.camera.into());
        self.transport.set_speed(stage.speed);
        self.change(|document| document.set_loop(stage.marks));
        let alignment = stage.beside.as_ref().and_then(|text| text.parse().ok());
        self.comparison.show_beside(alignment, &self.document);
        self.comparison.show_baseline(stage.shows_baseline, &self.document);
        self.transport.set_motion(match stage.pace {
            Pace::Live | Pace::Forward => Motion::Forward,
            Pace::Backward => Motion::Backward,
            Pace::Stopped => Motion::Stopped,
        });
        let slack = match stage.pace {
            Pace::Stopped => Tick(0),
            Pace::Live => Tick(u32::MAX),
            Pace::Forward | Pace::Backward => {
                self.tick_rate().tick_at(DRIFT.times(stage.speed.clamp(0.1, 4.0)))
            }
        };
        if is_reached
            && (self.world().tick().0.abs_diff(stage.tick.0) > slack.0
                || self.transport.playhead().is_adrift())
        {
            self.transport.seek(self.document.history(), stage.tick);
        }
        if stage.pace == Pace::Stopped {
            self.transport.snap_to_tick();
        }
    }

    pub(super) fn take_roster(&mut self, roster: Roster) {
        let (was_played, had_controller) = (self.is_being_played(), self.has_controller());
        let Some(share) = &mut self.share else { return };
        let has_passed = share.presenter() != roster.presenter;
        share.pointers.retain(|id, _| roster.people.iter().any(|person| person.id == *id));
        share.roster = roster;
        if !has_passed {
            return;
        }
        if had_controller {
            share.is_following = true;
        }
        let presenter = share.person(share.presenter()).map(|person| person.name.clone()).unwrap_or_default();
        if !self.has_controller() {
            return self.tell(format!("{presenter} has the controller."));
        }
        self.tell("You have the controller: the others see what you see, and you can play.".into());
        self.controls.start_afresh();
        if !was_played || self.hosting().is_some_and(|hosting| hosting.is_unattended) {
            if self.mode() == Mode::Live {
                self.transport.set_motion(Motion::Stopped);
            }
            return;
        }
        self.finish_replay();
        self.change(|document| document.suspend_loop());
        self.go_live();
        if self.world().prompt().is_some() {
            self.controls.queue(Act::Command(GameCommand::Takeover));
        }
    }
}
