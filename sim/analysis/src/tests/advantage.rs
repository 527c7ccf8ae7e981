//! Frame advantage, against fights in which both sides act as soon as they can.

use proptest::prelude::*;
use timewright_sim::world::{Action, Mood};

use super::*;
use crate::FrameData;

/// A walker a tile ahead that nothing kills. Each test chooses who attacks.
const RING: &str = "
pilot = 'none'
arena = { width = 9, height = 9, clearing = 9 }
lightning.enabled = false
player.health = 9000
attacks.heavy = { motion = 'slam', arc = 360, reach = 10, lunge = 0, knockback = 0 }
effects.extra = { reach = 'victim', scale = 0, duration = '6f' }
[zombies]
count = 1
formation = 'ring'
nearest = 1
emerge = 0
attackers = 0
wave_pause = 0
kinds = { walker = { health = 9000, speed = 0, grab_chance = 0 }, runner.enabled = false, brute.enabled = false }
";
const BY_PLAYER: &str = "cue=[{ at = 0.2, tap = 'heavy' }]";
const BY_ZOMBIE: [&str; 3] = ["player.heavy=light", "zombies.kinds.walker.moves=[{}]", "zombies.attackers=1"];

fn stated(tuning: &Tuning, name: &str) -> f64 {
    FrameData::of(tuning, &name.into()).unwrap().advantage.over(Flicks::FRAME)
}

/// In frames, from a recorded take's ticks: how much sooner the player can act than the zombie.
fn fought(tuning: Tuning) -> f64 {
    let mut timeline = Timeline::new(tuning);
    let is_blow =
        |event: &timewright_sim::world::Event| matches!(event.kind, EventKind::Hit | EventKind::Hurt);
    let mut last_busy = [0; 2];
    loop {
        timeline.record([]);
        let world = timeline.history().last_world();
        let Some(zombie) = world.expect_fight().enemies().first() else { continue };
        let (tick, mood) = (world.tick().0, zombie.mood);
        let busy = [world.expect_fight().player().action != Action::Free, mood != Mood::Chasing];
        (0..2).filter(|&who| busy[who]).for_each(|who| last_busy[who] = tick);
        if busy == [false; 2] && timeline.history().events().iter().any(is_blow) {
            let ticks = f64::from(last_busy[1]) - f64::from(last_busy[0]);
            return ticks * timeline.tick_rate().period().over(Flicks::FRAME);
        }
        if mood == Mood::Recovering && world.tuning().zombies.attackers > 0 {
            timeline.edit_now(edit("zombies.attackers=0")).unwrap();
        }
        assert!(tick < 10_000, "the fight never ends");
    }
}

#[test]
fn worked_examples_give_their_figures_and_the_fight_agrees() {
    let stack = |on: &str, when: &str| {
        format!(
            "feedback.stop={{ on = '{on}', when = {{ {when} }}, tracks = [{{ kind = 'time', effect = 'extra' }}] }}"
        )
    };
    let plain = "attacks.heavy.effect=none";
    let juggle = "attacks.heavy={ hits = 4, active = '24f', launch = 1, stagger = '10f' }";
    let cue = "cue=[{ at = 0.2, tap = 'heavy' }, { after = 'hit', effect = 'extra' }]";
    for (settings, frames) in [
        (&[][..], 27.0),
        (&["effects.hit_heavy={ reach = 'victim', scale = 0, duration = '12f' }"], 39.0),
        (&["effects.hit_heavy={ reach = 'player', scale = 0.5, duration = '12f' }"], 21.0),
        (&["effects.hit_heavy={ reach = 'victim', scale = 0 }", "attacks.heavy.stop_max=4f"], 31.0),
        (&["attacks.heavy.launch=3.5"], 56.5),
        (&[juggle], 27.5),
        (&[plain, &stack("hit", "")], 33.0),
        (&[plain, &stack("hit", "victim = 'walker', damage_above = 40")], 33.0),
        (&[plain, &stack("hit", "kill = true")], 27.0),
        (&[plain, &stack("launch", ""), "attacks.heavy.launch=0.1"], 33.0),
        (&[plain, &stack("swing heavy", ""), "effects.extra.reach=player"], 21.0),
        (&[plain, &stack("wave", ""), "effects.extra={ reach = 'all_but_player', duration = '5f' }"], 27.0),
        (&[plain, cue], 33.0),
    ] {
        let tuning = tuning(RING, &[&[BY_PLAYER], settings].concat());
        assert!(
            (stated(&tuning, "heavy") - frames).abs() < 0.01,
            "{settings:?}: {}",
            stated(&tuning, "heavy")
        );
        assert_near(fought(tuning), frames, 0.5);
    }
    assert_eq!(stated(&tuning(RING, &[plain, &stack("hit", "chance = 0.99")]), "heavy"), 27.0);
}

