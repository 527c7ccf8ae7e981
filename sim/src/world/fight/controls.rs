//! What an act does to the fight.

use super::{qte, walls};
use crate::world::fight::enemies::waves;
use crate::world::fight::player::actions;
use crate::world::fight::props::crossing;
use crate::world::fight::qte::Cause;
use crate::world::{Act, Button, Fight, GameCommand, Obstacle, Stick};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Controls {
    pub(super) stick: Stick,
    pub(super) aim: Stick,
    held: [bool; Button::ALL.len()],
    /// Kept apart from the person's, so that neither lets go of a button for the other.
    pub(super) held_by_cue: [bool; Button::ALL.len()],
}

impl Fight {
    pub fn act(&mut self, act: &Act) {
        match act {
            Act::Game(_) => {}
            Act::Move(stick) => self.controls.stick = *stick,
            Act::Aim(aim) => self.controls.aim = *aim,
            Act::Down(button) => {
                self.controls.held[*button as usize] = true;
                press(self, *button);
            }
            Act::Up(button) => self.controls.held[*button as usize] = false,
            Act::Command(GameCommand::Pause) => self.core().set_paused(true),
            Act::Command(GameCommand::Resume) => self.core().set_paused(false),
            Act::Command(GameCommand::Takeover) => qte::take_over(self),
            Act::Command(GameCommand::NewMaze) => walls::raise_new_maze(self),
            Act::Fire(effect) => self.core().fire(effect),
            Act::Release(effect) => self.core().release(effect),
            Act::StartQte(qte) => {
                qte::start(self, qte, Cause::Script);
            }
            Act::Command(GameCommand::ResetEnemies) => {
                waves::reset_enemies(self);
                crossing::restart(self);
            }
            Act::Click(prop) => crossing::click(self, prop),
        }
    }

    pub fn aim_stick(&self) -> Stick {
        self.controls.aim
    }

    pub fn stick(&self) -> Stick {
        self.controls.stick
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.is_held_by_hand(button) || self.controls.held_by_cue[button as usize]
    }

    pub fn is_held_by_hand(&self, button: Button) -> bool {
        self.controls.held[button as usize]
    }
}

pub(super) fn press(fight: &mut Fight, button: Button) {
    if fight.is_paused() {
        return fight.core().emit_ignored(button.word(), Obstacle::Paused);
    }
    if qte::answer_prompt(fight, button) {
        return;
    }
    if button == Button::BulletTime {
        actions::use_bullet_time(fight);
    } else if fight.prompt().is_some() {
        fight.core().emit_ignored(button.word(), Obstacle::PromptIsUp);
    } else if !fight.tuning.has_use_for(button) && !actions::awaits_link(fight, button) {
        fight.core().emit_ignored(button.word(), Obstacle::Disabled);
    } else if fight.puzzle.is_none() {
        actions::buffer(fight, button);
    }
}
