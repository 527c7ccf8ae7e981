//! Follows patches from one picture back into another, from coarse to fine, and lets them vote on the camera's move.

use glam::{Mat2, Vec2};

use super::plane::{LEVELS, Plane, Pyramid};
use super::warp::{Vote, Warp};
use crate::Region;

/// In pixels of its level: a patch's side, and how far apart patches lie on each level.
const PATCH: usize = 8;
const SPACING: [usize; 3] = [28, 15, 9];
/// A patch with less contrast is blank.
const FAINTEST: f32 = 0.004;
/// The correlation from which two patches show the same thing.
const ALIKE: f32 = 0.8;
/// In pixels of its level.
const SLACK: f32 = 0.6;
/// How much more a patch counts in the region that the designer has marked.
const MARKED: f32 = 4.0;

pub(super) struct Tracked {
    pub warp: Warp,
    /// The share of the patches that were found again.
    pub found: f32,
    /// How many were not blank, in the later picture.
    pub patches: usize,
    /// In pixels: how far the warp misses many of those that it explains, as it does things at other depths.
    pub parallax: f32,
}

/// From the pixels of a level to places, and back.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    middle: Vec2,
    pub height: f32,
}

impl Scale {
    pub fn of(pyramid: &Pyramid, level: usize) -> Self {
        let size = pyramid.size().as_vec2() / (1 << level) as f32;
        Self { middle: 0.5 * size - 0.5, height: size.y }
    }

    pub fn place(self, pixel: Vec2) -> Vec2 {
        (pixel - self.middle) / self.height
    }

    /// As shares of the picture's width and height.
    pub fn share(self, pixel: Vec2) -> Vec2 {
        (pixel + 0.5) / (2.0 * self.middle + 1.0)
    }

    /// Where the pixel lay in the picture before.
    pub fn source(self, warp: &Warp, pixel: Vec2) -> Vec2 {
        pixel + warp.at(self.place(pixel)) * self.height
    }
}

pub(super) fn track(before: &Pyramid, after: &Pyramid, region: Option<Region>) -> Tracked {
    let near = follow(before, after, region, Warp::default());
    if near.found > 0.85 || near.patches == 0 {
        return near;
    }
    let [shifted, zoomed] = searched(before, after);
    let mut best = near;
    for guess in [shifted, zoomed] {
        let far = (best.found < 0.85).then(|| follow(before, after, region, guess));
        best = far.filter(|far| far.found > best.found + 0.03).unwrap_or(best);
    }
    best
}

fn follow(before: &Pyramid, after: &Pyramid, region: Option<Region>, mut warp: Warp) -> Tracked {
    let (mut votes, mut patches) = (Vec::new(), 0);
    for (level, spacing) in SPACING.into_iter().enumerate().rev() {
        let (plane, scale) = (&after.levels[level], Scale::of(after, level));
        let starts = |length: usize| {
            let room = length.saturating_sub(PATCH + 3);
            (1 + room % spacing / 2..=room).step_by(spacing)
        };
        let corners = starts(plane.height).flat_map(|y| starts(plane.width).map(move |x| [x, y]));
        (votes, patches) = (Vec::new(), 0);
        for patch in corners.filter_map(|corner| Patch::at(plane, corner)) {
            let is_marked = region.is_some_and(|region| region.contains(scale.share(patch.middle())));
            let Some(found) = patch.find(&before.levels[level], scale, &warp) else { continue };
            patches += 1;
            votes.extend(found.map(|vote| Vote { weight: if is_marked { MARKED } else { 1.0 }, ..vote }));
        }
        if !votes.is_empty() {
            warp = Warp::elected(&votes, warp, SLACK / scale.height);
        }
    }
    let errors = votes.iter().map(|vote| vote.error(&warp) * after.size().y as f32);
    let mut errors: Vec<_> = errors.filter(|&error| error < 4.0 * SLACK).collect();
    errors.sort_by(f32::total_cmp);
    let parallax = errors.get(errors.len() * 4 / 5).copied().unwrap_or_default();
    Tracked { warp, found: errors.len() as f32 / patches.max(1) as f32, patches, parallax }
}

/// Tries every shift and zoom on the smallest level, for a jolt that is too large to follow.
/// Gives the best shift, and the best with a zoom.
fn searched(before: &Pyramid, after: &Pyramid) -> [Warp; 2] {
    const FARTHEST: usize = 5;
    let ([old, new], scale) =
        ([before, after].map(|own| &own.levels[LEVELS - 1]), Scale::of(after, LEVELS - 1));
    let mut bests = [(f32::MIN, Warp::default()); 2];
    let inside = |length: usize| FARTHEST..length.saturating_sub(FARTHEST);
    let own = normalised(
        inside(new.height)
            .flat_map(|y| new.row(y).get(inside(new.width)).unwrap_or_default())
            .copied()
            .collect(),
    );
    for growth in [0.0, -0.08, -0.16, -0.24, -0.32, 0.1, 0.22] {
        let best = &mut bests[usize::from(growth != 0.0)];
        let zoom = Warp::new(Vec2::ZERO, growth, 0.0);
        let sample = |index: usize| {
            let source =
                scale.source(&zoom, Vec2::new((index % old.width) as f32, (index / old.width) as f32));
            let mut value = [0.0];
            old.run(
                source.clamp(
                    Vec2::ZERO,
                    Vec2::new(old.width as f32, old.height as f32).max(Vec2::splat(2.0)) - 1.01,
                ),
                &mut value,
            );
            value[0]
        };
        let zoomed = Plane { values: (0..old.values.len()).map(sample).collect(), ..*old };
        for [x, y] in (0..=2 * FARTHEST).flat_map(|y| (0..=2 * FARTHEST).map(move |x| [x, y])) {
            let (width, mut sums) = (inside(new.width).len(), [0.0; 3]);
            for (row, own) in own.chunks_exact(width.max(1)).enumerate() {
                for (value, own) in zoomed.row(y + row)[x..x + width].iter().zip(own) {
                    sums = [sums[0] + value * own, sums[1] + value, sums[2] + value * value];
                }
            }
            let likeness = sums[0] / (sums[2] - sums[1] * sums[1] / own.len().max(1) as f32).max(1e-6).sqrt();
            if likeness > best.0 {
                let shift = (Vec2::new(x as f32, y as f32) - FARTHEST as f32) / scale.height;
                *best = (likeness, Warp::new(shift * (1.0 + growth), growth, 0.0));
            }
        }
    }
    bests.map(|best| best.1)
}

