//! One moment of a take: of the built-in fight, or of a linked game. Each has a time core.

mod checksum;
mod fight;
mod input;
mod linked;
mod rules;
mod time_core;

use std::ops::Deref;
use std::sync::Arc;

pub use self::checksum::Checksum;
pub use self::fight::Fight;
pub use self::fight::duel;
pub(crate) use self::fight::enemies::attacks::{Blow, SUPPRESS_NONE, SuppressHit};
pub use self::fight::enemies::{Breed, Enemy, Mood};
pub use self::fight::hits::LastBlow;
pub use self::fight::lightning::Warning;
pub use self::fight::player::Player;
pub use self::fight::player::actions::{Action, Outgoing, Phase};
pub use self::fight::player::gun::Bullet;
pub use self::fight::player::launch::Flight;
pub use self::fight::player::melee::Swing;
pub use self::fight::props::crossing::{Ending, Puzzle};
pub use self::fight::props::{PlacedProp, PropId};
pub use self::fight::qte::prompt::Prompt;
pub(crate) use self::fight::rehearsal::Scene;
pub use self::fight::stepping::GAME_STEP;
pub use self::fight::walls::Walls;
pub use self::input::{Act, Button, GameCommand, Stick};
pub use self::linked::{Happening, LinkedGame, Report, Sizing};
pub use self::rules::Rules;
pub(crate) use self::time_core::RequestChange;
use self::time_core::{CoreMut, Triggers};
pub use self::time_core::{Event, EventKind, Fate, Obstacle, PlayerStatus, Stamp, TimeCore};
use crate::arena::Grid;
use crate::time::Flicks;
use crate::tuning::{Edit, Tuning};

/// It is small, and a clone is a keyframe.
#[derive(Clone, Debug, PartialEq)]
pub enum World {
    Fight(Box<Fight>),
    Linked(LinkedGame),
}

impl Deref for World {
    type Target = TimeCore;

    fn deref(&self) -> &TimeCore {
        match self {
            Self::Fight(fight) => &fight.time,
            Self::Linked(game) => &game.time,
        }
    }
}

impl World {
    pub fn fight(&self) -> Option<&Fight> {
        if let Self::Fight(fight) = self { Some(fight) } else { None }
    }

    /// For a caller that made the take itself, as a fight.
    #[track_caller]
    pub fn expect_fight(&self) -> &Fight {
        self.fight().expect("this take was made as a fight")
    }

    pub fn rules(&self) -> Rules {
        self.fight().map_or(Rules::Linked, Fight::rules)
    }

    /// The moment of the action.
    pub fn stamp(&self) -> Stamp {
        match self {
            Self::Fight(fight) => fight.player().stamp,
            Self::Linked(game) => game.stamp,
        }
    }

    pub fn player_clock(&self) -> Flicks {
        if let Self::Linked(game) = self { game.player_clock } else { self.stamp().clock }
    }

    pub fn player_status(&self) -> PlayerStatus {
        match self {
            Self::Fight(fight) => fight.player().status(),
            Self::Linked(game) => game.start.0,
        }
    }

    pub fn phase(&self) -> Phase {
        match self {
            Self::Fight(fight) => fight.phase(),
            Self::Linked(game) => game.phase(),
        }
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.fight()?.prompt()
    }

    /// What is drawn instead, if the tick ends between two game steps.
    pub fn between_steps(&self) -> Option<Self> {
        Some(Self::Fight(self.fight()?.between_steps()?.into()))
    }
}

/// A tick is `begin_tick`, `run_until` each act or edit inside it and then its end, the acts that fall on its end,
/// `run_cues`, and then edits.
impl World {
    /// At time 0, before its cues have run.
    pub(crate) fn new(tuning: Arc<Tuning>, grid: Arc<Grid>, rules: Rules) -> Self {
        match rules {
            Rules::Linked => Self::Linked(LinkedGame::new(tuning, &grid)),
            Rules::Format1 | Rules::Format2 => Self::Fight(Fight::new(tuning, grid, rules).into()),
        }
    }

    pub(crate) fn begin_tick(&mut self) {
        match self {
            Self::Fight(fight) => fight.begin_tick(),
            Self::Linked(game) => game.time.begin_tick(),
        }
    }

    /// Runs to the end of the tick. True if it halted before that, because the action reached `stop`.
    pub(crate) fn run_until(&mut self, stop: Option<Stamp>, suppress: SuppressHit<'_>) -> bool {
        match self {
            Self::Fight(fight) => fight.run_until(stop, suppress),
            Self::Linked(game) => game.run_until(stop),
        }
    }

    pub(crate) fn act(&mut self, act: &Act) {
        match (self, act) {
            (Self::Fight(fight), _) => fight.act(act),
            (Self::Linked(game), Act::Game(report)) => game.take_report(report),
            (Self::Linked(_), _) => {}
        }
    }

    pub(crate) fn run_cues(&mut self) {
        if let Self::Fight(fight) = self {
            fight.run_cues();
        }
    }

    /// An edit that no longer fits, because an earlier value was changed under it, is passed over.
    pub(crate) fn apply_edit(&mut self, edit: &Edit) {
        if let Self::Fight(fight) = self {
            fight.prepare_for(edit);
        }
        Arc::make_mut(self.tuning_mut()).apply(edit).ok();
    }

    /// With no replay, it can change only in values that the fight never reads.
    pub(crate) fn tuning_mut(&mut self) -> &mut Arc<Tuning> {
        match self {
            Self::Fight(fight) => &mut fight.time.tuning,
            Self::Linked(game) => &mut game.time.tuning,
        }
    }

    /// How far the stamp can get.
    pub(crate) fn farthest_in_a_tick(&self) -> Flicks {
        self.tuning.tick_rate.period().times(self.fight().map_or(1.0, |_| self.tuning.time.max.get()))
    }

    pub(crate) fn to_keyframe(&self) -> Self {
        self.fight().map_or_else(|| self.clone(), |fight| Self::Fight(fight.to_keyframe().into()))
    }

    /// Roughly what keeping it costs, given that `earlier` is kept too.
    pub(crate) fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let own = self.fight().map_or(0, |fight| fight.bytes_beyond(earlier.and_then(Self::fight)));
        size_of::<Self>() + size_of_val(self.requests()) + size_of_val(self.fresh_events()) + own
    }
}
