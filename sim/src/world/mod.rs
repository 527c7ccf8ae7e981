//! The state of the game and one step of it. Each system has a file.

mod actions;
mod angles;
mod camera;
mod checksum;
mod crossing;
mod cues;
pub(crate) mod duel;
mod enemy;
mod evading;
mod foe_attacks;
mod gun;
mod hits;
mod input;
mod launch;
mod lightning;
mod linked;
mod melee;
mod pads;
mod partial_step;
mod pilot;
mod player;
mod prompt;
mod props;
mod qte;
mod rehearsal;
mod rules;
mod script;
mod stepping;
mod throws;
mod time_core;
mod walls;
mod waves;
mod zombies;

use std::ops::Deref;
use std::sync::Arc;

use glam::DVec3;

pub use actions::{Action, Outgoing, Phase};
pub use checksum::Checksum;
pub use crossing::{Ending, Puzzle};
pub use enemy::{Breed, Enemy, Mood};
pub(crate) use foe_attacks::{Blow, SUPPRESS_NONE, SuppressHit};
pub use gun::Bullet;
pub use hits::LastBlow;
pub use input::{Act, Button, GameCommand, Stick};
pub use launch::Flight;
pub use lightning::Warning;
pub use linked::{Happening, Report, Sizing};
pub use melee::Swing;
pub use player::Player;
pub use prompt::Prompt;
pub use props::{PlacedProp, PropId};
pub(crate) use rehearsal::Scene;
pub use rules::Rules;
pub use stepping::GAME_STEP;
use time_core::{CoreMut, PlayerStatus, Triggers};
pub use time_core::{Event, EventKind, Obstacle, Stamp, TimeCore};
pub(crate) use time_core::{Fate, RequestChange};
pub use walls::Walls;

use crate::arena::Grid;
use crate::time::Flicks;
use crate::tuning::{Name, Tuning};

/// Everything about one moment. It is small, and a clone is a keyframe.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    time: TimeCore,
    rules: Rules,
    /// World time that the fight has yet to step through.
    spare: Flicks,
    /// The player's clock in a linked game, where the stamp is real time.
    linked_clock: Flicks,
    controls: input::Controls,
    player: Player,
    qte: qte::State,
    /// The pad under the player, which must be left before it starts its QTE again.
    on_pad: Option<Name>,
    gun: gun::State,
    horde: zombies::Horde,
    waves: waves::State,
    storm: lightning::State,
    walls: Walls,
    triggers: Triggers,
    props: props::State,
    puzzle: Option<Box<Puzzle>>,
    camera_focus: DVec3,
    blows: Vec<Blow>,
}

impl Deref for World {
    type Target = TimeCore;

    fn deref(&self) -> &TimeCore {
        &self.time
    }
}

impl World {
    /// The world at time 0, before its cues have run.
    pub(crate) fn new(tuning: Arc<Tuning>, grid: Arc<Grid>, rules: Rules) -> Self {
        let player = Player::new(&tuning, &grid);
        let mut world = Self {
            rules,
            spare: Flicks::ZERO,
            linked_clock: Flicks::ZERO,
            controls: input::Controls::default(),
            camera_focus: player.position,
            player,
            qte: qte::State::default(),
            walls: Walls::new(grid),
            triggers: Triggers::new(&tuning),
            props: props::State::new(&tuning),
            puzzle: Puzzle::new(&tuning).filter(|_| rules != Rules::Linked).map(Box::new),
            blows: Vec::new(),
            on_pad: None,
            gun: gun::State::new(tuning.seed),
            horde: zombies::Horde::new(tuning.seed),
            waves: waves::State::new(tuning.seed),
            storm: lightning::State::new(tuning.seed),
            time: TimeCore::new(tuning),
        };
        if !world.is_linked() {
            world.place_dummies();
            world.run_props();
        }
        world
    }

    /// `tuning` must differ from its own in no value of the fight.
    pub(crate) fn restyle(&mut self, tuning: Arc<Tuning>) {
        self.time.tuning = tuning;
    }

    fn core(&mut self) -> CoreMut<'_> {
        CoreMut { player: self.player.status(), time: &mut self.time }
    }

    /// An event of this moment, at the player's feet.
    fn event(&self, kind: EventKind, name: Option<Name>) -> Event {
        self.time.event(self.player.status(), kind, name)
    }

    fn emit(&mut self, kind: EventKind, name: Option<Name>) {
        self.core().emit(kind, name);
    }

    /// A copy to keep, without what can be worked out again.
    pub(crate) fn to_keyframe(&self) -> Self {
        let mut keyframe = self.clone();
        keyframe.horde.routes = Default::default();
        keyframe
    }

    /// Roughly what keeping this world costs, given that `earlier` is kept too and shares its grid.
    pub(crate) fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let grid = &self.walls.grid;
        let shared = earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier.walls.grid, grid));
        let grid_bytes = if shared { 0 } else { (grid.width() * grid.height()) as usize };
        size_of::<Self>()
            + size_of_val(self.enemies())
            + size_of_val(self.bullets())
            + size_of_val(self.requests())
            + size_of_val(&self.time.events[..])
            + self.props.bytes_beyond(earlier.map(|earlier| &earlier.props))
            + grid_bytes
    }
}
