//! The commands for blind tests, attempts at QTEs, and the decision.

use serde::{Deserialize, Serialize};
use timewright_base::failure::Failure;
use timewright_sim::take::{Answer, Attempt, Letter, Plan, PlaytestId};

use crate::Studio;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EvidenceCommand {
    /// Everyone in the review is asked to take it.
    Start(PlaytestId, Plan),
    /// `player` counts those who take turns at one machine, from 1.
    Answer { test: PlaytestId, player: u32, shown: Vec<usize>, picked: usize },
    /// Under that variant, or else the played one.
    Attempt(Attempt, Option<Letter>),
    /// A variant and why, or none after all.
    Choose(Option<(Letter, String)>),
    /// The chosen variant's edits since then become part of the decision.
    Approve,
}

impl EvidenceCommand {
    pub fn start(plan: Plan) -> Self {
        Self::Start(PlaytestId(timewright_net::review::random()), plan)
    }
}

pub(crate) fn handle(studio: &mut Studio, command: EvidenceCommand) -> Result<(), Failure> {
    let who = studio.authors_name();
    match command {
        EvidenceCommand::Start(id, plan) => {
            studio.change(|document| document.add_playtest(id, plan))?;
            studio.invite_to_test(id)
        }
        EvidenceCommand::Answer { test, player, shown, picked } => {
            let who = if player > 1 { format!("{who} ({player})") } else { who };
            studio.change(|document| document.add_answer(test, Answer { who, shown, picked }))
        }
        EvidenceCommand::Attempt(attempt, variant) => {
            studio.change(|document| document.add_attempt(who, attempt, variant));
            Ok(())
        }
        EvidenceCommand::Approve => {
            studio.change(|document| document.approve_edits(who));
            Ok(())
        }
        EvidenceCommand::Choose(choice) => studio.change(|document| document.decide(who, choice)),
    }
}
