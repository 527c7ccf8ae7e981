//! Other tunings for the same performance, kept beside the one that is being played.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::arena::Grid;
use crate::take::Values;
use crate::take::content::{ModelFile, Models};
use crate::take::values::{Renames, Sounds};
use crate::tuning::{Edit, Key, Name, Problem, Restructure, Tuning};

/// A whole tuning, with the files that it names. It shares a take's inputs, and none of its entries.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variant {
    pub tuning: Arc<Tuning>,
    /// Files hold it, and only the reading of an older take asks.
    pub(super) is_a: bool,
    #[serde(default)]
    pub(in crate::take) map: Option<Arc<Grid>>,
    #[serde(default)]
    pub(in crate::take) sounds: Sounds,
    #[serde(default, skip_serializing_if = "Models::is_empty")]
    pub(in crate::take) models: Models,
    #[serde(default, skip_serializing_if = "Renames::is_empty")]
    pub(in crate::take) renames: Renames,
}

/// The window asks in every frame whether they are as they were saved, and a tuning can be large.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        let Self { tuning, is_a: _, map, sounds, models, renames } = self;
        (Arc::ptr_eq(tuning, &other.tuning) || *tuning == other.tuning)
            && (map.as_ref().map(Arc::as_ptr) == other.map.as_ref().map(Arc::as_ptr) || *map == other.map)
            && (sounds, models, renames) == (&other.sounds, &other.models, &other.renames)
    }
}

impl Variant {
    /// The values as they are after every edit.
    pub fn new(values: &Values) -> Result<Self, Problem> {
        Ok(Self::holding(
            if values.is_whole() { values.tuning.clone() } else { values.last()?.into() },
            values,
        ))
    }

    /// `tuning` is the last of `values`.
    pub fn holding(tuning: Arc<Tuning>, values: &Values) -> Self {
        Self {
            tuning,
            is_a: false,
            map: values.map.is_some().then(|| values.grid.clone()),
            sounds: values.sounds.clone(),
            models: values.models.clone(),
            renames: values.renames.clone(),
        }
    }

    /// Its tuning, with its entries under the names that they have in `played`.
    pub fn named_like(&self, played: &Values) -> Arc<Tuning> {
        let shared = self.renames.iter().zip(&played.renames).take_while(|(own, other)| own == other).count();
        let undone =
            self.renames[shared..].iter().rev().cloned().map(|(family, from, to)| (family, to, from));
        undone.chain(played.renames[shared..].iter().cloned()).fold(
            self.tuning.clone(),
            |tuning, (family, from, to)| {
                tuning.restructured(&Restructure::Rename { family, from, to }).map_or(tuning, Arc::new)
            },
        )
    }

    pub fn model(&self, path: &Name) -> Option<&ModelFile> {
        self.models.get(path)
    }

    /// Those that someone wears, and that it does not hold.
    pub fn missing_models(&self) -> impl Iterator<Item = &Name> {
        self.tuning.worn_model_files().filter(|path| !self.models.contains_key(*path))
    }

    /// Takes each of those that `find` has.
    pub fn hand_in_models<'a>(&mut self, find: impl Fn(&Name) -> Option<&'a ModelFile>) {
        let found: Vec<_> =
            self.missing_models().filter_map(|path| Some((path.clone(), find(path)?.clone()))).collect();
        self.models.extend(found);
    }

    /// Hands in its copies of the files that `values` name.
    pub fn lend_files(&self, values: &mut Values) {
        if let Some(grid) = self.map.as_ref().filter(|_| is_same_map(&self.tuning, &values.tuning)) {
            values.share_map(grid.clone());
        }
        lend(&self.sounds, values.tuning.sound_files(), &mut values.sounds);
        lend(&self.models, values.tuning.model_files(), &mut values.models);
    }

    /// Takes their copies of the files that it names, so that a path means one file throughout a take.
    pub fn borrow_files(&mut self, values: &Values) {
        if values.map.is_some() && is_same_map(&self.tuning, &values.tuning) {
            self.map = Some(values.grid.clone());
        }
        lend(&values.sounds, self.tuning.sound_files(), &mut self.sounds);
        lend(&values.models, self.tuning.model_files(), &mut self.models);
    }

    /// `played` lends the files that the edit names.
    pub fn edited(&self, edit: &Edit, played: &Values) -> Result<Self, Problem> {
        let mut own =
            Self { tuning: self.tuning.edited(std::slice::from_ref(edit))?.0.into(), ..self.clone() };
        own.map.take_if(|_| !is_same_map(&own.tuning, &self.tuning));
        own.sounds.retain(|path, _| own.tuning.sound_files().any(|named| named == path));
        own.models.retain(|path, _| own.tuning.model_files().any(|named| named == path));
        own.borrow_files(played);
        Ok(own)
    }
}

