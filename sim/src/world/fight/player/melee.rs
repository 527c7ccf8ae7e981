//! Swings: where they are aimed, and whom their arc meets.

use glam::{DVec2, Vec3Swizzles};

use crate::time::{ActorId, Flicks};
use crate::tuning::{Attack, Motion, Name, Tuning};
use crate::world::fight::angles::{Sector, direction, heading, wrapped};
use crate::world::fight::hits::Tally;
use crate::world::fight::{hits, player};
use crate::world::{Action, Button, Event, EventKind, Fight, Obstacle, Phase};

/// A charged attack waits at this share of its start-up, where the blade is drawn right back.
const HELD_AT: f64 = 0.8;

/// An attack's place in `attacks`, which is the same throughout a take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AttackId(pub(crate) usize);

impl AttackId {
    pub(crate) fn entry(self, tuning: &Tuning) -> (&Name, &Attack) {
        tuning.attacks.get_index(self.0).expect("a take's attacks are fixed")
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Swing {
    pub(crate) id: AttackId,
    /// The blade has come out.
    is_out: bool,
    /// Its active frames are over.
    pub(crate) is_spent: bool,
    pub(crate) struck: Vec<ActorId>,
    tally: Tally,
    /// The enemy that it kills outright, as the end of a finisher.
    finishes: Option<ActorId>,
    /// The player's clock at the press that started it, if one did.
    pub(crate) pressed: Option<Flicks>,
    pub(crate) button: Option<Button>,
    /// How long it has been held.
    charged: Flicks,
    /// Which of its hits is under way, and where that one's victims start in `struck`.
    round: u32,
    round_began: u32,
    /// Anything can cancel it now.
    pub(crate) has_parried: bool,
}

impl Swing {
    pub fn attack<'a>(&self, tuning: &'a Tuning) -> &'a Attack {
        &tuning.attacks[self.id.0]
    }

    pub fn name<'a>(&self, tuning: &'a Tuning) -> &'a Name {
        self.id.entry(tuning).0
    }

    /// From 0 to 1.
    pub fn charge(&self, tuning: &Tuning) -> f64 {
        self.attack(tuning).charge.map_or(0.0, |full| self.charged.share_of(full.flicks().max(Flicks(1))))
    }

    pub(crate) fn can_charge(&self, tuning: &Tuning) -> bool {
        !self.is_out && self.attack(tuning).charge.is_some_and(|full| self.charged < full.flicks())
    }
}

impl Attack {
    pub fn recovery_starts(&self) -> Flicks {
        self.startup.flicks() + self.active.flicks()
    }

    /// The age at which it waits while it is charged.
    pub fn held_at(&self) -> Flicks {
        self.startup.flicks().times(HELD_AT)
    }

    /// The ages at which its combo window is open.
    pub fn combo_ages(&self) -> std::ops::Range<Flicks> {
        let opens = self.recovery_starts() + self.combo_from.flicks();
        opens..opens + self.combo_window.flicks()
    }

    /// The phase at an age, and the share of that phase that has passed.
    pub fn phase_at(&self, age: Flicks) -> (Phase, f64) {
        match (age - self.startup.flicks(), age - self.recovery_starts()) {
            (_, into) if into >= Flicks::ZERO => (Phase::Recovery, into.share_of(self.recovery.flicks())),
            (into, _) if into >= Flicks::ZERO => (Phase::Active, into.share_of(self.active.flicks())),
            _ => (Phase::Startup, age.share_of(self.startup.flicks())),
        }
    }

    /// At a share of its active frames: which of its hits is under way, and the share of that hit.
    pub fn hit_at(&self, share: f64) -> (u32, f64) {
        let position = share * f64::from(self.hits.max(1));
        let round = (position as u32).min(self.hits.saturating_sub(1));
        (round, position - f64::from(round))
    }

    pub fn is_armoured_at(&self, age: Flicks) -> bool {
        (Flicks::ZERO..self.armour.flicks()).contains(&(age - self.armour_from.flicks()))
    }

    pub fn parries_at(&self, age: Flicks) -> bool {
        (Flicks::ZERO..self.parry.flicks()).contains(&(age - self.parry_from.flicks()))
    }

    /// What its blade has met by the given share of one hit.
    pub(crate) fn sector(&self, centre: DVec2, facing: f64, share: f64) -> Sector {
        let (from, to) = self.covered(share);
        Sector {
            centre,
            radius: self.reach,
            middle: facing + 0.5 * (from + to),
            half_angle: 0.5 * (to - from),
        }
    }

    /// What it covers by the given share of one hit: radians from the facing, low to high.
    pub fn covered(&self, share: f64) -> (f64, f64) {
        let half = 0.5 * self.arc.to_radians();
        match self.motion {
            Motion::Slash => (-half, half * (2.0 * share - 1.0)),
            Motion::Backslash => (half * (1.0 - 2.0 * share), half),
            Motion::Overhead | Motion::Slam => (-half, half),
        }
    }
}

/// False if the attack is disabled.
pub(crate) fn start_attack(fight: &mut Fight, name: &Name) -> bool {
    let Some((index, _, attack)) = fight.tuning.attacks.get_full(name).filter(|found| found.2.enabled) else {
        return false;
    };
    fight.player.facing = aim(fight, attack.reach + attack.lunge);
    let swing = Swing { id: AttackId(index), ..Swing::default() };
    fight.player.begin(Action::Attack(swing));
    let direction = direction(fight.player.facing);
    fight.time.events.push(Event { direction, ..fight.event(EventKind::Attack, Some(name.clone())) });
    true
}