fn normalised(values: Vec<f32>) -> Vec<f32> {
    let mean = values.iter().sum::<f32>() / values.len().max(1) as f32;
    values.into_iter().map(|value| value - mean).collect()
}

type Pixels = [f32; PATCH * PATCH];

/// Takes out their mean, and gives the length of what is left.
fn centre(pixels: &mut Pixels) -> f32 {
    let mean = dot(pixels, &[1.0; _]) / pixels.len() as f32;
    pixels.iter_mut().for_each(|value| *value -= mean);
    dot(pixels, pixels).sqrt()
}

/// Column by column, which the compiler can do side by side.
fn dot(a: &Pixels, b: &Pixels) -> f32 {
    let mut sums = [0.0; PATCH];
    for (a, b) in a.as_chunks::<PATCH>().0.iter().zip(b.as_chunks::<PATCH>().0) {
        (0..PATCH).for_each(|column| sums[column] += a[column] * b[column]);
    }
    sums.iter().sum()
}

/// Its mean and its contrast are taken out, so that a flash does not change it.
struct Patch {
    corner: Vec2,
    pixels: Pixels,
    contrast: f32,
    slopes: [Pixels; 2],
    /// Of the slopes.
    moments: Mat2,
}

impl Patch {
    /// `None` if it is blank.
    fn at(plane: &Plane, [x, y]: [usize; 2]) -> Option<Self> {
        let block = |x: usize, y: usize| {
            let mut pixels = [0.0; PATCH * PATCH];
            for (row, into) in pixels.chunks_exact_mut(PATCH).enumerate() {
                into.copy_from_slice(&plane.row(y + row)[x..x + PATCH]);
            }
            pixels
        };
        let mut pixels = block(x, y);
        let contrast = Some(centre(&mut pixels)).filter(|&contrast| contrast > FAINTEST * PATCH as f32)?;
        let mut slopes = [[block(x + 1, y), block(x - 1, y)], [block(x, y + 1), block(x, y - 1)]].map(
            |[ahead, behind]| -> Pixels { std::array::from_fn(|index| 0.5 * (ahead[index] - behind[index])) },
        );
        slopes.iter_mut().for_each(|slope| _ = centre(slope));
        let [across, down] = &slopes;
        let mixed = dot(across, down);
        let moments = Mat2::from_cols_array(&[dot(across, across), mixed, mixed, dot(down, down)]);
        Some(Self { corner: Vec2::new(x as f32, y as f32), pixels, contrast, slopes, moments })
    }

    fn middle(&self) -> Vec2 {
        self.corner + 0.5 * (PATCH - 1) as f32
    }

    /// Lucas and Kanade's search, from where `guess` puts it. `None` if it lay outside, and no vote if it is not there.
    fn find(&self, before: &Plane, scale: Scale, guess: &Warp) -> Option<Option<Vote>> {
        const ROUNDS: usize = 5;
        let source = |pixel: Vec2| scale.source(guess, pixel);
        let (start, middle) = (source(self.corner), source(self.middle()));
        let [across, down] = [Vec2::X, Vec2::Y].map(|way| source(self.middle() + way) - middle);
        let trace = self.moments.x_axis.x + self.moments.y_axis.y;
        let solver = (self.moments + Mat2::IDENTITY * (0.02 * trace + 1e-9)).inverse();
        let (mut offset, mut likeness) = (Vec2::ZERO, 0.0);
        for round in 0..ROUNDS {
            let mut pixels = [0.0; PATCH * PATCH];
            let mut rows = pixels.chunks_exact_mut(PATCH).enumerate();
            if !rows.all(|(row, into)| before.stretched_run(start + offset + down * row as f32, across, into))
            {
                return (round > 0).then_some(None);
            }
            let gain = self.contrast / centre(&mut pixels).max(1e-6);
            likeness = gain * dot(&pixels, &self.pixels) / (self.contrast * self.contrast);
            let misses: Pixels = std::array::from_fn(|index| gain * pixels[index] - self.pixels[index]);
            let step = (solver * Vec2::from(self.slopes.each_ref().map(|slope| dot(slope, &misses))))
                .clamp_length_max(1.5);
            offset -= step;
            if step.length() < 0.03 {
                break;
            }
        }
        let strongest = 0.5 * trace + (0.25 * trace * trace - self.moments.determinant()).max(0.0).sqrt();
        Some((likeness > ALIKE).then(|| Vote {
            place: scale.place(self.middle()),
            shift: (middle + offset - self.middle()) / scale.height,
            sureness: self.moments * strongest.max(1e-9).recip(),
            weight: 1.0,
        }))
    }
}
