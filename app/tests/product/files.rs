//! No command shortens a recording, or replaces a file that is not its own.

use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

fn call(folder: &TempDir, line: &str) -> Output {
    Command::new(crate::BINARY).args(line.split(' ')).current_dir(folder).output().unwrap()
}

#[track_caller]
fn printed(folder: &TempDir, line: &str) -> String {
    let output = call(folder, line);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_stuck_replay_is_saved_with_the_whole_recording() {
    let folder = TempDir::new().unwrap();
    let recorded = printed(&folder, "run --until 45s --save long.take");
    printed(&folder, "run long.take --set time.max=0 --until 60s --save long.take");
    printed(&folder, "review long.take -o page --from 59s --to 60s --fps 1 --size 16x16");
    for take in ["long.take", "page/review.take"] {
        assert!(printed(&folder, &format!("run {take} --set time.max=100")) == recorded, "{take}");
    }
}

/// Every file under `path`, with its contents.
fn contents(path: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let Ok(entries) = std::fs::read_dir(path) else {
        return vec![(path.into(), std::fs::read(path).unwrap())];
    };
    let mut found: Vec<_> = entries.flat_map(|entry| contents(&entry.unwrap().path())).collect();
    found.sort();
    found
}

#[test]
fn a_file_that_is_not_ours_stays_and_nothing_is_written_beside_it() {
    const SMALL: &str = "--to 0.2s --fps 10 --size 16x16";
    for (name, line) in [
        ("level.txt", "run level.txt --save level.txt".to_owned()),
        ("notes.take", "run --save notes.take".into()),
        ("art.png", "render -o art.png --size 16x16".into()),
        ("art_0002.png", format!("render -o art.png {SMALL}")),
        ("art.gif", format!("render -o art.gif {SMALL}")),
        ("index.html", format!("review -o . {SMALL}")),
        ("review.take", format!("review -o . {SMALL}")),
        ("changes.txt", "export --engine godot -o .".into()),
        ("tuning.json", "export --engine json -o .".into()),
        ("Effects.csv", "export --engine unreal -o .".into()),
        ("TimewrightDriver.cs", "export --engine unity -o .".into()),
    ] {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join(name), "...\n.#.\n").unwrap();
        let before = contents(folder.path());
        let refusal = String::from_utf8(call(&folder, &line).stderr).unwrap();
        assert!(refusal.contains(&format!("{name}: the file that is there")), "{line}: {refusal}");
        assert_eq!(contents(folder.path()), before, "{line}");
    }
}

#[test]
fn our_own_files_are_replaced_all_together_or_not_at_all() {
    let page = "review --to 0.2s --fps 10 --size 16x16";
    let engines = ["unity", "unreal", "godot", "json"].map(|engine| format!("export --engine {engine}"));
    for command in engines.iter().map(String::as_str).chain([page]) {
        let folder = TempDir::new().unwrap();
        printed(&folder, &format!("{command} -o out"));
        let written = printed(&folder, &format!("{command} -o out --set effects.hit_heavy.duration=20f"));
        let last = written.lines().filter_map(|line| line.strip_prefix("Wrote ")).next_back().unwrap();
        std::fs::remove_file(folder.path().join(last)).unwrap();
        std::fs::create_dir(folder.path().join(last)).unwrap();
        let before = contents(folder.path());
        assert!(
            !call(&folder, &format!("{command} -o out --set effects.hit_heavy.duration=33f"))
                .status
                .success()
        );
        assert!(contents(folder.path()) == before, "{command}");
    }
}
