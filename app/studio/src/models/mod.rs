//! Reading models on another thread, one at a time: those that the values name, and those that are saved again.

pub mod casting;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_figures::{Cast, Loaded};
use timewright_files::{self as files, models};
use timewright_playback::Audition;
use timewright_sim::take::{ModelFile, Variant};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Name;

use super::document::Change;
use super::{Job, Studio};
use crate::{Question, Session};

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    /// The values name it. With `is_held`, they have its contents.
    Named {
        is_held: bool,
    },
    Saved,
    Dropped,
}

/// Each of a model's files, with its length and the time of its last save.
type Stamps = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

fn stamp(path: PathBuf) -> (PathBuf, Option<(u64, SystemTime)>) {
    let about = std::fs::metadata(&path).ok();
    (path, about.and_then(|about| Some((about.len(), about.modified().ok()?))))
}

#[derive(Default)]
pub(super) struct Models {
    pub cast: Cast,
    reading: Option<(Name, Reason, Job<Loaded>)>,
    /// Those that are to be read from disk, whatever the values hold.
    waiting: VecDeque<(Name, Reason)>,
    /// Dropped files that have been read, and have no part yet.
    pub arrivals: VecDeque<(Name, Loaded)>,
    /// Those that came from disk, and so are followed there.
    followed: BTreeMap<Name, Stamps>,
    /// What was last said of files that the take lacks.
    lacking: Option<String>,
    /// A file has been read, and what it does not show has yet to be said.
    has_untold: bool,
    /// Real time, for the casting dialog's previews.
    pub clock: Flicks,
}

impl Models {
    pub fn new(cast: Cast) -> Self {
        Self { cast, ..Self::default() }
    }

    pub fn read_dropped(&mut self, name: Name) {
        self.waiting.push_back((name, Reason::Dropped));
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_some() || !self.waiting.is_empty()
    }

    pub fn look_at_disk(&mut self) {
        for (name, stamps) in &self.followed {
            let is_changed = stamps.iter().any(|old| stamp(old.0.clone()) != *old);
            if is_changed && !self.waiting.contains(&(name.clone(), Reason::Saved)) {
                self.waiting.push_back((name.clone(), Reason::Saved));
            }
        }
    }
}

impl Studio {
    /// What is saved or exported must have its models.
    pub fn finish_reading_models(&mut self) {
        self.follow_models(Duration::ZERO);
        while self.models.is_busy() {
            self.follow_models(Duration::MAX);
        }
    }

    /// Takes in what has been read within `patience`, and starts on the next.
    pub(super) fn follow_models(&mut self, patience: Duration) {
        let read = self.models.reading.as_ref().and_then(|(.., job)| job.wait(patience));
        if let Some(read) = read
            && let Some((name, reason, _)) = self.session.models.reading.take()
            && let Err(failure) = self.take_in(name, reason, read)
        {
            self.complain(&failure);
        }
        if let Err(failure) = casting::cast_arrivals(self).and_then(|()| self.hand_in_models()) {
            self.complain(&failure);
        }
        if self.models.reading.is_none() {
            self.session.forget_unused_models();
            self.remark_on_lacking_files();
            self.session.read_next_model();
        }
        // A texture that a model lacks may be the next file.
        if !self.models.is_busy()
            && std::mem::take(&mut self.session.models.has_untold)
            && self.notice().is_none_or(|notice| !notice.is_problem)
            && let Some((_, remark)) = self.cast().remarks(self.document.last_tuning()).into_iter().next()
        {
            self.tell(remark);
        }
    }

    fn hand_in_models(&mut self) -> Result<(), Failure> {
        // A guest's take must stay the host's, even where that lacks a model which was read here earlier.
        if self.is_guest() {
            return Ok(());
        }
        let cast = &self.models.cast;
        if self.document.set_aside().flat_map(Variant::missing_models).any(|name| cast.loaded(name).is_some())
        {
            let cast = cast.clone();
            self.change(|document| document.hand_in_models(&cast));
        }
        match models::handed_in(&self.models.cast, self.document.timeline().values()) {
            Some(values) => self.change(|document| document.retune(values)),
            None => Ok(()),
        }
    }

    /// A swap or an edit can bring up a file that the take came without.
    fn remark_on_lacking_files(&mut self) {
        // A guest's models are on their way from the host.
        let remark = files::lacking_remark(self.document.timeline().values()).filter(|_| !self.is_guest());
        if std::mem::replace(&mut self.session.models.lacking, remark.clone()) != remark
            && let Some(remark) = remark
        {
            self.complain(&Failure::Other(remark));
        }
    }

