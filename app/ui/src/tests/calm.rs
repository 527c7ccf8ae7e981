//! What keeps the window calm: few controls at first, buttons that stay put, filters, and one question about the name.

use egui::{Key as KeyCode, Modifiers};
use egui_kittest::kittest::Queryable;
use timewright_sim::tuning::Scenery;
use timewright_studio::testing::set;

use super::Bench;

#[test]
fn the_first_jobs_are_on_show_and_the_rest_is_one_menu_away() {
    let mut bench = Bench::new("demo", 0.0);
    let pages = |bench: &Bench| bench.0.query_all_by_label_contains(" page").count();
    assert!(
        ["Time page", "QTEs page", "Moves page", "Variants page", "Notes page"]
            .iter()
            .all(|page| bench.shows(page))
    );
    assert!(pages(&bench) == 6 && !bench.shows("Paint walls") && bench.shows("World clock"));
    bench.click("Moves page");
    assert!(!bench.shows("World clock"), "the scale is explained beside the layers");
    bench.click("More pages");
    assert_eq!(pages(&bench), 6 + 9);
}

#[test]
fn add_a_track_stays_where_it_is() {
    let mut bench = Bench::new("brief", 0.0);
    let add_twice = |bench: &mut Bench, button: &str| {
        let place = bench.0.get_by_label(button).rect();
        for kind in ["Add roll", "Add ring"] {
            bench.click(button);
            bench.click(kind);
            assert_eq!(bench.0.get_by_label(button).rect(), place, "{button}");
        }
    };
    ["Moves page", "stack heavy_hit"].into_iter().for_each(|name| bench.click(name));
    add_twice(&mut bench, "Add a track to heavy_hit");
    bench.click("Edit the move heavy");
    add_twice(&mut bench, "Add a track");
}

#[test]
fn a_new_move_is_named_put_on_a_button_and_found_again_in_a_long_list() {
    let mut bench = Bench::new("demo", 0.0);
    (0..12).for_each(|nth| bench.studio().apply(set(&format!("attacks.spare_{nth}={{}}"))));
    bench.press(Modifiers::COMMAND, KeyCode::M);
    ["All moves", "Add a move"].into_iter().for_each(|name| bench.click(name));
    bench.enter("bash");
    bench.click("Put bash on skill_2");
    assert_eq!(bench.tuning().player.skill_2, Some("bash".into()));
    bench.click("All moves");
    bench.0.event(egui::Event::Text("RE_1".into()));
    bench.0.run_steps(2);
    assert_eq!(bench.0.query_all_by_label_contains("Move spare").count(), 3);
    bench.enter("1");
    assert_eq!(bench.studio().move_room().unwrap().drill().attack.as_str(), "spare_11");
}

#[test]
fn a_name_is_asked_once() {
    let mut bench = Bench::new("demo", 1.0);
    ["Notes page", "Name to sign with"].into_iter().for_each(|name| bench.click(name));
    bench.enter("Ada");
    bench.click("Add a note");
    assert!(bench.studio().document.notes()[0].author == "Ada" && !bench.shows("Sign as"));
    bench.enter("Too soft");
    bench.0.state_mut().1.share_dialog =
        Some(crate::share::dialog::ShareDialog::new(&bench.0.state().0, true));
    bench.0.run_steps(3);
    assert!(bench.shows("Change your name"));
}

#[test]
fn a_duel_is_one_click_and_so_is_the_way_back() {
    let mut bench = Bench::new("demo", 3.0);
    let before = bench.tuning().clone();
    let living = |bench: &mut Bench| {
        bench.studio().run_for(1.5);
        bench.0.run_steps(2);
        let enemies = bench.studio().world().expect_fight().enemies().iter();
        enemies
            .filter(|enemy| {
                enemy.is_solid() && matches!(enemy.breed, timewright_sim::world::Breed::Zombie(_))
            })
            .count()
    };
    bench.click("Duel");
    assert_eq!((living(&mut bench), bench.tuning().look.stage), (1, Scenery::Neutral));
    bench.click("Duel");
    assert!(living(&mut bench) > 1 && *bench.tuning() == before);
}

#[test]
fn a_linked_game_with_no_values_is_not_met_by_a_blank_page() {
    let mut bench = Bench::new("demo", 0.0);
    let mut game = bench.studio().link_a_probe();
    bench.0.run_steps(3);
    assert!(bench.shows("no values of its own"));
    bench.studio().hear(&mut game, &[r#"{"value": "jump_height", "default": 4}"#], 0.1);
    bench.0.run_steps(3);
    assert!(bench.shows("game.jump_height") && !bench.shows("no values of its own"));
}
