//! The strip that says how the link to a game stands, and what to do next.

use egui::{Align, Button, Color32, Frame, Label, Layout, Margin, Panel, RichText, Sense, Ui, Vec2};
use timewright_base::palette::{ACCENT, BAD, GOOD, PLAYER};
use timewright_export::Engine;
use timewright_present::theme;
use timewright_studio::{Destination, FileCommand, Game, Link, LinkCommand, Mode, Playback};

use super::PanelContext;
use crate::actions::Action;

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(link) = cx.studio.link().filter(|_| cx.studio.project().is_none()) else { return };
    strip(ui, if link.game.is_some() { GOOD } else { ACCENT }, |ui| {
        if ui.button("Stop linking").clicked() {
            cx.send(LinkCommand::Stop);
        }
        if let Some(other) = link.turned_away() {
            let help = format!("Closes this take, and starts a new one for {other} from the defaults.");
            if ui.button("Link it instead").on_hover_text(help).clicked() {
                cx.send(FileCommand::Leave(Destination::OtherGame(other.into())));
            }
            ui.colored_label(ACCENT, format!("{other} is calling."));
        }
        match link.game.as_ref() {
            Some(game) => linked(ui, cx, game),
            None => waiting(ui, cx, link),
        }
    });
}

/// `buttons` fills it from the right, and gives its title, and its text with that text's colour.
pub fn strip(ui: &mut Ui, light: Color32, buttons: impl FnOnce(&mut Ui) -> (String, String, Color32)) {
    let frame =
        Frame::new().fill(theme::PANEL.lerp_to_gamma(PLAYER, 0.1)).inner_margin(Margin::symmetric(12, 5));
    Panel::top("link").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (title, text, color) = buttons(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let (dot, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
                    ui.painter().circle_filled(dot.center(), 4.0, light);
                    ui.add(
                        Label::new(RichText::new(title).font(theme::bold(12.5)).color(theme::TEXT))
                            .truncate(),
                    );
                    ui.add(Label::new(RichText::new(text).color(color)).truncate());
                });
            });
        });
    });
}

fn waiting(ui: &mut Ui, cx: &mut PanelContext<'_>, link: &Link) -> (String, String, Color32) {
    let next = if link.visits > 0 {
        "Run the game again, and the take goes on."
    } else {
        for (engine, label) in [(Engine::Unity, "Export for Unity…"), (Engine::Godot, "Export for Godot…")]
        {
            if ui.button(label).clicked() {
                cx.trigger(Action::Export(engine));
            }
        }
        "Export into your game's project, follow its README, and run the game."
    };
    (format!("Listening on {}", link.address()), next.into(), theme::SOFT)
}

fn linked(ui: &mut Ui, cx: &mut PanelContext<'_>, game: &Game) -> (String, String, Color32) {
    let studio = cx.studio;
    let restart = if game.looping.is_some() { "End the loop" } else { "Restart its scene" };
    if game.hello.can_loop && ui.button(restart).clicked() {
        cx.send(LinkCommand::Restart);
    }
    if game.looping.is_none() {
        let is_marked = studio.document.marked_loop().is_some();
        let why_not = if game.hello.can_loop {
            "Mark a loop first: press V"
        } else {
            "The game has not said how to reset its scene"
        };
        let button = ui.add_enabled(is_marked && game.hello.can_loop, Button::new("Loop it in the game"));
        if button
            .on_hover_text("The game replays your inputs, while you tune")
            .on_disabled_hover_text(why_not)
            .clicked()
        {
            cx.send(LinkCommand::LoopInGame);
        }
    }
    if studio.mode() != Mode::Live && ui.button("Back to live").clicked() {
        cx.send(Playback::PlayOn);
    }
    let (text, color) = match &game.looping {
        None => ("Play it in its own window. Each change here reaches it at once.".into(), theme::SOFT),
        Some(looping) => {
            let span = format!(
                "Looping {:.2} s to {:.2} s",
                looping.recorded.start.seconds(),
                looping.recorded.end.seconds()
            );
            match (&looping.difference, looping.passes) {
                (_, 0) => (format!("{span}."), theme::SOFT),
                (None, pass) => (format!("{span}. Pass {pass} matched the recording."), GOOD),
                (Some(how), pass) => (format!("{span}. Pass {pass} did not match. {how}."), BAD),
            }
        }
    };
    (game.hello.game.clone(), text, color)
}
