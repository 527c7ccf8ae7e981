//! The screening for flashes: its button, and its failures on the timeline and on the picture.

use egui::{Painter, Rect, Stroke, StrokeKind, Ui};
use timewright_base::palette::BAD;
use timewright_base::words;
use timewright_export::Flash;
use timewright_footage::Screening;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_studio::{AppCommand, Studio, screened};

use crate::PanelContext;
use crate::widgets::plain_button;

/// Those of what is on show.
pub fn failures(studio: &Studio) -> &[Flash] {
    screened(studio).map_or(&[], |own| &own.flashes)
}

pub fn button(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let progress = cx.studio.flashes.progress();
    ui.horizontal_wrapped(|ui| {
        let (icon, text) = match progress {
            Some(progress) => (Icon::Cross, format!("Screening, {}", words::percent(progress.share()))),
            None => (Icon::Bolt, "Screen for flashes".into()),
        };
        let button = plain_button(ui, icon, &text, "Screen for flashes");
        if button
            .on_hover_text(
                "Draws every frame, and looks for flashing that is a risk to photosensitive players.",
            )
            .clicked()
        {
            cx.stop_recording();
            cx.send(AppCommand::ScreenForFlashes);
        }
        if let Some(passed) = screened(cx.studio).filter(|own| own.flashes.is_empty() && progress.is_none()) {
            ui.colored_label(
                theme::FAINT,
                format!("Its {:.1} s pass. {}", passed.end.seconds(), Screening::CAVEAT),
            );
        }
    });
}

/// Round the part of the picture that flashes at that real time.
pub fn outline(painter: &Painter, picture: Rect, time: Flicks, studio: &Studio) {
    for Flash { failure, .. } in
        failures(studio).iter().filter(|own| (own.failure.from..=own.failure.to).contains(&time))
    {
        painter.rect_stroke(
            super::place_of(failure.region, picture),
            0,
            Stroke::new(2.5, BAD),
            StrokeKind::Inside,
        );
    }
}
