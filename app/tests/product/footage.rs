//! Measuring, matching and screening from the command line, on clips that it has drawn itself.

use serde_json::Value;

use super::command_line::{Folder, assert_refused};

const PRACTICE: &str = "pilot = 'none'\nzombies.count = 0\nlightning.enabled = false\n\
    arena = { width = 9, height = 9, clearing = 9 }\ndummies.a.tile = [4, 5]\n\
    attacks.heavy = { reach = 2, shake = 0, kick = 0 }\n";
const TAP: &str = "cue = [{ at = '0.4s', tap = 'heavy' }]\n";

#[track_caller]
fn assert_near(got: &Value, wanted: f64, slack: f64) {
    assert!((got.as_f64().unwrap() - wanted).abs() <= slack, "{got} is not {wanted}");
}

fn flashing(report: &Value) -> Vec<&Value> {
    report["findings"].as_array().unwrap().iter().filter(|own| own["kind"] == "fast_flashing").collect()
}

#[test]
fn a_hit_of_our_own_is_measured_and_matched_with_the_files_comments_kept() {
    let folder = Folder::new();
    let stack = "feedback.punch = { on = 'hit heavy', tracks = [{ kind = 'zoom', duration = '18f', amount = 0.12 }] }\n";
    folder.write("hidden.toml", format!("{PRACTICE}{TAP}{stack}effects.hit_heavy.duration = '15f'\n"));
    folder.write("ours.toml", format!("# Ours.\n{PRACTICE}"));
    folder.printed("render hidden.toml --to 1.8s --clean --camera side --size 480x270 -o wanted.mp4");
    let measured = folder.json("measure wanted.mp4");
    let [hit] = &measured["hits"].as_array().unwrap()[..] else { panic!("{measured}") };
    assert_near(&hit["real"], 43.0 / 60.0, 0.017);
    assert_near(&hit["freeze"], 0.25, 0.017);
    assert_near(&hit["zoom"], 0.12, 0.02);
    assert_eq!(folder.json("measure wanted.mp4 --from 1.2s")["hits"], serde_json::json!([]));

    let matched = folder.json("match wanted.mp4 ours.toml --move heavy --save matched.toml");
    assert_near(&matched["ours"]["freeze"], hit["freeze"].as_f64().unwrap(), 0.017);
    assert_near(&matched["ours"]["zoom"], hit["zoom"].as_f64().unwrap(), 0.015);
    let saved = std::fs::read_to_string(folder.0.path().join("matched.toml")).unwrap();
    assert!(saved.contains("# Ours.") && saved.contains("heavy_match"), "{saved}");
    for (line, cause) in [
        ("match wanted.mp4 --move haevy", "heavy"),
        ("match wanted.mp4 --move heavy --hit 2", "no hit 2"),
        ("measure wanted.mp4 --from 5s", "ends before"),
        ("measure ours.toml", "ours.toml"),
        ("check wanted.mp4", "is a video"),
    ] {
        assert_refused(folder.command(line), &[cause]);
    }
    let mut bare = folder.command("measure wanted.mp4");
    bare.env("PATH", "");
    assert_refused(bare, &["needs ffmpeg", "install"]);
}

#[test]
fn lightning_that_flashes_is_named_and_its_fix_passes() {
    let folder = Folder::new();
    folder.write(
        "storm.toml",
        PRACTICE.replace(
            "lightning.enabled = false",
            "lightning = { interval = '0.2s', warning = '0.1s', damage = 0 }",
        ),
    );
    let report = folder.json("check storm.toml --until 1.6s --pictures");
    let found = flashing(&report)[0];
    assert_eq!(found["key"], "lightning.interval", "{found}");
    let calmed = folder.json(&format!(
        "check storm.toml --until 1.6s --pictures --set {}",
        found["fix"][0].as_str().unwrap()
    ));
    assert!(flashing(&calmed).is_empty(), "{calmed}");
}

#[test]
fn holding_the_trigger_is_no_strobe() {
    let folder = Folder::new();
    folder.write("gun.toml", format!("{PRACTICE}cue = [{{ at = '0.1s', down = 'shoot' }}]\n"));
    let shots = folder.json("run gun.toml --until 1.6s")["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|own| own["kind"] == "shot")
        .count();
    assert!(
        shots > 6 && flashing(&folder.json("check gun.toml --until 1.6s --pictures")).is_empty(),
        "{shots}"
    );
}
