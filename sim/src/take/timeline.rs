//! A take being recorded, replayed or retuned.

use std::borrow::Cow;
use std::sync::Arc;

use super::journal::{Journal, Success};
use super::performer::{Performer, follows};
use super::{History, Inputs, Pass, Passes, PlacedInput, Take, Values};
use crate::time::{Flicks, Tick, TickRate};
use crate::tuning::{Edit, Problem, Retune, Tuning};
use crate::world::{Act, Checksum, EventKind, Report, Rules, SUPPRESS_NONE, Stamp};

#[derive(Clone, Debug)]
pub struct Timeline {
    pub(super) values: Values,
    pub(super) history: History,
    /// The original performance, from when the take is opened or retuned until it is played on.
    /// Every retune starts from it, so setting a value back gives the first result again.
    original: Option<Performer>,
    /// An opened take's checksums, until a value changes.
    expected: Vec<Checksum>,
    pub(super) passes: Option<Arc<Passes>>,
    /// The one of those that the history replays.
    shown: Option<Arc<Pass>>,
}

impl Timeline {
    /// An empty take, at time 0.
    pub fn new(tuning: Tuning) -> Self {
        Self::empty(Values::new(tuning))
    }

    fn empty(values: Values) -> Self {
        let history = History::new(&values);
        Self { history, values, original: None, expected: Vec::new(), passes: None, shown: None }
    }

    /// An empty take for a linked game to fill, under these values as they are after every edit.
    pub fn for_a_game(values: &Values) -> Result<Self, Problem> {
        let mut values = values.whole()?;
        values.rules = Rules::Linked;
        Ok(Self::empty(values))
    }

    /// Only time 0 is known at first; [`Timeline::catch_up`] plays the rest.
    pub fn open(take: Take) -> Self {
        let Take { values, journal, checksums, capture, passes, .. } = take;
        let mut timeline = Self { expected: checksums, passes, ..Self::empty(values) };
        if let Some((pass, capture)) = timeline.passes().map(|passes| passes.shown(&timeline.values)) {
            timeline.expected.retain(|_| pass.journal == journal);
            timeline.history.capture = Some(capture.into());
            timeline.start_replay(pass.journal.clone());
            timeline.shown = Some(pass);
            return timeline;
        }
        timeline.history.capture = timeline.history.capture.take().map(|empty| capture.unwrap_or(empty));
        timeline.start_replay(journal);
        // A copy that was kept against a crash, in the middle of a recording.
        timeline.end_recording(true);
        timeline
    }

    pub fn to_take(&self) -> Take {
        let checksums = if self.is_caught_up() || self.expected.is_empty() {
            &self.history.checksums
        } else {
            &self.expected
        };
        Take {
            values: self.values.clone(),
            journal: self.performance().clone(),
            checksums: checksums.clone(),
            capture: self.history.capture.clone().filter(|_| self.passes.is_none()),
            passes: self.passes.clone(),
            review: Default::default(),
        }
    }

    /// A take of its values alone, with nothing played.
    pub fn outline(&self) -> Take {
        Take {
            values: self.values.clone(),
            journal: Journal::default(),
            checksums: Vec::new(),
            capture: None,
            passes: None,
            review: Default::default(),
        }
    }

    pub(super) fn performance(&self) -> &Journal {
        self.original.as_ref().map_or(&self.history.journal, |original| &original.journal)
    }

