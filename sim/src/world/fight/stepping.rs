//! How time passes. Dilation plans a *span* of real time in which no request ends. The span is cut
//! into *slices*: wherever a clock has gathered a whole game step, and wherever an input is due.
//! The fight moves only by whole steps, so dilation decides when one runs, and never how long it is.

use super::{camera, cues, lightning, qte, walls};
use crate::time::{ActorId, Flicks, Step, Subject};
use crate::tuning::Clock;
use crate::world::fight::enemies::{waves, zombies};
use crate::world::fight::player::{actions, gun, launch};
use crate::world::fight::props::crossing;
use crate::world::fight::qte::pads;
use crate::world::{Action, Button, CoreMut, Fight, Rules, SUPPRESS_NONE, Stamp, SuppressHit};

/// One step of the fight, on the clock of whoever takes it.
pub const GAME_STEP: Flicks = Flicks(Flicks::FRAME.0 / 2);

const ANYONE_IMMUNE: Subject = Subject::Actor { id: ActorId(u32::MAX), immune: true };

/// A stretch of time, on the three clocks that can cut it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Span {
    step: Step,
    player: Flicks,
}

impl Span {
    /// Its start, up to where the clock that runs `whole` in it has run `part`.
    fn until(self, part: Flicks, whole: Flicks) -> Self {
        if part >= whole {
            return self;
        }
        // A clock that runs with that one stays exactly with it.
        let share = |length: Flicks| if length == whole { part } else { length.times(part.over(whole)) };
        Self {
            step: Step { real: share(self.step.real), world: share(self.step.world) },
            player: share(self.player),
        }
    }

    fn after(self, start: Self) -> Self {
        Self {
            step: Step { real: self.step.real - start.step.real, world: self.step.world - start.step.world },
            player: self.player - start.player,
        }
    }
}

impl Fight {
    /// A whole tick with no input in it.
    pub fn advance(&mut self) {
        self.begin_tick();
        self.run_until(None, SUPPRESS_NONE);
    }

    pub(crate) fn begin_tick(&mut self) {
        self.time.begin_tick();
        self.blows.clear();
        self.triggers.start_tick();
    }

    /// Runs to the end of the tick. True if it halted before that, because the player reached `stop`.
    pub(crate) fn run_until(&mut self, stop: Option<Stamp>, suppress: SuppressHit<'_>) -> bool {
        let end = self.end_of_tick();
        let stop = stop.filter(|_| self.rules != Rules::Format1);
        while self.time.real < end {
            if stop.is_some_and(|stop| stop <= self.player.stamp) {
                return true;
            }
            if self.time.dilation.paused {
                self.stand_still(end - self.time.real);
            } else if self.rules == Rules::Format1 {
                self.take_format_1_step(end - self.time.real, suppress);
            } else {
                self.run_span(self.plan(end - self.time.real), stop, suppress);
            }
        }
        qte::report_takeover(self);
        #[cfg(test)]
        if let Some(drift) = crate::tests::broken_system::drift() {
            self.player.position.x += drift;
        }
        false
    }

    /// The next slice of the tick, for watching the fight more finely than a take does. It must not be paused.
    pub(super) fn run_slice(&mut self) {
        let span = self.plan(self.end_of_tick() - self.time.real);
        self.pass(self.next_slice(span), SUPPRESS_NONE);
    }

    fn stand_still(&mut self, real: Flicks) {
        self.time.real += real;
        self.player.stamp.pass(Flicks::ZERO, real);
        qte::hold_prompt(self, real);
    }

    /// Format 1 stepped the fight by whatever time had passed, up to a frame on the fastest clock.
    fn take_format_1_step(&mut self, mut most: Flicks, suppress: SuppressHit<'_>) {
        if !self.enemies().is_empty() || self.player.action != Action::Free || self.is_held(Button::Shoot) {
            let clocks = [Subject::World, self.player_subject(), ANYONE_IMMUNE];
            let fastest = clocks.map(|subject| self.scale(subject).get()).into_iter().fold(1.0, f64::max);
            most = most.min(Flicks::FRAME.times(fastest.recip()));
        }
        self.pass(self.plan(most), suppress);
    }

    /// Up to the player's next step, at normal speed and with no blow landing. Only for a rehearsal.
    pub(super) fn take_bare_step(&mut self) {
        self.time.dilation = Default::default();
        let length = self.until_step();
        self.pass(Span { step: Step { real: length, world: length }, player: length }, &|_, _| true);
    }

    /// On the player's clock.
    pub(crate) fn until_step(&self) -> Flicks {
        GAME_STEP - self.player.spare
    }

    fn plan(&self, most: Flicks) -> Span {
        let step = self.time.dilation.plan(&self.tuning.time, most, |clock| self.deadline(clock));
        Span { step, player: self.time.elapsed(self.player_subject(), step) }
    }

