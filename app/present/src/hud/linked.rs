//! A linked game's own picture, in the place of the stage, and the numbers that it lets us watch.

use std::io::Cursor;

use egui::{Align2, Color32, ColorImage, Context, Id, Painter, Rect, TextureHandle, pos2, vec2};
use timewright_base::distinctions::Side;
use timewright_base::words;
use timewright_playback::Moment;
use timewright_sim::take::{Content, Digest};

use crate::text::{caption, fitted_text};
use crate::theme;

/// In pixels. A few kilobytes can claim any size.
const LONGEST_SIDE: u32 = 2048;
const MOST_WATCHED: usize = 8;

/// The newest is last. `None` for one that cannot be read.
#[derive(Clone, Default)]
struct Decoded(Vec<(Digest, Option<TextureHandle>)>);

fn decode(bytes: &[u8]) -> Option<ColorImage> {
    let mut reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    let pixels = reader.decode().ok().filter(|own| own.width().min(own.height()) > 0)?.into_rgb8();
    Some(ColorImage::from_rgb([pixels.width(), pixels.height()].map(|side| side as usize), &pixels))
}

fn texture(context: &Context, picture: &Content) -> Option<TextureHandle> {
    let id = Id::unique("game pictures");
    let Decoded(mut kept) = context.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let known =
        kept.iter().position(|(digest, _)| *digest == picture.digest()).map(|place| kept.remove(place).1);
    let texture = known
        .unwrap_or_else(|| Some(context.load_texture("game", decode(picture.bytes())?, Default::default())));
    kept.drain(..kept.len().saturating_sub(Side::MOST));
    kept.push((picture.digest(), texture.clone()));
    context.data_mut(|data| data.insert_temp(id, Decoded(kept)));
    texture
}

/// Does nothing unless the moment is a linked game's. Beside others, it shows only a picture that its own values made.
/// Gives where the picture lies.
pub fn picture(painter: &Painter, rect: Rect, moment: &Moment<'_>, is_compared: bool) -> Option<Rect> {
    let capture = moment.history.capture()?;
    painter.rect_filled(rect, 0, theme::BACKDROP);
    let is_own = capture.is_pictured_under(moment.now.tick(), moment.now.tuning());
    let recorded = capture.picture_at(moment.now.tick());
    match recorded
        .filter(|_| !is_compared || is_own == Some(true))
        .map(|picture| texture(painter.ctx(), picture))
    {
        Some(Some(texture)) => {
            let size = texture.resolution_vec2() * (rect.size() / texture.resolution_vec2()).min_elem();
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(texture.id(), Rect::from_center_size(rect.center(), size), whole, Color32::WHITE);
            if is_own == Some(false) {
                let text = painter.layout_no_wrap(
                    "Recorded under other values".into(),
                    theme::plain(12.0),
                    theme::TEXT,
                );
                let place = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 12.0), text.size());
                painter.rect_filled(place.expand2(vec2(8.0, 4.0)), 6, theme::GLASS);
                painter.galley(place.min, text, theme::TEXT);
            }
            Some(Rect::from_center_size(rect.center(), size))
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
