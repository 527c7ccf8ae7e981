//! A linked game reports its requests and events, and they are arbitrated here. They stay at the game's real times
//! under any values, so its stamp is real time. It plays its own stacks, and reports the requests that they make.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fight::props::Props;
use super::{CoreMut, Event, EventKind, Fate, Obstacle, Phase, Player, PlayerStatus, Stamp, TimeCore};
use crate::arena::Grid;
use crate::time::{ActorId, Flicks, Source};
use crate::tuning::{Name, Tuning};

/// Whatever a report says, a factor stays within this.
const LARGEST_FACTOR: f64 = 1e4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Fire(Name, Sizing),
    Release(Name),
    /// The slow motion of this QTE starts. With none, it ends.
    SlowMotion(Option<Name>),
    Event(Name, Happening),
    Paused(bool),
    /// The game has started afresh, so nothing is running.
    Reset,
}

/// How one request differs from its effect.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sizing {
    /// Factors of its duration, and of how far it is from normal speed.
    pub length: Option<f64>,
    pub depth: Option<f64>,
    /// It is a victim's hit-stop. `most` is in seconds.
    pub resistance: Option<f64>,
    pub most: Option<f64>,
    /// The player is 0.
    pub attacker: u32,
    pub victim: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Happening {
    pub name: Option<Name>,
    pub attacker: u32,
    pub victim: Option<u32>,
    pub damage: f64,
    pub kill: bool,
    pub last_kill: bool,
    pub combo: u8,
    /// The player's, as a share.
    pub health: Option<f64>,
    /// Its kind is the game's own, even if one of the studio's has that word.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_own: bool,
}

fn bounded(number: f64, least: f64, most: f64) -> f64 {
    if number.is_nan() { least } else { number.clamp(least, most) }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LinkedGame {
    pub(super) time: TimeCore,
    pub(super) stamp: Stamp,
    pub(super) player_clock: Flicks,
    /// Format 3's checksums cover the player and the props as the arena would start with them.
    pub(super) start: Arc<(PlayerStatus, Props)>,
}

impl LinkedGame {
    pub(super) fn new(tuning: Arc<Tuning>, grid: &Grid) -> Self {
        let start = Arc::new((Player::new(&tuning, grid).status(), Props::new(&tuning)));
        Self { time: TimeCore::new(tuning), stamp: Stamp::default(), player_clock: Flicks::ZERO, start }
    }

    fn core(&mut self) -> CoreMut<'_> {
        CoreMut { time: &mut self.time, player: self.start.0 }
    }

    pub(super) fn phase(&self) -> Phase {
        if self.time.is_in_hit_stop() { Phase::HitStop } else { Phase::Free }
    }

    /// To the end of the tick. True if it halted at `stop` before that.
    pub(super) fn run_until(&mut self, stop: Option<Stamp>) -> bool {
        let end = self.time.end_of_tick();
        let until = stop.map_or(end, |stop| stop.clock.min(end));
        while self.time.real < until && !self.time.dilation.paused {
            let step = self.time.dilation.plan(&self.time.tuning.time, until - self.time.real, |_| None);
            self.player_clock += self.time.elapsed(self.time.player_subject(), step);
            self.core().pass(step);
        }
        self.time.real = self.time.real.max(until);
        let now = Stamp { clock: self.time.real, stood: Flicks::ZERO };
        self.stamp = stop.filter(|_| self.time.real < end).map_or(now, |stop| stop.max(now));
        self.time.real < end
    }

    pub(super) fn take_report(&mut self, report: &Report) {
        match report {
            Report::Fire(name, sizing) => self.fire_sized(name, sizing),
            Report::Release(name) => self.core().release(name),
            Report::SlowMotion(qte) => {
                self.core().end_requests(|request| request.source == Source::Qte);
                let Some(name) = qte else { return };
                match self.time.tuning.qte.get(name).map(|qte| qte.slow_motion()) {
                    Some(effect) => {
                        self.core().request(name, Source::Qte, effect, [ActorId::PLAYER; 2]);
                    }
                    None => self.core().emit_ignored(name.clone(), Obstacle::Unknown),
                }
            }
            Report::Event(word, happening) => self.note_happening(word, happening),
            Report::Paused(is_paused) if *is_paused == self.time.is_paused() => {}
            Report::Paused(is_paused) => self.core().set_paused(*is_paused),
            Report::Reset => {
                self.core().end_requests(|_| true);
                self.take_report(&Report::Paused(false));
            }
        }
    }

    fn fire_sized(&mut self, name: &Name, sizing: &Sizing) {
        let Some(effect) = self.time.tuning.effects.get(name) else {
            return self.core().emit_ignored(name.clone(), Obstacle::Unknown);
        };
        let [length, depth] =
            [sizing.length, sizing.depth].map(|own| bounded(own.unwrap_or(1.0), 0.0, LARGEST_FACTOR));
        let (source, effect) = match sizing.resistance {
            None => (Source::Effect, Some(effect.sized(length, depth))),
            Some(resistance) => {
                let budget =
                    sizing.most.map(|most| Flicks::from_seconds(bounded(most, 0.0, Flicks::LIMIT.seconds())));
                let resistance = bounded(resistance, LARGEST_FACTOR.recip(), LARGEST_FACTOR);
                (Source::Hit, effect.as_hit_stop(length, budget, resistance).1)
            }
        };
        if let Some(effect) = effect {
            self.core().fire_prepared(name, source, effect, [sizing.attacker, sizing.victim].map(ActorId));
        }
    }

    fn note_happening(&mut self, word: &Name, happening: &Happening) {
        use EventKind::{EffectEnd, EffectStart, Game, Ignored, Limit};
        let known =
            EventKind::ALL.iter().copied().find(|kind| kind.word() == word.as_str() && !happening.is_own);
        // Those are the arbitration's to report.
        let kind =
            known.filter(|kind| ![EffectStart, EffectEnd, Ignored, Limit].contains(kind)).unwrap_or(Game);
        let mut event = Event {
            own_kind: (kind == Game).then(|| word.clone()),
            attacker: ActorId(happening.attacker),
            target: happening.victim.map(ActorId),
            amount: bounded(happening.damage, 0.0, 1e9),
            ..self.time.event(self.start.0, kind, happening.name.clone())
        };
        event.facts.fate = match (happening.last_kill, happening.kill) {
            (true, _) => Fate::DiedLastOfItsWave,
            (_, true) => Fate::Died,
            _ => Fate::Lived,
        };
        event.facts.combo = happening.combo;
        event.facts.health_percent = (100.0 * happening.health.unwrap_or(1.0)) as u8;
        event.facts.is_by_move = kind == EventKind::Hurt;
        self.time.events.push(event);
    }
}
