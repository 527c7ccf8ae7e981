//! The standing maze, and the one that is sinking away.

use std::sync::Arc;

use glam::DVec2;

use crate::arena::Grid;
use crate::random::{Random, Stream};
use crate::time::{Duration, Flicks};
use crate::tuning::{Arena, Tuning};
use crate::world::{EventKind, Fight, Player};

#[derive(Clone, Debug, PartialEq)]
pub struct Walls {
    /// What blocks movement, from the moment it starts to rise.
    pub grid: Arc<Grid>,
    /// The maze before this one, and how far it had risen when it began to sink.
    pub previous: Option<(Arc<Grid>, f64)>,
    /// Counts the new mazes of a take.
    pub round: u32,
    /// In world time.
    raised_at: Flicks,
}

impl Walls {
    pub(super) fn new(grid: Arc<Grid>) -> Self {
        Self { grid, previous: None, round: 0, raised_at: Flicks::ZERO }
    }

    /// How far the walls have risen at a world time, as a share of their height.
    pub fn risen(&self, arena: &Arena, world_time: Flicks) -> f64 {
        arena.rise_ease.at((world_time - self.raised_at).share_of(arena.rise.flicks())).max(0.0)
    }

    /// How much of the previous maze still stands, as a share of its height.
    pub fn remains(&self, arena: &Arena, world_time: Flicks) -> f64 {
        let sunk = (world_time - self.raised_at).share_of(arena.sink.flicks());
        self.previous.as_ref().map_or(0.0, |previous| previous.1 * (1.0 - sunk * sunk))
    }

    /// The full height of the wall on each tile of a round's maze, in row order; 0 where it is open.
    pub fn heights(tuning: &Tuning, grid: &Grid, round: u32) -> Vec<f64> {
        let mut random = Random::new(tuning.seed, Stream::WallHeights, round);
        let mut height = || tuning.arena.wall_height + 0.1 * f64::from(random.below(5));
        grid.tiles().map(|tile| if grid.is_open(tile) { 0.0 } else { height() }).collect()
    }
}

pub(super) fn rebuild_when_due(fight: &mut Fight) {
    let arena = &fight.tuning.arena;
    let is_due =
        |interval: Duration| fight.time.world - fight.walls.raised_at >= interval.flicks().max(Flicks::FRAME);
    if arena.map.is_none() && !arena.is_painted() && arena.rebuild.is_some_and(is_due) {
        raise_new_maze(fight);
    }
}

pub(super) fn raise_new_maze(fight: &mut Fight) {
    let old = &fight.walls;
    let size = (old.grid.width() as u32, old.grid.height() as u32);
    let mut grid = Grid::maze(size, &fight.tuning, old.round + 1);
    // No wall rises under the player, or where a flight will end.
    let standing = fight.player_footing();
    // A hair less than the radius, so that a tile which is only touched can stay a wall.
    let reach = Player::RADIUS - 1e-10;
    for corner in [DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0)] {
        grid.carve(grid.tile_at(standing + corner * reach), true);
    }
    fight.storm.move_warnings_into(&grid);
    for enemy in &mut fight.horde.enemies {
        enemy.position = grid.standing_room(enemy.position, enemy.radius(&fight.time.tuning));
    }
    fight.walls = Walls {
        grid: Arc::new(grid),
        previous: Some((old.grid.clone(), old.risen(&fight.tuning.arena, fight.time.world))),
        round: old.round + 1,
        raised_at: fight.time.world,
    };
    fight.emit(EventKind::NewMaze, None);
}
