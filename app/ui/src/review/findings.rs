use egui::{RichText, Ui};
use timewright_base::palette::ACCENT;
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::tuning::Key;
use timewright_studio::{Findings, Playback};

use super::look_again_unless;
use crate::PanelContext;
use crate::inspector::plain_card;
use crate::widgets::plain_button;

/// Gives the value that the designer wants to see.
pub fn show(findings: &mut Findings, ui: &mut Ui, cx: &mut PanelContext<'_>) -> Option<Key> {
    let studio = cx.studio;
    let answer = findings.ask(studio);
    look_again_unless(matches!(answer, Some((_, true))), ui);
    let Some((found, _)) = answer.filter(|answer| !answer.0.is_empty()) else {
        ui.label(if answer.is_some() { "Nothing in this take looks unintended." } else { "Looking…" });
        return None;
    };
    let mut wanted = None;
    for finding in found {
        plain_card(ui, |ui| {
            ui.label(RichText::new(words::label(finding.kind.word())).font(theme::bold(12.5)).color(ACCENT));
            ui.colored_label(theme::TEXT, &finding.message);
            ui.horizontal_wrapped(|ui| {
                if let Some(at) = finding.at
                    && plain_button(
                        ui,
                        Icon::StepForward,
                        &format!("{:.2} s", at.seconds()),
                        &format!("Moment of {}", finding.key),
                    )
                    .clicked()
                {
                    cx.send(Playback::StopAt(studio.tick_rate().tick_at(at)));
                }
                if plain_button(ui, Icon::Closed, &finding.key.to_string(), &format!("Show {}", finding.key))
                    .clicked()
                {
                    wanted = Some(finding.key.clone());
                }
                if !finding.fix.is_empty() {
                    crate::move_editor::close_the_gap(ui, cx, "Close the gap", &finding.fix);
                }
            });
        });
    }
    wanted
}
