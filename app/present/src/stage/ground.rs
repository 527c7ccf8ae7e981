//! The floor, the walls' heights, and the parapet round the edge.

use std::sync::Arc;

use glam::{Affine3A, Quat, UVec2, Vec3, Vec3Swizzles};
use timewright_playback::FightMoment;
use timewright_render::{Frame, Glow, Ground, Mesh};
use timewright_sim::arena::{Grid, Tile};
use timewright_sim::world::{Fight, Walls};

use super::figures::rig::Limb;
use super::on_floor;

const STONE: Vec3 = Vec3::new(0.2, 0.19, 0.23);
const LANTERN: Vec3 = Vec3::new(3.2, 1.5, 0.45);

/// Keeps the last ground, because the renderer uploads one again whenever it gets another.
#[derive(Default)]
pub struct Cache(Option<(CacheKey, Arc<Ground>)>);

/// All that a ground depends on.
#[derive(PartialEq)]
struct CacheKey {
    grids: (Arc<Grid>, Option<Arc<Grid>>),
    round: u32,
    seed: i64,
    wall_height: f64,
}

impl Cache {
    pub fn of(&mut self, world: &Fight) -> Arc<Ground> {
        let walls = world.walls();
        let tuning = world.tuning();
        let sinking = walls.previous.as_ref().map(|previous| previous.0.clone());
        let grids = (walls.grid.clone(), sinking);
        let key =
            CacheKey { grids, round: walls.round, seed: tuning.seed, wall_height: tuning.arena.wall_height };
        self.0.take_if(|kept| kept.0 != key);
        self.0.get_or_insert_with(|| (key, Arc::new(build(world)))).1.clone()
    }
}

fn build(world: &Fight) -> Ground {
    let walls = world.walls();
    let tuning = world.tuning();
    let standing = Walls::heights(tuning, &walls.grid, walls.round);
    let sinking =
        walls.previous.iter().flat_map(|previous| Walls::heights(tuning, &previous.0, walls.round - 1));
    let heights = standing.into_iter().zip(sinking.chain(std::iter::repeat(0.0)));
    Ground {
        size: UVec2::new(walls.grid.width() as u32, walls.grid.height() as u32),
        corner: corners(world).0.xz(),
        heights: heights.map(|(standing, sinking)| [standing as f32, sinking as f32]).collect(),
    }
}

/// The outer corners of the first tile and the last.
pub fn corners(world: &Fight) -> (Vec3, Vec3) {
    let grid = &world.walls().grid;
    let last = Tile::new(grid.width() - 1, grid.height() - 1);
    (on_floor(grid.centre_of(Tile::new(0, 0)) - 0.5), on_floor(grid.centre_of(last) + 0.5))
}

/// Shows where the map ends, with a lantern on each corner.
pub fn parapet(frame: &mut Frame, moment: &FightMoment<'_>) {
    let (low, high) = corners(moment.now);
    let middle = 0.5 * (low + high);
    let half = 0.5 * (high - low) + Vec3::new(0.25, 0.0, 0.25);
    let mut stone = Limb::new(&mut frame.solids, Affine3A::from_translation(middle));
    for side in [-1.0, 1.0] {
        // A block's ends are rounded in proportion to its length, so the rails are rods.
        for (at, turn, length) in [
            (Vec3::X * side * half.x, Quat::from_rotation_x(std::f32::consts::FRAC_PI_2), half.z),
            (Vec3::Z * side * half.z, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2), half.x),
        ] {
            stone.joint(at + 0.04 * Vec3::Y, turn).add(
                Mesh::Rod,
                Vec3::ZERO,
                Vec3::new(0.42, 2.0 * length, 0.42),
                STONE,
            );
        }
        for corner in [-1.0, 1.0].map(|end| half * Vec3::new(side, 0.0, end)) {
            stone.add(Mesh::Block, corner + 0.4 * Vec3::Y, Vec3::new(0.56, 1.1, 0.56), STONE);
            stone.add(Mesh::Block, corner + 1.1 * Vec3::Y, Vec3::splat(0.3), STONE).glow = LANTERN;
            stone.add(Mesh::Cone, corner + 1.37 * Vec3::Y, Vec3::new(0.6, 0.26, 0.6), STONE);
            frame.glows.push(Glow::dot(middle + corner + 1.1 * Vec3::Y, 1.1, 0.16 * LANTERN));
        }
    }
}
