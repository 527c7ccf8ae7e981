//! Keeping both: this document, and what another studio saved in its file.

use timewright_sim::take::Branch;
use timewright_sim::time::Tick;

use super::undo::Undo;
use super::{Change, Document};
use crate::files::Opened;

impl Document {
    /// Their notes join these if both are of one recording. Their branches are added, and so is
    /// their open one if it has other inputs, values or variants.
    pub(in crate::studio) fn merge(&mut self, Opened { mut timeline, origin, review, .. }: Opened) {
        let variants = review.variants();
        let is_same_recording = timeline.has_inputs_of(self.timeline());
        if is_same_recording {
            let added: Vec<_> =
                review.notes.iter().filter(|note| !self.notes().contains(note)).cloned().collect();
            if !added.is_empty() {
                self.set_notes(Change::AddNote, [self.notes(), &added].concat());
            }
        }
        for key in review.pinned {
            if !self.sliders().contains(&key) {
                self.toggle_slider(key);
            }
        }
        for branch in review.branches {
            self.add_branch(branch, Undo::default());
        }
        let has_own_variants = variants.played().is_some() && variants != *self.variants();
        if !is_same_recording || has_own_variants || timeline.values() != self.timeline().values() {
            let mut take = timeline.to_take();
            take.review.notes = review.notes;
            take.review.set_variants(variants);
            timeline.catch_up(Tick(u32::MAX));
            let length = timeline.history().end_time();
            let branch = Branch { number: review.branch + 1, left_at: length, length, take: take.into() };
            self.add_branch(branch, Undo::default());
        }
        self.origin.version = origin.version;
        self.has_unsaved_take = true;
    }
}
