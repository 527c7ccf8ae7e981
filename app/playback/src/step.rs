//! One move of a practice, as it was measured. Times are real, from the practice's first frame.

use std::ops::Range;

use timewright_sim::take::History;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::Name;
use timewright_sim::world::{Action, Event, EventKind, Fight, Mood};

#[derive(Clone)]
pub struct Step {
    /// `None` for a dodge.
    pub attack: Option<Name>,
    pub hit: Option<Flicks>,
    /// When its charge was full.
    pub charged: Option<Flicks>,
    /// Where its victim reels, until it can act or the next step hits.
    pub hitstun: Vec<Range<Flicks>>,
    /// Where the victim could act, between an earlier hit and one of this step's.
    pub gaps: Vec<Range<Flicks>>,
    /// Its age on each tick, until the next step begins.
    pub(super) ages: Readings,
}

/// What a clock read on each tick, from a real time on.
#[derive(Clone)]
pub(super) struct Readings {
    pub(super) began: Flicks,
    pub(super) tick: Flicks,
    pub(super) each: Vec<Flicks>,
}

impl Readings {
    /// Past the last reading, the clock runs at normal speed.
    pub(super) fn first_reaching(&self, wanted: Flicks) -> Flicks {
        let ticks = self.each.partition_point(|&read| read < wanted).min(self.each.len().saturating_sub(1));
        let beyond = self.each.get(ticks).map_or(wanted, |&read| (wanted - read).max(Flicks::ZERO));
        self.began + self.tick.times(ticks as f64) + beyond
    }
}

impl Step {
    pub(super) fn new(attack: Option<Name>, began: Flicks, tick: Flicks) -> Self {
        let ages = Readings { began, tick, each: Vec::new() };
        Self { attack, hit: None, charged: None, hitstun: Vec::new(), gaps: Vec::new(), ages }
    }

    pub fn name(&self) -> &str {
        self.attack.as_ref().map_or("dodge", Name::as_str)
    }

    pub fn began(&self) -> Flicks {
        self.ages.began
    }

    pub fn when_aged(&self, age: Flicks) -> Flicks {
        self.ages.first_reaching(age)
    }

    pub fn age_at(&self, real: Flicks) -> Flicks {
        let Readings { began, tick, each } = &self.ages;
        let ticks = (real - *began).over(*tick).round() as usize;
        each.get(ticks).or(each.last()).copied().unwrap_or(real - *began)
    }

    /// How long the victim could act before it hit.
    pub fn gap(&self) -> Flicks {
        self.gaps.iter().fold(Flicks::ZERO, |sum, gap| sum + (gap.end - gap.start))
    }
}

pub(super) fn is_blow(event: &Event) -> bool {
    matches!(event.kind, EventKind::Hit | EventKind::Hurt | EventKind::Parry)
}

/// Gives each step its charge, its hit, its hitstun and its gaps. `began` is the real time of the first frame.
pub(super) fn follow_the_victim(steps: &mut [Step], history: &History, began: Flicks) {
    for full in history.events().iter().filter(|event| event.kind == EventKind::Charged) {
        let step = steps.iter_mut().rfind(|step| step.began() <= full.real - began);
        step.into_iter().for_each(|step| step.charged = Some(full.real - began));
    }
    let mut blows = history.events().iter().filter(|event| is_blow(event)).peekable();
    let Some(victim) = blows.peek().map(|blow| blow.victim()) else { return };
    let state = |world: &Fight| match world.enemy(victim) {
        Some(enemy) => (matches!(enemy.mood, Mood::Staggered(_)), enemy.clock),
        None => (world.player().action == Action::Hurt, world.player().stamp.clock()),
    };
    let mut world = history.world_at(Tick(0));
    let mut striker: Option<usize> = None;
    let mut free = Vec::new();
    while world.tick() < history.end() {
        let (from, (reeled, clock)) = (world.real_time() - began, state(world.expect_fight()));
        let next = world.tick().next();
        history.step_to(&mut world, next);
        let (to, (reels, later_clock)) = (world.real_time() - began, state(world.expect_fight()));
        match striker {
            Some(index) if reeled => join(&mut steps[index].hitstun, from..to),
            // A frozen victim cannot act, though it does not reel.
            Some(_) if later_clock > clock => join(&mut free, from..to),
            _ => {}
        }
        while let Some(blow) = blows.next_if(|blow| blow.real - began <= to) {
            let at = blow.real - began;
            // A bullet may land after the next step has begun.
            let own = steps.iter().rposition(|step| step.began() <= at && step.attack == blow.name);
            let index = own.unwrap_or_default();
            let Some(step) = steps.get_mut(index) else { return };
            step.hit.get_or_insert(at);
            step.gaps.append(&mut free);
            if reels && at < to {
                join(&mut step.hitstun, at..to);
            }
            striker = Some(index);
        }
    }
}

fn join(stretches: &mut Vec<Range<Flicks>>, new: Range<Flicks>) {
    match stretches.last_mut().filter(|last| last.end >= new.start) {
        Some(last) => last.end = new.end,
        None => stretches.push(new),
    }
}
