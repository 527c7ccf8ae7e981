//! What is measured from a clip: how far it travels, what strikes in it, and its stride.
//! Lengths are in tiles, in the figure's space.

use glam::{Affine3A, Vec3};
use timewright_sim::time::Flicks;

use super::skeleton::{BoneId, Pose};
use super::stroke::{STEPS, Stroke, time_of};
use super::{Character, ClipId, Striker, guess};

/// Hips that end up this share of the height away have travelled, and not just shifted their weight.
const LEAST_TRAVEL: f32 = 0.12;
/// Shares of the height: a foot that rises by the first may be kicking, and by the second surely is.
const KICK: [f32; 2] = [0.15, 0.35];
/// A foot is planted while it is in this lowest share of its lift.
const PLANTED: f32 = 0.2;

pub struct Movement {
    /// Along the floor: where the hips start, apart from what the root does, and the way that they travel.
    hips_start: Vec3,
    hips_way: Vec3,
    /// From its first frame to its last.
    pub travel: Vec3,
    /// For each of the character's blades, with how likely it is to be the one that strikes. Never empty.
    strokes: Vec<(Stroke, f32)>,
    striker: usize,
    /// How far the floor passes under it in one cycle.
    pub stride: Option<f32>,
    /// Along the floor, the way that the top of the body goes.
    pub fall: Vec3,
}

impl Character {
    fn on_floor(&self, bone: BoneId, pose: &Pose) -> Vec3 {
        Vec3::from((self.stand * self.model.skeleton.place_of(bone, pose)).translation).with_y(0.0)
    }

    /// How far the bones above the hips have carried it, and where the hips are apart from that.
    fn root_and_hips(&self, pose: &Pose) -> (Vec3, Vec3) {
        let Some(hips) = self.frame.hips else { return Default::default() };
        let root = self.model.skeleton[hips].parent.zip(self.root_rest);
        let root = root.map_or(Vec3::ZERO, |(root, rest)| self.on_floor(root, pose) - rest);
        (root, self.on_floor(hips, pose) - root)
    }

    /// Where the hips' parent is as it stands idle.
    pub(super) fn root_place(&self, pose: &Pose) -> Option<Vec3> {
        Some(self.on_floor(self.model.skeleton[self.frame.hips?].parent?, pose))
    }
}

impl Movement {
    pub(super) fn measure(character: &Character, id: ClipId) -> Self {
        let (skeleton, clip, frame) = (&character.model.skeleton, character.clip(id), &character.frame);
        let poses: Vec<_> = (0..=STEPS).map(|step| clip.pose(skeleton, time_of(step, clip.length))).collect();
        let [(root_start, hips_start), (root_end, hips_end)] =
            [0, STEPS].map(|step| character.root_and_hips(&poses[step]));
        let shift =
            Some(hips_end - hips_start).filter(|shift| shift.length() > LEAST_TRAVEL * character.height);
        let shift = shift.unwrap_or_default();
        let mut movement = Self {
            hips_start,
            hips_way: shift.normalize_or_zero(),
            travel: root_end - root_start + shift,
            strokes: Vec::new(),
            striker: 0,
            stride: None,
            fall: Vec3::NEG_Z,
        };
        let in_place = |pose| Affine3A::from_translation(-movement.drift(character, pose)) * character.stand;
        let path = |bone: BoneId, point: Vec3| -> Vec<Vec3> {
            let at = |pose| (in_place(pose) * skeleton.place_of(bone, pose)).transform_point3(point);
            poses.iter().map(at).collect()
        };
        let stroke = |(nth, blade): (usize, &crate::Blade)| {
            let stroke = Stroke { length: clip.length, tips: path(blade.bone, blade.tip) };
            let likelihood = likelihood(character, id, nth, &stroke);
            (stroke, likelihood)
        };
        let mut strokes: Vec<_> = character.blades.iter().enumerate().map(stroke).collect();
        if strokes.is_empty() {
            strokes.push((Stroke { length: clip.length, tips: Vec::new() }, 0.0));
        }
        let feet = frame.feet.iter().map(|&foot| path(foot, Vec3::ZERO));
        let stride = Some(movement.travel.length())
            .filter(|travel| *travel > LEAST_TRAVEL * character.height)
            .or_else(|| stride(feet).filter(|stride| *stride > LEAST_TRAVEL * character.height));
        let top = frame.head.or(frame.waist).or(frame.hips);
        let fall = top.map(|top| character.on_floor(top, &poses[STEPS]) - character.on_floor(top, &poses[0]));
        movement.fall = fall.unwrap_or_default().normalize_or(Vec3::NEG_Z);
        Self { striker: striker(&strokes, [Flicks::ZERO, clip.length]), strokes, stride, ..movement }
    }

    /// The root motion in one of its poses. The sway of the hips to either side is no part of that.
    pub(super) fn drift(&self, character: &Character, pose: &Pose) -> Vec3 {
        let (root, hips) = character.root_and_hips(pose);
        root + self.hips_way * (hips - self.hips_start).dot(self.hips_way)
    }

    /// Which of the character's blades strikes between two times, or else in the whole clip; and its path.
    pub(super) fn strike(&self, within: Option<[Flicks; 2]>) -> (usize, &Stroke) {
        let blade = within.map_or(self.striker, |times| striker(&self.strokes, times));
        (blade, &self.strokes[blade].0)
    }
}

/// The first of the most threatening.
fn striker(strokes: &[(Stroke, f32)], within: [Flicks; 2]) -> usize {
    let threats = strokes.iter().map(|(stroke, likelihood)| likelihood * stroke.threat(within)).enumerate();
    threats.reduce(|best, other| if other.1 > best.1 { other } else { best }).map_or(0, |best| best.0)
}

/// How much the movement of a blade counts in a clip, before it is seen. `nth` is its place among the character's.
fn likelihood(character: &Character, clip: ClipId, nth: usize, stroke: &Stroke) -> f32 {
    let (kind, words) = (character.blades[nth].kind, &character.repertoire.clips[clip.0].words);
    let is_certain = character.settings.weapon.is_some() || !character.owns(clip);
    match (guess::striker_named(words), kind) {
        (Some(named), _) if named == kind => 30.0,
        (None, _) if is_certain => f32::from(nth == 0),
        (None, Striker::Foot) if stroke.rise() > KICK[1] * character.height => 3.0,
        (None, _) if nth == 0 && (kind == Striker::Weapon || guess::is_a_weapon(words)) => 3.0,
        // A step is no kick.
        (_, Striker::Foot) if stroke.rise() < KICK[0] * character.height => 0.1,
        (_, Striker::Head) if nth > 0 => 0.3,
        _ => 1.0,
    }
}

/// From the usual speed at which the planted feet go backward.
fn stride(feet: impl Iterator<Item = Vec<Vec3>>) -> Option<f32> {
    let mut slides = Vec::new();
    for path in feet {
        let heights = || path.iter().map(|point| point.y);
        let (lowest, highest) = (heights().reduce(f32::min)?, heights().reduce(f32::max)?);
        let planted =
            path.array_windows().filter(|[a, b]| a.y.max(b.y) <= lowest + PLANTED * (highest - lowest));
        slides.extend(planted.map(|[a, b]| a.z - b.z).filter(|slide| *slide > 0.0));
    }
    slides.sort_by(f32::total_cmp);
    slides.get(slides.len() / 2).map(|slide| slide * STEPS as f32)
}
