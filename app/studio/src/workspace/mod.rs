//! What is on show, and so is heard and played: one workspace at a time.

pub mod blind_test;
pub mod hook;
pub mod move_room;
use std::sync::Arc;
use std::time::Duration;

use timewright_figures::Character;
use timewright_playback::Moment;
use timewright_present::stage::View;
use timewright_sim::room::{Drill, Matchup};
use timewright_sim::tuning::Name;
use timewright_sim::world::EventKind;

use crate::{
    BlindTest, Command, DocumentCommand, Mode, MoveRoom, MoveRoomCommand, Session, Studio, ViewCommand,
};

pub enum Workspace {
    Arena,
    /// A linked game's take.
    Game,
    /// In these two the take waits.
    MoveRoom(Box<MoveRoom>),
    BlindTest(Box<BlindTest>),
}

/// What a workspace has made of a command.
enum Intercepted {
    Done,
    /// This one goes on to its handler.
    Pass(Command),
    /// It is about the take, so the workspace closes first.
    Leave(Command),
}

impl Session {
    pub fn move_room(&self) -> Option<&MoveRoom> {
        if let Workspace::MoveRoom(room) = &self.workspace { Some(room) } else { None }
    }

    pub(crate) fn move_room_mut(&mut self) -> Option<&mut MoveRoom> {
        if let Workspace::MoveRoom(room) = &mut self.workspace { Some(room) } else { None }
    }

    pub fn blind_test(&self) -> Option<&BlindTest> {
        if let Workspace::BlindTest(test) = &self.workspace { Some(test) } else { None }
    }

    pub(crate) fn shows_the_take(&self) -> bool {
        matches!(self.workspace, Workspace::Arena | Workspace::Game)
    }

    /// Whether the take is a linked game's, whatever is on show.
    pub(crate) fn is_linked(&self) -> bool {
        self.history().last_world().fight().is_none()
    }

    pub fn shown_view(&self) -> View {
        let own = self.move_room().map(MoveRoom::view).or_else(|| self.blind_test()?.view());
        own.unwrap_or(self.review.view)
    }

    /// Back to the take.
    pub(crate) fn leave_workspace(&mut self) {
        self.comparison.enter_room(false);
        self.workspace = if self.is_linked() { Workspace::Game } else { Workspace::Arena };
    }

    pub(crate) fn refresh_workspace(&mut self) {
        match &self.workspace {
            Workspace::Arena | Workspace::Game => self.leave_workspace(),
            Workspace::MoveRoom(_) => self.refresh_room(),
            Workspace::BlindTest(_) => {}
        }
    }

    /// The command that opens an attack in the editor.
    pub fn edit_move(&self, attack: Name) -> Command {
        let drill = match self.move_room() {
            Some(room) => {
                let steps = &room.practice().steps;
                let is_in_combo = !room.drill().presses().is_empty()
                    && steps.iter().any(|step| step.attack.as_ref() == Some(&attack));
                room.drill().turned_to(attack, is_in_combo, self.tuning())
            }
            None => Drill::of(attack, self.tuning()),
        };
        MoveRoomCommand::Open(drill).into()
    }

    /// Who makes the attack, in the move editor or else as a rule; and how many times its own size it is.
    pub fn performer(&self, attack: &Name) -> (Arc<Character>, f64) {
        let kind = match self.move_room().map(MoveRoom::drill).filter(|drill| drill.attack == *attack) {
            Some(Drill { matchup: Matchup::By(kind), .. }) => Some(kind),
            Some(_) => None,
            None => self.tuning().user_of_move(attack),
        };
        self.cast().performer(kind, self.tuning())
    }
}

impl Studio {
    /// Gives the command back, or one in its place, unless the workspace has used or refused it.
    pub(crate) fn intercept(&mut self, command: Command) -> Option<Command> {
        let is_asking = self.question().is_some();
        let needs_the_arena = match &command {
            Command::View(command) => command.plays() || matches!(command, ViewCommand::SelectInputs(_)),
            Command::Document(command) => matches!(command, DocumentCommand::Repair(_)),
            Command::App(_) => false,
        };
        let listens = !is_asking && !self.is_guarded();
        if let (Some(share), Workspace::MoveRoom(_), Command::View(ViewCommand::Playback(_))) =
            (&mut self.share, &self.session.workspace, &command)
        {
            share.stop_following();
        }
        let intercepted = match &mut self.session.workspace {
            Workspace::Game if needs_the_arena => {
                self.tell("A linked game is played in its own window.".into());
                Intercepted::Done
            }
            Workspace::MoveRoom(room) => room.intercept(command, &mut self.controls, listens),
            Workspace::BlindTest(test) if !is_asking => test.intercept(command, &mut self.controls),
            Workspace::Arena | Workspace::Game | Workspace::BlindTest(_) => Intercepted::Pass(command),
        };
        match intercepted {
            Intercepted::Done => None,
            Intercepted::Pass(command) => Some(command),
            Intercepted::Leave(command) => {
                self.session.leave_workspace();
                self.intercept(command)
            }
        }
    }

    pub(crate) fn pass_in_workspace(&mut self, elapsed: Duration) {
        self.session.pass_in_room(elapsed, &self.controls);
        if let Err(failure) = blind_test::pass(self, elapsed) {
            self.session.leave_workspace();
            self.complain(&failure);
        }
    }

    pub fn shown_moment(&self) -> Moment<'_> {
        let own = match &self.workspace {
            Workspace::Arena | Workspace::Game => None,
            Workspace::MoveRoom(room) => Some(room.moment(room.room.lead)),
            Workspace::BlindTest(test) => test.moment(),
        };
        own.map_or_else(|| self.moment(), |moment| self.as_seen(moment))
    }

    /// Whether what is on show runs forward, and so is heard and felt.
    pub fn is_playing(&self) -> bool {
        let plays = match &self.workspace {
            Workspace::Arena | Workspace::Game => matches!(self.mode(), Mode::Live | Mode::Replaying),
            Workspace::MoveRoom(room) => room.is_playing,
            Workspace::BlindTest(test) => test.moment().is_some(),
        };
        plays && self.question().is_none()
    }

    /// The opener that the player last began before the playhead, or else the heavy one.
    pub fn latest_attack(&self) -> Name {
        let player = &self.tuning().player;
        let mut begun = self
            .moment()
            .recent_events()
            .filter(|event| event.kind == EventKind::Attack)
            .filter_map(|event| event.name.as_ref());
        begun.find(|name| player.openers().any(|opener| opener.1 == *name)).unwrap_or(&player.heavy).clone()
    }
}
