//! The player's moves, against dummies. The player starts on tile (12, 12), facing south.

use glam::DVec2;

use super::*;
use crate::world::{Button, Phase, Stick};

/// `dummies` are (column, row, resistance). At 60 ticks a second, a tick is a frame.
fn room(dummies: &[(u8, u8, f64)], settings: &[&str]) -> Timeline {
    let dummy = |(index, (x, y, resistance))| {
        format!("dummies.d{index} = {{ tile = [{x}, {y}], resistance = {resistance:?} }}\n")
    };
    let text: String = dummies.iter().copied().enumerate().map(dummy).collect();
    let quiet =
        ["pilot=none", "zombies.count=0", "lightning.enabled=false", "tick_rate=60", "arena.clearing=25"];
    Timeline::new(tuning(&text, &[&quiet, settings].concat()))
}

const AHEAD: &[(u8, u8, f64)] = &[(12, 13, 1.0)];
const AROUND: &[(u8, u8, f64)] = &[(12, 13, 0.05), (13, 12, 1.0), (11, 12, 4.0)];

impl Timeline {
    fn taps(mut self, taps: &[(u32, Button)], until: f64) -> Self {
        for &(frame, button) in taps {
            self.act_at(f64::from(frame) / 60.0, [Act::Down(button), Act::Up(button)]);
        }
        self.idle_until(until);
        self
    }

    fn frames_of(&self, kind: EventKind) -> Vec<u32> {
        self.times_of(kind).iter().map(|seconds| (seconds * 60.0).round() as u32).collect()
    }
}

/// The scale and frames of each request just after an all-round blow.
fn stops(settings: &[&str]) -> Vec<(f64, f64)> {
    let all_round =
        ["attacks.heavy={arc=360, lunge=0, startup='1f'}", "effects.hit_heavy={scale=0.2, duration='8f'}"];
    let world = room(AROUND, &[&all_round, settings].concat()).taps(&[(1, Button::Heavy)], 2.0 / 60.0).last();
    world
        .requests()
        .iter()
        .map(|request| (request.effect.scale.get(), request.remaining().unwrap().over(Flicks::FRAME)))
        .collect()
}

#[test]
fn the_frame_meter_shows_start_up_hit_stop_active_and_recovery() {
    let timeline = room(AHEAD, &["effects.hit_heavy.scale=0"]).taps(&[(10, Button::Heavy)], 2.0);
    let runs = [10, 29, 38, 42]
        .map(|frame| timeline.history().phase_at(Tick(frame)))
        .map(|(phase, run)| (phase, run.end.0 - run.start.0));
    assert_eq!(runs, [(Phase::Startup, 19), (Phase::HitStop, 9), (Phase::Active, 4), (Phase::Recovery, 24)]);
}

#[test]
fn each_victim_makes_a_request_divided_by_its_resistance_and_at_most_one() {
    assert_eq!(stops(&[]), [(1.0, 8.0), (0.2, 8.0), (0.05, 8.0)]);
}

#[test]
fn falloff_shortens_each_further_stop_and_the_cap_limits_their_total() {
    assert_eq!(stops(&["attacks.heavy.stop_falloff=0.5"]), [(1.0, 8.0), (0.2, 4.0), (0.05, 2.0)]);
    assert_eq!(stops(&["attacks.heavy.stop_max=11f"]), [(1.0, 8.0), (0.2, 3.0)]);
}

#[test]
fn a_pair_stop_holds_attacker_and_victim_and_nobody_else() {
    let settings = ["effects.hit_heavy={scale=0, duration='30f', reach='pair'}"];
    let world = room(&[(12, 13, 1.0), (3, 3, 1.0)], &settings).taps(&[(1, Button::Heavy)], 2.0).last();
    let clocks = [
        world.player().stamp.clock(),
        world.enemies()[0].clock,
        world.enemies()[1].clock,
        world.world_time(),
    ];
    assert_eq!(clocks.map(Flicks::seconds), [1.5, 1.5, 2.0, 2.0]);
}

#[test]
fn a_swing_hits_once_and_only_within_its_reach_and_arc() {
    let hits = |x, y| {
        room(&[(x, y, 1.0)], &["player.aim_assist=0"])
            .taps(&[(1, Button::Light)], 1.0)
            .times_of(EventKind::Hit)
            .len()
    };
    assert_eq!([hits(12, 13), hits(13, 13), hits(12, 11), hits(12, 15)], [1, 1, 0, 0]);
}

#[test]
fn a_press_during_hit_stop_is_kept_unless_there_is_no_buffer() {
    let attacks = |buffer| {
        let timeline = room(AHEAD, &["effects.hit_light={scale=0, duration='60f'}", buffer])
            .taps(&[(1, Button::Light), (12, Button::Light)], 3.0);
        assert_eq!(timeline.at(0.2).phase(), Phase::HitStop);
        timeline.names_of(EventKind::Attack).join(" ")
    };
    assert_eq!(
        [
            attacks("player.input_buffer=8f"),
            attacks("player.input_buffer=2f"),
            attacks("player.input_buffer=0")
        ],
        ["light light_2", "light", "light"]
    );
}

