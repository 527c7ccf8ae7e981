//! What one play-through of a take gave, tick by tick. This file records it.

mod reading;

use std::sync::Arc;

use glam::Vec3;

use super::delays::Delays;
use super::journal::{Entry, Input, Intent, Journal, Success};
use super::keyframes::Keyframes;
use super::values::{TimedEdit, Values};
use crate::time::{Flicks, Subject, Tick};
use crate::trace::{Assist, Capture, Help, Lane, Series, lanes};
use crate::tuning::Edit;
use crate::world::{Act, Action, Checksum, Event, EventKind, Fight, Rules, Stamp, SuppressHit, World};

const PATH_POINTS_A_SECOND: u32 = 10;

#[derive(Clone, Debug)]
pub struct History {
    /// The world at the last tick so far.
    pub(super) frontier: World,
    /// The performance as it fell in this play-through, and the tick of each entry.
    pub(super) journal: Journal,
    pub(super) entry_ticks: Vec<Tick>,
    /// For each entry, the one of the original performance that it replays, or else its own index.
    pub(super) origins: Vec<Option<u32>>,
    /// Where following helped, or could not.
    pub(super) assists: Vec<Assist>,
    pub(super) delays: Delays,
    pub(super) edits: Vec<(Tick, Arc<TimedEdit>)>,
    noted_prompt: Option<u32>,
    pub(super) keyframes: Keyframes,
    events: Vec<Event>,
    lanes: Vec<Lane>,
    /// Seconds on the player's clock, and the player's place, at even intervals.
    path: Vec<(f32, Vec3)>,
    world_scale: Series,
    player_scale: Series,
    /// Each phase as its place in `Phase::ALL`.
    phases: Series,
    /// One for each whole second, from 0.
    pub(super) checksums: Vec<Checksum>,
    /// A linked game's. It is the whole take's, however far the history has got.
    pub(super) capture: Option<Arc<Capture>>,
}

/// Recording. A tick is the frontier's `begin_tick`, `run_until` each halt in it and then its end, `finish_tick`, and
/// any `edit`s. Acts are `perform`ed at a halt or at the end.
impl History {
    pub(super) fn new(values: &Values) -> Self {
        let mut history = Self {
            frontier: World::new(values.tuning.clone(), values.starting_grid(), values.rules),
            journal: Journal::default(),
            entry_ticks: Vec::new(),
            origins: Vec::new(),
            assists: Vec::new(),
            delays: Delays::default(),
            edits: Vec::new(),
            noted_prompt: None,
            keyframes: Keyframes::new(2 * values.tuning.tick_rate.per_second()),
            events: Vec::new(),
            path: Vec::new(),
            lanes: vec![Lane::default(); values.tuning.time.layers.len()],
            world_scale: Series::default(),
            player_scale: Series::default(),
            phases: Series::default(),
            checksums: Vec::new(),
            capture: (values.rules == Rules::Linked).then(Arc::default),
        };
        history.finish_tick();
        history
    }

    /// True if it halted inside the tick.
    pub(super) fn run_until(&mut self, stop: Option<Stamp>, suppress: SuppressHit<'_>) -> bool {
        let has_halted = self.frontier.run_until(stop, suppress);
        self.journal.end = self.frontier.stamp();
        self.note_prompt();
        self.note_victim();
        has_halted
    }

    /// Makes sure that the journal has an entry at this halt.
    pub(super) fn note_halt(&mut self) {
        let last_cut = self.journal.entries.iter().rfind(|entry| !matches!(entry.input, Input::Prompt(_)));
        if last_cut.is_none_or(|entry| entry.at != self.journal.end) {
            self.log(Input::Halt, None, None);
        }
    }

