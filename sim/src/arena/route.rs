//! Shortest routes in eight directions. A diagonal costs √2 and needs both tiles beside it open.

use std::f64::consts::SQRT_2;

use pathfinding::directed::dijkstra::dijkstra_reach;

use super::{Grid, Tile};

/// Costs are whole numbers, so that equal routes tie exactly.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (SQRT_2 * STRAIGHT as f64) as u64;
const UNREACHABLE: u64 = u64::MAX;

/// The distance to one target from every tile: a pure function of the grid and the target.
#[derive(Debug, PartialEq)]
pub struct Routes {
    costs: Vec<u64>,
}

impl Routes {
    pub fn to(grid: &Grid, target: Tile) -> Self {
        let mut costs = vec![UNREACHABLE; (grid.width() * grid.height()) as usize];
        if grid.is_open(target) {
            for reached in dijkstra_reach(&target, |&tile| moves(grid, tile)) {
                if let Some(index) = grid.index(reached.node) {
                    costs[index] = reached.total_cost;
                }
            }
        }
        Self { costs }
    }

    /// `None` from a wall, from off the map, and from a room that is sealed off.
    pub fn length_from(&self, grid: &Grid, tile: Tile) -> Option<f64> {
        let cost = self.costs[grid.index(tile)?];
        (cost != UNREACHABLE).then(|| cost as f64 / STRAIGHT as f64)
    }
}

fn moves(grid: &Grid, from: Tile) -> impl Iterator<Item = (Tile, u64)> {
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
        .into_iter()
        .filter(move |&(x, y)| [(x, y), (x, 0), (0, y)].iter().all(|&(x, y)| grid.is_open(from.offset(x, y))))
        .map(move |(x, y)| (from.offset(x, y), if x != 0 && y != 0 { DIAGONAL } else { STRAIGHT }))
}
