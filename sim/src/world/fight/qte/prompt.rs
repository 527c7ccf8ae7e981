//! A running QTE, and how each kind judges the buttons.

use crate::time::{Flicks, RequestId};
use crate::tuning::{Mistake, Name, Qte, QteKind};
use crate::world::fight::qte::Cause;
use crate::world::{Button, Stamp};

#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    pub name: Name,
    /// The values it started with; later edits do not reach it.
    pub qte: Qte,
    /// The presses that have counted.
    pub presses: u32,
    /// How long its button has been down, on the QTE's clock.
    pub held: Option<Flicks>,
    /// What is left of the countdown, on the QTE's clock.
    pub remaining: Flicks,
    /// Unpaused real time since it opened. Presses are recorded against this.
    pub stamp: Stamp,
    /// The player's clock when it opened.
    pub(crate) opened: Flicks,
    /// Counts the prompts of a take.
    pub(crate) serial: u32,
    pub(super) request: Option<RequestId>,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    NotItsButton,
    Ignored,
    Counted,
    Won,
    Lost,
}

impl Prompt {
    /// How long it has been up, on the QTE's clock.
    pub fn age(&self) -> Flicks {
        self.qte.countdown.flicks() - self.remaining
    }

    /// The button to press next.
    pub fn expected(&self) -> Button {
        let in_sequence =
            self.qte.sequence.get(self.presses as usize).filter(|_| self.qte.kind == QteKind::Sequence);
        in_sequence.copied().unwrap_or(self.qte.button)
    }

    /// How near it is to success, from 0 to 1. For `timed`, how near the window is to opening.
    pub fn progress(&self) -> f64 {
        match self.qte.kind {
            QteKind::Mash => f64::from(self.presses) / f64::from(self.qte.presses),
            QteKind::Hold => self.held.map_or(0.0, |held| held.share_of(self.qte.hold.flicks())),
            QteKind::Timed => self.age().share_of(self.qte.window_opens.flicks()),
            QteKind::Sequence => f64::from(self.presses) / self.qte.sequence.len() as f64,
        }
    }

    pub fn is_window_open(&self) -> bool {
        let opens = self.qte.window_opens.flicks();
        (opens..opens + self.qte.window.flicks()).contains(&self.age())
    }

    /// Until a hold is complete, or counts as another press.
    pub(super) fn hold_left(&self) -> Option<Flicks> {
        let repeat = self
            .qte
            .hold_rate
            .filter(|_| self.qte.kind == QteKind::Mash)
            .map(|rate| Flicks::from_seconds(rate.recip()));
        Some(repeat.unwrap_or(self.qte.hold.flicks()) - self.held?)
    }

    pub(super) fn judge(&mut self, button: Button) -> Verdict {
        let is_wrong = match self.qte.kind {
            QteKind::Timed => button == self.expected() && !self.is_window_open(),
            kind => kind == QteKind::Sequence && button != self.expected(),
        };
        if is_wrong && self.age() < self.qte.grace.flicks() {
            return Verdict::Ignored;
        }
        if button != self.expected() {
            return match (self.qte.kind, self.qte.mistake) {
                (QteKind::Sequence, Mistake::Fail) => Verdict::Lost,
                (QteKind::Sequence, Mistake::Restart) => {
                    self.presses = 0;
                    Verdict::Ignored
                }
                (QteKind::Sequence, Mistake::Ignore) => Verdict::Ignored,
                _ => Verdict::NotItsButton,
            };
        }
        self.presses += 1;
        let counts_holding = self.qte.kind == QteKind::Hold
            || (self.qte.kind == QteKind::Mash && self.qte.hold_rate.is_some());
        self.held = counts_holding.then_some(Flicks::ZERO);
        match self.qte.kind {
            QteKind::Timed if self.is_window_open() => Verdict::Won,
            QteKind::Timed => Verdict::Lost,
            _ if self.progress() >= 1.0 => Verdict::Won,
            _ => Verdict::Counted,
        }
    }
}
