//! What is computed about a take: its outcomes, a QTE's odds, frame data, and findings about feel.
//! The rules of `sim` hold here too.

mod feel;
mod findings;
mod flashes;
mod frame_data;
mod motions;
mod odds;
mod outcomes;
mod score;
mod tally;
#[cfg(test)]
mod tests;

pub use feel::{Feel, Measure};
pub use findings::{Finding, FindingKind, estimated_flashing, findings, findings_within};
pub use frame_data::{FrameData, frame_data};
pub use motions::{Jump, Motion, Movement};
pub use odds::{Knob, Odds, Players, Trial};
pub use outcomes::{AttackTimes, FollowingCost, Outcomes, first_differing_event};
pub use score::Outcome;
pub use tally::Tally;
