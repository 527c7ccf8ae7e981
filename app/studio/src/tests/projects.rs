//! An opened Godot game, from its recording to its files.

use timewright_analysis::{Feel, Measure};
use timewright_base::changes::changes;
use timewright_files::Opened;
use timewright_playback::{Lineup, Sweep};
use timewright_sim::take::{Letter, Take, Timeline};
use timewright_sim::time::Tick;

use crate::DocumentCommand::{EndGesture, Undo};
use crate::testing::{edit, set, settle, with_a_take};
use crate::*;

const JUMP_SPEED: &str = "game.field.tscn:Hero:jump_speed";

/// Of both jumps, in centimetres. `None` if the game has not played its values.
fn heights(timeline: &Timeline) -> Option<Vec<f64>> {
    let mut own = timeline.clone();
    own.catch_up(Tick(u32::MAX));
    let feel = Feel::of(own.history(), Tick(0)..own.history().end())?;
    Some(
        feel.motions
            .iter()
            .filter_map(|motion| Some((100.0 * Measure::Height.of(motion)?).round()))
            .collect(),
    )
}

#[test]
fn a_drag_gets_a_ghost_and_then_a_pass_which_changes_only_the_loop_and_an_undo_needs_none() {
    let (mut studio, _folder) = with_a_take();
    assert_eq!(studio.project().unwrap().verdict(), Some(None));
    studio.apply(set("game.hero.gd:gravity.y=-40"));
    settle(&mut studio);
    let ghost = studio.ghosts().played.expect("it is drawn during the drag").capture();
    let height = Feel::of_game(ghost, studio.tick_rate(), studio.measured_span()).measure(Measure::Height);
    assert_eq!(
        (height.map(|own| (100.0 * own).round()), heights(studio.document.timeline())),
        (Some(87.0), None)
    );
    studio.apply(EndGesture);
    settle(&mut studio);
    assert_eq!(heights(studio.document.timeline()), Some(vec![167.0, 87.0]));
    studio.apply(Undo);
    assert_eq!(heights(studio.document.timeline()), Some(vec![167.0; 2]));
}

#[test]
fn each_variant_is_a_pass_that_the_take_keeps_and_all_mean_the_same_once_one_is_written_back() {
    let (mut studio, folder) = with_a_take();
    let sweep = Sweep::new(edit(&format!("{JUMP_SPEED}=0")).key, "6,8,10").unwrap();
    studio.apply(VariantCommand::Try(sweep));
    studio.apply(EvidenceCommand::Choose(Some((Letter::C, String::new()))));
    settle(&mut studio);
    let sides = |studio: &Studio| {
        let take = Take::from_bytes(&studio.to_take().for_sending(false).to_bytes().unwrap()).unwrap();
        let Opened { timeline, review, baseline, .. } = Opened::shared(take, String::new()).unwrap();
        let lineup = Lineup::of(&timeline, &review.variants).unwrap().with_baseline(&baseline).unwrap();
        Vec::from_iter(lineup.sides.iter().map(|side| heights(side).map(|both| both[0])))
    };
    assert_eq!(sides(&studio), [167.0, 95.0, 167.0, 258.0].map(Some));

    studio.run([ProjectCommand::ProposeWriteBack.into(), ProjectCommand::WriteBack.into()], 0.0);
    assert!(std::fs::read_to_string(folder.path().join("field.tscn")).unwrap().contains("jump_speed = 10.0"));
    // A new value has the changed game played again under all of them.
    studio.run([VariantCommand::Add.into(), set(&format!("{JUMP_SPEED}=4")), EndGesture.into()], 0.0);
    settle(&mut studio);
    assert_eq!(sides(&studio), [167.0, 95.0, 167.0, 258.0, 43.0].map(Some));
    let [old, new] =
        [&studio.document.baseline().tuning, &studio.document.variants().get(Letter::C).unwrap().tuning];
    let [old, new] = [old, new].map(|tuning| studio.document.timeline().as_played(tuning));
    assert_eq!(
        Vec::from_iter(changes(&old, &new).iter().map(ToString::to_string)),
        ["Hero: jump_speed 8 → 10"]
    );
}

#[test]
fn playing_again_keeps_the_last_recording_as_a_branch_and_leaving_the_playhead_ends_the_game() {
    let (mut studio, _folder) = with_a_take();
    studio.apply(ProjectCommand::Play);
    studio.hear_until(|studio| studio.game().is_some() && studio.history().end() > Tick(60));
    studio.apply(Playback::StopAt(Tick(10)));
    settle(&mut studio);
    assert!(studio.link().is_none() && studio.project().unwrap().verdict() == Some(None));
    assert_eq!(heights(studio.document.timeline()), Some(Vec::new()));
    studio.run(
        [DocumentCommand::OpenBranch(1).into(), set(&format!("{JUMP_SPEED}=6")), EndGesture.into()],
        0.0,
    );
    settle(&mut studio);
    assert_eq!(heights(studio.document.timeline()), Some(vec![95.0; 2]));
}

#[test]
fn an_undo_after_writing_back_leads_to_the_number_that_the_game_had() {
    let (mut studio, _folder) = with_a_take();
    studio.apply(LoopCommand::Clear);
    studio.run([set(&format!("{JUMP_SPEED}=10")), EndGesture.into()], 0.0);
    settle(&mut studio);
    studio.run([ProjectCommand::ProposeWriteBack.into(), ProjectCommand::WriteBack.into()], 0.0);
    studio.run([Undo.into(), set("game.eye.gd:catch_up=0.2"), EndGesture.into()], 0.0);
    settle(&mut studio);
    assert_eq!(heights(studio.document.timeline()), Some(vec![167.0; 2]));
}
