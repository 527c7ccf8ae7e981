//! The page that tells a programmer what changed.

use timewright_sim::analysis::differences;
use timewright_sim::time::Lifetime;
use timewright_sim::tuning::{Key, Timebase, Tuning, Value};

use super::Handover;
use crate::base::words;

pub(super) fn page(Handover { title, tuning, side, old: (old_title, old), .. }: &Handover<'_>) -> String {
    let side = side.map_or("It has no A and B.".into(), |side| format!("This is side {side}."));
    let mut page = format!("{title}\n{side}\n\nChanges from {old_title}, old → new. A frame is 1/60 s.\n");
    let found = differences(old, tuning);
    let tree = tuning.tree();
    for difference in &found {
        let key = &difference.key;
        let is_duration = Tuning::field_at(key).is_some_and(|field| field.clock.is_some());
        let shown =
            |value: &Value| match value.as_str().and_then(|text| text.parse::<Lifetime>().ok()?.flicks()) {
                Some(length) if is_duration => words::seconds_and_frames(length),
                _ => words::value(value),
            };
        let change = match (difference.is_one_sided, difference.b.is_null()) {
            (true, true) => "removed".into(),
            (true, false) => format!("new{}", summary(key, &difference.b, &tree)),
            _ if is_duration => {
                format!("{} → {}, on {}", shown(&difference.a), shown(&difference.b), clock(key, &tree))
            }
            _ => format!("{} → {}", shown(&difference.a), shown(&difference.b)),
        };
        page += &format!("\n{key}\n    {change}\n");
        page.extend(
            words::list_changes(&difference.a, &difference.b).iter().map(|line| format!("    {line}\n")),
        );
    }
    page + if found.is_empty() { "\nNothing has changed.\n" } else { "" }
}

/// The main values of a new effect, QTE or launch.
fn summary(key: &Key, entry: &Value, tree: &Value) -> String {
    let scale = entry["scale"].as_f64().map(|scale| format!(": {}×", words::number(scale)));
    let length = ["duration", "countdown"]
        .into_iter()
        .find_map(|word| Some((word, entry[word].as_str()?.parse::<Lifetime>().ok()?.flicks()?)));
    let length = length.map(|(word, length)| {
        format!(", {word} {}, on {}", words::seconds_and_frames(length), clock(&key.join(word), tree))
    });
    scale.into_iter().chain(length).collect()
}

/// The clock that a duration counts on.
fn clock(key: &Key, tree: &Value) -> String {
    let name = match Tuning::field_at(key).and_then(|field| field.clock) {
        Some(Timebase::Chosen) => key.sibling("clock").find(tree).and_then(Value::as_str).unwrap_or_default(),
        clock => clock.map_or("", Timebase::owner),
    };
    format!("the {name} clock")
}
