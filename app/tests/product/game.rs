//! A Godot game that knows nothing of Timewright, through the `game` command and the window.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use timewright_studio::testing::copy_leaper;

use super::command_line::{Folder, assert_refused};
use super::desktop::{Desktop, Machine, native_studio, number, poll};

const JUMP_SPEED: &str = "game.\"field.tscn:Hero:jump_speed\"";
const HOP: &str = "--press jump=0.5s..0.6s --until 2s";
/// A run with a jump, a pause, its own slow motion, a fall that loads the scene again, and a second jump.
const TRIP: &str = "--press run=0.2s..5.2s --press jump=0.7s..0.8s --press pause=1s..1.1s --press pause=1.3s..1.4s \
    --press slow=1.5s..2s --press jump=6s..6.1s --until 7.5s";

/// The text of each file of the game, but for Godot's cache and ids.
fn sources(folder: &Path) -> BTreeMap<String, String> {
    let files = folder.join("leaper").read_dir().unwrap().flatten().map(|file| file.path());
    let own = files.filter(|file| file.is_file() && file.extension().is_none_or(|own| own != "uid"));
    own.map(|file| (timewright_files::title_of(&file), std::fs::read_to_string(file).unwrap())).collect()
}

struct Leaper(Folder);

impl Leaper {
    fn new() -> Self {
        let folder = Folder::new();
        copy_leaper(&folder.0.path().join("leaper"));
        Self(folder)
    }

    fn command(&self, options: &str) -> Command {
        let mut command = self.0.command(&format!("game leaper --headless --json {options}"));
        command.env("HOME", self.0.0.path()).env_remove("XDG_DATA_HOME");
        command
    }

    #[track_caller]
    fn run(&self, options: &str) -> Value {
        let output = self.command(options).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("warning"), "{options}: {said}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = &sources(self.0.0.path())[file];
        assert!(text.contains(old), "{old}");
        self.0.write(&format!("leaper/{file}"), text.replace(old, new));
    }
}

fn of_kind<'a>(list: &'a Value, kind: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().filter(|own| own["kind"] == kind).collect()
}

#[track_caller]
fn assert_near(value: &Value, wanted: f64, within: f64) {
    assert!((number(value) - wanted).abs() <= within, "{value} is not {wanted}");
}

#[test]
fn each_value_is_known_by_the_line_that_decides_it_and_goes_back_to_that_line() {
    let game = Leaper::new();
    let before = sources(game.0.0.path());
    let values = |report: Value| {
        Value::from_iter(
            report["values"]
                .as_array()
                .unwrap()
                .iter()
                .map(|own| json!([own["name"], own["value"], own["file"]])),
        )
    };
    let report = game.run("--until 1.5s");
    let first = &report["values"][0];
    assert_eq!(
        json!([first["key"], first["min"], first["max"], first["group"], first["comment"]]),
        json!([JUMP_SPEED, 1.0, 20.0, "Jump", "In metres a second."])
    );
    assert_eq!((&report["signals"], &report["player"]), (&json!(["hit"]), &json!("Hero")));
    let listed = |jump: f64, gravity: f64, can_jump: bool, speed: f64| {
        json!([
            ["jump_speed", jump, "field.tscn"],
            ["gravity", [0.0, gravity, 0.0], "hero.gd"],
            ["can_jump", can_jump, "hero.gd"],
            ["speed", speed, "hero.tscn"],
            ["acceleration", 20.0, "gait.gd"],
            ["catch_up", 0.1, "eye.gd"],
            ["slow_motion", 0.5, "rules.gd"],
            ["flutter", 2.0, "moth.gd"]
        ])
    };
    assert_eq!(values(report), listed(8.0, -20.0, true, 5.0));
    assert!(sources(game.0.0.path()) == before, "looking changed its files");

    let settings = format!(
        "--set {JUMP_SPEED}=9.5 --set game.hero.gd:gravity=[0,-25.1,0] --set game.hero.gd:can_jump=false --set game.hero.tscn:Gait_1:speed=6"
    );
    assert_eq!(game.run(&format!("--until 0.2s {settings} --write"))["written"].as_array().unwrap().len(), 4);
    let lines = |files: &BTreeMap<String, String>| {
        Vec::from_iter(files.values().flat_map(|text| text.lines().map(String::from)))
    };
    let changed = lines(&sources(game.0.0.path()))
        .into_iter()
        .zip(lines(&before))
        .filter(|(new, old)| new != old)
        .count();
    assert_eq!((changed, values(game.run("--until 1.5s"))), (4, listed(9.5, -25.1, false, 6.0)));
}

