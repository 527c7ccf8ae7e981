//! A value over time, stored as its changes, that can be summarised quickly over any range.

use crate::time::Tick;

const BLOCK: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "Vec<(u32, f32)>", into = "Vec<(u32, f32)>")]
pub struct Series {
    changes: Vec<(Tick, f32)>,
    /// The lowest and highest value in each full block of changes.
    blocks: Vec<(f32, f32)>,
}

fn widest(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.min(b.0), a.1.max(b.1))
}

fn extremes(changes: &[(Tick, f32)]) -> (f32, f32) {
    changes.iter().map(|change| (change.1, change.1)).fold((f32::INFINITY, f32::NEG_INFINITY), widest)
}

impl From<Series> for Vec<(u32, f32)> {
    fn from(series: Series) -> Self {
        series.changes.into_iter().map(|(tick, value)| (tick.0, value)).collect()
    }
}

impl TryFrom<Vec<(u32, f32)>> for Series {
    type Error = &'static str;

    fn try_from(changes: Vec<(u32, f32)>) -> Result<Self, Self::Error> {
        let is_sound =
            changes.is_sorted_by(|a, b| a.0 < b.0) && changes.iter().all(|change| change.1.is_finite());
        if changes.is_empty() || !is_sound {
            return Err("a series of numbers is empty, or out of order");
        }
        let mut series = Self::default();
        changes.into_iter().for_each(|(tick, value)| series.set(Tick(tick), value));
        Ok(series)
    }
}

impl Series {
    pub(crate) fn change_count(&self) -> usize {
        self.changes.len()
    }

    pub(crate) fn last_change(&self) -> Option<Tick> {
        self.changes.last().map(|change| change.0)
    }

    /// Sets the value from `tick` on; that is the last tick so far.
    pub(crate) fn set(&mut self, tick: Tick, value: f32) {
        if self.changes.last().is_some_and(|last| last.0 == tick) {
            self.keep_first(self.changes.len() - 1);
        }
        if self.changes.last().is_none_or(|last| last.1 != value) {
            self.changes.push((tick, value));
            if self.changes.len().is_multiple_of(BLOCK) {
                self.blocks.push(extremes(&self.changes[self.changes.len() - BLOCK..]));
            }
        }
    }

    pub(crate) fn truncate(&mut self, tick: Tick) {
        self.keep_first(self.changes.partition_point(|change| change.0 <= tick));
    }

    fn keep_first(&mut self, count: usize) {
        self.changes.truncate(count);
        self.blocks.truncate(count / BLOCK);
    }

    fn index_at(&self, tick: Tick) -> usize {
        self.changes.partition_point(|change| change.0 <= tick).saturating_sub(1)
    }

    pub fn at(&self, tick: Tick) -> f32 {
        self.changes[self.index_at(tick)].1
    }

    /// The ticks on which it leaves 0, or else those on which it comes back to it.
    pub fn edges(&self, leaves: bool) -> impl Iterator<Item = Tick> {
        let is_edge =
            move |pair: &&[(Tick, f32)]| (pair[0].1 == 0.0) == leaves && (pair[1].1 != 0.0) == leaves;
        self.changes.windows(2).filter(is_edge).map(|pair| pair[1].0)
    }

    /// The change at or before `tick`, and the next one.
    pub fn run_around(&self, tick: Tick) -> (Tick, Option<Tick>) {
        let index = self.index_at(tick);
        (self.changes[index].0, self.changes.get(index + 1).map(|change| change.0))
    }

    /// The lowest and highest value from `first` to `last`, both included.
    pub fn range(&self, first: Tick, last: Tick) -> (f32, f32) {
        let (from, to) = (self.index_at(first), self.index_at(last.max(first)) + 1);
        let first_block = from.div_ceil(BLOCK);
        let end_block = to / BLOCK;
        if first_block >= end_block {
            return extremes(&self.changes[from..to]);
        }
        let ends =
            [&self.changes[from..first_block * BLOCK], &self.changes[end_block * BLOCK..to]].map(extremes);
        self.blocks[first_block..end_block].iter().copied().fold(widest(ends[0], ends[1]), widest)
    }
}
