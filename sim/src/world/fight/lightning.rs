//! A tile flashes red for the warning, and then the bolt falls on whoever stands there.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{hits, player};
use crate::arena::{Grid, Tile};
use crate::random::{Random, Stream};
use crate::time::{ActorId, Flicks};
use crate::world::fight::player::Wound;
use crate::world::{Event, EventKind, Fight};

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
pub(super) struct Storm {
    pub(super) warnings: Vec<Warning>,
    /// The world time of the last warning that the storm itself gave.
    last_warned: Flicks,
    random: Random,
}

impl Storm {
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

/// World time until the next bolt.
pub(super) fn until_strike(fight: &Fight) -> Option<Flicks> {
    fight.warnings().iter().map(|warning| warning.strikes_at - fight.time.world).min()
}

pub(super) fn brew(fight: &mut Fight) {
    let rules = &fight.time.tuning.lightning;
    if rules.enabled
        && fight.time.world - fight.storm.last_warned >= rules.interval.flicks().max(Flicks::FRAME)
    {
        let footing = fight.player_footing();
        let random = &mut fight.storm.random;
        let offset = DVec2::new(random.unit() - 0.5, random.unit() - 0.5) * 2.0 * rules.range;
        let place = if random.unit() < rules.aimed { footing } else { footing + offset };
        fight.storm.last_warned = fight.time.world;
        warn(fight, fight.walls.grid.tile_at(place));
    }
}

/// On a wall or off the map, it moves to the nearest open tile.
pub(super) fn warn(fight: &mut Fight, tile: Tile) {
    if fight.warnings().len() >= MOST_WARNINGS {
        return fight.core().emit_limit(MOST_WARNINGS, "lightning warnings");
    }
    let tile = fight.walls.grid.nearest_open(fight.walls.grid.centre_of(tile));
    let strikes_at = fight.time.world + fight.tuning.lightning.warning.flicks();
    fight.storm.warnings.push(Warning { tile, began: fight.time.world, strikes_at });
    emit_on(fight, tile, EventKind::Warning);
    strike_due_tiles(fight);
}

pub(super) fn strike_due_tiles(fight: &mut Fight) {
    while let Some(due) = fight.warnings().iter().position(|warning| warning.strikes_at <= fight.time.world) {
        let tile = fight.storm.warnings.remove(due).tile;
        let grid = fight.walls.grid.clone();
        let rules = fight.tuning.lightning.clone();
        emit_on(fight, tile, EventKind::Strike);
        if grid.tile_at(fight.player.position.xz()) == tile
            && fight.player.flight.is_none()
            && !fight.player.is_dead()
        {
            player::hurt_player(
                fight,
                Wound {
                    attacker: ActorId::PLAYER,
                    cause: "lightning".into(),
                    damage: rules.damage,
                    push: DVec2::ZERO,
                    stun: None,
                },
            );
        }
        for index in 0..fight.enemies().len() {
            if fight.enemies()[index].is_solid() && grid.tile_at(fight.enemies()[index].position) == tile {
                let hurt = hits::event_about(fight, index, EventKind::Hurt, Some("lightning".into()));
                fight.time.events.push(Event { amount: rules.zombie_damage, ..hurt });
                hits::wound(fight, index, rules.zombie_damage, DVec2::ZERO);
            }
        }
    }
}

fn emit_on(fight: &mut Fight, tile: Tile, kind: EventKind) {
    fight.time.events.push(Event {
        place: DVec3::ZERO.with_xz(fight.walls.grid.centre_of(tile)),
        ..fight.event(kind, None)
    });
}
