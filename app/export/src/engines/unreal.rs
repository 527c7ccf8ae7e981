//! Unreal's DataTables and CurveTables, and the header that declares their rows.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use timewright_sim::feedback::Trait;
use timewright_sim::time::Ease;
use timewright_sim::tuning::{Conditions, Family, Field, Key, Name, Shape, Track, Tuning, Value};

use super::File;
use super::data::{Played, condition_values, played, track_values};
use super::names::{identifier, unreal_row};
use super::tables::csv;
use crate::spreadsheet::text;

const CURVE_STEPS: u16 = 240;
pub(super) const FAMILIES: [(&str, Family); 5] = [
    ("Layers", Family::Layer),
    ("Effects", Family::Effect),
    ("Qtes", Family::Qte),
    ("Attacks", Family::Attack),
    ("ZombieKinds", Family::Zombie),
];
const SETTINGS: [&str; 8] = ["time", "player", "dodge", "gun", "zombies", "lightning", "impact", "camera"];

/// The column that names a track's stack. No key of a tuning does that, so it is made from one of its shape.
static STACK: LazyLock<Option<Field>> = LazyLock::new(|| {
    let mut field = Tuning::field_at(&Key::of(&["feedback", "any", "like"]))?.clone();
    field.help = "The stack that plays it. It is empty for a built-in track.";
    Some(field)
});

struct Cell {
    column: String,
    text: String,
    field: &'static Field,
}

struct Table {
    title: &'static str,
    rows: Vec<(String, Vec<Cell>)>,
}

/// A row of `Tracks`.
struct TrackRow<'a> {
    name: String,
    on: String,
    stack: Option<&'a Name>,
    track: Track,
}

pub(super) fn files(tuning: &Tuning, data: &Value, eases: &[(Key, Ease)]) -> Vec<File> {
    let tracks = named_tracks(tuning);
    let mut tables = Vec::from(FAMILIES.map(|(title, family)| family_table(title, family, data)));
    tables.extend([settings(data), track_table(&tracks, tuning)]);
    let mut files: Vec<_> = tables.iter().map(Table::file).collect();
    let shaped = tracks.iter().filter(|row| row.track.kind.has(Trait::Envelope));
    files.extend([
        curves("Curves.csv", eases.iter().map(|(key, ease)| (key.parts().join("_"), |u| ease.at(u)))),
        curves(
            "TrackCurves.csv",
            shaped.map(|TrackRow { name, track, .. }| (name.clone(), |u| track.amount * track.level(u))),
        ),
        File::new("TimewrightRows.h", header(&tables)),
        File::new("Timewright.md", timewright_assets::UNREAL_GUIDE),
    ]);
    files
}

fn curves(name: &str, all: impl Iterator<Item = (String, impl Fn(f64) -> f64)>) -> File {
    let row = |first: String, of: &dyn Fn(f64) -> f64| {
        let samples =
            (0..=CURVE_STEPS).map(|step| format!("{:.6}", of(f64::from(step) / f64::from(CURVE_STEPS))));
        [first].into_iter().chain(samples).collect()
    };
    csv(name, [row("Name".into(), &|u| u)].into_iter().chain(all.map(|(name, of)| row(text(&name), &of))))
}

/// In the text form that Unreal imports.
fn written(value: &Value) -> String {
    let list = |parts: Vec<String>| format!("({})", parts.join(","));
    // Inside brackets, a string must be quoted.
    let member = |value: &Value| if value.is_string() { value.to_string() } else { written(value) };
    match value {
        Value::Null => String::new(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::String(word) => text(word),
        Value::Array(items) if items.iter().any(|item| item.get("time").is_some()) => "curve".into(),
        // Older engines read "()" as one blank item.
        Value::Array(items) if items.is_empty() => String::new(),
        Value::Object(table) => {
            list(table.iter().map(|(key, value)| format!("{key}={}", member(value))).collect())
        }
        Value::Array(items) => list(items.iter().map(member).collect()),
        _ => value.to_string(),
    }
}

/// Each plain value, under a name such as `launch_height`.
fn cells(column: String, field: &'static Field, value: &Value) -> Vec<Cell> {
    match field.shape.required() {
        Shape::Table(inner) if !value.is_null() => inner
            .iter()
            .flat_map(|own| cells(format!("{column}_{}", own.key), own, &value[own.key]))
            .collect(),
        // The column is a number.
        Shape::Duration { .. } if value == "forever" => vec![Cell { column, text: "-1".into(), field }],
        _ => vec![Cell { column, text: written(value), field }],
    }
}

fn fields_at(key: &Key) -> &'static [Field] {
    match Tuning::field_at(key).map(|field| &field.shape) {
        Some(Shape::Table(fields) | Shape::Named(_, fields)) => fields,
        _ => &[],
    }
}

fn family_table(title: &'static str, family: Family, data: &Value) -> Table {
    let fields = fields_at(&family.key());
    let row = |(name, entry): (&String, &Value)| {
        // A QTE with no launch leaves the launch's own columns empty.
        let own = fields
            .iter()
            .filter(|field| !(family == Family::Qte && field.key == "launch" && entry["launch"].is_null()));
        (text(name), own.flat_map(|field| cells(field.key.into(), field, &entry[field.key])).collect())
    };
    Table {
        title,
        rows: family.key().find(data).and_then(Value::as_object).into_iter().flatten().map(row).collect(),
    }
}

