//! What changed from one tuning to another. Every list of changes, on screen or in a file, comes from here.

use std::fmt;

use timewright_sim::tuning::{
    Difference, Family, Field, Key, Shape, Stack, Track, Tuning, Value, differences,
};

use super::describe;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Items of a list count as in the newer tuning, but for one that was removed.
    pub key: Key,
    /// As in "heavy hit". It is empty for a value of the top level.
    pub subject: String,
    /// As in "added a zoom, 0.25 for 26 f".
    pub gist: String,
    /// The rest of what was added.
    pub detail: Option<String>,
    /// The old value and the new, where one value took the place of another.
    pub values: Option<[Value; 2]>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.subject.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.subject, self.gist)
    }
}

pub fn changes(old: &Tuning, new: &Tuning) -> Vec<Change> {
    let mut list = List { old, new, changes: Vec::new() };
    let found = differences(old, new);
    let renames = renames(&found);
    for (place, Difference { key, a, b, .. }) in found.iter().enumerate() {
        match renames.iter().find(|pair| pair.contains(&place)) {
            Some(&[from, to]) if from == place => {
                let name = found[to].key.parts().last().map_or("", String::as_str);
                list.say(key, format!("renamed to {name}"), None);
            }
            Some(_) => {}
            None => list.compare(key, a, b),
        }
    }
    list.changes
}

/// The places of each entry that is gone, and of a new one of its family with the very same values.
fn renames(found: &[Difference]) -> Vec<[usize; 2]> {
    let entries = || found.iter().enumerate().filter(|(_, own)| own.is_one_sided);
    let family =
        |own: &Difference| Family::containing(&own.key).filter(|own| own.2.is_empty()).map(|own| own.0);
    let mut added: Vec<_> = entries().filter(|(_, own)| own.a.is_null() && family(own).is_some()).collect();
    let renamed = entries().filter_map(|(from, gone)| {
        let twin = added.iter().position(|(_, own)| family(own) == family(gone) && own.b == gone.a)?;
        Some([from, added.remove(twin).0])
    });
    renamed.collect()
}

/// For each of the newer items, the older one that it is: an equal one, or else the next of its kind.
fn counterparts(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let mut free: Vec<_> = (0..old.len()).collect();
    let mut found = vec![None; new.len()];
    for is_it in [Value::eq, is_same_kind] {
        for (item, slot) in new.iter().zip(&mut found).filter(|(_, slot)| slot.is_none()) {
            *slot = free.iter().position(|&place| is_it(&old[place], item)).map(|nth| free.remove(nth));
        }
    }
    found
}

/// What the older tree holds for the value at `key` of the newer one. `None` inside something that was added.
pub fn older_value<'a, 'b>(key: &Key, old: &'a Value, new: &'b Value) -> Option<&'a Value> {
    let inside = |(old, new): (&'a Value, &'b Value), part: &String| match (old, new) {
        (Value::Array(old), Value::Array(new)) => {
            let place: usize = part.parse().ok()?;
            Some((&old[(*counterparts(old, new).get(place)?)?], &new[place]))
        }
        _ => Some((old.get(part)?, new.get(part)?)),
    };
    key.parts().iter().try_fold((old, new), inside).map(|(old, _)| old)
}

/// A track says its kind. A cue or an action is told by which of its values it gives.
fn is_same_kind(a: &Value, b: &Value) -> bool {
    match describe::track_kind(a) {
        Some(kind) => describe::track_kind(b) == Some(kind),
        None => a.as_object().into_iter().flatten().all(|(key, own)| own.is_null() == b[key].is_null()),
    }
}

struct List<'a> {
    old: &'a Tuning,
    new: &'a Tuning,
    changes: Vec<Change>,
}

