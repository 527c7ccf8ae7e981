//! An attack's clip: which one it is, where its contact lies, and what can be copied from it.

use egui::{Align, Button, Layout, RichText, Ui, vec2};
use serde_json::json;
use timewright_base::words;
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Attack, Edit, Family, Field, Name, Topic};

use crate::inspector::choose;
use crate::inspector::form::Form;
use crate::widgets::named;

pub fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let attack = &form.tuning.attacks[name];
    let table = Family::Attack.key().join(name);
    let (character, size) = form.cx.studio.performer(name);
    let retiming = character.retiming(Some(name), attack);
    let guess = retiming.filter(|own| attack.clip.as_ref().is_none_or(|clip| clip.as_str() != own.clip.name));
    let current = match (retiming, guess) {
        (_, Some(own)) => format!("{} (a guess)", own.clip.name),
        (Some(own), None) => own.clip.name.clone(),
        (None, None) => "none fits: the body mimes it".into(),
    };
    let names = character.clips().map(|(_, clip)| clip.name.clone());
    let key = table.join("clip");
    if let Some(chosen) =
        choose(ui, &key.to_string(), &current, ui.available_width(), ["none".into()].into_iter().chain(names))
    {
        // The old contact was a place in another clip.
        let cleared = Edit { key: table.join("clip_active"), value: json!(null) };
        form.cx.send(vec![Edit { key, value: chosen.into() }, cleared]);
    }
    let contact =
        retiming.map(|own| json!(own.contact.map(|end| format!("{}f", end.over(Flicks::FRAME).round()))));
    let is_wanted = |field: &&Field| field.topic == Topic::Clip && field.key != "clip";
    for field in Attack::fields().iter().filter(is_wanted) {
        let otherwise = if field.key == "clip_active" { contact.clone() } else { Some("Linear".into()) };
        form.filled_row(ui, &table.join(field.key), field, otherwise.as_ref());
    }
    let Some(retiming) = retiming else { return };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 24.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.label(RichText::new("Copy from it").font(theme::plain(12.0)).color(theme::SOFT));
            for (word, measured, own, help) in [
                ("reach", retiming.reach(), attack.reach, "How far the blade's tip gets in the contact"),
                (
                    "lunge",
                    retiming.lunge(),
                    attack.lunge,
                    "The clip's root motion, which is taken out as it plays",
                ),
            ] {
                let measured = measured.map(|tiles| (100.0 * size * tiles).round() / 100.0);
                let text = format!("{word} {}", measured.map_or("–".into(), words::number));
                let button = ui.add_enabled(measured.is_some_and(|tiles| tiles != own), Button::new(text));
                let why_not =
                    if measured.is_some() { "It has this value already" } else { "The clip has none" };
                if named(button, format!("Copy {word} of {name}"))
                    .on_hover_text(help)
                    .on_disabled_hover_text(why_not)
                    .clicked()
                {
                    form.set(table.join(word), measured);
                }
            }
        },
    );
}