fn settings(data: &Value) -> Table {
    let mut all = Vec::new();
    for table in SETTINGS {
        let plain = fields_at(&Key::of(&[table])).iter().filter(|field| !data[table][field.key].is_object());
        all.extend(
            plain.flat_map(|field| cells(format!("{table}_{}", field.key), field, &data[table][field.key])),
        );
    }
    let game = Vec::from_iter(data["game"].as_object().into_iter().flatten());
    for &(name, value) in &game {
        let mut column = format!("game_{}", identifier(name, game.iter().map(|(own, _)| own.as_str())));
        while all.iter().any(|cell| cell.column == column) {
            column.push('_');
        }
        all.extend(Tuning::field_at(&Key::of(&["game", name])).map(|field| Cell {
            column,
            text: written(value),
            field,
        }));
    }
    Table { title: "Settings", rows: vec![("Default".into(), all)] }
}

fn named_tracks(tuning: &Tuning) -> Vec<TrackRow<'_>> {
    let mut taken = BTreeSet::new();
    let mut all = Vec::new();
    for Played { stack, on, tracks } in played(tuning) {
        let stem = stack.map_or(format!("built_in_{}", on.replace(' ', "_")), ToString::to_string);
        for (nth, track) in tracks.into_iter().enumerate() {
            let mut name = format!("{stem}_{nth}_{}", track.kind.word());
            while !taken.insert(unreal_row(&name)) {
                name.push('_');
            }
            all.push(TrackRow { name, on: on.clone(), stack, track });
        }
    }
    all
}

fn track_table(tracks: &[TrackRow<'_>], tuning: &Tuning) -> Table {
    let row = |TrackRow { name, on, stack, track }: &TrackRow<'_>| {
        let word = |column: &str, field, word: &str| Cell { column: column.into(), text: text(word), field };
        let values = track_values(track);
        let set = Track::fields().iter().filter(|field| {
            !matches!(field.key, "mute" | "solo") && (field.key != "follows" || track.follows.is_some())
        });
        let mut all = Vec::from_iter(
            Tuning::field_at(&Key::of(&["feedback", "any", "on"])).map(|field| word("on", field, on)),
        );
        all.extend(set.flat_map(|field| cells(field.key.into(), field, &values[field.key])));
        all.extend(STACK.as_ref().map(|field| word("stack", field, stack.map_or("", Name::as_str))));
        all.extend(conditions(stack.and_then(|stack| tuning.feedback[stack].when.as_ref())));
        (text(name), all)
    };
    Table { title: "Tracks", rows: tracks.iter().map(row).collect() }
}

fn conditions(when: Option<&Conditions>) -> impl Iterator<Item = Cell> {
    let values = condition_values(when);
    Conditions::fields().iter().flat_map(move |field| {
        let is_number = matches!(field.shape.required(), Shape::Number(_) | Shape::Integer(_));
        // An empty cell would read as 0, and "health below 0" never holds.
        let value =
            if is_number && values[field.key].is_null() { &Value::from(-1) } else { &values[field.key] };
        cells(format!("when_{}", field.key), field, value)
    })
}

impl Table {
    /// The first cell of each.
    fn columns(&self) -> Vec<&Cell> {
        let mut columns: Vec<&Cell> = Vec::new();
        for cell in self.rows.iter().flat_map(|row| &row.1) {
            if !columns.iter().any(|own| own.column == cell.column) {
                columns.push(cell);
            }
        }
        columns
    }

    fn file(&self) -> File {
        let columns = self.columns();
        let line = |(name, cells): &(String, Vec<Cell>)| {
            let under = |first: &&Cell| {
                cells.iter().find(|cell| cell.column == first.column).map(|cell| cell.text.clone())
            };
            [name.clone()]
                .into_iter()
                .chain(columns.iter().map(|first| under(first).unwrap_or_default()))
                .collect()
        };
        let header =
            ["Name".to_owned()].into_iter().chain(columns.iter().map(|cell| cell.column.clone())).collect();
        csv(&format!("{}.csv", self.title), [header].into_iter().chain(self.rows.iter().map(line)))
    }
}

fn header(tables: &[Table]) -> String {
    let mut source = "// Written by Timewright. Export again to change it. Times are in seconds.\n#pragma once\n\n\
        #include \"CoreMinimal.h\"\n#include \"Engine/DataTable.h\"\n#include \"TimewrightRows.generated.h\"\n"
        .to_owned();
    for table in tables {
        let members: Vec<_> =
            table.columns().into_iter().map(|cell| (cell.column.as_str(), cell.field)).collect();
        declare(&mut source, &format!("FTimewright{}", table.title), "Row : public FTableRowBase", &members);
    }
    source
}

/// Adds the struct, after those that its lists hold.
fn declare(source: &mut String, stem: &str, ending: &str, members: &[(&str, &Field)]) {
    let mut body = String::new();
    for (name, field) in members {
        let is_optional = matches!(field.shape, Shape::Optional(_));
        let member = match field.shape.required() {
            Shape::Toggle => format!("bool {name} = false"),
            // An empty cell is a float's 0, and no integer at all.
            Shape::Integer(_) | Shape::IntegerChoice(_) if !is_optional => format!("int32 {name} = 0"),
            Shape::Number(_) | Shape::Duration { .. } | Shape::Integer(_) => format!("float {name} = 0.0f"),
            Shape::Choices(_) | Shape::Labels | Shape::Files => format!("TArray<FString> {name}"),
            Shape::Offset | Shape::Span | Shape::Tile => format!("TArray<float> {name}"),
            Shape::List(fields) => {
                let item = format!("{stem}_{name}");
                declare(source, &item, "", &fields().iter().map(|own| (own.key, own)).collect::<Vec<_>>());
                format!("TArray<{item}> {name}")
            }
            _ => format!("FString {name}"),
        };
        let help = field.help.trim();
        body += &format!(
            "\n\t/** {help} */\n\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = \"Timewright\")\n\t{member};\n"
        );
    }
    *source +=
        &format!("\nUSTRUCT(BlueprintType)\nstruct {stem}{ending}\n{{\n\tGENERATED_BODY()\n{body}}};\n");
}