#[test]
fn a_jump_is_measured_retuned_before_ready_and_found_for_a_height() {
    let game = Leaper::new();
    let report = game.run(&format!("{HOP} --save hop.take"));
    let [jump] = of_kind(&report["motions"], "jump")[..] else { panic!("{report}") };
    // v² / 2g, and half a tick's way more.
    assert_near(&jump["height"], 1.6 + 8.0 / 120.0, 0.01);
    assert_near(&jump["rise"], 0.4, 0.02);
    assert_near(&jump["air"], 0.82, 0.02);
    let higher = game.run(&format!("hop.take --set {JUMP_SPEED}=10 --save higher.take"));
    assert_near(&higher["motions"][0]["height"], 2.5 + 10.0 / 120.0, 0.01);
    assert!(higher["matches"].is_null() && report["matches"].is_null());
    assert_near(&game.run("hop.take --find height=3")["motions"][0]["height"], 3.0, 0.01);

    // With no game at hand, a take has the passes that were played, and claims no others.
    let compared = game.0.json(&format!("compare higher.take --vary {JUMP_SPEED}=8,10,12"));
    let heights = [0, 1, 2].map(|nth| &compared["variants"][nth]["outcomes"]["feel"]["motions"][0]["height"]);
    assert_eq!(heights, [&jump["height"], &higher["motions"][0]["height"], &Value::Null]);
}

#[test]
fn a_replay_holds_through_pauses_deaths_time_scales_luck_and_saves_or_says_where_it_parts() {
    let game = Leaper::new();
    let (played, again) = (game.run(&format!("{TRIP} --save trip.take")), game.run("trip.take"));
    assert_eq!((&again["matches"], &again["motions"]), (&json!(true), &played["motions"]));
    let jumps = of_kind(&played["motions"], "jump");
    assert_eq!(jumps.len(), 2, "the fall is none");
    // The first has the pause and the slow motion in it.
    assert_near(&jumps[0]["air"], number(&jumps[1]["air"]), 0.03);
    let start = of_kind(&played["motions"], "start")[0];
    assert_near(&start["speed"], 5.0, 0.01);
    assert_near(&start["time"], 0.95 * 5.0 / 20.0, 0.02);

    game.edit("moth.gd", "* 0.0001)", "* 0.0001) + fmod(Time.get_unix_time_from_system(), 50.0) + (0.0)");
    let changed = game.run("trip.take");
    assert!(
        changed["matches"] == false
            && changed["findings"][0]["message"].as_str().unwrap().contains("have changed")
    );
    game.run(&format!("{HOP} --save dated.take"));
    let parted = game.run("dated.take")["findings"][0].take();
    assert!(
        parted["key"] == "Moth" && parted["message"].as_str().unwrap().contains("moth.gd reads the date"),
        "{parted}"
    );
    assert_near(&parted["real"], 1.2, 0.2);
}

#[test]
fn a_signal_starts_a_stack_whose_hit_stop_moves_no_later_input_and_multiplies_the_games_own_scale() {
    let game = Leaper::new();
    let hops = "--press jump=0.2s..0.3s --press jump=1.2s..1.3s --press slow=0.9s..1.1s --until 2.5s";
    let plain = game.run(&format!("{hops} --save hops.take"));
    let stack = "--set effects.hit_heavy.duration=0.5s --set feedback.thud={on='game:hit',tracks=[{kind='time',effect='hit_heavy'}]}";
    let stopped = game.run(&format!("hops.take {stack} --save stopped.take"));
    let later = number(&stopped["motions"][1]["real"]) - number(&plain["motions"][1]["real"]);
    assert!((0.3..0.6).contains(&later), "{later}");
    let events = game.0.json("run stopped.take")["events"].take();
    assert_eq!(of_kind(&events, "effect_start").len(), 2);
    // Its signal only has the name of a blow.
    assert_eq!(game.0.json("compare stopped.take stopped.take")["outcomes"]["a"]["hits"], 0);

    game.0.printed("export stopped.take --engine godot -o leaper");
    let addon = game.0.0.path().join("leaper/addons/timewright");
    let exported: Value = serde_json::from_slice(&std::fs::read(addon.join("tuning.json")).unwrap()).unwrap();
    assert!(
        exported["attacks"] == json!({})
            && exported.get("zombies").is_none()
            && addon.join("changes.txt").is_file()
    );
    assert!(!addon.join("sounds").exists() && !game.0.0.path().join("leaper/tuning.json").exists());
    // With the addon and the guide's line, it plays what was exported.
    let autoload = "[autoload]\nTimewright=\"*res://addons/timewright/timewright.gd\"\n";
    game.edit("project.godot", "[autoload]\n", autoload);
    game.edit(
        "hero.gd",
        "func _ready() -> void:\n",
        "func _ready() -> void:\n\tTimewright.listen_to(self)\n",
    );
    game.run(&format!("{HOP} --save shipped.take"));
    assert_eq!(of_kind(&game.0.json("run shipped.take")["events"], "effect_start").len(), 1);
}

