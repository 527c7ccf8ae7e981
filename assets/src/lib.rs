//! Timewright's presets, embedded so that an installed binary needs no files beside it.

#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// What to type on the command line.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// A tuning, as TOML.
    pub text: &'static str,
}

pub const DEMO: &Preset = &PRESETS[0];

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "demo",
        title: "Demo",
        about: "Bullet time, two pads that start a QTE, and a story beat.",
        text: include_str!("../presets/demo.toml"),
    },
    Preset {
        name: "layers",
        title: "Clashing layers",
        about: "Scripted requests that overrule and multiply each other. Scrub through them.",
        text: include_str!("../presets/layers.toml"),
    },
];
