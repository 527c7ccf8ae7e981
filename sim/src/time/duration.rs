//! Lengths of time as designers write them: `"1.5s"`, `"150ms"`, `"9f"`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Flicks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Seconds,
    Milliseconds,
    Frames,
}

impl Unit {
    pub const ALL: [Self; 3] = [Self::Seconds, Self::Milliseconds, Self::Frames];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Seconds => "s",
            Self::Milliseconds => "ms",
            Self::Frames => "f",
        }
    }

    pub const fn length(self) -> Flicks {
        match self {
            Self::Seconds => Flicks::SECOND,
            Self::Milliseconds => Flicks(Flicks::SECOND.0 / 1000),
            Self::Frames => Flicks::FRAME,
        }
    }

    fn named(word: &str) -> Option<Self> {
        match word {
            "" | "s" | "sec" | "secs" | "second" | "seconds" => Some(Self::Seconds),
            "ms" | "millisecond" | "milliseconds" => Some(Self::Milliseconds),
            "f" | "frame" | "frames" => Some(Self::Frames),
            _ => None,
        }
    }
}

/// A length of time that remembers the amount and unit it was written in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Duration {
    amount: f64,
    unit: Unit,
    /// Every step of the fight reads it.
    flicks: Flicks,
}

impl Duration {
    pub const ZERO: Self = Self::seconds(0.0);

    const fn new(amount: f64, unit: Unit) -> Self {
        Self { amount, unit, flicks: unit.length().times(amount) }
    }

    pub const fn seconds(amount: f64) -> Self {
        Self::new(amount, Unit::Seconds)
    }

    pub const fn frames(amount: f64) -> Self {
        Self::new(amount, Unit::Frames)
    }

    pub fn flicks(self) -> Flicks {
        self.flicks
    }

    pub fn amount(self) -> f64 {
        self.amount
    }

    pub fn unit(self) -> Unit {
        self.unit
    }
}

impl FromStr for Duration {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let number = lower.trim_end_matches(char::is_alphabetic);
        if number.contains(',') {
            return Err(format!("`{text}` has a comma; write decimals with a point, as in 0.5s"));
        }
        let amount = number.trim().parse::<f64>().ok().filter(|amount| amount.is_finite());
        let (Some(amount), Some(unit)) = (amount, Unit::named(&lower[number.len()..])) else {
            return Err(format!("`{text}` is not a duration such as 1.5s, 150ms or 9f"));
        };
        let duration = Self::new(amount.abs(), unit);
        if amount < 0.0 {
            Err(format!("`{text}` is negative"))
        } else if duration.flicks() > Flicks::LIMIT {
            Err(format!("`{text}` is past the limit of 4 hours"))
        } else {
            Ok(duration)
        }
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit.symbol())
    }
}

/// How long a request lasts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Lifetime {
    For(Duration),
    Forever,
}

impl Lifetime {
    pub fn flicks(self) -> Option<Flicks> {
        match self {
            Self::For(duration) => Some(duration.flicks()),
            Self::Forever => None,
        }
    }
}

impl FromStr for Lifetime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("forever") {
            Ok(Self::Forever)
        } else {
            text.parse().map(Self::For)
        }
    }
}

impl fmt::Display for Lifetime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::For(duration) => duration.fmt(f),
            Self::Forever => f.write_str("forever"),
        }
    }
}

stored_as_text!(Duration, Lifetime);
