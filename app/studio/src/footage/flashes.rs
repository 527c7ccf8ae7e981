//! Screening what is on show for flashes: the take, or the move editor's loop.

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_export::{Flash, screen};
use timewright_playback::Lineup;
use timewright_sim::room::Drill;
use timewright_sim::take::Timeline;
use timewright_sim::time::{Flicks, Tick};

use crate::storage::export;
use crate::{Cached, Job, Revision, Session, Studio};

/// A screening that has ended.
pub struct Screened {
    pub flashes: Vec<Flash>,
    /// How far it went.
    pub end: Flicks,
    timeline: Timeline,
    drill: Option<Drill>,
}

#[derive(Default)]
pub struct Flashes {
    job: Option<Job<Screened>>,
    last: Option<Screened>,
    /// Whether the take still has the values and the inputs that were screened.
    holds: Cached<Revision, bool>,
}

impl Flashes {
    pub fn progress(&self) -> Option<&Progress> {
        self.job.as_ref().map(Job::progress)
    }
}

/// The last screening, if it is still true of what is on show.
pub fn screened(session: &Session) -> Option<&Screened> {
    let is_on_show = |last: &&Screened| match (&last.drill, session.move_room()) {
        (Some(drill), Some(room)) => drill.shows_the_same_as(room.drill()),
        (drill, _) => drill.is_none() && session.shows_the_take(),
    };
    session.flashes.last.as_ref().filter(is_on_show).filter(|_| session.flashes.holds.latest() == Some(&true))
}

/// Or stops the one that is running.
pub(crate) fn start(studio: &mut Studio) {
    if studio.session.flashes.job.take().is_some() {
        return;
    }
    let timeline = studio.document.timeline().clone();
    let drill = studio.move_room().map(|room| room.drill().clone());
    let mut reel = export::reel_of(studio, Lineup::alone(timeline.clone(), studio.document.variants()));
    studio.session.flashes.job = Some(Job::start(move |progress| {
        match &drill {
            Some(drill) => drop(reel.practise(drill, &[])?),
            None => reel.lineup.sides[0].catch_up(Tick(u32::MAX)),
        }
        Ok(Screened {
            flashes: screen(&reel, progress)?,
            end: reel.lead().history().end_time(),
            timeline,
            drill,
        })
    }));
}

pub(crate) fn follow(Session { flashes, document, .. }: &mut Session) -> Result<(), Failure> {
    if let Some(screened) = Job::collect(&mut flashes.job).transpose()? {
        (flashes.last, flashes.holds) = (Some(screened), Cached::default());
    }
    let (last, own) = (flashes.last.as_ref().map(|last| &last.timeline), document.timeline());
    flashes.holds.refresh(document.revision(), || {
        last.is_some_and(|last| last.values() == own.values() && last.has_inputs_of(own))
    });
    Ok(())
}
