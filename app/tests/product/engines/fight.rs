//! Each runtime is told what happens in our own fight, and must make of it what the fight does.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use timewright_sim::take::{History, Timeline};
use timewright_sim::time::{ActorId, Flicks, Subject, Tick};
use timewright_sim::tuning::{Motion, Tuning};
use timewright_sim::world::{Breed, Event, EventKind};

use super::rules::seeded;
use super::runtimes::{Runtime, State};
use super::tracks::{Follower, Seen, any_stacks};
use crate::command_line::{Folder, QUIET};

const SECONDS: u32 = 16;

const HEADINGS: [&str; 17] = [
    "on = 'hit'\nwhen.cooldown = 0.31",
    "on = 'hit İZ'\nlike = 's0'",
    "on = 'hit'\nwhen.kill = true",
    "on = 'wave_cleared'\nwhen.last_kill = true",
    "on = 'hit'\nwhen = { victim = 'brute', damage_above = 21.5 }",
    "on = 'hurt'",
    "on = 'hurt ΟΔΟΣ'",
    "on = 'evade perfect'",
    "on = 'parry'",
    "on = 'wall_hit'\nwhen.damage_above = 3",
    "on = 'charged'",
    "on = 'death'",
    "on = 'swing'",
    "on = 'shot'",
    "on = 'foe_swing'",
    "on = 'strike'",
    "on = 'launch'",
];

/// No effect blends: the fight cuts a tick where a game does not, and a blend would show that in the last digits.
const ARENA: &str = "pilot = 'none'\ntick_rate = 60\narena = { width = 7, height = 7, clearing = 7 }\n\
    lightning = { interval = 4, warning = 0.5, shake = 0.3, zombie_damage = 500 }\n\
    dummies.post = { tile = [3, 4], resistance = 2 }\n\
    dodge = { perfect = '12f', perfect_effect = 'dip', distance = 0.3 }\ngun.attack = 'pellet'\n\
    [player]\nheavy = 'İz'\nparry = 'guard'\naim_assist = 180\nmercy = 0.3\nhurt_stun = '3f'\nrespawn = 0.2\n\
    hurt_effect = 'own'\nhurt_shake = 0.4\nhealth = 150\n\
    [zombies]\ncount = 5\nnearest = 1\nfarthest = 2\nspawn_time = 0\nemerge = 0\nstragglers = 2\nwave_pause = 0.2\n\
    kinds.walker = { grab = 'none', weight = 1, poise = 12, health = 70 }\n\
    kinds.brute = { finisher = 'none', weight = 1, health = 90 }\n\
    kinds.runner = { weight = 1, poise = 30, health = 70, moves = [{ attack = 'ΟΔΟΣ' }] }\n\
    [effects]\nown = { layer = 'story', scale = 0.37, duration = '53ms', reach = 'victim' }\n\
    dip = { layer = 'product', scale = 0.83, duration = '71ms' }\n\
    hit_light = { scale = 0.13, reach = 'pair' }\nhit_heavy.scale = 0\nhit_shot.scale = 0.41\n\
    [time.layers]\nproduct.rule = 'multiply'\nstory.rule = 'newest'\n\
    [feedback.twice]\non = 'effect_end hit_heavy'\ntracks = [{ kind = 'time', effect = 'dip' }, { kind = 'time', effect = 'dip' }]\n";

const IMPACTS: [&str; 3] = [
    "",
    "flash = false\ncamera_kick = false\ntrail = false\nblood = false\nnumbers = false\nshake_rate = 9\n\
     shake_time = '137ms'\nvictim_travel = 0.2\nclock = 'world'",
    "victim_shake = false\ncamera_shake = false\nrumble = false\nsparks = false\nflash_time = '11f'",
];

fn any_attack(name: &'static str, rest: &'static str) -> impl Strategy<Value = String> {
    let stop =
        (select(&["hit_light", "hit_heavy"][..]), 0.2..0.7, select(&["'none'", "'13f'"][..]), 0.6..1.4);
    let blow = (1..4, select(&[6, 12][..]), select(Motion::WORDS), 1.3..2.0, 8.0..30.0);
    (stop, blow, prop::array::uniform3(0.1..1.0)).prop_map(
        move |((effect, falloff, most, weight), (hits, active, motion, reach, damage), [shake, kick, rumble])| {
            format!(
                "[attacks.'{name}']\neffect = '{effect}'\nstop_falloff = {falloff}\nstop_max = {most}\n\
                 weight = {weight}\nhits = {hits}\nactive = '{active}f'\nmotion = '{motion}'\nreach = {reach}\n\
                 damage = {damage}\nshake = {shake}\nkick = {kick}\nrumble = {rumble}\narc = 300\n\
                 recovery = '4f'\n{rest}\n"
            )
        },
    )
}

