//! Seeking in a history, and what the timeline reads of it.

use std::sync::Arc;

use glam::Vec3;

use super::History;
use crate::take::journal::Input;
use crate::take::values::TimedEdit;
use crate::time::{Flicks, Tick, TickRate};
use crate::trace::{Assist, Capture, Lane, Series};
use crate::tuning::Edit;
use crate::world::{Act, Event, Fight, Phase, Stamp, Stick, World};

impl History {
    pub fn end(&self) -> Tick {
        self.frontier.tick()
    }

    pub fn last_world(&self) -> &World {
        &self.frontier
    }

    pub fn end_time(&self) -> Flicks {
        self.frontier.real_time()
    }

    /// The world at `tick`, or at the end if that is sooner: the keyframe before it, stepped forward.
    pub fn world_at(&self, tick: Tick) -> World {
        if tick >= self.end() {
            return self.frontier.clone();
        }
        let mut world = self.keyframes.before(tick).clone();
        self.step_to(&mut world, tick);
        world
    }

    /// Steps a world of this history forward to `tick`, or to the end.
    pub fn step_to(&self, world: &mut World, tick: Tick) {
        let first = self.entry_ticks.partition_point(|&at| at <= world.tick());
        let entries = self.entry_ticks[first..].iter().copied().zip(&self.journal.entries[first..]);
        let mut entries = entries.filter(|(_, entry)| !matches!(entry.input, Input::Prompt(_))).peekable();
        let mut edits =
            self.edits[self.edits.partition_point(|edit| edit.0 <= world.tick())..].iter().peekable();
        let suppress =
            |fight: &Fight, zombie| self.journal.held_back(fight.player().stamp.clock, zombie) == Some(true);
        while world.tick() < tick.min(self.end()) {
            world.begin_tick();
            let now = world.tick();
            // Every halt has an entry, an edit's too.
            loop {
                let stop = entries.peek().filter(|(tick, _)| *tick == now).map(|(_, entry)| entry.at);
                let has_halted = world.run_until(stop, &suppress);
                let reached = world.stamp();
                while let Some((_, entry)) =
                    entries.next_if(|(tick, entry)| *tick == now && entry.at <= reached)
                {
                    if let Some(act) = entry.input.act() {
                        world.act(act);
                    }
                }
                if !has_halted {
                    world.run_cues();
                }
                let is_due = |(tick, timed): &&(Tick, Arc<TimedEdit>)| {
                    *tick == now && (!has_halted || timed.at <= reached)
                };
                while let Some((_, timed)) = edits.next_if(is_due) {
                    world.apply_edit(&timed.edit);
                }
                if !has_halted {
                    break;
                }
            }
        }
    }

    /// The first tick at which the action has reached `moment`, or the end.
    pub fn tick_of(&self, moment: Stamp) -> Tick {
        self.first_tick_past(|world| world.stamp() < moment)
    }

    /// The moment of the recording that a stamp of this history shows. Following can delay a replay,
    /// and then this is behind the stamp.
    pub fn moment_of(&self, stamp: Stamp) -> Stamp {
        self.delays.recorded(stamp)
    }

    pub fn last_moment(&self) -> Stamp {
        self.moment_of(self.frontier.stamp())
    }

    pub fn moment_at(&self, tick: Tick) -> Stamp {
        self.moment_of(self.world_at(tick).stamp())
    }

    /// The player's stamp at a moment of the recording.
    pub fn stamp_of(&self, moment: Stamp) -> Stamp {
        self.delays.replayed(moment)
    }

    /// The first tick that shows that moment of the recording, or the end.
    pub fn tick_of_moment(&self, moment: Stamp) -> Tick {
        self.tick_of(self.stamp_of(moment))
    }

    pub fn tick_of_world_time(&self, time: Flicks) -> Tick {
        self.first_tick_past(|world| world.world_time() < time)
    }

    /// Where the player went from `moment` on.
    pub fn path_from(&self, moment: Stamp) -> impl Iterator<Item = Vec3> {
        self.path[self.path.partition_point(|point| point.0 < moment.clock.seconds() as f32)..]
            .iter()
            .map(|point| point.1)
    }

    fn first_tick_past(&self, is_early: impl Fn(&World) -> bool) -> Tick {
        let mut world = self.keyframes.last_where(&is_early).clone();
        while is_early(&world) && world.tick() < self.end() {
            let next = world.tick().next();
            self.step_to(&mut world, next);
        }
        world.tick()
    }

    /// In time order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// One for each layer, in the tuning's order.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    pub fn world_scale(&self) -> &Series {
        &self.world_scale
    }

    pub fn player_scale(&self) -> &Series {
        &self.player_scale
    }

    /// The player's phase on `tick`, and the ticks through which it runs unbroken.
    pub fn phase_at(&self, tick: Tick) -> (Phase, std::ops::Range<Tick>) {
        let (start, end) = self.phases.run_around(tick);
        (Phase::ALL[self.phases.at(tick) as usize], start..end.unwrap_or(self.end()))
    }

    /// What the person did, from `tick` on.
    pub fn acts_from(&self, tick: Tick) -> impl Iterator<Item = (Tick, &Act)> {
        let first = self.entry_ticks.partition_point(|&at| at < tick);
        let entries = self.entry_ticks[first..].iter().zip(&self.journal.entries[first..]);
        entries.filter_map(|(&tick, entry)| Some((tick, entry.input.act()?)))
    }

    /// Where the stick was pushed on `tick`.
    pub fn stick_at(&self, tick: Tick) -> Stick {
        let keyframe = self.keyframes.before(tick);
        let acts = self.acts_from(keyframe.tick().next()).take_while(|act| act.0 <= tick);
        acts.fold(keyframe.fight().map(Fight::stick).unwrap_or_default(), |stick, (_, act)| {
            if let Act::Move(moved) = act { *moved } else { stick }
        })
    }

    /// The edits made during play, from `tick` on.
    pub fn edits_from(&self, tick: Tick) -> impl Iterator<Item = (Tick, &Edit)> {
        let first = self.edits.partition_point(|edit| edit.0 < tick);
        self.edits[first..].iter().map(|(tick, timed)| (*tick, &timed.edit))
    }

    pub fn tick_rate(&self) -> TickRate {
        self.frontier.tuning().tick_rate
    }

    /// Where a replay was helped to keep to its recording, or could not be. In time order.
    pub fn assists(&self) -> &[Assist] {
        &self.assists
    }

    /// For a linked game.
    pub fn capture(&self) -> Option<&Capture> {
        self.capture.as_deref()
    }

    /// The scale that a linked game says it ran at on `tick`, if the requests give another. A game works in whole
    /// frames, so it may be two of those early or late.
    pub fn scale_gap(&self, tick: Tick) -> Option<f32> {
        const TOLERANCE: f32 = 0.02;
        let reported = self.capture()?.scale_at(tick)?;
        let slack = self.tick_rate().per_second().div_ceil(30);
        let (low, high) = self.world_scale().range(Tick(tick.0.saturating_sub(slack)), Tick(tick.0 + slack));
        (!(low - TOLERANCE..=high + TOLERANCE).contains(&reported)).then_some(reported)
    }
}
