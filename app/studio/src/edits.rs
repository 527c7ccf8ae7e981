//! The commands that change values: edits, undo, and variants.

use timewright_base::failure::Failure;
use timewright_sim::tuning::{Edit, Restructure, Tuning};

use crate::document::{Change, EditsApply};
use crate::{Document, LoopCommand, Mode, Studio, VariantCommand};

impl Studio {
    fn edits_apply(&self) -> EditsApply {
        let can_record = self.catching_up().is_none() && self.document.timeline().can_record();
        let own_loop = || self.document.active_loop().map(|marks| marks.start).unwrap_or_default();
        let from = self.acting.as_ref().map_or_else(own_loop, |acting| acting.from);
        match self.is_being_played() && can_record {
            true => EditsApply::Now,
            false if self.is_comparing() => EditsApply::Throughout,
            false => EditsApply::From(from),
        }
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison.titles().len() > 1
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
        if let Some(start) =
            loop_start.filter(|_| is_before_loop && self.acting.is_none() && !self.is_comparing())
        {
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
            self.review.announce_edit(&key, before, self.document.last_tuning());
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

    pub(super) fn comparing(&mut self, command: VariantCommand) -> Result<(), Failure> {
        let swap = crate::actions::Action::Swap.cap(self);
        let variants = self.document.variants();
        match (command, variants.played()) {
            (VariantCommand::Clear, None) => {}
            (VariantCommand::Clear, Some(letter)) | (VariantCommand::Keep(letter), _) => {
                self.tell(format!("Going on with {letter} alone. Undo brings the others back."));
                self.edit_variants(|document, when| document.keep_variant(letter, when))?;
            }
            (VariantCommand::SetBaseline, _) => {
                self.change(Document::set_baseline);
                self.tell("This tuning is the baseline now. Every list of changes starts from it.".into());
            }
            (VariantCommand::Swap, Some(played)) => {
                let next = variants.letters().find(|&letter| letter > played).or(variants.letters().next());
                self.comparing(VariantCommand::Play(next.unwrap_or(played)))?;
            }
            (VariantCommand::Pin | VariantCommand::Swap, _) => {
                self.edit_variants(Document::pin_as_a)?;
                let played = self.document.variants().played().unwrap_or_default();
                self.tell(format!(
                    "Pinned this tuning as A. What you edit from here on is {played}; {swap} swaps them."
                ));
            }
            (adding @ (VariantCommand::Add | VariantCommand::AddBaseline), _) => {
                let is_copy = adding == VariantCommand::Add;
                let incoming =
                    if is_copy { self.document.played_variant() } else { self.document.baseline().clone() };
                self.edit_variants(|document, when| document.add_variant(&incoming, when))?;
                let letter = self.document.variants().played().unwrap_or_default();
                self.tell(format!("What you edit from here on is {letter}. {swap} plays the next variant."));
            }
            (VariantCommand::Try(sweep), _) => {
                // Live play has nothing to compare yet.
                if self.mode() == Mode::Live && self.has_controller() {
                    self.looping(LoopCommand::Toggle);
                }
                self.edit_variants(|document, when| document.try_settings(&sweep, when))?;
                self.comparison.show_beside(Some(self.comparison.last_alignment().clone()), &self.document);
            }
            (VariantCommand::Play(letter), _) => {
                self.edit_variants(|document, when| document.play_variant(letter, when))?
            }
            (VariantCommand::Remove(letter), _) => {
                self.edit_variants(|document, when| document.remove_variant(letter, when))?
            }
            (VariantCommand::Name(letter, name), _) => {
                self.change(|document| document.name_variant(letter, &name))
            }
            (VariantCommand::Share(key), _) => self.change(|document| document.share_value(&key))?,
        }
        Ok(())
    }

    fn edit_variants(
        &mut self,
        edit: impl FnOnce(&mut Document, EditsApply) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let chosen = self.document.evidence().decision.as_ref().map(|decision| decision.letter);
        self.edit_with(|document, when, _| edit(document, when).map(|()| true))?;
        if let Some(letter) = chosen.filter(|_| self.document.evidence().decision.is_none()) {
            self.tell(format!("The decision for {letter} went with it. Undo brings both back."));
        }
        Ok(())
    }

    /// The playhead stays on the same moment of the action.
    pub(super) fn open_branch(&mut self, number: u32) -> Result<(), Failure> {
        let left_at = self.world().real_time();
        if self.game().is_some() {
            self.linking(super::LinkCommand::Stop).ok();
            self.tell("The link has ended, since its take is no longer the open one.".into());
        }
        self.transport.set_adrift(false);
        self.change(|document| document.open_branch(number, left_at))
    }
}
