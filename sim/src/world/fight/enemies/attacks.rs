//! A zombie's attack: one of its moves, or its kind's own swipe. It winds up, strikes, and recovers.

use std::borrow::Cow;

use glam::{DVec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::throws;
use crate::time::{ActorId, Flicks};
use crate::tuning::{Attack, Kind, Move, Name, Tuning};
use crate::world::fight::angles::{direction, heading};
use crate::world::fight::hits::Tally;
use crate::world::fight::player::melee::AttackId;
use crate::world::fight::player::{Wound, evading};
use crate::world::fight::qte::Cause;
use crate::world::fight::{hits, player, qte};
use crate::world::{Action, Enemy, Event, EventKind, Fight, Mood, Player};

/// A zombie's attack that found the player in its reach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blow {
    /// On the player's clock.
    pub(crate) at: Flicks,
    pub(crate) zombie: ActorId,
    pub(crate) was_held_back: bool,
}

/// Says whether a zombie holds back a blow that is about to land.
pub(crate) type SuppressHit<'a> = &'a dyn Fn(&Fight, ActorId) -> bool;
pub(crate) const SUPPRESS_NONE: SuppressHit<'static> = &|_, _| false;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FoeSwing {
    attack: u16,
    /// How many of its hits have landed, or have been parried or evaded.
    settled: u8,
}

impl FoeSwing {
    fn of(index: usize) -> Self {
        Self { attack: index as u16, settled: 0 }
    }

    fn id(self) -> AttackId {
        AttackId(self.attack.into())
    }

    fn next(self, tuning: &Tuning) -> Option<Self> {
        let (index, _, next) = tuning.attacks.get_full(self.id().entry(tuning).1.next.as_ref()?)?;
        next.enabled.then(|| Self::of(index))
    }

    /// Its active frames are the start of its recovering.
    pub(crate) fn length(self, mood: Mood, tuning: &Tuning) -> Flicks {
        let attack = self.id().entry(tuning).1;
        match (mood, self.next(tuning)) {
            (Mood::Recovering, Some(_)) => attack.active.flicks() + attack.combo_from.flicks(),
            (Mood::Recovering, None) => attack.active.flicks() + attack.recovery.flicks(),
            _ => attack.startup.flicks(),
        }
    }
}

impl Enemy {
    /// The attack that it is making, and how far into it it is.
    pub fn attack<'a>(&'a self, tuning: &'a Tuning) -> Option<(Cow<'a, Attack>, Flicks)> {
        let is_recovering = self.mood == Mood::Recovering;
        if !(is_recovering || matches!(self.mood, Mood::WindingUp { .. })) {
            return None;
        }
        let tuning = self.begun_under.kept().unwrap_or(tuning);
        let attack = self.attack_under(tuning)?;
        let age = self.mood_age() + if is_recovering { attack.startup.flicks() } else { Flicks::ZERO };
        Some((attack, age))
    }

    /// `None` for its kind's own swipe.
    pub fn move_name<'a>(&self, tuning: &'a Tuning) -> Option<&'a Name> {
        Some(self.swing?.id().entry(tuning).0)
    }

    fn attack_under<'a>(&self, tuning: &'a Tuning) -> Option<Cow<'a, Attack>> {
        Some(match self.swing {
            Some(swing) => Cow::Borrowed(swing.id().entry(tuning).1),
            None => Cow::Owned(self.kind(tuning)?.swipe()),
        })
    }

    pub fn is_armoured(&self, tuning: &Tuning) -> bool {
        self.swing.is_some() && self.attack(tuning).is_some_and(|(attack, age)| attack.is_armoured_at(age))
    }

    /// It lunges in its active frames, so that the wind-up can be read. It stops at the player.
    pub(crate) fn lunge(&self, elapsed: Flicks, tuning: &Tuning, player: DVec2) -> DVec2 {
        let Some((attack, _)) = self.attack(tuning).filter(|_| self.mood == Mood::Recovering) else {
            return DVec2::ZERO;
        };
        let lunged =
            |age: Flicks| if age > Flicks::ZERO { age.share_of(attack.active.flicks()) } else { 0.0 };
        let room = (self.position.distance(player) - self.radius(tuning) - Player::RADIUS).max(0.0);
        direction(self.facing)
            * (attack.lunge * (lunged(self.mood_age()) - lunged(self.mood_age() - elapsed))).min(room)
    }
}

