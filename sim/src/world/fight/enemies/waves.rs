//! When and where zombies appear, and the dummies that stand from the start.

use std::f64::consts::TAU;

use glam::DVec2;

use super::zombies;
use crate::random::{Random, Stream};
use crate::time::{ActorId, Flicks};
use crate::tuning::Formation;
use crate::world::fight::angles::{direction, heading};
use crate::world::{Breed, Enemy, Event, EventKind, Fight, Mood};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Waves {
    pub(super) number: u32,
    /// The last wave that a kill has ended.
    cleared: u32,
    stage: WaveState,
    /// The world time at which the stage began.
    since: Flicks,
    pub(super) last_id: ActorId,
    random: Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum WaveState {
    Waiting,
    Arriving { arrived: u32, size: u32 },
    Fighting,
}

impl Waves {
    pub(crate) fn new(seed: i64) -> Self {
        let random = Random::new(seed, Stream::Waves, 0);
        Self {
            number: 0,
            cleared: 0,
            stage: WaveState::Waiting,
            since: Flicks::ZERO,
            last_id: ActorId::PLAYER,
            random,
        }
    }
}

pub(crate) fn place_dummies(fight: &mut Fight) {
    for index in 0..fight.tuning.dummies.len() {
        let grid = &fight.walls.grid;
        let tile = grid.nearest_open(grid.centre_of(fight.tuning.dummies[index].tile));
        add_enemy(fight, Breed::Dummy(index as u16), grid.centre_of(tile));
    }
}

/// Takes the zombies away, and starts a wave at once.
pub(crate) fn reset_enemies(fight: &mut Fight) {
    fight.horde.enemies.retain(|enemy| matches!(enemy.breed, Breed::Dummy(_)));
    start_wave(fight);
}

pub(crate) fn step(fight: &mut Fight) {
    let rules = &fight.tuning.zombies;
    let waited = fight.time.world - fight.waves.since;
    let alive = fight.zombies_alive();
    match fight.waves.stage {
        WaveState::Waiting if waited >= rules.wave_pause.flicks() && alive < rules.count => start_wave(fight),
        WaveState::Arriving { .. } => let_wave_arrive(fight),
        WaveState::Fighting if alive <= rules.stragglers && alive < rules.count => {
            enter(fight, WaveState::Waiting)
        }
        _ => {}
    }
    // The count was turned down during play: the newest go.
    let mut surplus = alive.saturating_sub(fight.tuning.zombies.count);
    for enemy in fight.horde.enemies.iter_mut().rev().filter(|enemy| matches!(enemy.breed, Breed::Zombie(_)))
    {
        if surplus > 0 && enemy.mood != Mood::Dying {
            enemy.begin(Mood::Dying);
            surplus -= 1;
        }
    }
}

/// After a kill: whether that one ends the wave.
pub(crate) fn clear_wave(fight: &mut Fight) -> bool {
    let is_over = !matches!(fight.waves.stage, WaveState::Arriving { .. })
        && fight.zombies_alive() <= fight.tuning.zombies.stragglers;
    is_over && std::mem::replace(&mut fight.waves.cleared, fight.waves.number) != fight.waves.number
}

fn enter(fight: &mut Fight, stage: WaveState) {
    fight.waves.stage = stage;
    fight.waves.since = fight.time.world;
}

fn start_wave(fight: &mut Fight) {
    let size = fight.tuning.zombies.count.saturating_sub(fight.zombies_alive());
    if size > 0 && fight.tuning.zombies.kinds.values().any(|kind| kind.enabled && kind.weight > 0.0) {
        fight.waves.number += 1;
        enter(fight, WaveState::Arriving { arrived: 0, size });
        fight
            .time
            .events
            .push(Event { amount: fight.waves.number.into(), ..fight.event(EventKind::Wave, None) });
        let_wave_arrive(fight);
    }
}

fn let_wave_arrive(fight: &mut Fight) {
    let WaveState::Arriving { arrived, size } = fight.waves.stage else { return };
    let share = (fight.time.world - fight.waves.since).share_of(fight.tuning.zombies.spawn_time.flicks());
    let due = (1 + (share * f64::from(size - 1)) as u32).max(arrived);
    let places = if due > arrived { spawn_places(fight) } else { Vec::new() };
    for index in arrived..due {
        let place = match fight.tuning.zombies.formation {
            Formation::Ring => {
                let on_ring =
                    direction(TAU * f64::from(index) / f64::from(size)) * fight.tuning.zombies.nearest;
                fight.player_footing() + on_ring
            }
            Formation::Scattered => places[fight.waves.random.below(places.len() as u32) as usize],
        };
        if let Some(kind) = pick_kind(fight) {
            let place =
                fight.walls.grid.standing_room(place, fight.tuning.zombies.kinds[usize::from(kind)].radius);
            add_enemy(fight, Breed::Zombie(kind), place);
        }
    }
    fight.waves.stage =
        if due == size { WaveState::Fighting } else { WaveState::Arriving { arrived: due, size } };
}

/// Tiles from which the player can be reached, as near to the tuned distances as the arena allows.
fn spawn_places(fight: &Fight) -> Vec<DVec2> {
    let routes = zombies::routes_to_player(fight);
    let rules = &fight.tuning.zombies;
    let misfit =
        |length: f64| (rules.nearest - length).max(length - rules.farthest.max(rules.nearest)).max(0.0);
    let best = routes.reached().map(|(_, length)| misfit(length)).fold(f64::MAX, f64::min);
    let fitting = routes.reached().filter(|&(_, length)| misfit(length) <= best + 0.5);
    let places: Vec<_> = fitting.map(|(tile, _)| fight.walls.grid.centre_of(tile)).collect();
    if places.is_empty() { vec![fight.player_footing()] } else { places }
}

fn pick_kind(fight: &mut Fight) -> Option<u16> {
    let weights =
        fight.time.tuning.zombies.kinds.values().map(|kind| if kind.enabled { kind.weight } else { 0.0 });
    fight.waves.random.pick(weights.enumerate()).map(|index| index as u16)
}

fn add_enemy(fight: &mut Fight, breed: Breed, position: DVec2) {
    fight.waves.last_id.0 += 1;
    let facing = heading(fight.player_footing() - position);
    let mut enemy = Enemy::new(fight.waves.last_id, breed, position, facing, &fight.tuning);
    // It steps when the world does, even if it appears between two steps.
    enemy.spare = fight.spare;
    fight.horde.enemies.push(enemy);
}
