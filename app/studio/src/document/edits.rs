//! Changes to the values, the inputs and the notes.

use std::sync::Arc;

use timewright_base::failure::Failure;
use timewright_files::load_named_files;
use timewright_sim::take::{InputId, Note, Repair, Values};
use timewright_sim::tuning::{Edit, Restructure, Tuning};
use timewright_sim::world::Stamp;

use super::undo::Snapshot;
use super::{Change, Document, Play};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditsApply {
    /// From the next tick that is recorded.
    Now,
    /// From that moment: the start of the loop, or else of the take.
    From(Stamp),
    /// From the start of the take, with every earlier edit: what is compared is a whole tuning.
    Throughout,
}

impl Document {
    fn moment_for(&self, when: EditsApply) -> Stamp {
        match when {
            EditsApply::Now => self.history().last_world().stamp(),
            EditsApply::From(moment) => moment,
            EditsApply::Throughout => Stamp::default(),
        }
    }

    pub(super) fn values_snapshot(&self, when: EditsApply) -> Snapshot {
        Snapshot {
            values: Some(self.timeline().values().clone()),
            edited_from: self.moment_for(when),
            ..Snapshot::default()
        }
    }

    /// Makes the edits as one undo step. False if they change neither `shown` nor the last tuning.
    pub(crate) fn edit(
        &mut self,
        change: Change,
        edits: &[Edit],
        when: EditsApply,
        shown: &Tuning,
    ) -> Result<bool, Failure> {
        let changes = |tuning: &Tuning| tuning.edited(edits).map(|(edited, _)| edited != *tuning);
        if !changes(shown)? && !changes(self.last_tuning())? {
            return Ok(false);
        }
        let before = self.values_snapshot(when);
        self.make_edits(&change, edits, when)?;
        self.push_step(change, before);
        Ok(true)
    }

    pub(super) fn make_edits(
        &mut self,
        change: &Change,
        edits: &[Edit],
        when: EditsApply,
    ) -> Result<(), Failure> {
        match edits {
            [edit] if when == EditsApply::Now && !Tuning::applies_from_start(&edit.key) => {
                let content = self.content.change();
                content.adopt_replay();
                content.timeline.edit_now(edit.clone())?;
                content.last_tuning = content.timeline.history().last_world().tuning().clone();
                self.note(|trail| trail.plays.push(Play::Edit(edit.clone())));
            }
            _ => self.retune_with_ghost(change, self.values_with(edits, when)?, when)?,
        }
        Ok(())
    }

    pub(super) fn retune_with_ghost(
        &mut self,
        change: &Change,
        values: Values,
        when: EditsApply,
    ) -> Result<(), Failure> {
        // A drag keeps the ghost of where it began.
        if when != EditsApply::Now
            && !self.would_join(change)
            && self.timeline().is_caught_up()
            && !self.timeline().values().plays_like(&values)
        {
            self.content.change().ghost = Some(self.history().clone());
        }
        self.retune(values)
    }

    fn values_with(&self, edits: &[Edit], when: EditsApply) -> Result<Values, Failure> {
        let own = self.timeline().values();
        let mut values = match when {
            EditsApply::Throughout => own.whole()?.edited_from_start(edits)?,
            _ => own.edited_at(self.moment_for(when), edits)?,
        };
        if !values.first().files().eq(own.first().files()) {
            self.set_aside().for_each(|other| other.lend_files(&mut values));
        }
        load_named_files(&mut values, &self.origin.folder)?;
        Ok(values)
    }

    pub(crate) fn restructure(&mut self, change: Restructure, then: &[Edit]) -> Result<(), Failure> {
        let values = self.timeline().values().restructured(&change)?.edited_from_start(then)?;
        self.replace_values(Change::Restructure(change), values)
    }

    pub(crate) fn replace_values(&mut self, change: Change, values: Values) -> Result<(), Failure> {
        let before = self.values_snapshot(EditsApply::From(Stamp::default()));
        self.retune(values)?;
        self.push_step(change, before);
        Ok(())
    }

    pub(crate) fn retune(&mut self, mut values: Values) -> Result<(), Failure> {
        load_named_files(&mut values, &self.origin.folder)?;
        let last_tuning = Arc::new(values.last()?);
        let is_renamed = !values.names_like(self.timeline().values());
        self.note(|trail| (trail.is_retuned, trail.is_replaced) = (true, trail.is_replaced || is_renamed));
        let content = self.content.change();
        content.last_tuning = last_tuning;
        content
            .variants
            .others_mut()
            .chain([&mut content.baseline])
            .for_each(|other| other.borrow_files(&values));
        content.timeline.retune(values);
        Ok(())
    }

    /// Gives the inputs that it moved or added.
    pub(crate) fn repair(&mut self, repair: &Repair) -> Vec<InputId> {
        let before = self.timeline().inputs();
        let (inputs, touched) = before.repaired(repair);
        if inputs != before {
            let ghost = self.timeline().is_caught_up().then(|| self.history().clone());
            let content = self.content.change();
            content.ghost = ghost;
            content.set_inputs(inputs);
            self.note_replaced();
            self.push_step(Change::RepairInputs, Snapshot { inputs: Some(before), ..Snapshot::default() });
        }
        touched
    }

    pub(crate) fn set_notes(&mut self, change: Change, mut notes: Vec<Note>) {
        notes.sort_by_key(|note| note.start);
        let before = std::mem::replace(&mut self.content.change().notes, notes);
        self.push_step(change, Snapshot { notes: Some(before), ..Snapshot::default() });
    }
}
