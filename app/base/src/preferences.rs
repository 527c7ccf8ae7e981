//! What the studio remembers about its user. None of it is part of a tuning or a take.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const MOST_RECENT: usize = 10;

/// What is laid over the picture in a presentation or a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    Buttons,
    Scale,
    Effects,
    Frames,
    Edits,
    Notes,
}

impl Overlay {
    pub const ALL_BUT_NOTES: [Self; 5] =
        [Self::Buttons, Self::Scale, Self::Effects, Self::Frames, Self::Edits];
    pub const ALL: [(Self, &str); 6] = [
        (Self::Buttons, "Buttons pressed"),
        (Self::Scale, "The scale and its curve"),
        (Self::Effects, "Active effects"),
        (Self::Frames, "Frame counter"),
        (Self::Edits, "A toast for each edit"),
        (Self::Notes, "Notes as captions"),
    ];
}

/// What is toned down for the one who watches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct Comfort {
    /// Tone down lightning and hit flashes
    #[arg(long)]
    pub reduced_flash: bool,
    /// Leave out what shakes, zooms, turns or smears the picture
    #[arg(long)]
    pub reduced_motion: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub ui_scale: f32,
    #[serde(flatten)]
    pub comfort: Comfort,
    pub hidden_overlays: Vec<Overlay>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// The first launch's card has been put away.
    pub was_welcomed: bool,
    /// What notes and answers are signed with. It may be empty.
    pub name: String,
    /// The Godot that was chosen, where none was found.
    pub godot: Option<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            ui_scale: 1.0,
            comfort: Comfort::default(),
            hidden_overlays: Vec::new(),
            recent: Vec::new(),
            was_welcomed: false,
            name: String::new(),
            godot: None,
        }
    }
}

impl Preferences {
    pub const UI_SCALES: [f32; 7] = [0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0];

    pub fn ui_scale(&self) -> f32 {
        self.ui_scale.clamp(Self::UI_SCALES[0], Self::UI_SCALES[Self::UI_SCALES.len() - 1])
    }

    /// The login, until another is given.
    pub fn name(&self) -> String {
        let login = || std::env::var(if cfg!(windows) { "USERNAME" } else { "USER" }).unwrap_or_default();
        if self.name.trim().is_empty() { login() } else { self.name.clone() }
    }

    pub fn note_recent(&mut self, path: &Path) {
        // JSON cannot hold a path that is not Unicode.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(MOST_RECENT);
        }
    }
}

/// Each platform's own places.
pub struct Folders {
    pub settings: PathBuf,
    pub recovery: PathBuf,
}

impl Folders {
    pub fn usual() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "Timewright")?;
        Some(Self {
            settings: folders.config_dir().into(),
            recovery: folders.data_local_dir().join("recovery"),
        })
    }
}
