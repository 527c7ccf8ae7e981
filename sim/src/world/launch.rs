//! The throw that follows a won QTE.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::angles::heading;
use super::{EventKind, Player, World};
use crate::time::{Flicks, Step};
use crate::tuning::{Clock, Launch, Name, Path};

/// Boxed, since every keyframe would pay for it and few have one.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight(Box<Course>);

#[derive(Clone, Debug, PartialEq)]
struct Course {
    qte: Name,
    from: DVec3,
    to: DVec3,
    height: f64,
    duration: Flicks,
    flown: Flicks,
    clock: Clock,
    follow_up: Option<Name>,
}

impl Flight {
    /// From 0 at take-off to 1 at the landing.
    pub fn progress(&self) -> f64 {
        self.0.flown.share_of(self.0.duration)
    }

    pub(super) fn landing(&self) -> DVec3 {
        self.0.to
    }

    pub fn position_at(&self, progress: f64) -> DVec3 {
        self.0.from.lerp(self.0.to, progress) + DVec3::Y * (4.0 * self.0.height * progress * (1.0 - progress))
    }
}

impl World {
    /// The flight that `launch` would make from the given place.
    pub fn plan_flight(&self, qte: Name, launch: &Launch, from: DVec3) -> Flight {
        let target = from + DVec3::from(launch.offset);
        let landing = self.walls.grid.standing_room(target.xz(), Player::RADIUS);
        Flight(Box::new(Course {
            qte,
            from,
            to: DVec3::new(landing.x, target.y.max(0.0), landing.y),
            height: if launch.path == Path::Parabola { launch.height } else { 0.0 },
            duration: launch.duration.flicks(),
            flown: Flicks::ZERO,
            clock: launch.clock,
            follow_up: None,
        }))
    }

    pub(super) fn launch(&mut self, qte: Name, launch: &Launch, follow_up: Option<Name>) {
        let mut flight = self.plan_flight(qte, launch, self.player.position);
        flight.0.follow_up = follow_up;
        if let Some(direction) = (flight.0.to - flight.0.from).xz().try_normalize() {
            self.player.facing = heading(direction);
        }
        self.player.velocity = DVec2::ZERO;
        self.player.begin(super::Action::Free);
        self.player.flight = Some(flight);
        self.fly(Step::default());
    }

    pub(super) fn until_landing(&self, clock: Clock) -> Option<Flicks> {
        let flight = self.player.flight.as_ref().filter(|flight| flight.0.clock == clock)?;
        Some(flight.0.duration - flight.0.flown)
    }

    pub(super) fn fly(&mut self, step: Step) {
        let Some(flight) = &mut self.player.flight else { return };
        flight.0.flown += step.on(flight.0.clock);
        self.player.position = flight.position_at(flight.progress());
        if let Some(flight) = self.player.flight.take_if(|flight| flight.0.flown >= flight.0.duration) {
            self.player.position = flight.0.to;
            self.emit(EventKind::Land, Some(flight.0.qte));
            if let Some(attack) = flight.0.follow_up {
                self.follow_up(&attack);
            }
        }
    }
}