/// Gives it a move to walk up to, if it has none. Gives that move's range.
pub(crate) fn pick_move(fight: &mut Fight, index: usize, kind: &Kind) -> Option<f64> {
    if kind.moves.is_empty() {
        fight.horde.enemies[index].swing = None;
        return None;
    }
    let attacks = &fight.time.tuning.attacks;
    if fight.enemies()[index].swing.is_none() {
        let usable =
            |own: &Move| Some((attacks.get_full(&own.attack).filter(|found| found.2.enabled)?.0, own.weight));
        let picked = fight.horde.random.pick(kind.moves.iter().filter_map(usable));
        fight.horde.enemies[index].swing = picked.map(FoeSwing::of);
    }
    let attack = fight.enemies()[index].swing?.id().entry(&fight.tuning).1;
    Some(attack.reach + attack.lunge)
}

pub(crate) fn wind_up(fight: &mut Fight, index: usize, grabs: bool) {
    fight.horde.enemies[index].begin(Mood::WindingUp { grabs });
    let name = fight.enemies()[index].name(&fight.tuning).cloned();
    fight.time.events.push(Event {
        attacker: fight.enemies()[index].id,
        ..hits::event_about(fight, index, EventKind::Telegraph, name)
    });
    emit_about_move(fight, index, EventKind::FoeAttack);
}

fn emit_about_move(fight: &mut Fight, index: usize, kind: EventKind) {
    let enemy = &fight.enemies()[index];
    if let Some(swing) = enemy.swing {
        let name = swing.id().entry(&fight.tuning).0.clone();
        let event = hits::event_about(fight, index, kind, Some(name));
        fight.time.events.push(Event { attacker: enemy.id, direction: direction(enemy.facing), ..event });
    }
}

/// Its wind-up is over.
pub(crate) fn strike(fight: &mut Fight, index: usize, grabs: bool, suppress: SuppressHit<'_>) {
    let tuning = fight.enemies()[index].begun_under.or(&fight.tuning).clone();
    fight.horde.enemies[index].begin(Mood::Recovering);
    emit_about_move(fight, index, EventKind::FoeSwing);
    reach_for_player(fight, index, &tuning, (grabs, Flicks::ZERO), suppress);
}

