use std::fmt;

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_sim::arena::{Routes, Tile};

use super::{Input, Output};

#[derive(clap::Args)]
pub struct Arena {
    #[command(flatten)]
    input: Input,
    /// Measure the shortest route between two tiles (repeatable)
    #[arg(long = "route", value_name = "X,Y:X,Y", value_parser = ends, allow_hyphen_values = true)]
    routes: Vec<[Tile; 2]>,
    #[command(flatten)]
    output: Output,
}

fn ends(text: &str) -> Result<[Tile; 2], &'static str> {
    let tile = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
    };
    let ends = text.split_once(':').and_then(|(from, to)| Some([tile(from)?, tile(to)?]));
    ends.ok_or("write two tiles as column,row:column,row, for example 0,0:12,12")
}

impl Arena {
    pub fn run(self) -> Result<(), Failure> {
        let timeline = self.input.open()?.timeline;
        let grid = &timeline.values().starting_grid();
        let routes = self.routes.iter().map(|&[from, to]| Routes::to(grid, to).length_from(from)).collect();
        for &tile in self.routes.as_flattened().iter().filter(|&&tile| !grid.is_open(tile)) {
            let place = if grid.index(tile).is_some() { "a wall" } else { "off the map" };
            eprintln!("warning: tile {},{} is {place}", tile.x, tile.y);
        }
        self.output.print(&Report {
            width: grid.width(),
            height: grid.height(),
            rows: grid.rows(),
            routes,
            ends: &self.routes,
        })
    }
}

#[derive(Serialize)]
struct Report<'a> {
    width: i32,
    height: i32,
    rows: Vec<String>,
    routes: Vec<Option<f64>>,
    #[serde(skip)]
    ends: &'a [[Tile; 2]],
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.rows.join("\n"))?;
        self.ends.iter().zip(&self.routes).try_for_each(|([from, to], length)| {
            let length = length.map_or("no route".into(), |length| format!("{length:.3} tiles"));
            writeln!(f, "{},{} to {},{}: {length}", from.x, from.y, to.x, to.y)
        })
    }
}
