//! What tells variants apart: their titles, and the values in which they are not all alike.

use std::collections::HashSet;

use timewright_sim::feedback::TrackKind;
use timewright_sim::take::{Letter, Variant, Variants};
use timewright_sim::tuning::{Difference, Family, Key, Stack, Tuning, Value, differences};

use super::describe;

/// One of the tunings that are compared, in the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Baseline,
    /// The take's own tuning, while it has no variants.
    Only,
    Variant(Letter),
}

impl Side {
    pub const MOST: usize = Letter::ALL.len() + 1;

    pub fn played(variants: &Variants) -> Self {
        variants.played().map_or(Self::Only, Self::Variant)
    }

    /// `None` for the one that is played, whose tuning is the take's own.
    pub fn set_aside<'a>(self, variants: &'a Variants, baseline: &'a Variant) -> Option<&'a Variant> {
        match self {
            Self::Baseline => Some(baseline),
            Self::Only => None,
            Self::Variant(letter) => variants.get(letter),
        }
    }

    /// For the head of a narrow column.
    pub fn short(self) -> String {
        if self == Self::Baseline { "Base".into() } else { self.to_string() }
    }
}

impl std::fmt::Display for Side {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Baseline => f.write_str("Baseline"),
            Self::Only => f.write_str("Now"),
            Self::Variant(letter) => letter.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    pub side: Side,
    /// May be empty.
    pub name: String,
}

impl Title {
    /// In order.
    pub fn all(variants: &Variants, has_baseline: bool) -> Vec<Self> {
        let own = |letter| {
            if variants.played().is_some() { Self::of(letter, variants) } else { Self::plain(Side::Only) }
        };
        has_baseline
            .then(|| Self::plain(Side::Baseline))
            .into_iter()
            .chain(variants.letters().map(own))
            .collect()
    }

    pub fn played(variants: &Variants) -> Self {
        variants.played().map_or(Self::plain(Side::Only), |letter| Self::of(letter, variants))
    }

    pub fn of(letter: Letter, variants: &Variants) -> Self {
        Self { side: Side::Variant(letter), name: variants.name(letter).into() }
    }

    pub fn plain(side: Side) -> Self {
        Self { side, name: String::new() }
    }
}

impl std::fmt::Display for Title {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.name.trim() {
            "" => write!(f, "{}", self.side),
            name => write!(f, "{}: {name}", self.side),
        }
    }
}

/// One row of the table of variants.
pub struct Distinction {
    /// As in "hit_heavy duration".
    pub label: String,
    /// One for each tuning.
    pub texts: Vec<String>,
    /// Where it is one value that all of them have: its key, and each one's.
    pub values: Option<(Key, Vec<Value>)>,
}

impl Distinction {
    pub fn between(tunings: &[&Tuning]) -> Vec<Self> {
        let found: Vec<_> = tunings.iter().skip(1).flat_map(|other| differences(tunings[0], other)).collect();
        let wholes: Vec<_> = found.iter().filter(|own| is_whole(own)).map(|own| &own.key).collect();
        // Where one lacks an entry or has other tracks, a value inside it would not be the same value in all.
        let is_inside = |key: &Key| wholes.iter().any(|&whole| key != whole && key.is_within(whole));
        let mut seen = HashSet::new();
        let keys = found.iter().filter(|own| !is_inside(&own.key) && seen.insert(&own.key));
        let mut rows: Vec<_> =
            keys.flat_map(|own| Self::rows(&own.key, wholes.contains(&&own.key), tunings)).collect();
        // A label has room for few. What only the first has, as a baseline does, tells none of the others apart.
        rows.sort_by_cached_key(|row| std::cmp::Reverse(row.texts[1..].iter().collect::<HashSet<_>>().len()));
        rows
    }

    fn rows(key: &Key, is_whole: bool, tunings: &[&Tuning]) -> Vec<Self> {
        let values: Vec<_> = tunings.iter().map(|tuning| tuning.value_at(key).unwrap_or_default()).collect();
        let stack = Family::containing(key).filter(|own| is_whole && own.0 == Family::Stack);
        let tracks = stack.filter(|own| own.2.iter().all(|part| part == "tracks"));
        let tracks = tracks.map(|(_, name, _)| track_rows(name, tunings)).unwrap_or_default();
        if !tracks.is_empty() {
            return tracks;
        }
        let texts = values.iter().map(|value| describe::value_at(key, value)).collect();
        let texts = told_apart(texts, &values);
        vec![Self {
            label: describe::key(key, tunings[0]),
            texts,
            values: (!is_whole).then(|| (key.clone(), values)),
        }]
    }