#[test]
fn only_the_node_that_goes_by_frames_differs_between_rates() {
    let report = Leaper::new().run(&format!("{HOP} --press run=0.21s..1.7s --fps 30,60,144"));
    assert_eq!(
        Vec::from_iter(of_kind(&report["findings"], "frame_rate").iter().map(|own| &own["key"])),
        ["Eye"]
    );
}

#[test]
fn a_value_reaches_all_that_is_worked_out_or_copied_from_it() {
    let once = "@onready var _take_off: float = jump_speed";
    let script = "[ext_resource type=\"Script\" path=\"res://gait.gd\" id=\"1\"]";
    for (declaration, key) in [
        ("@export var leap: float = 8.0\nvar _take_off: float = leap", "hero.gd:leap"),
        (
            "@export var leap: float = 8.0:\n\tset(own):\n\t\tleap = own * 2.0\nvar _take_off: float = leap",
            "hero.gd:leap",
        ),
        (
            "@export var leap = 8.0: set = _doubled\nvar _take_off: float = leap\nfunc _doubled(own):\n\tleap = 2.0 * own",
            "hero.gd:leap",
        ),
        (
            "var _own: Gait = preload(\"leap.tres\").duplicate()\n@onready var _take_off: float = _own.speed",
            "leap.tres:speed",
        ),
        (
            "@export var leap: float = 1.0\n@export var Leap: float = 8.0\n@onready var _take_off: float = Leap * leap",
            "hero.gd:Leap 2",
        ),
    ] {
        let game = Leaper::new();
        let resource = format!(
            "[gd_resource type=\"Resource\" format=3]\n\n{script}\n\n[resource]\nscript = ExtResource(\"1\")\nspeed = 8.0\n"
        );
        game.0.write("leaper/leap.tres", resource);
        game.edit("hero.gd", once, declaration);
        let mut command = game.command(&format!("{HOP} --write"));
        let output = command.args(["--set", &format!("game.\"{key}\"=10")]).output().unwrap();
        assert!(output.status.success(), "{declaration}: {}", String::from_utf8_lossy(&output.stderr));
        // What was seen under the value is what the game does once it is written.
        for report in [serde_json::from_slice(&output.stdout).unwrap(), game.run(HOP)] {
            assert_near(&report["motions"][0]["height"], 2.5 + 10.0 / 120.0, 0.01);
        }
    }
}

#[test]
fn a_games_own_function_is_not_taken_for_godots() {
    let game = Leaper::new();
    let own = "func randomize() -> void:\n\tpass\n\n\nfunc seed(own: float) -> float:\n\treturn own + 2.0\n\n\nfunc _ready() -> void:\n\t_take_off = self.seed(_take_off)\n\t$\".\".randomize()\n";
    game.edit("hero.gd", "func _ready() -> void:\n", own);
    assert_near(&game.run(HOP)["motions"][0]["height"], 2.5 + 10.0 / 120.0, 0.01);
}

#[test]
fn navigation_is_ready_on_the_same_frame_in_every_pass() {
    let game = Leaper::new();
    let waits_for_it = "func _ready() -> void:
\tvar region := NavigationRegion3D.new()
\tvar mesh := NavigationMesh.new()
\tmesh.vertices = [Vector3(5, 0, 0), Vector3(6, 0, 0), Vector3(5, 0, 1)]
\tmesh.add_polygon([0, 1, 2])
\tregion.navigation_mesh = mesh
\tadd_child(region)
\tfor frame: int in 2:
\t\tawait get_tree().physics_frame
\tcan_jump = NavigationServer3D.map_get_closest_point(region.get_navigation_map(), position).x > 4.0
";
    game.edit("hero.gd", "func _ready() -> void:\n", waits_for_it);
    assert_eq!(of_kind(&game.run(HOP)["motions"], "jump").len(), 1);
}

#[test]
fn a_value_that_the_take_did_not_come_to_is_named_when_the_rest_is_written() {
    let game = Leaper::new();
    game.run("--until 1.5s --set game.moth.gd:flutter=3 --save moth.take");
    let output = game.command("moth.take --until 0.5s --write").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    let is_written = sources(game.0.0.path())["moth.gd"].contains("= 3.0");
    assert!(is_written || said.contains("moth.gd:flutter"), "{said}");
}

