//! Takes that a release has stored. Every later one must open them whole, and replay them alike.

use ciborium::{Value as Cbor, cbor};
use serde_json::Value;
use timewright_sim::take::Take;

use super::command_line::Folder;

fn unpacked(bytes: &[u8]) -> Cbor {
    ciborium::from_reader(flate2::read::GzDecoder::new(&bytes[12..])).unwrap()
}

/// The variant that was set aside is now one of a lineup.
fn migrated((key, value): &(Cbor, Cbor)) -> Option<(Cbor, Cbor)> {
    if key.as_text() != Some("aside") {
        return Some((key.clone(), value.clone()));
    }
    let is_a = value.as_map()?.contains(&("is_a".into(), true.into()));
    let (played, other) = if is_a { ("B", "A") } else { ("A", "B") };
    Some(("lineup".into(), cbor!({ "played" => played, "others" => { other => value } }).unwrap()))
}

/// A later format may add keys, and must keep all that was there.
fn holds(kept: &Cbor, stored: &Cbor) -> bool {
    match (kept, stored) {
        (Cbor::Map(kept), Cbor::Map(stored)) => stored
            .iter()
            .filter_map(migrated)
            .all(|(key, value)| kept.iter().any(|entry| entry.0 == key && holds(&entry.1, &value))),
        (Cbor::Array(kept), Cbor::Array(stored)) => {
            kept.len() == stored.len() && kept.iter().zip(stored).all(|(kept, stored)| holds(kept, stored))
        }
        _ => kept == stored,
    }
}

#[test]
fn the_sample_takes_open_whole_and_replay_to_their_events() {
    let (samples, folder) =
        (std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples"), Folder::new());
    let since_format_1 = &["wave_cleared", "evade"][..];
    for (name, added_kinds) in ["review", "time_machine", "crossing"]
        .map(|name| (name, since_format_1))
        .into_iter()
        .chain(["brief", "specials", "boss"].map(|name| (name, &[][..])))
    {
        let stored = std::fs::read(samples.join(name).with_extension("take")).unwrap();
        assert!(
            holds(&unpacked(&Take::from_bytes(&stored).unwrap().to_bytes().unwrap()), &unpacked(&stored)),
            "{name}"
        );
        folder.write("sample.take", stored);
        let expected = std::fs::read_to_string(samples.join(name).with_extension("jsonl")).unwrap();
        let expected: Value =
            expected.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
        let mut events = folder.json("run sample.take")["events"].take();
        // The list of events may grow.
        events.as_array_mut().unwrap().retain(|event| !added_kinds.iter().any(|kind| event["kind"] == *kind));
        assert!(events == expected && folder.json("check sample.take")["replays"] == true, "{name}");
    }
}
