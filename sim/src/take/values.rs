//! The tuning of a take as it changes over time: its starting values, and the edits after them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::History;
use super::content::{ModelFile, Models};
use super::held::Barred;
use super::performer::Performer;
use crate::arena::Grid;
use crate::time::Flicks;
use crate::tuning::{Edit, Family, Name, Problem, Restructure, Role, Tuning};
use crate::world::{Rules, Stamp};

pub(super) type Sounds = BTreeMap<Name, Arc<ByteBuf>>;
/// From the names that the take began with, oldest first.
pub(super) type Renames = Vec<(Family, Name, Name)>;

/// Everything that an edit can change. Putting an earlier one back is undo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Values {
    pub(super) tuning: Arc<Tuning>,
    #[serde(default = "Rules::unnamed")]
    pub(super) rules: Rules,
    /// Stored, so that a take does not depend on the generator that made it.
    pub(super) grid: Arc<Grid>,
    /// The map that `grid` was read from, and the layer of it.
    pub(super) map: Option<(Name, Option<Name>)>,
    /// The WAV files that the tuning names, so that a take opens no other file.
    pub(super) sounds: Sounds,
    #[serde(default, skip_serializing_if = "Models::is_empty")]
    pub(super) models: Models,
    pub(super) edits: Vec<Arc<TimedEdit>>,
    /// So that the journal's names can follow an undo, or a change of variant.
    #[serde(default, skip_serializing_if = "Renames::is_empty")]
    pub(super) renames: Renames,
    #[serde(skip)]
    pub(super) barred: Barred,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TimedEdit {
    /// Among the values, a moment of the recording. In a history, the player's stamp when it was made.
    pub(super) at: Stamp,
    pub(super) edit: Edit,
}

impl Values {
    pub const MOST_RENAMES: usize = 1024;

