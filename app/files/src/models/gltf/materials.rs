use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Material, Texture};
use timewright_figures::Paint;
use timewright_render::{Alpha, Slot, Wrap};

use super::data::{Data, fetch, file_name};
use super::item;
use crate::models::Cause;
use crate::models::beside::{Beside, Purpose, Unread};
use crate::models::draft::Draft;
use crate::models::textures::{self, Image, Picture};

/// Brighter emission would only bleach the picture.
const MOST_EMISSION: f32 = 4.0;

/// A material, and the texture coordinates that it reads.
#[derive(Clone, Copy)]
pub struct Painting {
    /// Its place among the model's.
    pub paint: usize,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// By their places in the file. `None` is for a mesh with no material.
pub type Palette = BTreeMap<Option<Index<Material>>, Painting>;

/// Reads those materials, and only the images that they show.
pub fn palette(
    used: BTreeSet<Option<Index<Material>>>,
    data: &Data<'_>,
    beside: &mut Beside<'_>,
    draft: &mut Draft<'_>,
) -> Result<Palette, Cause> {
    let mut sources = BTreeMap::new();
    for &index in used.iter().flatten() {
        for (slot, texture, _) in maps(item(&data.root.materials, index, "material")?) {
            let known =
                sources.entry(source_of(item(&data.root.textures, texture, "texture")?)).or_insert(slot);
            *known = slot.min(*known);
        }
    }
    let mut sources = Vec::from_iter(sources);
    sources.sort_by_key(|&(_, slot)| slot);
    let images = sources.iter().map(|&(source, slot)| image(source, slot, data, beside)).collect();
    let pictures: BTreeMap<_, _> =
        sources.iter().map(|&(source, _)| source).zip(textures::decode_all(images, draft)?).collect();
    for (&source, _) in pictures.iter().filter(|(_, picture)| picture.is_ok()) {
        let image = &data.root.images[source];
        match (image.buffer_view, image.uri.as_deref().and_then(file_name)) {
            (Some(view), _) => data.mark_used(view),
            (None, file) => file.iter().for_each(|file| beside.mark_used(file)),
        }
    }
    let plain = Material::default();
    let painting = |index: Option<Index<Material>>| {
        let own = index.map_or(&plain, |index| &data.root.materials[index.value()]);
        Ok((index, add(own, &pictures, data, draft)?))
    };
    used.into_iter().map(painting).collect()
}

fn base_color(own: &Material) -> (Vec4, Option<&Info>) {
    let plain = &own.pbr_metallic_roughness;
    match own.extensions.as_ref().and_then(|own| own.pbr_specular_glossiness.as_ref()) {
        Some(older) => (older.diffuse_factor.0.into(), older.diffuse_texture.as_ref()),
        None => (plain.base_color_factor.0.into(), plain.base_color_texture.as_ref()),
    }
}

/// Each with its set of coordinates, and what is done to those.
fn maps(own: &Material) -> impl Iterator<Item = (Slot, Index<Texture>, (u32, Affine2))> {
    let of = |slot, info: &Info| {
        let moved = info.extensions.as_ref().and_then(|own| own.texture_transform.as_ref());
        let uv = moved.map_or((info.tex_coord, Affine2::IDENTITY), |moved| {
            let (scale, offset) = (moved.scale.0.into(), moved.offset.0.into());
            let transform = Affine2::from_scale_angle_translation(scale, -moved.rotation.0, offset);
            (moved.tex_coord.unwrap_or(info.tex_coord), transform)
        });
        (slot, info.index, uv)
    };
    let emission = own.emissive_texture.as_ref().filter(|_| own.emissive_factor.0 != [0.0; 3]);
    [
        base_color(own).1.map(|info| of(Slot::Color, info)),
        emission.map(|info| of(Slot::Emission, info)),
        own.normal_texture.as_ref().map(|map| (Slot::Normal, map.index, (map.tex_coord, Affine2::IDENTITY))),
    ]
    .into_iter()
    .flatten()
}

fn source_of(texture: &Texture) -> usize {
    let webp =
        texture.extensions.as_ref().and_then(|own| own.others.get("EXT_texture_webp")?["source"].as_u64());
    webp.map_or(texture.source.value(), |source| source as usize)
}

fn image<'a>(source: usize, slot: Slot, data: &'a Data<'_>, beside: &mut Beside<'_>) -> Image<'a> {
    let Some(image) = data.root.images.get(source) else {
        let cause = "is KTX2, or is packed for a GPU in another way: export it as PNG or JPEG";
        return Image { name: String::new(), slot, bytes: Err(Unread::Missing(cause.into())) };
    };
    let file = image.uri.as_deref().and_then(file_name).map(Cow::into_owned);
    let name = file.or(image.name.clone()).unwrap_or_else(|| source.to_string());
    let unread = |cause: &str| Unread::Missing(format!("{name} {cause}"));
    let bytes = match (image.buffer_view, &image.uri) {
        // A take's copy has no buffer that held only a damaged texture.
        (Some(view), _) => {
            data.view(view).map(Cow::Borrowed).map_err(|cause| unread(&format!("cannot be read: {cause}")))
        }
        (None, Some(uri)) => fetch(uri, Purpose::Texture, beside).map(Cow::Owned),
        (None, None) => Err(unread("is empty")),
    };
    Image { name, slot, bytes }
}

fn add(
    own: &Material,
    pictures: &BTreeMap<usize, Picture>,
    data: &Data<'_>,
    draft: &mut Draft<'_>,
) -> Result<Painting, Cause> {
    let mut paint = Paint { name: own.name.clone().unwrap_or_default(), ..Paint::default() };
    let strength = own
        .extensions
        .as_ref()
        .and_then(|own| own.others.get("KHR_materials_emissive_strength")?["emissiveStrength"].as_f64());
    let material = &mut paint.material;
    material.color = base_color(own).0.clamp(Vec4::ZERO, Vec4::ONE);
    material.emission = Vec3::from(own.emissive_factor.0).clamp(Vec3::ZERO, Vec3::ONE)
        * strength.map_or(1.0, |strength| (strength as f32).clamp(0.0, MOST_EMISSION));
    material.normal_scale = own.normal_texture.as_ref().map_or(1.0, |map| map.scale);
    material.is_two_sided = own.double_sided;
    material.alpha = match own.alpha_mode {
        Valid(AlphaMode::Mask) => Alpha::CutOut(own.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)),
        Valid(AlphaMode::Blend) => Alpha::Blended,
        _ => Alpha::Ignored,
    };
    let first = maps(own).next();
    let (uv_set, uv_transform) = first.map_or((0, Affine2::IDENTITY), |map| map.2);
    if let Some(sampler) = first.and_then(|map| data.root.textures[map.1.value()].sampler) {
        let sampler = item(&data.root.samplers, sampler, "sampler")?;
        material.is_crisp = sampler.mag_filter == Some(Valid(MagFilter::Nearest));
        material.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
    }
    for (slot, texture, (set, _)) in maps(own) {
        let elsewhere =
            Err((String::new(), format!("of {} with coordinates of its own is not shown", paint.name)));
        let picture = &pictures[&source_of(&data.root.textures[texture.value()])];
        textures::apply(if set == uv_set { picture } else { &elsewhere }, slot, &mut paint);
    }
    Ok(Painting { paint: draft.add_paint(paint), uv_set, uv_transform })
}
