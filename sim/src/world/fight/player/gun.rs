//! The gun, and its bullets.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::melee;
use crate::random::{Random, Stream};
use crate::time::Flicks;
use crate::world::fight::angles::direction;
use crate::world::fight::hits::{self, Tally};
use crate::world::fight::live_edits::BegunUnder;
use crate::world::fight::player::melee::AttackId;
use crate::world::{Action, Button, Event, EventKind, Fight};

#[derive(Clone, Debug, PartialEq)]
pub struct Bullet {
    pub position: DVec2,
    pub direction: DVec2,
    pub flown: f64,
    attack: AttackId,
    pub(crate) begun_under: BegunUnder,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gun {
    /// The pool, oldest first.
    pub(crate) bullets: Vec<Bullet>,
    /// On the player's clock.
    pub(super) ready_at: Flicks,
    random: Random,
}

impl Gun {
    pub(crate) fn new(seed: i64) -> Self {
        Self { bullets: Vec::new(), ready_at: Flicks::ZERO, random: Random::new(seed, Stream::Gun, 0) }
    }
}

pub(crate) fn keep_firing(fight: &mut Fight, elapsed: Flicks) {
    if fight.is_held(Button::Shoot) && !fight.is_in_qte() {
        try_shot(fight, elapsed);
    }
}

/// The shot counts as up to `backdating` earlier, which keeps the fire rate true at any tick rate.
pub(crate) fn try_shot(fight: &mut Fight, backdating: Flicks) -> bool {
    let gun = &fight.time.tuning.gun;
    let now = fight.player.stamp.clock;
    let is_ready = fight.player.action == Action::Free && now >= fight.gun.ready_at;
    let Some((index, name, attack)) =
        fight.time.tuning.attacks.get_full(&gun.attack).filter(|found| is_ready && found.2.enabled)
    else {
        return false;
    };
    fight.gun.ready_at =
        fight.gun.ready_at.max(now - backdating) + Flicks::from_seconds(gun.fire_rate.recip());
    fight.player.facing = melee::aim(fight, attack.reach);
    let direction =
        direction(fight.player.facing + (fight.gun.random.unit() - 0.5) * gun.spread.to_radians());
    fight.player.velocity -= direction * gun.recoil;
    let bullets = &mut fight.gun.bullets;
    bullets.drain(..(bullets.len() + 1).saturating_sub(gun.pool as usize));
    bullets.push(Bullet {
        position: fight.player.position.xz(),
        direction,
        flown: 0.0,
        attack: AttackId(index),
        begun_under: BegunUnder::default(),
    });
    fight.time.events.push(Event { direction, ..fight.event(EventKind::Shot, Some(name.clone())) });
    true
}

/// `elapsed` is world time.
pub(crate) fn move_bullets(fight: &mut Fight, elapsed: Flicks) {
    if elapsed > Flicks::ZERO {
        let mut bullets = std::mem::take(&mut fight.gun.bullets);
        bullets.retain_mut(|bullet| move_bullet(fight, bullet, elapsed));
        fight.gun.bullets = bullets;
    }
}

/// Tests its whole path, so that it cannot skip a wall or a body. False once it is spent.
fn move_bullet(fight: &mut Fight, bullet: &mut Bullet, elapsed: Flicks) -> bool {
    let tuning = bullet.begun_under.or(&fight.tuning).clone();
    let attack = &tuning.attacks[bullet.attack.0];
    let distance = tuning.gun.bullet_speed * elapsed.seconds();
    let range_left = (attack.reach - bullet.flown).max(0.0);
    let damage = attack.damage;
    let wanted = distance.min(range_left);
    let free = fight.walls.grid.free_distance(bullet.position, bullet.direction, wanted);
    let met = fight.enemies().iter().enumerate().filter(|(_, enemy)| enemy.is_solid()).filter_map(
        |(index, enemy)| {
            let offset = enemy.position - bullet.position;
            let radius = enemy.radius(&fight.tuning);
            let along = offset.dot(bullet.direction);
            let aside = offset.perp_dot(bullet.direction);
            let half_chord = (aside.abs() <= radius).then(|| libm::sqrt(radius * radius - aside * aside))?;
            (along + half_chord >= 0.0 && along - half_chord <= free).then_some((along - half_chord, index))
        },
    );
    if let Some((_, victim)) = met.min_by(|a, b| a.0.total_cmp(&b.0)) {
        hits::land_hit(
            fight,
            bullet.attack.entry(&tuning),
            victim,
            damage,
            bullet.direction,
            &mut Tally::default(),
        );
        return false;
    }
    bullet.position += bullet.direction * free;
    bullet.flown += free;
    if free < wanted {
        let place = DVec3::ZERO.with_xz(bullet.position);
        fight.time.events.push(Event {
            place,
            direction: -bullet.direction,
            ..fight.event(EventKind::Ricochet, None)
        });
    }
    free == wanted && wanted < range_left
}
