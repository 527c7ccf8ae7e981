//! What people made of a take: blind tests, their attempts at QTEs, and the decision.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::room::Drill;
use crate::take::{Attempt, Content, Digest, Letter, Loop};
use crate::time::Duration;
use crate::tuning::{Links, Name, Qte, Tuning, is_alike};
use crate::world::Button;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// Oldest first, as the attempts are.
    pub playtests: Vec<Playtest>,
    pub attempts: Vec<PlayersAttempt>,
    pub decision: Option<Decision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaytestId(pub u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asking {
    /// Each variant is shown once: which is best?
    #[default]
    Preference,
    /// Of two variants, one is shown twice: which of the three was the other?
    OddOneOut,
}

/// What a blind test is to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub asking: Asking,
    /// Otherwise they are watched.
    pub is_played: bool,
    /// For each person.
    pub rounds: u32,
    pub letters: Vec<Letter>,
    pub span: Loop,
    /// Each sample is one pass of this in the move editor's room, and not the span.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<Drill>,
}

/// A variant as it was then. It may have been changed or removed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub title: String,
    /// The values that told it from the others.
    pub values: Vec<String>,
    /// Of its whole tuning.
    pub digest: Digest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playtest {
    pub id: PlaytestId,
    pub plan: Plan,
    /// One for each of the plan's letters.
    pub candidates: Vec<Candidate>,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub who: String,
    /// Places among the candidates, in the order in which they were shown.
    pub shown: Vec<usize>,
    /// A place in `shown`.
    pub picked: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayersAttempt {
    pub who: String,
    /// Its values then.
    pub qte: Qte,
    pub attempt: Attempt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub letter: Letter,
    pub chosen: Candidate,
    pub who: String,
    pub why: String,
    /// As it was when it was chosen. An older take has only its digest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuning: Option<Arc<Tuning>>,
}

impl Evidence {
    pub const MOST_PLAYTESTS: usize = 64;
    pub const MOST_ANSWERS: usize = 2000;
    pub const MOST_ATTEMPTS: usize = 500;

    pub(in crate::take) fn is_sound(&self) -> bool {
        let is_sound = |test: &Playtest| {
            test.plan.is_sound()
                && test.candidates.len() == test.plan.letters.len()
                && test.answers.len() <= Self::MOST_ANSWERS
                && test.answers.iter().all(|answer| test.plan.could_give(answer))
        };
        self.playtests.len() <= Self::MOST_PLAYTESTS
            && self.playtests.iter().all(is_sound)
            && self.attempts.iter().all(|own| own.attempt.is_possible())
    }
}

impl Plan {
    pub const MOST_ROUNDS: u32 = 50;

    pub fn new(asking: Asking, is_played: bool, rounds: u32, letters: Vec<Letter>, span: Loop) -> Self {
        Self { asking, is_played, rounds, letters, span, room: None }
    }

    pub fn in_the_room(
        asking: Asking,
        is_played: bool,
        rounds: u32,
        letters: Vec<Letter>,
        drill: Drill,
    ) -> Self {
        Self { asking, is_played, rounds, letters, span: Loop::default(), room: Some(drill) }
    }

    pub fn is_sound(&self) -> bool {
        let counts = if self.asking == Asking::OddOneOut { 2..=2 } else { 2..=Letter::ALL.len() };
        counts.contains(&self.letters.len())
            && self.letters.is_sorted_by(|a, b| a < b)
            && (1..=Self::MOST_ROUNDS).contains(&self.rounds)
            && self.span.is_possible()
            && match &self.room {
                Some(drill) => !(self.is_played && drill.is_by_a_zombie()),
                None => self.span.start < self.span.end,
            }
    }

    /// How many samples a round has.
    pub fn samples(&self) -> usize {
        if self.asking == Asking::OddOneOut { 3 } else { self.letters.len() }
    }

    pub fn could_give(&self, answer: &Answer) -> bool {
        answer.shown.len() == self.samples()
            && answer.picked < answer.shown.len()
            && answer.shown.iter().all(|&place| place < self.letters.len())
            && (0..self.letters.len()).all(|place| answer.shown.contains(&place))
    }
}

impl Candidate {
    /// Takes store these, so a value that came after a release counts only where it differs from what that meant.
    pub fn digest_of(tuning: &Tuning) -> Digest {
        let mut tree = tuning.tree();
        let mut leave_out = |family: &str, name: &Name, key: &str| {
            tree[family][name.as_str()].as_object_mut().and_then(|table| table.shift_remove(key));
        };
        for (name, sound) in &tuning.sounds {
            if sound.file.is_none() || sound.start == Some(Duration::ZERO) {
                leave_out("sounds", name, "start");
            }
        }
        for (name, model) in &tuning.models {
            let lists = [("textures", model.textures.len()), ("bones", model.bones.len())];
            lists.iter().filter(|list| list.1 == 0).for_each(|list| leave_out("models", name, list.0));
        }
        for (name, _) in tuning.attacks.iter().filter(|(_, attack)| attack.links == Links::default()) {
            leave_out("attacks", name, "links");
        }
        for button in Button::SKILLS.into_iter().filter(|&button| tuning.player.opener(button).is_none()) {
            tree["player"].as_object_mut().and_then(|table| table.shift_remove(button.word()));
        }
        if !tuning.retune.follow_qtes {
            tree["retune"].as_object_mut().and_then(|table| table.shift_remove("follow_qtes"));
        }
        Content::new(tree.to_string().into()).digest()
    }
}

impl Playtest {
    pub fn new(id: PlaytestId, plan: Plan, candidates: Vec<Candidate>) -> Self {
        Self { id, plan, candidates, answers: Vec::new() }
    }
}

impl Answer {
    /// Its place among the candidates.
    pub fn candidate(&self) -> usize {
        self.shown[self.picked]
    }

    /// Whether the pick was shown just once.
    pub fn is_the_odd_one(&self) -> bool {
        self.shown.iter().filter(|&&own| own == self.candidate()).count() == 1
    }
}

impl Decision {
    pub fn new(letter: Letter, chosen: Candidate, tuning: Arc<Tuning>) -> Self {
        Self { letter, chosen, who: String::new(), why: String::new(), tuning: Some(tuning) }
    }

    pub fn signed(self, who: String, why: &str) -> Self {
        Self { who, why: why.chars().take(super::Note::LONGEST).collect(), ..self }
    }

    /// Whether that is the very tuning that was chosen.
    pub fn is_for(&self, tuning: &Tuning) -> bool {
        match &self.tuning {
            Some(chosen) => is_alike(chosen, tuning),
            None => self.chosen.digest == Candidate::digest_of(tuning),
        }
    }
}
