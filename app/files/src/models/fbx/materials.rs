use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::{Affine3A, DVec3, Vec3};
use timewright_figures::{Paint, slot_named};
use timewright_render::{Alpha, Slot, Wrap};

use super::affine;
use crate::models::Cause;
use crate::models::beside::{Beside, Purpose, Unread};
use crate::models::draft::Draft;
use crate::models::textures::{self, Image, Picture};

const UNPAINTED: Vec3 = Vec3::splat(0.6);

/// A material, and the texture coordinates that it reads.
pub struct Painting {
    /// Its place among the model's.
    pub paint: usize,
    pub uv_set: String,
    pub uv_transform: Affine3A,
}

/// By their ids. `None` is for a mesh with no material.
pub type Palette = BTreeMap<Option<u32>, Painting>;

pub fn id_of(material: Option<&ufbx::Material>) -> Option<u32> {
    material.map(|own| own.element.typed_id)
}

/// Reads those materials, and each file that they show once.
pub fn palette<'a>(
    used: impl Iterator<Item = Option<&'a ufbx::Material>>,
    beside: &mut Beside<'_>,
    draft: &mut Draft<'_>,
) -> Result<Palette, Cause> {
    let used: BTreeMap<_, _> = used.map(|own| (id_of(own), own)).collect();
    let mut files = BTreeMap::new();
    for slot in Slot::ALL {
        for texture in used.values().flatten().filter_map(|own| map(own, slot)) {
            files.entry(&*texture.filename).or_insert((texture, slot));
        }
    }
    let mut files = Vec::from_iter(files.into_values());
    files.sort_by_key(|&(_, slot)| slot);
    let (images, places): (Vec<_>, Vec<_>) =
        files.iter().map(|&(texture, slot)| image(texture, slot, &draft.title, beside)).unzip();
    let pictures = textures::decode_all(images, draft)?;
    let read = places.iter().zip(&pictures).filter(|(_, picture)| picture.is_ok());
    read.flat_map(|(place, _)| place).for_each(|place| beside.mark_used(place));
    let pictures = files.iter().map(|(texture, _)| &*texture.filename).zip(pictures).collect();
    Ok(used.into_iter().map(|(id, own)| (id, add(own, &pictures, draft))).collect())
}

fn file_of(map: &ufbx::MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.first().map(|texture| &**texture)
}

/// A custom shader's textures are known only by the names of its inputs, and of their files.
fn map(own: &ufbx::Material, slot: Slot) -> Option<&ufbx::Texture> {
    let usual = match slot {
        Slot::Color => [&own.pbr.base_color, &own.fbx.diffuse_color],
        Slot::Normal => [&own.pbr.normal_map, &own.fbx.normal_map],
        Slot::Emission => [&own.pbr.emission_color, &own.fbx.emission_color],
    };
    usual.into_iter().find_map(file_of).or_else(|| {
        let files =
            own.textures.iter().filter_map(|input| Some((input, &**input.texture.file_textures.first()?)));
        let fitting = files.filter(|(input, file)| match slot_named(&input.material_prop) {
            Some(Slot::Color) => slot_named(name_of(file).1) == Some(slot),
            named => named == Some(slot),
        });
        fitting.map(|(_, file)| file).next()
    })
}

/// Its path on its maker's disk, and the name at the end of that.
fn name_of(texture: &ufbx::Texture) -> (&str, &str) {
    let path: &str =
        if texture.relative_filename.is_empty() { &texture.filename } else { &texture.relative_filename };
    (path, timewright_sim::tuning::file_name(path))
}

/// With the place beside the model where it was found. Its name is also tried where exporters put textures.
fn image<'a>(
    texture: &'a ufbx::Texture,
    slot: Slot,
    title: &str,
    beside: &mut Beside<'_>,
) -> (Image<'a>, Option<String>) {
    let (path, name) = name_of(texture);
    let image = |bytes| Image { name: name.into(), slot, bytes };
    if !texture.content.is_empty() {
        return (image(Ok(Cow::Borrowed(&texture.content[..]))), None);
    }
    let folders = [format!("{title}.fbm"), "textures".into(), "Textures".into(), ".".into()];
    for place in std::iter::once(path.to_owned()).chain(folders.map(|folder| format!("{folder}/{name}"))) {
        match beside.fetch(&place, Purpose::Texture) {
            Err(Unread::Missing(_)) => {}
            found => return (image(found.map(|content| Cow::Owned(content.bytes().into()))), Some(place)),
        }
    }
    (image(Err(Unread::Missing(format!("{name} is missing: it belongs beside the model")))), None)
}

fn color_of(map: &ufbx::MaterialMap) -> Option<Vec3> {
    let color = DVec3::new(map.value_vec4.x, map.value_vec4.y, map.value_vec4.z).as_vec3();
    (map.has_value && color.is_finite()).then(|| color.clamp(Vec3::ZERO, Vec3::ONE))
}

fn add(own: Option<&ufbx::Material>, pictures: &BTreeMap<&str, Picture>, draft: &mut Draft<'_>) -> Painting {
    let mut paint = Paint::default();
    // FBX does not say, and a cape that vanished from behind would be worse than the cost.
    paint.material.is_two_sided = true;
    paint.material.color = own.and_then(|own| color_of(&own.pbr.base_color)).unwrap_or(UNPAINTED).extend(1.0);
    let first = own.and_then(|own| Slot::ALL.into_iter().find_map(|slot| map(own, slot)));
    if let Some(texture) = first {
        paint.material.wrap = [texture.wrap_u, texture.wrap_v]
            .map(|mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
    }
    if let Some(own) = own {
        paint.name = own.element.name.to_string();
        let strength = color_of(&own.pbr.emission_factor).map_or(1.0, |factor| factor.x);
        paint.material.emission = strength * color_of(&own.pbr.emission_color).unwrap_or_default();
        for (slot, texture) in Slot::ALL.into_iter().filter_map(|slot| Some((slot, map(own, slot)?))) {
            match &pictures[&*texture.filename] {
                // In FBX a texture takes the colour's place.
                Ok(picture) => paint.replace(slot, picture.clone()),
                lacking => textures::apply(lacking, slot, &mut paint),
            }
        }
        let opacity = [&own.pbr.opacity, &own.fbx.transparency_color, &own.fbx.transparency_factor];
        if let Some(mask) = opacity.into_iter().find_map(file_of) {
            paint.material.alpha = Alpha::Blended;
            let is_apart = map(own, Slot::Color).is_none_or(|color| *color.filename != *mask.filename);
            if is_apart && paint.material.texture(Slot::Color).is_none_or(|color| !color.has_holes()) {
                draft.remark("its opacity maps are not shown: put them in the alpha of the colours");
            }
        }
    }
    Painting {
        paint: draft.add_paint(paint),
        uv_set: first.map(|texture| texture.uv_set.to_string()).unwrap_or_default(),
        uv_transform: first.map_or(Affine3A::IDENTITY, |texture| affine(&texture.texture_to_uv)),
    }
}
