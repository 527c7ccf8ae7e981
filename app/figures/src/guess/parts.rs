//! Which parts to show.

use std::collections::BTreeSet;

use glam::Affine3A;

use super::Words;
use crate::{BoneId, Bounds, Model, Part, Skeleton};

/// The likeliest first.
const WEAPONS: &[&str] = &[
    "sword", "katana", "blade", "axe", "hammer", "mace", "spear", "dagger", "knife", "club", "scythe",
    "staff", "weapon",
];
const HOLDERS: &[&str] = &["hand", "weapon", "socket", "wrist", "grip"];

pub(super) fn weapon_rank(words: &Words) -> Option<usize> {
    WEAPONS.iter().position(|stem| words.iter().any(|word| word.contains(stem) && !word.ends_with("man")))
}

/// The hand that a rigid part hangs from.
pub(super) fn holder(skeleton: &Skeleton, part: &Part) -> Option<(BoneId, Words)> {
    let above = skeleton.lineage(part.bone).skip(1).map(|bone| (bone, Words::of(&skeleton[bone].name)));
    above.into_iter().find(|(_, words)| words.has_any(HOLDERS))
}

/// A stand-in for distance or for physics.
fn is_stand_in(words: &Words) -> bool {
    let mut after_lod = words.iter().skip_while(|word| *word != "lod").skip(1);
    words.has_any(&["ucx", "ubx", "collision", "collider"])
        || after_lod.next().is_some_and(|level| level.parse::<u32>().is_ok_and(|level| level > 0))
}

/// For each part, whether it is scenery that was exported round a character.
fn scenery(model: &Model) -> Vec<bool> {
    /// Loose parts are scenery if together they are this many times the size of the body.
    const LARGER: f32 = 1.6;
    let Some(skinned) = model.skinned() else { return Vec::new() };
    let skeleton = &model.skeleton;
    let joints_of = |part: &Part| {
        let bone = part.bone;
        skinned.sample(part).map(|vertex| skinned.carrier(vertex)).filter(move |carrier| *carrier != bone)
    };
    let joints: BTreeSet<_> = skinned.parts.iter().flat_map(joints_of).collect();
    // A weapon's socket may hang from a bone that bends nothing, but that is inside the same rig.
    let rig: BTreeSet<_> = joints
        .iter()
        .flat_map(|&joint| skeleton.lineage(joint))
        .filter(|&bone| skeleton[bone].parent.is_some())
        .collect();
    let is_loose = |part: &Part| {
        joints_of(part).next().is_none() && !skeleton.lineage(part.bone).any(|bone| rig.contains(&bone))
    };
    let at_rest = skinned.joints(&skeleton.places(&skeleton.rest(), Affine3A::IDENTITY));
    let loose: Vec<_> = skinned.parts.iter().map(is_loose).collect();
    let size = |wanted: bool| {
        let parts = skinned.parts.iter().zip(&loose).filter(|(_, is_loose)| **is_loose == wanted);
        let vertices = parts.flat_map(|(part, _)| skinned.sample(part));
        Bounds::of(vertices.map(|vertex| vertex.posed(&at_rest))).map(|bounds| bounds.size().max_element())
    };
    let is_scenery = size(true).zip(size(false)).is_some_and(|(loose, body)| loose > LARGER * body);
    loose.iter().map(|is_loose| *is_loose && is_scenery).collect()
}

/// Each hand keeps one of the things that it holds: a weapon in the right, and a shield in the left.
pub fn shown(model: &Model) -> Vec<bool> {
    let parts = model.parts();
    let words: Vec<_> = parts.iter().map(|part| Words::of(&part.name)).collect();
    let holders: Vec<_> = parts.iter().map(|part| holder(&model.skeleton, part)).collect();
    let scenery = scenery(model);
    let is_gear = |index: usize| weapon_rank(&words[index]).is_some() || words[index].has("shield");
    let is_kept = |index: usize| {
        let Some((hand, side)) = &holders[index] else { return true };
        let rivals =
            (0..parts.len()).filter(|&other| holders[other].as_ref().is_some_and(|own| own.0 == *hand));
        let fitness = |&other: &usize| {
            let is_shield = words[other].has("shield");
            (is_shield != side.is_left(), weapon_rank(&words[other]).unwrap_or(WEAPONS.len()))
        };
        // Several parts with no such names are a hand's fingers, or the pieces of one thing.
        rivals.clone().filter(|&other| is_gear(other)).count() < 2
            || rivals.min_by_key(fitness) == Some(index)
    };
    (0..parts.len())
        .map(|index| {
            parts[index].is_visible && !scenery[index] && !is_stand_in(&words[index]) && is_kept(index)
        })
        .collect()
}
