//! Models in the studio: dropping, casting, reloading, saving and recovering.

use std::path::{Path, PathBuf};
use std::time::Duration;

use timewright_export::Engine;
use timewright_files::models::samples::Sample;
use timewright_playback::Wearer;
use timewright_sim::tuning::Family;

use crate::DocumentCommand::Undo;
use crate::testing::{set, studio};
use crate::*;

fn put(folder: &Path, name: &str, sample: &Sample) -> PathBuf {
    std::fs::write(folder.join(name), sample.glb()).unwrap();
    folder.join(name)
}

impl Studio {
    fn players_clips(&self) -> Vec<String> {
        self.cast().player(self.tuning()).clips().map(|(_, clip)| clip.name.clone()).collect()
    }

    fn look_again(&mut self) {
        self.apply(FileCommand::LookAtDisk);
        self.finish_reading_models();
    }
}

#[test]
fn a_dropped_character_is_cast_in_one_step_and_its_clip_files_join_it_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    let mut clips = Sample::skeleton();
    clips.add_run("mixamo.com");
    clips.tree["nodes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|node| node["name"] = format!("mixamorig:{}", node["name"].as_str().unwrap()).into());
    let files =
        [put(folder.path(), "Walking.glb", &clips), put(folder.path(), "Sir Knight.glb", &Sample::fighter())];
    let mut studio = studio();
    studio.run_for(1.0);
    let checksum = studio.world().checksum();
    studio.drop_files(&files[..1]);
    assert!(studio.notice().unwrap().text.contains("drop the character first"));
    studio.drop_files(&files);
    studio.run_for(1.0);
    assert_eq!(
        (studio.question(), studio.world().checksum()),
        (Some(&Question::Cast("sir".into())), checksum)
    );
    let audition = studio.audition().unwrap();
    let walk = audition.cards.iter().find(|card| card.title == "Walk").unwrap().cue.unwrap();
    assert_eq!(
        (&*audition.character.clip(walk.clip).name, audition.wearers),
        ("Walking", vec![Wearer::Player])
    );

    studio.apply(CastCommand::Wear(Wearer::Zombie("brute".into())));
    assert!(studio.tuning().player.model.is_none() && studio.tuning().zombies.kinds["brute"].model.is_some());
    for family in [Family::Dummy, Family::Prop] {
        studio.apply(CastCommand::WearNew(family));
        studio.apply(Playback::Step { forward: true });
        studio.run_for(0.0);
        let frame = timewright_present::stage::Stage::default().frame(
            &studio.moment().fight().expect("it is a fight"),
            &studio.shown_view(),
            1.5,
        );
        assert_eq!(frame.wearers.len(), 1, "{family:?}: {:?}", studio.notice());
    }
    studio.apply(CastCommand::Remove);
    assert!(studio.tuning().models.is_empty() && studio.question().is_none());
    studio.run_for(0.0);
    files.iter().for_each(|file| std::fs::remove_file(file).unwrap());
    studio.apply(Undo);
    studio.finish_reading_models();
    assert!(studio.cast().named(Some(&"sir".into()), studio.tuning()).is_some(), "undo needs no file");
}

#[test]
fn a_dropped_texture_goes_where_the_model_lacks_it_and_travels_in_the_take() {
    let folder = tempfile::tempdir().unwrap();
    ["models", "textures"].iter().for_each(|name| std::fs::create_dir(folder.path().join(name)).unwrap());
    let [model, texture] = ["models/plank.fbx", "textures/Wood.tga"].map(|name| folder.path().join(name));
    std::fs::write(&model, timewright_files::models::samples::FBX).unwrap();
    std::fs::write(&texture, timewright_files::models::samples::TGA).unwrap();
    let mut studio = studio();
    let remarks =
        |studio: &Studio| Vec::from_iter(studio.cast().remarks(studio.tuning()).into_iter().map(|own| own.1));
    studio.drop_files(&[model]);
    assert!(remarks(&studio).concat().contains("wood.png is missing"));
    studio.drop_files(std::slice::from_ref(&texture));
    studio.run_for(0.0);
    let take = folder.path().join("plank.take");
    studio.apply(FileCommand::Chose(FilePurpose::SaveTake, take.clone()));
    std::fs::remove_file(texture).unwrap();
    let mut studio = Studio::new(Opened::file(&take).unwrap());
    studio.finish_reading_models();
    let worn = studio.cast().player(studio.tuning());
    assert!(remarks(&studio).is_empty() && worn.wardrobe.materials[0].textures[0].is_some());
}

#[test]
fn a_damaged_drop_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.glb"), &Sample::fighter().glb()[..900]).unwrap();
    let mut studio = studio();
    studio.drop_files(&[folder.path().join("cut.glb")]);
    assert!(studio.notice().unwrap().text.contains("cut short") && studio.document.undo_label().is_none());
}

