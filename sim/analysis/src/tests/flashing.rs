//! The `fast_flashing` finding, for the tracks of stacks.

use timewright_sim::feedback::{TrackKind, Trait};

use super::*;
use crate::{FindingKind, estimated_flashing};

/// An envelope that goes from 1 down to `low` and back, so many times.
fn strobe(flashes: u32, low: f64) -> String {
    let key = |step: u32| {
        format!("{{ time = {step}, value = {:?} }}", if step.is_multiple_of(2) { 1.0 } else { low })
    };
    format!("envelope = [{}]", (0..2 * flashes).map(key).collect::<Vec<_>>().join(", "))
}

fn flash(values: &str) -> String {
    format!("{{ kind = 'screen_flash', {values} }}")
}

fn alarms_of(timeline: &Timeline) -> Vec<String> {
    let alarms = estimated_flashing(timeline.history(), timeline.last().tuning()).into_iter();
    alarms.map(|found| found.key.to_string().replace("feedback.mine.", "")).collect()
}

/// Of a stack that one dodge starts, at half a second.
fn dodged(tracks: &[String], more: &str) -> Timeline {
    let stack = format!("feedback.mine = {{ on = 'dodge', tracks = [{}] }}\n", tracks.join(", "));
    played(&(stack + more + &cues(&[(0.5, "tap", "dodge")])), 60, 3.0)
}

fn alarms(tracks: &[String]) -> Vec<String> {
    alarms_of(&dodged(tracks, ""))
}

#[test]
fn a_drawn_strobe_is_found_in_every_kind_that_flashes_and_in_no_other() {
    for kind in TrackKind::ALL.iter().filter(|kind| kind.has(Trait::Envelope)) {
        let track = format!("{{ kind = '{}', duration = 1, {} }}", kind.word(), strobe(10, 0.0));
        let expected = if kind.has(Trait::Flashes) { &["tracks.0.envelope"][..] } else { &[] };
        assert_eq!(alarms(&[track]), expected, "{kind:?}");
    }
}

#[test]
fn only_more_than_six_quick_and_large_transitions_in_a_second_are_a_risk() {
    let blinks = |count: u32, apart: u32| -> Vec<_> {
        (0..count).map(|nth| flash(&format!("at = '{}f', duration = '4f'", nth * apart))).collect()
    };
    assert_eq!(alarms(&blinks(4, 19)), ["tracks"]);
    assert_eq!(alarms(&[flash("duration = '40f', amount = 30, ease = 'OutElastic'")]), ["tracks.0.ease"]);
    assert_eq!(alarms(&[flash("duration = '50f', ease = 'InOutBounce'")]), [""; 0]);
    assert_eq!(alarms(&[flash("duration = '40f', amount = 10, ease = 'OutBounce'")]), ["tracks.0.ease"]);
    for safe in [
        blinks(1, 0),
        vec![flash("duration = '40f', ease = 'OutElastic'")],
        blinks(3, 6),
        blinks(8, 20),
        vec![flash(&format!("duration = 1, amount = 0.09, {}", strobe(10, 0.0)))],
        vec![flash(&format!("duration = 1, {}", strobe(10, 0.92)))],
        vec![flash(&format!("duration = 1, mute = true, {}", strobe(10, 0.0)))],
        // Each swing of 0.11 takes over 66 ms.
        vec![flash(&format!("duration = 2, {}", strobe(8, 0.89)))],
    ] {
        assert_eq!(alarms(&safe), [""; 0], "{safe:?}");
    }
}

