use egui::{Key as KeyCode, Modifiers};
use egui_kittest::kittest::Queryable;
use timewright_files::models::samples::Sample;

use crate::tests::Bench;

fn with_a_dropped_fighter() -> (Bench, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.glb"), Sample::fighter().glb()).unwrap();
    let mut bench = Bench::new("demo", 0.0);
    bench.studio().drop_files(&[folder.path().join("a.glb")]);
    bench.0.run_steps(3);
    (bench, folder)
}

#[test]
fn each_guess_is_changed_with_a_click_and_can_be_guessed_again() {
    let (mut bench, _folder) = with_a_dropped_fighter();
    for click in ["Hurt: Hit_A", "Hit_Pose", "Parts", "Axe", "Sword", "Weapon", "Hand.L"] {
        bench.click(click);
    }
    let model = &bench.tuning().models["a"];
    assert_eq!((&model.hurt, &model.weapon), (&Some("Hit_Pose".into()), &Some("Hand.L".into())));
    assert_eq!(model.hidden, Some(vec!["Sword".into()]));
    bench.click("Hurt: Hit_Pose");
    bench.click("Guess again");
    assert!(bench.0.query_by_label("Hurt: Hit_A").is_some());
    bench.click("Done");
    assert!(bench.studio().question().is_none() && bench.tuning().player.model.is_some());
}

#[test]
fn the_contact_is_marked_on_the_clips_lane_and_the_lunge_is_copied_from_the_clip() {
    let (mut bench, _folder) = with_a_dropped_fighter();
    bench.click("Done");
    bench.press(Modifiers::COMMAND, KeyCode::M);
    let contact =
        |bench: &Bench| bench.tuning().attacks["heavy"].clip_active.unwrap().map(|end| end.flicks().frames());
    bench.drag("Drag the start of attacks.heavy.clip_active", &[0.5, -2.0, -5.0]);
    let [from, to] = contact(&bench);
    assert!(from < 46 && (52..=56).contains(&to), "the guess was from 48: {from} to {to}");
    bench.drag("Drag attacks.heavy.clip_active", &[0.5, 5.0, 40.0]);
    assert_eq!(contact(&bench), [96 - (to - from), 96], "it stops at the end of the clip");
    bench.click("Copy lunge of heavy");
    assert!((bench.tuning().attacks["heavy"].lunge - 0.575).abs() < 0.006);
}

#[test]
fn a_joints_bone_and_a_materials_texture_are_chosen_with_clicks() {
    let (mut bench, folder) = with_a_dropped_fighter();
    std::fs::write(folder.path().join("red.tga"), timewright_files::models::samples::TGA).unwrap();
    bench.studio().drop_files(&[folder.path().join("red.tga")]);
    bench.0.run_steps(3);
    for click in ["Bones", "Chest", "Root", "Textures", "Material 1", "red.tga"] {
        bench.click(click);
    }
    let model = &bench.tuning().models["a"];
    assert_eq!(
        serde_json::json!(model.bones),
        serde_json::json!([{ "joint": "chest", "bone": "Root", "clip_file": null }])
    );
    assert_eq!(
        Vec::from_iter(model.textures.iter().map(|own| own.material.clone())),
        [Some("Material 1".into())]
    );
}

#[test]
fn the_gap_between_the_blade_and_the_reach_is_closed_with_a_click() {
    let (mut bench, _folder) = with_a_dropped_fighter();
    bench.click("Done");
    bench.press(Modifiers::COMMAND, KeyCode::M);
    bench.click("Close the gap of attacks.heavy.reach");
    let heavy = bench.tuning().attacks["heavy"].clone();
    assert!(heavy.reach < 0.7 && (heavy.reach + heavy.lunge - 2.15).abs() < 0.011, "{heavy:?}");
    assert!(bench.0.query_by_label("Close the gap of attacks.heavy.reach").is_none());
}
