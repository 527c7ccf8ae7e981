//! The few seconds of steps round the frame that is being judged.

use std::collections::VecDeque;
use std::ops::Range;

use glam::{UVec2, Vec2};
use timewright_sim::time::Flicks;

use crate::motion::{Pyramid, Step};
use crate::tint::Tint;

pub(super) struct Frame {
    pub time: Flicks,
    /// From the frame before.
    pub step: Step,
    pub tint: Tint,
    /// The opacity of the flash that would lead to it from the frame before.
    pub flash: f32,
    /// The picture changed out of all recognition here, and yet is of the same scene.
    pub is_burst: bool,
}

#[derive(Default)]
pub(super) struct Window {
    pub frames: VecDeque<Frame>,
    pub size: UVec2,
    /// The fewest black rows that any picture has had at both its top and its foot.
    bars: Option<usize>,
}

/// The camera, against that of an earlier frame.
#[derive(Clone, Copy)]
pub(super) struct Drift {
    /// In heights of the picture.
    pub shift: Vec2,
    pub magnification: f32,
}

impl Drift {
    pub const NONE: Self = Self { shift: Vec2::ZERO, magnification: 1.0 };

    pub fn then(self, step: &Step) -> Self {
        Self {
            shift: self.shift * step.magnification + step.shift,
            magnification: self.magnification * step.magnification,
        }
    }
}

impl Window {
    pub fn note_shape(&mut self, picture: &Pyramid) {
        self.size = picture.size();
        self.bars = Some(self.bars.map_or(picture.bars, |fewest| fewest.min(picture.bars)));
    }

    /// The share of the height that is no black bar.
    pub fn lit_share(&self) -> f32 {
        (1.0 - 2.0 * self.bars.unwrap_or_default() as f32 / self.size.y as f32).max(0.25)
    }

    pub fn span(&self, from: usize, to: usize) -> Flicks {
        self.frames[to].time - self.frames[from].time
    }

    pub fn is_new(&self, index: usize) -> bool {
        let step = &self.frames[index].step;
        !step.is_repeat && !step.is_lost
    }

    /// The frames from `first` on, for that long or until a cut.
    pub fn shot_from(&self, first: usize, length: Flicks) -> Range<usize> {
        let is_in = |&index: &usize| !self.frames[index].step.is_lost && self.span(first, index) <= length;
        first..first + (first..self.frames.len()).take_while(is_in).count()
    }

    /// The frames before `end` that show something new, the latest first, for that long or since a cut.
    pub fn new_before(&self, end: usize, length: Flicks) -> impl Iterator<Item = usize> + Clone {
        let is_in = move |&index: &usize| !self.frames[index].step.is_lost && self.span(index, end) <= length;
        (1..end).rev().take_while(is_in).filter(|&index| self.is_new(index))
    }

    /// Since the last frame before it that showed something new, or at most four frames.
    pub fn length_of(&self, index: usize) -> Flicks {
        let repeats =
            (1..index).rev().take(3).take_while(|&earlier| self.frames[earlier].step.is_repeat).count();
        self.span(index.saturating_sub(repeats + 1), index)
    }

    /// Whether lone frames are repeated anywhere in it, but for the freeze that may follow that frame.
    pub fn stutters(&self, contact: usize) -> bool {
        let is_lone = |index: usize| {
            self.frames[index].step.is_repeat && self.is_new(index - 1) && self.is_new(index + 1)
        };
        (2..self.frames.len() - 1).filter(|&index| index != contact + 1 && is_lone(index)).count() >= 3
    }

    /// How long each picture lasts as a rule, before that frame.
    pub fn cadence(&self, index: usize) -> Flicks {
        let mut lengths: Vec<_> = self
            .new_before(index + 1.min(self.frames.len() - 1 - index), super::BEHIND)
            .map(|own| self.length_of(own))
            .collect();
        lengths.sort();
        lengths
            .get(lengths.len() / 2)
            .copied()
            .unwrap_or(self.span(index.saturating_sub(1), index))
            .max(Flicks::from_millis(1))
    }
}

pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}