#[test]
fn tracks_that_overlap_are_judged_as_they_are_seen() {
    let faint_strobe = flash(&format!("duration = 1, amount = 0.5, {}", strobe(10, 0.0)));
    let steady = |kind: &str| format!("{{ kind = '{kind}', duration = 1, hold = 1 }}");
    assert_eq!(alarms(&[faint_strobe.clone(), steady("screen_flash")]), [""; 0], "the stronger hides it");
    assert_eq!(alarms(&[faint_strobe, steady("drain")]), ["tracks.0.envelope"]);
    let in_turn = |values: [&str; 2], hold: u32| -> Vec<_> {
        let track = |nth: usize| {
            format!("{{ {}, at = '{}f', duration = '{hold}f', hold = '{hold}f' }}", values[nth % 2], 8 * nth)
        };
        (0..8).map(track).collect()
    };
    let kinds = in_turn(["kind = 'screen_flash'", "kind = 'impact_frame'"], 3);
    assert_eq!(alarms(&kinds[..4]), ["tracks"], "two of each kind");
    for (colors, is_found) in
        [(["#fff", "#000"], true), (["#f00", "#7f7f7f"], true), (["#fff", "#fff"], false)]
    {
        let values = colors.map(|color| format!("kind = 'screen_flash', color = '{color}'"));
        assert_eq!(!alarms(&in_turn([&values[0], &values[1]], 8)).is_empty(), is_found, "{colors:?}");
    }
}

#[test]
fn a_track_on_the_worlds_clock_flashes_as_fast_as_the_world_runs() {
    for (clock, flashes, scale, is_found) in [
        ("world", 10, 1.0, true),
        ("world", 10, 0.1, false),
        ("real", 10, 0.1, true),
        ("world", 4, 1.0, false),
        ("world", 4, 3.0, true),
        ("real", 4, 3.0, false),
    ] {
        let track = flash(&format!("duration = 2, clock = '{clock}', {}", strobe(flashes, 0.0)));
        let mut timeline =
            dodged(&[track], &(effect("pace", "global", scale, "60s", "") + &fired(&["pace"])));
        timeline.idle_until(21.0);
        assert_eq!(!alarms_of(&timeline).is_empty(), is_found, "{clock} {flashes} {scale}");
    }
}

#[test]
fn a_pause_holds_a_track_and_a_finding_has_its_moment() {
    let strobe = [flash(&format!("duration = '50f', {}", strobe(4, 0.0)))];
    assert_eq!(
        alarms_of(&dodged(&strobe, &cues(&[(0.9, "command", "pause"), (2.0, "command", "resume")]))),
        [""; 0]
    );
    let timeline = dodged(&strobe, "");
    let found = estimated_flashing(timeline.history(), timeline.last().tuning());
    let moments: Vec<_> = found.iter().map(|found| (found.kind, found.at.unwrap().frames())).collect();
    assert_eq!(moments, [(FindingKind::FastFlashing, 30)]);
}

#[test]
fn a_strobe_is_found_though_the_take_never_starts_it_or_ends_first() {
    let text = |more: &str| {
        let track = flash(&format!("duration = 1, {}", strobe(10, 0.0)));
        format!(
            "feedback.mine = {{ on = 'dodge', {more} tracks = [{track}] }}\n{}",
            cues(&[(1.0, "tap", "dodge")])
        )
    };
    assert_eq!(alarms_of(&played(&text(""), 60, 0.5)), ["tracks.0.envelope"]);
    assert_eq!(alarms_of(&played(&text(""), 60, 1.05)), ["tracks.0.envelope"]);
    assert_eq!(alarms_of(&played(&text("enabled = false,"), 60, 2.0)), [""; 0]);
}

#[test]
fn a_flash_on_every_shot_is_found_until_a_cooldown_thins_it() {
    let flashes = |when: &str| {
        let text = format!(
            "feedback.mine = {{ on = 'shot', when = {{ {when} }}, tracks = [{{ kind = 'screen_flash' }}] }}\n"
        );
        alarms_of(&played(&(text + &cues(&[(0.0, "down", "shoot")])), 120, 2.0))
    };
    assert_eq!([flashes(""), flashes("cooldown = '0.4s'")], [vec!["when"], vec![]]);
}

#[test]
fn no_preset_raises_it() {
    for preset in timewright_assets::PRESETS {
        let mut timeline = Timeline::new(tuning(preset.text, &[]));
        if !timeline.last().tuning().feedback.is_empty() {
            timeline.pilot_until(20.0);
            assert_eq!(alarms_of(&timeline), [""; 0], "{}", preset.name);
        }
    }
}
