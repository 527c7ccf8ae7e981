//! Everything that a person or a cue can do to the world.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::qte::Cause;
use super::{Obstacle, World};
use crate::tuning::Name;

keywords! {
    Button {
        Interact = "interact",
        BulletTime = "bullet_time",
        Light = "light",
        Heavy = "heavy",
        Shoot = "shoot",
        Dodge = "dodge",
        Parry = "parry",
    }
}

keywords! {
    GameCommand {
        Pause = "pause",
        Resume = "resume",
        Takeover = "takeover",
        NewMaze = "new_maze",
        ResetEnemies = "reset_enemies",
    }
}

/// A direction on the floor in world space, quantised so that a replay sees the very same input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stick(i8, i8);

impl Stick {
    const FULL: f64 = 127.0;

    pub fn new(direction: DVec2) -> Self {
        let steps = (direction.clamp_length_max(1.0) * Self::FULL).round();
        Self(steps.x as i8, steps.y as i8)
    }

    pub fn direction(self) -> DVec2 {
        (DVec2::new(self.0.into(), self.1.into()) / Self::FULL).clamp_length_max(1.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Move(Stick),
    /// Where attacks go. At rest, they go where the player moves or faces.
    Aim(Stick),
    /// A fresh press. Whoever records one has already dropped key auto-repeat.
    Down(Button),
    Up(Button),
    Command(GameCommand),
    Fire(Name),
    Release(Name),
    StartQte(Name),
    /// On the prop of this name.
    Click(Name),
    /// What a linked game said.
    Game(Box<super::Report>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Controls {
    pub(super) stick: Stick,
    pub(super) aim: Stick,
    held: [bool; Button::ALL.len()],
    /// Kept apart from the person's, so that neither lets go of a button for the other.
    pub(super) held_by_cue: [bool; Button::ALL.len()],
}

impl World {
    pub(crate) fn act(&mut self, act: &Act) {
        match act {
            Act::Game(report) => self.take_report(report),
            _ if self.is_linked() => {}
            Act::Move(stick) => self.controls.stick = *stick,
            Act::Aim(aim) => self.controls.aim = *aim,
            Act::Down(button) => {
                self.controls.held[*button as usize] = true;
                self.press(*button);
            }
            Act::Up(button) => self.controls.held[*button as usize] = false,
            Act::Command(GameCommand::Pause) => self.core().set_paused(true),
            Act::Command(GameCommand::Resume) => self.core().set_paused(false),
            Act::Command(GameCommand::Takeover) => self.take_over(),
            Act::Command(GameCommand::NewMaze) => self.raise_new_maze(),
            Act::Fire(effect) => self.core().fire(effect),
            Act::Release(effect) => self.core().release(effect),
            Act::StartQte(qte) => {
                self.start_qte(qte, Cause::Script);
            }
            Act::Command(GameCommand::ResetEnemies) => {
                self.reset_enemies();
                self.restart_puzzle();
            }
            Act::Click(prop) => self.click(prop),
        }
    }

    pub(super) fn press(&mut self, button: Button) {
        if self.is_paused() {
            return self.core().emit_ignored(button.word(), Obstacle::Paused);
        }
        if self.answer_prompt(button) {
            return;
        }
        if button == Button::BulletTime {
            self.use_bullet_time();
        } else if self.prompt().is_some() {
            self.core().emit_ignored(button.word(), Obstacle::PromptIsUp);
        } else if button == Button::Parry && self.time.tuning.player.parry.is_none() {
            self.core().emit_ignored(button.word(), Obstacle::Disabled);
        } else if self.puzzle.is_none() {
            self.buffer(button);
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
