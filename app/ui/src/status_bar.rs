use std::time::Duration;

use egui::{
    Align, Align2, Area, Color32, Frame, Id, Label, Layout, Margin, Panel, ProgressBar, Rect, RichText, Ui,
    vec2,
};
use timewright_base::bindings::Control;
use timewright_base::palette::{ACCENT, BAD, GOOD};
use timewright_base::progress::Progress;
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_studio::{
    AppCommand, CastCommand, Destination, FileCommand, LoopCommand, Mode, Notice, Studio, Workspace,
};

use super::widgets::{chip, icon_button};
use super::{PanelContext, Surroundings};
use crate::actions::Action;

const GOOD_NEWS_LASTS: f64 = 4.0;
/// Slower than 30 frames a second, a hit-stop of two frames can pass unseen.
const SLOWEST_FRAME: Duration = Duration::from_millis(34);

#[derive(Default)]
pub struct StatusBar {
    /// The notice on show, and the UI time at which it appeared.
    shown: Option<(Notice, f64)>,
}

impl StatusBar {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, surroundings: &Surroundings) {
        let small = |text: String, color| RichText::new(text).font(theme::plain(11.0)).color(color);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(time) = surroundings.frame_time {
                    let is_behind =
                        time > SLOWEST_FRAME && matches!(cx.studio.mode(), Mode::Live | Mode::Replaying);
                    let (warning, color) =
                        if is_behind { ("Too slow to judge feel: ", ACCENT) } else { ("", theme::FAINT) };
                    let advice = if is_behind {
                        "\nTry View > Fast picture, or a smaller window. Takes and clips are exact all the \
                         same."
                    } else {
                        ""
                    };
                    ui.label(small(format!("{warning}{:.0} ms a frame", time.as_secs_f64() * 1e3), color))
                        .on_hover_text(format!("Drawn by {}{advice}", surroundings.adapter));
                }
                export(ui, cx);
                model(ui, cx);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let (text, color) = self.message(ui, cx);
                    ui.add(Label::new(small(text, color)).truncate());
                });
            });
        });
    }

    fn message(&mut self, ui: &Ui, cx: &mut PanelContext<'_>) -> (String, Color32) {
        let studio = cx.studio;
        let now = ui.input(|input| input.time);
        self.shown.take_if(|shown| Some(&shown.0) != studio.notice());
        if let Some(notice) = studio.notice().filter(|notice| !notice.is_problem) {
            let left = self.shown.get_or_insert((notice.clone(), now)).1 + GOOD_NEWS_LASTS - now;
            if left <= 0.0 {
                cx.send(AppCommand::DismissNotice);
            }
            ui.ctx().request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
            return (notice.text.clone(), GOOD);
        }
        if let Some(progress) = studio.catching_up() {
            return (format!("Replaying the take: {:.0}%", 100.0 * progress), ACCENT);
        }
        (advice(studio), theme::FAINT)
    }
}

fn advice(studio: &Studio) -> String {
    let rewind = studio.bindings().cap(Control::Rewind);
    let by_hand = Action::Loop(LoopCommand::PlayByHand).cap(studio);
    let end_loop = Action::Loop(LoopCommand::Toggle).cap(studio);
    match (&studio.workspace, studio.mode()) {
        (Workspace::MoveRoom(_), _) => {
            "Drag an edge, a bar or a corner, and the loop shows it. Click a lane for its values. Space \
             plays and stops."
                .into()
        }
        (Workspace::Game, Mode::Live) => {
            format!(
                "Recording the game. Drag the timeline to look back; {end_loop} loops the last few seconds."
            )
        }
        (Workspace::Game, _) if studio.document.timeline().passes().is_some() => {
            "Drag in the loop lane to choose another moment. Right-click a value to try several settings."
                .into()
        }
        (Workspace::Game, _) => {
            "An edit arbitrates the game's requests again. Its pictures stay as they were recorded.".into()
        }
        (_, Mode::Live) => format!(
            "Recording. Space stops; hold {rewind} to rewind; drag the timeline to scrub; F1 lists every key."
        ),
        (_, Mode::Replaying) if studio.loop_moments().is_some() => format!(
            "Looping. Drag any value to see this moment change; {by_hand} plays it by hand; {end_loop} ends \
             the loop."
        ),
        (_, Mode::Rewinding) => "Going back in time.".into(),
        _ if studio.loop_moments().is_some() => {
            format!("Space plays the loop, and {end_loop} ends it. Drag any value to see this moment change.")
        }
        _ if studio.is_at_end() => "At the end of the take. Space, or any game key, plays on.".into(),
        _ => {
            "Space replays what was recorded. Any game key plays on from here, and keeps what came after as \
              a branch."
                .into()
        }
    }
}

