//! The player's running.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Flight, Stamp, World};
use crate::arena::Grid;
use crate::time::Flicks;
use crate::tuning::Tuning;

/// For a launch that ends above the floor, in tiles a second.
const FALL_SPEED: f64 = 9.0;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// Between the feet.
    pub position: DVec3,
    pub velocity: DVec2,
    /// Radians from +z toward +x.
    pub facing: f64,
    pub health: f64,
    /// The player's own clock.
    pub stamp: Stamp,
    pub flight: Option<Flight>,
    /// Distance run so far, which sets the phase of the stride.
    pub stride: f64,
}

impl Player {
    pub const RADIUS: f64 = 0.28;

    pub(super) fn new(tuning: &Tuning, grid: &Grid) -> Self {
        let start = grid.centre_of(grid.nearest_open(DVec2::ZERO));
        Self {
            position: DVec3::new(start.x, 0.0, start.y),
            velocity: DVec2::ZERO,
            facing: 0.0,
            health: tuning.player.health,
            stamp: Stamp::default(),
            flight: None,
            stride: 0.0,
        }
    }
}

pub(super) fn heading(direction: DVec2) -> f64 {
    libm::atan2(direction.x, direction.y)
}

/// Turns by at most `most` radians, the short way round.
pub(super) fn turn_toward(facing: f64, goal: f64, most: f64) -> f64 {
    let wrapped = |angle: f64| (angle + PI).rem_euclid(TAU) - PI;
    wrapped(facing + wrapped(goal - facing).clamp(-most, most))
}

impl World {
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// `elapsed` is on the player's own clock.
    pub(super) fn move_player(&mut self, elapsed: Flicks) {
        if elapsed == Flicks::ZERO || self.player.flight.is_some() {
            return;
        }
        let (feel, seconds) = (&self.tuning.player, elapsed.seconds());
        let stick = if self.prompt().is_some() { DVec2::ZERO } else { self.controls.stick.direction() };
        let player = &mut self.player;
        if stick != DVec2::ZERO {
            player.facing =
                turn_toward(player.facing, heading(stick), feel.turn_speed.to_radians() * seconds);
        }
        let grip = if stick == DVec2::ZERO { feel.braking } else { feel.acceleration };
        let before = player.velocity;
        player.velocity = before.move_towards(stick * feel.speed, grip * seconds);
        player.position.y = (player.position.y - FALL_SPEED * seconds).max(0.0);
        // Exact for a speed that is reached part-way through the step, whatever the tick rate.
        let speeding_up = (before.distance(player.velocity) / grip).min(seconds);
        let travel = player.velocity * seconds + (before - player.velocity) * (0.5 * speeding_up);
        if travel != DVec2::ZERO {
            let from = player.position.xz();
            let to = self.walk(from, travel);
            self.player.position = self.player.position.with_xz(to);
            self.player.stride += from.distance(to);
        }
    }

    /// Stops early on a pad, which a fast clock would otherwise carry the player across.
    fn walk(&self, from: DVec2, travel: DVec2) -> DVec2 {
        let leaving = self.pad_at(from);
        let carry_on = |at| self.is_in_qte() || self.pad_at(at).is_none_or(|pad| Some(pad) == leaving);
        self.walls.grid.slide(from, travel, Player::RADIUS, carry_on)
    }
}
