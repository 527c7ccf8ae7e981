//! The field above a long list, which leaves the entries that have every typed word.

use egui::{TextEdit, Ui};

use crate::widgets::named;

/// A list of more entries gets one.
const LONGEST_UNFILTERED: usize = 12;

#[derive(Default)]
pub struct Filter {
    text: String,
    /// Enter was pressed in it, for the first entry that is left.
    pub is_entered: bool,
}

impl Filter {
    /// `name` is the list's. One in a menu takes the keyboard, and starts empty each time that the menu opens.
    pub fn show(ui: &mut Ui, name: &str, entries: usize, is_in_a_menu: bool) -> Self {
        if entries <= LONGEST_UNFILTERED {
            return Self::default();
        }
        let (id, pass) = (ui.scope_id().with(("filter", name)), ui.ctx().cumulative_pass_nr());
        let kept = ui.data(|data| data.get_temp::<(String, u64)>(id));
        let kept = kept.filter(|(_, shown)| !is_in_a_menu || pass <= shown + 1).map(|own| own.0);
        let mut text = kept.unwrap_or_default();
        let field = TextEdit::singleline(&mut text)
            .id(id)
            .hint_text("Filter")
            .desired_width(ui.available_width().min(320.0) - 12.0);
        let field = named(ui.add(field), format!("Filter of {name}"));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if is_in_a_menu && !is_entered && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        ui.data_mut(|data| data.insert_temp(id, (text.clone(), pass)));
        Self { text: text.to_lowercase(), is_entered }
    }

    pub fn keeps(&self, entry: &str) -> bool {
        self.text.is_empty() || self.text.split_whitespace().all(|word| entry.to_lowercase().contains(word))
    }
}
