//! Tells a cut from a hit that changes the whole picture at once, as a flash, an impact frame or a burst of effects does.
//!
//! After a hit the scene comes back. The step from before the break to that picture, less the steps since the break, is the
//! camera's move across it.

use timewright_sim::time::Flicks;

use super::window::{Drift, Window};
use crate::Region;
use crate::motion::{Pyramid, Step};

/// How long nothing may be seen, and by when the scene must be back.
const LONGEST_COVER: Flicks = Flicks::from_millis(300);
const LONGEST_BREAK: Flicks = Flicks::from_millis(1000);
const BETWEEN_TRIES: Flicks = Flicks::from_millis(60);
/// A larger move is one to another place: in heights, and in the logarithm of the magnification.
const FARTHEST: (f32, f32) = (0.25, 0.6);

struct Break {
    before: Pyramid,
    since: Flicks,
    tried: Flicks,
}

#[derive(Default)]
pub(super) struct Breaks(Option<Break>);

impl Breaks {
    /// `picture` is that of the window's last frame, and `before` the one before it.
    pub fn follow(
        &mut self,
        window: &mut Window,
        before: Pyramid,
        picture: &Pyramid,
        region: Option<Region>,
    ) {
        let Some((time, step)) = window.frames.back().map(|last| (last.time, &last.step)) else { return };
        self.0.take_if(|open| time - open.since > if step.is_lost { LONGEST_COVER } else { LONGEST_BREAK });
        let Some(open) = &mut self.0 else {
            return self.0 = step.is_doubted.then_some(Break { before, since: time, tried: time });
        };
        if !step.is_lost && time - open.tried < BETWEEN_TRIES {
            return;
        }
        open.tried = time;
        let across = Step::between(&open.before, picture, region);
        if !across.is_doubted && close(window, open.since, &across) {
            self.0 = None;
        }
    }
}

fn close(window: &mut Window, since: Flicks, across: &Step) -> bool {
    let first = window.frames.partition_point(|frame| frame.time < since);
    let later = window.frames.range(first + 1..).fold(Drift::NONE, |drift, frame| drift.then(&frame.step));
    let magnification = across.magnification / later.magnification;
    let shift = (across.shift - later.shift) / later.magnification;
    if shift.length() > FARTHEST.0 || magnification.ln().abs() > FARTHEST.1 {
        return false;
    }
    window.frames.range_mut(first..).for_each(|frame| frame.step.is_lost = false);
    let frame = &mut window.frames[first];
    (frame.step.shift, frame.step.magnification, frame.is_burst) = (shift, magnification, true);
    true
}
