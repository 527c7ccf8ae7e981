//! Gives each command to the part that handles it.

use timewright_base::failure::Failure;

use crate::{
    AppCommand, Command, DocumentCommand, LoopCommand, Mode, NoteCommand, PlayCommand, Playback, Studio,
    ViewCommand,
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
        self.push_tuning();
    }

    /// Here, or by the host if this is a guest.
    pub(crate) fn submit(&mut self, command: DocumentCommand) -> Result<(), Failure> {
        if self.is_guest() { self.ask_host(command) } else { self.perform(command) }
    }

    pub(crate) fn perform(&mut self, command: DocumentCommand) -> Result<(), Failure> {
        match command {
            DocumentCommand::Edit(edit) if self.forward_edit(&edit)? => {}
            DocumentCommand::Edit(edit) => self.edit(edit)?,
            DocumentCommand::Edits(edits) => self.edit_as_one_step(&edits)?,
            DocumentCommand::Restructure(change, then) => self.restructure(change, then.as_slice())?,
            DocumentCommand::EndGesture => self.document.end_drag(),
            DocumentCommand::Undo => self.undo()?,
            DocumentCommand::Redo => self.redo()?,
            DocumentCommand::Variant(command) => self.comparing(command)?,
            DocumentCommand::Repair(command) => self.repairing(command),
            DocumentCommand::OpenBranch(number) => self.open_branch(number)?,
            DocumentCommand::RemoveBranch(number) => self.change(|document| document.remove_branch(number)),
            DocumentCommand::PinSlider(key) => self.change(|document| document.toggle_slider(key)),
            DocumentCommand::Note(edit) => self.discussing(edit)?,
            DocumentCommand::Evidence(command) => self.judging(command)?,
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
            ViewCommand::Loop(command) => self.looping(command),
            ViewCommand::Camera(change) => {
                let mut view = *self.review.view();
                view.change(change, &self.moment());
                self.review.set_view(view);
            }
            ViewCommand::ShowBeside(alignment) => self.comparison.show_beside(alignment, &self.document),
            ViewCommand::ShowBaseline(is_shown) => self.comparison.show_baseline(is_shown, &self.document),
            ViewCommand::SelectInputs(inputs) => {
                if self.mode() == Mode::Live {
                    self.playback(Playback::StopRecording);
                }
                self.review.select_inputs(inputs);
            }
            ViewCommand::Note(command) => self.noting(command)?,
            ViewCommand::Present(is_on) => self.review.present(is_on),
            ViewCommand::MoveRoom(command) => self.practising(command),
            ViewCommand::BlindTest(command) => self.answering(command)?,
            ViewCommand::Input(input) => self.input(input)?,
            ViewCommand::Play(PlayCommand::Act(act)) => self.act(act),
            ViewCommand::Play(PlayCommand::HandToPilot) => self.hand_to_pilot(),
            ViewCommand::Play(PlayCommand::TakeTheControls) => self.play_by_hand(),
        }
        Ok(())
    }

    fn handle_app(&mut self, command: AppCommand) -> Result<(), Failure> {
        match command {
            AppCommand::Cast(_) | AppCommand::Link(_) if self.is_guest() => {
                return Err(Failure::Other("only the host can do that".into()));
            }
            AppCommand::File(command) => self.file_command(command)?,
            AppCommand::Cast(command) => self.casting(command)?,
            AppCommand::Link(command) => self.linking(command)?,
            AppCommand::Share(command) => self.sharing(command)?,
            AppCommand::Rebind(rebind) => self.rebind(rebind)?,
            AppCommand::Prefer(preferences) => self.home.prefer(preferences)?,
            AppCommand::CancelExport => self.cancel_export(),
            AppCommand::DismissNotice => self.dialog.dismiss(),
        }
        Ok(())
    }

    fn intercept(&mut self, command: Command) -> Option<Command> {
        let command = self.offer_to_blind(command).and_then(|command| self.offer_to_move_loop(command))?;
        let needs_the_arena = match &command {
            Command::View(command) => command.plays() || matches!(command, ViewCommand::SelectInputs(_)),
            Command::Document(command) => matches!(command, DocumentCommand::Repair(_)),
            Command::App(_) => false,
        };
        if needs_the_arena && self.is_linked() {
            self.tell("A linked game is played in its own window.".into());
            return None;
        }
        Some(command)
    }
}

impl ViewCommand {
    pub(crate) fn plays(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Loop(LoopCommand::PlayByHand))
    }

    /// One who moves their own playhead or camera no longer follows the presenter.
    fn looks_around(&self) -> bool {
        match self {
            Self::Playback(_)
            | Self::Loop(_)
            | Self::Camera(_)
            | Self::ShowBeside(_)
            | Self::ShowBaseline(_) => true,
            Self::Note(command) => matches!(command, NoteCommand::Visit(_) | NoteCommand::Step { .. }),
            Self::SelectInputs(_)
            | Self::Present(_)
            | Self::MoveRoom(_)
            | Self::BlindTest(_)
            | Self::Input(_)
            | Self::Play(_) => false,
        }
    }
}
