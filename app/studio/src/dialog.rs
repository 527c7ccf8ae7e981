//! What the studio says to the designer, and what it is waiting to hear.

use std::path::{Path, PathBuf};

use timewright_base::bindings::{Control, Device};
use timewright_base::failure::Failure;

use super::{Destination, FilePurpose};

/// Something that the studio waits for an answer to. The game stands still meanwhile.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    SaveFirst(Destination),
    /// Quitting would cancel an export.
    StopExport,
    /// Another program has saved the tuning, which has unsaved changes here.
    Reload,
    /// Another program has saved the take. With `saves`, a save is waiting for the answer.
    TakeChanged {
        saves: bool,
    },
    /// In the system's file dialog.
    PickPath(FilePurpose),
    TypePath(FilePurpose),
    Bind(Control, Device),
    /// Whether to change these lines of the game's files.
    WriteBack,
    /// Which hit of a video to compare with.
    Footage,
    /// Who wears this model, and which clips it plays.
    Cast(timewright_sim::tuning::Name),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub help: Option<String>,
    pub is_problem: bool,
}

#[derive(Default)]
pub(super) struct Dialog {
    notice: Option<Notice>,
    file_at_fault: Option<PathBuf>,
    question: Option<Question>,
    /// What to do once the save that the designer asked for has worked.
    after_save: Option<Destination>,
}

impl Dialog {
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some(Notice { text, help: None, is_problem: false });
    }

    /// It stays until it is dismissed.
    pub fn warn(&mut self, text: String, help: String) {
        self.file_at_fault = None;
        self.notice = Some(Notice { text, help: Some(help), is_problem: true });
    }

    pub fn complain(&mut self, failure: &Failure) {
        self.file_at_fault = failure.file().map(Into::into);
        let help = failure.help().map(Into::into);
        self.notice = Some(Notice { text: failure.to_string(), help, is_problem: true });
    }

    pub fn replace_notice(&mut self, notice: Option<Notice>) -> Option<Notice> {
        std::mem::replace(&mut self.notice, notice)
    }

    pub fn dismiss(&mut self) {
        self.notice = None;
    }

    pub fn dismiss_problem(&mut self) {
        self.notice.take_if(|notice| notice.is_problem);
    }

    /// The file has been mended.
    pub fn dismiss_problem_with(&mut self, path: &Path) {
        if self.file_at_fault.as_deref() == Some(path) {
            self.dismiss_problem();
        }
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn ask(&mut self, question: Question) {
        self.question = Some(question);
    }

    pub fn take_question(&mut self) -> Option<Question> {
        self.question.take()
    }

    pub fn leave_after_save(&mut self, destination: Destination) {
        self.after_save = Some(destination);
    }

    pub fn take_destination(&mut self) -> Option<Destination> {
        self.after_save.take()
    }

    /// With what is wrong with a file that has opened all the same.
    pub fn remarking(remark: Option<String>) -> Self {
        Self { notice: remark.map(|text| Notice { text, help: None, is_problem: true }), ..Self::default() }
    }
}
