//! A string of buttons, each pressed as early as it can act.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::world::Button;

const HOLD: &str = ":hold";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Press {
    pub button: Button,
    /// Until its move is fully charged. Otherwise it is tapped.
    pub is_held: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Press>")]
pub struct Combo(Vec<Press>);

impl Combo {
    pub const LONGEST: usize = 12;

    pub fn presses(&self) -> &[Press] {
        &self.0
    }

    /// Its first `kept` presses, and then a tap, if there is room.
    pub fn continued(&self, kept: usize, button: Option<Button>) -> Self {
        let tap = button.map(|button| Press { button, is_held: false });
        Self(self.0.iter().copied().take(kept).chain(tap).take(Self::LONGEST).collect())
    }

    pub fn holding(mut self, place: usize, is_held: bool) -> Self {
        self.0.get_mut(place).into_iter().for_each(|press| press.is_held = is_held);
        self
    }
}

impl TryFrom<Vec<Press>> for Combo {
    type Error = String;

    fn try_from(presses: Vec<Press>) -> Result<Self, String> {
        match presses.len() {
            0..=Self::LONGEST => Ok(Self(presses)),
            count => Err(format!("a combo has from 1 to {} buttons, not {count}", Self::LONGEST)),
        }
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.button.word().replace('_', " "), if self.is_held { " (held)" } else { "" })
    }
}

impl FromStr for Combo {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = || Button::ALL.iter().copied().filter(|&button| button != Button::BulletTime);
        let press = |word: &str| {
            let bare = word.strip_suffix(HOLD);
            let button = known().find(|button| button.word() == bare.unwrap_or(word));
            button.map(|button| Press { button, is_held: bare.is_some() }).ok_or_else(|| {
                let words: Vec<_> = known().map(Button::word).collect();
                format!("`{word}` is no button of a combo. They are: {}", words.join(", "))
            })
        };
        let text = text.to_lowercase();
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let presses: Vec<_> = words.map(press).collect::<Result<_, _>>()?;
        if presses.is_empty() {
            return Err(format!("give from 1 to {} buttons, with commas between them", Self::LONGEST));
        }
        presses.try_into()
    }
}
