//! Inputs that are moved, deleted and added by hand.

use glam::DVec2;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::take::{InputId, Repair, Take};
use crate::world::{Button, Stick};

fn ids(timeline: &Timeline) -> Vec<InputId> {
    timeline.placed_inputs(Tick(0)..Tick(u32::MAX)).iter().map(|input| input.id).collect()
}

fn repair(timeline: &mut Timeline, repair: &Repair) -> Vec<InputId> {
    let (inputs, touched) = timeline.inputs().repaired(repair);
    timeline.set_inputs(inputs);
    timeline.catch_up(Tick(u32::MAX));
    touched
}

/// Walks east from 1 s to 2 s, and attacks at 3 s.
fn walk_and_attack() -> Timeline {
    let mut timeline = quiet("arena.clearing = 25", 120);
    timeline.act_at(1.0, [Act::Move(Stick::new(DVec2::X))]);
    timeline.act_at(2.0, [Act::Move(Stick::default())]);
    timeline.act_at(3.0, [Act::Down(Button::Light), Act::Up(Button::Light)]);
    timeline.idle_until(5.0);
    timeline
}

#[test]
fn a_press_is_nudged_by_a_frame_deleted_and_added() {
    let mut timeline = walk_and_attack();
    let press = ids(&timeline)[1];
    let moved = repair(&mut timeline, &Repair::Shift(vec![press], Flicks::FRAME));
    assert_eq!(
        (timeline.times_of(EventKind::Attack), &moved[..]),
        (vec![181.0 / 60.0], &ids(&timeline)[1..])
    );
    repair(&mut timeline, &Repair::Delete(moved));
    let moment = timeline.at(0.25).player().stamp;
    repair(&mut timeline, &Repair::Press(Button::Heavy, moment, None));
    assert_eq!(
        (timeline.times_of(EventKind::Attack), timeline.names_of(EventKind::Attack)),
        (vec![0.25], vec!["heavy"])
    );
}

#[test]
fn a_stretch_of_movement_is_moved_lengthened_and_laid_over_another() {
    let mut timeline = walk_and_attack();
    let spans = |timeline: &Timeline| {
        let moves = timeline
            .placed_inputs(Tick(0)..Tick(u32::MAX))
            .into_iter()
            .filter(|input| input.id.button.is_none());
        moves.map(|input| [input.ticks.start.0, input.ticks.end.0]).collect::<Vec<_>>()
    };
    let stretch = ids(&timeline)[0];
    let moved = repair(&mut timeline, &Repair::Shift(vec![stretch], Flicks::from_seconds(-0.5)));
    repair(&mut timeline, &Repair::Lengthen(moved[0], Flicks::SECOND));
    assert_eq!(spans(&timeline), [[60, 300]]);
    let moment = timeline.at(1.0).player().stamp;
    repair(&mut timeline, &Repair::Move(Stick::new(DVec2::Y), moment, Flicks::from_seconds(0.5)));
    assert_eq!(spans(&timeline), [[60, 120], [120, 180], [180, 300]]);
    assert!(timeline.at(2.9).player().position.z > 1.5);
}

#[test]
fn putting_inputs_back_keeps_what_was_recorded_since() {
    let mut timeline = walk_and_attack();
    let before = timeline.inputs();
    let all = ids(&timeline);
    repair(&mut timeline, &Repair::Delete(all));
    timeline.act_at(6.0, [Act::Down(Button::Light)]);
    timeline.set_inputs(before);
    timeline.catch_up(Tick(u32::MAX));
    assert_eq!(timeline.times_of(EventKind::Attack), [3.0, 6.0]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn repairs_replay_as_they_do_from_the_saved_take(
        repairs in prop::collection::vec((any::<Index>(), 0..4_u8, -2.0..2.0), 1..6),
    ) {
        let mut timeline = Timeline::new(tuning(preset("demo"), &[]));
        timeline.pilot_until(12.0);
        for (which, what, seconds) in repairs {
            let id = *which.get(&ids(&timeline));
            let by = Flicks::from_seconds(seconds);
            let world = timeline.at(3.0 + seconds);
            let added = Repair::Press(Button::Interact, timeline.history().moment_at(world.tick()), world.prompt().map(|prompt| prompt.stamp));
            let choices = [Repair::Shift(vec![id], by), Repair::Lengthen(id, by), Repair::Delete(vec![id]), added];
            repair(&mut timeline, &choices[usize::from(what)]);
        }
        let mut opened = Timeline::open(Take::from_bytes(&timeline.to_take().to_bytes().unwrap()).unwrap());
        opened.catch_up(Tick(u32::MAX));
        prop_assert_eq!(opened.first_difference(), None);
        prop_assert!(opened.history().events() == timeline.history().events());
    }
}
