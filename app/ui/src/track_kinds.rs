//! The colours of the kinds of track, and the menu that adds one.

use egui::{Align, Color32, Label, RichText, Ui};
use timewright_base::palette::hex;
use timewright_present::theme;
use timewright_sim::feedback::{Presenter, TrackKind};

use super::widgets::chip;

fn presenter_color(presenter: Presenter) -> Color32 {
    hex(match presenter {
        Presenter::Time => 0xc493ff,
        Presenter::Camera => 0x5aaeff,
        Presenter::Screen => 0xf5e6a8,
        Presenter::Bodies => 0xff8cc6,
        Presenter::World => 0xff8f5e,
        Presenter::Sound => 0x5fd6b0,
        Presenter::Gamepad => 0xc9a98a,
    })
}

pub fn color(kind: TrackKind) -> Color32 {
    presenter_color(kind.presenter())
}

/// Gives the kind that was chosen.
pub fn menu(ui: &mut Ui) -> Option<TrackKind> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
    for &presenter in Presenter::ALL {
        ui.horizontal(|ui| {
            ui.add_sized(
                [62.0, 22.0],
                Label::new(
                    RichText::new(presenter.word()).font(theme::bold(11.5)).color(presenter_color(presenter)),
                )
                .halign(Align::Min),
            );
            for &kind in TrackKind::ALL.iter().filter(|kind| kind.presenter() == presenter) {
                if chip(ui, kind.title(), &format!("Add {}", kind.word()), None)
                    .on_hover_text(kind.help())
                    .clicked()
                {
                    chosen = Some(kind);
                    ui.close();
                }
            }
        });
    }
    chosen
}
