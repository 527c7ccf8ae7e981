//! Where the side and shoulder cameras stand. They turn to the line of each blow, and that is worked out from
//! the events so far, so they rewind with the take.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec3;
use timewright_playback::FightMoment;
use timewright_sim::time::Flicks;
use timewright_sim::world::{Event, EventKind};

const TURN: Flicks = Flicks::from_frames(22);
/// Radians that the line of the fight may stray before the camera follows it.
const SLACK: f32 = 0.4;
/// Radians that the shoulder camera stands to the right of the line, so that the victim is not hidden.
const OVER_SHOULDER: f32 = 0.55;
/// In tiles ahead of the player: the middle of the pair.
const BETWEEN: f32 = 0.6;

#[derive(Clone, Copy)]
pub struct Framing {
    /// Radians round from the south.
    pub yaw: f32,
    /// From the player to what the camera looks at.
    pub lead: Vec3,
}

/// The angle that means the same as `wanted`, and is nearest to `near`.
fn nearest(wanted: f32, near: f32, period: f32) -> f32 {
    wanted + period * ((near - wanted) / period).round()
}

/// It keeps to its side of the line, so that the two never swap places in the picture for no reason.
pub fn side(moment: &FightMoment<'_>) -> Framing {
    follow(moment, |heading, now| nearest(heading + FRAC_PI_2, now, PI))
}

pub fn shoulder(moment: &FightMoment<'_>) -> Framing {
    follow(moment, |heading, now| nearest(heading + PI + OVER_SHOULDER, now, TAU))
}

/// From the player toward the other.
fn line_of(event: &Event) -> Option<Vec3> {
    match event.kind {
        EventKind::Attack => crate::stage::on_floor(event.direction).try_normalize(),
        EventKind::Hurt | EventKind::Evade => crate::stage::on_floor(-event.direction).try_normalize(),
        _ => None,
    }
}

fn follow(moment: &FightMoment<'_>, yaw_for: impl Fn(f32, f32) -> f32) -> Framing {
    // The player starts by facing +z, which from the side is to the right.
    let start = Framing { yaw: yaw_for(0.0, -1.0), lead: BETWEEN * Vec3::Z };
    let (mut from, mut to, mut since) = (start, start, Flicks::ZERO);
    let between = |from: Framing, to: Framing, age: Flicks| {
        let u = age.share_of(TURN) as f32;
        let eased = 1.0 - (1.0 - u * u * (3.0 - 2.0 * u)).powi(2);
        Framing { yaw: from.yaw + (to.yaw - from.yaw) * eased, lead: from.lead.lerp(to.lead, eased) }
    };
    for event in moment.events_back().rev() {
        let Some(line) = line_of(event) else { continue };
        from = between(from, to, event.unpaused - since);
        let yaw = yaw_for(line.x.atan2(line.z), from.yaw);
        to = Framing { yaw: if (yaw - to.yaw).abs() < SLACK { to.yaw } else { yaw }, lead: BETWEEN * line };
        since = event.unpaused;
    }
    between(from, to, moment.time(|world| world.unpaused_time()) - since)
}
