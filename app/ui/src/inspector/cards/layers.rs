//! The Time tab: each layer, with the effects that compete on it.

use egui::{Separator, Ui, vec2};
use timewright_base::{palette, words};
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::time::{LayerId, Source};
use timewright_sim::tuning::{Effect, Family, Group, Layer, Name};
use timewright_sim::world::Act;
use timewright_studio::PlayCommand;

use crate::inspector::entries::{Entry, Naming, header};
use crate::inspector::form::Form;
use crate::inspector::{effect_plot, striped_card};
use crate::widgets::{chip, icon_button, labelled_button, plain_button};

pub fn show(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming) {
    let tuning = form.tuning;
    for (index, (name, layer)) in tuning.time.layers.iter().enumerate() {
        form.tint = palette::layer(LayerId(index));
        striped_card(ui, form.tint, |ui| {
            layer_header(ui, form, naming, name, layer);
            for (name, effect) in tuning.effects.iter().filter(|(_, effect)| effect.layer == *name) {
                ui.push_id(name, |ui| self::effect(ui, form, naming, name, effect));
            }
        });
    }
    form.tint = palette::ACCENT;
    if plain_button(ui, Icon::Plus, "Add a layer", "Add a layer").clicked() {
        naming.add(form, Family::Layer, None);
    }
    ui.add_space(3.0);
}

fn layer_header(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, name: &Name, layer: &Layer) {
    let entry = Entry { family: Family::Layer, name, starts_open: false };
    let key = Family::Layer.key().join(name);
    let summary = if layer.enabled { layer.rule.word() } else { "disabled" };
    let mut adding = false;
    header(ui, naming, form, (&entry, form.tint, summary), |ui, form| {
        let add = icon_button(ui, Icon::Plus, &format!("Add an effect to {name}"), vec2(22.0, 22.0), None);
        adding = add.on_hover_text("Add an effect on this layer").clicked();
        for (word, on, color) in [("solo", layer.solo, palette::ACCENT), ("mute", layer.mute, palette::BAD)] {
            let label = words::label(word);
            let help = Layer::fields().iter().find(|field| field.key == word).map_or("", |field| field.help);
            if chip(ui, &label[..1], &key.join(word).to_string(), on.then_some(color))
                .on_hover_text(format!("{label}. {help}"))
                .clicked()
            {
                form.set(key.join(word), !on);
            }
        }
    });
    if adding {
        naming.add(form, Family::Effect, Some(name));
    }
    if naming.is_open(&entry) {
        form.rows(ui, &key, Layer::fields(), &|field| field.group != Group::Header);
    }
}

fn effect(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, name: &Name, effect: &Effect) {
    let entry = Entry { family: Family::Effect, name, starts_open: *name == form.tuning.player.bullet_time };
    let studio = form.cx.studio;
    let running = studio
        .world()
        .requests()
        .iter()
        .rfind(|request| request.source != Source::Qte && request.name == *name);
    let summary = if effect.enabled {
        format!("{}×  {}", words::number(effect.scale.get()), words::lifetime(effect.duration))
    } else {
        "disabled".into()
    };
    ui.add(Separator::default().spacing(3.0));
    header(
        ui,
        naming,
        form,
        (&entry, if effect.enabled { theme::TEXT } else { theme::FAINT }, &summary),
        |ui, form| {
            let fire = ui
                .add_enabled_ui(effect.enabled, |ui| {
                    labelled_button(ui, Icon::Bolt, form.tint, "Fire", &format!("Fire {name}"))
                })
                .inner;
            if fire.on_hover_text("Make a request now, playing on from the playhead").clicked() {
                form.cx.send(PlayCommand::Act(Act::Fire(name.clone())));
            }
            // Its place is kept while it is hidden, so that the row does not shift as requests come and go.
            let release = ui.scope(|ui| {
                if running.is_none() {
                    ui.set_invisible();
                }
                icon_button(ui, Icon::Stop, &format!("Release {name}"), vec2(20.0, 20.0), None)
            });
            if release.inner.on_hover_text("Release: end its requests now").clicked() {
                form.cx.send(PlayCommand::Act(Act::Release(name.clone())));
            }
        },
    );
    if naming.is_open(&entry) {
        effect_plot::show(ui, effect, running.map(|request| request.age), form.tint);
        form.rows(ui, &Family::Effect.key().join(name), Effect::fields(), &|_| true);
    }
}
