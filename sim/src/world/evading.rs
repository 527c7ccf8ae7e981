//! Telling a dodge that made a blow miss from one that did not matter.

use glam::{DVec2, Vec3Swizzles};

use super::{Action, Event, EventKind, World};
use crate::time::{ActorId, Flicks};

/// How the latest dodge began. Times are on the player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Takeoff {
    pub(super) place: DVec2,
    pub(super) at: Flicks,
    /// Until then the player was safe without it.
    pub(super) safe_until: Flicks,
}

impl World {
    /// For a blow that has missed. `covers` says whether it would have hit someone standing at a place.
    pub(super) fn note_evasion(
        &mut self,
        zombie: ActorId,
        way: DVec2,
        covers: impl Fn(DVec2) -> bool,
    ) -> bool {
        let player = &self.player;
        let takeoff = player.takeoff;
        let now = player.stamp.clock;
        let is_dodging = matches!(player.action, Action::Dodge(_))
            || (takeoff.safe_until < player.safe_until
                && now < takeoff.at + self.time.tuning.dodge.invulnerable.flicks());
        let is_saved = is_dodging
            && now >= takeoff.safe_until
            && !self.is_in_qte()
            && (covers(takeoff.place) || covers(player.position.xz()));
        if !is_saved {
            return false;
        }
        let is_perfect = now - takeoff.at < self.time.tuning.dodge.perfect.flicks();
        self.time.events.push(Event {
            target: Some(ActorId::PLAYER),
            attacker: zombie,
            direction: way,
            ..self.event(EventKind::Evade, is_perfect.then(|| EventKind::PERFECT.into()))
        });
        if let Some(effect) = self.time.tuning.dodge.perfect_effect.clone().filter(|_| is_perfect) {
            self.core().fire(&effect);
        }
        true
    }
}
