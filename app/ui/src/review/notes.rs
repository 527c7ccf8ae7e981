use egui::{Align, Id, Key, KeyboardShortcut, Label, Layout, Modifiers, RichText, TextEdit, Ui, vec2};
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::take::Note;
use timewright_studio::{NoteCommand, NoteEdit};

use crate::PanelContext;
use crate::actions::Action;
use crate::inspector::plain_card;
use crate::widgets::{icon_button, labelled_button, named, plain_button};

/// In letters.
const LONGEST_PLACE: usize = 30;

/// `to_write` is a note that was just added, whose field takes the keyboard.
pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, to_write: &mut Option<usize>) {
    let studio = cx.studio;
    let seconds = |tick| studio.tick_rate().time_of(tick).seconds();
    crate::signature::ask(ui, cx);
    if studio.review.notes().is_empty() {
        ui.label(
            "A note is pinned to the playhead's moment, or to the loop while that is on. It keeps the \
             camera and the speed, and shows as a caption. In the move editor it keeps to its move, or to that move's hit.",
        );
    }
    for (index, pinned) in studio.review.notes().iter().enumerate() {
        let number = index + 1;
        plain_card(ui, |ui| {
            ui.horizontal(|ui| {
                let until = pinned.end.map(|end| format!(" to {:.2} s", seconds(end))).unwrap_or_default();
                let icon = if pinned.end.is_some() { Icon::Reset } else { Icon::Flag };
                let when = match &pinned.note.room {
                    Some(moment) => words::shortened(
                        &moment.drill.renamed(studio.document.timeline().values()).to_string(),
                        LONGEST_PLACE,
                    ),
                    None => format!("{:.2} s{until}", seconds(pinned.start)),
                };
                if labelled_button(
                    ui,
                    icon,
                    timewright_base::palette::NOTE,
                    &when,
                    &format!("Go to note {number}"),
                )
                .clicked()
                {
                    cx.send(NoteCommand::Visit(index));
                }
                ui.colored_label(theme::FAINT, &pinned.note.author);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let buttons = [
                        (Icon::Cross, "Remove", NoteCommand::Remove(index)),
                        (Icon::Diamond, "Pin here, as it is being watched now,", NoteCommand::Repin(index)),
                    ];
                    for (icon, verb, noting) in buttons {
                        let name = format!("{verb} note {number}");
                        if icon_button(ui, icon, &name, vec2(20.0, 20.0), None).on_hover_text(name).clicked()
                        {
                            cx.send(noting);
                        }
                    }
                    let Note { id, is_resolved, .. } = pinned.note;
                    let name = format!("{} note {number}", if is_resolved { "Reopen" } else { "Resolve" });
                    let button = icon_button(
                        ui,
                        Icon::Tick,
                        &name,
                        vec2(20.0, 20.0),
                        is_resolved.then_some(timewright_base::palette::GOOD),
                    );
                    if button.on_hover_text(name).clicked() {
                        cx.send(NoteEdit::Resolve(id, !is_resolved));
                    }
                });
            });
            if pinned.note.is_resolved {
                ui.add(Label::new(RichText::new(&pinned.note.text).color(theme::FAINT)).truncate());
                return;
            }
            let mut text = pinned.note.text.clone();
            let field = TextEdit::multiline(&mut text)
                .desired_rows(1)
                .desired_width(f32::INFINITY)
                .char_limit(Note::LONGEST)
                .margin(6);
            // Enter finishes the note, and Shift with it starts a line.
            let field = field
                .hint_text("What should a reviewer see here?")
                .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
            let response =
                named(ui.add(field.id(Id::unique(("note", pinned.note.id)))), format!("Note {number}"));
            if pinned.note.text.is_empty() && to_write.take_if(|wanted| *wanted == index).is_some() {
                response.request_focus();
                response.scroll_to_me(None);
            }
            if response.has_focus()
                && ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift)
            {
                response.surrender_focus();
            }
            if response.changed() {
                cx.send(NoteCommand::Write(index, text));
            }
            if !pinned.note.text.is_empty() || !pinned.note.replies.is_empty() {
                super::replies::show(ui, cx, &pinned.note, number);
            }
        });
    }
    if plain_button(ui, Icon::Plus, "Add a note", "Add a note")
        .on_hover_text(Action::AddNote.hint(ui.ctx()))
        .clicked()
    {
        cx.trigger(Action::AddNote);
    }
}
