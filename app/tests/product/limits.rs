//! Each limit, at its edge and one past it, under a memory cap.

use std::process::Command;

use super::command_line::{Folder, QUIET, assert_refused};

/// In kB of address space.
const MEMORY_CAP: u32 = 1_000_000;

fn capped(folder: &Folder, line: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("ulimit -v {MEMORY_CAP}; exec \"$0\" {line}"), super::BINARY])
        .current_dir(folder.0.path());
    command
}

#[track_caller]
fn check(file: &str, line: &str, limit: usize, naming: &str, contents: impl Fn(usize) -> String) {
    let folder = Folder::new();
    folder.write(file, contents(limit));
    let output = capped(&folder, &line.replace("LIMIT", &limit.to_string())).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    folder.write(file, contents(limit + 1));
    assert_refused(capped(&folder, &line.replace("LIMIT", &(limit + 1).to_string())), &[naming]);
}

fn padded(text: &str, filler: &str, length: usize) -> String {
    text.to_owned() + &filler.repeat(length - text.len())
}

#[test]
fn arena_zombies_props_and_nesting() {
    let run = "run a.toml --until 1s";
    check("a.toml", run, 1024, "1024", |side| {
        format!("arena = {{ width = {side}, height = {side} }}\nzombies.wave_pause = 0")
    });
    check("a.toml", run, 2000, "2000", |count| {
        format!("zombies = {{ count = {count}, wave_pause = 0, spawn_time = 0, emerge = 0 }}")
    });
    check("a.toml", run, 10_000, "10000", |count| {
        (0..count)
            .map(|prop| format!("props.p{prop}.actions = [{{ move_to = [1, 0, 0], speed = 2 }}]\n"))
            .collect()
    });
    check("a.toml", run, 32, "32 deep", |depth| {
        format!(
            "props.a.actions = [{}{{ wait = 0.1 }}{}]",
            "{ repeat = 1, actions = [".repeat(depth),
            "] }".repeat(depth)
        )
    });
}

#[test]
fn the_sizes_of_a_tuning_and_of_a_map() {
    check("a.toml", "run a.toml --until 0", 4 << 20, "4 MB", |bytes| padded("seed = 1 #", "x", bytes));
    let rows = (".".repeat(1024) + "\n").repeat(1024);
    check("a.txt", "run a.txt --until 0", 16 << 20, "16 MB", |bytes| padded(&rows, " ", bytes));
}

#[test]
fn the_length_of_a_take() {
    check("a.toml", "run a.toml --until LIMITs --save a.take", 4 * 3600, "4 hours", |_| {
        format!("{QUIET}pilot = 'none'\ntick_rate = 30")
    });
}
