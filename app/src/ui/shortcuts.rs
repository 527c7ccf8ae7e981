use egui::{Context, Key, KeyboardShortcut};

use crate::studio::actions::{Action, entries};

/// The actions whose keys were pressed, taken out of the input so that no widget acts on them too.
pub fn pressed(context: &Context) -> Vec<Action> {
    let typing = context.text_edit_focused();
    // A control that was reached with Tab keeps the keys that work it.
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let mut actions = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let &egui::Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return true };
            let matches = |shortcut: KeyboardShortcut| {
                shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers)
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
    // Leaving the field enters what was typed, so that a save includes it.
    if typing && !actions.is_empty() {
        context.memory_mut(egui::Memory::stop_text_input);
    }
    actions
}
