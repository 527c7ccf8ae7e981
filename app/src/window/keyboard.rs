//! Turns key events into game input. Only a fresh press counts, and every press gets its release.

use glam::Vec2;
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use crate::bindings::{BINDINGS, Control};
use crate::studio::{Command, Input, Playback};

#[derive(Default)]
pub struct Keyboard {
    held: Vec<(KeyCode, Control)>,
    modifiers: ModifiersState,
}

impl Keyboard {
    pub fn commands(&mut self, event: &WindowEvent, is_typing: bool) -> Vec<Command> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // The releases will go to another window.
            WindowEvent::Focused(false) => return self.release(|_| true),
            WindowEvent::KeyboardInput { event, is_synthetic, .. }
                if let PhysicalKey::Code(key) = event.physical_key =>
            {
                if !event.state.is_pressed() {
                    return self.release(|held| held == key);
                }
                let is_shortcut =
                    self.modifiers.control_key() || self.modifiers.super_key() || self.modifiers.alt_key();
                // A synthetic press reports a key that was already down when the window got the focus.
                if !(event.repeat || *is_synthetic || is_typing || is_shortcut) {
                    return self.press(key).into_iter().collect();
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn press(&mut self, key: KeyCode) -> Option<Command> {
        let control = BINDINGS
            .iter()
            .find(|binding| binding.key == key && !self.held.contains(&(key, binding.control)))?
            .control;
        self.held.push((key, control));
        Some(self.command(control, true))
    }

    fn release(&mut self, which: impl Fn(KeyCode) -> bool) -> Vec<Command> {
        let mut released: Vec<_> = self.held.extract_if(.., |held| which(held.0)).collect();
        // Steering first, or letting go of rewind would play on in a direction that is no longer held.
        released.sort_by_key(|held| held.1 == Control::Rewind);
        released.into_iter().map(|(_, control)| self.command(control, false)).collect()
    }

    fn command(&self, control: Control, down: bool) -> Command {
        let push =
            |held: &(KeyCode, Control)| if let Control::Steer(way) = held.1 { way } else { Vec2::ZERO };
        match control {
            Control::Steer(_) => Command::Input(Input::Steer(self.held.iter().map(push).sum())),
            Control::Button(button) => Command::Input(Input::Button(button, down)),
            Control::Rewind => Command::Playback(Playback::Rewind(down)),
        }
    }
}