/// A problem stays over the picture until it is dismissed or mended, since a status line is easy to miss.
pub fn problem(ui: &mut Ui, cx: &mut PanelContext<'_>, viewport: Rect) {
    let Some(notice) = cx.studio.notice().filter(|notice| notice.is_problem) else { return };
    let area = Area::new(Id::unique("problem")).pivot(Align2::CENTER_TOP);
    area.fixed_pos(viewport.center_top() + vec2(0.0, 56.0)).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).stroke((1.0, BAD)).inner_margin(10).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width((viewport.width() - 90.0).clamp(120.0, 460.0));
                    ui.label(RichText::new(&notice.text).color(theme::TEXT));
                    notice.help.as_ref().map(|help| ui.label(help));
                });
                if icon_button(ui, Icon::Cross, "Dismiss", vec2(20.0, 20.0), None).clicked() {
                    cx.send(AppCommand::DismissNotice);
                }
            });
        });
    });
}

/// From the right.
fn export(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(progress) = cx.studio.export_progress() else { return };
    if chip(ui, "Cancel", "Cancel the export", None).clicked() {
        cx.send(AppCommand::CancelExport);
    }
    let (done, frames) = progress.steps();
    let left = progress
        .time_left()
        .map(|left| format!(", {} left", words::minutes(left.as_secs_f64())))
        .unwrap_or_default();
    working(ui, progress, format!("Exporting frame {done} of {frames}{left}"));
}

fn model(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some((name, progress)) = cx.studio.model_progress() else { return };
    if chip(ui, "Cancel", "Cancel reading the model", None).clicked() {
        cx.send(CastCommand::CancelReading);
    }
    working(ui, progress, format!("Reading {}", timewright_files::title_of(name.as_str().as_ref())));
}

fn working(ui: &mut Ui, progress: &Progress, text: String) {
    ui.add(ProgressBar::new(progress.share() as f32).desired_width(110.0).desired_height(6.0).fill(ACCENT));
    ui.label(RichText::new(text).font(theme::plain(11.0)).color(ACCENT));
}

/// It does not stand in the way: the offer stays until it is answered, in later runs too.
pub fn offer_recovery(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let leftovers = cx.studio.leftovers();
    let Some(newest) = leftovers.last() else { return };
    let frame =
        Frame::new().fill(theme::PANEL.lerp_to_gamma(ACCENT, 0.2)).inner_margin(Margin::symmetric(12, 5));
    Panel::top("recovery").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            let text = format!(
                "Timewright was not closed properly. It kept {}, with a take of {}.",
                newest.title,
                words::minutes(newest.seconds)
            );
            ui.colored_label(theme::TEXT, text);
            if chip(ui, "Recover", "Recover", Some(ACCENT)).clicked() {
                cx.send(FileCommand::Leave(Destination::Recover));
            }
            let discard = if leftovers.len() > 1 {
                format!("Discard it and {} older", leftovers.len() - 1)
            } else {
                "Discard it".into()
            };
            if chip(ui, &discard, "Discard what was kept", None).clicked() {
                cx.send(FileCommand::DiscardLeftovers);
            }
        });
    });
}
