use std::ops::Deref;

use glam::{DVec3, Vec3};
use timewright_base::preferences::Comfort;
use timewright_figures::Cast;
use timewright_sim::feedback::{Feedback, Readings};
use timewright_sim::take::History;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Clock;
use timewright_sim::world::{Enemy, Event, EventKind, Fight, TimeCore, World};

use super::{Aids, Practice};

/// Effects look back no further than this many events, however many there were.
const MOST_RECENT: usize = 256;

/// An instant of a take, which may lie between two ticks.
pub struct Moment<'a, W = World> {
    pub now: &'a W,
    pub before: &'a W,
    /// From 0 at `before` to 1 at `now`.
    pub blend: f64,
    pub history: &'a History,
    pub cast: &'a Cast,
    /// The history from before the last retune.
    pub ghost: Option<&'a History>,
    /// From 0 in full colour to 1 in the rewind look.
    pub drain: f32,
    /// Whether to draw the hitboxes that a tuning asks for.
    pub overlays: bool,
    /// The aids for editing, such as flight arcs. An audience gets none.
    pub aids: Option<Aids>,
    pub comfort: Comfort,
    /// What is being played, in the move editor's room.
    pub practice: Option<&'a Practice>,
}

pub type FightMoment<'a> = Moment<'a, Fight>;

impl<W> Clone for Moment<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Moment<'_, W> {}

impl<'a> Moment<'a> {
    /// `None` in a linked game.
    pub fn fight(&self) -> Option<FightMoment<'a>> {
        let Self { now, before, blend, history, cast, ghost, drain, overlays, aids, comfort, practice } =
            *self;
        let (now, before) = (now.fight()?, before.fight()?);
        Some(Moment { now, before, blend, history, cast, ghost, drain, overlays, aids, comfort, practice })
    }
}

impl<'a> FightMoment<'a> {
    pub fn place_of(&self, enemy: &Enemy) -> Vec3 {
        let before = self.before.enemy(enemy.id).unwrap_or(enemy);
        let point = before.position.lerp(enemy.position, self.blend).as_vec2();
        Vec3::new(
            point.x,
            (before.height() + (enemy.height() - before.height()) * self.blend) as f32,
            point.y,
        )
    }

    pub fn action_age(&self) -> Flicks {
        let player = self.now.player();
        (player.action_age() - (player.stamp.clock() - self.time(|world| world.player().stamp.clock())))
            .max(Flicks::ZERO)
    }

    /// Another instant of the same take.
    pub fn at<'b>(&self, fight: &'b Fight) -> FightMoment<'b>
    where
        'a: 'b,
    {
        Moment { cast: self.cast, ..Moment::still(fight, self.history) }
    }
}

impl<'a, W: Deref<Target = TimeCore>> Moment<'a, W> {
    pub fn still(world: &'a W, history: &'a History) -> Self {
        Self {
            now: world,
            before: world,
            blend: 1.0,
            history,
            cast: Cast::built_in(),
            ghost: None,
            drain: 0.0,
            overlays: true,
            aids: Some(Aids::default()),
            comfort: Comfort::default(),
            practice: None,
        }
    }

    /// How much of a flash to show.
    pub fn flash_strength(&self) -> f32 {
        if self.comfort.reduced_flash { 0.15 } else { 1.0 }
    }

    pub fn number(&self, of: impl Fn(&W) -> f64) -> f64 {
        of(self.before) + (of(self.now) - of(self.before)) * self.blend
    }

    pub fn point(&self, of: impl Fn(&W) -> DVec3) -> Vec3 {
        of(self.before).lerp(of(self.now), self.blend).as_vec3()
    }

    pub fn time(&self, of: impl Fn(&W) -> Flicks) -> Flicks {
        of(self.before) + (of(self.now) - of(self.before)).times(self.blend)
    }

    pub fn real_time(&self) -> Flicks {
        self.time(|world| world.real_time())
    }

    pub fn world_time(&self) -> Flicks {
        self.time(|world| world.world_time())
    }

    /// The latest events, newest first.
    pub fn recent_events(&self) -> impl Iterator<Item = &'a Event> + use<'a, W> {
        self.events_back().take(MOST_RECENT)
    }

    /// The latest events in which someone took damage.
    pub fn blows(&self) -> impl Iterator<Item = &'a Event> + use<'a, W> {
        self.recent_events().filter(|event| matches!(event.kind, EventKind::Hit | EventKind::Hurt))
    }

    pub fn impact_age(&self, event: &Event) -> f32 {
        match self.now.tuning().impact.clock {
            Clock::Real => self.real_age(event),
            Clock::World => self.world_age(event),
        }
    }

    pub fn readings(&self) -> Readings {
        Readings::new(self.time(|world| world.unpaused_time()), self.world_time())
    }

    pub fn feedback(&self) -> Feedback<'a> {
        Feedback::at(self.now, self.history.events()).seen_at(self.readings())
    }

    /// Every event so far, newest first.
    pub fn events_back(&self) -> impl DoubleEndedIterator<Item = &'a Event> + use<'a, W> {
        let events = self.history.events();
        let now = self.now.real_time();
        events[..events.partition_point(|event| event.real <= now)].iter().rev()
    }

    /// Seconds of unpaused real time: flashes carry on through a freeze.
    pub fn real_age(&self, event: &Event) -> f32 {
        (self.time(|world| world.unpaused_time()) - event.unpaused).seconds().max(0.0) as f32
    }

    pub fn world_age(&self, event: &Event) -> f32 {
        (self.world_time() - event.world).seconds().max(0.0) as f32
    }
}
