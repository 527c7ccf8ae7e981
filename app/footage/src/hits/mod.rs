//! Finds the hits in a run of steps. It holds a few seconds of them at a time.
//!
//! A hit is a frame after which the action stands and then goes on, or on which the camera jolts, punches in or flashes.

mod breaks;
mod feedback;
mod freeze;
mod jolts;
mod judging;
mod movers;
mod onset;
mod restart;
mod window;

use std::collections::BTreeMap;

use timewright_sim::take::{Hit, Sureness};
use timewright_sim::time::Flicks;

use self::breaks::Breaks;
pub(crate) use self::window::median;
use self::window::{Frame, Window};
use crate::motion::{Pyramid, Step};
use crate::{Measurement, Region};

/// What is held before the frame that is judged, and after it.
const BEHIND: Flicks = Flicks::from_millis(700);
const AHEAD: Flicks = Flicks::from_millis(1900);
const SHORTEST_GAP: Flicks = Flicks::from_millis(130);
/// A mark by hand is moved to a hit that is found this near.
const SNAP: Flicks = Flicks::from_millis(40);

/// What the designer has said about a video.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hints {
    /// Where to look for the action.
    pub region: Option<Region>,
    /// Each is a hit, whatever is found there.
    pub contacts: Vec<Flicks>,
}

pub(crate) struct Finder {
    pub hints: Hints,
    window: Window,
    /// The place in the window of the next frame to judge.
    next: usize,
    /// No hit begins before this.
    busy_until: Flicks,
    breaks: Breaks,
    /// How many frames lasted each number of milliseconds, and for how long in all.
    lengths: BTreeMap<i64, (u32, Flicks)>,
    hits: Vec<Hit>,
}

impl Finder {
    pub fn new(mut hints: Hints) -> Self {
        hints.contacts.sort();
        let (window, lengths) = (Window::default(), BTreeMap::new());
        Self {
            hints,
            window,
            next: 0,
            busy_until: Flicks::ZERO,
            breaks: Breaks::default(),
            lengths,
            hits: Vec::new(),
        }
    }

    /// `from` is the picture before, and the step from there.
    pub fn take(&mut self, time: Flicks, from: Option<(Pyramid, Step)>, picture: &Pyramid) {
        if let Some(last) = self.window.frames.back() {
            let (count, sum) =
                self.lengths.entry((1e3 * (time - last.time).seconds()).round() as i64).or_default();
            (*count, *sum) = (*count + 1, *sum + (time - last.time));
        }
        self.window.note_shape(picture);
        let (before, step) = from.unzip();
        let step = step.unwrap_or_else(|| Step::still(picture.size()));
        let flash = before.as_ref().map_or(0.0, |before| picture.tint.opacity_over(&before.tint));
        self.window.frames.push_back(Frame {
            time,
            step,
            flash,
            tint: picture.tint.clone(),
            is_burst: false,
        });
        before
            .into_iter()
            .for_each(|before| self.breaks.follow(&mut self.window, before, picture, self.hints.region));
        while self.window.frames.get(self.next).is_some_and(|next| time - next.time > AHEAD) {
            self.judge_next();
        }
    }

    fn judge_next(&mut self) {
        let (index, time) = (self.next, self.window.frames[self.next].time);
        let mark_is_due = |mark: &Flicks| {
            self.window.frames.get(index + 1).is_none_or(|next| next.time - *mark > *mark - time)
        };
        let mark = self.hints.contacts.first().copied().filter(mark_is_due);
        let is_marked = mark.is_some_and(|mark| self.hits.last().is_none_or(|hit| mark - hit.real > SNAP));
        self.hints.contacts.drain(..usize::from(mark.is_some()));
        if index > 0
            && (is_marked || time >= self.busy_until)
            && let Some(hit) = judging::hit_at(&self.window, index, is_marked)
        {
            let frozen = hit.freeze.length + (hit.freeze.ease_out + hit.frame).times(0.5);
            let is_believed = hit.freeze.sureness > Sureness::Unsure;
            self.busy_until = hit.real + SHORTEST_GAP.max(if is_believed { frozen } else { Flicks::ZERO });
            self.hits.push(hit);
        }
        self.next += 1;
        while self.next > 1 && time - self.window.frames[1].time > BEHIND {
            self.window.frames.pop_front();
            self.next -= 1;
        }
    }

    pub fn finish(mut self) -> Measurement {
        while self.next < self.window.frames.len() {
            self.judge_next();
        }
        // Files round their times, so the lengths beside the commonest count too.
        let usual = self.lengths.iter().max_by_key(|own| own.1.0).map_or(0, |own| *own.0);
        let (count, sum) = self
            .lengths
            .range(usual - 1..=usual + 1)
            .fold((0, Flicks::ZERO), |all, (_, own)| (all.0 + own.0, all.1 + own.1));
        let fps = if count > 0 { (1e2 * f64::from(count) / sum.seconds()).round() / 1e2 } else { 0.0 };
        let mut remarks = Vec::new();
        if (0.1..45.0).contains(&fps) {
            let (frames, fastest) = (60.0 / fps, 0.5 * fps);
            remarks.push(format!(
                "At {fps:.0} pictures a second, each time is known to {frames:.0} f. A freeze under {:.0} f may not show, nor a shake above {fastest:.0} Hz.",
                2.0 * frames
            ));
        }
        let end = self.window.frames.back().map(|last| last.time).unwrap_or_default();
        Measurement { fps, end, hits: self.hits, flashing: Vec::new(), remarks }
    }
}
