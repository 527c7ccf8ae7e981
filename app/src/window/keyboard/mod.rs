//! Finds out what is printed on the keys: from the system where it says, and from each press.

#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use timewright_base::bindings::{Device, Trigger};
use timewright_base::layout::Layout;
use winit::event::WindowEvent;
use winit::keyboard::{Key, KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// The keys that layouts move. Digits are printed where they are, even where they need Shift.
#[rustfmt::skip]
const LETTERED: [KeyCode; 38] = {
    use KeyCode::*;
    [
        Backquote, Minus, Equal,
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight, Backslash,
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote,
        IntlBackslash, KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
    ]
};

/// Asks `typed_by` about each key, by its scancode.
#[cfg(any(windows, target_os = "linux"))]
fn layout_from(typed_by: impl Fn(u32) -> Option<char>) -> Layout {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    let mut layout = Layout::default();
    for key in LETTERED {
        if let Some(typed) = key.to_scancode().and_then(&typed_by) {
            layout.set(Trigger::new(Device::Keyboard, key), typed);
        }
    }
    layout
}

#[derive(Default)]
pub struct Keyboard {
    pub layout: Layout,
    /// What the system said last, if it says.
    reported: Option<Layout>,
}

impl Keyboard {
    /// On X11, `tell` gets the layout now and whenever it changes, and returns false to stop.
    pub fn watch(tell: impl Fn(Layout) -> bool + Send + 'static) -> Self {
        cfg_select! {
            target_os = "linux" => { x11::watch(tell); }
            _ => { drop(tell); }
        }
        Self::default()
    }

    pub fn report(&mut self, layout: Layout) {
        if self.reported.as_ref() != Some(&layout) {
            self.layout = layout.clone();
            self.reported = Some(layout);
        }
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        // winit does not pass on a change of layout, but one of these comes with it.
        #[cfg(windows)]
        if matches!(event, WindowEvent::Focused(true) | WindowEvent::KeyboardInput { .. }) {
            self.report(windows::layout());
        }
        if let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event
            && event.state.is_pressed()
            && let PhysicalKey::Code(key) = event.physical_key
            && let Key::Character(text) = event.key_without_modifiers()
            && let Ok(typed) = text.parse()
        {
            self.learn(key, typed);
        }
    }

    fn learn(&mut self, key: KeyCode, typed: char) {
        if !LETTERED.contains(&key) {
            return;
        }
        let key = Trigger::new(Device::Keyboard, key);
        // Where the system does not say, this is the only sign that the layout was changed.
        if self.reported.is_none() && self.layout.contradicts(&key, typed) {
            self.layout = Layout::default();
        }
        self.layout.set(key, typed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presses_teach_the_letters_and_one_that_differs_forgets_the_old_layout() {
        let caps = |keyboard: &Keyboard| {
            [egui::Key::W, egui::Key::A, egui::Key::Num1].map(|position| keyboard.layout.cap_at(position))
        };
        let mut keyboard = Keyboard::default();
        keyboard.learn(KeyCode::KeyW, 'z');
        keyboard.learn(KeyCode::KeyA, 'q');
        keyboard.learn(KeyCode::Digit1, '&');
        assert_eq!(caps(&keyboard), ["Z", "Q", "1"]);
        keyboard.learn(KeyCode::KeyW, ',');
        assert_eq!(caps(&keyboard), [",", "A", "1"]);
    }
}
