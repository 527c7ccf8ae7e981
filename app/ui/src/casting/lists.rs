//! The casting dialog's lists: the model's clips, its parts, and what can carry the trail.

use egui::{Align2, Rect, Response, Role, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, vec2};
use serde_json::json;
use timewright_base::palette::ACCENT;
use timewright_playback::{Audition, Card};
use timewright_present::text::{caption, fitted_text};
use timewright_present::theme;
use timewright_sim::tuning::{Edit, Family, Name, Value};
use timewright_studio::DocumentCommand;

use crate::inspector::Form;
use crate::widgets::{chip, named};

const ROW: f32 = 21.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Clips,
    Parts,
    Weapon,
}

#[derive(Default)]
pub struct Lists {
    list: List,
    filter: String,
    /// The chosen row has been scrolled into view.
    is_settled: bool,
}

struct Row<'a> {
    name: &'a str,
    note: String,
    is_lit: bool,
}

impl Lists {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        form: &mut Form<'_, '_>,
        name: &Name,
        audition: &Audition,
        card: &Card,
    ) {
        self.tabs(ui);
        let character = &audition.character;
        let table = Family::Model.key().join(name);
        let parts = || character.model.parts().iter().zip(character.shown.iter().copied());
        let (key, rows): (_, Vec<_>) = match self.list {
            List::Clips => {
                let rows = character.clips().map(|(id, clip)| Row {
                    name: &clip.name,
                    note: format!("{:.2} s", clip.length.seconds()),
                    is_lit: card.cue.is_some_and(|cue| cue.clip == id),
                });
                (card.key.clone(), rows.collect())
            }
            List::Parts => {
                let note = |is_shown| if is_shown { "shown" } else { "hidden" }.into();
                let rows = parts().map(|(part, is_lit)| Row { name: &part.name, note: note(is_lit), is_lit });
                (table.join("hidden"), rows.collect())
            }
            List::Weapon => {
                let skeleton = &character.model.skeleton;
                let bones = skeleton.ids().map(|bone| &skeleton[bone].name);
                let bones = bones
                    .filter(|bone| parts().all(|(part, _)| part.name != **bone))
                    .map(|bone| (bone, "bone"));
                let shown = parts().filter(|(_, is_shown)| *is_shown).map(|(part, _)| (&part.name, "part"));
                let is_lit = |name: &str| character.blade.as_ref().is_some_and(|blade| blade.name == name);
                let rows = shown.chain(bones).map(|(name, note)| Row {
                    name,
                    note: note.into(),
                    is_lit: is_lit(name),
                });
                (table.join("weapon"), rows.collect())
            }
        };
        let mut chosen = None;
        ui.horizontal(|ui| {
            let is_given = !form.value(&key).is_null();
            let field = TextEdit::singleline(&mut self.filter).hint_text("Filter");
            named(ui.add(field.desired_width(ui.available_width() - 100.0)), "Filter the list");
            chosen =
                ui.add_enabled(is_given, egui::Button::new("Guess again")).clicked().then_some(Value::Null);
        });
        if let Some(clicked) = self.rows(ui, &rows) {
            let hidden = rows.iter().filter(|row| row.is_lit == (row.name == clicked)).map(|row| row.name);
            chosen = Some(if self.list == List::Parts { hidden.collect() } else { clicked.into() });
        }
        let Some(value) = chosen else { return };
        // An attack's old contact was a place in another clip.
        let cleared = key
            .is_within(&Family::Attack.key())
            .then(|| Edit { key: key.sibling("clip_active"), value: json!(null) });
        form.cx.send(DocumentCommand::Edits([Edit { key, value }].into_iter().chain(cleared).collect()));
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (list, word, help) in [
                (List::Clips, "Clips", "The clip for the chosen card"),
                (List::Parts, "Parts", "Click a part to hide it, or to show it"),
                (List::Weapon, "Weapon", "What carries the trail and the sparks. A dot marks its tip."),
            ] {
                if chip(ui, word, word, (self.list == list).then_some(theme::HOVERED))
                    .on_hover_text(help)
                    .clicked()
                {
                    *self = Self { list, ..Self::default() };
                }
            }
        });
    }

    /// Gives the name that was clicked.
    fn rows<'a>(&mut self, ui: &mut Ui, rows: &[Row<'a>]) -> Option<&'a str> {
        let filter = self.filter.trim().to_lowercase();
        let rows: Vec<_> = rows.iter().filter(|row| row.name.to_lowercase().contains(&filter)).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("list").auto_shrink(false);
        if !std::mem::replace(&mut self.is_settled, true) {
            let lit =
                rows.iter().position(|row| row.is_lit).filter(|_| self.list != List::Parts).unwrap_or(0);
            area = area.vertical_scroll_offset((lit as f32 * ROW - 0.4 * ui.available_height()).max(0.0));
        }
        let shown = area.show_rows(ui, ROW, rows.len(), |ui, range| {
            rows[range]
                .iter()
                .fold(None, |clicked, own| row(ui, own).clicked().then_some(own.name).or(clicked))
        });
        shown.inner
    }
}

fn row(ui: &mut Ui, row: &Row<'_>) -> Response {
    let (rect, response): (Rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width() - 8.0, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, row.is_lit, row.name));
    let painter = ui.painter();
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4, theme::HOVERED);
    }
    if row.is_lit {
        painter.circle_filled(rect.left_center() + vec2(8.0, 0.0), 3.0, ACCENT);
    }
    let note = caption(painter, rect.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, &row.note, 10.5);
    let left = rect.left_center() + vec2(18.0, 0.0);
    let color = if row.is_lit { theme::TEXT } else { theme::SOFT };
    fitted_text(painter, left, note.left() - left.x - 6.0, row.name, theme::plain(12.0), color);
    response
}