fn any_presses() -> impl Strategy<Value = String> {
    let press = (select(&["light", "light", "heavy", "dodge", "dodge", "parry", "shoot"][..]), 20..500_u32);
    prop::collection::vec(press, 2 * SECONDS as usize).prop_map(|presses| {
        let cues = |((button, held), nth): ((&str, u32), u32)| {
            let (down, up) = (500 * nth + 50, 500 * nth + 50 + held);
            format!("[[cue]]\nat = '{down}ms'\ndown = '{button}'\n[[cue]]\nat = '{up}ms'\nup = '{button}'\n")
        };
        presses.into_iter().zip(0..).map(cues).collect()
    })
}

pub fn tunings() -> Vec<String> {
    let attacks = vec![
        any_attack("light", "next = 'light'\nswing_sound = 'shot'"),
        any_attack("İz", "charge = '12f'\ncharge_power = 1.6\nlaunch = 0.5\nknockback = 6\nwall_damage = 4"),
        any_attack("ΟΔΟΣ", "hit_sound = 'clang'\nstagger = '3f'"),
        any_attack("guard", "parry = '20f'"),
        any_attack("pellet", ""),
    ];
    let stacks = any_stacks(HEADINGS.map(Into::into).into(), &["damage", "flesh"]);
    let cases = seeded(IMPACTS.len(), (attacks, stacks, any_presses())).into_iter().zip(IMPACTS);
    let text = |((attacks, stacks, presses), impact): ((Vec<String>, String, String), &str)| {
        format!("{ARENA}[impact]\n{impact}\n{}{stacks}{presses}", attacks.concat())
    };
    cases.map(text).collect()
}

/// What a game would say of the first of `events`. It leaves a blow's damage to the runtime.
fn call(events: &[Event], tuning: &Tuning) -> Value {
    let event = &events[0];
    let way = event.direction.normalize_or(glam::DVec2::X);
    let mut facts = json!({
        "kind": event.kind.word(),
        "attacker": event.attacker,
        "victim": event.victim(),
        "place": event.place.to_array(),
        "direction": [way.x, 0.0, way.y],
        "last_kill": event.kind == EventKind::WaveCleared,
    });
    let mut results = events[1..].iter().take_while(|later| {
        later.real == event.real && !matches!(later.kind, EventKind::Hit | EventKind::WallHit)
    });
    facts["kill"] =
        results.any(|later| later.kind == EventKind::Death && later.target == event.target).into();
    match event.breed {
        Some(Breed::Zombie(kind)) => {
            let (name, kind) = tuning.zombies.kinds.get_index(kind.into()).unwrap();
            (facts["victim_kind"], facts["resistance"]) = (json!(name), json!(kind.resistance));
        }
        Some(Breed::Dummy(dummy)) => {
            (facts["bleeds"], facts["resistance"]) =
                (json!(false), json!(tuning.dummies[usize::from(dummy)].resistance));
        }
        None => {}
    }
    let attack = event.attack(tuning);
    match attack {
        Some(attack) if event.kind == EventKind::Hit => {
            facts["charge"] = json!((event.amount / attack.damage - 1.0) / (attack.charge_power - 1.0));
        }
        Some(_) => {}
        None => facts["damage"] = json!(event.amount),
    }
    let is_blow = matches!(event.kind, EventKind::Hit | EventKind::Hurt) && attack.is_some();
    json!([
        if is_blow { "blow" } else { "event" },
        event.name.as_ref().map_or("", |name| name.as_str()),
        facts
    ])
}

/// A frame of the script, and what the clocks and effects do in it.
struct Frame {
    calls: Vec<Value>,
    clocks: Vec<f64>,
    effects: String,
}

fn is_of_effect(event: &Event) -> bool {
    matches!(event.kind, EventKind::EffectStart | EventKind::EffectEnd)
}

