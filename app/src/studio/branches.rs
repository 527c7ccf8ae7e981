//! The futures that were played over. They are kept as takes, and replayed when gone back to.

use timewright_sim::take::{Branch, Take, Timeline};

use super::Studio;
use super::editing::Undo;

#[derive(Default)]
pub(super) struct Branches {
    pub(super) kept: Vec<(Branch, Undo)>,
    /// The open one's number, less 1.
    pub(super) current: u32,
}

impl Studio {
    /// The ones that are not open, newest first.
    pub fn branches(&self) -> impl DoubleEndedIterator<Item = &Branch> {
        self.branches.kept.iter().rev().map(|kept| &kept.0)
    }

    pub fn branch_number(&self) -> u32 {
        self.branches.current + 1
    }

    fn keep_branch(&mut self) {
        let (left_at, length) = (self.world().real_time(), self.history().end_time());
        let mut take = self.timeline.to_take();
        (take.review.notes, take.review.aside) = (self.plain_notes(), self.comparison.aside.clone());
        self.branches.kept.push((
            Branch { number: self.branch_number(), left_at, length, take: take.into() },
            self.undo.clone(),
        ));
        self.ghost = None;
        self.comparison.outdate();
    }

    /// Keeps the take as it is, before its future is played over.
    pub(super) fn branch_off(&mut self) {
        self.keep_branch();
        self.tell(format!("What came after is kept as branch {}.", self.branch_number()));
        self.branches.current = self.branches().map(|branch| branch.number).max().unwrap_or_default();
        let now = self.playhead.tick();
        self.notes.retain(|note| note.start <= now);
    }

    /// The playhead stays on the same moment of the action.
    pub(super) fn open_branch(&mut self, number: u32) {
        let Some(index) = self.branches.kept.iter().position(|kept| kept.0.number == number) else {
            return;
        };
        let (branch, undo) = self.branches.kept.remove(index);
        let take = Take::clone(&branch.take);
        self.note_setting_aside();
        self.keep_branch();
        // Its values are the side that they were when it was left; from before any pin, they are B.
        self.comparison.aside = take.review.aside.clone().or_else(|| self.side_a());
        self.set_notes(take.review.notes.clone());
        (self.timeline, self.undo, self.branches.current) = (Timeline::open(take), undo, number - 1);
        self.playhead.set_adrift(false);
        self.playhead.rejoin(&self.timeline);
        if let Ok(tuning) = self.timeline.values().last() {
            self.last_tuning = tuning.into();
        }
        self.revision += 1;
    }
}
