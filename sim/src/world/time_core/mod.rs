//! Time, with no fight in it: the clocks, the requests that set their speeds, and the events of a tick.
//! The arena's fight and a linked game each own one.

mod effects;
mod event;
mod stamp;
mod triggers;

use std::sync::Arc;

pub(crate) use self::effects::{CoreMut, RequestChange};
pub use self::event::Fate;
pub use self::event::{Event, EventKind, Obstacle, PlayerStatus};
pub use self::stamp::Stamp;
pub(crate) use self::triggers::Triggers;
use crate::time::{ActorId, Dilation, Explanation, Flicks, Request, Scale, Source, Step, Subject, Tick};
use crate::tuning::Tuning;

#[derive(Clone, Debug, PartialEq)]
pub struct TimeCore {
    pub(super) tuning: Arc<Tuning>,
    pub(super) tick: Tick,
    /// Real time. Inside a tick it moves in steps; between ticks it is the tick's time.
    pub(super) real: Flicks,
    pub(super) world: Flicks,
    /// Real time outside pauses.
    unpaused: Flicks,
    pub(super) dilation: Dilation,
    /// What happened since the tick before.
    pub(super) events: Vec<Event>,
    request_changes: Vec<RequestChange>,
}

impl TimeCore {
    pub(super) fn new(tuning: Arc<Tuning>) -> Self {
        Self {
            tuning,
            tick: Tick(0),
            real: Flicks::ZERO,
            world: Flicks::ZERO,
            unpaused: Flicks::ZERO,
            dilation: Dilation::default(),
            events: Vec::new(),
            request_changes: Vec::new(),
        }
    }

    pub(super) fn begin_tick(&mut self) {
        self.events.clear();
        self.request_changes.clear();
        self.tick = self.tick.next();
    }

    pub(super) fn end_of_tick(&self) -> Flicks {
        self.tuning.tick_rate.time_of(self.tick)
    }

    pub(crate) fn is_inside_tick(&self) -> bool {
        self.real < self.end_of_tick()
    }

    /// How far the subject's own clock gets in a planned step.
    pub(super) fn elapsed(&self, subject: Subject, step: Step) -> Flicks {
        self.dilation.elapsed(&self.tuning.time, subject, step)
    }

    /// What happened since the tick before.
    pub fn fresh_events(&self) -> &[Event] {
        &self.events
    }

    /// Whether a hit-stop reaches the player.
    pub(super) fn is_in_hit_stop(&self) -> bool {
        self.requests()
            .iter()
            .any(|request| request.source == Source::Hit && request.reaches(self.player_subject()))
    }

    /// The tuning at this moment.
    pub fn tuning(&self) -> &Arc<Tuning> {
        &self.tuning
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn real_time(&self) -> Flicks {
        self.real
    }

    pub fn world_time(&self) -> Flicks {
        self.world
    }

    /// Real time that has passed outside pauses: the clock of flashes and shakes.
    pub fn unpaused_time(&self) -> Flicks {
        self.unpaused
    }

    pub fn is_paused(&self) -> bool {
        self.dilation.paused
    }

    pub fn requests(&self) -> &[Request] {
        self.dilation.requests()
    }

    pub fn player_subject(&self) -> Subject {
        Subject::Actor { id: ActorId::PLAYER, immune: self.tuning.player.immune }
    }

    /// The speed of the subject's clock at this instant.
    pub fn scale(&self, subject: Subject) -> Scale {
        self.dilation.scale(&self.tuning.time, subject)
    }

    pub fn explain(&self, subject: Subject) -> Explanation<'_> {
        self.dilation.explain(&self.tuning.time, subject)
    }

    pub(crate) fn request_changes(&self) -> &[RequestChange] {
        &self.request_changes
    }

    /// Each running request, and whether it wins for the world or for the player.
    pub(crate) fn for_each_request(&self, visit: impl FnMut(&Request, bool)) {
        self.dilation.for_each_request(&self.tuning.time, self.player_subject(), visit);
    }
}
