//! A game's movement in numbers, beside the baseline's. Typing one has the studio find the value that gives it.

use std::ops::Range;
use std::sync::Arc;

use egui::{Align2, Label, RichText, TextEdit, Ui, vec2};
use timewright_analysis::{Feel, Measure};
use timewright_base::palette::{ACCENT, BAD, GOOD};
use timewright_base::words;
use timewright_game::Goal;
use timewright_present::theme;
use timewright_sim::take::{Pass, Passes};
use timewright_sim::time::Flicks;
use timewright_studio::{Activity, Cached, ProjectCommand};

use crate::PanelContext;
use crate::inspector::{card, choose, select_all};
use crate::widgets::{from_the_right, named};

const CELL: f32 = 84.0;
const GUESSED: &str = "(guess)";

/// Told from another by where it lies, which holding it keeps true.
struct Known(Arc<Pass>);

impl PartialEq for Known {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
pub struct FeelCard {
    /// The baseline's, and the played values'.
    measured: [Cached<(Known, Range<Flicks>), Feel>; 2],
    typing: Option<(Measure, String)>,
    refusal: Option<String>,
}

impl FeelCard {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let studio = cx.studio;
        if studio.document.timeline().passes().is_none() {
            return;
        }
        let (ghosts, span) = (studio.ghosts(), studio.measured_span());
        let feel = |(kept, pass): (&mut Cached<_, Feel>, Option<&Arc<Pass>>)| {
            let work = |pass: &Pass| Feel::of_game(pass.capture(), studio.tick_rate(), span.clone());
            pass.map(|pass| kept.refresh((Known(pass.clone()), span.clone()), || work(pass)).clone())
        };
        let [kept_baseline, kept_played] = &mut self.measured;
        let [baseline, played] = [(kept_baseline, ghosts.baseline), (kept_played, ghosts.played)].map(feel);
        let over = if studio.loop_moments().is_some() { "loop" } else { "take" };
        card(
            ui,
            &format!("Feel in the {over}"),
            "Of its first jump, start and stop. A frame is 1/60 s.",
            |ui| {
                let text = |feel: &Option<Feel>, measure| {
                    feel.as_ref()
                        .and_then(|own| Some(words::measure(measure, own.measure(measure)?, own.unit)))
                };
                let rows = Measure::ALL
                    .iter()
                    .map(|&measure| (measure, text(&baseline, measure), text(&played, measure)));
                let rows: Vec<_> = rows.filter(|(_, was, is)| was.is_some() || is.is_some()).collect();
                if rows.is_empty() {
                    ui.label(if played.is_some() {
                        "The player does not jump, start or stop here."
                    } else {
                        "The game has not played these values."
                    });
                }
                for (measure, was, is) in rows {
                    let is = is.unwrap_or(if played.is_some() { "none" } else { "…" }.into());
                    from_the_right(ui, 20.0, |ui| {
                        ui.add_space(4.0);
                        self.cell(ui, cx, measure, &is, ghosts.is_stale);
                        if let Some(was) = was.filter(|was| *was != is) {
                            ui.label(
                                RichText::new(format!("{was} →"))
                                    .font(theme::plain(11.5))
                                    .color(theme::FAINT),
                            );
                        }
                        let left = ui.max_rect().left_center();
                        ui.painter().text(
                            left,
                            Align2::LEFT_CENTER,
                            measure.title(),
                            theme::plain(12.0),
                            theme::SOFT,
                        );
                    });
                }
                self.refusal.iter().for_each(|cause| drop(ui.colored_label(BAD, cause)));
            },
        );
    }

    fn cell(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        measure: Measure,
        shown: &str,
        is_stale: bool,
    ) {
        let typed = self.typing.as_ref().filter(|own| own.0 == measure).map(|own| own.1.clone());
        let mut text = typed.clone().unwrap_or(shown.into());
        let field = TextEdit::singleline(&mut text).id(ui.scope_id().with(measure)).font(theme::plain(11.5));
        let field = field.align(Align2::RIGHT_CENTER).margin(vec2(5.0, 1.0)).text_color(if is_stale {
            theme::FAINT
        } else {
            theme::TEXT
        });
        let field = named(
            ui.add_sized([CELL, 20.0], field.interactive(cx.studio.project().is_some())),
            measure.title(),
        );
        if field.has_focus() {
            if typed.is_none() {
                select_all(ui, field.id, &text);
            }
            self.typing = Some((measure, text));
        } else if typed.is_some() {
            self.typing = None;
            if ui.input(|input| input.key_pressed(egui::Key::Enter)) && text != shown {
                self.refusal =
                    Goal::typed(measure, &text).map(|goal| cx.send(ProjectCommand::Find(goal))).err();
            }
        }
        field.on_hover_text("Type what you want, and the studio finds the value. It tries the one that you changed last first.");
    }
}

/// Who the player is, and the check of frame rates.
pub fn checks(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    let Some((open, passes)) = studio.project().zip(studio.document.timeline().passes()) else { return };
    card(ui, "Replays", "", |ui| {
        ui.horizontal(|ui| {
            ui.colored_label(theme::SOFT, "The player is");
            player(ui, cx, passes);
        });
        let is_free = open.activity() != Activity::ComparingRates;
        if ui.add_enabled(is_free, egui::Button::new("Compare 30, 60 and 144 fps")).clicked() {
            cx.send(ProjectCommand::CompareRates);
        }
        if let Some(gaps) = open.rate_gaps.as_ref().filter(|_| is_free) {
            let lines = words::at_most(8, gaps.iter().map(ToString::to_string).collect());
            lines.iter().for_each(|line| drop(ui.add(Label::new(RichText::new(line).color(ACCENT)).wrap())));
            if gaps.is_empty() {
                ui.colored_label(GOOD, "Every node went the same way at each rate.");
            }
        }
    });
}

fn player(ui: &mut Ui, cx: &mut PanelContext<'_>, passes: &Passes) {
    let paths = passes.recording.capture().paths();
    let guess = cx.studio.history().capture().and_then(|capture| capture.paths().player.as_ref());
    let current = passes.chosen_player().or(guess).map_or(GUESSED, |name| name.as_str());
    let names = [GUESSED.into()].into_iter().chain(paths.nodes.keys().map(ToString::to_string));
    if let Some(name) = choose(ui, "The player", current, ui.available_width() - 8.0, names) {
        cx.send(ProjectCommand::ChoosePlayer((name != GUESSED).then(|| name.as_str().into())));
    }
}
