//! Changing one value: from the inspector, from `--set`, or from a take's journal.

use std::collections::BTreeSet;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::key::same_word;
use super::merge::{field, is_none, merge, number_name, refuse_count, valid_name};
use super::part::Scope;
use super::shape::default_table;
use super::{Family, Field, Key, Name, Problem, Prop, Shape, Tuning, read};

/// Gives the value at `key` a new value. A table changes key by key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub key: Key,
    pub value: Value,
}

/// An edit as typed on a command line: `KEY=VALUE`, with quotes optional.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting(pub Edit);

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A quoted name may itself hold an equals sign, so take the first split that gives a key.
        let parts = |key: &str| -> Option<Vec<String>> {
            let quoted =
                toml_edit::Key::parse(key).map(|parts| parts.iter().map(|part| part.get().into()).collect());
            let bare = || key.split('.').map(|part| part.trim().to_owned()).collect();
            quoted.ok().or_else(|| (!key.trim().is_empty() && !key.contains(['"', '\''])).then(bare))
        };
        let (key, value) = text
            .match_indices('=')
            .find_map(|(at, _)| Some((parts(&text[..at])?, text[at + 1..].trim())))
            .ok_or("write it as KEY=VALUE, for example effects.bullet_time.scale=0.2")?;
        let value =
            value.parse::<toml_edit::Value>().map_or_else(|_| value.into(), |value| read::from_value(&value));
        // The name of a game's value has dots of its own, and a shell takes the quotes away.
        let key = match &key[..] {
            [table, name @ ..] if same_word(table, "game") && name.len() > 1 => {
                vec![table.clone(), name.join(".")]
            }
            _ => key,
        };
        Ok(Self(Edit { key: Key(key), value }))
    }
}

/// A value's place in a tuning.
struct Slot<'a> {
    key: Key,
    shape: Shape,
    value: &'a mut Value,
}

impl Tuning {
    /// The tuning after the edits, and the edits with their keys and values in stored form.
    /// They are checked together, so their order matters only where they overlap.
    pub fn edited(&self, edits: &[Edit]) -> Result<(Self, Vec<Edit>), Problem> {
        let mut tuning = self.clone();
        let mut keys = Vec::new();
        let mut scopes = BTreeSet::new();
        for edit in edits {
            let scope = tuning.scope_of(&edit.key)?;
            keys.push(tuning.write(&scope, edit)?);
            scopes.insert(scope);
        }
        tuning.check(&scopes)?;
        let stored = |key: Key| Edit { value: tuning.value_at(&key).unwrap_or_default(), key };
        let edits = keys.into_iter().map(stored).collect();
        Ok((tuning, edits))
    }

    /// Makes one edit in place. If it is refused, the values stay as they were.
    pub(crate) fn apply(&mut self, edit: &Edit) -> Result<(), Problem> {
        let scope = self.scope_of(&edit.key)?;
        let before = self.scope_mut(&scope).to_tree();
        let done = self.write(&scope, edit).and_then(|_| self.check([&scope]));
        if done.is_err() {
            self.assign_scope(&scope, &before)?;
        }
        done
    }

    fn scope_of(&self, key: &Key) -> Result<Scope, Problem> {
        if key.0.len() > 3 * Prop::DEEPEST {
            return Err(Problem::new(
                key,
                format!("this key nests past the limit of {} deep", Prop::DEEPEST),
            ));
        }
        if let Some((family, name, rest)) = Family::containing(key) {
            return Ok(Scope::Entry(family, self.entry_meant(family, name, rest.is_empty())?));
        }
        match key.0.first() {
            Some(section) => Ok(Scope::Section(field(Self::fields(), section, &Key::default())?.key)),
            None => Ok(Scope::Whole),
        }
    }

    /// The entry that a typed name stands for, which may be a new one. `is_deliberate` allows a new
    /// name that looks like a slip.
    fn entry_meant(&self, family: Family, typed: &str, is_deliberate: bool) -> Result<Name, Problem> {
        let entries = self.entries(family);
        if entries.get(typed).is_some() {
            return Ok(typed.into());
        }
        if let Some(name) = entries.names().find(|name| same_word(name.as_str(), typed)) {
            return Ok(name.clone());
        }
        let key = family.key().join(typed);
        if !is_deliberate && entries.names().any(|name| is_slip_for(typed, name.as_str())) {
            let known: Vec<_> = entries.names().map(Name::as_str).collect();
            let problem = Problem::unknown(&key, family.noun(), typed, &known);
            let nearest = problem.help.clone().unwrap_or_default();
            return Err(problem.help(format!("{nearest}. To add it, first set {key}={{}}")));
        }
        refuse_count(family, entries.names().len() + 1, &family.key())?;
        Ok(valid_name(typed, &key)?.into())
    }

