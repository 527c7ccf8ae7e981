//! The bones that matter, by the names that rigs commonly give them.

use timewright_sim::tuning::Joint;

use super::Words;
use crate::humanoid::{Humanoid, Side};
use crate::skeleton::PerBone;
use crate::{BoneId, Skeleton};

/// A rig's controls have the names of the bones that they steer.
const CONTROLS: &[&str] = &["ik", "control", "ctrl", "pole", "target", "roll", "mch", "end", "nub"];

/// The words of each bone's name, without those that nearly all begin with, such as the character's.
pub fn bone_words(skeleton: &Skeleton) -> PerBone<Words> {
    let mut words = skeleton.each(|bone| Words::of(&skeleton[bone].name));
    let is_sided = |words: &Words| words.is_left() || words.is_right();
    loop {
        let mut firsts = skeleton
            .ids()
            .filter(|&bone| is_sided(&words[bone]))
            .filter_map(|bone| words[bone].iter().next());
        let (count, first) =
            (firsts.clone().count(), firsts.clone().nth(firsts.clone().count() / 2).map(String::from));
        let Some(first) = first
            .filter(|first| count >= 4 && 5 * firsts.by_ref().filter(|own| own == first).count() > 4 * count)
        else {
            return words;
        };
        words.iter_mut().for_each(|(_, own)| own.drop_first(&first));
    }
}

/// From the top down.
pub(super) fn named(skeleton: &Skeleton, fits: impl Fn(&Words) -> bool) -> impl Iterator<Item = BoneId> {
    let words = bone_words(skeleton);
    skeleton.ids().filter(move |&bone| fits(&words[bone]) && !words[bone].has_any(CONTROLS))
}

pub fn feet(skeleton: &Skeleton) -> impl Iterator<Item = BoneId> {
    named(skeleton, |words| words.has_any(&["foot", "ankle", "paw", "hoof"]))
}

pub fn has_sides(skeleton: &Skeleton) -> bool {
    [Words::is_left, Words::is_right].iter().all(|side| named(skeleton, side).next().is_some())
}

pub struct Frame {
    /// What the whole body hangs from.
    pub hips: Option<BoneId>,
    /// What the upper body hangs from.
    pub waist: Option<BoneId>,
    pub head: Option<BoneId>,
    /// The right one comes first.
    pub hands: Vec<BoneId>,
    pub feet: Vec<BoneId>,
}

impl Frame {
    pub fn of(skeleton: &Skeleton, humanoid: Option<&Humanoid>) -> Self {
        let mut frame = Self::named(skeleton);
        if let Some(Humanoid { bones, .. }) = humanoid {
            let bone = |joint: Joint| bones.get(&joint).copied();
            let ends = |limb: fn(Side) -> [Joint; 3]| {
                [Side::Right, Side::Left]
                    .into_iter()
                    .filter_map(|side| limb(side).into_iter().rev().find_map(bone))
                    .collect()
            };
            (frame.hands, frame.feet) = (ends(Side::arm), ends(Side::leg));
            let is_above_the_legs =
                |own: &BoneId| !frame.feet.iter().any(|&foot| skeleton.carries(*own, foot));
            frame.waist = [Joint::Spine, Joint::Chest].into_iter().filter_map(bone).find(is_above_the_legs);
            (frame.hips, frame.head) = (bone(Joint::Hips), bone(Joint::Head));
        }
        frame
    }

    fn named(skeleton: &Skeleton) -> Self {
        let is_middle = |words: &Words| !words.is_left() && !words.is_right();
        let hips = named(skeleton, |words| words.has_any(&["hip", "pelvis"]) && is_middle(words)).next();
        let (feet, head) =
            (Vec::from_iter(feet(skeleton)), named(skeleton, |words| words.has("head")).next());
        let fork = head
            .filter(|_| !feet.is_empty())
            .and_then(|head| skeleton.fork_of(&[&[head], &feet[..]].concat()));
        let waist = named(skeleton, |words| words.has_any(&["spine", "torso", "waist", "abdomen", "chest"]))
            .find(|&bone| !feet.iter().any(|&foot| skeleton.carries(bone, foot)));
        let hand = |side: fn(&Words) -> bool| {
            ["hand", "wrist"]
                .into_iter()
                .find_map(|word| named(skeleton, |words| words.has(word) && side(words)).next())
        };
        let hands = hand(Words::is_right).into_iter().chain(hand(Words::is_left)).collect();
        Self { hips: hips.or(fork), waist, head, hands, feet }
    }
}
