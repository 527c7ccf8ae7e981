//! Edits, and undoing them.

use std::sync::Arc;

use timewright_sim::take::{Note, Values, Variant};
use timewright_sim::tuning::{Edit, Key, Restructure, Tuning};
use timewright_sim::world::Stamp;

use super::{Mode, Studio};
use crate::base::failure::Failure;

const MOST_STEPS: usize = 1000;

#[derive(Clone)]
struct Step {
    label: String,
    other_side: OtherSide,
}

/// What a step changed, as it is on the other side of it.
#[derive(Clone)]
enum OtherSide {
    /// For a swap, also the tuning that was aside.
    Values(Values, Option<Variant>),
    Notes(Vec<Note>),
}

#[derive(Clone, Default)]
pub(super) struct Undo {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The key being dragged. Its further edits join the last step.
    gesture: Option<Key>,
}

impl Undo {
    fn note(&mut self, label: String, values: Values, aside: Option<Variant>) {
        self.push(Step { label, other_side: OtherSide::Values(values, aside) });
    }

    fn push(&mut self, step: Step) {
        self.done.drain(..(self.done.len() + 1).saturating_sub(MOST_STEPS));
        self.done.push(step);
        self.undone.clear();
    }

    /// Typing on in one note is one step.
    pub(super) fn note_notes(&mut self, label: String, notes: Vec<Note>) {
        if !(label.starts_with("writing")
            && self.undone.is_empty()
            && self.done.last().is_some_and(|last| last.label == label))
        {
            self.push(Step { label, other_side: OtherSide::Notes(notes) });
        }
        self.end_gesture();
    }

    pub(super) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(super) fn end_take_at(&mut self, end: Stamp) {
        for step in self.done.iter_mut().chain(&mut self.undone) {
            if let OtherSide::Values(values, _) = &mut step.other_side {
                values.end_at(end);
            }
        }
    }
}

impl Studio {
    /// Whether an edit applies from now on. Otherwise it applies from the start of the loop, or of the take.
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
        let starts_gesture = self.undo.gesture.as_ref() != Some(&key);
        let shown = (starts_gesture && self.is_presenting())
            .then(|| key.find(&self.tuning().tree()).cloned().unwrap_or_default());
        if !self.make_edits(std::slice::from_ref(&edit), starts_gesture)? {
            return Ok(());
        }
        if starts_gesture {
            self.undo.note(key.to_string(), before, None);
            self.undo.gesture = Some(key);
        }
        if self.is_presenting() {
            self.announce_edit(&edit, shown);
        }
        Ok(())
    }

    /// `aside` is what undoing the step sets aside again.
    pub(super) fn edit_as_one_step(
        &mut self,
        edits: &[Edit],
        label: &str,
        aside: Option<Variant>,
    ) -> Result<(), Failure> {
        let before = self.timeline.values().clone();
        if self.make_edits(edits, true)? {
            self.undo.end_gesture();
            self.undo.note(label.into(), before, aside);
        }
        Ok(())
    }

    /// The values with the edits made where edits now apply.
    pub(super) fn values_with(&self, edits: &[Edit]) -> Result<Values, Failure> {
        let from = match self.active_loop() {
            _ if self.edits_apply_now() => self.history().last_world().player().stamp,
            marks => marks.map(|marks| marks.start).unwrap_or_default(),
        };
        let mut values = self.timeline.values().edited_at(from, edits)?;
        self.comparison.aside.iter().for_each(|aside| aside.lend_files(&mut values));
        crate::files::load_named_files(&mut values, &self.origin.folder)?;
        Ok(values)
    }

    /// False if they changed nothing. A drag keeps the ghost of where it began.
    fn make_edits(&mut self, edits: &[Edit], starts_gesture: bool) -> Result<bool, Failure> {
        let changes = |tuning: &Tuning| tuning.edited(edits).map(|edited| edited.0 != *tuning);
        if !changes(self.tuning())? && !changes(&self.last_tuning)? {
            return Ok(false);
        }
        match edits {
            [edit] if self.edits_apply_now() && !Tuning::applies_from_start(&edit.key) => {
                self.timeline.edit_now(edit.clone())?;
                self.playhead.refresh(self.timeline.history());
                self.last_tuning = self.world().tuning().clone();
                self.revision += 1;
            }
            _ => {
                let values = self.values_with(edits)?;
                if starts_gesture && self.catching_up().is_none() && !self.edits_apply_now() {
                    self.ghost = Some(self.history().clone());
                }
                // Before the loop the edit would not show, and the slider would spring back.
                if !self.playhead.is_adrift()
                    && self.active_loop().is_some_and(|marks| self.world().player().stamp < marks.start)
                {
                    self.restart_loop();
                }
                self.retune(values)?;
            }
        }
        self.share_with_other_side(edits);
        self.notice.take_if(|notice| notice.is_problem);
        Ok(true)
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
        self.undo.note(label, before, None);
        self.comparison.outdate();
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
    fn cross(&mut self, Step { label, other_side }: Step, verb: &str) -> Step {
        self.undo.end_gesture();
        self.tell(format!("{verb} {label}"));
        self.announce(format!("{verb} {label}"));
        let other_side = match other_side {
            OtherSide::Notes(notes) => {
                let here = self.plain_notes();
                self.set_notes(notes);
                self.has_unsaved_take = true;
                OtherSide::Notes(here)
            }
            OtherSide::Values(values, aside) => {
                let here = self.timeline.values().clone();
                self.retune(values).unwrap_or_else(|failure| self.complain(&failure));
                self.comparison.outdate();
                OtherSide::Values(
                    here,
                    aside.and_then(|aside| Some(std::mem::replace(self.comparison.aside.as_mut()?, aside))),
                )
            }
        };
        Step { label, other_side }
    }

    /// Takes up what another program saved at `path`.
    pub(super) fn replace_values(&mut self, values: Values, path: &std::path::Path) -> Result<(), Failure> {
        let (before, title) = (self.timeline.values().clone(), crate::files::title_of(path));
        self.retune(values)?;
        self.undo.end_gesture();
        self.undo.note(format!("reloading {title}"), before, None);
        self.comparison.outdate();
        self.tell(format!("Reloaded {title}"));
        Ok(())
    }

    fn retune(&mut self, mut values: Values) -> Result<(), Failure> {
        crate::files::load_named_files(&mut values, &self.origin.folder)?;
        self.last_tuning = Arc::new(values.last()?);
        self.revision += 1;
        self.playhead.set_adrift(self.is_at_end());
        self.timeline.retune(values);
        self.playhead.rejoin(&self.timeline);
        Ok(())
    }
}
