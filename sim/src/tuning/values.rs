//! The declarations: each value's help, key, type, default and range, in one place.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Color, Family, Name, Range, Shape};
use crate::arena::{Grid, Tile};
use crate::time::{Duration, Ease, Lifetime, Scale, TickRate};
use crate::world::{Button, EventKind, GameCommand};

const ANY: f64 = f64::INFINITY;
pub(super) const FORMAT: i64 = 1;

fn number(min: f64, max: f64, usual: (f64, f64), unit: &'static str) -> Shape {
    Shape::Number(Range::new(min, max, unit).usually(usual.0, usual.1))
}

fn integer(min: f64, max: f64, usual: (f64, f64), unit: &'static str) -> Shape {
    Shape::Integer(Range::new(min, max, unit).usually(usual.0, usual.1))
}

fn fraction() -> Shape {
    Shape::Number(Range::new(0.0, 1.0, ""))
}

fn priority() -> Shape {
    integer(-ANY, ANY, (-10.0, 10.0), "")
}

fn arena_side() -> Shape {
    integer(1.0, f64::from(Grid::LONGEST_SIDE), (1.0, 101.0), "tiles")
}

section! {
    /// Every value that a designer edits.
    Tuning {
        /// The version of the file format.
        format: i64 = FORMAT => Shape::IntegerChoice(&[FORMAT]), from_start;
        /// Picks the maze and everything else that is random.
        seed: i64 = 7 => integer(-ANY, ANY, (0.0, 100.0), ""), from_start;
        /// Simulation steps in a second of real time.
        tick_rate: TickRate = TickRate(120) => Shape::IntegerChoice(TickRate::ALLOWED), from_start;
        /// Who plays until a person does. Stored, but there is no bot yet.
        pilot: Pilot = Pilot::Auto => Shape::Choice(Pilot::WORDS);
        /// How the requests become one scale.
        time: Time = Time::default() => Shape::Table(Time::fields());
        /// Named changes of time scale. Firing one makes a request.
        effects: IndexMap<Name, Effect> = built_in_effects() => Shape::Named(Family::Effect, Effect::fields());
        /// Quick-time events.
        qte: IndexMap<Name, Qte> = IndexMap::new() => Shape::Named(Family::Qte, Qte::fields());
        /// How the player moves.
        player: Player = Player::default() => Shape::Table(Player::fields());
        /// The maze.
        arena: Arena = Arena::default() => Shape::Table(Arena::fields());
        /// The enemies.
        zombies: Zombies = Zombies::default() => Shape::Table(Zombies::fields());
        /// The storm's strikes.
        lightning: Lightning = Lightning::default() => Shape::Table(Lightning::fields());
        /// The follow camera.
        camera: Camera = Camera::default() => Shape::Table(Camera::fields());
        /// The picture.
        look: Look = Look::default() => Shape::Table(Look::fields());
        /// Things scripted at a time. Each does exactly one thing.
        cue: Vec<Cue> = Vec::new() => Shape::List(Cue::fields()), from_start;
    }
}

keywords! {
    Pilot {
        Auto = "auto",
        None = "none",
    }
}

section! {
    Time {
        /// `multiply` takes the product of the layers. `queue` ignores layers: the one request of
        /// highest priority wins.
        combine: Combine = Combine::Multiply => Shape::Choice(Combine::WORDS);
        /// The scale never falls below this, except in a pause.
        min: Scale = Scale::STOPPED => number(0.0, 1000.0, (0.0, 1.0), "×");
        /// The scale never rises above this.
        max: Scale = Scale(100.0) => number(0.0, 1000.0, (0.0, 100.0), "×");
        /// Each layer settles its own requests by its rule.
        layers: IndexMap<Name, Layer> = built_in_layers() => Shape::Named(Family::Layer, Layer::fields());
    }
}

keywords! {
    Combine {
        Multiply = "multiply",
        Queue = "queue",
    }
}

