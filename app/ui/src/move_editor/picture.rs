//! The loop, alone or beside its variants, and the switches of its aids.

use egui::{Rect, Sense, Ui};
use timewright_base::preferences::Overlay;
use timewright_present::{hud, theme};
use timewright_studio::{MoveRoom, MoveRoomCommand};

use crate::viewport::{chip_row, tiles::Tiles};
use crate::widgets::{chip, named};
use crate::{PanelContext, Pictures, share, status_bar};

const COMBO_UNIT: f32 = 0.52;

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, open: &MoveRoom, pictures: Pictures) -> Rect {
    let (studio, whole) = (cx.studio, ui.max_rect());
    let tiles = Tiles::new(ui, studio, whole);
    let rect = tiles.played();
    if rect.size().min_elem() < 1.0 {
        return rect;
    }
    let response = named(ui.allocate_rect(whole, Sense::hover()), "The move");
    for placed in tiles.paint(ui, pictures) {
        hud::game(&placed.painter, placed.rect, &placed.tile.moment, &placed.camera, studio.bindings());
        if placed.rect != whole && studio.comparison.beside().is_some() {
            hud::combo(&placed.painter, placed.rect.shrink(8.0), &placed.tile.moment, COMBO_UNIT);
        }
        tiles.label_button(ui, cx, &placed);
    }
    let (hidden, bindings) = (&Overlay::ALL_BUT_NOTES, studio.bindings());
    hud::Overlays { hidden, bindings, captions: studio.captions(), toast: None, label: None, speed: 1.0 }
        .paint(&ui.painter_at(rect), rect, &studio.shown_moment());
    if studio.comparison.beside().is_none() {
        aids(ui, cx, open, rect);
    }
    share::pointers::on_picture(&ui.painter_at(whole), cx, whole, response.hover_pos());
    status_bar::problem(ui, cx, whole);
    rect
}

fn aids(ui: &mut Ui, cx: &mut PanelContext<'_>, open: &MoveRoom, rect: Rect) {
    let mut aids = open.aids;
    chip_row(ui, rect, |ui| {
        for (is_on, word) in
            [(&mut aids.hitboxes, "Hitboxes"), (&mut aids.arc, "Arc"), (&mut aids.onion_skins, "Onion skins")]
        {
            *is_on ^= chip(ui, word, word, is_on.then_some(theme::HOVERED)).clicked();
        }
    });
    if aids != open.aids {
        cx.send(MoveRoomCommand::ShowAids(aids));
    }
}
