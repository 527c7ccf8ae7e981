//! Writing values into the game's own files: one line each, and nothing else.

mod literal;
mod places;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use timewright_base::failure::Failure;
use timewright_files::{FileSet, has_extension};
use timewright_sim::take::{Timeline, Values, Variant};
use timewright_sim::trace::{Exported, GameValues};
use timewright_sim::tuning::{Edit, Key, Name, Tuning};

use self::literal::Literal;

/// A line of a file, or the several that one value spans.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub file: String,
    /// Counts from 1.
    pub number: usize,
    pub before: String,
    pub after: String,
}

/// What would be written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    pub lines: Vec<Line>,
    /// For each value that cannot be written, why not.
    pub left: Vec<String>,
    /// Each key under `[game]`, with the default that it has and the one that it will have.
    defaults: Vec<(Name, [f64; 2])>,
    /// Each file as it was read, and as it will be.
    files: BTreeMap<PathBuf, [String; 2]>,
}

/// A variable, with each of its axes.
struct Variable<'a> {
    exported: &'a Exported,
    axes: Vec<(&'a Name, [f64; 2])>,
}

/// Those that the tuning gives another value than the game's files do.
fn changed<'a>(declared: &'a GameValues, tuning: &Tuning) -> Vec<Variable<'a>> {
    let set: BTreeMap<_, _> =
        tuning.game.iter().map(|(name, &number)| (name.as_str().to_lowercase(), number)).collect();
    let mut variables = BTreeMap::new();
    for (name, value) in declared {
        let Some(exported) = value.exported.as_deref() else { continue };
        let wanted = set
            .get(&name.as_str().to_lowercase())
            .map_or(value.default, |&own| literal::as_kind(own, exported.kind));
        let place = (&exported.file, &exported.section, &exported.variable);
        variables
            .entry(place)
            .or_insert(Variable { exported, axes: Vec::new() })
            .axes
            .push((name, [value.default, wanted]));
    }
    variables.into_values().filter(|own| own.axes.iter().any(|(_, [old, new])| old != new)).collect()
}

/// How many lines there are to write.
pub fn count(declared: &GameValues, tuning: &Tuning) -> usize {
    if tuning.game.is_empty() { 0 } else { changed(declared, tuning).len() }
}

impl Proposal {
    pub fn new(project: &Path, declared: &GameValues, tuning: &Tuning) -> Self {
        let mut proposal = Self::default();
        for variable in changed(declared, tuning) {
            let Exported { file, variable: name, .. } = variable.exported;
            match proposal.add(project, &variable) {
                Ok(()) => proposal
                    .defaults
                    .extend(variable.axes.iter().map(|(name, both)| ((*name).clone(), *both))),
                Err(cause) => proposal.left.push(format!("{name} in {file}: {cause}")),
            }
        }
        let met: BTreeSet<_> = declared.keys().map(|name| name.as_str().to_lowercase()).collect();
        let unmet = tuning.game.keys().filter(|name| !met.contains(&name.as_str().to_lowercase()));
        // A value that the game's code asks for by name has no file in its key, and no line.
        proposal.left.extend(unmet.filter(|name| name.as_str().contains(':')).map(|name| {
            format!("{name}: the game did not come to it in this take. Play up to there, or remove it")
        }));
        proposal
    }

    fn add(&mut self, project: &Path, Variable { exported, axes }: &Variable<'_>) -> Result<(), String> {
        let inner = Path::new(&exported.file);
        let [old, new] = [0, 1].map(|age| Literal {
            kind: exported.kind,
            numbers: axes.iter().map(|(_, both)| both[age]).collect(),
        });
        let by_hand = |cause: &str| format!("{cause}, so set it to {} in Godot", new.in_a_script());
        let is_script = has_extension(inner, "gd");
        let is_inside = inner.components().all(|part| matches!(part, Component::Normal(_)));
        if !(is_inside && (is_script || has_extension(inner, "tscn") || has_extension(inner, "tres"))) {
            return Err(by_hand("only .gd, .tscn and .tres files are written"));
        }
        let path = project.join(inner);
        let text = match self.files.get(&path) {
            Some([_, edited]) => edited.clone(),
            None => std::fs::read_to_string(&path).map_err(|error| format!("it cannot be read: {error}"))?,
        };
        let place = match is_script {
            true => places::in_a_script(&text, &exported.variable),
            false => places::in_a_scene(&text, &exported.section, &exported.variable),
        };
        let place = place.ok_or_else(|| by_hand("no line there sets it"))?;
        let found = &text[place.clone()];
        if old.differs_from(found) && new.differs_from(found) {
            return Err(format!(
                "it has been changed to {found} since the game was played. Play again first"
            ));
        }
        let written = match (is_script, place.is_empty()) {
            (true, true) => format!(" = {}", new.in_a_script()),
            (true, false) => new.in_a_script(),
            (false, _) => new.in_a_scene(),
        };
        let start = text[..place.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[place.end..].find(['\r', '\n']).map_or(text.len(), |at| place.end + at);
        self.lines.push(Line {
            file: exported.file.clone(),
            number: text[..start].matches('\n').count() + 1,
            before: text[start..end].into(),
            after: [&text[start..place.start], &written, &text[place.end..end]].concat(),
        });
        let edited = [&text[..place.start], &written, &text[place.end..]].concat();
        self.files.entry(path).or_insert([text, String::new()])[1] = edited;
        Ok(())
    }

    /// Once it is written, a tuning that left a value to the game would mean the new one. These give it the old.
    fn old_defaults(&self, tuning: &Tuning) -> Vec<Edit> {
        let is_set = |name: &Name| {
            tuning.game.keys().any(|own| own.as_str().to_lowercase() == name.as_str().to_lowercase())
        };
        let unset = self.defaults.iter().filter(|(name, [old, new])| old != new && !is_set(name));
        let edit = |(name, [old, _]): &(Name, [f64; 2])| Edit {
            key: Key::of(&["game", name.as_str()]),
            value: (*old).into(),
        };
        unset.map(edit).collect()
    }

    pub fn with_old_meaning(&self, values: &Values) -> Result<Values, Failure> {
        Ok(values.beginning_with(&self.old_defaults(values.first()))?)
    }

    pub fn keep_meaning(&self, variant: &mut Variant) -> Result<(), Failure> {
        variant.tuning = variant.tuning.edited(&self.old_defaults(&variant.tuning))?.0.into();
        Ok(())
    }

    pub fn keep_meanings<'a>(
        &self,
        played: &mut Timeline,
        mut others: impl Iterator<Item = &'a mut Variant>,
    ) -> Result<(), Failure> {
        others.try_for_each(|other| self.keep_meaning(other))?;
        played.retune(self.with_old_meaning(played.values())?);
        played.change_passes(|passes| {
            self.defaults.iter().for_each(|(name, [_, new])| passes.set_default(name, *new))
        });
        Ok(())
    }

    /// All of it or none, and nothing if a file has changed since it was read.
    pub fn write(&self) -> Result<Vec<PathBuf>, Failure> {
        let mut set = FileSet::default();
        for (path, [read, edited]) in &self.files {
            if !std::fs::read(path).is_ok_and(|now| now == read.as_bytes()) {
                let cause = "another program has just changed this file, so nothing was written".into();
                return Err(Failure::Contents { path: path.clone(), cause });
            }
            set.add(path, edited.as_bytes())?;
        }
        set.commit()
    }
}
