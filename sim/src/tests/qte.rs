use glam::{DVec2, DVec3, Vec3Swizzles};

use super::*;
use crate::world::Stick;

fn trial(more: &str, script: &[(f64, &str, &str)]) -> String {
    format!(
        "[qte.trial]\npresses = 3\ncountdown = '3s'\n{more}\n{}{}",
        cues(&[(0.0, "qte", "trial")]),
        cues(script)
    )
}

fn taps(times: &[f64]) -> Vec<(f64, &'static str, &'static str)> {
    times.iter().map(|&time| (time, "tap", "interact")).collect()
}

#[track_caller]
fn assert_ends_once(text: &str, kind: EventKind, real: f64, world_at_8: f64) {
    for rate in RATES {
        let timeline = played(text, rate, 8.0);
        let ends = [EventKind::QteSuccess, EventKind::QteFail].map(|kind| timeline.times_of(kind).len());
        assert_eq!(ends[0] + ends[1], 1);
        assert_eq!(timeline.times_of(kind), [real]);
        assert_near(timeline.last().world_time().seconds(), world_at_8, 1e-8);
        assert!(timeline.last().requests().is_empty());
    }
}

fn position_after_launch(launch: &str, script: &[(f64, &str, &str)], seconds: f64) -> DVec3 {
    let text = trial(&format!("launch = {{ {launch} }}"), &[&taps(&[1.0; 3]), script].concat());
    played(&text, 120, seconds).last().player().position
}

#[test]
fn the_first_press_restores_time_unless_told_to_wait() {
    assert_ends_once(&trial("", &taps(&[1.0, 1.5, 2.0, 2.5])), EventKind::QteSuccess, 2.0, 7.5);
    assert_ends_once(&trial("restore = 'end'", &taps(&[1.0, 1.5, 2.0])), EventKind::QteSuccess, 2.0, 7.0);
}

#[test]
fn the_first_press_releases_no_other_request() {
    let text = effect("trial", "story", 0.8, "9s", "priority = -1")
        + &trial("", &[(0.0, "effect", "trial"), (1.0, "tap", "interact")]);
    let timeline = played(&text, 60, 2.0);
    assert_eq!([timeline.scale_at(0.5), timeline.scale_at(1.0)], [0.5, 0.8]);
}

#[test]
fn it_fails_when_the_countdown_ends_even_for_a_press_at_that_moment() {
    assert_ends_once(&trial("", &[]), EventKind::QteFail, 3.0, 6.5);
    assert_ends_once(&trial("clock = 'world'", &[]), EventKind::QteFail, 6.0, 5.0);
    assert_ends_once(&trial("", &taps(&[1.0, 2.0, 3.0])), EventKind::QteFail, 3.0, 7.5);
}

#[test]
fn only_fresh_presses_of_its_button_count() {
    let held = [
        (1.0, "down", "interact"),
        (1.5, "down", "interact"),
        (2.0, "down", "interact"),
        (2.5, "up", "interact"),
    ];
    assert_ends_once(&trial("", &held), EventKind::QteFail, 3.0, 7.5);
    assert_ends_once(&trial("", &taps(&[1.0; 3])), EventKind::QteSuccess, 1.0, 7.5);
    assert_ends_once(&trial("button = 'bullet_time'", &taps(&[1.0; 3])), EventKind::QteFail, 3.0, 6.5);
}

#[test]
fn it_waits_out_a_pause_and_ignores_presses_in_it() {
    let script =
        [&[(1.0, "command", "pause")], &taps(&[1.5, 2.0, 2.5])[..], &[(3.0, "command", "resume")]].concat();
    assert_ends_once(&trial("", &script), EventKind::QteFail, 5.0, 4.5);
}

#[test]
fn a_start_during_a_qte_or_its_launch_is_ignored() {
    assert_ends_once(&trial("", &[(2.0, "qte", "trial")]), EventKind::QteFail, 3.0, 6.5);
    let in_flight = [&taps(&[1.0; 3])[..], &[(1.5, "qte", "trial")]].concat();
    assert_ends_once(&trial("launch = {}", &in_flight), EventKind::QteSuccess, 1.0, 7.5);
}

#[test]
fn a_takeover_ends_it_at_once_and_reports_a_tick_later() {
    let timeline = played(&trial("", &[(1.0, "command", "takeover")]), 120, 4.0);
    assert!(timeline.at(1.0).prompt().is_none() && timeline.at(1.0).requests().is_empty());
    assert_eq!(timeline.times_of(EventKind::QteFail), [121.0 / 120.0]);
    assert_eq!(timeline.last().world_time().seconds(), 3.5);
}

#[test]
fn a_launch_is_a_parabola_or_straight() {
    for (time, across, up) in [(1.5, 0.25, 1.5), (2.0, 0.5, 2.0), (2.5, 0.75, 1.5), (3.0, 1.0, 0.0)] {
        let launch = |path| format!("path = '{path}', offset = [1, 0, 0], height = 2, duration = '2s'");
        assert_eq!(position_after_launch(&launch("parabola"), &[], time), DVec3::new(across, up, 0.0));
        assert_eq!(position_after_launch(&launch("straight"), &[], time), DVec3::new(across, 0.0, 0.0));
    }
}

