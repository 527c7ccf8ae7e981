//! A bot that plays through the same acts as a person. It keeps no state, so it can take over anywhere.
//! Its numbers are its habits as a player, not rules of the game.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};

use crate::arena::{Routes, Tile};
use crate::time::Flicks;
use crate::tuning::{Attack, Pilot, QteKind};
use crate::world::fight::enemies::zombies;
use crate::world::fight::player::actions;
use crate::world::fight::props::crossing;
use crate::world::{Act, Action, Breed, Button, Enemy, Fight, Mood, Player, Prompt, Stick};

const THOUGHTS_A_SECOND: u32 = 10;
const REACTION: f64 = 0.35;
const TAPS_A_SECOND: f64 = 6.5;
/// It leaves a flashing tile this many seconds before the bolt.
const STORM_MARGIN: f64 = 1.0;
/// With fewer seconds left than this, it rolls off the tile.
const STORM_PANIC: f64 = 0.6;
/// It looks this many tiles ahead for a flashing tile.
const LOOKAHEAD: f64 = 0.7;
/// It rolls this many seconds before a blow lands, if it is within this many tiles of the blow's reach.
const DODGE_LEAD: f64 = 0.22;
const DODGE_MARGIN: f64 = 0.2;
/// How many tiles of room it looks for to roll into.
const DODGE_ROOM: f64 = 2.5;
/// So many enemies within so many tiles make a crowd, and below this share of its health it slows them.
const CROWD: usize = 3;
const CROWD_RADIUS: f64 = 1.8;
const LOW_HEALTH: f64 = 0.7;
/// It visits a pad that is this near by route, while no enemy is nearer than the second figure.
const PAD_RANGE: f64 = 12.0;
const PAD_SAFETY: f64 = 2.5;
const GUN_RANGE: Range<f64> = 2.4..7.0;
const SECONDS_A_DUMMY: f64 = 3.0;
/// The share of a timed window that it lets pass.
const INTO_WINDOW: f64 = 0.3;

/// Something that it does for these seconds of every cycle of the player's clock.
struct Habit {
    cycle: f64,
    during: Range<f64>,
}

/// It catches its breath now and then, or the zombies would never get to show their attacks.
const RESTS: Habit = Habit { cycle: 7.0, during: 6.0_f64.next_up()..7.0 };
const VISITS_PADS: Habit = Habit { cycle: 12.0, during: 2.0..6.0 };
const HITS_HARD: Habit = Habit { cycle: 3.0, during: 2.3_f64.next_up()..3.0 };
const PARRIES: Habit = Habit { cycle: 9.0, during: 0.0..6.0 };
const FLOURISHES: Habit = Habit { cycle: 2.6, during: 0.0..1.2 };
const SHOOTS: Habit = Habit { cycle: 5.0, during: 0.0..1.2 };

impl Habit {
    fn is_on(&self, clock: f64) -> bool {
        self.during.contains(&(clock % self.cycle))
    }
}

/// What it wants to be doing.
#[derive(Default)]
struct Wish {
    stick: DVec2,
    aim: DVec2,
    tap: Option<Button>,
    hold: Option<Button>,
}

impl Fight {
    /// The pilot's acts for the next tick; none if the tuning has no pilot.
    pub fn pilot_acts(&self) -> Vec<Act> {
        let is_thinking =
            self.time.tick.0.is_multiple_of(self.tuning.tick_rate.per_second() / THOUGHTS_A_SECOND);
        let wish = match self.prompt() {
            _ if self.tuning.pilot == Pilot::None || self.is_paused() => return Vec::new(),
            Some(prompt) => answer(prompt),
            None if let Some(puzzle) = self.puzzle() => {
                return is_thinking.then(|| crossing::hint(self, puzzle)).flatten().into_iter().collect();
            }
            None if self.is_in_qte() || self.player.is_dead() => Wish::default(),
            None if is_thinking && self.player.stamp.stood == Flicks::ZERO => pilot_wish(self),
            None => return Vec::new(),
        };
        let stick = Stick::new(wish.stick);
        let aim = Stick::new(wish.aim);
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

    /// The stick that walks toward a place, round any walls.
    pub(crate) fn stick_toward(&self, goal: DVec2) -> Stick {
        Stick::new(walk_to(self, goal, &zombies::routes_to_player(self)).stick)
    }
}

fn pilot_wish(fight: &Fight) -> Wish {
    let here = fight.player.position.xz();
    if let Some(escape) = escape_from_storm(fight, here) {
        return escape;
    }
    let wish = charging(fight)
        .or_else(|| parrying(fight, here))
        .or_else(|| evasion(fight, here))
        .unwrap_or_else(|| offence(fight, here));
    let steps_into_storm =
        seconds_to_strike(fight, fight.walls.grid.tile_at(here + LOOKAHEAD * wish.stick)) < STORM_MARGIN;
    if steps_into_storm { Wish::default() } else { wish }
}

fn seconds_to_strike(fight: &Fight, tile: Tile) -> f64 {
    let here = fight.warnings().iter().filter(|warning| warning.tile == tile);
    here.map(|warning| (warning.strikes_at - fight.time.world).seconds()).fold(f64::MAX, f64::min)
}

fn escape_from_storm(fight: &Fight, here: DVec2) -> Option<Wish> {
    let grid = &fight.walls.grid;
    let tile = fight.walls.grid.tile_at(here);
    let left = Some(seconds_to_strike(fight, tile)).filter(|&left| left < STORM_MARGIN)?;
    let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| tile.offset(x, y));
    let safe = beside
        .into_iter()
        .filter(|&tile| grid.is_open(tile) && seconds_to_strike(fight, tile) > STORM_MARGIN);
    let refuge =
        safe.map(|tile| grid.centre_of(tile)).min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))?;
    Some(Wish {
        stick: (refuge - here).normalize_or_zero(),
        tap: (left < STORM_PANIC).then_some(Button::Dodge),
        ..Wish::default()
    })
}

