//! Loops, branches and A/B.

use std::time::Duration;

use timewright_playback::{Alignment, Moment};
use timewright_sim::take::{History, Letter};
use timewright_sim::time::Tick;

use crate::DocumentCommand::{EndGesture, OpenBranch, Redo, RemoveBranch, Undo};
use crate::testing::{key, set, steer, studio};
use crate::*;

/// A run east from 1 s to 3 s, in a take of 4 s, with 2 s to 3.5 s looping.
fn looped_run() -> Studio {
    let mut studio = studio();
    studio.run_for(1.0);
    studio.run([steer(1.0)], 2.0);
    studio.run([steer(0.0)], 1.0);
    studio.run([LoopCommand::Mark(Tick(420), Tick(240)).into()], 0.0);
    studio
}

fn x_at(history: &History, tick: u32) -> f64 {
    history.world_at(Tick(tick)).expect_fight().player().position.x
}

#[test]
fn a_loop_repeats_and_an_edit_applies_from_its_start_and_leaves_a_ghost() {
    let mut studio = looped_run();
    let (length, before) = (studio.history().end(), [240, 420].map(|tick| x_at(studio.history(), tick)));
    for speed in [5, 6, 2] {
        studio.run([set(&format!("player.speed={speed}"))], 1.0);
        assert!((240..420).contains(&studio.world().tick().0) && studio.mode() == Mode::Replaying);
    }
    assert_eq!((studio.history().end(), x_at(studio.history(), 240)), (length, before[0]));
    assert!(x_at(studio.history(), 420) < before[1] - 2.0);
    assert_eq!(x_at(studio.moment().ghost.unwrap(), 420), before[1], "the ghost is from before the drag");
    studio.run([EndGesture.into(), Undo.into()], 0.0);
    assert_eq!(x_at(studio.history(), 420), before[1]);
}

#[test]
fn a_loop_that_reaches_the_end_of_the_take_never_records() {
    let mut studio = studio();
    studio.run_for(1.0);
    let end = studio.history().end();
    studio.run([LoopCommand::Toggle.into()], 3.3);
    assert_eq!((studio.history().end(), studio.mode()), (end, Mode::Replaying));
}

#[test]
fn play_from_beyond_a_loop_that_is_on_starts_the_loop_and_records_nothing() {
    let mut studio = looped_run();
    let end = studio.history().end();
    studio.run([Playback::StopAt(end), Playback::PlayOrStop].map(Command::from), 0.5);
    assert!((Tick(240)..Tick(420)).contains(&studio.world().tick()));
    assert_eq!((studio.mode(), studio.history().end()), (Mode::Replaying, end));
}

#[test]
fn playing_the_loop_by_hand_branches_and_the_old_future_can_be_gone_back_to() {
    let mut studio = looped_run();
    let recorded = studio.history().last_world().checksum();
    studio.run([LoopCommand::PlayByHand.into(), steer(-1.0), set("player.speed=9")], 0.5);
    studio.assert_at(2.5, 2.5);
    let played_over = studio.history().last_world().checksum();
    for (number, checksum, speed) in [(1, recorded, 4.2), (2, played_over, 9.0)] {
        studio.run([OpenBranch(number).into()], 0.0);
        assert_eq!((studio.document.branch_number(), studio.document.branches().count()), (number, 1));
        assert_eq!(
            (studio.history().last_world().checksum(), studio.document.last_tuning().player.speed),
            (checksum, speed)
        );
    }
}

#[test]
fn a_and_b_swap_in_live_play_and_undo_swaps_them_back() {
    let mut studio = studio();
    studio.run([VariantCommand::Pin.into(), set("player.speed=8"), set("player.braking=9"), steer(1.0)], 0.4);
    let mut seen = Vec::new();
    for command in [VariantCommand::Swap.into(), VariantCommand::Swap.into(), Undo.into()] {
        studio.run([command], 0.2);
        seen.push((
            studio.document.variants().played().unwrap(),
            studio.world().expect_fight().player().velocity.x,
            studio.mode(),
            studio.comparison.differences().len(),
        ));
    }
    assert_eq!(
        seen,
        [(Letter::A, 4.2, Mode::Live, 2), (Letter::B, 8.0, Mode::Live, 2), (Letter::A, 4.2, Mode::Live, 2)]
    );
}

#[test]
fn side_by_side_is_aligned_by_real_time_from_the_loops_start_or_by_world_time() {
    let mut studio = looped_run();
    studio.run([VariantCommand::Pin.into(), set("time.max=0.5"), Playback::StopAt(Tick(240)).into()], 0.0);
    // At half speed the loop starts 2 s later than in A, and this is a second into it.
    studio.transport(Playback::Seek(Tick(600)), 0.0);
    let times = [Alignment::Real, Alignment::World].map(|clock| {
        studio.run([ViewCommand::ShowBeside(Some(clock)).into()], 0.0);
        other_moment(&studio).world_time().seconds()
    });
    assert_eq!((studio.world().world_time().seconds(), times), (2.5, [3.0, 2.5]));
}

#[test]
fn the_designers_own_attempts_are_noted() {
    let mut studio = studio();
    studio.run([PlayCommand::Act(timewright_sim::world::Act::StartQte("trial".into())).into()], 0.4);
    (0..2).for_each(|_| studio.run([key("KeyE", true), key("KeyE", false)], 0.2));
    let [own] = &studio.document.evidence().attempts[..] else { panic!("one attempt") };
    let attempt = &own.attempt;
    assert!(
        attempt.passed
            && (attempt.reaction.unwrap() - 0.4).abs() < 0.02
            && (attempt.rate.unwrap() - 5.0).abs() < 0.3
    );
}

