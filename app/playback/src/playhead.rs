//! The moment on show.

use std::ops::Range;

use timewright_sim::take::{History, Timeline};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::{Stamp, World};

use crate::Moment;

/// Beyond this many ticks ahead, a keyframe is likely nearer than the playhead.
const SHORT_HOP: u32 = 64;

/// One tick of a history.
struct Frame {
    world: World,
    /// What is drawn instead, if the tick ends between two game steps.
    between_steps: Option<World>,
    /// The moment of the recording that it shows.
    moment: Stamp,
}

impl Frame {
    fn new(world: World, history: &History) -> Self {
        Self { moment: history.moment_of(world.stamp()), between_steps: world.between_steps(), world }
    }

    fn shown(&self) -> &World {
        self.between_steps.as_ref().unwrap_or(&self.world)
    }
}

pub struct Playhead {
    now: Frame,
    /// The tick before, to blend from.
    before: Frame,
    /// From 0 at `before` to 1 at `now`.
    blend: f64,
    /// The moment of the action that it stays on through retunes. It is kept until the playhead is
    /// moved, because finding it again after each step of a drag would creep by a tick each time.
    anchor: Option<Anchor>,
    /// Its worlds belong to the history from before a retune.
    adrift: bool,
}

#[derive(Clone, Copy)]
enum Anchor {
    Moment(Stamp),
    End,
}

impl Playhead {
    pub fn at(history: &History, tick: Tick) -> Self {
        let tick = tick.min(history.end());
        Self::after(history.world_at(tick.previous()), history, tick)
    }

    fn after(before: World, history: &History, tick: Tick) -> Self {
        let mut now = if tick == history.end() { history.last_world() } else { &before }.clone();
        history.step_to(&mut now, tick);
        let [now, before] = [now, before].map(|world| Frame::new(world, history));
        Self { now, before, blend: 1.0, anchor: None, adrift: false }
    }

    pub fn now(&self) -> &World {
        &self.now.world
    }

    /// The moment of the recording that is on show, and that of the tick before.
    pub fn stamps(&self) -> Range<Stamp> {
        self.before.moment..self.now.moment
    }

    pub fn snap_to_tick(&mut self) {
        self.blend = 1.0;
    }

    pub fn tick(&self) -> Tick {
        self.now().tick()
    }

    /// In ticks, with the fraction that playback has reached.
    pub fn position(&self) -> f64 {
        (f64::from(self.tick().0) - 1.0 + self.blend).max(0.0)
    }

    pub fn seek(&mut self, history: &History, tick: Tick) {
        let from = self.tick();
        let tick = tick.min(history.end());
        if self.adrift || tick < from || tick.0 - from.0 > SHORT_HOP {
            *self = Self::at(history, tick);
        } else if tick > from {
            let mut before = self.now().clone();
            history.step_to(&mut before, tick.previous());
            *self = Self::after(before, history, tick);
        }
        self.blend = 1.0;
    }

    /// Between two ticks.
    pub fn glide(&mut self, history: &History, position: f64) {
        self.seek(history, Tick(position.ceil() as u32));
        self.blend = (position + 1.0 - f64::from(self.tick().0)).min(1.0);
    }

    pub fn glide_to(&mut self, timeline: &Timeline, time: Flicks) {
        self.glide(timeline.history(), time.over(timeline.tick_rate().period()).max(0.0));
    }

    pub fn moment<'a>(&'a self, history: &'a History) -> Moment<'a> {
        Moment { before: self.before.shown(), blend: self.blend, ..Moment::still(self.now.shown(), history) }
    }

    /// Takes up a change to the last tick, such as a live edit.
    pub fn refresh(&mut self, history: &History) {
        if !self.adrift {
            self.now = Frame::new(history.world_at(self.tick()), history);
        }
    }

    /// The history is about to be, or has been, rebuilt.
    pub fn set_adrift(&mut self, at_end: bool) {
        self.adrift = true;
        self.anchor.get_or_insert(if at_end { Anchor::End } else { Anchor::Moment(self.now.moment) });
    }

    pub fn wait_for(&mut self, moment: Stamp) {
        self.adrift = true;
        self.anchor = Some(Anchor::Moment(moment));
    }

    pub fn is_adrift(&self) -> bool {
        self.adrift
    }

    /// Whether it is at the end of the take, or will be once the replay gets there.
    pub fn is_at_end(&self, timeline: &Timeline) -> bool {
        match self.anchor {
            Some(anchor) if self.adrift => matches!(anchor, Anchor::End),
            _ => timeline.is_caught_up() && self.tick() >= timeline.history().end(),
        }
    }

    /// Whether the history reaches its moment.
    pub fn can_rejoin(&self, timeline: &Timeline) -> bool {
        match self.anchor {
            _ if !self.adrift || timeline.is_caught_up() => true,
            Some(Anchor::Moment(stamp)) => timeline.history().last_moment() > stamp,
            _ => false,
        }
    }

    /// Finds its moment in the new history, once that reaches far enough.
    pub fn rejoin(&mut self, timeline: &Timeline) {
        let Some(anchor) = self.anchor.filter(|_| self.adrift && self.can_rejoin(timeline)) else { return };
        let history = timeline.history();
        let tick = match anchor {
            Anchor::Moment(stamp) => history.tick_of_moment(stamp),
            Anchor::End => history.end(),
        };
        *self = Self { anchor: Some(anchor), ..Self::at(history, tick) };
    }
}
