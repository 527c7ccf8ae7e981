//! Under a note: its replies, and a field to add one.

use egui::{Id, Key, RichText, TextEdit, Ui};
use timewright_base::palette::NOTE;
use timewright_present::theme;
use timewright_sim::take::Note;
use timewright_studio::NoteEdit;

use crate::PanelContext;
use crate::widgets::{chip, named};

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, note: &Note, number: usize) {
    for reply in &note.replies {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(&reply.author).font(theme::bold(11.5)).color(NOTE));
            ui.colored_label(theme::TEXT, &reply.text);
        });
    }
    let id = Id::unique(("reply", note.id));
    let Some(mut draft) = ui.data(|data| data.get_temp::<String>(id)) else {
        if chip(ui, "Reply", &format!("Reply to note {number}"), None).clicked() {
            ui.data_mut(|data| data.insert_temp(id, String::new()));
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        return;
    };
    let field =
        TextEdit::singleline(&mut draft).id(id).hint_text("Reply, and press Enter").char_limit(Note::LONGEST);
    let response =
        named(ui.add(field.desired_width(f32::INFINITY).margin(6)), format!("Your reply to note {number}"));
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if is_entered && !draft.trim().is_empty() {
        cx.send(NoteEdit::Reply(note.id, std::mem::take(&mut draft)));
    }
    // What is half typed stays, wherever the keyboard goes.
    let is_done = response.lost_focus() && draft.trim().is_empty();
    ui.data_mut(|data| {
        if is_done {
            data.remove::<String>(id)
        } else {
            data.insert_temp(id, draft);
        }
    });
}
