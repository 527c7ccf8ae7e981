use std::f32::consts::{PI, TAU};

use super::stance::{Pace, Script, Stance, arm};

/// Tiles in one cycle of the run.
pub const STRIDE: f32 = 1.9;

fn ready() -> Stance {
    Stance {
        crouch: 0.035,
        turn: -10.0,
        lean: 6.0,
        feet: [[0.04, 0.0, -0.07], [0.04, 0.0, 0.09]],
        arms: [arm(10.0, 20.0, 0.0, 55.0, 72.0), arm(5.0, 16.0, 0.0, 35.0, 0.0)],
        ..Stance::default()
    }
}

/// Weight on the back foot.
fn coiled() -> Stance {
    Stance {
        crouch: 0.1,
        thrust: -0.07,
        feet: [[0.06, 0.0, -0.17], [0.04, 0.0, 0.14]],
        wind: 10.0,
        ..ready()
    }
}

/// Weight thrown onto the sword's side.
fn lunging() -> Stance {
    Stance {
        crouch: 0.12,
        thrust: 0.06,
        feet: [[0.04, 0.0, 0.24], [0.05, 0.0, -0.17]],
        wind: 65.0,
        ..ready()
    }
}

fn tucked() -> Stance {
    Stance {
        crouch: 0.1,
        turn: 0.0,
        lean: 65.0,
        nod: 55.0,
        wind: 70.0,
        feet: [[0.0, 0.14, 0.06], [0.0, 0.14, 0.06]],
        arms: [arm(30.0, 50.0, -30.0, 20.0, 0.0), arm(60.0, 10.0, 0.0, 80.0, 0.0)],
        ..ready()
    }
}

pub fn all() -> Vec<Script> {
    let mut clips = vec![idle(), run(), dodge(), jump(), hurt(), death(ready())];
    clips.extend([sweep("slash", 1.0), sweep("backslash", -1.0), spin(), overhead(), slam(), guard()]);
    let aiming = Stance { twist: -20.0, arms: [ready().arms[0], arm(94.0, 0.0, 26.0, 0.0, 0.0)], ..ready() };
    let strained =
        Stance { crouch: 0.2, lean: 38.0, arms: [arm(-25.0, 25.0, 0.0, 50.0, 30.0); 2], ..coiled() };
    clips.push(Script::of("shoot", 0.1, move |_| aiming));
    clips.push(Script::keyed("brace", ready(), &[(0.5, Pace::Even, strained), (1.0, Pace::Even, strained)]));
    clips
}

fn idle() -> Script {
    let breath = Stance { crouch: 0.05, lean: 9.0, ..ready() };
    Script::keyed("idle", ready(), &[(1.5, Pace::Smooth, breath), (3.0, Pace::Smooth, ready())])
}

fn run() -> Script {
    Script::of("run", 0.45, |phase| {
        let swing = (TAU * phase).cos();
        let running = Stance {
            crouch: 0.05 + 0.025 * (2.0 * TAU * (phase - 0.1)).cos(),
            thrust: 0.02,
            turn: 8.0 * swing,
            twist: -20.0 * swing,
            lean: 18.0,
            wind: 60.0,
            arms: [
                arm(-20.0 - 25.0 * swing, 20.0, 0.0, 45.0, 35.0),
                arm(5.0 + 50.0 * swing, 10.0, 0.0, 75.0, 0.0),
            ],
            ..ready()
        };
        running.stepping(phase, STRIDE, 0.36, 0.17)
    })
}

/// A level sweep. `toward` is 1 for one that goes to the left, and −1 for one that goes to the right.
fn sweep(name: &'static str, toward: f32) -> Script {
    let at = |base: Stance, heading: f32, (raise, elbow, wrist): (f32, f32, f32), lean: f32| Stance {
        turn: 0.22 * toward * heading,
        twist: 0.4 * toward * heading,
        lean,
        arms: [
            arm(90.0, -toward * (90.0 - raise), 0.38 * toward * heading, elbow, wrist),
            arm(25.0 - 0.5 * toward * heading, 35.0, 0.0, 55.0, 0.0),
        ],
        ..base
    };
    let drawn = at(coiled(), -115.0, (28.0, 35.0, 35.0), -4.0);
    let met = at(coiled().toward(lunging(), 0.8), -48.0, (12.0, 5.0, 14.0), 6.0);
    let through = at(lunging(), 66.0, (8.0, 0.0, -6.0), 12.0);
    let spent = at(Stance { wind: 25.0, ..lunging() }, 105.0, (14.0, 0.0, -32.0), 18.0);
    Script::blow(name, ready(), [drawn, met, through, spent])
}

fn spin() -> Script {
    let arms = [arm(90.0, -85.0, -20.0, 0.0, 0.0), arm(0.0, 75.0, 0.0, 10.0, 0.0)];
    let whirling = |whirl| Stance { whirl, turn: 0.0, lean: 0.0, wind: 75.0, arms, ..coiled() };
    let drawn = Stance { twist: -55.0, crouch: 0.15, ..whirling(-60.0) };
    let poses =
        [drawn, Stance { twist: -60.0, ..whirling(-90.0) }, Stance { twist: -20.0, ..whirling(220.0) }];
    Script::blow("spin", ready(), [poses[0], poses[1], poses[2], Stance { twist: 25.0, ..whirling(345.0) }])
}

