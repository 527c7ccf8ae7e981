//! Plays a drill through in its room, tick by tick, and notes what came of it.

use timewright_sim::feedback::{Feedback, TrackKind};
use timewright_sim::room::{Drill, LEAD_IN, Press};
use timewright_sim::take::{History, Timeline};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Attack, Edit, Key, Tuning};
use timewright_sim::world::{Act, Action, Button, Fight, Mood, Phase};

use super::step::{Readings, Step};

const LEAD_OUT: Flicks = Flicks::from_frames(12);
/// For each move.
const LONGEST: Flicks = Flicks::from_frames(720);
/// A button that does nothing for this long, with the player at rest, starts nothing.
const PATIENCE: Flicks = Flicks::from_frames(120);

pub(super) struct Performance {
    pub timeline: Timeline,
    /// The real time of the first frame.
    pub began: Option<Flicks>,
    pub steps: Vec<Step>,
    /// Each step of the move that is being edited.
    pub poses: Vec<(Phase, Fight)>,
    pub world_times: Readings,
    /// The button at which a combo broke off.
    pub idle_button: Option<Button>,
    /// When the last move had ended.
    pub done: Flicks,
    /// In tiles: how far and how high a combo throws its victim.
    pub farthest: f64,
    pub highest: f64,
}

impl Performance {
    /// `room` is the drill's. Everything begins later by `wait`.
    pub fn of(drill: &Drill, mut room: Tuning, attack: Option<&Attack>, wait: Flicks) -> Self {
        let attackers = if wait > Flicks::ZERO { std::mem::take(&mut room.zombies.attackers) } else { 0 };
        let mut timeline = Timeline::new(room);
        while timeline.history().end_time() <= wait {
            timeline.record([]);
        }
        if attackers > 0 {
            set_attackers(&mut timeline, attackers);
        }
        let tick = timeline.tick_rate().period();
        let mut own = Self {
            timeline,
            began: None,
            steps: Vec::new(),
            poses: Vec::new(),
            world_times: Readings { began: Flicks::ZERO, tick, each: Vec::new() },
            idle_button: None,
            done: Flicks::ZERO,
            farthest: 0.0,
            highest: 0.0,
        };
        if attack.is_some() || !drill.presses().is_empty() {
            own.play(drill, attack, wait + LEAD_IN);
        }
        own
    }

    fn play(&mut self, drill: &Drill, attack: Option<&Attack>, lead_in: Flicks) {
        let is_combo = !drill.presses().is_empty();
        let mut presses = drill.presses().iter().copied().peekable();
        let longest = lead_in + LONGEST.times(drill.presses().len().max(1) as f64);
        let mut busy_until = lead_in + LEAD_IN;
        let (mut has_acted, mut is_over) = (false, false);
        let mut held = None;
        let mut last_clock = Flicks::ZERO;
        while self.timeline.history().end_time()
            < (busy_until + if presses.peek().is_some() { PATIENCE } else { LEAD_OUT }).min(longest)
        {
            let before = self.timeline.history().last_world().expect_fight();
            let due = presses.peek().filter(|_| before.real_time() >= lead_in && held.is_none());
            // A press acts at the end of its tick.
            let answer = due.and_then(|press| {
                let mut next = before.clone();
                next.advance();
                next.answer_to(press.button)
            });
            let acts = match (presses.next_if(|_| answer.is_some()), attack) {
                (Some(Press { button, is_held: true }), _) => vec![Act::Down(*held.insert(button))],
                (Some(Press { button, .. }), _) => vec![Act::Down(button), Act::Up(button)],
                (None, Some(attack)) if !has_acted && !is_combo => drill.first_acts(attack, before, lead_in),
                (None, _) => Vec::from_iter(held.take_if(|_| !is_winding_up(before)).map(Act::Up)),
            };
            has_acted |= !acts.is_empty();
            is_over &= answer.is_none();
            self.timeline.record(acts);
            let world = self.timeline.history().last_world().expect_fight();
            let (now, age) = (world.real_time(), drill.age(world).filter(|_| !is_over));
            let performer = world.enemies().first().filter(|_| drill.is_by_a_zombie());
            let clock = performer.map_or(world.player().stamp.clock(), |enemy| enemy.clock);
            let passed = clock - std::mem::replace(&mut last_clock, clock);
            let is_first_frame =
                self.began.is_none() && (age.is_some() || (has_acted && !drill.is_by_a_zombie()));
            if is_first_frame || answer.is_some() {
                let name = answer.map_or(Some(drill.attack.clone()), |event| event.name);
                self.steps.push(Step::new(name, now - *self.began.get_or_insert(now), self.world_times.tick));
            }
            let studied = self.steps.iter().position(|step| step.attack.as_ref() == Some(&drill.attack));
            let is_studied = passed > Flicks::ZERO && studied == self.steps.len().checked_sub(1);
            if let Some((attack, age)) = attack.zip(age).filter(|_| is_studied) {
                self.poses.push((attack.phase_at(age).0, world.clone()));
            }
            if let Some(Step { ages, .. }) = self.steps.last_mut() {
                self.done = if is_over { self.done } else { now };
                is_over |= age.is_none() && !matches!(world.player().action, Action::Dodge(_) if is_combo);
                ages.each.push(age.unwrap_or(ages.each.last().map_or(Flicks::ZERO, |&last| last + passed)));
                self.world_times.each.push(world.world_time());
            }
            if let Some(enemy) = world.enemies().first().filter(|_| is_combo) {
                (self.farthest, self.highest) =
                    (self.farthest.max(enemy.position.y), self.highest.max(enemy.height()));
            }
            let may_settle = now < self.done.max(lead_in) + LONGEST;
            if (!is_over && (has_acted || !is_combo))
                || (may_settle && is_settling(self.timeline.history(), drill))
            {
                busy_until = busy_until.max(now);
            }
            // Or the zombie would attack again.
            if is_over && world.tuning().zombies.attackers > 0 {
                set_attackers(&mut self.timeline, 0);
            }
            if furthest_clock(self.timeline.history().last_world().expect_fight()) > longest.times(2.0) {
                break;
            }
        }
        self.idle_button = presses.next().map(|press| press.button);
    }
}

/// A tick costs as much as the clocks run in it, so a pass under a huge time scale is cut short by them.
pub(super) fn furthest_clock(world: &Fight) -> Flicks {
    let own = world.enemies().iter().map(|enemy| enemy.clock).chain([world.player().stamp.clock()]);
    own.fold(world.world_time(), Flicks::max)
}

fn set_attackers(timeline: &mut Timeline, count: u32) {
    let edit = Edit { key: Key::of(&["zombies", "attackers"]), value: count.into() };
    timeline.edit_now(edit).expect("a room can have no attacker, or one");
}

fn is_winding_up(world: &Fight) -> bool {
    let Action::Attack(swing) = &world.player().action else { return false };
    world.player().action_age() < swing.attack(world.tuning()).startup.flicks()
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
