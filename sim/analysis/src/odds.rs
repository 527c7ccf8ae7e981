//! How many players would pass a QTE: the real QTE code, run under modelled players.

use std::f64::consts::TAU;

use serde::Serialize;
use timewright_sim::random::{Random, Stream};
use timewright_sim::take::PlayersAttempt;
use timewright_sim::time::{Duration, Flicks};
use timewright_sim::tuning::{Name, Qte, QteKind, Value};
use timewright_sim::world::{Act, Button, EventKind, Fight, TimeCore};

/// A trial that a freeze on the world clock keeps open counts as failed after this long.
const LONGEST_TRIAL: f64 = 120.0;
/// In seconds.
const QUICKEST_REACTION: f64 = 0.1;
/// Degrees of freedom.
const FEWEST_FOR_SPREAD: usize = 6;

/// The reaction and the rate are published means. The rest are assumptions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Players {
    /// Seconds from the prompt to the first press.
    pub reaction: f64,
    /// Presses a second.
    pub rate: f64,
    /// How players differ: the standard deviation of the logarithm of reaction and of rate. At 0 they
    /// are all alike, and make no mistakes.
    pub spread: f64,
    /// The standard deviation of a timed press, in seconds.
    pub timing_error: f64,
    /// The chance that a press in a sequence is of the wrong button.
    pub slips: f64,
    /// How many reaction times it takes to choose among buttons.
    pub choosing: f64,
}

impl Players {
    /// A simple reaction of 231 ms (Woods et al. 2015), and tapping at 5 to 6 a second.
    pub const TYPICAL: Self =
        Self { reaction: 0.231, rate: 5.5, spread: 0.2, timing_error: 0.06, slips: 0.04, choosing: 1.8 };
    /// Each group's skill, against the typical. These are assumptions too.
    pub const GROUPS: [(&str, f64); 3] = [("slow", 0.7), ("typical", 1.0), ("expert", 1.35)];

    /// Quicker and surer by this factor.
    pub fn skilled(self, skill: f64) -> Self {
        let reaction = self.reaction / skill;
        let timing_error = self.timing_error / skill;
        let slips = (self.slips / skill).min(1.0);
        Self { reaction, rate: self.rate * skill, timing_error, slips, ..self }
    }
}

/// Shares of the players, which add up to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Odds {
    pub pass_rate: f64,
    /// They had not begun when it ended, or pressed after the window.
    pub late: f64,
    /// They pressed before the window.
    pub early: f64,
    /// They began, and did not finish.
    pub too_slow: f64,
    pub wrong_button: f64,
}

timewright_sim::keywords! {
    /// A value that makes a QTE easier or harder. Its word is its key.
    Knob {
        Presses = "presses",
        Hold = "hold",
        Window = "window",
        Countdown = "countdown",
    }
}

impl Knob {
    pub fn of(kind: QteKind) -> &'static [Self] {
        match kind {
            QteKind::Mash => &[Self::Presses, Self::Countdown],
            QteKind::Hold => &[Self::Hold, Self::Countdown],
            QteKind::Timed => &[Self::Window, Self::Countdown],
            QteKind::Sequence => &[Self::Countdown],
        }
    }

    /// A count, or seconds.
    pub fn get(self, qte: &Qte) -> f64 {
        match self {
            Self::Presses => qte.presses.into(),
            Self::Hold => qte.hold.flicks().seconds(),
            Self::Window => qte.window.flicks().seconds(),
            Self::Countdown => qte.countdown.flicks().seconds(),
        }
    }

    /// Rounded to whole presses, or to hundredths of a second.
    pub fn turned(self, mut qte: Qte, to: f64) -> Qte {
        let length = Duration::seconds((to * 100.0).round().clamp(0.0, 1e6) / 100.0);
        match self {
            Self::Presses => qte.presses = to.round().clamp(1.0, 10_000.0) as u32,
            Self::Hold => qte.hold = length,
            Self::Window => qte.window = length,
            Self::Countdown => qte.countdown = length,
        }
        qte
    }

    /// As a tuning writes it.
    pub fn value(self, qte: &Qte) -> Value {
        if self == Self::Presses { qte.presses.into() } else { format!("{}s", self.get(qte)).into() }
    }

    /// The values that a solution may take, from the hardest to the easiest.
    fn steps(self, qte: &Qte) -> Vec<f64> {
        let hundredths = |most: f64| (1..=(100.0 * most) as u32).map(|count| f64::from(count) / 100.0);
        match self {
            Self::Presses => (1..=qte.presses.max(300)).rev().map(f64::from).collect(),
            Self::Hold => hundredths(Self::Countdown.get(qte).clamp(0.01, 60.0)).rev().collect(),
            Self::Window => {
                hundredths((qte.countdown.flicks() - qte.window_opens.flicks()).seconds().clamp(0.01, 60.0))
                    .collect()
            }
            Self::Countdown => hundredths(60.0).collect(),
        }
    }
}

