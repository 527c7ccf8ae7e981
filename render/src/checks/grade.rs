use glam::{Vec3, Vec4};

use super::canvas::{Canvas, Picture, SIZE, is_mostly, linear, luma};
use super::{Verdict, one_wall};
use crate::{Grade, Quality};

pub(super) fn gray_has_no_colour_and_keeps_its_brightness(canvas: &Canvas<'_>) -> Verdict {
    let mut drained = one_wall();
    drained.grade.saturation = 0.0;
    let (color, gray) = (canvas.draw(&one_wall(), Quality::Fast), canvas.draw(&drained, Quality::Fast));
    for (color, gray) in color.rgba.chunks(4).zip(gray.rgba.chunks(4)) {
        ensure!(gray[0].abs_diff(gray[1]) <= 1 && gray[1].abs_diff(gray[2]) <= 1, "{gray:?}");
        ensure!((luma(linear(color)) - luma(linear(gray))).abs() < 0.01, "{color:?} became {gray:?}");
    }
    Ok(())
}

pub(super) fn each_part_of_the_grade_does_its_own_thing_to_the_picture(canvas: &Canvas<'_>) -> Verdict {
    for quality in [Quality::Fast, Quality::Fine] {
        let through = |change: fn(&mut Grade)| {
            let mut frame = one_wall();
            change(&mut frame.grade);
            canvas.draw(&frame, quality)
        };
        let corner = |picture: &Picture| linear(&picture.rgba);
        let plain = through(|_| {});
        ensure!(is_mostly(through(|grade| grade.flash = Vec4::new(0.0, 1.0, 0.0, 1.0)).at(Vec3::ZERO), 1));
        let vignetted = through(|grade| grade.colored_vignette = Vec4::new(0.0, 1.0, 0.0, 1.0));
        ensure!(is_mostly(corner(&vignetted), 1) && !is_mostly(vignetted.at(plain.camera.focus), 1));
        ensure!(luma(corner(&through(|grade| grade.letterbox = 1.0))) < 0.002 && luma(corner(&plain)) > 0.01);
        let stark = through(|grade| grade.stark = Vec4::ONE);
        let is_two_toned = |pixel: &&[u8]| !(0.05..0.9).contains(&luma(linear(pixel)));
        ensure!(stark.rgba.chunks(4).filter(is_two_toned).count() * 10 > 8 * (SIZE.x * SIZE.y) as usize);
        let changes: [fn(&mut Grade); 3] =
            [|grade| grade.roll = 0.2, |grade| grade.blur = 1.0, |grade| grade.split = 1.0];
        for changed in changes.map(through) {
            let moved = changed.rgba.iter().zip(&plain.rgba).filter(|(a, b)| a.abs_diff(**b) > 24).count();
            ensure!(moved > 100, "{moved}");
        }
    }
    Ok(())
}
