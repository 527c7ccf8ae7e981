//! Lays given values over a whole tuning, key by key, checking each against its shape.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::key::same_word;
use super::shape::default_table;
use super::{Family, Field, Key, Problem, Shape, Tuning, scalar};

const LONGEST_NAME: usize = 64;

pub(super) fn merge(shape: &Shape, into: &mut Value, given: &Value, key: &Key) -> Result<(), Problem> {
    match (shape, given) {
        (Shape::Optional(_), _) if is_none(given) => *into = Value::Null,
        (Shape::Optional(inner), _) => merge(inner, into, given, key)?,
        (Shape::Table(fields), Value::Object(table)) => {
            if into.is_null() {
                *into = default_table(fields);
            }
            refuse_twins(table, key)?;
            for (word, value) in table {
                let field = field(fields, word, key)?;
                merge(&field.shape, &mut into[field.key], value, &key.join(field.key))?;
            }
        }
        (Shape::Named(family, fields), Value::Object(table)) => {
            refuse_count(*family, table.len(), key)?;
            refuse_twins(table, key)?;
            let known: BTreeMap<_, _> =
                names(into).map(|name| (name.to_lowercase(), name.to_owned())).collect();
            for (word, value) in table {
                let name = match known.get(&word.trim().to_lowercase()) {
                    Some(name) => name,
                    None => valid_name(word, &key.join(word))?,
                };
                merge(&Shape::Table(fields), &mut into[name], value, &key.join(name))?;
            }
            refuse_count(*family, names(into).count(), key)?;
        }
        (Shape::Numbers, Value::Object(table)) => {
            refuse_twins(table, key)?;
            for (word, value) in table {
                let name = number_name(into, word, key)?;
                merge(&Tuning::game_value().shape, &mut into[&name], value, &key.join(&name))?;
            }
        }
        (Shape::List(fields), Value::Array(items)) => {
            let mut list = vec![Value::Null; items.len()];
            for (index, item) in items.iter().enumerate() {
                merge(&Shape::Table(fields()), &mut list[index], item, &key.join(index))?;
            }
            *into = list.into();
        }
        (Shape::List(_), Value::Object(_)) => {
            return Err(scalar::misfit(shape, given, key)
                .help(format!("put each one inside [ ], or start each with [[{key}]]")));
        }
        // A game's switch is a number here.
        (_, Value::Bool(is_on)) if key.is_a_games_value() => *into = f64::from(*is_on).into(),
        _ => *into = scalar::read(shape, given, key)?,
    }
    Ok(())
}

/// What a typed name stands for in a table of numbers, where it may be a new one.
pub(super) fn number_name(table: &Value, typed: &str, key: &Key) -> Result<String, Problem> {
    match names(table).find(|name| same_word(name, typed)) {
        Some(name) => Ok(name.into()),
        None if names(table).count() >= Tuning::MOST_GAME_VALUES => {
            Err(Problem::new(key, format!("it is past the limit of {} values", Tuning::MOST_GAME_VALUES)))
        }
        None => valid_name(typed, &key.join(typed)).map(Into::into),
    }
}

pub(super) fn is_none(given: &Value) -> bool {
    given.is_null() || given.as_str().is_some_and(|word| same_word(word, "none"))
}

pub(super) fn names(table: &Value) -> impl Iterator<Item = &str> {
    table.as_object().into_iter().flat_map(Map::keys).map(String::as_str)
}

pub(super) fn field(fields: &'static [Field], word: &str, table: &Key) -> Result<&'static Field, Problem> {
    fields.iter().find(|field| same_word(field.key, word)).ok_or_else(|| {
        let keys: Vec<_> = fields.iter().map(|field| field.key).collect();
        let problem = Problem::unknown(&table.join(word), "key", word, &keys).blaming_key();
        let holds_it = |family: &Family| family.built_in().iter().any(|name| same_word(name.as_str(), word));
        match Family::ALL.iter().copied().find(holds_it).filter(|_| table.0.is_empty()) {
            Some(family) => problem.help(format!("did you mean `{}`?", family.key().join(word))),
            None if same_word(word, "light") && table.0.last().is_some_and(|last| last == "links") => {
                problem.help("the light button's link is the attack's `next`")
            }
            None => problem,
        }
    })
}

/// Letter case does not tell keys apart, so the second of two would silently replace the first.
fn refuse_twins(table: &Map<String, Value>, key: &Key) -> Result<(), Problem> {
    let mut seen = BTreeMap::new();
    for word in table.keys() {
        if let Some(twin) = seen.insert(word.trim().to_lowercase(), word) {
            return Err(Problem::new(&key.join(word), format!("`{twin}` is given already")).blaming_key());
        }
    }
    Ok(())
}

pub(super) fn refuse_count(family: Family, count: usize, key: &Key) -> Result<(), Problem> {
    if count > family.most() {
        return Err(Problem::new(key, format!("{count} entries are past the limit of {}", family.most())));
    }
    Ok(())
}

pub(super) fn valid_name<'a>(word: &'a str, key: &Key) -> Result<&'a str, Problem> {
    let name = word.trim();
    let longest = if key.is_a_games_value() { Tuning::LONGEST_GAME_NAME } else { LONGEST_NAME };
    let cause = if name.is_empty() {
        "a name cannot be empty".to_owned()
    } else if name.chars().count() > longest {
        format!("a name has at most {longest} characters")
    } else if name.contains(char::is_control) {
        "a name cannot hold tabs or line breaks".to_owned()
    } else if same_word(name, "none") {
        "`none` means no value, so it cannot be a name".to_owned()
    } else {
        return Ok(name);
    };
    Err(Problem::new(key, cause).blaming_key())
}
