use proptest::prelude::*;

use super::*;
use crate::tuning::{Family, Field, Key, Problem, Restructure, Shape, Value};

const CLEAN: &str = "[effects.slow]\nlayer = \"story\"\nscale = 0.5\nduration = \"1.5s\"\n\n\
    [[cue]]\nat = 0\neffect = \"slow\"\n";

fn said(problem: &Problem) -> String {
    format!("{problem} {}", problem.help.as_deref().unwrap_or_default())
}

#[track_caller]
fn assert_refused(text: &str, naming: &[&str]) {
    let said = said(&Tuning::from_toml(text).unwrap_err());
    assert!(naming.iter().all(|word| said.contains(word)), "{said}");
}

/// Every single value of a tuning that has one of everything.
fn every_value() -> Vec<(Key, &'static Field)> {
    fn collect(fields: &'static [Field], key: &Key, found: &mut Vec<(Key, &'static Field)>) {
        for field in fields {
            let key = key.join(field.key);
            match &field.shape {
                Shape::Table(inner) => collect(inner, &key, found),
                Shape::Named(_, inner) => collect(inner, &key.join("own"), found),
                Shape::Optional(shape) if let Shape::Table(inner) = **shape => collect(inner, &key, found),
                _ => found.push((key, field)),
            }
        }
    }
    let mut found = Vec::new();
    collect(Tuning::fields(), &Key::default(), &mut found);
    found
}

/// Values at the ends of what a shape allows.
fn extremes(shape: &Shape) -> Vec<Value> {
    match shape {
        Shape::Toggle => vec![true.into(), false.into()],
        Shape::Number(range) => vec![range.min.max(-1e300).into(), range.max.min(1e300).into()],
        Shape::Integer(range) => vec![(range.min as i64).into(), (range.max as i64).into()],
        Shape::Choice(words) => words.iter().map(|&word| word.into()).collect(),
        Shape::Duration { .. } => vec![0.into(), "7f".into(), "14400s".into()],
        Shape::Ease => {
            vec!["OutBack".into(), serde_json::json!([{ "time": 0, "value": 1, "in_slope": "inf" }])]
        }
        Shape::Offset => vec![serde_json::json!([-2048, 0.5, 2048])],
        Shape::Optional(inner) => [extremes(inner), vec![Value::Null]].concat(),
        Shape::Choices(words) => vec![words[..1].into(), vec![words[1]; Shape::MOST_CHOICES].into()],
        Shape::Tile => vec![serde_json::json!([0, 1023])],
        _ => Vec::new(),
    }
}

#[test]
fn wrong_values_are_refused_by_key_and_cause() {
    for scale in ["-0.5", "nan", "inf", "'fast'", "[1]"] {
        assert_refused(&CLEAN.replace("0.5", scale), &["effects.slow.scale", "0 or more"]);
    }
    assert_refused(&CLEAN.replace("1.5s", "soon"), &["soon"]);
    assert_refused(&CLEAN.replace("1.5s", "-1s"), &["negative"]);
    assert_refused(&CLEAN.replace("1.5s", "0,5s"), &["comma"]);
    assert_refused(&CLEAN.replace("\"1.5s\"", "150ms"), &["quotes"]);
    assert_refused("tick_rate = 0", &["tick_rate", "144"]);
    assert_refused("qte.a.scale = 1.5", &["0 to 1"]);
    assert_refused("qte.a.presses = 2.5", &["whole"]);
    assert_refused("time = { min = 2, max = 1 }", &["time.min", "time.max"]);
    assert_refused("effects.a.ease_in = []", &["at least one key"]);
    assert_refused("[[cue]]\nat = 1", &["does nothing"]);
    assert_refused("[[cue]]\ntap = 'interact'\ncommand = 'pause'", &["one thing"]);
    assert_refused("[cue]\nat = 1", &["[[cue]]"]);
}

