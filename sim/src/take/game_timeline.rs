//! A timeline whose history is that of a game's [passes](super::passes).

use std::ops::Range;
use std::sync::Arc;

use super::{Pass, Passes, Timeline, Values};
use crate::time::Tick;
use crate::tuning::Name;

impl Timeline {
    /// `None` unless it is a whole recording of a game that can replay it.
    pub fn passes(&self) -> Option<&Passes> {
        self.passes.as_deref()
    }

    pub fn has_passes_of(&self, other: &Self) -> bool {
        self.passes.as_ref().map(Arc::as_ptr) == other.passes.as_ref().map(Arc::as_ptr)
    }

    /// What a game has just fed it, as a pass under `values`.
    pub fn to_pass(&self, values: &Values, pictured: Range<Tick>, player: Option<Name>) -> Pass {
        let mut capture = self.history.capture().cloned().unwrap_or_default();
        (capture.performance, capture.provenance) = Default::default();
        let under = Some((values.tuning.without_folders().into(), values.edits.clone()));
        Pass { under, player, journal: self.performance().clone(), capture, pictured }
    }

    /// The game has ended the recording that it kept a performance of. `was_retuned` says that it got other values
    /// on the way. The history has yet to catch up.
    pub fn end_recording(&mut self, was_retuned: bool) {
        let Some(capture) = self.history.capture() else { return };
        let Some((performance, player)) = capture.performance.clone() else { return };
        let pictured = Tick(0)..Tick(if capture.picture_count() > 0 { u32::MAX } else { 0 });
        let mut recording = self.to_pass(&self.values, pictured, player);
        recording.under.take_if(|_| was_retuned);
        self.passes = Some(Passes::new(performance, recording).into());
        self.retune(self.values.clone());
    }

    /// Does nothing for a take that has none. The history may have to catch up.
    pub fn change_passes(&mut self, change: impl FnOnce(&mut Passes)) {
        if let Some(passes) = &self.passes {
            let mut changed = Passes::clone(passes);
            change(&mut changed);
            self.passes = Some(changed.into());
            self.retune(self.values.clone());
        }
    }
}
