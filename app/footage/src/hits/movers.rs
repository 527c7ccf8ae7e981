//! The cells that moved before a contact, and how fast each moves after it.

use std::cell::OnceCell;
use std::ops::Range;

use glam::IVec2;

use super::window::{Drift, Window};
use crate::motion::{CELL, cells_of};

/// Less change in a cell is noise.
const FAINTEST: f32 = 0.0008;
/// A cell with this much change is wholly in motion.
const PLAIN: f32 = 0.006;

/// About how many cells are in motion.
pub(super) fn bulk(map: &[f32]) -> f32 {
    map.iter().map(|change| ((change - FAINTEST) / PLAIN).clamp(0.0, 1.0)).sum()
}

/// The values below which those shares of the weight lie.
pub(super) fn quantiles<const N: usize>(
    shares: [f32; N],
    weighted: impl Iterator<Item = (f32, f32)>,
) -> [f32; N] {
    let mut all: Vec<_> = weighted.collect();
    // No value is negative, so its bits are in its order.
    all.sort_unstable_by_key(|own| own.0.to_bits());
    let whole: f32 = all.iter().map(|own| own.1).sum();
    shares.map(|share| {
        let mut left = share * whole;
        let reached = all.iter().find(|own| {
            left -= own.1;
            left <= 0.0
        });
        reached.or(all.last()).map_or(0.0, |own| own.0)
    })
}

pub(super) struct Mover {
    cell: IVec2,
    /// Up to 1, for the cells that change most.
    pub weight: f32,
    /// Round it, before the contact.
    change: f32,
}

/// The action of each frame from a contact on, where the camera saw it before that frame's own jolt.
pub(super) struct Actions<'a> {
    window: &'a Window,
    cells: IVec2,
    contact: usize,
    is_jolted: bool,
    frames: Vec<(Drift, OnceCell<Vec<f32>>)>,
}

impl<'a> Actions<'a> {
    pub fn from(window: &'a Window, shot: Range<usize>, is_jolted: bool) -> Self {
        let frames = shot.clone().scan(Drift::NONE, |drift, index| {
            *drift = drift.then(&window.frames[index].step);
            Some((*drift, OnceCell::new()))
        });
        Self {
            window,
            cells: cells_of(window.size).as_ivec2(),
            contact: shot.start,
            is_jolted,
            frames: frames.collect(),
        }
    }

    fn as_seen(&self, index: usize) -> &[f32] {
        let step = &self.window.frames[index].step;
        if self.is_jolted { &step.own_action } else { &step.action }
    }

    fn steadied(&self, index: usize) -> &[f32] {
        let ((drift, map), size) = (&self.frames[index - self.contact], self.window.size.as_vec2());
        // A flash takes contrast away.
        let flash = self.window.frames[index].tint.opacity_over(&self.window.frames[self.contact - 1].tint);
        let boost = (1.0 - flash).max(0.25).recip();
        let at = |cell: IVec2| {
            let from_middle = (cell.as_vec2() + 0.5) * CELL as f32 - 0.5 * size;
            let pixel = from_middle * drift.magnification + drift.shift * size.y + 0.5 * size;
            self.get(self.as_seen(index), (pixel / CELL as f32).floor().as_ivec2()) * boost
        };
        map.get_or_init(|| self.all().map(at).collect())
    }

    fn all(&self) -> impl Iterator<Item = IVec2> + use<> {
        let cells = self.cells;
        (0..cells.y).flat_map(move |y| (0..cells.x).map(move |x| IVec2::new(x, y)))
    }

    fn get(&self, map: &[f32], cell: IVec2) -> f32 {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.cells).all();
        if is_inside { map[(cell.y * self.cells.x + cell.x) as usize] } else { 0.0 }
    }

    /// With its eight neighbours.
    fn around(&self, map: &[f32], cell: IVec2) -> f32 {
        (-1..=1).flat_map(|y| (-1..=1).map(move |x| self.get(map, cell + IVec2::new(x, y)))).sum()
    }

    /// `earlier` are the frames before the contact. What is new on its own frame alone is feedback.
    pub fn movers(&self, earlier: impl Iterator<Item = usize>) -> Option<Vec<Mover>> {
        let maps: Vec<_> = earlier.take(2).map(|index| self.as_seen(index)).collect();
        let mean = |cell: usize| maps.iter().map(|map| map[cell]).sum::<f32>() / maps.len() as f32;
        let before: Vec<_> = (0..maps.first()?.len()).map(mean).collect();
        let changes = self.all().filter(|&cell| self.get(&before, cell) > FAINTEST);
        let changes: Vec<_> = changes.map(|cell| (cell, self.around(&before, cell))).collect();
        // Figures are blobs of much change. A backdrop that shimmers must not outvote them by its size.
        let strongest = changes.iter().map(|own| own.1).fold(PLAIN, f32::max);
        let full = (0.5 * strongest).min(30.0 * PLAIN);
        let movers = changes.into_iter().map(|(cell, change)| Mover {
            cell,
            weight: (change / full).min(1.0).powi(3),
            change,
        });
        Some(movers.filter(|own| own.weight > 0.02).collect())
    }

    /// As a share of its speed before.
    pub fn speed(&self, mover: &Mover, index: usize) -> f32 {
        self.around(self.steadied(index), mover.cell) / mover.change
    }
}
