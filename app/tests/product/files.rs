//! No command shortens a recording, replaces a file that is not its own, or sends what was not meant.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;
use timewright_files::sounds::samples::wav;
use timewright_sim::take::Take;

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
fn contents(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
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

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)).unwrap()
}

fn holds(folder: &Path, wanted: &[u8]) -> bool {
    let has_it = |bytes: &[u8]| bytes.windows(wanted.len()).any(|part| part == wanted);
    contents(folder).iter().any(|(path, bytes)| {
        let take = Take::from_bytes(bytes).ok().map(|take| take.to_plain().unwrap().0);
        has_it(bytes)
            || has_it(&take.unwrap_or_default())
            || has_it(path.strip_prefix(folder).unwrap().as_os_str().as_encoded_bytes())
    })
}

#[test]
fn a_take_with_other_work_is_kept_beside_and_a_later_state_of_the_same_work_replaces_it() {
    let (folder, reviewed) = (TempDir::new().unwrap(), sample("review.take"));
    let names = || {
        Vec::from_iter(
            contents(folder.path()).into_iter().map(|(path, _)| path.file_name().unwrap().to_owned()),
        )
    };
    std::fs::write(folder.path().join("a.take"), &reviewed).unwrap();
    for seed in 1..3 {
        printed(&folder, &format!("run a.take --set seed={seed} --save b.take"));
        printed(&folder, &format!("run --until 1s --set seed={seed} --save c.take"));
    }
    assert_eq!(names(), ["a.take", "b.take", "c.take"]);
    printed(&folder, "run --until 1s --save b.take");
    assert!(folder.path().join("b.kept-1.take").exists(), "it may be the only copy by now");
    let warning = String::from_utf8(call(&folder, "run --until 1s --save a.take").stderr).unwrap();
    assert!(warning.contains("kept as a.kept-1.take"), "{warning}");
    assert_eq!(std::fs::read(folder.path().join("a.kept-1.take")).unwrap(), reviewed);
}

#[test]
fn a_second_page_replaces_the_same_review_and_no_other() {
    const PAGE: &str = "-o page --to 0.2s --fps 10 --size 16x16";
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a.take"), sample("review.take")).unwrap();
    for _ in 0..2 {
        printed(&folder, &format!("review a.take {PAGE}"));
    }
    let before = contents(folder.path());
    let refusal = String::from_utf8(call(&folder, &format!("review demo {PAGE}")).stderr).unwrap();
    assert!(
        refusal.contains("review.take: the file that is there holds notes")
            && contents(folder.path()) == before
    );
}

#[test]
fn an_export_keeps_an_edited_file_drops_a_removed_sound_and_names_no_folder() {
    let folder = TempDir::new().unwrap();
    let (secret, game) = (folder.path().join("secret_project"), folder.path().join("game"));
    std::fs::create_dir(&secret).unwrap();
    let crunch = wav(8000, &Vec::from_iter((0..200_u8).map(|nth| f32::from(nth) / 338.0)));
    std::fs::write(secret.join("crunch.wav"), crunch).unwrap();
    std::fs::write(secret.join("room.txt"), "...").unwrap();
    let with_files = format!(
        "--set sounds.thump.file={} --set arena.map=secret_project/room.txt",
        secret.join("crunch.wav").display()
    );
    for engine in ["unity", "unreal", "json", "godot"] {
        printed(&folder, &format!("export {with_files} --engine {engine} -o game"));
    }
    printed(&folder, &format!("review {with_files} -o page --to 0.2s --fps 10 --size 16x16"));
    let (page, sound) = (folder.path().join("page"), std::fs::read(secret.join("crunch.wav")).unwrap());
    assert!(!holds(&game, b"secret_project") && !holds(&page, b"secret_project") && !holds(&page, &sound));
    let opened = call(&folder, "export page/review.take --engine godot -o other");
    assert!(!opened.status.success() && String::from_utf8(opened.stderr).unwrap().contains("crunch.wav"));
    printed(&folder, &format!("review {with_files} --with-files -o page --to 0.2s --fps 10 --size 16x16"));
    printed(&folder, "review page/review.take -o page --to 0.2s --fps 10 --size 16x16");
    assert!(holds(&page, &sound), "a page's own take keeps its files");

    let addon = game.join("addons/timewright");
    let [script, guide] = ["timewright.gd", "README.md"].map(|name| addon.join(name));
    let edited = std::fs::read_to_string(&script).unwrap() + "# Ours.\n";
    std::fs::write(&script, &edited).unwrap();
    std::fs::write(&guide, std::fs::read_to_string(&guide).unwrap().replace('\n', "\r\n")).unwrap();
    assert!(holds(&addon.join("sounds"), b"crunch"));
    printed(&folder, "export --engine godot -o game");
    let kept = contents(&game).into_iter().filter(|(path, _)| path.to_string_lossy().contains(".kept"));
    assert_eq!(Vec::from_iter(kept), [(addon.join("timewright.gd.kept-1"), edited.into_bytes())]);
    assert!(!holds(&addon.join("sounds"), b"crunch"));
}

#[test]
fn a_games_own_tuning_stays_and_an_export_from_before_manifests_is_renewed() {
    let folder = TempDir::new().unwrap();
    let own = br#"{"tick_rate": 60, "our_game": 1}"#;
    std::fs::write(folder.path().join("tuning.json"), own).unwrap();
    assert!(
        !call(&folder, "export --engine json -o .").status.success() && contents(folder.path()).len() == 1
    );
    printed(&folder, "export --engine json -o old");
    std::fs::remove_file(folder.path().join("old/timewright.manifest")).unwrap();
    std::fs::write(folder.path().join("old/tuning.json"), own).unwrap();
    printed(&folder, "export --engine json -o old");
    assert_eq!(std::fs::read(folder.path().join("old/tuning.json.kept-1")).unwrap(), own);
}

#[test]
fn two_tunings_are_compared_each_with_its_own_entries_and_damage() {
    let folder = TempDir::new().unwrap();
    let stack = "feedback.big_stop = { on = 'hit', tracks = [{ kind = 'time', effect = 'bullet_time' }] }";
    for (name, text) in [("stacked", stack), ("harder", "attacks.light.damage = 12.5"), ("plain", "")] {
        std::fs::write(folder.path().join(name).with_extension("toml"), text).unwrap();
    }
    for (a, said) in
        [("stacked", "big stop: removed a time track, bullet_time"), ("harder", "hit light for 12.5")]
    {
        let report = printed(&folder, &format!("compare {a}.toml plain.toml --until 8s"));
        assert!(report.contains(said) && report.contains("The first event that differs"), "{report}");
    }
}