section! {
    Layer {
        /// Which request sets the layer's value: the one of highest `priority` (the newest among
        /// equals), the `slowest` (never above 1), the `fastest`, the `newest` or the `oldest`;
        /// or `multiply` them all.
        rule: Rule = Rule::Priority => Shape::Choice(Rule::WORDS);
        /// Its requests still age and show, but do not count.
        mute: bool = false => Shape::Toggle;
        /// While any layer is soloed, only soloed layers count.
        solo: bool = false => Shape::Toggle;
        /// When off, nothing makes a request on it.
        enabled: bool = true => Shape::Toggle;
    }
}

keywords! {
    Rule {
        Priority = "priority",
        Slowest = "slowest",
        Fastest = "fastest",
        Multiply = "multiply",
        Newest = "newest",
        Oldest = "oldest",
    }
}

fn built_in_layers() -> IndexMap<Name, Layer> {
    [("global", Rule::Priority), ("story", Rule::Priority), ("action", Rule::Slowest)]
        .map(|(name, rule)| (name.into(), Layer { rule, ..Layer::default() }))
        .into()
}

section! {
    Effect {
        /// The speed of time that it asks for: 0 freezes, 1 is normal.
        scale: Scale = Scale(0.5) => number(0.0, ANY, (0.0, 2.0), "×");
        /// How long a request lasts, blends included. `forever` lasts until released.
        duration: Lifetime = Lifetime::For(Duration::seconds(1.0)) => Shape::Duration { usual: 5.0, forever: true };
        /// The layer that its requests compete on.
        layer: Name = "global".into() => Shape::Reference(Family::Layer);
        /// The highest wins on a `priority` layer, and in a queue.
        priority: i64 = 0 => priority();
        /// The clock that counts its duration. On `world`, slowing time also stretches the request.
        clock: Clock = Clock::Real => Shape::Choice(Clock::WORDS);
        /// Time to go from 1 to the scale.
        blend_in: Duration = Duration::ZERO => Shape::duration(2.0);
        /// The shape of the blend in.
        ease_in: Ease = Ease::LINEAR => Shape::Ease;
        /// Time to come back to 1, at the end of the duration.
        blend_out: Duration = Duration::ZERO => Shape::duration(2.0);
        /// The shape of the blend out.
        ease_out: Ease = Ease::LINEAR => Shape::Ease;
        /// Whose clocks it changes. `pair` is attacker and victim; with no victim, the player alone.
        reach: Reach = Reach::All => Shape::Choice(Reach::WORDS);
        /// It also reaches actors that are marked immune.
        strong: bool = false => Shape::Toggle;
        /// The follow camera slows with it.
        camera: bool = false => Shape::Toggle;
        /// When off, firing it does nothing.
        enabled: bool = true => Shape::Toggle;
    }
}

keywords! {
    Clock {
        Real = "real",
        World = "world",
    }
}

keywords! {
    Reach {
        All = "all",
        AllButPlayer = "all_but_player",
        Player = "player",
        Pair = "pair",
    }
}

fn built_in_effects() -> IndexMap<Name, Effect> {
    let effect = |layer: &str, scale, duration| Effect {
        layer: layer.into(),
        scale: Scale(scale),
        duration: Lifetime::For(duration),
        ..Effect::default()
    };
    IndexMap::from([
        ("bullet_time".into(), effect("global", 0.3, Duration::seconds(2.0))),
        ("hit_light".into(), effect("action", 0.1, Duration::frames(5.0))),
        ("hit_heavy".into(), effect("action", 0.05, Duration::frames(9.0))),
        ("hit_shot".into(), effect("action", 0.4, Duration::frames(2.0))),
    ])
}

