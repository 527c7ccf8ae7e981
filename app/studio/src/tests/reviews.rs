//! Takes as files, notes, presenting, recovery, reloading and exports.

use std::time::Duration;

use timewright_base::preferences::{Folders, Preferences};
use timewright_export::{Clip, Format};
use timewright_present::stage::{CameraMode, ViewChange};
use timewright_sim::take::Letter;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::EventKind;

use crate::DocumentCommand::{OpenBranch, Undo};
use crate::testing::{key, set, steer, studio};
use crate::*;

fn note(text: &str, index: usize) -> [Command; 2] {
    [NoteCommand::Add.into(), NoteCommand::Write(index, text.into()).into()]
}

/// Four seconds, with a note at 1 s and one on a loop from 2 s to 3 s, watched from above at half speed.
fn reviewed() -> Studio {
    let mut studio = studio();
    studio.run([steer(1.0)], 4.0);
    studio.run([steer(0.0), Playback::StopAt(Tick(120)).into()], 0.0);
    studio.run(note("太慢了", 0), 0.0);
    let watching = [
        LoopCommand::Mark(Tick(240), Tick(360)).into(),
        ViewChange::Mode(CameraMode::Overview).into(),
        Playback::Speed(0.5).into(),
    ];
    studio.run(watching.into_iter().chain(note("Try 12", 1)), 0.0);
    studio
}

#[test]
fn a_take_file_holds_branches_both_sides_the_loop_notes_camera_and_pins() {
    let (mut studio, folder) = (reviewed(), tempfile::tempdir().unwrap());
    studio.run([LoopCommand::PlayByHand.into()], 1.0);
    let pin = DocumentCommand::PinSlider(timewright_sim::tuning::Key::of(&["player", "speed"])).into();
    studio.run([VariantCommand::Pin.into(), set("player.speed=9"), ViewChange::Zoom(0.5).into(), pin], 0.5);
    studio.run([FileCommand::Chose(FilePurpose::SaveTake, folder.path().join("review")).into()], 0.0);
    let mut opened = Studio::new(Opened::file(&folder.path().join("review.take")).unwrap());
    opened.run_for(0.0);
    assert_eq!(opened.to_take(), studio.to_take());
    assert_eq!(
        (
            opened.document.variants().played(),
            opened.marked_loop(),
            &opened.review.view,
            opened.document.sliders().len()
        ),
        (Some(Letter::B), studio.marked_loop(), &studio.review.view, 1)
    );
    opened.run([OpenBranch(1).into()], 0.0);
    assert_eq!((opened.history().end(), opened.review.notes()[1].end), (Tick(480), Some(Tick(360))));
}

#[test]
fn stepping_through_notes_restores_each_ones_loop_camera_and_speed() {
    let mut studio = reviewed();
    studio.run([LoopCommand::Clear.into(), Playback::Seek(Tick(0)).into()], 0.0);
    let seen = [true, true, false].map(|forward| {
        studio.run([NoteCommand::Step { forward }.into()], 2.5);
        (studio.captions().join("|"), studio.review.view.mode(), studio.speed(), studio.mode())
    });
    let first = ("太慢了".to_owned(), CameraMode::Follow, 1.0, Mode::Stopped);
    assert_eq!(
        seen,
        [first.clone(), ("太慢了|Try 12".into(), CameraMode::Overview, 0.5, Mode::Replaying), first]
    );
}

#[test]
fn notes_follow_the_action_and_their_removal_is_undone() {
    let mut studio = reviewed();
    studio.run(
        [LoopCommand::Clear.into(), set("time.max=0.5"), NoteCommand::Remove(0).into(), Undo.into()],
        0.0,
    );
    assert_eq!(
        studio.review.notes().iter().map(|note| note.start).collect::<Vec<_>>(),
        [Tick(240), Tick(480)]
    );
}

