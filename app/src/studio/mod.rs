//! The open document and its commands. Panels and input devices only ask; this alone changes state.
//! It runs without a window.

pub mod actions;
mod branches;
mod command;
mod comparison;
mod controls;
mod document;
mod editing;
mod exporting;
#[cfg(test)]
mod file_tests;
mod home;
mod looping;
mod notes;
mod presenting;
mod recovery;
mod reloading;
#[cfg(test)]
mod retune_tests;
#[cfg(test)]
mod review_tests;
#[cfg(test)]
mod sound_tests;
#[cfg(test)]
pub mod tests;
mod transport;

use std::sync::Arc;
use std::time::{Duration, Instant};

use timewright_sim::analysis::Attempt;
use timewright_sim::take::{History, Timeline};
use timewright_sim::time::{Tick, TickRate};
use timewright_sim::tuning::Tuning;
use timewright_sim::world::{EventKind, Stamp, World};

use crate::base::failure::Failure;
use crate::files::{Opened, Origin};
use crate::playback::{Moment, PlacedNote, Playhead, replay_warning};
use crate::present::sound::Scene;
use crate::present::stage::View;

pub use command::{
    ClipOrder, Command, Comparing, FileCommand, FilePurpose, Input, Leaving, Looping, Noting, Playback,
    Rebind,
};
pub use document::Question;
pub use transport::{Mode, SPEEDS};

pub struct Studio {
    timeline: Timeline,
    origin: Origin,
    /// The tuning after every edit, which is what a save writes.
    last_tuning: Arc<Tuning>,
    playhead: Playhead,
    transport: transport::Transport,
    controls: controls::Controls,
    undo: editing::Undo,
    marks: Option<looping::Loop>,
    /// The history as it was before the last retune.
    ghost: Option<History>,
    misfit: Option<(Tick, EventKind)>,
    branches: branches::Branches,
    comparison: comparison::Comparison,
    is_replaying_other_side: bool,
    /// Counts the changes to anything that an analysis reads, apart from the take growing.
    revision: u64,
    /// The revision that the loop's ticks and the misfit were last found for.
    settled: Option<u64>,
    /// How many events have been looked through for limits. `None` once one has been reported.
    checked_events: Option<usize>,
    own_attempts: Vec<Attempt>,
    view: View,
    notes: Vec<PlacedNote>,
    visited_note: Option<usize>,
    presenting: presenting::Presenting,
    home: home::Home,
    has_unsaved_take: bool,
    notice: Option<Notice>,
    question: Option<Question>,
    /// What to do once the save that the designer asked for has worked.
    after_save: Option<Leaving>,
    quitting: bool,
}

/// A message for the designer.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub help: Option<String>,
    pub is_problem: bool,
}

impl Studio {
    pub fn new(Opened { timeline, origin, review, remark }: Opened) -> Self {
        let last_tuning = Arc::new(timeline.values().last().unwrap_or_else(|_| origin.tuning.clone()));
        let mut studio = Self {
            playhead: Playhead::at(timeline.history(), Tick(0)),
            timeline,
            origin,
            last_tuning,
            transport: Default::default(),
            controls: Default::default(),
            undo: Default::default(),
            marks: None,
            ghost: None,
            misfit: None,
            branches: Default::default(),
            comparison: Default::default(),
            is_replaying_other_side: false,
            revision: 0,
            settled: None,
            checked_events: Some(0),
            own_attempts: Vec::new(),
            view: review.camera.into(),
            notes: Vec::new(),
            visited_note: None,
            presenting: Default::default(),
            home: Default::default(),
            has_unsaved_take: false,
            notice: None,
            question: None,
            after_save: None,
            quitting: false,
        };
        (studio.comparison.aside, studio.presenting.pinned, studio.branches.current) =
            (review.aside, review.pinned, review.branch);
        studio.branches.kept =
            review.branches.into_iter().map(|branch| (branch, Default::default())).collect();
        remark.into_iter().for_each(|remark| studio.complain(&Failure::Other(remark)));
        studio.set_notes(review.notes);
        review.marked_loop.into_iter().for_each(|marks| studio.restore_loop(marks));
        studio
    }