    pub(super) fn perform(&mut self, act: Act, origin: Option<usize>) {
        let since_prompt = self.frontier.prompt().map(|prompt| prompt.stamp);
        let intent = self
            .frontier
            .fight()
            .filter(|fight| {
                since_prompt.is_none() && matches!(act, Act::Down(button) if fight.is_swing(button))
            })
            .map(|fight| Intent { scene: fight.scene(), hit: None });
        self.frontier.act(&act);
        let input = match (since_prompt, act) {
            (Some(since), act @ (Act::Down(_) | Act::Up(_))) => Input::Answer(since.into(), act),
            (_, act) => Input::Act(act),
        };
        self.log(input, intent, origin);
        self.note_prompt();
    }

    /// Tells the press that started the running swing whom it has hit.
    fn note_victim(&mut self) {
        let Some(player) = self.frontier.fight().map(Fight::player) else { return };
        let Action::Attack(swing) = &player.action else { return };
        let (Some(pressed), Some(&victim)) = (swing.pressed, swing.struck.first()) else { return };
        let since_press = self.journal.entries.iter_mut().rev().take_while(|entry| entry.at.clock >= pressed);
        let mut intents =
            since_press.filter(|entry| entry.at.clock == pressed).filter_map(|entry| entry.intent.as_mut());
        if let Some(intent) = intents.next() {
            intent.hit.get_or_insert((victim, player.stamp.clock - pressed));
        }
    }

