//! Records what a linked game sends, as it comes, within limits.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Content, Performance, Timeline};
use crate::time::Flicks;
use crate::trace::{About, Capture, GameValue, LengthUnit, PictureView, Places, Pose};
use crate::tuning::{Name, Tuning};
use crate::world::Report;

/// So that a jump in the game's time is recorded a part at a time.
const MOST_TICKS_AT_ONCE: usize = 256;
/// A scale that was reported holds until the next frame, or for this long. Any longer, and a slow game would
/// seem to lag behind each blend.
const SCALE_HOLDS: Flicks = Flicks::from_frames(2);

/// Values that the game had for less than this were only passed through.
const SETTLED_AFTER: Flicks = Flicks::from_frames(15);

/// What a game may say of one frame.
#[derive(Clone, Debug, Default)]
pub struct GameFrame {
    pub scale: Option<f32>,
    /// All that are held, each with its strength. `None` leaves them as they were.
    pub inputs: Option<Vec<(Name, f32)>>,
    pub watched: Vec<(Name, f32)>,
    pub picture: Option<Content>,
    /// The game's time at which the picture was drawn, where that is earlier.
    pub drawn: Option<Flicks>,
    pub view: Option<PictureView>,
    /// Its `real` is the frame's. A node that has just become the player has its name and unit too.
    pub player: Option<(Pose, Option<(Name, LengthUnit)>)>,
    /// Those that have moved by that time.
    pub nodes: Option<(Flicks, Places)>,
    /// Its input clock.
    pub played: Option<Flicks>,
}

/// What a game may say at any time.
#[derive(Clone, Debug)]
pub enum News {
    Value(Name, GameValue),
    About(About),
    /// More of its inputs, as a [`Performance`] keeps them.
    Recorded(Vec<(Flicks, String)>),
}

/// Something that a game sent was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Overflow {
    #[error("more than {} requests and events in a tick", Feed::MOST_IN_A_TICK)]
    Tick,
    #[error("more than {} requests and events in a take", Feed::MOST_REPORTS)]
    Reports,
    #[error(
        "more than {} inputs or watched numbers, or {} changes of them",
        Capture::MOST_SERIES,
        Capture::MOST_CHANGES
    )]
    Numbers,
    #[error("more than {} values of its own", Tuning::MOST_GAME_VALUES)]
    Values,
    #[error("more than {} inputs", Performance::MOST_INPUTS)]
    Inputs,
    #[error("a time past the limit of 4 hours")]
    Time,
}

/// One game's stay. Its timeline must be a linked one that has caught up.
#[derive(Debug)]
pub struct Feed {
    /// The take's time at the game's 0.
    start: Flicks,
    /// The take's time of the game's latest word.
    now: Flicks,
    /// Those of the tick that is not over yet.
    waiting: VecDeque<(Flicks, Report)>,
    scale_reported_at: Option<Flicks>,
    picture_bytes: usize,
    pictured_under: Option<Arc<Tuning>>,
}

fn capture(timeline: &mut Timeline) -> &mut Capture {
    Arc::make_mut(timeline.history.capture.get_or_insert_default())
}

impl Feed {
    pub const MOST_IN_A_TICK: usize = 256;
    pub const MOST_REPORTS: usize = 200_000;

    /// It goes on from the end of the take.
    pub fn new(timeline: &mut Timeline, game: &str) -> Self {
        let start = timeline.history().end_time();
        capture(timeline).name_game(game);
        let waiting = (start > Flicks::ZERO).then_some((start, Report::Reset)).into_iter().collect();
        Self {
            start,
            now: start,
            waiting,
            scale_reported_at: None,
            pictured_under: None,
            picture_bytes: capture(timeline).picture_bytes(),
        }
    }

    /// The game's time at a time of the take. `None` before this stay.
    pub fn game_time(&self, real: Flicks) -> Option<Flicks> {
        (real >= self.start).then(|| real - self.start)
    }

    /// Records the ticks that end before the game's time `real`, or some of them: false while there are more.
    /// Time never goes back, so a late message counts as of now.
    pub fn reach(&mut self, timeline: &mut Timeline, real: Flicks) -> Result<bool, Overflow> {
        if real > Flicks::LIMIT - self.start {
            return Err(Overflow::Time);
        }
        self.now = self.now.max(self.start + real);
        let is_behind = |timeline: &Timeline| next_end(timeline) < self.now;
        for _ in 0..MOST_TICKS_AT_ONCE {
            if !is_behind(timeline) {
                return Ok(true);
            }
            timeline.record_reports(self.waiting.drain(..));
        }
        Ok(false)
    }

