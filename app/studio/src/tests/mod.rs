//! The studio, driven by commands as the window drives it.

mod blind_tests;
mod decisions;
#[cfg(target_os = "linux")]
mod example;
mod file_commands;
mod footage;
mod link_messages;
mod model_files;
#[cfg(target_os = "linux")]
mod projects;
mod retuning;
mod reviews;
mod room;
mod sounds;
mod variants;
mod whole_variants;

use std::time::Duration;

use glam::Vec2;
use timewright_base::bindings::{Control, Device, Trigger};
use timewright_sim::time::{Subject, Tick};
use timewright_sim::tuning::Tuning;
use timewright_sim::world::{Act, Button, EventKind};

use super::testing::{key, set, steer, studio};
use super::*;
use crate::DocumentCommand::{EndGesture, Redo, Undo};

#[test]
fn it_plays_at_the_chosen_speed_forwards_and_backwards() {
    let mut studio = studio();
    studio.transport(Playback::Speed(4.0), 1.0);
    studio.assert_at(4.0, 4.0);
    studio.transport(Playback::Speed(0.1), 1.0);
    studio.assert_at(4.1, 4.1);
    studio.transport(Playback::Speed(2.0), 0.0);
    studio.transport(Playback::ReverseOrStop, 1.0);
    studio.assert_at(2.1, 4.1);
    studio.run_for(2.0);
    assert_eq!((studio.mode(), studio.is_moving()), (Mode::Stopped, false));
}

#[test]
fn a_stall_does_not_fast_forward_the_game() {
    let mut studio = studio();
    studio.pass(Duration::from_secs(3600));
    studio.assert_at(1.0 / 60.0, 1.0 / 60.0);
}

#[test]
fn a_press_shows_in_the_first_frame_after_the_next_tick() {
    let mut studio = studio();
    studio.run_for(0.1);
    studio.apply(key("KeyJ", true));
    studio.pass(Duration::from_secs(1) / 120);
    assert_eq!(studio.moment().now.phase(), timewright_sim::world::Phase::Startup);
}

#[test]
fn a_step_is_one_frame_or_one_longer_tick_and_shows_colour() {
    for (rate, frames) in [(30, 2), (60, 1), (144, 1), (240, 1)] {
        let mut studio = studio();
        studio.run([set(&format!("tick_rate={rate}"))], 0.0);
        let mut seen = Vec::new();
        for forward in [true, true, true, false, false, false, false] {
            studio.transport(Playback::Step { forward }, 0.1);
            seen.push(studio.world().real_time().frames() / frames);
            assert_eq!(studio.moment().drain, 0.0);
        }
        assert_eq!(seen, [1, 2, 3, 2, 1, 0, 0], "at {rate} ticks a second");
    }
}

#[test]
fn holding_rewind_drains_the_colour_and_letting_go_plays_on_without_the_old_keys() {
    let mut studio = studio();
    studio.run([steer(1.0), key("KeyE", true)], 2.0);
    studio.run([steer(0.0), key("KeyE", false)], 0.5);
    studio.transport(Playback::Rewind(true), 1.5);
    assert_eq!(studio.moment().drain, 1.0);
    let x = studio.x();
    studio.transport(Playback::Rewind(false), 1.0);
    studio.assert_at(2.0, 2.0);
    assert!(
        studio.x() < x + 0.5
            && !studio.world().expect_fight().is_held(Button::Interact)
            && studio.moment().drain == 0.0
    );
}

#[test]
fn a_replay_keeps_the_take_until_a_game_key_takes_over() {
    let mut studio = studio();
    studio.run([steer(1.0)], 2.0);
    studio.run([steer(0.0), Playback::Seek(Tick(0)).into()], 1.0);
    assert!(studio.mode() == Mode::Replaying && studio.x() > 3.0);
    studio.assert_at(1.0, 2.0);
    studio.run([steer(-1.0)], 0.5);
    studio.assert_at(1.5, 1.5);
}

#[test]
fn taps_shorter_than_a_tick_each_count_and_repeats_do_not() {
    let mut studio = studio();
    studio.run([PlayCommand::Act(Act::StartQte("trial".into())).into()], 0.1);
    studio.run([true, true, false, true, false].map(|down| key("KeyE", down)), 0.1);
    let kinds: Vec<_> = studio.history().events().iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [EventKind::QteStart, EventKind::QtePress, EventKind::QtePress, EventKind::QteSuccess]);
}

#[test]
fn an_edit_applies_from_now_while_live_and_from_the_start_while_stopped() {
    let mut studio = studio();
    studio.run([PlayCommand::Act(Act::Fire("bullet_time".into())).into()], 1.0);
    studio.run([set("time.layers.global.mute=true")], 0.0);
    assert_eq!(studio.world().scale(Subject::World).get(), 1.0);
    assert_eq!(studio.history().world_scale().at(Tick(60)), 0.3);
    studio.run([Playback::PlayOrStop.into(), Playback::Seek(Tick(61)).into()], 0.0);
    assert!(!studio.tuning().time.layers["global"].mute, "the inspector shows the tuning at the playhead");
    studio.run([set("effects.bullet_time.scale=0.6")], 0.0);
    assert_eq!((studio.world().tick(), studio.world().scale(Subject::World).get()), (Tick(31), 0.6));
    studio.run([set("effects.bullet_time.scale=0.3")], 0.0);
    assert_eq!(studio.world().tick(), Tick(61), "the playhead stays on the same moment of the action");
}

