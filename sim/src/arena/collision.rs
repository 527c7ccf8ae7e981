//! Circles against the grid. A wall blocks its whole tile, and so does everything off the map.

use glam::DVec2;

use super::{Grid, Tile};

/// Sides before corners: a circle pushed out of a flat wall no longer catches on its seams.
const NEIGHBOURS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
/// Over ten times across the largest arena. A curve of huge values would otherwise hold one step up for minutes.
const MOST_HOPS: u32 = 1 << 18;

/// A bit for each of `NEIGHBOURS` that a circle may touch from this far off its own tile's centre.
fn sides_within(offset: DVec2, radius: f64) -> u8 {
    // Far more than any rounding.
    let free = 0.5 - radius - 1e-6;
    let reaches = |step: i32, along: f64| (step == 0) | (f64::from(step) * along > free);
    let bits = NEIGHBOURS.iter().enumerate();
    bits.fold(0, |near, (bit, &(x, y))| near | u8::from(reaches(x, offset.x) & reaches(y, offset.y)) << bit)
}

impl Grid {
    /// Moves a circle by `travel`, sliding along walls, in hops too short to pass through one.
    /// `arrive` sees each hop's end, and stops the move by returning false.
    pub(crate) fn slide(
        &self,
        from: DVec2,
        travel: DVec2,
        radius: f64,
        mut arrive: impl FnMut(DVec2) -> bool,
    ) -> DVec2 {
        // Nearly every move is well under one hop, and needs no root or division.
        let (hops, hop) = if travel.length_squared() < 0.24 * radius * radius {
            (1.0, travel)
        } else {
            let hops = (travel.length() / (0.5 * radius)).ceil().max(1.0);
            (hops, travel / hops)
        };
        let mut at = from;
        for _ in 0..(hops as u32).min(MOST_HOPS) {
            at = self.push_out(at + hop, radius);
            if !arrive(at) {
                break;
            }
        }
        at
    }

    /// Moves a circle whose centre is on an open tile clear of the walls around it.
    pub(crate) fn push_out(&self, mut centre: DVec2, radius: f64) -> DVec2 {
        let own = self.tile_at(centre);
        let mut near = sides_within(centre - self.centre_of(own), radius);
        if (centre - self.centre_of(own)).abs().max_element() + radius <= 0.5 {
            return centre;
        }
        let mut walls = self.walls_around(own);
        while walls & near != 0 {
            let next = (walls & near).trailing_zeros();
            // Each has one turn, in order.
            walls &= 0xfe << next;
            let (x, y) = NEIGHBOURS[next as usize];
            let wall = own.offset(x, y);
            let middle = self.centre_of(wall);
            let nearest = centre.clamp(middle - 0.5, middle + 0.5);
            let away = centre - nearest;
            if away.length_squared() < radius * radius {
                centre = nearest
                    + radius
                        * away.try_normalize().unwrap_or_else(|| (self.centre_of(own) - middle).normalize());
                near = sides_within(centre - self.centre_of(own), radius);
            }
        }
        centre
    }

    /// A bit for each of `NEIGHBOURS`.
    fn walls_around(&self, tile: Tile) -> u8 {
        let is_wall =
            |(bit, &(x, y)): (usize, &(i32, i32))| u8::from(!self.is_open(tile.offset(x, y))) << bit;
        match self.rows_around(tile) {
            Some(rows) => NEIGHBOURS.iter().enumerate().fold(0, |walls, (bit, &(x, y))| {
                walls | u8::from(rows[(y + 1) as usize][(x + 1) as usize]) << bit
            }),
            None => NEIGHBOURS.iter().enumerate().map(is_wall).sum(),
        }
    }

    /// How far a ray gets along a unit `direction` before it meets a wall, up to `most`.
    pub(crate) fn free_distance(&self, from: DVec2, direction: DVec2, most: f64) -> f64 {
        let mut tile = self.tile_at(from);
        let mut travelled = 0.0;
        while self.is_open(tile) && travelled < most {
            let edge = self.centre_of(tile) + 0.5 * direction.signum();
            let [x, y] = [0, 1].map(|axis| {
                if direction[axis] == 0.0 { most } else { (edge[axis] - from[axis]) / direction[axis] }
            });
            tile = if x < y {
                tile.offset(direction.x.signum() as i32, 0)
            } else {
                tile.offset(0, direction.y.signum() as i32)
            };
            travelled = x.min(y);
        }
        travelled.min(most)
    }

    pub(crate) fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.free_distance(from, direction, distance) >= distance
    }

    /// Where a circle aimed at `target` can stand: there, or on the nearest open tile.
    pub(crate) fn standing_room(&self, target: DVec2, radius: f64) -> DVec2 {
        if self.is_open(self.tile_at(target)) {
            self.push_out(target, radius)
        } else {
            self.centre_of(self.nearest_open(target))
        }
    }
}