section! {
    Qte {
        /// `mash`: press the button enough times.
        kind: QteKind = QteKind::Mash => Shape::Choice(QteKind::WORDS);
        /// The button that counts.
        button: Button = Button::Interact => Shape::Choice(Button::WORDS);
        /// Presses needed.
        presses: u32 = 3 => integer(1.0, 10_000.0, (1.0, 30.0), "");
        /// It fails when this runs out.
        countdown: Duration = Duration::seconds(3.0) => Shape::duration(10.0);
        /// The clock that the countdown runs on.
        clock: Clock = Clock::Real => Shape::Choice(Clock::WORDS);
        /// The slow motion that it asks for while the prompt is up.
        scale: Scale = Scale(0.5) => Shape::Number(Range::new(0.0, 1.0, "×"));
        /// When its slow motion is released: at the `first_press`, or at the `end`.
        restore: Restore = Restore::FirstPress => Shape::Choice(Restore::WORDS);
        /// The layer that its request competes on.
        layer: Name = "story".into() => Shape::Reference(Family::Layer);
        /// The highest wins on a `priority` layer, and in a queue.
        priority: i64 = 0 => priority();
        /// Time to go from 1 to the scale.
        blend_in: Duration = Duration::ZERO => Shape::duration(2.0);
        /// The shape of the blend in.
        ease_in: Ease = Ease::LINEAR => Shape::Ease;
        /// Time to come back to 1 as the countdown runs out.
        blend_out: Duration = Duration::ZERO => Shape::duration(2.0);
        /// The shape of the blend out.
        ease_out: Ease = Ease::LINEAR => Shape::Ease;
        /// Whose clocks its request changes.
        reach: Reach = Reach::All => Shape::Choice(Reach::WORDS);
        /// Its request also reaches actors that are marked immune.
        strong: bool = false => Shape::Toggle;
        /// The follow camera slows with it.
        camera: bool = false => Shape::Toggle;
        /// When off, starting it does nothing and its pad is gone.
        enabled: bool = true => Shape::Toggle;
        /// Stepping on this tile starts it. A pad in a wall moves to the nearest open tile.
        pad: Option<Tile> = None => Shape::Tile.optional(), from_start;
        /// Success throws the player.
        launch: Option<Launch> = None => Shape::Table(Launch::fields()).optional();
    }
}

keywords! {
    QteKind {
        Mash = "mash",
    }
}

keywords! {
    Restore {
        FirstPress = "first_press",
        End = "end",
    }
}

section! {
    Launch {
        /// A `parabola` rises by the height at its middle; `straight` does not.
        path: Path = Path::Parabola => Shape::Choice(Path::WORDS);
        /// The target, from where the player stands. One in a wall or off the map moves to the
        /// nearest open tile.
        offset: [f64; 3] = [4.0, 0.0, 0.0] => Shape::Offset;
        /// How far the parabola rises above the straight line.
        height: f64 = 2.0 => number(0.0, 1000.0, (0.0, 8.0), "tiles");
        /// Time in the air. Zero snaps.
        duration: Duration = Duration::seconds(1.0) => Shape::duration(3.0);
        /// The clock that the flight runs on.
        clock: Clock = Clock::Real => Shape::Choice(Clock::WORDS);
    }
}

keywords! {
    Path {
        Parabola = "parabola",
        Straight = "straight",
    }
}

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
        /// Health at the start.
        health: f64 = 100.0 => number(1.0, 1_000_000.0, (1.0, 300.0), "hp"), from_start;
        /// The effect that the bullet time button fires. One that lasts forever is switched off by
        /// the next press.
        bullet_time: Name = "bullet_time".into() => Shape::Reference(Family::Effect);
        /// The player ignores requests that are not strong.
        immune: bool = false => Shape::Toggle;
    }
}