#[test]
fn a_flight_runs_on_its_own_clock_and_stops_in_a_pause() {
    let slowed = [(1.0, "effect", "bullet_time")];
    assert_eq!(position_after_launch("offset = [1, 0, 0]", &slowed, 1.5).x, 0.5);
    assert_near(position_after_launch("offset = [1, 0, 0], clock = 'world'", &slowed, 1.5).x, 0.15, 1e-9);
    assert_eq!(position_after_launch("offset = [1, 0, 0]", &[(1.25, "command", "pause")], 5.0).x, 0.25);
    assert_eq!(position_after_launch("offset = [1, 0, 0], duration = 0", &[], 1.0).x, 1.0);
}

#[test]
fn a_target_in_a_wall_or_off_the_map_moves_to_the_nearest_open_tile() {
    let grid = quiet("", 120).values().grid().clone();
    let wall = grid.centre_of(grid.tiles().find(|&tile| !grid.is_open(tile)).unwrap());
    for target in [wall, DVec2::new(500.0, 3.0)] {
        let landing =
            position_after_launch(&format!("offset = [{}, 0, {}]", target.x, target.y), &[], 3.0).xz();
        let open = grid.tiles().filter(|&tile| grid.is_open(tile));
        let nearest = open.map(|tile| grid.centre_of(tile).distance(target)).fold(f64::MAX, f64::min);
        assert!(grid.is_open(grid.tile_at(landing)));
        assert_eq!(landing.distance(target), nearest);
    }
}

#[test]
fn a_pad_starts_its_qte_once_for_each_step_onto_it_at_any_speed() {
    for scale in [1.0, 100.0] {
        let text = format!(
            "arena.clearing = 25\n[qte.trial]\npad = [14, 12]\ncountdown = 0.5\n{}",
            effect("a", "global", scale, "9s", "")
        );
        let mut timeline = quiet(&(text + &fired(&["a"])), 30);
        timeline.record([Act::Move(Stick::new(DVec2::X))]);
        timeline.idle_until(4.0);
        assert_eq!(timeline.times_of(EventKind::QteStart).len(), 1, "at scale {scale}");
        assert!(timeline.last().player().position.x > 3.0);
    }
}

#[test]
fn a_hold_needs_its_button_down_without_a_break() {
    let hold = |script: &[_]| trial("kind = 'hold'\nhold = 1", script);
    let (down, up) = (|at| (at, "down", "interact"), |at| (at, "up", "interact"));
    assert_ends_once(&hold(&[down(1.0)]), EventKind::QteSuccess, 2.0, 7.5);
    assert_ends_once(&hold(&[down(0.5), up(1.0), down(1.5)]), EventKind::QteSuccess, 2.5, 7.75);
    assert_ends_once(&hold(&[down(2.0)]), EventKind::QteFail, 3.0, 7.0);
    assert_ends_once(&hold(&taps(&[1.0])), EventKind::QteFail, 3.0, 7.5);
}

#[test]
fn a_timed_press_must_fall_in_the_window_but_is_forgiven_right_after_the_prompt() {
    let timed = |times: &[f64]| trial("kind = 'timed'\nwindow_opens = 1\nwindow = 0.5", &taps(times));
    assert_ends_once(&timed(&[0.0, 1.0]), EventKind::QteSuccess, 1.0, 7.5);
    assert_ends_once(&timed(&[0.5, 1.0]), EventKind::QteFail, 0.5, 7.75);
    assert_ends_once(&timed(&[1.5]), EventKind::QteFail, 1.5, 7.25);
}

#[test]
fn a_sequence_needs_its_order_and_a_mistake_does_as_tuned() {
    let script = [
        (0.5, "tap", "light"),
        (1.0, "tap", "dodge"),
        (1.5, "tap", "heavy"),
        (2.0, "tap", "light"),
        (2.5, "tap", "heavy"),
    ];
    for (mistake, kind, at) in [
        ("fail", EventKind::QteFail, 1.0),
        ("ignore", EventKind::QteSuccess, 1.5),
        ("restart", EventKind::QteSuccess, 2.5),
    ] {
        assert_ends_once(
            &trial(
                &format!("kind = 'sequence'\nsequence = ['light', 'heavy']\nmistake = '{mistake}'"),
                &script,
            ),
            kind,
            at,
            7.75,
        );
    }
}

#[test]
fn success_and_failure_fire_their_effects_and_the_follow_up_waits_for_the_landing() {
    let ends = "on_success = 'hit_light'\non_failure = 'hit_heavy'\n\
        launch = { offset = [1, 0, 0] }\nfollow_up = 'slam'";
    let (won, lost) = (played(&trial(ends, &taps(&[1.0; 3])), 60, 4.0), played(&trial(ends, &[]), 60, 4.0));
    assert_eq!(
        [won.names_of(EventKind::EffectStart), lost.names_of(EventKind::EffectStart)],
        [["hit_light"], ["hit_heavy"]]
    );
    assert_eq!((won.times_of(EventKind::Attack), won.names_of(EventKind::Attack)), (vec![2.0], vec!["slam"]));
    assert!(
        played(&trial(ends, &[(1.0, "command", "takeover")]), 60, 4.0)
            .times_of(EventKind::EffectStart)
            .is_empty()
    );
}

#[test]
fn the_pilot_wins_every_kind() {
    for kind in crate::tuning::QteKind::WORDS {
        let mut timeline =
            Timeline::new(tuning(&trial(&format!("kind = '{kind}'"), &[]), &["zombies.count=0"]));
        timeline.pilot_until(3.0);
        assert_eq!(timeline.times_of(EventKind::QteSuccess).len(), 1, "{kind}");
    }
}
