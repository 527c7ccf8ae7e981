//! The state of the game and one step of it. Each system has a file.

mod camera;
mod checksum;
mod cues;
mod effects;
mod event;
mod input;
mod launch;
mod player;
mod qte;
mod stamp;
mod walls;

use std::sync::Arc;

use glam::DVec3;

pub use checksum::Checksum;
pub(crate) use effects::RequestChange;
pub use event::{Event, EventKind};
pub use input::{Act, Button, GameCommand, Stick};
pub use launch::Flight;
pub use player::Player;
pub use qte::Prompt;
pub use stamp::Stamp;
pub use walls::Walls;

use crate::arena::Grid;
use crate::time::{Dilation, Flicks, Step, Subject, Tick};
use crate::tuning::{Edit, Tuning};

/// Everything about one moment. It is small, and a clone is a keyframe.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    tuning: Arc<Tuning>,
    tick: Tick,
    /// Real time. Inside a tick it moves in steps; between ticks it is the tick's time.
    real: Flicks,
    world_time: Flicks,
    /// Real time outside pauses.
    unpaused: Flicks,
    dilation: Dilation,
    controls: input::Controls,
    player: Player,
    qte: qte::State,
    walls: Walls,
    cues: cues::State,
    camera_focus: DVec3,
    /// What happened since the tick before.
    events: Vec<Event>,
    request_changes: Vec<RequestChange>,
}

/// A tick is [`World::advance`], then the acts that fall on it, then [`World::run_cues`], then edits.
impl World {
    /// The world at time 0, before its cues have run.
    pub(crate) fn new(tuning: Arc<Tuning>, grid: Arc<Grid>) -> Self {
        let player = Player::new(&tuning, &grid);
        Self {
            tick: Tick(0),
            real: Flicks::ZERO,
            world_time: Flicks::ZERO,
            unpaused: Flicks::ZERO,
            dilation: Dilation::default(),
            controls: input::Controls::default(),
            camera_focus: player.position,
            player,
            qte: qte::State::default(),
            walls: Walls::new(grid),
            cues: cues::State::new(&tuning),
            events: Vec::new(),
            request_changes: Vec::new(),
            tuning,
        }
    }

    /// Lets one tick of real time pass, cut into steps wherever something ends.
    pub(crate) fn advance(&mut self) {
        self.events.clear();
        self.request_changes.clear();
        self.cues.start_tick();
        self.tick = self.tick.next();
        let end = self.tuning.tick_rate.time_of(self.tick);
        while self.real < end {
            if self.dilation.paused {
                self.stand_still(end - self.real);
            } else {
                self.step(self.dilation.plan(&self.tuning.time, end - self.real, self.countdown()));
            }
        }
        self.report_takeover();
        self.start_pad_qte();
        #[cfg(test)]
        if let Some(drift) = crate::tests::broken_system::drift() {
            self.player.position.x += drift;
        }
    }

    fn stand_still(&mut self, real: Flicks) {
        self.real += real;
        self.player.stamp.pass(Flicks::ZERO, real);
        self.hold_prompt(real);
    }

    fn step(&mut self, step: Step) {
        let elapsed = |subject| self.dilation.elapsed(&self.tuning.time, subject, step);
        let (player, camera) = (elapsed(self.player_subject()), elapsed(Subject::Camera));
        self.real += step.real;
        self.unpaused += step.real;
        self.world_time += step.world;
        self.player.stamp.pass(player, step.real);
        self.dilation.age(step);
        self.end_spent_requests();
        self.move_player(player);
        self.fly(step);
        self.count_down(step);
        self.follow_player(camera);
    }

    /// An edit that no longer fits, because an earlier value was changed under it, is passed over.
    pub(crate) fn apply_edit(&mut self, edit: &Edit) {
        if let Ok((tuning, _)) = self.tuning.edited(std::slice::from_ref(edit)) {
            self.tuning = Arc::new(tuning);
        }
    }

    /// The tuning at this moment.
    pub fn tuning(&self) -> &Arc<Tuning> {
        &self.tuning
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn real_time(&self) -> Flicks {
        self.real
    }

    pub fn world_time(&self) -> Flicks {
        self.world_time
    }

    /// Real time that has passed outside pauses: the clock of flashes and shakes.
    pub fn unpaused_time(&self) -> Flicks {
        self.unpaused
    }

    pub fn is_paused(&self) -> bool {
        self.dilation.paused
    }
}

impl World {
    /// Roughly what keeping this world costs, given that `earlier` is kept too and shares its grid.
    pub(crate) fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let grid = &self.walls.grid;
        let shared = earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier.walls.grid, grid));
        let grid_bytes = if shared { 0 } else { (grid.width() * grid.height()) as usize };
        size_of::<Self>() + size_of_val(self.requests()) + size_of_val(&self.events[..]) + grid_bytes
    }
}
