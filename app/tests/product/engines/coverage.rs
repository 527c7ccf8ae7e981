//! Every key is in an engine's declared gaps, or else is held to the simulation by the tests beside this one.
//! `outputs` does the same for each kind of track, and `linked` for each kind of event.

use std::collections::BTreeSet;

use serde_json::Value;
use timewright_assets::{GODOT_GAPS, Gap, JSON_GAPS, Subject, UNITY_GAPS, UNREAL_GAPS};
use timewright_sim::feedback::TrackKind;
use timewright_sim::tuning::{Field, Shape, Tuning};
use timewright_sim::world::EventKind;

use super::{fight, linked, outputs, rules};
use crate::command_line::Folder;

fn declared(gaps: &[Gap], of: fn(Subject) -> Option<&'static [&'static str]>) -> Vec<&'static str> {
    gaps.iter().filter_map(|gap| of(gap.of)).flatten().copied().collect()
}

fn declared_keys(gaps: &[Gap]) -> Vec<&'static str> {
    declared(gaps, |of| if let Subject::Keys(all) = of { Some(all) } else { None })
}

pub fn declared_tracks(gaps: &[Gap]) -> Vec<&'static str> {
    declared(gaps, |of| if let Subject::Tracks(all) = of { Some(all) } else { None })
}

pub fn declared_events(gaps: &[Gap]) -> Vec<&'static str> {
    declared(gaps, |of| if let Subject::Events(all) = of { Some(all) } else { None })
}

fn is_within(key: &str, outer: &str) -> bool {
    key.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// With a `*` for any entry.
fn keys_of(fields: &[Field], prefix: &str) -> Vec<String> {
    let inner = |field: &Field| {
        let key = format!("{prefix}{}", field.key);
        match field.shape.required() {
            Shape::Table(inner) => keys_of(inner, &format!("{key}.")),
            Shape::Named(_, inner) => keys_of(inner, &format!("{key}.*.")),
            // A prop's actions hold actions, without end.
            Shape::List(inner) if !key.starts_with("props") => keys_of(inner(), &format!("{key}.*.")),
            _ => vec![key],
        }
    };
    fields.iter().flat_map(inner).collect()
}

/// Adds the keys at which `value` is neither what it is in `usual`, nor its field's default.
fn add_changed(fields: &[Field], prefix: &str, [value, usual]: [&Value; 2], changed: &mut BTreeSet<String>) {
    for field in fields.iter().filter(|_| !value.is_null()) {
        let (key, value, usual) = (format!("{prefix}{}", field.key), &value[field.key], &usual[field.key]);
        let entry = format!("{key}.*.");
        match (field.shape.required(), value) {
            (Shape::Table(inner), _) => add_changed(inner, &format!("{key}."), [value, usual], changed),
            (Shape::Named(_, inner), Value::Object(all)) => {
                all.iter().for_each(|(name, own)| add_changed(inner, &entry, [own, &usual[name]], changed));
            }
            (Shape::List(inner), Value::Array(all)) => {
                all.iter().for_each(|own| add_changed(inner(), &entry, [own, &Value::Null], changed));
            }
            _ => changed.extend((value != usual && *value != field.default).then_some(key)),
        }
    }
}

#[track_caller]
fn assert_covered(gaps: &[Gap], is_carried: impl Fn(&str) -> bool) {
    let declared = declared_keys(gaps);
    let mut neither = keys_of(Tuning::fields(), "");
    neither.retain(|key| !is_carried(key) && !declared.iter().any(|outer| is_within(key, outer)));
    assert_eq!(
        neither, [""; 0],
        "port these and vary them in a comparison, or declare them in assets/src/gaps.rs"
    );
}

#[test]
fn every_key_is_varied_in_a_comparison_or_is_declared_as_not_carried() {
    let (usual, mut varied) = (Tuning::default().tree(), BTreeSet::new());
    for text in [rules::tunings(), fight::tunings(), linked::tunings(), vec![outputs::tuning()]].concat() {
        add_changed(Tuning::fields(), "", [&Tuning::from_toml(&text).unwrap().tree(), &usual], &mut varied);
    }
    assert_covered(GODOT_GAPS, |key| varied.contains(key));
    assert_covered(UNITY_GAPS, |key| varied.contains(key));
}

#[test]
fn every_key_is_a_column_of_unreals_tables_or_is_declared_as_not_carried() {
    let folder = Folder::new();
    folder
        .write("all.toml", "qte.leap.launch = {}\nfeedback.own.tracks = [{ follows = {} }]\ngame.speed = 2");
    folder.printed("export all.toml --engine unreal -o .");
    let tables = [
        ("time.layers.*.", "Layers"),
        ("effects.*.", "Effects"),
        ("qte.*.", "Qtes"),
        ("attacks.*.", "Attacks"),
        ("zombies.kinds.*.", "ZombieKinds"),
        ("feedback.*.tracks.*.", "Tracks"),
        ("feedback.*.", "Tracks"),
        ("", "Settings"),
    ];
    // These decide which rows there are.
    let worked_out =
        ["feedback.*.like", "feedback.*.enabled", "feedback.*.tracks.*.mute", "feedback.*.tracks.*.solo"];
    assert_covered(UNREAL_GAPS, |key| {
        let (inner, table) =
            tables.iter().find_map(|(prefix, table)| Some((key.strip_prefix(prefix)?, table))).unwrap();
        // A list is one cell.
        let column = if key == "game" {
            "game_speed".into()
        } else {
            inner.split(".*").next().unwrap().replace('.', "_")
        };
        worked_out.contains(&key) || folder.rows(&format!("{table}.csv"))[0].contains(&column)
    });
}

#[test]
fn every_gap_names_something_that_a_tuning_has() {
    let keys = keys_of(Tuning::fields(), "");
    for gaps in [GODOT_GAPS, UNITY_GAPS, UNREAL_GAPS, JSON_GAPS] {
        let mut unknown = declared_keys(gaps);
        unknown.retain(|outer| !keys.iter().any(|key| is_within(key, outer)));
        unknown.extend(declared_tracks(gaps).into_iter().filter(|kind| !TrackKind::WORDS.contains(kind)));
        unknown.extend(declared_events(gaps).into_iter().filter(|kind| !EventKind::WORDS.contains(kind)));
        assert_eq!(unknown, [""; 0]);
    }
    assert_eq!(declared_events(GODOT_GAPS), declared_events(UNITY_GAPS));
}
