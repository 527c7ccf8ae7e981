//! What to press, on the first launch. The game runs on behind it.

use egui::{Align2, Area, Context, Frame, Rect, RichText, Sense, vec2};
use timewright_sim::tuning::Key;
use timewright_sim::world::Button;

use super::PanelContext;
use super::widgets::chip;
use crate::base::bindings::Control;
use crate::base::palette::ACCENT;
use crate::base::preferences::Preferences;
use crate::present::text::key_cap;
use crate::present::theme;
use crate::studio::Command;
use crate::studio::actions::Action;

pub fn show(context: &Context, cx: &mut PanelContext<'_>, viewport: Rect) {
    let preferences = cx.studio.preferences();
    let bindings = cx.studio.bindings();
    if preferences.was_welcomed
        || cx.studio.review().is_presenting()
        || cx.studio.document().is_take()
        || cx.studio.world().puzzle().is_some()
    {
        return;
    }
    let key = |action: Action| action.keys(context).unwrap_or_default();
    let steps = [
        (bindings.cap(Control::Button(Button::Heavy)), "Take over, and land a heavy hit"),
        (key(Action::Loop(crate::studio::Looping::Toggle)), "Loop the last four seconds"),
        ("Drag".into(), "Change its hit-stop, and see the same moment replay"),
        (key(Action::Help), "Every key"),
    ];
    let area = Area::new(egui::Id::unique("welcome"))
        .pivot(Align2::RIGHT_TOP)
        .fixed_pos(viewport.right_top() + vec2(-12.0, 84.0));
    area.show(context, |ui| {
        Frame::new().fill(theme::PANEL).stroke((1.0, ACCENT)).corner_radius(10).inner_margin(12).show(
            ui,
            |ui| {
                ui.set_width(236.0);
                ui.label(
                    RichText::new("Tune a fight in three steps").font(theme::bold(13.5)).color(theme::TEXT),
                );
                for (cap, text) in steps {
                    ui.horizontal_top(|ui| {
                        let (rect, _) = ui.allocate_exact_size(vec2(38.0, 18.0), Sense::hover());
                        key_cap(ui.painter(), rect.left_center(), &cap, false);
                        ui.add(egui::Label::new(text).wrap());
                    });
                }
                ui.horizontal(|ui| {
                    if chip(ui, "Show its hit-stop", "Show its hit-stop", Some(ACCENT)).clicked() {
                        cx.reveal(Key::of(&["effects", "hit_heavy", "duration"]));
                    }
                    if chip(ui, "Got it", "Got it", Some(theme::HOVERED)).clicked() {
                        cx.send(Command::Prefer(Preferences { was_welcomed: true, ..preferences.clone() }));
                    }
                });
            },
        );
    });
}
