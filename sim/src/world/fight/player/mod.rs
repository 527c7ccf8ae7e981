//! The player's body: running, being hurt, dying and starting again.

pub(crate) mod actions;
pub(crate) mod evading;
pub(crate) mod gun;
pub(crate) mod launch;
pub(crate) mod melee;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::qte;
use crate::arena::Grid;
use crate::time::{ActorId, Flicks};
use crate::tuning::{Name, Tuning};
use crate::world::fight::angles::{heading, turn_toward};
use crate::world::fight::enemies::waves;
use crate::world::fight::live_edits::BegunUnder;
use crate::world::fight::player::evading::Takeoff;
use crate::world::fight::qte::pads;
use crate::world::{
    Action, Bullet, Button, Event, EventKind, Fate, Fight, Flight, LastBlow, Outgoing, Phase, PlayerStatus,
    Stamp,
};

/// For a launch that ends above the floor, in tiles a second.
const FALL_SPEED: f64 = 9.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    /// Between the feet.
    pub position: DVec3,
    pub velocity: DVec2,
    /// Radians from +z toward +x.
    pub facing: f64,
    pub health: f64,
    /// The player's own clock. The times below are readings of it.
    pub stamp: Stamp,
    /// Time on that clock that the player has yet to step through.
    pub(super) spare: Flicks,
    /// How far the last step went.
    pub(super) last_move: DVec2,
    pub action: Action,
    pub(super) action_began: Flicks,
    pub(super) begun_under: BegunUnder,
    /// A press that waits for its turn, and when it was made.
    pub(super) buffered: Option<(Button, Flicks)>,
    /// The real time of that press.
    pub(super) pressed_at: Flicks,
    pub(super) safe_until: Flicks,
    pub(super) takeoff: Takeoff,
    /// The last blow's own hitstun.
    stun: Option<Flicks>,
    /// Hits in a row, and when the row ends.
    pub(super) combo: (u8, Flicks),
    pub bullet_time_ready_at: Flicks,
    pub flight: Option<Flight>,
    pub kills: u32,
    /// Distance run so far, which sets the phase of the stride.
    pub stride: f64,
    pub last_blow: LastBlow,
    /// What the action cut short or followed, and how old that was. A pose blends out of it.
    pub previous: (Outgoing, Flicks),
}

/// A blow on the player.
pub(super) struct Wound {
    pub(super) attacker: ActorId,
    pub(super) cause: Name,
    pub(super) damage: f64,
    /// The velocity that it gives.
    pub(super) push: DVec2,
    /// Only a zombie's move has a hitstun of its own.
    pub(super) stun: Option<Flicks>,
}

impl Player {
    pub const RADIUS: f64 = 0.28;

    pub(crate) fn new(tuning: &Tuning, grid: &Grid) -> Self {
        let start = grid.centre_of(grid.nearest_open(DVec2::ZERO));
        Self { position: DVec3::ZERO.with_xz(start), health: tuning.player.health, ..Self::default() }
    }

    /// How long the action has run, on the player's clock.
    pub fn action_age(&self) -> Flicks {
        self.stamp.clock - self.action_began
    }

    pub(super) fn begin(&mut self, action: Action) {
        self.previous = (Outgoing::of(&self.action), self.action_age());
        self.action = action;
        self.action_began = self.stamp.clock;
        self.begun_under = BegunUnder::default();
    }

    /// Hits in a row. The victims of one swing count as one.
    pub fn combo(&self) -> u8 {
        if self.stamp.clock <= self.combo.1 { self.combo.0 } else { 0 }
    }

    pub fn is_dead(&self) -> bool {
        self.action == Action::Dead
    }

    pub(crate) fn status(&self) -> PlayerStatus {
        PlayerStatus { place: self.position, health: self.health, combo: self.combo() }
    }
}

impl Fight {
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Whether a zombie's attack can land.
    pub fn is_player_exposed(&self) -> bool {
        !self.player.is_dead() && !self.is_in_qte() && self.player.stamp.clock >= self.player.safe_until
    }

    /// How long the last blow takes the controls away.
    pub fn hitstun(&self) -> Flicks {
        self.player.stun.unwrap_or(self.action_tuning().player.hurt_stun.flicks())
    }

    pub fn is_player_armoured(&self) -> bool {
        let Action::Attack(swing) = &self.player.action else { return false };
        swing.attack(self.action_tuning()).is_armoured_at(self.player.action_age())
    }

    pub fn phase(&self) -> Phase {
        if self.is_in_hit_stop() {
            return Phase::HitStop;
        }
        match &self.player.action {
            Action::Free => Phase::Free,
            Action::Attack(swing) => swing.attack(self.action_tuning()).phase_at(self.player.action_age()).0,
            Action::Dodge(_) => Phase::Dodge,
            Action::Hurt | Action::Dead => Phase::Hurt,
        }
    }

    pub fn is_bullet_time_ready(&self) -> bool {
        self.player.stamp.clock >= self.player.bullet_time_ready_at && !self.player.is_dead()
    }

    pub fn bullets(&self) -> &[Bullet] {
        &self.gun.bullets
    }

