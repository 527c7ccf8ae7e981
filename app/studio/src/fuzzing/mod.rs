//! The parsers that this project wrote, as `./dev fuzz` drives them. What it has found is in `app/tests/fuzzed`.

mod godot;
mod media;

use std::path::{Path, PathBuf};

use timewright_files::maps;
use timewright_net::Said;
use timewright_sim::take::{Take, Timeline};
use timewright_sim::time::Tick;
use timewright_sim::tuning::Tuning;

use super::messages::{ToGuest, ToHost};
use super::testing::{Room, room, studio};

pub struct Parser {
    pub name: &'static str,
    /// Good inputs, to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Whether it took the input. If so, it has also been put to use.
    pub try_out: fn(&[u8]) -> bool,
}

pub const PARSERS: [Parser; 8] = [
    Parser { name: "tuning", seeds: tunings, try_out: tuning },
    Parser { name: "take", seeds: takes, try_out: take },
    Parser { name: "map", seeds: levels, try_out: level },
    Parser { name: "link", seeds: link_lines, try_out: link },
    Parser { name: "review", seeds: review_messages, try_out: review },
    Parser { name: "godot", seeds: godot::files, try_out: godot::file },
    Parser { name: "model", seeds: media::models, try_out: media::model },
    Parser { name: "sound", seeds: media::sounds, try_out: media::sound },
];

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests").join(folder);
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn tunings() -> Vec<Vec<u8>> {
    timewright_assets::PRESETS.iter().map(|preset| preset.text.into()).collect()
}

fn tuning(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Ok(tuning) = Tuning::from_toml(&text) else { return false };
    assert_eq!(Tuning::from_toml(&tuning.to_toml(&text).unwrap()).unwrap(), tuning);
    let mut timeline = Timeline::new(tuning);
    (0..10).for_each(|_| timeline.record([]));
    true
}

/// Unpacked, since no mutation gets past a gzip stream's checksum.
fn takes() -> Vec<Vec<u8>> {
    let samples = files_in("samples").filter(|path| timewright_files::has_extension(path, "take"));
    samples
        .map(|path| Take::from_bytes(&std::fs::read(path).unwrap()).unwrap().to_plain().unwrap().0)
        .collect()
}

fn take(bytes: &[u8]) -> bool {
    let Ok(take) = Take::from_plain(bytes, |_| None) else { return false };
    Take::from_plain(&take.to_plain().unwrap().0, |_| None).unwrap();
    Timeline::open(take).catch_up(Tick(120));
    true
}

/// The first byte chooses the format.
fn levels() -> Vec<Vec<u8>> {
    let format = |extension| maps::EXTENSIONS.iter().position(|own| own.eq_ignore_ascii_case(extension));
    let seed =
        |(text, extension): (String, _)| [&[format(extension).unwrap() as u8], text.as_bytes()].concat();
    maps::samples::samples().into_iter().map(seed).collect()
}

fn level(bytes: &[u8]) -> bool {
    let Some((&format, text)) = bytes.split_first() else { return false };
    let extension = maps::EXTENSIONS[usize::from(format) % maps::EXTENSIONS.len()];
    let text = String::from_utf8_lossy(text);
    // A template or a tileset gets the same text, so that those are fuzzed too.
    maps::read(&text, extension, None, &|_| Ok(text.to_string())).is_ok()
}

fn link_lines() -> Vec<Vec<u8>> {
    let visits = [
        r#"{"value": "jump", "default": 1.2, "min": 0, "max": 4}
{"real": 0.1, "scale": 0.5, "inputs": ["jump"], "watch": {"height": 1.5}, "picture": "AAAA"}
{"loops": true}"#,
        r#"{"real": 0.1, "fire": "hit_heavy", "length": 2, "depth": 1, "resistance": 0.5, "most": 1, "attacker": 0, "victim": 1}
{"real": 0.2, "event": "hit", "name": "heavy", "damage": 30, "kill": true, "last_kill": true, "combo": 2, "health": 0.5}
{"real": 0.3, "release": "hit_heavy", "slow_motion": "bullet_time", "paused": true}
{"real": 0.4, "reset": true, "inputs": {"x": -1}}"#,
    ];
    visits.map(Vec::from).into()
}

fn link(bytes: &[u8]) -> bool {
    let mut lines = bytes.split(|&byte| byte == b'\n').flat_map(Said::read).peekable();
    if lines.peek().is_none_or(|first| matches!(first, Said::Malformed(_))) {
        return false;
    }
    let mut studio = studio();
    let _game = studio.link_a_probe();
    lines.for_each(|said| drop(studio.record_said(said)));
    let mut opened = Timeline::open(Take::from_bytes(&studio.to_take().to_bytes().unwrap()).unwrap());
    opened.catch_up(Tick(u32::MAX));
    assert_eq!(opened.first_difference(), None);
    true
}

fn review_messages() -> Vec<Vec<u8>> {
    fn packed(message: impl serde::Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        ciborium::into_writer(&message, &mut bytes).unwrap();
        bytes
    }
    let (up, down) = room().messages(1);
    up.into_iter().map(packed).chain(down.into_iter().map(packed)).collect()
}

fn review(bytes: &[u8]) -> bool {
    /// A room is slow to set up, so each hears this many messages.
    const LIFE: u64 = 300;
    thread_local!(static ROOM: std::cell::Cell<Option<(Room, u64)>> = const { std::cell::Cell::new(None) });
    let up: Option<ToHost> = ciborium::from_reader(bytes).ok();
    let down: Option<ToGuest> = ciborium::from_reader(bytes).ok();
    if up.is_none() && down.is_none() {
        return false;
    }
    let (mut room, heard) = ROOM.take().filter(|(_, heard)| *heard < LIFE).unwrap_or_else(|| {
        let mut room = room();
        room.let_edit(1);
        room.messages(1);
        (room, 0)
    });
    room.deliver(up, down);
    ROOM.set(Some((room, heard + 1)));
    true
}

#[test]
fn each_parser_takes_its_seeds_and_survives_what_fuzzing_has_found() {
    for Parser { name, seeds, try_out } in PARSERS {
        let seeds = seeds();
        assert!(!seeds.is_empty() && seeds.iter().all(|seed| try_out(seed)) && !try_out(b"\xff"), "{name}");
        for path in files_in(&format!("fuzzed/{name}")) {
            println!("{}", path.display());
            try_out(&std::fs::read(path).unwrap());
        }
    }
}
