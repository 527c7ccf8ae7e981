//! The dialog in which bindings are changed.

use egui::{Button, Context, Grid, RichText, Slider, Ui, vec2};
use timewright_base::bindings::{Bindings, CONTROLS, Device};
use timewright_base::palette::{ACCENT, BAD};
use timewright_base::words;
use timewright_present::theme;
use timewright_studio::{FileCommand, Question, Rebind};

use super::PanelContext;
use super::widgets::{named, rumble_caveat};
use crate::widgets::modal;

pub fn show(context: &Context, cx: &mut PanelContext<'_>, open: &mut bool) {
    if !*open {
        return;
    }
    let studio = cx.studio;
    let modal = modal(context, "controls").show(context, |ui| {
        ui.set_width(440.0);
        ui.heading(RichText::new("Controls").color(theme::TEXT));
        match studio.notice().filter(|notice| notice.is_problem) {
            Some(notice) => ui.colored_label(BAD, &notice.text),
            None => {
                ui.label("Click a binding, then press its new key or button. Escape leaves it as it was.")
            }
        };
        ui.add_space(6.0);
        Grid::new("bindings").min_col_width(100.0).show(ui, |ui| table(ui, cx));
        ui.add_space(6.0);
        let mut dead_zone = studio.bindings().dead_zone;
        if ui
            .add(
                Slider::new(&mut dead_zone, 0.0..=Bindings::WIDEST_DEAD_ZONE)
                    .fixed_decimals(2)
                    .text("Dead zone of the sticks"),
            )
            .changed()
        {
            cx.send(Rebind::DeadZone(dead_zone));
        }
        rumble_caveat(ui);
        ui.add_space(6.0);
        let row = ui.horizontal(|ui| {
            if ui.button("Restore the defaults").clicked() {
                cx.send(Rebind::Defaults);
            }
            ui.button("Close").clicked()
        });
        row.inner
    });
    match (modal.inner || modal.should_close(), studio.question()) {
        (true, Some(Question::Bind(..))) => cx.send(FileCommand::Cancel),
        (close, _) => *open = !close,
    }
}

fn table(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    ui.label("");
    for device in Device::ALL {
        ui.colored_label(theme::FAINT, format!("{device:?}"));
    }
    ui.end_row();
    for (control, name, _) in CONTROLS {
        ui.label(words::label(name));
        for device in Device::ALL {
            let button = match cx.studio.bindings().trigger(control, device) {
                _ if cx.studio.question() == Some(&Question::Bind(control, device)) => {
                    Button::new(RichText::new("Press…").color(theme::BACKDROP)).fill(ACCENT)
                }
                Some(trigger) => Button::new(cx.studio.bindings().layout.cap(&trigger)),
                None => Button::new(RichText::new("none").color(theme::FAINT)),
            };
            // The press that binds a mouse button must not also ask for another binding.
            let response = named(ui.add_sized(vec2(100.0, 22.0), button), format!("{name} on {device:?}"));
            if response.clicked() && !cx.studio.is_swallowing_click() {
                cx.send(Rebind::Ask(control, device));
            }
        }
        ui.end_row();
    }
}
