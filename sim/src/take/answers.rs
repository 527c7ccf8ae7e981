//! Gives each prompt of a replay the presses that its twin in the recording got.

use std::collections::BTreeMap;

use super::journal::{Entry, Input};
use crate::time::{Flicks, Scale};
use crate::tuning::{Clock, Name};
use crate::world::{GAME_STEP, Rules, Stamp, World};

#[derive(Clone, Debug, Default)]
pub(super) struct Answers {
    open: Option<OpenPrompt>,
    /// For each QTE, where to look for its next prompt: its nth prompt gets the nth recorded answers.
    next_prompt: BTreeMap<Name, usize>,
    /// Where to look for the first prompt of any other.
    first_prompt: usize,
}

#[derive(Clone, Copy, Debug)]
struct OpenPrompt {
    serial: u32,
    /// The entry of the recording's prompt, until overtime has been considered for it.
    twin: Option<usize>,
    next_answer: usize,
    /// How much later it opened than in the recording, on the player's clock.
    shift: Flicks,
}

/// A recorded press or release in the open prompt.
pub(super) struct Answer {
    pub index: usize,
    /// Real time from the prompt.
    since: Stamp,
    /// The same moment of the action as in the recording.
    at: Stamp,
}

impl Answers {
    /// For a world that has played the first `played` entries as they were recorded.
    pub fn after(world: &World, entries: &[Entry]) -> Self {
        let played = entries.len();
        let open = world.prompt().map(|prompt| OpenPrompt {
            serial: prompt.serial,
            twin: entries.iter().rposition(|entry| matches!(entry.input, Input::Prompt(_))),
            next_answer: played,
            shift: Flicks::ZERO,
        });
        Self { open, next_prompt: BTreeMap::new(), first_prompt: played }
    }

    /// Finds a newly opened prompt's answers, and drops those of one that has closed.
    pub fn follow(&mut self, world: &World, entries: &[Entry]) {
        let Some(prompt) = world.prompt() else {
            self.open = None;
            return;
        };
        if self.open.is_none_or(|open| open.serial != prompt.serial) {
            let from = self.next_prompt.entry(prompt.name.clone()).or_insert(self.first_prompt);
            let is_its_twin =
                |entry: &Entry| matches!(&entry.input, Input::Prompt(name) if *name == prompt.name);
            let twin = entries[*from..].iter().position(is_its_twin).map(|offset| *from + offset);
            *from = twin.map_or(entries.len(), |twin| twin + 1);
            let shift = twin.map_or(Flicks::ZERO, |twin| prompt.opened - entries[twin].at.clock);
            self.open = Some(OpenPrompt { serial: prompt.serial, twin, next_answer: *from, shift });
        }
    }

    pub fn next(&self, entries: &[Entry]) -> Option<Answer> {
        let open = self.open?;
        let is_of_a_prompt = |entry: &Entry| matches!(entry.input, Input::Prompt(_) | Input::Answer(..));
        let index = open.next_answer + entries[open.next_answer..].iter().position(is_of_a_prompt)?;
        let Input::Answer(since, _) = &entries[index].input else { return None };
        Some(Answer { index, since: **since, at: entries[index].at.delayed(open.shift) })
    }

    pub fn take(&mut self, answer: &Answer) {
        if let Some(open) = &mut self.open {
            open.next_answer = answer.index + 1;
        }
    }

    /// Once the open prompt has had all its answers: its twin's entry, and how much later it opened than that.
    pub fn spent(&self, entries: &[Entry]) -> Option<(usize, Flicks)> {
        let open = self.open.filter(|_| self.next(entries).is_none())?;
        Some((open.twin?, open.shift))
    }

    pub fn forget_twin(&mut self) {
        self.open.iter_mut().for_each(|open| open.twin = None);
    }

    /// The furthest entry that it has looked at.
    pub fn reach(&self) -> usize {
        let reached = self.next_prompt.values().copied().chain(self.open.map(|open| open.next_answer));
        reached.fold(self.first_prompt, usize::max)
    }
}

/// A press keeps its real time from the prompt. But while that is all but the recorded moment of the
/// action, or the QTE counts on the world's clock, it keeps that moment, and so its game step.
impl Answer {
    /// The real time until it is due; `None` with no prompt.
    fn wait(&self, world: &World) -> Option<Flicks> {
        let open_for = world.prompt()?.stamp;
        Some(self.since.clock - open_for.clock)
    }

    fn keeps_its_step(&self, world: &World) -> bool {
        let (Some(prompt), Some(wait)) = (world.prompt(), self.wait(world)) else { return false };
        let scale = world.scale(world.player_subject());
        let gap = self.at.clock - world.stamp().clock;
        let off_by = (gap - wait.times(scale.get())).max(wait.times(scale.get()) - gap);
        world.rules() != Rules::Format1
            && scale > Scale::STOPPED
            && (prompt.qte.clock == Clock::World || off_by <= GAME_STEP.times(0.5))
    }

    /// Where inside a tick it may be due.
    pub fn stop(&self, world: &World) -> Option<Stamp> {
        (world.rules() != Rules::Format1 && self.at > world.stamp()).then_some(self.at)
    }

    pub fn is_due(&self, world: &World) -> bool {
        match world.prompt() {
            Some(_) if self.keeps_its_step(world) => self.at <= world.stamp(),
            Some(prompt) => self.since <= prompt.stamp,
            None => false,
        }
    }
}
