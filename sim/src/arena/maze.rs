//! Recursive division. Walls stand on odd rows and columns, so a tile with two even indices is always
//! open, and those tiles are always connected.

use std::ops::RangeInclusive;

use super::{Grid, Tile};
use crate::random::{Random, Stream};
use crate::tuning::Tuning;

type Span = RangeInclusive<i32>;

impl Grid {
    /// The maze that a take with this tuning starts in.
    pub fn for_tuning(tuning: &Tuning) -> Self {
        Self::maze((tuning.arena.width, tuning.arena.height), tuning, 0)
    }

    /// `round` counts the new mazes of a take.
    pub(crate) fn maze((width, height): (u32, u32), tuning: &Tuning, round: u32) -> Self {
        let mut grid = Self::open(width, height);
        let mut random = Random::new(tuning.seed, Stream::Maze, round);
        let mut regions = vec![(0..=grid.width() - 1, 0..=grid.height() - 1)];
        while let Some((columns, rows)) = regions.pop() {
            if columns.end() - columns.start() < 2 || rows.end() - rows.start() < 2 {
                continue;
            }
            let cross = Tile::new(interior_odd(&columns, &mut random), interior_odd(&rows, &mut random));
            for x in columns.clone() {
                grid.set_wall(Tile::new(x, cross.y), true);
            }
            for y in rows.clone() {
                grid.set_wall(Tile::new(cross.x, y), true);
            }
            let columns = either_side(&columns, cross.x);
            let rows = either_side(&rows, cross.y);
            for (across, down) in columns.iter().zip(&rows) {
                for x in door(across, cross.x, &mut random) {
                    grid.set_wall(Tile::new(x, cross.y), false);
                }
                for y in door(down, cross.y, &mut random) {
                    grid.set_wall(Tile::new(cross.x, y), false);
                }
                regions.extend(rows.iter().map(|rows| (across.clone(), rows.clone())));
            }
        }
        let side = tuning.arena.clearing as i32;
        let corner = Tile::new(grid.width() / 2 - side / 2, grid.height() / 2 - side / 2);
        for y in 0..side {
            for x in 0..side {
                grid.carve(corner.offset(x, y), side == 1);
            }
        }
        grid
    }

    /// Opens a tile of a maze. A `lone` one is also joined to the rest, as a cross has walls all round.
    pub(crate) fn carve(&mut self, tile: Tile, lone: bool) {
        self.set_wall(tile, false);
        let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| tile.offset(x, y));
        if lone && !beside.iter().any(|&tile| self.is_open(tile)) {
            self.set_wall(beside[0], false);
        }
    }
}

/// Every span starts on an even index.
fn interior_odd(span: &Span, random: &mut Random) -> i32 {
    span.start() + 1 + 2 * random.below(((span.end() - span.start()) / 2) as u32) as i32
}

fn either_side(span: &Span, wall: i32) -> [Span; 2] {
    [*span.start()..=wall - 1, wall + 1..=*span.end()]
}

/// An even index in the arm, and the one next to it toward the cross.
fn door(arm: &Span, cross: i32, random: &mut Random) -> [i32; 2] {
    let even = arm.start() + 2 * random.below(((arm.end() - arm.start()) / 2 + 1) as u32) as i32;
    [even, even + (cross - even).signum()]
}
