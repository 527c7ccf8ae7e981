//! The hero, the zombies and the dummy: solids on a skeleton, with clips that are baked from key poses.

mod bodies;
mod hero_clips;
mod stance;
mod zombie_clips;

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Vec3};
use timewright_render::Mesh;
use timewright_sim::tuning::{self, Build};

use self::stance::{Rig, Script};
use super::humanoid::{Humanoid, Mapping};
use super::repertoire::{Entry, Repertoire};
use super::{Blade, Body, BoneId, Cast, Character, Model, Skeleton, Striker, Transform};

/// A solid on a bone.
pub struct Piece {
    pub bone: BoneId,
    pub mesh: Mesh,
    pub place: Affine3A,
    pub color: Vec3,
    /// How much of its actor's own colour is added to that.
    pub dye: f32,
    pub glow: Vec3,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Plain,
    /// It goes dark in death.
    Eye,
    /// It brightens in a swing.
    Blade,
    /// Only a boss has it.
    Crown,
}

pub(super) fn hero() -> Arc<Character> {
    static HERO: LazyLock<Arc<Character>> = LazyLock::new(|| {
        let rig = Rig::new(bodies::HERO);
        let pieces = bodies::hero(&rig);
        character(rig, pieces, hero_clips::all(), hero_clips::STRIDE, Some(bodies::BLADE_LENGTH))
    });
    HERO.clone()
}

pub(super) fn hero_as_humanoid() -> Option<Arc<Humanoid>> {
    static HERO: LazyLock<Option<Arc<Humanoid>>> = LazyLock::new(|| {
        let mapping =
            Mapping { bones: Rig::new(bodies::HERO).joints(), is_humanoid: true, ..Mapping::default() };
        Humanoid::new(&hero().model, &mapping)
    });
    HERO.clone()
}

pub(super) fn zombie(build: Build) -> Arc<Character> {
    static ZOMBIES: LazyLock<[Arc<Character>; 3]> = LazyLock::new(|| {
        [Build::Shambling, Build::Lean, Build::Hulking].map(|build| {
            let rig = Rig::new(bodies::zombie_size(build));
            let pieces = bodies::zombie(&rig, build);
            character(rig, pieces, zombie_clips::all(build), zombie_clips::stride(build), None)
        })
    });
    ZOMBIES[build as usize].clone()
}

pub(super) fn dummy() -> Arc<Character> {
    static DUMMY: LazyLock<Arc<Character>> = LazyLock::new(|| {
        let mut skeleton = Skeleton::default();
        let base = skeleton.add("base", None, Transform::at(Vec3::ZERO));
        // As its waist, the post is what a blow bends.
        let post = skeleton.add("waist", Some(base), Transform::at(0.06 * Vec3::Y));
        let model = Model::new(skeleton, Body::Pieces(bodies::dummy(base, post)));
        Arc::new(Character::new(Arc::new(model), Cast::built_in(), &tuning::Model::default()))
    });
    DUMMY.clone()
}

fn character(
    rig: Rig,
    pieces: Vec<Piece>,
    scripts: Vec<Script>,
    stride: f32,
    sword: Option<f32>,
) -> Arc<Character> {
    let entry = |script: &Script| Entry { contact: script.contact, ..Entry::of(Arc::new(script.bake(&rig))) };
    let clips: Vec<_> = scripts.iter().map(entry).collect();
    let model = Model {
        clips: clips.iter().map(|entry| entry.clip.clone()).collect(),
        ..Model::new(rig.skeleton, Body::Pieces(pieces))
    };
    let settings = tuning::Model { stride: Some(stride.into()), ..Default::default() };
    let repertoire = Arc::new(Repertoire { own: clips.len(), clips, ..Repertoire::default() });
    let mut character = Character::with(Arc::new(model), Cast::built_in(), &settings, Some(repertoire));
    let tip = Vec3::NEG_Y * sword.unwrap_or(0.12);
    character.blades = vec![Blade { name: "hand".into(), bone: rig.hands[0], tip, kind: Striker::Weapon }];
    Arc::new(character)
}
