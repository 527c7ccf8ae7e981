//! The open file, and how it is being watched. Opening another replaces all of it.

use std::path::PathBuf;
use std::sync::Arc;

use timewright_files::Opened;
use timewright_sim::take::{History, Letter, Pass, Take, Variant};
use timewright_sim::time::{Tick, TickRate};
use timewright_sim::tuning::Tuning;
use timewright_sim::world::{Stamp, World};

use crate::document::Outlook;
use crate::models::Models;
use crate::transport::indexer::Indexer;
use crate::transport::replay::Checks;
use crate::transport::{Motion, Transport};
use crate::{Cached, Comparison, Document, FilePurpose, Flashes, Footage, Review, Revision, Workspace};

/// Others only ever borrow it for reading.
pub struct Session {
    pub document: Document,
    pub workspace: Workspace,
    pub(crate) transport: Transport,
    pub comparison: Comparison,
    pub review: Review,
    pub footage: Footage,
    pub flashes: Flashes,
    pub(crate) models: Models,
    pub(crate) indexer: Indexer,
    pub(crate) checks: Checks,
    /// In a game's take, those of the baseline and of the played values.
    pub(crate) own_passes: Cached<Revision, [Option<Arc<Pass>>; 2]>,
}

impl Session {
    pub(crate) fn new(Opened { timeline, origin, review, baseline, cast, .. }: Opened) -> Self {
        let room = review.room.clone();
        let mut session = Self {
            transport: Transport::new(timeline.history()),
            review: Review::new(review.camera.into()),
            document: Document::new(timeline, origin, review, baseline),
            workspace: Workspace::Arena,
            comparison: Comparison::default(),
            footage: Footage::default(),
            flashes: Flashes::default(),
            models: Models::new(cast),
            indexer: Indexer::default(),
            checks: Checks::default(),
            own_passes: Cached::default(),
        };
        session.refresh();
        room.into_iter().for_each(|drill| session.open_room(drill));
        session
    }

    /// Changes the document, and lets the other parts follow.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let was_at_end = self.is_at_end();
        let revision = self.document.revision();
        let end = self.history().end();
        let result = change(&mut self.document);
        let reach = self.history().end();
        let is_replaying = !self.document.timeline().is_caught_up();
        if reach < end && (is_replaying || reach < self.world().tick()) {
            self.transport.playhead.set_adrift(was_at_end);
            self.checks.events_seen = 0;
        } else if self.document.revision() != revision {
            self.transport.playhead.refresh(self.document.history());
        }
        self.refresh();
        result
    }

    /// Each part asks the revision, so this costs little when nothing has changed.
    pub(crate) fn refresh(&mut self) {
        self.transport.refresh(&self.document);
        if self.transport.has_lost_loop(&self.document) {
            self.document.suspend_loop();
        }
        self.review.refresh(&self.document);
        self.comparison.refresh(&self.document);
        self.own_passes.refresh(self.document.revision(), || crate::project::own_passes(&self.document));
        self.refresh_workspace();
    }

    pub(crate) fn seek(&mut self, tick: Tick) {
        self.transport.playhead.seek(self.document.history(), tick);
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison.titles().len() > 1
    }

    pub fn history(&self) -> &History {
        self.document.history()
    }

    pub fn tick_rate(&self) -> TickRate {
        self.document.timeline().tick_rate()
    }

    /// The world at the playhead.
    pub fn world(&self) -> &World {
        self.transport.playhead.now()
    }

    /// The moment of the recording at the playhead.
    pub(crate) fn stamp(&self) -> Stamp {
        self.transport.playhead.stamps().end
    }

    /// The tuning at the playhead. While the playhead waits for a retune, the newest one, so that a
    /// slider does not jump back. Likewise for a variant and in the room, which play one whole tuning.
    pub fn tuning(&self) -> &Arc<Tuning> {
        if self.transport.playhead.is_adrift() || self.is_comparing() || self.move_room().is_some() {
            self.document.last_tuning()
        } else {
            self.world().tuning()
        }
    }

    pub fn to_take(&self) -> Take {
        self.document.to_take(self.outlook())
    }

    pub(crate) fn outlook(&self) -> Outlook {
        Outlook { camera: self.review.view.into(), room: self.move_room().map(|room| room.drill().clone()) }
    }

    pub(crate) fn go_live(&mut self) {
        self.transport.motion = Motion::Forward;
        self.seek(self.history().end());
    }

    /// What the next answer of Save to the question about unsaved work writes.
    pub fn saves_first(&self) -> FilePurpose {
        let is_tuning = self.document.has_unsaved_changes() && !self.document.is_take();
        if is_tuning { FilePurpose::SaveTuning } else { FilePurpose::SaveTake }
    }

    /// Where a file dialog starts: beside the open tuning, or in the working folder.
    pub fn suggested_path(&self, purpose: FilePurpose) -> PathBuf {
        let origin = self.document.origin();
        let path =
            origin.path.clone().unwrap_or_else(|| origin.title.to_lowercase().replace(' ', "_").into());
        std::path::absolute(&path).unwrap_or(path).with_extension(purpose.extensions().first().unwrap_or(&""))
    }

    /// The chosen variant, while another is being played.
    pub(crate) fn chosen_aside(&self) -> Option<(Letter, &Variant)> {
        let letter = self.document.chosen_letter()?;
        Some((letter, self.document.variants().get(letter)?))
    }
}
