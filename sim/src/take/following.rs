//! Following: keeps one recorded swing on its victim, after an edit has moved the fight.
//!
//! - Only a swing that hit in the recording is followed, and only where the fight now differs.
//! - It uses ordinary inputs: it turns, closes in or waits, and rehearses the swing before it presses.
//! - The inputs after the swing wait for it, and keep their distance from its hit.
//! - The nearest enemy stands in for a victim that is gone. Once its patience is spent, it swings anyway.

use glam::{DVec2, Vec3Swizzles};

use crate::time::{ActorId, Flicks};
use crate::trace::{Assist, Help, Miss};
use crate::world::{Act, Action, Button, Fight, Mood, Stamp, Stick};

/// How long it tries, on the player's clock, before it swings anyway.
const PATIENCE: Flicks = Flicks(Flicks::SECOND.0 * 5 / 2);
/// Beyond this many tiles past the reach, a rehearsal could only miss.
const HOPELESS: f64 = 1.0;
/// It walks on until the victim is this many tiles inside the reach.
const WELL_WITHIN: f64 = 0.8;
/// It thinks at every step while it waits to act, and otherwise this often.
const THOUGHT: Flicks = Flicks(2 * Flicks::FRAME.0);

#[derive(Clone, Debug)]
pub(super) struct Pursuit {
    /// The press's place in the original performance.
    pub press: usize,
    button: Button,
    victim: ActorId,
    /// Why the recorded victim is out of the question, once `victim` stands in for it.
    lost: Option<Miss>,
    /// The player's clock, the real time and the place when the press was due.
    due: Flicks,
    since: Flicks,
    from: DVec2,
    /// What the recording holds, to be put back afterwards.
    stick: Stick,
    aim: Stick,
    stage: SwingState,
    pub next_thought: Stamp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum SwingState {
    Due,
    Approaching,
    /// With the player's clock at the press, and why it is expected to miss, if it is.
    Swinging(Flicks, Option<Miss>),
}

/// What comes of a thought.
#[derive(Default)]
pub(super) struct Thought {
    pub acts: Vec<Act>,
    pub assist: Option<Assist>,
    pub is_over: bool,
}

impl Pursuit {
    pub fn begin(fight: &Fight, press: usize, button: Button, victim: ActorId) -> Self {
        Self {
            press,
            button,
            victim,
            lost: None,
            due: fight.player().stamp.clock,
            since: fight.real_time(),
            from: fight.player().position.xz(),
            stick: fight.stick(),
            aim: fight.aim_stick(),
            stage: SwingState::Due,
            next_thought: fight.player().stamp,
        }
    }

    pub fn think(&mut self, fight: &Fight) -> Thought {
        self.think_again_in(fight, fight.until_step());
        match self.stage {
            SwingState::Swinging(pressed, expected) => self.watch(fight, pressed, expected),
            SwingState::Due if fight.would_land(&[Act::Down(self.button)], self.victim) => {
                self.swing(fight, None, None)
            }
            SwingState::Due | SwingState::Approaching => {
                self.stage = SwingState::Approaching;
                self.approach(fight)
            }
        }
    }

    fn think_again_in(&mut self, fight: &Fight, wait: Flicks) {
        self.next_thought = Stamp { clock: fight.player().stamp.clock + wait, stood: Flicks::ZERO };
    }

