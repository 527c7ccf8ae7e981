use super::{fraction, frames, integer, maybe, number, seconds, tiles};
use crate::time::Duration;
use crate::tuning::{Family, Name, Shape, Timebase};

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
        /// The attack on the parry button. Give it a `parry` window.
        parry: Option<Name> = None, absent None => maybe(Family::Attack);
        /// The attack on the first skill button.
        skill_1: Option<Name> = None, absent None => maybe(Family::Attack);
        /// The attack on the second skill button.
        skill_2: Option<Name> = None, absent None => maybe(Family::Attack);
        /// The attack on the third skill button.
        skill_3: Option<Name> = None, absent None => maybe(Family::Attack);
        /// The attack on the fourth skill button.
        skill_4: Option<Name> = None, absent None => maybe(Family::Attack);
        /// The effect that the bullet time button fires. One that lasts forever is switched off by
        /// the next press.
        bullet_time: Name = "bullet_time".into() => Shape::Reference(Family::Effect);
        /// Time on the player's clock before bullet time can be used again.
        cooldown: Duration = seconds(4.0) => Shape::duration(15.0), clock(Timebase::Player);
        /// Full health.
        health: f64 = 100.0 => number(1.0, 1_000_000.0, (1.0, 300.0), "hp"), from_start;
        /// Health regained for each kill.
        heal_per_kill: f64 = 2.0 => number(0.0, 1_000_000.0, (0.0, 20.0), "hp");
        /// The hitstun: how long being hurt takes the controls away. A zombie's move has its own.
        hurt_stun: Duration = frames(14.0) => Shape::duration(1.0), clock(Timebase::Player), title("Hitstun");
        /// The i-frames after being hurt, in which zombies cannot hurt the player again.
        mercy: Duration = seconds(0.7) => Shape::duration(3.0), clock(Timebase::Player);
        /// The effect that being hurt fires.
        hurt_effect: Option<Name> = None => maybe(Family::Effect);
        /// How hard being hurt shakes the camera and the gamepad.
        hurt_shake: f64 = 0.7 => fraction(), presentation;
        /// Time from death to starting again.
        respawn: Duration = seconds(2.0) => Shape::duration(6.0), clock(Timebase::Player);
        /// The character that the player wears, in place of the built-in hero.
        model: Option<Name> = None, absent None => maybe(Family::Model), presentation, from_start;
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
        /// Its i-frames: how long from its start zombies cannot hurt the player.
        invulnerable: Duration = frames(15.0) => Shape::duration(1.0), clock(Timebase::Player), title("I-frames");
        /// From here on, an attack can cancel it.
        attack_from: Duration = frames(13.0) => Shape::duration(1.0), clock(Timebase::Player), title("Attack cancel");
        /// It can cancel an attack before the blade comes out.
        cancels_startup: bool = true => Shape::Toggle, title("Cancels wind-up");
        /// A blow that misses this soon after its start is a perfect evade.
        perfect: Duration = frames(8.0), absent frames(8.0) => Shape::duration(0.5), clock(Timebase::Player);
        /// The effect that a perfect evade fires, such as a slow motion.
        perfect_effect: Option<Name> = None, absent None => maybe(Family::Effect);
    }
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
