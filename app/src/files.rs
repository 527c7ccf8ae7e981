//! Opening tunings, takes and presets, and saving without ever leaving half a file.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use timewright_assets::{PRESETS, Preset};
use timewright_sim::take::{Take, Timeline};
use timewright_sim::tuning::{self, Edit, Tuning};

use crate::failure::Failure;

/// Something opened, and where it came from.
pub struct Opened {
    pub timeline: Timeline,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub title: String,
    /// Where Save writes the tuning.
    pub path: Option<PathBuf>,
    /// The tuning's text, whose comments and order a save keeps.
    pub text: String,
    /// What that text, or the take, holds.
    pub tuning: Tuning,
    pub is_take: bool,
}

impl Opened {
    pub fn defaults() -> Self {
        Self::of(Tuning::default(), "Untitled".into(), None, String::new())
    }

    pub fn preset(preset: &Preset) -> Result<Self, Failure> {
        let tuning = read_tuning(preset.text, preset.name)?;
        Ok(Self::of(tuning, preset.title.into(), None, preset.text.into()))
    }

    /// A file if there is one at `path`, and otherwise the preset of that name.
    pub fn named(path: &Path) -> Result<Self, Failure> {
        match PRESETS.iter().find(|preset| path.as_os_str().eq_ignore_ascii_case(preset.name)) {
            Some(preset) if !path.is_file() => Self::preset(preset),
            None if path.extension().is_none() && !path.exists() => {
                let names = PRESETS.iter().map(|preset| preset.name).collect::<Vec<_>>().join(", ");
                Err(Failure::Other(format!(
                    "there is no file or preset `{}`. The presets are: {names}",
                    path.display()
                )))
            }
            _ => Self::file(path),
        }
    }

    pub fn file(path: &Path) -> Result<Self, Failure> {
        let bytes = read_bounded(path)?;
        if Take::is_marked(&bytes) || has_extension(path, "take") {
            let take =
                Take::from_bytes(&bytes).map_err(|source| Failure::Take { path: path.into(), source })?;
            let timeline = Timeline::open(take);
            let tuning = timeline.values().last()?;
            let origin =
                Origin { title: title_of(path), path: None, text: String::new(), tuning, is_take: true };
            return Ok(Self { timeline, origin });
        }
        let refuse = |cause| Err(Failure::Other(format!("{}: {cause}", path.display())));
        if bytes.len() > tuning::MOST_BYTES {
            return refuse("this tuning is past the limit of 4 MB");
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            return refuse(
                "this is not a take, nor text in UTF-8 or UTF-16; if it is a tuning, save it as UTF-8",
            );
        }
        Ok(Self::of(
            read_tuning(&text, path.display())?,
            title_of(path),
            Some(path.into()),
            text.into_owned(),
        ))
    }

    fn of(tuning: Tuning, title: String, path: Option<PathBuf>, text: String) -> Self {
        Self {
            timeline: Timeline::new(tuning.clone()),
            origin: Origin { title, path, text, tuning, is_take: false },
        }
    }

    /// With `--set` applied from the start.
    pub fn with(mut self, settings: &[Edit]) -> Result<Self, Failure> {
        if !settings.is_empty() {
            let values = self.timeline.values().edited_from_start(settings);
            self.timeline
                .retune(values.map_err(|problem| Failure::Tuning { origin: "--set".into(), problem })?);
        }
        Ok(self)
    }
}

fn read_tuning(text: &str, origin: impl ToString) -> Result<Tuning, Failure> {
    Tuning::from_toml(text).map_err(|problem| Failure::Tuning { origin: origin.to_string(), problem })
}

/// Reads one byte past the limit for the file's kind, and no more.
fn read_bounded(path: &Path) -> Result<Vec<u8>, Failure> {
    let read = || {
        let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        (&file).take(tuning::MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if Take::is_marked(&bytes) {
            file.take(Take::MOST_BYTES as u64).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().map_err(|source| Failure::File { verb: "read", path: path.into(), source })
}

pub fn title_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Replaces the file whole, or leaves the old one as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let write = || {
        // Through a link, the file to replace is the one it points to.
        let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if std::fs::metadata(&target).is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(std::io::Error::other("it is read-only, or not a plain file"));
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|source| Failure::File { verb: "write", path: path.into(), source })
}
