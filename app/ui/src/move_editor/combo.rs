//! The string of buttons that the room loops, and whether it is a true combo.

use egui::{Align, Label, Layout, Popup, RichText, ScrollArea, Ui};
use timewright_base::{palette, words};
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::room::{Combo, Drill};
use timewright_sim::tuning::{Name, Tuning};
use timewright_sim::world::Button;
use timewright_studio::{MoveRoom, MoveRoomCommand};

use crate::PanelContext;
use crate::widgets::{chip, named, plain_button};

/// The least room that the verdict keeps.
const VERDICT: f32 = 110.0;

/// A new string, and the move to edit if that is another.
type Choice<'a> = (Combo, Option<&'a Name>);

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, open: &MoveRoom) {
    let (drill, tuning) = (open.drill(), cx.studio.tuning());
    if drill.is_by_a_zombie() {
        return;
    }
    let mut chosen = None;
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.colored_label(theme::FAINT, "Combo ");
        let string = ScrollArea::horizontal().max_width(ui.available_width() - VERDICT).stick_to_right(true);
        chosen = string.show(ui, |ui| presses(ui, tuning, open)).inner;
        if let Some(verdict) = open.practice().verdict() {
            let color = if open.practice().is_a_true_combo() { palette::GOOD } else { palette::BAD };
            ui.add_space(6.0);
            ui.add(Label::new(RichText::new(verdict).font(theme::bold(12.5)).color(color)).truncate());
        }
    });
    if let Some((combo, attack)) = chosen {
        let drill = drill.with_combo(combo, tuning);
        cx.send(MoveRoomCommand::Open(Drill { attack: attack.unwrap_or(&drill.attack).clone(), ..drill }));
    }
}

fn presses<'a>(ui: &mut Ui, tuning: &'a Tuning, open: &MoveRoom) -> Option<Choice<'a>> {
    let (combo, presses) = (&open.drill().combo, open.drill().presses());
    let mut chosen = None;
    for (index, press) in presses.iter().enumerate() {
        let name = format!("Button {} of the combo", index + 1);
        Popup::menu(&chip(ui, &words::label(&press.to_string()), &name, Some(theme::HOVERED))).show(|ui| {
            chosen = choices(ui, tuning, open, index).or(chosen.take());
            ui.separator();
            let attack =
                open.practice().steps.get(index).and_then(|step| tuning.attacks.get(step.attack.as_ref()?));
            if (press.is_held || attack.is_some_and(|own| own.charge.is_some()))
                && ui.button(if press.is_held { "Tap it" } else { "Hold it for the charge" }).clicked()
            {
                chosen = Some((combo.clone().holding(index, !press.is_held), None));
            }
            if ui.button(if index == 0 { "No combo" } else { "End before it" }).clicked() {
                chosen = Some((combo.continued(index, None), None));
            }
        });
    }
    if presses.len() < Combo::LONGEST {
        let add = plain_button(ui, Icon::Plus, "Button", "Add a button to the combo")
            .on_hover_text("Loop a string of buttons, each pressed as early as it can act. Or play them on the keys or the pad.");
        Popup::menu(&add).show(|ui| chosen = choices(ui, tuning, open, presses.len()).or(chosen.take()));
    }
    chosen
}

/// The buttons that can come at that place, each with the move that it would start.
fn choices<'a>(ui: &mut Ui, tuning: &'a Tuning, open: &MoveRoom, place: usize) -> Option<Choice<'a>> {
    let before = place
        .checked_sub(1)
        .and_then(|last| tuning.attacks.get(open.practice().steps.get(last)?.attack.as_ref()?));
    let mut chosen = None;
    for &button in Button::ALL {
        let shot = (button == Button::Shoot).then_some(&tuning.gun.attack);
        let attack = before.and_then(|own| own.link(button)).or(tuning.player.opener(button)).or(shot);
        if attack.is_some() || button == Button::Dodge {
            let entry =
                egui::Button::new(words::label(button.word())).shortcut_text(attack.map_or("", Name::as_str));
            if named(ui.add(entry), format!("Then {}", button.word())).clicked() {
                chosen = Some((open.drill().combo.continued(place, Some(button)), attack));
            }
        }
    }
    chosen
}
