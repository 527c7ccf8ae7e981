//! The commands that repair recorded inputs by hand.

use timewright_sim::take::Repair;
use timewright_sim::time::Flicks;

use crate::{Mode, Playback, RepairCommand, Studio};

/// How long an added stretch of movement is, until its end is dragged.
const USUAL_MOVE_SECONDS: f64 = 0.5;

pub(crate) fn handle(studio: &mut Studio, command: RepairCommand) {
    // Recording would run on from under the repair.
    if studio.mode() == Mode::Live && !matches!(command, RepairCommand::Nudge { .. } | RepairCommand::Delete)
    {
        studio.playback(Playback::StopRecording);
    }
    let history = studio.history();
    let selected = studio.review.selected_inputs.clone();
    let between = |from, to| history.moment_at(to).clock() - history.moment_at(from).clock();
    let repair = match command {
        RepairCommand::Shift(from, to) => Repair::Shift(selected, between(from, to)),
        RepairCommand::Lengthen(id, from, to) => Repair::Lengthen(id, between(from, to)),
        RepairCommand::Nudge { forward } => {
            Repair::Shift(selected, Flicks::FRAME.times(if forward { 1.0 } else { -1.0 }))
        }
        RepairCommand::Delete => Repair::Delete(selected),
        RepairCommand::Press(button, tick) => Repair::press(button, history, tick),
        RepairCommand::Move(stick, tick) => {
            Repair::Move(stick, history.moment_at(tick), Flicks::from_seconds(USUAL_MOVE_SECONDS))
        }
    };
    let touched = studio.change(|document| document.repair(&repair));
    studio.session.review.selected_inputs = touched;
}