#[test]
fn a_branch_comes_back_as_the_side_that_it_was() {
    let mut studio = looped_run();
    studio.run([VariantCommand::Pin.into(), set("player.speed=8")], 0.0);
    studio.run([LoopCommand::PlayByHand.into()], 0.5);
    studio.run([VariantCommand::Swap.into()], 0.1);
    for (number, side, speed) in [(1, Letter::B, 8.0), (2, Letter::A, 4.2)] {
        studio.run([OpenBranch(number).into()], 0.0);
        assert_eq!(
            (
                studio.document.variants().played(),
                studio.document.last_tuning().player.speed,
                studio.comparison.differences().len()
            ),
            (Some(side), speed, 1)
        );
    }
}

#[test]
fn a_loop_beyond_a_shorter_branch_switches_off_and_can_be_marked_anew() {
    let mut studio = looped_run();
    studio.run([Playback::StopAt(Tick(60)), Playback::PlayOn].map(Command::from), 0.5);
    studio.run([OpenBranch(1).into()], 0.0);
    studio.run([LoopCommand::Mark(Tick(240), Tick(420)).into()], 0.1);
    studio.run([OpenBranch(2).into()], 0.0);
    assert_eq!(studio.loop_moments(), None);
    studio.run([LoopCommand::Toggle.into()], 0.0);
    assert_eq!(studio.marked_loop(), Some((Tick(0)..studio.history().end(), true)));
}

#[test]
fn a_job_indexes_the_rest_of_a_long_take_and_a_newer_edit_cancels_it() {
    let mut studio = Studio::new(Opened::defaults());
    studio.run_for(30.0);
    let recorded = studio.history().last_world().checksum();
    studio.transport(Playback::StopAt(Tick(0)), 0.0);
    for setting in ["player.speed=6", "player.speed=4.2"] {
        studio.apply(set(setting));
        studio.apply(EndGesture);
        studio.session.document.replay(|timeline| timeline.catch_up(Tick(1)));
        studio.catch_up(Duration::ZERO);
        assert_eq!(studio.history().end(), Tick(1), "the frame had no time, and left the work to the job");
    }
    while studio.catching_up().is_some() {
        studio.catch_up(Duration::ZERO);
    }
    assert_eq!(studio.history().last_world().checksum(), recorded);
}

#[test]
fn an_edit_of_the_picture_shows_at_once_and_the_other_side_follows_without_being_told() {
    let mut studio = Studio::new(Opened::defaults());
    studio.run_for(5.0);
    studio.transport(Playback::StopAt(Tick(300)), 0.0);
    studio.run([VariantCommand::Pin.into(), ViewCommand::ShowBeside(Some(Alignment::Real)).into()], 0.0);
    studio.apply(set("look.rain=0.9"));
    assert_eq!((studio.catching_up(), studio.world().tuning().look.rain), (None, 0.9));
    assert_eq!(studio.comparison.differences().len(), 1);

    studio.transport(Playback::Seek(studio.history().end()), 0.0);
    studio.transport(Playback::Step { forward: true }, 0.0);
    let other = other_moment(&studio).now;
    assert_eq!((other.tick(), other.tuning().look.rain), (studio.history().end(), 0.5));
}

#[test]
fn an_edit_at_the_end_of_a_stuck_replay_keeps_the_recording() {
    let mut studio = studio();
    studio.run_for(2.0);
    studio.transport(Playback::PlayOrStop, 0.0);
    studio.run([set("time.max=0"), EndGesture.into()], 0.0);
    studio.run([Playback::PlayOrStop.into(), set("time.max=100")], 0.0);
    studio.assert_at(2.0, 2.0);
}

#[test]
fn pinning_again_unpinning_and_removing_a_branch_can_be_undone() {
    let mut studio = studio();
    let other_speed = |studio: &Studio| {
        studio.document.variants().others().next().map(|(_, other)| other.tuning.player.speed)
    };
    studio.run([VariantCommand::Pin.into(), set("player.speed=8"), EndGesture.into()], 1.0);
    for (comparing, after) in [(VariantCommand::Pin, Some(8.0)), (VariantCommand::Clear, None)] {
        for (command, speed) in [
            (Command::from(comparing), after),
            (Undo.into(), Some(4.2)),
            (Redo.into(), after),
            (Undo.into(), Some(4.2)),
        ] {
            studio.apply(command);
            assert_eq!((other_speed(&studio), studio.tuning().player.speed), (speed, 8.0));
        }
    }

    studio.transport(Playback::Seek(Tick(30)), 0.0);
    studio.transport(Playback::PlayOn, 0.2);
    let branches = |studio: &Studio| studio.document.branches().cloned().collect::<Vec<_>>();
    let kept = branches(&studio);
    studio.apply(RemoveBranch(1));
    assert_eq!((kept.len(), branches(&studio).len()), (1, 0));
    studio.apply(Undo);
    assert_eq!(branches(&studio), kept);
}

fn other_moment(studio: &Studio) -> Moment<'_> {
    studio.tiles().into_iter().find(|tile| !tile.is_played).unwrap().moment
}
