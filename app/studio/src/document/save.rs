//! The document and its file: saving it, and taking up another program's saves.

use std::path::{Path, PathBuf};

use timewright_base::failure::Failure;
use timewright_files::{self as files, Kept, Kind, Opened, Origin, SavedTake, Version};
use timewright_sim::tuning::{MOST_BYTES, Retune, Tuning};
use timewright_sim::world::Rules;

use super::unsaved::Saved;
use super::{Change, Document, EditsApply, Outlook};

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Document {
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn title(&self) -> &str {
        &self.origin.title
    }

    /// Whether Save writes the take, and not the tuning.
    pub fn is_take(&self) -> bool {
        self.origin.is_take
    }

    /// Whether the take was recorded before game steps.
    pub fn can_carry_over(&self) -> bool {
        self.timeline().values().rules() == Rules::Format1
    }

    /// A copy in game steps, with no file of its own. Its other branches stay as they were recorded.
    pub(crate) fn carried_over(&self, outlook: Outlook) -> Result<Opened, Failure> {
        let timeline = self.timeline().carried_over()?;
        let mut review = self.to_take(outlook).review;
        let mut baseline = self.baseline().clone();
        for edit in Retune::following() {
            baseline = baseline.edited(&edit, timeline.values())?;
            review.variants = review.variants.edited(&edit, timeline.values())?;
        }
        let title = format!("{} in game steps", self.title().trim_end_matches(".take"));
        let origin = Origin {
            title,
            path: None,
            tuning: timeline.values().last()?,
            version: None,
            ..self.origin.clone()
        };
        Ok(Opened { timeline, origin, review, baseline, remark: None, cast: Default::default() })
    }

    pub(crate) fn save_tuning(&mut self, path: &Path) -> Result<(), Failure> {
        refuse_extension(path, "take", "tuning")?;
        Kind::Tuning.check_replaceable(path)?;
        let folder = files::folder_of(path);
        let is_own_file = self.origin.path.as_deref() == Some(path);
        let theirs = if is_own_file { None } else { files::read_text(path, MOST_BYTES, "tuning").ok() };
        let there = theirs.as_ref().and_then(|text| Tuning::from_toml(text).ok());
        self.refuse_to_strand_files(&folder, there.as_ref())?;
        self.move_to(&folder, there.as_ref())?;
        // Another tuning that is saved over keeps its own comments and order.
        let text = if let Some(theirs) = theirs
            && let Ok(patched) = self.last_tuning().to_toml(&theirs)
        {
            patched
        } else {
            self.last_tuning().to_toml(&self.origin.text)?
        };
        // A byte-order mark that went missing would show as a changed first line.
        let is_marked = std::fs::read(path).is_ok_and(|old| old.starts_with(BYTE_ORDER_MARK.as_bytes()));
        let mark = if is_marked { BYTE_ORDER_MARK } else { "" };
        files::save(path, [mark, &text].concat().as_bytes())?;
        self.origin = Origin {
            title: files::title_of(path),
            path: Some(path.into()),
            text,
            tuning: Tuning::clone(self.last_tuning()),
            folder,
            is_take: false,
            version: self.origin.version,
        };
        Ok(())
    }

    /// A tuning names its files relative to itself, so it would not open from a folder that lacks them.
    fn refuse_to_strand_files(&self, folder: &Path, there: Option<&Tuning>) -> Result<(), Failure> {
        match self.last_tuning().files().find(|file| {
            !files::beside(folder, file).is_file() && self.path_from(folder, file, there).is_none()
        }) {
            Some(file) => Err(Failure::Other(format!(
                "the tuning names {file}, which is not in {}: copy it there first",
                folder.display()
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn save_take(&mut self, path: &Path, outlook: Outlook) -> Result<Option<Kept>, Failure> {
        refuse_extension(path, "toml", "take")?;
        // A tuning's file stays the document, and still lacks its changes. Anything else becomes this take.
        let becomes_it = self.is_take() || self.origin.path.is_none();
        if becomes_it {
            self.move_to(&files::folder_of(path), None)?;
        }
        let SavedTake { version, kept } =
            files::save_take(path, &self.to_take(outlook), self.origin.version)?;
        self.saved = Saved::take_of(&self.content);
        self.origin.version = version;
        if becomes_it {
            self.origin.title = files::title_of(path);
            self.origin.path = Some(path.into());
            self.origin.is_take = true;
            self.origin.tuning = Tuning::clone(self.last_tuning());
        }
        Ok(kept)
    }

    pub(crate) fn tuning_path(&self) -> Option<PathBuf> {
        self.origin.path.clone().filter(|_| !self.is_take())
    }

    /// A take holds its map, and opens no other file.
    pub(crate) fn map_path(&self) -> Option<PathBuf> {
        let map = self.last_tuning().arena.map.as_ref().filter(|_| !self.is_take())?;
        Some(files::beside(&self.origin.folder, map))
    }

    pub fn watched_files(&self) -> Vec<PathBuf> {
        self.origin.path.iter().cloned().chain(self.map_path()).collect()
    }

    /// The take's file, if another program has saved it since it was read or written here.
    pub(crate) fn changed_take_path(&self) -> Option<PathBuf> {
        let path = self.origin.path.as_ref().filter(|_| self.is_take())?;
        (Some(Version::on_disk(path)?) != self.origin.version).then(|| path.clone())
    }

    /// The next save replaces what the take's file holds now.
    pub(crate) fn overrule_file(&mut self) {
        self.origin.version = self.origin.path.as_deref().and_then(Version::on_disk);
        self.note_held_by_no_file();
    }

    /// Takes the values that another program saved in the tuning's file.
    pub(crate) fn reload(&mut self, theirs: Tuning) -> Result<(), Failure> {
        let values = self.timeline().values().replaced(theirs);
        self.replace_values(Change::Reload(self.title().into()), values)
    }

    /// What the tuning's file holds now. The next save writes the values into that text.
    pub(crate) fn note_file(&mut self, text: String, tuning: Tuning) {
        self.origin.text = text;
        self.origin.tuning = tuning;
    }

    /// Takes up a saved file's values from now on, since the game's past ran under the old ones.
    pub(crate) fn reload_from_now(&mut self, theirs: Tuning) -> Result<(), Failure> {
        let Some(edits) = self.live_edits(&theirs) else { return self.reload(theirs) };
        let shown = self.last_tuning().clone();
        self.edit(Change::Reload(self.title().into()), &edits, EditsApply::Now, &shown).map(drop)
    }
}

/// A tuning saved over a take, or a take over a tuning, would destroy it and then not open.
fn refuse_extension(path: &Path, wrong: &str, noun: &str) -> Result<(), Failure> {
    if files::has_extension(path, wrong) {
        return Err(Failure::Other(format!(
            "cannot write {}: a {noun}'s name must not end in .{wrong}",
            path.display()
        )));
    }
    Ok(())
}
