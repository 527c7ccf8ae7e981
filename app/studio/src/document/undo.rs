//! Undo and redo, for one author or several.
//!
//! - Each author undoes and redoes only their own steps, the newest first. A new step clears that author's redo.
//! - The moves of one drag, or the letters of one text, join into one step.
//! - If nobody else has changed the document since a step, undoing it restores what the step replaced.
//! - Otherwise the step is reversed by a [three-way merge](super::three_way), which keeps the others' changes.
//! - A step that cannot be merged is refused and dropped, so that the steps before it can still be undone.

use std::collections::BTreeMap;
use std::sync::Arc;

use timewright_base::failure::Failure;
use timewright_game::write_back::Proposal;
use timewright_sim::take::{
    Branch, Decision, History, Inputs, Letter, Note, NoteId, Reference, Values, Variant, Variants,
};
use timewright_sim::tuning::{Key, Moves, Restructure};
use timewright_sim::world::Stamp;

use super::Document;

const MOST_STEPS: usize = 1000;

/// Someone who makes steps. Guests count from 1.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Author(pub u32);

impl Author {
    /// With no review, the only one.
    pub const HOST: Self = Self(0);
}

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
    SetBaseline,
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
    /// Further typing in that note joins it.
    WriteNote(NoteId),
    Reply,
    Resolve,
    /// Further typing in the reason joins it.
    Choose(Letter),
    Approve,
    Reopen,
    MoveNote,
    RemoveNote,
    AddFootage,
    RemoveFootage,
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
            Self::SetBaseline => f.write_str("setting the baseline"),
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
            Self::WriteNote(_) => f.write_str("writing a note"),
            Self::Reply => f.write_str("replying"),
            Self::Resolve => f.write_str("resolving a note"),
            Self::Choose(letter) => write!(f, "choosing {letter}"),
            Self::Approve => f.write_str("approving the edits"),
            Self::Reopen => f.write_str("taking the decision back"),
            Self::MoveNote => f.write_str("moving a note"),
            Self::AddFootage => f.write_str("adding footage"),
            Self::RemoveFootage => f.write_str("removing the footage"),
            Self::RemoveNote => f.write_str("removing a note"),
        }
    }
}

/// The parts of the document that a step changed, as they are before or after it.
#[derive(Clone, Default)]
pub(super) struct Snapshot {
    pub values: Option<Values>,
    /// The moment from which it changed those.
    pub edited_from: Stamp,
    pub variants: Option<Variants>,
    pub baseline: Option<Variant>,
    pub inputs: Option<Inputs>,
    pub branch: Option<BranchState>,
    pub notes: Option<Vec<Note>>,
    pub decision: Option<Option<Decision>>,
    pub reference: Option<Option<Arc<Reference>>>,
}

#[derive(Clone)]
pub(super) enum BranchState {
    Kept(Branch, Undo),
    Removed(u32),
}

#[derive(Clone)]
struct Step {
    change: Change,
    label: String,
    author: Author,
    /// What undoing it leads to, or redoing it once it is undone.
    target: Snapshot,
    /// The same parts, as it left them.
    base: Snapshot,
    /// Someone else has changed the document since, so `target` cannot simply be restored.
    needs_merge: bool,
}

#[derive(Clone, Default)]
pub(super) struct Undo {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// Each author's last change, while more of it would join that step.
    open: BTreeMap<Author, Change>,
}

fn last_of(steps: &[Step], author: Author) -> Option<usize> {
    steps.iter().rposition(|step| step.author == author)
}

impl Undo {
    fn next(&self, author: Author, goes_back: bool) -> Option<&Step> {
        let steps = if goes_back { &self.done } else { &self.undone };
        steps.get(last_of(steps, author)?)
    }

    fn mark_others_for_merge(&mut self, author: Author) {
        self.done
            .iter_mut()
            .chain(&mut self.undone)
            .for_each(|step| step.needs_merge |= step.author != author);
    }

    fn snapshots(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.done.iter_mut().chain(&mut self.undone).flat_map(|step| [&mut step.target, &mut step.base])
    }

    /// The game's files have been written, and each step must still lead to the numbers that it did.
    pub fn keep_meanings(&mut self, proposal: &Proposal) -> Result<(), Failure> {
        self.snapshots().try_for_each(|side| {
            side.values = side.values.as_ref().map(|own| proposal.with_old_meaning(own)).transpose()?;
            let variants = side.variants.iter_mut().flat_map(Variants::others_mut);
            variants.chain(&mut side.baseline).try_for_each(|variant| proposal.keep_meaning(variant))
        })
    }

    pub fn move_files(&mut self, moves: &Moves) {
        for side in self.snapshots() {
            side.values.iter_mut().for_each(|values| values.move_files(moves));
            let variants = side.variants.iter_mut().flat_map(Variants::others_mut);
            variants.chain(&mut side.baseline).for_each(|variant| variant.move_files(moves));
        }
    }

