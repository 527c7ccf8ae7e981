//! The inspector: why time runs as it does, and every value of the tuning.

mod cards;
mod changed;
mod ease_editor;
mod effect_plot;
mod entries;
mod explanation;
mod form;
mod inputs;
mod move_page;
mod pages;
mod tabs;
mod value_menu;

use std::sync::Arc;

use egui::{Frame, Margin, RichText, ScrollArea, Ui};
use timewright_base::describe;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::tuning::{Family, Key, Name, Tab, Topic, Tuning, Value};
use timewright_studio::{Findings, Revision, Studio};

use self::cards::game;
use self::pages::Page;
use super::move_editor::Selection;
use super::{PanelContext, review};
use crate::actions::Action;
use crate::widgets::plain_button;

pub use self::cards::stacks::key_of as track_key;
pub use self::form::Form;
pub use self::inputs::{caret, choose, select_all};
pub use self::tabs::is_shown;

#[derive(Default)]
pub struct Inspector {
    page: Page,
    compare: review::compare::Compare,
    odds: review::odds::OddsPage,
    findings: Findings,
    /// The value that was jumped to, and when.
    revealed: Option<(Key, f64)>,
    /// The tab of values that was last on show.
    last_tab: Tab,
    changed: changed::Changed,
    explains_player: bool,
    note_to_write: Option<usize>,
    naming: entries::Naming,
    game_cards: tabs::GameCards,
    /// The take was a game's in the last frame.
    had_a_game: bool,
    tree: Tree,
}

/// The tuning on show, the document's revision, and the values of both as a tree: a game declares its own.
#[derive(Default)]
struct Tree(Option<(Arc<Tuning>, Option<Revision>, Value)>);

impl Tree {
    fn of(&mut self, studio: &Studio) -> &Value {
        let (tuning, declared) =
            (studio.tuning(), studio.history().capture().map(|_| studio.document.revision()));
        self.0.take_if(|(kept, revision, _)| !Arc::ptr_eq(kept, tuning) || *revision != declared);
        let tree = || studio.document.timeline().as_played(tuning).tree();
        &self.0.get_or_insert_with(|| (tuning.clone(), declared, tree())).2
    }
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let has_a_game = cx.studio.history().capture().is_some();
        let is_gone =
            |page| matches!(page, Page::Values(tab) if tabs::all(cx.studio).iter().all(|own| own.0 != tab));
        if std::mem::replace(&mut self.had_a_game, has_a_game) != has_a_game || is_gone(self.page) {
            self.page = Page::Values(if has_a_game { Tab::Game } else { Tab::default() });
        }
        pages::show(ui, cx, &mut self.page);
        match self.page {
            Page::Values(tab) => self.values(ui, cx, Some(tab)),
            Page::Changed => self.values(ui, cx, None),
            _ => self.review_page(ui, cx),
        }
    }

    fn review_page(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        ScrollArea::vertical().id_salt(self.page).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(10, 3)).show(ui, |ui| match self.page {
                Page::Variants => self.compare.show(ui, cx),
                Page::Odds => self.odds.show(ui, cx),
                Page::Findings => review::findings::show(&mut self.findings, ui, cx)
                    .into_iter()
                    .for_each(|key| self.reveal(key, ui, cx.studio.tuning())),
                Page::Notes => review::notes::show(ui, cx, &mut self.note_to_write),
                Page::Branches => review::branches::show(ui, cx),
                Page::Values(_) | Page::Changed => {}
            });
        });
    }

    /// Beside the move editor.
    pub fn show_move(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        attack: &Name,
        selection: &Selection,
    ) {
        pages::show_for_a_move(ui, cx, &mut self.page);
        if !matches!(self.page, Page::Values(_)) {
            return self.review_page(ui, cx);
        }
        let mut form = Form::new(cx, self.tree.of(cx.studio), self.revealed.as_ref());
        ScrollArea::vertical().id_salt("move").auto_shrink(false).show(ui, |ui| {
            Frame::new()
                .inner_margin(Margin::symmetric(10, 3))
                .show(ui, |ui| move_page::show(ui, &mut form, &mut self.naming, attack, selection));
        });
    }

    pub fn open_topic(&mut self, topic: Topic) {
        self.naming.open_topic = Some(topic);
    }

    pub fn toggle_only_changed(&mut self) {
        self.page = if self.page == Page::Changed { Page::Values(self.last_tab) } else { Page::Changed };
    }

    pub fn show_the_move(&mut self) {
        self.page = Page::Values(Tab::Moves);
    }

    pub fn show_variants(&mut self) {
        self.page = Page::Variants;
    }

    #[cfg(test)]
    pub fn turn_to_page(&mut self, nth: usize) {
        self.page = pages::all().get(nth).copied().unwrap_or_default();
    }

    pub fn write_note(&mut self, index: usize) {
        self.page = Page::Notes;
        self.note_to_write = Some(index);
    }

    /// Opens the tab and the entry that hold a value.
    pub fn reveal(&mut self, key: Key, ui: &Ui, tuning: &Tuning) {
        self.page = Page::Values(Tuning::tab_of(&key).unwrap_or_default());
        self.naming.opened.retain(|(family, _), _| *family != Family::Prop);
        for &family in Family::ALL {
            self.naming.opened.extend(
                tuning
                    .names(family)
                    .into_iter()
                    .filter(|name| key.is_within(&family.key().join(name)))
                    .map(|name| ((family, name), true)),
            );
        }
        self.revealed = Some((key, ui.input(|input| input.time)));
    }

    /// With no tab, those that have changed.
    fn values(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, tab: Option<Tab>) {
        self.last_tab = tab.unwrap_or(self.last_tab);
        let is_arena = cx.studio.history().capture().is_none();
        Frame::new().inner_margin(Margin::symmetric(10, 1)).show(ui, |ui| match tab {
            None => drop(ui.horizontal(|ui| self.changed.header(ui))),
            Some(Tab::Time) => explanation::show(ui, cx.studio.world(), &mut self.explains_player),
            Some(Tab::Qte)
                if plain_button(ui, Icon::Diamond, "How many players would pass?", "Odds of the QTEs")
                    .clicked() =>
            {
                self.page = Page::Odds
            }
            Some(Tab::Arena) if is_arena => tool_button(ui, cx, Action::PaintWalls),
            Some(Tab::Stage) if is_arena => tool_button(ui, cx, Action::Select),
            Some(_) => {}
        });
        let mut form = Form::new(cx, self.tree.of(cx.studio), self.revealed.as_ref());
        ScrollArea::vertical().id_salt(tab).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin { left: 10, right: 10, top: 2, bottom: 10 }).show(ui, |ui| {
                match tab {
                    Some(tab) => tabs::show(ui, &mut form, (&mut self.naming, &mut self.game_cards), tab),
                    None => self.changed.show(ui, &mut form),
                }
            });
        });
    }

    /// Opens a new move in the editor, with its name ready to be typed over.
    pub fn add_a_move(&mut self, cx: &mut PanelContext<'_>) {
        let name = self.naming.add(&mut Form::new(cx, self.tree.of(cx.studio), None), Family::Attack, None);
        cx.send(cx.studio.edit_move(name));
        self.open_topic(Topic::Links);
    }
}

