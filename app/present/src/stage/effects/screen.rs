//! What tracks do to the whole picture.

use glam::{Vec3, Vec4};
use timewright_render::Frame;
use timewright_sim::feedback::TrackKind;

use crate::stage::figures::weapons::CHEST;
use crate::tracks::{Tracks, strongest};

pub fn grade(frame: &mut Frame, tracks: &Tracks<'_>) {
    let tint = |kind, own: Vec3| {
        tracks
            .strongest(kind)
            .map_or(Vec4::ZERO, |felt| felt.color().unwrap_or(own).extend(felt.value.clamp(0.0, 1.0)))
    };
    let grade = &mut frame.grade;
    grade.flash = tint(TrackKind::ScreenFlash, Vec3::ONE);
    grade.colored_vignette = tint(TrackKind::Vignette, Vec3::ZERO);
    grade.stark = tint(TrackKind::ImpactFrame, Vec3::ONE);
    grade.letterbox = tracks.level(TrackKind::Letterbox);
    grade.split = tracks.level(TrackKind::Chromatic);
    grade.blur = tracks.level(TrackKind::RadialBlur);
    let centred = [TrackKind::RadialBlur, TrackKind::ImpactFrame, TrackKind::Chromatic]
        .into_iter()
        .flat_map(|kind| tracks.all(kind));
    grade.centre =
        strongest(centred).map_or(frame.camera.focus, |felt| felt.firing.event.place.as_vec3() + CHEST);
    grade.saturation *= 1.0 - tracks.level(TrackKind::Drain);
}
