//! Which pass runs next. One runs at a time, and the first of these that is missing has the turn:
//!
//! 1. A ghost of the played values: headless, and only as far as the loop. It is never cancelled, so a drag gets one after another.
//! 2. Once no value is being dragged, the recording again, to learn whether the game replays alike.
//! 3. The played values, each variant and the baseline, whole and with pictures of the loop.

use std::ops::Range;
use std::sync::Arc;

use timewright_base::failure::Failure;
use timewright_game::{Parting, Plan, Project};
use timewright_sim::take::{Pass, Passes, Values};
use timewright_sim::time::Tick;

use crate::{Document, Job, Revision, Studio};

/// A game whose files differ in this many passes in a row writes them itself.
const MOST_REBUILDS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Ghost,
    Check,
    /// With how many are missing, itself included.
    Whole(usize),
}

struct Running {
    purpose: Purpose,
    plan: Plan,
    job: Job<Pass>,
}

#[derive(Default)]
pub(super) struct Scheduler {
    running: Option<Running>,
    pub(super) ghost: Option<(Plan, Arc<Pass>)>,
    is_checked: bool,
    pub verdict: Option<Option<Parting>>,
    /// The game could not play these, and is not asked again.
    failed: Vec<Values>,
    /// The digest of the game's files in the last pass, and how many passes in a row have changed it.
    build: Option<(String, u32)>,
    /// What the last choice was made from: the document, whether a value was being dragged, and the number of sides.
    basis: Option<(Revision, bool, usize)>,
}

/// The player's paths under the baseline and under the played values.
#[derive(Clone, Copy)]
pub struct Ghosts<'a> {
    pub baseline: Option<&'a Arc<Pass>>,
    pub played: Option<&'a Arc<Pass>>,
    /// The second is of values that have been changed again since.
    pub is_stale: bool,
}

impl Scheduler {
    pub fn purpose(&self) -> Option<Purpose> {
        self.running.as_ref().map(|running| running.purpose)
    }

    /// Changed files outdate every pass, and may have mended what failed.
    fn note_build(&mut self, pass: Pass) -> Result<Pass, Failure> {
        let build = pass.capture().about().build.clone();
        let rebuilds = self.build.take().filter(|old| old.0 != build).map_or(0, |old| old.1 + 1);
        self.build = Some((build, rebuilds));
        match rebuilds {
            0 => {}
            1..MOST_REBUILDS => self.failed.clear(),
            _ => {
                return Err(Failure::other(
                    "the game changes its own scripts, scenes or resources on each run, so no two passes can be compared",
                ));
            }
        }
        Ok(pass)
    }
}

/// Those of the baseline and of the played values.
pub(crate) fn own_passes(document: &Document) -> [Option<Arc<Pass>>; 2] {
    let Some(passes) = document.timeline().passes() else { return [None, None] };
    let played = document.timeline().values();
    let baseline = played.under(document.baseline()).ok();
    [baseline.as_ref(), Some(played)].map(|values| passes.under(values?).cloned())
}

/// Each with whether it is seen, and so needs pictures.
fn sides(studio: &Studio) -> Vec<(Values, bool)> {
    let (document, played) = (&studio.document, studio.document.timeline().values());
    let mut sides = vec![(played.clone(), true)];
    sides.extend(played.whole().ok().filter(|_| studio.is_comparing()).map(|whole| (whole, true)));
    sides.extend(
        document.variants().others().filter_map(|(_, other)| Some((played.under(other).ok()?, true))),
    );
    sides.extend(played.under(document.baseline()).map(|own| (own, studio.comparison.has_baseline())));
    sides
}

