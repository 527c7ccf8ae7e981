//! When the tuning's cues, and the `time` tracks of its stacks, are due. They belong to the tuning and are never journalled.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{CoreMut, Event, EventKind, TimeCore};
use crate::feedback::{Cooldown, Listener};
use crate::time::{ActorId, Flicks, Source};
use crate::tuning::{Clock, Effect, Name, Reach, Tuning};

/// Stops cues and stacks that feed each other from filling the memory.
const MOST_WAITING: usize = 4096;

/// What follows an event. Those that are due together run in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Follower {
    /// By its place in the file.
    Cue(usize),
    /// A stack, and the count of its `time` tracks before this one. No other track can shift that.
    Track(Name, usize),
}

/// The victim is given where the effect is for that victim, so that each has its own.
type PendingTrigger = (Follower, Option<ActorId>);

/// An effect as a track has sized it for its event.
#[derive(Clone, Debug, PartialEq)]
struct Prepared {
    name: Name,
    effect: Effect,
    source: Source,
    pair: [ActorId; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Script {
    /// When each cue with no event is due, and its place in the file.
    timed: Vec<(Flicks, usize)>,
    followers: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Triggers {
    script: Arc<Script>,
    next_timed: usize,
    /// Followers whose event has happened, by when they are due on their clock.
    waiting: BTreeMap<(Clock, Flicks, PendingTrigger), Option<Box<Prepared>>>,
    cooldowns: BTreeMap<Follower, Cooldown>,
    events_heard: usize,
    /// Each runs at most once a tick, so one that follows its own event cannot hang it.
    followed: BTreeSet<PendingTrigger>,
}

impl Triggers {
    pub(crate) fn new(tuning: &Tuning) -> Self {
        let (followers, timed): (Vec<_>, Vec<_>) =
            (0..tuning.cue.len()).partition(|&i| tuning.cue[i].after.is_some());
        let mut timed: Vec<_> =
            timed.into_iter().map(|index| (tuning.cue[index].at.flicks(), index)).collect();
        timed.sort();
        Self { script: Arc::new(Script { timed, followers }), ..Self::default() }
    }

    pub(crate) fn start_tick(&mut self) {
        self.events_heard = 0;
    }

    /// If so, that starts its cooldown.
    fn is_started(
        &mut self,
        follower: Follower,
        listener: Listener<'_>,
        event: &Event,
        tuning: &Tuning,
    ) -> bool {
        listener.hears(event, tuning)
            && listener.starts(self.cooldowns.entry(follower).or_default(), event.world)
    }

    /// False if there is no room.
    fn wait(
        &mut self,
        clock: Clock,
        due: Flicks,
        trigger: PendingTrigger,
        prepared: Option<Prepared>,
    ) -> bool {
        let has_room = self.waiting.len() < MOST_WAITING;
        if has_room {
            self.waiting.entry((clock, due, trigger)).or_insert(prepared.map(Box::new));
        }
        has_room
    }

    /// Fires the tracks that are due before the next cue, and gives that cue's place in the file and its victim.
    /// Its owner runs it and asks again, until there is none.
    pub(crate) fn next_cue(&mut self, mut core: CoreMut<'_>) -> Option<(usize, Option<ActorId>)> {
        loop {
            self.hear_events(&mut core);
            if self.waiting.is_empty()
                && self.followed.is_empty()
                && self.next_timed == self.script.timed.len()
            {
                return None;
            }
            let TimeCore { real, world, .. } = *core.time;
            let timed = self.script.timed.get(self.next_timed).filter(|due| due.0 <= real);
            let timed = timed.map(|&(at, index)| (Clock::Real, at, (Follower::Cue(index), None)));
            let follower =
                [(Clock::Real, real), (Clock::World, world)].into_iter().find_map(|(clock, now)| {
                    let on_clock = self.waiting.range((clock, Flicks::ZERO, (Follower::Cue(0), None))..);
                    let mut due =
                        on_clock.map(|(due, _)| due).take_while(|due| due.0 == clock && due.1 <= now);
                    due.find(|due| !self.followed.contains(&due.2)).cloned()
                });
            let Some(due) = timed.iter().chain(&follower).min().cloned() else {
                self.followed.clear();
                return None;
            };
            let prepared = if Some(&due) == timed.as_ref() {
                self.next_timed += 1;
                None
            } else {
                self.followed.insert(due.2.clone());
                self.waiting.remove(&due).flatten()
            };
            if let Some(prepared) = prepared {
                core.fire_prepared(&prepared.name, prepared.source, prepared.effect, prepared.pair);
            } else if let (Follower::Cue(index), victim) = due.2 {
                return Some((index, victim));
            }
        }
    }

    fn hear_events(&mut self, core: &mut CoreMut<'_>) {
        let TimeCore { tuning, events, .. } = &*core.time;
        let unheard = &events[self.events_heard..];
        if unheard.is_empty() {
            return;
        }
        let script = self.script.clone();
        let stacks = tuning.timed_stacks();
        let mut has_room = true;
        for event in unheard {
            for &index in &script.followers {
                let cue = &tuning.cue[index];
                let Some(on) = &cue.after else { continue };
                let listener =
                    Listener { on, when: cue.when.as_ref(), identity: &(index as u32).to_le_bytes() };
                if self.is_started(Follower::Cue(index), listener, event, tuning) {
                    let effect = cue.effect.as_ref().and_then(|name| tuning.effects.get(name));
                    let victim =
                        effect.filter(|effect| effect.reach == Reach::Victim).map(|_| event.victim());
                    has_room &= self.wait(
                        Clock::Real,
                        event.real + cue.at.flicks(),
                        (Follower::Cue(index), victim),
                        None,
                    );
                }
            }
            for stack in &stacks {
                let listener =
                    Listener { on: stack.on, when: stack.when, identity: stack.name.as_str().as_bytes() };
                if !self.is_started(Follower::Track(stack.name.clone(), 0), listener, event, tuning) {
                    continue;
                }
                for (nth, track) in stack.tracks.iter().enumerate() {
                    let Some((name, effect)) = track.effect.clone().zip(track.effect_for(event, tuning))
                    else {
                        continue;
                    };
                    let victim = matches!(effect.reach, Reach::Pair | Reach::Victim).then(|| event.victim());
                    let source = if event.kind == EventKind::Hit { Source::Hit } else { Source::Effect };
                    let prepared = Prepared { name, effect, source, pair: [event.attacker, event.victim()] };
                    let due =
                        if track.clock == Clock::Real { event.real } else { event.world } + track.at.flicks();
                    has_room &= self.wait(
                        track.clock,
                        due,
                        (Follower::Track(stack.name.clone(), nth), victim),
                        Some(prepared),
                    );
                }
            }
        }
        if !has_room {
            core.emit_limit(MOST_WAITING, "waiting cues");
        }
        self.events_heard = core.time.events.len();
    }
}
