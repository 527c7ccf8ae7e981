//! Tells a cut from a hit that changes the whole picture at once, as a flash, an impact frame or a burst of effects does.
//!
//! After a hit the scene comes back. The step from before the break to that picture, less the steps since the break, is the
//! camera's move across it. If the camera has moved on by then, the scene is known by its colours, and by feedback that dies away.

use glam::Vec2;
use timewright_sim::time::Flicks;

use super::feedback::LEAST_SHAKE;
use super::window::{Drift, Window};
use crate::Region;
use crate::motion::{Pyramid, Step};

/// How long nothing may be seen, and by when the scene must be back.
const LONGEST_COVER: Flicks = Flicks::from_millis(300);
const LONGEST_BREAK: Flicks = Flicks::from_millis(700);
const BETWEEN_TRIES: Flicks = Flicks::from_millis(60);
/// As the opacity of a flash between two pictures.
const SAME_COLORS: f32 = 0.1;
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
        self.0.take_if(|open| step.is_lost && time - open.since > LONGEST_COVER);
        let Some(open) = &mut self.0 else {
            return self.0 = step.is_doubted.then_some(Break { before, since: time, tried: time });
        };
        if time - open.since > LONGEST_BREAK {
            let (before, after) = (&open.before.tint, &picture.tint);
            let is_alike = after.opacity_over(before).max(before.opacity_over(after)) < SAME_COLORS;
            if let Some(jump) = from_its_decay(window, open.since).filter(|_| is_alike) {
                close(window, open.since, jump);
            }
            return self.0 = None;
        } else if !step.is_lost && time - open.tried < BETWEEN_TRIES {
            return;
        }
        open.tried = time;
        let across = Step::between(&open.before, picture, region);
        let later = drifts(window, open.since).last().map_or(Drift::NONE, |last| last.1);
        let shift = (across.shift - later.shift) / later.magnification;
        if !across.is_doubted
            && close(
                window,
                open.since,
                Drift { shift, magnification: across.magnification / later.magnification },
            )
        {
            self.0 = None;
        }
    }
}

/// The camera on each frame after the break's, against that one; and how long after it that is.
fn drifts(window: &Window, since: Flicks) -> Vec<(Flicks, Drift)> {
    let later = window.frames.iter().filter(|frame| frame.time > since);
    let drifts = later.scan(Drift::NONE, |drift, frame| {
        *drift = drift.then(&frame.step);
        Some((frame.time - since, *drift))
    });
    drifts.collect()
}

/// The move across the break, if a zoom or a shake dies away after it. Both end where they began.
fn from_its_decay(window: &Window, since: Flicks) -> Option<Drift> {
    let all = drifts(window, since);
    let until =
        |millis| all.iter().take_while(move |own| own.0 <= Flicks::from_millis(millis)).map(|own| own.1);
    let (settled, last) = (until(500).last()?.magnification, all.last()?.1.magnification);
    let has_zoomed_out = settled < 0.97 && (last - settled).abs() < 0.2 * (1.0 - settled);
    let path: Vec<_> = [Vec2::ZERO].into_iter().chain(until(170).map(|own| own.shift)).collect();
    let turns =
        path.windows(3).filter(|at| (at[1] - at[0]).dot(at[2] - at[1]) < -LEAST_SHAKE * LEAST_SHAKE).count();
    let shift = if turns >= 2 { -path.iter().sum::<Vec2>() / path.len() as f32 } else { Vec2::ZERO };
    (has_zoomed_out || turns >= 2)
        .then(|| Drift { shift, magnification: if has_zoomed_out { settled.recip() } else { 1.0 } })
}

fn close(window: &mut Window, since: Flicks, jump: Drift) -> bool {
    if jump.shift.length() > FARTHEST.0 || jump.magnification.ln().abs() > FARTHEST.1 {
        return false;
    }
    let first = window.frames.partition_point(|frame| frame.time < since);
    window.frames.range_mut(first..).for_each(|frame| frame.step.is_lost = false);
    let frame = &mut window.frames[first];
    (frame.step.shift, frame.step.magnification, frame.is_burst) = (jump.shift, jump.magnification, true);
    true
}
