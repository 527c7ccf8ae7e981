//! Blind tests, attempts at QTEs, and the decision.

use timewright_base::distinctions::{Distinction, Title};
use timewright_base::failure::Failure;
use timewright_sim::take::{
    Answer, Attempt, Candidate, Decision, Evidence, Letter, Plan, PlayersAttempt, Playtest, PlaytestId,
};

use super::undo::Snapshot;
use super::{Change, Document};

impl Document {
    pub fn evidence(&self) -> &Evidence {
        &self.content.evidence
    }

    fn evidence_mut(&mut self) -> &mut Evidence {
        &mut self.content.change().evidence
    }

    /// The answers and attempts that another copy of the take has gathered, and this one has not.
    pub(super) fn add_evidence(&mut self, theirs: Evidence) {
        fn add<T: PartialEq>(own: &mut Vec<T>, theirs: Vec<T>, most: usize) {
            let shared = own.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
            own.extend(theirs.into_iter().skip(shared).take(most.saturating_sub(own.len())));
        }
        let own = self.evidence_mut();
        for test in theirs.playtests {
            let has_room = own.playtests.len() < Evidence::MOST_PLAYTESTS;
            match own.playtests.iter_mut().find(|known| known.id == test.id && known.plan == test.plan) {
                Some(known) => add(&mut known.answers, test.answers, Evidence::MOST_ANSWERS),
                None => own.playtests.extend(has_room.then_some(test)),
            }
        }
        add(&mut own.attempts, theirs.attempts, Evidence::MOST_ATTEMPTS);
    }

    pub fn playtest(&self, id: PlaytestId) -> Option<&Playtest> {
        self.evidence().playtests.iter().find(|test| test.id == id)
    }

    /// These variants as they are now, each with what tells it from the others. `None` if one is not there.
    pub fn candidates(&self, letters: &[Letter]) -> Option<Vec<Candidate>> {
        let variants = self.variants();
        let tuning = |&letter: &Letter| match variants.get(letter) {
            Some(other) => Some(&*other.tuning),
            None => (variants.played() == Some(letter)).then(|| &**self.last_tuning()),
        };
        let tunings = letters.iter().map(tuning).collect::<Option<Vec<_>>>()?;
        let distinctions = Distinction::between(&tunings);
        let candidate = |(index, &letter): (usize, &Letter)| {
            let title = Title::of(letter, variants).to_string();
            let digest = Candidate::digest_of(tunings[index]);
            Candidate {
                title,
                values: timewright_base::words::at_most(8, Distinction::lines(&distinctions, index)),
                digest,
            }
        };
        Some(letters.iter().enumerate().map(candidate).collect())
    }

    /// Whether the variants are still the ones that it was made of.
    pub fn can_take(&self, test: &Playtest) -> bool {
        let digests = |all: &[Candidate]| Vec::from_iter(all.iter().map(|own| own.digest));
        let now = self.candidates(&test.plan.letters).filter(|_| self.why_not_blind(&test.plan).is_none());
        now.is_some_and(|now| digests(&now) == digests(&test.candidates))
    }

    fn why_not_blind(&self, plan: &Plan) -> Option<&'static str> {
        match self.timeline().passes() {
            _ if plan.room.is_some() => None,
            Some(_) => plan.is_played.then_some("a game is played only in its own window, so its variants can only be watched"),
            None => self.history().capture().map(|_| "a linked game's take has one picture of each moment, so every sample would look the same"),
        }
    }

    /// One that nobody answered makes way for it.
    pub(crate) fn add_playtest(&mut self, id: PlaytestId, plan: Plan) -> Result<(), Failure> {
        let is_new = plan.is_sound() && self.playtest(id).is_none();
        let candidates = self
            .candidates(&plan.letters)
            .filter(|_| is_new)
            .ok_or_else(|| Failure::other("a blind test needs two or more variants, and a loop"))?;
        if let Some(cause) = self.why_not_blind(&plan) {
            return Err(Failure::other(cause));
        }
        let tests = &mut self.evidence_mut().playtests;
        tests.retain(|test| !test.answers.is_empty());
        if tests.len() >= Evidence::MOST_PLAYTESTS {
            return Err(Failure::other(format!("a take holds {} blind tests", Evidence::MOST_PLAYTESTS)));
        }
        tests.push(Playtest::new(id, plan, candidates));
        Ok(())
    }

    pub(crate) fn add_answer(&mut self, id: PlaytestId, answer: Answer) -> Result<(), Failure> {
        let tests = &mut self.evidence_mut().playtests;
        let test = tests.iter_mut().find(|test| test.id == id && test.plan.could_give(&answer));
        let test = test.ok_or_else(|| Failure::other("that blind test has made way for another"))?;
        if test.answers.len() >= Evidence::MOST_ANSWERS {
            return Err(Failure::other(format!("a blind test holds {} answers", Evidence::MOST_ANSWERS)));
        }
        test.answers.push(answer);
        Ok(())
    }

    /// Under the values of that variant, or else the played ones. The oldest make way.
    pub(crate) fn add_attempt(&mut self, who: String, attempt: Attempt, variant: Option<Letter>) {
        let tuning = variant
            .and_then(|letter| self.variants().get(letter))
            .map_or(self.last_tuning(), |other| &other.tuning);
        let Some(qte) = tuning.qte.get(&attempt.name).filter(|_| attempt.is_possible()).cloned() else {
            return;
        };
        let attempts = &mut self.evidence_mut().attempts;
        attempts.drain(..(attempts.len() + 1).saturating_sub(Evidence::MOST_ATTEMPTS));
        attempts.push(PlayersAttempt { who, qte, attempt });
    }

    /// Chooses the chosen variant again, as it is now, for the same reason.
    pub(crate) fn approve_edits(&mut self, who: String) {
        let Some((letter, old)) = self.chosen_letter().zip(self.evidence().decision.clone()) else { return };
        let tuning = self.variant(letter).tuning;
        let alone = || Candidate {
            title: old.chosen.title.clone(),
            values: Vec::new(),
            digest: Candidate::digest_of(&tuning),
        };
        let now =
            Decision::new(letter, self.candidate(letter).unwrap_or_else(alone), tuning).signed(who, &old.why);
        self.evidence_mut().decision = Some(now);
        self.push_step(Change::Approve, Snapshot { decision: Some(Some(old)), ..Snapshot::default() });
    }

    /// Among all the variants.
    fn candidate(&self, letter: Letter) -> Option<Candidate> {
        let letters: Vec<_> = self.variants().letters().collect();
        let place = letters.iter().position(|&own| own == letter)?;
        Some(self.candidates(&letters)?.swap_remove(place))
    }

    pub(crate) fn decide(&mut self, who: String, choice: Option<(Letter, String)>) -> Result<(), Failure> {
        let decision = |(letter, why): (Letter, String)| {
            let now = self
                .candidate(letter)
                .map(|chosen| Decision::new(letter, chosen, self.variant(letter).tuning));
            // Writing its reason does not choose again, and can be done once the other variants have been dropped.
            let made = self.evidence().decision.clone().filter(|own| own.letter == letter).or(now);
            Ok::<_, Failure>(
                made.ok_or_else(|| Failure::other(format!("there is no variant {letter}")))?
                    .signed(who, &why),
            )
        };
        let decision = choice.map(decision).transpose()?;
        let change = decision.as_ref().map_or(Change::Reopen, |own| Change::Choose(own.letter));
        let before = std::mem::replace(&mut self.evidence_mut().decision, decision);
        self.push_step(change, Snapshot { decision: Some(before), ..Snapshot::default() });
        Ok(())
    }
}
