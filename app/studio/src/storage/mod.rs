//! Opening, saving, recovering and exporting.

mod export;
mod files;
pub mod home;
pub mod recovery;
mod reload;
