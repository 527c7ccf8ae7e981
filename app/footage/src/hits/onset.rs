//! Whether feedback begins on a frame.

use glam::Vec2;
use timewright_sim::time::Flicks;

use super::feedback::{BEFORE, LEAST_FLASH, LEAST_SHAKE, LEAST_ZOOM};
use super::window::{Window, median};

/// A second.
fn velocity(window: &Window, index: usize) -> Vec2 {
    window.frames[index].step.shift / window.length_of(index).seconds().max(1e-3) as f32
}

/// The mean, since a camera on whole pixels steps unevenly. A jolt among those frames is left out.
pub(super) fn usual_velocity(window: &Window, frames: impl Iterator<Item = usize> + Clone) -> Vec2 {
    let velocities = frames.map(|index| velocity(window, index));
    let middle = Vec2::from([0, 1].map(|axis| median(velocities.clone().map(|own| own[axis]))));
    let near = velocities.filter(|own| own.distance(middle) < 100.0 * LEAST_SHAKE);
    near.clone().sum::<Vec2>() / near.count().max(1) as f32
}

pub(super) fn begins(window: &Window, index: usize) -> bool {
    strength(window, index) > 0.0
}

/// How hard the camera jolts, punches in or flashes on that frame, as it did not just before. The least that counts is 1.
pub(super) fn strength(window: &Window, index: usize) -> f32 {
    if !window.is_new(index) || index == 0 {
        return 0.0;
    }
    let before = window.new_before(index, BEFORE.max(window.cadence(index).times(3.5)));
    let pan = usual_velocity(window, before.clone());
    let changes = |index: usize| {
        let (frame, length) = (&window.frames[index], window.length_of(index).seconds() as f32);
        // A pan may stop with the action, or go on.
        let mut jolt = (frame.step.shift - pan * length).length().min(frame.step.shift.length());
        // Or it may have stuck, and now catch up.
        let is_stuck = |earlier: &usize| window.frames[*earlier].step.shift.length() < 0.3 * LEAST_SHAKE;
        for earlier in (1..index).rev().take(3).take_while(is_stuck) {
            let due = pan * window.span(earlier - 1, index).seconds() as f32;
            jolt = jolt.min((frame.step.shift - due).length() - 0.25 * due.length()).max(0.0);
        }
        [
            jolt / (1.6 * LEAST_SHAKE),
            (frame.step.magnification - 1.0) / (0.6 * LEAST_ZOOM),
            frame.flash / (1.2 * LEAST_FLASH),
        ]
    };
    let (own, last) = (changes(index), before.take(5).map(changes));
    let is_sudden =
        |&kind: &usize| own[kind] > 1.0 && last.clone().all(|last| 2.5 * last[kind].abs() < own[kind]);
    // A camera that sets off after a jump, or walks in, keeps going.
    let soon = |millis| {
        window.shot_from(index, Flicks::from_millis(millis).max(window.cadence(index).times(2.5))).skip(1)
    };
    let jolt = velocity(window, index) - pan;
    let turns_back = |later: usize| {
        window.is_new(later) && (velocity(window, later) - pan).dot(jolt) < 0.3 * jolt.length_squared()
    };
    let growth = |index: usize| window.frames[index].step.magnification - 1.0;
    let is_brief = |&kind: &usize| match kind {
        0 => soon(85).any(turns_back),
        1 => soon(220).any(|later| growth(later) < 0.3 * growth(index)),
        _ => true,
    };
    (0..own.len()).filter(is_sudden).filter(is_brief).map(|kind| own[kind]).sum::<f32>()
        + f32::from(window.frames[index].is_burst)
}
