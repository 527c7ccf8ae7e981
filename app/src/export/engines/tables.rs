//! CSV: the frame-by-frame reference, and Unreal's tables.

use timewright_sim::take::History;
use timewright_sim::time::{Ease, Flicks, Subject, Tick};
use timewright_sim::tuning::{Family, Key, Tuning, Value};
use timewright_sim::world::EventKind;

use super::File;

const MARK_COLUMNS: usize = 4;
const CURVE_STEPS: u16 = 240;

/// A spreadsheet runs a cell that starts like a formula. After an apostrophe, it is text.
fn text(cell: &str) -> String {
    format!("{}{cell}", if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" })
}

/// With a byte-order mark, without which neither Excel nor Unreal reads it as UTF-8.
fn csv(name: &str, rows: impl IntoIterator<Item = Vec<String>>) -> File {
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    rows.into_iter()
        .try_for_each(|row| writer.write_record(row))
        .expect("the rows are equally long, and go to memory");
    let text = String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned();
    // Columns are only ever added after the first ones.
    let header = text.lines().next().unwrap_or_default();
    let mark: String = header.split_inclusive(',').take(MARK_COLUMNS).collect();
    File::new(name, text, mark)
}

/// A row for each frame of 1/60 s, or for each tick where those do not fall on ticks.
pub(super) fn frames(history: &History) -> File {
    let mut world = history.world_at(Tick(0));
    let mut events = history.events().iter().peekable();
    let rate = world.tuning().tick_rate.per_second();
    let header = ["frame", "real", "world", "scale", "player_clock", "player_scale", "requests", "events"]
        .map(Into::into);
    let rows = (0..=history.end().0)
        .step_by(if rate.is_multiple_of(60) { rate as usize / 60 } else { 1 })
        .map(|tick| {
            history.step_to(&mut world, Tick(tick));
            let explanation = world.explain(Subject::World);
            let requests = explanation
                .layers
                .iter()
                .flat_map(|layer| &layer.requests)
                .map(|verdict| format!("{} {}", verdict.request.name, verdict.value.get()));
            let happened = std::iter::from_fn(|| events.next_if(|event| event.real <= world.real_time()));
            let bears_on_time = |kind: EventKind| {
                matches!(kind.names_a(), Some(Family::Effect | Family::Qte))
                    || matches!(kind, EventKind::Pause | EventKind::Resume | EventKind::Takeover)
            };
            let happened = happened.filter(|event| bears_on_time(event.kind)).map(|event| {
                format!(
                    "{} {} at {:.6}",
                    event.kind.word(),
                    event.name.as_ref().map_or("", |name| name.as_str()),
                    event.real.seconds()
                )
            });
            let times = [
                world.real_time().over(Flicks::FRAME),
                world.real_time().seconds(),
                world.world_time().seconds(),
                explanation.scale.get(),
            ];
            let numbers = times
                .into_iter()
                .chain([world.player().stamp.clock().seconds(), world.scale(world.player_subject()).get()]);
            let lists = [requests.collect::<Vec<_>>(), happened.collect()].map(|list| text(&list.join("; ")));
            numbers.map(|number| ((number * 1e9).round() / 1e9).to_string()).chain(lists).collect()
        });
    csv("frames.csv", [Vec::from(header)].into_iter().chain(rows))
}

/// In the text form that Unreal imports.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::String(word) => text(word),
        Value::Array(items) if items.iter().any(|item| item.get("time").is_some()) => "curve".into(),
        Value::Object(table) => {
            let member = |value: &Value| if value.is_string() { value.to_string() } else { cell(value) };
            format!(
                "({})",
                table
                    .iter()
                    .map(|(key, value)| format!("{key}={}", member(value)))
                    .collect::<Vec<_>>()
                    .join(",")
            )
        }
        Value::Array(items) => format!("({})", items.iter().map(cell).collect::<Vec<_>>().join(",")),
        _ => value.to_string(),
    }
}