#[test]
fn wrong_names_are_refused_with_the_nearest_valid_one() {
    assert_refused(&CLEAN.replace("duration", "duraton"), &["duraton", "did you mean `duration`"]);
    assert_refused(&CLEAN.replace("story", "stroy"), &["stroy", "did you mean `story`"]);
    assert_refused(&cues(&[(1.0, "effect", "missing")]), &["missing"]);
    assert_refused("effects.a.ease_in = 'Ease.OutQuad'", &["did you mean `OutQuad`"]);
    assert_refused("effects.a.ease_in = 'ease-in-out-back'", &["did you mean `InOutBack`"]);
    assert_refused("walker.speed = 2", &["did you mean `zombies.kinds.walker`"]);
    assert_refused("effects.a.ease_in = 'OutCubik'", &["did you mean `OutCubic`"]);
    assert_refused("effects.a = {}\neffects.A = {}", &["given already"]);
    assert_refused(
        "[[cue]]\nafter = 'effect_end hit_hevy'\ncommand = 'pause'",
        &["did you mean `hit_heavy`"],
    );
}

#[test]
fn a_refusal_points_at_the_text_at_fault() {
    for (from, to, line, marked) in [
        ("duration", "Duraton", 4, "Duraton"),
        ("0.5", "-1", 3, "-1"),
        ("= \"slow\"", "= \"慢\"", 8, "\"慢\""),
    ] {
        let place = Tuning::from_toml(&CLEAN.replace(from, to)).unwrap_err().place.unwrap();
        let text: String = place.excerpt.chars().take(place.marked.end).skip(place.marked.start).collect();
        assert_eq!((place.line, text.as_str()), (line, marked));
    }
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    assert_refused("[arena]\nwidth = 1000000\n", &["1024"]);
    assert_refused("zombies.count = 2001", &["2000"]);
    assert_refused("new_key = 1\nformat = 999", &["999", "newer"]);
    assert_refused(&format!("seed = {}", "[".repeat(50_000)), &["TOML"]);
    assert_refused(&" ".repeat(5 << 20), &["4 MB"]);
    assert_refused("effects.a.duration = 14401", &["4 hours"]);
}

#[test]
fn a_tuning_as_people_type_it_reads_like_a_clean_one() {
    let forms = [
        ("\n", "\r\n"),
        ("story", "Story"),
        ("[effects.", "[Effects."),
        ("scale = 0.5", "SCALE = '0.5'"),
        ("1.5s", " 1.5 Seconds"),
        ("= \"slow\"", "= \"SLOW\""),
    ];
    for (from, to) in forms {
        assert_eq!(Tuning::from_toml(&CLEAN.replace(from, to)), Tuning::from_toml(CLEAN), "{to}");
    }
}

#[test]
fn named_tables_change_the_built_in_ones_key_by_key() {
    let heavy = tuning("[effects.hit_heavy]\nscale = 0", &[]).effects["hit_heavy"].clone();
    assert_eq!(
        (heavy.scale.get(), heavy.layer.as_str(), heavy.duration.to_string().as_str()),
        (0.0, "action", "9f")
    );
}

#[test]
fn settings_need_no_quotes_and_are_checked_together() {
    let settings = [
        "effects.子弹.layer=own",
        "time.layers.own.rule=Newest",
        "time.min=200",
        "time.max=300",
        "cue.0.effect='子弹'",
    ];
    let tuning = tuning("", &settings);
    assert_eq!(
        (tuning.effects["子弹"].layer.as_str(), tuning.cue[0].effect.clone()),
        ("own", Some("子弹".into()))
    );
}

#[test]
fn a_setting_does_not_turn_a_slip_into_a_new_effect() {
    let slip = Tuning::default().edited(&[edit("effects.bulet_time.scale=0.1")]).unwrap_err();
    assert!(said(&slip).contains("did you mean `bullet_time`"));
    assert!(
        tuning("", &["effects.bullet_time2={}", "effects.bullet_time2.scale=0"])
            .effects
            .contains_key("bullet_time2")
    );
}

