//! What a model can strike with: its weapons, its hands, its feet and its head.

use glam::{Affine3A, Vec3};
use timewright_render::SkinVertex;
use timewright_sim::tuning::Name;

use super::bones::{bone_words, named};
use super::parts::{holder, weapon_rank};
use super::{Frame, Words};
use crate::skeleton::PerBone;
use crate::{Blade, BoneId, Model, Part, Striker};

/// Of a creature with more feet, only so many are tried.
const MOST_FEET: usize = 4;

pub fn is_a_weapon(words: &Words) -> bool {
    weapon_rank(words).is_some()
}

/// The bare limb that a clip's name speaks of.
pub fn striker_named(words: &Words) -> Option<Striker> {
    let kinds: [(Striker, &[&str]); 3] = [
        (Striker::Foot, &["kick", "stomp", "roundhouse"]),
        (Striker::Head, &["bite", "headbutt", "peck"]),
        (Striker::Hand, &["punch", "jab", "hook", "uppercut", "claw", "unarmed"]),
    ];
    kinds.into_iter().find(|kind| words.has_any(kind.1)).map(|kind| kind.0)
}

/// A model at rest.
pub struct Arsenal<'a> {
    model: &'a Model,
    shown: Vec<&'a Part>,
    places: PerBone<Affine3A>,
    joints: Vec<Affine3A>,
}

impl<'a> Arsenal<'a> {
    pub fn of(model: &'a Model, shown: &[bool]) -> Self {
        let places = model.skeleton.places(&model.skeleton.rest(), Affine3A::IDENTITY);
        let joints = model.skinned().map(|skinned| skinned.joints(&places)).unwrap_or_default();
        let shown = model.parts().iter().zip(shown).filter(|own| *own.1).map(|own| own.0).collect();
        Self { model, shown, places, joints }
    }

    /// `chosen` names a part or a bone. Otherwise it is what it holds, if anything.
    pub fn weapon(&self, chosen: Option<&Name>) -> Option<Blade> {
        let given = chosen.and_then(|name| {
            let part = self.model.parts().iter().find(|part| part.name == name.as_str());
            let bone = || self.of_bone(self.model.skeleton.named(name.as_str())?, Striker::Hand, true);
            part.and_then(|part| self.of_part(part)).or_else(bone)
        });
        given.or_else(|| self.weapons().into_iter().next())
    }

    /// The first of them is its `weapon`, or else its right hand, or else its head.
    pub fn all(&self, weapon: Option<Blade>, frame: &Frame) -> Vec<Blade> {
        let hands = frame.hands.iter().map(|&bone| (bone, Striker::Hand));
        let feet = frame.feet.iter().take(MOST_FEET).map(|&bone| (bone, Striker::Foot));
        let limbs = hands.chain(frame.head.map(|bone| (bone, Striker::Head))).chain(feet);
        let second = self
            .weapons()
            .into_iter()
            .find(|own| weapon.as_ref().is_some_and(|first| first.bone != own.bone));
        weapon
            .into_iter()
            .chain(second)
            .chain(limbs.filter_map(|(bone, kind)| self.of_bone(bone, kind, false)))
            .collect()
    }

    /// The likeliest first.
    fn weapons(&self) -> Vec<Blade> {
        let skeleton = &self.model.skeleton;
        let rank = |part: &Part| {
            let is_left = holder(skeleton, part).is_some_and(|(_, side)| side.is_left());
            Some((is_left, weapon_rank(&Words::of(&part.name))?))
        };
        let mut parts: Vec<_> = self.shown.iter().filter_map(|part| Some((rank(part)?, part))).collect();
        parts.sort_by_key(|(rank, _)| *rank);
        let bones =
            named(skeleton, |words| is_a_weapon(words) && !words.is_left()).filter(|_| parts.is_empty());
        let bones = bones
            .filter_map(|bone| self.of_bone(bone, Striker::Weapon, true))
            .find(|own| own.tip != Vec3::ZERO);
        parts.iter().take(2).filter_map(|(_, part)| self.of_part(part)).chain(bones).collect()
    }

    fn tip<'v>(&self, bone: BoneId, vertices: impl Iterator<Item = &'v SkinVertex>) -> Vec3 {
        let to_bone = self.places[bone].inverse();
        let own = vertices.map(|vertex| to_bone.transform_point3(vertex.posed(&self.joints)));
        own.filter(|point| point.is_finite())
            .max_by(|a, b| a.length().total_cmp(&b.length()))
            .unwrap_or(Vec3::ZERO)
    }

    fn of_part(&self, part: &Part) -> Option<Blade> {
        let skinned = self.model.skinned()?;
        let carrier = skinned.carrier(skinned.sample(part).next()?);
        // A rigid part's own origin may be anywhere, but its hand is at the hilt.
        let bone = holder(&self.model.skeleton, part)
            .filter(|_| carrier == part.bone)
            .map_or(carrier, |(hand, _)| hand);
        Some(Blade {
            name: part.name.clone(),
            bone,
            tip: self.tip(bone, skinned.sample(part)),
            kind: Striker::Weapon,
        })
    }

    fn of_bone(&self, bone: BoneId, kind: Striker, with_gear: bool) -> Option<Blade> {
        let (skeleton, skinned) = (&self.model.skeleton, self.model.skinned()?);
        let (below, name) = (skeleton.below(Some(bone)), skeleton[bone].name.clone());
        let is_gear =
            |part: &Part| is_a_weapon(&Words::of(&part.name)) || Words::of(&part.name).has("shield");
        let vertices = self
            .shown
            .iter()
            .filter(|part| with_gear || !is_gear(part))
            .flat_map(|part| skinned.sample(part));
        let tip = self.tip(bone, vertices.filter(|vertex| below[skinned.carrier(vertex)]));
        Some(Blade {
            kind: if is_a_weapon(&bone_words(skeleton)[bone]) { Striker::Weapon } else { kind },
            name,
            bone,
            tip,
        })
    }
}
