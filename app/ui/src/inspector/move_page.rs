//! The inspector beside the move editor: the move's own values, or those of the track that is selected.

use egui::{Align, Layout, RichText, Ui};
use timewright_base::palette;
use timewright_present::theme;
use timewright_sim::feedback::{TrackKeys, TrackKind};
use timewright_sim::tuning::{Family, Key, Name, Tuning};

use super::cards::{attack, stacks};
use super::entries::{Entry, Naming, header};
use super::form::Form;
use super::{card, effect_plot, plain_card};
use crate::move_editor::Selection;
use crate::track_kinds;
use crate::widgets::from_the_right;

pub fn show(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, name: &Name, selection: &Selection) {
    let tuning = form.tuning;
    match selection {
        Selection::Track { stack, owner, index }
            if let Some(track) = tuning.feedback.get(owner).and_then(|own| own.tracks.get(*index)) =>
        {
            plain_card(ui, |ui| {
                heading(ui, track.kind, |ui| stacks::track_buttons(ui, form, owner, *index));
                if stack != owner {
                    ui.colored_label(theme::FAINT, format!("Shared from {owner}: a change shows there too."));
                }
                stacks::track_rows(ui, form, &stacks::key_of(owner, *index), track);
            });
            if tuning.feedback.contains_key(stack) {
                plain_card(ui, |ui| {
                    let entry = Entry { family: Family::Stack, name: stack, starts_open: true };
                    header(ui, naming, form, (&entry, theme::TEXT, "its stack"), |_, _| {});
                    if naming.is_open(&entry) {
                        stacks::trigger_rows(ui, form, stack);
                    }
                });
            }
        }
        &Selection::BuiltIn(kind, event) => built_in(ui, form, kind, &TrackKeys::of(kind, event, name).all),
        _ => {
            plain_card(ui, |ui| {
                header(
                    ui,
                    naming,
                    form,
                    (&Entry { family: Family::Attack, name, starts_open: true }, theme::TEXT, ""),
                    |_, _| {},
                );
                attack::rows(ui, form, naming, name);
            });
            if let (Selection::HitStop, Some(effect)) =
                (selection, tuning.attacks[name].effect.as_ref().and_then(|name| tuning.effects.get(name)))
            {
                card(ui, "The hit-stop's curve", "", |ui| {
                    effect_plot::show(ui, effect, None, palette::layer_named(tuning, &effect.layer))
                });
            }
        }
    }
}

fn heading(ui: &mut Ui, kind: TrackKind, buttons: impl FnOnce(&mut Ui)) {
    from_the_right(ui, 22.0, |ui| {
        buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let title = RichText::new(kind.title()).font(theme::bold(13.0)).color(track_kinds::color(kind));
            ui.label(title).on_hover_text(kind.help());
        });
    });
}

fn built_in(ui: &mut Ui, form: &mut Form<'_, '_>, kind: TrackKind, keys: &[Key]) {
    let tint = std::mem::replace(&mut form.tint, track_kinds::color(kind));
    plain_card(ui, |ui| {
        heading(ui, kind, |ui| drop(ui.colored_label(theme::FAINT, "built in  ")));
        let mut is_shared = false;
        for key in keys {
            if !key.is_within(&Family::Attack.key()) && !std::mem::replace(&mut is_shared, true) {
                ui.colored_label(theme::FAINT, "For every move:");
            }
            if let Some(field) = Tuning::field_at(key) {
                form.row(ui, key, field);
            }
        }
    });
    form.tint = tint;
}
