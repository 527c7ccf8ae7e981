//! What a studio with no window needs: its notices on stderr, and its take on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant, SystemTime};

use signal_hook::consts::{SIGINT, SIGTERM};
use timewright_base::failure::Failure;
use timewright_base::preferences::Folders;
use timewright_files::{self as files, Kind, SavedTake, Version};
use timewright_sim::time::Tick;
use timewright_studio::{AppCommand, Job, Revision, Studio};

pub const ROUND: Duration = Duration::from_millis(10);
/// So that being killed loses little. A take that is slow to write is saved less often.
const SAVES_EVERY: Duration = Duration::from_secs(2);

pub fn print_notice(studio: &mut Studio) {
    if let Some(notice) = studio.notice() {
        eprintln!("{}{}", if notice.is_problem { "warning: " } else { "" }, notice.text);
        studio.apply(AppCommand::DismissNotice);
    }
}

/// Set once Ctrl+C is pressed, or the program is asked to end. A hang-up is left alone, so that `nohup` works.
pub fn stop_request() -> Result<Arc<AtomicBool>, Failure> {
    let is_asked = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_asked.clone())
            .map_err(|error| Failure::Other(format!("cannot listen for Ctrl+C: {error}")))?;
    }
    Ok(is_asked)
}

/// Keeps the take on disk as it changes.
pub struct Saver {
    path: PathBuf,
    /// With no `--save`, a take is written only once it holds work.
    is_asked_for: bool,
    known: Option<Version>,
    job: Option<Job<(SavedTake, Duration)>>,
    due: Instant,
    saved: Option<(Revision, Tick)>,
    has_written: bool,
}

impl Saver {
    pub fn check(path: &Path) -> Result<(), Failure> {
        super::run::refuse_tunings_name(path)?;
        Kind::Take.check_replaceable(path)?;
        files::check_writable(path)
    }

    /// With no `path`, it goes among the user's recordings, under a name that starts with `command`.
    pub fn new(path: Option<PathBuf>, command: &str, studio: &Studio) -> Result<Self, Failure> {
        path.as_deref().map_or(Ok(()), Self::check)?;
        let usual = || {
            let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            let folder = Folders::usual().map(|folders| folders.recovery.with_file_name("takes"));
            folder.unwrap_or_default().join(format!("{command}-{}.take", now.as_millis()))
        };
        Ok(Self {
            is_asked_for: path.is_some(),
            path: path.unwrap_or_else(usual),
            known: studio.document.origin().version,
            job: None,
            due: Instant::now() + SAVES_EVERY,
            saved: None,
            has_written: false,
        })
    }

    pub fn keep_up(&mut self, studio: &Studio) {
        if let Some(Err(failure)) = Job::collect(&mut self.job).map(|result| self.note(result)) {
            eprintln!("warning: {failure}");
            (self.due, self.saved) = (Instant::now() + 10 * SAVES_EVERY, None);
        }
        if self.job.is_none() && Instant::now() >= self.due {
            self.start(studio);
        }
    }

    /// Makes the last save. Gives the take's path, unless there was nothing to keep.
    pub fn finish(mut self, studio: &Studio) -> Result<Option<PathBuf>, Failure> {
        if self.wait().is_err() {
            self.saved = None;
        }
        self.start(studio);
        self.wait()?;
        Ok(self.has_written.then_some(self.path))
    }

    fn wait(&mut self) -> Result<(), Failure> {
        self.job.take().and_then(|job| job.wait(Duration::MAX)).map_or(Ok(()), |result| self.note(result))
    }

    fn start(&mut self, studio: &Studio) {
        let document = &studio.document;
        let state = Some((document.revision(), studio.history().end()));
        let has_work = || document.has_unsaved_take() || document.has_unsaved_changes();
        if std::mem::replace(&mut self.saved, state) == state
            || !(self.is_asked_for || self.has_written || has_work())
        {
            return;
        }
        let (path, take, known, began) = (self.path.clone(), studio.to_take(), self.known, Instant::now());
        self.job = Some(Job::start(move |_| {
            files::make_folder(&files::folder_of(&path))?;
            files::save_take(&path, &take, known).map(|saved| (saved, began.elapsed()))
        }));
    }

    fn note(&mut self, result: Result<(SavedTake, Duration), Failure>) -> Result<(), Failure> {
        let (SavedTake { version, kept }, took) = result?;
        (self.known, self.due) = (version, Instant::now() + SAVES_EVERY.max(10 * took));
        super::warn_of(kept);
        if !std::mem::replace(&mut self.has_written, true) && !self.is_asked_for {
            eprintln!("Keeping the take in {}", self.path.display());
        }
        Ok(())
    }
}
