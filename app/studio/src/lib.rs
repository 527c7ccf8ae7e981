//! The open document and its commands. Panels and input devices only ask; this alone changes state.
//! It runs without a window.
//!
//! Each part owns its state: [`Document`], `Transport`, [`Comparison`], [`Review`], `Models`, `Controls`,
//! `Dialog` and `Home`. The other files hold the commands, which call on the parts.

pub mod actions;
mod command;
mod dialog;
mod dispatch;
mod document;
mod edits;
#[cfg(any(test, feature = "fuzzer"))]
#[allow(clippy::unwrap_used)]
pub mod fuzzing;
mod input;
mod job;
mod link;
mod models;
mod review;
mod revision;
mod share;
mod storage;
#[cfg(any(test, feature = "testing"))]
#[allow(clippy::unwrap_used)]
pub mod testing;
#[cfg(test)]
mod tests;
mod transport;
mod workspace;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use timewright_base::failure::Failure;
use timewright_files::Opened;
use timewright_sim::take::{History, Take};
use timewright_sim::time::TickRate;
use timewright_sim::trace::{Clocks, Trace};
use timewright_sim::tuning::Tuning;
use timewright_sim::world::{Stamp, World};

use self::dialog::Dialog;
use self::input::controls::Controls;
use self::models::Models;
use self::storage::home::Home;
use self::transport::Transport;
use self::transport::indexer::Indexer;
use self::transport::replay::Checks;

pub use self::command::{
    AppCommand, ClipOrder, Command, Destination, DocumentCommand, FileCommand, FilePurpose, Input,
    LoopCommand, MoveRoomCommand, NoteCommand, PlayCommand, Playback, Rebind, RepairCommand, VariantCommand,
    ViewCommand,
};
pub use self::dialog::{Notice, Question};
pub use self::document::Document;
pub use self::job::{Job, Query};
pub use self::link::{Game, Link, LinkCommand};
pub use self::models::casting::CastCommand;
pub use self::review::Review;
pub use self::review::comparison::Comparison;
pub use self::review::evidence::EvidenceCommand;
pub use self::review::notes::NoteEdit;
pub use self::review::tiles::Tile;
pub use self::revision::{Cached, Revision};
pub use self::share::{LONGEST_NAME, MOST_GUESTS, Share, ShareCommand, Standing, clean_name, messages};
pub use self::transport::{Mode, SPEEDS};
pub use self::workspace::blind_test::{BlindTest, BlindTestCommand, Phase};
pub use self::workspace::move_room::MoveRoom;

pub struct Studio {
    document: Document,
    transport: Transport,
    comparison: Comparison,
    review: Review,
    move_room: Option<MoveRoom>,
    jobs: Jobs,
    models: Models,
    link: Option<Link>,
    share: Option<Share>,
    acting: Option<share::Acting>,
    blind: Option<BlindTest>,
    /// Wakes whoever runs the studio, when a linked game or someone in the review has spoken.
    waker: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
    controls: Controls,
    dialog: Dialog,
    home: Home,
    checks: Checks,
    /// The link's budget ran out before its queue did.
    has_more_to_hear: bool,
    is_quitting: bool,
}

#[derive(Default)]
struct Jobs {
    indexer: Indexer,
    /// It gives the path that it wrote.
    export: Option<Job<PathBuf>>,
}

impl Studio {
    pub fn new(Opened { timeline, origin, review, baseline, remark, cast }: Opened) -> Self {
        let view = review.camera.into();
        let mut studio = Self {
            transport: Transport::new(timeline.history()),
            document: Document::new(timeline, origin, review, baseline),
            comparison: Comparison::default(),
            review: Review::default(),
            move_room: None,
            jobs: Jobs::default(),
            models: Models::new(cast),
            link: None,
            share: None,
            acting: None,
            blind: None,
            waker: Arc::default(),
            controls: Controls::default(),
            dialog: Dialog::default(),
            home: Home::default(),
            checks: Checks::default(),
            has_more_to_hear: false,
            is_quitting: false,
        };
        studio.review.set_view(view);
        if let Some(remark) = remark {
            studio.complain(&Failure::Other(remark));
        }
        studio.refresh();
        studio
    }

    /// Changes the document, and lets the other parts follow.
    fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let was_at_end = self.is_at_end();
        let revision = self.document.revision();
        let end = self.history().end();
        let result = change(&mut self.document);
        let reach = self.history().end();
        let is_replaying = !self.document.timeline().is_caught_up();
        if reach < end && (is_replaying || reach < self.world().tick()) {
            self.transport.set_adrift(was_at_end);
            self.checks.events_seen = 0;
        } else if self.document.revision() != revision {
            self.transport.reread(self.document.history());
        }
        self.refresh();
        self.publish_changes();
        result
    }

    /// Each part asks the revision, so this costs little when nothing has changed.
    fn refresh(&mut self) {
        self.transport.refresh(&self.document);
        if self.transport.has_lost_loop(&self.document) {
            self.document.suspend_loop();
        }
        self.review.refresh(&self.document);
        self.comparison.refresh(&self.document);
        self.refresh_move_room();
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn history(&self) -> &History {
        self.document.history()
    }

    pub fn trace(&self) -> &dyn Trace {
        self.history()
    }

    pub fn tick_rate(&self) -> TickRate {
        self.document.timeline().tick_rate()
    }

    /// The world at the playhead.
    pub fn world(&self) -> &World {
        self.transport.world()
    }

    /// The moment of the recording at the playhead.
    fn stamp(&self) -> Stamp {
        self.transport.playhead().stamps().end
    }

    /// Time at the playhead.
    pub fn clocks(&self) -> Clocks {
        self.world().clocks()
    }

    /// The tuning at the playhead. While the playhead waits for a retune, the newest one, so that a
    /// slider does not jump back. Likewise for a variant, which is one whole tuning.
    pub fn tuning(&self) -> &Arc<Tuning> {
        if self.transport.playhead().is_adrift() || self.is_comparing() {
            self.document.last_tuning()
        } else {
            self.world().tuning()
        }
    }

    pub fn to_take(&self) -> Take {
        self.document.to_take((*self.review.view()).into())
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.dialog.notice()
    }

    pub fn question(&self) -> Option<&Question> {
        self.dialog.question()
    }

    pub fn tell(&mut self, text: String) {
        self.dialog.tell(text);
    }

    fn complain(&mut self, failure: &Failure) {
        self.dialog.complain(failure);
    }

    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }
}
