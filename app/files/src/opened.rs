//! Opening a tuning, a take, a map, a model or a preset.

use std::path::{Path, PathBuf};

use timewright_assets::{PRESETS, Preset};
use timewright_base::decision;
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_figures::Cast;
use timewright_sim::take::{Content, Digest, Letter, Review, Take, Timeline, Variant};
use timewright_sim::tuning::{self, Edit, Key, Tuning};

use super::named::refuse_foreign_level;
use super::read::{decode, read_bounded, read_file_or_pipe};
use super::{Version, folder_of, has_extension, load_named_files, maps, models, title_of};

/// Something opened, and where it came from.
pub struct Opened {
    pub timeline: Timeline,
    pub origin: Origin,
    pub review: Review,
    /// A take's own, or else the tuning as it was before `--set`.
    pub baseline: Variant,
    pub remark: Option<String>,
    /// Its models are not read as it is opened, since that can be slow.
    pub cast: Cast,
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
    #[serde(with = "as_a_tree")]
    pub tuning: Tuning,
    pub is_take: bool,
    /// The take's file, as it was last read or written here.
    #[serde(default)]
    pub version: Option<Version>,
}

/// So that the code which reads and writes every value is not compiled once more.
mod as_a_tree {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use timewright_sim::tuning::{Tuning, Value};

