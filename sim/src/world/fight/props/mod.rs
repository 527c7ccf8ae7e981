//! Props. Where one is, is a function of world time and of its last action, so one that only drifts or
//! spins costs a tick nothing, and is the same at every tick rate.

pub(crate) mod crossing;
pub(crate) mod script;

use std::sync::Arc;

use glam::{DQuat, DVec3};

use crate::random::{Random, Stream};
use crate::time::{Ease, Flicks};
use crate::tuning::{Color, Name, Prop, Space, Tuning, WholeProp};
use crate::world::fight::props::script::{PropStep, Run};
use crate::world::{CoreMut, Event, EventKind, Fight, Puzzle};

/// A prop's place in `props`, which is the same throughout a take. Copies count on from the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PropId(pub usize);

/// Times are world times, and places are measured from the parent.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Body {
    /// Itself, or the prop that it is a copy of.
    pub(super) source: PropId,
    pub(super) born: Flicks,
    /// The last move. From its end, the velocity takes over.
    pub(super) travel: Travel,
    pub(super) color: Color,
    pub(super) visible: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Travel {
    from: DVec3,
    to: DVec3,
    began: Flicks,
    pub(super) ends: Flicks,
    ease: Ease,
    /// Counts a prop's moves, so that an action can tell that another has taken over.
    pub(super) serial: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Props {
    /// Shared between copies of the world until an action changes one.
    pub(super) bodies: Arc<Vec<Body>>,
    /// Each prop that has actions left, and when it next has something to do.
    scripts: Arc<Vec<(PropId, Flicks, Run)>>,
    next_due: Flicks,
    pub(super) random: Random,
    /// The limit on props has been reported.
    pub(super) is_full: bool,
}

/// A prop as it stands at a moment.
#[derive(Clone, Debug)]
pub struct PlacedProp<'a> {
    pub id: PropId,
    /// Its own name, or its source's.
    pub name: &'a Name,
    /// Counts a take's copies from 1.
    pub copy: Option<usize>,
    pub values: WholeProp<'a>,
    pub position: DVec3,
    pub rotation: DQuat,
    pub color: Color,
    pub visible: bool,
    /// World time since it appeared.
    pub clock: Flicks,
}

impl Travel {
    pub(super) fn at_rest(place: DVec3, now: Flicks) -> Self {
        Self { from: place, to: place, began: now, ends: now, ease: Ease::LINEAR, serial: 0 }
    }
}

impl Body {
    /// The axis, and radians in a second. It has turned since time 0, so a copy faces as its source does.
    fn spin(values: &WholeProp<'_>) -> Option<(DVec3, f64)> {
        let spin = values.spin.filter(|spin| spin.speed.abs() > 1e-6)?;
        Some((DVec3::from(spin.axis).try_normalize()?, spin.speed.to_radians()))
    }

    pub(super) fn place(&self, values: &WholeProp<'_>, time: Flicks) -> DVec3 {
        let travel = &self.travel;
        let velocity = DVec3::from(values.velocity);
        if time < travel.ends {
            let share = (time - travel.began).share_of(travel.ends - travel.began);
            return travel.from.lerp(travel.to, travel.ease.at(share));
        }
        let drifted = |time: Flicks| {
            let age = time.seconds();
            let Some((axis, rate)) = Self::spin(values).filter(|_| values.space == Space::Local) else {
                return velocity * age;
            };
            // The integral of a turning velocity: a helix about the axis.
            let along = velocity.project_onto_normalized(axis);
            let (sin, cos) = libm::sincos(rate * age);
            along * age + ((velocity - along) * sin + axis.cross(velocity) * (1.0 - cos)) / rate
        };
        travel.to + (drifted(time) - drifted(travel.ends))
    }

    /// Takes over from any move under way. `length` is told the distance.
    pub(super) fn set_off(
        &mut self,
        values: &WholeProp<'_>,
        now: Flicks,
        to: DVec3,
        ease: Ease,
        length: impl FnOnce(f64) -> Flicks,
    ) {
        let from = self.place(values, now);
        let ends = now + length(from.distance(to)).min(Flicks(i64::MAX / 4));
        let serial = self.travel.serial.wrapping_add(1);
        self.travel = Travel { from, to, began: now, ends, ease, serial };
    }
}

impl Props {
    pub(crate) fn new(tuning: &Tuning) -> Self {
        let mut bodies = Vec::new();
        let mut scripts = Vec::new();
        let waiting: std::collections::BTreeSet<_> =
            tuning.cue.iter().filter_map(|cue| cue.start.as_ref()).collect();
        for (index, (name, prop)) in tuning.props.iter().enumerate() {
            let values = tuning.whole_prop(prop);
            let source = PropId(index);
            let born = Flicks::ZERO;
            let travel = Travel::at_rest(values.position.into(), born);
            bodies.push(Body { source, born, travel, color: values.color, visible: values.visible });
            let runs = !values.actions.is_empty() && !waiting.contains(name);
            scripts.extend(runs.then(|| (source, born, Run::sequence())));
        }
        let random = Random::new(tuning.seed, Stream::Props, 0);
        Self {
            bodies: bodies.into(),
            scripts: scripts.into(),
            next_due: Flicks::ZERO,
            random,
            is_full: false,
        }
    }

