//! Asks for a name, and where to listen or the code to join by.

use std::net::SocketAddr;

use egui::{Context, Grid, Key, TextEdit, Ui};
use timewright_base::palette::BAD;
use timewright_base::preferences::Preferences;
use timewright_net::review::{Code, USUAL_PORT};
use timewright_present::theme;
use timewright_studio::{Command, Destination, FileCommand, LONGEST_NAME, ShareCommand, Studio};

use crate::dialogs::{buttons, heading};
use crate::widgets::{chip, modal, named};
use crate::{PanelContext, signature};

const ADDRESS_HELP: &str =
    "0.0.0.0 is every address of this machine. On a VPN, write its address there, so that the code has that.";

pub struct ShareDialog {
    is_joining: bool,
    name: String,
    /// Only until it has been given once, or to change it.
    asks_name: bool,
    /// The code, or the address.
    text: String,
    is_new: bool,
}

impl ShareDialog {
    pub fn new(studio: &Studio, is_joining: bool) -> Self {
        let text = if is_joining { String::new() } else { format!("0.0.0.0:{USUAL_PORT}") };
        Self {
            is_joining,
            name: studio.own_name(),
            asks_name: !signature::is_known(studio),
            text,
            is_new: true,
        }
    }

    /// False once it has closed.
    pub fn show(&mut self, context: &Context, cx: &mut PanelContext<'_>) -> bool {
        let modal = modal(context, "share");
        let shown = modal.show(context, |ui| self.contents(ui));
        let is_open = !shown.should_close() && shown.inner.is_none();
        if let Some(Some(command)) = shown.inner {
            cx.send(Preferences { name: self.name.clone(), ..cx.studio.preferences().clone() });
            cx.send(command);
        }
        is_open
    }

    fn command(&self) -> Result<Command, &'static str> {
        if self.is_joining {
            return self.text.parse::<Code>().map(|code| FileCommand::Leave(Destination::Join(code)).into());
        }
        let address = self
            .text
            .trim()
            .parse::<SocketAddr>()
            .map_err(|_| "write an address and a port, such as 10.0.0.5:7718");
        address.map(|address| ShareCommand::Host(address).into())
    }

    /// Once it is answered: with the command, unless it was cancelled.
    fn contents(&mut self, ui: &mut Ui) -> Option<Option<Command>> {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        let (title, about, label, verb) = if self.is_joining {
            (
                "Join a review",
                "Paste the code that the host gave you. Their take opens in the place of this one.",
                "Code",
                "Join",
            )
        } else {
            let about = "You get a code to paste into chat. Whoever has it sees this take, drawn on their own machine. They must be \
                         on your network or VPN: there is no server in between.";
            ("Share this review", about, "Listen at", "Share")
        };
        heading(ui, title);
        ui.label(about);
        Grid::new("share").num_columns(2).spacing([10.0, 8.0]).show(ui, |ui| {
            ui.label("Your name");
            let name = if self.asks_name {
                let field = TextEdit::singleline(&mut self.name).char_limit(LONGEST_NAME);
                Some(named(ui.add(field.desired_width(360.0).margin(6)), "Your name"))
            } else {
                ui.horizontal(|ui| {
                    ui.colored_label(theme::TEXT, &self.name);
                    self.asks_name = chip(ui, "Change", "Change your name", None).clicked();
                });
                None
            };
            ui.end_row();
            ui.label(label);
            let field = TextEdit::singleline(&mut self.text).desired_width(360.0).margin(6);
            let field = named(ui.add(field), label);
            if std::mem::take(&mut self.is_new) {
                name.as_ref().filter(|_| !self.is_joining).unwrap_or(&field).request_focus();
            }
            if !self.is_joining {
                field.on_hover_text(ADDRESS_HELP);
            }
        });
        let command = self.command();
        let fault = command.as_ref().err().filter(|_| !self.text.is_empty());
        ui.colored_label(BAD, fault.map(|cause| timewright_base::words::label(cause)).unwrap_or_default());
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        match buttons(ui, [(verb, true), ("Cancel", false)]).or(is_entered.then_some(true))? {
            true => command.ok().map(Some),
            false => Some(None),
        }
    }
}
