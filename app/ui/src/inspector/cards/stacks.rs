//! A stack of feedback: what starts it, and the values of its tracks.

use egui::{Color32, Popup, Sense, Shape, Stroke, Ui, pos2, vec2};
use timewright_base::palette;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::feedback::{TrackKind, Trait};
use timewright_sim::tuning::{Effect, Family, Group, Key, Name, Stack, Track};

use crate::inspector::entries::{Naming, fold};
use crate::inspector::form::Form;
use crate::track_kinds;
use crate::widgets::{chip, from_the_right, icon_button, plain_button, shading};

const PLOT_POINTS: u8 = 80;

pub fn key_of(stack: &Name, index: usize) -> Key {
    Family::Stack.key().join(stack).join("tracks").join(index)
}

pub fn trigger_rows(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    form.rows(ui, &Family::Stack.key().join(name), Stack::fields(), &|field| field.group == Group::When);
}

pub fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, name: &Name) {
    trigger_rows(ui, form, name);
    let tuning = form.tuning;
    let tracks = &tuning.feedback[name].tracks;
    // Above the tracks, so that it stays where it is as they grow.
    let add = plain_button(ui, Icon::Plus, "Add a track", &format!("Add a track to {name}"));
    if let Some(kind) = Popup::menu(&add).show(track_kinds::menu).and_then(|menu| menu.inner) {
        let key = key_of(name, tracks.len());
        form.cx.send(kind.edits_to_add(key.clone(), tuning));
        naming.open_track = Some(key);
    }
    for (index, track) in tracks.iter().enumerate() {
        let key = key_of(name, index);
        if form.is_revealing(ui, &key) {
            naming.open_track = Some(key.clone());
        }
        let is_open = naming.open_track.as_ref() == Some(&key);
        ui.push_id(&key, |ui| {
            from_the_right(ui, 22.0, |ui| {
                track_buttons(ui, form, name, index);
                if fold(ui, (track.kind.title(), &key.to_string()), is_open, track_kinds::color(track.kind)) {
                    naming.open_track = (!is_open).then(|| key.clone());
                }
            });
            if is_open {
                track_rows(ui, form, &key, track);
            }
        });
    }
}

/// From the right: its menu, solo and mute.
pub fn track_buttons(ui: &mut Ui, form: &mut Form<'_, '_>, stack: &Name, index: usize) {
    let key = key_of(stack, index);
    let list = Family::Stack.key().join(stack).join("tracks");
    ui.spacing_mut().item_spacing.x = 2.0;
    let more = icon_button(ui, Icon::More, &format!("More for {key}"), vec2(20.0, 22.0), None);
    Popup::menu(&more).show(|ui| {
        let mut tracks = form.value(&list).as_array().cloned().unwrap_or_default();
        if ui.button("Duplicate").clicked() {
            tracks.insert(index + 1, tracks[index].clone());
            form.set(list, tracks);
        } else if ui.button("Remove").clicked() {
            tracks.remove(index);
            form.set(list, tracks);
        }
    });
    for (letter, word, color) in [("S", "solo", palette::ACCENT), ("M", "mute", palette::BAD)] {
        let key = key.join(word);
        let is_on = *form.value(&key) == true;
        if chip(ui, letter, &key.to_string(), is_on.then_some(color))
            .on_hover_text(timewright_base::words::label(word))
            .clicked()
        {
            form.set(key, !is_on);
        }
    }
}

pub fn track_rows(ui: &mut Ui, form: &mut Form<'_, '_>, key: &Key, track: &Track) {
    let tint = std::mem::replace(&mut form.tint, track_kinds::color(track.kind));
    if track.kind.has(Trait::Envelope) {
        plot(ui, track, form.tint);
    }
    let is_drawn = track.envelope.is_some();
    for field in Track::fields().iter().filter(|field| field.group != Group::Header && track.kind.uses(field))
    {
        let own = key.join(field.key);
        match field.key {
            "amount" => form.row_as(ui, &own, field, &track.kind.amount_shape()),
            // Its kind cannot do without it, so it has no switch.
            "effect" | "sound" => form.filled_row(ui, &own, field, None),
            "rise" | "hold" | "ease" if is_drawn => {}
            _ => form.rows(ui, key, std::slice::from_ref(field), &|_| true),
        }
        if let Some(effect) =
            track.effect.as_ref().filter(|_| track.kind == TrackKind::Time && field.key == "effect")
        {
            effect_rows(ui, form, effect);
        } else if let Some(sound) = track.sound.as_ref().filter(|_| field.key == "sound") {
            super::sound::start(ui, form, sound);
        }
    }
    form.tint = tint;
}

/// The values of an effect that are tuned most, for wherever it is fired from.
pub fn effect_rows(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let Some(effect) = form.tuning.effects.get(name) else { return };
    let tint = std::mem::replace(&mut form.tint, palette::layer_named(form.tuning, &effect.layer));
    let key = Family::Effect.key().join(name);
    ui.indent(&key, |ui| form.rows(ui, &key, Effect::fields(), &|field| field.group == Group::HitStop));
    form.tint = tint;
}

fn plot(ui: &mut Ui, track: &Track, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 4.0, 48.0), Sense::hover());
    let painter = ui.painter_at(rect);
    let area = rect.shrink2(vec2(10.0, 9.0));
    let point = |step: u8| {
        let u = f32::from(step) / f32::from(PLOT_POINTS);
        pos2(egui::lerp(area.x_range(), u), area.bottom() - area.height() * track.level(u.into()) as f32)
    };
    let line: Vec<_> = (0..=PLOT_POINTS).map(point).collect();
    painter.rect_filled(rect, 6, theme::WELL);
    painter.add(shading(&line, area.bottom(), color.gamma_multiply(0.15)));
    painter.add(Shape::line(line, Stroke::new(1.5, color)));
}
