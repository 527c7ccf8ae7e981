//! A take is a tuning plus a journal. Playing it once builds a history, in which any moment can be found.

mod answers;
mod content;
mod delays;
mod feed;
mod file;
mod following;
mod game_timeline;
mod held;
mod history;
mod inputs;
mod journal;
mod keyframes;
mod moving;
mod overtime;
mod passes;
mod performer;
mod review;
mod timeline;
mod values;

pub use content::{Content, Digest, ModelFile};
pub use feed::{Feed, GameFrame, News, Overflow};
pub use file::{Take, TakeError};
pub use history::History;
pub use inputs::{InputId, Inputs, PlacedInput, Repair};
pub use passes::{Pass, Passes, Performance};
pub use review::attempt::Attempt;
pub use review::evidence::{
    Answer, Asking, Candidate, Decision, Evidence, Plan, PlayersAttempt, Playtest, PlaytestId,
};
pub use review::note::{Note, NoteId, Reply};
pub use review::reference::{Freeze, Hit, Reference, Sample, Still, Sureness, Swell};
pub use review::succession::Lineage;
pub use review::variant::{Letter, Variant, Variants};
pub use review::{Branch, Loop, Review, Viewpoint};
pub use timeline::Timeline;
pub use values::Values;
