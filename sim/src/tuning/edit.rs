//! Changing one value: from the inspector, from `--set`, or from a take's journal.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::key::same_word;
use super::merge::{field, merge, names, refuse_count, valid_name};
use super::shape::default_table;
use super::{Field, Key, Problem, Prop, Shape, Tuning, read};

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
        Ok(Self(Edit { key: Key(key), value }))
    }
}

/// A value's place in a tuning.
pub(super) struct Slot<'a> {
    pub(super) key: Key,
    pub(super) shape: Shape,
    pub(super) value: &'a mut Value,
}

impl Tuning {
    /// The tuning after the edits, and the edits with their keys and values in stored form.
    /// They are checked together, so their order matters only where they overlap.
    pub fn edited(&self, edits: &[Edit]) -> Result<(Self, Vec<Edit>), Problem> {
        let mut tree = self.tree();
        let mut keys = Vec::new();
        for edit in edits {
            let slot = find_slot(&mut tree, &edit.key)?;
            merge(&slot.shape, slot.value, &edit.value, &slot.key)?;
            keys.push(slot.key);
        }
        let tuning = Self::from_tree(tree)?;
        let tree = tuning.tree();
        let stored = |key: Key| Edit { value: key.find(&tree).cloned().unwrap_or_default(), key };
        Ok((tuning, keys.into_iter().map(stored).collect()))
    }

    /// What resetting `key` gives: the built-in entry's own value, or else the field's default.
    pub fn default_at(key: &Key, field: &Field) -> Value {
        static DEFAULTS: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| Tuning::default().tree());
        key.find(&DEFAULTS).unwrap_or(&field.default).clone()
    }
}

/// Walks down to `path`, making the tables on the way that do not exist yet.
fn find_slot<'a>(tree: &'a mut Value, path: &Key) -> Result<Slot<'a>, Problem> {
    if path.0.len() > 3 * Prop::DEEPEST {
        return Err(Problem::new(path, format!("this key nests past the limit of {} deep", Prop::DEEPEST)));
    }
    let mut slot = Slot { key: Key::default(), shape: Tuning::shape(), value: tree };
    for (depth, part) in path.0.iter().enumerate() {
        let Slot { key, shape, value } = slot;
        slot = match shape.required().clone() {
            Shape::Table(fields) => {
                if value.is_null() {
                    *value = default_table(fields);
                }
                let field = field(fields, part, &key)?;
                Slot { key: key.join(field.key), shape: field.shape.clone(), value: &mut value[field.key] }
            }
            Shape::Named(family, fields) => {
                let known = names(value).find(|name| same_word(name, part)).map(str::to_owned);
                let name = match known {
                    Some(name) => name,
                    None if depth + 1 < path.0.len() && names(value).any(|name| is_slip_for(part, name)) => {
                        let known: Vec<_> = names(value).collect();
                        let problem = Problem::unknown(&key.join(part), family.noun(), part, &known);
                        let nearest = problem.help.clone().unwrap_or_default();
                        return Err(
                            problem.help(format!("{nearest}. To add it, first set {}={{}}", key.join(part)))
                        );
                    }
                    None => {
                        refuse_count(family, names(value).count() + 1, &key)?;
                        valid_name(part, &key.join(part))?.to_owned()
                    }
                };
                Slot { key: key.join(&name), shape: Shape::Table(fields), value: &mut value[&name] }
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
                    items.push(Value::Null);
                }
                Slot { key: key.join(index), shape: Shape::Table(fields()), value: &mut value[index] }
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
