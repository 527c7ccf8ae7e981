//! The action in each cell of a picture: the change that neither the camera nor the light explains.

use glam::{UVec2, Vec2};

use super::camera::Scale;
use super::plane::Plane;
use super::warp::Warp;

/// The side of a cell, in pixels.
pub(crate) const CELL: usize = 8;
/// What compression does to a pixel of a picture that stands still.
const NOISE: f32 = 0.006;
/// In pixels: how far an edge may seem to move although it stands.
const LEAST_SLACK: f32 = 0.08;

pub(crate) fn cells_of(size: UVec2) -> UVec2 {
    (size / CELL as u32).max(UVec2::ONE)
}

/// A cell's pixels, with one more all round.
type Bordered = [[f32; CELL + 2]; CELL + 2];

/// Two pictures, and the camera's move between them.
#[derive(Clone, Copy)]
pub(super) struct Compared<'a> {
    pub old: &'a Plane,
    pub new: &'a Plane,
    pub scale: Scale,
    pub warp: Warp,
}

/// A cell, and what lay there before.
pub(super) struct Pair {
    was: Bordered,
    is: Bordered,
    /// In pixels.
    moved: f32,
}

impl Compared<'_> {
    /// `None` at the edge of either picture.
    pub fn pair(&self, corner: UVec2) -> Option<Pair> {
        let size = UVec2::new(self.new.width as u32, self.new.height as u32);
        if corner.min_element() == 0 || (corner + CELL as u32).cmpge(size).any() {
            return None;
        }
        let first = corner.as_vec2() - 1.0;
        let start = self.scale.source(&self.warp, first);
        let [across, down] = Vec2::AXES
            .map(|way| (self.scale.source(&self.warp, first + way * CELL as f32) - start) / CELL as f32);
        let mut was: Bordered = Default::default();
        let mut rows = was.iter_mut().enumerate();
        let is_seen = rows.all(|(row, into)| self.old.stretched_run(start + down * row as f32, across, into));
        let row = |row: usize| {
            let run = &self.new.row(corner.y as usize - 1 + row)[corner.x as usize - 1..];
            *run.first_chunk().expect("the cell lies inside")
        };
        is_seen.then(|| Pair { was, is: std::array::from_fn(row), moved: (start - first).length() })
    }
}

fn mean(cell: &Bordered) -> f32 {
    let mut sums = [0.0; CELL];
    for row in &cell[1..=CELL] {
        (0..CELL).for_each(|column| sums[column] += row[column + 1]);
    }
    sums.iter().sum::<f32>() / (CELL * CELL) as f32
}

/// Not `f32::max`, whose care for NaN costs more than the comparison.
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Pair {
    /// Before, and after.
    pub fn means(&self) -> Vec2 {
        Vec2::new(mean(&self.was), mean(&self.is))
    }

    /// The mean change of its pixels, beyond a change of its whole brightness and what a slip of the camera's move would
    /// give. `parallax` is that slip, in pixels.
    pub fn unexplained(&self, gain: f32, parallax: f32) -> f32 {
        let Self { was, is, moved } = self;
        let slack = LEAST_SLACK + (0.2 * moved).min(0.03 * moved + 3.0 * parallax);
        let lift = mean(is) - gain * mean(was);
        let mut sums = [0.0; CELL];
        for y in 1..=CELL {
            for x in 1..=CELL {
                let slope = |own: &Bordered| {
                    0.5 * ((own[y][x + 1] - own[y][x - 1]).abs() + (own[y + 1][x] - own[y - 1][x]).abs())
                };
                let change = (is[y][x] - gain * was[y][x] - lift).abs();
                sums[x - 1] += larger(change - NOISE - slack * larger(slope(is), gain * slope(was)), 0.0);
            }
        }
        sums.iter().sum::<f32>() / (CELL * CELL) as f32
    }
}

/// Takes out of `action` the layers at other depths, such as a backdrop or a HUD. Each moves by a share of the camera's
/// move, and explains too many cells to be a figure.
pub(super) fn discount_layers(action: &mut [f32], corners: &[UVec2], whole: Compared<'_>, gain: f32) {
    const SHARES: [f32; 14] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 1.25, 1.5, 1.8, 2.2, 3.0, 5.0];
    const MOST_LAYERS: usize = 3;
    const TRIED: usize = 32;
    /// In cells of the whole picture.
    const LEAST_LAYER: f32 = 0.025;
    const BUSY: f32 = 0.001;
    let farthest = [Vec2::splat(-0.4), Vec2::splat(0.4)].map(|place| whole.warp.at(place).length());
    let pixels = farthest[0].max(farthest[1]) * whole.scale.height;
    if pixels < 2.0 * LEAST_SLACK {
        return;
    }
    for _ in 0..MOST_LAYERS {
        let busy: Vec<_> = (0..action.len()).filter(|&cell| action[cell] > BUSY).collect();
        let stride = busy.len().div_ceil(TRIED).max(1);
        let left = |share: f32, cell: usize| {
            let layer = Compared { warp: whole.warp.times(share), ..whole };
            layer.pair(corners[cell]).map_or(action[cell], |pair| pair.unexplained(gain, 0.05))
        };
        let explained = |share: f32| {
            busy.iter().step_by(stride).filter(|&&cell| left(share, cell) < 0.2 * action[cell]).count()
                * stride
        };
        let best = SHARES.into_iter().map(|share| (explained(share), share)).max_by_key(|own| own.0);
        let least = (LEAST_LAYER * action.len() as f32).max(0.25 * busy.len() as f32);
        let Some((_, share)) = best.filter(|own| own.0 as f32 >= least) else { return };
        let lefts: Vec<_> = busy.iter().map(|&cell| left(share, cell)).collect();
        busy.into_iter().zip(lefts).for_each(|(cell, left)| action[cell] = action[cell].min(left));
    }
}
