//! What a tuning uses that an engine's export does not play.

use timewright_assets::{GODOT_GAPS, Gap, JSON_GAPS, Subject, UNITY_GAPS, UNREAL_GAPS};
use timewright_sim::feedback::TrackKind;
use timewright_sim::tuning::{Key, Tuning, Value};

use super::Engine;
use super::data::played;
use super::names::UNREAL_DROPS;
use super::unreal::FAMILIES;

const MOST_LISTED: usize = 8;

/// A line for each thing, with where the tuning uses it.
pub fn not_carried(engine: Engine, tuning: &Tuning) -> Vec<String> {
    let gaps = match engine {
        Engine::Godot => GODOT_GAPS,
        Engine::Unity => UNITY_GAPS,
        Engine::Unreal => UNREAL_GAPS,
        Engine::Json => JSON_GAPS,
    };
    let trees = [tuning, &Tuning::default()].map(Tuning::tree);
    let told = |gap: &Gap| line(gap.remark?, &uses(gap.of, tuning, &trees));
    let mut lines = Vec::from_iter(gaps.iter().filter_map(told));
    if engine == Engine::Unreal {
        let remark = "Unreal drops spaces, quotes and commas from a row's name, so rename these";
        lines.extend(line(remark, &renamed_by_unreal(&trees[0])));
    }
    lines
}

fn line(remark: &str, uses: &[String]) -> Option<String> {
    let (listed, rest) = uses.split_at(uses.len().min(MOST_LISTED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    (!uses.is_empty()).then(|| format!("{remark}: {}{more}.", listed.join(", ")))
}

fn uses(subject: Subject, tuning: &Tuning, [tree, defaults]: &[Value; 2]) -> Vec<String> {
    match subject {
        Subject::Keys(patterns) => {
            let mut entries = Vec::new();
            for (key, entry) in patterns.iter().flat_map(|pattern| expand(pattern, tree)) {
                let is_set =
                    key.find(tree).is_some_and(|own| !own.is_null() && Some(own) != key.find(defaults));
                if is_set && !entries.contains(&entry) {
                    entries.push(entry);
                }
            }
            entries.iter().map(Key::to_string).collect()
        }
        Subject::Tracks(kinds) => {
            let playing = played(tuning).into_iter().flat_map(|played| played.tracks);
            let playing: Vec<_> = playing.map(|track| track.kind).map(TrackKind::word).collect();
            kinds.iter().filter(|kind| playing.contains(kind)).map(ToString::to_string).collect()
        }
        Subject::Events(kinds) => {
            let stacks = tuning.feedback.iter().filter(|(_, stack)| stack.enabled);
            let following = stacks.filter(|(_, stack)| kinds.contains(&stack.on.kind.word()));
            following.map(|(name, _)| name.to_string()).collect()
        }
    }
}

/// Each key that fits the pattern, with the entry that it is in, or else itself.
fn expand(pattern: &str, tree: &Value) -> Vec<(Key, Key)> {
    let key = |parts: &str| Key::of(&Vec::from_iter(parts.split_terminator('.')));
    let Some((table, inside)) = pattern.split_once('*') else { return vec![(key(pattern), key(pattern))] };
    let within =
        |entry: Key| (inside.split('.').skip(1).fold(entry.clone(), |key, part| key.join(part)), entry);
    entries(&key(table), tree).into_iter().map(within).collect()
}

fn entries(table: &Key, tree: &Value) -> Vec<Key> {
    match table.find(tree) {
        Some(Value::Object(named)) => named.keys().map(|name| table.join(name)).collect(),
        Some(Value::Array(items)) => (0..items.len()).map(|index| table.join(index)).collect(),
        _ => Vec::new(),
    }
}

/// A cell that names such a row no longer finds it.
fn renamed_by_unreal(tree: &Value) -> Vec<String> {
    let rows = FAMILIES.iter().flat_map(|(_, family)| entries(&family.key(), tree));
    let renamed = rows.filter(|key| key.parts().last().is_some_and(|name| name.contains(UNREAL_DROPS)));
    renamed.map(|key| key.to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(engine: Engine, text: &str) -> Vec<String> {
        not_carried(engine, &Tuning::from_toml(text).unwrap())
    }

    const PLAIN: &str = "impact = { sparks = false, blood = false, trail = false, numbers = false }\n";

    #[test]
    fn only_what_a_tuning_uses_is_told_and_nothing_of_the_arenas_own_fight() {
        let fight = "zombies.count = 3\nattacks.heavy.knockback = 3\ncue = [{ at = 1, tap = 'light' }]\n\
            feedback.off = { enabled = false, on = 'limit', tracks = [{ kind = 'dust' }] }\n\
            feedback.on.tracks = [{ kind = 'ring', mute = true }, { kind = 'zoom' }]";
        for engine in [Engine::Godot, Engine::Unity, Engine::Json] {
            assert_eq!(lines(engine, &format!("{PLAIN}{fight}")), [""; 0]);
        }
        let drawn =
            "These tracks start, and the game must draw them: sparks, blood, ring, light, trail, number.";
        assert_eq!(lines(Engine::Godot, ""), [drawn]);
    }

    #[test]
    fn each_engine_tells_its_own_gaps_and_where_they_are_used() {
        let text = format!(
            "{PLAIN}audio.half_distance = 2\ncue = [{{ at = 1, tap = 'light' }}, {{ after = 'hit', effect = 'a b' }}]\n\
             effects.'a b'.scale = 0\nqte.leap.launch = {{}}\nsounds.hit_heavy.pitch = 2\n\
             feedback.own = {{ on = 'limit', tracks = [{{ kind = 'drain' }}, {{ kind = 'duck' }}] }}"
        );
        let ends = |engine| {
            Vec::from_iter(
                lines(engine, &text).iter().map(|line| line.rsplit_once(": ").unwrap().1.to_owned()),
            )
        };
        assert_eq!(ends(Engine::Godot), ["duck.", "own.", "cue.1.", "qte.leap.", "audio.half_distance."]);
        assert_eq!(ends(Engine::Unity)[0], "drain, duck.");
        assert_eq!(
            ends(Engine::Unreal),
            ["cue.1.", "sound.", "audio, sounds.hit_heavy.", "effects.\"a b\"."]
        );
    }
}
