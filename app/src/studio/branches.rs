//! The futures that were played over. They are kept as takes, and replayed when gone back to.

use timewright_sim::take::{Take, Timeline};
use timewright_sim::time::Flicks;

use super::Studio;
use super::editing::Undo;

pub struct Branch {
    /// Counts up from 1, the first recording.
    pub number: u32,
    /// Where the playhead was when it was left.
    pub left_at: Flicks,
    pub length: Flicks,
    take: Take,
    undo: Undo,
}

#[derive(Default)]
pub(super) struct Branches {
    kept: Vec<Branch>,
    /// The open one's number, less 1.
    current: u32,
}

impl Studio {
    /// The ones that are not open, newest first.
    pub fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.branches.kept.iter().rev()
    }

    pub fn branch_number(&self) -> u32 {
        self.branches.current + 1
    }

    fn keep_branch(&mut self) {
        let (left_at, length) = (self.world().real_time(), self.history().end_time());
        let branch = Branch {
            number: self.branch_number(),
            left_at,
            length,
            take: self.timeline.to_take(),
            undo: self.undo.clone(),
        };
        self.branches.kept.push(branch);
        self.ghost = None;
        self.comparison.outdate();
    }

    /// Keeps the take as it is, before its future is played over.
    pub(super) fn branch_off(&mut self) {
        self.keep_branch();
        self.tell(format!("What came after is kept as branch {}.", self.branch_number()));
        self.branches.current = self.branches.kept.len() as u32;
    }

    /// The playhead stays on the same moment of the action.
    pub(super) fn open_branch(&mut self, number: u32) {
        let Some(index) = self.branches.kept.iter().position(|branch| branch.number == number) else {
            return;
        };
        let Branch { take, undo, .. } = self.branches.kept.remove(index);
        self.keep_branch();
        (self.timeline, self.undo, self.branches.current) = (Timeline::open(take), undo, number - 1);
        self.playhead.set_adrift(false);
        self.playhead.rejoin(&self.timeline);
        if let Ok(tuning) = self.timeline.values().last() {
            self.last_tuning = tuning.into();
        }
        self.revision += 1;
    }
}