fn raised() -> Stance {
    let arms = [arm(165.0, 0.0, 0.0, 30.0, 30.0), arm(70.0, 15.0, 0.0, 30.0, 0.0)];
    Stance { crouch: 0.06, turn: -18.0, twist: -14.0, lean: -20.0, arms, ..coiled() }
}

/// With the blade this far above the level, in degrees.
fn cutting(blade: f32, lean: f32, crouch: f32) -> Stance {
    let arms = [arm(90.0 + lean + blade - 16.0, 0.0, -8.0, 6.0, 10.0), arm(-35.0, 28.0, 0.0, 30.0, 0.0)];
    Stance { crouch, turn: 10.0, twist: 8.0, lean, arms, ..lunging() }
}

fn overhead() -> Script {
    let spent = Stance { wind: 15.0, ..cutting(-28.0, 42.0, 0.18) };
    Script::blow("overhead", ready(), [raised(), cutting(8.0, 22.0, 0.11), cutting(-22.0, 36.0, 0.16), spent])
}

fn slam() -> Script {
    let leaping = Stance { lift: 0.4, feet: [[0.03, 0.14, -0.12], [0.03, 0.18, 0.1]], ..raised() };
    let spent = Stance { wind: 10.0, ..cutting(-24.0, 52.0, 0.24) };
    Script::blow("slam", ready(), [leaping, cutting(-24.0, 42.0, 0.19), cutting(-24.0, 50.0, 0.23), spent])
}

fn guard() -> Script {
    let arms = [arm(75.0, 50.0, 10.0, 35.0, 70.0), arm(65.0, 0.0, -20.0, 60.0, 0.0)];
    let across = Stance { lean: -5.0, turn: 5.0, arms, ..coiled() };
    Script::blow("guard", ready(), [across; 4])
}

fn dodge() -> Script {
    Script::of("dodge", 0.5, |share| {
        let curled = ready().toward(tucked(), (PI * share).sin().max(0.0).sqrt());
        Stance { tumble: 360.0 * (1.0 - (1.0 - share).powi(2)), lift: -0.1 * (PI * share).sin(), ..curled }
    })
}

fn jump() -> Script {
    Script::of("jump", 1.0, |share| {
        let tumble = 360.0 * share * share * (3.0 - 2.0 * share);
        Stance { tumble, ..ready().toward(tucked(), (PI * share).sin()) }
    })
}

/// It does not lean: the blow bends it, whichever way that goes.
fn hurt() -> Script {
    let arms = [arm(35.0, 55.0, 0.0, 35.0, 40.0), arm(50.0, 50.0, 0.0, 45.0, 0.0)];
    let jolted = Stance { crouch: 0.05, lean: 0.0, nod: 18.0, wind: 45.0, arms, ..coiled() };
    let keys = [(0.14, Pace::Even, jolted), (0.36, Pace::Smooth, coiled()), (0.6, Pace::Smooth, ready())];
    Script::keyed("hurt", jolted, &keys)
}

/// Thrown off its feet, it lands on its back, bounces once, and lies still.
pub fn death(standing: Stance) -> Script {
    let flung = |swing| [arm(swing, 40.0, 0.0, 25.0, 10.0), arm(swing + 15.0, 50.0, 0.0, 30.0, 0.0)];
    let struck = Stance {
        tumble: -10.0,
        lean: -14.0,
        nod: 25.0,
        turn: 0.0,
        wind: -10.0,
        arms: flung(75.0),
        ..standing
    };
    let kicking = [[0.03, 0.1, 0.2], [0.05, 0.16, 0.08]];
    let flying =
        Stance { lift: 0.08, advance: -0.14, tumble: -52.0, feet: kicking, arms: flung(95.0), ..struck };
    let landed = Stance {
        lift: -0.32,
        advance: -0.3,
        tumble: -92.0,
        lean: 4.0,
        crouch: 0.0,
        arms: flung(70.0),
        ..flying
    };
    let bounced = Stance { lift: -0.24, advance: -0.35, tumble: -98.0, lean: 16.0, nod: 30.0, ..landed };
    let arms = [arm(0.0, 75.0, 0.0, 4.0, 0.0), arm(0.0, 115.0, 0.0, 4.0, 0.0)];
    let feet = [[0.08, 0.0, -0.04], [0.06, 0.03, -0.03]];
    let still =
        Stance { advance: -0.38, tumble: -90.0, lean: 0.0, nod: 0.0, wind: -25.0, arms, feet, ..landed };
    let keys = [
        (0.16, Pace::Settling, flying),
        (0.36, Pace::Gathering, landed),
        (0.46, Pace::Settling, bounced),
        (0.62, Pace::Gathering, still),
    ];
    Script::keyed("death", struck, &keys)
}
