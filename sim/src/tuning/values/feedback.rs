use super::{Clock, Conditions, Trigger, frames, maybe, number, tiles};
use crate::feedback::{TrackKind, Trait};
use crate::time::{Duration, Ease};
use crate::tuning::{Color, Family, Group, Name, Shape, Timebase};
use crate::world::EventKind;

section! {
    Stack {
        /// The event that starts it, for example `"hit"` or `"hit heavy"`.
        on: Trigger = Trigger::any(EventKind::Hit) => Shape::Trigger, group(Group::When);
        /// What else must hold for it to start.
        when: Option<Conditions> = None
            => Shape::Table(Conditions::fields()).optional(), group(Group::When), title("Only when");
        /// It plays that stack's tracks too, so that several moves can share them.
        like: Option<Name> = None => maybe(Family::Stack), group(Group::When), title("Shares");
        /// When off, it does not start.
        enabled: bool = true => Shape::Toggle, group(Group::When);
        /// What it plays. Only a track of kind `time` can change the fight.
        tracks: Vec<Track> = Vec::new() => Shape::List(Track::fields);
    }
}

impl Stack {
    pub const MOST_TRACKS: usize = 64;
}

section! {
    Track {
        /// What it plays.
        kind: TrackKind = TrackKind::Shake => Shape::Choice(TrackKind::WORDS), group(Group::Header);
        /// The effect that a `time` track fires.
        effect: Option<Name> = None => maybe(Family::Effect), group(Group::Track(Trait::Effect));
        /// The sound that a `sound` track plays.
        sound: Option<Name> = None => maybe(Family::Sound), group(Group::Track(Trait::Sample));
        /// How strong it is at its peak, in its kind's own unit. A `time` track has its effect's values instead.
        amount: f64 = 1.0 => number(-100.0, 100.0, (0.0, 1.0), ""), group(Group::Track(Trait::Amount));
        /// How long after the event it starts.
        at: Duration = Duration::ZERO => Shape::duration(1.0), clock(Timebase::Chosen), title("Offset");
        /// How long it lasts, rise and hold included.
        duration: Duration = frames(12.0)
            => Shape::duration(2.0), clock(Timebase::Chosen), group(Group::Track(Trait::Length));
        /// Otherwise its kind's own colour.
        color: Option<Color> = None => Shape::Color.optional(), group(Group::Track(Trait::Color));
        /// Whose body it is about.
        who: Party = Party::Victim => Shape::Choice(Party::WORDS), group(Group::Track(Trait::Who));
        /// How far it spreads: the radius of a ring or of dust in tiles, and otherwise a factor.
        size: f64 = 1.0 => number(0.01, 100.0, (0.2, 4.0), ""), group(Group::Track(Trait::Size));
        /// It shakes `along` the blow, `across` it, or `any` way.
        direction: Bearing = Bearing::Along => Shape::Choice(Bearing::WORDS), group(Group::Track(Trait::Tremor));
        /// Shakes in a second.
        frequency: f64 = 18.0 => number(0.1, 60.0, (2.0, 30.0), "Hz"), group(Group::Track(Trait::Tremor));
        /// An event this far from the player is felt half as much.
        falloff: Option<f64> = None => tiles(1000.0, 12.0).optional(), group(Group::Track(Trait::Falloff));
        /// Multiplies the sound's own speed, and so its pitch.
        pitch: f64 = 1.0 => number(0.1, 8.0, (0.5, 2.0), "×"), group(Group::Track(Trait::Sample));
        /// Adds to how much the pitch differs from one playing to the next.
        variety: f64 = 0.0 => number(0.0, 0.4, (0.0, 0.4), ""), group(Group::Track(Trait::Sample));
        /// The gamepad's `low` motor thuds, and its `high` one buzzes.
        motor: Motor = Motor::Both => Shape::Choice(Motor::WORDS), group(Group::Track(Trait::Motor));
        /// Time from nothing to its amount.
        rise: Duration = Duration::ZERO
            => Shape::duration(1.0), clock(Timebase::Chosen), group(Group::Track(Trait::Envelope));
        /// Time at its full amount, after the rise.
        hold: Duration = Duration::ZERO
            => Shape::duration(1.0), clock(Timebase::Chosen), group(Group::Track(Trait::Envelope));
        /// The shape of the fall, which takes the rest of the duration: amount × (1 − ease).
        ease: Ease = Ease::LINEAR => Shape::Ease, group(Group::Track(Trait::Envelope)), title("Fall");
        /// A drawn curve of the share of the amount over the duration, in place of rise, hold and fall.
        envelope: Option<Ease> = None
            => Shape::Ease.optional(), group(Group::Track(Trait::Envelope)), title("Drawn envelope");
        /// On `real` it carries on through a freeze. On `world` it slows with the fight.
        clock: Clock = Clock::Real => Shape::Choice(Clock::WORDS);
        /// Its amount or its length follows the damage, or the victim's flesh.
        follows: Option<Follows> = None => Shape::Table(Follows::fields()).optional();
        /// It does not play.
        mute: bool = false => Shape::Toggle, group(Group::Header);
        /// While any track is soloed, only soloed tracks play. Only a `time` track's solo silences `time` tracks.
        solo: bool = false => Shape::Toggle, group(Group::Header);
    }
}

keywords! {
    Party {
        Victim = "victim",
        Attacker = "attacker",
    }
}

keywords! {
    Bearing {
        Along = "along",
        Across = "across",
        Any = "any",
    }
}

keywords! {
    Motor {
        Both = "both",
        Low = "low",
        High = "high",
    }
}

section! {
    Follows {
        /// The blow's `damage`, or the victim's `flesh`, which is its resistance.
        by: Measure = Measure::Damage => Shape::Choice(Measure::WORDS);
        /// What is multiplied. A `time` track's amount is the depth of its effect.
        scales: Scaled = Scaled::Amount => Shape::Choice(Scaled::WORDS);
        /// At this figure and below, the factor is `least`.
        from: f64 = 0.0 => number(0.0, 1_000_000.0, (0.0, 100.0), "");
        /// At this figure and above, the factor is `most`.
        to: f64 = 50.0 => number(0.0, 1_000_000.0, (0.0, 100.0), "");
        /// The factor at `from`.
        least: f64 = 0.5 => number(0.0, 100.0, (0.0, 3.0), "×");
        /// The factor at `to`.
        most: f64 = 1.5 => number(0.0, 100.0, (0.0, 3.0), "×");
        /// The curve between the two.
        ease: Ease = Ease::LINEAR => Shape::Ease, title("Curve");
    }
}

keywords! {
    Measure {
        Damage = "damage",
        Flesh = "flesh",
    }
}

keywords! {
    Scaled {
        Amount = "amount",
        Length = "length",
        Both = "both",
    }
}
