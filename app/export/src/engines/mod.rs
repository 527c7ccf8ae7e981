//! A tuning, in the forms that a game's programmer can use.

mod animator;
mod changes;
mod data;
mod example;
mod gaps;
mod godot;
mod names;
mod sounds;
mod tables;
mod trimmed;
mod unity;
mod unreal;

use std::path::{Path, PathBuf};

pub use self::data::game_data;
pub use self::example::write_example;
pub use self::gaps::not_carried;
pub use self::sounds::game_sounds;
use timewright_base::failure::Failure;
use timewright_figures::Cast;
use timewright_files as files;
use timewright_files::{Kept, Kind, OwnedFolder, Ownership};

use super::Shipment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    Unity,
    Unreal,
    Godot,
    Json,
}

struct File {
    /// Its path inside the folder.
    name: String,
    bytes: Vec<u8>,
}

impl File {
    fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

pub struct Handover<'a> {
    pub title: &'a str,
    /// For [`Engine::Json`], it has caught up.
    pub shipment: &'a Shipment,
    pub cast: &'a Cast,
}

#[derive(Default)]
pub struct Handed {
    pub files: Vec<PathBuf>,
    pub kept: Vec<Kept>,
    /// What the tuning uses and the engine does not play.
    pub not_carried: Vec<String>,
}

impl Handover<'_> {
    pub fn write(&self, engine: Engine, folder: &Path) -> Result<Handed, Failure> {
        let (tuning, timeline) = (self.shipment.tuning(), &self.shipment.timeline);
        if let Some(capture) = timeline.history().capture().filter(|_| timeline.passes().is_some())
            && engine == Engine::Godot
        {
            return trimmed::write(self, capture, folder);
        }
        let (data, eases) = data::with_eases(tuning);
        let json = |name: String| File::new(name, format!("{data:#}\n"));
        let sounds = |inner: &str| sounds::files(inner, tuning, timeline.values());
        let mut all = Vec::new();
        match engine {
            Engine::Json => all.push(tables::frames(timeline.history())),
            Engine::Unity => {
                all.extend(unity::files(&data, &eases, folder));
                all.extend(sounds("Resources/Timewright")?);
            }
            Engine::Godot => {
                all.extend(godot::files(&eases));
                all.extend(sounds(&format!("{}/sounds", godot::ADDON))?);
                all.push(json(format!("{}/tuning.json", godot::ADDON)));
            }
            Engine::Unreal => all.extend(unreal::files(tuning, &data, &eases)),
        }
        all.push(json("tuning.json".into()));
        let not_carried = not_carried(engine, tuning);
        let page =
            [changes::page(self), animator::section(self.cast, tuning), changes::gaps(&not_carried)].concat();
        all.push(File::new(changes::FILE, page));
        Ok(Handed { not_carried, ..write_all(all, engine, folder)? })
    }
}

/// A game's own file stops the export. One of ours that was edited is kept beside the new one.
fn write_all(all: Vec<File>, engine: Engine, folder: &Path) -> Result<Handed, Failure> {
    let by = format!("{engine:?}").to_lowercase();
    let mut owned = OwnedFolder::open(folder, &by)?;
    // An export from before manifests cannot show which of its files were edited, so all that differ are kept.
    let is_unlisted =
        !owned.has_manifest() && Kind::Marked(changes::LEGEND).describes(&folder.join(changes::FILE));
    let mut handed = Handed::default();
    for File { name, bytes } in all {
        match owned.ownership(&name, Some(&bytes))? {
            Ownership::Free | Ownership::Ours => {}
            Ownership::Foreign if !is_unlisted => {
                return Err(files::occupied(&folder.join(name), "was not written by Timewright"));
            }
            Ownership::Edited | Ownership::Foreign => handed.kept.push(owned.keep_beside(&name)?),
        }
        handed.files.push(owned.add(&name, &bytes)?);
    }
    handed.files.push(owned.commit()?);
    Ok(handed)
}

/// In letters that every file system and language takes.
fn file_stem(name: &str) -> String {
    let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' };
    name.chars().map(safe).take(100).collect()
}