    /// A line for each, with the value that the tuning at `index` has.
    pub fn lines(all: &[Self], index: usize) -> Vec<String> {
        all.iter().map(|own| format!("{} {}", own.label, own.texts[index])).collect()
    }
}

/// An entry that only some have, or a stack's list of tracks.
fn is_whole(found: &Difference) -> bool {
    found.is_one_sided
        || matches!(Family::containing(&found.key), Some((Family::Stack, _, [part])) if part == "tracks")
}

/// Other values that read alike, such as two drawn curves, get a number each.
fn told_apart(texts: Vec<String>, values: &[Value]) -> Vec<String> {
    let numbered = |(place, text): (usize, &String)| {
        let mut alike = Vec::new();
        for (_, value) in texts.iter().zip(values).filter(|(own, _)| *own == text) {
            alike.extend((!alike.contains(&value)).then_some(value));
        }
        match alike.iter().position(|&own| *own == values[place]).filter(|_| alike.len() > 1) {
            Some(nth) => format!("{text} ({})", nth + 1),
            None => text.clone(),
        }
    };
    texts.iter().enumerate().map(numbered).collect()
}

/// A row for each track of the stack in which they are not all alike: the first zoom, the second zoom, and so on.
fn track_rows(stack: &str, tunings: &[&Tuning]) -> Vec<Distinction> {
    let key = Family::Stack.key().join(stack);
    let stacks: Vec<_> = tunings.iter().map(|tuning| tuning.value_at(&key).unwrap_or_default()).collect();
    let mut rows = Vec::new();
    for &kind in TrackKind::ALL {
        let nth_of = |stack: &Value, nth| {
            let tracks = stack["tracks"].as_array().into_iter().flatten();
            tracks
                .filter(|track| describe::track_kind(track) == Some(kind))
                .nth(nth)
                .cloned()
                .unwrap_or_default()
        };
        let all = (0..).map(|nth| stacks.iter().map(|stack| nth_of(stack, nth)).collect::<Vec<_>>());
        for tracks in all.take_while(|tracks| !tracks.iter().all(Value::is_null)) {
            let gist =
                |track: &Value| if track.is_null() { "none".into() } else { describe::track(kind, track).0 };
            rows.extend(tracks.iter().any(|track| *track != tracks[0]).then(|| Distinction {
                label: format!("{} {}", describe::key(&key, tunings[0]), describe::track_noun(kind)),
                texts: told_apart(tracks.iter().map(gist).collect(), &tracks),
                values: None,
            }));
        }
    }
    // With three or more, those that have the stack may differ in when it starts, too.
    for field in
        Stack::fields().iter().filter(|field| field.key != "tracks" && !rows.is_empty()).collect::<Vec<_>>()
    {
        let mut own = stacks.iter().filter(|stack| !stack.is_null()).map(|stack| &stack[field.key]);
        if stacks.iter().any(Value::is_null)
            && own.next().is_some_and(|first| own.any(|other| other != first))
        {
            rows.extend(Distinction::rows(&key.join(field.key), true, tunings));
        }
    }
    rows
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
        assert_eq!(crate::words::at_most(3, lines[1].clone())[2], "and 3 more");
    }

    #[test]
    fn tracks_are_set_side_by_side_by_their_kind_and_no_two_variants_read_alike() {
        let stack = |tracks: &str| format!("feedback.big_hit.tracks = [{tracks}]");
        let texts = [
            stack("{ kind = 'zoom', amount = 0.2 }"),
            stack("{ kind = 'zoom', amount = 0.2, rise = '2f' }"),
            stack("{ kind = 'kick' }, { kind = 'zoom', amount = 0.5 }"),
            String::new(),
        ];
        let tunings = texts.map(|text| Tuning::from_toml(&text).unwrap());
        let all = Distinction::between(&tunings.each_ref());
        let rows: Vec<_> =
            all.iter().map(|row| format!("{}: {}", row.label, row.texts.join(" | "))).collect();
        assert_eq!(
            rows,
            [
                "big hit zoom: 0.2 for 12 f (1) | 0.2 for 12 f (2) | 0.5 for 12 f | none",
                "big hit kick: none | none | 1 for 12 f | none"
            ]
        );
    }
}
