//! One attack or a combo, played in an empty room: what the move editor loops.

use std::sync::{Arc, OnceLock};

use timewright_analysis::{FrameData, frame_data};
use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_sim::feedback::{Feedback, TrackKind};
use timewright_sim::take::{History, Timeline};
use timewright_sim::time::{ActorId, Flicks, Tick};
use timewright_sim::tuning::{Attack, Clock, Edit, Key, Tuning};
use timewright_sim::world::{Act, Action, Button, Event, Fight, GameCommand, Mood, Phase};

use super::drill::{Drill, FARTHEST, LEAD_IN};
use super::step::{Readings, Step, follow_the_victim, is_blow};

/// In tiles, the top of the player's raised blade.
const LOWEST_HEIGHT: f64 = 2.0;

const LEAD_OUT: Flicks = Flicks::from_frames(12);
/// For each move.
const LONGEST: Flicks = Flicks::from_frames(720);
/// A button that does nothing for this long, with the player at rest, starts nothing.
const PATIENCE: Flicks = Flicks::from_frames(120);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    /// The moves that were made. There is one, unless it is a combo.
    pub steps: Vec<Step>,
    /// The button at which a combo broke off, because it started nothing.
    pub idle_button: Option<Button>,
    world_times: Readings,
    /// What the room was laid out for.
    opener: Attack,
    pub frame_data: FrameData,
    /// The designer's, and not the room's.
    tuning: Arc<Tuning>,
    all_frame_data: OnceLock<Vec<FrameData>>,
}

impl Practice {
    /// `None` if the tuning has no such attack.
    pub fn new(drill: &Drill, tuning: &Arc<Tuning>, aids: Aids) -> Option<Self> {
        Self::laid_out_for(tuning.attacks.get(drill.opener(tuning))?, drill, tuning, aids)
    }

    /// Under another tuning, with the opponent where it stands in this one.
    pub fn beside(&self, drill: &Drill, tuning: &Arc<Tuning>) -> Option<Self> {
        // A combo is its buttons, so it can be made where the move that is being edited is not.
        let drill = Drill { attack: drill.opener(tuning).clone(), ..drill.clone() };
        Self::laid_out_for(&self.opener, &drill, tuning, self.study.aids)
    }

