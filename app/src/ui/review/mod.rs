//! The inspector's pages about the take: A against B, a QTE's odds, findings, branches and notes.

pub mod branches;
pub mod compare;
pub mod findings;
mod heat_map;
mod job;
pub mod notes;
pub mod odds;
