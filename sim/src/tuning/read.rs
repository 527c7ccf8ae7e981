//! TOML text to a tuning.

use std::ops::Range;

use serde_json::Value;
use toml_edit::{Document, Item};

use super::key::same_word;
use super::merge::merge;
use super::values::FORMAT;
use super::{Key, Problem, Tuning, scalar};

/// The largest tuning file.
pub const MOST_BYTES: usize = 4 << 20;

impl Tuning {
    /// Reads a tuning. Every key is optional, and changes the defaults.
    pub fn from_toml(text: &str) -> Result<Self, Problem> {
        let document = parse(text)?;
        Self::from_given(&from_item(document.as_item())).map_err(|problem| {
            let bytes = locate(document.as_item(), &problem.key.0, problem.blames_key);
            problem.at(text, bytes)
        })
    }

    /// From the same tables, however they were read.
    pub fn from_given(given: &Value) -> Result<Self, Problem> {
        // First, because a newer format's keys would otherwise be reported as typing mistakes.
        if let Some(format) = scalar::integer(&given["format"]).filter(|&format| format > FORMAT) {
            let cause =
                format!("this tuning is in format {format}, and this Timewright reads up to {FORMAT}");
            return Err(Problem::new(&Key::of(&["format"]), cause).help("open it with a newer Timewright"));
        }
        let mut tree = Self::default().tree();
        merge(&Self::shape(), &mut tree, given, &Key::default())?;
        Self::from_tree(&tree)
    }
}

pub(super) fn parse(text: &str) -> Result<Document<&str>, Problem> {
    if text.len() > MOST_BYTES {
        return Err(Problem::new(&Key::default(), "this tuning is past the limit of 4 MB"));
    }
    Document::parse(text).map_err(|error| {
        let problem = Problem::new(&Key::default(), format!("this is not valid TOML: {}", error.message()));
        let problem = problem.at(text, error.span());
        let excerpt = problem.place.as_ref().map_or("", |place| &place.excerpt);
        match syntax_help(excerpt) {
            Some(help) => problem.help(help),
            None => problem,
        }
    })
}

fn syntax_help(line: &str) -> Option<&'static str> {
    let value = line.split_once('=')?.1.trim();
    if value.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes, not curly ones")
    } else if value.contains(',') && value.replace(',', ".").parse::<f64>().is_ok() {
        Some("write decimals with a point")
    } else if value.parse::<crate::time::Lifetime>().is_ok() && value.parse::<f64>().is_err() {
        Some("put a duration in quotes, as in \"150ms\"")
    } else {
        None
    }
}

fn from_item(item: &Item) -> Value {
    match item {
        Item::None => Value::Null,
        Item::Value(value) => from_value(value),
        Item::Table(table) => from_table(table),
        Item::ArrayOfTables(tables) => tables.iter().map(from_table).collect(),
    }
}

fn from_table(table: &toml_edit::Table) -> Value {
    table.iter().map(|(key, item)| (key, from_item(item))).collect()
}

pub(super) fn from_value(value: &toml_edit::Value) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => text.value().as_str().into(),
        Toml::Integer(number) => (*number.value()).into(),
        Toml::Float(number) if number.value().is_finite() => (*number.value()).into(),
        // The tree has no NaN or infinity; as text they reach the message that refuses them.
        Toml::Float(number) => number.value().to_string().to_lowercase().into(),
        Toml::Boolean(truth) => (*truth.value()).into(),
        Toml::Datetime(date) => date.value().to_string().into(),
        Toml::Array(items) => items.iter().map(from_value).collect(),
        Toml::InlineTable(table) => table.iter().map(|(key, value)| (key, from_value(value))).collect(),
    }
}

/// The text of the value or key at `path`, or of the nearest table around it.
fn locate(item: &Item, path: &[String], blames_key: bool) -> Option<Range<usize>> {
    let (part, rest) = path.split_first()?;
    let (key, inner) = match item.as_table_like() {
        Some(table) => {
            let like = || table.get_key_value(table.iter().find(|(word, _)| same_word(word, part))?.0);
            let (key, inner) = table.get_key_value(part).or_else(like)?;
            (key.span(), inner)
        }
        None => (None, item.get(part.parse::<usize>().ok()?)?),
    };
    let own = if blames_key { key.or(inner.span()) } else { inner.span().or(key) };
    locate(inner, rest, blames_key).or(own)
}
