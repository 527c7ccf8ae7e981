//! The pass rate over a QTE's own value and its countdown. A click takes that cell's values.

use egui::{Align2, Color32, Rect, Sense, StrokeKind, Ui, vec2};
use timewright_analysis::Knob;
use timewright_base::palette::hex;
use timewright_base::words;
use timewright_present::theme;
use timewright_sim::tuning::Qte;
use timewright_studio::HeatMap;

use crate::widgets::named;

const CELL_HEIGHT: f32 = 20.0;

pub fn show<'a>(map: &'a HeatMap, ui: &mut Ui, current: &Qte) -> Option<&'a Qte> {
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width() - 4.0, CELL_HEIGHT * (map.rows.len() as f32 + 1.7)),
        Sense::hover(),
    );
    let size = vec2((rect.width() - 46.0) / HeatMap::SHARES.len() as f32, CELL_HEIGHT);
    let mut chosen = None;
    let caption =
        |at, anchor, text: String| ui.painter().text(at, anchor, text, theme::plain(10.5), theme::FAINT);
    caption(
        rect.left_bottom(),
        Align2::LEFT_BOTTOM,
        map.knob.map(|knob| format!("↑ {}", knob.word())).unwrap_or_default(),
    );
    caption(rect.right_bottom(), Align2::RIGHT_BOTTOM, "countdown, in seconds →".into());
    for (y, row) in map.rows.iter().enumerate() {
        for (x, (qte, rate)) in row.iter().enumerate() {
            let cell =
                Rect::from_min_size(rect.min + vec2(46.0, 0.0) + vec2(x as f32, y as f32) * size, size)
                    .shrink(1.0);
            if let Some(knob) = map.knob.filter(|_| x == 0) {
                caption(
                    cell.left_center() - vec2(6.0, 0.0),
                    Align2::RIGHT_CENTER,
                    words::number(knob.get(qte)),
                );
            }
            if y + 1 == map.rows.len() {
                caption(
                    cell.center_bottom() + vec2(0.0, 3.0),
                    Align2::CENTER_TOP,
                    words::number(Knob::Countdown.get(qte)),
                );
            }
            let response =
                named(ui.interact(cell, ui.scope_id().with((x, y)), Sense::click()), format!("Cell {x} {y}"));
            let ink = if *rate > 0.55 { theme::BACKDROP } else { theme::TEXT };
            ui.painter().rect_filled(cell, 3, hex(0x4a2038).lerp_to_gamma(hex(0x7fe0b0), *rate as f32));
            ui.painter().text(
                cell.center(),
                Align2::CENTER_CENTER,
                format!("{:.0}", 100.0 * rate),
                theme::bold(10.5),
                ink,
            );
            if response.hovered()
                || Knob::of(qte.kind).iter().all(|knob| (knob.get(qte) - knob.get(current)).abs() < 0.006)
            {
                ui.painter().rect_stroke(cell, 3, (2.0, Color32::WHITE), StrokeKind::Outside);
            }
            chosen = chosen.or(response.clicked().then_some(qte));
        }
    }
    chosen
}
