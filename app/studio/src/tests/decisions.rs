//! From the baseline, through the decision, to what is handed over.

use std::path::Path;

use timewright_export::Engine;
use timewright_sim::take::Letter;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Family, Restructure};
use timewright_sim::world::{Event, EventKind};

use crate::DocumentCommand::{OpenBranch, Undo};
use crate::testing::set;
use crate::*;

/// Each edit, its key in `changes.txt`, and what the page says of it.
const EDITS: [[&str; 3]; 4] = [
    ["attacks.heavy.startup=25f", "attacks.heavy.startup", "heavy: startup 19 f → 25 f"],
    [
        "feedback.heavy_hit={ on = 'hit heavy', tracks = [{ kind = 'zoom', amount = 0.25, duration = '26f' }] }",
        "feedback.heavy_hit.tracks.0",
        "heavy hit: added a zoom, 0.25 for 26 f",
    ],
    ["player.speed=5", "player.speed", "player: speed 4.2 → 5"],
    ["look.rain=0", "look.rain", "look: rain 0.5 → 0"],
];

/// With those edits and four hit-stops, of which C is chosen and B is being played.
fn decided() -> Studio {
    let mut studio = Studio::new(Opened::defaults());
    studio.run_for(1.0);
    studio.run([Playback::StopAt(Tick(0)).into(), VariantCommand::Pin.into()], 0.0);
    studio.run(EDITS.map(|[edit, ..]| set(edit)), 0.0);
    studio.run(
        [
            VariantCommand::Try("effects.hit_heavy.duration=5f,9f,14f,20f".parse().unwrap()).into(),
            EvidenceCommand::Choose(Some((Letter::C, "It lands".into()))).into(),
        ],
        0.0,
    );
    assert_eq!(studio.document.variants().played(), Some(Letter::B));
    studio
}

/// `changes.txt`, and the exported length of the heavy hit-stop in frames.
fn exported(studio: &mut Studio, folder: &Path) -> (String, f64) {
    studio.apply(FileCommand::Chose(FilePurpose::Engine(Engine::Json), folder.into()));
    let [changes, data] =
        ["changes.txt", "tuning.json"].map(|name| std::fs::read_to_string(folder.join(name)).unwrap());
    let data: serde_json::Value = serde_json::from_str(&data).unwrap();
    (changes, (60.0 * data["effects"]["hit_heavy"]["duration"].as_f64().unwrap()).round())
}

#[test]
fn a_reopened_take_hands_over_the_chosen_variant_with_exactly_the_changes_from_its_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let [take, game, page] = ["fight.take", "game", "page"].map(|name| folder.path().join(name));
    decided().apply(FileCommand::Chose(FilePurpose::SaveTake, take.clone()));
    let mut studio = Studio::new(Opened::file(&take).unwrap());

    let (changes, frames) = exported(&mut studio, &game);
    let keys: Vec<_> = changes.split("\n\n").skip(2).filter_map(|change| change.lines().next()).collect();
    assert_eq!(
        (keys, frames),
        (["effects.hit_heavy.duration"].into_iter().chain(EDITS.map(|own| own[1])).collect(), 14.0)
    );
    assert!(changes.contains("0.15 s, 9 f → 0.233 s, 14 f") && !changes.contains("edited"), "{changes}");

    studio.write_page([Flicks::ZERO, Flicks::FRAME], true, &page);
    let page = std::fs::read_to_string(page.join("index.html")).unwrap();
    let listed: Vec<_> =
        page.split("<li ").skip(1).filter_map(|item| item.split(['>', '<']).nth(1)).map(str::trim).collect();
    assert_eq!(
        listed,
        ["hit_heavy: duration 9 f → 14 f"].into_iter().chain(EDITS.map(|own| own[2])).collect::<Vec<_>>()
    );
}

