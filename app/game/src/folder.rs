//! A project's folder, and what can be read from it without Godot.

use std::path::{Path, PathBuf};

use timewright_base::failure::Failure;
use timewright_files::{self as files, Opened};
use timewright_sim::tuning::{MOST_BYTES, Tuning};

const SETTINGS: &str = "project.godot";
const EXPORTED_TUNING: &str = "addons/timewright/tuning.json";
/// As the link cuts a game's name.
const LONGEST_NAME: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct GameFolder {
    pub path: PathBuf,
    /// What the game calls itself on the link.
    pub name: String,
}

impl GameFolder {
    /// Whether someone who opens this path means a game.
    pub fn is_meant_by(path: &Path) -> bool {
        path.is_dir() || path.file_name().is_some_and(|name| name == SETTINGS)
    }

    /// `path` is the folder, or its `project.godot`.
    pub fn at(path: &Path) -> Result<Self, Failure> {
        let folder = if path.is_file() { files::folder_of(path) } else { path.into() };
        let whole = std::path::absolute(Path::new(".").join(&folder)).unwrap_or(folder);
        if !whole.join(SETTINGS).is_file() {
            let cause = format!("this is not a Godot project: there is no {SETTINGS} in it");
            return Err(Failure::Contents { path: path.into(), cause });
        }
        let settings = files::read_text(&whole.join(SETTINGS), MOST_BYTES, "project")?;
        let setting =
            |key: &str| settings.lines().find_map(|line| line.strip_prefix(key)?.trim().strip_prefix('='));
        if setting("config_version")
            .is_some_and(|version| version.trim().parse().is_ok_and(|own: u32| own < 5))
        {
            let cause = "this project is for Godot 3: convert it in Godot 4 first".into();
            return Err(Failure::Contents { path: path.into(), cause });
        }
        let name: String =
            setting("config/name").and_then(|name| serde_json::from_str(name).ok()).unwrap_or_default();
        let name: String = name.trim().chars().take(LONGEST_NAME).collect();
        Ok(Self { path: whole, name: if name.is_empty() { "A game".into() } else { name } })
    }

    /// The tuning that was last exported into it, or else the defaults.
    pub fn tuning(&self) -> Result<Opened, Failure> {
        let path = self.path.join(EXPORTED_TUNING);
        if !path.is_file() {
            return Ok(Opened::untitled(Tuning::default(), self.name.clone()));
        }
        let refusal = |cause: String| Failure::Contents { path: path.clone(), cause };
        let text = files::read_text(&path, 4 * MOST_BYTES, "tuning")?;
        let mut data: serde_json::Map<_, _> =
            serde_json::from_str(&text).map_err(|error| refusal(error.to_string()))?;
        // The first is worked out from the rest, and the others name files that an export does not hold.
        for table in ["playback", "arena", "models", "props", "dummies", "zombies", "cue", "crossing"] {
            data.shift_remove(table);
        }
        data.get_mut("player").and_then(|player| player.as_object_mut()?.shift_remove("model"));
        let sounds = data.get_mut("sounds").and_then(|sounds| sounds.as_object_mut()).into_iter().flatten();
        let own_files = sounds.filter_map(|(_, sound)| sound.as_object_mut()?.shift_remove("file"));
        let has_own_sounds = own_files.filter(|file| !file.is_null()).count() > 0;
        let tuning = Tuning::from_given(&data.into()).map_err(|problem| refusal(problem.to_string()))?;
        let remark =
            "Its own sounds are left out. To keep them, open its tuning's .toml first, and then the game.";
        Ok(Opened {
            remark: has_own_sounds.then(|| remark.into()),
            ..Opened::untitled(tuning, self.name.clone())
        })
    }
}