    /// What keeping this costs, given that `earlier` is kept too.
    pub(super) fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let shares =
            |same: fn(&Self, &Self) -> bool| usize::from(!earlier.is_some_and(|earlier| same(self, earlier)));
        shares(|a, b| Arc::ptr_eq(&a.bodies, &b.bodies)) * size_of_val(&self.bodies[..])
            + shares(|a, b| Arc::ptr_eq(&a.scripts, &b.scripts)) * 3 * size_of_val(&self.scripts[..])
    }

    fn place<'a>(&self, tuning: &'a Tuning, id: PropId, time: Flicks) -> PlacedProp<'a> {
        let body = &self.bodies[id.0];
        let props = &tuning.props;
        let (name, prop): (&Name, &Prop) = props.get_index(body.source.0).expect("a take's props are fixed");
        let values = tuning.whole_prop(prop);
        let clock = (time - body.born).max(Flicks::ZERO);
        let spin =
            Body::spin(&values).map(|(axis, rate)| DQuat::from_axis_angle(axis, rate * time.seconds()));
        let mut placed = PlacedProp {
            id,
            name,
            copy: id.0.checked_sub(props.len()).map(|earlier| earlier + 1),
            position: body.place(&values, time),
            rotation: spin.unwrap_or(DQuat::IDENTITY),
            color: body.color,
            visible: body.visible,
            clock,
            values,
        };
        if let Some(parent) = placed.values.parent.and_then(|parent| props.get_index_of(parent)) {
            let parent = self.place(tuning, PropId(parent), time);
            placed.position = parent.position + parent.rotation * placed.position;
            placed.rotation = parent.rotation * placed.rotation;
            placed.visible &= parent.visible;
        }
        placed
    }

    /// From the first of its actions, in place of any that are under way.
    pub(super) fn start(&mut self, core: &mut CoreMut<'_>, name: &Name) {
        let Some(id) = core.time.tuning.props.get_index_of(name).map(PropId) else { return };
        let scripts = Arc::make_mut(&mut self.scripts);
        scripts.retain(|script| script.0 != id);
        scripts
            .insert(scripts.partition_point(|script| script.0 < id), (id, core.time.world, Run::sequence()));
        self.next_due = core.time.world;
        self.run(core);
    }

    /// Runs every action that has come due, each at its own exact time.
    pub(super) fn run(&mut self, core: &mut CoreMut<'_>) {
        if core.time.world < self.next_due {
            return;
        }
        let tuning = core.time.tuning.clone();
        let until = core.time.world;
        let mut scripts = std::mem::take(&mut self.scripts);
        let mut allowance = PropStep::MOST_STEPS;
        let mut endings = Vec::new();
        Arc::make_mut(&mut scripts).retain_mut(|(id, due, run)| {
            if *due > until {
                return true;
            }
            let Some((name, prop)) = tuning.props.get_index(id.0) else { return false };
            let mut step = PropStep::new(self, *id, tuning.whole_prop(prop), allowance);
            let next = step.play(run, *due, until);
            allowance = step.allowance;
            endings.extend(step.into_events(name, next.is_none()).map(|(kind, name)| (*id, kind, name)));
            next.inspect(|&next| *due = next).is_some()
        });
        self.next_due = scripts.iter().map(|script| script.1).min().unwrap_or(Flicks(i64::MAX));
        self.scripts = scripts;
        for (id, kind, name) in endings {
            self.emit_about(core, id, kind, Some(name));
        }
    }

    pub(super) fn emit_about(&self, core: &mut CoreMut<'_>, id: PropId, kind: EventKind, name: Option<Name>) {
        let place = self.place(&core.time.tuning, id, core.time.world).position;
        core.time.events.push(Event { place, ..core.time.event(core.player, kind, name) });
    }

    pub(crate) fn placed<'a>(
        &'a self,
        tuning: &'a Tuning,
        time: Flicks,
    ) -> impl ExactSizeIterator<Item = PlacedProp<'a>> {
        (0..self.bodies.len()).map(move |index| self.place(tuning, PropId(index), time))
    }
}

impl Fight {
    /// Every prop, and then every copy, at a world time near this world's own.
    pub fn props_at(&self, time: Flicks) -> impl ExactSizeIterator<Item = PlacedProp<'_>> {
        self.props.placed(self.tuning(), time)
    }

    pub fn prop(&self, id: PropId) -> Option<PlacedProp<'_>> {
        (id.0 < self.props.bodies.len()).then(|| self.props.place(self.tuning(), id, self.time.world))
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_deref()
    }
}
