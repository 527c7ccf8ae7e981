use glam::DVec2;
use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};

use super::*;
use crate::take::Take;
use crate::world::{Button, GameCommand, Stick};

const BUSY: &str = r#"
arena = { width = 11, height = 11, rise = "1s", rebuild = "2s" }
player = { health = 20, respawn = "0.2s", mercy = 0, cooldown = "0.5s", hurt_effect = "freeze", parry = "guard", skill_1 = "heavy", skill_2 = "light", skill_3 = "heavy" }
dodge.perfect_effect = "freeze"
lightning = { interval = "0.4s", warning = "0.2s", range = 2, damage = 8 }
dummies.post = { tile = [4, 5], immune = true }
attacks.light = { stop_falloff = 0.3, stop_max = "9f", hits = 2, launch = 0.3, armour = "5f", links = { skill_1 = "slam", skill_4 = "heavy", parry = "light" } }
attacks.heavy = { charge = "4f", startup = "5f", knockback = 4, knockback_ease = "OutBack", wall_damage = 5 }
attacks.shot = { knockback = 6, wall_damage = 1 }
attacks.guard = { hits = 0, parry = "20f" }
effects.stun = { scale = 0, duration = "5f", reach = "victim" }
feedback.stun = { on = "hit", when = { chance = 0.7, cooldown = "0.2s" }, tracks = [
    { kind = "time", effect = "stun", at = "2f", clock = "world", follows = { scales = "length" } },
] }
effects.hit_heavy.reach = "pair"
qte.grab = { presses = 1, countdown = "0.3s" }
qte.finisher = { kind = "hold", hold = "0.1s", countdown = "0.4s" }
effects.freeze = { scale = 0, duration = "7f", layer = "action" }
effects.ramp = { scale = 3, duration = "0.4s", clock = "world", blend_in = "0.1s", blend_out = "0.2s", camera = true }
effects.own = { scale = 0.2, duration = "forever", reach = "player", layer = "story" }
qte.vault = { presses = 2, countdown = "0.6s", pad = [6, 5], launch = { offset = [-2, 0, 1], duration = "0.3s" }, follow_up = "slam" }
props.cart = { velocity = [0, 0, 1], actions = [{ repeat = "forever", name = "never", actions = [
    { parallel = [{ move_to = [1, 0, 0], speed = 7, name = "there" }, { actions = [{ wait = "3f" }, { spawn = 2 }] }] },
    { color = '#ff0000' }, { tween_to = [0, 0, 0], duration = "70ms", ease = "OutBack" }, { color = '#0000ff' },
] }] }
props.lift.actions = [{ move_to = [0, 1, 0], speed = 4 }, { move_to = [0, 0, 0], speed = 4 }]
cue = [
    { at = 0, effect = "ramp" },
    { at = "1.3s", qte = "vault" },
    { after = "land", at = "50ms", effect = "freeze" },
    { after = "death", when = { victim = "brute", cooldown = "1s" }, start = "lift" },
]

[zombies]
count = 7
stragglers = 5
nearest = 1
farthest = 3
wave_pause = 0
spawn_time = "0.3s"
emerge = "0.1s"
corpse_time = "0.2s"

[zombies.kinds]
walker = { health = 12, speed = 3, windup = "8f" }
runner.moves = [{ attack = "light" }, { attack = "slam" }]
brute = { health = 30, weak_below = 1, weight = 3 }
"#;

