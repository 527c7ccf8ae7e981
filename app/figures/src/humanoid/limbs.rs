//! Finding an arm or a leg. Names say what they can, and the two longest bones in a row say the rest.

use glam::Vec3;

use super::Side;
use super::survey::Survey;
use crate::BoneId;
use crate::skeleton::PerBone;

/// A limb's shorter half is at least this share of its longer one.
const BALANCED: f32 = 0.45;

struct Names {
    /// Rigs use this alone for either half.
    whole: &'static str,
    upper: &'static [&'static str],
    lower: &'static [&'static str],
    /// The likelier first.
    end: [&'static str; 2],
}

const ARM: Names = Names {
    whole: "arm",
    upper: &["upperarm", "uparm", "armupper", "humerus"],
    lower: &["forearm", "lowerarm", "lowarm", "armlower", "elbow"],
    end: ["hand", "wrist"],
};

const LEG: Names = Names {
    whole: "leg",
    upper: &["thigh", "upleg", "upperleg", "legupper", "femur"],
    lower: &["shin", "calf", "knee", "lowerleg", "lowleg", "leglower", "tibia"],
    end: ["foot", "ankle"],
};

const FINGERS: &[&str] = &["thumb", "index", "middle", "ring", "pinky", "little", "finger"];

/// Its upper half, its lower half and its end.
pub type Limb = [Option<BoneId>; 3];

/// The joints on one side of a skeleton.
pub struct Half<'a> {
    pub survey: &'a Survey<'a>,
    pub sides: &'a PerBone<Option<Side>>,
    pub side: Side,
    pub up: Vec3,
}

impl Half<'_> {
    /// An arm and a leg, and whether names found both.
    pub fn limbs(&self) -> ([Limb; 2], bool) {
        let survey = self.survey;
        let height = |bone: &BoneId| survey.at[*bone].dot(self.up);
        let own = || survey.joints().filter(|&bone| self.has(bone));
        let named = [&ARM, &LEG].map(|names| self.named_tip(names));
        let foot = named[1].or_else(|| own().min_by(|a, b| height(a).total_cmp(&height(b))));
        let hand = named[0].or_else(|| {
            let hip = *self.chain(foot?).first()?;
            let length = |tip: BoneId| {
                let chain = self.chain(tip);
                let is_above = chain.first().is_some_and(|top| height(top) > height(&hip));
                is_above
                    .then(|| (tip, chain.array_windows().map(|&[a, b]| survey.distance(a, b)).sum::<f32>()))
            };
            own().filter_map(length).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(tip, _)| tip)
        });
        let limbs = [(&ARM, hand), (&LEG, foot)]
            .map(|(names, tip)| tip.map_or([None; 3], |tip| self.limb(names, tip)));
        (limbs, named.iter().all(Option::is_some))
    }

    fn has(&self, bone: BoneId) -> bool {
        self.sides[bone] == Some(self.side)
    }

    /// A stem counts from the start of a word, or after a side's letter.
    fn is_named(&self, bone: BoneId, stems: &[&str]) -> bool {
        let words: Vec<_> = self.survey.words[bone].iter().collect();
        let starts = |text: String| {
            let bare = ["", "l", "r", "left", "right"].into_iter().filter_map(|side| text.strip_prefix(side));
            bare.into_iter().any(|own| stems.iter().any(|stem| own.starts_with(stem)))
        };
        self.has(bone) && (0..words.len()).map(|first| words[first..].concat()).any(starts)
    }

    fn find(&self, stems: &[&str]) -> Option<BoneId> {
        self.survey.best(|bone| self.is_named(bone, stems))
    }

    fn find_whole(&self, names: &Names) -> Option<BoneId> {
        self.survey.joints().find(|&bone| self.has(bone) && self.survey.words[bone].is(names.whole))
    }

    fn find_end(&self, names: &Names) -> Option<BoneId> {
        let words = &self.survey.words;
        let is_end = |bone: BoneId, end: &str| {
            let is_named = words[bone]
                .iter()
                .filter_map(|word| word.strip_suffix(end))
                .any(|before| ["", "l", "r", "left", "right"].contains(&before));
            self.has(bone) && is_named && !words[bone].has_any(FINGERS)
        };
        names.end.iter().find_map(|end| self.survey.best(|bone| is_end(bone, end)))
    }

    fn named_tip(&self, names: &Names) -> Option<BoneId> {
        // A foot that is steered by IK may hang from the root, and lead to no leg.
        let end = self.find_end(names);
        end.filter(|&end| self.chain(end).len() > 1).or_else(|| {
            let top =
                self.find(names.upper).or_else(|| self.find_whole(names)).or_else(|| self.find(names.lower));
            top.map(|top| self.survey.longest_below(top).pop().unwrap_or(top)).or(end)
        })
    }

    /// The joints on this side, from the trunk out to `tip`.
    fn chain(&self, tip: BoneId) -> Vec<BoneId> {
        let own =
            self.survey.skeleton.lineage(tip).filter(|&bone| self.survey.is_joint[bone] && self.has(bone));
        own.collect::<Vec<_>>().into_iter().rev().collect()
    }

    fn limb(&self, names: &Names, tip: BoneId) -> Limb {
        let (survey, chain) = (self.survey, self.chain(tip));
        // Pads, poles and correctives have a limb's names too, so one off its chain counts only where that is broken.
        let named = |stems, whole: usize| {
            let own = chain.iter().copied().find(|&bone| self.is_named(bone, stems));
            own.or_else(|| self.find(stems).filter(|_| chain.len() < whole))
        };
        let (lower, end) = (named(names.lower, 2), self.find_end(names));
        let place = |bone: BoneId| chain.iter().position(|&own| own == bone);
        let next = |bone: BoneId| chain.get(place(bone)? + 1).copied();
        let shorter = |&[a, b, c]: &[BoneId; 3]| {
            let [first, second] = [survey.distance(a, b), survey.distance(b, c)];
            (first.min(second) > BALANCED * first.max(second)).then_some((a, first.min(second)))
        };
        let by_length = chain.array_windows().filter_map(shorter).max_by(|a, b| a.1.total_cmp(&b.1));
        let upper = named(names.upper, 3)
            .or_else(|| chain.get(place(lower?)?.checked_sub(1)?).copied())
            .or(by_length.map(|(upper, _)| upper))
            .or_else(|| self.find_whole(names))
            .or(chain.first().copied())
            .filter(|&upper| Some(upper) != end);
        let lower = lower.or_else(|| {
            let (upper, Some(end)) = (upper?, end) else { return next(upper?) };
            let off_middle =
                |bone: &&BoneId| (survey.distance(upper, **bone) - survey.distance(**bone, end)).abs();
            let inner = chain.get(place(upper)? + 1..place(end).unwrap_or(chain.len()))?;
            inner.iter().min_by(|a, b| off_middle(a).total_cmp(&off_middle(b))).copied()
        });
        [upper, lower, end.or_else(|| next(lower?))]
    }
}
