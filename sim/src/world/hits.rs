//! What a hit does: damage, knockback, stagger, and each victim's own hit-stop.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Event, EventKind, Fate, Mood, World};
use crate::time::{ActorId, Duration, Flicks, Lifetime, Scale, Source};
use crate::tuning::{Attack, Effect, Name};

/// What one swing has done so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tally {
    victims: u32,
    stopped_for: Flicks,
    /// It has added to the combo.
    pub(super) has_counted: bool,
}

impl Tally {
    /// The request for the next victim; `None` once the swing's hit-stop is used up.
    fn hit_stop(&mut self, attack: &Attack, effect: &Effect, resistance: f64) -> Option<Effect> {
        let share = attack.weight * libm::pow(1.0 - attack.stop_falloff, f64::from(self.victims));
        self.victims += 1;
        let whole = effect.duration.flicks();
        let budget = attack.stop_max.map(|most| most.flicks() - self.stopped_for);
        let length = whole.map(|whole| whole.times(share)).into_iter().chain(budget).min();
        self.stopped_for += length.unwrap_or_default();
        let duration = match length {
            Some(length) if length <= Flicks::ZERO => return None,
            Some(length) if Some(length) != whole => Lifetime::For(Duration::seconds(length.seconds())),
            _ => effect.duration,
        };
        Some(Effect { scale: Scale((effect.scale.get() / resistance).min(1.0)), duration, ..effect.clone() })
    }
}

impl World {
    pub(super) fn land_hit(
        &mut self,
        (name, attack): (&Name, &Attack),
        victim: usize,
        damage: f64,
        direction: DVec2,
        tally: &mut Tally,
    ) {
        let tuning = self.tuning.clone();

        if !std::mem::replace(&mut tally.has_counted, true) {
            let ends = self.player.stamp.clock + tuning.player.combo_time.flicks();
            self.player.combo = (self.player.combo().saturating_add(1), ends);
        }
        let enemy = &mut self.horde.enemies[victim];
        let target = enemy.id;
        let resistance = enemy.resistance(&tuning);
        if let Some(kind) = enemy.kind(&tuning) {
            enemy.slide += direction * attack.knockback / kind.mass;
            if damage >= kind.poise && enemy.mood != Mood::Held {
                enemy.begin(Mood::Staggered(attack.stagger.flicks()));
            }
        }
        let hit = self.events.len();
        self.events.push(Event {
            direction,
            amount: damage,
            ..self.event_about(victim, EventKind::Hit, Some(name.clone()))
        });
        let effect = attack
            .effect
            .as_ref()
            .and_then(|name| tuning.effects.get_key_value(name))
            .filter(|found| found.1.enabled);
        if let Some((name, effect)) = effect
            && let Some(stop) = tally.hit_stop(attack, effect, resistance)
        {
            self.start_effect(name, Source::Hit, stop, [ActorId::PLAYER, target]);
        }
        self.events[hit].facts.fate = self.wound(victim, damage, direction);
        if self.events[hit].facts.fate != Fate::Lived {
            self.reward_kill();
        }
    }

    pub(super) fn reward_kill(&mut self) {
        let player = &mut self.player;
        let feel = &self.tuning.player;
        player.kills += 1;
        if !player.is_dead() {
            player.health = (player.health + feel.heal_per_kill).min(feel.health);
        }
    }

    /// Dummies never die.
    pub(super) fn wound(&mut self, victim: usize, damage: f64, direction: DVec2) -> Fate {
        let enemy = &mut self.horde.enemies[victim];
        if enemy.kind(&self.tuning).is_none() {
            return Fate::Lived;
        }
        enemy.health = (enemy.health - damage).max(0.0);
        if enemy.health > 0.0 {
            return Fate::Lived;
        }
        enemy.begin(Mood::Dying);
        let name = enemy.name(&self.tuning).cloned();
        let fate = if self.clear_wave() { Fate::DiedLastOfItsWave } else { Fate::Died };
        let mut death = Event { direction, ..self.event_about(victim, EventKind::Death, name) };
        death.facts.fate = fate;
        self.events.push(death.clone());
        if fate == Fate::DiedLastOfItsWave {
            self.events.push(Event {
                kind: EventKind::WaveCleared,
                name: None,
                amount: self.wave().into(),
                ..death
            });
        }
        fate
    }

    pub(super) fn event_about(
        &self,
        enemy: usize,
        kind: EventKind,
        name: Option<crate::tuning::Name>,
    ) -> Event {
        let enemy = &self.enemies()[enemy];
        let place = DVec3::ZERO.with_xz(enemy.position);
        Event { target: Some(enemy.id), breed: Some(enemy.breed), place, ..self.event(kind, name) }
    }
}
