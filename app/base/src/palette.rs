//! The colours that mean something, in the picture and in the panels alike.

use egui::{Color32, Rgba};
use glam::Vec3;
use timewright_sim::time::LayerId;
use timewright_sim::tuning::{Color, Name, Tuning};
use timewright_sim::world::Phase;

pub const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub const ACCENT: Color32 = hex(0xffc15e);
pub const GOOD: Color32 = hex(0x6fdc9a);
pub const BAD: Color32 = hex(0xff6b72);
pub const PLAYER: Color32 = hex(0x7fe3f0);
pub const NOTE: Color32 = hex(0xf5e6a8);

const LAYERS: [Color32; 8] = [
    hex(0x5aaeff),
    hex(0xc493ff),
    hex(0xff8f5e),
    hex(0x5fd6b0),
    hex(0xff8cc6),
    hex(0xd9d967),
    hex(0x8f9dff),
    hex(0xc9a98a),
];

pub fn layer(id: LayerId) -> Color32 {
    LAYERS[id.0 % LAYERS.len()]
}

pub fn layer_named(tuning: &Tuning, name: &Name) -> Color32 {
    layer(LayerId(tuning.time.layers.get_index_of(name).unwrap_or_default()))
}

pub fn tuned(Color([red, green, blue]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// As the renderer wants it.
pub fn linear(color: Color32) -> Vec3 {
    Vec3::from_slice(&Rgba::from(color).to_array())
}

pub fn phase(phase: Phase) -> Color32 {
    match phase {
        Phase::Free => Color32::TRANSPARENT,
        Phase::Startup => hex(0x4cc38a),
        Phase::Active => hex(0xff5470),
        Phase::Recovery => hex(0x6b8fd9),
        Phase::HitStop => Color32::WHITE,
        Phase::Dodge => PLAYER,
        Phase::Hurt => hex(0xe0b040),
    }
}
