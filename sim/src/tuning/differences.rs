//! Where two tunings differ.

use crate::time::Lifetime;
use crate::tuning::part::Part;
use crate::tuning::{Family, Key, Name, Role, Shape, Tuning, Value};

/// A named entry that only one side has is null on the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub key: Key,
    pub a: Value,
    pub b: Value,
    /// It is a whole entry, and only one side has it.
    pub is_one_sided: bool,
}

/// Durations of the same length are the same, in whatever unit.
pub fn differences(a: &Tuning, b: &Tuning) -> Vec<Difference> {
    let tree = |part: Option<&dyn Part>| part.map(Part::to_tree).unwrap_or_default();
    let mut found = Vec::new();
    // Only what is unequal is turned into trees, since a tuning can hold thousands of props.
    let mut compare = |shape: &Shape, a: Option<&dyn Part>, b: Option<&dyn Part>, key: &dyn Fn() -> Key| {
        if !a.zip(b).is_some_and(|(a, b)| a.equals(b)) {
            collect(shape, &tree(a), &tree(b), key(), &mut found);
        }
    };
    for field in Tuning::fields() {
        let Shape::Named(family, fields) = field.shape else {
            compare(&field.shape, a.part(field.key), b.part(field.key), &|| Key::of(&[field.key]));
            continue;
        };
        let (in_a, in_b) = (a.entries(family), b.entries(family));
        let only_in_b = in_b.names().filter(|name| in_a.get(name.as_str()).is_none());
        for name in in_a.names().chain(only_in_b).map(Name::as_str) {
            compare(&Shape::Table(fields), in_a.get(name), in_b.get(name), &|| family.key().join(name));
        }
    }
    found
}

pub fn is_alike(a: &Tuning, b: &Tuning) -> bool {
    std::ptr::eq(a, b) || differences(a, b).is_empty()
}

fn collect(shape: &Shape, a: &Value, b: &Value, key: Key, found: &mut Vec<Difference>) {
    let length = |value: &Value| Some(value.as_str()?.parse::<Lifetime>().ok()?.flicks());
    let mut differs =
        |is_one_sided| found.push(Difference { key: key.clone(), a: a.clone(), b: b.clone(), is_one_sided });
    match shape {
        _ if a == b => {}
        _ if a.is_null() || b.is_null() => differs(matches!(shape, Shape::Table(_))),
        Shape::Optional(inner) => collect(inner, a, b, key, found),
        Shape::Table(fields) => fields.iter().for_each(|field| {
            collect(&field.shape, &a[field.key], &b[field.key], key.join(field.key), found)
        }),
        Shape::Named(_, fields) if let (Some(in_a), Some(in_b)) = (a.as_object(), b.as_object()) => {
            for name in in_a.keys().chain(in_b.keys().filter(|&name| !in_a.contains_key(name))) {
                collect(&Shape::Table(fields), &a[name], &b[name], key.join(name), found);
            }
        }
        Shape::Numbers if let (Some(in_a), Some(in_b)) = (a.as_object(), b.as_object()) => {
            for name in in_a.keys().chain(in_b.keys().filter(|&name| !in_a.contains_key(name))) {
                let (a, b) = (a[name].clone(), b[name].clone());
                found.extend((a != b).then(|| Difference { key: key.join(name), a, b, is_one_sided: false }));
            }
        }
        // Tracks that have only been adjusted are told apart value by value.
        Shape::List(fields)
            if key.is_within(&Family::Stack.key())
                && let (Some(in_a), Some(in_b)) = (a.as_array(), b.as_array())
                && in_a.iter().map(|track| &track["kind"]).eq(in_b.iter().map(|track| &track["kind"])) =>
        {
            for (index, (a, b)) in in_a.iter().zip(in_b).enumerate() {
                collect(&Shape::Table(fields()), a, b, key.join(index), found);
            }
        }
        Shape::Duration { .. } if length(a) == length(b) => {}
        _ => differs(false),
    }
}

impl Tuning {
    /// An entry's place is its id, and equal tables may be in another order. Stacks and models go by name.
    pub fn has_ids_of(&self, other: &Self) -> bool {
        Family::ALL.iter().all(|&family| {
            matches!(family, Family::Stack | Family::Model)
                || self.entries(family).names().eq(other.entries(family).names())
        })
    }

    /// Whether the two differ in no value of the fight.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let is_outside_the_fight = |found: &Difference| {
            found.key.is_within(&Family::Stack.key()) || Self::role_of(&found.key) != Role::Fight
        };
        std::ptr::eq(self, other)
            || (self.has_ids_of(other)
                && self.timed_stacks() == other.timed_stacks()
                && differences(self, other).iter().all(is_outside_the_fight))
    }
}
