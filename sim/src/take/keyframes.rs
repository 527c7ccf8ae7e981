//! Copies of the world at even intervals. They are only a cache, and are thinned under a memory cap.

use crate::time::Tick;
use crate::world::World;

const MEMORY_CAP: usize = 128 << 20;

#[derive(Clone, Debug)]
pub(super) struct Keyframes {
    /// The nth is at tick n × `spacing`.
    worlds: Vec<World>,
    spacing: u32,
    bytes: usize,
    cap: usize,
}

impl Keyframes {
    pub(super) fn new(spacing: u32) -> Self {
        Self { worlds: Vec::new(), spacing, bytes: 0, cap: MEMORY_CAP }
    }

    /// Keeps the world if one is due on its tick, in place of any kept for that tick before.
    pub(super) fn observe(&mut self, world: &World) {
        if !world.tick().0.is_multiple_of(self.spacing) {
            return;
        }
        self.keep_first((world.tick().0 / self.spacing) as usize);
        self.worlds.push(world.to_keyframe());
        self.bytes += self.weight(self.worlds.len() - 1);
        if self.bytes > self.cap && self.worlds.len() > 2 {
            self.spacing *= 2;
            self.worlds.retain(|world| world.tick().0.is_multiple_of(self.spacing));
            self.bytes = (0..self.worlds.len()).map(|index| self.weight(index)).sum();
        }
    }

    /// The latest at or before `tick`.
    pub(super) fn before(&self, tick: Tick) -> &World {
        &self.worlds[((tick.0 / self.spacing) as usize).min(self.worlds.len() - 1)]
    }

    /// The last of the leading run that is `early`, or else the first.
    pub(super) fn last_where(&self, early: impl Fn(&World) -> bool) -> &World {
        &self.worlds[self.worlds.partition_point(early).saturating_sub(1)]
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut World> {
        self.worlds.iter_mut()
    }

    pub(super) fn truncate(&mut self, tick: Tick) {
        self.keep_first((tick.0 / self.spacing) as usize + 1);
    }

    fn keep_first(&mut self, count: usize) {
        self.bytes -= (count..self.worlds.len()).map(|index| self.weight(index)).sum::<usize>();
        self.worlds.truncate(count);
    }

    fn weight(&self, index: usize) -> usize {
        self.worlds[index].bytes_beyond(index.checked_sub(1).map(|earlier| &self.worlds[earlier]))
    }
}

#[cfg(test)]
impl super::Timeline {
    pub(crate) fn cap_keyframes(&mut self, bytes: usize) {
        self.history.keyframes.cap = bytes;
    }

    pub(crate) fn keyframe_count(&self) -> usize {
        self.history.keyframes.worlds.len()
    }
}
