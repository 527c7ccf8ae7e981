use super::*;
use crate::time::Standing;

fn scale_of(text: &str) -> f64 {
    played(text, 120, 0.5).scale_at(0.5)
}

/// Checks (real, world) seconds at every tick rate.
#[track_caller]
fn assert_world_times(text: &str, expected: &[(f64, f64)], tolerance: f64) {
    for rate in RATES {
        let timeline = played(text, rate, 5.0);
        for &(real, world) in expected {
            assert_near(timeline.at(real).world_time().seconds(), world, tolerance);
        }
    }
}

fn four_requests(rule: &str) -> String {
    let effects = [("a", 0.5), ("b", 0.2), ("c", 0.8), ("d", 0.4)]
        .map(|(name, scale)| effect(name, "own", scale, "10s", ""));
    format!("[time.layers.own]\nrule = '{rule}'\n{}{}", effects.concat(), fired(&["a", "b", "c", "d"]))
}

fn three_layers() -> String {
    let layered = effect("g", "global", 0.5, "10s", "") + &effect("s", "story", 0.4, "10s", "priority = 1");
    layered
        + &effect("x", "action", 0.3, "10s", "")
        + &effect("y", "action", 0.1, "10s", "")
        + &fired(&["g", "s", "x", "y"])
}

#[test]
fn the_highest_priority_wins_even_when_negative() {
    let effects = effect("a", "story", 0.2, "10s", "priority = -2")
        + &effect("b", "story", 0.8, "10s", "priority = -5");
    assert_eq!(scale_of(&(effects + &fired(&["a", "b"]))), 0.2);
}

#[test]
fn layers_multiply_or_queue() {
    assert_near(scale_of(&three_layers()), 0.02, 1e-12);
    assert_eq!(scale_of(&format!("time.combine = 'queue'\n{}", three_layers())), 0.4);
}

#[test]
fn the_newest_of_equal_priorities_wins_a_queue_across_layers() {
    let effects = effect("a", "action", 0.2, "10s", "") + &effect("b", "global", 0.8, "10s", "");
    assert_eq!(scale_of(&format!("time.combine = 'queue'\n{effects}{}", fired(&["a", "b"]))), 0.8);
}

#[test]
fn each_layer_rule_picks_its_value() {
    let rules = [
        ("priority", 0.4),
        ("slowest", 0.2),
        ("fastest", 0.8),
        ("multiply", 0.032),
        ("newest", 0.4),
        ("oldest", 0.5),
    ];
    for (rule, scale) in rules {
        assert_near(scale_of(&four_requests(rule)), scale, 1e-12);
    }
}

#[test]
fn the_scale_is_clamped() {
    let huge = |scale| effect("a", "global", scale, "10s", "") + &effect("b", "story", scale, "10s", "");
    assert_eq!(scale_of(&(huge(20.0) + &fired(&["a", "b"]))), 100.0);
    assert_eq!(scale_of(&(effect("a", "action", 3.0, "10s", "") + &fired(&["a"]))), 1.0);
    assert_eq!(scale_of(&format!("time.min = 0.25\n{}", three_layers())), 0.25);
    let frozen_too = huge(1e308) + &effect("c", "action", 0.0, "10s", "") + &fired(&["a", "b", "c"]);
    assert_eq!(scale_of(&frozen_too), 0.0);
}

#[test]
fn a_request_ends_in_the_middle_of_a_tick() {
    let text = effect("a", "action", 0.1, "50ms", "") + &fired(&["a"]);
    assert_world_times(&text, &[(1.0, 0.955)], 1e-8);
    assert_eq!(played(&text, 30, 1.0).times_of(EventKind::EffectEnd), [0.05]);
}

#[test]
fn overlapping_freezes_end() {
    let text = effect("a", "action", 0.0, "45f", "") + &cues(&[(0.0, "effect", "a"), (0.5, "effect", "a")]);
    assert_world_times(&text, &[(2.0, 0.75)], 0.0);
}

