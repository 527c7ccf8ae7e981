use indexmap::IndexMap;

use super::{fraction, frames, integer, maybe, named, number, points, seconds, tiles};
use crate::time::Duration;
use crate::tuning::{Family, Group, Name, Shape, Timebase};

section! {
    Player {
        /// Top running speed.
        speed: f64 = 4.2 => number(0.0, 50.0, (0.0, 12.0), "tiles/s");
        /// How hard the player speeds up and changes direction.
        acceleration: f64 = 38.0 => number(0.1, 10_000.0, (1.0, 120.0), "tiles/s²");
        /// How hard the player stops once the stick is let go.
        braking: f64 = 32.0 => number(0.1, 10_000.0, (1.0, 120.0), "tiles/s²");
        /// How fast the figure turns to face where it runs.
        turn_speed: f64 = 900.0 => number(1.0, 100_000.0, (90.0, 2000.0), "°/s");
        /// How long a press waits for its turn, on the player's clock, so hit-stop does not use it up.
        input_buffer: Duration = frames(15.0) => Shape::duration(0.5), clock(Timebase::Player);
        /// Hits that come within this time of each other count as one combo.
        combo_time: Duration = seconds(1.0), absent seconds(1.0) => Shape::duration(3.0), clock(Timebase::Player);
        /// An attack turns to an enemy that is within this angle of where it is aimed.
        aim_assist: f64 = 70.0 => number(0.0, 180.0, (0.0, 180.0), "°");
        /// The attack on the light button. Its `next` leads on through the combo.
        light: Name = "light".into() => Shape::Reference(Family::Attack);
        /// The attack on the heavy button.
        heavy: Name = "heavy".into() => Shape::Reference(Family::Attack);
        /// The effect that the bullet time button fires. One that lasts forever is switched off by
        /// the next press.
        bullet_time: Name = "bullet_time".into() => Shape::Reference(Family::Effect);
        /// Time on the player's clock before bullet time can be used again.
        cooldown: Duration = seconds(4.0) => Shape::duration(15.0), clock(Timebase::Player);
        /// Full health.
        health: f64 = 100.0 => number(1.0, 1_000_000.0, (1.0, 300.0), "hp"), from_start;
        /// Health regained for each kill.
        heal_per_kill: f64 = 2.0 => number(0.0, 1_000_000.0, (0.0, 20.0), "hp");
        /// How long being hurt takes the controls away.
        hurt_stun: Duration = frames(14.0) => Shape::duration(1.0), clock(Timebase::Player);
        /// How long zombies cannot hurt the player again.
        mercy: Duration = seconds(0.7) => Shape::duration(3.0), clock(Timebase::Player);
        /// The effect that being hurt fires.
        hurt_effect: Option<Name> = None => maybe(Family::Effect);
        /// How hard being hurt shakes the camera and the gamepad.
        hurt_shake: f64 = 0.7 => fraction(), presentation;
        /// Time from death to starting again.
        respawn: Duration = seconds(2.0) => Shape::duration(6.0), clock(Timebase::Player);
        /// The player ignores requests that are not strong.
        immune: bool = false => Shape::Toggle;
    }
}

section! {
    Dodge {
        /// How far it goes: fast at first, then slowing.
        distance: f64 = 2.3 => tiles(50.0, 6.0);
        /// How long it takes.
        duration: Duration = frames(20.0) => Shape::duration(1.0), clock(Timebase::Player);
        /// How long from its start zombies cannot hurt the player.
        invulnerable: Duration = frames(15.0) => Shape::duration(1.0), clock(Timebase::Player);
        /// From here on, an attack can cut it short.
        attack_from: Duration = frames(13.0) => Shape::duration(1.0), clock(Timebase::Player);
        /// It can cut an attack short before the blade comes out.
        cancels_startup: bool = true => Shape::Toggle;
        /// A blow that misses this soon after its start is a perfect evade.
        perfect: Duration = frames(8.0), absent frames(8.0) => Shape::duration(0.5), clock(Timebase::Player);
        /// The effect that a perfect evade fires, such as a slow motion.
        perfect_effect: Option<Name> = None, absent None => maybe(Family::Effect);
    }
}

