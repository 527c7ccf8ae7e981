//! The throw that follows a won QTE.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::melee;
use crate::arena::Grid;
use crate::time::{Flicks, Step};
use crate::tuning::{Clock, Launch, Name, Path};
use crate::world::fight::angles::heading;
use crate::world::{Action, EventKind, Fight, Player};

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

    pub(crate) fn landing(&self) -> DVec3 {
        self.0.to
    }

    pub fn position_at(&self, progress: f64) -> DVec3 {
        self.0.from.lerp(self.0.to, progress) + DVec3::Y * (4.0 * self.0.height * progress * (1.0 - progress))
    }

    /// The flight that `launch` would make from the given place.
    pub fn plan(grid: &Grid, qte: Name, launch: &Launch, from: DVec3) -> Self {
        let target = from + DVec3::from(launch.offset);
        let landing = grid.standing_room(target.xz(), Player::RADIUS);
        Self(Box::new(Course {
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
}

pub(crate) fn start(fight: &mut Fight, qte: Name, launch: &Launch, follow_up: Option<Name>) {
    let mut flight = Flight::plan(&fight.walls.grid, qte, launch, fight.player.position);
    flight.0.follow_up = follow_up;
    if let Some(direction) = (flight.0.to - flight.0.from).xz().try_normalize() {
        fight.player.facing = heading(direction);
    }
    fight.player.velocity = DVec2::ZERO;
    fight.player.begin(Action::Free);
    fight.player.flight = Some(flight);
    fly(fight, Step::default());
}

pub(crate) fn until_landing(fight: &Fight, clock: Clock) -> Option<Flicks> {
    let flight = fight.player.flight.as_ref().filter(|flight| flight.0.clock == clock)?;
    Some(flight.0.duration - flight.0.flown)
}

pub(crate) fn fly(fight: &mut Fight, step: Step) {
    let Some(flight) = &mut fight.player.flight else { return };
    flight.0.flown += step.on(flight.0.clock);
    fight.player.position = flight.position_at(flight.progress());
    if let Some(flight) = fight.player.flight.take_if(|flight| flight.0.flown >= flight.0.duration) {
        fight.player.position = flight.0.to;
        fight.emit(EventKind::Land, Some(flight.0.qte));
        if let Some(attack) = flight.0.follow_up {
            melee::follow_up(fight, &attack);
        }
    }
}
