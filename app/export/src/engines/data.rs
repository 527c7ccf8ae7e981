//! A tuning as a game reads it: `tuning.json`, which is also what the link sends.

use serde::Deserialize;
use serde_json::json;
use timewright_sim::feedback::built_in_tracks;
use timewright_sim::time::{Duration, Ease, Lifetime};
use timewright_sim::tuning::{Conditions, Family, Key, Name, Shape, Track, Trigger, Tuning, Value};
use timewright_sim::world::EventKind;

use super::names::{fold, lower_case};
use super::sounds;

/// Tracks that an event starts, with `like`, mutes and solos worked out.
pub(super) struct Played<'a> {
    /// `None` for built-in tracks.
    pub stack: Option<&'a Name>,
    /// An event's kind, and perhaps a space and its name, in lower case.
    pub on: String,
    pub tracks: Vec<Track>,
}

pub fn game_data(tuning: &Tuning) -> Value {
    with_eases(tuning).0
}

/// With every ease in it. Its paths have no folders, which are the sender's own.
pub(super) fn with_eases(tuning: &Tuning) -> (Value, Vec<(Key, Ease)>) {
    let mut eases = Vec::new();
    let mut data = plain(&Tuning::shape(), &tuning.without_folders().tree(), &Key::default(), &mut eases);
    let mut built_in = serde_json::Map::new();
    let mut stacks = Vec::new();
    for Played { stack, on, tracks } in played(tuning) {
        let tracks: Value = tracks.iter().map(used_values).collect();
        match stack.map(Name::as_str) {
            Some(name) => stacks.push(json!({
                "name": name,
                "on": on,
                "trigger": trigger(&tuning.feedback[name].on),
                "when": data["feedback"][name]["when"],
                "tracks": tracks,
            })),
            None => drop(built_in.insert(on, tracks)),
        }
    }
    let triggers = stacks.iter().filter_map(|stack| stack["on"].as_str());
    let names =
        built_in.keys().map(String::as_str).chain(triggers).chain(tuning.game.keys().map(Name::as_str));
    let kinds = EventKind::ALL.iter().filter(|&&kind| kind != EventKind::Game);
    data["playback"] = json!({
        "built_in": built_in,
        "stacks": stacks,
        "sounds": sounds::index(tuning),
        "event_kinds": Vec::from_iter(kinds.map(|kind| kind.word())),
        "lower_case": lower_case(names),
    });
    (data, eases)
}

/// Its parts, which a name with a space in it would blur in `on`. A part that is null matches anything.
fn trigger(on: &Trigger) -> Value {
    let text = on.name.as_ref().map(Name::as_str);
    let (own_kind, name) = match text.and_then(|text| text.split_once(' ')) {
        _ if on.kind != EventKind::Game => (None, text),
        Some((kind, name)) => (Some(kind), Some(name)),
        None => (text, None),
    };
    json!({ "kind": on.kind.word(), "own_kind": own_kind.map(fold), "name": name.map(fold) })
}

pub(super) fn played(tuning: &Tuning) -> Vec<Played<'_>> {
    let plays = tuning.track_filter();
    let event =
        |kind: &str, name: Option<&Name>| name.map_or(kind.into(), |name| fold(&format!("{kind} {name}")));
    let mut all = Vec::new();
    for &kind in EventKind::ALL {
        let built_in =
            |attack| Vec::from_iter(built_in_tracks(tuning, kind, attack).into_iter().filter(&plays));
        let usual = built_in(None);
        let names_an_attack = kind.names_a() == Some(Family::Attack) || kind == EventKind::Hurt;
        for attack in tuning.attacks.keys().filter(|_| names_an_attack) {
            let tracks = built_in(Some(attack));
            all.extend((tracks != usual).then(|| Played {
                stack: None,
                on: event(kind.word(), Some(attack)),
                tracks,
            }));
        }
        all.extend((!usual.is_empty()).then(|| Played {
            stack: None,
            on: event(kind.word(), None),
            tracks: usual,
        }));
    }
    for (name, stack) in tuning.feedback.iter().filter(|(_, stack)| stack.enabled) {
        // The name of such a trigger starts with the game's own kind.
        let is_own_kind = stack.on.kind == EventKind::Game && stack.on.name.is_some();
        let kind = if is_own_kind { "" } else { stack.on.kind.word() };
        let tracks = tuning.tracks_of(name).map(|placed| placed.track.clone()).filter(&plays).collect();
        all.push(Played { stack: Some(name), on: event(kind, stack.on.name.as_ref()), tracks });
    }
    all
}

/// Those of a stack that has none ask for nothing.
pub(super) fn condition_values(when: Option<&Conditions>) -> Value {
    let when = json!(when.cloned().unwrap_or_default());
    plain(&Shape::Table(Conditions::fields()), &when, &Key::default(), &mut Vec::new())
}

pub(super) fn track_values(track: &Track) -> Value {
    plain(&Shape::Table(Track::fields()), &json!(track), &Key::default(), &mut Vec::new())
}

/// Those that its kind reads, and that are set.
fn used_values(track: &Track) -> Value {
    let mut values = track_values(track);
    let used = Track::fields()
        .iter()
        .filter(|field| track.kind.uses(field) && !["mute", "solo"].contains(&field.key));
    used.map(|field| (field.key, values[field.key].take())).filter(|(_, value)| !value.is_null()).collect()
}

/// The value with each duration in seconds. Every ease in it is added to `eases`.
fn plain(shape: &Shape, value: &Value, key: &Key, eases: &mut Vec<(Key, Ease)>) -> Value {
    let mut inner = |shape: &Shape, value: &Value, part: &str| plain(shape, value, &key.join(part), eases);
    match (shape, value) {
        (_, Value::Null) => Value::Null,
        (Shape::Optional(shape), _) => plain(shape, value, key, eases),
        (Shape::Span, Value::Array(ends)) => {
            let seconds = |end: &Value| Some(end.as_str()?.parse::<Duration>().ok()?.flicks().seconds());
            ends.iter().map(seconds).collect()
        }
        (Shape::Table(fields), _) => fields
            .iter()
            .map(|field| (field.key, inner(&field.shape, &value[field.key], field.key)))
            .collect(),
        (Shape::Named(_, fields), Value::Object(entries)) => {
            entries.iter().map(|(name, entry)| (name, inner(&Shape::Table(fields), entry, name))).collect()
        }
        (Shape::List(fields), Value::Array(items)) => items
            .iter()
            .zip(0..)
            .map(|(item, index)| inner(&Shape::Table(fields()), item, &index.to_string()))
            .collect(),
        (Shape::Duration { .. }, _) => Lifetime::deserialize(value)
            .ok()
            .and_then(Lifetime::flicks)
            .map_or(value.clone(), |length| json!(length.seconds())),
        (Shape::Ease, _) => {
            eases.extend(Ease::deserialize(value).map(|ease| (key.clone(), ease)));
            value.clone()
        }
        _ => value.clone(),
    }
}
