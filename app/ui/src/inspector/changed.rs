//! Only the values that have changed: from the baseline, or from the defaults.

use std::sync::LazyLock;

use egui::{Label, RichText, Sense, Ui};
use timewright_base::changes::{Change, changes};
use timewright_present::theme;
use timewright_sim::tuning::Tuning;
use timewright_studio::{Cached, Revision};

use super::form::Form;
use super::plain_card;
use crate::widgets::pick;

/// Past this many, the rest are only counted.
const MOST_ROWS: usize = 300;

#[derive(Default)]
pub struct Changed {
    is_from_defaults: bool,
    found: Cached<(Revision, bool), Vec<Change>>,
    /// A value that is dragged back through its old setting keeps its row until the drag is over.
    shown: Vec<Change>,
}

impl Changed {
    pub fn header(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.colored_label(theme::TEXT, "Changed from ");
        for (is_from_defaults, text) in [(false, "the baseline"), (true, "the defaults")] {
            pick(
                ui,
                &mut self.is_from_defaults,
                is_from_defaults,
                [text, &format!("Changed from {text}")],
                theme::HOVERED,
            );
        }
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_, '_>) {
        static DEFAULTS: LazyLock<Tuning> = LazyLock::new(Tuning::default);
        let document = &form.cx.studio.document;
        let old = if self.is_from_defaults { &*DEFAULTS } else { &document.baseline().tuning };
        let source = (document.revision(), self.is_from_defaults);
        let found = self.found.refresh(source, || {
            let [old, new] =
                [old, document.last_tuning()].map(|tuning| document.timeline().as_played(tuning));
            changes(&old, &new)
        });
        if document.dragged_key().is_none() && self.shown != *found {
            self.shown.clone_from(found);
        }
        if self.shown.is_empty() {
            ui.label("Nothing has changed.");
        }
        for rows in self.shown[..self.shown.len().min(MOST_ROWS)].chunk_by(|a, b| a.subject == b.subject) {
            plain_card(ui, |ui| {
                if !rows[0].subject.is_empty() {
                    ui.label(RichText::new(&rows[0].subject).font(theme::bold(12.5)).color(theme::TEXT));
                }
                rows.iter().for_each(|change| row(ui, form, change));
            });
        }
        if self.shown.len() > MOST_ROWS {
            ui.label(format!("And {} more.", self.shown.len() - MOST_ROWS));
        }
    }
}

fn row(ui: &mut Ui, form: &mut Form<'_, '_>, change: &Change) {
    let Change { key, gist, detail, values, .. } = change;
    let field = super::cards::game::field_at(form.cx.studio, key).filter(|_| values.is_some());
    let text = match &field {
        Some(field) => {
            form.row(ui, key, field);
            ui.add_space(-4.0);
            RichText::new(gist).small().color(theme::FAINT)
        }
        None => RichText::new(gist).color(theme::SOFT),
    };
    let said = ui.add(Label::new(text).wrap().sense(Sense::CLICK));
    if said.on_hover_text(detail.as_deref().unwrap_or("Click to go to it.")).clicked() {
        form.cx.reveal(key.clone());
    }
}
