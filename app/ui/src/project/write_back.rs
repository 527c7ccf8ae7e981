//! The lines that are about to change in the game's files.

use egui::{Context, Label, RichText, ScrollArea, Ui};
use timewright_base::palette::{ACCENT, BAD, GOOD};
use timewright_game::write_back::Line;
use timewright_present::theme;
use timewright_studio::{Command, FileCommand, ProjectCommand, Question};

use crate::PanelContext;
use crate::dialogs::{buttons, heading};
use crate::widgets::modal;

pub fn show(context: &Context, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    let Some(open) = studio.project().filter(|_| studio.question() == Some(&Question::WriteBack)) else {
        return;
    };
    let shown = modal(context, "write back").show(context, |ui| {
        ui.set_width(640.0);
        let side = studio
            .document
            .variants()
            .played()
            .map_or("these values".into(), |letter| format!("variant {letter}"));
        heading(ui, &format!("Write {side} into {}?", open.folder.name));
        ui.label("Only these lines change. If Godot's editor has them open, let it reload them.");
        ui.add_space(6.0);
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            open.proposal.lines.iter().for_each(|line| change(ui, line));
            open.proposal.left.iter().for_each(|cause| drop(ui.colored_label(ACCENT, cause)));
        });
        ui.add_space(6.0);
        let cancel = ("Cancel", Command::from(FileCommand::Cancel));
        match open.proposal.lines.is_empty() {
            true => buttons(ui, [cancel]),
            false => buttons(ui, [("Write", ProjectCommand::WriteBack.into()), cancel]),
        }
    });
    let escaped = shown.should_close().then(|| FileCommand::Cancel.into());
    cx.commands.extend(shown.inner.or(escaped));
}

fn change(ui: &mut Ui, line: &Line) {
    ui.label(
        RichText::new(format!("{}, line {}", line.file, line.number))
            .font(theme::bold(12.0))
            .color(theme::TEXT),
    );
    for (sign, text, color) in [("-", &line.before, BAD), ("+", &line.after, GOOD)] {
        ui.add(Label::new(RichText::new(format!("{sign} {text}")).monospace().color(color)).wrap());
    }
    ui.add_space(6.0);
}
