use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{BINARY, mean_chroma};

pub const QUIET: &str = "zombies.count = 0\nlightning.enabled = false\n";
const SLOW: &str = "[effects.slow]\nlayer = \"story\"\nscale = 0.5\nduration = \"1.5s\"\n\n\
    [[cue]]\nat = 0\neffect = \"slow\"\n";

/// A scratch folder that holds `slow.toml`, and runs commands with no display.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("slow.toml", format!("{QUIET}{SLOW}"));
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    #[track_caller]
    pub fn printed(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("{line} --json"))).unwrap()
    }

    fn picture(&self, options: &str) -> image::RgbImage {
        self.printed(&format!("render -o out.png --size 321x181 {options}"));
        image::open(self.0.path().join("out.png")).unwrap().into_rgb8()
    }
}

#[track_caller]
pub fn assert_refused(mut command: Command, naming: &[&str]) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let said = String::from_utf8_lossy(&stderr);
    assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{status}: {said}");
    assert!(naming.iter().all(|word| said.contains(word)), "{said}");
}

#[test]
fn run_samples_in_the_order_given_and_rounds_down_to_a_tick() {
    let report = Folder::new().json("run slow.toml --set tick_rate=30 --at 2s --at 1010ms --at 30f");
    let samples = report["samples"].as_array().unwrap().iter();
    let times: Vec<_> =
        samples.map(|sample| json!([sample["real"], sample["world"], sample["scale"]])).collect();
    assert_eq!(times, [json!([2.0, 1.25, 1.0]), json!([1.0, 0.5, 0.5]), json!([0.5, 0.25, 0.5])]);
    assert_eq!(
        report["events"][1],
        json!({ "real": 1.5, "world": 0.75, "kind": "effect_end", "name": "slow" })
    );
}

#[test]
fn compare_tries_a_value_at_several_settings_on_the_same_fight() {
    let folder = Folder::new();
    let report = folder.json("compare brawler --vary effects.hit_light.duration=2f,5f,12f --until 10s");
    let column = |of: fn(&Value) -> &Value| -> Vec<_> {
        report["variants"].as_array().unwrap().iter().map(of).cloned().collect()
    };
    assert_eq!(column(|variant| &variant["name"]), ["2f", "5f", "12f"]);
    let hits = column(|variant| &variant["outcomes"]["hits"]);
    assert!(hits[0].as_u64() > Some(10) && hits.iter().all(|count| *count == hits[0]), "{hits:?}");
    let lengths = column(|variant| &variant["outcomes"]["length"]);
    assert!(lengths.is_sorted_by(|shorter, longer| shorter.as_f64() < longer.as_f64()), "{lengths:?}");
    assert_refused(folder.command("compare demo --vary player.speed=1,fast"), &["player.speed", "fast"]);
}

#[test]
fn run_prints_for_people_and_goes_to_ten_seconds_by_default() {
    let printed = Folder::new().printed("run slow.toml");
    assert!(printed.contains("effect_end    slow") && printed.contains("10.000     9.250"), "{printed}");
}

#[test]
fn a_saved_take_opens_alone_ends_where_it_ended_and_retunes_from_its_start() {
    let folder = Folder::new();
    let recorded = folder.json("run slow.toml --until 3s --at 1s --save first.take");
    std::fs::remove_file(folder.0.path().join("slow.toml")).unwrap();
    assert_eq!(folder.json("run first.take --at 1s"), recorded);
    let retuned = folder.json("run first.take --set effects.slow.scale=0 --save second.take");
    assert_eq!(json!([retuned["end"]["real"], retuned["end"]["world"]]), json!([3.75, 2.25]));
    assert_eq!(folder.json("run second.take --set effects.slow.scale=0.5 --at 1s"), recorded);
    assert_eq!(folder.json("run first.take --until 5s")["end"]["real"], 5.0);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    folder.write("marked.TOML", format!("\u{feff}{QUIET}{SLOW}"));
    folder.write(
        "宽.toml",
        format!("\u{feff}{QUIET}{SLOW}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    for name in ["marked.TOML", "宽.toml"] {
        assert_eq!(folder.json(&format!("run {name}")), folder.json("run slow.toml"));
    }
}

#[test]
fn bad_input_is_refused_with_its_place_its_cause_and_the_nearest_name() {
    let folder = Folder::new();
    folder.write("slip.toml", SLOW.replace("duration", "duraton"));
    folder.write("latin.toml", b"# caf\xe9");
    folder.write("cut.take", b"\x89TWTAKE\n\x01\0\0\0\x1f");
    folder.write("huge.toml", vec![b' '; 5 << 20]);
    let refusals: &[(&str, &[&str])] = &[
        ("run slip.toml", &["slip.toml:4:1", "duraton = ", "^^^^^^^", "did you mean `duration`"]),
        ("rendr demo", &["'rendr'", "'render'"]),
        ("render --beside demo -o x.png", &["required", "FILE"]),
        ("qte demo leap --reaction 250", &["250 seconds", "250ms"]),
        ("run --set arena.widht=3", &["--set", "widht", "did you mean `width`"]),
        ("run --set arena.width=wide", &["arena.width", "whole number", "wide"]),
        ("run --set seed", &["KEY=VALUE"]),
        ("run --set effects.hit_light.duration=150", &["150 seconds", "150ms"]),
        ("run --set effects.hit_light.duration=0,5s", &["comma"]),
        ("run --at -1s", &["negative"]),
        ("run --until 20000s", &["4 hours"]),
        ("run missing.toml", &["cannot read missing.toml"]),
        ("run dmeo", &["dmeo", "demo"]),
        ("run latin.toml", &["latin.toml", "UTF-8"]),
        ("run cut.take", &["cut.take", "damaged"]),
        ("run huge.toml", &["4 MB"]),
        ("run --save nowhere/a.take", &["cannot write nowhere/a.take"]),
        ("run --save slow.toml", &["slow.take"]),
        ("render -o a.jpg", &[".png"]),
        ("render -o a.png --size 0x5", &["each side"]),
        ("arena --route 1,2", &["column,row"]),
    ];
    refusals.iter().for_each(|(line, naming)| assert_refused(folder.command(line), naming));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_or_no_adapter_it_says_what_to_do() {
    let folder = Folder::new();
    assert_refused(folder.command(""), &["no display", "timewright render"]);
    let mut driverless = folder.command("render -o a.png");
    driverless
        .env("WGPU_BACKEND", "vulkan")
        .envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, "none.json")));
    assert_refused(driverless, &["no graphics adapter", "mesa-vulkan-drivers"]);
}

