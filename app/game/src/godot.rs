//! Finding Godot, and checking that it will do.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use timewright_base::failure::Failure;

/// From here on, a pack can be laid over a project's folder.
const OLDEST: [u32; 2] = [4, 4];

/// The one that `GODOT` names, or else the first on the path or in a usual place whose name starts with "godot".
pub fn find_godot() -> Option<PathBuf> {
    if let Some(named) = std::env::var_os("GODOT").filter(|named| !named.is_empty()) {
        return Some(named.into());
    }
    let mut folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    folders.push("/Applications/Godot.app/Contents/MacOS".into());
    let is_godot = |path: &PathBuf| timewright_files::title_of(path).to_lowercase().starts_with("godot");
    let files = folders.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
    files.filter(is_godot).find(|program| check_godot(program).is_ok())
}

/// Gives the program in a form that runs from any folder.
pub fn check_godot(program: &Path) -> Result<PathBuf, Failure> {
    let bundled = program.join("Contents/MacOS/Godot");
    let program = if bundled.is_file() { &bundled } else { program };
    let is_a_path = program.components().count() > 1;
    let program = std::path::absolute(program).ok().filter(|_| is_a_path).unwrap_or_else(|| program.into());
    let refusal =
        |cause: String| Failure::Other(format!("cannot run {} as Godot: {cause}", program.display()));
    let output = Command::new(&program).arg("--version").stdin(Stdio::null()).output();
    let output = output.map_err(|error| refusal(error.to_string()))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let version = |line: &str| {
        let mut numbers = line.trim().split('.').map(str::parse::<u32>);
        Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
    };
    match text.lines().find_map(version) {
        Some(own) if own >= OLDEST => Ok(program),
        Some([major, minor]) => Err(refusal(format!(
            "it is {major}.{minor}, and this needs {}.{} or later",
            OLDEST[0], OLDEST[1]
        ))),
        None => Err(refusal("it does not print a version".into())),
    }
}