#[test]
fn every_value_has_help_and_plays_at_both_ends_of_its_range() {
    Tuning::default().validate().unwrap();
    let base = tuning(
        "time.layers.own = {}\neffects.own.layer = 'own'\nqte.own = { presses = 1, launch = {} }",
        &[
            "attacks.own.startup=0",
            "qte.own.follow_up=own",
            "dummies.own={}",
            "props.boat={}",
            "zombies.kinds.own={weight=1000, windup=0}",
            "zombies={count=4, nearest=1, farthest=1, wave_pause=0, spawn_time=0, emerge=0}",
            "lightning={interval=0.1, warning=0.05}",
            "cue=[{at=0.2, down='shoot'}, {at=1.3, tap='dodge'}]",
        ],
    );
    let acts = [
        Act::Fire("own".into()),
        Act::StartQte("own".into()),
        Act::Move(crate::world::Stick::new(glam::DVec2::ONE)),
    ];
    for (key, field) in every_value() {
        assert!(field.help.ends_with('.'), "{key}");
        for value in extremes(&field.shape) {
            let edits = [Edit { key: key.clone(), value }, edit("time.max=1000")];
            let mut timeline = Timeline::new(base.edited(&edits).unwrap().0);
            timeline.record(acts.clone());
            timeline.act_at(0.1, [Act::Down(crate::world::Button::Interact)]);
            timeline.idle_until(
                if key == Key::of(&["time", "min"]) || key == Key::of(&["zombies", "count"]) {
                    0.15
                } else {
                    1.6
                },
            );
            let world = timeline.last();
            assert!(
                world.enemies().iter().all(|enemy| enemy.position.is_finite())
                    && world.player().position.is_finite()
                    && world.camera_focus().is_finite(),
                "{edits:?}"
            );
        }
    }
}

#[test]
fn saving_changes_only_the_lines_that_differ() {
    let source = "# Feel\nformat = 1\n\n[Effects.slow] # mine\nscale = 0.5  # half\n\
        duration = '150 ms'\n\n# The opener\n[[cue]]\neffect = 'slow'\n";
    for source in [source.to_owned(), source.replace('\n', "\r\n")] {
        assert_eq!(
            tuning(&source, &["effects.slow.scale=0.25"]).to_toml(&source).unwrap(),
            source.replace("0.5", "0.25")
        );
    }
}

#[test]
fn saving_follows_renames_removals_and_changed_cues() {
    let source = format!(
        "qte = {{ a = {{ launch = {{ height = 1 }} }}, b = {{}} }}\n{CLEAN}{}",
        fired(&["hit_light", "hit_shot"])
    );
    let rename = Restructure::Rename { family: Family::Effect, from: "slow".into(), to: "very slow".into() };
    let renamed = tuning(&source, &[]).restructured(&rename).unwrap();
    let changes = [
        renamed.restructured(&Restructure::Remove(Family::Qte, "b".into())).unwrap(),
        tuning(
            &source,
            &["qte.a.launch=none", "qte.c.launch={}", "cue=[{effect='slow'},{effect='hit_shot'}]"],
        ),
        tuning(&source, &["cue.3={after='land a', tap='interact'}", "cue.0.at=2"]),
        tuning(&source, &["cue=[]"]),
    ];
    for changed in changes {
        assert_eq!(Tuning::from_toml(&changed.to_toml(&source).unwrap()).unwrap(), changed);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_tuning_reads_back_as_it_was_saved(
        rounds in prop::collection::vec(prop::collection::vec(any::<[prop::sample::Index; 2]>(), 8), 3),
    ) {
        let values: Vec<_> =
            every_value().into_iter().filter(|(_, field)| !extremes(&field.shape).is_empty()).collect();
        let (mut tuning, mut source) = (Tuning::default(), String::new());
        for picks in rounds {
            for [which, end] in picks {
                let (key, field) = which.get(&values);
                let edit = Edit { key: key.clone(), value: end.get(&extremes(&field.shape)).clone() };
                tuning = tuning.edited(&[edit]).map_or(tuning, |edited| edited.0);
            }
            source = tuning.to_toml(&source).unwrap();
            prop_assert_eq!(&Tuning::from_toml(&source).unwrap(), &tuning, "{}", source);
        }
    }

    #[test]
    fn mangled_text_is_read_or_refused_with_a_place(
        place: prop::sample::Index, insert in "[\\[\\]{}=.,'\"#\n a-z0-9é-]{1,4}",
    ) {
        let mut text = CLEAN.to_owned();
        text.insert_str(place.index(CLEAN.len()), &insert);
        if let Err(problem) = Tuning::from_toml(&text) {
            prop_assert!(problem.place.is_some(), "{problem} in {text}");
        }
    }
}