fn is_threat(fight: &Fight, enemy: &Enemy, here: DVec2) -> bool {
    let reaches = |reach: f64| enemy.position.distance(here) < reach + Player::RADIUS + DODGE_MARGIN;
    enemy.attack(&fight.tuning).is_some_and(|(attack, _)| reaches(attack.reach + attack.lunge))
}

/// It holds an attack that can be charged until it is full.
fn charging(fight: &Fight) -> Option<Wish> {
    let Action::Attack(swing) = &fight.player.action else { return None };
    swing.can_charge(&fight.tuning).then(|| Wish { hold: swing.button, ..Wish::default() })
}

/// With a parry to hand, it waits for most blows and meets them.
fn parrying(fight: &Fight, here: DVec2) -> Option<Wish> {
    let parry = fight.tuning.attacks.get(fight.tuning.player.parry.as_ref()?)?;
    let is_winding =
        |enemy: &&Enemy| matches!(enemy.mood, Mood::WindingUp { .. }) && is_threat(fight, enemy, here);
    let threat = fight.enemies().iter().find(is_winding)?;
    let left = threat.mood_length(&fight.tuning)? - threat.mood_age();
    let lands_at = (fight.player.stamp.clock + left).seconds();
    let is_due =
        left < parry.parry_from.flicks() + parry.parry.flicks() && fight.player.action == Action::Free;
    let aim = (threat.position - here).normalize_or_zero();
    PARRIES.is_on(lands_at).then(|| Wish { aim, tap: is_due.then_some(Button::Parry), ..Wish::default() })
}

/// Rolls away from a blow that is about to land. It does not see grabs coming, so they get shown.
fn evasion(fight: &Fight, here: DVec2) -> Option<Wish> {
    let threat = fight.enemies().iter().find(|enemy| {
        let soon = |length: Flicks| (length - enemy.mood_age()).seconds() < DODGE_LEAD;
        enemy.mood == Mood::WindingUp { grabs: false }
            && enemy.mood_length(&fight.tuning).is_some_and(soon)
            && is_threat(fight, enemy, here)
    })?;
    let away = (here - threat.position).normalize_or(DVec2::X);
    let room = |way: &DVec2| fight.walls.grid.free_distance(here, *way, DODGE_ROOM);
    let stick = [away, away.perp(), -away.perp()].into_iter().max_by(|a, b| room(a).total_cmp(&room(b)))?;
    Some(Wish { stick, tap: Some(Button::Dodge), ..Wish::default() })
}

