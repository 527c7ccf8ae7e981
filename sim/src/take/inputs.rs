//! Repairing a performance by hand: its presses and stretches of movement, moved, deleted and added.

use std::ops::Range;

use super::History;
use super::journal::{Entry, Input, Journal};
use crate::time::{Flicks, Tick};
use crate::world::{Act, Button, Stamp, Stick};

/// How long an added press is held.
const TAP: Flicks = Flicks(4 * Flicks::FRAME.0);

/// A take's recorded inputs. Putting earlier ones back is undo.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs(pub(super) Journal);

/// A press, or an unbroken stretch of movement, by what it is and the recorded moment at which it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct InputId {
    /// `None` for movement.
    pub button: Option<Button>,
    at: Stamp,
}

/// Where an input falls in a replay.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedInput {
    pub id: InputId,
    /// Empty for a press.
    pub ticks: Range<Tick>,
}

/// Lengths are on the player's clock. In a prompt, where presses keep real time, they are real too.
#[derive(Clone, Debug, PartialEq)]
pub enum Repair {
    Shift(Vec<InputId>, Flicks),
    /// Moves the end of a stretch of movement.
    Lengthen(InputId, Flicks),
    Delete(Vec<InputId>),
    /// At a moment of the recording; with the time since the prompt, if one is up.
    Press(Button, Stamp, Option<Stamp>),
    Move(Stick, Stamp, Flicks),
}

impl Repair {
    /// A tap on that tick. In a prompt it is an answer.
    pub fn press(button: Button, history: &History, tick: Tick) -> Self {
        let world = history.world_at(tick);
        Self::Press(button, history.moment_of(world.stamp()), world.prompt().map(|prompt| prompt.stamp))
    }
}

fn moved_stick(entry: &Entry) -> Option<Stick> {
    if let Input::Act(Act::Move(stick)) = entry.input { Some(stick) } else { None }
}

fn is_act(entry: &Entry, act: &Act) -> bool {
    entry.input.act() == Some(act)
}

fn entry(at: Stamp, input: Input) -> Entry {
    Entry { at, input, intent: None }
}

impl Journal {
    /// The index of each press, and of the start and the end of each stretch of movement.
    fn inputs(&self) -> impl Iterator<Item = (InputId, usize, Option<usize>)> {
        let mut is_moving = false;
        self.entries.iter().enumerate().filter_map(move |(index, entry)| match entry.input.act()? {
            Act::Down(button) => Some((InputId { button: Some(*button), at: entry.at }, index, Some(index))),
            Act::Move(stick) => {
                let was_moving = std::mem::replace(&mut is_moving, *stick != Stick::default());
                let is_rest = |entry: &Entry| moved_stick(entry) == Some(Stick::default());
                let end = || self.entries[index..].iter().position(is_rest).map(|offset| index + offset);
                (is_moving && !was_moving).then(|| (InputId { button: None, at: entry.at }, index, end()))
            }
            _ => None,
        })
    }

    /// Those that have been played in `history`, and touch the ticks.
    pub(super) fn placed_inputs(&self, history: &History, ticks: Range<Tick>) -> Vec<PlacedInput> {
        let mut fell = vec![None; self.entries.len()];
        for (origin, &tick) in history.origins.iter().zip(&history.entry_ticks) {
            if let Some(slot) = origin.and_then(|origin| fell.get_mut(origin as usize)) {
                *slot = Some(tick);
            }
        }
        let place = |(id, first, last): (InputId, usize, Option<usize>)| {
            Some(PlacedInput {
                id,
                ticks: fell[first]?..last.and_then(|last| fell[last]).unwrap_or(history.end()),
            })
        };
        let placed = self.inputs().filter_map(place);
        placed.filter(|input| input.ticks.end >= ticks.start && input.ticks.start <= ticks.end).collect()
    }
}

impl Inputs {
    /// The repaired inputs, and what the repair moved or added, as it is known in them.
    pub fn repaired(&self, repair: &Repair) -> (Self, Vec<InputId>) {
        let mut inputs = self.clone();
        let touched = match repair {
            Repair::Shift(ids, by) => {
                // All are lifted first, so that none is set down on another that has yet to move.
                let lifted: Vec<_> = ids.iter().filter_map(|&id| inputs.lift(id)).collect();
                lifted.into_iter().map(|entries| inputs.set_down(entries, *by)).collect()
            }
            Repair::Lengthen(id, by) => Vec::from_iter(inputs.lift(*id).map(|mut entries| {
                if let Some(mut rest) = entries.pop_if(|last| moved_stick(last) == Some(Stick::default())) {
                    rest.at = inputs.within(rest.at.delayed(*by)).max(id.at.delayed(Flicks::FRAME));
                    entries.retain(|entry| entry.at < rest.at);
                    entries.push(rest);
                }
                inputs.set_down(entries, Flicks::ZERO)
            })),
            Repair::Delete(ids) => {
                ids.iter().for_each(|&id| drop(inputs.lift(id)));
                Vec::new()
            }
            &Repair::Press(button, at, since) => {
                let input = |act, after| match since {
                    Some(since) => entry(at, Input::Answer(since.into(), act)),
                    None => entry(at.delayed(after), Input::Act(act)),
                };
                vec![inputs.set_down(
                    vec![input(Act::Down(button), Flicks::ZERO), input(Act::Up(button), TAP)],
                    Flicks::ZERO,
                )]
            }
            &Repair::Move(stick, at, length) => {
                let ends = [(at, stick), (at.delayed(length), Stick::default())];
                let entries = ends.map(|(at, stick)| entry(at, Input::Act(Act::Move(stick))));
                vec![inputs.set_down(entries.into(), Flicks::ZERO)]
            }
        };
        (inputs, touched)
    }

