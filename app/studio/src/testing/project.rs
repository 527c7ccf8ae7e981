//! A studio with a real Godot game open.

use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;
use timewright_base::progress::Progress;
use timewright_files::Opened;
use timewright_game::{GameFolder, Plan, Project, find_godot};
use timewright_sim::time::{Flicks, Tick};

use crate::{Activity, Destination, FileCommand, LoopCommand, Studio};

pub fn leaper() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/leaper")
}

pub fn copy_leaper(into: &Path) {
    std::fs::create_dir_all(into).unwrap();
    for file in leaper().read_dir().unwrap().flatten() {
        std::fs::copy(file.path(), into.join(file.file_name())).unwrap();
    }
}

/// With a take of two jumps, of which the second is on a loop.
pub fn with_a_take() -> (Studio, TempDir) {
    let folder = TempDir::new().unwrap();
    copy_leaper(folder.path());
    let (game, progress) = (GameFolder::at(folder.path()).unwrap(), Progress::start());
    let mut opened = game.tuning().unwrap();
    let presses = ["jump=0.2s..0.3s", "jump=1.6s..1.7s"].map(|press| press.parse().unwrap()).into();
    let plan = Plan::recording(opened.timeline.values(), false, presses, None).unwrap();
    let project =
        Project::open(game, &find_godot().expect("`./dev test` sets Godot 4 up"), &progress).unwrap();
    opened.timeline = project.play(&plan.until(Flicks::from_frames(200)), &progress).unwrap().timeline;
    opened.timeline.end_recording(false);
    let mut studio = Studio::new(Opened::shared(opened.to_take(), "Leaper".into()).unwrap());
    studio.run([FileCommand::Leave(Destination::Open(folder.path().into())).into()], 0.0);
    studio.run([LoopCommand::Mark(Tick(168), Tick(372)).into()], 0.0);
    settle(&mut studio);
    (studio, folder)
}

pub fn settle(studio: &mut Studio) {
    studio.catch_up(Duration::MAX);
    studio.hear_until(|studio| studio.project().unwrap().activity() == Activity::Idle);
    assert!(studio.notice().is_none_or(|notice| !notice.is_problem), "{:?}", studio.notice());
}
