//! Only the values that have changed: since the file was saved, or from the defaults.

use std::sync::LazyLock;

use egui::{RichText, Ui};
use timewright_sim::analysis::{Difference, differences};
use timewright_sim::tuning::{Key, Shape, Tuning};

use super::form::Form;
use super::plain_card;
use crate::base::words;
use crate::present::theme;
use crate::studio::{Cached, Revision};
use crate::ui::widgets::chip;

/// Past this many, the rest are only counted.
const MOST_ROWS: usize = 300;

#[derive(Default)]
pub struct Changed {
    is_from_defaults: bool,
    found: Cached<(Revision, bool, bool), Vec<Difference>>,
    /// A value that is dragged back through its old setting keeps its row until the drag is over.
    shown: Vec<Difference>,
}

impl Changed {
    /// False once it is closed.
    pub fn header(&mut self, ui: &mut Ui) -> bool {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.colored_label(theme::TEXT, "Only changed ");
        for (is_from_defaults, text) in [(false, "since saving"), (true, "from the defaults")] {
            if chip(
                ui,
                text,
                &format!("Changed {text}"),
                (self.is_from_defaults == is_from_defaults).then_some(theme::HOVERED),
            )
            .clicked()
            {
                self.is_from_defaults = is_from_defaults;
            }
        }
        !chip(ui, "Show all", "Show all values", None).clicked()
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_, '_>) {
        static DEFAULTS: LazyLock<Tuning> = LazyLock::new(Tuning::default);
        let document = form.cx.studio.document();
        let old = if self.is_from_defaults { &DEFAULTS } else { document.saved_tuning() };
        let source = (document.revision(), self.is_from_defaults, document.has_unsaved_changes());
        let found = self.found.refresh(source, || differences(old, document.last_tuning()));
        if document.dragged_key().is_none() && self.shown != *found {
            self.shown.clone_from(found);
        }
        if self.shown.is_empty() {
            ui.label("Nothing has changed.");
        }
        let table_of =
            |difference: &Difference| difference.key.parts().split_last().map(|(_, table)| table.join(" "));
        for rows in self.shown[..self.shown.len().min(MOST_ROWS)].chunk_by(|a, b| table_of(a) == table_of(b))
        {
            plain_card(ui, |ui| {
                if let Some(title) = table_of(&rows[0]).filter(|title| !title.is_empty()) {
                    ui.label(RichText::new(title).font(theme::bold(12.5)).color(theme::TEXT));
                }
                rows.iter().for_each(|difference| row(ui, form, difference));
            });
        }
        if self.shown.len() > MOST_ROWS {
            ui.label(format!("And {} more.", self.shown.len() - MOST_ROWS));
        }
    }
}

fn row(ui: &mut Ui, form: &mut Form<'_, '_>, Difference { key, b, is_one_sided, .. }: &Difference) {
    let field = Tuning::field_at(key).filter(|field| !matches!(field.shape.required(), Shape::List(_)));
    match field {
        Some(field) => form.row(ui, key, field),
        None if *is_one_sided && b.is_null() => drop(ui.label(format!("{} was removed", last(key)))),
        None => {
            let text = format!("{} {}", last(key), if *is_one_sided { "is new" } else { "has changed" });
            if chip(ui, &text, &format!("Show {key}"), None).clicked() {
                form.cx.reveal(key.clone());
            }
        }
    }
}

fn last(key: &Key) -> String {
    key.parts().last().map_or_else(|| words::short_key(key), Clone::clone)
}
