//! The inspector's one row of pages. The first jobs stand in it, and the rest are under More.

use egui::{Align, Frame, Layout, Margin, Popup, Ui, vec2};
use timewright_base::palette::ACCENT;
use timewright_present::icons::Icon;
use timewright_sim::tuning::Tab;

use super::tabs;
use crate::PanelContext;
use crate::actions::Action;
use crate::widgets::{chip, icon_button, menu_chip, named};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Values(Tab),
    /// Only the values that have changed.
    Changed,
    Variants,
    Notes,
    Odds,
    Findings,
    Branches,
}

impl Default for Page {
    fn default() -> Self {
        Self::Values(Tab::default())
    }
}

type Titled = (Page, &'static str);

/// How many tabs of values stand in the row.
const FIRST_TABS: usize = 3;
/// From the right.
const OF_A_REVIEW: [Titled; 2] = [(Page::Notes, "Notes"), (Page::Variants, "Variants")];
const REPORTS: [Titled; 4] = [
    (Page::Odds, "QTE odds"),
    (Page::Findings, "Findings"),
    (Page::Changed, "Changes"),
    (Page::Branches, "Branches"),
];

#[cfg(test)]
pub fn all() -> Vec<Page> {
    Tab::ALL
        .iter()
        .copied()
        .map(Page::Values)
        .chain(OF_A_REVIEW.iter().chain(&REPORTS).map(|own| own.0))
        .collect()
}

/// Beside the take.
pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, page: &mut Page) {
    let tabs: Vec<_> =
        tabs::all(cx.studio).into_iter().map(|(tab, title)| (Page::Values(tab), title)).collect();
    let (first, rest) = tabs.split_at(FIRST_TABS.min(tabs.len()));
    bar(ui, cx, page, |ui, page| {
        first.iter().for_each(|&own| page_chip(ui, page, own));
        let open = rest.iter().chain(&REPORTS).find(|own| own.0 == *page);
        let more = menu_chip(ui, open.map_or("More", |own| own.1), "More pages", open.map(|_| ACCENT));
        Popup::menu(&more).show(|ui| {
            ui.set_min_width(120.0);
            for (index, &(own, title)) in rest.iter().chain(&REPORTS).enumerate() {
                if index == rest.len() {
                    ui.separator();
                }
                if named(ui.selectable_label(*page == own, title), format!("{title} page")).clicked() {
                    *page = own;
                }
            }
        });
    });
}

/// Beside the move editor, where every page of values is the move's.
pub fn show_for_a_move(ui: &mut Ui, cx: &mut PanelContext<'_>, page: &mut Page) {
    let own = Page::Values(Tab::Moves);
    if *page != Page::Findings && OF_A_REVIEW.iter().all(|review| review.0 != *page) {
        *page = own;
    }
    bar(ui, cx, page, |ui, page| {
        [(own, "Move"), (Page::Findings, "Findings")].into_iter().for_each(|own| page_chip(ui, page, own))
    });
}

fn bar(ui: &mut Ui, cx: &mut PanelContext<'_>, page: &mut Page, left: impl FnOnce(&mut Ui, &mut Page)) {
    Frame::new().inner_margin(Margin { left: 10, right: 10, top: 7, bottom: 2 }).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            left(ui, page);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let find = icon_button(ui, Icon::Search, "Search", vec2(22.0, 22.0), None);
                if find.on_hover_text(Action::Find.hint(ui.ctx())).clicked() {
                    cx.trigger(Action::Find);
                }
                OF_A_REVIEW.into_iter().for_each(|own| page_chip(ui, page, own));
            });
        });
    });
}

fn page_chip(ui: &mut Ui, page: &mut Page, (own, title): Titled) {
    if chip(ui, title, &format!("{title} page"), (*page == own).then_some(ACCENT)).clicked() {
        *page = own;
    }
}
