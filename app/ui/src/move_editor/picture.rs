//! The move as it loops, and the switches of its aids.

use egui::{Rect, Sense, Ui};
use timewright_present::{hud, theme};
use timewright_studio::{MoveRoom, MoveRoomCommand};

use crate::viewport::{chip_row, tiles::Tiles};
use crate::widgets::{chip, named};
use crate::{PanelContext, Pictures, status_bar};

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, open: &MoveRoom, pictures: Pictures) -> Rect {
    let tiles = Tiles::new(ui, cx.studio, ui.max_rect());
    let rect = tiles.played();
    if rect.size().min_elem() < 1.0 {
        return rect;
    }
    named(ui.allocate_rect(rect, Sense::hover()), "The move");
    for placed in tiles.paint(ui, pictures) {
        if let Some(moment) = placed.tile.moment.fight() {
            hud::numbers(&placed.painter, rect, &moment, &placed.camera);
        }
    }
    let shown = open.practice.study.aids;
    let mut aids = shown;
    chip_row(ui, rect, |ui| {
        for (is_on, word) in
            [(&mut aids.hitboxes, "Hitboxes"), (&mut aids.arc, "Arc"), (&mut aids.onion_skins, "Onion skins")]
        {
            *is_on ^= chip(ui, word, word, is_on.then_some(theme::HOVERED)).clicked();
        }
    });
    if aids != shown {
        cx.send(MoveRoomCommand::ShowAids(aids));
    }
    status_bar::problem(ui, cx, rect);
    rect
}
