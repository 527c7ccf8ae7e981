//! The built-in fight. Each system has its own state and file or folder, and `stepping` runs them in order.

mod angles;
mod camera;
mod controls;
mod cues;
pub mod duel;
pub(super) mod enemies;
pub(super) mod hits;
pub(super) mod lightning;
mod live_edits;
mod partial_step;
mod pilot;
pub(super) mod player;
pub(super) mod props;
pub(super) mod qte;
pub(super) mod rehearsal;
mod scratch;
pub(super) mod stepping;
pub(super) mod walls;

use std::ops::Deref;
use std::sync::Arc;

use glam::DVec3;

use crate::arena::Grid;
use crate::time::Flicks;
use crate::tuning::{Edit, Name, Role, Tuning};
use crate::world::fight::controls::Controls;
use crate::world::fight::enemies::waves::{self, Waves};
use crate::world::fight::enemies::zombies::Horde;
use crate::world::fight::lightning::Storm;
use crate::world::fight::player::gun::Gun;
use crate::world::fight::props::Props;
use crate::world::fight::qte::Qtes;
use crate::world::fight::scratch::{Decay, Spare};
use crate::world::{
    Blow, CoreMut, Event, EventKind, Player, Puzzle, Rules, TimeCore, Triggers, Walls, Warning,
};

/// One moment of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub(super) time: TimeCore,
    rules: Rules,
    /// World time that the fight has yet to step through.
    spare: Flicks,
    controls: Controls,
    player: Player,
    qte: Qtes,
    /// The pad under the player, which must be left before it starts its QTE again.
    on_pad: Option<Name>,
    gun: Gun,
    horde: Horde,
    waves: Waves,
    storm: Storm,
    walls: Walls,
    triggers: Triggers,
    pub(super) props: Props,
    puzzle: Option<Box<Puzzle>>,
    camera_focus: DVec3,
    camera_decay: Spare<Decay>,
    blows: Vec<Blow>,
}

impl Deref for Fight {
    type Target = TimeCore;

    fn deref(&self) -> &TimeCore {
        &self.time
    }
}

impl Fight {
    /// At time 0, before its cues have run.
    pub(crate) fn new(tuning: Arc<Tuning>, grid: Arc<Grid>, rules: Rules) -> Self {
        let player = Player::new(&tuning, &grid);
        let mut fight = Self {
            rules,
            spare: Flicks::ZERO,
            controls: Controls::default(),
            camera_focus: player.position,
            camera_decay: Spare::default(),
            player,
            qte: Qtes::default(),
            walls: Walls::new(grid),
            triggers: Triggers::new(&tuning),
            props: Props::new(&tuning),
            puzzle: Puzzle::new(&tuning).map(Box::new),
            blows: Vec::new(),
            on_pad: None,
            gun: Gun::new(tuning.seed),
            horde: Horde::new(tuning.seed),
            waves: Waves::new(tuning.seed),
            storm: Storm::new(tuning.seed),
            time: TimeCore::new(tuning),
        };
        waves::place_dummies(&mut fight);
        fight.run_props();
        fight
    }

    fn core(&mut self) -> CoreMut<'_> {
        CoreMut { player: self.player.status(), time: &mut self.time }
    }

    fn props_and_core(&mut self) -> (&mut Props, CoreMut<'_>) {
        (&mut self.props, CoreMut { player: self.player.status(), time: &mut self.time })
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
        keyframe.horde.scratch = Spare::default();
        keyframe.camera_decay = Spare::default();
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
            + self.props.bytes_beyond(earlier.map(|earlier| &earlier.props))
            + grid_bytes
    }

    pub fn camera_focus(&self) -> DVec3 {
        self.camera_focus
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.storm.warnings
    }

    /// Whatever is under way keeps its values, if the rules say so.
    pub(super) fn prepare_for(&mut self, edit: &Edit) {
        if self.rules != Rules::Format1 && Tuning::role_of(&edit.key) == Role::Fight {
            live_edits::keep_running_values(self);
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The tuning of the player's swing, dodge or stun.
    pub fn action_tuning(&self) -> &Arc<Tuning> {
        self.player.begun_under.or(&self.tuning)
    }

    pub fn walls(&self) -> &Walls {
        &self.walls
    }
}
