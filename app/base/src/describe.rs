//! Values, tracks and entries of a tuning in a designer's words. No path shows its folders.

use serde::Deserialize;
use timewright_sim::feedback::TrackKind;
use timewright_sim::tuning::{Family, Field, Key, Shape, Track, Trigger, Tuning, Value, file_name};

use super::words;

/// What a key is about, and which of its values: "hit_heavy" and "duration", or "heavy hit" and "zoom amount".
/// Either may be empty.
pub fn subject_and_part(key: &Key, tuning: &Tuning) -> (String, String) {
    match (Family::containing(key), key.parts()) {
        (Some((Family::Stack, name, rest)), _) => {
            let track = |index: &String| tuning.feedback.get(name)?.tracks.get(index.parse::<usize>().ok()?);
            let part = match rest {
                [_, index, inner @ ..]
                    if rest[0] == "tracks"
                        && let Some(track) = track(index) =>
                {
                    [&[track_noun(track.kind)], inner].concat()
                }
                _ => rest.into(),
            };
            (name.replace('_', " "), part.join(" "))
        }
        (Some((_, name, rest)), _) => (name.into(), rest.join(" ")),
        (None, [list, index, rest @ ..]) if list == "cue" => {
            let about = index.parse().ok().and_then(|index: usize| tuning.cue.get(index)?.subject());
            (about.map_or(format!("cue {index}"), |about| format!("cue {index} ({about})")), rest.join(" "))
        }
        (None, [_, name]) if key.is_a_games_value() && name.contains(':') => {
            let (place, variable) = words::game_value(name);
            (place.into(), variable.into())
        }
        (None, [section, rest @ ..]) if !rest.is_empty() => (section.clone(), rest.join(" ")),
        (None, parts) => (String::new(), parts.join(" ")),
    }
}

/// As in "hit_heavy duration".
pub fn key(key: &Key, tuning: &Tuning) -> String {
    let (subject, part) = subject_and_part(key, tuning);
    format!("{subject} {part}").trim().into()
}

pub fn value_at(key: &Key, own: &Value) -> String {
    match Tuning::shape_at(key) {
        _ if own.is_null() && key.is_a_games_value() => "the game's own".into(),
        Some(shape) => value(&shape, own),
        None => words::value(own),
    }
}

fn value(shape: &Shape, own: &Value) -> String {
    let items = own.as_array().map_or(&[][..], Vec::as_slice);
    match (shape.required(), own) {
        (_, Value::Null) => "none".into(),
        (_, Value::Array(_)) if items.is_empty() => "none".into(),
        (Shape::File, Value::String(path)) => file_name(path).into(),
        (Shape::Files, _) => {
            items.iter().map(|path| value(&Shape::File, path)).collect::<Vec<_>>().join(", ")
        }
        (Shape::Trigger, _) if let Ok(trigger) = Trigger::deserialize(own) => trigger.to_string(),
        (Shape::Ease, Value::Array(_) | Value::Object(_)) => "a drawn curve".into(),
        (Shape::Tiles, _) => format!("{} tile{}", items.len(), if items.len() == 1 { "" } else { "s" }),
        (Shape::Table(fields), _) => settings(fields, own, &[]).unwrap_or_else(|| "the defaults".into()),
        (Shape::List(fields), _) => {
            let item = |item| format!("({})", value(&Shape::Table(fields()), item));
            items.iter().map(item).collect::<Vec<_>>().join(", ")
        }
        _ => words::value(own),
    }
}

/// A table's values that are not the defaults, but for those in `said`. `None` if there are none.
pub fn settings(fields: &[Field], table: &Value, said: &[&str]) -> Option<String> {
    let kind = track_kind(table);
    let is_news = |field: &&Field| {
        table[field.key] != field.default
            && !said.contains(&field.key)
            && kind.is_none_or(|kind| kind.uses(field))
    };
    let setting = |field: &Field| match (field.shape.required(), &table[field.key]) {
        (_, Value::Bool(true)) => field.key.into(),
        (_, Value::Bool(false)) => format!("not {}", field.key),
        (shape @ Shape::Table(_), own) => format!("{} ({})", field.key, value(shape, own)),
        (shape, own) => format!("{} {}", field.key, value(shape, own)),
    };
    let all: Vec<_> = fields.iter().filter(is_news).map(setting).collect();
    (!all.is_empty()).then(|| all.join(", "))
}

/// `None` for a table that is no track. A QTE has a `kind` too, in other words.
pub fn track_kind(table: &Value) -> Option<TrackKind> {
    table.get("mute").and_then(|_| TrackKind::deserialize(&table["kind"]).ok())
}

pub fn track_noun(kind: TrackKind) -> String {
    if kind == TrackKind::Time { "time track".into() } else { kind.word().replace('_', " ") }
}

/// As in "a zoom".
pub fn one_track(kind: TrackKind) -> String {
    let article = match kind {
        TrackKind::Sparks | TrackKind::Dust | TrackKind::Blood | TrackKind::AfterImages => "",
        TrackKind::ImpactFrame => "an ",
        _ => "a ",
    };
    format!("{article}{}", track_noun(kind))
}

/// What matters most about a track, as in "0.25 for 26 f"; and the rest of its settings.
pub fn track(kind: TrackKind, track: &Value) -> (String, Option<String>) {
    let own = |key: &str| words::value(&track[key]);
    let (gist, said): (_, &[_]) = match kind {
        TrackKind::Time => (own("effect"), &["kind", "effect"]),
        TrackKind::Sound => (own("sound"), &["kind", "sound"]),
        _ => (format!("{} for {}", own("amount"), own("duration")), &["kind", "amount", "duration"]),
    };
    (gist, settings(Track::fields(), track, said))
}
