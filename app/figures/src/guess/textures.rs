//! What a texture is for, by the names that artists and shaders give them.

use timewright_render::Slot;

use super::Words;

const NORMALS: &[&str] = &["normal", "nrm", "norm"];
const EMISSIONS: &[&str] = &["emiss", "emit", "glow", "incandesc"];
const OTHERS: &[&str] = &[
    "specular",
    "spec",
    "rough",
    "metallic",
    "metalness",
    "gloss",
    "smoothness",
    "ao",
    "occlusion",
    "ambient",
    "bump",
    "height",
    "displace",
    "opacity",
    "transparen",
    "reflect",
    "environment",
    "cube",
    "brdf",
    "shininess",
];
const COLORS: &[&str] = &["albedo", "diffuse", "basecolor", "base"];

/// A name that says nothing is a colour's. `None` for a kind of map that is not drawn.
pub fn slot_named(name: &str) -> Option<Slot> {
    let words = Words::of(name);
    if words.has_any(NORMALS) {
        Some(Slot::Normal)
    } else if words.has_any(EMISSIONS) {
        Some(Slot::Emission)
    } else {
        (words.has_any(COLORS) || !words.has_any(OTHERS)).then_some(Slot::Color)
    }
}