    pub fn serialize<S: Serializer>(tuning: &Tuning, serializer: S) -> Result<S::Ok, S::Error> {
        tuning.tree().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Tuning, D::Error> {
        Tuning::from_tree(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl Opened {
    pub fn defaults() -> Self {
        Self::untitled(Tuning::default(), "Untitled".into())
    }

    /// A tuning that has no file.
    pub fn untitled(tuning: Tuning, title: String) -> Self {
        Self::of(tuning, title, None, String::new())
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
        let set = |key: &[&str], value: &str| Edit { key: Key::of(key), value: value.into() };
        if maps::EXTENSIONS.iter().any(|extension| has_extension(path, extension)) {
            return Self::around(path, &[set(&["arena", "map"], &title_of(path))]);
        } else if models::is_model(path) {
            let edits =
                [set(&["models", "hero", "file"], &title_of(path)), set(&["player", "model"], "hero")];
            return Self::around(path, &edits);
        }
        let bytes = read_file_or_pipe(path, tuning::MOST_BYTES)?;
        if Take::is_marked(&bytes) || has_extension(path, "take") {
            return Self::take(path, &bytes);
        }
        refuse_foreign_level(path, &bytes)?;
        let text = decode(path, &bytes, tuning::MOST_BYTES, "tuning")?;
        let mut opened =
            Self::of(read_tuning(&text, path.display())?, title_of(path), Some(path.into()), text);
        let mut values = opened.timeline.values().clone();
        opened.remark = load_named_files(&mut values, &opened.origin.folder)?;
        opened.baseline.borrow_files(&values);
        opened.timeline.retune(values);
        Ok(opened)
    }

    /// The studio's own copy against a crash, whose contents `fetch` has. `origin` is that of the work.
    pub fn recovered(
        path: &Path,
        origin: Option<Origin>,
        fetch: impl FnMut(Digest) -> Option<Content>,
    ) -> Result<Self, Failure> {
        let take = Take::from_bytes_apart(&read_bounded(path, tuning::MOST_BYTES)?, fetch)
            .map_err(|source| Failure::Take { path: path.into(), source })?;
        // A tuning's model that was still being read is read again.
        let take = if origin.as_ref().is_some_and(|origin| !origin.is_take) { take.trusted() } else { take };
        let opened = Self::shared(take, title_of(path))?;
        Ok(Self { origin: origin.unwrap_or(opened.origin), ..opened })
    }

    fn take(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        let mut take =
            Take::from_bytes(bytes).map_err(|source| Failure::Take { path: path.into(), source })?;
        if take.may_be_hand_made() {
            take.review.lineage = take.review.lineage.or(Version::of(bytes).map(Version::as_lineage));
        }
        let mut opened = Self::shared(take, title_of(path))?;
        opened.origin = Origin {
            path: Some(path.into()),
            folder: folder_of(path),
            version: Version::of(bytes),
            ..opened.origin
        };
        Ok(opened)
    }

    /// A take that has no file here.
    pub fn shared(mut take: Take, title: String) -> Result<Self, Failure> {
        let review = std::mem::take(&mut take.review);
        let timeline = Timeline::open(take);
        let tuning = timeline.values().last()?;
        let origin = Origin {
            title,
            path: None,
            text: String::new(),
            tuning,
            folder: PathBuf::new(),
            is_take: true,
            version: None,
        };
        let remark = super::lacking_remark(timeline.values());
        let baseline = review.baseline(timeline.values())?;
        Ok(Self { timeline, origin, review, baseline, remark, cast: Cast::default() })
    }

    /// The defaults, with edits that name the file at `path`.
    fn around(path: &Path, edits: &[Edit]) -> Result<Self, Failure> {
        let mut opened = Self::of(Tuning::default(), title_of(path), None, String::new());
        opened.origin.folder = folder_of(path);
        let mut opened = opened.with(edits)?;
        opened.origin.tuning = opened.timeline.values().last()?;
        opened.baseline = Variant::new(opened.timeline.values())?;
        Ok(opened)
    }

    /// Reads its models, and waits for that. Gives what is amiss with them, and with its sounds.
    pub fn read_models(&mut self) -> Result<Vec<String>, Failure> {
        let mut remarks = models::complete(&mut self.cast, &mut self.timeline, &self.origin.folder)?;
        remarks
            .extend(self.cast.remarks(self.timeline.values().first()).into_iter().map(|(_, remark)| remark));
        remarks.extend(super::sounds::muted(self.timeline.values()));
        self.baseline.borrow_files(self.timeline.values());
        // `--set` may have given it another model, perhaps since its own is missing.
        for path in self.baseline.missing_models().filter(|path| self.timeline.values().may_read(path)) {
            let loaded = models::load(&super::beside(&self.origin.folder, path), None, &Progress::start());
            self.cast.set(path.clone(), loaded.ok());
        }
        self.baseline.hand_in_models(|path| self.cast.loaded(path).map(|loaded| &loaded.file));
        Ok(remarks)
    }

    /// With that variant as the played one, or else the chosen one.
    pub fn playing(mut self, side: Option<Letter>) -> Result<Self, Failure> {
        let mut variants = self.review.variants.clone();
        let shipped = side.or(decision::shipped(&variants, self.review.evidence.decision.as_ref()));
        if let Some(letter) =
            side.filter(|&letter| variants.played() != Some(letter) && variants.get(letter).is_none())
        {
            let lacking = variants.played().map_or("A and B".into(), |_| format!("variant {letter}"));
            return Err(Failure::Other(format!("{} has no {lacking}", self.origin.title)));
        }
        let outgoing = Variant::new(self.timeline.values())?;
        if let Some(chosen) = shipped.and_then(|letter| variants.play(letter, outgoing)) {
            self.timeline.retune(self.timeline.values().under(&chosen)?);
            self.review.variants = variants;
            self.remark = super::lacking_remark(self.timeline.values());
        }
        Ok(self)
    }

    pub fn to_take(&self) -> Take {
        let mut take = self.timeline.to_take();
        take.review = self.review.clone();
        take.review.baseline = Some(self.baseline.clone());
        take
    }

    fn of(tuning: Tuning, title: String, path: Option<PathBuf>, text: String) -> Self {
        let timeline = Timeline::new(tuning.clone());
        let folder = path.as_deref().map(folder_of).unwrap_or_default();
        Self {
            baseline: Variant::holding(timeline.values().first().clone(), timeline.values()),
            timeline,
            origin: Origin { title, path, folder, text, tuning, is_take: false, version: None },
            review: Review::default(),
            remark: None,
            cast: Cast::default(),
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
