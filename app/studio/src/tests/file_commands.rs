//! Saving and reloading never lose work.

use std::fs;
use std::path::Path;

use timewright_files::sounds::samples::wav;
use timewright_sim::take::Letter;
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Family, Restructure};
use timewright_sim::world::Act;

use crate::testing::set;
use crate::*;

fn opened(path: &Path, text: &str) -> Studio {
    fs::write(path, text).unwrap();
    let mut studio = Studio::new(Opened::file(path).unwrap());
    studio.run_for(0.1);
    studio
}

#[test]
fn saving_over_the_only_copy_of_the_other_side_makes_leaving_ask() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = opened(&folder.path().join("fight.toml"), "");
    studio.run([VariantCommand::Pin.into(), set("player.speed=7")], 0.0);
    studio.apply(FileCommand::Save);
    studio.apply(FileCommand::Leave(Destination::Quit));
    assert_eq!(
        (studio.question(), studio.saves_first()),
        (Some(&Question::SaveFirst(Destination::Quit)), FilePurpose::SaveTake)
    );
}

#[test]
fn a_take_holds_the_map_and_the_sounds_of_both_sides() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for (name, length) in [("a", 3), ("b", 4), ("both", 5)] {
        fs::write(here.path().join(name).with_extension("wav"), wav(8000, &vec![0.5; length])).unwrap();
        fs::write(here.path().join(name).with_extension("txt"), ".".repeat(length)).unwrap();
    }
    let text = "arena.map = 'a.txt'\nsounds.hit_heavy.file = 'a.wav'\nsounds.hit_light.file = 'both.wav'";
    let mut studio = opened(&here.path().join("fight.toml"), text);
    studio.run([VariantCommand::Pin.into(), set("arena.map=b.txt"), set("sounds.hit_heavy.file=b.wav")], 0.0);
    studio.apply(FileCommand::Chose(FilePurpose::SaveTake, there.path().join("sent.take")));
    let mut reviewer = Studio::new(Opened::file(&there.path().join("sent.take")).unwrap());
    assert_eq!(reviewer.document.variants(), studio.document.variants());
    for (width, file) in [(3, "a.wav"), (4, "b.wav")] {
        reviewer.run([VariantCommand::Swap.into()], 0.0);
        assert_eq!(reviewer.document.timeline().values().grid().rows()[0].len(), width);
        assert_eq!(
            reviewer.document.timeline().values().sound(&file.into()).unwrap(),
            fs::read(here.path().join(file)).unwrap()
        );
    }
}

#[test]
fn saving_a_takes_values_over_a_tuning_keeps_its_comments_and_needs_its_whole_name() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("fight.toml"), "# Ours\n[player]\nspeed = 5 # brisk\n");
    opened(&path, text).apply(FileCommand::Chose(FilePurpose::SaveTake, folder.path().join("fight")));
    let mut studio = Studio::new(Opened::file(&folder.path().join("fight.take")).unwrap());
    studio.run([set("player.speed=6.5")], 0.0);
    for (name, expected) in [("fight", text.into()), ("fight.toml", text.replace('5', "6.5"))] {
        studio.apply(FileCommand::Chose(FilePurpose::SaveTuning, folder.path().join(name)));
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    }
}

#[test]
fn a_broken_map_does_not_stop_a_save() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("room.txt"), "...").unwrap();
    let mut studio = opened(&folder.path().join("fight.toml"), "arena.map = 'room.txt'");
    fs::write(folder.path().join("room.txt"), "###").unwrap();
    studio.run([set("player.speed=7"), FileCommand::Save.into()], 0.0);
    assert!(!studio.document.has_unsaved_changes());
}

#[test]
fn reloading_a_file_from_before_a_rename_keeps_what_was_fired() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("fight.toml"), "pilot = 'none'\neffects.own.scale = 0.5");
    let mut studio = opened(&path, text);
    studio.run([PlayCommand::Act(Act::Fire("own".into())).into()], 0.5);
    let recorded = studio.history().last_world().checksum();
    let rename = Restructure::Rename { family: Family::Effect, from: "own".into(), to: "mine".into() };
    studio.run([DocumentCommand::Restructure(rename, None).into(), FileCommand::Save.into()], 0.0);
    fs::write(&path, text).unwrap();
    studio.run([FileCommand::LookAtDisk.into()], 0.0);
    assert_eq!(studio.history().last_world().checksum(), recorded);
}