    /// A file that is broken as it is saved keeps its last good model.
    fn take_in(&mut self, name: Name, reason: Reason, read: Result<Loaded, Failure>) -> Result<(), Failure> {
        let path = files::beside(&self.document.origin().folder, &name);
        let known = read.as_ref().ok().or(self.session.models.cast.loaded(&name));
        if let Some((stamps, known)) = self.session.models.followed.get_mut(&name).zip(known) {
            stamps.extend(known.paths_read.iter().map(|own| stamp(files::folder_of(&path).join(own))));
        }
        let loaded = read.map_err(|failure| {
            if matches!(reason, Reason::Named { .. }) {
                self.session.models.cast.set(name.clone(), None);
            }
            match failure {
                Failure::Cancelled => {
                    Failure::Other(format!("{name} was not read, since that was cancelled"))
                }
                failure => failure,
            }
        })?;
        self.dialog.dismiss_problem_with(&path);
        if reason == Reason::Dropped {
            self.session.models.arrivals.push_back((name, loaded));
            return Ok(());
        }
        self.session.models.has_untold |= reason == Reason::Named { is_held: false };
        if reason == Reason::Saved && self.replace_model(&name, &loaded.file)? {
            self.tell(format!("Reloaded {}", files::title_of(&path)));
        }
        self.session.models.cast.set(name, Some(loaded));
        Ok(())
    }

    /// False unless the values held other contents under that name.
    pub(super) fn replace_model(&mut self, name: &Name, file: &ModelFile) -> Result<bool, Failure> {
        let mut values = self.document.timeline().values().clone();
        if values.model(name).is_none_or(|old| old == file) {
            return Ok(false);
        }
        values.set_model(name, file.clone());
        let change = Change::Reload(files::title_of(name.as_str().as_ref()));
        self.change(|document| document.replace_values(change, values)).map(|()| true)
    }

    /// The model that the casting dialog is open on, once it has been read.
    pub fn audition(&self) -> Option<Audition> {
        let Question::Cast(model) = self.question()? else { return None };
        Audition::new(self.cast(), self.document.last_tuning(), model, self.models.clock)
    }
}

impl Session {
    pub fn cast(&self) -> &Cast {
        &self.models.cast
    }

    /// The file that is being read, and how far that has got.
    pub fn model_progress(&self) -> Option<(&Name, &Progress)> {
        self.models.reading.as_ref().map(|(name, _, job)| (name, job.progress()))
    }

    pub(crate) fn cancel_model(&self) {
        if let Some((_, progress)) = self.model_progress() {
            progress.cancel();
        }
    }

    pub fn watched_files(&self) -> Vec<PathBuf> {
        let models = self.models.followed.values().flatten().map(|(path, _)| path.clone());
        self.document.watched_files().into_iter().chain(models).collect()
    }

    pub(crate) fn forget_unused_models(&mut self) {
        let (document, Models { cast, followed, arrivals, .. }) = (&self.document, &mut self.models);
        let is_used = |name: &Name| {
            let others = document.set_aside().map(|other| &other.tuning);
            others.chain([document.last_tuning()]).any(|tuning| tuning.model_files().any(|own| own == name))
                || arrivals.iter().any(|(own, _)| own == name)
        };
        cast.retain(is_used);
        followed.retain(|name, _| is_used(name));
    }

    pub(crate) fn read_next_model(&mut self) {
        let cast = &self.models.cast;
        let values = self.document.timeline().values();
        let in_variants = || {
            let worn = self
                .document
                .set_aside()
                .flat_map(|other| other.tuning.worn_model_files().map(|name| (name, other.model(name))));
            worn.filter(|(name, held)| held.is_some() || values.may_read(name))
                .find(|(name, _)| !cast.has_tried(name))
        };
        let named = models::next_to_load(cast, values).or_else(in_variants);
        let named = named
            .map(|(name, held)| (name.clone(), Reason::Named { is_held: held.is_some() }, held.cloned()));
        let waiting =
            || self.models.waiting.pop_front().map(|(name, reason)| (name, reason, None::<ModelFile>));
        let Some((name, reason, held)) = named.or_else(waiting) else { return };
        let path = files::beside(&self.document.origin().folder, &name);
        if held.is_none() || !self.document.is_take() {
            self.models.followed.insert(name.clone(), vec![stamp(path.clone())]);
        }
        let job = Job::start(move |progress| models::load(&path, held.as_ref(), progress));
        self.models.reading = Some((name, reason, job));
    }
}
