//! What a texture is for, by the names that artists and shaders give them.

use timewright_render::Slot;

use super::Words;

const NORMALS: &[&str] = &["normal", "normals", "normalmap", "nrm", "norm"];
const EMISSIONS: &[&str] = &["emission", "emissive", "emit", "glow", "incandescence"];
const OTHERS: &[&str] = &[
    "specular",
    "spec",
    "roughness",
    "metallic",
    "metalness",
    "gloss",
    "glossiness",
    "smoothness",
    "ao",
    "occlusion",
    "ambient",
    "bump",
    "height",
    "displacement",
    "opacity",
    "transparency",
    "transparent",
    "reflection",
    "environment",
    "cube",
    "brdf",
    "shininess",
];
const COLORS: &[&str] = &["albedo", "diffuse", "basecolor"];

/// Its last telling word decides. A name that says nothing is a colour's. `None` for a kind of map that is not drawn.
pub fn slot_named(name: &str) -> Option<Slot> {
    let kind = |word: &str| match word {
        _ if NORMALS.contains(&word) => Some(Some(Slot::Normal)),
        _ if EMISSIONS.contains(&word) => Some(Some(Slot::Emission)),
        _ if COLORS.contains(&word) => Some(Some(Slot::Color)),
        _ => OTHERS.contains(&word).then_some(None),
    };
    Words::of(name).iter().rev().find_map(kind).unwrap_or(Some(Slot::Color))
}