#[test]
fn a_model_reloads_when_it_is_saved_and_a_broken_save_keeps_the_last_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let tuning = folder.path().join("game.toml");
    std::fs::write(&tuning, "models.a.file = 'a.glb'\nplayer.model = 'a'").unwrap();
    let mut studio = Studio::new(Opened::file(&tuning).unwrap());
    studio.finish_reading_models();
    assert!(studio.notice().unwrap().is_problem && studio.cast().player(studio.tuning()).is_built_in());
    let mut sample = Sample::fighter();
    let path = put(folder.path(), "a.glb", &sample);
    studio.look_again();
    assert!(studio.watched_files().contains(&path) && studio.notice().is_none());
    let first = studio.players_clips();
    sample.add_run("Sprint");
    put(folder.path(), "a.glb", &sample);
    studio.look_again();
    assert_eq!(studio.players_clips().len(), first.len() + 1);
    std::fs::write(&path, "half").unwrap();
    studio.look_again();
    assert!(studio.notice().unwrap().is_problem && studio.players_clips().len() == first.len() + 1);
    studio.apply(Undo);
    studio.finish_reading_models();
    assert_eq!(studio.players_clips(), first);
}

#[test]
fn a_save_waits_for_the_model_and_the_take_then_needs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = put(folder.path(), "a.glb", &Sample::fighter());
    let mut studio = Studio::new(Opened::file(&path).unwrap());
    let [early, whole] = ["early.take", "whole.take"].map(|name| folder.path().join(name));
    timewright_files::save_take(&early, &studio.to_take(), None).unwrap();
    studio.apply(FileCommand::Chose(FilePurpose::SaveTake, whole.clone()));
    let wears_it = |take: &Path| {
        let mut studio = Studio::new(Opened::file(take).unwrap());
        studio.finish_reading_models();
        !studio.cast().player(studio.tuning()).is_built_in()
    };
    assert!(!wears_it(&early), "a take opens no other file");
    std::fs::remove_file(path).unwrap();
    assert!(wears_it(&whole));
}

#[test]
fn recovery_writes_a_model_once_and_brings_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = put(folder.path(), "a.glb", &Sample::fighter());
    let mut studio = studio();
    studio.drop_files(std::slice::from_ref(&path));
    let root = folder.path().join("recovery");
    let mut recovery = storage::recovery::Recovery::start(&root).unwrap();
    let written = || {
        let run = std::fs::read_dir(&root).unwrap().next().unwrap().unwrap().path();
        let files = std::fs::read_dir(run).unwrap().map(|entry| entry.unwrap().path());
        files.filter(|file| timewright_files::has_extension(file, "content")).collect::<Vec<_>>()
    };
    let mut keep = || {
        recovery.leave_behind(&studio.document, Default::default());
        recovery.finish_copy();
    };
    keep();
    let [content] = &written()[..] else { panic!("one model, so one file") };
    let long_ago = std::time::SystemTime::UNIX_EPOCH + Duration::from_secs(1000);
    std::fs::File::options().write(true).open(content).unwrap().set_modified(long_ago).unwrap();
    keep();
    assert_eq!(std::fs::metadata(content).unwrap().modified().unwrap(), long_ago);
    drop(recovery);
    std::fs::remove_file(path).unwrap();
    let mut studio =
        Studio::new(storage::recovery::Recovery::start(&root).unwrap().open_leftover().unwrap().unwrap());
    studio.finish_reading_models();
    assert!(studio.players_clips().contains(&"Attack_Chop".into()));
}

#[test]
fn the_page_of_changes_tells_the_animator_which_frames_to_move() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = Studio::new(Opened::file(&put(folder.path(), "a.glb", &Sample::fighter())).unwrap());
    for setting in [
        "attacks.heavy.clip_active=0.7s, 0.9s",
        "attacks.heavy.startup=12f",
        "attacks.heavy.windup_ease=InQuad",
    ] {
        studio.apply(set(setting));
    }
    studio.apply(FileCommand::Chose(FilePurpose::Engine(Engine::Unity), folder.path().join("game")));
    let page = std::fs::read_to_string(folder.path().join("game/changes.txt")).unwrap();
    let heavy = "heavy: Attack_Chop, at 30 frames a second\n    contact starts: frame 21 → 6\n    contact ends: frame 27 → ";
    assert!(page.contains(heavy) && page.contains("the wind-up is spaced by InQuad"), "{page}");
}

