//! The panels of a Godot project that the studio has opened.

pub mod bar;
pub mod write_back;
