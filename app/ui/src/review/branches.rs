use egui::{Align, Layout, Popup, Ui};
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_studio::DocumentCommand;

use crate::PanelContext;
use crate::inspector::card;
use crate::widgets::{icon_button, plain_button};

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    card(ui, &format!("Branch {} is open", studio.document.branch_number()), "", |ui| {
        ui.label("Playing on from the past keeps the old future here, with its own values.");
        for branch in studio.document.branches() {
            ui.separator();
            ui.horizontal(|ui| {
                ui.colored_label(theme::TEXT, format!("Branch {}", branch.number));
                ui.colored_label(
                    theme::FAINT,
                    format!(
                        "{:.1} s long, left at {:.1} s",
                        branch.length.seconds(),
                        branch.left_at.seconds()
                    ),
                );
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let more = icon_button(
                        ui,
                        Icon::More,
                        &format!("More for branch {}", branch.number),
                        egui::vec2(20.0, 22.0),
                        None,
                    );
                    Popup::menu(&more).show(|ui| {
                        if ui.button("Remove").clicked() {
                            cx.send(DocumentCommand::RemoveBranch(branch.number));
                        }
                    });
                    if plain_button(ui, Icon::Play, "Open", &format!("Open branch {}", branch.number))
                        .clicked()
                    {
                        cx.send(DocumentCommand::OpenBranch(branch.number));
                    }
                });
            });
        }
    });
}
