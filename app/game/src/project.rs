//! A project that is ready to run, and how a pass of it is started.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use timewright_assets::{GODOT_ADDON, GODOT_RUNNER};
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_export::{game_data, game_sounds};
use timewright_files::{cannot_write, make_folder};

use super::{GameFolder, Plan, Process, godot, import};

pub struct Project {
    pub folder: GameFolder,
    /// There is a display, on which a pass can be drawn.
    pub can_draw: bool,
    godot: PathBuf,
    /// The addon and the runner, which Godot lays over the project.
    stage: TempDir,
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    make_folder(&timewright_files::folder_of(path))?;
    std::fs::write(path, bytes).map_err(cannot_write(path))
}

impl Project {
    /// Imports it first, if its cache is out of date.
    pub fn open(folder: GameFolder, program: &Path, progress: &Progress) -> Result<Self, Failure> {
        let godot = godot::check_godot(program)?;
        import::import_if_needed(&folder.path, &godot, progress)?;
        let stage = Process::scratch()?;
        for (inner, files) in [("", GODOT_ADDON), ("runner", GODOT_RUNNER)] {
            files.iter().try_for_each(|(name, text)| write(&stage.path().join(inner).join(name), text))?;
        }
        write(&stage.path().join("tuning.json"), game_data(&Default::default()).to_string())?;
        let has = |variable| std::env::var_os(variable).is_some_and(|own| !own.is_empty());
        let can_draw = !cfg!(target_os = "linux") || has("DISPLAY") || has("WAYLAND_DISPLAY");
        Ok(Self { folder, can_draw, godot, stage })
    }

    /// The game calls `studio` once it has loaded.
    pub fn start(&self, plan: &Plan, studio: SocketAddr) -> Result<Process, Failure> {
        let scratch = Process::scratch()?;
        let [path, sounds] = ["plan.json", "sounds"].map(|name| scratch.path().join(name));
        write(&path, plan.to_json(&sounds)?.to_string())?;
        let mut command = Command::new(&self.godot);
        command
            .arg("--path")
            .arg(&self.folder.path)
            .arg("--script")
            .arg(self.stage.path().join("runner/boot.gd"));
        // Or each pass would push one of the game's own logs out.
        command.arg("--log-file").arg(scratch.path().join("godot.log"));
        command.args(["--fixed-fps", &plan.frame_rate().to_string()]);
        command.env("TIMEWRIGHT_PASS", path).env("TIMEWRIGHT_LINK", studio.to_string());
        if plan.is_live() {
            game_sounds(plan.values())?
                .into_iter()
                .try_for_each(|(name, wav)| write(&sounds.join(name), wav))?;
        } else {
            // SDL reads the gamepads, whichever window has the focus. This leaves it none.
            command.env("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
        }
        match (self.can_draw, plan.is_live()) {
            (true, true) => command.arg("--windowed"),
            (true, false) if plan.is_drawn() => {
                command.args(["--windowed", "--disable-vsync", "--audio-driver", "Dummy"])
            }
            _ => command.arg("--headless"),
        };
        Process::start(command, scratch)
    }
}