    /// `replay` is about to become the recording, and to end there.
    pub fn end_take_at(&mut self, replay: &History, end: Stamp) {
        for step in self.done.iter_mut().chain(&mut self.undone) {
            if let Some(values) = &mut step.target.values {
                values.adopt(replay);
                values.end_at(end);
            }
            if let Some(inputs) = &mut step.target.inputs {
                inputs.end_at(end);
            }
        }
    }
}

impl Document {
    pub(crate) fn author(&self) -> Author {
        self.author
    }

    pub(crate) fn act_as(&mut self, author: Author) {
        self.author = author;
    }

    pub(super) fn would_join(&self, change: &Change) -> bool {
        // Only values and notes can be told apart from what others did in between.
        let can_grow =
            |step: &Step| !step.needs_merge || matches!(change, Change::Value(_) | Change::WriteNote(_));
        self.undo.open.get(&self.author) == Some(change)
            && self.undo.next(self.author, true).is_none_or(can_grow)
    }

    /// Once the change has been made.
    pub(super) fn push_step(&mut self, change: Change, before: Snapshot) {
        let (author, joins) = (self.author, self.would_join(&change));
        self.undo.mark_others_for_merge(author);
        if let Some(place) = last_of(&self.undo.done, author).filter(|_| joins) {
            self.undo.done[place].base = self.snapshot_like(&self.undo.done[place].target);
            return;
        }
        let base = self.snapshot_like(&before);
        let undo = &mut self.undo;
        undo.open.remove(&author);
        if matches!(
            change,
            Change::Value(_) | Change::WriteNote(_) | Change::NameVariant(_) | Change::Choose(_)
        ) {
            undo.open.insert(author, change.clone());
        }
        undo.done.drain(..(undo.done.len() + 1).saturating_sub(MOST_STEPS));
        undo.done.push(Step {
            label: change.to_string(),
            change,
            author,
            target: before,
            base,
            needs_merge: false,
        });
        undo.undone.retain(|step| step.author != author);
        undo.undone.drain(..undo.undone.len().saturating_sub(MOST_STEPS));
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.next(self.author, true).map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undo.next(self.author, false).map(|step| step.label.as_str())
    }

    /// Whether that author's next undo, or redo, would touch nothing else.
    pub(crate) fn would_change_only_notes(&self, author: Author, goes_back: bool) -> bool {
        self.undo.next(author, goes_back).is_none_or(|step| step.target.notes.is_some())
    }

    /// The value that is being dragged.
    pub fn dragged_key(&self) -> Option<&Key> {
        match self.undo.open.get(&self.author) {
            Some(Change::Value(key)) => Some(key),
            _ => None,
        }
    }

    pub(crate) fn end_drag(&mut self) {
        if self.dragged_key().is_some() {
            self.undo.open.remove(&self.author);
        }
    }

    pub(crate) fn undo(&mut self) -> Result<(), Failure> {
        let Some(place) = last_of(&self.undo.done, self.author) else { return Ok(()) };
        let step = self.undo.done.remove(place);
        self.apply_step(step).map(|step| self.undo.undone.push(step))
    }

    pub(crate) fn redo(&mut self) -> Result<(), Failure> {
        let Some(place) = last_of(&self.undo.undone, self.author) else { return Ok(()) };
        let step = self.undo.undone.remove(place);
        self.apply_step(step).map(|step| self.undo.done.push(step))
    }

    /// Undoes or redoes the step, and gives the one that reverses that.
    fn apply_step(&mut self, mut step: Step) -> Result<Step, Failure> {
        self.undo.open.remove(&self.author);
        if step.needs_merge {
            step.target = self.merged(&step.change, &step.base, &step.target)?;
        }
        self.exchange(&mut step.target)?;
        self.undo.mark_others_for_merge(self.author);
        Ok(Step { base: self.snapshot_like(&step.target), ..step })
    }

    /// Goes to the snapshot's state, and leaves in it the way back.
    fn exchange(&mut self, snapshot: &mut Snapshot) -> Result<(), Failure> {
        if snapshot.inputs.is_some() {
            self.note_replaced();
        }
        let content = self.content.change();
        if let Some(notes) = &mut snapshot.notes {
            std::mem::swap(notes, &mut content.notes);
        }
        if let Some(decision) = &mut snapshot.decision {
            std::mem::swap(decision, &mut content.evidence.decision);
        }
        if let Some(reference) = &mut snapshot.reference {
            std::mem::swap(reference, &mut content.reference);
        }
        if let Some(variants) = &mut snapshot.variants {
            std::mem::swap(variants, &mut content.variants);
        }
        if let Some(baseline) = &mut snapshot.baseline {
            std::mem::swap(baseline, &mut content.baseline);
        }
        if let Some(inputs) = &mut snapshot.inputs {
            let other = std::mem::replace(inputs, content.timeline.inputs());
            content.set_inputs(other);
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
