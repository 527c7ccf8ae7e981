//! What each zombie does: find the player, keep apart from the rest, and close in to attack.

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use super::{attacks, throws};
use crate::arena::{Grid, Routes, Tile};
use crate::random::{Random, Stream};
use crate::time::Flicks;
use crate::tuning::{Kind, Tuning};
use crate::world::fight::angles::{direction, heading, turn_toward, wrapped};
use crate::world::fight::scratch::{Decay, Spare};
use crate::world::{Enemy, Fight, Mood, Player, Rules, SuppressHit};

/// Zombies farther than this by route walk straight at the player.
const LONGEST_ROUTE: i32 = 48;
/// Within this distance they go straight, if no wall is in the way.
const SIGHT: f64 = 6.0;
/// The share of an overlap that is undone in a second.
const JOSTLE: f64 = 14.0;
/// They wind up from this share of their reach, so that standing still is not safe.
const STRIKING_SHARE: f64 = 0.8;
/// However short its reach, one strikes from this near to the player's skin.
const TOUCHING: f64 = 0.02;
/// One winds up only once it faces the player to within this many radians.
const AIMED: f64 = 0.3;
const MOST_HASTE: f64 = 2.0;
/// The most that a crowd can push one, in tiles.
const HARDEST_PUSH: f64 = 0.5;

/// Radians. Its multiples never bunch up.
const GOLDEN_ANGLE: f64 = 2.4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Horde {
    /// In order of id.
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) random: Random,
    pub(crate) scratch: Spare<Scratch>,
}

/// Where one stands, its radius, and its place among the enemies.
type Body = (DVec2, f64, usize);

/// What one step leaves for the next, to save it work.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    routes: RecentRoutes,
    bodies: Vec<Body>,
    pushes: Vec<DVec2>,
    slide_decay: Decay,
}

/// A fight goes to and fro over a few tiles.
#[derive(Clone, Default)]
struct RecentRoutes {
    grid: Option<Arc<Grid>>,
    /// The latest comes first.
    routes: Vec<Arc<Routes>>,
}

impl RecentRoutes {
    const MOST: usize = 32;

    fn place_of(&self, grid: &Arc<Grid>, target: Tile) -> Option<usize> {
        self.grid.as_ref().filter(|own| Arc::ptr_eq(own, grid))?;
        self.routes.iter().position(|routes| routes.target() == target)
    }

    fn known(&self, grid: &Arc<Grid>, target: Tile) -> Option<Arc<Routes>> {
        self.place_of(grid, target).map(|place| self.routes[place].clone())
    }

    fn to(&mut self, grid: &Arc<Grid>, target: Tile) -> &Routes {
        match self.place_of(grid, target) {
            Some(0) => {}
            Some(place) => self.routes[..=place].rotate_right(1),
            None => {
                let is_same_grid = self.grid.replace(grid.clone()).is_some_and(|own| Arc::ptr_eq(&own, grid));
                self.routes.truncate(if is_same_grid { Self::MOST - 1 } else { 0 });
                self.routes.insert(0, Arc::new(Routes::within(grid, target, LONGEST_ROUTE)));
            }
        }
        &self.routes[0]
    }
}

impl Horde {
    pub(crate) fn new(seed: i64) -> Self {
        Self { enemies: Vec::new(), random: Random::new(seed, Stream::Zombies, 0), scratch: Spare::default() }
    }
}

pub(crate) fn routes_to_player(fight: &Fight) -> Arc<Routes> {
    let (grid, target) = (&fight.walls.grid, fight.walls.grid.tile_at(fight.player_footing()));
    let known = fight.horde.scratch.as_ref().and_then(|scratch| scratch.routes.known(grid, target));
    known.unwrap_or_else(|| Arc::new(Routes::within(grid, target, LONGEST_ROUTE)))
}

/// Each moves by the time that is due on its own clock.
pub(crate) fn step(fight: &mut Fight, rules: Rules, suppress: SuppressHit<'_>) {
    if fight.enemies().iter().all(|enemy| rules.due(enemy.spare) == Flicks::ZERO) {
        return;
    }
    let tuning = fight.tuning.clone();
    let mut scratch = fight.horde.scratch.take();
    let Scratch { routes, bodies, pushes, slide_decay } = &mut *scratch;
    let routes = routes.to(&fight.walls.grid, fight.walls.grid.tile_at(fight.player_footing()));
    find_crowding(fight, bodies, pushes);
    for (index, &crowding) in pushes.iter().enumerate() {
        let enemy = &mut fight.horde.enemies[index];
        let elapsed = rules.due(enemy.spare);
        enemy.spare -= elapsed;
        let Some(kind) = enemy.kind(&tuning).filter(|_| elapsed > Flicks::ZERO) else { continue };
        let walk = if enemy.mood == Mood::Chasing {
            chase(fight, index, kind, routes, elapsed)
        } else {
            DVec2::ZERO
        };
        let enemy = &mut fight.horde.enemies[index];
        let mut travel = walk + crowding * (JOSTLE * elapsed.seconds()).min(1.0);
        let slid = enemy.slide_on(elapsed, &tuning, slide_decay);
        if let Some(slid) = slid {
            travel += slid;
        }
        if enemy.swing.is_some() {
            travel += enemy.lunge(elapsed, &tuning, fight.player.position.xz());
        }
        let from = enemy.position;
        enemy.position = fight.walls.grid.slide(from, travel, kind.radius, |_| true);
        enemy.note_walk(walk.length(), elapsed);
        if enemy.throw.is_some() {
            let moved = enemy.position - from;
            throws::fall(fight, index, elapsed, slid.unwrap_or_default(), moved);
        }
        if fight.enemies()[index].swing.is_some() {
            attacks::keep_striking(fight, index, elapsed, suppress);
        }
        let enemy = &mut fight.horde.enemies[index];
        match enemy.mood {
            _ if !is_mood_over(enemy, &tuning) => {}
            Mood::WindingUp { grabs } => attacks::strike(fight, index, grabs, suppress),
            Mood::Recovering => attacks::recover(fight, index),
            Mood::Dying => {}
            _ => enemy.begin(Mood::Chasing),
        }
    }
    fight.horde.enemies.retain(|enemy| enemy.mood != Mood::Dying || !is_mood_over(enemy, &tuning));
    fight.horde.scratch.put_back(scratch);
}

