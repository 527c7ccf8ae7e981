//! A Godot project's files. The first byte chooses which.

use std::path::Path;

use tempfile::TempDir;
use timewright_game::GameFolder;
use timewright_game::write_back::{Line, Proposal};
use timewright_sim::trace::{Exported, GameValue, GameValues};
use timewright_sim::tuning::Tuning;

use crate::testing::leaper;

/// Each file, and the value in it that is written: its section, its variable and what it is now.
const FILES: [(&str, &str, &str, &[f64]); 5] = [
    ("project.godot", "", "", &[]),
    ("hero.gd", "", "jump_speed", &[3.0]),
    ("hero.gd", "", "gravity", &[0.0, -20.0, 0.0]),
    ("field.tscn", "Hero", "jump_speed", &[8.0]),
    ("field.tscn", "Shape_1", "size", &[30.0, 1.0, 30.0]),
];

pub(super) fn files() -> Vec<Vec<u8>> {
    let texts = FILES.map(|(name, ..)| std::fs::read(leaper().join(name)).unwrap());
    (0..).zip(texts).map(|(nth, text)| [vec![nth], text].concat()).collect()
}

pub(super) fn file(bytes: &[u8]) -> bool {
    thread_local!(static FOLDER: TempDir = TempDir::new().unwrap());
    let Some((&nth, text)) = bytes.split_first().filter(|(_, text)| !text.is_empty()) else { return false };
    let (file, section, variable, defaults) = FILES[usize::from(nth) % FILES.len()];
    let folder = FOLDER.with(|folder| folder.path().to_owned());
    std::fs::write(folder.join(file), text).unwrap();
    if defaults.is_empty() {
        return GameFolder::at(&folder).is_ok();
    }
    let exported = Exported {
        file: file.into(),
        section: section.into(),
        variable: variable.into(),
        ..Exported::default()
    };
    let Some(line) = proposed(&folder, &exported, defaults) else { return false };
    // Once the line that was shown is in the file, there is nothing left to change.
    let text = str::from_utf8(text).unwrap();
    let start: usize = text.split_inclusive('\n').take(line.number - 1).map(str::len).sum();
    let rest = text[start..].strip_prefix(&line.before).unwrap();
    std::fs::write(folder.join(file), [&text[..start], &line.after, rest].concat()).unwrap();
    let again = proposed(&folder, &exported, defaults).unwrap();
    assert_eq!((again.number, &again.before), (line.number, &again.after));
    true
}

fn proposed(folder: &Path, exported: &Exported, defaults: &[f64]) -> Option<Line> {
    let (mut declared, mut tuning) = (GameValues::new(), Tuning::default());
    for (&default, axis) in defaults.iter().zip(["x", "y", "z"]) {
        let exported = Some(exported.clone().into());
        declared.insert(axis.into(), GameValue { default, exported, ..GameValue::default() });
        tuning.game.insert(axis.into(), default + 4.5);
    }
    Proposal::new(folder, &declared, &tuning).lines.pop()
}