#[test]
fn a_model_that_was_opened_before_the_first_save_is_named_from_where_the_project_is_saved() {
    let root = tempfile::tempdir().unwrap();
    let [art, feel, moved] = ["game/art", "game/feel", "moved"].map(|name| root.path().join(name));
    [&art, &feel].into_iter().for_each(|folder| std::fs::create_dir_all(folder).unwrap());
    let path = put(&art, "a.glb", &Sample::fighter());
    let mut dropped = Studio::new(Opened::defaults());
    dropped.apply(FileCommand::Leave(Destination::Open(path.clone())));
    for (name, mut studio) in [("dropped", dropped), ("opened", Studio::new(Opened::file(&path).unwrap()))] {
        studio.finish_reading_models();
        studio.run([crate::testing::set("player.speed=7"), VariantCommand::Pin.into()], 0.0);
        studio.apply(FileCommand::Chose(FilePurpose::SaveTuning, feel.join(name)));
        assert!(!studio.document.has_unsaved_changes() && studio.comparison.differences().is_empty());
        studio.run([Undo.into(), Undo.into()], 0.0);
        assert!(studio.tuning().files().map(|own| own.as_str()).eq(["../art/a.glb"]), "{name}");
    }
    std::fs::rename(root.path().join("game"), &moved).unwrap();
    for name in ["feel/dropped.toml", "feel/opened.toml"] {
        Opened::file(&moved.join(name)).unwrap().read_models().unwrap();
    }
}

#[test]
fn a_reviews_tuning_saved_over_the_projects_keeps_the_projects_paths() {
    let root = tempfile::tempdir().unwrap();
    let [art, tuning, sent] = ["art", "game.toml", "review.take"].map(|name| root.path().join(name));
    std::fs::create_dir(&art).unwrap();
    put(&art, "a.glb", &Sample::fighter());
    let project = "player.model = 'a'\nmodels.a.file = 'art/a.glb'\n";
    std::fs::write(&tuning, project).unwrap();
    let mut studio = Studio::new(Opened::file(&tuning).unwrap());
    studio.finish_reading_models();
    studio.run([crate::testing::set("player.speed=7")], 0.0);
    std::fs::write(&sent, studio.to_take().for_sending(false).to_bytes().unwrap()).unwrap();

    let mut teammate = Studio::new(Opened::file(&sent).unwrap());
    teammate.apply(FileCommand::Chose(FilePurpose::SaveTuning, tuning.clone()));
    let saved = std::fs::read_to_string(&tuning).unwrap();
    assert!(saved.contains("'art/a.glb'") && saved.contains("speed = 7"), "{saved}");
}

#[test]
fn a_take_keeps_no_model_that_nobody_wears_and_reads_none_that_a_variant_only_names() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "a.glb", &Sample::fighter());
    let [tuning, take] = ["game.toml", "game.take"].map(|name| folder.path().join(name));
    std::fs::write(&tuning, "models.a.file = 'a.glb'").unwrap();
    let mut studio = Studio::new(Opened::file(&tuning).unwrap());
    studio.apply(FileCommand::Chose(FilePurpose::SaveTake, take.clone()));
    assert!(timewright_files::take_at(&take).unwrap().values().model(&"a.glb".into()).is_none());

    // Saved before its model was read, as someone else's take may be.
    std::fs::write(&tuning, "").unwrap();
    let mut studio = Studio::new(Opened::file(&tuning).unwrap());
    let dressing = ["models.a.file=a.glb", "player.model=a"].map(crate::testing::set);
    let [pin, swap] = [VariantCommand::Pin, VariantCommand::Swap].map(Command::from);
    [pin].into_iter().chain(dressing).chain([swap.clone()]).for_each(|command| studio.apply(command));
    std::fs::write(&take, studio.to_take().to_bytes().unwrap()).unwrap();
    let mut studio = Studio::new(Opened::file(&take).unwrap());
    studio.apply(swap);
    studio.finish_reading_models();
    assert!(studio.tuning().player.model.is_some() && studio.cast().player(studio.tuning()).is_built_in());
    assert!(studio.notice().unwrap().text.contains("does not hold a.glb"));
}

#[test]
fn the_baseline_and_each_trial_hold_the_model_that_they_wear() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.glb", "b.glb", "c.glb"].map(|name| put(folder.path(), name, &Sample::fighter()));
    let other = "models.hero.file=b.glb".parse::<timewright_sim::tuning::Setting>().unwrap().0;
    let mut opened = Opened::file(&paths[0]).unwrap().with(&[other]).unwrap();
    opened.read_models().unwrap();
    assert!(opened.baseline.model(&"a.glb".into()).is_some());
    let mut studio = Studio::new(opened);
    studio.apply(VariantCommand::Try("models.hero.file=b.glb,c.glb".parse().unwrap()));
    studio.finish_reading_models();
    assert!(studio.document.variants().others().all(|(_, other)| other.model(&"c.glb".into()).is_some()));
}
