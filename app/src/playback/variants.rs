//! The same performance under another tuning.

use std::path::Path;

use timewright_sim::analysis::differences;
use timewright_sim::take::{Loop, Timeline, Values, Variant};
use timewright_sim::tuning::{Edit, Tuning};

use crate::base::failure::Failure;
use crate::files::load_named_files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
pub enum Side {
    A,
    B,
}

impl Side {
    pub fn of(variant: &Variant) -> Self {
        if variant.is_a { Self::A } else { Self::B }
    }

    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }

    /// Puts what belongs to this side and to the other in the order A, B.
    pub fn in_order<T>(self, own: T, other: T) -> [T; 2] {
        if self == Self::A { [own, other] } else { [other, own] }
    }
}

impl std::fmt::Display for Side {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

/// An entry that only one side has stays as it is, since a take's names are fixed.
pub fn edits_between(played: &Tuning, other: &Tuning) -> Vec<Edit> {
    let shared = differences(played, other).into_iter().filter(|difference| !difference.is_one_sided);
    shared.map(|difference| Edit { key: difference.key, value: difference.b }).collect()
}

/// The played values with the other side's in their place, from the start of the loop or of the take.
pub fn values_under(
    played: &Values,
    other: &Variant,
    marks: Option<Loop>,
    folder: &Path,
) -> Result<Values, Failure> {
    let from = marks.filter(|marks| marks.is_on).map(|marks| marks.start).unwrap_or_default();
    let mut values = played.edited_at(from, &edits_between(&played.last()?, &other.tuning))?;
    other.lend_files(&mut values);
    load_named_files(&mut values, folder)?;
    Ok(values)
}

/// The same performance under those values. It has yet to catch up.
pub fn other_side(
    played: &Timeline,
    other: &Variant,
    marks: Option<Loop>,
    folder: &Path,
) -> Result<Timeline, Failure> {
    let mut timeline = played.clone();
    timeline.retune(values_under(played.values(), other, marks, folder)?);
    Ok(timeline)
}

/// The inputs of `performance`, replayed from its start under the other's tuning.
pub fn performed_under(performance: &Timeline, tuning: &Tuning, folder: &Path) -> Result<Timeline, Failure> {
    let own = performance.values();
    let changes = [own.first().as_ref(), &own.last()?]
        .into_iter()
        .flat_map(|own| differences(own, tuning))
        .collect::<Vec<_>>();
    let wanted = changes.into_iter().filter(|change| !(change.is_one_sided && change.b.is_null()));
    let mut values = own.edited_from_start(
        &wanted.map(|change| Edit { key: change.key, value: change.b }).collect::<Vec<_>>(),
    )?;
    load_named_files(&mut values, folder)?;
    let mut timeline = performance.clone();
    timeline.retune(values);
    Ok(timeline)
}