/// The values of a table at `key`, each with whether it came after the first release.
fn columns<'a>(key: &'a Key, table: &'a Value) -> impl Iterator<Item = (bool, (&'a String, &'a Value))> {
    let is_added = |word| Tuning::field_at(&key.join(word)).is_some_and(|field| field.is_added);
    table.as_object().into_iter().flatten().map(move |column| (is_added(column.0), column))
}

/// Each plain value in a table, under a name such as `launch_height`.
fn flattened(table: &Value) -> Vec<(String, String)> {
    let cells = table.as_object().into_iter().flatten().flat_map(|(key, value)| match value {
        Value::Object(_) => {
            flattened(value).into_iter().map(|(inner, cell)| (format!("{key}_{inner}"), cell)).collect()
        }
        // The column is a number.
        _ if key == "duration" && value == "forever" => vec![(key.clone(), "-1".into())],
        _ => vec![(key.clone(), cell(value))],
    });
    cells.collect()
}

pub(super) fn unreal(data: &Value, eases: &[(Key, Ease)]) -> Vec<File> {
    let families = [
        ("Layers", Family::Layer),
        ("Effects", Family::Effect),
        ("Qtes", Family::Qte),
        ("Attacks", Family::Attack),
        ("ZombieKinds", Family::Zombie),
    ];
    let mut files = Vec::from(families.map(|(title, family)| {
        let entries = family.key().find(data).and_then(Value::as_object).into_iter().flatten();
        let row = |(name, entry): (&String, &Value)| {
            let key = family.key().join(name);
            let mut columns: Vec<_> = columns(&key, entry).collect();
            columns.sort_by_key(|column| column.0);
            // A QTE with no launch leaves the launch's own columns empty.
            let values = columns
                .into_iter()
                .map(|column| column.1)
                .filter(|(word, value)| !(family == Family::Qte && *word == "launch" && value.is_null()));
            (text(name), flattened(&values.map(|(word, value)| (word.as_str(), value.clone())).collect()))
        };
        data_table(title, entries.map(row).collect())
    }));
    let mut singles = Vec::new();
    for table in ["time", "player", "dodge", "gun", "zombies", "lightning", "impact", "camera"] {
        let key = Key::of(&[table]);
        let own = columns(&key, &data[table]).filter(|(_, (_, value))| !value.is_object());
        singles.extend(
            own.map(|(is_added, (word, value))| (is_added, (format!("{table}_{word}"), cell(value)))),
        );
    }
    singles.sort_by_key(|column| column.0);
    files.push(data_table(
        "Settings",
        vec![("Default".into(), singles.into_iter().map(|column| column.1).collect())],
    ));
    let row = |first: String, of: &dyn Fn(f64) -> f64| {
        [first]
            .into_iter()
            .chain(
                (0..=CURVE_STEPS).map(|step| format!("{:.6}", of(f64::from(step) / f64::from(CURVE_STEPS)))),
            )
            .collect()
    };
    let curves = eases.iter().map(|(key, ease)| row(text(&key.parts().join("_")), &|u| ease.at(u)));
    files.push(csv("Curves.csv", [row("Name".into(), &|u| u)].into_iter().chain(curves)));
    files
}

fn data_table(title: &str, rows: Vec<(String, Vec<(String, String)>)>) -> File {
    let mut columns: Vec<&String> = Vec::new();
    for (column, _) in rows.iter().flat_map(|row| &row.1) {
        columns.extend((!columns.contains(&column)).then_some(column));
    }
    let line = |(name, cells): &(String, Vec<(String, String)>)| {
        let under = |column: &&String| {
            cells.iter().find(|cell| cell.0 == **column).map(|cell| cell.1.clone()).unwrap_or_default()
        };
        [name.clone()].into_iter().chain(columns.iter().map(under)).collect()
    };
    let header =
        ["Name".to_owned()].into_iter().chain(columns.iter().map(|&column| column.clone())).collect();
    csv(&format!("{title}.csv"), [header].into_iter().chain(rows.iter().map(line)))
}
