//! Keeps the running take on disk, and offers what an earlier run left there.
//!
//! Each run has a folder, and holds a lock on a file in it. The system drops the lock however the run
//! ends, so a folder that can be locked is one that was left behind.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use timewright_base::failure::Failure;
use timewright_files as files;
use timewright_files::{Opened, Origin};
use timewright_sim::take::{Content, Digest, Take};

use crate::document::Outlook;
use crate::{Document, Job};

const EVERY: Duration = Duration::from_secs(2);
const TAKE: &str = "work.take";
const ABOUT: &str = "about.json";
const CONTENT: &str = "content";
const LOCK: &str = "lock";

#[derive(Serialize, Deserialize)]
struct About {
    origin: Origin,
    seconds: f64,
}

/// Work that was not closed properly.
pub struct Leftover {
    pub title: String,
    pub seconds: f64,
    folder: PathBuf,
    kept_at: SystemTime,
    /// Held, so that a second studio does not offer it too.
    lock: File,
}

pub(crate) struct Recovery {
    /// It is declared before the folder, since Windows cannot remove a file that is open.
    _lock: File,
    folder: tempfile::TempDir,
    writer: Option<Job<()>>,
    /// How long there has been something that is not on disk yet.
    behind_for: Option<Duration>,
    has_failed: bool,
    /// Newest last.
    leftovers: Vec<Leftover>,
    /// The one that is open now. It goes once this run has its own copy.
    recovered: Option<Leftover>,
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.writer = None;
        if std::thread::panicking() {
            // A crash must leave the work where it is.
            self.folder.disable_cleanup(true);
        } else {
            self.remove_recovered();
        }
    }
}

impl Leftover {
    fn at(folder: PathBuf) -> Option<Self> {
        let lock = File::options()
            .write(true)
            .open(folder.join(LOCK))
            .ok()
            .filter(|lock| lock.try_lock().is_ok())?;
        let Ok(kept_at) = std::fs::metadata(folder.join(TAKE)).and_then(|take| take.modified()) else {
            drop(lock);
            return std::fs::remove_dir_all(folder).ok().and(None);
        };
        let (title, seconds) =
            about(&folder).map_or(("Untitled".into(), 0.0), |about| (about.origin.title, about.seconds));
        Some(Self { title, seconds, folder, kept_at, lock })
    }

    fn remove(self) {
        drop(self.lock);
        // One that cannot be removed is offered again, which loses nothing.
        std::fs::remove_dir_all(self.folder).ok();
    }
}

/// Gives the lock that marks the folder as a running studio's.
fn claim(folder: &Path) -> Result<File, Failure> {
    files::make_folder(folder)?;
    File::create(folder.join(LOCK))
        .and_then(|lock| lock.lock().map(|()| lock))
        .map_err(files::cannot_write(folder))
}

fn about(folder: &Path) -> Option<About> {
    serde_json::from_slice(&std::fs::read(folder.join(ABOUT)).ok()?).ok()
}

impl Recovery {
    pub(crate) fn start(root: &Path) -> Result<Self, Failure> {
        files::make_folder(root)?;
        let entries = std::fs::read_dir(root).into_iter().flatten().flatten();
        let mut leftovers: Vec<_> = entries.filter_map(|entry| Leftover::at(entry.path())).collect();
        leftovers.sort_by_key(|leftover| leftover.kept_at);
        let folder =
            tempfile::Builder::new().prefix("run-").tempdir_in(root).map_err(files::cannot_write(root))?;
        Ok(Self {
            _lock: claim(folder.path())?,
            folder,
            writer: None,
            behind_for: None,
            has_failed: false,
            leftovers,
            recovered: None,
        })
    }
}

fn content_path(folder: &Path, digest: Digest) -> PathBuf {
    folder.join(format!("{digest}.{CONTENT}"))
}