/// Turns the zombie, perhaps starts its attack, and gives the step that it wants to take.
fn chase(fight: &mut Fight, index: usize, kind: &Kind, routes: &Routes, elapsed: Flicks) -> DVec2 {
    let reach = attacks::pick_move(fight, index, kind).unwrap_or(kind.reach);
    let grid = &fight.walls.grid;
    let goal = fight.player_footing();
    let enemy = &fight.enemies()[index];
    let distance = enemy.position.distance(goal);
    let seconds = elapsed.seconds();
    let sees = distance < SIGHT && grid.is_clear(enemy.position, goal);
    let next = if sees { None } else { routes.next(grid, grid.tile_at(enemy.position)) };
    let way = (next.map_or(goal, |tile| grid.centre_of(tile)) - enemy.position).normalize_or(DVec2::Y);
    let wanted = heading(way);
    let rules = &fight.tuning.zombies;
    let facing = turn_toward(enemy.facing, wanted, rules.turn_speed.to_radians() * seconds);
    let in_reach = sees && distance - Player::RADIUS <= (STRIKING_SHARE * reach).max(kind.radius + TOUCHING);
    let is_winding = |other: &&Enemy| matches!(other.mood, Mood::WindingUp { .. });
    let may_attack = || {
        fight.is_player_exposed()
            && fight.enemies().iter().filter(is_winding).count() < rules.attackers as usize
    };
    if in_reach && wrapped(wanted - facing).abs() < AIMED && may_attack() {
        let grabs = fight.horde.random.unit() < kind.grab_chance && kind.grab.is_some();
        attacks::wind_up(fight, index, grabs);
    }
    fight.horde.enemies[index].facing = facing;
    let haste =
        (1.0 + fight.tuning.zombies.haste * f64::from(fight.wave().saturating_sub(1))).min(MOST_HASTE);
    if in_reach { DVec2::ZERO } else { way * kind.speed * haste * seconds }
}

/// How far each enemy would have to move to be clear of the others and of the player.
fn find_crowding(fight: &Fight, bodies: &mut Vec<Body>, pushes: &mut Vec<DVec2>) {
    let enemies = fight.enemies();
    let spacing = fight.tuning.zombies.spacing;
    let body = |(index, enemy): (usize, &Enemy)| (enemy.position, enemy.radius(&fight.tuning), index);
    let solids = || enemies.iter().enumerate().filter(|(_, enemy)| enemy.is_solid());
    // The last step's order is nearly right, which makes the sort quick.
    bodies.retain_mut(|own| {
        let enemy = enemies.get(own.2).filter(|enemy| enemy.is_solid());
        enemy.inspect(|enemy| *own = body((own.2, enemy))).is_some()
    });
    if bodies.len() != solids().count() {
        *bodies = solids().map(body).collect();
    }
    // Sorted from west to east, each need only be compared with the few just after it.
    bodies.sort_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.2.cmp(&b.2)));
    let widest = bodies.iter().map(|body| body.1).fold(0.0, f64::max);
    pushes.clear();
    pushes.resize(enemies.len(), DVec2::ZERO);
    let overlap = |offset: DVec2, room: f64, index: usize| {
        // Two on the very same spot part in a direction that differs from one zombie to the next.
        let apart = || offset.try_normalize().unwrap_or_else(|| direction(GOLDEN_ANGLE * index as f64));
        if offset.length_squared() < room * room { apart() * (room - offset.length()) } else { DVec2::ZERO }
    };
    for (place, &(position, radius, index)) in bodies.iter().enumerate() {
        let near =
            bodies[place + 1..].iter().take_while(|other| other.0.x - position.x < radius + widest + spacing);
        for &(other_position, other_radius, other) in near {
            let push = 0.5 * overlap(position - other_position, radius + other_radius + spacing, index);
            pushes[index] += push;
            pushes[other] -= push;
        }
        if fight.player.flight.is_none() {
            pushes[index] += overlap(position - fight.player.position.xz(), radius + Player::RADIUS, index);
        }
        pushes[index] = pushes[index].clamp_length_max(HARDEST_PUSH);
    }
}

fn is_mood_over(enemy: &Enemy, tuning: &Tuning) -> bool {
    enemy.mood_length(tuning).is_some_and(|length| enemy.mood_age() >= length) && !enemy.is_in_the_air()
}
