//! A linked game's own picture, in the place of the stage, and the numbers that it lets us watch.

use egui::{Align2, Painter, Rect, vec2};
use timewright_base::words;
use timewright_playback::Moment;

use crate::text::{caption, fitted_text};
use crate::theme;

const MOST_WATCHED: usize = 8;

/// Does nothing unless the moment is a linked game's. Beside others, it shows only a picture that its own values made.
/// Gives where the picture lies.
pub fn picture(painter: &Painter, rect: Rect, moment: &Moment<'_>, is_compared: bool) -> Option<Rect> {
    let capture = moment.history.capture()?;
    painter.rect_filled(rect, 0, theme::BACKDROP);
    let is_own = capture.is_pictured_under(moment.now.tick(), moment.now.tuning());
    let recorded = capture.picture_at(moment.now.tick());
    match recorded
        .filter(|_| !is_compared || is_own == Some(true))
        .map(|picture| super::stills::paint(painter, rect, picture))
    {
        Some(Some(place)) => {
            if is_own == Some(false) {
                let text = painter.layout_no_wrap(
                    "Recorded under other values".into(),
                    theme::plain(12.0),
                    theme::TEXT,
                );
                let plate = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 12.0), text.size());
                painter.rect_filled(plate.expand2(vec2(8.0, 4.0)), 6, theme::GLASS);
                painter.galley(plate.min, text, theme::TEXT);
            }
            Some(place)
        }
        unseen => {
            let why = match (unseen, recorded) {
                (Some(_), _) => "This picture cannot be read",
                (None, Some(_)) => "It has not played these values here",
                (None, None) if capture.game().is_empty() => "",
                (None, None) => "It has sent no pictures",
            };
            painter.text(
                rect.center(),
                Align2::CENTER_BOTTOM,
                capture.game(),
                theme::bold(18.0),
                theme::SOFT,
            );
            caption(painter, rect.center() + vec2(0.0, 6.0), Align2::CENTER_TOP, why, 12.0);
            None
        }
    }
}

pub(super) fn watched(painter: &Painter, rect: Rect, moment: &Moment<'_>) {
    let watched = moment.history.capture().into_iter().flat_map(|capture| capture.watched());
    // Below the frame counter of a clip or a presentation.
    let top = (0.135 * rect.height()).round();
    for (row, (name, series)) in watched.take(MOST_WATCHED).enumerate() {
        let plate = Align2::RIGHT_TOP
            .anchor_size(rect.right_top() + vec2(-12.0, top + 24.0 * row as f32), vec2(150.0, 21.0));
        painter.rect_filled(plate, 6, theme::GLASS);
        let number = words::number((f64::from(series.at(moment.now.tick())) * 100.0).round() / 100.0 + 0.0);
        let number = painter.text(
            plate.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            number,
            theme::figures(11.0),
            theme::TEXT,
        );
        let left = plate.left_center() + vec2(8.0, 0.0);
        let room = number.left() - left.x - 4.0;
        fitted_text(painter, left, room, name.as_str(), theme::plain(11.5), theme::SOFT);
    }
}
