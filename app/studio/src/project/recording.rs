//! The one pass that a person plays. It comes over the link like any game's, and ends when the playhead leaves it.

use std::net::Ipv4Addr;
use std::sync::Arc;

use timewright_analysis::{Feel, Measure, Motion};
use timewright_base::failure::Failure;
use timewright_game::{Plan, Process, Project};
use timewright_sim::take::Passes;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Tuning;

use crate::transport::loops;
use crate::{LinkCommand, LoopCommand, Mode, Playback, Studio};

/// By then its first scene has loaded.
const SETTLED: Flicks = Flicks::from_frames(10);
/// Before and after the motion that is looped.
const MARGIN: f64 = 0.5;

pub(super) struct Recording {
    process: Process,
    plan: Plan,
    pub has_joined: bool,
    are_scripts_checked: bool,
    /// It has said that it is over, and why if it could not be played.
    last_words: Option<Option<String>>,
}

pub(super) fn start(studio: &mut Studio, project: &Project) -> Result<(), Failure> {
    end(studio);
    studio.handle_link(LinkCommand::Stop)?;
    let player = studio.document.timeline().passes().and_then(Passes::chosen_player).cloned();
    let plan = Plan::recording(studio.document.timeline().values(), true, Vec::new(), player)?;
    let address = studio.listen_for((Ipv4Addr::LOCALHOST, 0).into(), None)?;
    let process = project.start(&plan, address)?;
    if let Some(open) = &mut studio.project {
        open.turn_to(None);
        open.recording = Some(Recording {
            process,
            plan,
            has_joined: false,
            are_scripts_checked: false,
            last_words: None,
        });
    }
    Ok(())
}

impl Studio {
    pub(crate) fn awaits_own_game(&self) -> bool {
        self.project.as_ref().is_some_and(|open| open.recording.is_some())
    }

    /// Gives the tuning that the game was started with, if the studio started it.
    pub(crate) fn welcome_own_game(&mut self) -> Option<Arc<Tuning>> {
        let recording = self.project.as_mut()?.recording.as_mut()?;
        recording.has_joined = true;
        self.session.document.feed(|timeline| recording.plan.prepare(timeline));
        Some(recording.plan.values().first().clone())
    }

    pub(crate) fn hear_last_words(&mut self, refusal: Option<String>) {
        if let Some(recording) = self.project.as_mut().and_then(|open| open.recording.as_mut()) {
            recording.last_words = Some(refusal);
        }
    }
}

/// Gives the recording that there was. Dropping that ends the game.
pub(super) fn end(studio: &mut Studio) -> Option<Recording> {
    let recording = studio.project.as_mut()?.recording.take()?;
    studio.handle_link(LinkCommand::Stop).ok();
    studio.finish_replay();
    studio.dialog.dismiss();
    let errors = recording.process.script_errors();
    if !errors.is_empty() {
        studio.dialog.warn("The game's scripts had errors.".into(), errors.join("\n"));
    }
    Some(recording)
}

pub(super) fn end_and_loop(studio: &mut Studio) {
    end(studio);
    let Some(capture) = studio.history().capture().filter(|_| studio.document.marked_loop().is_none()) else {
        return;
    };
    let motions = Feel::of_game(capture, studio.tick_rate(), Flicks::ZERO..Flicks::LIMIT).motions;
    let jump = |motion: &Motion| match motion {
        Motion::Jump(jump) => Some([jump.real, jump.real + jump.air.unwrap_or(3.0 * jump.rise)]),
        _ => None,
    };
    let run = |motion: &Motion| {
        matches!(motion, Motion::Start { .. }).then(|| [motion.real(), motion.real() + 2.0])
    };
    // A bounce off an enemy comes later than the jump that the designer made.
    let pressed = motions.iter().filter(|motion| Measure::Delay.of(motion).is_some());
    match motions.iter().chain(pressed).rev().find_map(jump).or_else(|| motions.iter().rev().find_map(run)) {
        Some([from, to]) => {
            let [from, to] = [(from - MARGIN).max(0.0), to + MARGIN]
                .map(|end| studio.tick_rate().tick_at(Flicks::from_seconds(end)));
            studio.playback(Playback::StopAt(from));
            loops::handle(studio, LoopCommand::Mark(from, to));
            studio.playback(Playback::PlayOrStop);
        }
        None => loops::handle(studio, LoopCommand::Toggle),
    }
}

pub(super) fn follow(studio: &mut Studio) -> Result<(), Failure> {
    let (is_linked, is_live) = (studio.game().is_some(), studio.mode() == Mode::Live);
    let has_settled = studio.history().end_time() >= SETTLED;
    let Some(own) = studio.project.as_mut().and_then(|open| open.recording.as_mut()) else { return Ok(()) };
    let is_due = own.has_joined && has_settled && !std::mem::replace(&mut own.are_scripts_checked, true);
    let has_gone = own.process.exit().is_some() && !is_linked;
    let broken = Some(&own.process).filter(|_| is_due || has_gone).and_then(Process::broken_script);
    let fault = match (&own.last_words, broken) {
        (_, Some(broken)) => Some(broken),
        (Some(Some(cause)), _) => Some(own.process.failure(&format!("the game cannot be played: {cause}"))),
        (Some(None), _) => None,
        (None, _) if has_gone && own.has_joined => {
            Some(own.process.failure("the game crashed. Its take is whole up to there"))
        }
        (None, _) if has_gone => Some(own.process.failure("the game did not start")),
        (None, _) => {
            if is_linked && !is_live {
                end(studio);
            }
            return Ok(());
        }
    };
    end_and_loop(studio);
    fault.map_or(Ok(()), Err)
}
