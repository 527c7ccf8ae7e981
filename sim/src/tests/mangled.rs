//! Fuzzing of the text that people type. `PROPTEST_CASES` sets how long it goes on.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::time::{Ease, NamedEase};

const SCRAPS: &[&str] = &[
    "",
    "0",
    "-",
    "1e308",
    "1e-320",
    "9223372036854775807",
    "inf",
    "nan",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "{}",
    "[]",
    ",",
    ".",
    "=",
    "\n",
    "#",
    "é",
    "İ",
    "字",
    "\"none\"",
    "\"forever\"",
    "ms",
    "f",
    "true",
    "\nlike = \"cart\"\n",
    "\n[[cue]]\n",
    "Infinity",
];

fn mangled(originals: Vec<String>) -> impl Strategy<Value = String> {
    (
        select(originals),
        prop::collection::vec((any::<Index>(), 0..5_usize, select(SCRAPS), any::<bool>()), 1..4),
    )
        .prop_map(|(mut text, changes)| {
            for (place, length, scrap, is_whole_value) in changes {
                let start = text.floor_char_boundary(place.index(text.len() + 1));
                let value = text[start..].find('=').map(|at| start + at + 1).filter(|_| is_whole_value);
                let range =
                    value.map(|from| from..from + text[from..].find([',', '\n', '}']).unwrap_or_default());
                text.replace_range(range.unwrap_or(start..text.floor_char_boundary(start + length)), scrap);
            }
            text
        })
}

fn tunings() -> Vec<String> {
    let curve = Ease::Named(NamedEase::all().last().unwrap()).to_curve(0.1).to_unity();
    let pasted = format!("effects.a = {{ blend_in = 1, ease_in = '{curve}' }}\ncue = [{{ effect = 'a' }}]");
    timewright_assets::PRESETS.iter().map(|preset| preset.text.to_owned()).chain([pasted]).collect()
}

fn plays_and_saves(tuning: Tuning, source: &str) -> Result<(), TestCaseError> {
    prop_assert_eq!(&Tuning::from_toml(&tuning.to_toml(source).unwrap()).unwrap(), &tuning);
    let mut timeline = Timeline::new(tuning);
    timeline.pilot_until(0.2);
    prop_assert!(
        timeline.last().props_at(timeline.last().world_time()).all(|prop| prop.position.is_finite())
    );
    Ok(())
}

proptest! {
    #![proptest_config(seeded(std::env::var("PROPTEST_CASES").map_or(1000, |cases| cases.parse().unwrap())))]

    #[test]
    fn a_mangled_tuning_is_refused_or_plays_and_saves(text in mangled(tunings())) {
        if let Ok(tuning) = Tuning::from_toml(&text) {
            plays_and_saves(tuning, &text)?;
        }
    }

    #[test]
    fn a_mangled_setting_is_refused_or_plays_and_saves(text in mangled(
        ["props.cart.actions.0.actions.1.duration=9f", "props.cart.actions=[{ spawn = 1 }]", "cue.0.after=land x", "qte.\"a.b\".launch.offset=[1, 0, 2]", "arena.walls=[[1, 1]]", "cue=[]"]
            .map(Into::into).into()
    )) {
        let source = preset("time_machine");
        if let Ok(Setting(edit)) = text.parse()
            && let Ok((edited, _)) = tuning(source, &[]).edited(&[edit])
        {
            plays_and_saves(edited, source)?;
        }
    }
}
