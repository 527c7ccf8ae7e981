use super::{fraction, integer, number, points, seconds, tiles};
use crate::arena::{Grid, Tile};
use crate::time::{Duration, Ease};
use crate::tuning::{Color, Name, Shape, Timebase};

fn arena_side() -> Shape {
    integer(1.0, f64::from(Grid::LONGEST_SIDE), (1.0, 101.0), "tiles")
}

section! {
    Arena {
        /// Columns.
        width: u32 = 25 => arena_side(), from_start;
        /// Rows.
        height: u32 = 25 => arena_side(), from_start;
        /// A level to play in, in place of a maze, relative to the tuning's file: `.tmx`, `.map`, `.csv` or `.txt`.
map: Option<Name> = None => Shape::File.optional(), from_start;
        /// For a Tiled map: the tile or object layer that holds the walls. Otherwise the one called walls or
/// collision, or the only tile layer.
wall_layer: Option<Name> = None => Shape::Text.optional(), from_start;
/// Tiles that are painted as walls, over the maze or the map.
walls: Vec<Tile> = Vec::new() => Shape::Tiles, from_start;
/// Tiles that are painted as floor.
floors: Vec<Tile> = Vec::new() => Shape::Tiles, from_start;
/// The side of the open square in the centre.
        clearing: u32 = 3 => integer(0.0, f64::from(Grid::LONGEST_SIDE), (0.0, 25.0), "tiles"), from_start;
        /// World time between new mazes. A map or a painted maze is never rebuilt.
        rebuild: Option<Duration> = Some(seconds(60.0))
            => Shape::duration(120.0).optional(), clock(Timebase::World);
        /// The height of the lowest walls; the others stand up to 0.4 taller.
        wall_height: f64 = 0.8 => number(0.05, 5.0, (0.1, 3.0), "tiles"), presentation;
        /// World time that walls take to rise out of the floor.
        rise: Duration = Duration::seconds(3.0) => Shape::duration(8.0), clock(Timebase::World);
        /// The shape of their rise.
        rise_ease: Ease = Ease::OUT_CUBIC => Shape::Ease;
        /// World time that the old walls take to sink when a new maze comes.
        sink: Duration = Duration::seconds(0.8) => Shape::duration(4.0), clock(Timebase::World), presentation;
        /// What the floor looks like.
        floor: Floor = Floor::Tiles => Shape::Choice(Floor::WORDS), presentation;
        /// The walls' colour in the first column.
        first_color: Color = Color::hex(0x1d8489) => Shape::Color, presentation;
        /// The walls' colour in the last column.
        last_color: Color = Color::hex(0x565ba8) => Shape::Color, presentation;
    }
}

impl Arena {
    pub(crate) fn is_painted(&self) -> bool {
        !(self.walls.is_empty() && self.floors.is_empty())
    }
}

keywords! {
    Floor {
        Tiles = "tiles",
        Water = "water",
    }
}

section! {
    Lightning {
        /// Strikes at intervals. A cued strike works regardless.
        enabled: bool = true => Shape::Toggle;
        /// World time from one warning to the next.
        interval: Duration = seconds(6.0) => Shape::duration(20.0), clock(Timebase::World);
        /// World time that a tile flashes red before the bolt.
        warning: Duration = seconds(2.0) => Shape::duration(5.0), clock(Timebase::World);
        /// The share of strikes that pick the player's tile.
        aimed: f64 = 0.4 => fraction();
        /// How far from the player the others fall.
        range: f64 = 5.0 => tiles(1024.0, 25.0);
        /// Damage to the player.
        damage: f64 = 25.0 => points();
        /// Damage to a zombie.
        zombie_damage: f64 = 80.0 => points();
        /// How hard the thunder shakes the camera.
        shake: f64 = 0.6 => fraction(), presentation;
    }
}
