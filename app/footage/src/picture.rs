//! A picture to measure, and a part of one.

use std::str::FromStr;

use glam::{UVec2, Vec2};
use timewright_sim::time::Flicks;

/// Rows of sRGB pixels, from the top.
pub struct Picture {
    pub time: Flicks,
    pub size: UVec2,
    /// Three or four to a pixel. A fourth is ignored.
    pub bytes: Vec<u8>,
}

impl Picture {
    /// What is measured fits in this, either way up.
    pub const MEASURED: UVec2 = UVec2::new(480, 270);

    fn depth(&self) -> usize {
        self.bytes.len() / self.size.element_product() as usize
    }

    pub(crate) fn pixels(&self) -> impl Iterator<Item = [u8; 3]> {
        self.bytes.chunks_exact(self.depth()).map(|pixel| [pixel[0], pixel[1], pixel[2]])
    }

    /// Those at these places in reading order.
    pub(crate) fn pixels_at(&self, places: &[u32]) -> impl Iterator<Item = [u8; 3]> {
        let depth = self.depth();
        places
            .iter()
            .map(move |&place| std::array::from_fn(|channel| self.bytes[depth * place as usize + channel]))
    }
}

/// Corners, as shares of the picture's width and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub min: Vec2,
    pub max: Vec2,
}

impl Region {
    /// Any less holds too few pixels to measure.
    const LEAST_SIDE: f32 = 0.05;

    /// `None` if it is too small.
    pub fn between(a: Vec2, b: Vec2) -> Option<Self> {
        let [min, max] = [a.min(b), a.max(b)].map(|corner| corner.clamp(Vec2::ZERO, Vec2::ONE));
        (max - min).cmpge(Vec2::splat(Self::LEAST_SIDE)).all().then_some(Self { min, max })
    }

    pub fn contains(&self, share: Vec2) -> bool {
        share.cmpge(self.min).all() && share.cmple(self.max).all()
    }
}

impl std::fmt::Display for Region {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let middle = 0.5 * (self.min + self.max);
        let third = |share: f32| ((3.0 * share) as usize).min(2);
        match (third(middle.y), third(middle.x)) {
            _ if (self.max - self.min).element_product() > 0.6 => f.write_str("over most of it"),
            (1, 1) => f.write_str("in its middle"),
            (row, column) => {
                let place = [["top", "", "bottom"][row], ["left", "", "right"][column]].join(" ");
                write!(f, "at its {}", place.trim())
            }
        }
    }
}

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shares =
            text.split(',').map(|part| part.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share)));
        let region = match shares.collect::<Option<Vec<f32>>>().as_deref() {
            Some(&[left, top, right, bottom]) => {
                Self::between(Vec2::new(left, top), Vec2::new(right, bottom))
            }
            _ => None,
        };
        region.ok_or(
            "write left,top,right,bottom as shares of the picture, at least 0.05 apart: 0.2,0.3,0.7,0.9",
        )
    }
}
