//! Finding what lies between the limbs, and what ends the feet.

use glam::Vec3;
use timewright_sim::tuning::Joint;

use super::survey::Survey;
use super::{BoneMap, Side};
use crate::BoneId;

/// Adds to a map that has the upper halves of four limbs. It leaves the joints that the map has.
pub fn add(survey: &Survey<'_>, bones: &mut BoneMap) -> Option<()> {
    let skeleton = survey.skeleton;
    let pair = |joints: [Joint; 2]| Some([*bones.get(&joints[0])?, *bones.get(&joints[1])?]);
    let (arms, legs) =
        (pair(Side::BOTH.map(|side| side.arm()[0]))?, pair(Side::BOTH.map(|side| side.leg()[0]))?);
    let [shoulders, pelvis] = [arms, legs].map(|[a, b]| survey.at[a].midpoint(survey.at[b]));
    // From 0 at the pelvis to 1 at the shoulders.
    let height = |bone: BoneId| {
        (survey.at[bone] - pelvis).dot(shoulders - pelvis) / shoulders.distance_squared(pelvis)
    };
    let is_named = |bone: BoneId, names: &[&str]| {
        let words = &survey.words[bone];
        names.iter().any(|name| words.is(name)) && !words.is_left() && !words.is_right()
    };
    // A control of that name moves no skin.
    let moves_skin = |bone: BoneId| {
        survey.points.is_empty() || survey.points.iter().any(|point| skeleton.carries(bone, point.0))
    };
    let head = bones
        .get(&Joint::Head)
        .copied()
        .or_else(|| survey.best(|bone| is_named(bone, &["head"]) && moves_skin(bone)));
    let head = head.or_else(|| head_by_shape(survey, arms, &height));
    let mut line: Vec<_> =
        skeleton.lineage(head.or(skeleton.fork_of(&arms))?).filter(|&own| survey.is_joint[own]).collect();
    line.reverse();
    let off = |bone: &BoneId| survey.at[*bone].distance(pelvis) / shoulders.distance(pelvis);
    let fork = skeleton.fork_of(&[arms, legs].concat());
    let carries_all = |&bone: &BoneId| fork.is_some_and(|fork| skeleton.carries(bone, fork));
    let hips = bones.get(&Joint::Hips).copied().or_else(|| {
        let named =
            line.iter().copied().filter(carries_all).find(|&bone| is_named(bone, &["hips", "hip", "pelvis"]));
        let nearest = || {
            line.iter().copied().filter(|&bone| Some(bone) != head).min_by(|a, b| off(a).total_cmp(&off(b)))
        };
        named.or(fork.filter(|fork| off(fork) < 0.5)).or_else(nearest).or(fork)
    })?;
    let back: Vec<_> =
        line.iter().copied().filter(|&bone| !skeleton.carries(bone, hips) && Some(bone) != head).collect();
    let is_neck = |&bone: &BoneId| {
        let is_above_the_arms = skeleton
            .fork_of(&arms)
            .filter(|fork| back.contains(fork))
            .map_or(height(bone) > 1.0, |fork| bone > fork);
        is_named(bone, &["neck"]) || is_above_the_arms
    };
    let (spine, neck) = back.split_at(back.iter().position(is_neck).unwrap_or(back.len()));
    let mut found = vec![
        (Joint::Hips, Some(hips)),
        (Joint::Chest, spine.last().copied()),
        (Joint::Spine, spine.first().copied()),
        (Joint::Neck, neck.first().copied()),
        (Joint::Head, head),
    ];
    for (side, arm) in Side::BOTH.into_iter().zip(arms) {
        let above = skeleton
            .lineage(arm)
            .skip(1)
            .take_while(|&bone| !arms.iter().all(|&own| skeleton.carries(bone, own)));
        found.push((side.shoulder(), above.filter(|&bone| survey.is_joint[bone]).last()));
        let foot = bones.get(&side.leg()[2]).copied();
        found.push((side.toes(), foot.and_then(|foot| toes(survey, foot, shoulders - pelvis))));
    }
    for (joint, bone) in found {
        if let Some(bone) = bone.filter(|bone| !bones.values().any(|own| own == bone)) {
            bones.entry(joint).or_insert(bone);
        }
    }
    Some(())
}

/// On the way from the chest to the highest joint, the one that carries most, or else the second.
fn head_by_shape(survey: &Survey<'_>, arms: [BoneId; 2], height: &impl Fn(BoneId) -> f32) -> Option<BoneId> {
    let off_middle = |bone: BoneId| (survey.distance(bone, arms[0]) - survey.distance(bone, arms[1])).abs();
    let is_central =
        |&bone: &BoneId| off_middle(bone) < 0.1 * survey.distance(arms[0], arms[1]) && height(bone) > 1.0;
    let rank = |bone: BoneId| height(bone) + f32::from(survey.deforms[bone]);
    let top = survey.joints().filter(is_central).max_by(|&a, &b| rank(a).total_cmp(&rank(b)))?;
    let mut line: Vec<_> = survey.skeleton.lineage(top).take_while(is_central).collect();
    line.retain(|&bone| survey.is_joint[bone] && !survey.skeleton.carries(bone, arms[0]));
    let carried = |bone: BoneId| survey.points.iter().filter(|point| point.0 == bone).count();
    let heaviest =
        line.iter().copied().filter(|&bone| survey.deforms[bone]).max_by_key(|&bone| carried(bone));
    heaviest.or(line.iter().rev().take(2).next_back().copied())
}

fn toes(survey: &Survey<'_>, foot: BoneId, back: Vec3) -> Option<BoneId> {
    let named = survey
        .best(|bone| survey.words[bone].has_any(&["toe", "ball"]) && survey.skeleton.carries(foot, bone));
    named.or_else(|| {
        survey.longest_below(foot).into_iter().find(|&bone| survey.distance(foot, bone) > 0.1 * back.length())
    })
}
