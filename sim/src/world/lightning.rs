//! A tile flashes red for the warning, and then the bolt falls on whoever stands there.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::player::Wound;
use super::{Event, EventKind, World};
use crate::arena::{Grid, Tile};
use crate::random::{Random, Stream};
use crate::time::ActorId;
use crate::time::Flicks;

const MOST_WARNINGS: usize = 1024;

/// Times are world times.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub tile: Tile,
    pub began: Flicks,
    pub strikes_at: Flicks,
}

impl Warning {
    /// How red the tile is: ping-pong(4t, 1). Nothing is painted on the tile, so nothing stays behind.
    pub fn flash_at(&self, world_time: Flicks) -> f64 {
        let phase = 4.0 * (world_time - self.began).seconds().max(0.0);
        1.0 - (phase % 2.0 - 1.0).abs()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    warnings: Vec<Warning>,
    /// The world time of the last warning that the storm itself gave.
    last_warned: Flicks,
    random: Random,
}

impl State {
    pub(super) fn new(seed: i64) -> Self {
        Self {
            warnings: Vec::new(),
            last_warned: Flicks::ZERO,
            random: Random::new(seed, Stream::Lightning, 0),
        }
    }

    /// A warning under a new wall would not be seen.
    pub(super) fn move_warnings_into(&mut self, grid: &Grid) {
        for warning in self.warnings.iter_mut() {
            warning.tile = grid.nearest_open(grid.centre_of(warning.tile));
        }
    }
}

impl World {
    pub fn warnings(&self) -> &[Warning] {
        &self.storm.warnings
    }

    /// World time until the next bolt.
    pub(super) fn until_strike(&self) -> Option<Flicks> {
        self.warnings().iter().map(|warning| warning.strikes_at - self.time.world).min()
    }

    pub(super) fn brew_storm(&mut self) {
        let rules = &self.time.tuning.lightning;
        if rules.enabled
            && self.time.world - self.storm.last_warned >= rules.interval.flicks().max(Flicks::FRAME)
        {
            let footing = self.player_footing();
            let random = &mut self.storm.random;
            let offset = DVec2::new(random.unit() - 0.5, random.unit() - 0.5) * 2.0 * rules.range;
            let place = if random.unit() < rules.aimed { footing } else { footing + offset };
            self.storm.last_warned = self.time.world;
            self.warn(self.walls.grid.tile_at(place));
        }
    }

    /// On a wall or off the map, it moves to the nearest open tile.
    pub(super) fn warn(&mut self, tile: Tile) {
        if self.warnings().len() >= MOST_WARNINGS {
            return self.core().emit_limit(MOST_WARNINGS, "lightning warnings");
        }
        let tile = self.walls.grid.nearest_open(self.walls.grid.centre_of(tile));
        let strikes_at = self.time.world + self.time.tuning.lightning.warning.flicks();
        self.storm.warnings.push(Warning { tile, began: self.time.world, strikes_at });
        self.emit_on(tile, EventKind::Warning);
        self.strike_due_tiles();
    }

    pub(super) fn strike_due_tiles(&mut self) {
        while let Some(due) = self.warnings().iter().position(|warning| warning.strikes_at <= self.time.world)
        {
            let tile = self.storm.warnings.remove(due).tile;
            let grid = self.walls.grid.clone();
            let rules = self.time.tuning.lightning.clone();
            self.emit_on(tile, EventKind::Strike);
            if grid.tile_at(self.player.position.xz()) == tile
                && self.player.flight.is_none()
                && !self.player.is_dead()
            {
                self.hurt_player(Wound {
                    attacker: ActorId::PLAYER,
                    cause: "lightning".into(),
                    damage: rules.damage,
                    push: DVec2::ZERO,
                    stun: None,
                });
            }
            for index in 0..self.enemies().len() {
                if self.enemies()[index].is_solid() && grid.tile_at(self.enemies()[index].position) == tile {
                    let hurt = self.event_about(index, EventKind::Hurt, Some("lightning".into()));
                    self.time.events.push(Event { amount: rules.zombie_damage, ..hurt });
                    self.wound(index, rules.zombie_damage, DVec2::ZERO);
                }
            }
        }
    }

    fn emit_on(&mut self, tile: Tile, kind: EventKind) {
        self.time.events.push(Event {
            place: DVec3::ZERO.with_xz(self.walls.grid.centre_of(tile)),
            ..self.event(kind, None)
        });
    }
}
