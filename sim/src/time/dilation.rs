//! The running requests, and how a tick is cut into steps so that each ends exactly on time.

use super::arbitration::Arbiter;
use super::{ActorId, Explanation, Flicks, LayerId, Request, RequestId, Scale, Source, Subject};
use crate::tuning::{Clock, Effect, Name, Reach, Time};

/// A stretch of time in which no request ends. Both clocks stand still in a pause.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Step {
    pub(crate) real: Flicks,
    pub(crate) world: Flicks,
}

impl Step {
    pub(crate) fn on(self, clock: Clock) -> Flicks {
        match clock {
            Clock::Real => self.real,
            Clock::World => self.world,
        }
    }

    fn half(self) -> Self {
        Self { real: self.real.times(0.5), world: self.world.times(0.5) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Dilation {
    /// Sorted by layer, then oldest first.
    requests: Vec<Request>,
    next_id: RequestId,
    pub(crate) paused: bool,
}

impl Dilation {
    /// Stops cues that feed each other from filling the memory.
    pub(crate) const MOST_REQUESTS: usize = 1024;

    pub(crate) fn requests(&self) -> &[Request] {
        &self.requests
    }

    pub(crate) fn add(
        &mut self,
        name: Name,
        source: Source,
        layer: LayerId,
        effect: Effect,
        pair: [ActorId; 2],
    ) -> &Request {
        let id = self.next_id;
        self.next_id.0 += 1;
        let place = self.requests.partition_point(|request| request.layer <= layer);
        self.requests.insert(place, Request { id, name, source, layer, effect, age: Flicks::ZERO, pair });
        &self.requests[place]
    }

    /// Takes out the requests that `ends` picks, oldest first.
    pub(crate) fn remove(&mut self, ends: impl Fn(&Request) -> bool) -> Vec<Request> {
        if !self.requests.iter().any(&ends) {
            return Vec::new();
        }
        let mut ended: Vec<_> = self.requests.extract_if(.., |request| ends(request)).collect();
        ended.sort_by_key(|request| request.id);
        ended
    }

    fn arbiter<'rules>(&self, rules: &'rules Time, subject: Subject, ahead: Step) -> Arbiter<'_, 'rules> {
        Arbiter { requests: &self.requests, rules, subject, ahead, paused: self.paused }
    }

    /// The scale at this instant.
    pub(crate) fn scale(&self, rules: &Time, subject: Subject) -> Scale {
        self.arbiter(rules, subject, Step::default()).scale()
    }

    pub(crate) fn explain(&self, rules: &Time, subject: Subject) -> Explanation<'_> {
        self.arbiter(rules, subject, Step::default()).explain()
    }

    /// With whether it wins for the world or for `actor`.
    pub(crate) fn for_each_request(
        &self,
        rules: &Time,
        actor: Subject,
        mut visit: impl FnMut(&Request, bool),
    ) {
        let [world, own] =
            [Subject::World, actor].map(|subject| self.arbiter(rules, subject, Step::default()));
        let is_alike = self.runs_with_the_world(actor);
        for (rule, rivals) in world.contests() {
            let for_world = world.winner(rule, rivals);
            let for_actor = if is_alike { for_world } else { own.winner(rule, rivals) };
            for request in rivals {
                visit(
                    request,
                    world.wins(request, rule, for_world) || (!is_alike && own.wins(request, rule, for_actor)),
                );
            }
        }
    }

    fn runs_with_the_world(&self, subject: Subject) -> bool {
        self.requests.iter().all(|request| request.reaches(subject) == request.reaches(Subject::World))
    }

    /// The next step: `most` real time, or less if a request ends or a clock's `deadline` comes sooner.
    pub(crate) fn plan(
        &self,
        rules: &Time,
        most: Flicks,
        deadline: impl Fn(Clock) -> Option<Flicks>,
    ) -> Step {
        let first_end = |clock| {
            self.requests
                .iter()
                .filter_map(|request| request.remaining_on(clock))
                .chain(deadline(clock))
                .min()
        };
        let real = first_end(Clock::Real).map_or(most, |end| end.min(most));
        let world_end = first_end(Clock::World);
        let scale_over = |step: Step| self.arbiter(rules, Subject::World, step.half()).scale().get();
        // A blend on the world clock depends on how far that clock gets, so guess from this instant.
        let guess = world_end.map_or(real, |end| real.times(scale_over(Step::default())).min(end));
        let scale = scale_over(Step { real, world: guess });
        match world_end {
            Some(world) if real.times(scale) > world => {
                let until_end =
                    |scale: f64| Flicks((world.0 as f64 / scale).ceil() as i64).clamp(Flicks(1), real);
                Step { real: until_end(scale_over(Step { real: until_end(scale), world })), world }
            }
            _ => Step { real, world: real.times(scale) },
        }
    }

    /// How far the subject's own clock gets in a planned step.
    pub(crate) fn elapsed(&self, rules: &Time, subject: Subject, step: Step) -> Flicks {
        if self.runs_with_the_world(subject) {
            return step.world;
        }
        step.real.times(self.arbiter(rules, subject, step.half()).scale().get())
    }

    /// Whether every actor's clock runs with the world's, immune ones too.
    pub(crate) fn reaches_all_alike(&self, anyone_is_immune: impl Fn() -> bool) -> bool {
        self.requests.iter().all(|request| request.effect.reach == Reach::All)
            && (self.requests.iter().all(|request| request.effect.strong) || !anyone_is_immune())
    }

    pub(crate) fn age(&mut self, step: Step) {
        for request in &mut self.requests {
            request.age += step.on(request.effect.clock);
        }
    }
}
