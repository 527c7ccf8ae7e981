//! Firing and ending effects, and the events that tell of that.

use super::{Event, EventKind, Obstacle, PlayerStatus, TimeCore};
use crate::time::{ActorId, Dilation, Flicks, LayerId, Request, RequestId, Source, Step};
use crate::tuning::{Effect, Name};

/// A request's birth or end, for the timeline's bars.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RequestChange {
    Began { request: Box<Request>, at: Flicks },
    Ended { id: RequestId, layer: LayerId, at: Flicks },
}

/// The core, for changes. Its events tell of the player, whom only its owner knows.
pub(crate) struct CoreMut<'a> {
    pub(crate) time: &'a mut TimeCore,
    pub(crate) player: PlayerStatus,
}

impl CoreMut<'_> {
    pub(crate) fn emit(&mut self, kind: EventKind, name: Option<Name>) {
        self.time.events.push(self.time.event(self.player, kind, name));
    }

    pub(crate) fn emit_ignored(&mut self, what: impl Into<Name>, obstacle: Obstacle) {
        let event = self.time.event(self.player, EventKind::Ignored, Some(what.into()));
        self.time.events.push(Event { obstacle: Some(obstacle), ..event });
    }

    pub(crate) fn emit_limit(&mut self, most: usize, of: &str) {
        self.emit(EventKind::Limit, Some(format!("{most} {of}").as_str().into()));
    }

    /// Moves the clocks on by a planned step.
    pub(crate) fn pass(&mut self, step: Step) {
        self.time.real += step.real;
        self.time.unpaused += step.real;
        self.time.world += step.world;
        self.time.dilation.age(step);
        self.end_spent_requests();
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        let (event, obstacle) = if paused {
            (EventKind::Pause, Obstacle::Paused)
        } else {
            (EventKind::Resume, Obstacle::NotPaused)
        };
        if std::mem::replace(&mut self.time.dilation.paused, paused) != paused {
            self.emit(event, None);
        } else {
            self.emit_ignored(event.word(), obstacle);
        }
    }

    pub(crate) fn fire(&mut self, name: &Name) {
        self.fire_at(name, ActorId::PLAYER);
    }

    pub(crate) fn fire_at(&mut self, name: &Name, victim: ActorId) {
        if let Some(effect) = self.time.tuning.effects.get(name) {
            self.fire_prepared(name, Source::Effect, effect.clone(), [ActorId::PLAYER, victim]);
        }
    }

    /// `effect` is the named one, perhaps made longer or deeper.
    pub(crate) fn fire_prepared(&mut self, name: &Name, source: Source, effect: Effect, pair: [ActorId; 2]) {
        if !effect.enabled {
            self.emit_ignored(name.clone(), Obstacle::Disabled);
        } else if self.time.tuning.time.layers.get(&effect.layer).is_some_and(|layer| !layer.enabled) {
            self.emit_ignored(name.clone(), Obstacle::LayerDisabled);
        } else {
            self.start_effect(name, source, effect, pair);
        }
    }

    pub(crate) fn start_effect(&mut self, name: &Name, source: Source, effect: Effect, pair: [ActorId; 2]) {
        if self.request(name, source, effect, pair).is_some() {
            self.emit(EventKind::EffectStart, Some(name.clone()));
            self.end_spent_requests();
        }
    }

    pub(crate) fn release(&mut self, name: &Name) {
        let is_its_own = |request: &Request| request.source != Source::Qte && request.name == *name;
        if !self.time.requests().iter().any(is_its_own) {
            self.emit_ignored(name.clone(), Obstacle::NotRunning);
        }
        self.end_requests(is_its_own);
    }

    pub(crate) fn request(
        &mut self,
        name: &Name,
        source: Source,
        effect: Effect,
        pair: [ActorId; 2],
    ) -> Option<RequestId> {
        let (layer, ..) =
            self.time.tuning.time.layers.get_full(&effect.layer).filter(|(.., layer)| layer.enabled)?;
        if self.time.requests().len() >= Dilation::MOST_REQUESTS {
            self.emit_limit(Dilation::MOST_REQUESTS, "running requests");
            return None;
        }
        let request = self.time.dilation.add(name.clone(), source, LayerId(layer), effect, pair);
        self.time
            .request_changes
            .push(RequestChange::Began { request: Box::new(request.clone()), at: self.time.real });
        Some(request.id)
    }

    fn end_spent_requests(&mut self) {
        self.end_requests(|request| request.remaining().is_some_and(|left| left <= Flicks::ZERO));
    }

    pub(crate) fn end_requests(&mut self, ends: impl Fn(&Request) -> bool) {
        for Request { id, layer, name, source, .. } in self.time.dilation.remove(ends) {
            self.time.request_changes.push(RequestChange::Ended { id, layer, at: self.time.real });
            if source != Source::Qte {
                self.emit(EventKind::EffectEnd, Some(name));
            }
        }
    }
}
