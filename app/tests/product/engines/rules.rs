//! The rules of time and QTEs in each runtime, frame by frame against the simulation.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use timewright_sim::take::Timeline;
use timewright_sim::time::{ActorId, NamedEase, Subject};
use timewright_sim::tuning::{Family, QteKind, Reach, Rule, Tuning};
use timewright_sim::world::{Act, Button, GameCommand};

use super::runtimes::{Runtime, frame};
use crate::command_line::{Folder, QUIET};

const CASES: usize = 16;
/// The cases take these in turn.
const TIME_RULES: [&str; 8] = [
    "",
    "",
    "player.immune = true",
    "time.combine = 'queue'",
    "time.min = 0.2\ntime.max = 1.2",
    "time.layers.story.mute = true",
    "time.layers.story.solo = true",
    "time.layers.story.enabled = false",
];

/// The last would end a careless string literal, or run in a spreadsheet.
pub const NAMES: [&str; 4] = ["a", "b", "子弹时间", "=1+\"); \\u0022 //"];
pub const CURVE: &str = "[{ time = 0, value = 0, out_slope = 3, out_weight = 0.7 }, { time = 0.8, value = 0.6, out_slope = inf }, { time = 2, value = 1 }]";

fn slow_motion(fastest: f64) -> impl Strategy<Value = String> {
    let ease = || {
        select(
            NamedEase::all()
                .map(|ease| format!("'{ease}'"))
                .chain([CURVE; 6].map(Into::into))
                .collect::<Vec<_>>(),
        )
    };
    let (blend, layer) =
        (|| select(&[0, 0, 45, 170, 900][..]), select(&["global", "story", "action", "own"][..]));
    let parts = (
        prop_oneof![1 => Just(0.0), 6 => 0.0..fastest],
        layer,
        -1..2,
        select(&["real", "real", "world"][..]),
        blend(),
        blend(),
        ease(),
        ease(),
        select(Reach::WORDS),
        any::<[bool; 2]>(),
    );
    parts.prop_map(
        |(scale, layer, priority, clock, blend_in, blend_out, ease_in, ease_out, reach, [strong, camera])| {
            format!(
                "scale = {scale:?}\nlayer = '{layer}'\npriority = {priority}\nclock = '{clock}'\n\
                 blend_in = '{blend_in}ms'\nblend_out = '{blend_out}ms'\n\
                 ease_in = {ease_in}\nease_out = {ease_out}\nreach = '{reach}'\nstrong = {strong}\n\
                 camera = {camera}\n"
            )
        },
    )
}

fn any_tuning() -> impl Strategy<Value = String> {
    let enabled = || prop::bool::weighted(0.9);
    let effect = (slow_motion(2.5), select(&["0s", "7f", "333ms", "1.1s", "forever"][..]), enabled())
        .prop_map(|(rest, duration, enabled)| {
            format!("duration = '{duration}'\nenabled = {enabled}\n{rest}")
        });
    let extra = select(
        &[
            "",
            "hold_rate = 7",
            "restore = 'end'",
            "mistake = 'restart'",
            "mistake = 'ignore'\npresses = 2\nwindow = 0.45",
            "button = 'dodge'",
            "launch = { duration = 0.3, clock = 'world' }",
            "on_success = 'a'\non_failure = 'b'",
        ][..],
    );
    let qte = (slow_motion(1.0), extra, enabled()).prop_map(|(rest, extra, enabled)| {
        format!(
            "countdown = 0.9\nhold = 0.15\nwindow_opens = 0.2\ngrace = 0.1\n\
             sequence = ['interact', 'dodge']\nenabled = {enabled}\n{extra}\n{rest}"
        )
    });
    let parts = (
        select(&[30, 60, 120, 144, 240][..]),
        select(Rule::WORDS),
        prop::array::uniform4(effect),
        prop::array::uniform4(qte),
    );
    parts.prop_map(|(rate, rule, effects, qtes)| {
        let effects = NAMES.iter().zip(effects).map(|(name, effect)| format!("[effects.'{name}']\n{effect}"));
        let qtes = NAMES
            .iter()
            .zip(QteKind::WORDS)
            .zip(qtes)
            .map(|((name, kind), qte)| format!("[qte.'{name}']\nkind = '{kind}'\n{qte}"));
        format!(
            "{QUIET}pilot = 'none'\ntick_rate = {rate}\ntime.layers.own.rule = '{rule}'\n{}",
            effects.chain(qtes).collect::<String>()
        )
    })
}

/// A call to a runtime, and the act that is the same.
type Call = (Value, Act);