#[test]
fn arena_prints_rows_and_routes_with_no_border() {
    let report =
        Folder::new().json("arena --set arena.width=2 --set arena.height=3 --route 0,0:0,2 --route 0,0:5,5");
    assert_eq!(report, json!({ "width": 2, "height": 3, "rows": ["..", "..", ".."], "routes": [2.0, null] }));
}

#[test]
fn render_draws_the_moment_asked_for_with_the_hud_unless_clean() {
    let folder = Folder::new();
    let pixels = |picture: &image::RgbImage| picture.pixels().map(|pixel| pixel.0).collect::<Vec<_>>();
    let colored = folder.picture("demo --clean");
    assert_eq!(colored.dimensions(), (321, 181));
    assert!(mean_chroma(pixels(&colored)) > 15.0);
    assert_ne!(colored, folder.picture("demo --clean --at 0.2s"));
    let gray = "slow.toml --at 1s --set look.saturation=0";
    assert!(mean_chroma(pixels(&folder.picture(&format!("{gray} --clean")))) < 0.1);
    assert!(
        pixels(&folder.picture(gray)).into_iter().any(|pixel| mean_chroma([pixel]) > 30.0),
        "the HUD keeps its colour"
    );
}

#[test]
fn every_preset_runs() {
    for preset in timewright_assets::PRESETS {
        assert_eq!(Folder::new().json(&format!("run {}", preset.name.to_uppercase()))["end"]["real"], 10.0);
    }
}

#[test]
fn the_key_reference_and_the_schema_in_the_docs_are_current() {
    let schema: Value = serde_json::from_str(
        &std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/tuning.schema.json")).unwrap(),
    )
    .unwrap();
    assert!(Folder::new().json("schema") == schema, "run `timewright schema > docs/tuning.schema.json`");
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/tuning-keys.md")).unwrap();
    assert!(
        Folder::new().printed("keys").lines().eq(page.lines()),
        "run `timewright keys > docs/tuning-keys.md`"
    );
}

