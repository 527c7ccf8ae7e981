//! The commands that change values: edits, undo, and opening a branch.

use timewright_base::failure::Failure;
use timewright_sim::tuning::{Edit, Restructure, Tuning};

use crate::document::{Change, EditsApply};
use crate::{Document, Studio};

fn edits_apply(studio: &Studio) -> EditsApply {
    let can_record = studio.catching_up().is_none() && studio.document.timeline().can_record();
    let own_loop = || studio.document.active_loop().map(|marks| marks.start).unwrap_or_default();
    let from = studio.acting.as_ref().map_or_else(own_loop, |acting| acting.from);
    match studio.is_being_played() && can_record {
        true => EditsApply::Now,
        false if studio.is_comparing() => EditsApply::Throughout,
        false => EditsApply::From(from),
    }
}

/// `edit` is told when edits apply, and the tuning on show. It says whether anything changed.
pub(crate) fn edit_with(
    studio: &mut Studio,
    edit: impl FnOnce(&mut Document, EditsApply, &Tuning) -> Result<bool, Failure>,
) -> Result<bool, Failure> {
    let when = edits_apply(studio);
    let shown = studio.tuning().clone();
    let loop_start = studio.document.active_loop().map(|marks| marks.start);
    let is_before_loop =
        !studio.transport.playhead.is_adrift() && loop_start.is_some_and(|start| studio.stamp() < start);
    if !studio.change(|document| edit(document, when, &shown))? {
        return Ok(false);
    }
    // Before the loop the edit would not show, and the slider would spring back.
    if let Some(start) =
        loop_start.filter(|_| is_before_loop && studio.acting.is_none() && !studio.is_comparing())
    {
        studio.session.transport.playhead.wait_for(start);
        studio.session.refresh();
    }
    studio.dialog.dismiss_problem();
    Ok(true)
}

pub(super) fn edit_value(studio: &mut Studio, edit: Edit) -> Result<(), Failure> {
    let key = edit.key.clone();
    let starts_drag = studio.document.dragged_key() != Some(&key);
    let before = starts_drag.then(|| studio.tuning().value_at(&key).unwrap_or_default());
    let change = Change::Value(key.clone());
    if edit_with(studio, |document, when, shown| document.edit(change, &[edit], when, shown))? {
        studio.session.review.announce_edit(&key, before, studio.session.document.last_tuning());
    }
    Ok(())
}

pub(super) fn edit_as_one_step(studio: &mut Studio, edits: &[Edit]) -> Result<(), Failure> {
    edit_with(studio, |document, when, shown| document.edit(Change::Values, edits, when, shown))?;
    Ok(())
}

pub(super) fn restructure(studio: &mut Studio, change: Restructure, then: &[Edit]) -> Result<(), Failure> {
    studio.change(|document| document.restructure(change, then))?;
    studio.dialog.dismiss();
    Ok(())
}

pub(super) fn undo(studio: &mut Studio) -> Result<(), Failure> {
    if let Some(label) = studio.document.undo_label() {
        tell_everyone(studio, format!("Undid {label}"));
    }
    studio.change(Document::undo)
}

pub(super) fn redo(studio: &mut Studio) -> Result<(), Failure> {
    if let Some(label) = studio.document.redo_label() {
        tell_everyone(studio, format!("Redid {label}"));
    }
    studio.change(Document::redo)
}

/// A presentation has no status bar.
fn tell_everyone(studio: &mut Studio, text: String) {
    studio.session.review.announce(text.clone());
    studio.tell(text);
}

/// The playhead stays on the same moment of the action.
pub(super) fn open_branch(studio: &mut Studio, number: u32) -> Result<(), Failure> {
    let left_at = studio.world().real_time();
    if studio.game().is_some() {
        studio.handle_link(super::LinkCommand::Stop).ok();
        studio.tell("The link has ended, since its take is no longer the open one.".into());
    }
    studio.session.transport.playhead.set_adrift(false);
    studio.change(|document| document.open_branch(number, left_at))
}
