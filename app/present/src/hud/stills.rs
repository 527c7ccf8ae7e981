//! Recorded pictures on screen: a linked game's, and those of footage.

use std::io::Cursor;

use egui::{Align2, Color32, ColorImage, Context, Id, Painter, Rect, TextureHandle, pos2, vec2};
use timewright_base::distinctions::Side;
use timewright_sim::take::{Content, Digest, Reference};
use timewright_sim::time::Flicks;

use super::review::PLATE;
use crate::text::{fitted_text, text_width};
use crate::theme;

/// In pixels. A few kilobytes can claim any size.
const LONGEST_SIDE: u32 = 2048;

/// The newest is last. `None` for one that cannot be read.
#[derive(Clone, Default)]
struct Decoded(Vec<(Digest, Option<TextureHandle>)>);

pub fn decode(bytes: &[u8]) -> Option<image::RgbImage> {
    let mut reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    Some(reader.decode().ok().filter(|own| own.width().min(own.height()) > 0)?.into_rgb8())
}

fn texture(context: &Context, picture: &Content) -> Option<TextureHandle> {
    let id = Id::unique("stills");
    let Decoded(mut kept) = context.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let known =
        kept.iter().position(|(digest, _)| *digest == picture.digest()).map(|place| kept.remove(place).1);
    let texture = known.unwrap_or_else(|| {
        let pixels = decode(picture.bytes())?;
        let size = [pixels.width(), pixels.height()].map(|side| side as usize);
        Some(context.load_texture("still", ColorImage::from_rgb(size, &pixels), Default::default()))
    });
    kept.drain(..kept.len().saturating_sub(Side::MOST));
    kept.push((picture.digest(), texture.clone()));
    context.data_mut(|data| data.insert_temp(id, Decoded(kept)));
    texture
}

/// As large as fits. Gives where it lies, or `None` if it cannot be read.
pub fn paint(painter: &Painter, rect: Rect, picture: &Content) -> Option<Rect> {
    let texture = texture(painter.ctx(), picture)?;
    let size = texture.resolution_vec2() * (rect.size() / texture.resolution_vec2()).min_elem();
    let place = Rect::from_center_size(rect.center(), size);
    painter.image(texture.id(), place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    Some(place)
}

/// The footage that long after its contact. With a `unit`, its name stands in the corner, as a variant's does.
pub fn reference(
    painter: &Painter,
    rect: Rect,
    reference: &Reference,
    since_contact: Flicks,
    unit: Option<f32>,
) {
    painter.rect_filled(rect, 0, Color32::BLACK);
    reference.still_at(since_contact).and_then(|still| paint(painter, rect, &still.jpeg));
    let Some(unit) = unit else { return };
    let (font, margin, room) = (theme::bold(21.0 * unit), 12.0 * unit, rect.shrink(16.0 * unit));
    let width = (text_width(painter, &reference.name, &font) + 2.0 * margin + 2.0).min(room.width());
    let plate = Align2::RIGHT_BOTTOM.anchor_size(room.right_bottom(), vec2(width, 50.0 * unit));
    painter.rect_filled(plate, 10.0 * unit, PLATE);
    fitted_text(
        painter,
        plate.left_center() + vec2(margin, 0.0),
        width - margin,
        &reference.name,
        font,
        Color32::WHITE,
    );
}
