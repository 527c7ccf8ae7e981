//! The passes of a game that the studio starts itself: its recording, and replays of that under other values.
//!
//! - A pass is the game from its start, with a seed, values and the recorded inputs.
//! - Values are shown by the pass that was played under them. Until there is one they borrow the nearest, which says so.
//! - Once the game's files have changed, passes of the older files stand for no values.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Values;
use super::journal::Journal;
use super::values::TimedEdit;
use crate::time::{Flicks, Tick};
use crate::trace::{Capture, GameValues, Standing};
use crate::tuning::differences;
use crate::tuning::{Name, Tuning};
use crate::world::{Act, Report};

/// What a game needs to play a recording again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Performance {
    pub seed: u32,
    pub frame_rate: u32,
    /// Each is a time on the game's input clock, and a text that only the game reads.
    pub inputs: Vec<(Flicks, String)>,
    /// On that clock.
    pub end: Flicks,
}

impl Performance {
    pub const MOST_INPUTS: usize = 500_000;
    /// The longest recording.
    pub const LONGEST: Flicks = Flicks::from_frames(30 * 3600);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    /// `None` for a recording whose values changed as it ran, since it is not known on which frames.
    pub(super) under: Option<(Arc<Tuning>, Vec<Arc<TimedEdit>>)>,
    /// The node that was chosen as the player, where it was not guessed.
    pub(super) player: Option<Name>,
    pub(super) journal: Journal,
    pub(super) capture: Capture,
    /// It was drawn for these ticks.
    pub(super) pictured: Range<Tick>,
}

impl Pass {
    pub fn capture(&self) -> &Capture {
        &self.capture
    }

    pub fn length(&self) -> Flicks {
        self.journal.end.clock()
    }

    /// The time, the kind and the name of each of the game's events.
    pub fn events(&self) -> impl Iterator<Item = (Flicks, &Name, Option<&Name>)> {
        self.journal.entries.iter().filter_map(|entry| match entry.input.act()? {
            Act::Game(report) if let Report::Event(kind, happening) = &**report => {
                Some((entry.at.clock(), kind, happening.name.as_ref()))
            }
            _ => None,
        })
    }

    /// How many values differ from its own. `defaults` are those that the game has for `values`.
    fn distance(&self, values: &Values, defaults: &GameValues) -> Option<usize> {
        let (tuning, edits) = self.under.as_ref()?;
        let others = differences(tuning, &values.tuning.without_folders());
        let [own, wanted] = [(tuning, self.capture.values()), (&values.tuning, defaults)].map(in_force);
        // A pass declares only the values of the nodes that it meets.
        let is_unmet = |name: &String| !own.contains_key(name) && !is_set(&values.tuning, name);
        let games = wanted.iter().filter(|(name, number)| own.get(*name) != Some(number) && !is_unmet(name));
        let shared = edits.iter().zip(&values.edits).take_while(|(own, other)| own == other).count();
        Some(
            others.iter().filter(|found| !found.key.is_a_games_value()).count()
                + games.count()
                + own.keys().filter(|name| !wanted.contains_key(*name) && is_set(tuning, name)).count()
                + (edits.len().max(values.edits.len()) - shared),
        )
    }
}

fn is_set(tuning: &Tuning, lower_case: &str) -> bool {
    tuning.game.keys().any(|name| name.as_str().to_lowercase() == lower_case)
}