#[test]
fn every_variant_on_a_page_begins_on_the_same_moment_late_in_the_take() {
    let (mut studio, folder) = (Studio::new(Opened::defaults()), tempfile::tempdir().unwrap());
    studio.run_for(8.0);
    studio.transport(Playback::StopAt(Tick(0)), 0.0);
    let choose = EvidenceCommand::Choose(Some((Letter::B, String::new()))).into();
    studio
        .run([VariantCommand::Try("effects.hit_light.duration=5f,20f".parse().unwrap()).into(), choose], 0.0);
    let is_hit = |event: &&Event| event.kind == EventKind::Hit && event.name == Some("light".into());
    let hits: Vec<_> = studio.history().events().iter().filter(is_hit).map(|event| event.real).collect();
    let last = *hits.last().unwrap();
    assert!(last - hits[0] > Flicks::SECOND);

    studio.write_page([last - Flicks::from_frames(2), last + Flicks::from_frames(4)], true, folder.path());
    let page = std::fs::read_to_string(folder.path().join("index.html")).unwrap();
    let curves = page.split("points=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let stops: Vec<_> =
        curves.map(|points| points.split(' ').position(|point| !point.ends_with(",12.0"))).collect();
    assert!(stops.len() == 2 && stops[0] > Some(0) && stops[0] == stops[1], "{stops:?}");
}

#[test]
fn a_tunings_file_gets_the_chosen_variant_whichever_was_playing() {
    let (mut studio, folder) = (decided(), tempfile::tempdir().unwrap());
    let path = folder.path().join("feel.toml");
    studio.apply(FileCommand::Chose(FilePurpose::SaveTuning, path.clone()));
    let saved = std::fs::read_to_string(path).unwrap();
    assert!(saved.contains("14f") && !studio.document.has_unsaved_changes(), "{saved}");
    assert_eq!(studio.document.variants().letters().count(), 4);
    assert!(studio.notice().unwrap().text.starts_with("Saved C, the chosen variant, as "));
}

#[test]
fn the_decision_outlasts_another_try_says_when_it_is_edited_and_goes_with_its_variant() {
    let (mut studio, folder) = (decided(), tempfile::tempdir().unwrap());
    studio.run([VariantCommand::Try("dodge.distance=1,2,3".parse().unwrap()).into()], 0.0);
    let (changes, frames) = exported(&mut studio, folder.path());
    assert!(frames == 14.0 && !changes.contains("dodge"), "{changes}");

    studio.run([VariantCommand::Keep(Letter::C).into(), set("effects.hit_heavy.duration=15f")], 0.0);
    studio.run([VariantCommand::Add.into(), set("effects.hit_heavy.duration=30f")], 0.0);
    let (changes, frames) = exported(&mut studio, folder.path());
    let edited = "C has been edited since it was chosen (hit_heavy: duration 14 f → 15 f).";
    assert!(frames == 15.0 && changes.contains(edited), "{changes}");
    assert_eq!(studio.notice().unwrap().help.as_deref(), Some(edited));
    studio.run([EvidenceCommand::Approve.into()], 0.0);
    assert!(!exported(&mut studio, folder.path()).0.contains("edited"));

    studio.run([VariantCommand::Remove(Letter::C).into()], 0.0);
    assert!(studio.document.evidence().decision.is_none() && exported(&mut studio, folder.path()).1 == 30.0);
    studio.run([Undo.into()], 0.0);
    assert_eq!(studio.document.evidence().decision.as_ref().unwrap().why, "It lands");
}

#[test]
fn the_chosen_variant_is_not_pinned_over_and_comes_along_to_any_branch() {
    let (mut studio, folder) = (Studio::new(Opened::defaults()), tempfile::tempdir().unwrap());
    studio.run_for(1.0);
    studio.run([Playback::StopAt(Tick(30)), Playback::PlayOn].map(Command::from), 0.2);
    studio.transport(Playback::StopAt(Tick(0)), 0.0);
    let choose = EvidenceCommand::Choose(Some((Letter::B, String::new()))).into();
    studio.run(
        [
            VariantCommand::Pin.into(),
            set("effects.hit_heavy.duration=14f"),
            choose,
            VariantCommand::Swap.into(),
        ],
        0.0,
    );
    for command in [
        Command::from(VariantCommand::Pin),
        OpenBranch(1).into(),
        VariantCommand::Keep(Letter::B).into(),
        OpenBranch(2).into(),
    ] {
        studio.run([command.clone()], 0.0);
        let (changes, frames) = exported(&mut studio, folder.path());
        assert!(frames == 14.0 && changes.contains("the one that was chosen.\n\n"), "{command:?}: {changes}");
        if command == OpenBranch(1).into() {
            assert_eq!(studio.document.variants().name(Letter::A), "this branch's B");
        }
    }
}

#[test]
fn only_the_designer_replaces_the_baseline_and_it_plays_beside_the_rest() {
    let (mut studio, folder) = (decided(), tempfile::tempdir().unwrap());
    studio.apply(FileCommand::Chose(FilePurpose::SaveTuning, folder.path().join("fight")));
    studio.run([ViewCommand::ShowBaseline(true).into()], 0.0);
    let speeds = |studio: &Studio| {
        Vec::from_iter(studio.tiles().iter().map(|tile| tile.moment.now.tuning().player.speed))
    };
    assert_eq!(speeds(&studio), [4.2, 5.0, 5.0, 5.0, 5.0]);
    studio.run([VariantCommand::Clear.into(), ViewCommand::ShowBeside(Some(Default::default())).into()], 0.0);
    assert_eq!(speeds(&studio), [4.2, 5.0]);
    for (command, speed) in [(VariantCommand::SetBaseline.into(), 5.0), (Undo.into(), 4.2)] {
        studio.run([command], 0.0);
        assert_eq!(speeds(&studio), [speed, 5.0]);
    }
}

#[test]
fn a_renamed_entry_is_reset_to_what_it_had_in_the_baseline() {
    let mut studio = Studio::new(Opened::defaults());
    studio.run([set("effects.crunch={ scale = 0.1 }"), VariantCommand::SetBaseline.into()], 0.0);
    studio.run([VariantCommand::Pin.into()], 0.0);
    let rename = Restructure::Rename { family: Family::Effect, from: "crunch".into(), to: "smash".into() };
    crate::edits::restructure(&mut studio, rename, &[]).unwrap();
    studio.run([set("effects.smash.scale=0.3")], 0.0);
    assert_eq!(studio.comparison.baseline_tree()["effects"]["smash"]["scale"], 0.1);
    studio.run([VariantCommand::SetBaseline, VariantCommand::Swap].map(Command::from), 0.0);
    assert_eq!(studio.comparison.baseline_tree()["effects"]["crunch"]["scale"], 0.3);
}