    pub fn apply(&mut self, command: Command) {
        if !matches!(command, Command::Playback(_) | Command::Input(_) | Command::DismissNotice) {
            self.note_change();
        }
        let done = match command {
            Command::Edit(edit) => self.edit(edit),
            Command::Restructure(change, then) => self.restructure(&change, then.as_slice()),
            Command::File(command) => self.file_command(command),
            Command::Edits(edits) => self.edit_as_one_step(&edits, "several values", None),
            Command::Compare(comparing) => self.comparing(comparing),
            Command::Loop(looping) => return self.looping(looping),
            Command::RemoveBranch(number) => {
                return self.branches.kept.retain(|kept| kept.0.number != number);
            }
            Command::OpenBranch(number) => return self.open_branch(number),
            Command::Note(noting) => return self.noting(noting),
            Command::Present(is_on) => return self.presenting.is_on = is_on,
            Command::PinSlider(key) => return self.toggle_pin(key),
            Command::Prefer(preferences) => return self.prefer(preferences),
            Command::CancelExport => {
                return self.export_progress().into_iter().for_each(|progress| progress.cancel());
            }
            Command::Undo => return self.undo(),
            Command::Redo => return self.redo(),
            Command::EndGesture => return self.undo.end_gesture(),
            Command::Playback(playback) => return self.playback(playback),
            Command::Input(input) => return self.input(input),
            Command::TakeTheControls => {
                if self.active_loop().is_some() {
                    self.restart_loop();
                }
                return self.take_the_controls();
            }
            Command::HandToPilot => return self.hand_to_pilot(),
            Command::Rebind(rebind) => return self.rebind(rebind),
            Command::Act(act) => return self.act(act),
            Command::Camera(change) => {
                let mut view = self.view;
                view.change(change, &self.moment());
                return self.view = view;
            }
            Command::DismissNotice => return self.notice = None,
        };
        if let Err(failure) = done {
            self.complain(&failure);
        }
    }

    fn complain(&mut self, failure: &Failure) {
        self.notice = Some(Notice {
            text: failure.to_string(),
            help: failure.help().map(Into::into),
            is_problem: true,
        });
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some(Notice { text, help: None, is_problem: false });
    }

    /// Replays an opened or retuned take for about `budget`, so that a long one never blocks the window.
    pub fn catch_up(&mut self, budget: Duration) {
        let began = Instant::now();
        if !self.timeline.is_caught_up() {
            while !self.timeline.is_caught_up() && began.elapsed() < budget {
                self.timeline.catch_up(Tick(self.history().end().0 + 32));
            }
            if let Some(warning) = replay_warning(&self.timeline).filter(|_| self.timeline.is_caught_up()) {
                self.complain(&Failure::Other(warning));
            }
        }
        self.playhead.rejoin(&self.timeline);
        if self.marks.as_ref().is_some_and(|marks| marks.is_cut_short) {
            self.find_loop();
        }
        if self.settled != Some(self.revision) {
            self.find_loop();
            self.set_notes(self.plain_notes());
            self.misfit = self.timeline.misfit();
            if self.timeline.is_caught_up() {
                self.revision += 1;
                self.settled = Some(self.revision);
                self.checked_events = Some(0);
            }
        }
        let events = self.timeline.history().events();
        if let Some(from) = self.checked_events.filter(|_| self.timeline.is_caught_up()) {
            let message = crate::base::words::limit_met(&events[from.min(events.len())..]);
            self.checked_events = message.is_none().then_some(events.len());
            message.into_iter().for_each(|message| self.complain(&Failure::Other(message)));
        }
        self.is_replaying_other_side = self.follow_other_side(|| began.elapsed() < budget);
    }

    /// How far the replay has got, while there is one to finish.
    pub fn catching_up(&self) -> Option<f64> {
        (!self.timeline.is_caught_up() || self.playhead.is_adrift()).then(|| self.timeline.progress())
    }

    pub fn history(&self) -> &History {
        self.timeline.history()
    }

    pub fn unpainted_grid(&self) -> &timewright_sim::arena::Grid {
        self.timeline.values().grid()
    }

    pub fn tick_rate(&self) -> TickRate {
        self.timeline.tick_rate()
    }

    /// The world at the playhead.
    pub fn world(&self) -> &World {
        &self.playhead.now
    }

    /// The tuning at the playhead. While the playhead waits for a retune, the newest one, so that a
    /// slider does not jump back.
    pub fn tuning(&self) -> &Arc<Tuning> {
        if self.playhead.is_adrift() { &self.last_tuning } else { self.world().tuning() }
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment {
            drain: self.transport.drain(),
            is_calm: self.preferences().reduced_flash,
            ghost: self.ghost.as_ref().filter(|_| self.mode() != Mode::Live),
            ..self.playhead.moment(self.history())
        }
    }

    /// Shows `listener` what has been played since the last call.
    pub fn be_heard(&mut self, listener: impl FnOnce(&Scene<'_>)) {
        let (moment, is_playing) =
            (self.moment(), matches!(self.mode(), Mode::Live | Mode::Replaying) && self.question.is_none());
        let since = self.transport.unheard_since.unwrap_or(self.world().real_time());
        let (values, camera) = (self.timeline.values(), self.view.camera(&moment, 16.0 / 9.0));
        listener(&Scene {
            moment,
            values,
            camera,
            playing_since: is_playing.then_some((since, self.speed())),
        });
        self.transport.unheard_since = None;
    }

    pub fn last_tuning(&self) -> &Arc<Tuning> {
        &self.last_tuning
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Where the recorded inputs stop fitting the values, and what fails there.
    pub fn misfit(&self) -> Option<(Tick, EventKind)> {
        self.misfit
    }

    /// The ends of the loop, while it is on.
    pub fn loop_moments(&self) -> Option<(Stamp, Stamp)> {
        self.active_loop().map(|marks| (marks.start, marks.end))
    }

    /// The QTEs that the designer played by hand.
    pub fn own_attempts(&self) -> &[Attempt] {
        &self.own_attempts
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }
}
