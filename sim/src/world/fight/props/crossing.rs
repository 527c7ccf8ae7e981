//! The river puzzle: get everyone across, and never let devils outnumber the priests on a side.

use std::sync::Arc;

use glam::DVec3;
use pathfinding::directed::bfs::bfs;

use crate::time::{Ease, Flicks};
use crate::tuning::{Name, PropShape, Tuning};
use crate::world::fight::props::Travel;
use crate::world::{Act, EventKind, Fight, PropId};

/// World time that the pilot takes between clicks.
const PILOT_PAUSE: Flicks = Flicks(Flicks::SECOND.0 * 2 / 5);
/// Where figures stand in the boat, as a share of its height.
const DECK: f64 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Solved,
    Lost,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Puzzle {
    pub crossings: u32,
    pub ending: Option<Ending>,
    boat: PropId,
    boat_is_across: bool,
    figures: Vec<Figure>,
    doing: Option<Doing>,
    /// The world time at which the move under way ends, or the last one did.
    busy_until: Flicks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Figure {
    prop: PropId,
    is_devil: bool,
    /// In the boat, this is the boat's side.
    is_across: bool,
    seat: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Doing {
    /// With where the second leg ends.
    FirstLeg(PropId, DVec3),
    SecondLeg,
    Sailing,
}

/// Priests, and devils.
type Party = [u32; 2];

fn is_safe([priests, devils]: Party) -> bool {
    priests == 0 || priests >= devils
}

impl Puzzle {
    pub(crate) fn new(tuning: &Tuning) -> Option<Self> {
        let boat = PropId(tuning.props.get_index_of(&tuning.crossing.as_ref()?.boat)?);
        let shapes = tuning.props.values().map(|prop| tuning.whole_prop(prop).shape).enumerate();
        let figures = shapes.filter(|&(index, shape)| {
            matches!(shape, PropShape::Priest | PropShape::Devil) && index != boat.0
        });
        let figures = figures.map(|(index, shape)| Figure {
            prop: PropId(index),
            is_devil: shape == PropShape::Devil,
            is_across: false,
            seat: None,
        });
        Some(Self { boat, figures: figures.collect(), ..Self::default() })
    }

    fn party(&self, counts: impl Fn(&Figure) -> bool) -> Party {
        [false, true].map(|devil| {
            self.figures.iter().filter(|figure| figure.is_devil == devil && counts(figure)).count() as u32
        })
    }

    /// Whether a click on this prop is a move.
    pub fn has_piece(&self, prop: PropId) -> bool {
        prop == self.boat || self.figures.iter().any(|figure| figure.prop == prop)
    }

    /// Who sails next on a shortest solution; `None` if there is none.
    fn best_load(&self, seats: u32) -> Option<Party> {
        let all = self.party(|_| true);
        let start = (self.party(|figure| figure.is_across), self.boat_is_across);
        let moves = |&(across, boat_is_across): &(Party, bool)| {
            let loads =
                (0..=seats).flat_map(|priests| (0..=seats - priests).map(move |devils| [priests, devils]));
            loads.filter(|&load| load != [0, 0]).filter_map(move |load| {
                let after = |kind: usize| {
                    let count = if boat_is_across {
                        across[kind].checked_sub(load[kind])?
                    } else {
                        across[kind] + load[kind]
                    };
                    Some([count, all[kind].checked_sub(count)?])
                };
                let priests = after(0)?;
                let devils = after(1)?;
                [0, 1]
                    .iter()
                    .all(|&side| is_safe([priests[side], devils[side]]))
                    .then_some(([priests[0], devils[0]], !boat_is_across))
            })
        };
        let next = bfs(&start, moves, |state| state.0 == all)?.get(1)?.0;
        Some([0, 1].map(|kind| next[kind].abs_diff(start.0[kind])))
    }
}

fn home_of(fight: &Fight, prop: PropId) -> DVec3 {
    fight.tuning.whole_prop(&fight.tuning.props[prop.0]).position.into()
}

fn name_of(fight: &Fight, prop: PropId) -> Option<Name> {
    fight.tuning.props.get_index(prop.0).map(|(name, _)| name.clone())
}

/// Where the figure belongs, or with none the boat.
fn spot(fight: &Fight, puzzle: &Puzzle, figure: Option<&Figure>) -> DVec3 {
    let Some(rules) = &fight.tuning.crossing else { return DVec3::ZERO };
    let passage = DVec3::from(rules.passage);
    let first_mooring = home_of(fight, puzzle.boat);
    let mooring = first_mooring + passage * f64::from(puzzle.boat_is_across);
    let way = passage.normalize_or(DVec3::X);
    match figure {
        None => mooring,
        Some(Figure { seat: Some(seat), .. }) => {
            let size = fight.tuning.whole_prop(&fight.tuning.props[puzzle.boat.0]).size;
            let along = (f64::from(*seat) + 0.5) / f64::from(rules.seats) - 0.5;
            mooring + way * (0.7 * size[0] * along) + DVec3::Y * (DECK * size[1])
        }
        Some(figure) => {
            let home = home_of(fight, figure.prop);
            home - way
                * (2.0 * (home - (first_mooring + 0.5 * passage)).dot(way) * f64::from(figure.is_across))
        }
    }
}

/// Gives the time of arrival.
fn send(fight: &mut Fight, prop: PropId, to: DVec3, start: Flicks) -> Flicks {
    let speed = fight.tuning.crossing.as_ref().map_or(1.0, |rules| rules.speed);
    let values = fight.time.tuning.whole_prop(&fight.time.tuning.props[prop.0]);
    let body = &mut Arc::make_mut(&mut fight.props.bodies)[prop.0];
    body.set_off(&values, start, to, Ease::LINEAR, |distance| Flicks::from_seconds(distance / speed));
    body.travel.ends
}

/// Ignored during a move, in a pause, and where the rules forbid it. Once it is over, it starts again.
pub(crate) fn click(fight: &mut Fight, name: &Name) {
    let prop = fight.tuning.props.get_index_of(name).map(PropId).filter(|_| !fight.is_paused());
    let (Some(prop), Some(mut puzzle)) =
        (prop, fight.puzzle().filter(|puzzle| puzzle.doing.is_none()).cloned())
    else {
        return;
    };
    if puzzle.ending.is_some() {
        return restart(fight);
    }
    match puzzle.figures.iter().position(|figure| figure.prop == prop) {
        Some(figure) => step_figure(fight, &mut puzzle, figure),
        None if prop == puzzle.boat => sail(fight, &mut puzzle),
        None => {}
    }
    fight.puzzle = Some(Box::new(puzzle));
}

fn step_figure(fight: &mut Fight, puzzle: &mut Puzzle, index: usize) {
    let before = puzzle.figures[index];
    let seats = fight.tuning.crossing.as_ref().map_or(0, |rules| rules.seats);
    let free = (0..seats).find(|&seat| puzzle.figures.iter().all(|figure| figure.seat != Some(seat)));
    let boards = before.seat.is_none();
    if boards && (free.is_none() || before.is_across != puzzle.boat_is_across) {
        return;
    }
    puzzle.figures[index].seat = free.filter(|_| boards);
    let (from, to) = (spot(fight, puzzle, Some(&before)), spot(fight, puzzle, Some(&puzzle.figures[index])));
    // Across then down when boarding; up then across when leaving.
    let corner = if boards { to.with_y(from.y) } else { from.with_y(to.y) };
    puzzle.busy_until = send(fight, before.prop, corner, fight.time.world);
    puzzle.doing = Some(Doing::FirstLeg(before.prop, to));
    emit_about_prop(
        fight,
        before.prop,
        if boards { EventKind::Board } else { EventKind::Leave },
        name_of(fight, before.prop),
    );
}

fn sail(fight: &mut Fight, puzzle: &mut Puzzle) {
    if puzzle.party(|figure| figure.seat.is_some()) == [0, 0] {
        return;
    }
    puzzle.boat_is_across ^= true;
    for index in 0..puzzle.figures.len() {
        if puzzle.figures[index].seat.is_some() {
            puzzle.figures[index].is_across = puzzle.boat_is_across;
            send(
                fight,
                puzzle.figures[index].prop,
                spot(fight, puzzle, Some(&puzzle.figures[index])),
                fight.time.world,
            );
        }
    }
    puzzle.busy_until = send(fight, puzzle.boat, spot(fight, puzzle, None), fight.time.world);
    puzzle.doing = Some(Doing::Sailing);
    emit_about_prop(fight, puzzle.boat, EventKind::Sail, None);
}

pub(crate) fn step(fight: &mut Fight) {
    let now = fight.time.world;
    while let Some(mut puzzle) =
        fight.puzzle.take_if(|puzzle| puzzle.doing.is_some() && puzzle.busy_until <= now)
    {
        match puzzle.doing.take() {
            Some(Doing::FirstLeg(prop, to)) => {
                puzzle.busy_until = send(fight, prop, to, puzzle.busy_until);
                puzzle.doing = Some(Doing::SecondLeg);
            }
            Some(Doing::Sailing) => moor(fight, &mut puzzle),
            _ => {}
        }
        fight.puzzle = Some(puzzle);
    }
}

fn moor(fight: &mut Fight, puzzle: &mut Puzzle) {
    puzzle.crossings += 1;
    emit_about_prop(fight, puzzle.boat, EventKind::Moor, None);
    let sides = [false, true].map(|side| puzzle.party(|figure| figure.is_across == side));
    let (ending, kind) = match sides {
        _ if !sides.into_iter().all(is_safe) => (Ending::Lost, EventKind::Lost),
        [[0, 0], _] => (Ending::Solved, EventKind::Solved),
        _ => return,
    };
    puzzle.ending = Some(ending);
    emit_about_prop(fight, puzzle.boat, kind, None);
}

pub(crate) fn restart(fight: &mut Fight) {
    let Some(puzzle) = Puzzle::new(&fight.tuning) else { return };
    for prop in puzzle.figures.iter().map(|figure| figure.prop).chain([puzzle.boat]) {
        Arc::make_mut(&mut fight.props.bodies)[prop.0].travel =
            Travel::at_rest(home_of(fight, prop), fight.time.world);
    }
    fight.puzzle = Some(Box::new(Puzzle { busy_until: fight.time.world, ..puzzle }));
}

/// The pilot's next click: it makes the boat's load the best one, and then sails.
pub(crate) fn hint(fight: &Fight, puzzle: &Puzzle) -> Option<Act> {
    let pause = if puzzle.ending.is_some() { PILOT_PAUSE.times(5.0) } else { PILOT_PAUSE };
    if puzzle.doing.is_some()
        || fight.time.world < puzzle.busy_until + pause
        || puzzle.ending == Some(Ending::Solved)
    {
        return None;
    }
    let click = |prop| name_of(fight, prop).map(Act::Click);
    if puzzle.ending.is_some() {
        return click(puzzle.boat);
    }
    let wanted = puzzle.best_load(fight.tuning.crossing.as_ref()?.seats)?;
    let aboard = puzzle.party(|figure| figure.seat.is_some());
    let surplus = |figure: &Figure| {
        i64::from(aboard[usize::from(figure.is_devil)]) - i64::from(wanted[usize::from(figure.is_devil)])
    };
    let here = || puzzle.figures.iter().filter(|figure| figure.is_across == puzzle.boat_is_across);
    let leaves = here().find(|figure| figure.seat.is_some() && surplus(figure) > 0);
    let boards = here().find(|figure| figure.seat.is_none() && surplus(figure) < 0);
    click(leaves.or(boards).map_or(puzzle.boat, |figure| figure.prop))
}

fn emit_about_prop(fight: &mut Fight, id: PropId, kind: EventKind, name: Option<Name>) {
    let (props, mut core) = fight.props_and_core();
    props.emit_about(&mut core, id, kind, name);
}
