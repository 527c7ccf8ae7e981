//! The keys that play the game. They go by position, so WASD is the same shape on every layout.

use glam::Vec2;
use timewright_sim::world::Button;
use winit::keyboard::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Steer(Vec2),
    Button(Button),
    Rewind,
}

pub struct Binding {
    pub key: KeyCode,
    pub control: Control,
    /// How hints and prompts show the key, and what it does; empty if another binding speaks for it.
    pub cap: &'static str,
    pub label: &'static str,
}

const fn bind(key: KeyCode, control: Control, cap: &'static str, label: &'static str) -> Binding {
    Binding { key, control, cap, label }
}

pub const BINDINGS: &[Binding] = &[
    bind(KeyCode::KeyW, Control::Steer(Vec2::NEG_Y), "WASD", "Move"),
    bind(KeyCode::KeyA, Control::Steer(Vec2::NEG_X), "", ""),
    bind(KeyCode::KeyS, Control::Steer(Vec2::Y), "", ""),
    bind(KeyCode::KeyD, Control::Steer(Vec2::X), "", ""),
    bind(KeyCode::KeyQ, Control::Button(Button::BulletTime), "Q", "Bullet time"),
    bind(KeyCode::KeyE, Control::Button(Button::Interact), "E", "Interact"),
    bind(KeyCode::KeyR, Control::Rewind, "R", "Hold to rewind"),
];

pub fn cap_of(button: Button) -> &'static str {
    BINDINGS
        .iter()
        .find(|binding| binding.control == Control::Button(button))
        .map_or("?", |binding| binding.cap)
}
