use glam::DVec2;

use super::*;
use crate::tuning::{Family, Restructure};
use crate::world::{Button, Stick};

const TAP: [Act; 2] = [Act::Down(Button::Interact), Act::Up(Button::Interact)];

fn stage() -> Timeline {
    let text = "arena.clearing = 25\nqte.trial = { restore = 'end' }\n".to_owned()
        + &effect("stop", "action", 0.0, "6f", "");
    quiet(&text, 60)
}

/// A freeze at 1 s, a press three frames into it, and a run from 2 s to 3 s.
fn freeze_then_run() -> Timeline {
    freeze_then_run_on(stage())
}

fn freeze_then_run_on(mut timeline: Timeline) -> Timeline {
    timeline.act_at(1.0, [Act::Fire("stop".into())]);
    timeline.act_at(1.05, TAP);
    timeline.act_at(2.0, [Act::Move(Stick::new(DVec2::X))]);
    timeline.act_at(3.0, [Act::Move(Stick::default())]);
    timeline.idle_until(4.0);
    timeline
}

fn won_qte() -> Timeline {
    let mut timeline = stage();
    timeline.act_at(1.0, [Act::StartQte("trial".into())]);
    [1.5, 2.0, 2.5].into_iter().for_each(|time| timeline.act_at(time, TAP));
    timeline.idle_until(4.0);
    timeline
}

fn act_frames(timeline: &Timeline) -> Vec<u32> {
    timeline.history().acts_from(Tick(0)).map(|(tick, _)| tick.0).collect()
}

#[test]
fn a_longer_freeze_delays_later_inputs_and_the_end_but_not_a_press_inside_it() {
    let mut timeline = freeze_then_run();
    let place = timeline.last().player().position;
    timeline.set_from_start("effects.stop.duration=14f");
    assert_eq!(act_frames(&timeline), [60, 63, 63, 128, 188]);
    assert_eq!(timeline.history().end(), Tick(248));
    assert_eq!(timeline.last().player().position, place);
}

#[test]
fn a_press_fires_as_soon_as_a_shorter_freeze_lets_the_clock_move_on() {
    let mut timeline = freeze_then_run();
    timeline.set_from_start("effects.stop.duration=1f");
    assert_eq!(act_frames(&timeline), [60, 62, 62, 115, 175]);
}

#[test]
fn setting_a_value_back_gives_the_first_result_even_through_a_file() {
    let first = freeze_then_run();
    let mut timeline = first.clone();
    timeline.set_from_start("effects.stop.duration=23ms");
    let mut timeline = Timeline::open(timeline.to_take());
    timeline.set_from_start("effects.stop.duration=6f");
    assert_eq!(timeline.to_take(), first.to_take());
}

#[test]
fn playing_on_makes_the_retimed_past_the_original() {
    // The press is now one that came after the freeze. In game steps it keeps its step, and so its place.
    for (stage, press) in [(stage().in_format_1(), 67), (stage(), 63)] {
        let mut timeline = freeze_then_run_on(stage);
        timeline.set_from_start("effects.stop.duration=1f");
        timeline.play_on_from(Tick(100));
        timeline.set_from_start("effects.stop.duration=6f");
        assert_eq!(act_frames(&timeline), [60, press, press]);
    }
}

#[test]
fn qte_presses_keep_their_timing_under_a_deeper_slow_motion() {
    let mut timeline = won_qte();
    for scale in ["0.05", "0", "1"] {
        timeline.set_from_start(&format!("qte.trial.scale={scale}"));
        assert_eq!(timeline.times_of(EventKind::QtePress), [1.5, 2.0, 2.5], "at scale {scale}");
    }
}

#[test]
fn qte_presses_are_dropped_once_their_prompt_has_closed() {
    let mut timeline = won_qte();
    timeline.set_from_start("qte.trial.countdown=0.75s");
    assert_eq!(act_frames(&timeline), [60, 90, 90, 150 - 22]);
    assert_eq!(timeline.times_of(EventKind::QteFail), [1.75]);
}

#[test]
fn a_replay_whose_clock_stops_for_good_ends_and_says_so() {
    let mut timeline = freeze_then_run();
    timeline.set_from_start("effects.stop.duration=forever");
    assert!(timeline.is_stuck() && timeline.history().end_time().seconds() < 60.0);
}

#[test]
fn a_live_edit_is_felt_on_the_next_tick_and_spares_the_past_and_running_requests() {
    let mut timeline = stage();
    timeline.act_at(1.0, [Act::Fire("bullet_time".into())]);
    timeline.edit_now(edit("effects.bullet_time.scale=0.6")).unwrap();
    timeline.act_at(4.0, [Act::Fire("bullet_time".into())]);
    timeline.edit_now(edit("time.min=0.7")).unwrap();
    let before = timeline.last().world_time();
    timeline.record([]);
    assert_eq!(timeline.last().world_time() - before, Flicks::FRAME.times(0.7));
    assert_eq!([timeline.scale_at(2.0), timeline.last().requests()[0].effect.scale.get()], [0.3, 0.6]);
    assert_eq!(timeline.at(0.5).tuning().effects["bullet_time"].scale.get(), 0.3);
}

