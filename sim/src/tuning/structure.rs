//! Adding, renaming and removing the entries of named tables.

use serde_json::{Map, Value};

use super::check::references_in;
use super::edit::is_slip_for;
use super::key::same_word;
use super::merge::{names, valid_name};
use super::{Edit, Family, Key, Name, Problem, Tuning};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Restructure {
    Add(Family, Name),
    Rename { family: Family, from: Name, to: Name },
    Remove(Family, Name),
}

impl Family {
    /// Built-in entries can be disabled, but not removed or renamed.
    pub fn is_built_in(self, name: &Name) -> bool {
        self.built_in().contains(name)
    }

    pub(super) fn built_in(self) -> Vec<Name> {
        static DEFAULTS: std::sync::LazyLock<Tuning> = std::sync::LazyLock::new(Tuning::default);
        DEFAULTS.names(self)
    }
}

impl Tuning {
    pub fn names(&self, family: Family) -> Vec<Name> {
        self.entries(family).names().cloned().collect()
    }

    /// The entry that a typed name stands for.
    pub fn find(&self, family: Family, word: &str) -> Result<Name, Problem> {
        let names = self.names(family);
        let words: Vec<_> = names.iter().map(Name::as_str).collect();
        names
            .iter()
            .find(|name| same_word(name.as_str(), word))
            .cloned()
            .ok_or_else(|| Problem::unknown(&Key::default(), family.noun(), word, &words))
    }

    /// Added entries that nothing names, each with the built-in one whose name is a slip away.
    pub fn likely_slips(&self) -> Vec<(Family, Name, Name)> {
        let mut slips = Vec::new();
        for &family in Family::ALL {
            let built_in = family.built_in();
            for typed in self.names(family).into_iter().filter(|name| !built_in.contains(name)) {
                // A longer name, such as `walker2`, is a deliberate variant.
                let is_meant = |name: &&Name| {
                    is_slip_for(typed.as_str(), name.as_str()) && !typed.as_str().starts_with(name.as_str())
                };
                if let Some(meant) = built_in.iter().find(is_meant)
                    && self.first_user(family, &typed).is_none()
                {
                    slips.push((family, typed, meant.clone()));
                }
            }
        }
        slips
    }

    fn first_user(&self, family: Family, name: &Name) -> Option<Key> {
        let tree = self.tree();
        let root = Key::default();
        naming(&tree, self.references(&tree, &root), family, name, &root).into_iter().next()
    }

    /// Why the change cannot be made, in a sentence for the designer.
    pub(crate) fn check_restructure(&self, change: &Restructure) -> Result<(), Problem> {
        let tree = self.tree();
        let refuse = |cause: String| Err(Problem::new(&Key::default(), cause));
        let (family, old, new) = change.parts();
        let table = family.key().find(&tree).unwrap_or(&Value::Null);
        if let Some(old) = old {
            if table.get(old.as_str()).is_none() {
                return refuse(format!("there is no {} `{old}`", family.noun()));
            }
            if family.is_built_in(old) {
                return refuse(format!(
                    "`{old}` is built in: it can be disabled, but not removed or renamed"
                ));
            }
        }
        if let Some(new) = new {
            if valid_name(new.as_str(), &Key::default())? != new.as_str() {
                return refuse("a name cannot start or end with a space".into());
            }
            let is_old = |name: &str| old.is_some_and(|old| old.as_str() == name);
            if let Some(taken) = names(table).find(|name| same_word(name, new.as_str()) && !is_old(name)) {
                return refuse(format!("the name `{taken}` is taken"));
            }
        } else if let Some(old) = old
            && let Some(user) = self.first_user(family, old)
        {
            return refuse(format!("`{old}` is still used by {user}"));
        }
        Ok(())
    }

    /// Whatever named a removed entry goes back to its default.
    pub(crate) fn restructured(&self, change: &Restructure) -> Result<Self, Problem> {
        let (family, old, new) = change.parts();
        let Some(old) = old else {
            let edits = new.map(|new| Edit { key: family.key().join(new), value: Map::new().into() });
            return Ok(self.edited(edits.as_slice())?.0);
        };
        let mut tree = self.tree();
        repoint(&mut tree, &Key::default(), family, old, new);
        if let Some(Value::Object(table)) = family.key().find_mut(&mut tree) {
            let place = table.keys().position(|name| name == old.as_str()).unwrap_or_default();
            if let (Some(entry), Some(new)) = (table.shift_remove(old.as_str()), new) {
                table.shift_insert(place, new.to_string(), entry);
            }
        }
        Self::from_tree(&tree)
    }
}

impl Restructure {
    fn parts(&self) -> (Family, Option<&Name>, Option<&Name>) {
        match self {
            Self::Add(family, new) => (*family, None, Some(new)),
            Self::Rename { family, from, to } => (*family, Some(from), Some(to)),
            Self::Remove(family, old) => (*family, Some(old), None),
        }
    }

    /// A journalled edit as it reads after this change; `None` if it has lost its meaning.
    pub(crate) fn carry(&self, edit: &Edit) -> Option<Edit> {
        let (family, Some(old), new) = self.parts() else { return Some(edit.clone()) };
        let mut edit = edit.clone();
        repoint(&mut edit.value, &edit.key, family, old, new);
        if edit.key.is_within(&family.key().join(old)) {
            edit.key.0[family.key().0.len()] = new?.to_string();
        }
        Some(edit)
    }
}

/// Those of `references` that name `name`, relative to `value`, which stands at `base`.
fn naming(
    value: &Value,
    references: Vec<(Family, Key)>,
    family: Family,
    name: &Name,
    base: &Key,
) -> Vec<Key> {
    let inside =
        references.into_iter().filter(|found| found.0 == family).map(|(_, key)| key.relative_to(base));
    inside.filter(|key| key.find(value).and_then(Value::as_str) == Some(name.as_str())).collect()
}

/// Makes whatever names `old` inside `value`, which stands at `base`, name `new` or its default.
fn repoint(value: &mut Value, base: &Key, family: Family, old: &Name, new: Option<&Name>) {
    for key in naming(value, references_in(value, base), family, old, base) {
        let whole = Key([&base.0[..], &key.0].concat());
        if let Some(slot) = key.find_mut(value) {
            *slot = new.map_or_else(|| declared_default(&whole), |new| new.as_str().into());
        }
    }
}

fn declared_default(key: &Key) -> Value {
    Tuning::field_at(key).map_or(Value::Null, |field| Tuning::default_at(key, field))
}
