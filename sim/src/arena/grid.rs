use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::rounding::floor;
use crate::tuning::Arena;

/// Column `x` and row `y`, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }
}

impl From<[i32; 2]> for Tile {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Tile> for [i32; 2] {
    fn from(tile: Tile) -> Self {
        [tile.x, tile.y]
    }
}

/// Walls and open floor; at least one tile is open. Points on the floor are (x, z) in world space.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Grid {
    width: i32,
    height: i32,
    walls: Vec<bool>,
}

impl Grid {
    pub const LONGEST_SIDE: u32 = 1024;

    pub(crate) fn open(width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, Self::LONGEST_SIDE) as i32);
        Self { width, height, walls: vec![false; (width * height) as usize] }
    }

    pub fn check_size(width: usize, height: usize) -> Result<(), String> {
        let longest = Self::LONGEST_SIDE as usize;
        if width.max(height) > longest {
            return Err(format!("a {width}×{height} arena is past the limit of {longest}×{longest}"));
        }
        Ok(())
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// The tile's place in row order; `None` off the map.
    pub fn index(&self, tile: Tile) -> Option<usize> {
        let inside = (0..self.width).contains(&tile.x) && (0..self.height).contains(&tile.y);
        inside.then(|| (tile.y * self.width + tile.x) as usize)
    }

    /// False off the map, too.
    pub fn is_open(&self, tile: Tile) -> bool {
        self.index(tile).is_some_and(|index| !self.walls[index])
    }

    /// Which of the nine tiles are walls; `None` on the map's edge and off it.
    pub(super) fn rows_around(&self, tile: Tile) -> Option<[[bool; 3]; 3]> {
        let inside = (1..self.width - 1).contains(&tile.x) && (1..self.height - 1).contains(&tile.y);
        let row =
            |y: i32| self.walls[((tile.y + y) * self.width + tile.x - 1) as usize..].first_chunk().copied();
        if inside { Some([row(-1)?, row(0)?, row(1)?]) } else { None }
    }

    pub(super) fn set_wall(&mut self, tile: Tile, wall: bool) {
        if let Some(index) = self.index(tile) {
            self.walls[index] = wall;
        }
    }

    /// With the tuning's painted tiles. The tile nearest the origin stays open if no other would.
    pub(crate) fn painted(self: &Arc<Self>, arena: &Arena) -> Arc<Self> {
        if !arena.is_painted() {
            return self.clone();
        }
        let mut grid = Self::clone(self);
        for &tile in arena.walls.iter() {
            grid.set_wall(tile, true);
        }
        for &tile in arena.floors.iter() {
            grid.set_wall(tile, false);
        }
        if !grid.walls.contains(&false) {
            grid.set_wall(grid.tile_at(DVec2::ZERO), false);
        }
        Arc::new(grid)
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Tile::new(x, y)))
    }

    pub fn centre_of(&self, tile: Tile) -> DVec2 {
        DVec2::new(f64::from(tile.x - self.width / 2), f64::from(tile.y - self.height / 2))
    }

    pub fn tile_at(&self, point: DVec2) -> Tile {
        Tile::new(floor(point.x + 0.5) + self.width / 2, floor(point.y + 0.5) + self.height / 2)
    }

    /// The open tile whose centre is nearest to `point`.
    pub fn nearest_open(&self, point: DVec2) -> Tile {
        let corners =
            [Tile::new(0, 0), Tile::new(self.width - 1, self.height - 1)].map(|tile| self.centre_of(tile));
        let on_map = point.clamp(corners[0], corners[1]);
        let middle = self.tile_at(on_map);
        if point == self.centre_of(middle) && self.is_open(middle) {
            return middle;
        }
        let mut best = (f64::INFINITY, middle);
        for ring in 0..self.width.max(self.height) {
            let gap = (f64::from(ring) - 0.5).max(0.0);
            if best.0 <= point.distance_squared(on_map) + gap * gap {
                break;
            }
            let sides = (-ring..=ring)
                .flat_map(|along| [(along, -ring), (along, ring), (-ring, along), (ring, along)]);
            for tile in sides.map(|(x, y)| middle.offset(x, y)).filter(|&tile| self.is_open(tile)) {
                let distance = self.centre_of(tile).distance_squared(point);
                if distance < best.0 {
                    best = (distance, tile);
                }
            }
        }
        best.1
    }

    /// A row of text for each row of tiles: `#` is a wall and `.` is floor.
    pub fn rows(&self) -> Vec<String> {
        let row = |walls: &[bool]| walls.iter().map(|&wall| if wall { '#' } else { '.' }).collect();
        self.walls.chunks(self.width as usize).map(row).collect()
    }
}

impl TryFrom<Vec<String>> for Grid {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let (width, height) = (rows.first().map_or(0, String::len), rows.len());
        Self::check_size(width, height)?;
        if rows.iter().any(|row| row.len() != width || row.contains(|tile| tile != '#' && tile != '.')) {
            return Err("the arena's rows must be equally long, and hold only # and .".into());
        }
        let walls: Vec<_> = rows.iter().flat_map(|row| row.bytes()).map(|tile| tile == b'#').collect();
        if !walls.contains(&false) {
            return Err("the arena has no open tile".into());
        }
        Ok(Self { width: width as i32, height: height as i32, walls })
    }
}

impl From<Grid> for Vec<String> {
    fn from(grid: Grid) -> Self {
        grid.rows()
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}
