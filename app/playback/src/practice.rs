//! One attack, played in an empty room: what the move editor loops.

use std::sync::{Arc, OnceLock};

use timewright_sim::analysis::{FrameData, frame_data};
use timewright_sim::feedback::{Feedback, TrackKind};
use timewright_sim::take::{History, Timeline};
use timewright_sim::time::{ActorId, Flicks, Tick};
use timewright_sim::tuning::{Clock, Edit, Key, Tuning};
use timewright_sim::world::{Act, Action, Event, EventKind, Fight, GameCommand, Mood, Phase};

use super::drill::{Drill, FARTHEST, LEAD_IN};

/// In tiles, the top of the player's raised blade.
const LOWEST_HEIGHT: f64 = 2.0;

const LEAD_OUT: Flicks = Flicks::from_frames(12);
const LONGEST: Flicks = Flicks::from_frames(720);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aids {
    pub onion_skins: bool,
    pub arc: bool,
    pub hitboxes: bool,
}

/// What is drawn of the whole move, beside its present pose.
pub struct Study {
    pub aids: Aids,
    pub performer: ActorId,
    /// The key poses.
    pub skins: Vec<(Phase, Fight)>,
    /// Each step of the attack, for the path of the blade.
    pub steps: Vec<(Phase, Fight)>,
}

pub struct Practice {
    pub timeline: Timeline,
    pub study: Study,
    /// The real time of the attack's first frame.
    pub began: Flicks,
    /// In tiles from the player: where the opponent starts, and how far the action goes.
    pub extent: f64,
    /// How high it goes.
    pub height: f64,
    /// Real time from `began` to its first blow, and until its victim can act again.
    pub hitstun: Option<(Flicks, Flicks)>,
    /// For each tick from `began`: the attack's age, and world time.
    clocks: Vec<(Flicks, Flicks)>,
    pub frame_data: FrameData,
    /// The designer's, and not the room's.
    tuning: Arc<Tuning>,
    all_frame_data: OnceLock<Vec<FrameData>>,
}

impl Practice {
    /// `None` if the tuning has no such attack.
    pub fn new(drill: &Drill, tuning: &Arc<Tuning>, aids: Aids) -> Option<Self> {
        let attack = tuning.attacks.get(&drill.attack)?;
        let mut timeline = Timeline::new(drill.room(attack, tuning));
        timeline.record([Act::Command(GameCommand::ResetEnemies)]);
        let mut has_acted = false;
        let mut busy_until = LEAD_IN + LEAD_IN;
        let mut steps: Vec<(Phase, Fight)> = Vec::new();
        let mut clocks: Vec<(Flicks, Flicks)> = Vec::new();
        let mut began = None;
        let mut last_clock = Flicks::ZERO;
        let mut is_over = false;
        while timeline.history().end_time() < (busy_until + LEAD_OUT).min(LONGEST) {
            let acts = if has_acted {
                Vec::new()
            } else {
                drill.first_acts(attack, timeline.history().last_world().expect_fight())
            };
            has_acted |= !acts.is_empty();
            timeline.record(acts);
            let world = timeline.history().last_world().expect_fight();
            let age = drill.age(world).filter(|_| !is_over);
            let performer = world.enemies().first().filter(|_| drill.is_by_a_zombie());
            let clock = performer.map_or(world.player().stamp.clock(), |enemy| enemy.clock);
            let passed = clock - std::mem::replace(&mut last_clock, clock);
            if age.is_some() || (has_acted && !drill.is_by_a_zombie()) {
                began.get_or_insert(world.real_time());
            }
            if began.is_some() {
                is_over |= age.is_none();
                clocks.push((
                    age.unwrap_or(clocks.last().map_or(Flicks::ZERO, |last| last.0 + passed)),
                    world.world_time(),
                ));
            }
            if let Some(age) = age.filter(|_| passed > Flicks::ZERO) {
                steps.push((attack.phase_at(age).0, world.clone()));
            }
            if !is_over || is_settling(timeline.history(), drill) {
                busy_until = busy_until.max(world.real_time());
            }
            // Or the zombie would attack again.
            if is_over && drill.is_by_a_zombie() && world.tuning().zombies.attackers > 0 {
                timeline.edit_now(Edit { key: Key::of(&["zombies", "attackers"]), value: 0.into() }).ok()?;
            }
        }
        let world = timeline.history().last_world().expect_fight();
        let opponent = world.enemies().first();
        let performer = opponent.filter(|_| drill.is_by_a_zombie()).map_or(ActorId::PLAYER, |enemy| enemy.id);
        let extent = (drill.distance(attack, tuning)
            + opponent.map_or(0.0, |_| drill.thrown(attack, tuning)))
        .min(FARTHEST);
        let stature = drill
            .opponent(tuning)
            .map(|kind| &tuning.zombies.kinds[kind])
            .map_or(0.0, |kind| kind.radius * if kind.boss { 6.5 } else { 5.0 });
        let height = (stature + attack.launch).clamp(LOWEST_HEIGHT, FARTHEST);
        let study = Study { aids, performer, skins: key_poses(&steps), steps };
        let began = began.unwrap_or(LEAD_IN);
        let hitstun = hitstun(&timeline).map(|(from, to)| (from - began, to - began));
        Some(Self {
            began,
            extent,
            height,
            hitstun,
            timeline,
            study,
            clocks,
            frame_data: FrameData::of(tuning, &drill.attack)?,
            tuning: tuning.clone(),
            all_frame_data: OnceLock::new(),
        })
    }

