//! Which of a take's tunings is handed over, and what is said about that.

use timewright_base::changes::{Change, changes};
use timewright_base::decision;
use timewright_base::failure::Failure;
use timewright_playback::replay_under;
use timewright_sim::take::{Decision, Letter, Review, Timeline};
use timewright_sim::tuning::Tuning;

pub struct Shipment {
    /// The take's performance under that whole tuning. It has yet to catch up.
    pub timeline: Timeline,
    /// `None` where there are no variants.
    pub side: Option<Letter>,
    /// What its changes are listed from, and what to call that.
    pub old: (String, Tuning),
    decision: Option<Decision>,
    /// The chosen variant is still in the take.
    has_chosen: bool,
}

impl Shipment {
    /// Of `side`, which it has, or else the chosen variant, or else the played one.
    pub fn new(played: &Timeline, review: &Review, side: Option<Letter>) -> Result<Self, Failure> {
        let (variants, decision) = (review.variants.clone(), review.evidence.decision.clone());
        let side = side.or(decision::shipped(&variants, decision.as_ref()));
        let timeline = match side.and_then(|letter| variants.get(letter)) {
            Some(variant) => replay_under(played, variant)?,
            None => played.retuned(played.values().whole()?),
        };
        let own = played.values().last()?;
        let has_chosen =
            decision.as_ref().is_some_and(|made| decision::chosen_tuning(made, &variants, &own).is_some());
        let baseline = Tuning::clone(&review.baseline(played.values())?.tuning);
        Ok(Self { timeline, side, old: ("the baseline".into(), baseline), decision, has_chosen })
    }

    pub fn tuning(&self) -> &Tuning {
        self.timeline.values().first()
    }

    pub fn changes(&self) -> Vec<Change> {
        changes(&self.timeline.as_played(&self.old.1), &self.timeline.as_played(self.tuning()))
    }

    /// The decision, if this is the variant that it chose.
    fn own_decision(&self) -> Option<&Decision> {
        self.decision.as_ref().filter(|made| self.side.is_none_or(|side| side == made.letter))
    }

    /// `None` unless it is the chosen variant.
    pub fn is_edited_since_chosen(&self) -> Option<bool> {
        self.own_decision().map(|made| !made.is_for(self.tuning()))
    }

    /// Why this may not be what was decided on.
    pub fn caveat(&self) -> Option<String> {
        match (self.own_decision(), self.has_chosen) {
            (Some(made), _) => decision::caveat(made, Some(self.tuning())),
            (None, true) => Some(format!("The one that was chosen is {}.", self.decision.as_ref()?.letter)),
            (None, false) => decision::caveat(self.decision.as_ref()?, None),
        }
    }

    /// As in "side C, the one that was chosen".
    pub fn title(&self) -> String {
        match (self.own_decision(), self.side) {
            (Some(made), _) => format!("side {}, the one that was chosen", made.letter),
            (None, Some(side)) => format!("side {side}"),
            (None, None) => "the only tuning, with no A and B".into(),
        }
    }
}
