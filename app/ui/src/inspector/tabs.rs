//! A tab of values: a card for each table that is declared to be on it, in the order of declaration.

use egui::Ui;
use timewright_base::words;
use timewright_sim::tuning::{Family, Field, Key, Shape, Tab, Tuning};

use super::card;
use super::cards::{cues, families, layers, qtes};
use super::entries::Naming;
use super::form::Form;

pub fn show(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, tab: Tab) {
    let is_here = |field: &Field| field.tab == Some(tab);
    let is_loose = |field: &Field| is_here(field) && !is_table(field);
    if Tuning::tab_of(&Key::of(&["game"])) == Some(tab) {
        super::cards::game::show(ui, form);
    }
    if Tuning::fields().iter().any(is_loose) {
        card(ui, "Take", "Values for the take as a whole.", |ui| {
            form.rows(ui, &Key::default(), Tuning::fields(), &is_loose)
        });
    }
    for field in Tuning::fields().iter().filter(|field| is_here(field)) {
        table(ui, form, naming, &Key::of(&[field.key]), field);
    }
}

fn is_table(field: &Field) -> bool {
    matches!(field.shape.required(), Shape::Table(_) | Shape::Named(..) | Shape::List(_) | Shape::Numbers)
}

fn table(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, key: &Key, field: &'static Field) {
    let title = words::title(field);
    match field.shape {
        Shape::Named(Family::Layer, _) => layers::show(ui, form, naming),
        // Each stands on its layer's card.
        Shape::Named(Family::Effect, _) => {}
        Shape::Named(Family::Qte, _) => qtes::show(ui, form, naming),
        Shape::Named(family, _) => families::show(ui, form, naming, family, &title),
        Shape::List(_) => cues::show(ui, form),
        Shape::Table(fields) => {
            let is_named = |inner: &Field| matches!(inner.shape, Shape::Named(..));
            for inner in fields.iter().filter(|inner| is_named(inner)) {
                table(ui, form, naming, &key.join(inner.key), inner);
            }
            card(ui, &title, field.help, |ui| form.rows(ui, key, fields, &|inner| !is_named(inner)));
        }
        Shape::Optional(_) if is_table(field) && !form.value(key).is_null() => {
            card(ui, &title, "", |ui| form.rows(ui, &Key::default(), std::slice::from_ref(field), &|_| true));
        }
        _ => {}
    }
}
