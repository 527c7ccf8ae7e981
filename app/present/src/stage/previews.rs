//! The casting dialog's moving previews: one picture, with a cell for each card.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, UVec2, Vec2, Vec3};
use timewright_playback::Audition;
use timewright_render::{Camera, Decal, Figure, Frame, Glow, Ground};

use super::figures::actors::{Look, dress};
use super::figures::weapons::BLADE_LIGHT;

/// Columns and rows.
pub const CELLS: UVec2 = UVec2::new(5, 3);
/// A cell's side, in points.
pub const CELL: f32 = 112.0;
/// A long lens, so that every cell is seen from nearly the same side.
const FIELD: f32 = 0.16;
const PITCH: f32 = 0.42;
/// In tiles: a cell's side on the stage, and how much of that a figure takes.
const ROOM: f32 = 1.3;
const FIGURE: f32 = 0.78;
/// How far down its cell a figure's feet are.
const FOOTING: f32 = 0.8;
/// Radians that the figures are turned, so that both their front and their sword's side show.
const TURN: f32 = 0.75;

pub fn frame(audition: &Audition) -> Frame {
    const SIDE: u32 = 48;
    static FLOOR: LazyLock<Arc<Ground>> = LazyLock::new(|| {
        let heights = vec![[0.0; 2]; SIDE.pow(2) as usize];
        Arc::new(Ground { size: UVec2::splat(SIDE), corner: Vec2::splat(-0.5 * SIDE as f32), heights })
    });
    let cells = CELLS.as_vec2();
    let distance = 0.5 * cells.y * ROOM / (0.5 * FIELD).tan();
    let tilt = Quat::from_rotation_x(-PITCH);
    let camera = Camera { eye: tilt * Vec3::Z * distance, focus: Vec3::ZERO, field_of_view: FIELD };
    let mut frame = Frame { is_neutral: true, ..Frame::new(camera, FLOOR.clone()) };
    let character = &audition.character;
    let span = character.bounds.size() * Vec3::new(0.6, 1.0, 0.7);
    let turn = Quat::from_rotation_y(TURN);
    for (index, card) in (0..CELLS.element_product()).zip(&audition.cards) {
        let cell =
            UVec2::new(index % CELLS.x, index / CELLS.x).as_vec2() + Vec2::new(0.5, FOOTING) - 0.5 * cells;
        let ray = tilt * Vec3::new(cell.x, -cell.y, 0.0) * ROOM - camera.eye;
        let depth = -camera.eye.y / ray.y;
        let feet = camera.eye + ray * depth;
        let size = Vec3::splat(depth * FIGURE / span.max_element());
        let origin = Affine3A::from_scale_rotation_translation(size, turn, feet);
        // A body that falls must stay in its cell.
        let strayed =
            character.hips_in(&character.pose_at(card.cue, origin)).map_or(Vec3::ZERO, |hips| hips - feet);
        let strayed = strayed.with_y(0.0) - strayed.with_y(0.0).clamp_length_max(0.12);
        let posed = character.pose_at(card.cue, Affine3A::from_translation(-strayed) * origin);
        dress(&mut frame, character, &posed, origin, &Look::default());
        // These show which way the game takes it to face, and where its trail will be.
        let figure = Figure::Sector { half_angle: 0.3, fill: 1.0 };
        let color = (0.25 * BLADE_LIGHT).extend(0.3);
        frame.decals.push(Decal { figure, centre: feet, radius: 0.5 * depth, heading: TURN, color });
        frame.glows.extend(
            card.blade.as_ref().map(|blade| Glow::dot(blade.ends(&posed)[1], 0.045, 1.5 * BLADE_LIGHT)),
        );
    }
    frame
}
