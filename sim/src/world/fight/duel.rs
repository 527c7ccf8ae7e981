//! One move, played once between the player and one zombie, to see who can act first.

use std::sync::Arc;

use crate::arena::Grid;
use crate::time::{Duration, Flicks};
use crate::tuning::{Arena, Attack, Formation, Kind, Motion, Move, Name, Tuning};
use crate::world::fight::enemies::{attacks, waves};
use crate::world::fight::player::{gun, melee};
use crate::world::{Action, EventKind, Fight, Mood, Rules};

const ROOM_SIDE: u32 = 9;
/// Neither fighter dies, whatever the damage.
const ENDLESS_HEALTH: f64 = 1e15;
/// Someone who cannot act this long after the last blow is taken to act then.
const LONGEST_WAIT: Flicks = Flicks(60 * Flicks::SECOND.0);
/// Bounds the work for a start-up of hours, or a clock that runs a thousandfold.
const MOST_SLICES: usize = 100_000;

/// How the move is made.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening<'a> {
    Swing,
    Shot,
    /// A zombie's blow meets the first frame of its parry window.
    Parry,
    /// A zombie of this kind makes it on the player.
    ByZombie(&'a Name),
}

/// How much sooner, in real time, the attacker can act than the victim. `attack` stands in for the tuning's `name`.
pub fn advantage(tuning: &Tuning, name: &Name, attack: &Attack, opening: Opening<'_>) -> Flicks {
    let room = room(tuning, name, attack, opening);
    let mut world = Fight::new(Arc::new(room), Arc::new(Grid::open(ROOM_SIDE, ROOM_SIDE)), Rules::NEWEST);
    waves::reset_enemies(&mut world);
    // This drops the wave's event before any stack has heard it.
    world.begin_tick();
    open(&mut world, name, opening);
    let [player, zombie] = play_out(&mut world);
    if matches!(opening, Opening::ByZombie(_)) { player - zombie } else { zombie - player }
}

/// The designer's tuning, less everything that is not the move or does not follow from it.
fn room(tuning: &Tuning, name: &Name, attack: &Attack, opening: Opening<'_>) -> Tuning {
    let mut room = tuning.clone();
    room.arena = Arena { rebuild: None, ..Arena::default() };
    room.lightning.enabled = false;
    room.crossing = None;
    room.props.clear();
    room.dummies.clear();
    room.qte.values_mut().for_each(|qte| qte.pad = None);
    room.cue.retain(|cue| cue.after.is_some() && (cue.effect.is_some() || cue.release.is_some()));
    // The figure must not depend on a random draw.
    let of_stacks = room.feedback.values_mut().map(|stack| &mut stack.when);
    for when in room.cue.iter_mut().map(|cue| &mut cue.when).chain(of_stacks).flatten() {
        when.chance = when.chance.floor();
    }
    room.player.health = ENDLESS_HEALTH;
    room.gun.spread = 0.0;
    // Each of its hits lands on its first frame, and no wall is met.
    let sure_hit = Attack {
        motion: Motion::Overhead,
        arc: 360.0,
        reach: ROOM_SIDE.into(),
        lunge: 0.0,
        knockback: 0.0,
        next: None,
        enabled: true,
        ..attack.clone()
    };
    room.attacks.insert(name.clone(), sure_hit);

    let (kind_name, kind) = opponent(tuning, name, attack, opening);
    let zombies = &mut room.zombies;
    zombies.kinds = [(kind_name, kind)].into();
    (zombies.count, zombies.stragglers, zombies.attackers) = (1, 0, 0);
    (zombies.formation, zombies.nearest) = (Formation::Ring, 1.0);
    room
}

/// It has the name of a real kind, so that a stack for that kind plays.
fn opponent(tuning: &Tuning, name: &Name, attack: &Attack, opening: Opening<'_>) -> (Name, Kind) {
    let kinds = &tuning.zombies.kinds;
    let standard = Kind { health: ENDLESS_HEALTH, speed: 0.0, ..Kind::default() };
    if let Opening::ByZombie(kind) = opening {
        let moves = vec![Move { attack: name.clone(), ..Move::default() }];
        return (kind.clone(), Kind { moves, immune: kinds[kind].immune, ..standard });
    }
    let first = kinds.iter().find(|(_, kind)| kind.enabled).map_or("walker".into(), |(name, _)| name.clone());
    (first, Kind { windup: attack.parry_from, recovery: Duration::ZERO, ..standard })
}

fn open(world: &mut Fight, name: &Name, opening: Opening<'_>) {
    world.horde.enemies[0].begin(Mood::Chasing);
    match opening {
        Opening::Swing => drop(melee::start_attack(world, name)),
        Opening::Shot => drop(gun::try_shot(world, Flicks::ZERO)),
        Opening::Parry => {
            melee::start_attack(world, name);
            attacks::wind_up(world, 0, false);
        }
        Opening::ByZombie(_) => {
            let tuning = world.tuning.clone();
            attacks::pick_move(world, 0, &tuning.zombies.kinds[0]);
            attacks::wind_up(world, 0, false);
        }
    }
}

/// Whether the player cannot act, and whether the zombie cannot.
fn are_busy(world: &Fight) -> [bool; 2] {
    let is_player_busy = match &world.player.action {
        Action::Attack(swing) => !swing.has_parried,
        action => *action != Action::Free,
    };
    [is_player_busy, world.enemies()[0].mood != Mood::Chasing]
}

/// The real times from which the player and the zombie can act. Neither is before the last blow, or before the first
/// active frame of a move that deals none. They are equal if the move never gets that far.
fn play_out(world: &mut Fight) -> [Flicks; 2] {
    use EventKind::{FoeSwing, Hit, Hurt, Parry, Swing};
    let mut last_blow = None;
    let mut free_from = [Flicks::ZERO; 2];
    for _ in 0..MOST_SLICES {
        let were_busy = are_busy(world);
        let is_over = were_busy == [false; 2] && world.bullets().is_empty();
        if is_over || last_blow.is_some_and(|blow| world.time.real - blow > LONGEST_WAIT) {
            break;
        }
        if !world.is_inside_tick() {
            world.run_cues();
            world.begin_tick();
        }
        let known = world.time.events.len();
        world.run_slice();
        let is_blow = world.time.events[known..].iter().any(|event| match event.kind {
            Hit | Hurt | Parry => true,
            Swing | FoeSwing => last_blow.is_none(),
            _ => false,
        });
        if is_blow {
            last_blow = Some(world.time.real);
        }
        for (from, was_busy) in free_from.iter_mut().zip(were_busy) {
            if was_busy || is_blow {
                *from = world.time.real;
            }
        }
    }
    if last_blow.is_some() { free_from } else { [Flicks::ZERO; 2] }
}