    /// Of every move. Each is played through, the first time that this is asked for.
    pub fn all_frame_data(&self) -> &[FrameData] {
        self.all_frame_data.get_or_init(|| frame_data(&self.tuning))
    }

    pub fn history(&self) -> &History {
        self.timeline.history()
    }

    /// From the attack's first frame to the end of the loop.
    pub fn length(&self) -> Flicks {
        self.history().end_time() - self.began
    }

    /// Real time from the attack's first frame until it is this old.
    pub fn when_aged(&self, age: Flicks) -> Flicks {
        self.first_reaching(age, |clocks| clocks.0)
    }

    /// How old the attack is, that long after its first frame.
    pub fn age_at(&self, real: Flicks) -> Flicks {
        let tick = self.timeline.tick_rate().tick_at(real);
        self.clocks.get(tick.0 as usize).or(self.clocks.last()).map_or(real, |clocks| clocks.0)
    }

    /// Real time from the attack's first frame until a track's clock reads this.
    pub fn when_read(&self, clock: Clock, reading: Flicks) -> Flicks {
        match clock {
            Clock::Real => reading - self.began,
            Clock::World => self.first_reaching(reading, |clocks| clocks.1),
        }
    }

    /// Past the end of the loop, a clock runs at normal speed.
    fn first_reaching(&self, wanted: Flicks, of: impl Fn(&(Flicks, Flicks)) -> Flicks) -> Flicks {
        let ticks = self
            .clocks
            .partition_point(|clocks| of(clocks) < wanted)
            .min(self.clocks.len().saturating_sub(1));
        let beyond = self.clocks.get(ticks).map_or(wanted, |clocks| (wanted - of(clocks)).max(Flicks::ZERO));
        self.timeline.tick_rate().time_of(Tick(ticks as u32)) + beyond
    }

    pub fn first_blow(&self) -> Option<&Event> {
        first_blow(self.history())
    }
}

fn first_blow(history: &History) -> Option<&Event> {
    let is_blow = |event: &&Event| matches!(event.kind, EventKind::Hit | EventKind::Hurt | EventKind::Parry);
    history.events().iter().find(is_blow)
}

/// The real time of the first blow, and when its victim can act again.
fn hitstun(timeline: &Timeline) -> Option<(Flicks, Flicks)> {
    let history = timeline.history();
    let blow = first_blow(history)?;
    let mut world = history.world_at(timeline.tick_rate().tick_at(blow.real).next());
    let reels = |world: &Fight| match world.enemy(blow.victim()) {
        Some(enemy) => matches!(enemy.mood, Mood::Staggered(_)),
        None => world.player().action == Action::Hurt,
    };
    if !reels(world.expect_fight()) {
        return None;
    }
    while reels(world.expect_fight()) && world.tick() < history.end() {
        let next = world.tick().next();
        history.step_to(&mut world, next);
    }
    Some((blow.real, world.real_time()))
}

/// Whether anything that the attack started is still going on.
fn is_settling(history: &History, drill: &Drill) -> bool {
    let world = history.last_world().expect_fight();
    let playing = Feedback::at(world, history.events()).playing();
    let reels =
        world.enemies().iter().any(|enemy| matches!(enemy.mood, Mood::Staggered(_)) || enemy.height() > 0.0);
    reels
        || (drill.is_by_a_zombie() && world.player().action == Action::Hurt)
        || !world.bullets().is_empty()
        || world.requests().iter().any(|request| request.remaining().is_some())
        || playing.iter().any(|firing| firing.kind() != TrackKind::Number)
}

/// The furthest wind-up, the first and the last active pose, and one late in the recovery.
fn key_poses(steps: &[(Phase, Fight)]) -> Vec<(Phase, Fight)> {
    let at = |phase: Phase, share: f64| {
        let of_phase: Vec<_> = steps.iter().filter(|step| step.0 == phase).collect();
        of_phase.get((share * of_phase.len().saturating_sub(1) as f64) as usize).map(|&step| step.clone())
    };
    [at(Phase::Startup, 0.8), at(Phase::Active, 0.0), at(Phase::Active, 1.0), at(Phase::Recovery, 0.8)]
        .into_iter()
        .flatten()
        .collect()
}
