//! Draws real pictures. Without a graphics adapter these fail and say what to install; they never skip.

use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec2, Vec3};
use timewright_render::{Camera, Frame, Gpu, Ground, PictureCheck, Quality, Renderer};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap_or_else(|error| panic!("{error}")));

/// Each check's pictures, once it has held.
fn pictures_on(gpu: &Gpu) -> Vec<Vec<Vec<u8>>> {
    let run = |check: &PictureCheck| {
        let checked = check.run(gpu).unwrap_or_else(|error| panic!("{}: {error}", check.claim()));
        assert_eq!(checked.fault, None, "{}", check.claim());
        checked.pictures
    };
    PictureCheck::ALL.iter().map(run).collect()
}

static PICTURES: LazyLock<Vec<Vec<Vec<u8>>>> = LazyLock::new(|| pictures_on(&GPU));

#[test]
fn every_picture_check_draws_and_holds() {
    assert!(PICTURES.iter().all(|pictures| !pictures.is_empty()));
}

#[cfg(target_os = "linux")]
#[test]
fn opengl_draws_the_same_pictures() {
    let only_gl = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::GL,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let gl = Gpu::open(&wgpu::Instance::new(only_gl), None).expect("OpenGL needs libegl1 and libgles2");
    for ((check, own), usual) in PictureCheck::ALL.iter().zip(pictures_on(&gl)).zip(&*PICTURES) {
        assert_eq!(own.len(), usual.len());
        for (own, usual) in own.iter().zip(usual) {
            let gaps = || own.iter().zip(usual).map(|(a, b)| a.abs_diff(*b));
            let mean = gaps().map(f64::from).sum::<f64>() / own.len() as f64;
            // Either may give a pixel on an edge to the other side of it.
            let far = gaps().filter(|&gap| gap > 16).count();
            assert!(mean < 0.03 && far <= own.len() / 2000, "{}: {mean}, {far}", check.claim());
        }
    }
}

#[test]
fn a_picture_too_large_or_empty_is_refused() {
    for size in [UVec2::new(0, 10), UVec2::new(100_000, 10)] {
        assert!(GPU.picture(size).unwrap_err().to_string().contains("each side"));
    }
}

#[test]
fn the_passes_are_timed_once_that_is_asked_for() {
    let ground =
        Arc::new(Ground { size: UVec2::splat(3), corner: Vec2::splat(-1.5), heights: vec![[1.0, 0.0]; 9] });
    let frame = Frame::new(Camera { eye: Vec3::splat(4.0), focus: Vec3::ZERO, field_of_view: 0.8 }, ground);
    let (mut renderer, picture) =
        (Renderer::new(&GPU, Quality::Fast), GPU.picture(UVec2::splat(256)).unwrap());
    renderer.draw(&frame, &picture);
    assert!(renderer.pass_times().unwrap().is_none());
    renderer.time_passes();
    // By the last, the walls' shadows have been drawn, kept and restored.
    for _ in 0..6 {
        let began = std::time::Instant::now();
        renderer.draw(&frame, &picture);
        let times = renderer.pass_times().unwrap();
        let can_time = GPU.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        assert_eq!(times.is_some(), can_time);
        assert!(
            times
                .iter()
                .all(|times| !times.scene.is_zero()
                    && times.shadows + times.scene + times.post <= began.elapsed()),
            "{times:?}"
        );
    }
}
