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
    pub(super) fn own_view(&self) -> PresenterView {
        let pace = match self.mode() {
            _ if !self.is_playing() && self.mode() != Mode::Rewinding => Pace::Stopped,
            _ if self.move_room.is_some() || self.blind.is_some() => Pace::Stopped,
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
    pub(super) fn view_to_send(&mut self) -> Option<PresenterView> {
        let view = self.own_view();
        let (has_controller, rate) = (self.has_controller(), self.tick_rate());
        let share =
            self.share.as_mut().filter(|share| has_controller && share.view.as_ref() != Some(&view))?;
        let since = share.view_sent_at.elapsed();
        let has_only_run = share.view.as_ref().is_some_and(|last| {
            let gone = (rate.time_of(view.tick) - rate.time_of(last.tick)).seconds().abs();
            let is_as_expected = (gone - since.as_secs_f64() * view.speed).abs() < DRIFT.seconds();
            view.pace != Pace::Stopped
                && is_as_expected
                && *last == PresenterView { tick: last.tick, ..view.clone() }
        });
        if has_only_run && since < REMINDS_EVERY {
            return None;
        }
        share.view_sent_at = Instant::now();
        Some(share.view.insert(view).clone())
    }

    /// Whether the take is being played on, by anyone.
    pub(crate) fn is_being_played(&self) -> bool {
        match self.share().filter(|_| !self.has_controller()) {
            Some(share) => share.view.as_ref().is_some_and(|view| view.pace == Pace::Live),
            None => self.mode() == Mode::Live,
        }
    }

    pub(super) fn follow_presenter(&mut self) {
        let is_ready = !self.has_controller() && !self.transport.is_held();
        let Some(share) = self.share.as_mut().filter(|share| share.is_following && is_ready) else { return };
        let Some(view) = share.view.clone() else { return };
        // Until the replay has got there, it stays fresh.
        let is_reached = self.document.timeline().is_caught_up()
            || (view.pace != Pace::Live && view.tick <= self.document.history().end());
        if std::mem::replace(&mut share.is_view_fresh, false) {
            share.is_view_fresh = !is_reached;
            self.take_up(&view, is_reached);
        }
        let (rate, end) = (self.tick_rate(), self.history().end_time());
        if view.pace == Pace::Live
            && is_reached
            && end - self.world().real_time() > DRIFT.times(self.speed().max(1.0))
        {
            self.transport.seek(self.document.history(), rate.tick_at(end - CUSHION));
        }
    }

    fn take_up(&mut self, view: &PresenterView, is_reached: bool) {
        self.review.set_view(view.camera.into());
        self.transport.set_speed(view.speed);
        self.change(|document| document.set_loop(view.marks));
        let alignment = view.beside.as_ref().and_then(|text| text.parse().ok());
        self.comparison.show_beside(alignment, &self.document);
        self.comparison.show_baseline(view.shows_baseline, &self.document);
        self.transport.set_motion(match view.pace {
            Pace::Live | Pace::Forward => Motion::Forward,
            Pace::Backward => Motion::Backward,
            Pace::Stopped => Motion::Stopped,
        });
        let slack = match view.pace {
            Pace::Stopped => Tick(0),
            Pace::Live => Tick(u32::MAX),
            Pace::Forward | Pace::Backward => {
                self.tick_rate().tick_at(DRIFT.times(view.speed.clamp(0.1, 4.0)))
            }
        };
        if is_reached
            && (self.world().tick().0.abs_diff(view.tick.0) > slack.0
                || self.transport.playhead().is_adrift())
        {
            self.transport.seek(self.document.history(), view.tick);
        }
        if view.pace == Pace::Stopped {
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
