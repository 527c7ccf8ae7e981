//! The string of buttons that the room loops, and whether it is a true combo.

use egui::{Align, Layout, Popup, RichText, ScrollArea, Ui};
use timewright_base::{palette, words};
use timewright_playback::{Combo, Drill, Matchup, Outcome};
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::tuning::{Name, Tuning};
use timewright_sim::world::Button;
use timewright_studio::{MoveRoom, MoveRoomCommand};

use crate::PanelContext;
use crate::widgets::{chip, plain_button};

/// The room that the verdict keeps at the right.
const VERDICT: f32 = 250.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, open: &MoveRoom) {
    let (drill, tuning) = (&open.drill, cx.studio.tuning());
    if drill.is_by_a_zombie() {
        return;
    }
    let buttons = drill.buttons();
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.colored_label(theme::FAINT, "Combo ");
        ScrollArea::horizontal().max_width(ui.available_width() - VERDICT).stick_to_right(true).show(
            ui,
            |ui| {
                for (index, button) in buttons.iter().enumerate() {
                    let name = format!("Button {} of the combo", index + 1);
                    let response = chip(ui, &words::label(button.word()), &name, Some(theme::HOVERED));
                    Popup::menu(&response).show(|ui| {
                        chosen = choices(ui, tuning, open, index).or(chosen.take());
                        ui.separator();
                        if ui.button(if index == 0 { "No combo" } else { "End before it" }).clicked() {
                            chosen = Some((drill.combo.continued(index, None), None));
                        }
                    });
                }
                if buttons.len() < Combo::LONGEST {
                    let add = plain_button(ui, Icon::Plus, "Button", "Add a button to the combo");
                    let add =
                        add.on_hover_text("Loop a string of buttons, each pressed as early as it can act.");
                    Popup::menu(&add)
                        .show(|ui| chosen = choices(ui, tuning, open, buttons.len()).or(chosen.take()));
                }
            },
        );
        if buttons.len() > 1 || open.practice.idle_button.is_some() {
            let color = if open.practice.is_a_true_combo() { palette::GOOD } else { palette::BAD };
            let verdict = RichText::new(open.practice.verdict()).font(theme::bold(12.5)).color(color);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(egui::Label::new(verdict).truncate())
            });
        }
    });
    if let Some((combo, attack)) = chosen {
        let matchup = match &drill.matchup {
            Matchup::OnDummy if buttons.is_empty() => Drill::of_combo(combo.clone(), tuning).matchup,
            own => own.clone(),
        };
        let attack = attack.unwrap_or(&drill.attack).clone();
        cx.send(MoveRoomCommand::Open(Drill { attack, matchup, outcome: Outcome::Hit, combo }));
    }
}

/// The buttons that can come at that place, each with the move that it would start.
fn choices<'a>(
    ui: &mut Ui,
    tuning: &'a Tuning,
    open: &MoveRoom,
    place: usize,
) -> Option<(Combo, Option<&'a Name>)> {
    let before = place
        .checked_sub(1)
        .and_then(|last| tuning.attacks.get(open.practice.steps.get(last)?.attack.as_ref()?));
    let mut chosen = None;
    for &button in Button::ALL {
        let shot = (button == Button::Shoot).then_some(&tuning.gun.attack);
        let attack = before.and_then(|own| own.link(button)).or(tuning.player.opener(button)).or(shot);
        if attack.is_some() || button == Button::Dodge {
            let entry =
                egui::Button::new(words::label(button.word())).shortcut_text(attack.map_or("", Name::as_str));
            if crate::widgets::named(ui.add(entry), format!("Then {}", button.word())).clicked() {
                chosen = Some((open.drill.combo.continued(place, Some(button)), attack));
            }
        }
    }
    chosen
}
