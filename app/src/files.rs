//! Opening tunings, takes and presets, and saving without ever leaving half a file.

use std::io::Read;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use timewright_assets::{PRESETS, Preset};
use timewright_sim::arena::Grid;
use timewright_sim::take::{Review, Take, Timeline, Values};
use timewright_sim::tuning::{self, Edit, Key, Tuning};

use crate::failure::Failure;
use crate::maps::{self, Level};

const MOST_SOUND_BYTES: usize = 8 << 20;

/// Something opened, and where it came from.
pub struct Opened {
    pub timeline: Timeline,
    pub origin: Origin,
    pub review: Review,
    pub remark: Option<String>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Origin {
    pub title: String,
    /// Where Save writes: the take if it is one, and otherwise the tuning.
    pub path: Option<PathBuf>,
    /// What the files that the tuning names are relative to.
    pub folder: PathBuf,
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
        if maps::EXTENSIONS.iter().any(|extension| has_extension(path, extension)) {
            let mut opened = Self::of(Tuning::default(), title_of(path), None, String::new());
            opened.origin.folder = folder_of(path);
            let mut opened =
                opened.with(&[Edit { key: Key::of(&["arena", "map"]), value: title_of(path).into() }])?;
            opened.origin.tuning = opened.timeline.values().last()?;
            return Ok(opened);
        }
        let bytes = read_bounded(path, tuning::MOST_BYTES)?;
        if Take::is_marked(&bytes) || has_extension(path, "take") {
            let mut take =
                Take::from_bytes(&bytes).map_err(|source| Failure::Take { path: path.into(), source })?;
            let (review, timeline) = (std::mem::take(&mut take.review), Timeline::open(take));
            let tuning = timeline.values().last()?;
            let origin = Origin {
                title: title_of(path),
                path: Some(path.into()),
                text: String::new(),
                tuning,
                folder: folder_of(path),
                is_take: true,
            };
            return Ok(Self { timeline, origin, review, remark: None });
        }
        let text = decode(path, &bytes, tuning::MOST_BYTES, "tuning")?;
        let mut opened =
            Self::of(read_tuning(&text, path.display())?, title_of(path), Some(path.into()), text);
        let mut values = opened.timeline.values().clone();
        opened.remark = load_named_files(&mut values, &opened.origin.folder)?;
        opened.timeline.retune(values);
        Ok(opened)
    }

    fn of(tuning: Tuning, title: String, path: Option<PathBuf>, text: String) -> Self {
        let (timeline, folder) =
            (Timeline::new(tuning.clone()), path.as_deref().map(folder_of).unwrap_or_default());
        Self {
            timeline,
            origin: Origin { title, path, folder, text, tuning, is_take: false },
            review: Review::default(),
            remark: None,
        }
    }

    /// With `--set` applied from the start.
    pub fn with(mut self, settings: &[Edit]) -> Result<Self, Failure> {
        if !settings.is_empty() {
            let values = self.timeline.values().edited_from_start(settings);
            let mut values = values.map_err(|problem| Failure::Tuning { origin: "--set".into(), problem })?;
            if values.missing_map().is_some() {
                self.remark = None;
            }
            self.remark = load_named_files(&mut values, &self.origin.folder)?.or(self.remark);
            self.timeline.retune(values);
        }
        Ok(self)
    }
}

pub fn read_tuning(text: &str, origin: impl ToString) -> Result<Tuning, Failure> {
    Tuning::from_toml(text).map_err(|problem| Failure::Tuning { origin: origin.to_string(), problem })
}

/// Reads the map and the sounds that the tuning names and the values do not hold yet. Gives any remark
/// about the map.
pub fn load_named_files(values: &mut Values, folder: &Path) -> Result<Option<String>, Failure> {
    let mut remark = None;
    if let Some(name) = values.missing_map() {
        let level = read_map(&beside(folder, &name), &values.first().arena)?;
        values.set_map(level.grid);
        remark = level.remark;
    }
    while let Some(name) = values.missing_sound() {
        let path = beside(folder, &name);
        let wav = read_bounded(&path, MOST_SOUND_BYTES)?;
        refuse_size(&path, &wav, MOST_SOUND_BYTES, "sound")?;
        crate::sound::decode(&wav).map_err(|cause| {
            refusal(&path, format!("this is not a WAV file that can be played ({cause})"))
        })?;
        values.add_sound(name, wav);
    }
    Ok(remark)
}

pub fn read_map(path: &Path, arena: &tuning::Arena) -> Result<Level, Failure> {
    let (text, extension) = (
        read_text(path, Grid::MOST_MAP_BYTES, "map")?,
        path.extension().unwrap_or_default().to_string_lossy(),
    );
    let level = maps::read(&text, &extension, arena.wall_layer.as_ref().map(|name| name.as_str()))
        .map_err(|cause| refusal(path, cause))?;
    Ok(Level { remark: level.remark.map(|remark| format!("{}: {remark}", title_of(path))), ..level })
}

fn refusal(path: &Path, cause: String) -> Failure {
    Failure::Other(format!("{}: {cause}", path.display()))
}

fn refuse_size(path: &Path, bytes: &[u8], most: usize, noun: &str) -> Result<(), Failure> {
    if bytes.len() > most {
        return Err(refusal(path, format!("this {noun} is past the limit of {} MB", most >> 20)));
    }
    Ok(())
}

pub fn read_text(path: &Path, most: usize, noun: &str) -> Result<String, Failure> {
    decode(path, &read_bounded(path, most)?, most, noun)
}

fn decode(path: &Path, bytes: &[u8], most: usize, noun: &str) -> Result<String, Failure> {
    refuse_size(path, bytes, most, noun)?;
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(refusal(
            path,
            format!("this is not text in UTF-8 or UTF-16; if it is a {noun}, save it as UTF-8"),
        )),
    }
}

/// A file that a tuning names. Tunings travel between systems, so a backslash parts folders everywhere.
pub fn beside(folder: &Path, name: &tuning::Name) -> PathBuf {
    folder.join(name.as_str().replace('\\', "/"))
}

pub fn folder_of(path: &Path) -> PathBuf {
    path.parent().map(Into::into).unwrap_or_default()
}

/// Reads one byte past `most`, or past a take's own limit, and no more.
fn read_bounded(path: &Path, most: usize) -> Result<Vec<u8>, Failure> {
    let read = || {
        let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        (&file).take(most as u64 + 1).read_to_end(&mut bytes)?;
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

pub fn cannot_write(path: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |source| Failure::File { verb: "write", path: path.into(), source }
}

pub fn make_folder(path: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(path).map_err(|source| Failure::File { verb: "make", path: path.into(), source })
}

/// Replaces the file whole, or leaves the old one as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    save_from(path, bytes)
}

pub fn save_take(path: &Path, take: &Take) -> Result<(), Failure> {
    save(path, &take.to_bytes().map_err(|source| Failure::Take { path: path.into(), source })?)
}

pub fn save_from(path: &Path, mut contents: impl Read) -> Result<(), Failure> {
    let mut file = replacement_for(path)?;
    std::io::copy(&mut contents, &mut file).and_then(|_| file.commit()).map_err(cannot_write(path))
}

/// So that long work is not done for a file that cannot be written.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    replacement_for(path).map(drop)
}

fn replacement_for(path: &Path) -> Result<AtomicWriteFile, Failure> {
    // Through a link, the file to replace is the one it points to.
    let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if std::fs::metadata(&target).is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(cannot_write(path)(std::io::Error::other("it is read-only, or not a plain file")));
    }
    AtomicWriteFile::open(target).map_err(cannot_write(path))
}
