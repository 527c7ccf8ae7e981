//! Working out each link's axes from a skeleton at rest, which may be in a T pose, an A pose or a frame of a clip.

use glam::{Quat, Vec3};
use timewright_sim::tuning::Joint;

use super::links::{Limb, Link, Links, Placed, Source};
use super::survey::Survey;
use super::{BoneMap, Side, aimed, axis_along, basis};
use crate::{BoneId, Model};

/// From this bend on, in radians, an elbow or a knee shows which way it hinges.
const BENT: f32 = 0.4;
/// How far the way from an ankle to its toes usually dips, in radians.
const INSTEP: f32 = 0.52;
const FINGERS: [&[&str]; 5] = [&["thumb"], &["index"], &["middle", "mid"], &["ring"], &["pinky", "little"]];

impl Links {
    pub fn new(model: &Model, bones: &BoneMap) -> Option<Self> {
        let (survey, skeleton) = (Survey::of(model), &model.skeleton);
        let links =
            Self { all: Vec::new(), arms: Default::default(), legs: Default::default(), neutral: None };
        let mut builder = Builder { turns: skeleton.turns(&skeleton.rest()), survey, bones, links };
        builder.trunk()?;
        for side in Side::BOTH {
            builder.arm(side)?;
            builder.leg(side)?;
        }
        builder.adopt_strays(model);
        let is_sound = builder.links.leg_length().is_normal()
            && builder.links.all.iter().all(|link| link.rest.at.is_finite());
        is_sound.then_some(builder.links)
    }
}

struct Builder<'a> {
    survey: Survey<'a>,
    turns: crate::skeleton::PerBone<Quat>,
    bones: &'a BoneMap,
    links: Links,
}

