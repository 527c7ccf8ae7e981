use indexmap::IndexMap;

use super::{Links, fraction, frames, integer, maybe, named, number, points, tiles};
use crate::time::{Duration, Ease};
use crate::tuning::{Family, Group, Name, Shape, Timebase, Topic};

section! {
    Attack {
        /// How heavy it feels. It multiplies its hit-stop, and the amounts of all of its feedback.
        weight: f64 = 1.0, absent 1.0 => number(0.0, 10.0, (0.0, 2.5), "×");
        /// The wind-up, or anticipation, before it can hit.
        startup: Duration = frames(6.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee), title("Start-up");
        /// The frames in which it hits.
        active: Duration = frames(4.0) => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee);
        /// The frames after, until the attacker has control again.
        recovery: Duration = frames(15.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee);
        /// A `slash` or `backslash` sweeps its arc, and meets victims one by one. An `overhead` or a
        /// `slam` hits all of its arc at once.
        motion: Motion = Motion::Slash => Shape::Choice(Motion::WORDS), group(Group::Melee), topic(Topic::Blow);
        /// From the attacker's centre to the victim's skin. For the gun's attack, the bullets' range.
        reach: f64 = 1.15 => tiles(100.0, 4.0), topic(Topic::Blow);
        /// How wide it is.
        arc: f64 = 140.0 => number(0.0, 360.0, (0.0, 360.0), "°"), group(Group::Melee), topic(Topic::Blow);
        /// How far it carries the attacker forward.
        lunge: f64 = 0.45 => tiles(20.0, 2.0), group(Group::Melee), topic(Topic::Blow);
        /// Health taken from each victim.
        damage: f64 = 14.0 => points(), topic(Topic::Blow);
        /// How many times it hits, evenly through its active frames. With 0 it only guards.
        hits: u32 = 1, absent 1 => integer(0.0, 64.0, (0.0, 8.0), ""), group(Group::Melee), topic(Topic::Blow);
        /// Holding its button keeps it in its wind-up for up to this long, and charges it.
        charge: Option<Duration> = None, absent None
            => Shape::duration(3.0).optional(), clock(Timebase::Player), group(Group::Melee), topic(Topic::Blow);
        /// What a full charge multiplies its damage, knockback and hit-stop by.
        charge_power: f64 = 2.0, absent 2.0
            => number(0.0, 100.0, (1.0, 4.0), "×"), group(Group::Melee), topic(Topic::Blow);
        /// How far it throws a victim of mass 1.
        knockback: f64 = 0.4 => tiles(50.0, 4.0), topic(Topic::Throw);
        /// The share of the knockback that is covered over `knockback_time`. Otherwise it dies away by
        /// `zombies.slide_time`.
        knockback_ease: Option<Ease> = None, absent None
            => Shape::Ease.optional(), topic(Topic::Throw), title("Knockback curve");
        /// How long a knockback with a curve takes.
        knockback_time: Duration = frames(18.0), absent frames(18.0)
            => Shape::duration(1.0), clock(Timebase::Victim), topic(Topic::Throw);
        /// How high it throws a victim of mass 1, who reels until it lands.
        launch: f64 = 0.0, absent 0.0 => tiles(20.0, 3.0), topic(Topic::Throw);
        /// How much higher it knocks a victim who is in the air.
        juggle: f64 = 0.3, absent 0.3 => tiles(20.0, 2.0), topic(Topic::Throw);
        /// A victim that it throws into a wall stops there, and loses this much more.
        wall_damage: Option<f64> = None, absent None => points().optional(), topic(Topic::Throw);
        /// The hitstun: how long the victim reels, on its own clock.
        stagger: Duration = frames(26.0) => Shape::duration(2.0), clock(Timebase::Victim), title("Hitstun");
        /// Its hit-stop. Each victim makes a request, at the effect's scale divided by its resistance.
        /// The effect's `reach` says whether all of the world slows, the `pair`, or the `victim` alone.
        effect: Option<Name> = named("hit_light") => maybe(Family::Effect), topic(Topic::HitStop), title("Hit-stop");
        /// Each further victim's hit-stop is shorter than the one before by this share.
        stop_falloff: f64 = 0.0 => fraction(), group(Group::Melee), topic(Topic::HitStop), title("Hit-stop falloff");
        /// The most that a swing's hit-stops add up to.
        stop_max: Option<Duration> = None
            => Shape::duration(1.0).optional(), clock(Timebase::HitStop), topic(Topic::HitStop), title("Hit-stop cap");
        /// The attack that the light button chains into. A zombie always goes on with it.
        next: Option<Name> = None => maybe(Family::Attack), group(Group::Melee), topic(Topic::Links), title("Light");
        /// The attacks that other buttons chain into, in its combo window. The light button's is `next`.
        links: Links = Links::default(), absent Links::default()
            => Shape::Table(Links::fields()), group(Group::Melee), topic(Topic::Links);
        /// How far into the recovery its combo window opens, in which another attack can cancel it.
        combo_from: Duration = frames(3.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee), topic(Topic::Windows), title("Combo cancel");
        /// How long that stays possible.
        combo_window: Duration = frames(20.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee), topic(Topic::Windows);
        /// How far into the recovery a dodge can cancel it.
        dodge_from: Duration = frames(0.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee), topic(Topic::Windows), title("Dodge cancel");
        /// For this long, a blow hurts the attacker but does not interrupt: super armour.
        armour: Duration = frames(0.0), absent frames(0.0)
            => Shape::duration(1.5), clock(Timebase::Player), group(Group::Melee), topic(Topic::Windows);
        /// How far into the attack its armour starts.
        armour_from: Duration = frames(0.0), absent frames(0.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee), topic(Topic::Windows);
        /// For this long, it parries a zombie's blow. The zombie gets its hitstun, knockback and hit-stop.
        parry: Duration = frames(0.0), absent frames(0.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee), topic(Topic::Windows);
        /// How far into the attack its parry window opens.
        parry_from: Duration = frames(0.0), absent frames(0.0)
            => Shape::duration(1.0), clock(Timebase::Player), group(Group::Melee), topic(Topic::Windows);
        /// The clip that its performer plays. Otherwise that is guessed from the names.
        clip: Option<Name> = None, absent None
            => Shape::Label.optional(), presentation, group(Group::Melee), topic(Topic::Clip);
        /// The part of the clip that is stretched over the active frames. Otherwise it is where the weapon is fastest.
        clip_active: Option<[Duration; 2]> = None, absent None
            => Shape::Span.optional(), presentation, group(Group::Melee), topic(Topic::Clip), title("Contact");
        /// How the clip before its contact is spread over the start-up. Otherwise evenly.
        windup_ease: Option<Ease> = None, absent None
            => Shape::Ease.optional(), presentation, group(Group::Melee), topic(Topic::Clip), title("Wind-up curve");
        /// How the clip after its contact is spread over the recovery. Otherwise evenly.
        follow_ease: Option<Ease> = None, absent None
            => Shape::Ease.optional(), presentation, group(Group::Melee), topic(Topic::Clip), title("Follow curve");
        /// How hard a hit shakes the camera.
        shake: f64 = 0.25 => fraction(), presentation, topic(Topic::Feedback);
        /// How far a hit pushes the camera along the blow.
        kick: f64 = 0.08 => tiles(3.0, 0.6), presentation, topic(Topic::Feedback);
        /// How hard a hit rumbles the gamepad.
        rumble: f64 = 0.35 => fraction(), presentation, topic(Topic::Feedback);
        /// Heard as the blade comes out, or the shot is fired.
        swing_sound: Option<Name> = named("swing_light") => maybe(Family::Sound), presentation, topic(Topic::Feedback);
        /// Heard at each hit.
        hit_sound: Option<Name> = named("hit_light") => maybe(Family::Sound), presentation, topic(Topic::Feedback);
        /// When off, it cannot be started.
        enabled: bool = true => Shape::Toggle, topic(Topic::Blow);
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
