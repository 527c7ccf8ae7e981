//! A model's textures. All are checked against the limits before any is decoded.

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::Arc;

use glam::{UVec2, Vec3};
use image::{DynamicImage, ImageFormat, ImageReader};
use timewright_figures::{Body, Lack, Model, Paint, Skeleton, Skinned};
use timewright_render::{Slot, Texture};

use super::Cause;
use super::beside::Unread;
use super::draft::Draft;

pub const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "tga", "bmp"];
const LONGEST_SIDE: u32 = 8192;
/// A small file can unpack into any number of large pictures.
const MOST_TEXELS: u64 = 16 * (LONGEST_SIDE as u64).pow(2);
/// A figure never fills enough of the picture to show more than the first. After `SHARP` textures, the rest
/// get the second.
const KEPT_SIDES: [u32; 2] = [2048, 512];
const SHARP: usize = 16;

/// A picture's file, as it was found.
pub(super) struct Image<'a> {
    pub name: String,
    pub slot: Slot,
    pub bytes: Result<Cow<'a, [u8]>, Unread>,
}

/// A texture, or else its name and why it cannot be had.
pub(super) type Picture = Result<Arc<Texture>, (String, Cause)>;

// TGA alone has no signature.
fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).unwrap_or(ImageFormat::Tga))
}

fn texels_in(image: &Image<'_>) -> Result<u64, Cause> {
    let (width, height) = match &image.bytes {
        Ok(bytes) => reader(bytes).into_dimensions().unwrap_or_default(),
        Err(Unread::Missing(_)) => (0, 0),
        Err(Unread::TooLarge) => return Err(Unread::TooLarge.into()),
    };
    if width.max(height) > LONGEST_SIDE {
        let name = &image.name;
        return Err(format!(
            "the texture {name} is {width}×{height}, past the limit of {LONGEST_SIDE}×{LONGEST_SIDE}"
        ));
    }
    Ok(u64::from(width) * u64::from(height))
}

/// One for each image. Colours come first, and the other maps get what room those leave.
pub(super) fn decode_all(images: Vec<Image<'_>>, draft: &Draft<'_>) -> Result<Vec<Picture>, Cause> {
    let colors = images.iter().filter(|image| image.slot == Slot::Color);
    if colors.map(texels_in).sum::<Result<u64, _>>()? > MOST_TEXELS {
        return Err(format!(
            "its textures together are past the limit of 16 at {LONGEST_SIDE}×{LONGEST_SIDE}"
        ));
    }
    let mut spent = 0;
    let picture = |(nth, image): (usize, Image<'_>)| {
        draft.progress_on()?;
        let fits = texels_in(&image).inspect(|texels| spent += texels).is_ok() && spent <= MOST_TEXELS;
        let name = image.name;
        let texture = match image.bytes {
            Err(Unread::Missing(cause)) => Err(cause),
            Ok(bytes) if fits => decode(&bytes, KEPT_SIDES[usize::from(nth >= SHARP)])
                .ok_or_else(|| format!("{name} is damaged, or is not PNG, JPEG, WebP, TGA or BMP")),
            _ => Err(format!("{name} is left out, since it is past the limits of a model")),
        };
        Ok(texture.map(Arc::new).map_err(|cause| (name, cause)))
    };
    images.into_iter().enumerate().map(picture).collect()
}

/// A texture that a tuning gives a model. It is read, kept and watched as a model with one material and no parts.
pub(super) fn alone(bytes: &[u8], draft: &Draft<'_>) -> Result<Model, Cause> {
    let image = Image { name: "it".into(), slot: Slot::Color, bytes: Ok(bytes.into()) };
    let mut paint = Paint::default();
    for picture in decode_all(vec![image], draft)? {
        paint.replace(Slot::Color, picture.map_err(|(_, cause)| cause)?);
    }
    let skinned =
        Skinned { skin: Arc::default(), bindings: Vec::new(), parts: Vec::new(), paints: vec![paint] };
    Ok(Model::new(Skeleton::default(), Body::Skinned(skinned)))
}

fn decode(bytes: &[u8], side: u32) -> Option<Texture> {
    let image = reader(bytes).decode().ok().filter(|image| image.width().min(image.height()) > 0)?;
    let size = UVec2::new(image.width(), image.height()).min(UVec2::splat(side));
    let mut level = DynamicImage::from(shrunk(image, size).into_rgba8());
    Some(Texture::new(size, |size| {
        level = shrunk(std::mem::take(&mut level), size);
        level.as_bytes().into()
    }))
}

fn shrunk(image: DynamicImage, size: UVec2) -> DynamicImage {
    if size == UVec2::new(image.width(), image.height()) {
        image
    } else {
        image.thumbnail_exact(size.x, size.y)
    }
}

/// Puts it on the material, or notes that it is lacking.
pub(super) fn apply(picture: &Picture, slot: Slot, paint: &mut Paint) {
    match picture {
        Ok(texture) => paint.material.textures[slot as usize] = Some(texture.clone()),
        Err((file, cause)) => {
            paint.lacks.push(Lack { slot, file: file.clone(), remark: format!("the texture {cause}") });
            // Without its map, all of it would glow.
            if slot == Slot::Emission {
                paint.material.emission = Vec3::ZERO;
            }
        }
    }
}
