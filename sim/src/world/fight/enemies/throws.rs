//! Where a hit sends its victim: back along the floor, into the air, or into a wall.

use glam::DVec2;

use crate::time::{Ease, Flicks};
use crate::tuning::{Attack, Name, Tuning};
use crate::world::fight::hits;
use crate::world::fight::scratch::Decay;
use crate::world::{Enemy, Event, EventKind, Fight, Mood};

/// A knockback is over once the square of what is left is below this.
const SPENT_SLIDE: f64 = 1e-8;
/// A victim hits a wall if it moves at this many tiles a second, and the wall takes this share of that.
const CRASH_SPEED: f64 = 1.0;
const CRASH_SHARE: f64 = 0.5;

/// What is out of the ordinary about a knockback.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Throw {
    attack: Name,
    /// In tiles, and tiles a second.
    height: f64,
    rise: f64,
    curve: Option<Curved>,
    wall_damage: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
struct Curved {
    whole: DVec2,
    ease: Ease,
    length: Flicks,
    age: Flicks,
}

impl Curved {
    fn covered(&self) -> f64 {
        if self.age > Flicks::ZERO { self.ease.at(self.age.share_of(self.length)) } else { 0.0 }
    }
}

impl Throw {
    fn is_in_the_air(&self) -> bool {
        self.height > 0.0 || self.rise > 0.0
    }
}

impl Enemy {
    /// Of its feet, above the floor.
    pub fn height(&self) -> f64 {
        self.throw.as_ref().map_or(0.0, |throw| throw.height)
    }

    pub(crate) fn is_in_the_air(&self) -> bool {
        self.throw.as_ref().is_some_and(|throw| throw.is_in_the_air())
    }

    /// How far its knockback takes it in this step.
    pub(crate) fn slide_on(&mut self, elapsed: Flicks, tuning: &Tuning, decay: &mut Decay) -> Option<DVec2> {
        if let Some(curve) = self.throw.as_mut().and_then(|throw| throw.curve.as_mut()) {
            let before = curve.covered();
            curve.age += elapsed;
            return Some(curve.whole * (curve.covered() - before));
        }
        (self.slide != DVec2::ZERO).then(|| {
            let left = self.slide * decay.after(elapsed.over(tuning.zombies.slide_time.flicks()));
            let left = if left.length_squared() < SPENT_SLIDE { DVec2::ZERO } else { left };
            std::mem::replace(&mut self.slide, left) - left
        })
    }
}

/// `push` is the knockback for a mass of 1. True if the victim goes up. Dummies stay where they are.
pub(crate) fn throw(
    fight: &mut Fight,
    victim: usize,
    (name, attack): (&Name, &Attack),
    push: DVec2,
    reels: bool,
) -> bool {
    let enemy = &mut fight.horde.enemies[victim];
    let Some(kind) = enemy.kind(&fight.time.tuning) else { return false };
    let lift = match (enemy.is_in_the_air(), reels) {
        (true, _) => attack.launch.max(attack.juggle),
        (false, true) => attack.launch,
        (false, false) => 0.0,
    };
    if reels {
        enemy.begin(Mood::Staggered(attack.stagger.flicks()));
    }
    enemy.slide += push / kind.mass;
    let earlier = enemy.throw.take();
    if let Some(curve) = earlier.as_ref().and_then(|throw| throw.curve.as_ref()) {
        enemy.slide += curve.whole * (1.0 - curve.covered());
    }
    // A bullet does not save a victim from the wall that a blow has thrown it at.
    let pending = earlier.as_ref().and_then(|throw| Some((&throw.attack, throw.wall_damage?)));
    let crash = attack.wall_damage.map(|damage| (name, damage)).or(pending);
    let (height, rise) = earlier.as_ref().map_or((0.0, 0.0), |throw| (throw.height, throw.rise));
    let throw = Throw {
        attack: crash.map_or(name, |(name, _)| name).clone(),
        height,
        rise: if lift > 0.0 {
            libm::sqrt(2.0 * fight.time.tuning.zombies.gravity * lift / kind.mass)
        } else {
            rise
        },
        curve: attack.knockback_ease.clone().map(|ease| Curved {
            whole: std::mem::take(&mut enemy.slide),
            ease,
            length: attack.knockback_time.flicks(),
            age: Flicks::ZERO,
        }),
        wall_damage: crash.map(|(_, damage)| damage),
    };
    if throw.is_in_the_air() || throw.curve.is_some() || throw.wall_damage.is_some() {
        enemy.throw = Some(Box::new(throw));
    }
    lift > 0.0
}

/// After a step in which its knockback would have taken it `slid`, and it has got `moved`.
pub(crate) fn fall(fight: &mut Fight, index: usize, elapsed: Flicks, slid: DVec2, moved: DVec2) {
    let enemy = &mut fight.horde.enemies[index];
    let Some(mut throw) = enemy.throw.take() else { return };
    let seconds = elapsed.seconds();
    let was_in_the_air = throw.is_in_the_air();
    if was_in_the_air {
        let pull = fight.time.tuning.zombies.gravity * seconds;
        throw.height = (throw.height + (throw.rise - 0.5 * pull) * seconds).max(0.0);
        throw.rise = if throw.height > 0.0 { throw.rise - pull } else { 0.0 };
    }
    let (direction, distance) = slid.normalize_and_length();
    let is_stopped =
        distance > CRASH_SPEED * seconds && moved.dot(direction) < (1.0 - CRASH_SHARE) * distance;
    let crash = throw.wall_damage.take_if(|_| is_stopped && enemy.mood != Mood::Dying);
    throw.curve.take_if(|curve| curve.age >= curve.length || crash.is_some());
    if crash.is_some() {
        enemy.slide = DVec2::ZERO;
    }
    let name = Some(throw.attack.clone());
    let has_landed = was_in_the_air && !throw.is_in_the_air();
    if throw.is_in_the_air() || throw.curve.is_some() || enemy.slide != DVec2::ZERO {
        enemy.throw = Some(throw);
    }
    if has_landed {
        fight.time.events.push(hits::event_about(fight, index, EventKind::Knockdown, name.clone()));
    }
    if let Some(damage) = crash {
        let crash = fight.time.events.len();
        fight.time.events.push(Event {
            direction,
            amount: damage,
            ..hits::event_about(fight, index, EventKind::WallHit, name)
        });
        hits::deal(fight, crash, index);
    }
}
