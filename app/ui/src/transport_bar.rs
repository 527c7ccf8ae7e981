//! The playback buttons, and the clocks side by side.

use egui::{Align, Align2, Layout, Sense, Ui, vec2};
use timewright_base::palette::{ACCENT, GOOD};
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::text::text_width;
use timewright_present::theme;
use timewright_studio::{LoopCommand, Mode, Playback, SPEEDS};

use super::PanelContext;
use super::widgets::chip;
use crate::actions::Action;

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    let roomy = ui.available_width() > 860.0;
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |ui: &mut Ui, icon, action: Action, lit| {
            cx.action_button(ui, icon, action, vec2(28.0, 26.0), lit);
        };
        button(ui, Icon::ToStart, Action::ToStart, None);
        button(ui, Icon::StepBack, Action::StepBack, None);
        button(ui, Icon::Reverse, Action::Reverse, (studio.mode() == Mode::Rewinding).then_some(theme::TEXT));
        let playing = matches!(studio.mode(), Mode::Live | Mode::Replaying);
        button(ui, if playing { Icon::Stop } else { Icon::Play }, Action::PlayOrStop, Some(ACCENT));
        button(ui, Icon::StepForward, Action::StepForward, None);
        button(ui, Icon::ToEnd, Action::ToEnd, None);
        button(ui, Icon::Reset, Action::Loop(LoopCommand::Toggle), studio.loop_moments().map(|_| GOOD));
        ui.add_space(10.0);
        speeds(ui, cx, roomy);
        ui.add_space(14.0);

        let world = studio.world();
        clock(
            ui,
            "Real",
            format!("{:.2} s", world.real_time().seconds()),
            "The take's own time, which nothing slows.",
        );
        clock(
            ui,
            "World",
            format!("{:.2} s", world.world_time().seconds()),
            "Real time, integrated over the scale.",
        );
        clock(ui, "Frame", world.real_time().frames().to_string(), "Real time in frames of 1/60 s.");
        if ui.available_width() > 84.0 {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| zoom(ui, cx));
        }
    });
}

pub fn speeds(ui: &mut Ui, cx: &mut PanelContext<'_>, roomy: bool) {
    let current = cx.studio.speed();
    let text = |speed| format!("{}×", words::number(speed));
    let mut chips = |ui: &mut Ui| {
        for speed in SPEEDS {
            let lit = (speed == current).then_some(if speed == 1.0 { theme::HOVERED } else { ACCENT });
            let response = chip(ui, &text(speed), &format!("Speed {}", text(speed)), lit);
            if response
                .on_hover_text("Playback speed (Up and Down). It changes nothing in the take.")
                .clicked()
            {
                cx.send(Playback::Speed(speed));
            }
        }
    };
    if roomy { chips(ui) } else { drop(ui.menu_button(text(current), chips)) }
}

fn clock(ui: &mut Ui, name: &str, reading: String, help: &str) {
    let label_font = theme::plain(11.0);
    let font = theme::figures(13.0);
    let label_width = text_width(ui.painter(), name, &label_font) + 6.0;
    // Room for more digits than it has now, so that its neighbours do not shift as it counts.
    let width = text_width(ui.painter(), &format!("{reading:8}"), &font) + 8.0;
    let (rect, response) = ui.allocate_exact_size(vec2(label_width + width, 26.0), Sense::hover());
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, label_font, theme::FAINT);
    ui.painter().text(
        rect.left_center() + vec2(label_width, 0.0),
        Align2::LEFT_CENTER,
        reading,
        font,
        theme::TEXT,
    );
    response.on_hover_text(help);
}

fn zoom(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    for (icon, action) in
        [(Icon::Fit, Action::ZoomToFit), (Icon::Plus, Action::ZoomIn), (Icon::Minus, Action::ZoomOut)]
    {
        cx.action_button(ui, icon, action, vec2(24.0, 24.0), None);
    }
}