    /// Puts the value in, if it fits its shape, and gives its key in stored form.
    fn write(&mut self, scope: &Scope, edit: &Edit) -> Result<Key, Problem> {
        let mut tree = self.scope_mut(scope).to_tree();
        let key = scope.key();
        let rest = &edit.key.0[key.0.len()..];
        let shape = Self::shape_at(&key).expect("a scope is a declared place");
        let slot = find_slot(Slot { key, shape, value: &mut tree }, rest)?;
        let is_unset = slot.key.is_a_games_value() && is_none(&edit.value);
        if !is_unset {
            merge(&slot.shape, slot.value, &edit.value, &slot.key)?;
        }
        let key = slot.key;
        if let Some(numbers) = tree.as_object_mut().filter(|_| is_unset) {
            numbers.shift_remove(&key.0[1]);
        }
        self.assign_scope(scope, &tree)?;
        Ok(key)
    }

    /// Adds one of a game's own values, unless it could not hold it.
    pub(crate) fn add_game_value(&mut self, name: &Name, value: f64) {
        if valid_name(name.as_str(), &Key::of(&["game", ""])).is_ok_and(|valid| valid == name.as_str()) {
            self.game.insert(name.clone(), value);
        }
    }

    /// What resetting `key` gives: the built-in entry's own value, or else the field's default.
    pub fn default_at(key: &Key, field: &Field) -> Value {
        static DEFAULTS: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| Tuning::default().tree());
        key.find(&DEFAULTS).unwrap_or(&field.default).clone()
    }
}

/// Walks down to `path`, making the tables on the way that do not exist yet.
fn find_slot<'a>(mut slot: Slot<'a>, path: &[String]) -> Result<Slot<'a>, Problem> {
    for part in path {
        let Slot { key, shape, value } = slot;
        slot = match shape.required().clone() {
            Shape::Table(fields) => {
                if value.is_null() {
                    *value = default_table(fields);
                }
                let field = field(fields, part, &key)?;
                Slot { key: key.join(field.key), shape: field.shape.clone(), value: &mut value[field.key] }
            }
            Shape::List(fields) => {
                if value.is_null() {
                    *value = Value::Array(Vec::new());
                }
                let count = value.as_array().map_or(0, Vec::len);
                let index = part.parse::<usize>().ok().filter(|&index| index <= count).ok_or_else(|| {
                    let cause =
                        format!("there is no item `{part}`: items count from 0, and the next is {count}");
                    Problem::new(&key, cause)
                })?;
                if let Some(items) = value.as_array_mut().filter(|_| index == count) {
                    items.push(default_table(fields()));
                }
                Slot { key: key.join(index), shape: Shape::Table(fields()), value: &mut value[index] }
            }
            Shape::Numbers => {
                let name = number_name(value, part, &key)?;
                Slot {
                    key: key.join(&name),
                    shape: Tuning::game_value().shape.clone(),
                    value: &mut value[name],
                }
            }
            shape => {
                return Err(Problem::new(&key, format!("has no key `{part}`: it is {}", shape.describe())));
            }
        };
    }
    Ok(slot)
}

/// A new name this close to an existing one is far likelier a typing slip than a new entry.
pub(super) fn is_slip_for(typed: &str, name: &str) -> bool {
    let length = name.chars().count();
    let allowed = if length >= 8 { 2 } else { usize::from(length >= 4) };
    typed.chars().count() <= length + allowed
        && strsim::damerau_levenshtein(&typed.to_lowercase(), &name.to_lowercase()) <= allowed
}

impl Edit {
    /// This edit of a whole table, with `inner`'s value in it; `None` if `inner` lies elsewhere.
    pub(crate) fn with_inner(&self, inner: &Self) -> Option<Self> {
        let rest = Key(inner.key.0.strip_prefix(&self.key.0[..])?.into());
        let mut edit = self.clone();
        *rest.find_mut(&mut edit.value)? = inner.value.clone();
        Some(edit)
    }
}
