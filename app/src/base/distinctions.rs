//! What tells variants apart: their titles, and the values in which they are not all alike.

use timewright_sim::analysis::differences;
use timewright_sim::take::{Letter, Variants};
use timewright_sim::tuning::{Key, Tuning, Value};

use super::words;

#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    pub letter: Letter,
    /// May be empty.
    pub name: String,
}

impl Title {
    /// One for each variant, in order.
    pub fn all(variants: &Variants) -> Vec<Self> {
        variants.letters().map(|letter| Self { letter, name: variants.name(letter).into() }).collect()
    }

    pub fn plain(letter: Letter) -> Self {
        Self { letter, name: String::new() }
    }
}

impl std::fmt::Display for Title {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.name.trim() {
            "" => write!(f, "{}", self.letter),
            name => write!(f, "{}: {name}", self.letter),
        }
    }
}

pub struct Distinction {
    pub key: Key,
    /// One for each tuning.
    pub values: Vec<Value>,
    /// It is an entry that not all of them have.
    pub is_partial: bool,
}

impl Distinction {
    pub fn between(tunings: &[&Tuning]) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for found in tunings.iter().skip(1).flat_map(|other| differences(tunings[0], other)) {
            if all.iter().all(|known| known.key != found.key) {
                let values = tunings.iter().map(|tuning| tuning.value_at(&found.key).unwrap_or_default());
                all.push(Self { values: values.collect(), key: found.key, is_partial: found.is_one_sided });
            }
        }
        all
    }

    /// A line for each, with the value that the tuning at `index` has.
    pub fn lines(all: &[Self], index: usize) -> Vec<String> {
        let line =
            |own: &Self| format!("{} {}", words::short_key(&own.key), words::value(&own.values[index]));
        all.iter().map(line).collect()
    }

    /// For tables and lists, which fit no cell: how each later tuning's differs from the first one's.
    pub fn inner_changes(&self, titles: &[Title]) -> Vec<String> {
        let later = self.values.iter().zip(titles).skip(1);
        let lines = later.flat_map(|(value, title)| {
            let whose = if titles.len() > 2 { format!("{}: ", title.letter) } else { String::new() };
            words::list_changes(&self.values[0], value).into_iter().map(move |line| format!("{whose}{line}"))
        });
        lines.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_difference_is_named_or_counted() {
        let changed = "player = { speed = 8, braking = 9, health = 50 }\neffects.hit_heavy.duration = '12f'";
        let [a, b, c] = ["", changed, "dodge.distance = 1"].map(|text| Tuning::from_toml(text).unwrap());
        let all = Distinction::between(&[&a, &b, &c]);
        let lines = [0, 1].map(|index| Distinction::lines(&all, index));
        assert!(lines[0].contains(&"hit_heavy duration 9 f".into()), "{lines:?}");
        assert!(lines[1].contains(&"hit_heavy duration 12 f".into()), "{lines:?}");
        assert_eq!(words::at_most(3, lines[1].clone())[2], "and 3 more");
    }
}