impl Builder<'_> {
    fn bone(&self, joint: Joint) -> Option<BoneId> {
        self.bones.get(&joint).copied()
    }

    fn at(&self, joint: Joint) -> Option<Vec3> {
        Some(self.survey.at[self.bone(joint)?])
    }

    fn turn_of(&self, link: usize) -> Quat {
        self.links.all[link].rest.turn
    }

    fn add(&mut self, bone: BoneId, source: Source, parent: Option<usize>, turn: Quat) -> usize {
        let rest = Placed { turn, at: self.survey.at[bone] };
        self.links.all.push(Link { bone, source, parent, axes: self.turns[bone].inverse() * turn, rest });
        self.links.all.len() - 1
    }

    fn add_joint(&mut self, joint: Joint, parent: usize, turn: Quat) -> Option<usize> {
        Some(self.add(self.bone(joint)?, Source::Joint(joint), Some(parent), turn))
    }

    /// In a bind pose the trunk is taken as it stands. Otherwise a bone's own axes are likelier than the estimate.
    fn upright(&self, bone: BoneId, estimate: Quat) -> Quat {
        self.links.neutral.unwrap_or_else(|| {
            let [up, left] =
                [Vec3::Y, Vec3::X].map(|axis| axis_along(self.turns[bone].inverse() * estimate * axis, 0.7));
            up.zip(left).and_then(|(up, left)| basis(up, left)).map_or(estimate, |own| self.turns[bone] * own)
        })
    }

    /// Both sides mirror each other, along the model's axes.
    fn neutral(&self, back: Vec3, across: Vec3, pelvis: Vec3) -> Option<Quat> {
        let (up, left) = (axis_along(back, 0.8)?, axis_along(across, 0.99)?);
        let limbs = Side::BOTH.map(|side| [side.arm(), side.leg()].concat());
        let mut pairs = limbs[0].iter().zip(&limbs[1]).filter_map(|(&a, &b)| self.at(a).zip(self.at(b)));
        let mirrors =
            pairs.all(|(a, b)| (a - pelvis).reflect(left).distance(b - pelvis) < 0.08 * back.length());
        let knee = Side::Left.leg().map(|joint| self.at(joint));
        let crouches =
            matches!(knee, [Some(a), Some(b), Some(c)] if (b - a).angle_between(c - b) > 2.0 * BENT);
        basis(up, left).filter(|_| mirrors && !(crouches && self.survey.points.is_empty()))
    }

    fn trunk(&mut self) -> Option<()> {
        let [left, right] = Side::BOTH.map(|side| self.at(side.leg()[0]).zip(self.at(side.arm()[0])));
        let ((left_hip, left_arm), (right_hip, right_arm)) = (left?, right?);
        let pelvis = left_hip.midpoint(right_hip);
        let back = left_arm.midpoint(right_arm) - pelvis;
        self.links.neutral = self.neutral(back, left_hip - right_hip, pelvis);
        let hips = self.bone(Joint::Hips)?;
        let turn = self.upright(hips, basis(back, left_hip - right_hip)?);
        let mut last = (Joint::Hips, self.add(hips, Source::Joint(Joint::Hips), None, turn));
        for joint in [Joint::Spine, Joint::Chest, Joint::Neck, Joint::Head] {
            let (Some(bone), above) = (self.bone(joint), self.links.all[last.1].bone) else { continue };
            let mut line = if self.survey.skeleton.carries(above, bone) {
                self.survey.between(above, bone)
            } else {
                Vec::new()
            };
            line.retain(|own| !self.bones.values().any(|joint| joint == own));
            for (nth, &own) in line.iter().chain([&bone]).enumerate() {
                let share = (nth + 1) as f32 / (line.len() + 1) as f32;
                let source =
                    if own == bone { Source::Joint(joint) } else { Source::Between(last.0, joint, share) };
                last.1 = self.add(own, source, Some(last.1), self.upright(own, self.turn_of(last.1)));
            }
            last.0 = joint;
        }
        Some(())
    }

    /// Where a limb with no end of its own ends: at a marker, or else as far as what it carries.
    fn far_end(&self, bone: BoneId, way: Vec3) -> Option<Vec3> {
        let (survey, from) = (&self.survey, self.survey.at[bone]);
        let own = survey.points.iter().filter(|point| point.0 == bone).map(|point| point.1);
        let by_skin = crate::Bounds::of(own).map(|bounds| {
            let way = axis_along(bounds.centre() - from, 0.9)
                .or((bounds.centre() - from).try_normalize())
                .unwrap_or(way);
            from + way * ((bounds.centre() - from).dot(way) + 0.5 * bounds.size().dot(way.abs()))
        });
        self.child_of(bone).or(by_skin)
    }

    fn child_of(&self, bone: BoneId) -> Option<Vec3> {
        let survey = &self.survey;
        let children = survey.skeleton.ids().filter(|&own| survey.skeleton[own].parent == Some(bone));
        let farthest =
            children.max_by(|&a, &b| survey.distance(bone, a).total_cmp(&survey.distance(bone, b)));
        farthest.map(|child| survey.at[child]).filter(|&child| child != survey.at[bone])
    }

    /// Its two halves. In a T pose it points along `way`, and bends toward `bend`.
    fn limb(
        &mut self,
        [upper, lower, end]: [Joint; 3],
        parent: usize,
        way: Vec3,
        bend: Vec3,
    ) -> Option<Limb> {
        let (top, middle, body) =
            (self.at(upper)?, self.at(lower), self.links.neutral.unwrap_or(self.turn_of(parent)));
        let tip = self.at(end).or_else(|| self.far_end(self.bone(lower).or(self.bone(upper))?, body * way));
        let tip = tip.or(middle.map(|middle| middle + middle - top))?;
        let halves = middle.map_or([tip - top, Vec3::ZERO], |middle| [middle - top, tip - middle]);
        let mut turn = aimed(body, way, halves[0]);
        if let Some(bent) = halves[1]
            .reject_from(halves[0])
            .try_normalize()
            .filter(|_| halves[0].angle_between(halves[1]) > BENT)
        {
            // A bird's knee bends the other way, and that is no twist of its thigh.
            let bent = if self.links.neutral.is_some() && bent.dot(turn * bend) < 0.0 { -bent } else { bent };
            turn = basis(halves[0], bent)? * basis(way, bend)?.inverse();
        }
        let upper = self.add_joint(upper, parent, turn)?;
        let lower = self.add_joint(lower, upper, aimed(turn, way, halves[1]));
        Some(Limb { upper, lower, end: None, lengths: halves.map(Vec3::length) })
    }

    fn arm(&mut self, side: Side) -> Option<()> {
        let (joints, out) = (side.arm(), side.outward());
        let trunk = [Joint::Chest, Joint::Spine]
            .into_iter()
            .find_map(|own| self.links.find(Source::Joint(own)))
            .unwrap_or(0);
        let shoulder = self.at(side.shoulder()).and_then(|at| {
            let turn =
                self.links.neutral.unwrap_or(aimed(self.turn_of(trunk), out, self.at(joints[0])? - at));
            self.add_joint(side.shoulder(), trunk, turn)
        });
        let mut arm = self.limb(joints, shoulder.unwrap_or(trunk), out, Vec3::Z)?;
        if let Some(hand) = self.bone(joints[2]) {
            let (forearm, fingers) = (arm.lower.unwrap_or(arm.upper), self.fingers(hand));
            let knuckles: Vec<_> =
                fingers[1..].iter().filter_map(|own| Some(self.survey.at[*own.first()?])).collect();
            let along = knuckles.iter().map(|knuckle| *knuckle - self.survey.at[hand]).sum();
            let across = knuckles.first().zip(knuckles.last()).map(|(first, last)| *first - *last);
            let by_knuckles =
                across.and_then(|across| Some(basis(along, across)? * basis(out, Vec3::Z)?.inverse()));
            let turn = by_knuckles.unwrap_or(self.turn_of(forearm));
            arm.end = self.add_joint(joints[2], forearm, turn);
            for (finger, bones) in fingers.iter().enumerate() {
                self.finger((side, finger), bones, arm.end?);
            }
        }
        self.links.arms[side as usize] = arm;
        Some(())
    }

    fn fingers(&self, hand: BoneId) -> [Vec<BoneId>; FINGERS.len()] {
        let survey = &self.survey;
        FINGERS.map(|names| {
            let is_its = |&bone: &BoneId| {
                let words = &survey.words[bone];
                words.has_any(names)
                    && !words.has_any(&["metacarpal", "palm"])
                    && !self.bones.values().any(|own| *own == bone)
            };
            survey
                .joints()
                .filter(is_its)
                .filter(|&bone| survey.skeleton.carries(hand, bone))
                .take(3)
                .collect()
        })
    }

    fn finger(&mut self, (side, finger): (Side, usize), bones: &[BoneId], mut parent: usize) {
        // A thumb stands off in another way on each hand, so it counts from its bind pose alone.
        if finger == 0 && self.links.neutral.is_none() {
            return;
        }
        for (nth, &bone) in bones.iter().enumerate() {
            let next = bones.get(nth + 1).map(|&next| self.survey.at[next]).or_else(|| self.child_of(bone));
            let way = next.filter(|_| finger > 0).map_or(Vec3::ZERO, |next| next - self.survey.at[bone]);
            let turn = aimed(self.turn_of(parent), side.outward(), way);
            parent = self.add(bone, Source::Finger(side, finger, nth), Some(parent), turn);
        }
    }

    fn leg(&mut self, side: Side) -> Option<()> {
        let joints = side.leg();
        let mut leg = self.limb(joints, 0, Vec3::NEG_Y, Vec3::NEG_Z)?;
        if let Some(foot) = self.bone(joints[2]) {
            let shin = leg.lower.unwrap_or(leg.upper);
            let toes = self
                .at(side.toes())
                .or_else(|| self.child_of(foot))
                .map_or(Vec3::ZERO, |toes| toes - self.survey.at[foot]);
            let instep = Quat::from_rotation_x(INSTEP) * Vec3::Z;
            let turn = self.links.neutral.unwrap_or(aimed(self.turn_of(shin), instep, toes));
            leg.end = self.add_joint(joints[2], shin, turn);
            let tip =
                self.bone(side.toes()).and_then(|toes| Some(self.child_of(toes)? - self.survey.at[toes]));
            self.add_joint(
                side.toes(),
                leg.end?,
                self.links.neutral.unwrap_or(aimed(turn, Vec3::Z, tip.unwrap_or_default())),
            );
        }
        self.links.legs[side as usize] = leg;
        Some(())
    }

    /// A bone that bends the skin and hangs from no link, as in a rig with controls, goes with the nearest one.
    fn adopt_strays(&mut self, model: &Model) {
        let (skeleton, count) = (&model.skeleton, self.links.all.len());
        for bone in skeleton.ids().filter(|&bone| model.parts().iter().all(|part| part.bone != bone)) {
            if self.survey.deforms[bone]
                && !self.links.all[..count].iter().any(|link| skeleton.carries(link.bone, bone))
            {
                let off = |link: &usize| self.survey.distance(self.links.all[*link].bone, bone);
                let nearest = (0..count).min_by(|a, b| off(a).total_cmp(&off(b)));
                let parent = nearest.filter(|_| !skeleton.carries(bone, self.links.all[0].bone)).unwrap_or(0);
                self.add(bone, Source::Parent, Some(parent), self.turn_of(parent));
            }
        }
    }
}
