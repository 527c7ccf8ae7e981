//! What a hit does: damage, knockback, stagger, and each victim's own hit-stop.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use crate::time::{ActorId, Flicks, Source};
use crate::tuning::{Attack, Effect, Name};
use crate::world::fight::enemies::{throws, waves};
use crate::world::{Event, EventKind, Fate, Fight, Mood};

/// What one swing has done so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tally {
    victims: u32,
    stopped_for: Flicks,
    /// It has added to the combo.
    has_counted: bool,
    /// The power that charging has added.
    pub(super) bonus: f64,
}

impl Tally {
    pub(super) fn power(&self) -> f64 {
        1.0 + self.bonus
    }

    /// The next of its hits meets every victim afresh.
    pub(super) fn begin_round(&mut self) {
        self.victims = 0;
        self.has_counted = false;
    }

    /// The request for the next victim; `None` once the swing's hit-stop is used up.
    fn hit_stop(&mut self, attack: &Attack, effect: &Effect, resistance: f64) -> Option<Effect> {
        let share =
            attack.weight * self.power() * libm::pow(1.0 - attack.stop_falloff, f64::from(self.victims));
        self.victims += 1;
        let stop = effect.as_hit_stop(
            share,
            attack.stop_max.map(|most| most.flicks() - self.stopped_for),
            resistance,
        );
        self.stopped_for += stop.0.unwrap_or_default();
        stop.1
    }
}

/// The latest blow that an actor took, which its pose recoils from. The fight never reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LastBlow {
    /// On the victim's clock.
    pub at: Flicks,
    /// Along the floor. Zero until there has been a blow, and for one from above.
    pub way: Vec2,
    pub damage: f32,
}

impl LastBlow {
    pub(super) fn new(at: Flicks, way: DVec2, damage: f64) -> Self {
        Self { at, way: way.normalize_or_zero().as_vec2(), damage: damage as f32 }
    }
}

pub(super) fn land_hit(
    fight: &mut Fight,
    (name, attack): (&Name, &Attack),
    victim: usize,
    damage: f64,
    direction: DVec2,
    tally: &mut Tally,
) {
    let tuning = fight.tuning.clone();

    if !std::mem::replace(&mut tally.has_counted, true) {
        let ends = fight.player.stamp.clock + tuning.player.combo_time.flicks();
        fight.player.combo = (fight.player.combo().saturating_add(1), ends);
    }
    let enemy = &fight.enemies()[victim];
    let pair = [ActorId::PLAYER, enemy.id];
    let resistance = enemy.resistance(&tuning);
    let reels = enemy.kind(&tuning).is_some_and(|kind| damage >= kind.poise) && enemy.mood != Mood::Held;
    let is_launched = !enemy.is_armoured(&tuning)
        && throws::throw(fight, victim, (name, attack), direction * attack.knockback * tally.power(), reels);
    let hit = fight.time.events.len();
    fight.time.events.push(Event {
        direction,
        amount: damage,
        ..event_about(fight, victim, EventKind::Hit, Some(name.clone()))
    });
    if is_launched {
        fight
            .time
            .events
            .push(Event { direction, ..event_about(fight, victim, EventKind::Launch, Some(name.clone())) });
    }
    stop_for(fight, attack, resistance, pair, tally);
    deal(fight, hit, victim);
}

/// Does the damage of the player's blow that is at `blow` among the events, and tells it what came of that.
pub(super) fn deal(fight: &mut Fight, blow: usize, victim: usize) {
    let Event { amount, direction, .. } = fight.time.events[blow];
    fight.time.events[blow].facts.fate = wound(fight, victim, amount, direction);
    if fight.time.events[blow].facts.fate != Fate::Lived {
        reward_kill(fight);
    }
}

/// Makes the attack's hit-stop, for one victim.
pub(super) fn stop_for(
    fight: &mut Fight,
    attack: &Attack,
    resistance: f64,
    pair: [ActorId; 2],
    tally: &mut Tally,
) {
    let effect = attack.effect.as_ref().and_then(|name| Some((name, fight.tuning.effects.get(name)?)));
    if let Some((name, effect)) = effect.filter(|found| found.1.enabled)
        && let Some(stop) = tally.hit_stop(attack, effect, resistance)
    {
        fight.core().start_effect(name, Source::Hit, stop, pair);
    }
}

pub(super) fn reward_kill(fight: &mut Fight) {
    let player = &mut fight.player;
    let feel = &fight.time.tuning.player;
    player.kills += 1;
    if !player.is_dead() {
        player.health = (player.health + feel.heal_per_kill).min(feel.health);
    }
}

/// Dummies never die.
pub(super) fn wound(fight: &mut Fight, victim: usize, damage: f64, direction: DVec2) -> Fate {
    let enemy = &mut fight.horde.enemies[victim];
    enemy.last_blow = LastBlow::new(enemy.clock, direction, damage);
    if enemy.kind(&fight.time.tuning).is_none() {
        return Fate::Lived;
    }
    enemy.health = (enemy.health - damage).max(0.0);
    if enemy.health > 0.0 {
        return Fate::Lived;
    }
    enemy.begin(Mood::Dying);
    let name = enemy.name(&fight.time.tuning).cloned();
    let fate = if waves::clear_wave(fight) { Fate::DiedLastOfItsWave } else { Fate::Died };
    let mut death = Event { direction, ..event_about(fight, victim, EventKind::Death, name) };
    death.facts.fate = fate;
    fight.time.events.push(death.clone());
    if fate == Fate::DiedLastOfItsWave {
        fight.time.events.push(Event {
            kind: EventKind::WaveCleared,
            name: None,
            amount: fight.wave().into(),
            ..death
        });
    }
    fate
}

pub(super) fn event_about(
    fight: &Fight,
    enemy: usize,
    kind: EventKind,
    name: Option<crate::tuning::Name>,
) -> Event {
    let enemy = &fight.enemies()[enemy];
    let place = DVec3::ZERO.with_xz(enemy.position);
    Event { target: Some(enemy.id), breed: Some(enemy.breed), place, ..fight.event(kind, name) }
}