fn next(studio: &Studio, scheduler: &Scheduler, project: &Project) -> Option<(Purpose, Plan)> {
    let timeline = studio.document.timeline();
    let (passes, played) =
        (timeline.passes().filter(|_| studio.has_take_of(&project.folder))?, timeline.values());
    let is_playable = |values: &Values| !scheduler.failed.contains(values);
    let span = studio.measured_span();
    let ghost = Plan::replay(passes, played).ghost(span.clone());
    if passes.under(played).is_none()
        && is_playable(played)
        && scheduler.ghost.as_ref().is_none_or(|(own, _)| *own != ghost)
    {
        return Some((Purpose::Ghost, ghost));
    } else if studio.document.dragged_key().is_some() {
        return None;
    } else if !scheduler.is_checked {
        return Some((
            Purpose::Check,
            Plan::replay(passes, &passes.recorded_values(played).unwrap_or_else(|| played.clone())),
        ));
    }
    let ticks: Range<Tick> = timeline.tick_rate().tick_at(span.start)..timeline.tick_rate().tick_at(span.end);
    let plan =
        |(values, is_seen): (Values, bool)| project.missing(passes, &values, is_seen.then(|| ticks.clone()));
    let mut missing: Vec<_> =
        sides(studio).into_iter().filter(|side| is_playable(&side.0)).filter_map(plan).collect();
    missing.dedup();
    Some((Purpose::Whole(missing.len()), missing.into_iter().next()?))
}

pub(super) fn follow(studio: &mut Studio) -> Result<(), Failure> {
    let collected = collect(studio);
    let basis = Some((
        studio.document.revision(),
        studio.document.dragged_key().is_some(),
        studio.comparison.titles().len(),
    ));
    let Some((open, project)) = studio.project.as_ref().zip(studio.ready_project()) else { return collected };
    if open.recording.is_some()
        || open.scheduler.basis == basis
        || open.scheduler.purpose() == Some(Purpose::Ghost)
    {
        return collected;
    }
    let next = next(studio, &open.scheduler, &project);
    let Some(scheduler) = studio.project.as_mut().map(|open| &mut open.scheduler) else { return collected };
    scheduler.basis = basis;
    if scheduler.running.as_ref().map(|running| &running.plan) != next.as_ref().map(|next| &next.1) {
        scheduler.running = None;
        scheduler.running = next.map(|(purpose, plan)| {
            let own = plan.clone();
            Running { purpose, plan, job: Job::start(move |progress| project.replay(&own, progress)) }
        });
    }
    collected
}

fn collect(studio: &mut Studio) -> Result<(), Failure> {
    let Some(scheduler) = studio.project.as_mut().map(|open| &mut open.scheduler) else { return Ok(()) };
    let Some(result) = scheduler.running.as_ref().and_then(|running| running.job.wait(Default::default()))
    else {
        return Ok(());
    };
    let Some(Running { purpose, plan, .. }) = scheduler.running.take() else { return Ok(()) };
    scheduler.basis = None;
    scheduler.is_checked |= purpose == Purpose::Check;
    let pass = result
        .and_then(|pass| scheduler.note_build(pass))
        .inspect_err(|_| scheduler.failed.push(plan.values().clone()))?;
    let Some(passes) = studio.session.document.timeline().passes() else { return Ok(()) };
    match purpose {
        Purpose::Ghost => {
            scheduler.ghost = Some((plan, pass.into()));
            return Ok(());
        }
        Purpose::Check if passes.is_as_recorded(plan.values()) => {
            scheduler.verdict = Some(Parting::between(&passes.recording, &pass, None));
        }
        Purpose::Check | Purpose::Whole(_) => {}
    }
    let wanted: Vec<_> = sides(studio).into_iter().map(|(values, _)| values).collect();
    let add = |passes: &mut Passes| {
        passes.add(pass, plan.values());
        passes.keep(&wanted, Passes::SPARE);
    };
    studio.change(|document| document.change_passes(add));
    // Or it would be played for ever.
    let is_still_missing =
        studio.document.timeline().passes().is_some_and(|passes| passes.under(plan.values()).is_none());
    studio
        .project
        .iter_mut()
        .filter(|_| is_still_missing)
        .for_each(|open| open.scheduler.failed.push(plan.values().clone()));
    Ok(())
}
