//! Repairs, following and variants, through the panels.

use egui::{Key as KeyCode, Modifiers};
use egui_kittest::kittest::Queryable;
use timewright_sim::time::Tick;
use timewright_sim::world::{Button, EventKind};
use timewright_studio::RepairCommand;

use super::Bench;

fn frames_of_heavies(bench: &mut Bench) -> Vec<i64> {
    let events = bench.studio().history().events().iter();
    let heavies =
        events.filter(|event| event.kind == EventKind::Attack && event.name == Some("heavy".into()));
    heavies
        .map(|event| (60.0 * event.real.seconds()).round() as i64)
        .take_while(|&frame| frame < 100)
        .collect()
}

#[test]
fn a_press_is_added_nudged_dragged_deleted_and_brought_back() {
    let mut bench = Bench::new("demo", 3.0);
    bench.studio().apply(RepairCommand::Press(Button::Heavy, Tick(4)));
    bench.0.run_steps(2);
    assert_eq!(frames_of_heavies(&mut bench), [2]);
    bench.press(Modifiers::NONE, KeyCode::CloseBracket);
    assert_eq!(frames_of_heavies(&mut bench), [3]);
    bench.drag("Heavy at frame 3", &[0.5, 1.5, 2.5]);
    let dragged = frames_of_heavies(&mut bench);
    assert!((15..30).contains(&dragged[0]), "{dragged:?}");
    bench.press(Modifiers::NONE, KeyCode::Delete);
    assert_eq!(frames_of_heavies(&mut bench), [0_i64; 0]);
    for expected in [dragged, vec![3]] {
        bench.press(Modifiers::COMMAND, KeyCode::Z);
        assert_eq!(frames_of_heavies(&mut bench), expected);
    }
    assert!(bench.studio().document.has_unsaved_take());
}

#[test]
fn a_right_click_tries_a_value_at_several_settings() {
    let mut bench = Bench::new("demo", 6.0);
    bench.click("effect hit_heavy");
    bench.0.get_by_label("effects hit_heavy duration").click_secondary();
    bench.0.run_steps(3);
    bench.click("Try");
    assert!(bench.shows("hit_heavy duration: 5 f → 9 f → 14 f → 18 f"));
    assert_eq!(bench.studio().tiles().len(), 4);
    bench.click("Picture D");
    assert!(bench.shows("Playing and editing D"));
}

#[test]
fn the_follow_lane_comes_with_the_first_help_and_switches_to_the_literal_replay() {
    let mut bench = Bench::new("demo", 10.0);
    assert!(bench.0.query_by_label("Follow the recording").is_none());
    bench.studio().apply(timewright_studio::testing::set("player.speed=2.5"));
    bench.0.run_steps(3);
    for follows in [false, true] {
        bench.click("Follow the recording");
        assert_eq!(bench.studio().history().assists().is_empty(), !follows);
    }
}
