//! The QTE tab.

use egui::Ui;
use timewright_base::{palette, words};
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::tuning::{Family, Group, Name, Qte};
use timewright_sim::world::Act;
use timewright_studio::PlayCommand;

use crate::inspector::entries::{Entry, Naming, header};
use crate::inspector::form::Form;
use crate::inspector::{effect_plot, striped_card};
use crate::widgets::{labelled_button, plain_button};

pub fn show(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming) {
    let tuning = form.tuning;
    for (name, qte) in &tuning.qte {
        form.tint = palette::layer_named(tuning, &qte.layer);
        striped_card(ui, form.tint, |ui| drop(ui.push_id(name, |ui| card(ui, form, naming, name, qte))));
    }
    if plain_button(ui, Icon::Plus, "Add a QTE", "Add a QTE").clicked() {
        naming.add(form, Family::Qte, None);
    }
}

fn card(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, name: &Name, qte: &Qte) {
    let entry = Entry { family: Family::Qte, name, starts_open: !Family::Qte.is_built_in(name) };
    let key = Family::Qte.key().join(name);
    let summary = if qte.enabled {
        format!("{}, {}", qte.kind.word(), words::duration(qte.countdown))
    } else {
        "disabled".into()
    };
    header(ui, naming, form, (&entry, form.tint, &summary), |ui, form| {
        let start = ui
            .add_enabled_ui(qte.enabled, |ui| {
                labelled_button(ui, Icon::Bolt, form.tint, "Start", &format!("Start {name}"))
            })
            .inner;
        if start.on_hover_text("Open its prompt now, playing on from the playhead").clicked() {
            form.cx.send(PlayCommand::Act(Act::StartQte(name.clone())));
        }
    });
    if !naming.is_open(&entry) {
        return;
    }
    form.rows(ui, &key, Qte::fields(), &|field| match field.group {
        Group::Kinds(kinds) => kinds.contains(&qte.kind),
        group => group == Group::Main,
    });
    ui.separator();
    ui.colored_label(theme::FAINT, "Slow motion while the prompt is up");
    let prompt = form.cx.studio.world().prompt().filter(|prompt| prompt.name == *name);
    effect_plot::show(
        ui,
        &qte.slow_motion(),
        prompt.map(|prompt| prompt.qte.countdown.flicks() - prompt.remaining),
        form.tint,
    );
    form.rows(ui, &key, Qte::fields(), &|field| field.group == Group::SlowMotion);
}
