//! The throw that follows a won QTE.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::angles::heading;
use super::{EventKind, Player, World};
use crate::time::{Flicks, Step};
use crate::tuning::{Clock, Launch, Name, Path};

#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    qte: Name,
    from: DVec3,
    pub(super) to: DVec3,
    height: f64,
    duration: Flicks,
    flown: Flicks,
    clock: Clock,
    follow_up: Option<Name>,
}

impl Flight {
    /// From 0 at take-off to 1 at the landing.
    pub fn progress(&self) -> f64 {
        self.flown.share_of(self.duration)
    }

    pub fn position_at(&self, progress: f64) -> DVec3 {
        self.from.lerp(self.to, progress) + DVec3::Y * (4.0 * self.height * progress * (1.0 - progress))
    }
}

impl World {
    /// The flight that `launch` would make from the given place.
    pub fn plan_flight(&self, qte: Name, launch: &Launch, from: DVec3) -> Flight {
        let target = from + DVec3::from(launch.offset);
        let landing = self.walls.grid.standing_room(target.xz(), Player::RADIUS);
        Flight {
            qte,
            from,
            to: DVec3::new(landing.x, target.y.max(0.0), landing.y),
            height: if launch.path == Path::Parabola { launch.height } else { 0.0 },
            duration: launch.duration.flicks(),
            flown: Flicks::ZERO,
            clock: launch.clock,
            follow_up: None,
        }
    }

    pub(super) fn launch(&mut self, qte: Name, launch: &Launch, follow_up: Option<Name>) {
        let flight = Flight { follow_up, ..self.plan_flight(qte, launch, self.player.position) };
        if let Some(direction) = (flight.to - flight.from).xz().try_normalize() {
            self.player.facing = heading(direction);
        }
        self.player.velocity = DVec2::ZERO;
        self.player.begin(super::Action::Free);
        self.player.flight = Some(flight);
        self.fly(Step::default());
    }

    pub(super) fn until_landing(&self, clock: Clock) -> Option<Flicks> {
        let flight = self.player.flight.as_ref().filter(|flight| flight.clock == clock)?;
        Some(flight.duration - flight.flown)
    }

    pub(super) fn fly(&mut self, step: Step) {
        let Some(flight) = &mut self.player.flight else { return };
        flight.flown += step.on(flight.clock);
        self.player.position = flight.position_at(flight.progress());
        if let Some(flight) = self.player.flight.take_if(|flight| flight.flown >= flight.duration) {
            self.player.position = flight.to;
            self.emit(EventKind::Land, Some(flight.qte));
            if let Some(attack) = flight.follow_up {
                self.follow_up(&attack);
            }
        }
    }
}