    /// Whether both replay the very same performance, under whatever values.
    pub fn has_inputs_of(&self, other: &Self) -> bool {
        if let Some((own, other)) = self.passes().zip(other.passes()) {
            return own.performance == other.performance;
        }
        let mut own = Cow::Borrowed(self.performance());
        if !self.values.names_like(&other.values) {
            own.to_mut().rename(&self.values.renames, &other.values.renames);
        }
        *own == *other.performance()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    /// The tuning as this take's source plays it: a linked game has its own default for each value that it lacks.
    pub fn as_played<'a>(&self, tuning: &'a Tuning) -> Cow<'a, Tuning> {
        self.history
            .capture
            .as_ref()
            .map_or(Cow::Borrowed(tuning), |capture| Cow::Owned(capture.with_defaults(tuning)))
    }

    pub fn tick_rate(&self) -> TickRate {
        self.values.tuning.tick_rate
    }

    /// Replays the same performance under other values. The history goes back to just before they
    /// first differ, and must catch up from there. If the fight is the same, it stays whole.
    pub fn retune(&mut self, values: Values) {
        if let Some((pass, capture)) = self.passes().map(|passes| passes.shown(&values)) {
            self.history.capture = Some(capture.into());
            if self.shown.replace(pass.clone()).is_none_or(|shown| !Arc::ptr_eq(&shown, &pass)) {
                return self.replay_afresh(values, pass.journal.clone());
            }
        }
        if self.values.plays_like(&values) {
            self.history.restyle(&self.values, &values);
            self.values = values;
            return;
        }
        // Following can only delay that moment, so the replay's own clock is early enough.
        let unchanged_until =
            self.values.parts_from(&values).map(|moment| self.history.tick_of(moment).previous());
        if let Some(tick) = unchanged_until.filter(|&tick| tick > Tick(0)) {
            let original = self
                .original
                .get_or_insert_with(|| Performer::new(self.history.journal.clone(), self.history.end()));
            original.rewind(&mut self.history, tick);
            self.values = values;
            self.expected.clear();
            return self.values.make_due_edits(&mut self.history, original);
        }
        let mut journal = match self.original.take() {
            Some(original) => original.journal,
            None => std::mem::take(&mut self.history.journal),
        };
        journal.rename(&self.values.renames, &values.renames);
        self.replay_afresh(values, journal);
    }

    fn replay_afresh(&mut self, values: Values, journal: Journal) {
        let capture = self.history.capture.take();
        self.history = History::new(&values);
        self.history.capture = self.history.capture.take().map(|empty| capture.unwrap_or(empty));
        self.values = values;
        self.expected.clear();
        self.start_replay(journal);
    }

    /// A copy that replays the same performance under other values. It has yet to catch up.
    pub fn retuned(&self, values: Values) -> Self {
        let mut copy = self.clone();
        copy.retune(values);
        copy
    }

    /// Takes the sounds and models that `other` has read, for a tuning that was made from that one's.
    pub fn borrow_files(&mut self, other: &Values) {
        (self.values.sounds, self.values.models) = (other.sounds.clone(), other.models.clone());
        self.bar_files_as(other);
    }

    /// From now on it reads none of the files that `other` may not.
    pub fn bar_files_as(&mut self, other: &Values) {
        self.values.barred = other.barred.clone();
    }

    pub fn inputs(&self) -> Inputs {
        Inputs(self.performance().clone())
    }

    /// The presses and stretches of movement that touch these ticks.
    pub fn placed_inputs(&self, ticks: std::ops::Range<Tick>) -> Vec<PlacedInput> {
        self.performance().placed_inputs(&self.history, ticks)
    }

    /// Replays other inputs under the same values. The history goes back to just before they first differ.
    pub fn set_inputs(&mut self, inputs: Inputs) {
        let journal = inputs.continued_by(self.performance());
        let sides = [&journal.entries, &self.performance().entries];
        let shared = sides[0].iter().zip(sides[1]).take_while(|(new, old)| new == old).count();
        let Some(parting) = sides.iter().filter_map(|entries| Some(entries.get(shared)?.at)).min() else {
            return;
        };
        // A press in a prompt may come sooner than its stamp says, so it goes back to the entry before.
        let parting = journal.entries[..shared].last().map_or(Stamp::default(), |last| last.at.min(parting));
        let tick = self.history.tick_of(parting).previous();
        self.expected.clear();
        let original =
            self.original.get_or_insert_with(|| Performer::new(Journal::default(), self.history.end()));
        original.exchange(journal, shared);
        original.rewind(&mut self.history, tick);
        self.values.make_due_edits(&mut self.history, original);
    }

    /// A copy under the newest rules, with following on. It has yet to catch up.
    pub fn carried_over(&self) -> Result<Self, Problem> {
        // Its own replay shows what each swing was for, which format 1 did not record.
        let mut replayed = Self::open(self.to_take());
        replayed.catch_up(Tick(u32::MAX));
        let journal = if replayed.is_stuck() { self.performance().clone() } else { replayed.history.journal };
        let mut values = self.values.edited_from_start(&Retune::following())?;
        values.rules = Rules::NEWEST;
        Ok(Self::open(Take {
            values,
            journal,
            checksums: Vec::new(),
            capture: None,
            passes: None,
            review: Default::default(),
        }))
    }

    fn start_replay(&mut self, journal: Journal) {
        let mut performer = Performer::new(journal, Tick(0));
        performer.follow_prompt(&self.history.frontier);
        performer.note_checkpoint(Tick(0));
        self.values.make_due_edits(&mut self.history, &performer);
        self.original = Some(performer);
    }

    /// Whether the history reaches the end of the take.
    pub fn is_caught_up(&self) -> bool {
        self.is_full()
            || self.original.as_ref().is_none_or(|original| original.is_finished(&self.history.frontier))
    }

    /// The share of the take that the history covers.
    pub fn progress(&self) -> f64 {
        let end = self.original.as_ref().map_or(Flicks::ZERO, |original| original.journal.end.clock());
        self.history.last_moment().clock().share_of(end)
    }

    /// The replay ended early, because under these values the player's clock never runs again.
    pub fn is_stuck(&self) -> bool {
        self.original.as_ref().is_some_and(|original| original.is_stuck(&self.history.frontier))
    }

    /// The take has reached the limit of four hours.
    pub fn is_full(&self) -> bool {
        self.history.end_time() >= Flicks::LIMIT
    }

    /// Whether a tick can be added without losing any of the recording.
    pub fn can_record(&self) -> bool {
        self.is_caught_up() && !self.is_stuck() && !self.is_full()
    }

    /// Replays the performance until the history reaches `tick`, or the end of the take.
    pub fn catch_up(&mut self, tick: Tick) {
        while self.history.end() < tick && !self.is_caught_up() {
            self.replay_a_tick();
        }
    }

    fn replay_a_tick(&mut self) {
        let Self { original: Some(original), history, values, .. } = self else { return };
        history.frontier.begin_tick();
        loop {
            let stop = original
                .next_stop(&history.frontier)
                .into_iter()
                .chain(values.next_fight_edit(history, original))
                .min();
            let has_halted = history.run_until(stop, &|world, zombie| original.holds_back(world, zombie));
            original.perform_due(history);
            if !has_halted {
                break;
            }
            history.note_halt();
            values.make_due_edits(history, original);
        }
        history.finish_tick();
        original.follow_prompt(&history.frontier);
        if history.end().0.is_multiple_of(values.tuning.tick_rate.per_second()) {
            original.note_checkpoint(history.end());
        }
        values.make_due_edits(history, original);
    }

    /// Where the recorded inputs stop fitting: the first hit or QTE success of the original
    /// performance that this replay lacks. Following answers for the hits itself, in its assists.
    pub fn misfit(&self) -> Option<(Tick, EventKind)> {
        let counts = |kind| kind != EventKind::Hit || !self.history.frontier.fight().is_some_and(follows);
        let Success(at, kind, _) =
            self.original.as_ref()?.journal.first_success_missing_from(&self.history, counts)?;
        Some((self.history.tick_of_moment(at), kind))
    }

    /// The first whole second at which an opened take no longer replays as it was recorded.
    pub fn first_difference(&self) -> Option<Flicks> {
        let second =
            self.expected.iter().zip(&self.history.checksums).position(|(expected, got)| expected != got)?;
        Some(Flicks::from_seconds(second as f64))
    }

    /// Ends the take at `tick`, to record from there. The past as it was last replayed becomes the
    /// original performance.
    pub fn play_on_from(&mut self, tick: Tick) {
        if self.original.take().is_none() && tick >= self.history.end() {
            return;
        }
        self.history.truncate(tick);
        self.history.become_original();
        self.expected.clear();
        let made = self.history.edits.iter().map(|edit| edit.1.clone()).collect();
        let later = std::mem::replace(&mut self.values.edits, made).split_off(self.history.edits.len());
        for timed in later.iter() {
            self.push_edit(timed.edit.clone());
        }
    }

    /// Adds one tick to the end of the history, with these acts on it. Does nothing once full.
    pub fn record(&mut self, acts: impl IntoIterator<Item = Act>) {
        if self.is_full() {
            return;
        }
        self.play_on_from(self.history.end());
        self.history.frontier.begin_tick();
        self.history.run_until(None, SUPPRESS_NONE);
        for act in acts.into_iter().filter(|_| self.values.rules != Rules::Linked) {
            self.history.perform(act, Some(self.history.origins.len()));
        }
        self.history.finish_tick();
    }

    /// Adds one tick, with a linked game's reports at their real times within it.
    pub(super) fn record_reports(&mut self, reports: impl IntoIterator<Item = (Flicks, Report)>) {
        self.play_on_from(self.history.end());
        self.history.frontier.begin_tick();
        for (real, report) in reports {
            self.history.run_until(Some((real, Flicks::ZERO).into()), SUPPRESS_NONE);
            self.history.perform(Act::Game(report.into()), Some(self.history.origins.len()));
        }
        self.history.run_until(None, SUPPRESS_NONE);
        self.history.finish_tick();
    }

    /// Makes an edit at the end of the history, to be felt on the next tick. One that can only apply
    /// from the start retunes the take.
    pub fn edit_now(&mut self, edit: Edit) -> Result<(), Problem> {
        self.play_on_from(self.history.end());
        let (_, edits) = self.history.frontier.tuning().edited(&[edit])?;
        if edits.iter().any(|edit| Tuning::applies_from_start(&edit.key)) {
            self.retune(self.values.edited_from_start(&edits)?);
        } else {
            for edit in edits {
                self.push_edit(edit);
            }
        }
        Ok(())
    }

    fn push_edit(&mut self, edit: Edit) {
        if self.values.push(self.history.journal.end, edit.clone()) {
            self.history.edits.pop();
        }
        self.history.edit(edit);
    }
}
