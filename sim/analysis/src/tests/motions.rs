//! Jumps, starts and stops, in paths whose truth is known.

use glam::{DVec2, Vec3};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::trace::{LengthUnit, Pose};
use timewright_sim::world::{Act, Stick};

use super::quiet;
use crate::{Feel, Measure, Motion, Movement};

/// Three seconds in pixels. `push` changes the velocity at each frame; gravity pulls down to `floor`.
fn motions(
    says_grounded: bool,
    gravity: f32,
    floor: fn(f32) -> f32,
    push: fn(i64, &mut Vec3, &mut Vec3),
) -> Vec<Motion> {
    let (mut at, mut velocity) = (Vec3::ZERO, Vec3::ZERO);
    let pose = |frame| {
        velocity.y -= gravity / 60.0;
        push(frame, &mut velocity, &mut at);
        at += velocity / 60.0;
        let is_grounded = at.y <= floor(at.x);
        if is_grounded {
            (at.y, velocity.y) = (floor(at.x), 0.0);
        }
        let (real, grounded) = (Flicks::from_frames(frame), says_grounded.then_some(is_grounded));
        Pose { real, clock: real, at: at.into(), grounded, ..Pose::default() }
    };
    let poses: Vec<_> = (0..180).map(pose).collect();
    let [presses, releases] = [28, 88].map(|frame| vec![Flicks::from_frames(frame)]);
    Movement { poses: &poses, unit: LengthUnit::Pixel, presses, releases }.motions()
}

fn jumps(motions: &[Motion]) -> Vec<(bool, f64, Option<f64>)> {
    let jump = |motion: &Motion| match motion {
        Motion::Jump(own) | Motion::AirJump(own) => Some((
            matches!(motion, Motion::AirJump(_)),
            own.height.round(),
            own.air.map(|air| (60.0 * air).round()),
        )),
        _ => None,
    };
    motions.iter().filter_map(jump).collect()
}

#[test]
fn a_jump_is_found_with_or_without_word_of_the_ground_and_a_second_one_in_the_air_is_told_apart() {
    for says_grounded in [true, false] {
        let single = motions(
            says_grounded,
            1200.0,
            |_| 0.0,
            |frame, velocity, _| velocity.y += if frame == 30 { 425.0 } else { 0.0 },
        );
        assert_eq!(jumps(&single), [(false, 72.0, Some(42.0))]);
        assert_eq!(Measure::Delay.of(&single[0]), Some(Flicks::from_frames(2).seconds()));
    }
    let double = motions(
        true,
        1200.0,
        |_| 0.0,
        |frame, velocity, _| velocity.y = if frame == 30 || frame == 55 { 405.0 } else { velocity.y },
    );
    assert_eq!(jumps(&double), [(false, 72.0, None), (true, 72.0, Some(50.0))]);
}

#[test]
fn a_fall_a_ramp_a_respawn_and_a_walk_up_the_screen_are_no_jumps() {
    let run =
        |frame: i64, velocity: &mut Vec3, _: &mut Vec3| velocity.x = if frame >= 30 { 200.0 } else { 0.0 };
    let respawn = |frame: i64, velocity: &mut Vec3, at: &mut Vec3| {
        velocity.x = 200.0;
        if frame == 90 {
            (*velocity, *at) = (Vec3::ZERO, Vec3::Y * 20.0);
        }
    };
    let ledge = |x: f32| if x > 150.0 { -5000.0 } else { 0.0 };
    let walk_up = |frame: i64, velocity: &mut Vec3, _: &mut Vec3| {
        velocity.y = [0.0, 200.0, 200.0, -200.0, -200.0, 0.0][frame as usize / 30]
    };
    // Seen from above, Godot takes the wall below for the ground.
    let off_a_wall = |frame: i64, velocity: &mut Vec3, _: &mut Vec3| {
        velocity.y = [-200.0, 200.0, 0.0, -200.0, -200.0, 0.0][frame as usize / 30]
    };
    for (name, found) in [
        ("wall", motions(true, 0.0, |_| 0.0, off_a_wall)),
        ("fall", motions(true, 1200.0, ledge, run)),
        ("ramp", motions(true, 1200.0, |x| (x - 100.0).max(0.0), run)),
        ("respawn", motions(true, 1200.0, ledge, respawn)),
        ("walk", motions(false, 0.0, |_| -5000.0, walk_up)),
    ] {
        assert_eq!(jumps(&found), [], "{name}");
    }
}

#[test]
fn the_arenas_start_stop_and_camera_lag_are_what_its_tuning_says() {
    let text =
        "arena.clearing = 25\nplayer = { speed = 4, acceleration = 10, braking = 20 }\ncamera.lag = '0.15s'";
    let mut timeline = quiet(text, 120);
    for tick in 0..360 {
        let stick = [(30, DVec2::X), (240, DVec2::ZERO)].into_iter().find(|own| own.0 == tick);
        timeline.record(stick.map(|(_, way)| Act::Move(Stick::new(way))));
    }
    let feel = Feel::of(timeline.history(), Tick(0)..Tick(360)).unwrap();
    for (measure, wanted) in [
        (Measure::Speed, 4.0),
        (Measure::ToFullSpeed, 0.38),
        (Measure::ToStop, 0.19),
        (Measure::CameraLag, 0.15),
    ] {
        assert!(
            feel.measure(measure).is_some_and(|own| (own - wanted).abs() < 0.015),
            "{measure:?}: {feel:?}"
        );
    }
}