fn offence(fight: &Fight, here: DVec2) -> Wish {
    let grid = &fight.walls.grid;
    let routes = zombies::routes_to_player(fight);
    let clock = fight.player.stamp.clock.seconds();
    let tap = |button| Wish { tap: Some(button), ..Wish::default() };
    if RESTS.is_on(clock) {
        return Wish::default();
    }
    if fight.finishable().is_some() {
        return tap(Button::Interact);
    }
    // Dummies take turns, a few seconds each.
    let turn = (clock / SECONDS_A_DUMMY) as usize % fight.tuning.dummies.len().max(1);
    let wanted = |enemy: &&Enemy| {
        enemy.is_solid() && !matches!(enemy.breed, Breed::Dummy(dummy) if usize::from(dummy) != turn)
    };
    let way_to = |place: DVec2| Some(routes.length_from(grid.tile_at(place))? + 0.5 * place.distance(here));
    let targets =
        fight.enemies().iter().filter(wanted).filter_map(|enemy| Some((way_to(enemy.position)?, enemy)));
    let target = targets.min_by(|a, b| a.0.total_cmp(&b.0));
    let pads = fight.pads().filter(|pad| pad.2 != routes.target()).map(|pad| grid.centre_of(pad.2));
    let pad = pads.filter_map(|pad| Some((way_to(pad)?, pad))).min_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((way, pad)) = pad
        && VISITS_PADS.is_on(clock)
        && way < PAD_RANGE
        && target.is_none_or(|target| target.0 > PAD_SAFETY)
    {
        return walk_to(fight, pad, &routes);
    }
    let Some((_, target)) = target else { return Wish::default() };
    let (aim, distance) = (target.position - here).normalize_and_length();
    let gap =
        if grid.is_clear(here, target.position) { distance - target.radius(&fight.tuning) } else { f64::MAX };
    let crowd = fight
        .enemies()
        .iter()
        .filter(|enemy| enemy.is_solid() && enemy.position.distance(here) < CROWD_RADIUS)
        .count();
    let light = fight.tuning.attacks.get(&fight.tuning.player.light);
    if crowd >= CROWD
        && fight.player.health < LOW_HEALTH * fight.tuning.player.health
        && fight.is_bullet_time_ready()
    {
        tap(Button::BulletTime)
    } else if light.is_some_and(|light| gap < light.reach + 0.5 * light.lunge) {
        let is_tough = target.kind(&fight.tuning).is_some_and(|kind| kind.poise > 0.0);
        let plain = if is_tough || HITS_HARD.is_on(clock) { Button::Heavy } else { Button::Light };
        let button = flourish(fight, clock).unwrap_or(plain);
        let is_ready = fight.player.action == Action::Free || actions::attack_for(fight, button).is_some();
        Wish { aim, tap: is_ready.then_some(button), ..Wish::default() }
    } else if GUN_RANGE.contains(&gap) && SHOOTS.is_on(clock) {
        Wish { aim, hold: Some(Button::Shoot), ..Wish::default() }
    } else {
        walk_to(fight, target.position, &routes)
    }
}

/// Now and then, each in turn: the links of the attack under way, or else the skills.
fn flourish(fight: &Fight, clock: f64) -> Option<Button> {
    let mut buttons = Vec::new();
    if let Action::Attack(swing) = &fight.player.action {
        buttons.extend(
            swing.attack(&fight.tuning).all_links().map(|link| link.0).filter(|&own| own != Button::Light),
        );
    }
    if buttons.is_empty() {
        let hits =
            |name| fight.tuning.attacks.get(name).is_some_and(|own: &Attack| own.enabled && own.hits > 0);
        buttons.extend(
            Button::SKILLS.into_iter().filter(|&own| fight.tuning.player.opener(own).is_some_and(hits)),
        );
    }
    // A skill opens only every other time, or the moves that have links would never start.
    let turn = (clock / FLOURISHES.cycle) as usize;
    let is_due = FLOURISHES.is_on(clock) && (fight.player.action != Action::Free || turn.is_multiple_of(2));
    buttons.get((turn / 2).checked_rem(buttons.len())?).copied().filter(|_| is_due)
}

/// The routes lead to the player, so it follows the goal's route and heads for the last bend in it.
fn walk_to(fight: &Fight, goal: DVec2, routes: &Routes) -> Wish {
    let grid = &fight.walls.grid;
    let here = fight.player.position.xz();
    let route = std::iter::successors(Some(grid.tile_at(goal)), |&tile| routes.next(grid, tile));
    let step = route.take_while(|&tile| tile != routes.target()).last();
    let toward =
        if grid.is_clear(here, goal) { goal } else { step.map_or(goal, |tile| grid.centre_of(tile)) };
    Wish { stick: (toward - here).normalize_or_zero(), ..Wish::default() }
}

fn answer(prompt: &Prompt) -> Wish {
    let waited = prompt.stamp.clock.seconds() - REACTION;
    let button = Some(prompt.expected());
    let is_due = match prompt.qte.kind {
        QteKind::Mash => waited * TAPS_A_SECOND >= f64::from(prompt.presses),
        QteKind::Sequence => waited >= REACTION * f64::from(prompt.presses),
        QteKind::Timed => {
            prompt.age() >= prompt.qte.window_opens.flicks() + prompt.qte.window.flicks().times(INTO_WINDOW)
        }
        QteKind::Hold => return Wish { hold: button.filter(|_| waited >= 0.0), ..Wish::default() },
    };
    Wish { tap: button.filter(|_| is_due), ..Wish::default() }
}
