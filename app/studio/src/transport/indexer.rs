//! Replaying a take after it is opened or retuned. What is about to be shown is replayed within the
//! frame, and a job does the rest.

use std::time::{Duration, Instant};

use timewright_sim::take::Timeline;
use timewright_sim::time::Tick;

use crate::{Job, Revision};

/// How many ticks are replayed between two looks at the clock.
const STRIDE: u32 = 32;
const PROGRESS_STEPS: u32 = 1000;

/// What is left of a frame's time for replaying.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    began: Instant,
    length: Duration,
}

impl Budget {
    pub fn of(length: Duration) -> Self {
        Self { began: Instant::now(), length }
    }

    pub fn is_spent(self) -> bool {
        self.left().is_zero()
    }

    fn left(self) -> Duration {
        self.length.saturating_sub(self.began.elapsed())
    }
}

#[derive(Default)]
pub(crate) struct Indexer(Option<(Revision, Job<Timeline>)>);

fn replay_a_stride(timeline: &mut Timeline) {
    timeline.catch_up(Tick(timeline.history().end().0 + STRIDE));
}

impl Indexer {
    /// `revision` tells this timeline from others. Until `may_leave` holds, the frame does the work itself.
    pub fn advance(
        &mut self,
        timeline: &mut Timeline,
        revision: Revision,
        budget: Budget,
        may_leave: impl Fn(&Timeline) -> bool,
    ) {
        self.0.take_if(|(started_at, _)| *started_at != revision || timeline.is_caught_up());
        if let Some((_, job)) = &self.0 {
            if let Some(result) = job.wait(budget.left()) {
                self.0 = None;
                if let Ok(whole) = result {
                    *timeline = whole;
                }
            }
            return;
        }
        while !timeline.is_caught_up() && !budget.is_spent() {
            replay_a_stride(timeline);
        }
        if !timeline.is_caught_up() && may_leave(timeline) {
            let mut copy = timeline.clone();
            let job = Job::start(move |progress| {
                while !copy.is_caught_up() {
                    progress.reach((copy.progress() * f64::from(PROGRESS_STEPS)) as u32, PROGRESS_STEPS)?;
                    replay_a_stride(&mut copy);
                }
                Ok(copy)
            });
            self.0 = Some((revision, job));
        }
    }

    /// The share of the take that has been replayed, here or by the job.
    pub fn progress(&self, timeline: &Timeline) -> f64 {
        self.0.as_ref().map_or(0.0, |(_, job)| job.progress().share()).max(timeline.progress())
    }
}