impl List<'_> {
    fn say(&mut self, key: &Key, gist: String, detail: Option<String>) {
        let (subject, _) = describe::subject_and_part(key, self.new);
        self.changes.push(Change { key: key.clone(), subject, gist, detail, values: None });
    }

    fn compare(&mut self, key: &Key, old: &Value, new: &Value) {
        let entry = Family::containing(key).filter(|own| own.2.is_empty()).map(|own| own.0);
        match (Tuning::shape_at(key).as_ref().map(Shape::required), entry) {
            _ if old == new => {}
            (Some(Shape::Table(fields)), _) if old.is_object() && new.is_object() => {
                for field in *fields {
                    self.compare(&key.join(field.key), &old[field.key], &new[field.key]);
                }
            }
            (Some(Shape::Table(fields)), Some(family)) => match new {
                Value::Null => self.entry(key, (family, fields), old, "removed"),
                _ => self.entry(key, (family, fields), new, "added"),
            },
            (Some(Shape::List(fields)), _) => self.list(key, fields(), [old, new].map(items)),
            _ => self.value(key, old, new),
        }
    }

    fn value(&mut self, key: &Key, old: &Value, new: &Value) {
        let (subject, part) = describe::subject_and_part(key, self.new);
        let gist = match [old, new].map(|own| describe::value_at(key, own)) {
            [from, to] if from == to => format!("{part} changed"),
            [from, to] => format!("{part} {from} → {to}"),
        };
        let values = Some([old.clone(), new.clone()]);
        self.changes.push(Change { key: key.clone(), subject, gist, detail: None, values });
    }

    fn entry(&mut self, key: &Key, (family, fields): (Family, &[Field]), entry: &Value, verb: &str) {
        let tracks = if family == Family::Stack { items(&entry["tracks"]) } else { &[] };
        if tracks.is_empty() {
            let gist = format!("{verb} this {}", family.noun());
            return self.say(key, gist, describe::settings(fields, entry, &[]));
        }
        // A designer adds a track, and the stack only comes with it.
        let trigger = format!("on {}", describe::value_at(&key.join("on"), &entry["on"]));
        let rest = describe::settings(Stack::fields(), entry, &["on", "tracks"]);
        for (index, track) in tracks.iter().enumerate() {
            let (gist, own) = item(Track::fields(), track, "track");
            let detail: Vec<_> = [Some(trigger.clone()), rest.clone(), own].into_iter().flatten().collect();
            self.say(&key.join("tracks").join(index), format!("{verb} {gist}"), Some(detail.join(", ")));
        }
    }

    fn list(&mut self, key: &Key, fields: &[Field], [old, new]: [&[Value]; 2]) {
        let noun = if key.parts() == ["cue"] { "a cue" } else { "an action" };
        let pairs = counterparts(old, new);
        let gone = old.iter().enumerate().filter(|(place, _)| !pairs.contains(&Some(*place)));
        for (place, own) in gone {
            let (gist, detail) = item(fields, own, noun);
            let (subject, _) = describe::subject_and_part(&key.join(place), self.old);
            self.changes.push(Change {
                key: key.join(place),
                subject,
                gist: format!("removed {gist}"),
                detail,
                values: None,
            });
        }
        for (place, (own, counterpart)) in new.iter().zip(&pairs).enumerate() {
            match counterpart {
                Some(was) => self.compare(&key.join(place), &old[*was], own),
                None => {
                    let (gist, detail) = item(fields, own, noun);
                    self.say(&key.join(place), format!("added {gist}"), detail);
                }
            }
        }
        if !pairs.iter().flatten().is_sorted() {
            let (_, part) = describe::subject_and_part(key, self.new);
            self.say(key, format!("{part} in another order"), None);
        }
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// `noun` is for one that is no track.
fn item(fields: &[Field], item: &Value, noun: &str) -> (String, Option<String>) {
    match describe::track_kind(item) {
        Some(kind) => {
            let (gist, detail) = describe::track(kind, item);
            (format!("{}, {gist}", describe::one_track(kind)), detail)
        }
        None => (format!("{noun}, {}", describe::settings(fields, item, &[]).unwrap_or_default()), None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(old: &str, new: &str) -> Vec<String> {
        let [old, new] = [old, new].map(|text| Tuning::from_toml(text).unwrap());
        let line =
            |change: &Change| change.detail.iter().fold(change.to_string(), |all, own| all + " | " + own);
        changes(&old, &new).iter().map(line).collect()
    }

    fn stack(tracks: &str) -> String {
        format!("feedback.heavy_hit = {{ on = 'hit heavy', tracks = [{tracks}] }}")
    }

    const ZOOM: &str = "{ kind = 'zoom', amount = 0.25, duration = '26f', rise = '3f' }";

    #[test]
    fn a_track_is_added_removed_or_changed_wherever_it_stands_in_its_stack() {
        assert_eq!(
            said("", &stack(ZOOM)),
            ["heavy hit: added a zoom, 0.25 for 26 f | on hit heavy, rise 3 f"]
        );
        let old = stack(&format!("{{ kind = 'sound', sound = 'thump' }}, {ZOOM}"));
        let new = stack(&format!("{}, {{ kind = 'sparks', mute = true }}", ZOOM.replace("0.25", "0.4")));
        assert_eq!(
            said(&old, &new),
            [
                "heavy hit: removed a sound, thump",
                "heavy hit: zoom amount 0.25 → 0.4",
                "heavy hit: added sparks, 1 for 12 f | mute"
            ]
        );
    }

    #[test]
    fn entries_cues_curves_and_files_are_said_in_words() {
        let old = "effects.own.scale = 0.5\ncue = [{ at = '1s', tap = 'light' }]";
        let new = "effects.mine.scale = 0.5\neffects.slow = { scale = 0.2, duration = '3s' }\nseed = 8
            cue = [{ at = '0.5s', effect = 'slow' }, { at = '2s', tap = 'light' }]
            effects.bullet_time.ease_in = [{ time = 0, value = 0 }, { time = 1, value = 1 }]
            sounds.thump.file = 'C:\\secret\\bass.wav'";
        let said = said(old, new);
        for line in [
            "seed 7 → 8",
            "own: renamed to mine",
            "slow: added this effect | scale 0.2, duration 3 s",
            "thump: file none → bass.wav",
            "cue 0 (slow): added a cue, at 0.5 s, effect slow",
            "cue 1 (light): at 1 s → 2 s",
        ] {
            assert!(said.contains(&line.into()), "{line} is not in {said:#?}");
        }
        assert!(said.len() == 7 && said.iter().any(|line| line.ends_with("→ a drawn curve")), "{said:#?}");
    }
}