    pub(super) fn finish_tick(&mut self) {
        self.frontier.run_cues();
        self.note_prompt();
        self.events.extend_from_slice(self.frontier.fresh_events());
        for blow in self.frontier.fight().into_iter().flat_map(Fight::fresh_blows) {
            self.journal.blows.push(*blow);
            if blow.was_held_back {
                self.assists.push(Assist::at(self.frontier.real_time(), blow.zombie, Help::HeldBack));
            }
        }
        lanes::note_changes(&mut self.lanes, &self.frontier);
        self.journal.end = self.frontier.stamp();
        let world = &self.frontier;
        let now = self.journal.end;
        let successes = world
            .fresh_events()
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Hit | EventKind::QteSuccess));
        self.journal.successes.extend(successes.map(|event| Success(now, event.kind, event.target)));
        if world.tick().0.is_multiple_of(self.path_spacing()) {
            self.path.push((now.clock.seconds() as f32, world.player_status().place.as_vec3()));
        }
        self.journal.longest_stand = self.journal.longest_stand.max(self.journal.end.stood);
        self.observe();
    }

    fn path_spacing(&self) -> u32 {
        self.frontier.tuning().tick_rate.per_second() / PATH_POINTS_A_SECOND
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.frontier.apply_edit(&edit);
        self.edits.push((self.end(), Arc::new(TimedEdit { at: self.journal.end, edit })));
        if !self.frontier.is_inside_tick() {
            self.observe();
        }
    }

    /// Puts `new` in the place of `old`, under which the fight is the same.
    pub(super) fn restyle(&mut self, old: &Values, new: &Values) {
        let (made, pending) = old.edits.split_at(self.edits.len());
        let place = |timed: &Arc<TimedEdit>| {
            let (tick, at) = match made.binary_search_by_key(&timed.at, |earlier| earlier.at) {
                Ok(index) => (self.edits[index].0, self.edits[index].1.at),
                Err(_) if pending.first().is_some_and(|next| next.at <= timed.at) => return None,
                Err(next) => {
                    // Those that were made keep their places, and a new one stays between them.
                    let made_at = |index| {
                        self.edits.get(index).map(|(tick, timed): &(_, Arc<TimedEdit>)| (*tick, timed.at))
                    };
                    let at = self.stamp_of(timed.at);
                    let own = (at <= self.journal.end).then(|| (self.tick_of(at), at));
                    let early_enough = own.into_iter().chain(made_at(next)).min()?;
                    next.checked_sub(1).and_then(made_at).into_iter().fold(early_enough, Ord::max)
                }
            };
            Some((tick, Arc::new(TimedEdit { at, edit: timed.edit.clone() })))
        };
        self.edits = new.edits.iter().map_while(place).collect();

        let mut tuning = new.tuning.clone();
        let mut edits = self.edits.iter().peekable();
        for world in self.keyframes.iter_mut().chain([&mut self.frontier]) {
            while let Some((_, timed)) = edits.next_if(|edit| edit.0 <= world.tick()) {
                Arc::make_mut(&mut tuning).apply(&timed.edit).ok();
            }
            *world.tuning_mut() = tuning.clone();
        }
    }

    /// Notes the frontier's state, in place of anything noted for its tick before.
    fn observe(&mut self) {
        let world = &self.frontier;
        let tick = self.frontier.tick();
        self.keyframes.observe(world);
        lanes::note_winners(&mut self.lanes, world);
        self.world_scale.set(tick, world.scale(Subject::World).get() as f32);
        self.player_scale.set(tick, world.scale(world.player_subject()).get() as f32);
        self.phases.set(tick, f32::from(world.phase() as u8));
        let rate = world.tuning().tick_rate.per_second();
        if tick.0.is_multiple_of(rate) {
            self.checksums.truncate((tick.0 / rate) as usize);
            self.checksums.push(world.checksum());
        }
    }

    fn note_prompt(&mut self) {
        let Some(prompt) = self.frontier.prompt().filter(|prompt| self.noted_prompt != Some(prompt.serial))
        else {
            return;
        };
        self.noted_prompt = Some(prompt.serial);
        let opened = Stamp { clock: prompt.opened, stood: Flicks::ZERO };
        self.log(Input::Prompt(prompt.name.clone()), None, None);
        // Answers are timed from the very moment that it opened, which may be earlier in the tick.
        if self.frontier.rules() != Rules::Format1
            && let Some((prompt, earlier)) = self.journal.entries.split_last_mut()
        {
            prompt.at = earlier.last().map_or(opened, |last| last.at.max(opened));
        }
    }

    fn log(&mut self, input: Input, intent: Option<Intent>, origin: Option<usize>) {
        self.entry_ticks.push(self.frontier.tick());
        self.origins.push(origin.map(|index| index as u32));
        self.journal.entries.push(Entry { at: self.frontier.stamp(), input, intent: intent.map(Box::new) });
    }

    /// Its journal is now the original performance.
    pub(super) fn become_original(&mut self) {
        self.origins = (0..self.origins.len() as u32).map(Some).collect();
        self.delays = Delays::default();
        self.assists.retain(|assist| assist.help == Help::HeldBack);
    }

    /// Forgets everything after `tick`.
    pub(super) fn truncate(&mut self, tick: Tick) {
        self.frontier = self.world_at(tick);
        let tick = self.frontier.tick();
        let time = self.frontier.real_time();
        self.entry_ticks.truncate(self.entry_ticks.partition_point(|&at| at <= tick));
        self.journal.entries.truncate(self.entry_ticks.len());
        self.journal.end = self.frontier.stamp();
        self.journal.successes.retain(|success| success.0 <= self.journal.end);
        self.path.truncate((tick.0 / self.path_spacing()) as usize + 1);
        self.origins.truncate(self.entry_ticks.len());
        let clock = self.journal.end.clock;
        self.journal.blows.retain(|blow| blow.at <= clock);
        for entry in &mut self.journal.entries {
            if let Some(intent) = &mut entry.intent {
                intent.hit.take_if(|(_, after)| entry.at.clock + *after > clock);
            }
        }
        self.assists.retain(|assist| assist.real <= time);
        self.delays.truncate(time);
        self.edits.retain(|edit| edit.0 <= tick);
        self.noted_prompt = self.frontier.prompt().map(|prompt| prompt.serial);
        self.keyframes.truncate(tick);
        self.events.truncate(self.events.partition_point(|event| event.real <= time));
        for lane in self.lanes.iter_mut() {
            lane.truncate(time);
        }
        self.world_scale.truncate(tick);
        self.player_scale.truncate(tick);
        self.phases.truncate(tick);
        self.checksums.truncate((tick.0 / self.frontier.tuning().tick_rate.per_second()) as usize + 1);
    }
}
