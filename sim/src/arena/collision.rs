//! Circles against the grid. A wall blocks its whole tile, and so does everything off the map.

use glam::DVec2;

use super::Grid;

/// Sides before corners: a circle pushed out of a flat wall no longer catches on its seams.
const NEIGHBOURS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
/// Over ten times across the largest arena. A curve of huge values would otherwise hold one step up for minutes.
const MOST_HOPS: u32 = 1 << 18;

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
        if (centre - self.centre_of(own)).abs().max_element() + radius <= 0.5 {
            return centre;
        }
        for wall in NEIGHBOURS.iter().map(|&(x, y)| own.offset(x, y)).filter(|&tile| !self.is_open(tile)) {
            let middle = self.centre_of(wall);
            let nearest = centre.clamp(middle - 0.5, middle + 0.5);
            let away = centre - nearest;
            if away.length_squared() < radius * radius {
                centre = nearest + radius * away.normalize_or((self.centre_of(own) - middle).normalize());
            }
        }
        centre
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