    /// Time on `clock` until something happens that must be exactly on time.
    fn deadline(&self, clock: Clock) -> Option<Flicks> {
        let strike = lightning::until_strike(self).filter(|_| clock == Clock::World);
        let landing = launch::until_landing(self, clock).filter(|_| self.rules != Rules::Format1);
        [qte::until_prompt_ends(self, clock), strike, landing].into_iter().flatten().min()
    }

    /// Leaves the rest of the span at `stop`, and once anything has happened that may change the plan.
    fn run_span(&mut self, mut span: Span, stop: Option<Stamp>, suppress: SuppressHit<'_>) {
        let happenings = |world: &Self| world.fresh_events().len() + world.request_changes().len();
        let planned_after = happenings(self);
        while span != Span::default() {
            let slice = self.next_slice(span);
            if let Some(stop) = stop.filter(|stop| stop.clock < self.player.stamp.clock + slice.player) {
                let before_stop =
                    slice.until((stop.clock - self.player.stamp.clock).max(Flicks::ZERO), slice.player);
                if before_stop != Span::default() {
                    self.pass(before_stop, suppress);
                }
                // It was recorded in a freeze that has ended sooner, or never begun.
                self.player.stamp = self.player.stamp.max(stop);
                return;
            }
            self.pass(slice, suppress);
            span = span.after(slice);
            let must_replan =
                happenings(self) != planned_after || stop.is_some_and(|stop| stop <= self.player.stamp);
            if must_replan && span.step.real > Flicks::ZERO {
                return;
            }
        }
    }

    fn next_slice(&self, span: Span) -> Span {
        let mut slice = span.until(GAME_STEP - self.spare, span.step.world);
        slice = slice.until(GAME_STEP - self.player.spare, slice.player);
        if !self.time.dilation.reaches_all_alike(|| self.has_immune_enemy()) {
            // An enemy on a clock of its own steps at the end of the slice in which its step is complete.
            let longest = GAME_STEP.times(self.scale(ANYONE_IMMUNE).get().max(1.0).recip());
            slice = slice.until(longest.max(Flicks(1)), slice.step.real);
        }
        slice
    }

    fn has_immune_enemy(&self) -> bool {
        self.enemies()
            .iter()
            .any(|enemy| matches!(enemy.subject(&self.tuning), Subject::Actor { immune: true, .. }))
    }

    fn pass(&mut self, Span { step, player }: Span, suppress: SuppressHit<'_>) {
        let elapsed = |subject| self.time.elapsed(subject, step);
        let camera = elapsed(Subject::Camera);
        let is_uniform = self.time.dilation.reaches_all_alike(|| self.has_immune_enemy());
        for enemy in &mut self.horde.enemies {
            let own = if is_uniform { step.world } else { elapsed(enemy.subject(&self.time.tuning)) };
            enemy.clock += own;
            enemy.spare += own;
        }
        self.spare += step.world;
        self.player.stamp.pass(player, step.real);
        self.player.spare += player;
        self.core().pass(step);
        self.run_systems(step, suppress);
        camera::follow_player(self, camera);
    }

    /// In this order, so that what a system starts is not aged by the step in which it started.
    fn run_systems(&mut self, passed: Step, suppress: SuppressHit<'_>) {
        let world_step = self.rules.due(self.spare);
        let player_step = self.rules.due(self.player.spare);
        self.spare -= world_step;
        self.player.spare -= player_step;

        gun::move_bullets(self, world_step);
        let was_prompted = self.prompt().is_some();
        actions::step(self, player_step);
        launch::fly(self, passed);
        if was_prompted {
            qte::count_down(self, passed);
        }
        zombies::step(self, self.rules, suppress);
        if self.rules == Rules::Format1 || player_step.max(world_step) > Flicks::ZERO {
            pads::step(self);
        }
        if world_step > Flicks::ZERO {
            waves::step(self);
            lightning::brew(self);
        }
        if passed.world > Flicks::ZERO {
            lightning::strike_due_tiles(self);
        }
        if world_step > Flicks::ZERO {
            walls::rebuild_when_due(self);
        }
        if passed.world > Flicks::ZERO {
            self.run_props();
            crossing::step(self);
        }
    }

    pub(super) fn run_props(&mut self) {
        let (props, mut core) = self.props_and_core();
        props.run(&mut core);
    }

    pub(crate) fn run_cues(&mut self) {
        loop {
            let core = CoreMut { player: self.player.status(), time: &mut self.time };
            let Some((index, victim)) = self.triggers.next_cue(core) else { return };
            let tuning = self.tuning.clone();
            cues::run(self, &tuning.cue[index], victim);
        }
    }
}
