//! Studios in one review, over loopback.

use timewright_files::Opened;
use timewright_present::stage::{CameraMode, ViewChange};
use timewright_sim::take::Letter;
use timewright_sim::time::Tick;
use timewright_sim::world::{Act, EventKind};

use super::room::{HOST, Room, room};
use super::*;
use crate::DocumentCommand::{EndGesture, Redo, Undo};
use crate::testing::{edit, key, set, studio};
use crate::{
    Command, Destination, DocumentCommand, FileCommand, FilePurpose, LoopCommand, Mode, NoteCommand,
    NoteEdit, PlayCommand, Playback, VariantCommand, ViewCommand,
};

const ADA: usize = 1;
const BO: usize = 2;

#[test]
fn guests_follow_the_presenter_and_look_around_and_come_back() {
    let mut room = room();
    let shown = |studio: &Studio| {
        (
            studio.world().tick(),
            studio.review.view.mode(),
            studio.marked_loop(),
            studio.comparison.beside().is_some(),
        )
    };
    let beside = ViewCommand::ShowBeside("hit heavy".parse().ok()).into();
    let stop_at = |tick| Playback::StopAt(Tick(tick)).into();
    let camera = ViewChange::Mode(CameraMode::Side).into();
    room.give(
        HOST,
        [
            VariantCommand::Pin.into(),
            beside,
            camera,
            LoopCommand::Mark(Tick(50), Tick(400)).into(),
            stop_at(77),
        ],
    );
    room.until(|all| {
        all.iter().all(|studio| {
            shown(studio) == (Tick(77), CameraMode::Side, Some((Tick(50)..Tick(400), true)), true)
        })
    });
    room.give(ADA, [stop_at(5), ShareCommand::Point(Some(Pointer::Timeline(Tick(9)))).into()]);
    room.give(HOST, [stop_at(200)]);
    room.until(|all| {
        all[BO].world().tick() == Tick(200)
            && all[BO].share().unwrap().pointers().any(|(person, _)| person.name == "Ada")
    });
    assert_eq!(room.all[ADA].world().tick(), Tick(5));
    room.give(ADA, [key("KeyJ", true), Playback::PlayOn.into(), ShareCommand::Follow.into()]);
    room.until(|all| shown(&all[ADA]) == shown(&all[HOST]));
    assert_eq!((room.all[ADA].document.branches().count(), room.all[ADA].history().end()), (0, Tick(480)));
}

#[test]
fn anyone_may_discuss_and_only_editors_edit_and_nobody_names_a_file() {
    let mut room = room();
    room.give(ADA, [NoteCommand::Add.into(), NoteCommand::Write(0, "too light".into()).into()]);
    let id = room.all[BO].document.notes()[0].id;
    room.give(
        BO,
        [NoteEdit::Reply(id, "agreed".into()), NoteEdit::Resolve(id, true), NoteEdit::Remove(id)]
            .map(Command::from),
    );
    room.assert_told(BO, "has not let you edit");
    let note = &room.all[HOST].document.notes()[0];
    assert_eq!(
        (&*note.text, &*note.author, &*note.replies[0].author, note.is_resolved),
        ("too light", "Ada", "Bo", true)
    );

    // Past the guest's own check, as a changed program would.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("secret.txt"), "...").unwrap();
    let secret = folder.path().join("secret.txt").display().to_string();
    let before = room.all[HOST].shared_digest();
    let ask = |room: &mut Room, command, told| {
        let order = messages::Order { number: 0, command, from: Default::default(), selected: Vec::new() };
        guest::send_order(&mut room.all[ADA], order).ok();
        room.settle();
        room.assert_told(ADA, told);
        assert_eq!(room.all[HOST].shared_digest(), before);
    };
    ask(&mut room, DocumentCommand::Edit(edit("player.speed=9")), "has not let you edit");
    room.let_edit(ADA);
    for setting in
        ["arena.map=PATH", "arena={ map = PATH }", "sounds.thump.file=PATH", "models.own={ file = PATH }"]
    {
        ask(
            &mut room,
            DocumentCommand::Edit(edit(&setting.replace("PATH", &format!("'{secret}'")))),
            "only the host",
        );
    }
    ask(
        &mut room,
        DocumentCommand::Variant(VariantCommand::Try(format!("arena.map=none,'{secret}'").parse().unwrap())),
        "only the host",
    );
}

