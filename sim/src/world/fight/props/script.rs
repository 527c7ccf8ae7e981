//! Runs one prop's actions. Each starts at the very time that the one before it ends.

use std::sync::Arc;

use glam::DVec3;

use crate::time::{Ease, Flicks};
use crate::tuning::{Name, Prop, PropAction, Repeat, WholeProp};
use crate::world::fight::props::{Body, Props, Travel};
use crate::world::{EventKind, PropId};

/// How far an action has got.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Run {
    /// Until this world time.
    Waiting(Flicks),
    /// While the prop's move has this serial.
    Moving(u32),
    Sequence {
        round: u32,
        index: usize,
        current: Option<Box<Run>>,
    },
    /// A branch that has finished is `None`.
    Parallel(Vec<Option<Run>>),
}

impl Run {
    pub(super) fn sequence() -> Self {
        Self::Sequence { round: 0, index: 0, current: None }
    }
}

/// One prop, for one step.
pub(super) struct PropStep<'a> {
    props: &'a mut Props,
    id: PropId,
    values: WholeProp<'a>,
    now: Flicks,
    /// How many more actions may start. At 0 the prop gives up.
    pub(super) allowance: u32,
    events: Vec<(EventKind, Name)>,
}

impl<'a> PropStep<'a> {
    /// For all props together, so that no script can hang a tick.
    pub(super) const MOST_STEPS: u32 = 200_000;
    /// What a prop may do even after another has used up the rest.
    const OWN_STEPS: u32 = 256;

    pub(super) fn new(props: &'a mut Props, id: PropId, values: WholeProp<'a>, allowance: u32) -> Self {
        Self {
            props,
            id,
            values,
            now: Flicks::ZERO,
            allowance: allowance.max(Self::OWN_STEPS),
            events: Vec::new(),
        }
    }

    /// Runs from `due` to `until`, and gives when it is next due; `None` if it is over.
    pub(super) fn play(&mut self, run: &mut Run, due: Flicks, until: Flicks) -> Option<Flicks> {
        self.now = due;
        while self.now <= until {
            self.allowance = self.allowance.checked_sub(1)?;
            if self.resume(run, self.values.actions, None) {
                return None;
            }
            self.now = self.next_due(run).max(self.now);
        }
        Some(self.now).filter(|_| self.allowance > 0)
    }

    pub(super) fn into_events(
        mut self,
        prop: &Name,
        is_over: bool,
    ) -> impl Iterator<Item = (EventKind, Name)> + use<> {
        if self.allowance == 0 {
            self.limit(format!("{} actions at once, so {prop} has stopped", Self::MOST_STEPS));
        } else if is_over {
            self.note(EventKind::ActionDone, prop.clone());
        }
        self.events.into_iter()
    }

    /// Once a step, however often it happens in it.
    fn note(&mut self, kind: EventKind, name: Name) {
        if !self.events.iter().any(|event| event.0 == kind && event.1 == name) {
            self.events.push((kind, name));
        }
    }

    fn limit(&mut self, text: String) {
        self.note(EventKind::Limit, text.as_str().into());
    }

    fn body(&mut self) -> &mut Body {
        &mut Arc::make_mut(&mut self.props.bodies)[self.id.0]
    }

    fn next_due(&self, run: &Run) -> Flicks {
        let travel = &self.props.bodies[self.id.0].travel;
        match run {
            Run::Waiting(until) => *until,
            Run::Moving(serial) if *serial == travel.serial => travel.ends,
            Run::Sequence { current: Some(current), .. } => self.next_due(current),
            Run::Parallel(branches) => {
                branches.iter().flatten().map(|run| self.next_due(run)).min().unwrap_or(self.now)
            }
            Run::Moving(_) | Run::Sequence { .. } => self.now,
        }
    }

    /// Does all that is due now. True once it has finished.
    fn resume(&mut self, run: &mut Run, inner: &[PropAction], repeat: Option<Repeat>) -> bool {
        match run {
            Run::Waiting(_) | Run::Moving(_) => self.next_due(run) <= self.now,
            Run::Parallel(branches) => {
                for (branch, action) in branches.iter_mut().zip(inner) {
                    branch.take_if(|run| self.resume_action(run, action));
                }
                branches.iter().all(Option::is_none)
            }
            Run::Sequence { round, index, current } => loop {
                if inner.is_empty()
                    || matches!(repeat.unwrap_or(Repeat::Times(1)), Repeat::Times(most) if *round >= most)
                {
                    return true;
                }
                let action = &inner[*index];
                if current.is_none() {
                    let Some(left) = self.allowance.checked_sub(1) else { return false };
                    self.allowance = left;
                    *current = self.start(action).map(Box::new);
                }
                if current.as_mut().is_some_and(|run| !self.resume_action(run, action)) {
                    return false;
                }
                *current = None;
                *index = (*index + 1) % inner.len();
                *round = round.saturating_add(u32::from(*index == 0));
            },
        }
    }

    fn resume_action(&mut self, run: &mut Run, action: &PropAction) -> bool {
        let is_over = self.resume(run, action.inner(), action.repeat);
        for name in action.name.iter().filter(|_| is_over) {
            self.note(EventKind::ActionDone, name.clone());
        }
        is_over
    }

    /// `None` if it is disabled.
    fn start(&mut self, action: &PropAction) -> Option<Run> {
        if !action.enabled {
            return None;
        }
        let now = self.now;
        let values = self.values.clone();
        if let Some(to) = action.move_to.or(action.tween_to) {
            let length = |distance: f64| match (action.speed, action.duration) {
                (Some(speed), _) => Flicks::from_seconds(distance / speed),
                (None, duration) => duration.map_or(Flicks::ZERO, |duration| duration.flicks()),
            };
            self.body().set_off(&values, now, to.into(), action.ease.clone().unwrap_or(Ease::LINEAR), length);
            return Some(Run::Moving(self.body().travel.serial));
        }
        if let Some(branches) = &action.parallel {
            self.allowance = self.allowance.saturating_sub(branches.len() as u32);
            return Some(Run::Parallel(branches.iter().map(|branch| self.start(branch)).collect()));
        }
        if let Some(color) = action.color {
            self.body().color = color;
        }
        if let Some(visible) = action.visible {
            self.body().visible = visible;
        }
        if let Some(count) = action.spawn {
            self.spawn(count as usize);
        }
        Some(match action.actions {
            Some(_) => Run::sequence(),
            None => Run::Waiting(now + action.wait.map_or(Flicks::ZERO, |wait| wait.flicks())),
        })
    }

    fn spawn(&mut self, count: usize) {
        let room = Prop::MOST.saturating_sub(self.props.bodies.len());
        if count > room && !std::mem::replace(&mut self.props.is_full, true) {
            self.limit(format!("{} props", Prop::MOST));
        }
        let source = self.props.bodies[self.id.0].clone();
        let place = source.place(&self.values, self.now);
        for _ in 0..count.min(room) {
            // Upward only, so that no copy starts under the floor.
            let [x, y, z] = [(); 3].map(|()| self.props.random.unit());
            let travel = Travel::at_rest(place + DVec3::new(2.0 * x - 1.0, y, 2.0 * z - 1.0), self.now);
            Arc::make_mut(&mut self.props.bodies).push(Body { born: self.now, travel, ..source.clone() });
        }
    }
}
