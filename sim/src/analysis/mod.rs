//! What is computed about a take: how two differ, a QTE's odds, and findings about feel.

mod compare;
mod feel;
mod findings;
mod flashes;
mod frame_data;
mod motions;
mod odds;
mod outcomes;
mod score;
mod tally;

pub use compare::{Difference, differences, first_differing_event, is_alike};
pub use feel::{Feel, Measure};
pub use findings::{Finding, FindingKind, findings, findings_within};
pub use frame_data::{FrameData, frame_data};
pub use motions::{Jump, Motion, Movement};
pub use odds::{Attempt, Knob, Odds, Players, Trial};
pub use outcomes::{AttackTimes, FollowingCost, Outcomes};
pub use score::Outcome;
pub use tally::Tally;