#[test]
fn a_node_that_appears_by_the_count_of_frames_differs_between_rates() {
    let game = Leaper::new();
    game.edit(
        "rules.gd",
        "await get_tree().create_timer(1.0).timeout",
        "for frame: int in 40:\n\t\tawait get_tree().process_frame",
    );
    let report = game.run("--until 2s --fps 30,144");
    let [finding] = of_kind(&report["findings"], "frame_rate")[..] else { panic!("{report}") };
    assert!(finding["message"].as_str().unwrap().starts_with("Moth appears after 1.3"), "{finding}");
}

#[test]
fn a_game_that_fails_shows_its_own_error_and_its_take_stays_whole() {
    let game = Leaper::new();
    assert_refused(
        game.command("--press jump=0.2s..0.3s --press crash=1.5s..2s --save crash.take"),
        &["crashed at 1.", "The floor gave way"],
    );
    assert_eq!(of_kind(&game.run("crash.take --until 1.3s")["motions"], "jump").len(), 1);
    assert_refused(game.command("--press leap=0s..1s"), &["no action `leap`", "jump"]);
    assert_refused(game.command("--until 0.1s --set game.jump_speed=1"), &["Did you mean", JUMP_SPEED]);
    assert_refused(game.command("--until 0.1s --player Nobody"), &["no node `Nobody`", "Hero"]);
    assert_refused(game.command("--godot /bin/true"), &["does not print a version"]);
    assert_refused(game.0.command("game . --headless"), &["not a Godot project"]);

    game.edit("hero.gd", "@export var gait: Gait", "const LEAP: float = 3.0\nvar gait: Gait = Gait.new()");
    for old in ["@export_range(1.0, 20.0) var", "@export var"] {
        game.edit("hero.gd", old, "var");
    }
    game.edit("gait.gd", "@export ", "");
    let advice = game.run("--until 0.1s")["findings"][0].take();
    assert!(
        advice["kind"] == "constants" && advice["message"].as_str().unwrap().contains("@export var LEAP"),
        "{advice}"
    );
    let many: String = (0..4097).map(|nth| format!("@export var v{nth}: float\n")).collect();
    game.edit("eye.gd", "@export var catch_up", &format!("{many}@export var catch_up"));
    assert_refused(game.command("--until 0.1s"), &["limit of 4096 values"]);
    game.edit("hero.gd", "move_and_slide()", "move_and_slide(");
    assert_refused(game.command("--until 0.1s"), &["does not compile", "hero.gd:"]);
}

#[test]
fn in_the_window_a_game_is_played_with_mouse_look_looped_retuned_and_written_back() {
    let studio = |folder: &Path| {
        copy_leaper(&folder.join("leaper"));
        let mut command = native_studio(folder);
        command.env("GODOT", super::engines::runtimes::godot());
        command
    };
    let mut desktop = Desktop::open_on(Machine { studio, ..Machine::default() }, "pilot = 'none'");
    desktop.xdotool("key ctrl+o");
    desktop.place("Path");
    desktop.pass_frames();
    desktop.xdotool("type leaper");
    desktop.xdotool("key Return");
    desktop
        .until("the game", |frame| frame["game"]["activity"] == "Recording" && number(&frame["end"]) > 0.5);
    for keys in [
        "keydown w mousemove_relative 40 0",
        "keydown space",
        "keyup space mousemove_relative 25 0",
        "keyup w",
    ] {
        desktop.xdotool(keys);
        desktop.play_for(0.25);
    }
    desktop.play_for(1.0);
    desktop.xdotool("key alt+F4");
    let is_settled =
        |frame: &Value| frame["game"]["activity"] == "Idle" && frame["game"]["is_pictured"] == true;
    desktop.until("the check", |frame| is_settled(frame) && !frame["game"]["matches"].is_null());
    assert_eq!(
        (&desktop.seen["game"]["matches"], &desktop.seen["mode"]),
        (&json!(true), &json!("Replaying"))
    );

    // Keys and the pointer go on while the pass is drawn, and must not reach it.
    desktop.click("Jump height");
    desktop.pass_frames();
    desktop.xdotool("key 1 Return");
    desktop.until("the search", |frame| !frame["tuning"]["game"].as_object().unwrap().is_empty());
    desktop.xdotool("keydown w mousemove_relative 30 30");
    desktop.until("the new pictures", is_settled);
    desktop.xdotool("keyup w");
    assert_near(&desktop.seen["game"]["height"], 1.0, 0.01);

    let before = sources(desktop.folder.path());
    desktop.click("Write back");
    desktop.click("Write");
    poll(|| (sources(desktop.folder.path()) != before).then_some(()));
}
