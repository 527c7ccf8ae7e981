//! A picture's colours, block by block, and the flash that would turn one picture's into another's.

use glam::{UVec2, UVec3, Vec3};

use crate::Picture;
use crate::hits::median;

/// They are so large that a shake or a zoom hardly changes them.
const BLOCKS: UVec2 = UVec2::new(8, 6);
/// A block that stays darker than this is a black bar.
const BLACK: f32 = 0.02;
/// A picture darkens by this much for many other reasons.
const LEAST_DARKENING: f32 = 0.15;

/// Each block's mean, from 0 to 1.
#[derive(Clone)]
pub(crate) struct Tint(Vec<Vec3>);

impl Tint {
    pub fn of(picture: &Picture) -> Self {
        const SAMPLES: u32 = 12;
        let block = |block: u32| {
            let corner = UVec2::new(block % BLOCKS.x, block / BLOCKS.x) * SAMPLES;
            let place = |nth: u32| {
                let pixel = (2 * (corner + UVec2::new(nth % SAMPLES, nth / SAMPLES)) + 1) * picture.size
                    / (2 * BLOCKS * SAMPLES);
                pixel.y * picture.size.x + pixel.x
            };
            let places: Vec<_> = (0..SAMPLES * SAMPLES).map(place).collect();
            let sum: UVec3 = picture.pixels_at(&places).map(|pixel| UVec3::from(pixel.map(u32::from))).sum();
            sum.as_vec3() / (255 * places.len()) as f32
        };
        Self((0..BLOCKS.element_product()).map(block).collect())
    }

    /// In each channel, the median over the blocks, so that a HUD or a burst of sparks counts for nothing.
    fn usual(&self, before: &Self, of: impl Fn(Vec3, Vec3) -> Vec3) -> Vec3 {
        let lit = before.0.iter().zip(&self.0).filter(|(was, is)| was.max(**is).max_element() > BLACK);
        let values: Vec<_> = lit.map(|(&was, &is)| of(was, is)).collect();
        Vec3::from([0, 1, 2].map(|channel| median(values.iter().map(|own| own[channel]))))
    }

    /// The least opacity of one colour over `before` that gives this. It is exact for a colour with a full or an empty channel.
    pub fn opacity_over(&self, before: &Self) -> f32 {
        let lift = self.usual(before, |was, is| (is - was) / (1.0 - was).max(Vec3::splat(0.1))).max_element();
        let fall = self.usual(before, |was, is| (was - is) / was.max(Vec3::splat(0.1))).max_element();
        lift.max(if fall > LEAST_DARKENING { fall } else { 0.0 }).clamp(0.0, 1.0)
    }

    pub fn color_over(&self, before: &Self, opacity: f32) -> Vec3 {
        self.usual(before, |was, is| was + (is - was) / opacity.max(1e-3)).clamp(Vec3::ZERO, Vec3::ONE)
    }
}