section! {
    Attack {
        /// How heavy it feels. It multiplies its hit-stop, and the amounts of all of its feedback.
        weight: f64 = 1.0, absent 1.0 => number(0.0, 10.0, (0.0, 2.5), "×");
        /// The wind-up, before it can hit.
        startup: Duration = frames(6.0) => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee);
        /// The frames in which it hits.
        active: Duration = frames(4.0) => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee);
        /// The frames after, until the player has control again.
        recovery: Duration = frames(15.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee);
        /// A `slash` or `backslash` sweeps its arc, and meets victims one by one. An `overhead` or a
        /// `slam` hits all of its arc at once.
        motion: Motion = Motion::Slash => Shape::Choice(Motion::WORDS), group(Group::Melee);
        /// From the player's centre to the victim's skin. For the gun's attack, the bullets' range.
        reach: f64 = 1.15 => tiles(100.0, 4.0);
        /// How wide it is.
        arc: f64 = 140.0 => number(0.0, 360.0, (0.0, 360.0), "°"), group(Group::Melee);
        /// How far it carries the player forward.
        lunge: f64 = 0.45 => tiles(20.0, 2.0), group(Group::Melee);
        /// Health taken from each victim.
        damage: f64 = 14.0 => points();
        /// How far it throws a victim of mass 1.
        knockback: f64 = 0.4 => tiles(50.0, 4.0);
        /// How long the victim reels, on its own clock.
        stagger: Duration = frames(26.0) => Shape::duration(2.0), clock(Timebase::Victim);
        /// Its hit-stop. Each victim makes a request, at the effect's scale divided by its resistance.
        /// The effect's `reach` says whether all of the world slows, or only the `pair`.
        effect: Option<Name> = named("hit_light") => maybe(Family::Effect);
        /// Each further victim's hit-stop is shorter than the one before by this share.
        stop_falloff: f64 = 0.0 => fraction(), group(Group::Melee);
        /// The most that a swing's hit-stops add up to.
        stop_max: Option<Duration> = None => Shape::duration(1.0).optional(), clock(Timebase::HitStop);
        /// The attack that the light button chains into.
        next: Option<Name> = None => maybe(Family::Attack), group(Group::Melee);
        /// How far into the recovery the next attack, or the heavy one, can cut in.
        combo_from: Duration = frames(3.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee);
        /// How long that stays possible.
        combo_window: Duration = frames(20.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee);
        /// How far into the recovery a dodge can cut in.
        dodge_from: Duration = frames(0.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee);
        /// How hard a hit shakes the camera.
        shake: f64 = 0.25 => fraction(), presentation;
        /// How far a hit pushes the camera along the blow.
        kick: f64 = 0.08 => tiles(3.0, 0.6), presentation;
        /// How hard a hit rumbles the gamepad.
        rumble: f64 = 0.35 => fraction(), presentation;
        /// Heard as the blade comes out, or the shot is fired.
        swing_sound: Option<Name> = named("swing_light") => maybe(Family::Sound), presentation;
        /// Heard at each hit.
        hit_sound: Option<Name> = named("hit_light") => maybe(Family::Sound), presentation;
        /// When off, it cannot be started.
        enabled: bool = true => Shape::Toggle;
    }
}

keywords! {
    Motion {
        Slash = "slash",
        Backslash = "backslash",
        Overhead = "overhead",
        Slam = "slam",
    }
}

pub(super) fn built_in_attacks() -> IndexMap<Name, Attack> {
    let timed = |startup, active, recovery, like: &Attack| Attack {
        startup: frames(startup),
        active: frames(active),
        recovery: frames(recovery),
        ..like.clone()
    };
    let light = Attack::default();
    let heavy = Attack {
        motion: Motion::Overhead,
        reach: 1.45,
        arc: 110.0,
        lunge: 0.7,
        damage: 42.0,
        knockback: 1.7,
        stagger: frames(55.0),
        effect: named("hit_heavy"),
        dodge_from: frames(6.0),
        shake: 0.7,
        kick: 0.25,
        rumble: 0.9,
        swing_sound: named("swing_heavy"),
        hit_sound: named("hit_heavy"),
        ..timed(19.0, 4.0, 24.0, &light)
    };
    let spin = Attack {
        arc: 300.0,
        reach: 1.3,
        damage: 22.0,
        knockback: 1.3,
        shake: 0.45,
        rumble: 0.6,
        ..light.clone()
    };
    let slam = Attack {
        motion: Motion::Slam,
        arc: 360.0,
        reach: 2.2,
        lunge: 0.0,
        swing_sound: named("slam"),
        ..heavy.clone()
    };
    let shot = Attack {
        reach: 14.0,
        damage: 6.0,
        knockback: 0.12,
        stagger: frames(7.0),
        effect: named("hit_shot"),
        shake: 0.08,
        kick: 0.03,
        rumble: 0.2,
        swing_sound: named("shot"),
        hit_sound: named("hit_shot"),
        ..light.clone()
    };
    let attacks = [
        ("light", Attack { next: named("light_2"), ..light.clone() }),
        (
            "light_2",
            Attack { motion: Motion::Backslash, next: named("light_3"), ..timed(5.0, 4.0, 15.0, &light) },
        ),
        ("light_3", timed(9.0, 8.0, 20.0, &spin)),
        ("heavy", heavy),
        ("slam", Attack { shake: 1.0, knockback: 2.2, ..timed(2.0, 3.0, 22.0, &slam) }),
        ("shove", Attack { reach: 1.2, damage: 10.0, ..timed(2.0, 3.0, 12.0, &slam) }),
        ("shot", shot),
    ];
    attacks.map(|(name, attack)| (name.into(), attack)).into()
}

section! {
    Gun {
        /// Shots in a second of the player's clock, while the button is held.
        fire_rate: f64 = 7.0 => number(0.1, 60.0, (1.0, 20.0), "/s");
        /// The width of the cone that bullets leave in.
        spread: f64 = 5.0 => number(0.0, 180.0, (0.0, 30.0), "°");
        /// The backward speed that each shot gives the player.
        recoil: f64 = 1.6 => number(0.0, 50.0, (0.0, 8.0), "tiles/s");
        /// The share of running speed that is kept while firing.
        move_speed: f64 = 0.55 => fraction();
        /// Bullets fly on world time.
        bullet_speed: f64 = 20.0 => number(0.1, 1000.0, (2.0, 60.0), "tiles/s");
        /// The most bullets in the air. A further shot takes the place of the oldest.
        pool: u32 = 64 => integer(1.0, 1024.0, (1.0, 128.0), "");
        /// The attack that gives a bullet its range, damage, hit-stop and sounds.
        attack: Name = "shot".into() => Shape::Reference(Family::Attack);
    }
}
