//! A model's card. Its clips and parts are chosen in the casting dialog, where they can be seen.

use egui::Ui;
use timewright_playback::Wearer;
use timewright_present::theme;
use timewright_sim::tuning::{Family, Model, Name, Shape, Tuning};
use timewright_studio::CastCommand;

use crate::inspector::form::Form;
use crate::widgets::chip;

const ALWAYS_SHOWN: [&str; 4] = ["file", "clip_files", "stride", "blend"];

pub fn summary(tuning: &Tuning, name: &Name) -> String {
    let wearers = Wearer::all(tuning).filter(|wearer| wearer.model(tuning) == Some(name));
    let names: Vec<_> = wearers.take(4).map(|wearer| wearer.to_string()).collect();
    if names.is_empty() { "not worn".into() } else { names.join(", ") }
}

pub fn cast_button(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    if form.cx.studio.cast().named(Some(name), form.tuning).is_some()
        && chip(ui, "Cast", &format!("Cast {name}"), None)
            .on_hover_text("Who wears it, its clips and its parts")
            .clicked()
    {
        form.cx.send(CastCommand::Open(name.clone()));
    }
}

pub fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let table = Family::Model.key().join(name);
    for field in Model::fields() {
        let key = table.join(field.key);
        let is_sought = form.revealed.is_some_and(|(revealed, _)| *revealed == key);
        if let Shape::List(_) = field.shape {
            // These are chosen in the dialog.
            if is_sought {
                ui.colored_label(theme::SOFT, format!("Its {} are under Cast.", field.key));
            }
        } else if ALWAYS_SHOWN.contains(&field.key) || is_sought || !form.value(&key).is_null() {
            form.row(ui, &key, field);
        }
    }
}
