//! A performance: what was done, stamped so that it follows the action under another tuning.

use serde::{Deserialize, Serialize};

use super::History;
use super::values::Renames;
use crate::time::{ActorId, Flicks};
use crate::tuning::{Family, Name};
use crate::world::{Act, Blow, EventKind, Happening, Report, Scene, Stamp};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Journal {
    pub(super) entries: Vec<Entry>,
    /// The hits that landed and the QTEs that were won, by which a replay is seen to fit.
    #[serde(rename = "feats")]
    pub(super) successes: Vec<Success>,
    pub(super) end: Stamp,
    /// The longest that the player's clock stood still. A replay in which it stands far longer is stuck.
    pub(super) longest_stand: Flicks,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) blows: Vec<Blow>,
    /// When each prompt opened whose presses were repaired by hand. Those are played just so, and never helped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) repaired_prompts: Vec<Stamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    /// On the player's clock.
    pub(super) at: Stamp,
    #[serde(rename = "deed")]
    pub(super) input: Input,
    /// For the press of an attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) intent: Option<Box<Intent>>,
}

/// What a swing was for, so that a replay can follow it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Intent {
    /// While a replay has the same at the press, the swing needs no help.
    pub(super) scene: Scene,
    /// Its first victim, and the time from the press to that hit, on the player's clock.
    pub(super) hit: Option<(ActorId, Flicks)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Input {
    Act(Act),
    /// This QTE's prompt opened. The answers up to the next prompt are its own.
    Prompt(Name),
    /// A button went down or up while a prompt was open, timed from that prompt.
    Answer(Box<Stamp>, Act),
    /// A tick was cut here, and nothing was done. A replay must cut it too, to come to the same bits.
    Halt,
}

/// A hit that landed, or a QTE that was won: when, which, and on whom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Success(pub(super) Stamp, pub(super) EventKind, pub(super) Option<ActorId>);

impl Entry {
    /// From a press to its first hit, if it had one.
    pub(super) fn time_to_hit(&self) -> Flicks {
        self.intent.as_ref().and_then(|intent| intent.hit).map_or(Flicks::ZERO, |(_, after)| after)
    }

    /// Each reading of a clock that it holds.
    pub(super) fn times(&self) -> impl Iterator<Item = Flicks> {
        let since = if let Input::Answer(since, _) = &self.input { Some(since.clock) } else { None };
        [self.at.clock, self.at.stood, self.time_to_hit()].into_iter().chain(since)
    }
}

impl Input {
    pub(super) fn act(&self) -> Option<&Act> {
        match self {
            Self::Act(act) | Self::Answer(_, act) => Some(act),
            Self::Prompt(_) | Self::Halt => None,
        }
    }
}

impl Journal {
    /// Whether that zombie's blow at this very moment was held back; `None` if there was no such blow.
    pub(super) fn held_back(&self, at: Flicks, zombie: ActorId) -> Option<bool> {
        let from_then = &self.blows[self.blows.partition_point(|blow| blow.at < at)..];
        let blow = from_then.iter().take_while(|blow| blow.at == at).find(|blow| blow.zombie == zombie)?;
        Some(blow.was_held_back)
    }

    /// The first of its successes that `replay` has gone past and not repeated. Each must come at about the same
    /// moment, or a later one would stand in for it.
    pub(super) fn first_success_missing_from(
        &self,
        replay: &History,
        counts: impl Fn(EventKind) -> bool,
    ) -> Option<Success> {
        let for_a_hit = Flicks::FRAME.times(20.0);
        // A prompt is answered in real time, so a change of its slow motion moves its end far.
        let for_a_qte = Flicks::SECOND.times(5.0);
        let mut repeated = std::collections::BTreeMap::<_, std::collections::VecDeque<_>>::new();
        for success in replay.journal.successes.iter() {
            repeated
                .entry((success.1, success.2))
                .or_default()
                .push_back(replay.delays.recorded(success.0).clock);
        }
        let end = replay.last_moment();
        let is_judged = |success: &&Success| end >= self.end || success.0.clock + for_a_hit < end.clock;
        self.successes.iter().take_while(is_judged).filter(|success| counts(success.1)).copied().find(
            |&Success(at, kind, target)| {
                let clocks = repeated.entry((kind, target)).or_default();
                let slack = if kind == EventKind::Hit { for_a_hit } else { for_a_qte };
                while clocks.pop_front_if(|clock| *clock < at.clock - slack).is_some() {}
                clocks.pop_front().is_none_or(|clock| clock > at.clock + slack)
            },
        )
    }

    /// From the names that one list of renames led to, to those of another.
    pub(super) fn rename(&mut self, from: &Renames, to: &Renames) {
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        for (family, a, b) in from[shared..].iter().rev().chain(&to[shared..]) {
            self.swap_names(*family, a, b);
        }
    }

    /// A swap and not a rename, so that doing it again undoes it exactly.
    fn swap_names(&mut self, family: Family, a: &Name, b: &Name) {
        for entry in &mut self.entries {
            let name = match (&mut entry.input, family) {
                (Input::Act(Act::Fire(name) | Act::Release(name)), Family::Effect)
                | (Input::Act(Act::StartQte(name)) | Input::Prompt(name), Family::Qte)
                | (Input::Act(Act::Click(name)), Family::Prop) => name,
                (Input::Act(Act::Game(report)), _) => match (&mut **report, family) {
                    (Report::Fire(name, _) | Report::Release(name), Family::Effect)
                    | (Report::SlowMotion(Some(name)), Family::Qte) => name,
                    (Report::Event(word, Happening { name: Some(name), .. }), _)
                        if EventKind::ALL
                            .iter()
                            .any(|kind| kind.word() == word.as_str() && kind.names_a() == Some(family)) =>
                    {
                        name
                    }
                    _ => continue,
                },
                _ => continue,
            };
            if name == a {
                *name = b.clone();
            } else if name == b {
                *name = a.clone();
            }
        }
    }
}
