//! The work of each frame that no command asks for: passing time, replaying, and what is seen and heard.

use std::time::Duration;

use timewright_base::distinctions::{Side, Title};
use timewright_playback::Moment;
use timewright_present::sound::Scene;
use timewright_sim::take::Timeline;
use timewright_sim::time::{Flicks, Tick};

use crate::storage::export;
use crate::transport::indexer::Budget;
use crate::transport::replay;
use crate::{Mode, Question, Studio, Workspace, footage};

/// Anything longer is a stall, such as a dragged window or a sleeping laptop, and counts as one frame.
const LONGEST_FRAME: Duration = Duration::from_millis(400);
/// Only where the camera stands matters to what is heard.
const LISTENER_ASPECT: f32 = 16.0 / 9.0;
/// How much of a frame a linked game's messages may take, or a review's.
const LINK_BUDGET: Duration = Duration::from_millis(6);

pub struct Tile<'a> {
    /// Its place among the titles.
    pub index: usize,
    pub is_played: bool,
    pub moment: Moment<'a>,
}

impl Studio {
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
            || self.footage.is_busy()
            || self.flashes.progress().is_some()
            || matches!(self.question(), Some(Question::Cast(_)))
    }

    /// Lets wall-clock time pass.
    pub fn pass(&mut self, elapsed: Duration) {
        self.keep_work(elapsed);
        export::collect(self);
        if let Err(failure) = footage::follow(self).and(footage::flashes::follow(&mut self.session)) {
            self.complain(&failure);
        }
        self.session.review.age_toast(elapsed);
        let elapsed = if elapsed > LONGEST_FRAME { Duration::from_secs(1) / 60 } else { elapsed };
        self.session.models.clock += Flicks::from_seconds(elapsed.as_secs_f64());
        self.pass_in_workspace(elapsed);
        let ticks = elapsed.as_secs_f64() * self.speed() * f64::from(self.tick_rate().per_second());
        let is_going_back = match self.mode() {
            _ if self.transport.playhead.is_adrift() || self.question().is_some() => false,
            Mode::Live | Mode::Replaying => {
                self.play_forward(ticks);
                false
            }
            Mode::Rewinding => self.session.transport.rewind_by(self.session.document.history(), ticks),
            Mode::Scrubbing | Mode::Stopped => self.session.transport.age_scrub(elapsed),
        };
        let fade =
            Flicks::from_seconds(elapsed.as_secs_f64()).share_of(self.tuning().look.rewind_fade.flicks());
        self.session.transport.drain_by(if is_going_back { fade } else { -fade });
    }

    /// Replays an opened or retuned take for about `budget`, so that a long one never blocks the window.
    pub fn catch_up(&mut self, budget: Duration) {
        let budget = Budget::of(budget);
        self.follow_models(Duration::ZERO);
        let revision = self.document.revision();
        let is_dragging = self.document.dragged_key().is_some();
        let loop_end = self.document.active_loop().map(|marks| marks.end).unwrap_or_default();
        let playhead = &self.session.transport.playhead;
        // During a drag, a job would only be cancelled by the next edit.
        let may_leave = |timeline: &Timeline| {
            let reached = timeline.history().last_moment();
            !is_dragging && reached >= loop_end && playhead.can_rejoin(timeline)
        };
        self.session
            .document
            .replay(|timeline| self.session.indexer.advance(timeline, revision, budget, may_leave));
        self.session.refresh();
        self.has_more_to_hear =
            self.follow_link(LINK_BUDGET, Duration::ZERO) | self.follow_review(LINK_BUDGET, Duration::ZERO);
        self.follow_project();
        replay::check(self);
        if self.mode() == Mode::Live {
            return self.session.comparison.stop();
        }
        let looped = self.marked_loop().filter(|marks| marks.1).map(|marks| marks.0).unwrap_or_default();
        let looped = self.tick_rate().time_of(looped.start)..self.tick_rate().time_of(looped.end);
        let played = self.session.transport.moment(self.session.document.history());
        if let Err(fault) = self.session.comparison.follow(&self.session.document, &played, looped, budget) {
            self.complain(&fault);
        }
    }

    /// With this person's cast and comfort, and no aids for an audience.
    pub(crate) fn as_seen<'a>(&'a self, moment: Moment<'a>) -> Moment<'a> {
        let aids = moment.aids.filter(|_| !self.review.is_presenting);
        Moment { cast: self.cast(), comfort: self.preferences().comfort, aids, ..moment }
    }

    pub fn moment(&self) -> Moment<'_> {
        let ghost = self.document.ghost().filter(|_| self.mode() != Mode::Live);
        self.as_seen(Moment { ghost, ..self.transport.moment(self.history()) })
    }

    /// The pictures on show, in order: the played one, or all that are compared.
    pub fn tiles(&self) -> Vec<Tile<'_>> {
        if let Some(open) = self.move_room() {
            let is_shown = |&index: &usize| index == open.room.lead || self.comparison.beside().is_some();
            let tile = |index| {
                // Side by side, one picture with onion skins would not be like the others.
                let moment = open.moment(index);
                let aids = moment.aids.filter(|_| self.comparison.beside().is_none());
                Tile {
                    index,
                    is_played: index == open.room.lead,
                    moment: self.as_seen(Moment { aids, ..moment }),
                }
            };
            return (0..open.room.practices.len()).filter(is_shown).map(tile).collect();
        } else if !self.shows_the_take() {
            return vec![Tile { index: 0, is_played: true, moment: self.shown_moment() }];
        }
        let played = Side::played(self.document.variants());
        let tile = |(index, title): (usize, &Title)| {
            let other =
                || {
                    Some(self.as_seen(Moment {
                        drain: self.transport.drain(),
                        ..self.comparison.moment(title.side)?
                    }))
                };
            let is_played = title.side == played;
            Some(Tile { index, is_played, moment: other().or_else(|| is_played.then(|| self.moment()))? })
        };
        self.comparison.titles().iter().enumerate().filter_map(tile).collect()
    }

    /// Shows `listener` what has been played since the last call.
    pub fn be_heard(&mut self, listener: impl FnOnce(&Scene<'_>)) {
        let since = self.session.transport.take_unheard().unwrap_or(self.world().real_time());
        let speed = self.speed();
        let playing_since = match &mut self.session.workspace {
            Workspace::Arena | Workspace::Game => Some((since, speed)),
            Workspace::MoveRoom(room) => room.take_unheard(),
            Workspace::BlindTest(test) => test.take_unheard().map(|since| (since, 1.0)),
        };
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

    /// For a studio with no window to keep moving.
    pub fn finish_replay(&mut self) {
        self.session.document.replay(|timeline| timeline.catch_up(Tick(u32::MAX)));
        self.session.refresh();
    }
}