#[test]
fn undo_takes_back_ones_own_and_leaves_what_others_did_since() {
    let mut room = room();
    room.let_edit(ADA);
    let values = |room: &Room| {
        let player = &room.all[BO].document.last_tuning().player;
        (player.speed, player.health, room.all[BO].document.notes().len())
    };
    let (speed, health, _) = values(&room);
    room.give(ADA, [set("player.speed=6")]);
    room.give(HOST, [set("player.health=50"), NoteCommand::Add.into()]);
    room.give(ADA, [set("player.speed=7"), EndGesture.into(), NoteCommand::Add.into()]);
    room.give(HOST, [Undo.into()]);
    assert_eq!((values(&room), &*room.all[BO].document.notes()[0].author), ((7.0, 50.0, 1), "Ada"));
    room.give(ADA, [Undo.into(), Undo.into()]);
    assert_eq!(
        (values(&room), room.all[ADA].undo_labels()[1].as_deref()),
        ((speed, 50.0, 0), Some("player.speed"))
    );
    room.give(HOST, [Undo.into()]);
    room.give(ADA, [Redo.into()]);
    assert_eq!(values(&room), (7.0, health, 0));
    room.give(HOST, [set("player.speed=8")]);
    room.give(ADA, [Undo.into()]);
    room.assert_told(ADA, "someone else has changed that too");
    assert_eq!(values(&room).0, 8.0);
}

#[test]
fn the_controller_passes_in_a_qte_as_a_takeover_and_all_watch_the_new_players_fight_under_live_edits() {
    let mut room = room();
    let has = |studio: &Studio, kind| studio.history().events().iter().any(|event| event.kind == kind);
    room.all[HOST].apply(set("qte.trial.countdown=60"));
    room.all[HOST].apply(PlayCommand::Act(Act::StartQte("trial".into())));
    room.until(|all| all.iter().all(|studio| studio.world().prompt().is_some() && studio.is_being_played()));
    let ada = room.id(ADA);
    room.all[HOST].apply(ShareCommand::Pass(ada));
    room.until(|all| {
        all.iter().all(|studio| has(studio, EventKind::Takeover) && has(studio, EventKind::QteFail))
    });

    let guest = &mut room.all[ADA];
    guest.apply(key("KeyJ", true));
    guest.pass(Duration::from_millis(20));
    assert!(has(guest, EventKind::Attack), "with no word from the host");
    room.all[HOST].apply(set("player.speed=9"));
    room.until(|all| {
        all.iter().all(|studio| studio.world().tuning().player.speed == 9.0 && has(studio, EventKind::Attack))
    });
    room.give(ADA, [Playback::StopAt(Tick(100)).into(), key("KeyK", true), Playback::PlayOrStop.into()]);
    assert_eq!(room.all[BO].document.branches().count(), 1);
    assert_eq!(room.all[HOST].undo_labels()[0].as_deref(), Some("player.speed"));
    let hosting = room.all[HOST].hosting().unwrap();
    assert!(
        hosting.seats.iter().all(|seat| seat.edition == Default::default()),
        "nobody needed the whole take again"
    );
}