#[test]
fn an_overruled_request_ages() {
    let text = effect("a", "story", 0.2, "1s", "priority = 5")
        + &effect("b", "story", 0.5, "3s", "")
        + &fired(&["a", "b"]);
    assert_world_times(&text, &[(4.0, 2.2), (1.0, 0.2), (3.0, 1.2)], 1e-8);
}

#[test]
fn nothing_ages_in_a_pause_whatever_the_minimum() {
    let script =
        [(0.0, "effect", "a"), (0.5, "command", "pause"), (1.0, "effect", "b"), (2.5, "command", "resume")];
    let effects = effect("a", "global", 0.5, "1s", "") + &effect("b", "story", 0.5, "0.5s", "");
    let text = format!("time.min = 0.1\n{effects}{}", cues(&script));
    assert_world_times(&text, &[(2.0, 0.25), (3.0, 0.375), (4.0, 1.375)], 1e-8);
}

#[test]
fn forever_lasts_until_every_request_of_it_is_released() {
    let script = cues(&[(0.0, "effect", "a"), (1.0, "effect", "a"), (2.0, "release", "a")]);
    assert_world_times(&(effect("a", "global", 0.25, "forever", "") + &script), &[(3.0, 1.5)], 1e-8);
}

#[test]
fn a_duration_on_the_world_clock_stretches() {
    let text = effect("a", "global", 0.4, "0.5s", "clock = 'world'") + &fired(&["a"]);
    assert_world_times(&text, &[(2.0, 1.25)], 1e-8);
}

#[test]
fn blends_lie_inside_the_duration() {
    let text = effect("a", "global", 0.2, "2s", "blend_in = '0.5s'\nblend_out = '1s'") + &fired(&["a"]);
    assert_world_times(&text, &[(0.5, 0.3), (1.0, 0.4), (3.0, 2.0)], 1e-6);
}

#[test]
fn blends_that_do_not_fit_shrink_in_proportion() {
    let timeline =
        played(&(effect("a", "global", 0.0, "1s", "blend_in = 1\nblend_out = 3") + &fired(&["a"])), 120, 1.0);
    for (time, scale) in [(0.125, 0.5), (0.25, 0.0), (0.625, 0.5)] {
        assert_near(timeline.scale_at(time), scale, 1e-9);
    }
}

#[test]
fn a_blend_on_the_world_clock_follows_its_differential_equation() {
    // dw/dt = 1 − w/2 gives w = 2(1 − e^(−t/2)).
    let text = effect("a", "global", 0.5, "1s", "clock = 'world'\nblend_in = 1") + &fired(&["a"]);
    let ends_at = 2.0 * std::f64::consts::LN_2;
    assert_world_times(&text, &[(1.0, 2.0 * (1.0 - libm::exp(-0.5))), (2.0, 3.0 - ends_at)], 1e-4);
}

#[test]
fn an_overshooting_blend_never_goes_below_zero() {
    let text = effect("a", "global", 0.0, "2s", "blend_in = 1\nease_in = 'OutBack'") + &fired(&["a"]);
    assert_eq!(played(&text, 120, 1.0).scale_at(0.6), 0.0);
}

#[test]
fn each_clock_hears_only_the_requests_that_reach_it() {
    let cases = [
        ("reach = 'all'", false, 0.5, 0.5),
        ("reach = 'all_but_player'", false, 0.5, 1.0),
        ("reach = 'player'", false, 1.0, 0.5),
        ("reach = 'pair'", false, 1.0, 0.5),
        ("", true, 0.5, 1.0),
        ("strong = true", true, 0.5, 0.5),
    ];
    for (more, immune, world, player) in cases {
        let text =
            format!("player.immune = {immune}\n{}{}", effect("a", "global", 0.5, "9s", more), fired(&["a"]));
        let after_a_second = played(&text, 60, 1.0).last();
        let clocks = [after_a_second.world_time(), after_a_second.player().stamp.clock()];
        assert_eq!(clocks.map(Flicks::seconds), [world, player], "{more}");
    }
}