#[test]
fn in_a_presentation_a_stray_key_does_nothing_the_take_does_not_grow_and_a_drag_is_announced() {
    let mut studio = reviewed();
    studio.run(
        [
            LoopCommand::Clear.into(),
            ViewCommand::Present(true).into(),
            Playback::PlayOrStop.into(),
            key("KeyJ", true),
            steer(1.0),
        ],
        9.0,
    );
    assert_eq!(
        (studio.mode(), studio.history().end(), studio.document.branches().count()),
        (Mode::Stopped, Tick(480), 0)
    );
    studio.run([Playback::PlayOrStop, Playback::Seek(Tick(999))].map(Command::from), 0.5);
    assert_eq!(studio.history().end(), Tick(480), "nor does a jump to its end record");
    studio.run(["10f", "12f"].map(|length| set(&format!("effects.hit_heavy.duration={length}"))), 0.0);
    assert_eq!(studio.review.toast(), Some("hit_heavy duration 9 f → 12 f"));
    studio.run([PlayCommand::TakeTheControls.into(), key("KeyK", true)], 4.0);
    assert_eq!((studio.history().events()[0].kind, studio.review.toast()), (EventKind::Attack, None));
}

#[test]
fn closing_asks_about_play_by_hand_and_not_about_the_pilots() {
    let mut watched = Studio::new(Opened::defaults());
    watched.run_for(3.0);
    let mut played = reviewed();
    [&mut watched, &mut played]
        .into_iter()
        .for_each(|studio| studio.apply(FileCommand::Leave(Destination::Quit)));
    assert!(watched.is_quitting() && played.question() == Some(&Question::SaveFirst(Destination::Quit)));
}

#[test]
fn closing_asks_about_a_side_that_was_tuned_and_set_aside() {
    let mut studio = Studio::new(Opened::defaults());
    studio.run(
        [
            VariantCommand::Pin.into(),
            set("player.speed=9"),
            VariantCommand::Swap.into(),
            FileCommand::Leave(Destination::Quit).into(),
        ],
        0.0,
    );
    assert!(!studio.document.has_unsaved_changes() && !studio.is_quitting());
}

#[test]
fn closing_asks_about_variants_that_were_tried_and_not_once_they_are_saved_or_undone() {
    let (mut studio, folder) = (Studio::new(Opened::defaults()), tempfile::tempdir().unwrap());
    let trying = || VariantCommand::Try("player.speed=3,4.2,6".parse().unwrap()).into();
    let saving = FileCommand::Chose(FilePurpose::SaveTake, folder.path().join("tried")).into();
    let naming = VariantCommand::Name(Letter::A, "slow".into()).into();
    studio.run_for(1.0);
    let unsaved = [trying(), Undo.into(), trying(), saving, naming, Undo.into()].map(|command| {
        studio.run([command], 0.0);
        (studio.document.has_unsaved_changes(), studio.document.has_unsaved_take())
    });
    assert_eq!(unsaved, [true, false, true, false, true, false].map(|has_take| (false, has_take)));
}

#[test]
fn work_that_was_left_behind_is_offered_to_one_later_run_and_preferences_are_remembered() {
    let root = tempfile::tempdir().unwrap();
    let folders = Folders { settings: root.path().join("settings"), recovery: root.path().join("recovery") };
    let start = || {
        let mut studio = studio();
        studio.settle_in(&folders);
        studio
    };
    let mut first = start();
    first.run(
        [
            set("player.speed=7"),
            Preferences {
                ui_scale: 1.5,
                comfort: timewright_base::preferences::Comfort { reduced_flash: true, reduced_motion: true },
                ..Default::default()
            }
            .into(),
            steer(1.0),
        ],
        3.0,
    );
    assert!(start().leftovers().is_empty(), "a running studio's work is its own");
    first.leave_work_behind();
    let checksum = first.world().checksum();
    drop(first);
    let mut second = start();
    assert!(
        start().leftovers().is_empty()
            && second.moment().comfort.reduced_flash
            && second.preferences().ui_scale == 1.5
    );
    second.run([FileCommand::Leave(Destination::Recover), FileCommand::Discard].map(Command::from), 0.0);
    assert_eq!(
        (
            second.world().checksum(),
            second.document.last_tuning().player.speed,
            second.document.has_unsaved_changes()
        ),
        (checksum, 7.0, true)
    );
    drop(second);
    assert_eq!(std::fs::read_dir(&folders.recovery).unwrap().count(), 0);
}