    fn approach(&mut self, fight: &Fight) -> Thought {
        let is_late = fight.player().stamp.clock - self.due >= PATIENCE;
        let is_lost = match fight.enemy(self.victim) {
            Some(victim) => victim.mood == Mood::Dying,
            None => {
                fight.has_appeared(self.victim)
                    || fight.player().stamp.clock - self.due >= PATIENCE.times(0.5)
            }
        };
        if is_lost && let Some(stand_in) = fight.nearest_living_enemy() {
            let why = if fight.has_appeared(self.victim) { Miss::VictimDead } else { Miss::VictimAbsent };
            self.lost.get_or_insert(why);
            self.victim = stand_in;
        }
        let victim = match fight.enemy(self.victim) {
            Some(victim) if victim.mood != Mood::Dying => victim,
            None if !fight.has_appeared(self.victim) && !is_late => {
                return self.walk(fight, Stick::default());
            }
            None if !fight.has_appeared(self.victim) => {
                return self.swing(fight, None, Some(Miss::VictimAbsent));
            }
            _ => return self.swing(fight, None, Some(Miss::VictimDead)),
        };
        if !fight.can_attack(self.button) {
            return if is_late {
                self.swing(fight, None, Some(Miss::Interrupted))
            } else {
                Thought::default()
            };
        }
        let (aim, turn) = fight.aim_at(victim);
        let shortfall = fight.shortfall(self.button, victim);
        if shortfall < HOPELESS && fight.would_land(&[Act::Aim(aim), Act::Down(self.button)], self.victim) {
            return self.swing(fight, Some((aim, turn)), None);
        }
        if is_late {
            return self.swing(fight, Some((aim, turn)), Some(Miss::OutOfReach(shortfall.max(0.0))));
        }
        let is_near = shortfall < -WELL_WITHIN && fight.sees(victim);
        self.walk(fight, if is_near { Stick::default() } else { fight.stick_toward(victim.position) })
    }

    fn walk(&mut self, fight: &Fight, stick: Stick) -> Thought {
        self.think_again_in(fight, THOUGHT);
        Thought {
            acts: (stick != fight.stick()).then_some(Act::Move(stick)).into_iter().collect(),
            ..Thought::default()
        }
    }

    /// `turn` is an aim, and its degrees from the recorded one.
    fn swing(&mut self, fight: &Fight, turn: Option<(Stick, f64)>, miss: Option<Miss>) -> Thought {
        let now = fight.player().stamp.clock;
        self.stage = SwingState::Swinging(now, miss);
        let mut acts = Vec::from_iter((fight.stick() != self.stick).then_some(Act::Move(self.stick)));
        acts.extend(turn.map(|(aim, _)| Act::Aim(aim)));
        acts.push(Act::Down(self.button));
        let has_walked = fight.player().action == Action::Free && now > self.due;
        let help = Help::Followed {
            waited: now - self.due,
            closed_in: if has_walked { self.from.distance(fight.player().position.xz()) } else { 0.0 },
            turned: turn.map_or(0.0, |(_, degrees)| degrees),
            instead: self.lost,
        };
        let has_helped = turn.is_some() || now > self.due;
        let assist = has_helped
            .then(|| Assist { since: self.since, ..Assist::at(fight.real_time(), self.victim, help) });
        Thought { acts, assist, is_over: false }
    }

    fn watch(&self, fight: &Fight, pressed: Flicks, expected: Option<Miss>) -> Thought {
        let outcome = fight.swing_outcome(pressed, self.victim);
        // A swing with no victim is over, for the inputs after it, once it has been pressed.
        let Some(has_landed) = outcome.or(expected.map(|_| false)) else { return Thought::default() };
        let miss = || match fight.enemy(self.victim).filter(|victim| victim.is_solid()) {
            _ if !matches!(fight.player().action, Action::Attack(_)) => Miss::Interrupted,
            Some(victim) => Miss::OutOfReach(fight.shortfall(self.button, victim).max(0.0)),
            None => Miss::VictimDead,
        };
        let missed =
            || Assist::at(fight.real_time(), self.victim, Help::Missed(expected.unwrap_or_else(miss)));
        Thought {
            acts: Vec::from_iter((fight.aim_stick() != self.aim).then_some(Act::Aim(self.aim))),
            assist: (!has_landed).then(missed),
            is_over: true,
        }
    }

    /// Whether the swing was pressed in the hope of landing.
    pub fn had_a_chance(&self) -> bool {
        matches!(self.stage, SwingState::Swinging(_, None))
    }
}
