//! The grid, the maze generator, routes and collision.

mod collision;
mod grid;
mod maze;
mod moving_ai;
mod route;

pub use grid::{Grid, Tile};
pub use route::Routes;