#[test]
fn an_edit_from_the_start_removes_the_later_edits_of_its_key_only() {
    let mut timeline = freeze_then_run();
    for setting in ["player.speed=9", "player.braking=5", "qte.trial.launch={}"] {
        timeline.edit_now(edit(setting)).unwrap();
    }
    timeline.set_from_start("player.speed=2");
    timeline.set_from_start("qte.trial.launch.height=7");
    let last = timeline.values().last().unwrap();
    assert_eq!(
        [last.player.speed, last.player.braking, last.qte["trial"].launch.as_ref().unwrap().height],
        [2.0, 5.0, 7.0]
    );
    assert_eq!(timeline.at(0.0).tuning().player.braking, 32.0);
}

#[test]
fn the_seed_applies_from_the_start_even_when_edited_live() {
    let mut timeline = played("", 60, 2.0);
    let grid = timeline.values().grid().clone();
    timeline.edit_now(edit("seed=8")).unwrap();
    assert_ne!(timeline.at(0.0).walls().grid, grid);
}

#[test]
fn rewinding_past_an_edit_and_playing_on_keeps_the_edit() {
    let mut timeline = freeze_then_run();
    timeline.edit_now(edit("player.speed=9")).unwrap();
    timeline.play_on_from(Tick(30));
    assert_eq!([timeline.at(0.4).tuning().player.speed, timeline.last().tuning().player.speed], [4.2, 9.0]);
}

#[test]
fn a_rename_reaches_the_journal_and_undoing_it_does_too() {
    let mut timeline = freeze_then_run();
    timeline.edit_now(edit("effects.stop.scale=0.5")).unwrap();
    timeline.edit_now(edit("player.bullet_time=stop")).unwrap();
    let (before, checksum) = (timeline.values().clone(), timeline.history().last_world().checksum());
    let rename = Restructure::Rename { family: Family::Effect, from: "stop".into(), to: "halt".into() };
    for (values, name) in [(before.restructured(&rename).unwrap(), "halt"), (before, "stop")] {
        timeline.retune(values);
        timeline.catch_up(Tick(u32::MAX));
        let last = timeline.last();
        assert_eq!(timeline.history().last_world().checksum(), checksum);
        assert_eq!(timeline.history().events()[0].name, Some(name.into()));
        assert_eq!(
            (last.tuning().effects[name].scale.get(), last.tuning().player.bullet_time.as_str()),
            (0.5, name)
        );
    }
}

#[test]
fn built_in_used_and_taken_names_are_protected() {
    let values = quiet(&("time.layers.own = {}\n".to_owned() + &effect("a", "own", 0.5, "1s", "")), 60)
        .values()
        .clone();
    let refusal = |change| values.restructured(&change).unwrap_err().to_string();
    assert!(refusal(Restructure::Remove(Family::Layer, "story".into())).contains("built in"));
    assert!(refusal(Restructure::Remove(Family::Layer, "own".into())).contains("effects.a.layer"));
    assert!(refusal(Restructure::Add(Family::Effect, "Hit_Light".into())).contains("taken"));
    let without = values.restructured(&Restructure::Remove(Family::Effect, "a".into())).unwrap();
    let without = without.restructured(&Restructure::Remove(Family::Layer, "own".into())).unwrap();
    assert_eq!(without, *quiet("", 60).values());
}

#[test]
fn a_live_edit_spares_the_swing_or_dodge_under_way_but_in_format_1() {
    let swings = |mut timeline: Timeline| {
        timeline.act_at(0.5, [Act::Down(Button::Heavy)]);
        timeline.idle_until(0.6);
        timeline.edit_now(edit("attacks.heavy.startup=60f")).unwrap();
        timeline.act_at(3.0, [Act::Down(Button::Heavy)]);
        timeline.idle_until(5.0);
        timeline.times_of(EventKind::Swing).iter().map(|time| (60.0 * time).round()).collect::<Vec<_>>()
    };
    assert_eq!(swings(quiet("", 120)), [30.0 + 19.0, 180.0 + 60.0]);
    assert_eq!(swings(quiet("", 120).in_format_1()), [30.0 + 60.0, 180.0 + 60.0]);

    let mut timeline = quiet("arena.clearing = 25", 120);
    timeline.act_at(0.5, [Act::Down(Button::Dodge)]);
    timeline.idle_until(0.6);
    timeline.edit_now(edit("dodge.distance=9")).unwrap();
    timeline.idle_until(2.0);
    assert_near(timeline.last().player().position.z, 2.3, 1e-9);
}
