//! Everything that a person or a cue can do to the world.

use glam::DVec2;
use serde::{Deserialize, Serialize};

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
        Skill1 = "skill_1",
        Skill2 = "skill_2",
        Skill3 = "skill_3",
        Skill4 = "skill_4",
    }
}

impl Button {
    pub const SKILLS: [Self; 4] = [Self::Skill1, Self::Skill2, Self::Skill3, Self::Skill4];

    /// Whether it does nothing but start the moves that a tuning puts on it.
    pub fn is_for_moves(self) -> bool {
        !matches!(self, Self::Interact | Self::BulletTime | Self::Shoot | Self::Dodge)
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