    pub(super) fn new(tuning: Tuning) -> Self {
        let grid = Arc::new(Grid::for_tuning(&tuning));
        Self {
            tuning: Arc::new(tuning),
            rules: Rules::NEWEST,
            grid,
            map: None,
            sounds: BTreeMap::new(),
            models: BTreeMap::new(),
            edits: Vec::new(),
            renames: Vec::new(),
            barred: Barred::default(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The maze or the map at the start, before any painting.
    pub fn grid(&self) -> &Arc<Grid> {
        &self.grid
    }

    /// The tuning at the start.
    pub fn first(&self) -> &Arc<Tuning> {
        &self.tuning
    }

    /// The tuning once every edit is made.
    pub fn last(&self) -> Result<Tuning, Problem> {
        self.after(self.edits.len())
    }

    /// The tuning from the start, and then after the edits of each real time. It is for a linked game's take.
    pub fn schedule(&self) -> Result<Vec<(Flicks, Tuning)>, Problem> {
        let mut all = vec![(Flicks::ZERO, Tuning::clone(&self.tuning))];
        for timed in self.edits.chunk_by(|a, b| a.at == b.at) {
            let edits: Vec<_> = timed.iter().map(|timed| timed.edit.clone()).collect();
            all.push((timed[0].at.clock(), all[all.len() - 1].1.edited(&edits)?.0));
        }
        Ok(all)
    }

    /// Whether one tuning holds from the start to the end.
    pub fn is_whole(&self) -> bool {
        self.edits.is_empty()
    }

    /// With the last tuning from the start.
    pub fn whole(&self) -> Result<Self, Problem> {
        Ok(if self.is_whole() {
            self.clone()
        } else {
            Self { edits: Vec::new(), ..self.starting_with(self.last()?) }
        })
    }

    fn after(&self, count: usize) -> Result<Tuning, Problem> {
        // Of a run of edits to one key, which is what a drag leaves, only the last matters.
        let runs = self.edits[..count].chunk_by(|a, b| a.edit.key == b.edit.key);
        let edits: Vec<_> = runs.filter_map(|run| Some(run.last()?.edit.clone())).collect();
        Ok(self.tuning.edited(&edits)?.0)
    }

    /// With the edits made at the start, and the later edits of the same keys gone.
    pub fn edited_from_start(&self, edits: &[Edit]) -> Result<Self, Problem> {
        let (tuning, edits) = self.tuning.edited(edits)?;
        let mut values = self.starting_with(tuning);
        values.overrule(Stamp::default(), &edits);
        values.last()?;
        Ok(values)
    }

    /// With the edits made at the start, and every later one kept.
    pub fn beginning_with(&self, edits: &[Edit]) -> Result<Self, Problem> {
        Ok(self.starting_with(self.tuning.edited(edits)?.0))
    }

    /// The same from `moment` on, or from the start if one of the keys is fixed for a take.
    pub fn edited_at(&self, moment: Stamp, edits: &[Edit]) -> Result<Self, Problem> {
        let made_by = |values: &Self| values.edits.partition_point(|timed| timed.at <= moment);
        let edits = self.after(made_by(self))?.edited(edits)?.1;
        if moment == Stamp::default() || edits.iter().any(|edit| Tuning::applies_from_start(&edit.key)) {
            return self.edited_from_start(&edits);
        }
        let mut values = self.clone();
        values.overrule(moment, &edits);
        let place = made_by(&values);
        values
            .edits
            .splice(place..place, edits.into_iter().map(|edit| Arc::new(TimedEdit { at: moment, edit })));
        values.last()?;
        Ok(values)
    }

    /// When the first edit of the fight that the history has yet to make is due.
    pub(super) fn next_fight_edit(&self, history: &History, performer: &Performer) -> Option<Stamp> {
        let pending = self.edits[history.edits.len()..].iter();
        // No tick runs this far, so later ones need not be looked up.
        let horizon = history.journal.end.delayed(history.frontier.farthest_in_a_tick());
        let mut near =
            pending.map_while(|timed| Some((performer.due(timed.at).filter(|&due| due <= horizon)?, timed)));
        near.find(|(_, timed)| Tuning::role_of(&timed.edit.key) == Role::Fight).map(|(due, _)| due)
    }

    pub(super) fn make_due_edits(&self, history: &mut History, performer: &Performer) {
        while let Some(timed) = self.edits.get(history.edits.len())
            && performer.due(timed.at).is_some_and(|due| due <= history.journal.end)
        {
            history.edit(timed.edit.clone());
        }
    }

    /// Takes out what would undo the edits from `moment` on.
    fn overrule(&mut self, moment: Stamp, edits: &[Edit]) {
        self.edits.retain(|later| {
            later.at < moment || !edits.iter().any(|edit| later.edit.key.is_within(&edit.key))
        });
        // A later edit of a table around the key would put the old value back.
        for later in self.edits.iter_mut().filter(|later| later.at >= moment) {
            for edit in edits {
                if let Some(inner) = later.edit.with_inner(edit) {
                    Arc::make_mut(later).edit = inner;
                }
            }
        }
    }

    /// The first moment at which the two differ; `None` if that is the start, or never.
    pub(super) fn parts_from(&self, other: &Self) -> Option<Stamp> {
        let starts_alike = Arc::ptr_eq(&self.tuning, &other.tuning) && Arc::ptr_eq(&self.grid, &other.grid);
        let shared = self.edits.iter().zip(&other.edits).take_while(|(a, b)| a == b).count();
        [self, other]
            .iter()
            .filter_map(|values| Some(values.edits.get(shared)?.at))
            .min()
            .filter(|_| starts_alike)
    }

    /// The same values, holding what they have in common with `other` as it does. A retune from those to these then
    /// replays only from where they part.
    pub fn sharing_with(&self, other: &Self) -> Self {
        let tuning = if self.tuning == other.tuning { &other.tuning } else { &self.tuning }.clone();
        let grid = if self.grid == other.grid { &other.grid } else { &self.grid }.clone();
        Self { tuning, grid, ..self.clone() }
    }

    /// Whether a recording calls its effects, QTEs and props the same under both.
    pub fn names_like(&self, other: &Self) -> bool {
        self.renames == other.renames
    }

    /// What an entry that once had this name is called now.
    pub fn name_now(&self, family: Family, name: &Name) -> Name {
        if self.tuning.names(family).contains(name) {
            return name.clone();
        }
        let renames = self.renames.iter().filter(|rename| rename.0 == family);
        renames.fold(name, |name, (_, from, to)| if from == name { to } else { name }).clone()
    }

    /// Whether the same inputs give the same fight under both, because only what shows it differs.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.rules == other.rules
            && self.grid == other.grid
            && self.renames == other.renames
            && self.fight_edits().eq(other.fight_edits())
            && self.tuning.plays_like(&other.tuning)
    }

    fn fight_edits(&self) -> impl Iterator<Item = &Arc<TimedEdit>> {
        self.edits.iter().filter(|timed| Tuning::role_of(&timed.edit.key) == Role::Fight)
    }

    /// With this tuning throughout, as when its file is read again.
    pub fn replaced(&self, tuning: impl Into<Arc<Tuning>>) -> Self {
        let mut values = Self { edits: Vec::new(), ..self.starting_with(tuning) };
        // A file from before a rename takes the journal's names back with it.
        while values.renames.pop_if(|(family, _, to)| !values.tuning.names(*family).contains(to)).is_some() {}
        values
    }

    pub fn restructured(&self, change: &Restructure) -> Result<Self, Problem> {
        self.last()?.check_restructure(change)?;
        let mut values = self.starting_with(self.tuning.restructured(change)?);
        let carry = |timed: &Arc<TimedEdit>| {
            Some(Arc::new(TimedEdit { at: timed.at, edit: change.carry(&timed.edit)? }))
        };
        values.edits = self.edits.iter().filter_map(carry).collect();
        if let Restructure::Rename { family, from, to } = change {
            if values.renames.len() == Self::MOST_RENAMES {
                let cause = format!("a take is limited to {} renames", Self::MOST_RENAMES);
                return Err(Problem::new(&family.key(), cause));
            }
            values.renames.push((*family, from.clone(), to.clone()));
        }
        values.last()?;
        Ok(values)
    }

    /// Moves its edits to where they fall in `replay`, which is about to become the recording.
    pub fn adopt(&mut self, replay: &History) {
        for timed in self.edits.iter_mut().filter(|timed| replay.stamp_of(timed.at) != timed.at) {
            Arc::make_mut(timed).at = replay.stamp_of(timed.at);
        }
    }

    /// Brings the edits after `end` back to it. A value that was changed is not lost when the
    /// designer rewinds to try it out.
    pub fn end_at(&mut self, end: Stamp) {
        let later = self.edits.split_off(self.edits.partition_point(|timed| timed.at <= end));
        for timed in later {
            self.push(end, timed.edit.clone());
        }
    }

    /// True if it took the place of an edit of the same key at the same moment.
    pub(super) fn push(&mut self, at: Stamp, edit: Edit) -> bool {
        let replaced = self.edits.pop_if(|last| last.at == at && last.edit.key == edit.key).is_some();
        self.edits.push(Arc::new(TimedEdit { at, edit }));
        replaced
    }

    fn starting_with(&self, tuning: impl Into<Arc<Tuning>>) -> Self {
        let tuning = tuning.into();
        let layout =
            |tuning: &Tuning| (tuning.seed, tuning.arena.width, tuning.arena.height, tuning.arena.clearing);
        let keeps_grid =
            tuning.arena.map.is_some() || (self.map.is_none() && layout(&tuning) == layout(&self.tuning));
        let grid = if keeps_grid { self.grid.clone() } else { Arc::new(Grid::for_tuning(&tuning)) };
        let mut values = Self { map: self.map.clone().filter(|_| keeps_grid), grid, tuning, ..self.clone() };
        values.sounds.retain(|path, _| values.tuning.sound_files().any(|named| named == path));
        values.models.retain(|path, _| values.tuning.model_files().any(|named| named == path));
        values
    }
}

/// The files that a tuning names. Whoever has a file system reads the missing ones and hands them in.
impl Values {
    fn named_map(&self) -> Option<(Name, Option<Name>)> {
        Some((self.tuning.arena.map.clone()?, self.tuning.arena.wall_layer.clone()))
    }

    pub fn missing_map(&self) -> Option<Name> {
        self.tuning.arena.map.clone().filter(|_| self.map != self.named_map())
    }

    pub fn set_map(&mut self, grid: Grid) {
        self.share_map(Arc::new(grid));
    }

    pub(super) fn share_map(&mut self, grid: Arc<Grid>) {
        self.grid = grid;
        self.map = self.named_map();
    }

    /// One that may be read.
    pub fn missing_sound(&self) -> Option<Name> {
        self.tuning
            .sound_files()
            .find(|path| !self.sounds.contains_key(*path) && self.may_read(path))
            .cloned()
    }

    pub fn add_sound(&mut self, path: Name, wav: Vec<u8>) {
        self.sounds.insert(path, Arc::new(wav.into()));
    }

    /// A take opens without these, and shows the built-in figures in their place.
    pub fn missing_models(&self) -> impl Iterator<Item = &Name> {
        self.tuning.model_files().filter(|path| !self.models.contains_key(*path))
    }

    /// Does nothing unless the tuning names `path`.
    pub fn set_model(&mut self, path: &Name, file: ModelFile) {
        if self.tuning.model_files().any(|named| named == path) {
            self.models.insert(path.clone(), file);
        }
    }

    pub fn model(&self, path: &Name) -> Option<&ModelFile> {
        self.models.get(path)
    }

    pub fn sound(&self, path: &Name) -> Option<&[u8]> {
        self.sounds.get(path).map(|wav| wav.as_slice())
    }

    /// With the painted walls.
    pub fn starting_grid(&self) -> Arc<Grid> {
        self.grid.painted(&self.tuning.arena)
    }
}
