//! The futures that were played over. They are kept as takes, and replayed when gone back to.

use timewright_base::failure::Failure;
use timewright_sim::take::{Branch, Letter, Take, Timeline, Variant, Variants};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::is_alike;
use timewright_sim::world::World;

use super::undo::{BranchState, Snapshot, Undo};
use super::variants::free_letter;
use super::{Change, Document, Play};

impl Document {
    /// The ones that are not open, newest first.
    pub fn branches(&self) -> impl DoubleEndedIterator<Item = &Branch> {
        self.content.branches.iter().rev().map(|(branch, _)| branch)
    }

    pub fn branch_number(&self) -> u32 {
        self.content.branch_number
    }

    pub(super) fn keep_branch(&mut self, left_at: Flicks) {
        let branch = Branch {
            number: self.branch_number(),
            left_at,
            length: self.history().end_time(),
            take: self.to_branch_take().into(),
        };
        let content = self.content.change();
        content.branches.push((branch, self.undo.clone()));
        content.ghost = None;
    }

    /// Ends the take at `moment`, and keeps what it was as a branch, whose number it gives.
    pub(crate) fn branch_off(&mut self, moment: &World) -> u32 {
        // How long the branch is depends on how far the replay has got here.
        if !self.timeline().is_caught_up() {
            self.note_replaced();
        } else if self.trail.is_some() {
            let play = Play::BranchOff(moment.tick(), self.outline_digest());
            self.note(|trail| trail.plays.push(play));
        }
        let kept = self.branch_number();
        self.keep_branch(moment.real_time());
        let highest = self.branches().map(|branch| branch.number).max().unwrap_or(kept);
        let end = moment.stamp();
        self.undo.end_take_at(self.content.timeline.history(), end);
        let content = self.content.change();
        content.branch_number = highest + 1;
        content.adopt_replay();
        content.notes.retain(|note| note.start <= end);
        content.timeline.play_on_from(moment.tick());
        kept
    }

    pub(crate) fn open_branch(&mut self, number: u32, left_at: Flicks) -> Result<(), Failure> {
        let Some(branch) = self.branches().find(|branch| branch.number == number) else { return Ok(()) };
        let take = Take::clone(&branch.take);
        let variants = self.variants_for(&take)?;
        let Some(BranchState::Kept(_, undo)) = self.take_branch(number) else { return Ok(()) };
        self.keep_branch(left_at);
        self.undo = undo;
        let content = self.content.change();
        content.variants = variants;
        content.notes = take.review.notes.clone();
        content.timeline = Timeline::open(take);
        content.branch_number = number;
        if let Ok(tuning) = content.timeline.values().last() {
            content.last_tuning = tuning.into();
        }
        Ok(())
    }

    pub(crate) fn remove_branch(&mut self, number: u32) {
        if let Some(kept) = self.take_branch(number) {
            self.push_step(
                Change::RemoveBranch(number),
                Snapshot { branch: Some(kept), ..Snapshot::default() },
            );
        }
    }

    pub(super) fn take_branch(&mut self, number: u32) -> Option<BranchState> {
        let index = self.content.branches.iter().position(|(branch, _)| branch.number == number)?;
        self.note_replaced();
        let (branch, undo) = self.content.change().branches.remove(index);
        Some(BranchState::Kept(branch, undo))
    }

    /// Gives its number, which is a new one if its own is taken. One that is here already is not added again.
    pub(super) fn add_branch(&mut self, mut branch: Branch, undo: Undo) -> u32 {
        if let Some(twin) = self.branches().find(|kept| kept.take == branch.take) {
            return twin.number;
        }
        let numbers = || self.branches().map(|kept| kept.number).chain([self.branch_number()]);
        if numbers().any(|number| number == branch.number) {
            branch.number = numbers().max().unwrap_or_default() + 1;
        }
        let number = branch.number;
        self.note_replaced();
        self.content.change().branches.push((branch, undo));
        number
    }

    /// Those of a branch that is about to be opened. There is one decision for all branches, so its variant comes
    /// along, and whatever had its letter there gets another.
    fn variants_for(&self, branch: &Take) -> Result<Variants, Failure> {
        let mut variants = branch.review.variants.clone();
        let Some(letter) = self.chosen_letter() else {
            return Ok(if variants.played().is_some() { variants } else { self.against_a() });
        };
        if variants.played().is_none() {
            variants = Variants::alone(letter);
        }
        let (chosen, played) = (self.variant(letter), Variant::new(branch.values())?);
        if variants.letters().any(|own| own == letter) {
            if is_alike(&variants.get(letter).unwrap_or(&played).tuning, &chosen.tuning) {
                return Ok(variants);
            }
            let full = |_| {
                Failure::Other(format!(
                    "that branch has six variants, and no room for {letter}, which is chosen: take the decision back first"
                ))
            };
            let free = free_letter(&variants).map_err(full)?;
            variants.move_letter(letter, free);
            if variants.name(free).is_empty() {
                variants.rename(free, &format!("this branch's {letter}"));
            }
        }
        variants.insert(letter, chosen);
        variants.rename(letter, self.variants().name(letter));
        Ok(variants)
    }

    /// A branch from before the pin has no variants of its own, so it opens as B against today's first.
    fn against_a(&self) -> Variants {
        let mut variants = Variants::default();
        let first = self.variants().letters().next().filter(|_| self.variants().played().is_some());
        if let Some(first) = first {
            variants.play(Letter::B, self.variant(first));
        }
        variants
    }

    /// Whatever has been played so far is kept as a branch.
    pub(crate) fn start_linked_branch(&mut self, left_at: Flicks) -> Result<(), Failure> {
        let timeline = Timeline::for_a_game(self.timeline().values())?;
        if self.history().end_time() > Flicks::ZERO {
            self.keep_branch(left_at);
            self.content.change().branch_number =
                self.branches().map(|branch| branch.number).max().unwrap_or(0) + 1;
        }
        // Its steps hold the values of the fight, at the fight's moments.
        self.undo = Undo::default();
        self.note_replaced();
        let content = self.content.change();
        content.timeline = timeline;
        content.notes.clear();
        content.marked_loop = None;
        Ok(())
    }
}
