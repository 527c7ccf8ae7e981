//! Quick-time events: how one starts, the request that it owns, and what follows from its end.

pub(crate) mod pads;
pub(crate) mod prompt;

use glam::{DVec2, Vec3Swizzles};

use super::hits;
use crate::arena::{Grid, Tile};
use crate::time::{ActorId, Flicks, Lifetime, Source, Step};
use crate::tuning::{Clock, Effect, Name, Qte, QteKind, Restore, Tuning};
use crate::world::fight::angles::heading;
use crate::world::fight::enemies::attacks;
use crate::world::fight::player::{launch, melee};
use crate::world::fight::qte::prompt::Verdict;
use crate::world::{
    Act, Action, Button, Enemy, EventKind, Fate, Fight, Mood, Obstacle, Prompt, Rules, Stamp, TimeCore,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// A cue, a pad or a command.
    Script,
    Grab(ActorId),
    Finisher(ActorId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Qtes {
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

impl Fight {
    pub fn prompt(&self) -> Option<&Prompt> {
        self.qte.prompt.as_deref()
    }

    pub(super) fn is_in_qte(&self) -> bool {
        self.qte.prompt.is_some() || self.player.flight.is_some()
    }

    /// Opens one whatever the tuning says of it, as a trial of its odds needs.
    pub fn open_prompt(&mut self, name: &Name, qte: Qte) {
        open_prompt_for(self, name, qte, Cause::Script);
    }

    /// An empty room in which a moment's requests run on, with no enemies, storm, cues, pads or prompt.
    pub fn among(time: &TimeCore) -> Self {
        let mut tuning = Tuning::default();
        tuning.tick_rate = time.tuning.tick_rate;
        tuning.time = time.tuning.time.clone();
        tuning.zombies.count = 0;
        tuning.lightning.enabled = false;
        tuning.arena.rebuild = None;
        let mut world = Self::new(tuning.into(), Grid::open(1, 1).into(), Rules::NEWEST);
        world.time.dilation = time.dilation.clone();
        world.time.dilation.paused = false;
        world.time.dilation.remove(|request| request.source == Source::Qte);
        world
    }

    /// The zombie that the interact button would start a finisher on, and that QTE.
    pub fn finishable(&self) -> Option<(&Enemy, &Name)> {
        let here = self.player.position.xz();
        self.enemies().iter().filter(|enemy| enemy.is_solid() && !self.is_in_qte()).find_map(|enemy| {
            let kind = enemy.kind(&self.tuning)?;
            let is_weak = enemy.health < kind.weak_below * kind.health;
            let qte = kind
                .finisher
                .as_ref()
                .filter(|&name| is_weak && self.tuning.qte.get(name).is_some_and(|qte| qte.enabled))?;
            let is_near = enemy.position.distance(here) <= kind.finish_within
                && self.walls.grid.is_clear(here, enemy.position);
            is_near.then_some((enemy, qte))
        })
    }

    /// Each enabled QTE that has a pad, and the open tile that the pad lies on.
    pub fn pads(&self) -> impl Iterator<Item = (&Name, &Qte, Tile)> {
        let grid = &self.walls.grid;
        let enabled = self.tuning.qte.iter().filter(|(_, qte)| qte.enabled);
        enabled.filter_map(|(name, qte)| Some((name, qte, grid.nearest_open(grid.centre_of(qte.pad?)))))
    }
}

/// False if it was ignored.
pub(super) fn start(fight: &mut Fight, name: &Name, cause: Cause) -> bool {
    let Some(qte) = fight.tuning.qte.get(name).cloned() else { return false };
    let obstacles = [
        (!qte.enabled, Obstacle::Disabled),
        (fight.prompt().is_some(), Obstacle::InQte),
        (fight.player.flight.is_some(), Obstacle::InFlight),
        (fight.player.is_dead(), Obstacle::Dead),
    ];
    if let Some((_, obstacle)) = obstacles.into_iter().find(|(holds, _)| *holds) {
        // A zombie whose grab is switched off strikes instead, as it is meant to.
        if cause == Cause::Script {
            fight.core().emit_ignored(name.clone(), obstacle);
        }
        return false;
    }
    fight.player.begin(Action::Free);
    fight.player.buffered = None;
    if let Some(partner) = partner(fight, cause) {
        fight.horde.enemies[partner].begin(Mood::Held);
        fight.player.facing = heading(fight.enemies()[partner].position - fight.player.position.xz());
        fight.player.velocity = DVec2::ZERO;
    }
    open_prompt_for(fight, name, qte, cause);
    true
}

fn open_prompt_for(fight: &mut Fight, name: &Name, qte: Qte, cause: Cause) {
    let request = fight.core().request(name, Source::Qte, qte.slow_motion(), [ActorId::PLAYER; 2]);
    fight.qte.opened += 1;
    let remaining = qte.countdown.flicks();
    let stamp = Stamp::default();
    let serial = fight.qte.opened;
    let prompt = Prompt {
        name: name.clone(),
        qte,
        presses: 0,
        held: None,
        remaining,
        stamp,
        opened: fight.player.stamp.clock,
        serial,
        request,
        cause,
    };
    fight.qte.prompt = Some(Box::new(prompt));
    fight.emit(EventKind::QteStart, Some(name.clone()));
    count_down(fight, Step::default());
}

/// The living zombie that a QTE is about.
fn partner(fight: &Fight, cause: Cause) -> Option<usize> {
    let (Cause::Grab(id) | Cause::Finisher(id)) = cause else { return None };
    fight.enemy_index(id).filter(|&index| fight.enemies()[index].is_solid())
}

pub(super) fn try_finisher(fight: &mut Fight) -> bool {
    let is_busy = matches!(fight.player.action, Action::Hurt)
        || matches!(&fight.player.action, Action::Attack(swing) if fight.player.action_age() < swing.attack(fight.action_tuning()).recovery_starts());
    let found = fight.finishable().filter(|_| !is_busy).map(|(enemy, qte)| (enemy.id, qte.clone()));
    found.is_some_and(|(id, qte)| start(fight, &qte, Cause::Finisher(id)))
}

/// Time on `clock` until the prompt ends by itself.
pub(super) fn until_prompt_ends(fight: &Fight, clock: Clock) -> Option<Flicks> {
    let prompt = fight.prompt().filter(|prompt| prompt.qte.clock == clock)?;
    Some(prompt.hold_left().map_or(prompt.remaining, |left| left.min(prompt.remaining)))
}

pub(super) fn count_down(fight: &mut Fight, step: Step) {
    let is_held = fight.prompt().is_some_and(|prompt| fight.is_held(prompt.qte.button));
    let Some(prompt) = &mut fight.qte.prompt else { return };
    let elapsed = step.on(prompt.qte.clock);
    prompt.stamp.pass(step.real, step.real);
    prompt.remaining -= elapsed;
    prompt.held = prompt.held.filter(|_| is_held).map(|held| held + elapsed);
    if prompt.remaining <= Flicks::ZERO {
        fail(fight);
    } else if prompt.hold_left().is_some_and(|left| left <= Flicks::ZERO) {
        match prompt.qte.kind {
            QteKind::Mash => {
                let button = prompt.qte.button;
                answer_prompt(fight, button);
            }
            _ => win(fight),
        }
    }
}

pub(super) fn hold_prompt(fight: &mut Fight, real: Flicks) {
    if let Some(prompt) = &mut fight.qte.prompt {
        prompt.stamp.pass(Flicks::ZERO, real);
    }
}

/// Whether the press belonged to a prompt.
pub(super) fn answer_prompt(fight: &mut Fight, button: Button) -> bool {
    let Some(prompt) = &mut fight.qte.prompt else { return false };
    let verdict = prompt.judge(button);
    if matches!(verdict, Verdict::Counted | Verdict::Won) {
        let name = prompt.name.clone();
        if let Some(id) = prompt.request.take_if(|_| prompt.qte.restore == Restore::FirstPress) {
            fight.core().end_requests(|request| request.id == id);
        }
        fight.emit(EventKind::QtePress, Some(name));
    }
    match verdict {
        Verdict::Won => win(fight),
        Verdict::Lost => fail(fight),
        _ => {}
    }
    verdict != Verdict::NotItsButton
}

fn win(fight: &mut Fight) {
    let Some(Prompt { name, qte, cause, .. }) = close_prompt(fight) else { return };
    fight.emit(EventKind::QteSuccess, Some(name.clone()));
    if let Some(effect) = &qte.on_success {
        fight.core().fire(effect);
    }
    let swings = match &qte.launch {
        Some(launch) => {
            launch::start(fight, name, launch, qte.follow_up);
            false
        }
        None => qte.follow_up.is_some_and(|attack| melee::follow_up(fight, &attack)),
    };
    if let (Cause::Finisher(id), Some(victim)) = (cause, partner(fight, cause))
        && !(swings && melee::finish_with_swing(fight, id))
        && hits::wound(fight, victim, fight.enemies()[victim].health, DVec2::ZERO) != Fate::Lived
    {
        hits::reward_kill(fight);
    }
}

pub(super) fn fail(fight: &mut Fight) {
    let Some(Prompt { name, qte, cause, .. }) = close_prompt(fight) else { return };
    fight.emit(EventKind::QteFail, Some(name));
    if let Some(effect) = &qte.on_failure {
        fight.core().fire(effect);
    }
    if let (Cause::Grab(_), Some(grabber), false) = (cause, partner(fight, cause), fight.player.is_dead()) {
        attacks::maul(fight, grabber, &fight.tuning.clone());
    }
}

/// The one way out of a QTE, so that its request and its zombie are always released.
fn close_prompt(fight: &mut Fight) -> Option<Prompt> {
    let prompt = *fight.qte.prompt.take()?;
    fight.core().end_requests(|request| Some(request.id) == prompt.request);
    if let Some(partner) = partner(fight, prompt.cause) {
        fight.horde.enemies[partner].begin(Mood::Recovering);
    }
    // A replay drops a closed prompt's inputs, releases included.
    for &button in Button::ALL.iter() {
        fight.act(&Act::Up(button));
    }
    Some(prompt)
}

pub(super) fn take_over(fight: &mut Fight) {
    let ended = close_prompt(fight).map(|prompt| prompt.name);
    fight.qte.taken_over.extend(ended);
    fight.emit(EventKind::Takeover, None);
}

/// A tick late, so that listeners which subscribe on the takeover's tick still hear it.
pub(super) fn report_takeover(fight: &mut Fight) {
    for name in std::mem::take(&mut fight.qte.taken_over) {
        fight.emit(EventKind::QteFail, Some(name));
    }
}
