//! Quick-time events: the prompt, its countdown, and the request that it owns.

use glam::{DVec2, Vec3Swizzles};

use super::{Act, Button, EventKind, Stamp, World};
use crate::arena::Tile;
use crate::time::{ActorId, Flicks, Lifetime, RequestId, Source, Step};
use crate::tuning::{Clock, Effect, Name, Qte, Restore};

/// A running QTE.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prompt {
    pub name: Name,
    /// The values it started with; later edits do not reach it.
    pub qte: Qte,
    pub presses: u32,
    /// What is left of the countdown, on the QTE's clock.
    pub remaining: Flicks,
    /// Unpaused real time since it opened. Presses are recorded against this.
    pub stamp: Stamp,
    /// Counts the prompts of a take.
    pub(crate) serial: u32,
    request: Option<RequestId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct State {
    prompt: Option<Box<Prompt>>,
    opened: u32,
    /// Ended by a takeover on the tick before, and not yet reported.
    taken_over: Vec<Name>,
    /// The pad under the player, which must be left before it starts its QTE again.
    on_pad: Option<Name>,
}

impl Prompt {
    /// How near it is to success, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from(self.presses) / f64::from(self.qte.presses)
    }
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

    pub(super) fn start_qte(&mut self, name: &Name) {
        let Some(qte) = self.tuning.qte.get(name).filter(|qte| qte.enabled && !self.is_in_qte()).cloned()
        else {
            return;
        };
        let request = self.request(name, Source::Qte, qte.slow_motion(), [ActorId::PLAYER; 2]);
        self.qte.opened += 1;
        self.qte.prompt = Some(Box::new(Prompt {
            name: name.clone(),
            presses: 0,
            remaining: qte.countdown.flicks(),
            stamp: Stamp::default(),
            serial: self.qte.opened,
            request,
            qte,
        }));
        self.emit(EventKind::QteStart, Some(name.clone()));
        self.count_down(Step::default());
    }

    pub(super) fn countdown(&self) -> Option<(Clock, Flicks)> {
        self.prompt().map(|prompt| (prompt.qte.clock, prompt.remaining))
    }

    pub(super) fn count_down(&mut self, step: Step) {
        let Some(prompt) = &mut self.qte.prompt else { return };
        prompt.stamp.pass(step.real, step.real);
        prompt.remaining -= step.on(prompt.qte.clock);
        if prompt.remaining <= Flicks::ZERO
            && let Some(prompt) = self.close_prompt()
        {
            self.emit(EventKind::QteFail, Some(prompt.name));
        }
    }

    pub(super) fn hold_prompt(&mut self, real: Flicks) {
        if let Some(prompt) = &mut self.qte.prompt {
            prompt.stamp.pass(Flicks::ZERO, real);
        }
    }

    /// Whether the press belonged to a prompt.
    pub(super) fn answer_prompt(&mut self, button: Button) -> bool {
        let Some(prompt) = self.qte.prompt.as_mut().filter(|prompt| prompt.qte.button == button) else {
            return false;
        };
        prompt.presses += 1;
        let (name, won) = (prompt.name.clone(), prompt.presses >= prompt.qte.presses);
        if let Some(id) = prompt.request.take_if(|_| prompt.qte.restore == Restore::FirstPress) {
            self.end_requests(|request| request.id == id);
        }
        self.emit(EventKind::QtePress, Some(name));
        if won && let Some(prompt) = self.close_prompt() {
            self.emit(EventKind::QteSuccess, Some(prompt.name.clone()));
            if let Some(launch) = &prompt.qte.launch {
                self.launch(prompt.name, launch);
            }
        }
        true
    }

    /// The one way out of a QTE, so that its request is always released.
    fn close_prompt(&mut self) -> Option<Prompt> {
        let prompt = *self.qte.prompt.take()?;
        self.end_requests(|request| Some(request.id) == prompt.request);
        // A replay drops a closed prompt's inputs, releases included.
        self.act(&Act::Up(prompt.qte.button));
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

    /// Each enabled QTE that has a pad, and the open tile that the pad lies on.
    pub fn pads(&self) -> impl Iterator<Item = (&Name, &Qte, Tile)> {
        let grid = &self.walls.grid;
        let enabled = self.tuning.qte.iter().filter(|(_, qte)| qte.enabled);
        enabled.filter_map(|(name, qte)| Some((name, qte, grid.nearest_open(grid.centre_of(qte.pad?)))))
    }

    pub(super) fn pad_at(&self, point: DVec2) -> Option<&Name> {
        let tile = self.walls.grid.tile_at(point);
        self.pads().find(|pad| pad.2 == tile).map(|pad| pad.0)
    }

    pub(super) fn start_pad_qte(&mut self) {
        if self.player.flight.is_some() {
            return;
        }
        let pad = self.pad_at(self.player.position.xz()).cloned();
        if std::mem::replace(&mut self.qte.on_pad, pad.clone()) != pad
            && let Some(name) = pad
        {
            self.start_qte(&name);
        }
    }
}
