use egui::{Context, Event, Key, KeyboardShortcut, Memory};

use crate::actions::{Action, entries};

#[derive(Default)]
pub struct Shortcuts {
    /// Pressed in a field. They wait a frame, in which it takes the letters that came just before them.
    waiting: Vec<Action>,
    is_leaving_field: bool,
}

impl Shortcuts {
    pub fn leave_field(&mut self) {
        self.is_leaving_field = true;
    }

    /// The actions to perform in this frame.
    pub fn due(&mut self, context: &Context, keys_are_free: bool) -> Vec<Action> {
        if std::mem::take(&mut self.is_leaving_field) {
            // Leaving the field enters what was typed, so that a save includes it.
            context.memory_mut(Memory::stop_text_input);
        }
        let mut actions = std::mem::take(&mut self.waiting);
        if keys_are_free {
            actions.extend(pressed(context));
        }
        if context.text_edit_focused() && !actions.is_empty() {
            self.waiting = std::mem::take(&mut actions);
            self.leave_field();
            context.request_repaint();
        }
        actions
    }
}

/// The actions whose keys were pressed, taken out of the input so that no widget acts on them too.
fn pressed(context: &Context) -> Vec<Action> {
    let typing = context.text_edit_focused();
    // A control that was reached with Tab keeps the keys that work it.
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let mut actions = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else {
                return true;
            };
            let meant = if modifiers.command { key } else { physical_key.unwrap_or(key) };
            let matches = |shortcut: KeyboardShortcut| {
                shortcut.logical_key == meant && modifiers.matches_logically(shortcut.modifiers)
            };
            let entries = entries().filter(|entry| entry.shortcut.is_some_and(matches));
            let Some(entry) =
                entries.max_by_key(|entry| entry.shortcut.is_some_and(|keys| keys.modifiers.shift))
            else {
                return true;
            };
            let is_the_widgets =
                matches!(key, Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
            let is_the_fields =
                (!modifiers.command && key != Key::F5) || matches!(entry.action, Action::Undo | Action::Redo);
            if (typing && is_the_fields) || (has_focus && is_the_widgets) {
                return true;
            }
            actions.extend((!repeat || entry.action.repeats()).then_some(entry.action));
            false
        });
    });
    actions
}
