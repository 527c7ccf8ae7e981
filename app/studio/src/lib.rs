//! The open document and its commands. Panels and input devices only ask; this alone changes state.
//! It runs without a window.
//!
//! A [`Studio`] is what outlasts a file: settings, the link, an opened game and a shared review. Its [`Session`] is the open file.
//! `dispatch` gives each command to the file that handles it.

mod command;
mod dialog;
mod dispatch;
mod document;
mod edits;
mod footage;
mod frame;
#[cfg(any(test, feature = "fuzzer"))]
#[allow(clippy::unwrap_used)]
pub mod fuzzing;
mod input;
mod job;
mod link;
mod models;
mod project;
mod review;
mod revision;
mod session;
mod share;
mod storage;
#[cfg(any(test, feature = "testing"))]
#[allow(clippy::unwrap_used)]
pub mod testing;
#[cfg(test)]
mod tests;
mod transport;
mod workspace;

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use timewright_base::failure::Failure;
use timewright_files::Opened;

use self::dialog::Dialog;
use self::input::controls::Controls;
use self::storage::home::Home;
use self::transport::Transport;
use crate::share::broadcast;

pub use self::command::{
    AppCommand, ClipOrder, Command, Destination, DocumentCommand, FileCommand, FilePurpose, Input,
    LoopCommand, MoveRoomCommand, NoteCommand, PlayCommand, Playback, Rebind, RepairCommand, VariantCommand,
    ViewCommand,
};
pub use self::dialog::{Notice, Question};
pub use self::document::Document;
pub use self::footage::flashes::{Flashes, Screened, screened};
pub use self::footage::{Browser, Footage, FootageCommand, shown_reference};
pub use self::frame::Tile;
pub use self::job::Job;
pub use self::link::{Game, Link, LinkCommand};
pub use self::models::casting::CastCommand;
pub use self::project::{Activity, Ghosts, OpenProject, ProjectCommand, Purpose};
pub use self::review::Review;
pub use self::review::comparison::Comparison;
pub use self::review::evidence::EvidenceCommand;
pub use self::review::notes::NoteEdit;
pub use self::review::queries::{Findings, HeatMap, OddsAnswer, OddsQuery, OddsSettings};
pub use self::review::variants::SWAP_KEY;
pub use self::revision::{Cached, Revision};
pub use self::session::Session;
pub use self::share::{LONGEST_NAME, MOST_GUESTS, Share, ShareCommand, Standing, clean_name, messages};
pub use self::transport::{Mode, SPEEDS};
pub use self::workspace::Workspace;
pub use self::workspace::blind_test::{BlindTest, BlindTestCommand, Phase};
pub use self::workspace::hook::Hook;
pub use self::workspace::move_room::MoveRoom;

pub struct Studio {
    session: Session,
    /// It gives the path that it wrote, and where its clip flashes too fast.
    export: Option<Job<(PathBuf, Vec<timewright_footage::FlashFailure>)>>,
    link: Option<Link>,
    project: Option<OpenProject>,
    /// The Godot that was named for this run.
    godot: Option<PathBuf>,
    share: Option<Share>,
    acting: Option<share::Acting>,
    /// Wakes whoever runs the studio, when a linked game or someone in the review has spoken.
    waker: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
    controls: Controls,
    purpose_of_key: Option<input::PurposeOfKey>,
    dialog: Dialog,
    home: Home,
    /// The link's budget ran out before its queue did.
    has_more_to_hear: bool,
    is_quitting: bool,
}

impl Deref for Studio {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Studio {
    pub fn new(mut opened: Opened) -> Self {
        Self {
            dialog: Dialog::remarking(opened.remark.take()),
            session: Session::new(opened),
            export: None,
            link: None,
            project: None,
            godot: None,
            share: None,
            acting: None,
            waker: Arc::default(),
            controls: Controls::default(),
            purpose_of_key: None,
            home: Home::default(),
            has_more_to_hear: false,
            is_quitting: false,
        }
    }

    /// Changes the document, and lets the other parts and the guests follow.
    fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let result = self.session.change(change);
        broadcast::publish_changes(self);
        result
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