fn is_same_map(a: &Tuning, b: &Tuning) -> bool {
    (&a.arena.map, &a.arena.wall_layer) == (&b.arena.map, &b.arena.wall_layer)
}

pub(in crate::take) fn lend<'a, T: Clone>(
    lender: &BTreeMap<Name, T>,
    paths: impl Iterator<Item = &'a Name>,
    files: &mut BTreeMap<Name, T>,
) {
    files.extend(paths.filter_map(|path| Some((path.clone(), lender.get(path)?.clone()))));
}

impl Values {
    /// For the same performance under a variant of this take, from its start.
    pub fn under(&self, variant: &Variant) -> Result<Self, Problem> {
        Ok(Self { renames: variant.renames.clone(), ..self.under_other(variant)? })
    }

    /// Likewise for a tuning from elsewhere, which knows nothing of this take's renames.
    pub fn under_other(&self, variant: &Variant) -> Result<Self, Problem> {
        let mut values = self.replaced(variant.tuning.clone());
        variant.lend_files(&mut values);
        if let Some(map) = values.missing_map() {
            let cause = format!("the take does not hold {map}");
            return Err(Problem::new(&Key::of(&["arena", "map"]), cause));
        }
        Ok(values)
    }
}

/// What a variant is known by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Letter {
    #[default]
    A,
    B,
    C,
    D,
    E,
    F,
}

impl Letter {
    pub const ALL: &[Self] = &[Self::A, Self::B, Self::C, Self::D, Self::E, Self::F];
}

impl std::fmt::Display for Letter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

/// All of a take's variants. The played one's tuning is the take's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Variants {
    pub(in crate::take) played: Letter,
    pub(in crate::take) others: BTreeMap<Letter, Variant>,
    pub(in crate::take) names: BTreeMap<Letter, String>,
}

impl Variants {
    /// In characters.
    pub const LONGEST_NAME: usize = 40;

    /// Just the take's own tuning. It keeps that letter, by which a decision knows it.
    pub fn alone(played: Letter) -> Self {
        Self { played, ..Self::default() }
    }

    /// `None` while the take has just its own tuning.
    pub fn played(&self) -> Option<Letter> {
        (!self.others.is_empty()).then_some(self.played)
    }

    pub fn others(&self) -> impl Iterator<Item = (Letter, &Variant)> {
        self.others.iter().map(|(&letter, variant)| (letter, variant))
    }

    pub fn others_mut(&mut self) -> impl Iterator<Item = &mut Variant> {
        self.others.values_mut()
    }

    pub fn get(&self, letter: Letter) -> Option<&Variant> {
        self.others.get(&letter)
    }

    /// In order, with the played one's among them.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        Letter::ALL
            .iter()
            .copied()
            .filter(|letter| *letter == self.played || self.others.contains_key(letter))
    }

    /// Empty until it is given one.
    pub fn name(&self, letter: Letter) -> &str {
        self.names.get(&letter).map_or("", String::as_str)
    }

    pub fn rename(&mut self, letter: Letter, name: &str) {
        self.names
            .insert(letter, name.chars().filter(|c| !c.is_control()).take(Self::LONGEST_NAME).collect());
        self.names.retain(|_, name| !name.is_empty());
    }

    /// Does nothing for the played letter.
    pub fn insert(&mut self, letter: Letter, variant: Variant) {
        if letter != self.played {
            self.others.insert(letter, variant);
        }
    }

    /// Does nothing for the played letter.
    pub fn remove(&mut self, letter: Letter) {
        if self.others.remove(&letter).is_some() {
            self.names.remove(&letter);
        }
        if self.others.is_empty() {
            *self = Self::alone(self.played);
        }
    }

    /// Gives a variant a letter that is free, with its name.
    pub fn move_letter(&mut self, from: Letter, to: Letter) {
        if self.played == from {
            self.played = to;
        } else if let Some(variant) = self.others.remove(&from) {
            self.insert(to, variant);
        }
        let name = self.names.remove(&from);
        self.names.extend(name.map(|name| (to, name)));
    }

    /// With the edit made in all but the played one. `played` lends the files that it names.
    pub fn edited(&self, edit: &Edit, played: &Values) -> Result<Self, Problem> {
        let mut edited = self.clone();
        for variant in edited.others.values_mut() {
            *variant = variant.edited(edit, played)?;
        }
        Ok(edited)
    }

    /// Makes `letter` the played one, and keeps `outgoing` under the letter that was. Gives what `letter` held.
    pub fn play(&mut self, letter: Letter, outgoing: Variant) -> Option<Variant> {
        let left = std::mem::replace(&mut self.played, letter);
        self.insert(left, outgoing);
        self.others.remove(&letter)
    }
}
