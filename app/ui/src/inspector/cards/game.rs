//! A linked game's own values, with the ranges and defaults that it declared.

use std::borrow::Cow;

use egui::Ui;
use timewright_sim::tuning::{Field, Key, Shape, Tuning};
use timewright_studio::Studio;

use crate::inspector::card;
use crate::inspector::form::Form;

pub fn show(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let table = Key::of(&["game"]);
    let Some(values) = form.value(&table).as_object().filter(|values| !values.is_empty()) else { return };
    let studio = form.cx.studio;
    let title = studio.history().capture().map_or("The game's own values", |capture| capture.game());
    card(
        ui,
        title,
        "A linked game's own values. Those that you set are saved in the tuning, under [game].",
        |ui| {
            for key in values.keys().map(|name| table.join(name)) {
                if let Some(field) = field_at(studio, &key) {
                    form.row(ui, &key, &field);
                }
            }
        },
    );
}

/// The declaration of any value, with what the game has said of it if it is one of the game's own.
pub fn field_at(studio: &Studio, key: &Key) -> Option<Cow<'static, Field>> {
    let field = Tuning::field_at(key)?;
    let ([table, name], Shape::Number(range)) = (key.parts(), &field.shape) else {
        return Some(Cow::Borrowed(field));
    };
    if table != "game" {
        return Some(Cow::Borrowed(field));
    }
    let declared = studio.history().capture().and_then(|capture| capture.values().get(name.as_str()));
    let saved = studio.document.baseline().tuning.game.get(name.as_str()).copied();
    let default = declared.map(|own| own.default).or(saved).unwrap_or(1.0);
    let low = declared.and_then(|own| own.min).unwrap_or((2.0 * default).min(0.0));
    let high = declared.and_then(|own| own.max).unwrap_or((2.0 * default).max(0.0));
    let (mut field, mut range) = (field.clone(), *range);
    range.usual = (low, if high > low { high } else { low + low.abs().max(1.0) });
    (field.default, field.shape) = (default.into(), Shape::Number(range));
    Some(Cow::Owned(field))
}
