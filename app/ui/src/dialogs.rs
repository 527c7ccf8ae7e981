//! The studio's questions.

use std::path::PathBuf;

use egui::{Button, Context, Key, RichText, TextEdit, Ui};
use timewright_base::palette::ACCENT;
use timewright_present::theme;
use timewright_studio::{Command, FileCommand, FilePurpose, Question};

use super::PanelContext;
use super::widgets::named;
use crate::widgets::{from_the_right, modal};

#[derive(Default)]
pub struct Dialogs {
    typed_path: Option<String>,
}

impl Dialogs {
    pub fn show(&mut self, context: &Context, cx: &mut PanelContext<'_>) {
        let studio = cx.studio;
        let Some(question) = studio.question().filter(|question| {
            !matches!(
                question,
                Question::Bind(..) | Question::Cast(_) | Question::Footage | Question::WriteBack
            )
        }) else {
            self.typed_path = None;
            return;
        };
        let modal = modal(context, "question").show(context, |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            match *question {
                Question::SaveFirst(_) => {
                    let is_tuning = studio.saves_first() == FilePurpose::SaveTuning;
                    heading(
                        ui,
                        &if is_tuning {
                            format!("Save the changes to {}?", studio.document.title())
                        } else {
                            "Save the take?".into()
                        },
                    );
                    ui.label(match (is_tuning, studio.document.has_unsaved_take()) {
                        (true, false) => "The tuning has changes that will otherwise be lost.",
                        (true, true) => {
                            "The tuning has changes, and the take has your play, notes or variants. Discard \
                                 drops both."
                        }
                        (false, _) => "It has your play, notes, changes or variants that no file holds.",
                    });
                    buttons(
                        ui,
                        [
                            ("Save", FileCommand::SaveAndLeave),
                            ("Discard", FileCommand::Discard),
                            ("Cancel", FileCommand::Cancel),
                        ],
                    )
                }
                Question::StopExport => {
                    heading(ui, "Quit during an export?");
                    ui.label("An export that has not finished leaves no file.");
                    buttons(ui, [("Keep exporting", FileCommand::Cancel), ("Quit", FileCommand::Discard)])
                }
                Question::Reload => {
                    heading(ui, &format!("Another program has saved {}", studio.document.title()));
                    ui.label(
                        "Your values differ from theirs. Loading theirs can be undone. If you keep yours, \
                             your next save replaces their values.",
                    );
                    buttons(
                        ui,
                        [("Keep mine", FileCommand::KeepMine), ("Load theirs", FileCommand::TakeTheirs)],
                    )
                }
                Question::TakeChanged { .. } => {
                    heading(ui, &format!("Another program has saved {}", studio.document.title()));
                    ui.label(
                        "Keeping both adds their notes and branches to yours, and their play or values as a \
                         branch. Either of the other answers drops one side's work.",
                    );
                    buttons(
                        ui,
                        [
                            ("Keep both", FileCommand::KeepBoth),
                            ("Only mine", FileCommand::KeepMine),
                            ("Only theirs", FileCommand::TakeTheirs),
                        ],
                    )
                }
                Question::PickPath(purpose) => {
                    heading(ui, purpose.title());
                    ui.label("Choose in the system's dialog.");
                    buttons(
                        ui,
                        [("Type a path instead", FileCommand::TypePath), ("Cancel", FileCommand::Cancel)],
                    )
                }
                Question::Bind(..) | Question::Cast(_) | Question::Footage | Question::WriteBack => None,
                Question::TypePath(purpose) => self.path(ui, purpose, studio.suggested_path(purpose)),
            }
        });
        let escaped = modal.should_close().then_some(FileCommand::Cancel);
        cx.commands.extend(modal.inner.or(escaped).map(Command::from));
    }

    fn path(&mut self, ui: &mut Ui, purpose: FilePurpose, suggested: PathBuf) -> Option<FileCommand> {
        heading(ui, purpose.title());
        let is_new = self.typed_path.is_none();
        let typed = self.typed_path.get_or_insert_with(|| suggested.display().to_string());
        let field = named(ui.add(TextEdit::singleline(typed).desired_width(f32::INFINITY).margin(6)), "Path");
        if is_new {
            field.request_focus();
            super::inspector::select_all(ui, field.id, typed);
        }
        // File managers put quotes round a copied path.
        let path = purpose.complete(typed.trim().trim_matches('"').into());
        let replaces = !purpose.is_read() && path.is_file();
        let verb = match purpose {
            _ if purpose.is_read() => "Open",
            _ if replaces => "Replace",
            _ => "Save",
        };
        ui.colored_label(
            ACCENT,
            if replaces { "This file exists already, and will be replaced." } else { "" },
        );
        let chose = FileCommand::Chose(purpose, path);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        buttons(ui, [(verb, chose.clone()), ("Cancel", FileCommand::Cancel)]).or(entered.then_some(chose))
    }
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.heading(RichText::new(text).color(theme::TEXT));
}

/// The first is the usual answer.
pub fn buttons<T, const N: usize>(ui: &mut Ui, answers: [(&str, T); N]) -> Option<T> {
    let mut chosen = None;
    from_the_right(ui, 28.0, |ui| {
        for (index, (label, answer)) in answers.into_iter().enumerate() {
            let button = match index {
                0 => Button::new(RichText::new(label).color(theme::BACKDROP)).fill(ACCENT),
                _ => Button::new(label),
            };
            if ui.add(button.min_size(egui::vec2(0.0, 26.0))).clicked() {
                chosen = Some(answer);
            }
        }
    });
    chosen
}