    pub fn report(&mut self, timeline: &Timeline, report: Report) -> Result<(), Overflow> {
        if self.waiting.len() >= Self::MOST_IN_A_TICK {
            return Err(Overflow::Tick);
        } else if timeline.history.journal.entries.len() >= Self::MOST_REPORTS {
            return Err(Overflow::Reports);
        }
        self.waiting.push_back((self.now, report));
        Ok(())
    }

    pub fn frame(&mut self, timeline: &mut Timeline, frame: GameFrame) -> Result<(), Overflow> {
        let rate = timeline.tick_rate();
        // The tick that shows what happened at this time.
        let tick_of = |time: Flicks| rate.tick_at(time + rate.period() - Flicks(1));
        let tick = tick_of(self.now);
        let tuning = timeline.history().last_world().tuning().clone();
        let capture = capture(timeline);
        if let Some(picture) = frame.picture {
            let tick = frame.drawn.map_or(tick, |drawn| tick_of((self.start + drawn).min(self.now)));
            if self.pictured_under.replace(tuning.clone()).is_none_or(|last| !Arc::ptr_eq(&last, &tuning)) {
                capture.provenance.note(
                    tick,
                    Some(&tuning),
                    rate.tick_at((self.now - SETTLED_AFTER).max(Flicks::ZERO)),
                );
            }
            self.picture_bytes += picture.bytes().len();
            self.picture_bytes -= capture.note_picture(tick, picture, frame.view);
            if self.picture_bytes > Capture::MOST_PICTURE_BYTES
                || capture.picture_count() > Capture::MOST_PICTURES
            {
                capture.thin_pictures();
                self.picture_bytes = capture.picture_bytes();
            }
        }
        if let Some((pose, newcomer)) = frame.player {
            capture.note_pose(Pose { real: self.now, is_new: newcomer.is_some(), ..pose }, newcomer);
        }
        if let Some((time, nodes)) = frame.nodes {
            capture.note_nodes(self.start + time, nodes);
        }
        if let Some(((performance, _), played)) = capture.performance.as_mut().zip(frame.played) {
            performance.end = played.clamp(performance.end, Flicks::LIMIT);
        }
        if let Some(last) = self.scale_reported_at.take_if(|last| self.now - *last > SCALE_HOLDS) {
            capture.note_scale(rate.tick_at(last + Flicks::FRAME).next(), None);
        }
        if capture.is_full() {
            return Err(Overflow::Numbers);
        }
        if let Some(scale) = frame.scale.filter(|scale| scale.is_finite()) {
            capture.note_scale(tick, Some(scale.max(0.0)));
            self.scale_reported_at = Some(self.now);
        }
        let sound = |all: Vec<(Name, f32)>| all.into_iter().filter(|(_, number)| number.is_finite());
        let mut has_room =
            frame.inputs.is_none_or(|held| capture.note_inputs(tick, &sound(held).collect::<Vec<_>>()));
        for (name, number) in sound(frame.watched) {
            has_room &= capture.note_watched(tick, &name, number);
        }
        if has_room { Ok(()) } else { Err(Overflow::Numbers) }
    }

    /// From here on it keeps what the game needs to replay the take.
    pub fn keep_performance(timeline: &mut Timeline, start: Performance, player: Option<Name>) {
        capture(timeline).performance = Some((start, player));
    }

    pub fn note(timeline: &mut Timeline, news: News) -> Result<(), Overflow> {
        let capture = capture(timeline);
        match (news, &mut capture.performance) {
            (News::Value(name, value), _) => {
                return capture.declare(name, value).then_some(()).ok_or(Overflow::Values);
            }
            (News::About(about), _) => capture.about = about.into(),
            (News::Recorded(inputs), Some((own, _)))
                if own.inputs.len() + inputs.len() > Performance::MOST_INPUTS =>
            {
                return Err(Overflow::Inputs);
            }
            (News::Recorded(inputs), Some((own, _))) => own.inputs.extend(inputs),
            (News::Recorded(_), None) => {}
        }
        Ok(())
    }

    /// Records the tick of the game's last word.
    pub fn finish(mut self, timeline: &mut Timeline) {
        while !timeline.is_full() && (timeline.history().end_time() < self.now || !self.waiting.is_empty()) {
            timeline.record_reports(self.waiting.drain(..));
        }
        let after = timeline.history().end().next();
        let capture = capture(timeline);
        capture.note_scale(after, None);
        capture.note_inputs(after, &[]);
    }
}

fn next_end(timeline: &Timeline) -> Flicks {
    timeline.tick_rate().time_of(timeline.history().end().next())
}