#[test]
fn models_and_sounds_reach_guests_at_the_join_and_when_the_host_adds_them() {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let beep = timewright_files::sounds::samples::wav(8000, &[0.5, -0.5]);
    put("beep.wav", &beep);
    let tuning = put("own.toml", b"pilot = 'none'\nsounds.shot.file = 'beep.wav'");
    let mut room = Room::new(Studio::new(Opened::file(&tuning).unwrap()), &["Ada"]);
    room.all[HOST]
        .drop_files(&[put("knight.glb", &timewright_files::models::samples::Sample::fighter().glb())]);
    room.settle();
    folder.close().unwrap();
    let late = room.knock(room.code(), "Bo");
    room.until(|all| all[late].has_joined());
    room.settle();
    for guest in &mut room.all[ADA..] {
        guest.finish_reading_models();
        assert!(guest.cast().named(Some(&"knight".into()), guest.tuning()).is_some(), "{:?}", guest.notice());
        assert_eq!(guest.document.timeline().values().sound(&"beep.wav".into()), Some(&beep[..]));
    }

    let bare = room.all[HOST].to_take().for_sending(false);
    crate::storage::commands::replace_document(
        &mut room.all[HOST],
        Opened::shared(bare, String::new()).unwrap(),
    );
    room.give(HOST, [Playback::StopAt(Tick(0)).into()]);
    for guest in &mut room.all[ADA..] {
        guest.finish_reading_models();
        assert!(guest.document.timeline().values().missing_models().next().is_some());
    }
}

#[test]
fn a_machine_that_differs_is_told_and_brought_back() {
    let mut room = room();
    let wrong =
        room.all[BO].document.timeline().values().edited_from_start(&[edit("player.health=7")]).unwrap();
    room.all[BO].change(|document| document.retune(wrong)).unwrap();
    room.all[HOST].apply(Playback::PlayOn);
    room.until(|all| all[BO].notice().is_some_and(|notice| notice.text.contains("differed from the host's")));
    room.give(HOST, [Playback::PlayOrStop.into()]);
    assert!(room.all[ADA].notice().is_none() && room.all[BO].tuning().player.health > 7.0);
}

#[test]
fn one_who_drops_catches_up_and_one_who_is_removed_stays_out_and_all_can_save_at_the_end() {
    let mut room = room();
    let old_code = room.code();
    let bo = room.id(BO);
    room.all[HOST].apply(ShareCommand::Remove(bo));
    room.until(|all| all[BO].share().is_none());
    room.assert_told(BO, "removed you");
    let again = room.knock(old_code, "Bo");
    room.until(|all| all[again].share().is_none());
    room.assert_told(again, "does not know this code");

    room.all[ADA].apply(NoteCommand::Add);
    room.relay.cut();
    room.all[ADA].apply(NoteCommand::Write(0, "typed in the dark".into()));
    room.give(HOST, [VariantCommand::Pin.into(), VariantCommand::Play(Letter::A).into()]);
    assert_eq!(
        Vec::from_iter(room.all[HOST].document.notes().iter().map(|note| &*note.text)),
        ["typed in the dark"]
    );

    room.give(
        HOST,
        [FileCommand::Leave(Destination::Preset(timewright_assets::DEMO)), FileCommand::Discard]
            .map(Command::from)
            .into_iter()
            .chain([Playback::PlayOrStop.into()]),
    );
    let last = room.all[HOST].shared_digest();
    room.all[HOST].apply(ShareCommand::Leave);
    room.until(|all| all[ADA].share().is_none());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.take");
    room.all[ADA].apply(FileCommand::Chose(FilePurpose::SaveTake, path.clone()));
    let mut kept = Studio::new(Opened::file(&path).unwrap());
    kept.finish_replay();
    assert_eq!((kept.shared_digest(), room.all[ADA].mode()), (last, Mode::Stopped));
}

#[test]
fn sixteen_guests_fit_under_names_of_their_own_and_the_next_is_told_the_limit() {
    let mut room = Room::new(studio(), &["Ada\n"; MOST_GUESTS]);
    let late = room.knock(room.code(), "Late");
    room.until(|all| all[late].share().is_none());
    room.assert_told(late, "16 guests");
    assert_eq!([room.all[1].own_name(), room.all[16].own_name()], ["Ada", "Ada 16"]);
    room.all[3].apply(ShareCommand::Leave);
    room.until(|all| all[HOST].share().unwrap().people().len() == MOST_GUESTS);
    let next = room.knock(room.code(), "Late");
    room.until(|all| all[next].has_joined());
}
