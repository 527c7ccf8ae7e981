//! Checks that need the whole tuning: names that refer to each other, and values that must agree.

use serde::Deserialize;
use serde_json::Value;

use super::key::same_word;
use super::merge::{merge, names};
use super::shape::to_tree;
use super::{Cue, Family, Key, Problem, Shape, Tuning};
use crate::world::EventKind;

impl Tuning {
    pub fn shape() -> Shape {
        Shape::Table(Self::fields())
    }

    /// Every value in its stored form, for walking beside [`Tuning::shape`].
    pub fn tree(&self) -> Value {
        to_tree(self)
    }

    /// Finishes a tree whose values each fit their shape.
    pub(super) fn from_tree(mut tree: Value) -> Result<Self, Problem> {
        for (family, key) in references(&tree) {
            let name = resolve(&tree, family, &key)?;
            if let Some(slot) = key.find_mut(&mut tree) {
                *slot = name.into();
            }
        }
        for (index, cue) in tree["cue"].as_array().into_iter().flatten().enumerate() {
            check_one_deed(cue, &Key::of(&["cue"]).join(index))?;
        }
        for (name, prop) in tree["props"].as_object().into_iter().flatten() {
            super::staging::check_actions(&prop["actions"], &Key::of(&["props", name, "actions"]), 0)?;
        }
        let tuning =
            Self::deserialize(tree).map_err(|error| Problem::new(&Key::default(), error.to_string()))?;
        if tuning.time.min > tuning.time.max {
            let cause =
                format!("{} is above time.max, which is {}", tuning.time.min.get(), tuning.time.max.get());
            return Err(Problem::new(&Key::of(&["time", "min"]), cause));
        }
        tuning.check_props()?;
        Ok(tuning)
    }

    /// Checks a tuning that did not come from text, such as a take's.
    pub(crate) fn validate(&self) -> Result<(), Problem> {
        let mut tree = self.tree();
        merge(&Self::shape(), &mut tree, &self.tree(), &Key::default())?;
        if Self::from_tree(tree)? != *self {
            return Err(Problem::new(&Key::default(), "its values are not in their stored form"));
        }
        Ok(())
    }
}

fn resolve(tree: &Value, family: Family, key: &Key) -> Result<String, Problem> {
    let word = key.find(tree).and_then(Value::as_str).unwrap_or_default();
    let table = family.key().find(tree).unwrap_or(&Value::Null);
    if table.get(word).is_some() {
        return Ok(word.to_owned());
    }
    let found = names(table).find(|name| same_word(name, word)).map(str::to_owned);
    found.ok_or_else(|| Problem::unknown(key, family.noun(), word, &names(table).collect::<Vec<_>>()))
}

fn check_one_deed(cue: &Value, key: &Key) -> Result<(), Problem> {
    let given: Vec<_> = Cue::deeds().map(|deed| deed.key).filter(|&deed| !cue[deed].is_null()).collect();
    match given[..] {
        [_] => Ok(()),
        [] => {
            let deeds: Vec<_> = Cue::deeds().map(|deed| deed.key).collect();
            Err(Problem::new(key, "this cue does nothing")
                .help(format!("give it one of: {}", deeds.join(", "))))
        }
        [first, second, ..] => {
            let cause = format!("a cue does one thing, and this one has both `{first}` and `{second}`");
            Err(Problem::new(&key.join(second), cause)
                .help("write two cues with the same `at`")
                .blaming_key())
        }
    }
}

/// Every place in a whole tuning that names an entry of a named table.
pub(super) fn references(tree: &Value) -> Vec<(Family, Key)> {
    let mut found = references_in(&Tuning::shape(), tree, &Key::default());
    // A cue that follows `action_done` may name an action, and not a prop.
    let names_an_action = |key: &Key| {
        key.find(tree).and_then(Value::as_str).is_some_and(|name| has_action(&tree["props"], name))
    };
    found.retain(|(family, key)| !(*family == Family::Prop && key.0[0] == "cue" && names_an_action(key)));
    found
}

fn has_action(value: &Value, name: &str) -> bool {
    match value {
        Value::Object(table) => {
            table.get("name").and_then(Value::as_str).is_some_and(|own| same_word(own, name))
                || table.values().any(|inner| has_action(inner, name))
        }
        Value::Array(items) => items.iter().any(|inner| has_action(inner, name)),
        _ => false,
    }
}

pub(super) fn references_in(shape: &Shape, value: &Value, key: &Key) -> Vec<(Family, Key)> {
    let mut found = Vec::new();
    collect_references(shape, value, &mut key.clone(), &mut found);
    found
}

fn collect_references(shape: &Shape, value: &Value, key: &mut Key, found: &mut Vec<(Family, Key)>) {
    let mut inside = |part: &str, shape: &Shape, value: &Value| {
        key.0.push(part.to_owned());
        collect_references(shape, value, key, found);
        key.0.pop();
    };
    match (shape, value) {
        (_, Value::Null) => {}
        (Shape::Table(fields), _) => {
            fields.iter().for_each(|field| inside(field.key, &field.shape, &value[field.key]))
        }
        (Shape::Named(_, fields), Value::Object(table)) => {
            table.iter().for_each(|(name, entry)| inside(name, &Shape::Table(fields), entry));
        }
        (Shape::List(fields), Value::Array(items)) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| inside(&index.to_string(), &Shape::Table(fields()), item));
        }
        (Shape::Optional(inner), _) => collect_references(inner, value, key, found),
        (Shape::Reference(family), _) => found.push((*family, key.clone())),
        (Shape::Trigger, _) if !value["name"].is_null() => {
            let family = EventKind::deserialize(&value["kind"]).ok().and_then(EventKind::names_a);
            found.extend(family.map(|family| (family, key.join("name"))));
        }
        _ => {}
    }
}
