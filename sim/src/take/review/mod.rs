//! What a take carries for its reviewers. None of it changes the replay.

pub(super) mod attempt;
pub(super) mod evidence;
pub(super) mod note;
pub(super) mod reference;
mod sending;
mod stored;
pub(super) mod succession;
pub(super) mod variant;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::stored::StoredReview;
use super::{Evidence, Letter, Lineage, Note, Reference, Take, Values, Variant, Variants};
use crate::room::Drill;
use crate::time::Flicks;
use crate::tuning::{Key, Problem};
use crate::world::Stamp;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredReview", into = "StoredReview")]
pub struct Review {
    /// In time order.
    pub notes: Vec<Note>,
    pub marked_loop: Option<Loop>,
    pub camera: Viewpoint,
    /// What the move editor showed, if it was open.
    pub room: Option<Drill>,
    pub reference: Option<Arc<Reference>>,
    pub variants: Variants,
    /// A branch has none, nor has a take from before baselines. [`Self::baseline`] says what they mean by that.
    pub baseline: Option<Variant>,
    /// The values whose sliders stay on show in a presentation.
    pub pinned: Vec<Key>,
    /// Counts from 0, the first recording.
    pub branch: u32,
    /// The other branches, oldest first. Each has its own notes and variants, and nothing else of a review.
    pub branches: Vec<Branch>,
    pub evidence: Evidence,
    pub lineage: Option<Lineage>,
    /// A command made it from another file of that lineage, and nobody has worked on it since.
    pub is_derived: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Loop {
    pub start: Stamp,
    pub end: Stamp,
    pub is_on: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Viewpoint {
    #[default]
    Follow,
    Overview,
    /// Angles are in radians.
    Orbit {
        focus: [f32; 3],
        yaw: f32,
        pitch: f32,
        distance: f32,
        field_of_view: f32,
    },
    Side,
    Shoulder,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// Counts from 1, the first recording.
    pub number: u32,
    /// Where the playhead was when it was left.
    pub left_at: Flicks,
    pub length: Flicks,
    pub take: Arc<Take>,
}

impl Loop {
    pub fn is_possible(self) -> bool {
        self.start.is_possible() && self.end.is_possible()
    }
}

impl Viewpoint {
    pub fn is_possible(&self) -> bool {
        match *self {
            Self::Orbit { focus: [x, y, z], yaw, pitch, distance, field_of_view } => {
                [x, y, z, yaw, pitch, distance].iter().all(|number| number.is_finite())
                    && (0.1..2.0).contains(&field_of_view)
            }
            _ => true,
        }
    }
}

impl Review {
    /// What every list of changes starts from. An older take's is its A, or else `own`, the take's values.
    pub fn baseline(&self, own: &Values) -> Result<Variant, Problem> {
        let a = || self.variants.get(Letter::A).cloned();
        self.baseline.clone().or_else(a).map_or_else(|| Variant::new(own), Ok)
    }

    /// With the baseline.
    pub(super) fn variants_mut(&mut self) -> impl Iterator<Item = &mut Variant> {
        self.variants.others_mut().chain(&mut self.baseline)
    }

    /// Why it cannot be shown, if it cannot.
    pub(super) fn fault(&self) -> Option<String> {
        if !self.camera.is_possible() || !self.notes.iter().all(Note::can_be_shown) {
            return Some("a note or the camera holds an impossible value".into());
        }
        if self.reference.as_ref().is_some_and(|reference| !reference.is_sound()) {
            return Some("its footage holds an impossible value".into());
        }
        if !self.evidence.is_sound() {
            return Some("a blind test or an attempt holds an impossible value".into());
        }
        if self
            .branches
            .iter()
            .map(|branch| branch.number)
            .chain([self.branch.saturating_add(1)])
            .any(|number| !(1..1 << 30).contains(&number))
        {
            return Some("its branches are misnumbered".into());
        }
        if let Some(Err(problem)) =
            self.evidence.decision.as_ref().and_then(|own| Some(own.tuning.as_ref()?.validate()))
        {
            return Some(problem.to_string());
        }
        let variants = &self.variants;
        let is_too_long = |name: &String| name.chars().count() > Variants::LONGEST_NAME;
        if variants.get(variants.played).is_some() || variants.names.values().any(is_too_long) {
            return Some("its variants are misnamed".into());
        }
        let mut all = variants.others().map(|(_, other)| other).chain(&self.baseline);
        all.find_map(|variant| match variant.tuning.validate() {
            Err(problem) => Some(problem.to_string()),
            Ok(()) => {
                (variant.renames.len() > Values::MOST_RENAMES).then(|| "it holds too many renames".into())
            }
        })
    }
}
