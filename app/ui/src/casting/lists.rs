//! The casting dialog's lists: the model's clips, parts, weapon, bones and textures.

use egui::{Align2, Rect, Response, Role, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, vec2};
use serde_json::json;
use timewright_base::palette::ACCENT;
use timewright_figures::Rigged;
use timewright_playback::{Audition, Card};
use timewright_present::icons::Icon;
use timewright_present::text::{caption, fitted_text};
use timewright_present::theme;
use timewright_sim::tuning::{Edit, Family, Key, Name, Value};
use timewright_studio::DocumentCommand;

use super::pairs::{Bones, Pairs, Textures};
use crate::inspector::{Form, choose};
use crate::widgets::{chip, named, plain_button};

const ROW: f32 = 21.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Clips,
    Parts,
    Weapon,
    Bones,
    Textures,
}

#[derive(Default)]
pub struct Lists {
    list: List,
    filter: String,
    /// The chosen row has been scrolled into view.
    is_settled: bool,
    /// The joint or the material whose choices are shown.
    opened: Option<usize>,
    /// A place in the character's rigs.
    rig: usize,
}

pub struct Row {
    pub name: String,
    pub note: String,
    pub is_lit: bool,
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
        let settings = &form.tuning.models[name];
        let (key, rows): (_, Vec<_>) = match self.list {
            List::Bones => {
                let Some(rig) = self.choose_rig(ui, character.rigs()) else { return };
                return self.pairs(ui, form, table.join("bones"), &Bones { rig, settings });
            }
            List::Textures => {
                return self.pairs(ui, form, table.join("textures"), &Textures { character, settings });
            }
            List::Clips => {
                let rows = character.clips().map(|(id, clip)| Row {
                    name: clip.name.clone(),
                    note: format!("{:.2} s", clip.length.seconds()),
                    is_lit: card.cue.is_some_and(|cue| cue.clip == id),
                });
                (card.key.clone(), rows.collect())
            }
            List::Parts => {
                let note = |is_shown| if is_shown { "shown" } else { "hidden" }.into();
                let rows =
                    parts().map(|(part, is_lit)| Row { name: part.name.clone(), note: note(is_lit), is_lit });
                (table.join("hidden"), rows.collect())
            }
            List::Weapon => {
                let skeleton = &character.model.skeleton;
                let bones = skeleton.ids().map(|bone| &skeleton[bone].name);
                let bones = bones
                    .filter(|bone| parts().all(|(part, _)| part.name != **bone))
                    .map(|bone| (bone, "bone"));
                let shown = parts().filter(|(_, is_shown)| *is_shown).map(|(part, _)| (&part.name, "part"));
                let is_lit = |name: &str| character.blade().is_some_and(|blade| blade.name == name);
                let rows = shown.chain(bones).map(|(name, note)| Row {
                    name: name.clone(),
                    note: note.into(),
                    is_lit: is_lit(name),
                });
                (table.join("weapon"), rows.collect())
            }
        };
        let mut chosen =
            self.head(ui, Some(("Guess again", !form.value(&key).is_null()))).then_some(Value::Null);
        if let Some(clicked) = self.rows(ui, &rows).map(|nth| &rows[nth].name) {
            let hidden =
                rows.iter().filter(|row| row.is_lit == (row.name == *clicked)).map(|row| row.name.as_str());
            chosen = Some(if self.list == List::Parts { hidden.collect() } else { clicked.as_str().into() });
        }
        let Some(value) = chosen else { return };
        // An attack's old contact was a place in another clip.
        let cleared = key
            .is_within(&Family::Attack.key())
            .then(|| Edit { key: key.sibling("clip_active"), value: json!(null) });
        form.cx.send(DocumentCommand::Edits([Edit { key, value }].into_iter().chain(cleared).collect()));
    }

    fn choose_rig<'a>(&mut self, ui: &mut Ui, rigs: &'a [Rigged]) -> Option<&'a Rigged> {
        let title = |rig: &Rigged| {
            let whose = rig.clip_file.as_ref().map_or("The model", Name::as_str);
            format!("{whose}{}", if rig.mapping.is_humanoid { "" } else { ": no humanoid" })
        };
        let current = rigs.get(self.rig).or(rigs.first())?;
        if let Some(chosen) =
            choose(ui, "Skeleton", &title(current), ui.available_width() - 8.0, rigs.iter().map(title))
        {
            (self.rig, self.opened) = (rigs.iter().position(|rig| title(rig) == chosen).unwrap_or(0), None);
        }
        Some(current)
    }

    fn pairs(&mut self, ui: &mut Ui, form: &mut Form<'_, '_>, key: Key, pairs: &dyn Pairs) {
        let (rows, was) = (pairs.rows(), self.opened);
        match self.opened.filter(|&opened| opened < rows.len()) {
            Some(opened) => {
                let back = plain_button(ui, Icon::StepBack, &rows[opened].name, "Back to the list").clicked();
                self.head(ui, None);
                let choice = self.rows(ui, &pairs.choices(opened));
                if let Some(choice) = choice {
                    form.set(key, pairs.choose(opened, choice));
                }
                self.opened = self.opened.filter(|_| !back && choice.is_none());
            }
            None => {
                let is_given = form.value(&key).as_array().is_some_and(|list| !list.is_empty());
                let word = if self.list == List::Bones { "Guess again" } else { "Take off" };
                if self.head(ui, Some((word, is_given))) {
                    form.set(key, json!([]));
                }
                self.opened = self.rows(ui, &rows);
            }
        }
        if self.opened != was {
            (self.filter, self.is_settled) = Default::default();
        }
    }

    /// The filter, and a button that may be enabled. True if that was clicked.
    fn head(&mut self, ui: &mut Ui, button: Option<(&str, bool)>) -> bool {
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.filter).hint_text("Filter");
            named(ui.add(field.desired_width(ui.available_width() - 100.0)), "Filter the list");
            button.is_some_and(|(word, is_enabled)| {
                ui.add_enabled(is_enabled, egui::Button::new(word)).clicked()
            })
        });
        row.inner
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (list, word, help) in [
                (List::Clips, "Clips", "The clip for the chosen card"),
                (List::Parts, "Parts", "Click a part to hide it, or to show it"),
                (List::Weapon, "Weapon", "What strikes, unless a clip kicks or punches. A dot marks it on each card."),
                (List::Bones, "Bones", "The bone of each joint, through which humanoids share clips. Click a joint to choose another."),
                (List::Textures, "Textures", "Drop a picture on the window, and click a material to choose among those."),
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

    /// Gives the place of the one that was clicked.
    fn rows(&mut self, ui: &mut Ui, rows: &[Row]) -> Option<usize> {
        let filter = self.filter.trim().to_lowercase();
        let rows: Vec<_> =
            rows.iter().enumerate().filter(|(_, row)| row.name.to_lowercase().contains(&filter)).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("list").auto_shrink(false);
        if !std::mem::replace(&mut self.is_settled, true) {
            let lit =
                rows.iter().position(|(_, row)| row.is_lit).filter(|_| self.list != List::Parts).unwrap_or(0);
            area = area.vertical_scroll_offset((lit as f32 * ROW - 0.4 * ui.available_height()).max(0.0));
        }
        let shown = area.show_rows(ui, ROW, rows.len(), |ui, range| {
            rows[range]
                .iter()
                .fold(None, |clicked, &(nth, own)| row(ui, own).clicked().then_some(nth).or(clicked))
        });
        shown.inner
    }
}

fn row(ui: &mut Ui, row: &Row) -> Response {
    let (rect, response): (Rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width() - 8.0, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, row.is_lit, &row.name));
    let painter = ui.painter();
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4, theme::HOVERED);
    }
    if row.is_lit {
        painter.circle_filled(rect.left_center() + vec2(8.0, 0.0), 3.0, ACCENT);
    }
    let note =
        caption(painter, rect.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, ending(&row.note), 10.5);
    let left = rect.left_center() + vec2(18.0, 0.0);
    let color = if row.is_lit { theme::TEXT } else { theme::SOFT };
    fitted_text(painter, left, note.left() - left.x - 6.0, &row.name, theme::plain(12.0), color);
    response
}

/// A long note would leave no room for the name.
fn ending(note: &str) -> String {
    const MOST: usize = 24;
    note.char_indices().rev().nth(MOST).map_or(note.into(), |(index, _)| format!("…{}", &note[index..]))
}
