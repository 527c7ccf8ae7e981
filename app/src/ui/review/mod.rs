//! The inspector's pages about the take: A against B, a QTE's odds, findings and branches.

pub mod branches;
pub mod compare;
pub mod findings;
mod heat_map;
mod job;
pub mod odds;