#[test]
fn a_drag_is_one_undo_step_and_undo_keeps_what_was_played_since() {
    let mut studio = studio();
    for speed in 5..9 {
        studio.run([set(&format!("player.speed={speed}"))], 0.1);
    }
    studio.run([EndGesture.into(), set("player.speed=2"), EndGesture.into(), steer(1.0)], 0.6);
    let mut speeds = Vec::new();
    for command in [Undo.into(), Undo.into(), Undo.into(), Redo.into(), Redo.into()] {
        studio.run([command], 0.0);
        studio.assert_at(1.0, 1.0);
        speeds.push(studio.world().expect_fight().player().velocity.x);
    }
    assert_eq!(speeds, [8.0, 4.2, 4.2, 8.0, 2.0]);
}

#[test]
fn a_refused_edit_changes_nothing_and_says_why() {
    let mut studio = studio();
    studio.run([set("player.speed=-1")], 0.0);
    assert!(studio.notice().unwrap().text.contains("from 0 to 50") && studio.document.undo_label().is_none());
}

#[test]
fn leaving_asks_about_unsaved_changes_and_goes_ahead_only_after_a_save_that_worked() {
    let (mut studio, folder) = (studio(), tempfile::tempdir().unwrap());
    studio.run([set("player.speed=7")], 0.5);
    for (name, leaves) in [("missing/mine", false), ("mine.take", false), ("mine", true)] {
        studio.apply(FileCommand::Leave(Destination::Quit));
        studio.apply(FileCommand::SaveAndLeave);
        assert_eq!(studio.question(), Some(&Question::PickPath(FilePurpose::SaveTuning)));
        studio.apply(FileCommand::Chose(FilePurpose::SaveTuning, folder.path().join(name)));
        assert_eq!(
            (studio.is_quitting(), studio.document.has_unsaved_changes()),
            (leaves, !leaves),
            "{name}"
        );
    }
    let saved = std::fs::read_to_string(folder.path().join("mine.toml")).unwrap();
    assert_eq!(Tuning::from_toml(&saved).unwrap(), **studio.tuning());
}

#[test]
fn a_saved_take_replays_when_opened_and_a_broken_file_leaves_it_open() {
    let (mut studio, folder) = (studio(), tempfile::tempdir().unwrap());
    studio.run([steer(1.0)], 1.0);
    studio.apply(FileCommand::Chose(FilePurpose::SaveTake, folder.path().join("run")));
    let mut other = Studio::new(Opened::defaults());
    other.apply(FileCommand::Chose(FilePurpose::Open, folder.path().join("run.take")));
    other.run_for(0.0);
    other.transport(Playback::Seek(Tick(u32::MAX)), 0.0);
    std::fs::write(folder.path().join("broken.toml"), "sede = 1").unwrap();
    other.apply(FileCommand::Chose(FilePurpose::Open, folder.path().join("broken.toml")));
    assert!(other.notice().unwrap().text.contains("broken.toml:1:1"));
    assert_eq!(other.world(), studio.world());
}

#[test]
fn the_pilot_plays_until_a_game_key_and_can_be_handed_the_game_again() {
    let mut studio = Studio::new(Opened::defaults());
    let attacks = |studio: &Studio| {
        studio.history().events().iter().filter(|event| event.kind == EventKind::Attack).count()
    };
    studio.run([PlayCommand::Act(Act::Fire("hit_light".into())).into()], 8.0);
    assert!(studio.is_pilot_playing() && attacks(&studio) > 0, "a Fire button is no takeover");
    studio.run([key("KeyE", true), key("KeyE", false)], 0.5);
    let before = attacks(&studio);
    studio.run_for(1.5);
    assert_eq!(
        (studio.is_pilot_playing(), attacks(&studio), studio.world().expect_fight().stick()),
        (false, before, Default::default())
    );
    studio.run([PlayCommand::HandToPilot.into()], 5.0);
    assert!(attacks(&studio) > before);
}

#[test]
fn a_click_aims_an_attack_while_live_and_never_records_over_the_past() {
    let mut studio = studio();
    let click = [Input::Press, Input::Release]
        .map(|edge| edge(Trigger { device: Device::Mouse, name: "Left".into() }).into());
    studio.run([Input::Point(Vec2::new(-3.0, 0.0)).into()].into_iter().chain(click.clone()), 1.0);
    assert!(studio.x() < -0.4 && studio.bindings().cap(Control::Button(Button::Heavy)) == "RMB");
    studio.transport(Playback::Seek(Tick(0)), 0.0);
    studio.run(click.into_iter().chain([key("ShiftLeft", true)]), 0.0);
    studio.assert_at(0.0, 1.0);
}

#[test]
fn a_binding_swaps_with_its_rival_is_remembered_and_cannot_take_a_studio_key() {
    let (mut first, folder, light) = (studio(), tempfile::tempdir().unwrap(), Control::Button(Button::Light));
    let path = folder.path().join("new/controls.json");
    first.controls.keep_bindings_in(path.clone()).unwrap();
    first.reserve_keys(|trigger| (trigger.name == "Space").then_some("Play or stop"));
    first.run([Rebind::Ask(light, Device::Keyboard).into(), key("Space", true)], 0.0);
    assert!(first.notice().unwrap().text.contains("Play or stop"));
    first.run([Rebind::Ask(light, Device::Keyboard).into(), key("KeyE", true)], 0.0);
    let mut second = studio();
    second.controls.keep_bindings_in(path).unwrap();
    second.run([key("KeyE", true)], 0.1);
    assert_eq!(second.history().events()[0].kind, EventKind::Attack);
    assert_eq!(second.bindings().cap(Control::Button(Button::Interact)), "J");
}
