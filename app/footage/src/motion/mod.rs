//! What changed from one picture to the next, told apart into the camera, the light and the action.

mod camera;
mod cells;
mod plane;
mod warp;

use glam::{UVec2, Vec2};

use self::camera::{Scale, Tracked};
pub(crate) use self::cells::{CELL, cells_of};
use self::cells::{Compared, Pair, discount_layers};
use self::plane::Plane;
pub(crate) use self::plane::Pyramid;
use crate::Region;

/// With fewer patches, a picture is too blank to say that it is another.
const FEWEST_PATCHES: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// How far the picture's middle moved, in its heights, and how many times larger it became.
    pub shift: Vec2,
    pub magnification: f32,
    /// For each cell, how much changed that neither those nor the light explain.
    pub action: Vec<f32>,
    /// Likewise, without the layers that the camera moves by more or by less.
    pub own_action: Vec<f32>,
    /// Nothing at all changed, as when a capture repeats a frame.
    pub is_repeat: bool,
    /// So much changed that the camera could not be followed well.
    pub is_doubted: bool,
    /// It shows something else, or nothing.
    pub is_lost: bool,
}

impl Step {
    pub fn still(size: UVec2) -> Self {
        let action = vec![0.0; cells_of(size).element_product() as usize];
        Self {
            shift: Vec2::ZERO,
            magnification: 1.0,
            own_action: action.clone(),
            action,
            is_repeat: false,
            is_doubted: false,
            is_lost: false,
        }
    }

    /// Action is looked for only in `region`.
    pub fn between(before: &Pyramid, after: &Pyramid, region: Option<Region>) -> Self {
        let ([old, new], still) = ([before, after].map(|own| &own.levels[0]), Self::still(after.size()));
        if is_repeat(&before.levels[1], &after.levels[1]) {
            return Self { is_repeat: true, ..still };
        }
        let Tracked { warp, found, patches, parallax } = camera::track(before, after, region);
        let (scale, cells) = (Scale::of(after, 0), cells_of(after.size()));
        let corners = (0..cells.y).flat_map(|y| (0..cells.x).map(move |x| UVec2::new(x, y) * CELL as u32));
        let (corners, whole) = (Vec::from_iter(corners), Compared { old, new, scale, warp });
        let pairs: Vec<_> = corners.iter().map(|&corner| whole.pair(corner)).collect();
        let means: Vec<_> = pairs.iter().flatten().map(Pair::means).collect();
        let gain = contrast_gain(&means);
        let is_watched =
            |corner: &UVec2| region.is_none_or(|own| own.contains(scale.share(corner.as_vec2())));
        let action = corners.iter().zip(&pairs).map(|(corner, pair)| {
            pair.as_ref().filter(|_| is_watched(corner)).map_or(0.0, |pair| pair.unexplained(gain, parallax))
        });
        let action: Vec<_> = action.collect();
        let mut own_action = action.clone();
        discount_layers(&mut own_action, &corners, whole, gain);
        let likeness = if patches >= FEWEST_PATCHES && found < 0.5 { correlation(&means) } else { 1.0 };
        let (is_doubted, is_lost) = (likeness < 0.8, likeness < 0.65 || !(0.1..8.0).contains(&gain));
        let (shift, magnification) = (-warp.at(Vec2::ZERO) * warp.magnification(), warp.magnification());
        if is_lost {
            Self { is_lost, is_doubted: true, ..still }
        } else {
            Self { shift, magnification, action, own_action, is_doubted, ..still }
        }
    }
}

fn is_repeat(before: &Plane, after: &Plane) -> bool {
    const LARGEST: f32 = 0.03;
    const USUAL: f32 = 0.0015;
    let (mut sums, mut most) = ([0.0_f32; 8], [0.0_f32; 8]);
    for (a, b) in before.values.as_chunks::<8>().0.iter().zip(after.values.as_chunks::<8>().0) {
        for lane in 0..8 {
            let change = (a[lane] - b[lane]).abs();
            (sums[lane], most[lane]) = (sums[lane] + change, most[lane].max(change));
        }
    }
    most.iter().all(|&most| most < LARGEST) && sums.iter().sum::<f32>() <= USUAL * after.values.len() as f32
}

/// A flash keeps the order of light and dark, and a cut to a scene that is much alike does not.
fn correlation(pairs: &[Vec2]) -> f32 {
    let middle = pairs.iter().sum::<Vec2>() / pairs.len().max(1) as f32;
    let offsets = pairs.iter().map(|own| *own - middle);
    let spread = offsets.clone().map(|own| own * own).sum::<Vec2>().element_product();
    offsets.map(Vec2::element_product).sum::<f32>() / spread.sqrt().max(1e-9)
}

/// The slope of the line through cells' means before and after, which figures and a HUD do not bend.
fn contrast_gain(means: &[Vec2]) -> f32 {
    /// Holds the gain at 1 in a picture of one brightness.
    const RIDGE: f32 = 2e-5;
    const BLACK: f32 = 0.02;
    let lit: Vec<_> = means.iter().filter(|own| own.max_element() > BLACK).collect();
    let (mut gain, mut bias, mut slack) = (1.0, 0.0, f32::INFINITY);
    for _ in 0..4 {
        let miss = |own: &Vec2| (own.y - gain * own.x - bias).abs();
        let (mut count, mut sum, mut squares) = (1e-6, Vec2::ZERO, Vec2::ZERO);
        for &&own in lit.iter().filter(|own| miss(own) <= slack) {
            (count, sum, squares) = (count + 1.0, sum + own, squares + own * own.x);
        }
        let middle = sum / count;
        let spread = squares / count - middle * middle.x + RIDGE;
        gain = spread.y / spread.x.max(RIDGE);
        bias = middle.y - gain * middle.x;
        let mut misses: Vec<_> = lit.iter().map(|own| (own.y - gain * own.x - bias).abs()).collect();
        if misses.is_empty() {
            break;
        }
        slack = 2.0 * *misses.select_nth_unstable_by(lit.len() / 2, f32::total_cmp).1 + 0.001;
    }
    gain
}
