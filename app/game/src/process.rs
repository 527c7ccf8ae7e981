//! A running Godot, and what it has printed as errors.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::TempDir;
use timewright_base::failure::Failure;
use timewright_base::words;

const LOG: &str = "errors.log";
/// A game that errs in every frame says nothing new past this.
const MOST_LOG_BYTES: u64 = 256 << 10;
const MOST_ERRORS: usize = 4;
/// Godot prints these of nearly every game as it ends.
const PARTING_NOISE: [&str; 3] = ["at exit", "were leaked", "Pages in use"];

/// Dropping it ends the game.
pub struct Process {
    child: Child,
    scratch: TempDir,
}

impl Process {
    pub(crate) fn scratch() -> Result<TempDir, Failure> {
        let made = tempfile::Builder::new().prefix("timewright-game-").tempdir();
        made.map_err(|source| Failure::File { verb: "make a folder in", path: std::env::temp_dir(), source })
    }

    pub(crate) fn start(mut command: Command, scratch: TempDir) -> Result<Self, Failure> {
        let log =
            File::create(scratch.path().join(LOG)).map_err(timewright_files::cannot_write(scratch.path()))?;
        let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log).spawn();
        let child = child.map_err(|source| Failure::File {
            verb: "run",
            path: command.get_program().into(),
            source,
        })?;
        Ok(Self { child, scratch })
    }

    /// `None` while it runs.
    pub fn exit(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Each once, with the script and the line that it came from.
    fn errors(&self) -> Vec<String> {
        let mut bytes = Vec::new();
        File::open(self.scratch.path().join(LOG))
            .and_then(|log| log.take(MOST_LOG_BYTES).read_to_end(&mut bytes))
            .ok();
        let log = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = log.lines().map(str::trim).collect();
        let mut errors = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let is_an_error = line.contains("ERROR:") || line.starts_with("handle_crash:");
            if is_an_error && !PARTING_NOISE.iter().any(|noise| line.contains(noise)) {
                let place =
                    lines.get(index + 1).and_then(|next| next.split_once("(res://")?.1.strip_suffix(')'));
                let error = place.map_or_else(|| line.to_string(), |place| format!("{line} ({place})"));
                errors.extend((!errors.contains(&error)).then_some(error));
            }
        }
        errors
    }

    /// Those of the game's own scripts, which Godot runs on after.
    pub fn script_errors(&self) -> Vec<String> {
        let errors = self.errors().into_iter().filter(|error| error.starts_with("SCRIPT ERROR"));
        words::at_most(MOST_ERRORS, errors.collect())
    }

    /// A script does not compile, so what runs is not the game.
    pub fn broken_script(&self) -> Option<Failure> {
        let is_fatal = |error: &String| error.contains("Parse Error") || error.contains("Compile Error");
        self.script_errors()
            .iter()
            .any(is_fatal)
            .then(|| self.failure("a script of the game does not compile"))
    }

    /// `what` has happened, and these are the game's own words.
    pub fn failure(&self, what: &str) -> Failure {
        let mut errors = self.errors();
        errors.sort_by_key(|error| !(error.starts_with("SCRIPT ERROR") || error.starts_with("handle_crash")));
        Failure::Other(
            words::at_most(MOST_ERRORS, errors)
                .iter()
                .fold(what.into(), |all, error| format!("{all}\n{error}")),
        )
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