/// A QTE, ready to be tried from a moment of a take.
#[derive(Clone, Debug)]
pub struct Trial {
    stage: Fight,
    pub name: Name,
    pub qte: Qte,
    /// How many players try it. The same seeded ones every time, so that odds move smoothly.
    pub players: u32,
}

impl Trial {
    /// The requests that run at that moment run on through the trial. Enemies and cues are left out.
    pub fn new(time: &TimeCore, name: Name, qte: Qte) -> Self {
        Self { stage: Fight::among(time), name, qte, players: 400 }
    }

    pub fn turned(&self, knob: Knob, to: f64) -> Self {
        Self { qte: knob.turned(self.qte.clone(), to), ..self.clone() }
    }

    pub fn odds(&self, players: &Players) -> Odds {
        let count = if players.spread == 0.0 { 1 } else { self.players };
        let mut opened = self.stage.clone();
        opened.open_prompt(&self.name, self.qte.clone());
        let mut shares = [0.0; 5];
        for player in 0..count {
            shares[attempt(opened.clone(), players, player) as usize] += 1.0;
        }
        let [pass_rate, late, early, too_slow, wrong_button] = shares.map(|times| times / f64::from(count));
        Odds { pass_rate, late, early, too_slow, wrong_button }
    }

    /// The players, made better or worse until the `observed` share of them passes, or as near as can be.
    pub fn fit(&self, players: &Players, observed: f64) -> Players {
        let skills: Vec<_> = (-1000..=1000).map(|step| libm::exp(f64::from(step) / 400.0)).collect();
        let rate = |skill: &f64| self.odds(&players.skilled(*skill)).pass_rate;
        // Of the skills that fit equally, as at 0% or 100%, the one nearest to the given players.
        let index = match rate(&1.0) {
            now if now > observed => {
                skills.partition_point(|skill| rate(skill) <= observed).saturating_sub(1)
            }
            now if now < observed => {
                skills.partition_point(|skill| rate(skill) < observed).min(skills.len() - 1)
            }
            _ => return *players,
        };
        players.skilled(skills[index])
    }

    /// The players, made like those who made these attempts at the QTE. The times of their presses give the reaction,
    /// the tapping and the spread. Those tell nothing of a timed press, so that is fitted to the share that passed
    /// under today's values.
    pub fn fit_to(&self, players: &Players, attempts: &[PlayersAttempt]) -> Players {
        let own =
            || attempts.iter().filter(|own| own.attempt.name == self.name && own.qte.kind == self.qte.kind);
        if self.qte.kind == QteKind::Timed {
            let passes: Vec<_> =
                own().filter(|own| own.qte == self.qte).map(|own| f64::from(own.attempt.passed)).collect();
            return mean(&passes).map_or(*players, |share| self.fit(players, share));
        }
        // One who was pressing already as the prompt came shows no reaction.
        let reactions =
            own().filter_map(|own| own.attempt.reaction).filter(|&seconds| seconds >= QUICKEST_REACTION);
        let taps = own()
            .filter(|own| own.qte.kind == QteKind::Mash)
            .filter_map(|own| own.attempt.rate)
            .filter(|&rate| rate > 0.0);
        let logs: [Vec<f64>; 2] = [reactions.map(libm::log).collect(), taps.map(libm::log).collect()];
        let [reaction, rate] = [0, 1].map(|nth| mean(&logs[nth]).map(libm::exp));
        let squares = |all: &Vec<f64>| {
            mean(all).map_or(0.0, |middle| all.iter().map(|own| (own - middle) * (own - middle)).sum())
        };
        let freedom: usize = logs.iter().map(|all| all.len().saturating_sub(1)).sum();
        let spread = (freedom >= FEWEST_FOR_SPREAD)
            .then(|| libm::sqrt(logs.iter().map(squares).sum::<f64>() / freedom as f64));
        let choosing = if self.qte.kind == QteKind::Sequence { players.choosing } else { 1.0 };
        Players {
            reaction: reaction.map_or(players.reaction, |seconds| seconds / choosing),
            rate: rate.unwrap_or(players.rate),
            spread: spread.unwrap_or(players.spread),
            ..*players
        }
    }