fn any_call() -> impl Strategy<Value = Call> {
    let named = |verb: &'static str, act: fn(timewright_sim::tuning::Name) -> Act| {
        select(&NAMES[..]).prop_map(move |name| (json!([verb, name]), act(name.into())))
    };
    let button = |verb: &'static str, act: fn(Button) -> Act| {
        select(&[Button::Interact, Button::Interact, Button::Dodge][..])
            .prop_map(move |button| (json!([verb, button.word()]), act(button)))
    };
    let commands = select(
        &[
            GameCommand::Pause,
            GameCommand::Resume,
            GameCommand::Resume,
            GameCommand::Resume,
            GameCommand::Takeover,
        ][..],
    );
    prop_oneof![
        3 => named("fire", Act::Fire),
        2 => named("release", Act::Release),
        3 => named("qte", Act::StartQte),
        8 => button("down", Act::Down),
        2 => button("up", Act::Up),
        2 => commands.prop_map(|command| (json!([command.word(), ""]), Act::Command(command))),
    ]
}

/// What a runtime should show after the last tick.
fn expected(timeline: &Timeline, clock_before: f64, events_before: usize) -> (Vec<f64>, String) {
    let (world, other) =
        (timeline.history().last_world(), serde_json::from_value::<ActorId>(json!(9)).unwrap());
    let subjects = [
        Subject::World,
        world.player_subject(),
        Subject::Actor { id: other, immune: false },
        Subject::Actor { id: other, immune: true },
        Subject::Camera,
    ];
    let prompt =
        world.prompt().map_or([-1.0; 2], |prompt| [prompt.presses.into(), prompt.remaining.seconds()]);
    let clocks =
        [world.world_time().seconds(), world.expect_fight().player().stamp.clock().seconds() - clock_before];
    let events = timeline.history().events()[events_before..]
        .iter()
        .filter(|event| matches!(event.kind.names_a(), Some(Family::Effect | Family::Qte)));
    let events: Vec<_> =
        events.map(|event| format!("{} {}", event.kind.word(), event.name.as_ref().unwrap())).collect();
    (
        subjects.map(|subject| world.scale(subject).get()).into_iter().chain(clocks).chain(prompt).collect(),
        events.join("|"),
    )
}

pub fn seeded<S: Strategy>(cases: usize, strategy: S) -> Vec<S::Value> {
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    });
    (0..cases).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

pub fn tunings() -> Vec<String> {
    let cases = seeded(CASES, any_tuning()).into_iter().zip(TIME_RULES.iter().cycle());
    cases.map(|(text, time)| format!("{time}\n{text}")).collect()
}

#[test]
fn the_c_sharp_and_the_addon_match_the_simulation_frame_by_frame_on_random_tunings() {
    let mut seen = BTreeSet::new();
    let scripts = seeded(CASES, prop::collection::vec((any_call(), 0..14_u32), 400));
    for (text, calls) in tunings().into_iter().zip(scripts) {
        let (folder, mut timeline) = (Folder::new(), Timeline::new(Tuning::from_toml(&text).unwrap()));
        let (rate, mut script, mut frames) = (timeline.tick_rate().per_second(), Vec::new(), Vec::new());
        for (call, pause) in calls {
            // With no prompt, a press would be a move in the fight.
            let is_safe = timeline
                .history()
                .last_world()
                .prompt()
                .is_some_and(|prompt| prompt.remaining.seconds() > 0.3 && prompt.held.is_none());
            let call = Some(call).filter(|call| is_safe || call.1 != Act::Down(Button::Dodge));
            for call in [call].into_iter().chain(vec![None; (pause * rate / 100) as usize]) {
                let before = (
                    timeline.history().last_world().expect_fight().player().stamp.clock().seconds(),
                    timeline.history().events().len(),
                );
                script.push(frame(rate, call.as_ref().map(|call| call.0.clone())));
                timeline.record(call.map(|call| call.1));
                frames.push(expected(&timeline, before.0, before.1));
            }
        }
        folder.write("random.toml", &text);
        for runtime in Runtime::BOTH {
            runtime.export(&folder, "random.toml");
            let states = runtime.play(&folder, &script, None);
            for (frame, (state, (numbers, events))) in states.iter().zip(&frames).enumerate() {
                let is_near =
                    state.numbers.iter().zip(numbers).all(|(got, wanted)| (got - wanted).abs() < 1e-6);
                assert!(
                    is_near && state.events == *events,
                    "{runtime:?} {frame}: {state:?}, not {numbers:?} {events}"
                );
                seen.extend(events.split('|').filter_map(|event| Some(event.split_once(' ')?.0.to_owned())));
            }
        }
    }
    assert_eq!(seen.len(), 7, "every kind of event was compared");
}
