use egui::{RichText, Ui};
use timewright_base::palette::ACCENT;
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::analysis::{Finding, findings};
use timewright_sim::tuning::Key;
use timewright_studio::{Job, Playback, Query, Revision};

use super::look_again_unless;
use crate::PanelContext;
use crate::inspector::plain_card;
use crate::widgets::labelled_button;

/// While the take grows, it is looked over once in this many seconds.
const LOOK_AGAIN: f64 = 3.0;

#[derive(Default)]
pub struct Findings(Query<(Revision, u64), Vec<Finding>>);

impl Findings {
    /// Gives the value that the designer wants to see.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) -> Option<Key> {
        let studio = cx.studio;
        let end = studio.history().end_time().seconds();
        let grown = if studio.mode() == timewright_studio::Mode::Live {
            (end / LOOK_AGAIN) as u64
        } else {
            end.to_bits()
        };
        let document = studio.document();
        let answer = self.0.ask((document.revision(), grown), || {
            let history = document.history().clone();
            let tuning = document.last_tuning().clone();
            Job::start(move |_| Ok(findings(&history, &tuning)))
        });
        look_again_unless(matches!(answer, Some((_, true))), ui);
        let Some((found, _)) = answer.filter(|answer| !answer.0.is_empty()) else {
            ui.label(if answer.is_some() { "Nothing in this take looks unintended." } else { "Looking…" });
            return None;
        };
        let mut wanted = None;
        for finding in found {
            plain_card(ui, |ui| {
                ui.label(
                    RichText::new(words::label(finding.kind.word())).font(theme::bold(12.5)).color(ACCENT),
                );
                ui.colored_label(theme::TEXT, &finding.message);
                ui.horizontal_wrapped(|ui| {
                    if let Some(at) = finding.at
                        && labelled_button(
                            ui,
                            Icon::StepForward,
                            theme::SOFT,
                            &format!("{:.2} s", at.seconds()),
                            &format!("Moment of {}", finding.key),
                        )
                        .clicked()
                    {
                        cx.send(Playback::StopAt(studio.tick_rate().tick_at(at)));
                    }
                    if labelled_button(
                        ui,
                        Icon::Closed,
                        theme::SOFT,
                        &finding.key.to_string(),
                        &format!("Show {}", finding.key),
                    )
                    .clicked()
                    {
                        wanted = Some(finding.key.clone());
                    }
                });
            });
        }
        wanted
    }
}
