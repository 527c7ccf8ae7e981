//! Quick-time events: how one starts, the request that it owns, and what follows from its end.

use glam::{DVec2, Vec3Swizzles};

use super::angles::heading;
use super::prompt::Verdict;
use super::{Act, Action, Button, Enemy, EventKind, Mood, Obstacle, Prompt, Stamp, World};
use crate::arena::Grid;
use crate::time::{ActorId, Flicks, Lifetime, Source, Step};
use crate::trace::Clocks;
use crate::tuning::{Clock, Effect, Name, Qte, QteKind, Restore, Tuning};
use crate::world::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// A cue, a pad or a command.
    Script,
    Grab(ActorId),
    Finisher(ActorId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct State {
    prompt: Option<Box<Prompt>>,
    opened: u32,
    /// Ended by a takeover on the tick before, and not yet reported.
    taken_over: Vec<Name>,
}

impl Qte {
    /// The request that it makes.
    pub fn slow_motion(&self) -> Effect {
        Effect {
            scale: self.scale,
            duration: Lifetime::For(self.countdown),
            layer: self.layer.clone(),
            priority: self.priority,
            clock: self.clock,
            blend_in: self.blend_in,
            ease_in: self.ease_in.clone(),
            blend_out: self.blend_out,
            ease_out: self.ease_out.clone(),
            reach: self.reach,
            strong: self.strong,
            camera: self.camera,
            enabled: true,
        }
    }
}

impl World {
    pub fn prompt(&self) -> Option<&Prompt> {
        self.qte.prompt.as_deref()
    }

    pub(super) fn is_in_qte(&self) -> bool {
        self.qte.prompt.is_some() || self.player.flight.is_some()
    }

    /// False if it was ignored.
    pub(super) fn start_qte(&mut self, name: &Name, cause: Cause) -> bool {
        let Some(qte) = self.time.tuning.qte.get(name).cloned() else { return false };
        let obstacles = [
            (!qte.enabled, Obstacle::Disabled),
            (self.prompt().is_some(), Obstacle::InQte),
            (self.player.flight.is_some(), Obstacle::InFlight),
            (self.player.is_dead(), Obstacle::Dead),
        ];
        if let Some((_, obstacle)) = obstacles.into_iter().find(|(holds, _)| *holds) {
            // A zombie whose grab is switched off strikes instead, as it is meant to.
            if cause == Cause::Script {
                self.core().emit_ignored(name.clone(), obstacle);
            }
            return false;
        }
        self.player.begin(Action::Free);
        self.player.buffered = None;
        if let Some(partner) = self.partner(cause) {
            self.horde.enemies[partner].begin(Mood::Held);
            self.player.facing = heading(self.enemies()[partner].position - self.player.position.xz());
            self.player.velocity = DVec2::ZERO;
        }
        self.open_prompt_for(name, qte, cause);
        true
    }

    /// Opens one whatever the tuning says of it, as a trial of its odds needs.
    pub(crate) fn open_prompt(&mut self, name: &Name, qte: Qte) {
        self.open_prompt_for(name, qte, Cause::Script);
    }

    /// An empty room in which a moment's requests run on, with no enemies, storm, cues, pads or prompt.
    pub(crate) fn among(clocks: &Clocks) -> Self {
        let mut tuning = Tuning::default();
        tuning.tick_rate = clocks.tuning.tick_rate;
        tuning.time = clocks.tuning.time.clone();
        tuning.zombies.count = 0;
        tuning.lightning.enabled = false;
        tuning.arena.rebuild = None;
        let mut world = Self::new(tuning.into(), Grid::open(1, 1).into(), Rules::NEWEST);
        world.time.dilation = clocks.dilation.clone();
        world.time.dilation.paused = false;
        world.time.dilation.remove(|request| request.source == Source::Qte);
        world
    }

    fn open_prompt_for(&mut self, name: &Name, qte: Qte, cause: Cause) {
        let request = self.core().request(name, Source::Qte, qte.slow_motion(), [ActorId::PLAYER; 2]);
        self.qte.opened += 1;
        let remaining = qte.countdown.flicks();
        let stamp = Stamp::default();
        let serial = self.qte.opened;
        let prompt = Prompt {
            name: name.clone(),
            qte,
            presses: 0,
            held: None,
            remaining,
            stamp,
            opened: self.player.stamp.clock,
            serial,
            request,
            cause,
        };
        self.qte.prompt = Some(Box::new(prompt));
        self.emit(EventKind::QteStart, Some(name.clone()));
        self.count_down(Step::default());
    }

    /// The living zombie that a QTE is about.
    fn partner(&self, cause: Cause) -> Option<usize> {
        let (Cause::Grab(id) | Cause::Finisher(id)) = cause else { return None };
        self.enemy_index(id).filter(|&index| self.enemies()[index].is_solid())
    }

    /// The zombie that the interact button would start a finisher on, and that QTE.
    pub fn finishable(&self) -> Option<(&Enemy, &Name)> {
        let here = self.player.position.xz();
        self.enemies().iter().filter(|enemy| enemy.is_solid() && !self.is_in_qte()).find_map(|enemy| {
            let kind = enemy.kind(&self.time.tuning)?;
            let is_weak = enemy.health < kind.weak_below * kind.health;
            let qte = kind
                .finisher
                .as_ref()
                .filter(|&name| is_weak && self.time.tuning.qte.get(name).is_some_and(|qte| qte.enabled))?;
            let is_near = enemy.position.distance(here) <= kind.finish_within
                && self.walls.grid.is_clear(here, enemy.position);
            is_near.then_some((enemy, qte))
        })
    }

    pub(super) fn try_finisher(&mut self) -> bool {
        let is_busy = matches!(self.player.action, Action::Hurt)
            || matches!(&self.player.action, Action::Attack(swing) if self.player.action_age() < swing.attack(self.action_tuning()).recovery_starts());
        let found = self.finishable().filter(|_| !is_busy).map(|(enemy, qte)| (enemy.id, qte.clone()));
        found.is_some_and(|(id, qte)| self.start_qte(&qte, Cause::Finisher(id)))
    }

    /// Time on `clock` until the prompt ends by itself.
    pub(super) fn until_prompt_ends(&self, clock: Clock) -> Option<Flicks> {
        let prompt = self.prompt().filter(|prompt| prompt.qte.clock == clock)?;
        Some(prompt.hold_left().map_or(prompt.remaining, |left| left.min(prompt.remaining)))
    }

    pub(super) fn count_down(&mut self, step: Step) {
        let is_held = self.prompt().is_some_and(|prompt| self.is_held(prompt.qte.button));
        let Some(prompt) = &mut self.qte.prompt else { return };
        let elapsed = step.on(prompt.qte.clock);
        prompt.stamp.pass(step.real, step.real);
        prompt.remaining -= elapsed;
        prompt.held = prompt.held.filter(|_| is_held).map(|held| held + elapsed);
        if prompt.remaining <= Flicks::ZERO {
            self.fail_qte();
        } else if prompt.hold_left().is_some_and(|left| left <= Flicks::ZERO) {
            match prompt.qte.kind {
                QteKind::Mash => {
                    let button = prompt.qte.button;
                    self.answer_prompt(button);
                }
                _ => self.win_qte(),
            }
        }
    }

    pub(super) fn hold_prompt(&mut self, real: Flicks) {
        if let Some(prompt) = &mut self.qte.prompt {
            prompt.stamp.pass(Flicks::ZERO, real);
        }
    }

    /// Whether the press belonged to a prompt.
    pub(super) fn answer_prompt(&mut self, button: Button) -> bool {
        let Some(prompt) = &mut self.qte.prompt else { return false };
        let verdict = prompt.judge(button);
        if matches!(verdict, Verdict::Counted | Verdict::Won) {
            let name = prompt.name.clone();
            if let Some(id) = prompt.request.take_if(|_| prompt.qte.restore == Restore::FirstPress) {
                self.core().end_requests(|request| request.id == id);
            }
            self.emit(EventKind::QtePress, Some(name));
        }
        match verdict {
            Verdict::Won => self.win_qte(),
            Verdict::Lost => self.fail_qte(),
            _ => {}
        }
        verdict != Verdict::NotItsButton
    }

    fn win_qte(&mut self) {
        let Some(Prompt { name, qte, cause, .. }) = self.close_prompt() else { return };
        self.emit(EventKind::QteSuccess, Some(name.clone()));
        if let Some(effect) = &qte.on_success {
            self.core().fire(effect);
        }
        let swings = match &qte.launch {
            Some(launch) => {
                self.launch(name, launch, qte.follow_up);
                false
            }
            None => qte.follow_up.is_some_and(|attack| self.follow_up(&attack)),
        };
        if let (Cause::Finisher(id), Some(victim)) = (cause, self.partner(cause))
            && !(swings && self.finish_with_swing(id))
            && self.wound(victim, self.enemies()[victim].health, DVec2::ZERO) != super::Fate::Lived
        {
            self.reward_kill();
        }
    }

    pub(super) fn fail_qte(&mut self) {
        let Some(Prompt { name, qte, cause, .. }) = self.close_prompt() else { return };
        self.emit(EventKind::QteFail, Some(name));
        if let Some(effect) = &qte.on_failure {
            self.core().fire(effect);
        }
        if let (Cause::Grab(_), Some(grabber), false) = (cause, self.partner(cause), self.player.is_dead()) {
            self.maul(grabber, &self.time.tuning.clone());
        }
    }

    /// The one way out of a QTE, so that its request and its zombie are always released.
    fn close_prompt(&mut self) -> Option<Prompt> {
        let prompt = *self.qte.prompt.take()?;
        self.core().end_requests(|request| Some(request.id) == prompt.request);
        if let Some(partner) = self.partner(prompt.cause) {
            self.horde.enemies[partner].begin(Mood::Recovering);
        }
        // A replay drops a closed prompt's inputs, releases included.
        for &button in Button::ALL.iter() {
            self.act(&Act::Up(button));
        }
        Some(prompt)
    }

    pub(super) fn take_over(&mut self) {
        let ended = self.close_prompt().map(|prompt| prompt.name);
        self.qte.taken_over.extend(ended);
        self.emit(EventKind::Takeover, None);
    }

    /// A tick late, so that listeners which subscribe on the takeover's tick still hear it.
    pub(super) fn report_takeover(&mut self) {
        for name in std::mem::take(&mut self.qte.taken_over) {
            self.emit(EventKind::QteFail, Some(name));
        }
    }
}
