//! Telling a dodge that made a blow miss from one that did not matter.

use glam::{DVec2, Vec3Swizzles};

use crate::time::{ActorId, Flicks};
use crate::world::{Action, Event, EventKind, Fight};

/// How the latest dodge began. Times are on the player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Takeoff {
    pub(crate) place: DVec2,
    pub(crate) at: Flicks,
    /// Until then the player was safe without it.
    pub(crate) safe_until: Flicks,
}

/// For a blow that has missed. `covers` says whether it would have hit someone standing at a place.
pub(crate) fn note_evasion(
    fight: &mut Fight,
    zombie: ActorId,
    way: DVec2,
    covers: impl Fn(DVec2) -> bool,
) -> bool {
    let player = &fight.player;
    let takeoff = player.takeoff;
    let now = player.stamp.clock;
    let is_dodging = matches!(player.action, Action::Dodge(_))
        || (takeoff.safe_until < player.safe_until
            && now < takeoff.at + fight.tuning.dodge.invulnerable.flicks());
    let is_saved = is_dodging
        && now >= takeoff.safe_until
        && !fight.is_in_qte()
        && (covers(takeoff.place) || covers(player.position.xz()));
    if !is_saved {
        return false;
    }
    let is_perfect = now - takeoff.at < fight.tuning.dodge.perfect.flicks();
    fight.time.events.push(Event {
        target: Some(ActorId::PLAYER),
        attacker: zombie,
        direction: way,
        ..fight.event(EventKind::Evade, is_perfect.then(|| EventKind::PERFECT.into()))
    });
    if let Some(effect) = fight.tuning.dodge.perfect_effect.clone().filter(|_| is_perfect) {
        fight.core().fire(&effect);
    }
    true
}
