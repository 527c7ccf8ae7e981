//! What a value's one line declares, and what released files count on.

use serde::Deserialize;

use super::*;
use crate::time::Duration;
use crate::tuning::{Field, Key, Role, Shape, Tab, Timebase, Value};

const EVERY_TABLE: &str = include_str!("released/every_table.toml");
/// The first release made it from that tuning.
const RELEASED_TAKE: &[u8] = include_bytes!("released/every_table.take");

/// The tuning as the take stores it, read by none of today's declarations.
fn released_tuning() -> Value {
    #[derive(Deserialize)]
    struct Take {
        values: Values,
    }
    #[derive(Deserialize)]
    struct Values {
        tuning: Value,
    }
    let take: Take = ciborium::from_reader(flate2::read::GzDecoder::new(&RELEASED_TAKE[12..])).unwrap();
    take.values.tuning
}

fn changed_values(released: &Value, today: Option<&Value>, key: &Key) -> Vec<String> {
    let inside = |part: String, released| {
        let today = today.and_then(|today| Key::of(&[&part]).find(today));
        changed_values(released, today, &key.join(part))
    };
    match released {
        Value::Object(table) => table.iter().flat_map(|(part, value)| inside(part.clone(), value)).collect(),
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().enumerate().flat_map(|(index, item)| inside(index.to_string(), item)).collect()
        }
        _ if today == Some(released) => Vec::new(),
        _ => vec![key.to_string()],
    }
}

#[test]
fn a_tuning_that_leaves_a_value_out_still_gets_the_released_default() {
    let changed = |settings| {
        changed_values(&released_tuning(), Some(&tuning(EVERY_TABLE, settings).tree()), &Key::default())
    };
    assert_eq!(changed(&[]), [""; 0]);
    assert_eq!(changed(&["qte.own.launch.height=3"]), ["qte.own.launch.height"], "the check can fail");
}

section! {
    /// The dodge as a later release might declare it.
    LaterDodge {
        /// As released.
        distance: f64 = 9.0 => Shape::Toggle;
        /// Added since.
        perfect_window: Option<Duration> = Some(Duration::frames(4.0)), absent None
            => Shape::duration(1.0), clock(Timebase::Player), presentation;
    }
}

section! {
    /// The same, with the meaning of the new value's absence forgotten.
    CarelessDodge {
        /// Added since.
        perfect_window: Option<Duration> = None => Shape::duration(1.0);
    }
}

#[test]
fn a_value_that_is_added_has_one_default_for_tunings_and_another_meaning_in_an_older_take() {
    let stored = &released_tuning()["dodge"];
    let opened = LaterDodge::deserialize(stored).unwrap();
    assert_eq!((opened.distance, opened.perfect_window), (2.3, None));
    assert_eq!(LaterDodge::fields()[1].default, "4f");

    let saved = serde_json::to_value(LaterDodge::default()).unwrap();
    assert_eq!(LaterDodge::deserialize(saved).unwrap(), LaterDodge::default());

    let refusal = CarelessDodge::deserialize(stored).unwrap_err().to_string();
    assert!(refusal.contains(CarelessDodge::fields()[0].key), "{refusal}");
}

#[test]
fn a_released_take_of_every_table_opens_and_replays() {
    let mut timeline = Timeline::open(crate::take::Take::from_bytes(RELEASED_TAKE).unwrap());
    timeline.catch_up(Tick(u32::MAX));
    assert_eq!((timeline.first_difference(), timeline.history().end_time().seconds()), (None, 2.0));
}

