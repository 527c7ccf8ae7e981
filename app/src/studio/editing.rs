//! Edits, and undoing them.

use std::sync::Arc;

use timewright_sim::take::Values;
use timewright_sim::tuning::{Edit, Key, Restructure, Tuning};
use timewright_sim::world::Stamp;

use super::{Mode, Studio};
use crate::failure::Failure;

const MOST_STEPS: usize = 1000;

struct Step {
    label: String,
    /// The values on the other side of the step.
    values: Values,
}

#[derive(Default)]
pub(super) struct Undo {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The key being dragged. Its further edits join the last step.
    gesture: Option<Key>,
}

impl Undo {
    fn note(&mut self, label: String, values: Values) {
        self.done.drain(..(self.done.len() + 1).saturating_sub(MOST_STEPS));
        self.done.push(Step { label, values });
        self.undone.clear();
    }

    pub(super) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(super) fn end_take_at(&mut self, end: Stamp) {
        self.done.iter_mut().chain(&mut self.undone).for_each(|step| step.values.end_at(end));
    }
}

impl Studio {
    /// Whether an edit applies from now on. Otherwise it applies from the start of the take.
    pub fn edits_apply_now(&self) -> bool {
        self.mode() == Mode::Live && self.catching_up().is_none()
    }

    pub fn is_in_gesture(&self) -> bool {
        self.undo.gesture.is_some()
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.done.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undo.undone.last().map(|step| step.label.as_str())
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Failure> {
        let (before, key) = (self.timeline.values().clone(), edit.key.clone());
        let edits = std::slice::from_ref(&edit);
        if self.edits_apply_now() && !Tuning::applies_from_start(&key) {
            if self.tuning().edited(edits)?.0 == **self.tuning() {
                return Ok(());
            }
            self.timeline.edit_now(edit)?;
            self.playhead.refresh(self.timeline.history());
            self.last_tuning = self.world().tuning().clone();
        } else {
            let values = before.edited_from_start(edits)?;
            if values == before {
                return Ok(());
            }
            self.retune(values)?;
        }
        self.notice.take_if(|notice| notice.is_problem);
        if self.undo.gesture.replace(key.clone()).as_ref() != Some(&key) {
            self.undo.note(key.to_string(), before);
        }
        Ok(())
    }

    pub(super) fn restructure(&mut self, change: &Restructure, then: &[Edit]) -> Result<(), Failure> {
        let before = self.timeline.values().clone();
        self.retune(before.restructured(change)?.edited_from_start(then)?)?;
        let label = match change {
            Restructure::Add(_, name) => format!("adding {name}"),
            Restructure::Rename { from, .. } => format!("renaming {from}"),
            Restructure::Remove(_, name) => format!("removing {name}"),
        };
        self.notice = None;
        self.undo.end_gesture();
        self.undo.note(label, before);
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        if let Some(step) = self.undo.done.pop() {
            let step = self.cross(step, "Undid");
            self.undo.undone.push(step);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(step) = self.undo.undone.pop() {
            let step = self.cross(step, "Redid");
            self.undo.done.push(step);
        }
    }

    /// Goes to the other side of a step, and gives the step that leads back.
    fn cross(&mut self, Step { label, values }: Step, verb: &str) -> Step {
        let here = self.timeline.values().clone();
        self.undo.end_gesture();
        match self.retune(values) {
            Ok(()) => self.tell(format!("{verb} {label}")),
            Err(failure) => self.complain(&failure),
        }
        Step { label, values: here }
    }

    fn retune(&mut self, mut values: Values) -> Result<(), Failure> {
        crate::files::load_named_files(&mut values, &self.origin.folder)?;
        self.last_tuning = Arc::new(values.last()?);
        self.playhead.set_adrift(self.is_at_end());
        self.timeline.retune(values);
        self.playhead.rejoin(&self.timeline);
        Ok(())
    }
}
