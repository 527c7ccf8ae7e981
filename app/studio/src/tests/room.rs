//! The move editor's room as a source of takes: variants, notes, blind tests, pages and sharing.

use std::time::Duration;

use timewright_playback::{Moment, Sweep};
use timewright_sim::room::{Drill, Matchup};
use timewright_sim::take::{Asking, Letter, Plan, Take};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Family, Restructure};
use timewright_sim::world::EventKind;

use crate::testing::{Room, key, set, studio};
use crate::*;

fn looping(buttons: &str) -> Studio {
    let mut studio = studio();
    studio.run_for(0.2);
    studio
        .run([MoveRoomCommand::Open(Drill::of_combo(buttons.parse().unwrap(), studio.tuning())).into()], 0.0);
    studio
}

fn tried(key: &str, values: &str) -> Command {
    VariantCommand::Try(format!("{key}={values}").parse::<Sweep>().unwrap()).into()
}

fn count(moment: &Moment<'_>, kind: EventKind) -> usize {
    moment.events_back().filter(|event| event.kind == kind).count()
}

impl Studio {
    fn moves(&self) -> Vec<&str> {
        self.move_room().unwrap().practice().steps.iter().map(|step| step.name()).collect()
    }

    fn hit_of(&self, step: usize) -> Flicks {
        self.move_room().unwrap().practice().steps[step].hit.unwrap()
    }
}

#[test]
fn variants_meet_on_a_hit_and_each_is_shown_whole() {
    let mut studio = looping("light,light,heavy");
    let on_the_last = ViewCommand::ShowBeside(Some("hit heavy".parse().unwrap()));
    studio.run([tried("attacks.heavy.startup", "8f,20f,70f"), on_the_last.into()], 0.0);
    for letter in [Letter::A, Letter::C] {
        studio.run(
            [
                VariantCommand::Play(letter).into(),
                MoveRoomCommand::StopAt(Flicks::ZERO - Flicks::LIMIT).into(),
            ],
            0.0,
        );
        let begun: Vec<_> =
            studio.tiles().iter().map(|tile| count(&tile.moment, EventKind::Attack)).collect();
        assert_eq!(begun, [0; 3], "the loop begins before the slowest does");
        for (later, hits) in [(-1, 2), (1, 3)] {
            studio.apply(MoveRoomCommand::StopAt(studio.hit_of(2) + Flicks::from_frames(later)));
            let landed: Vec<_> =
                studio.tiles().iter().map(|tile| count(&tile.moment, EventKind::Hit)).collect();
            assert_eq!(landed, [hits; 3], "{letter}");
        }
        let played = studio.tiles().into_iter().find(|tile| tile.is_played).unwrap();
        assert_eq!(studio.comparison.titles()[played.index].side.to_string(), letter.to_string());
    }
    studio.run([MoveRoomCommand::Close.into()], 0.0);
    assert_eq!(studio.comparison.beside().unwrap().typed(), "real", "the take keeps its own alignment");
}

#[test]
fn a_variant_that_lacks_the_move_says_so_and_stands_still() {
    let mut studio = studio();
    studio.run([set("attacks.bash={}")], 0.1);
    studio.run(
        [studio.edit_move("bash".into()), ViewCommand::ShowBeside(Some(Default::default())).into()],
        0.0,
    );
    studio.apply(MoveRoomCommand::StopAt(Flicks::from_frames(10)));
    let tiles = studio.tiles();
    let verdicts: Vec<_> = tiles.iter().map(|tile| tile.moment.practice.unwrap().verdict()).collect();
    assert_eq!(verdicts, [Some("there is no bash".into()), None]);
    assert_eq!([0, 1].map(|side| count(&tiles[side].moment, EventKind::Attack)), [0, 1]);
}

#[test]
fn a_string_is_played_on_the_keys_and_a_rest_begins_another() {
    let mut studio = looping("heavy");
    let take = studio.document.timeline().to_take();
    for name in ["KeyJ", "KeyJ", "KeyK"] {
        studio.run([key(name, true), key(name, false)], 0.2);
    }
    assert_eq!(studio.moves(), ["light", "light_2", "heavy"]);
    studio.run_for(2.0);
    studio.run([key("ShiftLeft", true), key("ShiftLeft", false)], 0.1);
    assert_eq!(studio.moves().len(), 3, "Shift is a modifier too, so a dodge begins no string");
    assert_eq!(studio.document.timeline().to_take(), take);
    studio.run([set("attacks.heavy.charge=40f"), key("KeyK", true)], 0.5);
    studio.run([key("KeyK", false)], 0.0);
    let held = studio.hit_of(0);
    studio.run_for(2.0);
    studio.run([key("KeyK", true), key("KeyK", false)], 0.5);
    assert_eq!((studio.moves(), (held - studio.hit_of(0)).frames()), (vec!["heavy"], 40));
}