    /// From a shot until the gun is ready again.
    pub fn is_firing(&self) -> bool {
        let until =
            self.gun.ready_at + if self.is_held(Button::Shoot) { Flicks::FRAME } else { Flicks::ZERO };
        self.player.action == Action::Free && self.player.stamp.clock < until
    }

    /// Where the player stands, or will land.
    pub(super) fn player_footing(&self) -> DVec2 {
        self.player.flight.as_ref().map_or(self.player.position, Flight::landing).xz()
    }
}

/// `elapsed` is on the player's own clock.
pub(super) fn run(fight: &mut Fight, elapsed: Flicks) {
    let feel = &fight.time.tuning.player;
    let seconds = elapsed.seconds();
    let steers = fight.prompt().is_none() && fight.player.action == Action::Free;
    let stick = if steers { fight.controls.stick.direction() } else { DVec2::ZERO };
    let is_firing = fight.is_firing();
    let player = &mut fight.player;
    if stick != DVec2::ZERO && !is_firing {
        player.facing = turn_toward(player.facing, heading(stick), feel.turn_speed.to_radians() * seconds);
    }
    let grip = if stick == DVec2::ZERO { feel.braking } else { feel.acceleration };
    let speed = feel.speed * if is_firing { fight.time.tuning.gun.move_speed } else { 1.0 };
    let before = player.velocity;
    player.velocity = before.move_towards(stick * speed, grip * seconds);
    player.position.y = (player.position.y - FALL_SPEED * seconds).max(0.0);
    // Exact for a speed that is reached part-way through the step, whatever the tick rate.
    let speeding_up = (before.distance(player.velocity) / grip).min(seconds);
    let travel = player.velocity * seconds + (before - player.velocity) * (0.5 * speeding_up);
    fight.player.stride += move_player(fight, travel);
}

/// Moves against walls and bodies, and gives the distance covered. It stops early on a pad, which
/// a fast clock would otherwise carry the player across.
pub(super) fn move_player(fight: &mut Fight, travel: DVec2) -> f64 {
    if travel == DVec2::ZERO {
        return 0.0;
    }
    let from = fight.player.position.xz();
    let dodging = matches!(fight.player.action, Action::Dodge(_));
    let travel = if dodging { travel } else { deflected_by_bodies(fight, from, travel) };
    let leaving = pads::pad_at(fight, from);
    let carry_on = |at| fight.is_in_qte() || pads::pad_at(fight, at).is_none_or(|pad| Some(pad) == leaving);
    let to = fight.walls.grid.slide(from, travel, Player::RADIUS, carry_on);
    fight.player.position = fight.player.position.with_xz(to);
    from.distance(to)
}

/// Takes out the part of a move that goes into a body.
fn deflected_by_bodies(fight: &Fight, from: DVec2, mut travel: DVec2) -> DVec2 {
    for enemy in fight.enemies().iter().filter(|enemy| enemy.is_solid()) {
        let (toward, distance) = (enemy.position - from).normalize_and_length();
        let gap = (distance - enemy.radius(&fight.tuning) - Player::RADIUS).max(0.0);
        travel -= toward * (travel.dot(toward) - gap).max(0.0);
    }
    travel
}

pub(super) fn hurt_player(fight: &mut Fight, Wound { attacker, cause, damage, push, stun }: Wound) {
    let is_armoured = fight.is_player_armoured();
    let feel = &fight.time.tuning.player;
    let player = &mut fight.player;
    let effect = feel.hurt_effect.clone();
    player.health = (player.health - damage).max(0.0);
    player.last_blow = LastBlow::new(player.stamp.clock, push, damage);
    player.safe_until = player.stamp.clock + feel.mercy.flicks();
    if !is_armoured || player.health == 0.0 {
        player.velocity = push;
        player.combo.0 = 0;
        player.stun = stun;
        player.begin(if player.health > 0.0 { Action::Hurt } else { Action::Dead });
    }
    let target = Some(ActorId::PLAYER);
    let direction = push.normalize_or_zero();
    let mut hurt =
        Event { target, attacker, direction, amount: damage, ..fight.event(EventKind::Hurt, Some(cause)) };
    if fight.player.is_dead() {
        hurt.facts.fate = Fate::Died;
    }
    hurt.facts.is_by_move = stun.is_some();
    let facts = hurt.facts;
    fight.time.events.push(hurt);
    if let Some(effect) = &effect {
        fight.core().fire(effect);
    }
    if fight.player.is_dead() {
        fight.time.events.push(Event {
            target,
            attacker,
            facts,
            direction,
            ..fight.event(EventKind::Death, Some("player".into()))
        });
        qte::fail(fight);
    }
}

pub(super) fn respawn(fight: &mut Fight) {
    let stamp = fight.player.stamp;
    let safe_until = stamp.clock + fight.tuning.player.mercy.flicks();
    fight.player = Player {
        stamp,
        safe_until,
        spare: fight.player.spare,
        ..Player::new(&fight.tuning, &fight.walls.grid)
    };
    fight.emit(EventKind::Respawn, None);
    waves::reset_enemies(fight);
}
