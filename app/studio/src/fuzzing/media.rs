//! Models and sounds.

use timewright_base::progress::Progress;
use timewright_figures::{Cast, Character, Performance};
use timewright_files::models::samples::{FBX, Sample};
use timewright_files::{models, sounds};
use timewright_sim::take::{Content, ModelFile};

pub(super) fn models() -> Vec<Vec<u8>> {
    vec![Sample::fighter().glb(), FBX.into()]
}

/// As a take holds it, so that no file is opened.
pub(super) fn model(bytes: &[u8]) -> bool {
    let name = if bytes.starts_with(b"glTF") || bytes.starts_with(b"{") { "a.glb" } else { "a.fbx" };
    let held = ModelFile { own: Content::new(bytes.to_vec()), beside: Default::default() };
    let Ok(loaded) = models::load(name.as_ref(), Some(&held), &Progress::start()) else { return false };
    let character = Character::new(loaded.model, Cast::built_in(), &Default::default());
    if let Some(retiming) = character.retiming(None, &Default::default()) {
        assert!(retiming.contact.is_sorted() && retiming.contact[1] <= retiming.clip.length);
    }
    character
        .pose(&Performance { pace: 1.0, top_speed: 1.0, ..Default::default() }, glam::Affine3A::IDENTITY);
    true
}

pub(super) fn sounds() -> Vec<Vec<u8>> {
    vec![sounds::samples::wav(8000, &[0.0, 0.0, 0.5, -1.0])]
}

pub(super) fn sound(bytes: &[u8]) -> bool {
    let Ok(sound) = sounds::decode(bytes) else { return false };
    let played = sounds::started(sound, None);
    assert!(played.frames.iter().all(|frame| frame.left.is_finite() && frame.right.is_finite()));
    true
}