fn frames(history: &History, is_told: fn(&Event) -> bool) -> Vec<Frame> {
    let mut world = history.world_at(Tick(0));
    let (mut now, mut heard, mut foe) = (Flicks::ZERO, 0, serde_json::from_value(json!(1)).unwrap());
    let frame = |tick| {
        history.step_to(&mut world, Tick(tick));
        let until = history.events().partition_point(|event| event.real <= world.real_time());
        let events = &history.events()[std::mem::replace(&mut heard, until)..until];
        let mut wait =
            |until: Flicks| json!(["wait", (until - std::mem::replace(&mut now, until)).seconds()]);
        let mut calls = Vec::new();
        for (nth, event) in events.iter().enumerate().filter(|(_, event)| is_told(event)) {
            calls.extend([wait(event.real), call(&events[nth..], world.tuning())]);
            foe = event.target.filter(|&victim| victim != ActorId::PLAYER).unwrap_or(foe);
        }
        calls.extend([
            wait(world.real_time()),
            json!(["stand", world.expect_fight().player().position.to_array()]),
            json!(["show", foe]),
        ]);
        let subjects = [Subject::World, world.player_subject(), Subject::Actor { id: foe, immune: false }];
        let clocks = subjects
            .map(|subject| world.scale(subject).get())
            .into_iter()
            .chain([world.world_time().seconds()]);
        let named = |event: &Event| format!("{} {}", event.kind.word(), event.name.as_ref().unwrap());
        let effects = Vec::from_iter(events.iter().filter(|event| is_of_effect(event)).map(named));
        Frame { calls, clocks: clocks.collect(), effects: effects.join("|") }
    };
    (1..=history.end().0).map(frame).collect()
}

fn fought(text: &str, seconds: u32) -> Timeline {
    let mut timeline = Timeline::new(Tuning::from_toml(text).unwrap());
    (0..seconds * timeline.tick_rate().per_second()).for_each(|_| timeline.record(None));
    timeline
}

/// Holds each runtime's clocks to the frames', and gives its states.
fn replayed(text: &str, frames: &[Frame]) -> [(Runtime, Vec<State>); 2] {
    let folder = Folder::new();
    folder.write("fight.toml", text);
    Runtime::BOTH.map(|runtime| {
        runtime.export(&folder, "fight.toml");
        let states =
            runtime.play(&folder, &Vec::from_iter(frames.iter().map(|frame| frame.calls.clone())), None);
        for (nth, (state, Frame { calls, clocks, effects })) in states.iter().zip(frames).enumerate() {
            let theirs = [0, 1, 2, 5].map(|place| state.numbers[place]);
            assert!(
                theirs.iter().zip(clocks).all(|(a, b)| (a - b).abs() < 1e-6) && state.events == *effects,
                "{runtime:?} {nth}: {theirs:?} {}, not {clocks:?} {effects}, after {}",
                state.events,
                json!(calls),
            );
        }
        (runtime, states)
    })
}

#[test]
fn the_events_of_a_random_fight_give_a_game_the_same_hit_stops_effects_and_tracks() {
    let mut seen = Seen::default();
    for text in tunings() {
        let timeline = fought(&text, SECONDS);
        let history = timeline.history();
        let played = replayed(&text, &frames(history, |event| !is_of_effect(event)));
        let (mut world, mut follower) = (history.world_at(Tick(0)), Follower::new(history));
        for nth in 0..history.end().0 {
            history.step_to(&mut world, Tick(nth + 1));
            let tracks = follower.step_to(&world, &mut seen);
            for (runtime, states) in &played {
                tracks.assert_played_in(&states[nth as usize], &format!("{runtime:?} {nth}"));
            }
        }
    }
    seen.assert_all(HEADINGS.len());
}

#[test]
fn a_game_that_tells_only_its_hits_shortens_the_stop_of_each_further_victim_and_not_of_each_further_hit() {
    let two_victims = "dummies = { a.tile = [12, 13], b.tile = [13, 12] }\neffects.hit_heavy.reach = 'pair'\n\
        cue = [{ at = 0, tap = 'heavy' }, { at = 1.2, tap = 'heavy' }]\n\
        [attacks.heavy]\nhits = 3\narc = 360\nlunge = 0\nstartup = '1f'\nactive = '9f'\nrecovery = '1f'\n\
        stop_falloff = 0.5\nstop_max = '38f'";
    // Each hit of the lunge meets another dummy, and then four bullets meet the third.
    let lunge_and_gun = "arena.clearing = 25\nplayer.aim_assist = 0\n\
        dummies = { a.tile = [13, 12], b.tile = [13, 15], c.tile = [12, 18] }\n\
        cue = [{ at = 0.1, tap = 'light' }, { at = 1.5, down = 'shoot' }, { at = 2.05, up = 'shoot' }]\n\
        attacks.shot = { hits = 3, active = '30f', stop_max = '3f' }\n[attacks.light]\nhits = 2\nmotion = 'overhead'\n\
        arc = 360\nreach = 1\nlunge = 4\nstartup = '1f'\nactive = '40f'\nstop_falloff = 0.5";
    for (own, hits) in [(two_victims, 12), (lunge_and_gun, 6)] {
        let text = format!("{QUIET}pilot = 'none'\n{own}");
        let timeline = fought(&text, 3);
        let history = timeline.history();
        assert_eq!(history.events().iter().filter(|event| event.kind == EventKind::Hit).count(), hits);
        replayed(&text, &frames(history, |event| event.kind == EventKind::Hit));
    }
}
