//! The uniforms of `globals.wgsl`, field for field. encase lays them out as WGSL does.

use encase::{ShaderType, UniformBuffer};
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, vec3};

use crate::Frame;
use crate::shadows::{SunView, TO_SUN};

const MOST_LIGHTS: usize = 4;

#[derive(Clone, Copy, Default, ShaderType)]
struct Light {
    position: Vec3,
    reach: f32,
    color: Vec3,
}

#[derive(Default, ShaderType)]
pub(crate) struct Globals {
    pub(crate) view_projection: Mat4,
    sun_projection: Mat4,
    eye: Vec3,
    focus_distance: f32,
    right: Vec3,
    pixel_angle: f32,
    up: Vec3,
    cloud_drift: f32,
    forward: Vec3,
    flash: f32,
    to_sun: Vec3,
    shadow_texel: f32,
    arena_corner: Vec2,
    arena_size: Vec2,
    first_color: Vec3,
    risen: f32,
    last_color: Vec3,
    remains: f32,
    saturation: f32,
    exposure: f32,
    vignette: f32,
    light_count: u32,
    lights: [Light; MOST_LIGHTS],
    ripples: f32,
    letterbox: f32,
    split: f32,
    blur: f32,
    lens_flash: Vec4,
    lens_vignette: Vec4,
    stark: Vec4,
    lens_centre: Vec2,
    sun_color: Vec3,
    sky_light: Vec3,
    bounce_light: Vec3,
    stone: Vec3,
    mist: Vec3,
    /// Below the horizon.
    backdrop: Vec3,
}

/// The colours of a stage, in the order of [`Globals`].
type Palette = [Vec3; 6];

/// A low warm sun, and a cool sky.
const DUSK: Palette = [
    vec3(1.60, 1.10, 0.74),
    vec3(0.25, 0.30, 0.48),
    vec3(0.17, 0.13, 0.17),
    vec3(0.105, 0.118, 0.150),
    vec3(0.080, 0.072, 0.152),
    vec3(0.050, 0.045, 0.095),
];
/// Nearly white light, so that a character shows in its own colours.
const NEUTRAL: Palette = [
    vec3(0.98, 0.94, 0.88),
    vec3(0.37, 0.39, 0.43),
    vec3(0.21, 0.2, 0.2),
    vec3(0.1, 0.103, 0.11),
    vec3(0.05, 0.053, 0.06),
    vec3(0.05, 0.053, 0.06),
];

fn palette(frame: &Frame) -> Palette {
    if frame.is_neutral { NEUTRAL } else { DUSK }
}

pub(crate) fn backdrop(frame: &Frame) -> Vec3 {
    let [.., backdrop] = palette(frame);
    backdrop
}

impl Globals {
    pub(crate) fn new(frame: &Frame, size: UVec2, sun: &SunView) -> Self {
        let camera = frame.camera;
        let aspect = size.x as f32 / size.y as f32;
        let half_height = (0.5 * camera.field_of_view).tan();
        let forward = (camera.focus - camera.eye).normalize();
        let grade = frame.grade;
        let up = Quat::from_axis_angle(forward, grade.roll) * Vec3::Y;
        let right = forward.cross(up).normalize();
        let view_projection = camera.projection_with_up(aspect, up);
        let centre = view_projection * grade.centre.extend(1.0);
        let mut lights = [Light::default(); MOST_LIGHTS];
        for (slot, light) in lights.iter_mut().zip(&frame.lights) {
            *slot = Light { position: light.position, reach: light.reach, color: light.color };
        }
        let [sun_color, sky_light, bounce_light, stone, mist, backdrop] = palette(frame);
        Self {
            sun_color,
            sky_light,
            bounce_light,
            stone,
            mist,
            backdrop,
            view_projection,
            sun_projection: sun.projection,
            eye: camera.eye,
            focus_distance: camera.eye.distance(camera.focus),
            right: right * half_height * aspect,
            pixel_angle: 2.0 * half_height / size.y as f32,
            up: right.cross(forward) * half_height,
            cloud_drift: frame.cloud_drift,
            forward,
            flash: frame.flash,
            to_sun: TO_SUN,
            shadow_texel: sun.texel,
            arena_corner: frame.ground.corner,
            arena_size: frame.ground.size.as_vec2(),
            first_color: frame.wall_colors[0],
            risen: frame.risen,
            last_color: frame.wall_colors[1],
            remains: frame.remains,
            saturation: grade.saturation,
            exposure: grade.exposure,
            vignette: grade.vignette,
            light_count: frame.lights.len().min(MOST_LIGHTS) as u32,
            lights,
            ripples: frame.water.unwrap_or_default(),
            letterbox: grade.letterbox,
            split: grade.split,
            blur: grade.blur,
            lens_flash: grade.flash,
            lens_vignette: grade.colored_vignette,
            stark: grade.stark,
            lens_centre: (centre.truncate().xy() / centre.w.max(1e-3)).clamp(Vec2::NEG_ONE, Vec2::ONE),
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut buffer = UniformBuffer::new(Vec::new());
        buffer.write(self).expect("a vector grows to fit");
        buffer.into_inner()
    }
}
