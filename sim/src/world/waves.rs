//! When and where zombies appear, and the dummies that stand from the start.

use std::f64::consts::TAU;

use glam::DVec2;

use super::angles::{direction, heading};
use super::{Breed, Enemy, Event, EventKind, Mood, World};
use crate::random::{Random, Stream};
use crate::time::{ActorId, Flicks};
use crate::tuning::Formation;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    number: u32,
    /// The last wave that a kill has ended.
    cleared: u32,
    stage: WaveState,
    /// The world time at which the stage began.
    since: Flicks,
    last_id: ActorId,
    random: Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum WaveState {
    Waiting,
    Arriving { arrived: u32, size: u32 },
    Fighting,
}

impl State {
    pub(super) fn new(seed: i64) -> Self {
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

impl World {
    /// Counts from 1; 0 before the first.
    pub fn wave(&self) -> u32 {
        self.waves.number
    }

    pub(crate) fn has_appeared(&self, id: ActorId) -> bool {
        id <= self.waves.last_id
    }

    pub fn zombies_alive(&self) -> u32 {
        self.enemies()
            .iter()
            .filter(|enemy| matches!(enemy.breed, Breed::Zombie(_)) && enemy.mood != Mood::Dying)
            .count() as u32
    }

    pub(super) fn place_dummies(&mut self) {
        for index in 0..self.time.tuning.dummies.len() {
            let grid = &self.walls.grid;
            let tile = grid.nearest_open(grid.centre_of(self.time.tuning.dummies[index].tile));
            self.add_enemy(Breed::Dummy(index as u16), grid.centre_of(tile));
        }
    }

    /// Takes the zombies away, and starts a wave at once.
    pub(super) fn reset_enemies(&mut self) {
        self.horde.enemies.retain(|enemy| matches!(enemy.breed, Breed::Dummy(_)));
        self.start_wave();
    }

    pub(super) fn run_waves(&mut self) {
        let rules = &self.time.tuning.zombies;
        let waited = self.time.world - self.waves.since;
        let alive = self.zombies_alive();
        match self.waves.stage {
            WaveState::Waiting if waited >= rules.wave_pause.flicks() && alive < rules.count => {
                self.start_wave()
            }
            WaveState::Arriving { .. } => self.let_wave_arrive(),
            WaveState::Fighting if alive <= rules.stragglers && alive < rules.count => {
                self.enter(WaveState::Waiting)
            }
            _ => {}
        }
        // The count was turned down during play: the newest go.
        let mut surplus = alive.saturating_sub(self.time.tuning.zombies.count);
        for enemy in
            self.horde.enemies.iter_mut().rev().filter(|enemy| matches!(enemy.breed, Breed::Zombie(_)))
        {
            if surplus > 0 && enemy.mood != Mood::Dying {
                enemy.begin(Mood::Dying);
                surplus -= 1;
            }
        }
    }

    /// After a kill: whether that one ends the wave.
    pub(super) fn clear_wave(&mut self) -> bool {
        let is_over = !matches!(self.waves.stage, WaveState::Arriving { .. })
            && self.zombies_alive() <= self.time.tuning.zombies.stragglers;
        is_over && std::mem::replace(&mut self.waves.cleared, self.waves.number) != self.waves.number
    }

    fn enter(&mut self, stage: WaveState) {
        self.waves.stage = stage;
        self.waves.since = self.time.world;
    }

    fn start_wave(&mut self) {
        let size = self.time.tuning.zombies.count.saturating_sub(self.zombies_alive());
        if size > 0 && self.time.tuning.zombies.kinds.values().any(|kind| kind.enabled && kind.weight > 0.0) {
            self.waves.number += 1;
            self.enter(WaveState::Arriving { arrived: 0, size });
            self.time
                .events
                .push(Event { amount: self.waves.number.into(), ..self.event(EventKind::Wave, None) });
            self.let_wave_arrive();
        }
    }

    fn let_wave_arrive(&mut self) {
        let WaveState::Arriving { arrived, size } = self.waves.stage else { return };
        let share =
            (self.time.world - self.waves.since).share_of(self.time.tuning.zombies.spawn_time.flicks());
        let due = (1 + (share * f64::from(size - 1)) as u32).max(arrived);
        let places = if due > arrived { self.spawn_places() } else { Vec::new() };
        for index in arrived..due {
            let place = match self.time.tuning.zombies.formation {
                Formation::Ring => {
                    let on_ring = direction(TAU * f64::from(index) / f64::from(size))
                        * self.time.tuning.zombies.nearest;
                    self.player_footing() + on_ring
                }
                Formation::Scattered => places[self.waves.random.below(places.len() as u32) as usize],
            };
            if let Some(kind) = self.pick_kind() {
                let place = self
                    .walls
                    .grid
                    .standing_room(place, self.time.tuning.zombies.kinds[usize::from(kind)].radius);
                self.add_enemy(Breed::Zombie(kind), place);
            }
        }
        self.waves.stage =
            if due == size { WaveState::Fighting } else { WaveState::Arriving { arrived: due, size } };
    }

    /// Tiles from which the player can be reached, as near to the tuned distances as the arena allows.
    fn spawn_places(&self) -> Vec<DVec2> {
        let routes = self.routes_to_player();
        let rules = &self.time.tuning.zombies;
        let misfit =
            |length: f64| (rules.nearest - length).max(length - rules.farthest.max(rules.nearest)).max(0.0);
        let best = routes.reached().map(|(_, length)| misfit(length)).fold(f64::MAX, f64::min);
        let fitting = routes.reached().filter(|&(_, length)| misfit(length) <= best + 0.5);
        let places: Vec<_> = fitting.map(|(tile, _)| self.walls.grid.centre_of(tile)).collect();
        if places.is_empty() { vec![self.player_footing()] } else { places }
    }

    fn pick_kind(&mut self) -> Option<u16> {
        let weights =
            self.time.tuning.zombies.kinds.values().map(|kind| if kind.enabled { kind.weight } else { 0.0 });
        self.waves.random.pick(weights.enumerate()).map(|index| index as u16)
    }

    fn add_enemy(&mut self, breed: Breed, position: DVec2) {
        self.waves.last_id.0 += 1;
        let facing = heading(self.player_footing() - position);
        let mut enemy = Enemy::new(self.waves.last_id, breed, position, facing, &self.time.tuning);
        // It steps when the world does, even if it appears between two steps.
        enemy.spare = self.spare;
        self.horde.enemies.push(enemy);
    }
}
