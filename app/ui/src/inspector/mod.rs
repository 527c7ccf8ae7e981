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
mod tabs;
mod value_menu;

use std::sync::Arc;

use egui::{Frame, Margin, RichText, ScrollArea, Ui};
use timewright_base::describe;
use timewright_base::palette::ACCENT;
use timewright_present::theme;
use timewright_sim::tuning::{Family, Key, Name, Tab, Topic, Tuning, Value};
use timewright_studio::{Findings, Revision, Studio};

use self::cards::game;
use super::move_editor::Selection;
use super::{PanelContext, review};
use crate::widgets::pick;

pub use self::cards::stacks::key_of as track_key;
pub use self::form::Form;
pub use self::inputs::{caret, choose, select_all};
pub use self::tabs::is_shown;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Values,
    Compare,
    Odds,
    Findings,
    Branches,
    Notes,
}

const PAGES: [(Page, &str); 6] = [
    (Page::Values, "Values"),
    (Page::Compare, "Variants"),
    (Page::Odds, "QTE odds"),
    (Page::Findings, "Findings"),
    (Page::Branches, "Branches"),
    (Page::Notes, "Notes"),
];

#[derive(Default)]
pub struct Inspector {
    page: Page,
    compare: review::compare::Compare,
    odds: review::odds::OddsPage,
    findings: Findings,
    /// The value that was jumped to, and when.
    revealed: Option<(Key, f64)>,
    tab: Tab,
    /// While it is there, it takes the place of the tabs.
    changed: Option<changed::Changed>,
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
        page_bar(ui, |ui| {
            for (page, title) in PAGES {
                pick(ui, &mut self.page, page, [title, &format!("{title} page")], ACCENT);
            }
        });
        if self.page == Page::Values { self.values(ui, cx) } else { self.review_page(ui, cx) }
    }

    fn review_page(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        ScrollArea::vertical().id_salt(("page", self.page as u8)).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(10, 3)).show(ui, |ui| match self.page {
                Page::Compare => self.compare.show(ui, cx),
                Page::Odds => self.odds.show(ui, cx),
                Page::Findings => review::findings::show(&mut self.findings, ui, cx)
                    .into_iter()
                    .for_each(|key| self.reveal(key, ui, cx.studio.tuning())),
                Page::Notes => review::notes::show(ui, cx, &mut self.note_to_write),
                Page::Branches | Page::Values => review::branches::show(ui, cx),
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
        let pages = [(Page::Values, "Move"), (Page::Compare, "Variants"), (Page::Notes, "Notes")];
        if pages.iter().all(|own| own.0 != self.page) {
            self.page = Page::Values;
        }
        page_bar(ui, |ui| {
            for (page, title) in pages {
                pick(ui, &mut self.page, page, [title, &format!("{title} page")], ACCENT);
            }
        });
        if self.page != Page::Values {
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
        self.changed = self.changed.take().xor(Some(Default::default()));
        self.page = Page::Values;
    }

    pub fn show_values(&mut self) {
        self.page = Page::Values;
    }

    pub fn show_variants(&mut self) {
        self.page = Page::Compare;
    }

    #[cfg(test)]
    pub fn turn_to_page(&mut self, nth: usize) {
        self.page = PAGES.get(nth).map_or(Page::Values, |page| page.0);
    }

    pub fn write_note(&mut self, index: usize) {
        self.page = Page::Notes;
        self.note_to_write = Some(index);
    }

    /// Opens the tab and the entry that hold a value.
    pub fn reveal(&mut self, key: Key, ui: &Ui, tuning: &Tuning) {
        self.tab = Tuning::tab_of(&key).unwrap_or_default();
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
        self.page = Page::Values;
        self.changed = None;
        self.revealed = Some((key, ui.input(|input| input.time)));
    }

    fn values(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let (tree, tabs) = (self.tree.of(cx.studio), tabs::all(cx.studio));
        let has_a_game = cx.studio.history().capture().is_some();
        if std::mem::replace(&mut self.had_a_game, has_a_game) != has_a_game
            || tabs.iter().all(|own| own.0 != self.tab)
        {
            self.tab = if has_a_game { Tab::Game } else { Tab::default() };
        }
        Frame::new().inner_margin(Margin { left: 10, right: 10, top: 2, bottom: 2 }).show(ui, |ui| {
            if !has_a_game {
                explanation::show(ui, cx.studio.world(), &mut self.explains_player);
                ui.add_space(4.0);
            }
            ui.horizontal(|ui| {
                if let Some(changed) = &mut self.changed {
                    let is_open = changed.header(ui);
                    self.changed.take_if(|_| !is_open);
                    return;
                }
                ui.spacing_mut().item_spacing.x = 0.0;
                for (tab, title) in tabs {
                    pick(ui, &mut self.tab, tab, [title, &format!("{title} tab")], theme::HOVERED);
                }
            });
            if has_a_game && self.tab == Tab::Time {
                ui.add_space(4.0);
                explanation::show(ui, cx.studio.world(), &mut self.explains_player);
            }
        });
        let mut form = Form::new(cx, tree, self.revealed.as_ref());
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin { left: 10, right: 10, top: 2, bottom: 10 }).show(ui, |ui| {
                match &mut self.changed {
                    Some(changed) => changed.show(ui, &mut form),
                    None => tabs::show(ui, &mut form, (&mut self.naming, &mut self.game_cards), self.tab),
                }
            });
        });
    }
}

fn page_bar(ui: &mut Ui, chips: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin { left: 10, right: 10, top: 7, bottom: 0 }).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            chips(ui);
        });
    });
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
