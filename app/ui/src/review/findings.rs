use egui::{RichText, Ui};
use timewright_analysis::FindingKind;
use timewright_base::palette::{ACCENT, BAD};
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::tuning::Key;
use timewright_studio::{AppCommand, Findings, MoveRoomCommand, Playback};

use super::look_again_unless;
use crate::PanelContext;
use crate::footage::flashes;
use crate::inspector::plain_card;
use crate::widgets::{labelled_button, plain_button};

/// Gives the value that the designer wants to see.
pub fn show(findings: &mut Findings, ui: &mut Ui, cx: &mut PanelContext<'_>) -> Option<Key> {
    let studio = cx.studio;
    let answer = findings.ask(studio);
    look_again_unless(matches!(answer, Some((_, true))), ui);
    flashes::button(ui, cx);
    let flashing = flashes::failures(studio).iter().map(|own| &own.finding);
    let found: Vec<_> = flashing.chain(answer.into_iter().flat_map(|answer| answer.0)).collect();
    if found.is_empty() {
        ui.label(if answer.is_some() {
            "Nothing in its values or its events looks unintended."
        } else {
            "Looking…"
        });
    }
    let mut wanted = None;
    for finding in found {
        let is_flashing = finding.kind == FindingKind::FastFlashing;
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
                    match studio.move_room().filter(|_| is_flashing) {
                        Some(room) => cx.send(MoveRoomCommand::StopAt(at - room.practice().began)),
                        None => {
                            cx.send(MoveRoomCommand::Close);
                            cx.send(Playback::StopAt(studio.tick_rate().tick_at(at)));
                        }
                    }
                }
                if plain_button(ui, Icon::Closed, &finding.key.to_string(), &format!("Show {}", finding.key))
                    .clicked()
                {
                    wanted = Some(finding.key.clone());
                }
                if is_flashing && !finding.fix.is_empty() {
                    let name = format!("Calm {}", finding.key);
                    if labelled_button(ui, Icon::Spark, BAD, "Make that change", &name).clicked() {
                        cx.send(finding.fix.clone());
                        cx.send(AppCommand::ScreenForFlashes);
                    }
                } else if !finding.fix.is_empty() {
                    crate::move_editor::close_the_gap(ui, cx, "Close the gap", &finding.fix);
                }
            });
        });
    }
    wanted
}