#[test]
fn a_map_opens_as_a_file_or_from_a_tuning_and_its_take_needs_it_no_longer() {
    let folder = Folder::new();
    folder.write("hook.MAP", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    folder.write("level.toml", "arena.map = 'hook.MAP'");
    let expected = json!({ "width": 3, "height": 2, "rows": [".#.", "..."], "routes": [4.0] });
    assert_eq!(folder.json("arena hook.MAP --route 0,0:2,0"), expected);
    folder.printed("run level.toml --until 1s --save level.take");
    std::fs::remove_file(folder.0.path().join("hook.MAP")).unwrap();
    assert_eq!(folder.json("arena level.take --set seed=3 --route 0,0:2,0"), expected);
    assert_refused(folder.command("run level.toml"), &["cannot read hook.MAP"]);
}

#[test]
fn the_default_fight_gives_the_same_samples_in_any_order_and_from_its_take() {
    let folder = Folder::new();
    let played = folder.json("run --at 7s --at 23s --save fight.take");
    let replayed = folder.json("run fight.take --at 23s --at 7s");
    assert_eq!(json!([played["samples"][1], played["samples"][0]]), replayed["samples"]);
    assert!(
        played["events"]
            .as_array()
            .unwrap()
            .iter()
            .any(|event| event["kind"] == "hit" && event["target"].is_u64())
    );
}

#[test]
fn compare_replays_one_performance_under_both_tunings() {
    let folder = Folder::new();
    folder.printed("run fighting --until 5s --save a.take");
    for sides in ["fighting fighting --until 5s", "a.take fighting", "fighting a.take", "a.take a.take"] {
        let report = folder.json(&format!("compare {sides} --set effects.hit_light.duration=20f"));
        assert_eq!(report["values"], json!([{ "key": "effects.hit_light.duration", "a": "9f", "b": "20f" }]));
        let (a, b) = (&report["outcomes"]["a"], &report["outcomes"]["b"]);
        assert!(
            a["hits"] == b["hits"]
                && a["length"] == 5.0
                && b["share_frozen"].as_f64() > a["share_frozen"].as_f64(),
            "{sides}"
        );
        assert_eq!(report["first_difference"]["a"]["kind"], "effect_end");
    }
}

#[test]
fn check_reports_findings_and_a_qte_solution_is_in_set_form() {
    let folder = Folder::new();
    assert!(folder.printed("check layers").contains("effects.adrenaline.scale, at 6.50 s"));
    let solved = folder.json("qte demo LEAP --set qte.leap.presses=20 --target 90%");
    let settings: String = solved["solution"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, value)| format!(" --set {key}={value}"))
        .collect();
    let rate = folder.json(&format!("qte demo leap{settings}"))["pass_rate"].as_f64().unwrap();
    assert!((0.9..0.92).contains(&rate) && solved["pass_rate"].as_f64() < Some(0.1), "{solved}");
    assert_refused(folder.command("qte demo laep"), &["did you mean `leap`"]);
    assert_refused(folder.command("qte demo leap --target 90"), &["60%"]);
}

#[test]
fn moves_gives_frame_data_and_run_gives_the_tracks_that_are_running() {
    let folder = Folder::new();
    let report = folder.json("moves brief");
    let heavy = report["moves"].as_array().unwrap().iter().find(|line| line["name"] == "heavy").unwrap();
    let frames = ["startup", "active", "recovery", "advantage"]
        .map(|key| (60.0 * heavy[key].as_f64().unwrap()).round());
    assert_eq!(frames, [28.0, 4.0, 24.0, 27.0]);

    folder.write("zoom.toml", "cue = [{ at = 1, tap = 'dodge' }]\npilot = 'none'\n[feedback.lean]\non = 'dodge'\ntracks = [{ kind = 'zoom', duration = 1 }]");
    let samples = folder.json("run zoom.toml --at 0.5s --at 1.75s")["samples"].take();
    assert_eq!(samples[0]["tracks"], serde_json::json!([]));
    assert_eq!(
        samples[1]["tracks"][0],
        serde_json::json!({ "feedback": "lean", "kind": "zoom", "value": 0.25 })
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_doctor_says_what_is_there_and_how_to_mend_what_is_missing() {
    let folder = Folder::new();
    let checks = |command: &mut Command| {
        let report: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        let said = |check: &Value| json!([check["name"], check["ok"], check["advice"].is_string()]);
        [0, 1, 4].map(|nth| said(&report["checks"][nth]))
    };
    let [adapter, display, ffmpeg] = checks(&mut folder.command("doctor --json"));
    assert_eq!(
        json!([adapter[1], display, ffmpeg]),
        json!([true, ["display", false, true], ["ffmpeg", true, false]])
    );
    let mut bare = folder.command("doctor --json");
    let [adapter, _, ffmpeg] = checks(bare.env("PATH", folder.0.path()).env("WGPU_BACKEND", "metal"));
    assert_eq!(json!([adapter, ffmpeg]), json!([["adapter", false, true], ["ffmpeg", false, true]]));
}

#[test]
fn the_report_has_the_frames_of_both_qualities_and_every_picture_check() {
    let folder = Folder::new();
    let report =
        |command: &mut Command| serde_json::from_slice::<Value>(&command.output().unwrap().stdout).unwrap();
    let whole = report(&mut folder.command("report --size 160x90 --size 9000x9 --json"));
    let [fast, fine, too_wide, _] = &whole["frames"].as_array().unwrap()[..] else { panic!("{whole}") };
    assert_eq!(json!([fast["quality"], fine["quality"], fine["width"]]), json!(["fast", "fine", 160]));
    assert!([fast, fine].iter().all(|own| own["frame"].as_f64() > Some(0.0) && own["fault"].is_null()));
    assert!(too_wide["frame"].is_null() && too_wide["fault"].is_string(), "{too_wide}");
    let pictures = whole["pictures"].as_array().unwrap();
    assert_eq!(pictures.len(), timewright_render::PictureCheck::ALL.len());
    assert!(pictures.iter().all(|picture| picture["fault"].is_null()), "{pictures:?}");

    let blind = report(folder.command("report --json").env("WGPU_BACKEND", "none"));
    assert_eq!(json!([blind["checks"][0]["ok"], blind["frames"]]), json!([false, []]));
}
