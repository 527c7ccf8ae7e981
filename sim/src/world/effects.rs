//! Firing effects, and what the running requests make of each clock.

use super::{EventKind, Obstacle, World};
use crate::time::{
    ActorId, Dilation, Explanation, Flicks, LayerId, Request, RequestId, Scale, Source, Standing, Subject,
};
use crate::trace::Clocks;
use crate::tuning::{Effect, Name};

/// A request's birth or end, for the timeline's bars.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RequestChange {
    Began { request: Box<Request>, at: Flicks },
    Ended { id: RequestId, layer: LayerId, at: Flicks },
}

impl World {
    pub(super) fn fire(&mut self, name: &Name) {
        self.fire_at(name, ActorId::PLAYER);
    }

    pub(super) fn fire_at(&mut self, name: &Name, victim: ActorId) {
        if let Some(effect) = self.tuning.effects.get(name) {
            self.fire_prepared(name, Source::Effect, effect.clone(), [ActorId::PLAYER, victim]);
        }
    }

    /// `effect` is the named one, perhaps made longer or deeper.
    pub(super) fn fire_prepared(&mut self, name: &Name, source: Source, effect: Effect, pair: [ActorId; 2]) {
        if !effect.enabled {
            self.emit_ignored(name.clone(), Obstacle::Disabled);
        } else if self.tuning.time.layers.get(&effect.layer).is_some_and(|layer| !layer.enabled) {
            self.emit_ignored(name.clone(), Obstacle::LayerDisabled);
        } else {
            self.start_effect(name, source, effect, pair);
        }
    }

    pub(super) fn start_effect(&mut self, name: &Name, source: Source, effect: Effect, pair: [ActorId; 2]) {
        if self.request(name, source, effect, pair).is_some() {
            self.emit(EventKind::EffectStart, Some(name.clone()));
            self.end_spent_requests();
        }
    }

    pub(super) fn release(&mut self, name: &Name) {
        let is_its_own = |request: &Request| request.source != Source::Qte && request.name == *name;
        if !self.requests().iter().any(is_its_own) {
            self.emit_ignored(name.clone(), Obstacle::NotRunning);
        }
        self.end_requests(is_its_own);
    }

    pub(super) fn use_bullet_time(&mut self) {
        let name = self.tuning.player.bullet_time.clone();
        let endless = |request: &Request| request.name == name && request.remaining().is_none();
        if self.requests().iter().any(endless) {
            self.release(&name);
        } else if self.is_bullet_time_ready() {
            self.player.bullet_time_ready_at = self.player.stamp.clock + self.tuning.player.cooldown.flicks();
            self.fire(&name);
        } else {
            self.emit_ignored(
                name,
                if self.player.is_dead() { Obstacle::Dead } else { Obstacle::CoolingDown },
            );
        }
    }

    pub fn is_bullet_time_ready(&self) -> bool {
        self.player.stamp.clock >= self.player.bullet_time_ready_at && !self.player.is_dead()
    }

    pub(super) fn request(
        &mut self,
        name: &Name,
        source: Source,
        effect: Effect,
        pair: [ActorId; 2],
    ) -> Option<RequestId> {
        let (layer, ..) =
            self.tuning.time.layers.get_full(&effect.layer).filter(|(.., layer)| layer.enabled)?;
        if self.requests().len() >= Dilation::MOST_REQUESTS {
            self.emit_limit(Dilation::MOST_REQUESTS, "running requests");
            return None;
        }
        let request = self.dilation.add(name.clone(), source, LayerId(layer), effect, pair);
        self.request_changes.push(RequestChange::Began { request: Box::new(request.clone()), at: self.real });
        Some(request.id)
    }

    pub(super) fn end_spent_requests(&mut self) {
        self.end_requests(|request| request.remaining().is_some_and(|left| left <= Flicks::ZERO));
    }

    pub(super) fn end_requests(&mut self, ends: impl Fn(&Request) -> bool) {
        for Request { id, layer, name, source, .. } in self.dilation.remove(ends) {
            self.request_changes.push(RequestChange::Ended { id, layer, at: self.real });
            if source != Source::Qte {
                self.emit(EventKind::EffectEnd, Some(name));
            }
        }
    }

    pub fn clocks(&self) -> Clocks {
        Clocks {
            tuning: self.tuning.clone(),
            real: self.real,
            world: self.world_time,
            dilation: self.dilation.clone(),
        }
    }

    pub fn requests(&self) -> &[Request] {
        self.dilation.requests()
    }

    pub fn player_subject(&self) -> Subject {
        Subject::Actor { id: ActorId::PLAYER, immune: self.tuning.player.immune }
    }

    /// The speed of the subject's clock at this instant.
    pub fn scale(&self, subject: Subject) -> Scale {
        self.dilation.scale(&self.tuning.time, subject)
    }

    pub fn explain(&self, subject: Subject) -> Explanation<'_> {
        self.dilation.explain(&self.tuning.time, subject)
    }

    pub(crate) fn request_changes(&self) -> &[RequestChange] {
        &self.request_changes
    }

    /// Each running request, and whether it wins for the world or for the player.
    pub(crate) fn winners(&self) -> impl Iterator<Item = (&Request, bool)> {
        let [world, player] = [Subject::World, self.player_subject()]
            .map(|subject| self.dilation.verdicts(&self.tuning.time, subject));
        let wins = |standing| standing == Standing::Wins;
        world.into_iter().zip(player).map(move |(a, b)| (a.request, wins(a.standing) || wins(b.standing)))
    }
}
