//! The state of the game and one step of it. Each system has a file.

mod actions;
mod angles;
mod camera;
mod checksum;
mod crossing;
mod cues;
mod effects;
mod enemy;
mod event;
mod gun;
mod hits;
mod input;
mod launch;
mod lightning;
mod melee;
mod pads;
mod pilot;
mod player;
mod prompt;
mod props;
mod qte;
mod rules;
mod script;
mod stamp;
mod walls;
mod waves;
mod zombies;

use std::sync::Arc;

use glam::DVec3;

pub use actions::{Action, Phase};
pub use checksum::Checksum;
pub use crossing::{Ending, Puzzle};
pub(crate) use effects::RequestChange;
pub use enemy::{Breed, Enemy, Mood};
pub use event::{Event, EventKind, Obstacle};
pub use gun::Bullet;
pub use input::{Act, Button, GameCommand, Stick};
pub use launch::Flight;
pub use lightning::Warning;
pub use melee::Swing;
pub use player::Player;
pub use prompt::Prompt;
pub use props::{PlacedProp, PropId};
pub use rules::Rules;
pub use stamp::Stamp;
pub use walls::Walls;

use crate::arena::Grid;
use crate::time::{ActorId, Dilation, Flicks, Step, Subject, Tick};
use crate::tuning::{Clock, Name, Tuning};

/// Everything about one moment. It is small, and a clone is a keyframe.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    tuning: Arc<Tuning>,
    rules: Rules,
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
    /// The pad under the player, which must be left before it starts its QTE again.
    on_pad: Option<Name>,
    gun: gun::State,
    horde: zombies::Horde,
    waves: waves::State,
    storm: lightning::State,
    walls: Walls,
    cues: cues::State,
    props: props::State,
    puzzle: Option<Box<Puzzle>>,
    camera_focus: DVec3,
    /// What happened since the tick before.
    events: Vec<Event>,
    request_changes: Vec<RequestChange>,
}

/// A tick is [`World::advance`], then the acts that fall on it, then [`World::run_cues`], then edits.
impl World {
    /// The world at time 0, before its cues have run.
    pub(crate) fn new(tuning: Arc<Tuning>, grid: Arc<Grid>, rules: Rules) -> Self {
        let player = Player::new(&tuning, &grid);
        let mut world = Self {
            rules,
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
            props: props::State::new(&tuning),
            puzzle: Puzzle::new(&tuning).map(Box::new),
            events: Vec::new(),
            request_changes: Vec::new(),
            on_pad: None,
            gun: gun::State::new(tuning.seed),
            horde: zombies::Horde::new(tuning.seed),
            waves: waves::State::new(tuning.seed),
            storm: lightning::State::new(tuning.seed),
            tuning,
        };
        world.place_dummies();
        world.run_props();
        world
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
                let most = (end - self.real).min(self.longest_step());
                self.step(self.dilation.plan(&self.tuning.time, most, |clock| self.deadline(clock)));
            }
        }
        self.report_takeover();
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

    /// In a fight no clock may move more than a frame in a step, or blows would pass each other unseen.
    fn longest_step(&self) -> Flicks {
        if self.enemies().is_empty() && self.player.action == Action::Free && !self.is_held(Button::Shoot) {
            return Flicks::SECOND;
        }
        let clocks =
            [Subject::World, self.player_subject(), Subject::Actor { id: ActorId(u32::MAX), immune: true }];
        let fastest = clocks.map(|subject| self.scale(subject).get()).into_iter().fold(1.0, f64::max);
        Flicks::FRAME.times(fastest.recip())
    }

    /// Time on `clock` until something happens that must be exactly on time.
    fn deadline(&self, clock: Clock) -> Option<Flicks> {
        self.until_prompt_ends(clock)
            .into_iter()
            .chain(self.until_strike().filter(|_| clock == Clock::World))
            .min()
    }

    fn step(&mut self, step: Step) {
        let player_subject = self.player_subject();
        let elapsed = |subject| self.dilation.elapsed(&self.tuning.time, subject, step);
        let player = elapsed(player_subject);
        let camera = elapsed(Subject::Camera);
        for enemy in &mut self.horde.enemies {
            enemy.elapsed = elapsed(enemy.subject(&self.tuning));
            enemy.clock += enemy.elapsed;
        }
        self.real += step.real;
        self.unpaused += step.real;
        self.world_time += step.world;
        self.player.stamp.pass(player, step.real);
        self.dilation.age(step);
        self.end_spent_requests();
        // In this order, so that what a system starts is not aged by the step in which it started.
        self.move_bullets(step.world);
        let was_prompted = self.prompt().is_some();
        self.play(player);
        self.fly(step);
        if was_prompted {
            self.count_down(step);
        }
        self.move_zombies();
        self.start_pad_qte();
        if step.world > Flicks::ZERO {
            self.run_waves();
            self.run_storm();
            self.rebuild_when_due();
            self.run_props();
            self.run_puzzle();
        }
        self.follow_player(camera);
    }

    /// `tuning` must differ from its own in no value of the fight.
    pub(crate) fn restyle(&mut self, tuning: Arc<Tuning>) {
        self.tuning = tuning;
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
            + size_of_val(&self.events[..])
            + self.props.bytes_beyond(earlier.map(|earlier| &earlier.props))
            + grid_bytes
    }
}
