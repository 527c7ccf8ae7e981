//! Goes on with a QTE that the recording won, where the replay asks for more than was recorded.
//!
//! It taps at the recorded pace, or keeps holding. The countdown still runs, so the QTE can still be lost.

use super::journal::{Entry, Input, Journal};
use crate::time::{ActorId, Flicks};
use crate::trace::{Assist, Help};
use crate::tuning::QteKind;
use crate::world::{Act, Button, EventKind, Prompt, Stamp};

/// A prompt whose clock never runs is given up after this long.
const LONGEST: Flicks = Flicks::from_millis(30_000);
/// No hand taps faster, whatever two recorded presses say.
const SHORTEST_PACE: Flicks = Flicks::from_frames(3);

/// How the recording won a prompt.
#[derive(Clone, Copy, Debug)]
pub(super) struct Win {
    /// On the recording's clock.
    pub at: Stamp,
    /// Its last press did it, and not a hold.
    pub is_by_a_press: bool,
    /// Real time from the prompt to its last press, and between its presses.
    last_press: Flicks,
    pace: Flicks,
    has_tapped: bool,
}

impl Win {
    /// `prompt` is the place of its entry. `None` if it was lost, got no press, or was repaired.
    pub fn of(journal: &Journal, prompt: usize) -> Option<Self> {
        if journal.repaired_prompts.contains(&journal.entries[prompt].at) {
            return None;
        }
        let after = &journal.entries[prompt + 1..];
        let next_prompt = after.iter().position(|entry| matches!(entry.input, Input::Prompt(_)));
        let press = |entry: &Entry| match &entry.input {
            Input::Answer(since, Act::Down(_)) => Some((since.clock, entry.at)),
            _ => None,
        };
        let presses: Vec<_> = after[..next_prompt.unwrap_or(after.len())].iter().filter_map(press).collect();
        let (&(first_press, _), &(last_press, pressed_at)) = (presses.first()?, presses.last()?);
        let later = &journal.successes[journal.successes.partition_point(|success| success.0 < pressed_at)..];
        let at = later.iter().find(|success| success.1 == EventKind::QteSuccess)?.0;
        // A success is stamped at the end of its tick, in which the next prompt may have opened.
        let is_its_own = next_prompt.is_none_or(|next| at.clock <= after[next].at.clock + Flicks::FRAME);
        let pace = match presses.len() {
            1 => first_press,
            count => (last_press - first_press).times(((count - 1) as f64).recip()),
        };
        is_its_own.then_some(Self {
            at,
            is_by_a_press: at == pressed_at,
            last_press,
            pace: pace.max(SHORTEST_PACE),
            has_tapped: presses.len() > 1,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Overtime {
    pub win: Win,
    pub serial: u32,
    /// In real time.
    began: Flicks,
    /// From the prompt. `None` while it holds.
    next_press: Option<Flicks>,
    presses: u32,
}

impl Overtime {
    /// With the acts that it begins with. `None` for a timed press, which has only one try.
    pub fn begin(win: Win, prompt: &Prompt, real: Flicks) -> Option<(Self, Vec<Act>)> {
        let was_tapping =
            win.is_by_a_press || (win.has_tapped && prompt.stamp.clock < win.last_press + win.pace);
        let holds = prompt.held.is_some() && (prompt.qte.kind == QteKind::Hold || !was_tapping);
        if prompt.qte.kind == QteKind::Timed || (prompt.qte.kind == QteKind::Hold && !holds) {
            return None;
        }
        let next_press = (!holds).then_some(win.last_press + win.pace);
        let releases = Button::ALL.iter().filter(|&&button| !holds && button == prompt.expected());
        let own = Self { win, serial: prompt.serial, began: real, next_press, presses: 0 };
        Some((own, releases.copied().map(Act::Up).collect()))
    }

    pub fn has_given_up(&self, real: Flicks) -> bool {
        real - self.began > LONGEST
    }

    /// The button to tap now, if one is due.
    pub fn press(&mut self, prompt: &Prompt) -> Option<Button> {
        *self.next_press.as_mut().filter(|due| **due <= prompt.stamp.clock)? += self.win.pace;
        self.presses += 1;
        Some(prompt.expected())
    }

    /// `None` if it hardly did anything.
    pub fn assist(&self, real: Flicks, is_won: bool) -> Option<Assist> {
        let help = Help::Continued { presses: self.presses, is_won };
        (self.presses > 0 || real - self.began > Flicks::FRAME).then_some(Assist {
            since: self.began,
            real,
            actor: ActorId::PLAYER,
            help,
        })
    }
}
