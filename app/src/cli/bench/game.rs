use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_game::{GameFolder, Plan};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Edit, Key};

use super::{Figure, figure, percentile_ms};

const LOOP: Flicks = Flicks::from_frames(3 * 60);
const LATE: Flicks = Flicks::from_frames(60 * 60);
const ROUNDS: usize = 7;

/// From an edit of the game's first value at the start of a loop, to that loop's path.
pub(super) fn ghosts(folder: GameFolder) -> Result<Vec<Figure>, Failure> {
    let (values, progress) = (folder.tuning()?.timeline.values().clone(), Progress::start());
    let project = crate::cli::game::open_project(folder, None)?;
    let played =
        project.play(&Plan::recording(&values, false, Vec::new(), None)?.until(LATE + LOOP), &progress)?;
    let mut timeline = played.fault.map_or(Ok(played.timeline), Err)?;
    timeline.end_recording(false);
    let passes = timeline.passes().ok_or_else(|| Failure::other("the game recorded nothing"))?;
    let first = passes.recording.capture().values().first();
    let (name, value) = first.ok_or_else(|| Failure::other("the game has no value to change"))?;
    let edit = [Edit { key: Key::of(&["game", name.as_str()]), value: (1.1 * value.default).into() }];
    let ghost = |start: Flicks| {
        let plan = Plan::replay(passes, &timeline.values().edited_at((start, Flicks::ZERO).into(), &edit)?);
        percentile_ms(0.5, ROUNDS, |_| {
            project.replay(&plan.clone().ghost(start..start + LOOP), &progress).map(drop)
        })
    };
    Ok(vec![
        figure("ghost_ms", "ms for a ghost of a 3 s loop", ghost(Flicks::ZERO)?),
        figure("late_ghost_ms", "ms for one of a loop that lies a minute into the take", ghost(LATE)?),
    ])
}