fn keep(folder: &Path, take: &Take, about: &About) -> Result<(), Failure> {
    let path = folder.join(TAKE);
    let (bytes, contents) =
        take.to_bytes_apart().map_err(|source| Failure::Take { path: path.clone(), source })?;
    let wanted: Vec<_> = contents.iter().map(|content| content_path(folder, content.digest())).collect();
    // Each goes by its digest, so one that is there is never written again.
    for (content, path) in contents.iter().zip(&wanted).filter(|(_, path)| !path.exists()) {
        files::save(path, content.bytes())?;
    }
    files::save(&path, &bytes)?;
    let kept = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    for unused in kept.filter(|path| files::has_extension(path, CONTENT) && !wanted.contains(path)) {
        // One that stays goes with the folder.
        std::fs::remove_file(unused).ok();
    }
    // A path that is not Unicode cannot be written. The take is what matters, and opens without this.
    serde_json::to_vec(about).map_or(Ok(()), |text| files::save(&folder.join(ABOUT), &text))
}

impl Recovery {
    /// Newest last.
    pub fn leftovers(&self) -> &[Leftover] {
        &self.leftovers
    }

    pub fn note_change(&mut self) {
        self.behind_for.get_or_insert_default();
    }

    /// How soon time must pass again for the last change to reach the disk.
    pub fn due_in(&self) -> Option<Duration> {
        Some(EVERY.saturating_sub(self.behind_for?).max(EVERY / 10))
    }

    /// Lets time pass, and starts a copy if one is due. Of failures in a row, only the first is given.
    pub fn keep(&mut self, document: &Document, outlook: Outlook, elapsed: Duration) -> Result<(), Failure> {
        let written = Job::collect(&mut self.writer);
        self.behind_for = self.behind_for.map(|behind| behind.saturating_add(elapsed));
        if self.writer.is_none() && self.behind_for.take_if(|behind| *behind >= EVERY).is_some() {
            self.start_copy(document, outlook);
        }
        match written {
            Some(Ok(())) => {
                self.has_failed = false;
                self.remove_recovered();
            }
            Some(Err(failure)) if !std::mem::replace(&mut self.has_failed, true) => return Err(failure),
            _ => {}
        }
        Ok(())
    }

    fn start_copy(&mut self, document: &Document, outlook: Outlook) {
        let mut origin = document.origin().clone();
        // The next run may start in another folder.
        for path in origin.path.iter_mut().chain([&mut origin.folder]) {
            *path = std::path::absolute(Path::new(".").join(&*path)).unwrap_or_default();
        }
        let about = About { origin, seconds: document.history().end_time().seconds() };
        let take = document.to_take(outlook);
        let folder = self.folder.path().to_owned();
        let claimed = self.reclaim();
        self.writer = Some(Job::start(move |_| claimed.and_then(|()| keep(&folder, &take, &about))));
    }

    /// A disk cleaner may have removed the folder.
    fn reclaim(&mut self) -> Result<(), Failure> {
        if !self.folder.path().join(LOCK).exists() {
            self._lock = claim(self.folder.path())?;
        }
        Ok(())
    }

    pub fn leave_behind(&mut self, document: &Document, outlook: Outlook) {
        self.finish_copy();
        self.start_copy(document, outlook);
        self.folder.disable_cleanup(true);
    }

    /// Waits for the copy under way.
    pub(crate) fn finish_copy(&mut self) {
        self.writer = None;
    }

    /// The newest one.
    pub fn open_leftover(&mut self) -> Option<Result<Opened, Failure>> {
        let leftover = self.leftovers.pop()?;
        let fetch = |digest| std::fs::read(content_path(&leftover.folder, digest)).ok().map(Content::new);
        let origin = about(&leftover.folder).map(|about| about.origin);
        let opened = Opened::recovered(&leftover.folder.join(TAKE), origin, fetch);
        Some(opened.inspect(|_| self.recovered = Some(leftover)))
    }

    fn remove_recovered(&mut self) {
        if let Some(leftover) = self.recovered.take() {
            leftover.remove();
        }
    }

    pub fn discard_leftovers(&mut self) {
        self.leftovers.drain(..).for_each(Leftover::remove);
    }
}
