//! The steps that can be taken back, and made again.

use timewright_sim::take::{Branch, Inputs, Letter, Note, Values, Variants};
use timewright_sim::tuning::{Key, Restructure};
use timewright_sim::world::Stamp;

use super::Document;
use crate::base::failure::Failure;

const MOST_STEPS: usize = 1000;

/// What a step did.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Further edits of the key join it until the drag ends.
    Value(Key),
    Values,
    Swap,
    Pin,
    Unpin,
    AddVariant,
    RemoveVariant(Letter),
    /// Further typing in that name joins it.
    NameVariant(Letter),
    Try(Key),
    Share(Key),
    RemoveBranch(u32),
    Restructure(Restructure),
    /// Another program saved the file of this name.
    Reload(String),
    RepairInputs,
    AddNote,
    /// Further typing in the note of this index joins it.
    WriteNote(usize),
    MoveNote,
    RemoveNote,
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Value(key) => key.fmt(f),
            Self::Values => f.write_str("several values"),
            Self::Swap => f.write_str("the swap"),
            Self::Pin => f.write_str("pinning A"),
            Self::Unpin => f.write_str("unpinning"),
            Self::AddVariant => f.write_str("adding a variant"),
            Self::RemoveVariant(letter) => write!(f, "removing variant {letter}"),
            Self::NameVariant(letter) => write!(f, "naming variant {letter}"),
            Self::Try(key) => write!(f, "trying {key}"),
            Self::Share(key) => write!(f, "sharing {key}"),
            Self::RemoveBranch(number) => write!(f, "removing branch {number}"),
            Self::Restructure(Restructure::Add(_, name)) => write!(f, "adding {name}"),
            Self::Restructure(Restructure::Rename { from, .. }) => write!(f, "renaming {from}"),
            Self::Restructure(Restructure::Remove(_, name)) => write!(f, "removing {name}"),
            Self::Reload(title) => write!(f, "reloading {title}"),
            Self::RepairInputs => f.write_str("changing inputs"),
            Self::AddNote => f.write_str("adding a note"),
            Self::WriteNote(index) => write!(f, "writing note {}", index + 1),
            Self::MoveNote => f.write_str("moving a note"),
            Self::RemoveNote => f.write_str("removing a note"),
        }
    }
}

/// The parts of the document that a step changed, as they are on its far side.
#[derive(Clone, Default)]
pub(super) struct Snapshot {
    pub values: Option<Values>,
    pub variants: Option<Variants>,
    pub inputs: Option<Inputs>,
    pub branch: Option<BranchState>,
    pub notes: Option<Vec<Note>>,
}

#[derive(Clone)]
pub(super) enum BranchState {
    Kept(Branch, Undo),
    Removed(u32),
}

#[derive(Clone)]
struct Step {
    label: String,
    far_side: Snapshot,
}

#[derive(Clone, Default)]
pub(super) struct Undo {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The last step's change, while more of it would join that step.
    open: Option<Change>,
}

impl Undo {
    pub fn would_join(&self, change: &Change) -> bool {
        self.open.as_ref() == Some(change)
    }

    pub fn push(&mut self, change: Change, before: Snapshot) {
        if self.would_join(&change) {
            return;
        }
        self.done.drain(..(self.done.len() + 1).saturating_sub(MOST_STEPS));
        self.done.push(Step { label: change.to_string(), far_side: before });
        self.undone.clear();
        self.open = matches!(change, Change::Value(_) | Change::WriteNote(_) | Change::NameVariant(_))
            .then_some(change);
    }

    pub fn end_take_at(&mut self, end: Stamp) {
        for step in self.done.iter_mut().chain(&mut self.undone) {
            if let Some(values) = &mut step.far_side.values {
                values.end_at(end);
            }
            if let Some(inputs) = &mut step.far_side.inputs {
                inputs.end_at(end);
            }
        }
    }
}

impl Document {
    pub fn undo_label(&self) -> Option<&str> {
        self.undo.done.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undo.undone.last().map(|step| step.label.as_str())
    }

    /// The value that is being dragged.
    pub fn dragged_key(&self) -> Option<&Key> {
        match &self.undo.open {
            Some(Change::Value(key)) => Some(key),
            _ => None,
        }
    }

    pub(in crate::studio) fn end_drag(&mut self) {
        self.undo.open.take_if(|change| matches!(change, Change::Value(_)));
    }

    pub(in crate::studio) fn undo(&mut self) -> Result<(), Failure> {
        let Some(mut step) = self.undo.done.pop() else { return Ok(()) };
        let crossed = self.exchange(&mut step.far_side);
        self.undo.undone.push(step);
        crossed
    }

    pub(in crate::studio) fn redo(&mut self) -> Result<(), Failure> {
        let Some(mut step) = self.undo.undone.pop() else { return Ok(()) };
        let crossed = self.exchange(&mut step.far_side);
        self.undo.done.push(step);
        crossed
    }

    /// Goes to the snapshot's state, and leaves in it the way back.
    fn exchange(&mut self, snapshot: &mut Snapshot) -> Result<(), Failure> {
        self.undo.open = None;
        let content = self.content.change();
        if let Some(notes) = &mut snapshot.notes {
            std::mem::swap(notes, &mut content.notes);
            self.has_unsaved_take = true;
        }
        if let Some(variants) = &mut snapshot.variants {
            std::mem::swap(variants, &mut content.variants);
            self.has_unsaved_take = true;
        }
        if let Some(inputs) = &mut snapshot.inputs {
            let other = std::mem::replace(inputs, content.timeline.inputs());
            content.timeline.set_inputs(other);
            self.has_unsaved_take = true;
        }
        snapshot.branch = match snapshot.branch.take() {
            Some(BranchState::Kept(branch, undo)) => {
                Some(BranchState::Removed(self.add_branch(branch, undo)))
            }
            Some(BranchState::Removed(number)) => self.take_branch(number),
            None => None,
        };
        match &mut snapshot.values {
            Some(values) => self.retune(std::mem::replace(values, self.timeline().values().clone())),
            None => Ok(()),
        }
    }
}