#[test]
fn the_combo_chains_inside_its_window_and_starts_over_outside_it() {
    let mashing: Vec<_> = (0..14).map(|press| (1 + 5 * press, Button::Light)).collect();
    let timeline = room(&[], &[]).taps(&mashing, 2.0);
    assert_eq!(timeline.names_of(EventKind::Attack)[..4], ["light", "light_2", "light_3", "light"]);
    assert_eq!(timeline.frames_of(EventKind::Attack)[..4], [1, 14, 26, 63]);
    let late =
        room(&[], &["attacks.light.combo_window=2f"]).taps(&[(1, Button::Light), (18, Button::Light)], 1.0);
    assert_eq!(
        (late.names_of(EventKind::Attack), late.frames_of(EventKind::Attack)),
        (vec!["light"; 2], vec![1, 26])
    );
}

#[test]
fn a_dodge_covers_its_distance_and_cuts_in_only_where_tuned() {
    assert_near(room(&[], &[]).taps(&[(1, Button::Dodge)], 1.0).last().player().position.z, 2.3, 1e-9);
    let dodged_at = |settings: &[&str]| {
        room(&[], settings).taps(&[(1, Button::Heavy), (18, Button::Dodge)], 1.0).frames_of(EventKind::Dodge)
    };
    assert_eq!(dodged_at(&[]), [18]);
    assert_eq!(dodged_at(&["dodge.cancels_startup=false"]), [30]);
    assert_eq!(dodged_at(&["dodge.cancels_startup=false", "attacks.heavy.dodge_from=0"]), [24]);
}

#[test]
fn bullet_time_waits_out_its_cooldown() {
    let presses = [1, 60, 130].map(|frame| (frame, Button::BulletTime));
    let timeline = room(&[], &["effects.bullet_time.scale=1", "player.cooldown=2"]).taps(&presses, 3.0);
    assert_eq!(timeline.frames_of(EventKind::EffectStart), [1, 130]);
}

#[test]
fn the_gun_keeps_its_rate_its_spread_and_its_pool_at_any_tick_rate_and_recoils() {
    for rate in RATES {
        let mut timeline = room(
            &[],
            &[&format!("tick_rate={rate}"), "gun={fire_rate=7, spread=20, pool=5, bullet_speed=1}"],
        );
        timeline.act_at(0.5, [Act::Down(Button::Shoot)]);
        timeline.idle_until(3.45);
        let shots = timeline.history().events().iter().filter(|event| event.kind == EventKind::Shot);
        let angles: Vec<_> = shots.map(|shot| shot.direction.angle_to(DVec2::Y).abs().to_degrees()).collect();
        assert_eq!((angles.len(), timeline.last().bullets().len()), (21, 5));
        assert!(angles.iter().all(|&angle| angle <= 10.0) && angles.iter().any(|&angle| angle > 5.0));
        assert!(timeline.last().player().position.z < -0.3);
    }
}

#[test]
fn at_scale_100_and_30_ticks_no_blow_or_bullet_is_missed_and_walls_stop_both() {
    let fast = [
        "tick_rate=30",
        "time.min=100",
        "gun={bullet_speed=1000, spread=0}",
        "attacks.light.active=0",
        "attacks.heavy.reach=3",
        "attacks.heavy.lunge=0",
    ];
    let hits = |timeline: Timeline, button| timeline.taps(&[(2, button)], 0.2).times_of(EventKind::Hit).len();
    assert_eq!(
        [hits(room(AHEAD, &fast), Button::Light), hits(room(&[(12, 22, 1.0)], &fast), Button::Shoot)],
        [1, 1]
    );
    for (row, expected) in [("...", 1), ("###", 0)] {
        for button in [Button::Heavy, Button::Shoot] {
            let mut timeline = room(&[(1, 4, 1.0)], &fast);
            let mut values = timeline.values().clone();
            values.set_map(["...", "...", "...", row, "..."].map(String::from).to_vec().try_into().unwrap());
            timeline.retune(values);
            assert_eq!(hits(timeline, button), expected, "{button:?} across {row}");
        }
    }
}

#[test]
fn an_attack_turns_to_an_enemy_near_its_aim_and_a_body_blocks_the_way() {
    let mut timeline = room(&[(13, 12, 1.0)], &["attacks.light.arc=10"]);
    timeline.record([
        Act::Aim(Stick::new(DVec2::ONE)),
        Act::Down(Button::Light),
        Act::Move(Stick::new(DVec2::X)),
    ]);
    timeline.idle_until(2.0);
    assert_eq!(timeline.times_of(EventKind::Hit).len(), 1);
    assert_near(timeline.last().player().position.x, 1.0 - 0.3 - 0.28, 1e-6);
}
