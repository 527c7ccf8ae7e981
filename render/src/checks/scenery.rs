use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::canvas::{Canvas, is_mostly, luma};
use super::{Verdict, one_wall};
use crate::draw::deferred_walls::FEWEST_WALLS;
use crate::{Camera, Decal, FadedWall, Figure, Frame, Glow, Ground, Light, Quality, Renderer, Rung};

pub(super) fn a_wall_rises_out_of_the_floor_and_casts_a_shadow(canvas: &Canvas<'_>) -> Verdict {
    let (face, east) = (Vec3::new(0.0, 1.6, 0.45), Vec3::new(1.25, 0.0, -0.7));
    for quality in [Quality::Fast, Quality::Fine] {
        let [sunk, half, risen] =
            [0.0, 0.2, 1.0].map(|risen| canvas.draw(&Frame { risen, ..one_wall() }, quality));
        ensure!(!is_mostly(sunk.at(Vec3::ZERO), 0) && is_mostly(half.at(Vec3::ZERO), 0));
        ensure!(!is_mostly(half.at(face), 0) && is_mostly(risen.at(face), 0));
        ensure!(luma(risen.at(east)) < 0.5 * luma(sunk.at(east)));
    }
    Ok(())
}

pub(super) fn decals_glows_and_lights_brighten_their_own_places(canvas: &Canvas<'_>) -> Verdict {
    let [ring, glow, lamp] = [-2.0, 0.0, 2.0].map(|x| Vec3::new(x, 0.0, 2.0));
    let figure = Figure::Ring { width: 0.4 };
    let frame = Frame {
        decals: vec![Decal {
            figure,
            centre: ring,
            radius: 0.8,
            heading: 0.0,
            color: Vec4::new(0.0, 1.0, 0.0, 1.0),
        }],
        glows: vec![Glow::dot(glow + 0.1 * Vec3::Y, 0.3, 3.0 * Vec3::Z)],
        lights: vec![Light { position: lamp + 0.3 * Vec3::Y, reach: 1.0, color: 4.0 * Vec3::X }],
        ..one_wall()
    };
    let picture = canvas.draw(&frame, Quality::Fast);
    ensure!(is_mostly(picture.at(ring + 0.6 * Vec3::X), 1) && !is_mostly(picture.at(ring), 1));
    ensure!(picture.at(glow + 0.1 * Vec3::Y).z > 0.8 && is_mostly(picture.at(lamp), 0));
    Ok(())
}

pub(super) fn a_ribbon_behind_a_wall_shows_once_the_wall_fades(canvas: &Canvas<'_>) -> Verdict {
    let behind = Vec3::new(0.0, 0.3, -1.0);
    let rung = |x: f32| {
        Rung::new(
            behind + Vec3::new(x, 0.0, 0.85),
            behind + Vec3::new(x, 0.0, -0.15),
            Vec4::new(0.0, 2.0, 0.0, 0.5),
        )
    };
    let hidden = Frame { ribbons: vec![vec![rung(-0.3), rung(0.3)]], ..one_wall() };
    let faded = Frame { faded_walls: vec![FadedWall::new(24, 0.15)], ..hidden.clone() };
    let [hidden, faded] = [hidden, faded].map(|frame| canvas.draw(&frame, Quality::Fast).at(behind));
    ensure!(hidden.x > hidden.y && faded.y > faded.x, "{hidden} {faded}");
    Ok(())
}

pub(super) fn the_neutral_stage_is_gray_where_the_dusk_is_not(canvas: &Canvas<'_>) -> Verdict {
    let tint = |is_neutral| {
        let color =
            canvas.draw(&Frame { is_neutral, ..one_wall() }, Quality::Fast).at(Vec3::new(1.2, 0.0, -0.4));
        color.max_element() / color.min_element()
    };
    ensure!(tint(true) < 1.3 && tint(false) > 1.6, "{} {}", tint(true), tint(false));
    Ok(())
}

pub(super) fn distant_walls_look_the_same_deferred_and_kept_as_drawn_one_by_one(
    canvas: &Canvas<'_>,
) -> Verdict {
    let maze = |walls: usize| {
        let height = |tile: usize| {
            if tile.is_multiple_of(2) && tile < 2 * walls { 1.0 + (tile % 7) as f32 } else { 0.0 }
        };
        let heights = (0..65 * 65).map(|tile| [height(tile), 0.0]).collect();
        Arc::new(Ground { size: UVec2::splat(65), corner: Vec2::splat(-32.5), heights })
    };
    // One wall fewer is too few to defer.
    let [few, many] = [FEWEST_WALLS - 1, FEWEST_WALLS].map(maze);
    let mut renderer = Renderer::new(canvas.gpu, Quality::Fast);
    let (outside, among) = (Vec3::new(-30.0, 40.0, 60.0), Vec3::new(20.0, 5.0, 25.0));
    let faded = vec![FadedWall::new(32 * 65 + 32, 0.1)];
    for (step, (eye, risen, faded_walls)) in
        [(outside, 1.0, vec![]), (outside, 0.5, vec![]), (outside, 0.5, faded), (among, 0.5, vec![])]
            .into_iter()
            .enumerate()
    {
        let camera = Camera { eye, ..one_wall().camera };
        let frame = Frame { camera, risen, faded_walls, ground: many.clone(), ..one_wall() };
        renderer.draw(&frame, &canvas.texture);
        let (first, calls) = (canvas.read(), renderer.draw_calls());
        ensure!(
            first == canvas.draw(&frame, Quality::Fast).rgba,
            "step {step} shows what was kept from before"
        );
        renderer.draw(&frame, &canvas.texture);
        ensure!(canvas.read() == first && renderer.draw_calls() < calls, "step {step} is not kept");
        let plain = canvas.draw(&Frame { ground: few.clone(), ..frame }, Quality::Fast).rgba;
        let far = first.iter().zip(&plain).filter(|(a, b)| a.abs_diff(**b) > 8).count();
        ensure!(far < first.len() / 300, "at step {step}, {far} values differ");
    }
    Ok(())
}