#[test]
fn the_camera_slows_only_when_told_to() {
    for (camera, scale) in [(false, 1.0), (true, 0.5)] {
        let text = effect("a", "global", 0.5, "9s", &format!("camera = {camera}")) + &fired(&["a"]);
        assert_eq!(played(&text, 60, 0.0).last().scale(Subject::Camera).get(), scale);
    }
}

#[test]
fn mute_solo_and_disabling_take_layers_out_of_the_product() {
    for (setting, scale) in [("action.mute", 0.2), ("story.solo", 0.4)] {
        assert_near(scale_of(&format!("time.layers.{setting} = true\n{}", three_layers())), scale, 1e-12);
    }
    assert_near(scale_of(&format!("time.layers.global.enabled = false\n{}", three_layers())), 0.04, 1e-12);
    assert_eq!(scale_of(&(effect("a", "global", 0.5, "9s", "enabled = false") + &fired(&["a"]))), 1.0);
}

#[test]
fn the_explanation_names_winners_and_losers_and_multiplies_to_the_scale() {
    let world = played(&three_layers(), 60, 0.5).last();
    let explanation = world.explain(Subject::World);
    assert_eq!(explanation.layers.iter().map(|layer| layer.value.get()).collect::<Vec<_>>(), [0.5, 0.4, 0.1]);
    let action = explanation.layers[2]
        .requests
        .iter()
        .map(|verdict| (verdict.request.name.as_str(), verdict.standing));
    assert_eq!(action.collect::<Vec<_>>(), [("x", Standing::Overruled), ("y", Standing::Wins)]);
    assert_eq!(explanation.scale, world.scale(Subject::World));
}

#[test]
fn a_bar_is_faint_just_while_its_request_is_overruled() {
    let effects = effect("low", "story", 0.5, "3s", "") + &effect("high", "story", 0.2, "1s", "priority = 1");
    let timeline = played(&(effects + &cues(&[(0.0, "effect", "low"), (1.0, "effect", "high")])), 60, 4.0);
    let rows = timeline.history().lanes()[1].rows();
    let stretches = |row: usize| -> Vec<_> {
        rows[row][0]
            .stretches(Flicks::LIMIT)
            .map(|(span, won)| (span.start.seconds(), span.end.seconds(), won))
            .collect()
    };
    assert_eq!(stretches(0), [(0.0, 1.0, true), (1.0, 2.0, false), (2.0, 3.0, true)]);
    assert_eq!(stretches(1), [(1.0, 2.0, true)]);
}

#[test]
fn a_cue_runs_at_the_first_boundary_at_or_after_its_time() {
    let timeline = played(&cues(&[(0.51, "effect", "bullet_time"), (0.1, "effect", "bullet_time")]), 30, 1.0);
    assert_eq!(timeline.times_of(EventKind::EffectStart), [0.1, 16.0 / 30.0]);
}

#[test]
fn a_cue_can_count_from_an_event() {
    let follower = "[[cue]]\nafter = 'effect_end a'\nat = 0.5\ncommand = 'pause'\n";
    let text = effect("a", "global", 0.5, "1s", "") + &fired(&["a", "hit_light"]) + follower;
    assert_eq!(played(&text, 60, 3.0).times_of(EventKind::Pause), [1.5]);
}

#[test]
fn cues_that_feed_each_other_meet_a_limit() {
    let follower = "[[cue]]\nafter = 'effect_start'\neffect = 'a'\n".repeat(20);
    let timeline = played(&(effect("a", "global", 0.5, "forever", "") + &fired(&["a"]) + &follower), 30, 3.0);
    assert_eq!(timeline.last().requests().len(), 1024);
    assert!(!timeline.times_of(EventKind::Limit).is_empty());
}
