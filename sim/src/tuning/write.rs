//! A tuning to TOML, as changes to the text it was read from, so that comments and order survive.

use serde_json::Value;
use toml_edit::{ArrayOfTables, InlineTable, Item, Table, TableLike};

use super::key::same_word;
use super::shape::default_table;
use super::{Field, Key, Problem, Shape, Tuning, read};

impl Tuning {
    /// Rewrites `source`, the text of an earlier version or an empty string, to hold this tuning.
    pub fn to_toml(&self, source: &str) -> Result<String, Problem> {
        let old = Self::from_toml(source)?.tree();
        let mut document = read::parse(source)?.into_mut();
        if spelling(document.as_table(), "format").is_none() {
            document.insert("format", toml_edit::value(self.format));
        }
        patch_table(document.as_item_mut(), Self::fields(), &old, &self.tree(), &Key::default());
        let text = document.to_string();
        Ok(if source.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text })
    }
}

/// The key as the file spells it.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table.iter().map(|(word, _)| word).find(|word| same_word(word, key)).map(str::to_owned)
}

/// The item under `key`, made empty if the file has none. `None` if `parent` is no table.
fn child<'a>(parent: &'a mut Item, key: &str, empty: impl FnOnce() -> Item) -> Option<&'a mut Item> {
    let inline = parent.is_inline_table();
    let table = parent.as_table_like_mut()?;
    let key = spelling(table, key).unwrap_or_else(|| key.to_owned());
    if !table.contains_key(&key) {
        let mut item = empty();
        if inline {
            item = item.into_value().map_or_else(|item| item, Item::Value);
        }
        table.insert(&key, item);
    }
    table.get_mut(&key)
}

fn remove(parent: &mut Item, key: &str) {
    if let Some(table) = parent.as_table_like_mut()
        && let Some(key) = spelling(table, key)
    {
        table.remove(&key);
    }
}

/// A table whose header is written only once it holds a value.
fn quiet_table() -> Item {
    let mut table = Table::new();
    table.set_implicit(true);
    Item::Table(table)
}

fn patch_table(item: &mut Item, fields: &'static [Field], old: &Value, new: &Value, key: &Key) {
    for field in fields {
        let (old, new, key) = (&old[field.key], &new[field.key], key.join(field.key));
        if old == new {
            continue;
        }
        let is_absent = new.is_null() || new.as_array().is_some_and(Vec::is_empty);
        if is_absent && Tuning::default_at(&key, field) == *new {
            remove(item, field.key);
            continue;
        }
        let empty = || match field.shape {
            Shape::Table(_) | Shape::Named(..) => quiet_table(),
            Shape::List(_) => Item::ArrayOfTables(ArrayOfTables::new()),
            _ => toml_edit::value(InlineTable::new()),
        };
        if let Some(inner) = child(item, field.key, empty) {
            patch(inner, &field.shape, old, new, &key);
        }
    }
}

fn patch(item: &mut Item, shape: &Shape, old: &Value, new: &Value, key: &Key) {
    match (shape, new) {
        (Shape::Optional(inner), _) if !new.is_null() => patch(item, inner, old, new, key),
        (Shape::Table(fields), _) if old.is_null() => {
            if !item.is_table_like() {
                *item = toml_edit::value(InlineTable::new());
            }
            patch_table(item, fields, &default_table(fields), new, key);
        }
        (Shape::Table(fields), _) => patch_table(item, fields, old, new, key),
        (Shape::Named(_, fields), Value::Object(entries)) => {
            super::merge::names(old)
                .filter(|&name| !entries.contains_key(name))
                .for_each(|name| remove(item, name));
            for (name, entry) in entries.iter().filter(|&(name, entry)| old[name] != *entry) {
                if let Some(inner) = child(item, name, toml_edit::table) {
                    patch(inner, &Shape::Table(fields), &old[name], entry, &key.join(name));
                }
            }
        }
        (Shape::List(fields), Value::Array(items)) => patch_list(item, fields, old, items, key),
        _ => {
            let mut value = to_toml(new);
            if let Some(typed) = item.as_value() {
                *value.decor_mut() = typed.decor().clone();
            }
            *item = Item::Value(value);
        }
    }
}

/// Items that are unchanged at either end keep their text; those between are patched in order.
fn patch_list(item: &mut Item, fields: &'static [Field], old: &Value, new: &[Value], key: &Key) {
    let mut typed: Vec<Table> =
        std::mem::take(item).into_array_of_tables().unwrap_or_default().into_iter().collect();
    let mut old = old.as_array().cloned().unwrap_or_default();
    let same_at_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let kept = typed.split_off(typed.len().saturating_sub(same_at_end));
    old.truncate(typed.len());
    let mut typed = typed.into_iter();
    let mut tables = ArrayOfTables::new();
    for (index, new) in new[..new.len() - kept.len()].iter().enumerate() {
        let mut table = Item::Table(typed.next().unwrap_or_default());
        patch(
            &mut table,
            &Shape::Table(fields),
            old.get(index).unwrap_or(&Value::Null),
            new,
            &key.join(index),
        );
        tables.push(table.into_table().unwrap_or_default());
    }
    tables.extend(kept);
    *item = Item::ArrayOfTables(tables);
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Null => "none".into(),
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(to_toml).collect(),
        Value::Object(table) => table.iter().map(|(key, value)| (key, to_toml(value))).collect(),
    }
}

impl Field {
    /// A value of this field as it is typed in a tuning.
    pub fn typed(value: &Value) -> String {
        to_toml(value).to_string()
    }
}