#[test]
fn the_gun_a_parry_a_guard_and_a_zombies_combo_have_figures_too() {
    let frames = |name: &str, settings: &[&str]| {
        let data = FrameData::of(&tuning(preset("boss"), settings), &name.into()).unwrap();
        [data.recovery, data.advantage].map(|length| (10.0 * length.over(Flicks::FRAME)).round() / 10.0)
    };
    assert_eq!(frames("shot", &["attacks.shot={ recovery = '99f', effect = 'none' }"]), [0.0, 7.0]);
    assert_eq!(frames("sweep", &[]), [12.0, 6.0]);
    let guard = "attacks.light={ hits = 0, effect = 'none' }";
    assert_eq!(frames("light", &[guard]), [15.0, -19.0]);
    assert_eq!(frames("light", &[guard, "attacks.light={ parry = '8f', parry_from = '2f' }"]), [15.0, 26.0]);
}

#[test]
fn a_move_that_never_ends_still_gets_a_figure() {
    let frozen = tuning(RING, &["effects.hit_heavy={ reach = 'victim', scale = 0, duration = 'forever' }"]);
    assert_near(stated(&frozen, "heavy"), 3600.0 - 28.0, 1.0);
    assert_eq!(stated(&tuning(RING, &["time.max=0"]), "heavy"), 0.0);
}

fn any_effect() -> impl Strategy<Value = String> {
    let reach = prop::sample::select(timewright_sim::tuning::Reach::WORDS);
    (reach, prop::sample::select(&[0.0, 0.3, 0.6, 1.5][..]), 1..50_u32, 0..6_u32).prop_map(
        |(reach, scale, frames, blend)| {
            format!(
                "{{ reach = '{reach}', scale = {scale:?}, duration = '{frames}f', blend_out = '{blend}f' }}"
            )
        },
    )
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn frame_advantage_is_what_the_fight_gives(
        (startup, active, recovery, stagger) in (1..20_u32, 0..25_u32, 1..30_u32, 2..60_u32),
        (hits, launch, weight) in (1..5_u32, prop::sample::select(&[0.0, 0.4, 2.0][..]), 0.5..2.0_f64),
        [stop, extra] in [any_effect(), any_effect()],
        (moment, offset) in (0..4_usize, 0..8_u32),
        is_by_zombie: bool,
        rate in prop::sample::select(&[120, 240][..]),
    ) {
        let moments =
            if is_by_zombie { ["foe_attack", "foe_swing", "hurt", "telegraph"] } else { ["attack", "swing", "hit", "launch"] };
        let settings = [
            format!("tick_rate={rate}"),
            format!(
                "attacks.heavy={{ startup = '{startup}f', active = '{active}f', recovery = '{recovery}f', stagger = '{stagger}f', \
                 hits = {hits}, launch = {launch:?}, weight = {weight:?} }}"
            ),
            format!("effects.hit_heavy={stop}"),
            format!("effects.extra={extra}"),
            format!("feedback.stop={{ on = '{}', tracks = [{{ kind = 'time', effect = 'extra', at = '{offset}f' }}] }}", moments[moment]),
        ];
        let attacker = if is_by_zombie { &BY_ZOMBIE[..] } else { &[BY_PLAYER] };
        let settings: Vec<_> = settings.iter().map(String::as_str).chain(attacker.iter().copied()).collect();
        let tuning = tuning(RING, &settings);
        let stated = stated(&tuning, "heavy");
        let fought = fought(tuning) * if is_by_zombie { -1.0 } else { 1.0 };
        // The take is sampled once a tick.
        prop_assert!((stated - fought).abs() <= 0.51, "{stated} against {fought}: {settings:#?}");
    }
}
