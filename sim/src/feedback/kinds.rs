//! Every kind of track, declared once.

use serde_json::json;

use crate::tuning::{Edit, Family, Field, Group, Key, Shape, Tuning, Value, fraction, number};

keywords! {
    /// Who plays a kind of track.
    Presenter {
        Time = "Time",
        Camera = "Camera",
        Screen = "Screen",
        Bodies = "Bodies",
        World = "World",
        Sound = "Sound",
        Gamepad = "Gamepad",
    }
}

/// A group of values that a kind of track reads, or else something that it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Effect,
    Sample,
    Amount,
    Length,
    Envelope,
    Tremor,
    Falloff,
    Who,
    Size,
    Color,
    Motor,
    /// It changes the brightness or the colour of much of the picture.
    Flashes,
    /// It is light that a stack can make as large as the picture.
    Glows,
    /// A stack's takes the place of the built-in one.
    Replaces,
}

struct Declaration {
    help: &'static str,
    title: &'static str,
    presenter: Presenter,
    traits: &'static [Trait],
    /// What a slider covers, and the unit. With none, the amount is a share.
    amount: &'static [(f64, f64, &'static str)],
    starter: fn() -> Value,
}

macro_rules! track_kinds {
    ($(#[doc = $help:literal] $kind:ident = $word:literal, $title:literal, $presenter:ident, [$($has:ident),*],
        $(($from:expr, $to:expr, $unit:literal),)? { $($key:ident: $value:literal),* };)+) => {
        keywords! { TrackKind { $($kind = $word,)+ } }

        const DECLARATIONS: &[Declaration] = &[$(Declaration {
            help: $help,
            title: $title,
            presenter: Presenter::$presenter,
            traits: &[$(Trait::$has),*],
            amount: &[$(($from, $to, $unit))?],
            starter: || json!({ $(stringify!($key): $value,)* "kind": $word }),
        }),+];
    };
}

