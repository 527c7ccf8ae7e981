//! A string of buttons, each pressed as early as it can act.

use std::str::FromStr;

use timewright_sim::world::Button;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Combo(Vec<Button>);

impl Combo {
    pub const LONGEST: usize = 12;

    pub fn buttons(&self) -> &[Button] {
        &self.0
    }

    /// Its first `kept` buttons, and then another, if there is room.
    pub fn continued(&self, kept: usize, button: Option<Button>) -> Self {
        Self(self.0.iter().copied().take(kept).chain(button).take(Self::LONGEST).collect())
    }
}

impl FromStr for Combo {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = || Button::ALL.iter().copied().filter(|&button| button != Button::BulletTime);
        let button = |word: &str| {
            known().find(|button| button.word().eq_ignore_ascii_case(word)).ok_or_else(|| {
                let words: Vec<_> = known().map(Button::word).collect();
                format!("`{word}` is no button of a combo. They are: {}", words.join(", "))
            })
        };
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let buttons: Vec<_> = words.map(button).collect::<Result<_, _>>()?;
        if (1..=Self::LONGEST).contains(&buttons.len()) {
            Ok(Self(buttons))
        } else {
            Err(format!(
                "give from 1 to {} buttons with commas between them, not {}",
                Self::LONGEST,
                buttons.len()
            ))
        }
    }
}
