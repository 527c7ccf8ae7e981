//! What the player is doing, when a press may cut in, and the buffer that holds a press until it may.

use glam::{DVec2, Vec3Swizzles};

use super::{gun, melee};
use crate::time::{Flicks, Request};
use crate::tuning::{Attack, Name};
use crate::world::fight::angles::{direction, heading};
use crate::world::fight::player::evading::Takeoff;
use crate::world::fight::{player, qte};
use crate::world::{Button, EventKind, Fight, Obstacle, Swing};

/// A step that goes further than this many tiles is a respawn.
const LONGEST_STRIDE: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Action {
    #[default]
    Free,
    Attack(Swing),
    /// In this direction.
    Dodge(DVec2),
    Hurt,
    Dead,
}

/// An action that is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outgoing {
    #[default]
    Free,
    /// Its place in `attacks`.
    Attack(u16),
    Dodge,
    Hurt,
}

impl Outgoing {
    pub(crate) fn of(action: &Action) -> Self {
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

/// `elapsed` is on the player's own clock, which has moved on by it already.
pub(crate) fn step(fight: &mut Fight, elapsed: Flicks) {
    if elapsed == Flicks::ZERO || fight.player.flight.is_some() || fight.puzzle.is_some() {
        return;
    }
    let from = fight.player.position.xz();
    let age = fight.player.action_age();
    let feel = &fight.action_tuning().player;
    match fight.player.action {
        Action::Attack(_) => melee::swing(fight, elapsed),
        Action::Dodge(way) => roll(fight, way, elapsed),
        Action::Hurt if age >= fight.hitstun() => fight.player.begin(Action::Free),
        Action::Dead if age >= feel.respawn.flicks() => player::respawn(fight),
        _ => {}
    }
    player::run(fight, elapsed);
    fight.player.last_move = (fight.player.position.xz() - from).clamp_length_max(LONGEST_STRIDE);
    let oldest = fight.player.stamp.clock - fight.tuning.player.input_buffer.flicks();
    drop_press_if(fight, |pressed| pressed < oldest);
    use_buffered_press(fight);
    gun::keep_firing(fight, elapsed);
}

/// A later press takes the place of one that is waiting.
pub(crate) fn buffer(fight: &mut Fight, button: Button) {
    fight.player.buffered = Some((button, fight.player.stamp.clock));
    fight.player.pressed_at = fight.time.real;
    use_buffered_press(fight);
    let has_no_buffer = fight.tuning.player.input_buffer.flicks() == Flicks::ZERO;
    drop_press_if(fight, |_| has_no_buffer);
}

fn drop_press_if(fight: &mut Fight, is_too_old: impl Fn(Flicks) -> bool) {
    // Interact with nothing to interact with was never going to act.
    if let Some((button, _)) =
        fight.player.buffered.take_if(|press| is_too_old(press.1)).filter(|press| press.0 != Button::Interact)
    {
        fight.emit(EventKind::Dropped, Some(button.word().into()));
    }
}

fn use_buffered_press(fight: &mut Fight) {
    let Some((button, pressed)) = fight.player.buffered.filter(|_| !fight.is_in_qte()) else { return };
    let used = match button {
        _ if attack_for(fight, button).is_some_and(|attack| melee::start_attack(fight, &attack)) => true,
        // Or a dodge would always come out before the link that takes its place. A wind-up can still be dodged out of.
        _ if awaits_link(fight, button) && !is_winding_up(fight) => false,
        Button::Dodge => try_dodge(fight),
        Button::Shoot => gun::try_shot(fight, Flicks::ZERO),
        Button::Interact => qte::try_finisher(fight),
        _ => false,
    };
    fight.player.buffered.take_if(|_| used);
    if let Some(start) = fight.time.events.last_mut().filter(|event| used && event.kind == EventKind::Attack)
    {
        start.amount = (fight.time.real - fight.player.pressed_at).seconds();
        if let Action::Attack(swing) = &mut fight.player.action {
            swing.pressed = Some(pressed);
            swing.button = Some(button);
        }
    }
}

/// The attack that the button starts right now, if any may start.
pub(crate) fn attack_for(fight: &Fight, button: Button) -> Option<Name> {
    let age = fight.player.action_age();
    let opener = fight.tuning.player.opener(button).cloned();
    match &fight.player.action {
        Action::Free => opener,
        Action::Attack(swing) if swing.has_parried => opener,
        Action::Dodge(_) => opener.filter(|_| age >= fight.action_tuning().dodge.attack_from.flicks()),
        Action::Attack(swing) => {
            let attack = swing.attack(fight.action_tuning());
            if !attack.combo_ages().contains(&age) {
                return None;
            }
            let cancels = button != Button::Light && attack.all_links().next().is_some();
            attack.link(button).cloned().or(opener.filter(|_| cancels))
        }
        Action::Hurt | Action::Dead => None,
    }
}

/// Whether the attack under way has a link on the button, in a window that has yet to close.
pub(crate) fn awaits_link(fight: &Fight, button: Button) -> bool {
    let Action::Attack(swing) = &fight.player.action else { return false };
    let attack = swing.attack(fight.action_tuning());
    let is_enabled = |name| fight.tuning.attacks.get(name).is_some_and(|linked: &Attack| linked.enabled);
    !swing.has_parried
        && attack.link(button).is_some_and(is_enabled)
        && fight.player.action_age() < attack.combo_ages().end
}

fn is_winding_up(fight: &Fight) -> bool {
    matches!(&fight.player.action, Action::Attack(swing)
        if fight.player.action_age() < swing.attack(fight.action_tuning()).startup.flicks())
}

fn try_dodge(fight: &mut Fight) -> bool {
    let dodge = &fight.time.tuning.dodge;
    let age = fight.player.action_age();
    let may = match &fight.player.action {
        Action::Attack(swing) => {
            let attack = swing.attack(fight.action_tuning());
            swing.has_parried
                || (dodge.cancels_startup && age < attack.startup.flicks())
                || age >= attack.recovery_starts() + attack.dodge_from.flicks()
        }
        action => *action == Action::Free,
    };
    if may {
        let player = &mut fight.player;
        let way = fight.controls.stick.direction().normalize_or(direction(player.facing));
        player.begin(Action::Dodge(way));
        player.facing = heading(way);
        player.velocity = DVec2::ZERO;
        player.takeoff =
            Takeoff { place: player.position.xz(), at: player.stamp.clock, safe_until: player.safe_until };
        player.safe_until = player.safe_until.max(player.stamp.clock + dodge.invulnerable.flicks());
        fight.emit(EventKind::Dodge, None);
    }
    may
}

fn roll(fight: &mut Fight, way: DVec2, elapsed: Flicks) {
    let dodge = &fight.action_tuning().dodge;
    let age = fight.player.action_age();
    let duration = dodge.duration.flicks();
    let distance = dodge.distance;
    let left = |age: Flicks| if age > Flicks::ZERO { 1.0 - age.share_of(duration) } else { 1.0 };
    let (before, after) = (left(age - elapsed), left(age));
    player::move_player(fight, way * distance * (before * before - after * after));
    if age >= duration {
        fight.player.begin(Action::Free);
    }
}

pub(crate) fn use_bullet_time(fight: &mut Fight) {
    let name = fight.tuning.player.bullet_time.clone();
    let endless = |request: &Request| request.name == name && request.remaining().is_none();
    if fight.requests().iter().any(endless) {
        fight.core().release(&name);
    } else if fight.is_bullet_time_ready() {
        fight.player.bullet_time_ready_at = fight.player.stamp.clock + fight.tuning.player.cooldown.flicks();
        fight.core().fire(&name);
    } else {
        let obstacle = if fight.player.is_dead() { Obstacle::Dead } else { Obstacle::CoolingDown };
        fight.core().emit_ignored(name, obstacle);
    }
}
