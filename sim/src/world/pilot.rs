//! A bot that plays through the same acts as a person. It keeps no state, so it can take over anywhere.
//! Its numbers are its habits as a player, not rules of the game.

use glam::{DVec2, Vec3Swizzles};

use super::{Act, Action, Breed, Button, Enemy, Mood, Player, Prompt, Stick, World};
use crate::arena::{Routes, Tile};
use crate::time::Flicks;
use crate::tuning::{Pilot, QteKind};

const THOUGHTS_A_SECOND: u32 = 10;
const REACTION: f64 = 0.35;
const TAPS_A_SECOND: f64 = 6.5;
/// It leaves a flashing tile this many seconds before the bolt.
const STORM_MARGIN: f64 = 1.0;

/// What it wants to be doing.
#[derive(Default)]
struct Wish {
    stick: DVec2,
    aim: DVec2,
    tap: Option<Button>,
    hold: Option<Button>,
}

impl World {
    /// The pilot's acts for the next tick; none if the tuning has no pilot.
    pub fn pilot_acts(&self) -> Vec<Act> {
        let is_thinking = self.tick.0.is_multiple_of(self.tuning.tick_rate.per_second() / THOUGHTS_A_SECOND);
        let wish = match self.prompt() {
            _ if self.tuning.pilot == Pilot::None || self.is_paused() => return Vec::new(),
            Some(prompt) => answer(prompt),
            None if let Some(puzzle) = self.puzzle() => {
                return is_thinking.then(|| self.puzzle_hint(puzzle)).flatten().into_iter().collect();
            }
            None if self.is_in_qte() || self.player.is_dead() => Wish::default(),
            None if is_thinking && self.player.stamp.stood == Flicks::ZERO => self.pilot_wish(),
            None => return Vec::new(),
        };
        let (stick, aim) = (Stick::new(wish.stick), Stick::new(wish.aim));
        let mut acts = Vec::new();
        acts.extend((stick != self.controls.stick).then_some(Act::Move(stick)));
        acts.extend((aim != self.controls.aim).then_some(Act::Aim(aim)));
        for &button in
            Button::ALL.iter().filter(|&&button| self.is_held_by_hand(button) != (wish.hold == Some(button)))
        {
            acts.push(if wish.hold == Some(button) { Act::Down(button) } else { Act::Up(button) });
        }
        acts.extend(wish.tap.into_iter().flat_map(|button| [Act::Down(button), Act::Up(button)]));
        acts
    }

    fn pilot_wish(&self) -> Wish {
        let here = self.player.position.xz();
        if let Some(escape) = self.escape_from_storm(here) {
            return escape;
        }
        let wish = self.evasion(here).unwrap_or_else(|| self.offence(here));
        let steps_into_storm =
            self.seconds_to_strike(self.walls.grid.tile_at(here + 0.7 * wish.stick)) < STORM_MARGIN;
        if steps_into_storm { Wish::default() } else { wish }
    }

    fn seconds_to_strike(&self, tile: Tile) -> f64 {
        let here = self.warnings().iter().filter(|warning| warning.tile == tile);
        here.map(|warning| (warning.strikes_at - self.world_time).seconds()).fold(f64::MAX, f64::min)
    }