    /// Takes an input out, and gives its entries: a press with its aim and release, or a stretch with its end.
    fn lift(&mut self, id: InputId) -> Option<Vec<Entry>> {
        let (_, first, last) = self.0.inputs().find(|found| found.0 == id)?;
        if matches!(self.0.entries[first].input, Input::Answer(..)) {
            let prompt =
                self.0.entries[..first].iter().rfind(|entry| matches!(entry.input, Input::Prompt(_)));
            self.0.repaired_prompts.extend(prompt.map(|prompt| prompt.at));
            self.0.repaired_prompts.dedup();
        }
        let entries = &mut self.0.entries;
        let Some(button) = id.button else {
            let end = last.map_or(entries.len(), |last| last + 1);
            let mut lifted: Vec<_> =
                entries.extract_if(first..end, |entry| moved_stick(entry).is_some()).collect();
            if last.is_none() {
                lifted.push(entry(self.0.end, Input::Act(Act::Move(Stick::default()))));
            }
            return Some(lifted);
        };
        let is_of_the_button =
            |entry: &Entry| is_act(entry, &Act::Up(button)) || is_act(entry, &Act::Down(button));
        let next = entries[first + 1..].iter().position(is_of_the_button).map(|offset| first + 1 + offset);
        let release =
            next.filter(|&next| is_act(&entries[next], &Act::Up(button))).map(|next| entries.remove(next));
        // Put there by hand, it is to be played just so, and not followed.
        let press = Entry { intent: None, ..entries.remove(first) };
        let mut same_moment = entries[..first].iter().rev().take_while(|entry| entry.at == id.at);
        let aim = same_moment.find(|entry| matches!(entry.input, Input::Act(Act::Aim(_)))).cloned();
        Some(aim.into_iter().chain([press]).chain(release).collect())
    }

    fn within(&self, at: Stamp) -> Stamp {
        at.min(self.0.end).max(Stamp::default())
    }

    /// Movement takes the place of any that it is set down on.
    fn set_down(&mut self, mut lifted: Vec<Entry>, by: Flicks) -> InputId {
        let first = lifted[0].at;
        let by = self.within(first.delayed(by)).clock - first.clock;
        for entry in &mut lifted {
            let mut at = entry.at.delayed(by);
            if let Input::Answer(since, _) = &mut entry.input {
                **since = since.delayed(by).max(Stamp::default());
                at = self.in_the_same_prompt(entry.at, at);
            }
            entry.at = self.within(at);
        }
        let (start, end) = (lifted[0].at, lifted[lifted.len() - 1].at);
        let entries = &mut self.0.entries;
        let press = lifted.iter().find_map(|entry| match entry.input.act() {
            Some(Act::Down(button)) => Some(InputId { button: Some(*button), at: entry.at }),
            _ => None,
        });
        if press.is_none() {
            let resumed = entries.iter().take_while(|entry| entry.at <= end).filter_map(moved_stick).last();
            entries.retain(|entry| moved_stick(entry).is_none() || !(start..=end).contains(&entry.at));
            // Both are kept apart by a rest of no length, so that each can still be picked up.
            lifted.insert(0, entry(start, Input::Act(Act::Move(Stick::default()))));
            lifted.extend(
                resumed
                    .filter(|&stick| stick != Stick::default())
                    .map(|stick| entry(end, Input::Act(Act::Move(stick)))),
            );
        }
        for entry in lifted {
            entries.insert(entries.partition_point(|other| other.at <= entry.at), entry);
        }
        press.unwrap_or(InputId { button: None, at: start })
    }

    /// `to`, or as near as can be without leaving the prompt that is the latest at `from`.
    fn in_the_same_prompt(&self, from: Stamp, to: Stamp) -> Stamp {
        let prompts = self.0.entries.iter().filter(|entry| matches!(entry.input, Input::Prompt(_)));
        prompts.fold(to, |to, prompt| {
            if prompt.at <= from { to.max(prompt.at) } else { to.min(prompt.at.delayed(Flicks(-1))) }
        })
    }

    /// The take is about to be recorded on from `end`.
    pub fn end_at(&mut self, end: Stamp) {
        self.0.entries.retain(|entry| entry.at <= end);
        self.0.end = self.0.end.min(end);
    }

    /// With all that `current` has recorded since these ended, so that no undo shortens a take.
    pub(super) fn continued_by(self, current: &Journal) -> Journal {
        let Journal { mut entries, end, repaired_prompts, .. } = self.0;
        entries.extend(current.entries.iter().filter(|entry| entry.at > end).cloned());
        Journal { entries, repaired_prompts, ..current.clone() }
    }
}
