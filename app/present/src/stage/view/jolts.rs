//! What tracks do to the follow camera: shake, kick, zoom, roll, and a turn toward the victim.

use std::f64::consts::TAU;

use glam::Vec3;
use timewright_playback::FightMoment;
use timewright_render::Camera;
use timewright_sim::feedback::TrackKind;
use timewright_sim::tuning::Bearing;

use crate::stage::figures::bodies::feet_of;
use crate::stage::figures::weapons::CHEST;
use crate::tracks::{Felt, Tracks};

/// However the tracks are set, in tiles.
const FARTHEST_JOLT: f32 = 4.0;
const MAGNIFICATIONS: (f32, f32) = (0.5, 6.0);
const STEEPEST_ROLL_DEGREES: f32 = 45.0;
/// The share of a shake along or across the blow that goes the other ways.
const STRAY: f32 = 0.15;

/// Where a shake has moved its subject to, at a value of 1.
pub fn tremor(felt: &Felt<'_>, moment: &FightMoment<'_>, stray: f32) -> Vec3 {
    let track = &felt.firing.track;
    // Three waves of unrelated lengths, so that the rattle does not repeat.
    let phase = TAU * track.frequency * moment.readings().on(track.clock).seconds();
    let rattle = Vec3::from_array([1.0, 1.31, 0.77].map(|pace| (pace * phase).sin() as f32));
    // It starts at its furthest, so that the first frame shows the blow.
    let swing = (TAU * track.frequency * felt.firing.age.seconds()).cos() as f32;
    match track.direction {
        Bearing::Along => felt.way() * swing + stray * rattle,
        Bearing::Across => felt.way().cross(Vec3::Y) * swing + stray * rattle,
        Bearing::Any => rattle,
    }
}

pub fn jolted(camera: Camera, moment: &FightMoment<'_>) -> Camera {
    let tracks = Tracks::in_fight(moment);
    let travel = moment.now.tuning().impact.camera_travel as f32;
    let shake =
        tracks.strongest(TrackKind::Shake).map(|felt| tremor(&felt, moment, STRAY) * felt.value * travel);
    let kick = tracks.strongest(TrackKind::Kick).map(|felt| felt.way() * felt.value);
    let offset = (shake.unwrap_or_default() + kick.unwrap_or_default()).clamp_length_max(FARTHEST_JOLT);
    let turn = tracks.strongest(TrackKind::Turn).map(|felt| {
        let toward = feet_of(felt.firing.event.victim(), felt.firing.event, moment) + CHEST - camera.focus;
        // Any further, and it could come to look straight down.
        (toward * felt.value.clamp(-1.0, 1.0))
            .clamp_length_max(0.9 * (camera.eye - camera.focus).with_y(0.0).length())
    });
    let field_of_view = tracks.strongest(TrackKind::Zoom).map_or(camera.field_of_view, |felt| {
        let magnification = (1.0 + felt.value).clamp(MAGNIFICATIONS.0, MAGNIFICATIONS.1);
        2.0 * ((0.5 * camera.field_of_view).tan() / magnification).atan()
    });
    Camera {
        eye: camera.eye + offset,
        focus: camera.focus + offset + turn.unwrap_or_default(),
        field_of_view,
    }
}

/// In radians.
pub fn roll(tracks: &Tracks<'_>) -> f32 {
    let degrees = tracks.strongest(TrackKind::Roll).map_or(0.0, |felt| felt.value);
    degrees.clamp(-STEEPEST_ROLL_DEGREES, STEEPEST_ROLL_DEGREES).to_radians()
}
