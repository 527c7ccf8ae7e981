//! Three-way merge, for undoing a step after someone else has changed the document.
//!
//! - The base is the document as the step left it, and the target is what undoing the step leads to.
//! - A value goes to the target's only if the step changed it and nobody has changed it since.
//! - Notes merge by id: the step's own text, replies and resolving are reversed, and the others' stay.
//! - It is refused if the step changed the variants, the baseline, the inputs or the decision, and those have changed again;
//!   if an entry would have to come or go; or if every value of the step has changed again.

use timewright_base::failure::Failure;
use timewright_sim::take::{Note, Values, Variant};
use timewright_sim::tuning::{Edit, differences};

use super::undo::Snapshot;
use super::{Change, Document};

impl Document {
    /// The parts that `like` has, as they are now.
    pub(super) fn snapshot_like(&self, like: &Snapshot) -> Snapshot {
        Snapshot {
            values: like.values.as_ref().map(|_| self.timeline().values().clone()),
            edited_from: like.edited_from,
            variants: like.variants.as_ref().map(|_| self.variants().clone()),
            baseline: like.baseline.as_ref().map(|_| self.baseline().clone()),
            inputs: like.inputs.as_ref().map(|_| self.timeline().inputs()),
            branch: None,
            reference: like.reference.as_ref().map(|_| self.reference().cloned()),
            notes: like.notes.as_ref().map(|_| self.notes().into()),
            decision: like.decision.as_ref().map(|_| self.evidence().decision.clone()),
        }
    }

    /// Applies the change from `base` to `target` to the current document.
    pub(super) fn merged(
        &self,
        change: &Change,
        base: &Snapshot,
        target: &Snapshot,
    ) -> Result<Snapshot, Failure> {
        let now = self.snapshot_like(target);
        let refusal = || {
            Failure::Other(format!(
                "{change} cannot be taken back or made again, since someone else has changed that too"
            ))
        };
        if now.variants != base.variants
            || now.baseline != base.baseline
            || now.inputs != base.inputs
            || now.decision != base.decision
            || now.reference != base.reference
        {
            return Err(refusal());
        }
        let mut merged = target.clone();
        // A drag's base also holds what others did between its moves.
        if let (Some(now), Some(base), Some(target)) = (&now.values, &base.values, &target.values)
            && (now != base || matches!(change, Change::Value(_)))
        {
            merged.values = Some(merged_values(change, [now, base, target], &merged)?.ok_or_else(refusal)?);
        }
        if let (Some(now), Some(base), Some(target)) = (now.notes, &base.notes, &target.notes) {
            merged.notes = Some(merged_notes(change, now, base, target));
        }
        Ok(merged)
    }
}

/// `None` if an entry would have to come or go, or if every value has been changed again since.
fn merged_values(
    change: &Change,
    [now, base, target]: [&Values; 3],
    step: &Snapshot,
) -> Result<Option<Values>, Failure> {
    let current = now.last()?;
    let mut found = differences(&base.last()?, &target.last()?);
    // Others may have edited between the moves of a drag.
    if let Change::Value(key) = change {
        found.retain(|own| own.key.is_within(key) || key.is_within(&own.key));
    }
    if found.iter().any(|own| own.is_one_sided) {
        return Ok(None);
    }
    found.retain(|own| current.value_at(&own.key).unwrap_or_default() == own.a);
    let edits: Vec<_> = found.into_iter().map(|own| Edit { key: own.key, value: own.b }).collect();
    if edits.is_empty() {
        return Ok(None);
    }
    let mut values = now.edited_at(step.edited_from, &edits)?;
    Variant::new(target)?.lend_files(&mut values);
    Ok(Some(values))
}

fn merged_notes(change: &Change, mut notes: Vec<Note>, base: &[Note], target: &[Note]) -> Vec<Note> {
    let ids: std::collections::HashSet<_> = match change {
        Change::WriteNote(id) => [*id].into(),
        _ => base.iter().chain(target).map(|own| own.id).collect(),
    };
    let mut back = Vec::new();
    for id in ids {
        let [base, target] = [base, target].map(|all| all.iter().find(|own| own.id == id));
        match (notes.iter_mut().find(|own| own.id == id), base, target) {
            (None, None, Some(target)) => back.push(target.clone()),
            (Some(_), Some(_), None) => notes.retain(|own| own.id != id),
            (Some(now), Some(base), Some(target)) => merge_note(now, base, target),
            _ => {}
        }
    }
    back.sort_by_key(|own| own.id.0);
    notes.extend(back);
    notes.sort_by_key(|own| own.start);
    notes
}

fn merge_note(now: &mut Note, base: &Note, target: &Note) {
    if target.in_place_of(base) != *base {
        *now = target.in_place_of(now);
    }
    if base.is_resolved != target.is_resolved {
        now.is_resolved = target.is_resolved;
    }
    // A step adds one reply at the end, or takes it off.
    let replies = &mut now.replies;
    let shared = base.replies.len().min(target.replies.len());
    for gone in &base.replies[shared..] {
        if let Some(place) = replies.iter().rposition(|own| own == gone) {
            replies.remove(place);
        }
    }
    replies.extend_from_slice(&target.replies[shared..]);
}