/// The attack that follows a won QTE. False if it is disabled.
pub(crate) fn follow_up(fight: &mut Fight, name: &Name) -> bool {
    let has_started = start_attack(fight, name);
    if !has_started {
        fight.core().emit_ignored(name.clone(), Obstacle::Disabled);
    }
    has_started
}

/// Makes the running swing the death of `victim`. False if there is no swing to do it.
pub(crate) fn finish_with_swing(fight: &mut Fight, victim: ActorId) -> bool {
    let toward = fight.enemy(victim).map(|enemy| heading(enemy.position - fight.player.position.xz()));
    let (Action::Attack(swing), Some(toward)) = (&mut fight.player.action, toward) else { return false };
    swing.finishes = Some(victim);
    fight.player.facing = toward;
    true
}

pub(crate) fn meant_heading(fight: &Fight) -> f64 {
    let mut pushed = [fight.controls.aim, fight.controls.stick].into_iter().map(|stick| stick.direction());
    pushed.find(|&way| way != DVec2::ZERO).map_or(fight.player.facing, heading)
}

/// Where the player means to attack, turned to the enemy within `range` that fits that best.
pub(crate) fn aim(fight: &Fight, range: f64) -> f64 {
    let meant = meant_heading(fight);
    let from = fight.player.position.xz();
    let assist = fight.tuning.player.aim_assist.to_radians();
    let candidates = fight.enemies().iter().filter(|enemy| enemy.is_solid()).filter_map(|enemy| {
        let distance =
            Some(enemy.position.distance(from) - enemy.radius(&fight.tuning)).filter(|&gap| gap <= range)?;
        let toward = heading(enemy.position - from);
        let off = wrapped(toward - meant).abs();
        (off < assist && fight.walls.grid.is_clear(from, enemy.position))
            .then_some((distance * (1.0 + off) + off, toward))
    });
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(meant, |best| best.1)
}

pub(crate) fn swing(fight: &mut Fight, elapsed: Flicks) {
    let Action::Attack(mut swing) = fight.player.action.clone() else { return };
    let tuning = fight.action_tuning().clone();
    let held = charge(fight, &mut swing, elapsed);
    let elapsed = elapsed - held;
    let age = fight.player.action_age();
    let (name, attack) = swing.id.entry(&tuning);
    let lunged = |age: Flicks| if age > Flicks::ZERO { age.share_of(attack.recovery_starts()) } else { 0.0 };
    player::move_player(
        fight,
        direction(fight.player.facing) * attack.lunge * (lunged(age) - lunged(age - elapsed)),
    );
    if held > Flicks::ZERO {
        fight.player.action = Action::Attack(swing);
        return;
    }
    if age >= attack.startup.flicks() && !swing.is_spent {
        if !std::mem::replace(&mut swing.is_out, true) {
            fight.time.events.push(Event {
                direction: direction(fight.player.facing),
                ..fight.event(EventKind::Swing, Some(name.clone()))
            });
        }
        swing.is_spent = age >= attack.recovery_starts();
        let (round, share) = attack.hit_at((age - attack.startup.flicks()).share_of(attack.active.flicks()));
        while swing.round < round {
            sweep(fight, &mut swing, (name, attack), 1.0);
            swing.round += 1;
            swing.round_began = swing.struck.len() as u32;
            swing.tally.begin_round();
        }
        if attack.hits > 0 {
            sweep(fight, &mut swing, (name, attack), share);
        }
    }
    fight.player.action = Action::Attack(swing);
    if age >= attack.recovery_starts() + attack.recovery.flicks() {
        fight.player.begin(Action::Free);
    }
}

/// Keeps a held attack in its wind-up, and gives how much of the step it stood for.
fn charge(fight: &mut Fight, swing: &mut Swing, elapsed: Flicks) -> Flicks {
    let tuning = fight.action_tuning().clone();
    let (name, attack) = swing.id.entry(&tuning);
    let past = fight.player.action_age() - attack.held_at();
    let is_held = swing.button.is_some_and(|button| fight.is_held(button));
    if !(is_held && swing.can_charge(&tuning) && past > Flicks::ZERO && past <= elapsed) {
        return Flicks::ZERO;
    }
    swing.charged += past;
    swing.tally.bonus = (attack.charge_power - 1.0) * swing.charge(&tuning);
    fight.player.action_began += past;
    if !swing.can_charge(&tuning) {
        fight.emit(EventKind::Charged, Some(name.clone()));
    }
    past
}

/// Hits whoever is in all that the blade has covered so far, so no step is too long to catch them.
fn sweep(fight: &mut Fight, swing: &mut Swing, (name, attack): (&Name, &Attack), share: f64) {
    let centre = fight.player.position.xz();
    let sector = attack.sector(centre, fight.player.facing, share);
    for index in 0..fight.enemies().len() {
        let enemy = &fight.enemies()[index];
        let is_finished = swing.finishes == Some(enemy.id);
        let is_met = || {
            sector.touches(enemy.position, enemy.radius(&fight.tuning))
                && fight.walls.grid.is_clear(centre, enemy.position)
        };
        if enemy.is_solid()
            && !swing.struck[swing.round_began as usize..].contains(&enemy.id)
            && (is_finished || is_met())
        {
            swing.struck.push(enemy.id);
            let damage = attack.damage * swing.tally.power();
            let damage = if is_finished { enemy.health.max(damage) } else { damage };
            let away = (enemy.position - centre).normalize_or(direction(fight.player.facing));
            hits::land_hit(fight, (name, attack), index, damage, away, &mut swing.tally);
        }
    }
}
