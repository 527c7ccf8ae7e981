//! Footage in the move editor: adding it, and matching it.

use egui::{Popup, Ui};
use timewright_base::palette::ACCENT;
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_studio::FootageCommand;

use crate::PanelContext;
use crate::actions::Action;
use crate::widgets::{labelled_button, menu_chip, plain_button};

/// From the right.
pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let (footage, is_host) = (&cx.studio.footage, !cx.studio.is_guest());
    let Some(reference) = cx.studio.document.reference().filter(|_| is_host) else {
        let add = is_host.then(|| plain_button(ui, Icon::Plus, "Footage", "Add footage here"));
        if add.is_some_and(|add| {
            add.on_hover_text("Measure a hit in a video or a GIF, and play it beside this one.").clicked()
        }) {
            cx.trigger(Action::AddFootage);
        }
        return;
    };
    if let Some(progress) = footage.match_progress() {
        ui.colored_label(theme::FAINT, format!("Matching, round {}…", progress.steps().0 + 1));
    } else if labelled_button(ui, Icon::Spark, ACCENT, "Match it", "Match it")
        .on_hover_text("Make a variant whose hit-stop, shake, zoom and flash measure as the footage's do.")
        .clicked()
    {
        cx.send(FootageCommand::Match);
    }
    Popup::menu(&menu_chip(ui, &words::shortened(&reference.name, 14), "The footage", None)).show(|ui| {
        if footage.browser.is_some() && ui.button("Choose another hit…").clicked() {
            cx.send(FootageCommand::Browse);
        }
        if ui.button("Other footage…").clicked() {
            cx.trigger(Action::AddFootage);
        }
        if ui.button("Remove the footage").clicked() {
            cx.send(FootageCommand::Remove);
        }
    });
}