#[test]
fn of_two_studios_on_one_take_the_later_to_save_is_asked_and_can_keep_both() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared.take");
    let open = || {
        let mut studio = Studio::new(Opened::file(&path).unwrap());
        studio.transport(Playback::StopAt(Tick(0)), 0.0);
        studio
    };
    let note = |text: &str| [NoteCommand::Add, NoteCommand::Write(0, text.into())].map(Command::from);
    let mut author = Studio::new(Opened::defaults());
    author.run_for(2.0);
    author.apply(VariantCommand::Pin);
    let choose = |letter, why: &str| EvidenceCommand::Choose(Some((letter, why.into()))).into();
    author.apply(FileCommand::Chose(FilePurpose::SaveTake, path.clone()));

    let [mut first, mut second] = [open(), open()];
    first.run(note("too light"), 0.0);
    first.run([set("player.speed=8"), choose(Letter::B, "It is brisk.")], 0.0);
    first.apply(FileCommand::Save);
    first.apply(FileCommand::LookAtDisk);
    assert_eq!(first.question(), None, "its own save is no news");

    second.run(note("too slow").into_iter().chain([choose(Letter::A, "")]), 0.0);
    second.apply(FileCommand::LookAtDisk);
    assert_eq!(second.question(), Some(&Question::TakeChanged { saves: false }));
    second.apply(FileCommand::Cancel);
    second.apply(FileCommand::Save);
    assert_eq!(open().document.notes()[0].text, "too light", "nothing is written before the answer");
    second.apply(FileCommand::KeepBoth);

    let mut both = open();
    let texts: Vec<_> = both.document.notes().iter().map(|note| note.text.as_str()).collect();
    assert_eq!(
        (texts, both.tuning().player.speed),
        (vec!["too slow", "too light", "Chose B (player speed 8). It is brisk."], 4.2)
    );
    both.run([DocumentCommand::OpenBranch(2).into()], 0.0);
    assert_eq!(both.tuning().player.speed, 8.0);
}

#[test]
fn a_take_of_format_1_is_carried_over_as_an_unsaved_copy_with_its_notes_and_variants() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/samples/review.take");
    let mut studio = Studio::new(Opened::file(&path).unwrap());
    let summary = |studio: &Studio| (studio.document.notes().len(), studio.comparison.differences().len());
    let before = summary(&studio);
    assert!(studio.document.can_carry_over() && before.0 > 0 && before.1 > 0);
    studio.apply(FileCommand::Leave(Destination::CarryOver));
    let copy = &studio.document;
    assert!(!copy.can_carry_over() && copy.has_unsaved_take() && copy.origin().path.is_none());
    assert_eq!(summary(&studio), before);
}

#[test]
fn saving_the_chosen_variant_never_writes_over_a_teammates_change_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fight.toml");
    let mut studio = opened(&path, "");
    let [pin, swap] = [VariantCommand::Pin, VariantCommand::Swap].map(Command::from);
    let choose = EvidenceCommand::Choose(Some((Letter::B, String::new()))).into();
    studio.run([pin, set("dodge.distance=1"), choose, swap], 0.0);
    studio.apply(FileCommand::Chose(FilePurpose::SaveTuning, folder.path().join("wrong.take")));
    assert_eq!(studio.document.variants().played(), Some(Letter::A), "a refused save changes nothing");

    fs::write(&path, "player.speed = 7").unwrap();
    studio.apply(FileCommand::Save);
    assert_eq!(studio.question(), Some(&Question::Reload));
    studio.apply(FileCommand::TakeTheirs);
    studio.apply(FileCommand::Save);
    assert_eq!(Opened::file(&path).unwrap().origin.tuning.player.speed, 7.0);
}