    /// The hardest QTE that at least the `target` share passes, turning only the `unlocked` knobs and
    /// each only while the ones before it have not come close. `None` if they cannot reach it.
    pub fn solve(&self, players: &Players, target: f64, unlocked: &[Knob]) -> Option<Self> {
        let mut trial = self.clone();
        for &knob in Knob::of(self.qte.kind).iter().filter(|knob| unlocked.contains(knob)) {
            if (target..target + 0.015).contains(&trial.odds(players).pass_rate) {
                break;
            }
            let steps = knob.steps(&trial.qte);
            let first =
                steps.partition_point(|&step| trial.turned(knob, step).odds(players).pass_rate < target);
            trial = trial.turned(knob, steps[first.min(steps.len() - 1)]);
        }
        (trial.odds(players).pass_rate >= target).then_some(trial)
    }
}

fn mean(all: &[f64]) -> Option<f64> {
    (!all.is_empty()).then(|| all.iter().sum::<f64>() / all.len() as f64)
}

#[derive(Clone, Copy)]
enum Ending {
    Passed,
    Late,
    Early,
    TooSlow,
    WrongButton,
}

fn attempt(mut world: Fight, players: &Players, player: u32) -> Ending {
    let mut random = Random::new(0, Stream::Players, player);
    let mut normal = || libm::sqrt(-2.0 * libm::log(1.0 - random.unit())) * libm::cos(TAU * random.unit());
    let varies = f64::from(players.spread > 0.0);
    let reaction = players.reaction * libm::exp(players.spread * normal());
    let rate = players.rate * libm::exp(players.spread * normal());
    let timing_error = Flicks::from_seconds(players.timing_error * normal() * varies);
    let mut pressed = 0;
    let mut failure = Ending::Late;
    while let Some(prompt) = world.prompt().filter(|prompt| prompt.stamp.clock().seconds() < LONGEST_TRIAL) {
        let qte = &prompt.qte;
        let waited = prompt.stamp.clock().seconds() + 1e-9;
        let is_due = match qte.kind {
            QteKind::Mash => waited >= reaction + f64::from(pressed) / rate,
            QteKind::Hold => pressed == 0 && waited >= reaction,
            QteKind::Timed => {
                pressed == 0
                    && waited >= reaction
                    && prompt.age()
                        >= qte.window_opens.flicks() + qte.window.flicks().times(0.5) + timing_error
            }
            QteKind::Sequence => waited >= reaction * players.choosing * f64::from(pressed + 1),
        };
        if is_due {
            let slips = qte.kind == QteKind::Sequence && random.unit() < players.slips * varies;
            let right = prompt.expected();
            let wrong = if right == Button::Light { Button::Heavy } else { Button::Light };
            failure = match qte.kind {
                _ if slips => Ending::WrongButton,
                QteKind::Timed if prompt.age() < qte.window_opens.flicks() => Ending::Early,
                QteKind::Timed => Ending::Late,
                _ => Ending::TooSlow,
            };
            let lets_go = qte.kind != QteKind::Hold;
            let button = if slips { wrong } else { right };
            pressed += 1;
            world.act(&Act::Down(button));
            if lets_go {
                world.act(&Act::Up(button));
            }
        } else {
            world.advance();
        }
    }
    if world.fresh_events().iter().any(|event| event.kind == EventKind::QteSuccess) {
        Ending::Passed
    } else {
        failure
    }
}
