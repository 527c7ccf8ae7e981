//! The player's body: running, being hurt, dying and starting again.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::angles::{heading, turn_toward};
use super::evading::Takeoff;
use super::rules::BegunUnder;
use super::{Action, Button, Event, EventKind, Fate, Flight, LastBlow, Outgoing, PlayerStatus, Stamp, World};
use crate::arena::Grid;
use crate::time::{ActorId, Flicks};
use crate::tuning::{Name, Tuning};

/// For a launch that ends above the floor, in tiles a second.
const FALL_SPEED: f64 = 9.0;

#[derive(Clone, Debug, PartialEq)]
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

    pub(super) fn new(tuning: &Tuning, grid: &Grid) -> Self {
        let start = grid.centre_of(grid.nearest_open(DVec2::ZERO));
        Self {
            position: DVec3::ZERO.with_xz(start),
            velocity: DVec2::ZERO,
            facing: 0.0,
            health: tuning.player.health,
            stamp: Stamp::default(),
            spare: Flicks::ZERO,
            last_move: DVec2::ZERO,
            action: Action::Free,
            action_began: Flicks::ZERO,
            begun_under: BegunUnder::default(),
            buffered: None,
            pressed_at: Flicks::ZERO,
            safe_until: Flicks::ZERO,
            takeoff: Takeoff::default(),
            stun: None,
            combo: (0, Flicks::ZERO),
            bullet_time_ready_at: Flicks::ZERO,
            flight: None,
            kills: 0,
            stride: 0.0,
            last_blow: LastBlow::default(),
            previous: (Outgoing::Free, Flicks::ZERO),
        }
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

    pub(super) fn status(&self) -> PlayerStatus {
        PlayerStatus { place: self.position, health: self.health, combo: self.combo() }
    }
}

impl World {
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// `elapsed` is on the player's own clock.
    pub(super) fn run(&mut self, elapsed: Flicks) {
        let feel = &self.time.tuning.player;
        let seconds = elapsed.seconds();
        let steers = self.prompt().is_none() && self.player.action == Action::Free;
        let stick = if steers { self.controls.stick.direction() } else { DVec2::ZERO };
        let is_firing = self.is_firing();
        let player = &mut self.player;
        if stick != DVec2::ZERO && !is_firing {
            player.facing =
                turn_toward(player.facing, heading(stick), feel.turn_speed.to_radians() * seconds);
        }
        let grip = if stick == DVec2::ZERO { feel.braking } else { feel.acceleration };
        let speed = feel.speed * if is_firing { self.time.tuning.gun.move_speed } else { 1.0 };
        let before = player.velocity;
        player.velocity = before.move_towards(stick * speed, grip * seconds);
        player.position.y = (player.position.y - FALL_SPEED * seconds).max(0.0);
        // Exact for a speed that is reached part-way through the step, whatever the tick rate.
        let speeding_up = (before.distance(player.velocity) / grip).min(seconds);
        let travel = player.velocity * seconds + (before - player.velocity) * (0.5 * speeding_up);
        self.player.stride += self.move_player(travel);
    }

    /// Moves against walls and bodies, and gives the distance covered. It stops early on a pad, which
    /// a fast clock would otherwise carry the player across.
    pub(super) fn move_player(&mut self, travel: DVec2) -> f64 {
        if travel == DVec2::ZERO {
            return 0.0;
        }
        let from = self.player.position.xz();
        let dodging = matches!(self.player.action, Action::Dodge(_));
        let travel = if dodging { travel } else { self.deflected_by_bodies(from, travel) };
        let leaving = self.pad_at(from);
        let carry_on = |at| self.is_in_qte() || self.pad_at(at).is_none_or(|pad| Some(pad) == leaving);
        let to = self.walls.grid.slide(from, travel, Player::RADIUS, carry_on);
        self.player.position = self.player.position.with_xz(to);
        from.distance(to)
    }

    /// Takes out the part of a move that goes into a body.
    fn deflected_by_bodies(&self, from: DVec2, mut travel: DVec2) -> DVec2 {
        for enemy in self.enemies().iter().filter(|enemy| enemy.is_solid()) {
            let (toward, distance) = (enemy.position - from).normalize_and_length();
            let gap = (distance - enemy.radius(&self.time.tuning) - Player::RADIUS).max(0.0);
            travel -= toward * (travel.dot(toward) - gap).max(0.0);
        }
        travel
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

    pub(super) fn hurt_player(&mut self, Wound { attacker, cause, damage, push, stun }: Wound) {
        let is_armoured = self.is_player_armoured();
        let feel = &self.time.tuning.player;
        let player = &mut self.player;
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
            Event { target, attacker, direction, amount: damage, ..self.event(EventKind::Hurt, Some(cause)) };
        if self.player.is_dead() {
            hurt.facts.fate = Fate::Died;
        }
        hurt.facts.is_by_move = stun.is_some();
        let facts = hurt.facts;
        self.time.events.push(hurt);
        if let Some(effect) = &effect {
            self.core().fire(effect);
        }
        if self.player.is_dead() {
            self.time.events.push(Event {
                target,
                attacker,
                facts,
                direction,
                ..self.event(EventKind::Death, Some("player".into()))
            });
            self.fail_qte();
        }
    }

    pub(super) fn respawn(&mut self) {
        let stamp = self.player.stamp;
        let safe_until = stamp.clock + self.time.tuning.player.mercy.flicks();
        self.player = Player {
            stamp,
            safe_until,
            spare: self.player.spare,
            ..Player::new(&self.time.tuning, &self.walls.grid)
        };
        self.emit(EventKind::Respawn, None);
        self.reset_enemies();
    }
}