fn in_force((tuning, defaults): (&Arc<Tuning>, &GameValues)) -> BTreeMap<String, f64> {
    let defaults = defaults.iter().map(|(name, value)| (name, &value.default));
    defaults.chain(&tuning.game).map(|(name, &number)| (name.as_str().to_lowercase(), number)).collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passes {
    pub performance: Arc<Performance>,
    pub recording: Arc<Pass>,
    /// Oldest first.
    pub(super) replays: Vec<Arc<Pass>>,
    /// As the game's files have them now.
    pub(super) declared: Arc<GameValues>,
    pub(super) player: Option<Name>,
}

impl Passes {
    /// Besides those that are in use, so that an undo needs no new pass.
    pub const SPARE: usize = 3;

    pub(super) fn new(performance: Performance, recording: Pass) -> Self {
        Self {
            performance: performance.into(),
            declared: recording.capture.values().clone().into(),
            player: recording.player.clone(),
            recording: recording.into(),
            replays: Vec::new(),
        }
    }

    pub fn chosen_player(&self) -> Option<&Name> {
        self.player.as_ref()
    }

    pub fn choose_player(&mut self, player: Option<Name>) {
        self.player = player;
    }

    /// The game's files have this value now.
    pub fn set_default(&mut self, name: &Name, default: f64) {
        Arc::make_mut(&mut self.declared).get_mut(name).into_iter().for_each(|value| value.default = default);
    }

    /// The recording comes last.
    fn all(&self) -> impl DoubleEndedIterator<Item = &Arc<Pass>> {
        self.replays.iter().chain([&self.recording])
    }

    fn is_current(&self, pass: &Pass) -> bool {
        let newest = self.replays.last().unwrap_or(&self.recording);
        pass.player == self.player && pass.capture.about().build == newest.capture.about().build
    }

    fn is_under(&self, pass: &Pass, values: &Values) -> bool {
        self.is_current(pass) && pass.distance(values, &self.declared) == Some(0)
    }

    /// The one that was played under these very values. A replay's pictures are preferred to the recording's, which
    /// has fewer a second, so that all variants look alike.
    pub fn under(&self, values: &Values) -> Option<&Arc<Pass>> {
        let fitting = self.all().filter(|pass| self.is_under(pass, values));
        fitting.max_by_key(|pass| {
            (!pass.pictured.is_empty(), !pass.pictured.is_empty() && !self.is_recording(pass))
        })
    }

    pub fn is_recording(&self, pass: &Arc<Pass>) -> bool {
        Arc::ptr_eq(pass, &self.recording)
    }

    /// The one that was drawn under these values for all of the ticks.
    pub fn pictured_under(&self, values: &Values, ticks: &Range<Tick>) -> Option<&Arc<Pass>> {
        let covers = |pass: &&Arc<Pass>| pass.pictured.start <= ticks.start && ticks.end <= pass.pictured.end;
        self.under(values)
            .filter(covers)
            .or(Some(&self.recording).filter(|own| self.is_under(own, values)).filter(covers))
    }

    /// The values that the recording was made under, with the files of `like`. Each that has been given another default
    /// since is set to its old one.
    pub fn recorded_values(&self, like: &Values) -> Option<Values> {
        let (mut tuning, edits) = self.recording.under.clone()?;
        for (name, old) in self.recording.capture.values() {
            if self.declared.get(name).is_some_and(|now| now.default != old.default) {
                Arc::make_mut(&mut tuning).game.entry(name.clone()).or_insert(old.default);
            }
        }
        Some(Values { tuning, edits, ..like.clone() })
    }

    /// Whether the designer has changed nothing since the recording, whatever has become of the game.
    pub fn is_as_recorded(&self, values: &Values) -> bool {
        [self.recording.capture.values(), &self.declared]
            .into_iter()
            .any(|defaults| self.recording.distance(values, defaults) == Some(0))
    }

    /// `values` are those that it was played under.
    pub fn add(&mut self, pass: Pass, values: &Values) {
        Arc::make_mut(&mut self.declared).extend(pass.capture.values().clone());
        let is_outdone = |old: &Pass| {
            old.capture.about().build != pass.capture.about().build
                || (self.is_under(old, values) && (old.pictured.is_empty() || !pass.pictured.is_empty()))
        };
        let kept = self.replays.iter().filter(|old| !is_outdone(old)).cloned().collect();
        self.replays = kept;
        self.replays.push(pass.into());
    }

    /// Drops the replays that none of these needs, but for the newest `spare`.
    pub fn keep(&mut self, wanted: &[Values], spare: usize) {
        let needed: Vec<_> = wanted.iter().filter_map(|values| self.under(values)).cloned().collect();
        let fresh = self.replays.len().saturating_sub(spare);
        let mut places = 0..;
        self.replays.retain(|pass| {
            places.next().is_some_and(|place| place >= fresh)
                || needed.iter().any(|own| Arc::ptr_eq(own, pass))
        });
    }

    fn nearest<'a>(
        &self,
        among: impl DoubleEndedIterator<Item = &'a Arc<Pass>>,
        values: &Values,
    ) -> Option<&'a Arc<Pass>> {
        among.rev().min_by_key(|pass| {
            (!self.is_current(pass), pass.distance(values, &self.declared).unwrap_or(usize::MAX))
        })
    }

    /// The pass whose events stand for these values, and what is seen of it.
    pub(super) fn shown(&self, values: &Values) -> (Arc<Pass>, Capture) {
        let own = self.under(values);
        let played = own.or_else(|| self.nearest(self.all(), values)).unwrap_or(&self.recording);
        let is_drawn = |pass: &&Arc<Pass>| !pass.pictured.is_empty();
        let drawn = own.filter(is_drawn).or_else(|| self.nearest(self.all().filter(is_drawn), values));
        let drawn = drawn.unwrap_or(&self.recording);
        // The recording's lie around a replay's.
        let widest = Some(&self.recording).filter(|own| is_drawn(own) && self.is_under(own, values)).or(own);
        let own_pictures = widest.map(|own| own.pictured.clone());
        let standing = Standing { is_own: own.is_some(), own_pictures: own_pictures.unwrap_or_default() };
        let pictures = (&drawn.capture, drawn.pictured.clone());
        (
            played.clone(),
            played.capture.composed(self.declared.clone(), pictures, &self.recording.capture, standing),
        )
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Pass> {
        self.replays.iter_mut().chain([&mut self.recording]).map(Arc::make_mut)
    }

    pub(super) fn journals(&self) -> impl Iterator<Item = &Journal> {
        self.all().map(|pass| &pass.journal)
    }

    pub(super) fn is_sound(&self) -> bool {
        let Performance { frame_rate, end, .. } = *self.performance;
        let is_valid = |pass: &Arc<Pass>| {
            pass.capture.is_sound() && pass.under.as_ref().is_none_or(|(tuning, _)| tuning.validate().is_ok())
        };
        (1..=1000).contains(&frame_rate)
            && (Flicks::ZERO..=Flicks::LIMIT).contains(&end)
            && self.all().all(is_valid)
    }
}
