//! Each runtime against the real `link`: what the game played is what the take holds.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::Stdio;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use timewright_assets::GODOT_GAPS;
use timewright_sim::take::{Take, Timeline};
use timewright_sim::time::{Subject, Tick};
use timewright_sim::world::EventKind;

use super::coverage::declared_events;
use super::rules::seeded;
use super::runtimes::{Runtime, State, frame};
use super::tracks::{Follower, Seen, any_stacks};
use crate::command_line::{Folder, QUIET};

const CASES: usize = 3;

const HEADINGS: [&str; 11] = [
    "on = 'hit heavy'\nwhen = { kill = true, damage_above = 40 }",
    "on = 'hit'\nwhen.last_kill = true",
    "on = 'hit'\nwhen.combo = 2",
    "on = 'hurt'\nwhen.health_below = 0.253",
    "on = 'game stomp heavy'\nwhen.damage_above = 1",
    "on = 'game İz οδοσ'",
    "on = 'game iz'",
    "on = 'game 𐐀'",
    "on = 'game hit'",
    "on = 'game'\nwhen.cooldown = 0.5",
    "on = 'effect_start bullet_time'",
];

/// The kinds of event that a game can have. The gaps of both engines name the same.
fn kinds() -> impl Iterator<Item = &'static str> {
    EventKind::WORDS.iter().copied().filter(|word| !declared_events(GODOT_GAPS).contains(word))
}

pub fn tunings() -> Vec<String> {
    let stacks = seeded(CASES, any_stacks(HEADINGS.map(Into::into).into(), &["damage"]));
    let on_each = kinds().map(|kind| {
        format!("{kind} = {{ on = '{kind}', tracks = [{{ kind = 'roll', duration = '2f' }}] }}\n")
    });
    let on_each = String::from_iter(on_each);
    let text = |(nth, stacks): (usize, String)| {
        let solo = nth == CASES - 1;
        format!(
            "{QUIET}tick_rate = 60\nattacks.heavy.weight = 1.5\neffects.hit_heavy.blend_out = '3f'\ngame.height = 3\n\
             effects.dip = {{ layer = 'story', duration = '9f', blend_out = '3f' }}\neffects.own.duration = '2f'\n\
             [feedback]\n{on_each}never = {{ when.chance = 0, tracks = [{{}}] }}\noff = {{ enabled = false, tracks = [{{}}] }}\n\
             soloed.tracks = [{{ kind = 'zoom', solo = {solo} }}, {{ kind = 'time', effect = 'dip' }}]\n{stacks}"
        )
    };
    stacks.into_iter().enumerate().map(text).collect()
}

/// Every call once, and some more often, in any order.
fn any_script() -> impl Strategy<Value = Vec<Vec<Value>>> {
    let event = |kind: &str, name: &str| json!(["event", name, { "kind": kind, "victim": 1, "damage": 7 }]);
    let mut calls = vec![
        json!(["blow", "light", { "victim": 1, "combo": 2 }]),
        json!(["blow", "heavy", { "victim": 1, "combo": 3 }]),
        json!(["blow", "heavy", { "victim": 1, "kill": true, "damage": 45 }]),
        json!(["blow", "heavy", { "victim": 1, "last_kill": true, "damage": 35 }]),
        json!(["blow", "light", { "attacker": 1, "victim": 0, "health": 0.255 }]),
        json!(["blow", "light", { "attacker": 1, "victim": 0, "health": 0.26 }]),
        json!(["event", "player", { "kind": "death" }]),
        json!(["fire", "bullet_time"]),
        json!(["release", "bullet_time"]),
        json!(["pause", ""]),
        json!(["qte", "grab"]),
    ];
    let own =
        [("stomp", "HEAVY"), ("stomp", "light"), ("stomp heavy", ""), ("İZ", "ΟΔΟΣ"), ("IZ", ""), ("𐐨", "")];
    calls.extend(
        own.into_iter().chain([("Hit", "heavy"), ("swing", "Heavy")]).map(|(kind, name)| event(kind, name)),
    );
    let told = kinds().filter(|kind| !kind.starts_with("effect_")).map(|kind| event(kind, "heavy"));
    let calls = Vec::from_iter(calls.iter().chain(&calls).cloned().chain(told));
    let waits = prop::collection::vec(select(&[0, 1, 3, 8, 20][..]), calls.len());
    (Just(calls).prop_shuffle(), waits).prop_map(|(calls, waits)| {
        let mut script = vec![frame(60, [json!(["await", "jump"])])];
        for (call, wait) in calls.into_iter().zip(waits) {
            let resume = (call[0] == "pause").then(|| frame(60, [json!(["resume", ""])]));
            script.push(frame(60, [call]));
            script.extend(vec![frame(60, []); wait].into_iter().chain(resume));
        }
        script
    })
}

fn play_linked(runtime: Runtime, folder: &Folder, script: &[Vec<Value>]) -> (Vec<State>, Timeline) {
    std::fs::remove_file(folder.0.path().join("game.take")).ok();
    let mut command = folder.command("link game.toml --port 0 --save game.take --set game.jump=7");
    let mut studio = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut remarks, mut text) = (BufReader::new(studio.stderr.take().unwrap()), String::new());
    while !text.contains("Listening") && remarks.read_line(&mut text).unwrap() > 0 {}
    let port = text.trim().rsplit_once(':').and_then(|(_, port)| port.parse().ok());
    let states = std::panic::catch_unwind(|| runtime.play(folder, script, Some(port.expect(&text))));
    let states = states.unwrap_or_else(|panic| {
        studio.kill().unwrap();
        std::panic::resume_unwind(panic)
    });
    remarks.read_to_string(&mut text).unwrap();
    assert!(studio.wait().unwrap().success() && !text.contains("warning"), "{text}");
    let mut timeline =
        Timeline::open(Take::from_bytes(&std::fs::read(folder.0.path().join("game.take")).unwrap()).unwrap());
    timeline.catch_up(Tick(u32::MAX));
    (states, timeline)
}

