//! What changes while the studio is on show: edits are announced, and stray keys do nothing.

use std::time::Duration;

use timewright_sim::tuning::{Edit, Key, Value};

use super::{Mode, Studio};
use crate::base::words;

const TOAST_LASTS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Presenting {
    pub(super) is_on: bool,
    pub(super) pinned: Vec<Key>,
    /// The value that the drag under way began with.
    dragged_from: Value,
    toast: Option<(String, Duration)>,
}

impl Studio {
    pub fn is_presenting(&self) -> bool {
        self.presenting.is_on
    }

    /// In a presentation the game listens only to someone who is playing it already.
    pub fn is_guarded(&self) -> bool {
        self.is_presenting()
            && !(self.controls.person_plays
                && (self.mode() == Mode::Live || self.transport.is_rewinding_live()))
    }

    pub fn pinned(&self) -> &[Key] {
        &self.presenting.pinned
    }

    pub(super) fn toggle_pin(&mut self, key: Key) {
        if self.presenting.pinned.extract_if(.., |other| *other == key).count() == 0 {
            self.presenting.pinned.push(key);
        }
    }

    pub fn toast(&self) -> Option<&str> {
        self.presenting.toast.as_ref().map(|toast| toast.0.as_str())
    }

    pub(super) fn announce(&mut self, text: String) {
        self.presenting.toast = self.is_presenting().then_some((text, TOAST_LASTS));
    }

    /// `before` is the value that was on show, if this edit starts a drag.
    pub(super) fn announce_edit(&mut self, Edit { key, .. }: &Edit, before: Option<Value>) {
        before.into_iter().for_each(|before| self.presenting.dragged_from = before);
        let after = key.find(&self.last_tuning.tree()).cloned().unwrap_or_default();
        self.announce(words::change(key, &self.presenting.dragged_from, &after));
    }

    pub(super) fn age_toast(&mut self, elapsed: Duration) {
        let toast = self.presenting.toast.take();
        self.presenting.toast = toast.and_then(|(text, left)| Some((text, left.checked_sub(elapsed)?)));
    }
}
