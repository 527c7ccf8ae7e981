//! The uniforms of `globals.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};

use crate::Frame;
use crate::shadows::{SunView, TO_SUN};

const MOST_LIGHTS: usize = 4;

/// WGSL packs a scalar into the gap after each `vec3f`, and so does this.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Globals {
    view_projection: [f32; 16],
    sun_projection: [f32; 16],
    eye_and_focus_distance: [f32; 4],
    right_and_pixel_angle: [f32; 4],
    up_and_cloud_drift: [f32; 4],
    forward_and_flash: [f32; 4],
    to_sun_and_shadow_texel: [f32; 4],
    arena_corner: [f32; 2],
    arena_size: [f32; 2],
    first_color_and_risen: [f32; 4],
    last_color_and_remains: [f32; 4],
    grade: [f32; 3],
    light_count: u32,
    lights: [[[f32; 4]; 2]; MOST_LIGHTS],
    ripples: [f32; 4],
}

impl Globals {
    pub(crate) fn new(frame: &Frame, size: UVec2, sun: &SunView) -> Self {
        let pack = |vector: Vec3, scalar: f32| vector.extend(scalar).to_array();
        let (camera, aspect) = (frame.camera, size.x as f32 / size.y as f32);
        let half_height = (0.5 * camera.field_of_view).tan();
        let forward = (camera.focus - camera.eye).normalize();
        let right = forward.cross(Vec3::Y).normalize();
        let mut lights = [[[0.0; 4]; 2]; MOST_LIGHTS];
        for (slot, light) in lights.iter_mut().zip(&frame.lights) {
            *slot = [pack(light.position, light.reach), pack(light.color, 0.0)];
        }
        Self {
            view_projection: camera.view_projection(aspect).to_cols_array(),
            sun_projection: sun.projection.to_cols_array(),
            eye_and_focus_distance: pack(camera.eye, camera.eye.distance(camera.focus)),
            right_and_pixel_angle: pack(right * half_height * aspect, 2.0 * half_height / size.y as f32),
            up_and_cloud_drift: pack(right.cross(forward) * half_height, frame.cloud_drift),
            forward_and_flash: pack(forward, frame.flash),
            to_sun_and_shadow_texel: pack(TO_SUN, sun.texel),
            arena_corner: frame.ground.corner.to_array(),
            arena_size: frame.ground.size.as_vec2().to_array(),
            first_color_and_risen: pack(frame.wall_colors[0], frame.risen),
            last_color_and_remains: pack(frame.wall_colors[1], frame.remains),
            grade: [frame.grade.saturation, frame.grade.exposure, frame.grade.vignette],
            light_count: frame.lights.len().min(MOST_LIGHTS) as u32,
            lights,
            ripples: [frame.water.unwrap_or_default(), 0.0, 0.0, 0.0],
        }
    }
}
