//! The gun, and its bullets.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::angles::direction;
use super::hits::Tally;
use super::melee::AttackId;
use super::rules::BegunUnder;
use super::{Action, Button, Event, EventKind, World};
use crate::random::{Random, Stream};
use crate::time::Flicks;

#[derive(Clone, Debug, PartialEq)]
pub struct Bullet {
    pub position: DVec2,
    pub direction: DVec2,
    pub flown: f64,
    attack: AttackId,
    pub(super) begun_under: BegunUnder,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    /// The pool, oldest first.
    pub(super) bullets: Vec<Bullet>,
    /// On the player's clock.
    ready_at: Flicks,
    random: Random,
}

impl State {
    pub(super) fn new(seed: i64) -> Self {
        Self { bullets: Vec::new(), ready_at: Flicks::ZERO, random: Random::new(seed, Stream::Gun, 0) }
    }
}

impl World {
    pub fn bullets(&self) -> &[Bullet] {
        &self.gun.bullets
    }

    /// From a shot until the gun is ready again.
    pub fn is_firing(&self) -> bool {
        let until =
            self.gun.ready_at + if self.is_held(Button::Shoot) { Flicks::FRAME } else { Flicks::ZERO };
        self.player.action == Action::Free && self.player.stamp.clock < until
    }

    pub(super) fn keep_firing(&mut self, elapsed: Flicks) {
        if self.is_held(Button::Shoot) && !self.is_in_qte() {
            self.try_shot(elapsed);
        }
    }

    /// The shot counts as up to `backdating` earlier, which keeps the fire rate true at any tick rate.
    pub(super) fn try_shot(&mut self, backdating: Flicks) -> bool {
        let gun = &self.time.tuning.gun;
        let now = self.player.stamp.clock;
        let is_ready = self.player.action == Action::Free && now >= self.gun.ready_at;
        let Some((index, name, attack)) =
            self.time.tuning.attacks.get_full(&gun.attack).filter(|found| is_ready && found.2.enabled)
        else {
            return false;
        };
        self.gun.ready_at =
            self.gun.ready_at.max(now - backdating) + Flicks::from_seconds(gun.fire_rate.recip());
        self.player.facing = self.aim(attack.reach);
        let direction =
            direction(self.player.facing + (self.gun.random.unit() - 0.5) * gun.spread.to_radians());
        self.player.velocity -= direction * gun.recoil;
        let bullets = &mut self.gun.bullets;
        bullets.drain(..(bullets.len() + 1).saturating_sub(gun.pool as usize));
        bullets.push(Bullet {
            position: self.player.position.xz(),
            direction,
            flown: 0.0,
            attack: AttackId(index),
            begun_under: BegunUnder::default(),
        });
        self.time.events.push(Event { direction, ..self.event(EventKind::Shot, Some(name.clone())) });
        true
    }

    /// `elapsed` is world time.
    pub(super) fn move_bullets(&mut self, elapsed: Flicks) {
        if elapsed > Flicks::ZERO {
            let mut bullets = std::mem::take(&mut self.gun.bullets);
            bullets.retain_mut(|bullet| self.move_bullet(bullet, elapsed));
            self.gun.bullets = bullets;
        }
    }

    /// Tests its whole path, so that it cannot skip a wall or a body. False once it is spent.
    fn move_bullet(&mut self, bullet: &mut Bullet, elapsed: Flicks) -> bool {
        let tuning = bullet.begun_under.or(&self.time.tuning).clone();
        let attack = &tuning.attacks[bullet.attack.0];
        let distance = tuning.gun.bullet_speed * elapsed.seconds();
        let range_left = (attack.reach - bullet.flown).max(0.0);
        let damage = attack.damage;
        let wanted = distance.min(range_left);
        let free = self.walls.grid.free_distance(bullet.position, bullet.direction, wanted);
        let met = self.enemies().iter().enumerate().filter(|(_, enemy)| enemy.is_solid()).filter_map(
            |(index, enemy)| {
                let offset = enemy.position - bullet.position;
                let radius = enemy.radius(&self.time.tuning);
                let along = offset.dot(bullet.direction);
                let aside = offset.perp_dot(bullet.direction);
                let half_chord =
                    (aside.abs() <= radius).then(|| libm::sqrt(radius * radius - aside * aside))?;
                (along + half_chord >= 0.0 && along - half_chord <= free)
                    .then_some((along - half_chord, index))
            },
        );
        if let Some((_, victim)) = met.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.land_hit(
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
            self.time.events.push(Event {
                place,
                direction: -bullet.direction,
                ..self.event(EventKind::Ricochet, None)
            });
        }
        free == wanted && wanted < range_left
    }
}
