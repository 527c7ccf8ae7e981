//! The tracks that play at a moment, and how those of one kind combine.

use std::ops::Deref;

use glam::{DVec3, Vec3};
use timewright_base::palette;
use timewright_playback::{FightMoment, Moment};
use timewright_sim::feedback::{Firing, Presenter, TrackKind};
use timewright_sim::time::ActorId;
use timewright_sim::tuning::Motor;
use timewright_sim::world::TimeCore;

pub struct Tracks<'a> {
    playing: Vec<Firing<'a>>,
    player: DVec3,
    is_paused: bool,
    /// What Reduced flash leaves of a flash.
    flash_strength: f32,
    is_steady: bool,
}

/// A track, and its value as it is felt: after distance, Reduced flash and Reduced motion.
#[derive(Clone, Copy)]
pub struct Felt<'a> {
    pub firing: &'a Firing<'a>,
    pub value: f32,
}

impl<'a> Tracks<'a> {
    pub fn at(moment: &Moment<'a>) -> Self {
        Self::felt_from(moment.now.player_status().place, moment)
    }

    pub fn in_fight(moment: &FightMoment<'a>) -> Self {
        Self::felt_from(moment.now.player().position, moment)
    }

    fn felt_from(player: DVec3, moment: &Moment<'a, impl Deref<Target = TimeCore>>) -> Self {
        let playing = moment.feedback().playing();
        let (flash_strength, is_steady) = (moment.flash_strength(), moment.comfort.reduced_motion);
        Self { playing, player, is_paused: moment.now.is_paused(), flash_strength, is_steady }
    }

    pub fn all(&self, kind: TrackKind) -> impl Iterator<Item = Felt<'_>> {
        self.felt(move |firing| firing.kind() == kind)
    }

    /// Those that are about this actor's body.
    pub fn on(&self, actor: ActorId, kind: TrackKind) -> impl Iterator<Item = Felt<'_>> {
        self.felt(move |firing| firing.kind() == kind && firing.actor() == actor)
    }

    fn felt(&self, is_wanted: impl Fn(&Firing<'_>) -> bool) -> impl Iterator<Item = Felt<'_>> {
        self.playing.iter().filter(move |firing| is_wanted(firing)).map(|firing| Felt {
            firing,
            value: firing.value() as f32 * self.nearness(firing) * self.calm(firing),
        })
    }

    /// Tracks do not add up, so that a swing through a crowd cannot throw the camera off the map.
    pub fn strongest(&self, kind: TrackKind) -> Option<Felt<'_>> {
        strongest(self.all(kind))
    }

    /// The strongest one's value, from 0 to 1.
    pub fn level(&self, kind: TrackKind) -> f32 {
        self.strongest(kind).map_or(0.0, |felt| felt.value.clamp(0.0, 1.0))
    }

    /// The low motor's strength and the high one's, from 0 to 1.
    pub fn rumble(&self) -> [f32; 2] {
        [Motor::Low, Motor::High].map(|motor| {
            let drives =
                |felt: &Felt<'_>| [motor, Motor::Both].contains(&felt.firing.track.motor) && !self.is_paused;
            strongest(self.all(TrackKind::Rumble).filter(drives))
                .map_or(0.0, |felt| felt.value.clamp(0.0, 1.0))
        })
    }

    fn nearness(&self, firing: &Firing<'_>) -> f32 {
        firing.track.falloff.map_or(1.0, |half| {
            let distance = firing.event.place.distance(self.player);
            (half.max(1e-6) / (half.max(1e-6) + distance)) as f32
        })
    }

    /// How much of it Reduced flash and Reduced motion leave.
    pub fn calm(&self, firing: &Firing<'_>) -> f32 {
        match firing.kind() {
            TrackKind::RadialBlur | TrackKind::Chromatic if self.is_steady => 0.0,
            kind if self.is_steady && kind.presenter() == Presenter::Camera => 0.0,
            TrackKind::ImpactFrame => f32::from(self.flash_strength == 1.0),
            _ if firing.is_bright() => self.flash_strength,
            _ => 1.0,
        }
    }
}

/// Of the highest rank, and the first among equals.
pub fn strongest<'a>(tracks: impl Iterator<Item = Felt<'a>>) -> Option<Felt<'a>> {
    let strength = |felt: &Felt<'_>| (felt.firing.rank(), felt.value.abs());
    tracks.reduce(|best, felt| if strength(&felt) > strength(&best) { felt } else { best })
}

impl Felt<'_> {
    /// In linear light.
    pub fn color(&self) -> Option<Vec3> {
        self.firing.track.color.map(|color| palette::linear(palette::tuned(color)))
    }

    /// The way that its blow went; for an event with none, to the right of the usual camera.
    pub fn way(&self) -> Vec3 {
        let way = self.firing.event.direction.as_vec2();
        Vec3::new(way.x, 0.0, way.y).normalize_or(Vec3::X)
    }

    pub fn progress(&self) -> f32 {
        self.firing.progress() as f32
    }
}