fn tool_button(ui: &mut Ui, cx: &mut PanelContext<'_>, action: Action) {
    if plain_button(ui, Icon::Spark, action.label(), &format!("{} tool", action.label())).clicked() {
        cx.trigger(action);
    }
}

/// The rows that stay on show in a presentation.
pub fn pinned_rows(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    let tuning = cx.studio.tuning();
    let tree = studio.document.timeline().as_played(tuning).tree();
    let rows: Vec<_> = studio
        .document
        .sliders()
        .iter()
        .filter(|key| key.find(&tree).is_some())
        .filter_map(|key| Some((key, game::field_at(studio, key)?)))
        .collect();
    let mut form = Form::new(cx, &tree, None);
    for line in rows.chunks(((ui.available_width() / 400.0) as usize).max(1)) {
        ui.horizontal(|ui| {
            for (key, field) in line {
                ui.push_id(key, |ui| {
                    ui.colored_label(theme::TEXT, describe::key(key, tuning));
                    form.control(ui, key, (&field.shape, form.value(key)), 250.0);
                    ui.add_space(14.0);
                });
            }
        });
    }
}

pub fn card(ui: &mut Ui, title: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    plain_card(ui, |ui| {
        let heading = ui.label(RichText::new(title).font(theme::bold(13.0)).color(theme::TEXT));
        if !help.is_empty() {
            heading.on_hover_text(help);
        }
        contents(ui);
    });
}

pub fn plain_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> egui::Rect {
    let card = Frame::new()
        .fill(theme::CARD)
        .corner_radius(8)
        .inner_margin(Margin { left: 11, right: 6, top: 7, bottom: 7 })
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
            contents(ui);
        });
    ui.add_space(3.0);
    card.response.rect
}

/// A card with a layer's colour down its edge.
fn striped_card(ui: &mut Ui, color: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    let rect = plain_card(ui, contents);
    ui.painter().with_clip_rect(rect.with_max_x(rect.left() + 3.0)).rect_filled(rect, 8, color);
}