    fn laid_out_for(opener: &Attack, drill: &Drill, tuning: &Arc<Tuning>, aids: Aids) -> Option<Self> {
        let attack = tuning.attacks.get(&drill.attack)?;
        let mut timeline = Timeline::new(drill.room(opener, tuning));
        timeline.record([Act::Command(GameCommand::ResetEnemies)]);
        let tick = timeline.tick_rate().time_of(Tick(1));
        let is_combo = !drill.buttons().is_empty();
        let mut buttons = drill.buttons().iter().copied().peekable();
        let longest = LONGEST.times(drill.buttons().len().max(1) as f64);
        let mut has_acted = false;
        let mut busy_until = LEAD_IN + LEAD_IN;
        let mut poses: Vec<(Phase, Fight)> = Vec::new();
        let mut steps: Vec<Step> = Vec::new();
        let mut world_times = Readings { began: Flicks::ZERO, tick, each: Vec::new() };
        let mut began = None;
        let mut last_clock = Flicks::ZERO;
        let mut is_over = false;
        let (mut farthest, mut highest) = (0.0_f64, 0.0_f64);
        while timeline.history().end_time()
            < (busy_until + if buttons.peek().is_some() { PATIENCE } else { LEAD_OUT }).min(longest)
        {
            let before = timeline.history().last_world().expect_fight();
            let due = buttons.peek().filter(|_| before.real_time() >= LEAD_IN);
            let answer = due.and_then(|&button| before.answer_to(button));
            let acts = match buttons.next_if(|_| answer.is_some()) {
                Some(button) => vec![Act::Down(button), Act::Up(button)],
                None if has_acted || is_combo => Vec::new(),
                None => drill.first_acts(attack, before),
            };
            has_acted |= !acts.is_empty();
            is_over &= answer.is_none();
            timeline.record(acts);
            let world = timeline.history().last_world().expect_fight();
            let age = drill.age(world).filter(|_| !is_over);
            let performer = world.enemies().first().filter(|_| drill.is_by_a_zombie());
            let clock = performer.map_or(world.player().stamp.clock(), |enemy| enemy.clock);
            let passed = clock - std::mem::replace(&mut last_clock, clock);
            let is_first_frame = began.is_none() && (age.is_some() || (has_acted && !drill.is_by_a_zombie()));
            if is_first_frame || answer.is_some() {
                let name = answer.map_or(Some(drill.attack.clone()), |event| event.name);
                steps.push(Step::new(
                    name,
                    world.real_time() - *began.get_or_insert(world.real_time()),
                    tick,
                ));
            }
            let studied = steps.iter().position(|step| step.attack.as_ref() == Some(&drill.attack));
            if let Some(age) = age.filter(|_| passed > Flicks::ZERO && studied == steps.len().checked_sub(1))
            {
                poses.push((attack.phase_at(age).0, world.clone()));
            }
            if let Some(Step { ages, .. }) = steps.last_mut() {
                is_over |= age.is_none() && !matches!(world.player().action, Action::Dodge(_) if is_combo);
                ages.each.push(age.unwrap_or(ages.each.last().map_or(Flicks::ZERO, |&last| last + passed)));
                world_times.each.push(world.world_time());
            }
            if let Some(enemy) = world.enemies().first().filter(|_| is_combo) {
                (farthest, highest) = (farthest.max(enemy.position.y), highest.max(enemy.height()));
            }
            if (!is_over && (has_acted || !is_combo)) || is_settling(timeline.history(), drill) {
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
        let extent = (drill.distance(opener, tuning)
            + opponent.map_or(0.0, |_| drill.thrown(opener, tuning)))
        .min(FARTHEST)
        .max(farthest);
        let stature = drill
            .opponent(tuning)
            .map(|kind| &tuning.zombies.kinds[kind])
            .map_or(0.0, |kind| kind.radius * if kind.boss { 6.5 } else { 5.0 });
        let height = (stature + opener.launch.max(highest)).clamp(LOWEST_HEIGHT, FARTHEST);
        let study = Study { aids, performer, skins: key_poses(&poses), steps: poses };
        let began = began.unwrap_or(LEAD_IN);
        follow_the_victim(&mut steps, timeline.history(), began);
        Some(Self {
            began,
            extent,
            height,
            steps,
            idle_button: buttons.next(),
            opener: opener.clone(),
            timeline,
            study,
            world_times,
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

    /// The first step that was meant to hit, and did not.
    pub fn missed(&self) -> Option<&Step> {
        let strikes =
            |step: &Step| step.attack.as_ref().is_some_and(|name| self.tuning.attacks[name].hits > 0);
        self.steps.iter().find(|step| strikes(step) && step.hit.is_none())
    }

    /// Whether every blow lands, and the victim can never act between them.
    pub fn is_a_true_combo(&self) -> bool {
        self.idle_button.is_none()
            && self.missed().is_none()
            && self.steps.iter().any(|step| step.hit.is_some())
            && self.steps.iter().all(|step| step.gaps.is_empty())
    }

    /// An error if a combo broke off.
    pub fn check(&self) -> Result<(), Failure> {
        let Some(button) = self.idle_button else { return Ok(()) };
        let (word, place) = (button.word(), self.steps.len() + 1);
        let advice =
            if button.is_for_moves() { format!("set `player.{word}`, or link") } else { "link".into() };
        Err(Failure::Other(format!(
            "button {place} of the combo, `{word}`, starts no move: {advice} the move before it to an enabled attack"
        )))
    }

    /// In a few words: that it is true, or the first thing that keeps it from being so.
    pub fn verdict(&self) -> String {
        let loose = self.steps.iter().find(|step| !step.gaps.is_empty());
        match (self.idle_button, self.missed(), loose) {
            (Some(button), ..) => format!("{} starts no move there", button.word()),
            (_, Some(step), _) => format!("{} misses", step.name()),
            (.., Some(step)) => format!("a gap of {} f before {}", words::frames(step.gap()), step.name()),
            _ if self.is_a_true_combo() => "a true combo".into(),
            _ => "nothing hits".into(),
        }
    }

    /// Real time from the attack's first frame until a track's clock reads this.
    pub fn when_read(&self, clock: Clock, reading: Flicks) -> Flicks {
        match clock {
            Clock::Real => reading - self.began,
            Clock::World => self.world_times.first_reaching(reading),
        }
    }

    pub fn first_blow(&self) -> Option<&Event> {
        self.history().events().iter().find(|event| is_blow(event))
    }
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
