//! A heading is in radians from +z toward +x.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

pub(super) fn heading(direction: DVec2) -> f64 {
    libm::atan2(direction.x, direction.y)
}

pub(super) fn direction(heading: f64) -> DVec2 {
    let (x, z) = libm::sincos(heading);
    DVec2::new(x, z)
}

/// The same angle, from −π to π.
pub(super) fn wrapped(angle: f64) -> f64 {
    // Most need no division. The bound keeps clear of where that would round up to a whole turn.
    if angle.abs() < 3.0 { angle } else { angle - TAU * libm::floor((angle + PI) / TAU) }
}

/// Turns by at most `most` radians, the short way round.
pub(super) fn turn_toward(facing: f64, goal: f64, most: f64) -> f64 {
    wrapped(facing + wrapped(goal - facing).clamp(-most, most))
}

/// Part of a disc, between two headings.
pub(crate) struct Sector {
    pub(super) centre: DVec2,
    pub(super) radius: f64,
    pub(super) middle: f64,
    pub(super) half_angle: f64,
}

impl Sector {
    pub(super) fn touches(&self, centre: DVec2, radius: f64) -> bool {
        let offset = centre - self.centre;
        let distance = centre.distance(self.centre);
        let looks_half_as_wide = || libm::asin(radius / distance);
        distance <= radius
            || (distance - radius <= self.radius
                && wrapped(heading(offset) - self.middle).abs() <= self.half_angle + looks_half_as_wide())
    }
}