#[test]
fn work_is_kept_again_after_its_folder_is_removed() {
    let root = tempfile::tempdir().unwrap();
    let folders = Folders { settings: root.path().join("settings"), recovery: root.path().join("recovery") };
    let [mut first, mut second, mut third] = [(); 3].map(|()| studio());
    first.settle_in(&folders);
    std::fs::remove_dir_all(&folders.recovery).unwrap();
    first.run([steer(1.0)], 1.0);
    first.leave_work_behind();
    second.settle_in(&folders);
    assert!(second.leftovers().is_empty(), "a running studio's work is still its own");
    drop(first);
    third.settle_in(&folders);
    assert_eq!(third.leftovers().len(), 1);
}

#[test]
fn another_programs_save_reloads_a_broken_one_keeps_the_values_and_unsaved_edits_are_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("feel.toml");
    std::fs::write(&path, "player.speed = 1").unwrap();
    let mut studio = Studio::new(Opened::file(&path).unwrap());
    let saved_elsewhere = |studio: &mut Studio, text: &str| {
        std::fs::write(&path, text).unwrap();
        studio.run([FileCommand::LookAtDisk.into()], 0.1);
        (
            studio.document.last_tuning().player.speed,
            studio.notice().is_some_and(|notice| notice.is_problem),
            studio.question().is_some(),
        )
    };
    assert_eq!(saved_elsewhere(&mut studio, "player.speed = 2"), (2.0, false, false));
    assert_eq!(saved_elsewhere(&mut studio, "player.speed = "), (2.0, true, false));
    studio.run([set("player.speed=5"), FileCommand::Save.into()], 0.0);
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        "player.speed = ",
        "their half-made edit is not written over"
    );
    assert_eq!(saved_elsewhere(&mut studio, "format = 1\nplayer.speed = 3 # theirs\n"), (5.0, false, true));
    [FileCommand::KeepMine, FileCommand::Save].into_iter().for_each(|command| studio.apply(command));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "format = 1\nplayer.speed = 5.0 # theirs\n");
}

#[test]
fn an_export_runs_beside_the_studio_and_a_cancelled_one_leaves_the_old_file() {
    let (mut studio, folder) = (reviewed(), tempfile::tempdir().unwrap());
    let path = folder.path().join("clip.gif");
    studio.apply(VariantCommand::Pin);
    let mut export = |speed: f64, cancels: bool| {
        let clip =
            Clip { from: Flicks::ZERO, to: Flicks::SECOND, fps: 3.0, speed, size: glam::UVec2::new(97, 55) };
        studio.apply(FileCommand::Chose(
            FilePurpose::Export(ClipOrder {
                clip,
                format: Some(Format::Gif),
                clean: false,
                beside: true,
                with_footage: true,
                with_files: false,
            }),
            path.clone(),
        ));
        studio.apply(FileCommand::Leave(Destination::Quit));
        assert_eq!(studio.question(), Some(&Question::StopExport));
        studio.apply(FileCommand::Cancel);
        while let Some(progress) = studio.export_progress() {
            let cancel = (cancels && progress.steps().0 > 1).then_some(AppCommand::CancelExport.into());
            std::thread::sleep(Duration::from_millis(5));
            studio.run(cancel, 0.02);
        }
        (studio.notice().unwrap().text.clone(), std::fs::read(&path).unwrap())
    };
    let (written, cancelled) = (export(1.0, false), export(0.001, true));
    assert!(written.0.starts_with("Wrote") && cancelled.0.contains("cancelled") && written.1 == cancelled.1);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