/// Each value that the tuning has now, with its declaration.
pub(super) fn leaves(tuning: &Tuning) -> Vec<(Key, &'static Field)> {
    fn collect(value: &Value, key: Key, found: &mut Vec<(Key, &'static Field)>) {
        let field = Tuning::field_at(&key);
        match value {
            Value::Object(table)
                if field.is_none_or(|field| !matches!(field.shape.required(), Shape::Trigger)) =>
            {
                table.iter().for_each(|(part, inner)| collect(inner, key.join(part), found))
            }
            Value::Array(items)
                if field.is_some_and(|field| matches!(field.shape.required(), Shape::List(_))) =>
            {
                items.iter().enumerate().for_each(|(index, item)| collect(item, key.join(index), found))
            }
            _ => found.extend(field.map(|field| (key, field))),
        }
    }
    let mut found = Vec::new();
    collect(&tuning.tree(), Key::default(), &mut found);
    found
}

#[test]
fn every_duration_declares_its_clock_and_every_value_has_a_tab() {
    let tuning = tuning(EVERY_TABLE, &[]);
    for (key, field) in leaves(&tuning) {
        let is_duration = matches!(field.shape.required(), Shape::Duration { .. });
        assert_eq!(field.clock.is_some(), is_duration, "{key}");
        assert_eq!(Tuning::tab_of(&key).is_none(), field.key == "format", "{key}");
    }
}

#[test]
fn a_table_hands_its_role_and_tab_down() {
    let declared = |setting: &str| {
        let key = edit(setting).key;
        (Tuning::role_of(&key), Tuning::tab_of(&key).unwrap())
    };
    assert_eq!(declared("attacks.heavy.reach=1"), (Role::Fight, Tab::Moves));
    assert_eq!(declared("attacks.heavy.shake=1"), (Role::Presentation, Tab::Moves));
    assert_eq!(declared("props.torch.emitter.rate=1"), (Role::Presentation, Tab::Stage));
    assert_eq!(declared("impact.hitboxes=true"), (Role::Review, Tab::Look));
}

/// Another value that fits, for each shape that a value outside the fight has.
fn other_value(field: &Field, current: &Value, tuning: &Tuning) -> Option<Value> {
    let choices: Vec<Value> = match field.shape.required() {
        Shape::Toggle => vec![true.into(), false.into()],
        Shape::Number(range) | Shape::Integer(range) => vec![range.usual.0.into(), range.usual.1.into()],
        Shape::Duration { .. } => vec!["3f".into(), "77f".into()],
        Shape::Color => vec!["#123456".into()],
        Shape::Choice(words) => words.iter().map(|&word| word.into()).collect(),
        Shape::Reference(family) => tuning.names(*family).iter().map(|name| name.as_str().into()).collect(),
        Shape::Label => vec!["Chop".into()],
        Shape::Labels | Shape::Files => vec![serde_json::json!(["Cape"])],
        Shape::Span => vec![serde_json::json!(["0.7s", "0.9s"])],
        Shape::Ease => vec!["InQuad".into()],
        Shape::File => return None,
        shape => panic!("{} is {}", field.key, shape.describe()),
    };
    choices.into_iter().rfind(|choice| choice != current && choice.as_f64().is_none_or(|n| current != n))
}

#[test]
fn an_edit_outside_the_fight_replays_nothing_and_gives_what_a_replay_would() {
    let scene = [
        "props.torch={ emitter = {} }",
        "dummies.post={}",
        "models.hero={}",
        "arena.rebuild=4s",
        "lightning.interval=1s",
    ];
    let mut timeline = Timeline::new(tuning(preset("demo"), &scene));
    timeline.pilot_until(5.0);
    timeline.edit_now(edit("player.speed=5")).unwrap();
    timeline.edit_now(edit("look.rain=0.9")).unwrap();
    timeline.pilot_until(12.0);
    let (recorded, tuning) = (timeline.clone(), timeline.values().last().unwrap());
    let moments = [0.0, 2.5, 8.0].map(|seconds| timeline.at(seconds).player().stamp);

    let outside = leaves(&tuning).into_iter().filter(|(key, _)| Tuning::role_of(key) != Role::Fight);
    for ((key, field), &moment) in outside.zip(moments.iter().cycle()) {
        let Some(value) = other_value(field, &tuning.value_at(&key).unwrap(), &tuning) else { continue };
        timeline.retune(timeline.values().edited_at(moment, &[Edit { key: key.clone(), value }]).unwrap());
        assert_eq!(timeline.history().end(), recorded.history().end(), "{key} cut the history");
    }
    assert!(crate::tuning::differences(&tuning, timeline.last().tuning()).len() > 150);

    let mut replayed = Timeline::open(timeline.to_take());
    replayed.catch_up(Tick(u32::MAX));
    assert_eq!(replayed.first_difference(), None);
    assert_eq!(replayed.history().events(), recorded.history().events());
    for seconds in [0.0, 2.4, 2.5, 3.0, 5.0, 7.9, 8.0, 12.0] {
        assert!(timeline.at(seconds) == replayed.at(seconds), "at {seconds} s");
    }

    timeline.retune(timeline.values().edited_from_start(&[edit("player.braking=5")]).unwrap());
    assert_eq!(timeline.history().end(), Tick(0), "an edit of the fight does replay");
}
