//! The cues, as a list: what is scripted, and when.

use egui::{Popup, Rect, Ui, vec2};
use serde_json::json;
use timewright_present::icons::Icon;
use timewright_sim::tuning::{Cue, Edit, Group, Key, Shape, Value};
use timewright_studio::{Command, DocumentCommand};

use crate::inspector::form::Form;
use crate::inspector::inputs::{choose, first_value};
use crate::inspector::plain_card;
use crate::timeline::cue_ties;
use crate::widgets::{icon_button, plain_button};

/// A card's height with the gap after it. Cards out of view are skipped, as a script can be long.
const CARD_HEIGHT: f32 = 93.0;

pub fn show(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let list = Key::of(&["cue"]);
    let cues = form.value(&list).as_array().map_or(&[][..], Vec::as_slice);
    if cues.is_empty() {
        ui.label(
            "A cue fires an effect, starts a QTE or presses a button at a set time, or after an event. \
             Right-click the timeline's cue lane to add one.",
        );
    }
    for (index, cue) in cues.iter().enumerate() {
        let is_wanted = form.revealed.is_some_and(|revealed| revealed.0.is_within(&list.join(index)));
        // One that follows an event has further rows.
        if !is_wanted
            && cue["after"].is_null()
            && !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(1.0, CARD_HEIGHT)))
        {
            ui.add_space(CARD_HEIGHT);
            continue;
        }
        let key = list.join(index);
        plain_card(ui, |ui| {
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    deed(ui, form, &key, cue);
                    let more =
                        icon_button(ui, Icon::More, &format!("More for {key}"), vec2(20.0, 20.0), None);
                    Popup::menu(&more).show(|ui| {
                        if ui.button("Duplicate").clicked() {
                            form.set(list.clone(), [&cues[..=index], &cues[index..]].concat());
                        } else if ui.button("Remove").clicked() {
                            form.set(list.clone(), [&cues[..index], &cues[index + 1..]].concat());
                        }
                    });
                });
                timing(ui, form, &key, index);
            });
        });
    }
    if plain_button(ui, Icon::Plus, "Add a cue at the playhead", "Add a cue").clicked() {
        let at = (form.cx.studio.world().real_time().seconds() * 100.0).floor() / 100.0;
        form.set(list.join(cues.len()), json!({ "at": at, "effect": form.tuning.player.bullet_time }));
    }
}

/// What kind of thing the cue does, and to what.
fn deed(ui: &mut Ui, form: &mut Form<'_, '_>, key: &Key, cue: &Value) {
    let Some(current) = Cue::deeds().find(|deed| !cue[deed.key].is_null()) else { return };
    let possible = || Cue::deeds().filter(|deed| !first_value(&deed.shape, form.tuning).is_null());
    let chosen =
        choose(ui, &format!("{key} does"), current.key, 96.0, possible().map(|deed| deed.key.to_owned()));
    if let Some(deed) = possible().find(|deed| Some(deed.key) == chosen.as_deref() && deed.key != current.key)
    {
        form.set(key.clone(), json!({ current.key: null, deed.key: first_value(&deed.shape, form.tuning) }));
    }
    if let Shape::Optional(shape) = &current.shape {
        form.control(ui, &key.join(current.key), (shape, &cue[current.key]), ui.available_width() - 24.0);
    }
}

/// Switching "After" on or off changes what `at` counts from, so `at` changes with it.
fn timing(ui: &mut Ui, form: &mut Form<'_, '_>, key: &Key, index: usize) {
    let sent = form.cx.commands.len();
    let cue = &form.tuning.cue[index];
    form.rows(ui, key, Cue::fields(), &|field| {
        field.group == Group::When
            && (cue.after.is_some() || !matches!(field.shape.required(), Shape::Table(_)))
    });
    if let [Command::Document(DocumentCommand::Edit(edit))] = &mut form.cx.commands[sent..]
        && edit.key == key.join("after")
        && edit.value.is_null() == cue.after.is_some()
    {
        *edit = Edit { key: key.clone(), value: cue_ties::toggled(cue, form.cx.studio.history().events()) };
    }
}