// Its help; its word, title, presenter, traits and amount; and values with which a new one already looks useful.
track_kinds! {
    /// Fires an effect: a slow motion, or a further freeze. It is the only kind that changes the fight.
    Time = "time", "Time effect", Time, [Effect],
        { effect: "slow_motion" };
    /// The camera shakes along the blow, across it, or any way.
    Shake = "shake", "Shake", Camera, [Amount, Length, Envelope, Tremor, Falloff], (0.0, 2.0, ""),
        { amount: 1.0, duration: "18f", ease: "OutQuad" };
    /// The camera lurches along the blow, or against it.
    Kick = "kick", "Kick", Camera, [Amount, Length, Envelope, Falloff], (-0.6, 0.6, "tiles"),
        { amount: 0.35, duration: "14f", ease: "OutQuad" };
    /// A punch-in. At 1 the picture is twice as large.
    Zoom = "zoom", "Zoom", Camera, [Amount, Length, Envelope, Falloff], (-0.3, 1.0, ""),
        { amount: 0.25, rise: "3f", hold: "6f", duration: "26f", ease: "InOutSine" };
    /// The camera tips to its side.
    Roll = "roll", "Roll", Camera, [Amount, Length, Envelope, Falloff], (-15.0, 15.0, "°"),
        { amount: 4.0, rise: "2f", hold: "4f", duration: "22f", ease: "InOutSine" };
    /// The camera turns toward the victim. At 1 it looks right at it.
    Turn = "turn", "Turn", Camera, [Amount, Length, Envelope, Falloff],
        { amount: 0.7, rise: "5f", hold: "10f", duration: "36f", ease: "InOutSine" };
    /// The whole picture flashes.
    ScreenFlash = "screen_flash", "Flash", Screen, [Amount, Length, Envelope, Color, Flashes],
        { amount: 0.6, duration: "8f", ease: "OutQuad" };
    /// The edges of the picture darken, or take a colour.
    Vignette = "vignette", "Vignette", Screen, [Amount, Length, Envelope, Color, Flashes],
        { amount: 0.85, rise: "2f", hold: "8f", duration: "30f", ease: "InOutSine" };
    /// The picture goes gray.
    Drain = "drain", "Colour drain", Screen, [Amount, Length, Envelope, Flashes],
        { amount: 0.9, rise: "0f", hold: "10f", duration: "30f", ease: "InOutSine" };
    /// Red and blue part, away from the blow.
    Chromatic = "chromatic", "Chromatic split", Screen, [Amount, Length, Envelope, Flashes],
        { amount: 0.6, duration: "16f", ease: "OutQuad" };
    /// The picture streaks toward the blow.
    RadialBlur = "radial_blur", "Radial blur", Screen, [Amount, Length, Envelope, Flashes],
        { amount: 0.6, duration: "14f", ease: "OutQuad" };
    /// Black bars close in from above and below.
    Letterbox = "letterbox", "Letterbox", Screen, [Amount, Length, Envelope],
        { amount: 1.0, rise: "10f", hold: "35f", duration: "60f", ease: "InOutSine" };
    /// A few frames of ink on paper, with speed lines.
    ImpactFrame = "impact_frame", "Impact frame", Screen, [Amount, Length, Envelope, Color, Flashes],
        { duration: "3f", hold: "3f" };
    /// The victim, or the attacker, takes a colour.
    BodyFlash = "body_flash", "Body flash", Bodies, [Amount, Length, Envelope, Who, Color, Flashes, Replaces],
        { amount: 1.0, rise: "0f", hold: "6f", duration: "14f", ease: "InOutSine", color: "#ff3b30" };
    /// The victim, or the attacker, trembles.
    BodyShake = "body_shake", "Body shake", Bodies, [Amount, Length, Envelope, Tremor, Who], (0.0, 0.3, "tiles"),
        { amount: 0.12, duration: "18f", ease: "OutQuad", direction: "across" };
    /// A figure goes flat and wide, or below 0, tall and thin.
    Squash = "squash", "Squash", Bodies, [Amount, Length, Envelope, Who], (-0.6, 0.6, ""),
        { amount: 0.3, hold: "6f", duration: "24f", ease: "OutBack" };
    /// A figure leaves copies of itself behind.
    AfterImages = "after_images", "After-images", Bodies, [Amount, Length, Envelope, Who, Color, Glows],
        { amount: 1.0, rise: "0f", hold: "18f", duration: "30f", ease: "InOutSine", who: "attacker" };
    /// Sparks fly from the blow.
    Sparks = "sparks", "Sparks", World, [Amount, Length, Size, Color, Glows], (0.0, 2.0, ""),
        { amount: 1.5, size: 1.3, duration: "20f", color: "#7fe3f0", clock: "world" };
    /// A ring spreads along the floor.
    Ring = "ring", "Shock ring", World, [Amount, Length, Envelope, Who, Size, Color, Glows], (0.0, 2.0, ""),
        { amount: 1.0, duration: "24f", ease: "OutQuad", size: 2 };
    /// Puffs roll out along the floor.
    Dust = "dust", "Dust", World, [Amount, Length, Who, Size, Color], (0.0, 2.0, ""),
        { duration: "36f", clock: "world" };
    /// Drops fly along the blow.
    Blood = "blood", "Blood", World, [Amount, Length, Color], (0.0, 2.0, ""),
        { amount: 1.5, duration: "18f", clock: "world" };
    /// A flare lights what is near the blow.
    Light = "light", "Light", World, [Amount, Length, Envelope, Size, Color, Flashes], (0.0, 2.0, ""),
        { amount: 1.0, duration: "14f", ease: "OutQuad", size: 1.6 };
    /// The arc of the player's blade. Its duration is how long it outlasts the active frames.
    Trail = "trail", "Trail", World, [Amount, Length, Color, Glows, Replaces], (0.0, 2.0, ""),
        { duration: "16f", color: "#ff8f3e" };
    /// The damage rises from the victim.
    Number = "number", "Damage number", World, [Amount, Length, Size, Color, Replaces],
        { size: 1.8, duration: "45f", color: "#ffe066" };
    /// A layer of sound. Its amount is its volume.
    Sound = "sound", "Sound", Sound, [Amount, Sample], (0.0, 2.0, ""),
        { sound: "thump" };
    /// All other sound gets quieter: by 24 dB at 1.
    Duck = "duck", "Ducking", Sound, [Amount, Length, Envelope],
        { amount: 0.5, rise: "0f", hold: "12f", duration: "36f", ease: "InOutSine" };
    /// All other sound is muffled.
    LowPass = "low_pass", "Low-pass", Sound, [Amount, Length, Envelope],
        { amount: 0.8, rise: "0f", hold: "12f", duration: "40f", ease: "InOutSine" };
    /// The gamepad's low motor, its high one, or both.
    Rumble = "rumble", "Rumble", Gamepad, [Amount, Length, Envelope, Falloff, Motor],
        { amount: 1.0, duration: "18f", ease: "OutQuad", motor: "low" };
}

impl TrackKind {
    fn declaration(self) -> &'static Declaration {
        &DECLARATIONS[self as usize]
    }

    pub fn title(self) -> &'static str {
        self.declaration().title
    }

    pub fn help(self) -> &'static str {
        self.declaration().help.trim_start()
    }

    pub fn presenter(self) -> Presenter {
        self.declaration().presenter
    }

    pub fn has(self, wanted: Trait) -> bool {
        self.declaration().traits.contains(&wanted)
    }

    /// Whether a track of this kind reads the value.
    pub fn uses(self, field: &Field) -> bool {
        if let Group::Track(needed) = field.group { self.has(needed) } else { true }
    }

    pub fn amount_shape(self) -> Shape {
        let own = self.declaration().amount.first();
        own.map_or_else(fraction, |&(from, to, unit)| number(-100.0, 100.0, (from, to), unit))
    }

    pub fn starter(self) -> Value {
        (self.declaration().starter)()
    }

    /// The edits that put a new track at `key`, with the effect that it fires if the tuning lacks that.
    pub fn edits_to_add(self, key: Key, tuning: &Tuning) -> Vec<Edit> {
        let value = self.starter();
        let lacking = value["effect"].as_str().filter(|name| tuning.find(Family::Effect, name).is_err());
        let effect = lacking.map(|name| Edit {
            key: Family::Effect.key().join(name),
            value: json!({ "layer": "story", "scale": 0.25, "duration": "1s", "blend_out": "0.4s", "ease_out": "InQuad" }),
        });
        effect.into_iter().chain([Edit { key, value }]).collect()
    }
}