#[derive(Clone, Debug)]
enum Doing {
    Acts(Vec<Act>),
    Edit(&'static str),
    Wait(u32),
    Pilot(u32),
    /// Goes back this many ticks and plays on from there.
    Rewind(u32),
}

fn any_act() -> impl Strategy<Value = Act> {
    let effect = || prop::sample::select(vec!["freeze", "ramp", "own", "bullet_time"]).prop_map(Into::into);
    let button = || prop::sample::select(Button::ALL);
    prop_oneof![
        4 => (-1.0..1.0, -1.0..1.0).prop_map(|(x, y)| Act::Move(Stick::new(DVec2::new(x, y)))),
        6 => button().prop_map(Act::Down),
        2 => button().prop_map(Act::Up),
        1 => (-1.0..1.0, -1.0..1.0).prop_map(|(x, y)| Act::Aim(Stick::new(DVec2::new(x, y)))),
        2 => effect().prop_map(Act::Fire),
        1 => effect().prop_map(Act::Release),
        2 => Just(Act::StartQte("vault".into())),
        4 => prop::sample::select(vec!["boat", "priest", "priest_2", "devil"]).prop_map(|name| Act::Click(name.into())),
        1 => prop::sample::select(GameCommand::ALL).prop_map(Act::Command),
        1 => Just(Act::Command(GameCommand::Resume)),
    ]
}

fn any_performance() -> impl Strategy<Value = (u32, Vec<Doing>)> {
    let edits = vec![
        "player.speed=9",
        "player.speed=2",
        "time.layers.action.mute=true",
        "time.combine=queue",
        "qte.vault.presses=1",
    ];
    let doing = prop_oneof![
        8 => prop::collection::vec(any_act(), 1..4).prop_map(Doing::Acts),
        2 => prop::sample::select(edits).prop_map(Doing::Edit),
        4 => (1..60_u32).prop_map(Doing::Wait),
        3 => (1..60_u32).prop_map(Doing::Pilot),
        1 => (0..90_u32).prop_map(Doing::Rewind),
    ];
    (prop::sample::select(RATES.to_vec()), prop::collection::vec(doing, 20..70))
}

/// The take, and the world that playing gave on each of its ticks.
fn perform(rate: u32, doings: &[Doing]) -> (Timeline, Vec<World>) {
    perform_in(BUSY, rate, doings)
}

fn perform_in(text: &str, rate: u32, doings: &[Doing]) -> (Timeline, Vec<World>) {
    let mut timeline = Timeline::new(tuning(text, &[&format!("tick_rate={rate}")]));
    let mut played = vec![timeline.history().last_world().clone()];
    let mut note = |timeline: &Timeline| {
        played.truncate(timeline.history().end().0 as usize);
        played.push(timeline.history().last_world().clone());
    };
    for doing in doings {
        match doing {
            Doing::Acts(acts) => timeline.record(acts.clone()),
            Doing::Edit(setting) if text == BUSY => timeline.edit_now(edit(setting)).unwrap(),
            Doing::Edit(_) => {}
            Doing::Rewind(ticks) => {
                timeline.play_on_from(Tick(timeline.history().end().0.saturating_sub(*ticks)))
            }
            Doing::Wait(ticks) | Doing::Pilot(ticks) => (0..*ticks).for_each(|_| {
                let acts = timeline.history().last_world().expect_fight().pilot_acts();
                timeline.record(acts.into_iter().filter(|_| matches!(doing, Doing::Pilot(_))));
                note(&timeline);
            }),
        }
        note(&timeline);
    }
    (timeline, played)
}

/// Names the tick and the first line of the state that differs, not only that something did.
fn require_same(got: &World, played: &World) -> Result<(), TestCaseError> {
    if got == played {
        return Ok(());
    }
    let (got_text, played_text) = (format!("{got:#?}"), format!("{played:#?}"));
    let lines: Vec<_> = got_text.lines().zip(played_text.lines()).collect();
    let line = lines.iter().position(|(got, played)| got != played).unwrap_or_default();
    let context: String = lines[line.saturating_sub(3)..line].iter().map(|line| line.0.trim()).collect();
    let (sought, expected) = (lines[line].0.trim(), lines[line].1.trim());
    Err(TestCaseError::fail(format!(
        "at {:?}, after `{context}`: sought {sought} but played {expected}",
        played.tick()
    )))
}

fn check_seeking(config: Config) -> Result<(), String> {
    let seeks = prop::collection::vec(any::<prop::sample::Index>(), 40);
    let result = TestRunner::new(config).run(&(any_performance(), seeks), |((rate, doings), seeks)| {
        let (timeline, played) = perform(rate, &doings);
        let mut sought = seeks.iter().map(|seek| seek.get(&played));
        sought.try_for_each(|world| require_same(&timeline.history().world_at(world.tick()), world))
    });
    result.map_err(|error| match error {
        TestError::Fail(reason, input) => format!("{reason}, given {input:?}"),
        TestError::Abort(reason) => reason.to_string(),
    })
}

#[test]
fn seeking_to_any_tick_in_any_order_gives_the_state_that_playing_gave() {
    assert_eq!(check_seeking(seeded(96)), Ok(()));
}

#[test]
fn seeking_in_the_staged_presets_gives_the_state_that_playing_gave() {
    for text in ["time_machine", "crossing"].map(preset) {
        let check = |(rate, doings): (u32, Vec<Doing>)| {
            let (timeline, played) =
                perform_in(text, rate, &[&doings[..], &[Doing::Pilot(6 * rate)]].concat());
            played
                .iter()
                .rev()
                .step_by(17)
                .try_for_each(|world| require_same(&timeline.history().world_at(world.tick()), world))
        };
        TestRunner::new(seeded(12)).run(&any_performance(), check).unwrap();
    }
}

#[test]
fn the_seek_tests_performances_reach_every_kind_of_event() {
    // These have tests of their own.
    let others = [
        EventKind::Game,
        EventKind::Limit,
        EventKind::Board,
        EventKind::Leave,
        EventKind::Sail,
        EventKind::Moor,
        EventKind::Solved,
        EventKind::Lost,
    ];
    let seen = std::cell::RefCell::new(std::collections::BTreeSet::from(others));
    let note = |(rate, doings): (u32, Vec<Doing>)| {
        seen.borrow_mut().extend(perform(rate, &doings).0.history().events().iter().map(|event| event.kind));
        Ok(())
    };
    TestRunner::new(seeded(24)).run(&any_performance(), note).unwrap();
    assert_eq!(seen.into_inner().into_iter().collect::<Vec<_>>(), EventKind::ALL);
}

#[test]
fn the_seek_test_catches_a_system_that_hides_state_from_keyframes() {
    let diagnosis =
        broken_system::running(|| check_seeking(Config { max_shrink_iters: 0, ..seeded(96) })).unwrap_err();
    assert!(diagnosis.contains("but played"), "{diagnosis}");
}

#[test]
fn seeking_survives_the_thinning_of_keyframes() {
    let mut roomy = Timeline::new(tuning(BUSY, &[]));
    let mut tight = roomy.clone();
    tight.cap_keyframes(10_000);
    for timeline in [&mut roomy, &mut tight] {
        timeline.record([Act::Move(Stick::new(DVec2::new(0.3, 1.0)))]);
        timeline.idle_until(90.0);
    }
    assert!(tight.keyframe_count() * 2 < roomy.keyframe_count());
    for seconds in [0.0, 1.5, 33.3, 64.0, 89.9] {
        assert_eq!(tight.at(seconds), roomy.at(seconds));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_saved_take_replays_from_its_stamps_to_the_same_history((rate, doings) in any_performance()) {
        let (recorded, played) = perform(rate, &doings);
        let mut opened = Timeline::open(Take::from_bytes(&recorded.to_take().to_bytes().unwrap()).unwrap());
        opened.catch_up(Tick(u32::MAX));
        prop_assert_eq!(opened.history().end(), recorded.history().end());
        let mut world = opened.history().world_at(Tick(0));
        for played in &played {
            opened.history().step_to(&mut world, played.tick());
            require_same(&world, played)?;
        }
        prop_assert_eq!(opened.first_difference(), None);
        prop_assert_eq!(opened.history().events(), recorded.history().events());
        prop_assert_eq!(opened.history().lanes(), recorded.history().lanes());
        prop_assert_eq!(opened.history().world_scale(), recorded.history().world_scale());
    }

    #[test]
    fn retuning_from_a_moment_gives_what_replaying_it_all_gives(
        (rate, doings) in any_performance(), moments: [prop::sample::Index; 3],
    ) {
        let (mut timeline, played) = perform(rate, &doings);
        for (moment, setting) in
            moments.iter().zip(["effects.freeze.duration=20f", "qte.vault.scale=0.1", "player.speed=7"])
        {
            timeline.retune(
                timeline.values().edited_at(moment.get(&played).stamp(), &[edit(setting)]).unwrap(),
            );
            timeline.catch_up(Tick(u32::MAX));
            let mut afresh = Timeline::open(timeline.to_take());
            afresh.catch_up(Tick(u32::MAX));
            require_same(timeline.history().last_world(), afresh.history().last_world())?;
            prop_assert_eq!(timeline.history().events(), afresh.history().events());
        }
    }

    #[test]
    fn the_scale_curve_summarises_any_range(from in 0..2400_u32, length in 0..900_u32) {
        let wobble = "blend_in = 10\nblend_out = 10\nease_in = 'InOutElastic'\nease_out = 'OutBounce'";
        let timeline = played(&(effect("a", "global", 0.4, "20s", wobble) + &fired(&["a"])), 120, 20.0);
        let curve = timeline.history().world_scale();
        let values = (from..=from + length).map(|tick| curve.at(Tick(tick)));
        let expected =
            values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)));
        prop_assert_eq!(curve.range(Tick(from), Tick(from + length)), expected);
    }
}
