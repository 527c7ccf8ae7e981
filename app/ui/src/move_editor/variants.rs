//! Which variant the move editor is editing, and what stands beside it.

use egui::{Ui, vec2};
use timewright_base::palette::ACCENT;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::take::Letter;
use timewright_studio::{VariantCommand, ViewCommand};

use crate::PanelContext;
use crate::actions::Action;
use crate::review::variant_menu;
use crate::widgets::{chip, icon_button, plain_button};

/// From the right.
pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let (variants, comparison) = (cx.studio.document.variants(), &cx.studio.comparison);
    let is_beside = comparison.beside().is_some();
    let beside = chip(ui, "Side by side", "Show side by side", is_beside.then_some(theme::HOVERED));
    if beside.on_hover_text(Action::Beside.hint(ui.ctx())).clicked() {
        cx.trigger(Action::Beside);
    }
    let Some(played) = variants.played() else {
        let add = plain_button(ui, Icon::Plus, "Variant", "Add a variant here");
        if add.on_hover_text("Keep this tuning as A, and go on editing a copy, B.").clicked() {
            cx.trigger(Action::Pin);
        }
        return;
    };
    let is_shown = comparison.wants_baseline();
    let lit = is_shown.then_some(theme::HOVERED);
    if is_beside
        && chip(ui, "Baseline", "Show the baseline", lit)
            .on_hover_text("Show it beside the variants")
            .clicked()
    {
        cx.send(ViewCommand::ShowBaseline(!is_shown));
    }
    let letters: Vec<_> = variants.letters().collect();
    if letters.len() < Letter::ALL.len() {
        let add = icon_button(ui, Icon::Plus, "Add a variant here", vec2(20.0, 22.0), None);
        if add.on_hover_text(Action::AddVariant.label()).clicked() {
            cx.trigger(Action::AddVariant);
        }
    }
    for &letter in letters.iter().rev() {
        let response =
            chip(ui, &letter.to_string(), &format!("Edit {letter}"), (letter == played).then_some(ACCENT));
        response.context_menu(|ui| variant_menu(ui, cx, letter));
        if response.on_hover_text(format!("Play and edit it. {}", variants.name(letter))).clicked() {
            cx.send(VariantCommand::Play(letter));
        }
    }
    ui.colored_label(theme::FAINT, "Editing ");
}
