use glam::{Vec3, Vec4};

use super::canvas::{Canvas, is_mostly, luma};
use super::{Verdict, one_wall};
use crate::{Decal, FadedWall, Figure, Frame, Glow, Light, Quality, Rung};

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
