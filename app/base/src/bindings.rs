//! Which key, mouse button and gamepad button does what. They are the designer's own, and no part of a tuning.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use timewright_sim::world::Button;

use super::layout::Layout;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Steer(Vec2),
    Button(Button),
    Rewind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Gamepad,
}

impl Device {
    pub const ALL: [Self; 3] = [Self::Keyboard, Self::Mouse, Self::Gamepad];
}

/// A key or button, by winit's or gilrs's name for it. Keys go by position, so WASD is the same
/// shape on every layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub device: Device,
    pub name: String,
}

/// Each control, its name, and its default on each device.
pub const CONTROLS: [(Control, &str, [&str; 3]); 16] = [
    (Control::Steer(Vec2::NEG_Y), "up", ["KeyW", "", "DPadUp"]),
    (Control::Steer(Vec2::NEG_X), "left", ["KeyA", "", "DPadLeft"]),
    (Control::Steer(Vec2::Y), "down", ["KeyS", "", "DPadDown"]),
    (Control::Steer(Vec2::X), "right", ["KeyD", "", "DPadRight"]),
    (Control::Button(Button::Light), "light", ["KeyJ", "Left", "West"]),
    (Control::Button(Button::Heavy), "heavy", ["KeyK", "Right", "North"]),
    (Control::Button(Button::Shoot), "shoot", ["KeyL", "Back", "RightTrigger2"]),
    (Control::Button(Button::Dodge), "dodge", ["ShiftLeft", "", "East"]),
    (Control::Button(Button::BulletTime), "bullet_time", ["KeyQ", "", "LeftTrigger2"]),
    (Control::Button(Button::Interact), "interact", ["KeyE", "", "South"]),
    (Control::Rewind, "rewind", ["KeyR", "", "LeftTrigger"]),
    // Last, so that a key which someone had already bound keeps its job.
    (Control::Button(Button::Parry), "parry", ["KeyC", "", "RightTrigger"]),
    (Control::Button(Button::Skill1), "skill_1", ["Digit6", "", "RightThumb"]),
    (Control::Button(Button::Skill2), "skill_2", ["Digit7", "", "LeftThumb"]),
    (Control::Button(Button::Skill3), "skill_3", ["Digit8", "", "Select"]),
    (Control::Button(Button::Skill4), "skill_4", ["Digit9", "", "Start"]),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    /// The share of a stick's travel that counts as rest.
    pub dead_zone: f32,
    /// What differs from the defaults, by control and device. An empty name is no binding.
    changed: BTreeMap<String, BTreeMap<Device, String>>,
    /// The one that was touched last, which prompts show.
    #[serde(skip)]
    pub device: Device,
    #[serde(skip)]
    pub layout: Layout,
}

impl Default for Bindings {
    fn default() -> Self {
        Self { dead_zone: 0.2, changed: BTreeMap::new(), device: Device::Keyboard, layout: Layout::default() }
    }
}

impl Bindings {
    pub const WIDEST_DEAD_ZONE: f32 = 0.9;

    pub fn set_dead_zone(&mut self, share: f32) {
        self.dead_zone = share.clamp(0.0, Self::WIDEST_DEAD_ZONE);
    }

    /// Takes another's choices. The keyboard is still the same one.
    pub fn replace_with(&mut self, other: Self) {
        *self = Self { layout: std::mem::take(&mut self.layout), ..other };
    }

    pub fn trigger(&self, control: Control, device: Device) -> Option<Trigger> {
        let (_, name, defaults) = CONTROLS.iter().find(|entry| entry.0 == control)?;
        let name = self
            .changed
            .get(*name)
            .and_then(|changed| changed.get(&device))
            .map_or(defaults[device as usize], String::as_str);
        (!name.is_empty()).then(|| Trigger { device, name: name.into() })
    }

    pub fn control(&self, trigger: &Trigger) -> Option<Control> {
        CONTROLS
            .iter()
            .map(|entry| entry.0)
            .find(|&control| self.trigger(control, trigger.device).as_ref() == Some(trigger))
    }

    /// A control that had this trigger gets the other's old one, so nothing is left unbound unawares.
    pub fn bind(&mut self, control: Control, trigger: Trigger) {
        let old = self.trigger(control, trigger.device).map(|old| old.name);
        let owner = self.control(&trigger);
        for (control, name) in [(owner, old.unwrap_or_default()), (Some(control), trigger.name)] {
            if let Some(entry) = CONTROLS.iter().find(|entry| Some(entry.0) == control) {
                self.changed.entry(entry.1.into()).or_default().insert(trigger.device, name);
            }
        }
    }

    /// How a prompt shows the control: on the device in use, or else on the keyboard.
    pub fn cap(&self, control: Control) -> String {
        let trigger = self.trigger(control, self.device).or_else(|| self.trigger(control, Device::Keyboard));
        trigger.map_or("?".into(), |trigger| self.layout.cap(&trigger))
    }

    /// Each control's cap and name, with the four directions as one.
    pub fn hints(&self) -> Vec<(Control, String, &'static str)> {
        let (steering, others) = CONTROLS.split_at(4);
        let caps = if self.device == Device::Gamepad {
            "Stick".into()
        } else {
            steering.iter().map(|entry| self.cap(entry.0)).collect()
        };
        let others = others.iter().map(|&(control, name, _)| (control, self.cap(control), name));
        [(steering[0].0, caps, "move")].into_iter().chain(others).collect()
    }
}

impl Trigger {
    pub fn new(device: Device, name: impl std::fmt::Debug) -> Self {
        Self { device, name: format!("{name:?}") }
    }

    /// People are shown [`Layout::cap`], which knows their keyboard.
    pub(super) fn us_cap(&self) -> String {
        match (self.device, self.name.as_str()) {
            (Device::Mouse, "Left") => "LMB",
            (Device::Mouse, "Right") => "RMB",
            (Device::Mouse, "Back") => "M4",
            (Device::Mouse, "Forward") => "M5",
            (Device::Gamepad, "South") => "A",
            (Device::Gamepad, "East") => "B",
            (Device::Gamepad, "West") => "X",
            (Device::Gamepad, "North") => "Y",
            (Device::Gamepad, "LeftTrigger") => "LB",
            (Device::Gamepad, "RightTrigger") => "RB",
            (Device::Gamepad, "LeftTrigger2") => "LT",
            (Device::Gamepad, "RightTrigger2") => "RT",
            (Device::Gamepad, "LeftThumb") => "LS",
            (Device::Gamepad, "RightThumb") => "RS",
            (_, "ShiftLeft") => "Shift",
            (_, name) => name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(name),
        }
        .into()
    }

    /// Whether it is also pressed for other ends: to point, or as part of a shortcut.
    pub fn has_other_uses(&self) -> bool {
        self.device == Device::Mouse || self.name.starts_with("Shift")
    }
}
