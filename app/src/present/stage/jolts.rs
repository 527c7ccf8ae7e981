//! Camera shake, camera kick and rumble: each is a sum over the latest blows, dying away.

use glam::Vec3;
use timewright_sim::tuning::{Motion, Tuning};
use timewright_sim::world::{Event, EventKind};

use crate::playback::Moment;

#[derive(Clone, Copy, Default)]
struct Jolt {
    shake: f32,
    kick: Vec3,
    rumble: f32,
}

fn jolt_of(event: &Event, tuning: &Tuning) -> Option<Jolt> {
    let attack = event.name.as_ref().and_then(|name| tuning.attacks.get(name));
    let blow = |share: f64| {
        let attack = attack?;
        let kick = super::on_floor(event.direction * attack.kick * share);
        Some(Jolt {
            shake: (attack.shake * share.abs()) as f32,
            kick,
            rumble: (attack.rumble * share.abs()) as f32,
        })
    };
    let quake =
        |strength: f64| Some(Jolt { shake: strength as f32, kick: Vec3::ZERO, rumble: strength as f32 });
    match event.kind {
        EventKind::Hit => blow(1.0),
        EventKind::Shot => blow(-1.0),
        EventKind::Swing if attack?.motion == Motion::Slam => blow(1.0),
        EventKind::Hurt if event.breed.is_none() => quake(tuning.player.hurt_shake),
        EventKind::Strike => quake(tuning.lightning.shake),
        _ => None,
    }
}

/// The strongest of each kind, so that a swing through a crowd does not throw the camera off the map.
fn strongest(moment: &Moment<'_>) -> Jolt {
    let tuning = moment.now.tuning();
    let lasts = tuning.impact.shake_time.flicks().seconds() as f32;
    let fresh = moment.recent_events().take_while(|event| moment.impact_age(event) < lasts);
    fresh.fold(Jolt::default(), |so_far, event| {
        let jolt = jolt_of(event, tuning).unwrap_or_default();
        let left = (1.0 - moment.impact_age(event) / lasts).powi(2);
        Jolt {
            shake: so_far.shake.max(jolt.shake * left),
            kick: if so_far.kick.length() > jolt.kick.length() * left {
                so_far.kick
            } else {
                jolt.kick * left
            },
            rumble: so_far.rumble.max(jolt.rumble * left),
        }
    })
}

pub fn camera_offset(moment: &Moment<'_>) -> Vec3 {
    let impact = &moment.now.tuning().impact;
    let jolt = strongest(moment);
    // Three waves of unrelated lengths, so that the rattle does not repeat.
    let phase = std::f64::consts::TAU * impact.shake_rate * moment.impact_time().seconds();
    let rattle = Vec3::from_array([1.0, 1.31, 0.77].map(|pace| (pace * phase).sin() as f32));
    let shake = rattle * jolt.shake * impact.camera_travel as f32;
    shake * f32::from(impact.camera_shake) + jolt.kick * f32::from(impact.camera_kick)
}

/// From 0 to 1.
pub fn rumble(moment: &Moment<'_>) -> f32 {
    strongest(moment).rumble * f32::from(moment.now.tuning().impact.rumble && !moment.now.is_paused())
}

/// How a body shows the last blow that it took.
#[derive(Clone, Copy, Default)]
pub struct Flinch {
    /// From 0 to 1.
    pub flash: f32,
    pub tremble: Vec3,
}

impl Flinch {
    pub fn from(blow: &Event, moment: &Moment<'_>) -> Self {
        let impact = &moment.now.tuning().impact;
        let age = moment.impact_age(blow);
        let left =
            |length: timewright_sim::time::Duration| (1.0 - age / length.flicks().seconds() as f32).max(0.0);
        let swing = (std::f32::consts::TAU * impact.shake_rate as f32 * age).cos() * left(impact.shake_time);
        Self {
            flash: (2.0 * left(impact.flash_time)).min(1.0)
                * f32::from(impact.flash)
                * moment.flash_strength(),
            tremble: super::on_floor(blow.direction * impact.victim_travel)
                * swing
                * f32::from(impact.victim_shake),
        }
    }
}
