//! What the player is doing, when a press may cut in, and the buffer that holds a press until it may.

use glam::{DVec2, Vec3Swizzles};

use super::angles::{direction, heading};
use super::evading::Takeoff;
use super::{Button, EventKind, Swing, World};
use crate::time::{Flicks, Request};
use crate::tuning::Name;
use crate::world::Obstacle;

/// A step that goes further than this many tiles is a respawn.
const LONGEST_STRIDE: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Free,
    Attack(Swing),
    /// In this direction.
    Dodge(DVec2),
    Hurt,
    Dead,
}

/// An action that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outgoing {
    Free,
    /// Its place in `attacks`.
    Attack(u16),
    Dodge,
    Hurt,
}

impl Outgoing {
    pub(super) fn of(action: &Action) -> Self {
        match action {
            Action::Attack(swing) => Self::Attack(swing.id.0 as u16),
            Action::Dodge(_) => Self::Dodge,
            Action::Hurt => Self::Hurt,
            Action::Free | Action::Dead => Self::Free,
        }
    }
}

keywords! {
    /// What a frame meter shows.
    Phase {
        Free = "free",
        Startup = "start-up",
        Active = "active",
        Recovery = "recovery",
        HitStop = "hit-stop",
        Dodge = "dodge",
        Hurt = "hurt",
    }
}

impl World {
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

    /// `elapsed` is on the player's own clock, which has moved on by it already.
    pub(super) fn play(&mut self, elapsed: Flicks) {
        if elapsed == Flicks::ZERO || self.player.flight.is_some() || self.puzzle.is_some() {
            return;
        }
        let from = self.player.position.xz();
        let age = self.player.action_age();
        let feel = &self.action_tuning().player;
        match self.player.action {
            Action::Attack(_) => self.swing(elapsed),
            Action::Dodge(way) => self.roll(way, elapsed),
            Action::Hurt if age >= self.hitstun() => self.player.begin(Action::Free),
            Action::Dead if age >= feel.respawn.flicks() => self.respawn(),
            _ => {}
        }
        self.run(elapsed);
        self.player.last_move = (self.player.position.xz() - from).clamp_length_max(LONGEST_STRIDE);
        let oldest = self.player.stamp.clock - self.time.tuning.player.input_buffer.flicks();
        self.drop_press_if(|pressed| pressed < oldest);
        self.use_buffered_press();
        self.keep_firing(elapsed);
    }

    /// A later press takes the place of one that is waiting.
    pub(super) fn buffer(&mut self, button: Button) {
        self.player.buffered = Some((button, self.player.stamp.clock));
        self.player.pressed_at = self.time.real;
        self.use_buffered_press();
        let has_no_buffer = self.time.tuning.player.input_buffer.flicks() == Flicks::ZERO;
        self.drop_press_if(|_| has_no_buffer);
    }

    fn drop_press_if(&mut self, is_too_old: impl Fn(Flicks) -> bool) {
        // Interact with nothing to interact with was never going to act.
        if let Some((button, _)) = self
            .player
            .buffered
            .take_if(|press| is_too_old(press.1))
            .filter(|press| press.0 != Button::Interact)
        {
            self.emit(EventKind::Dropped, Some(button.word().into()));
        }
    }

    fn use_buffered_press(&mut self) {
        let Some((button, pressed)) = self.player.buffered.filter(|_| !self.is_in_qte()) else { return };
        let used = match button {
            Button::Light | Button::Heavy | Button::Parry => {
                self.attack_for(button).is_some_and(|attack| self.start_attack(&attack))
            }
            Button::Dodge => self.try_dodge(),
            Button::Shoot => self.try_shot(Flicks::ZERO),
            Button::Interact => self.try_finisher(),
            Button::BulletTime => true,
        };
        self.player.buffered.take_if(|_| used);
        if let Some(start) =
            self.time.events.last_mut().filter(|event| used && event.kind == EventKind::Attack)
        {
            start.amount = (self.time.real - self.player.pressed_at).seconds();
            if let Action::Attack(swing) = &mut self.player.action {
                swing.pressed = Some(pressed);
                swing.button = Some(button);
            }
        }
    }

    /// The attack that the button starts right now, if any may start.
    pub(super) fn attack_for(&self, button: Button) -> Option<Name> {
        let feel = &self.time.tuning.player;
        let age = self.player.action_age();
        let opener = match button {
            Button::Heavy => Some(feel.heavy.clone()),
            Button::Parry => feel.parry.clone(),
            _ => Some(feel.light.clone()),
        };
        match &self.player.action {
            Action::Free => opener,
            Action::Attack(swing) if swing.has_parried => opener,
            Action::Dodge(_) => opener.filter(|_| age >= self.action_tuning().dodge.attack_from.flicks()),
            Action::Attack(swing) => {
                let attack = swing.attack(self.action_tuning());
                let opens = attack.recovery_starts() + attack.combo_from.flicks();
                let is_open = (opens..opens + attack.combo_window.flicks()).contains(&age);
                let next = attack.next.clone().filter(|_| is_open)?;
                if button == Button::Light { Some(next) } else { opener }
            }
            Action::Hurt | Action::Dead => None,
        }
    }

    fn try_dodge(&mut self) -> bool {
        let dodge = &self.time.tuning.dodge;
        let age = self.player.action_age();
        let may = match &self.player.action {
            Action::Attack(swing) => {
                let attack = swing.attack(self.action_tuning());
                swing.has_parried
                    || (dodge.cancels_startup && age < attack.startup.flicks())
                    || age >= attack.recovery_starts() + attack.dodge_from.flicks()
            }
            action => *action == Action::Free,
        };
        if may {
            let player = &mut self.player;
            let way = self.controls.stick.direction().normalize_or(direction(player.facing));
            player.begin(Action::Dodge(way));
            player.facing = heading(way);
            player.velocity = DVec2::ZERO;
            player.takeoff = Takeoff {
                place: player.position.xz(),
                at: player.stamp.clock,
                safe_until: player.safe_until,
            };
            player.safe_until = player.safe_until.max(player.stamp.clock + dodge.invulnerable.flicks());
            self.emit(EventKind::Dodge, None);
        }
        may
    }

    fn roll(&mut self, way: DVec2, elapsed: Flicks) {
        let dodge = &self.action_tuning().dodge;
        let age = self.player.action_age();
        let duration = dodge.duration.flicks();
        let distance = dodge.distance;
        let left = |age: Flicks| if age > Flicks::ZERO { 1.0 - age.share_of(duration) } else { 1.0 };
        let (before, after) = (left(age - elapsed), left(age));
        self.move_player(way * distance * (before * before - after * after));
        if age >= duration {
            self.player.begin(Action::Free);
        }
    }

    pub(super) fn use_bullet_time(&mut self) {
        let name = self.time.tuning.player.bullet_time.clone();
        let endless = |request: &Request| request.name == name && request.remaining().is_none();
        if self.requests().iter().any(endless) {
            self.core().release(&name);
        } else if self.is_bullet_time_ready() {
            self.player.bullet_time_ready_at =
                self.player.stamp.clock + self.time.tuning.player.cooldown.flicks();
            self.core().fire(&name);
        } else {
            let obstacle = if self.player.is_dead() { Obstacle::Dead } else { Obstacle::CoolingDown };
            self.core().emit_ignored(name, obstacle);
        }
    }

    pub fn is_bullet_time_ready(&self) -> bool {
        self.player.stamp.clock >= self.player.bullet_time_ready_at && !self.player.is_dead()
    }
}
