//! Gives each command to the part that handles it.

use timewright_base::failure::Failure;

use crate::models::casting;
use crate::review::{evidence, notes, variants};
use crate::share::{host, orders};
use crate::storage::{commands, export};
use crate::transport::{loops, repairs};
use crate::workspace::{blind_test, move_room};
use crate::{
    AppCommand, Command, DocumentCommand, LoopCommand, Mode, MoveRoomCommand, NoteCommand, PlayCommand,
    Playback, Studio, ViewCommand, edits, footage,
};

impl Studio {
    /// The workspace has the first say.
    pub fn apply(&mut self, command: impl Into<Command>) {
        let Some(command) = self.intercept(command.into()) else { return };
        let is_passing = matches!(
            command,
            Command::View(ViewCommand::Playback(_) | ViewCommand::MoveRoom(_) | ViewCommand::Input(_))
                | Command::App(AppCommand::DismissNotice | AppCommand::Share(_))
        );
        if !is_passing {
            self.home.note_change();
        }
        let done = match command {
            Command::Document(command) => self.submit(command),
            Command::View(command) => self.handle_view(command),
            Command::App(command) => self.handle_app(command),
        };
        if let Err(failure) = done {
            self.complain(&failure);
        }
        self.session.refresh_workspace();
        self.push_tuning();
    }

    /// Here, or by the host if this is a guest.
    pub(crate) fn submit(&mut self, command: DocumentCommand) -> Result<(), Failure> {
        if self.is_guest() { orders::ask_host(self, command) } else { self.perform(command) }
    }

    pub(crate) fn perform(&mut self, command: DocumentCommand) -> Result<(), Failure> {
        match command {
            DocumentCommand::Edit(edit) if host::forward_edit(self, &edit)? => {}
            DocumentCommand::Edit(edit) => edits::edit_value(self, edit)?,
            DocumentCommand::Edits(edits) => edits::edit_as_one_step(self, &edits)?,
            DocumentCommand::Restructure(change, then) => edits::restructure(self, change, then.as_slice())?,
            DocumentCommand::EndGesture => self.session.document.end_drag(),
            DocumentCommand::Undo => edits::undo(self)?,
            DocumentCommand::Redo => edits::redo(self)?,
            DocumentCommand::Variant(command) => variants::handle(self, command)?,
            DocumentCommand::Repair(command) => repairs::handle(self, command),
            DocumentCommand::OpenBranch(number) => edits::open_branch(self, number)?,
            DocumentCommand::RemoveBranch(number) => self.change(|document| document.remove_branch(number)),
            DocumentCommand::PinSlider(key) => self.change(|document| document.toggle_slider(key)),
            DocumentCommand::Note(edit) => notes::edit_notes(self, edit)?,
            DocumentCommand::Evidence(command) => evidence::handle(self, command)?,
        }
        Ok(())
    }

    fn handle_view(&mut self, command: ViewCommand) -> Result<(), Failure> {
        if command.plays() && !self.may_record() {
            self.tell("Only the one who has the controller can play.".into());
            return Ok(());
        }
        if let Some(share) = self.share.as_mut().filter(|_| command.looks_around()) {
            share.stop_following();
        }
        match command {
            ViewCommand::Playback(playback) => self.playback(playback),
            ViewCommand::Loop(command) => loops::handle(self, command),
            ViewCommand::Camera(change) => {
                let mut view = self.review.view;
                view.change(change, &self.moment());
                self.session.review.view = view;
            }
            ViewCommand::ShowBeside(alignment) => {
                self.session.comparison.show_beside(alignment, &self.session.document)
            }
            ViewCommand::ShowBaseline(is_shown) => {
                self.session.comparison.show_baseline(is_shown, &self.session.document)
            }
            ViewCommand::SelectInputs(inputs) => {
                if self.mode() == Mode::Live {
                    self.playback(Playback::StopRecording);
                }
                self.session.review.selected_inputs = inputs;
            }
            ViewCommand::Note(command) => notes::handle(self, command)?,
            ViewCommand::Present(is_on) => self.session.review.is_presenting = is_on,
            ViewCommand::MoveRoom(command) => move_room::handle(self, command),
            ViewCommand::BlindTest(command) => blind_test::handle(self, command)?,
            ViewCommand::Input(input) => self.input(input)?,
            ViewCommand::Play(PlayCommand::Act(act)) => self.act(act),
            ViewCommand::Play(PlayCommand::HandToPilot) => self.hand_to_pilot(),
            ViewCommand::Play(PlayCommand::TakeTheControls) => self.play_by_hand(),
        }
        Ok(())
    }

    fn handle_app(&mut self, command: AppCommand) -> Result<(), Failure> {
        match command {
            AppCommand::Cast(_) | AppCommand::Footage(_) | AppCommand::Link(_) | AppCommand::Project(_)
                if self.is_guest() =>
            {
                return Err(Failure::other("only the host can do that"));
            }
            AppCommand::File(command) => commands::handle(self, command)?,
            AppCommand::Cast(command) => casting::handle(self, command)?,
            AppCommand::Footage(command) => footage::handle(self, command)?,
            AppCommand::ScreenForFlashes => footage::flashes::start(self),
            AppCommand::Link(command) => self.handle_link(command)?,
            AppCommand::Project(command) => self.handle_project(command)?,
            AppCommand::Share(command) => self.handle_share(command)?,
            AppCommand::Rebind(rebind) => self.rebind(rebind)?,
            AppCommand::Prefer(preferences) => self.home.prefer(preferences)?,
            AppCommand::CancelExport => export::cancel(self),
            AppCommand::DismissNotice => self.dialog.dismiss(),
        }
        Ok(())
    }
}

impl ViewCommand {
    pub(crate) fn plays(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Loop(LoopCommand::PlayByHand))
    }

    /// One who moves their own playhead or camera, or opens another move, no longer follows the presenter.
    fn looks_around(&self) -> bool {
        match self {
            Self::Playback(_)
            | Self::Loop(_)
            | Self::Camera(_)
            | Self::ShowBeside(_)
            | Self::ShowBaseline(_) => true,
            Self::MoveRoom(command) => !matches!(command, MoveRoomCommand::ShowAids(_)),
            Self::Note(command) => matches!(command, NoteCommand::Visit(_) | NoteCommand::Step { .. }),
            Self::SelectInputs(_)
            | Self::Present(_)
            | Self::BlindTest(_)
            | Self::Input(_)
            | Self::Play(_) => false,
        }
    }
}
