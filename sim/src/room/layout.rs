//! The room for a drill, and the presses that bring a single move about.

use super::{Drill, Matchup, Outcome};
use crate::arena::Tile;
use crate::time::{Duration, Flicks};
use crate::tuning::{Arena, Attack, Cue, Dummy, Formation, Move, Pilot, Tuning};
use crate::world::{Act, Action, Button, Fight, GameCommand, Mood};

/// In health.
const OUTLASTS_A_COMBO: f64 = 1e9;
/// The room's width in tiles, and the farthest that the opponent stands.
const ROOM: u32 = 21;
pub const FARTHEST: f64 = 6.0;
const USUAL_DISTANCE: (f64, f64) = (0.9, 4.0);
/// The rest before the first press.
pub const LEAD_IN: Flicks = Flicks::from_frames(18);
/// On a miss, the player dodges this long before a zombie's blow.
const DODGE_LEAD: Flicks = Flicks::from_frames(5);

impl Drill {
    pub fn distance(&self, attack: &Attack, tuning: &Tuning) -> f64 {
        let kind = self.opponent(tuning).map(|kind| &tuning.zombies.kinds[kind]);
        match kind {
            Some(kind) if self.is_a_parry(tuning) => 0.75 * kind.reach + 0.25,
            _ if self.is_by_a_zombie() => (0.75 * (attack.reach + attack.lunge) + 0.25).min(FARTHEST),
            _ if self.outcome == Outcome::Miss => (attack.reach + attack.lunge + 0.8).ceil(),
            Some(kind) => (0.7 * attack.reach + 0.6 * attack.lunge + kind.radius)
                .clamp(USUAL_DISTANCE.0, USUAL_DISTANCE.1),
            // A dummy stands on a whole tile.
            None => {
                let lunged = attack.startup.flicks().share_of(attack.recovery_starts()).max(0.6);
                (attack.reach + lunged * attack.lunge + 0.25).clamp(1.0, USUAL_DISTANCE.1).floor()
            }
        }
    }

    /// The designer's tuning, with nothing in it but the two who take part.
    pub fn room(&self, attack: &Attack, tuning: &Tuning) -> Tuning {
        let distance = self.distance(attack, tuning);
        let mut room = tuning.clone();
        room.tick_rate = Tuning::default().tick_rate;
        room.pilot = Pilot::None;
        room.arena = Arena::default();
        // A move that is about walls gets one, half way along its knockback.
        let to_the_wall = attack
            .wall_damage
            .map(|_| (distance + 0.5 * attack.knockback).ceil().clamp(2.0, FARTHEST) as u32);
        (room.arena.width, room.arena.height, room.arena.clearing) =
            (ROOM, to_the_wall.map_or(ROOM, |tiles| 2 * tiles + 1), ROOM);
        room.lightning.enabled = false;
        room.look.rain = 0.0;
        room.crossing = None;
        // A cue runs before the first tick, so the opponent is in the very first picture.
        room.cue = vec![Cue { command: Some(GameCommand::ResetEnemies), ..Cue::default() }];
        room.props.clear();
        room.dummies.clear();
        room.qte.values_mut().for_each(|qte| qte.pad = None);
        let is_alone = self.presses().is_empty();
        room.attacks.get_mut(&self.attack).into_iter().for_each(|own| own.enabled |= is_alone);
        // A variant may lack it, and then nothing happens.
        let has_it = room.attacks.contains_key(&self.attack);
        let opponent = self.opponent(tuning).filter(|_| distance <= FARTHEST);
        if opponent.is_none() && distance <= FARTHEST {
            let tile = Tile::new(ROOM as i32 / 2, room.arena.height as i32 / 2 + distance as i32);
            room.dummies.insert("dummy".into(), Dummy { tile, ..Dummy::default() });
        }
        let zombies = &mut room.zombies;
        (zombies.count, zombies.stragglers) = (opponent.is_some().into(), 0);
        (zombies.formation, zombies.nearest) = (Formation::Ring, distance);
        zombies.attackers = ((self.is_by_a_zombie() && has_it) || self.is_a_parry(tuning)).into();
        zombies.emerge = Duration::ZERO;
        zombies.wave_pause = "1000s".parse().unwrap_or(zombies.wave_pause);
        let dealt = attack.damage
            * attack.charge.map_or(1.0, |_| attack.charge_power)
            * f64::from(attack.hits.max(1));
        for (name, kind) in &mut zombies.kinds {
            (kind.enabled, kind.weight, kind.speed) = (Some(name) == opponent, 1.0, 0.0);
            (kind.grab, kind.finisher) = (None, None);
            kind.health = match self.outcome {
                _ if !is_alone => OUTLASTS_A_COMBO,
                Outcome::Kill => dealt * 0.99,
                Outcome::Hit | Outcome::Miss => {
                    kind.health.max(1.25 * (dealt + attack.wall_damage.unwrap_or_default()))
                }
            };
            kind.moves.clear();
            if self.is_by_a_zombie() && has_it {
                kind.moves.push(Move { attack: self.attack.clone(), ..Move::default() });
            }
        }
        if self.is_by_a_zombie() && has_it {
            room.attacks[&self.attack].next = None;
            room.player.health = if self.outcome == Outcome::Kill {
                0.99 * attack.damage
            } else {
                room.player.health.max(1.25 * dealt)
            };
        } else if is_alone && has_it {
            room.player.light = self.attack.clone();
        }
        room
    }

    /// What the player does on the next tick, having done nothing so far. `lead_in` is the rest before a press.
    pub fn first_acts(&self, attack: &Attack, world: &Fight, lead_in: Flicks) -> Vec<Act> {
        let tuning = world.tuning();
        let winding = world.enemies().first().filter(|enemy| matches!(enemy.mood, Mood::WindingUp { .. }));
        let until_blow = winding.and_then(|enemy| Some(enemy.mood_length(tuning)? - enemy.mood_age()));
        let is_within = |lead| until_blow.is_some_and(|left| left <= lead);
        let (button, is_due) = match self.matchup {
            Matchup::By(_) => (Button::Dodge, self.outcome == Outcome::Miss && is_within(DODGE_LEAD)),
            _ if self.is_a_parry(tuning) => {
                (Button::Light, is_within(attack.parry_from.flicks() + attack.parry.flicks().times(0.5)))
            }
            _ if self.attack == tuning.gun.attack => (Button::Shoot, world.real_time() >= lead_in),
            _ => (Button::Light, world.real_time() >= lead_in),
        };
        // A charged attack is held until it is full.
        let release = (attack.charge.is_none() || button != Button::Light).then_some(Act::Up(button));
        [Act::Down(button)].into_iter().chain(release).filter(|_| is_due).collect()
    }

    /// How far into the attack its performer is.
    pub fn age(&self, world: &Fight) -> Option<Flicks> {
        if self.is_by_a_zombie() {
            return Some(world.enemies().first()?.attack(world.tuning())?.1);
        }
        matches!(world.player().action, Action::Attack(_)).then(|| world.player().action_age())
    }

    /// How much further than its start the picture must show.
    pub fn thrown(&self, attack: &Attack, tuning: &Tuning) -> f64 {
        let mass = self
            .opponent(tuning)
            .filter(|_| !self.is_by_a_zombie())
            .map(|kind| tuning.zombies.kinds[kind].mass);
        mass.map_or(0.0, |mass| attack.knockback / mass)
    }
}
