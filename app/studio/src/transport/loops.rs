//! The loop's commands. Its ends are moments of the action, so they move with a retune.

use std::ops::Range;

use timewright_sim::take::Loop;
use timewright_sim::time::{Flicks, Tick};

use crate::transport::Motion;
use crate::{LoopCommand, Playback, Studio};

/// How much is looped when nothing is marked.
const USUAL_SECONDS: f64 = 4.0;

pub(crate) fn handle(studio: &mut Studio, command: LoopCommand) {
    if studio.transport.playhead.is_adrift() {
        return;
    }
    let now = studio.world().tick();
    let marked = studio.marked_loop().map(|(ticks, _)| ticks);
    match command {
        LoopCommand::Mark(a, b) => mark(studio, a.min(b)..a.max(b)),
        LoopCommand::MarkStart => {
            let end = marked.map(|ticks| ticks.end).filter(|&end| end > now);
            mark(studio, now..end.unwrap_or(studio.history().end()));
        }
        LoopCommand::MarkEnd => {
            let start = marked.map(|ticks| ticks.start).filter(|&start| start < now);
            mark(studio, start.unwrap_or_default()..now);
        }
        LoopCommand::Clear => studio.change(|document| document.set_loop(None)),
        LoopCommand::Toggle if studio.document.active_loop().is_some() => {
            studio.change(|document| document.suspend_loop())
        }
        LoopCommand::Toggle => {
            let length = studio.tick_rate().tick_at(Flicks::from_seconds(USUAL_SECONDS)).0;
            let last_seconds = Tick(now.0.saturating_sub(length))..Tick(now.0.max(length));
            mark(studio, marked.filter(|ticks| !ticks.is_empty()).unwrap_or(last_seconds));
            restart_loop(studio);
            studio.session.transport.motion = Motion::Forward;
        }
        LoopCommand::PlayByHand => {
            restart_loop(studio);
            studio.controls.set_person_plays(true);
            studio.playback(Playback::PlayOn);
        }
    }
}

fn mark(studio: &mut Studio, ticks: Range<Tick>) {
    let ticks = ticks.start..ticks.end.min(studio.history().end());
    if ticks.is_empty() {
        return;
    }
    let [start, end] = [ticks.start, ticks.end].map(|tick| studio.history().moment_at(tick));
    studio.change(|document| document.set_loop(Some(Loop { start, end, is_on: true })));
    if studio.is_at_end() && studio.transport.motion == Motion::Forward {
        restart_loop(studio);
    }
}

/// With no loop, to the start of the take.
pub(crate) fn restart_loop(studio: &mut Studio) {
    let start =
        studio.document.marked_loop().map_or(Tick(0), |marks| studio.history().tick_of_moment(marks.start));
    studio.playback(Playback::Seek(start));
}
