//! Values that are typed.

use egui::{Align2, Id, Key, Response, TextEdit, Ui, vec2};
use timewright_present::theme;
use timewright_sim::tuning::Value;

use super::Input;
use crate::widgets::named;

impl Input<'_> {
    pub(super) fn field(self, ui: &mut Ui, shown: &str, to_edit: &str) -> Option<String> {
        self.field_with_response(ui, shown, to_edit).0
    }

    /// Gives the text once it is entered or left. Escape drops it.
    pub(super) fn field_with_response(
        self,
        ui: &mut Ui,
        shown: &str,
        to_edit: &str,
    ) -> (Option<String>, Response) {
        let id = ui.scope_id().with("field");
        let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| shown.to_owned());
        let field =
            TextEdit::singleline(&mut text).id(id).font(theme::plain(11.5)).align(Align2::RIGHT_CENTER);
        let response =
            named(ui.add_sized([ui.available_width(), 22.0], field.margin(vec2(5.0, 2.0))), self.key);
        let was_editing = ui.data(|data| data.get_temp::<String>(id).is_some());
        if response.has_focus() {
            if !was_editing {
                text = to_edit.to_owned();
                select_all(ui, id, &text);
            }
            ui.data_mut(|data| data.insert_temp(id, text));
            return (None, response);
        }
        ui.data_mut(|data| data.remove::<String>(id));
        let entered = was_editing && text != to_edit && !ui.input(|input| input.key_pressed(Key::Escape));
        (entered.then_some(text), response)
    }

    /// Empty text is no value.
    pub(super) fn file(self, ui: &mut Ui) -> Option<Value> {
        let path = self.value.as_str();
        let typed = self.field(ui, path.unwrap_or("none"), path.unwrap_or_default())?;
        Some(Some(typed.trim().trim_matches('"')).filter(|path| !path.is_empty()).into())
    }

    /// Typed with commas between its items.
    pub(super) fn list(self, ui: &mut Ui) -> Option<Value> {
        let items: Vec<_> = self.value.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let text = items.join(", ");
        let typed = self.field(ui, if items.is_empty() { "none" } else { &text }, &text)?;
        Some(
            typed
                .split(',')
                .map(|item| item.trim().trim_matches('"'))
                .filter(|item| !item.is_empty())
                .collect(),
        )
    }
}

pub fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(ui.ctx(), id);
}
