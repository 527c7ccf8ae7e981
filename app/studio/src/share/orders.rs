//! The commands that change the document: who may give them, and how they reach the host.

use std::collections::BTreeSet;

use timewright_base::failure::Failure;
use timewright_sim::take::Values;
use timewright_sim::tuning::{Edit, Name, Tuning};
use timewright_sim::world::Stamp;

use super::guest;
use super::messages::Order;
use crate::document::Author;
use crate::{DocumentCommand, EvidenceCommand, NoteEdit, Studio, VariantCommand};

/// The guest whose order is being obeyed.
pub struct Acting {
    pub name: String,
    /// The start of their loop.
    pub from: Stamp,
}

/// The files that it reads from a disk, if it does not hold them.
fn files_named(tuning: &Tuning) -> BTreeSet<(&'static str, Name, Option<Name>)> {
    let map = tuning.arena.map.iter().map(|map| ("map", map.clone(), tuning.arena.wall_layer.clone()));
    let sounds = tuning.sounds.values().filter_map(|sound| Some(("sound", sound.file.clone()?, None)));
    map.chain(sounds).chain(tuning.model_files().map(|file| ("model", file.clone(), None))).collect()
}

fn check_files(before: &Values, after: &Values) -> Result<(), Failure> {
    let known = files_named(before.first());
    let is_known =
        files_named(after.first()).is_subset(&known) && files_named(&after.last()?).is_subset(&known);
    if is_known { Ok(()) } else { Err(Failure::other("only the host can bring in a file")) }
}

pub(crate) fn ask_host(studio: &mut Studio, command: DocumentCommand) -> Result<(), Failure> {
    let me = studio.share().map(|share| share.me).unwrap_or_default();
    let from = studio.document.active_loop().map(|marks| marks.start).unwrap_or_default();
    let order = Order { number: 0, command, from, selected: studio.review.selected_inputs.clone() };
    check_order(studio, &order, me)?;
    guest::send_order(studio, order)
}

/// The guest checks too, to be told at once.
pub(super) fn check_order(studio: &Studio, order: &Order, author: Author) -> Result<(), Failure> {
    let person = studio
        .share()
        .and_then(|share| share.person(author))
        .ok_or_else(|| Failure::other("the review has not been joined yet"))?;
    let is_own = |id| studio.document.notes().iter().all(|own| own.id != id || own.author == person.name);
    let is_for_anyone = match &order.command {
        DocumentCommand::Note(NoteEdit::Write(id, _) | NoteEdit::Repin(id, _) | NoteEdit::Remove(id)) => {
            is_own(*id)
        }
        DocumentCommand::Note(_)
        | DocumentCommand::EndGesture
        | DocumentCommand::Evidence(EvidenceCommand::Answer { .. } | EvidenceCommand::Attempt(..)) => true,
        DocumentCommand::Undo | DocumentCommand::Redo => {
            studio.is_guest()
                || studio.document.would_change_only_notes(author, order.command == DocumentCommand::Undo)
        }
        _ => false,
    };
    if !order.from.is_possible() || order.selected.len() > 1024 {
        return Err(Failure::other("that is not something that a guest can ask"));
    } else if !is_for_anyone && !person.may_edit {
        return Err(Failure::other("the host has not let you edit. You can look around, and leave notes"));
    }
    let values = studio.document.timeline().values();
    let check = |edits: &[Edit]| {
        check_files(values, &values.edited_at(order.from, edits)?)
            .and(check_files(values, &values.edited_from_start(edits)?))
    };
    match &order.command {
        DocumentCommand::Edit(edit) => check(std::slice::from_ref(edit)),
        DocumentCommand::Edits(edits) => check(edits),
        DocumentCommand::Restructure(change, then) => {
            check_files(values, &values.restructured(change)?.edited_from_start(then.as_slice())?)
        }
        DocumentCommand::Variant(VariantCommand::Try(sweep)) => {
            sweep.edits().try_for_each(|edit| check(&[edit]))
        }
        _ => Ok(()),
    }
}
