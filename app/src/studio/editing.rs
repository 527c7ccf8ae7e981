//! The commands that change values: edits, undo, and A and B.

use timewright_sim::tuning::{Edit, Restructure, Tuning};

use super::document::{Change, EditsApply};
use super::{Comparing, Document, Mode, Studio};
use crate::base::failure::Failure;
use crate::playback::Side;

impl Studio {
    /// Puts what belongs to the played side and to the other in the order A, B.
    pub fn in_order<T>(&self, played: T, other: T) -> [T; 2] {
        self.document.side().unwrap_or(Side::A).in_order(played, other)
    }
    fn edits_apply(&self) -> EditsApply {
        let can_record = self.catching_up().is_none() && self.document.timeline().can_record();
        if self.mode() == Mode::Live && can_record { EditsApply::Now } else { EditsApply::ToThePast }
    }

    /// `edit` is told when edits apply, and the tuning on show. It says whether anything changed.
    fn edit_with(
        &mut self,
        edit: impl FnOnce(&mut Document, EditsApply, &Tuning) -> Result<bool, Failure>,
    ) -> Result<bool, Failure> {
        let when = self.edits_apply();
        let shown = self.tuning().clone();
        let loop_start = self.document.active_loop().map(|marks| marks.start);
        let is_before_loop =
            !self.transport.playhead().is_adrift() && loop_start.is_some_and(|start| self.stamp() < start);
        if !self.change(|document| edit(document, when, &shown))? {
            return Ok(false);
        }
        // Before the loop the edit would not show, and the slider would spring back.
        if let Some(start) = loop_start.filter(|_| is_before_loop) {
            self.transport.wait_for(start);
            self.refresh();
        }
        self.dialog.dismiss_problem();
        Ok(true)
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Failure> {
        let key = edit.key.clone();
        let starts_drag = self.document.dragged_key() != Some(&key);
        let before = starts_drag.then(|| self.tuning().value_at(&key).unwrap_or_default());
        let change = Change::Value(key.clone());
        if self.edit_with(|document, when, shown| document.edit(change, &[edit], when, shown))? {
            let after = self.document.last_tuning().value_at(&key).unwrap_or_default();
            self.review.announce_edit(&key, before, &after);
        }
        Ok(())
    }

    pub(super) fn edit_as_one_step(&mut self, edits: &[Edit]) -> Result<(), Failure> {
        self.edit_with(|document, when, shown| document.edit(Change::Values, edits, when, shown))?;
        Ok(())
    }

    pub(super) fn restructure(&mut self, change: Restructure, then: &[Edit]) -> Result<(), Failure> {
        self.change(|document| document.restructure(change, then))?;
        self.dialog.dismiss();
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Failure> {
        if let Some(label) = self.document.undo_label() {
            self.tell_everyone(format!("Undid {label}"));
        }
        self.change(Document::undo)
    }

    pub(super) fn redo(&mut self) -> Result<(), Failure> {
        if let Some(label) = self.document.redo_label() {
            self.tell_everyone(format!("Redid {label}"));
        }
        self.change(Document::redo)
    }

    /// A presentation has no status bar.
    fn tell_everyone(&mut self, text: String) {
        self.review.announce(text.clone());
        self.tell(text);
    }

    pub(super) fn comparing(&mut self, comparing: Comparing) -> Result<(), Failure> {
        let is_pinned = self.document.side().is_some();
        match comparing {
            Comparing::Clear if is_pinned => {
                self.change(Document::unpin);
                self.tell("Unpinned. Undo brings the other side back.".into());
            }
            Comparing::Clear => {}
            Comparing::Beside(clock) if is_pinned => self.comparison.show_beside(clock),
            Comparing::Swap if is_pinned => {
                self.edit_with(|document, when, shown| document.swap_sides(when, shown).map(|()| true))?;
            }
            Comparing::Pin | Comparing::Swap | Comparing::Beside(_) => {
                self.change(Document::pin_as_a)?;
                let swap = super::actions::Action::Swap.cap(self);
                self.tell(format!(
                    "Pinned this tuning as A. What you edit from here on is B; {swap} swaps them."
                ));
            }
        }
        Ok(())
    }

    /// The playhead stays on the same moment of the action.
    pub(super) fn open_branch(&mut self, number: u32) {
        let left_at = self.world().real_time();
        self.transport.set_adrift(false);
        self.change(|document| document.open_branch(number, left_at));
    }
}
