//! The subcommands that draw pictures, or measure them.

pub mod filming;
pub mod matching;
pub mod measure;
pub mod render;
pub mod review;