/// Through the rest of its active frames.
pub(crate) fn keep_striking(fight: &mut Fight, index: usize, elapsed: Flicks, suppress: SuppressHit<'_>) {
    let enemy = &fight.enemies()[index];
    let is_active = |(attack, _): (Cow<'_, Attack>, _)| enemy.mood_age() - elapsed < attack.active.flicks();
    if enemy.mood == Mood::Recovering && enemy.attack(&fight.tuning).is_some_and(is_active) {
        let tuning = enemy.begun_under.or(&fight.tuning).clone();
        reach_for_player(fight, index, &tuning, (false, elapsed), suppress);
    }
}

/// It goes on with its combo, or else is free.
pub(crate) fn recover(fight: &mut Fight, index: usize) {
    let goal = fight.player_footing();
    let enemy = &mut fight.horde.enemies[index];
    enemy.swing = enemy.swing.and_then(|swing| swing.next(&fight.time.tuning));
    if enemy.swing.is_some() {
        enemy.facing = heading(goal - enemy.position);
        wind_up(fight, index, false);
    } else {
        enemy.begin(Mood::Chasing);
    }
}

/// With each of its hits that this step has reached, so that none is lost between two steps.
fn reach_for_player(
    fight: &mut Fight,
    index: usize,
    tuning: &Tuning,
    (grabs, elapsed): (bool, Flicks),
    suppress: SuppressHit<'_>,
) {
    let enemy = &fight.enemies()[index];
    let Some(attack) = enemy.attack_under(tuning).filter(|attack| attack.hits > 0) else { return };
    let hit_at = |age: Flicks| attack.hit_at(age.share_of(attack.active.flicks()));
    let first = if elapsed > Flicks::ZERO { hit_at(enemy.mood_age() - elapsed).0 } else { 0 };
    let (last, share) = hit_at(enemy.mood_age());
    for round in first..=last {
        let enemy = &fight.enemies()[index];
        if enemy.mood == Mood::Recovering && enemy.swing.is_none_or(|swing| u32::from(swing.settled) <= round)
        {
            swing_at_player(
                fight,
                index,
                (tuning, &attack),
                (round, if round < last { 1.0 } else { share }),
                grabs,
                suppress,
            );
        }
    }
}

fn swing_at_player(
    fight: &mut Fight,
    index: usize,
    (tuning, attack): (&Tuning, &Attack),
    (round, share): (u32, f64),
    grabs: bool,
    suppress: SuppressHit<'_>,
) {
    let enemy = &fight.enemies()[index];
    let id = enemy.id;
    let way = direction(enemy.facing);
    let sector = attack.sector(enemy.position, enemy.facing, share);
    let grid = fight.walls.grid.clone();
    let covers = |place| sector.touches(place, Player::RADIUS) && grid.is_clear(sector.centre, place);
    let is_met = covers(fight.player.position.xz());
    if is_met && parry(fight, index) {
        return;
    }
    let lands = is_met && fight.is_player_exposed();
    if (lands || evading::note_evasion(fight, id, way, covers))
        && let Some(swing) = &mut fight.horde.enemies[index].swing
    {
        swing.settled = round as u8 + 1;
    }
    if !lands {
        return;
    }
    let was_held_back = suppress(fight, id);
    fight.blows.push(Blow { at: fight.player.stamp.clock, zombie: id, was_held_back });
    let grab = fight.enemies()[index].kind(tuning).and_then(|kind| kind.grab.as_ref()).filter(|_| grabs);
    if !was_held_back && !grab.is_some_and(|qte| qte::start(fight, qte, Cause::Grab(id))) {
        maul(fight, index, tuning);
    }
}

/// False unless the player's attack is in its parry window.
fn parry(fight: &mut Fight, index: usize) -> bool {
    let tuning = fight.action_tuning().clone();
    let age = fight.player.action_age();
    let Action::Attack(swing) = &mut fight.player.action else { return false };
    let (name, attack) = swing.id.entry(&tuning);
    if !attack.parries_at(age) {
        return false;
    }
    swing.has_parried = true;
    let enemy = &fight.enemies()[index];
    let pair = [ActorId::PLAYER, enemy.id];
    let resistance = enemy.resistance(&tuning);
    let away = (enemy.position - fight.player.position.xz()).normalize_or(direction(fight.player.facing));
    throws::throw(fight, index, (name, attack), away * attack.knockback, true);
    fight.time.events.push(Event {
        direction: away,
        ..hits::event_about(fight, index, EventKind::Parry, Some(name.clone()))
    });
    hits::stop_for(fight, attack, resistance, pair, &mut Tally::default());
    true
}

/// The zombie's attack lands.
pub(crate) fn maul(fight: &mut Fight, index: usize, tuning: &Tuning) {
    let enemy = &fight.enemies()[index];
    let (Some(kind), Some(name)) = (enemy.kind(tuning), enemy.name(tuning)) else { return };
    let away = (fight.player.position.xz() - enemy.position).normalize_or(direction(enemy.facing));
    let attacker = enemy.id;
    let Some((name, attack)) = enemy.swing.map(|swing| swing.id().entry(tuning)) else {
        let push = away * kind.shove;
        return player::hurt_player(
            fight,
            Wound { attacker, cause: name.clone(), damage: kind.damage, push, stun: None },
        );
    };
    // The speed that braking takes away over that distance.
    let push = away * libm::sqrt(2.0 * tuning.player.braking * attack.knockback);
    let stun = Some(attack.stagger.flicks());
    player::hurt_player(fight, Wound { attacker, cause: name.clone(), damage: attack.damage, push, stun });
    hits::stop_for(fight, attack, 1.0, [attacker, ActorId::PLAYER], &mut Tally::default());
}
