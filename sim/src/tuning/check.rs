//! Checks that look beyond one value: names that refer to each other, and values that must agree.

use std::cell::LazyCell;

use serde::Deserialize;
use serde_json::Value;

use super::key::same_word;
use super::merge::merge;
use super::part::Scope;
use super::shape::to_tree;
use super::staging::check_actions;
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
    pub fn from_tree(tree: &Value) -> Result<Self, Problem> {
        let mut tuning =
            Self::deserialize(tree).map_err(|error| Problem::new(&Key::default(), error.to_string()))?;
        tuning.check([&Scope::Whole])?;
        Ok(tuning)
    }

    /// Checks the scopes that have changed, and whatever depends on them.
    pub(super) fn check<'a>(&mut self, scopes: impl IntoIterator<Item = &'a Scope>) -> Result<(), Problem> {
        let mut stages_props = false;
        let mut has_stacks = false;
        for scope in scopes {
            self.check_scope(scope)?;
            has_stacks |=
                matches!(scope, Scope::Whole | Scope::Section("feedback") | Scope::Entry(Family::Stack, _));
            stages_props |= matches!(
                scope,
                Scope::Whole | Scope::Section("props" | "crossing") | Scope::Entry(Family::Prop, _)
            );
        }
        if self.time.min > self.time.max {
            let cause =
                format!("{} is above time.max, which is {}", self.time.min.get(), self.time.max.get());
            return Err(Problem::new(&Key::of(&["time", "min"]), cause));
        }
        if stages_props {
            // A cue or a stack may follow an action by its name.
            self.check_scope(&Scope::Section("cue"))?;
            self.check_scope(&Scope::Section("feedback"))?;
            self.check_props()?;
        }
        if has_stacks {
            self.check_stacks()?;
        }
        Ok(())
    }

    /// Also spells each name in it as its entry does.
    fn check_scope(&mut self, scope: &Scope) -> Result<(), Problem> {
        let base = scope.key();
        let mut tree = self.scope_mut(scope).to_tree();
        let mut was_respelt = false;
        for (family, key) in self.references(&tree, &base) {
            let Some(Value::String(word)) = key.relative_to(&base).find_mut(&mut tree) else { continue };
            if self.entries(family).get(word).is_none() {
                *word = self.find(family, word).map_err(|problem| Problem { key, ..problem })?.to_string();
                was_respelt = true;
            }
        }
        if was_respelt {
            self.assign_scope(scope, &tree)?;
        }
        match scope {
            Scope::Whole => check_cues(&tree["cue"]).and_then(|()| check_prop_actions(&tree["props"])),
            Scope::Section("cue") => check_cues(&tree),
            Scope::Section("props") => check_prop_actions(&tree),
            Scope::Entry(Family::Prop, _) => check_actions(&tree["actions"], &base.join("actions"), 0),
            _ => Ok(()),
        }
    }

    /// Every place that names an entry of a named table, in `tree`, which stands at `base`.
    pub(super) fn references(&self, tree: &Value, base: &Key) -> Vec<(Family, Key)> {
        let mut found = references_in(tree, base);
        // A trigger on `action_done` may name an action, and not a prop.
        let actions = LazyCell::new(|| self.action_names());
        found.retain(|(family, key)| {
            let is_in_trigger = *family == Family::Prop && key.0.last().is_some_and(|last| last == "name");
            let word = key.relative_to(base).find(tree).and_then(Value::as_str).unwrap_or_default();
            !(is_in_trigger && actions.iter().any(|action| same_word(action.as_str(), word)))
        });
        found
    }

    /// Checks a tuning that did not come from text, such as a take's.
    pub(crate) fn validate(&self) -> Result<(), Problem> {
        let mut tree = self.tree();
        merge(&Self::shape(), &mut tree, &self.tree(), &Key::default())?;
        if Self::from_tree(&tree)? != *self {
            return Err(Problem::new(&Key::default(), "its values are not in their stored form"));
        }
        Ok(())
    }
}

fn check_cues(cues: &Value) -> Result<(), Problem> {
    let mut cues = cues.as_array().into_iter().flatten().enumerate();
    cues.try_for_each(|(index, cue)| {
        let key = Key::of(&["cue"]).join(index);
        if cue["after"].is_null() && !cue["when"].is_null() {
            return Err(Problem::new(
                &key.join("when"),
                "conditions are about an event, and this cue follows none",
            )
            .help("give it an `after`")
            .blaming_key());
        }
        check_one_deed(cue, &key)
    })
}

fn check_prop_actions(props: &Value) -> Result<(), Problem> {
    let mut props = props.as_object().into_iter().flatten();
    props.try_for_each(|(name, prop)| {
        check_actions(&prop["actions"], &Key::of(&["props", name, "actions"]), 0)
    })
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

pub(super) fn references_in(value: &Value, base: &Key) -> Vec<(Family, Key)> {
    let mut found = Vec::new();
    if let Some(shape) = Tuning::shape_at(base) {
        collect_references(&shape, value, &mut base.clone(), &mut found);
    }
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
            for (name, entry) in table.iter() {
                inside(name, &Shape::Table(fields), entry);
            }
        }
        (Shape::List(fields), Value::Array(items)) => {
            for (index, item) in items.iter().enumerate() {
                inside(&index.to_string(), &Shape::Table(fields()), item);
            }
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