#[test]
fn a_note_keeps_to_its_hit_through_an_edit_a_rename_and_a_save() {
    let mut studio = looping("light,heavy");
    studio.apply(MoveRoomCommand::StopAt(studio.hit_of(1) + Flicks::FRAME));
    studio.run([NoteCommand::Add.into(), NoteCommand::Write(0, "Too soft".into()).into()], 0.0);
    let Matchup::On(from) = studio.move_room().unwrap().drill().matchup.clone() else { panic!() };
    studio.run([set("attacks.light.startup=20f"), MoveRoomCommand::Close.into()], 0.0);
    studio.apply(DocumentCommand::Restructure(
        Restructure::Rename { family: Family::Zombie, from, to: "ghoul".into() },
        None,
    ));
    studio.run([Playback::StopAt(Default::default()).into()], 0.0);
    assert!(studio.captions().is_empty() && studio.review.notes_on_the_take().count() == 0);
    studio.run([NoteCommand::Visit(0).into()], 0.0);
    assert_eq!(studio.move_room().unwrap().position(), studio.hit_of(1) + Flicks::FRAME);
    assert_eq!(studio.captions(), ["Too soft"]);

    let take = Take::from_bytes(&studio.to_take().to_bytes().unwrap()).unwrap();
    let opened = Studio::new(timewright_files::Opened::shared(take, "Sent".into()).unwrap());
    assert_eq!((opened.moves(), opened.notes_in_the_room().len()), (vec!["light", "heavy"], 1));
}

#[test]
fn a_blind_test_and_a_review_page_are_of_the_loop() {
    let mut studio = looping("light,heavy");
    studio.run([tried("effects.hit_heavy.scale", "0.01,0.03"), NoteCommand::Add.into()], 0.0);
    studio.run([NoteCommand::Write(0, "On the loop".into()).into(), set("effects.hit_light.scale=0.5")], 0.0);
    studio.apply(VariantCommand::Share(
        "effects.hit_light.scale=0".parse::<timewright_sim::tuning::Setting>().unwrap().0.key,
    ));
    let drill = studio.move_room().unwrap().drill().clone();
    let plan = Plan::in_the_room(Asking::Preference, false, 1, vec![Letter::A, Letter::B], drill.clone());
    studio.apply(EvidenceCommand::start(plan));
    let scales = studio.watch_a_round();
    assert!(scales.iter().all(|&scale| scale < 0.1) && scales[0] != scales[1], "{scales:?}");
    studio.pick_with_pad(usize::from(scales[0] < scales[1]));
    studio.run([BlindTestCommand::Leave.into()], 0.0);
    assert_eq!(studio.move_room().map(MoveRoom::drill), Some(&drill));
    assert_eq!(studio.document.evidence().playtests[0].answers[0].candidate(), 1);

    let folder = tempfile::tempdir().unwrap();
    studio.write_page([Flicks::ZERO; 2], true, folder.path());
    let page = std::fs::read_to_string(folder.path().join("index.html")).unwrap();
    for words in ["light › heavy on", "On the loop", "heavy hits at", "hit_heavy scale", "Baseline"] {
        assert!(page.contains(words), "{words}");
    }
    let sent = Take::from_bytes(&std::fs::read(folder.path().join("review.take")).unwrap()).unwrap();
    assert!(sent.review.room.unwrap().shows_the_same_as(&drill));
}

#[test]
fn guests_follow_the_presenter_into_the_room_and_out() {
    let mut review = Room::new(studio(), &["Ada"]);
    let drill = Drill::of_combo("light,light".parse().unwrap(), review.all[0].tuning());
    review.give(0, [MoveRoomCommand::Open(drill).into(), tried("attacks.light.startup", "4f,9f")]);
    let at = review.all[0].hit_of(1);
    review.give(0, [ViewCommand::Present(true).into(), MoveRoomCommand::StopAt(at).into()]);
    let shown = |studio: &Studio| Vec::from_iter(studio.tiles().iter().map(|tile| tile.moment.now.clone()));
    review.until(|all| shown(&all[1]) == shown(&all[0]));
    assert!(shown(&review.all[1]).len() == 2 && review.all[0].shown_moment().aids.is_none());
    review.give(0, [MoveRoomCommand::Close.into()]);
    review.until(|all| all[1].move_room().is_none());
    // One who opens a move of their own is left there.
    review.give(1, [review.all[1].edit_move("heavy".into())]);
    review.give(0, [Playback::Step { forward: true }.into(), set("player.speed=3")]);
    review.all[1].pass(Duration::from_millis(20));
    assert_eq!(review.all[1].moves(), ["heavy"]);
}
