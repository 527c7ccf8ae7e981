//! Plays a journal into a world whose tuning may differ from the one it was recorded under.

use std::collections::BTreeMap;

use super::History;
use super::journal::{Input, Journal};
use crate::time::{Flicks, Tick};
use crate::tuning::Name;
use crate::world::{Act, World};

/// How much longer than in the recording the player's clock may stand before the replay gives up.
const PATIENCE: Flicks = Flicks(30 * Flicks::SECOND.0);

/// The original performance, and how far into it the replay is.
#[derive(Clone, Debug)]
pub(super) struct Performer {
    pub(super) journal: Journal,
    cursor: Cursor,
    /// The cursor at earlier ticks, so that a retune can start from one of them.
    checkpoints: Vec<(Tick, Cursor)>,
    /// Up to here the history is the original performance itself.
    untouched_until: Tick,
}

#[derive(Clone, Debug, Default)]
struct Cursor {
    next_act: usize,
    /// The open prompt's serial, and its next answer.
    answering: Option<(u32, usize)>,
    /// For each QTE, where to look for its next prompt: its nth prompt gets the nth recorded answers.
    next_prompt: BTreeMap<Name, usize>,
    /// Where to look for the first prompt of any other.
    first_prompt: usize,
}

impl Performer {
    /// `untouched_until` is the end of the history that `journal` came from, or 0 for a new history.
    pub(super) fn new(journal: Journal, untouched_until: Tick) -> Self {
        Self { journal, cursor: Cursor::default(), checkpoints: Vec::new(), untouched_until }
    }

    pub(super) fn note_checkpoint(&mut self, tick: Tick) {
        self.checkpoints.push((tick, self.cursor.clone()));
    }

    /// Cuts the history back to `tick` or a little before, and goes back there with it.
    pub(super) fn rewind(&mut self, history: &mut History, tick: Tick) {
        self.checkpoints.retain(|checkpoint| checkpoint.0 <= tick);
        if let Some((tick, cursor)) = self.checkpoints.last() {
            history.truncate(*tick);
            self.cursor = cursor.clone();
            return;
        }
        self.untouched_until = self.untouched_until.min(tick);
        history.truncate(self.untouched_until);
        let played = history.journal.entries.len();
        let answering = history.frontier.prompt().map(|prompt| (prompt.serial, played));
        self.cursor =
            Cursor { next_act: played, answering, next_prompt: BTreeMap::new(), first_prompt: played };
    }

    /// The next act that is due in this world, in recorded order.
    pub(super) fn next_due(&mut self, world: &World) -> Option<Act> {
        self.follow_prompt(world);
        let entries = &self.journal.entries;
        while entries.get(self.cursor.next_act).is_some_and(|entry| !matches!(entry.input, Input::Act(_))) {
            self.cursor.next_act += 1;
        }
        let act = entries
            .get(self.cursor.next_act)
            .filter(|entry| entry.at <= world.player().stamp)
            .map(|_| self.cursor.next_act);
        let answer = self.next_answer().filter(|&index| match (&entries[index].input, world.prompt()) {
            (Input::Answer(since, _), Some(prompt)) => *since <= prompt.stamp,
            _ => false,
        });
        let index = act.into_iter().chain(answer).min()?;
        match &mut self.cursor.answering {
            Some((_, next)) if Some(index) == answer => *next = index + 1,
            _ => self.cursor.next_act += 1,
        }
        entries[index].input.act().cloned()
    }

    /// Finds a newly opened prompt's answers, and drops those of one that has closed.
    pub(super) fn follow_prompt(&mut self, world: &World) {
        let Some(prompt) = world.prompt() else {
            self.cursor.answering = None;
            return;
        };
        if self.cursor.answering.is_none_or(|(serial, _)| serial != prompt.serial) {
            let from = self.cursor.next_prompt.entry(prompt.name.clone()).or_insert(self.cursor.first_prompt);
            let entries = &self.journal.entries;
            let found = entries[*from..]
                .iter()
                .position(|entry| matches!(&entry.input, Input::Prompt(name) if *name == prompt.name));
            *from = found.map_or(entries.len(), |offset| *from + offset + 1);
            self.cursor.answering = Some((prompt.serial, *from));
        }
    }

    fn next_answer(&self) -> Option<usize> {
        let from = self.cursor.answering?.1;
        let offset =
            self.journal.entries[from..].iter().position(|entry| !matches!(entry.input, Input::Act(_)))?;
        matches!(self.journal.entries[from + offset].input, Input::Answer(..)).then_some(from + offset)
    }

    /// The player's clock has stopped for good, so the rest of the performance will never be due.
    pub(super) fn is_stuck(&self, world: &World) -> bool {
        world.player().stamp.stood - PATIENCE > self.journal.longest_stand
    }

    pub(super) fn is_finished(&self, world: &World) -> bool {
        (world.player().stamp >= self.journal.end && self.next_answer().is_none()) || self.is_stuck(world)
    }
}
