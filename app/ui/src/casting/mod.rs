//! The casting dialog: who wears a model, how it stands, and the clip that it plays for each thing.
//! Each choice is an ordinary edit, so it shows in the arena at once, and can be undone.

mod cards;
mod lists;
mod pairs;
#[cfg(test)]
mod tests;

use egui::{Align, Context, Label, Layout, RichText, ScrollArea, TextureId, Ui, vec2};
use timewright_base::palette::ACCENT;
use timewright_files as files;
use timewright_playback::{Audition, Wearer};
use timewright_present::theme;
use timewright_sim::tuning::{Family, Key, Model, Name};
use timewright_studio::{CastCommand, Command, FileCommand, Question};

use super::PanelContext;
use super::dialogs::{buttons, heading};
use super::inspector::{Form, choose};
use crate::widgets::{from_the_right, modal};

const SIDE_WIDTH: f32 = 290.0;
/// What the heading, the buttons and the margins take of the window's height.
const TRIM: f32 = 170.0;
const NEW_DUMMY: &str = "a new dummy";
const NEW_PROP: &str = "a new prop";

#[derive(Default)]
pub struct CastingDialog {
    /// The key of the card whose clip the list chooses.
    selected: Option<Key>,
    lists: lists::Lists,
}

impl CastingDialog {
    pub fn show(&mut self, context: &Context, cx: &mut PanelContext<'_>, previews: TextureId) {
        let studio = cx.studio;
        let Some(Question::Cast(name)) = studio.question() else { return *self = Self::default() };
        let Some(audition) = studio.audition() else { return cx.send(FileCommand::Cancel) };
        let tuning = studio.document.last_tuning();
        let tree = tuning.tree();
        let mut form = Form { cx, tuning, tree: &tree, tint: ACCENT, revealed: None };
        let room = context.content_rect().size();
        let height = cards::SIZE.y.min(room.y - TRIM).max(120.0);
        let width = cards::SIZE.x.min(room.x - SIDE_WIDTH - 70.0).max(120.0);
        let modal = modal(context, "casting");
        let modal = modal.show(context, |ui| {
            ui.set_width(width + SIDE_WIDTH + 14.0);
            who(ui, &mut form, name, &audition);
            ui.add_space(6.0);
            let selected =
                audition.cards.iter().position(|card| Some(&card.key) == self.selected.as_ref()).unwrap_or(0);
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 14.0;
                ui.allocate_ui_with_layout(vec2(width, height), Layout::top_down(Align::Min), |ui| {
                    ScrollArea::both().id_salt("cards").auto_shrink(false).show(ui, |ui| {
                        if let Some(card) = cards::show(ui, &audition, selected, previews) {
                            self.selected = Some(card.key.clone());
                            self.lists = Default::default();
                        }
                    });
                });
                ui.allocate_ui_with_layout(vec2(SIDE_WIDTH, height), Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.x = 6.0;
                    stance(ui, &mut form, name, &audition);
                    ui.separator();
                    self.lists.show(ui, &mut form, name, &audition, &audition.cards[selected]);
                });
            });
            ui.add_space(6.0);
            foot(ui, &mut form, &audition)
        });
        if modal.inner || modal.should_close() {
            cx.send(FileCommand::Cancel);
        }
    }
}

fn who(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name, audition: &Audition) {
    let file = form.tuning.models[name].file.as_ref().unwrap_or(name);
    let title: String = files::title_of(file.as_str().as_ref())
        .chars()
        .enumerate()
        .map(|(nth, letter)| if nth < 44 { letter } else { '…' })
        .take(45)
        .collect();
    ui.horizontal(|ui| {
        heading(ui, &format!("Who is {title}?"));
        ui.add_space(8.0);
        let wearers: Vec<_> = Wearer::all(form.tuning).collect();
        let current: Vec<_> = audition.wearers.iter().map(Wearer::to_string).collect();
        let current = if current.is_empty() { "nobody yet".into() } else { current.join(", ") };
        let choices = wearers.iter().map(Wearer::to_string).chain([NEW_DUMMY, NEW_PROP].map(Into::into));
        let casting = match choose(ui, "Wearer", &current, 200.0, choices).as_deref() {
            Some(NEW_DUMMY) => Some(CastCommand::WearNew(Family::Dummy)),
            Some(NEW_PROP) => Some(CastCommand::WearNew(Family::Prop)),
            chosen => {
                wearers.into_iter().find(|wearer| chosen == Some(&wearer.to_string())).map(CastCommand::Wear)
            }
        };
        form.cx.commands.extend(casting.map(Command::from));
    });
}

fn stance(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name, audition: &Audition) {
    let character = &audition.character;
    let height = (100.0 * f64::from(character.height)).round() / 100.0;
    let up = if character.up.z.abs() > 0.5 { "z" } else { "y" };
    for (word, guess) in [("height", height.into()), ("facing", character.facing.into()), ("up", up.into())] {
        if let Some(field) = Model::fields().iter().find(|field| field.key == word) {
            form.filled_row(ui, &Family::Model.key().join(name).join(word), field, Some(&guess));
        }
    }
}

/// True if the designer is done.
fn foot(ui: &mut Ui, form: &mut Form<'_, '_>, audition: &Audition) -> bool {
    let unknown = audition
        .character
        .unknown_names()
        .into_iter()
        .map(|(key, name)| format!("it has no {name}, for {key}"));
    let problem =
        form.cx.studio.notice().filter(|notice| notice.is_problem).map(|notice| notice.text.clone());
    let remarks: Vec<_> = problem
        .into_iter()
        .chain(audition.character.doubt().map(Into::into))
        .chain(audition.character.remarks().cloned())
        .chain(unknown)
        .collect();
    let (text, color) = match remarks.is_empty() {
        true => (
            "Click a card, and then the clip for it. Drop more files for their clips or textures.".into(),
            theme::FAINT,
        ),
        false => (format!("Note: {}.", remarks.join("; ")), ACCENT),
    };
    let mut is_done = false;
    from_the_right(ui, 28.0, |ui| {
        match ui
            .allocate_ui(vec2(170.0, 28.0), |ui| buttons(ui, [("Done", true), ("Remove it", false)]))
            .inner
        {
            Some(false) => form.cx.send(CastCommand::Remove),
            answer => is_done = answer.is_some(),
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(text).font(theme::plain(11.5)).color(color)).truncate());
        });
    });
    is_done
}
