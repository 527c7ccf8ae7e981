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