#[test]
fn a_linked_game_gets_our_values_and_its_take_gives_the_scales_and_tracks_that_it_played() {
    let mut seen = Seen::default();
    for (tuning, script) in tunings().into_iter().zip(seeded(CASES, any_script())) {
        let folder = Folder::new();
        folder.write("game.toml", tuning);
        for runtime in Runtime::BOTH {
            runtime.export(&folder, "game.toml");
            let (states, timeline) = play_linked(runtime, &folder, &script);
            let history = timeline.history();
            assert_eq!(history.capture().unwrap().values()["jump"].max, Some(10.0));
            let (mut world, mut follower) = (history.world_at(Tick(0)), Follower::new(history));
            for (state, frame) in states.into_iter().zip(1..) {
                history.step_to(&mut world, Tick(frame));
                let ours = [world.scale(Subject::World).get(), world.world_time().seconds()];
                let theirs = [state.numbers[0], state.numbers[5]];
                assert!(
                    (ours[0] - theirs[0]).hypot(ours[1] - theirs[1]) < 1e-6,
                    "{runtime:?} {frame}: {theirs:?}, not {ours:?}"
                );
                follower.step_to(&world, &mut seen).assert_played_in(&state, &format!("{runtime:?} {frame}"));
            }
        }
    }
    seen.assert_all(HEADINGS.len());
    assert!(kinds().all(|kind| seen.stacks.contains(kind)), "{:?}", seen.stacks);
}

#[test]
fn a_stack_starts_as_often_as_its_chance_says() {
    let folder = Folder::new();
    folder.write(
        "game.toml",
        "feedback.own = { on = 'game step', when.chance = 0.25, tracks = [{ duration = 0 }] }",
    );
    for runtime in Runtime::BOTH {
        runtime.export(&folder, "game.toml");
        let states = runtime.play(&folder, &[vec![json!(["event", "", { "kind": "step" }]); 1000]], None);
        // Over seven standard deviations each way.
        assert!((150..350).contains(&states[0].started.len()), "{runtime:?}: {}", states[0].started.len());
    }
}

/// Stands in for the studio: it answers each event `next` with the next of `tunings`. Gives all that the game said.
fn play_to_a_listener(
    runtime: Runtime,
    folder: &Folder,
    calls: &[Value],
    tunings: Vec<Value>,
) -> (Vec<State>, Vec<Value>) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    let studio = std::thread::spawn(move || {
        let (mut game, mut tunings) = (listener.accept().unwrap().0, tunings.into_iter());
        let lines = BufReader::new(game.try_clone().unwrap()).lines().map(Result::unwrap);
        let hear = |line: String| {
            let said = serde_json::from_str(&line).unwrap_or(json!({ "not_json": line }));
            if said["event"] == "next" {
                writeln!(game, "{}", json!({ "tuning": tunings.next() })).unwrap();
            }
            said
        };
        lines.map(hear).collect()
    });
    let script = Vec::from_iter(calls.iter().map(|call| frame(60, [call.clone()])));
    (runtime.play(folder, &script, Some(port)), studio.join().unwrap())
}

fn next() -> Value {
    json!(["event", "", { "kind": "next" }])
}

fn sent_with(folder: &Folder, settings: &str) -> Value {
    folder.printed(&format!("export slow.toml --engine json --until 0s -o sent {settings}"));
    serde_json::from_str(&folder.read("sent/tuning.json")).unwrap()
}

#[test]
fn each_call_gets_its_own_default_until_a_designer_sets_the_value_in_any_letter_case() {
    let folder = Folder::new();
    let asked = [("İvme", 2), ("İvme", 9), (" İVME", 3)]
        .map(|(name, own)| json!(["value", name, { "default": own }]));
    let settings = ["--set game.a=7", "--set game.b=7 --set game.İvme=5", "--set game.c=7"];
    let tunings = Vec::from(settings.map(|settings| sent_with(&folder, settings)));
    let calls = ["a", "b", "c"].map(|sign| [&[next(), json!(["await", sign])][..], &asked].concat()).concat();
    for runtime in Runtime::BOTH {
        runtime.export(&folder, "slow.toml");
        let (states, _) = play_to_a_listener(runtime, &folder, &calls, tunings.clone());
        assert_eq!(
            String::from_iter(states.into_iter().map(|state| state.events)),
            "293555293",
            "{runtime:?}"
        );
    }
}

#[test]
fn a_game_writes_only_json_and_keeps_its_time_whatever_numbers_and_names_it_is_given() {
    let folder = Folder::new();
    let tuning = sent_with(&folder, "--set game.a=7");
    for runtime in Runtime::BOTH {
        runtime.export(&folder, "slow.toml");
        let calls = [json!(["garble", "heavy"]), next(), json!(["await", "a"])];
        let (states, said) = play_to_a_listener(runtime, &folder, &calls, vec![tuning.clone()]);
        let count = |key: &str, word: &str| said.iter().filter(|line| line[key] == word).count();
        assert!(said.iter().all(|line| line["not_json"].is_null()), "{runtime:?}: {said:?}");
        assert_eq!([count("event", "hit"), count("fire", "hit_heavy"), count("event", "odd")], [3, 3, 1]);
        let mut numbers = states.iter().flat_map(|state| &state.playing).flat_map(|row| &row.1);
        assert!(states[2].numbers[0] == 0.05 && numbers.all(|number| number.is_finite()), "{states:?}");
    }
}
