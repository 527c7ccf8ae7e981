//! An attack's values, under a heading for each topic.

use egui::Ui;
use timewright_present::theme;
use timewright_sim::tuning::{Attack, Family, Field, Group, Name, Shape, Topic};

use super::stacks::effect_rows;
use crate::inspector::entries::{Naming, fold};
use crate::inspector::form::Form;

pub fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, name: &Name) {
    let tuning = form.tuning;
    let key = Family::Attack.key().join(name);
    for &topic in Topic::ALL {
        let is_wanted = |field: &&Field| {
            field.topic == topic && !(*name == tuning.gun.attack && field.group == Group::Melee)
        };
        let fields = || Attack::fields().iter().filter(is_wanted);
        if fields().next().is_none() {
            continue;
        }
        if fields().any(|field| form.is_revealing(ui, &key.join(field.key))) {
            naming.open_topic = Some(topic);
        }
        // The frames are always on show, and one topic beside them.
        if topic != Topic::Frames {
            let is_open = naming.open_topic == Some(topic);
            if fold(ui, (topic.word(), &format!("{} of {name}", topic.word())), is_open, theme::SOFT) {
                naming.open_topic = (!is_open).then_some(topic);
            }
            if !is_open {
                continue;
            }
        }
        if topic == Topic::Clip {
            super::clip::rows(ui, form, name);
            continue;
        }
        if topic == Topic::Links {
            super::links::rows(ui, form, name);
            continue;
        }
        for field in fields() {
            form.row(ui, &key.join(field.key), field);
            let names_an_effect = matches!(field.shape.required(), Shape::Reference(Family::Effect));
            if let Some(effect) = tuning.attacks[name].effect.as_ref().filter(|_| names_an_effect) {
                effect_rows(ui, form, effect);
            }
        }
    }
}
