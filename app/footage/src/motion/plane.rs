//! A picture's brightness, at several sizes.

use glam::{UVec2, Vec2};

use crate::Picture;
use crate::tint::Tint;

/// Each is half as wide as the one before.
pub(super) const LEVELS: usize = 4;

/// From 0 to 1, in rows.
pub(super) struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

/// What is kept of a picture, to compare it with the next.
pub(crate) struct Pyramid {
    pub(super) levels: [Plane; LEVELS],
    pub(crate) tint: Tint,
    /// How many rows at both the top and the bottom are black.
    pub(crate) bars: usize,
}

impl Pyramid {
    pub(crate) fn of(picture: &Picture) -> Self {
        const BLACK: f32 = 0.03;
        let luma = |[red, green, blue]: [u8; 3]| {
            (0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)) / 255.0
        };
        let (width, height) = (picture.size.x as usize, picture.size.y as usize);
        let sharp = Plane { width, height, values: picture.pixels().map(luma).collect() };
        let is_black = |row: &&[f32]| row.iter().all(|&value| value < BLACK);
        let rows = || sharp.values.chunks_exact(width);
        let bars = rows().take_while(is_black).count().min(rows().rev().take_while(is_black).count());
        let whole = sharp.blurred();
        let half = whole.halved();
        let quarter = half.halved();
        let eighth = quarter.halved();
        Self { levels: [whole, half, quarter, eighth], tint: Tint::of(picture), bars }
    }

    pub(crate) fn size(&self) -> UVec2 {
        UVec2::new(self.levels[0].width as u32, self.levels[0].height as u32)
    }
}

impl Plane {
    /// By 1, 2, 1 both ways, so that sampling between pixels loses little more.
    fn blurred(&self) -> Self {
        let Self { width, height, .. } = *self;
        let mut values = Vec::with_capacity(width * height);
        let mut column = vec![0.0; width + 2];
        for y in 0..height {
            let [above, own, below] = [y.saturating_sub(1), y, (y + 1).min(height - 1)].map(|y| self.row(y));
            for (sum, ((a, b), c)) in column[1..].iter_mut().zip(above.iter().zip(own).zip(below)) {
                *sum = a + 2.0 * b + c;
            }
            (column[0], column[width + 1]) = (column[1], column[width]);
            let sides = column.iter().zip(&column[1..]).zip(&column[2..]);
            values.extend(sides.map(|((a, b), c)| (a + 2.0 * b + c) / 16.0));
        }
        Self { width, height, values }
    }

    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            let pairs = |y| self.row(y).as_chunks::<2>().0.iter();
            values
                .extend(pairs(2 * y).zip(pairs(2 * y + 1)).map(|(a, b)| 0.25 * (a[0] + a[1] + b[0] + b[1])));
        }
        Self { width, height, values }
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    /// Fills `into` with the run of pixels that begins at `from`, between pixels. False if that leaves the plane.
    pub fn run(&self, from: Vec2, into: &mut [f32]) -> bool {
        let (x, y, count) = (from.x as usize, from.y as usize, into.len());
        if !(from.x >= 0.0
            && from.y >= 0.0
            && x.saturating_add(count) < self.width
            && y.saturating_add(1) < self.height)
        {
            return false;
        }
        let (right, down) = (from.x - x as f32, from.y - y as f32);
        let [above, below] = [y, y + 1].map(|y| &self.row(y)[x..=x + count]);
        for (index, value) in into.iter_mut().enumerate() {
            let [top, bottom] = [above, below].map(|row| row[index] + (row[index + 1] - row[index]) * right);
            *value = top + (bottom - top) * down;
        }
        true
    }

    /// Likewise, for pixels that lie `step` apart.
    pub fn stretched_run(&self, from: Vec2, step: Vec2, into: &mut [f32]) -> bool {
        /// In pixels, at the ends of the run.
        const UNSEEN: f32 = 0.04;
        let half = 0.5 * (into.len() - 1) as f32 * (step - Vec2::X);
        if half.abs().max_element() < UNSEEN {
            return self.run(from + half, into);
        }
        into.chunks_exact_mut(1).enumerate().all(|(index, value)| self.run(from + step * index as f32, value))
    }
}
