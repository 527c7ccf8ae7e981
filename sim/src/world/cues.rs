//! Runs the tuning's cues. They belong to the tuning and are never journalled.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Act, Event, World};
use crate::time::Flicks;
use crate::tuning::{Cue, Trigger, Tuning};

/// Stops cues that feed each other from filling the memory.
const MOST_WAITING: usize = 4096;

/// When a cue is due, and its place in the file. They run in this order.
type Due = (Flicks, usize);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    timed: Arc<[Due]>,
    next_timed: usize,
    followers: Arc<[usize]>,
    /// Followers whose event has happened.
    waiting: BTreeSet<Due>,
    events_heard: usize,
}

impl State {
    pub(super) fn new(tuning: &Tuning) -> Self {
        let (followers, timed): (Vec<_>, Vec<_>) =
            (0..tuning.cue.len()).partition(|&i| tuning.cue[i].after.is_some());
        let mut timed: Vec<_> =
            timed.into_iter().map(|index| (tuning.cue[index].at.flicks(), index)).collect();
        timed.sort();
        Self {
            timed: timed.into(),
            next_timed: 0,
            followers: followers.into(),
            waiting: BTreeSet::new(),
            events_heard: 0,
        }
    }

    pub(super) fn start_tick(&mut self) {
        self.events_heard = 0;
    }
}

impl Trigger {
    pub fn matches(&self, event: &Event) -> bool {
        let named = |name: &crate::tuning::Name| {
            event.name.as_ref().is_some_and(|other| crate::tuning::same_word(other.as_str(), name.as_str()))
        };
        self.kind == event.kind && self.name.as_ref().is_none_or(named)
    }
}

impl World {
    pub(crate) fn run_cues(&mut self) {
        // A follower runs at most once a tick, so one that follows its own event cannot hang it.
        let mut followed = BTreeSet::new();
        loop {
            self.hear_events();
            let timed = self.cues.timed.get(self.cues.next_timed).copied().filter(|due| due.0 <= self.real);
            let mut due_followers = self.cues.waiting.iter().copied().take_while(|due| due.0 <= self.real);
            let follower = due_followers.find(|due| !followed.contains(&due.1));
            let Some(due) = timed.into_iter().chain(follower).min() else { return };
            if Some(due) == timed {
                self.cues.next_timed += 1;
            } else {
                self.cues.waiting.remove(&due);
                followed.insert(due.1);
            }
            let tuning = self.tuning.clone();
            self.run_cue(&tuning.cue[due.1]);
        }
    }

    fn hear_events(&mut self) {
        let cues = &mut self.cues;
        let mut overflowed = false;
        for event in &self.events[cues.events_heard..] {
            for &index in cues.followers.iter() {
                let cue = &self.tuning.cue[index];
                if !cue.after.as_ref().is_some_and(|after| after.matches(event)) {
                    continue;
                }
                overflowed |= cues.waiting.len() >= MOST_WAITING;
                if !overflowed {
                    cues.waiting.insert((event.real + cue.at.flicks(), index));
                }
            }
        }
        if overflowed {
            self.emit_limit(MOST_WAITING, "waiting cues");
        }
        self.cues.events_heard = self.events.len();
    }

    fn run_cue(&mut self, cue: &Cue) {
        let acts = [
            cue.effect.clone().map(Act::Fire),
            cue.release.clone().map(Act::Release),
            cue.qte.clone().map(Act::StartQte),
            cue.command.map(Act::Command),
        ];
        for act in acts.iter().flatten() {
            self.act(act);
        }
        if let Some(tile) = cue.strike {
            self.warn(tile);
        }
        // Holding a held button again is auto-repeat, not a press.
        if let Some(button) = cue.tap.or(cue.down.filter(|&button| !self.is_held(button))) {
            self.press(button);
        }
        if let Some(button) = cue.down.or(cue.up) {
            self.controls.held_by_cue[button as usize] = cue.down.is_some();
        }
    }
}
