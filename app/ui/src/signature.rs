//! The person's name. It is asked for until it is given, and then it is remembered.

use egui::{Id, TextEdit, Ui};
use timewright_base::preferences::Preferences;
use timewright_present::theme;
use timewright_studio::{LONGEST_NAME, Studio, clean_name};

use crate::PanelContext;
use crate::widgets::named;

pub fn is_known(studio: &Studio) -> bool {
    !studio.preferences().name.trim().is_empty()
}

/// Beside something that is about to be signed. In a review the name is the one that it was joined under.
pub fn ask(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    if is_known(cx.studio) || cx.studio.share().is_some() {
        return;
    }
    ui.horizontal(|ui| {
        ui.colored_label(theme::FAINT, "Sign as");
        let id = Id::unique("signature");
        let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let field = TextEdit::singleline(&mut name).hint_text(cx.studio.own_name()).char_limit(LONGEST_NAME);
        if named(ui.add(field.desired_width(170.0)), "Name to sign with").lost_focus()
            && !name.trim().is_empty()
        {
            cx.send(Preferences { name: clean_name(&name), ..cx.studio.preferences().clone() });
        }
        ui.data_mut(|data| data.insert_temp(id, name));
    });
}
