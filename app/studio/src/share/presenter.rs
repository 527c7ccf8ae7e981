//! Watching as the presenter does, and taking over from them.

use std::time::{Duration, Instant};

use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::{Act, GameCommand};

use super::messages::{Pace, PresenterView, Roster};
use crate::transport::Motion;
use crate::{Mode, MoveRoom, SPEEDS, Studio, Workspace};

/// A follower that plays is left alone within this of the presenter, since each correction is a jump.
const DRIFT: Flicks = Flicks::from_frames(21);
/// Live play is watched this far behind, so that it runs on between two messages.
const CUSHION: Flicks = Flicks::from_frames(6);
/// While only the playhead runs, it is told this often.
const REMINDS_EVERY: Duration = Duration::from_millis(500);

pub(super) fn own_view(studio: &Studio) -> PresenterView {
    let room = studio.move_room();
    let pace = match studio.mode() {
        _ if room.is_some() && studio.is_playing() => Pace::Forward,
        _ if !studio.is_playing() && studio.mode() != Mode::Rewinding => Pace::Stopped,
        _ if !studio.shows_the_take() => Pace::Stopped,
        Mode::Live => Pace::Live,
        Mode::Rewinding => Pace::Backward,
        _ => Pace::Forward,
    };
    PresenterView {
        tick: room.map_or(studio.world().tick(), |room| room.moment(room.room.lead).now.tick()),
        pace,
        speed: studio.speed(),
        room: room.map(|room| room.drill().clone()),
        camera: studio.review.view.into(),
        marks: studio.document.marked_loop(),
        beside: studio.comparison.beside().map(|alignment| alignment.typed()),
        shows_baseline: studio.comparison.wants_baseline(),
    }
}

/// The presenter's own, if the others need it.
pub(super) fn view_to_send(studio: &mut Studio) -> Option<PresenterView> {
    let view = own_view(studio);
    let (has_controller, rate) = (studio.has_controller(), studio.shown_moment().history.tick_rate());
    let share = studio.share.as_mut().filter(|share| has_controller && share.view.as_ref() != Some(&view))?;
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

pub(super) fn follow_presenter(studio: &mut Studio) {
    let is_ready = !studio.has_controller() && !studio.transport.is_held();
    let Some(share) = studio.share.as_mut().filter(|share| share.is_following && is_ready) else { return };
    let Some(view) = share.view.clone() else { return };
    // Until the replay has got there, it stays fresh.
    let is_reached = studio.session.document.timeline().is_caught_up()
        || view.room.is_some()
        || (view.pace != Pace::Live && view.tick <= studio.session.document.history().end());
    if std::mem::replace(&mut share.is_view_fresh, false) {
        share.is_view_fresh = !is_reached;
        take_up(studio, &view, is_reached);
    }
    let (rate, end) = (studio.tick_rate(), studio.history().end_time());
    if view.pace == Pace::Live
        && is_reached
        && end - studio.world().real_time() > DRIFT.times(studio.speed().max(1.0))
    {
        studio.session.seek(rate.tick_at(end - CUSHION));
    }
}

fn take_up(studio: &mut Studio, view: &PresenterView, is_reached: bool) {
    match (&view.room, &studio.workspace) {
        (_, Workspace::BlindTest(_)) => {}
        (Some(drill), Workspace::MoveRoom(room)) if room.drill() == drill => {}
        (Some(drill), _) => studio.session.open_room(drill.clone()),
        (None, _) => studio.session.leave_workspace(),
    }
    studio.session.review.view = view.camera.into();
    studio.change(|document| document.set_loop(view.marks));
    let alignment = view.beside.as_ref().and_then(|text| text.parse().ok());
    studio.session.comparison.show_beside(alignment, &studio.session.document);
    studio.session.comparison.show_baseline(view.shows_baseline, &studio.session.document);
    studio.session.refresh_workspace();
    if view.room.is_some() {
        studio.session.transport.motion = Motion::Stopped;
        return studio.session.move_room_mut().into_iter().for_each(|room| take_up_in(room, view));
    }
    studio.session.transport.set_speed(view.speed);
    studio.session.transport.motion = match view.pace {
        Pace::Live | Pace::Forward => Motion::Forward,
        Pace::Backward => Motion::Backward,
        Pace::Stopped => Motion::Stopped,
    };
    let slack = match view.pace {
        Pace::Stopped => Tick(0),
        Pace::Live => Tick(u32::MAX),
        Pace::Forward | Pace::Backward => studio.tick_rate().tick_at(DRIFT.times(view.speed.clamp(0.1, 4.0))),
    };
    if is_reached
        && (studio.world().tick().0.abs_diff(view.tick.0) > slack.0 || studio.transport.playhead.is_adrift())
    {
        studio.session.seek(view.tick);
    }
    if view.pace == Pace::Stopped {
        studio.session.transport.playhead.snap_to_tick();
    }
}

fn take_up_in(room: &mut MoveRoom, view: &PresenterView) {
    room.is_playing = view.pace != Pace::Stopped;
    room.speed = view.speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
    let time = room.practice().timeline.tick_rate().time_of(view.tick);
    let behind = time - (room.practice().began + room.position());
    if !room.is_playing || behind.seconds().abs() > DRIFT.seconds() * room.speed {
        room.jump(time);
    }
}

pub(super) fn take_roster(studio: &mut Studio, roster: Roster) {
    let (was_played, had_controller) = (studio.is_being_played(), studio.has_controller());
    let Some(share) = &mut studio.share else { return };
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
    if !studio.has_controller() {
        return studio.tell(format!("{presenter} has the controller."));
    }
    studio.tell("You have the controller: the others see what you see, and you can play.".into());
    studio.controls.start_afresh();
    if !was_played || studio.hosting().is_some_and(|hosting| hosting.is_unattended) {
        if studio.mode() == Mode::Live {
            studio.session.transport.motion = Motion::Stopped;
        }
        return;
    }
    studio.finish_replay();
    studio.change(|document| document.suspend_loop());
    studio.session.go_live();
    if studio.world().prompt().is_some() {
        studio.controls.queue(Act::Command(GameCommand::Takeover));
    }
}