section! {
    Arena {
        /// Columns.
        width: u32 = 25 => arena_side(), from_start;
        /// Rows.
        height: u32 = 25 => arena_side(), from_start;
        /// The side of the open square in the centre.
        clearing: u32 = 3 => integer(0.0, f64::from(Grid::LONGEST_SIDE), (0.0, 25.0), "tiles"), from_start;
        /// The height of the lowest walls; the others stand up to 0.4 taller.
        wall_height: f64 = 0.8 => number(0.05, 5.0, (0.1, 3.0), "tiles");
        /// World time that walls take to rise out of the floor.
        rise: Duration = Duration::seconds(3.0) => Shape::duration(8.0);
        /// The shape of their rise.
        rise_ease: Ease = Ease::OUT_CUBIC => Shape::Ease;
        /// World time that the old walls take to sink when a new maze comes.
        sink: Duration = Duration::seconds(0.8) => Shape::duration(4.0);
        /// The walls' colour in the first column.
        first_color: Color = Color::hex(0x1d8489) => Shape::Color;
        /// The walls' colour in the last column.
        last_color: Color = Color::hex(0x565ba8) => Shape::Color;
    }
}

section! {
    Zombies {
        /// How many are alive at once. Stored, but there are no zombies yet.
        count: u32 = 12 => integer(0.0, 2000.0, (0.0, 100.0), "");
    }
}

section! {
    Lightning {
        /// Strikes at intervals. Stored, but there is no lightning yet.
        enabled: bool = true => Shape::Toggle;
        /// World time that a tile flashes before the bolt. Stored, but there is no lightning yet.
        warning: Duration = Duration::seconds(2.0) => Shape::duration(5.0);
    }
}

section! {
    Camera {
        /// How far it stays from the player.
        distance: f64 = 9.0 => number(2.0, 100.0, (3.0, 25.0), "tiles");
        /// How steeply it looks down.
        pitch: f64 = 46.0 => number(5.0, 89.0, (15.0, 89.0), "°");
        /// The vertical field of view.
        field_of_view: f64 = 42.0 => number(10.0, 100.0, (20.0, 80.0), "°");
        /// Time in which it closes about two thirds of the gap to the player.
        lag: Duration = Duration::seconds(0.14) => Shape::duration(1.0);
    }
}

section! {
    Look {
        /// 0 is gray, 1 is full colour.
        saturation: f64 = 1.0 => number(0.0, 4.0, (0.0, 2.0), "");
        /// The saturation while time runs backwards.
        rewind_saturation: f64 = 0.0 => number(0.0, 4.0, (0.0, 2.0), "");
        /// Time that the colour takes to drain, and to come back.
        rewind_fade: Duration = Duration::seconds(0.2) => Shape::duration(2.0);
        /// Overall brightness.
        exposure: f64 = 1.0 => number(0.1, 8.0, (0.25, 3.0), "×");
        /// How much the corners darken.
        vignette: f64 = 0.3 => fraction();
        /// How thick the drifting embers are. They move on world time, which makes its speed visible.
        embers: f64 = 0.5 => fraction();
    }
}

section! {
    Cue {
        /// Real time from the start of the take, or from the `after` event.
        at: Duration = Duration::ZERO => Shape::duration(20.0);
        /// Runs after each such event, for example `"qte_success"` or `"qte_success vault"`.
        after: Option<Trigger> = None => Shape::Trigger.optional();
        /// Fires this effect.
        effect: Option<Name> = None => Shape::Reference(Family::Effect).optional();
        /// Ends this effect's requests.
        release: Option<Name> = None => Shape::Reference(Family::Effect).optional();
        /// Starts this QTE.
        qte: Option<Name> = None => Shape::Reference(Family::Qte).optional();
        /// Presses and releases this button.
        tap: Option<Button> = None => Shape::Choice(Button::WORDS).optional();
        /// Holds this button down.
        down: Option<Button> = None => Shape::Choice(Button::WORDS).optional();
        /// Lets this button go.
        up: Option<Button> = None => Shape::Choice(Button::WORDS).optional();
        /// Gives this command.
        command: Option<GameCommand> = None => Shape::Choice(GameCommand::WORDS).optional();
    }
}

impl Cue {
    /// The fields that say what a cue does, as opposed to when.
    pub fn deeds() -> impl Iterator<Item = &'static super::Field> {
        Self::fields().iter().filter(|field| !matches!(field.key, "at" | "after"))
    }
}

/// The events that a cue follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trigger {
    pub kind: EventKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
}