    fn escape_from_storm(&self, here: DVec2) -> Option<Wish> {
        let (grid, tile) = (&self.walls.grid, self.walls.grid.tile_at(here));
        let left = Some(self.seconds_to_strike(tile)).filter(|&left| left < STORM_MARGIN)?;
        let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| tile.offset(x, y));
        let safe = beside
            .into_iter()
            .filter(|&tile| grid.is_open(tile) && self.seconds_to_strike(tile) > STORM_MARGIN);
        let refuge = safe
            .map(|tile| grid.centre_of(tile))
            .min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))?;
        Some(Wish {
            stick: (refuge - here).normalize_or_zero(),
            tap: (left < 0.6).then_some(Button::Dodge),
            ..Wish::default()
        })
    }

    /// Rolls away from a blow that is about to land. It does not see grabs coming, so they get shown.
    fn evasion(&self, here: DVec2) -> Option<Wish> {
        let threat = self.enemies().iter().find(|enemy| {
            let soon = |length: Flicks| (length - enemy.mood_age()).seconds() < 0.22;
            let near = |kind: &crate::tuning::Kind| {
                enemy.position.distance(here) < kind.reach + Player::RADIUS + 0.2
            };
            enemy.mood == Mood::WindingUp { grabs: false }
                && enemy.mood_length(&self.tuning).is_some_and(soon)
                && enemy.kind(&self.tuning).is_some_and(near)
        })?;
        let away = (here - threat.position).normalize_or(DVec2::X);
        let room = |way: &DVec2| self.walls.grid.free_distance(here, *way, 2.5);
        let stick =
            [away, away.perp(), -away.perp()].into_iter().max_by(|a, b| room(a).total_cmp(&room(b)))?;
        Some(Wish { stick, tap: Some(Button::Dodge), ..Wish::default() })
    }

    fn offence(&self, here: DVec2) -> Wish {
        let (grid, routes, clock) =
            (&self.walls.grid, self.routes_to_player(), self.player.stamp.clock.seconds());
        let tap = |button| Wish { tap: Some(button), ..Wish::default() };
        // It catches its breath now and then, or the zombies would never get to show their attacks.
        if clock % 7.0 > 6.0 {
            return Wish::default();
        }
        if self.finishable().is_some() {
            return tap(Button::Interact);
        }
        // Dummies take turns, a few seconds each.
        let turn = (clock / 3.0) as usize % self.tuning.dummies.len().max(1);
        let wanted = |enemy: &&Enemy| {
            enemy.is_solid() && !matches!(enemy.breed, Breed::Dummy(dummy) if usize::from(dummy) != turn)
        };
        let way_to =
            |place: DVec2| Some(routes.length_from(grid.tile_at(place))? + 0.5 * place.distance(here));
        let targets =
            self.enemies().iter().filter(wanted).filter_map(|enemy| Some((way_to(enemy.position)?, enemy)));
        let target = targets.min_by(|a, b| a.0.total_cmp(&b.0));
        let pads = self.pads().filter(|pad| pad.2 != routes.target()).map(|pad| grid.centre_of(pad.2));
        let pad = pads.filter_map(|pad| Some((way_to(pad)?, pad))).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((way, pad)) = pad
            && (2.0..6.0).contains(&(clock % 12.0))
            && way < 12.0
            && target.is_none_or(|target| target.0 > 2.5)
        {
            return self.walk_to(pad, &routes);
        }
        let Some((_, target)) = target else { return Wish::default() };
        let (aim, distance) = (target.position - here).normalize_and_length();
        let gap = if grid.is_clear(here, target.position) {
            distance - target.radius(&self.tuning)
        } else {
            f64::MAX
        };
        let crowd = self
            .enemies()
            .iter()
            .filter(|enemy| enemy.is_solid() && enemy.position.distance(here) < 1.8)
            .count();
        let light = self.tuning.attacks.get(&self.tuning.player.light);
        if crowd >= 3 && self.player.health < 0.7 * self.tuning.player.health && self.is_bullet_time_ready() {
            tap(Button::BulletTime)
        } else if light.is_some_and(|light| gap < light.reach + 0.5 * light.lunge) {
            let is_tough = target.kind(&self.tuning).is_some_and(|kind| kind.poise > 0.0);
            let button = if is_tough || clock % 3.0 > 2.3 { Button::Heavy } else { Button::Light };
            let is_ready = self.player.action == Action::Free || self.attack_for(button).is_some();
            Wish { aim, tap: is_ready.then_some(button), ..Wish::default() }
        } else if (2.4..7.0).contains(&gap) && clock % 5.0 < 1.2 {
            Wish { aim, hold: Some(Button::Shoot), ..Wish::default() }
        } else {
            self.walk_to(target.position, &routes)
        }
    }

    /// The routes lead to the player, so it follows the goal's route and heads for the last bend in it.
    fn walk_to(&self, goal: DVec2, routes: &Routes) -> Wish {
        let (grid, here) = (&self.walls.grid, self.player.position.xz());
        let route = std::iter::successors(Some(grid.tile_at(goal)), |&tile| routes.next(grid, tile));
        let step = route.take_while(|&tile| tile != routes.target()).last();
        let toward =
            if grid.is_clear(here, goal) { goal } else { step.map_or(goal, |tile| grid.centre_of(tile)) };
        Wish { stick: (toward - here).normalize_or_zero(), ..Wish::default() }
    }
}

fn answer(prompt: &Prompt) -> Wish {
    let (waited, button) = (prompt.stamp.clock.seconds() - REACTION, Some(prompt.expected()));
    let is_due = match prompt.qte.kind {
        QteKind::Mash => waited * TAPS_A_SECOND >= f64::from(prompt.presses),
        QteKind::Sequence => waited >= REACTION * f64::from(prompt.presses),
        QteKind::Timed => {
            prompt.age() >= prompt.qte.window_opens.flicks() + prompt.qte.window.flicks().times(0.3)
        }
        QteKind::Hold => return Wish { hold: button.filter(|_| waited >= 0.0), ..Wish::default() },
    };
    Wish { tap: button.filter(|_| is_due), ..Wish::default() }
}
