//! The strip that says what an opened game is doing, and what to do next.

use egui::{Button, Color32, Ui};
use timewright_base::palette::{ACCENT, BAD, GOOD};
use timewright_game::write_back;
use timewright_present::theme;
use timewright_studio::{Activity, OpenProject, ProjectCommand, Purpose, Studio};

use crate::PanelContext;
use crate::actions::Action;
use crate::link_bar::strip;

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    match (studio.project(), studio.document.timeline().passes()) {
        (Some(open), _) => {
            let is_busy = open.activity() != Activity::Idle;
            strip(ui, if is_busy { ACCENT } else { GOOD }, |ui| {
                buttons(ui, cx, open);
                let (text, color) = state(studio, open);
                (open.folder.name.clone(), text, color)
            });
            if is_busy {
                // Someone is watching for a ghost. The rest take seconds, and need the processor more.
                let wait = if open.activity() == Activity::Replaying(Purpose::Ghost) { 20 } else { 400 };
                ui.ctx().request_repaint_after(std::time::Duration::from_millis(wait));
            }
        }
        (None, Some(passes)) if !studio.is_guest() && studio.link().is_none() => {
            strip(ui, theme::FAINT, |ui| {
                if ui.button("Open the game…").clicked() {
                    cx.trigger(Action::OpenGame);
                }
                let text = "To see other values, open the game's folder, or drop it here.";
                (passes.recording.capture().game().into(), text.into(), theme::SOFT)
            })
        }
        (None, _) => {}
    }
}

/// From the right.
fn buttons(ui: &mut Ui, cx: &mut PanelContext<'_>, open: &OpenProject) {
    let studio = cx.studio;
    let (label, help, command) = match open.activity() {
        Activity::Opening | Activity::Starting => ("Cancel", "Closes the game", ProjectCommand::Close),
        Activity::Recording => {
            ("Stop and loop", "Closing the game's window does the same", ProjectCommand::StopAndLoop)
        }
        _ => {
            let count = studio
                .history()
                .capture()
                .map_or(0, |own| write_back::count(own.values(), studio.document.last_tuning()));
            let label = if count == 0 { "Write back…".into() } else { format!("Write back {count}…") };
            let can_write = count > 0 || studio.document.chosen_letter().is_some();
            let button = crate::widgets::named(ui.add_enabled(can_write, Button::new(label)), "Write back");
            let button = button.on_hover_text("Shows the lines that would change in the game's files");
            if button.on_disabled_hover_text("Change one of the game's values first").clicked() {
                cx.send(ProjectCommand::ProposeWriteBack);
            }
            (
                "Play again",
                "Starts the game for a new recording, and keeps this one as a branch",
                ProjectCommand::Play,
            )
        }
    };
    if ui.button(label).on_hover_text(help).clicked() {
        cx.send(command);
    }
}

fn state(studio: &Studio, open: &OpenProject) -> (String, Color32) {
    let text = match (open.activity(), open.verdict()) {
        (Activity::Opening, _) => "Opening it. Godot may first have to import it, which takes a while.",
        (Activity::Starting, _) => "Starting it.",
        (Activity::Recording, _) => "Play it in its own window, and then close that.",
        (Activity::Searching, _) => "Trying values.",
        (Activity::ComparingRates, _) => "Playing it at 30, 60 and 144 frames a second.",
        (_, Some(Some(parting))) => return (format!("It does not replay alike. {parting}"), BAD),
        (Activity::Replaying(Purpose::Ghost), _) => "Playing the new value.",
        (Activity::Replaying(Purpose::Check), _) => "Checking that it replays alike.",
        (Activity::Replaying(Purpose::Whole(1)), _) => "Drawing the loop.",
        (Activity::Replaying(Purpose::Whole(count)), _) => {
            return (format!("Drawing {count} variants."), theme::SOFT);
        }
        (Activity::Idle, _) if studio.document.timeline().passes().is_none() => "It is not running.",
        (Activity::Idle, Some(None)) => {
            "It replays alike. Drag a value, and the game plays this moment again."
        }
        (Activity::Idle, None) => "Drag a value, and the game plays this moment again.",
    };
    (text.into(), theme::SOFT)
}
