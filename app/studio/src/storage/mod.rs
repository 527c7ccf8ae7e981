//! Opening, saving, recovering and exporting.

pub mod commands;
pub mod export;
pub mod home;
pub mod recovery;
mod reload;
