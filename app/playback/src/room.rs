//! One drill under each of the tunings that are compared.
//!
//! The opponent stands in the same place for all, and each one's presses are timed anew. All rest before and after for
//! as long as it takes to show every one whole, however they are aligned.

use std::sync::Arc;

use timewright_base::words;
use timewright_sim::room::Drill;
use timewright_sim::take::Timeline;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Attack, Tuning};
use timewright_sim::world::EventKind;

use super::performance::furthest_clock;
use super::{Aligned, Alignment, Practice, Step};

/// What the lead waits for the others at most, where its world's clock hardly runs.
const LONGEST_REST: Flicks = Flicks::from_frames(720);

#[derive(Clone)]
pub struct Room {
    /// In the order of the tunings.
    pub practices: Vec<Practice>,
    pub lead: usize,
    /// Over the lead's whole loop.
    pub aligned: Aligned,
    /// What the room is laid out for.
    opener: Attack,
}

impl Room {
    /// `None` if the lead has no such attack. Under another tuning that lacks it, nothing happens.
    pub fn new(drill: &Drill, tunings: &[Arc<Tuning>], lead: usize, on: &Alignment) -> Option<Self> {
        let own = tunings.get(lead).filter(|own| own.attacks.contains_key(&drill.attack))?;
        let opener = own.attacks.get(drill.opener(own))?.clone();
        let all =
            |wait| tunings.iter().map(|own| Practice::laid_out_for(&opener, drill, own, wait)).collect();
        let aligned = Aligned { on: on.clone(), within: Flicks::ZERO..Flicks::LIMIT, loop_start: None };
        let mut room = Self { practices: all(Flicks::ZERO), lead, aligned, opener: opener.clone() };
        let latest = room.offsets().into_iter().max().unwrap_or_default();
        if latest > Flicks::ZERO {
            // Whole frames, so that the game's steps fall as they did.
            room.practices = all(latest.rounded_down_to(Flicks::FRAME) + Flicks::FRAME);
        }
        room.rest_to_the_end();
        Some(room)
    }

    pub fn lead(&self) -> &Practice {
        &self.practices[self.lead]
    }

    /// Of one pass, in the lead's real time.
    pub fn end(&self) -> Flicks {
        self.lead().history().end_time()
    }

    /// The same drill under a further tuning.
    pub fn under(&self, tuning: &Arc<Tuning>) -> Practice {
        Practice::laid_out_for(&self.opener, &self.lead().drill, tuning, Flicks::ZERO)
    }

    fn offsets(&self) -> Vec<Flicks> {
        let offset = |own: &Practice| self.aligned.offset(self.lead().history(), own.history(), Flicks::ZERO);
        self.practices.iter().map(offset).collect()
    }

    fn rest_to_the_end(&mut self) {
        let offsets = self.offsets();
        let ends =
            self.practices.iter().zip(&offsets).map(|(own, &offset)| own.history().end_time() - offset);
        let end = ends.max().unwrap_or_default();
        let world_ends = self.practices.iter().map(|own| own.history().last_world().world_time());
        let world_end = world_ends.max().filter(|_| self.aligned.on == Alignment::World).unwrap_or_default();
        for (Practice { timeline, .. }, offset) in self.practices.iter_mut().zip(offsets) {
            let clock = |timeline: &Timeline| furthest_clock(timeline.history().last_world().expect_fight());
            let last_clock = clock(timeline) + (end + LONGEST_REST).times(4.0);
            while let (real, world) =
                (timeline.history().end_time(), timeline.history().last_world().world_time())
                && (real < end + offset || (world < world_end && real < end + LONGEST_REST))
                && clock(timeline) < last_clock
            {
                timeline.record([]);
            }
        }
        self.aligned.within.end = self.end();
    }

    /// What came of each, for a table. Frames are real, from the first.
    pub fn outcome_rows(sides: &[&Practice]) -> Vec<(String, Vec<String>)> {
        let row = |label: &str, cell: &dyn Fn(&Practice) -> Option<String>| {
            (label.to_owned(), sides.iter().map(|side| cell(side).unwrap_or("-".into())).collect::<Vec<_>>())
        };
        let frames = |time: Flicks| format!("{} f", words::frames(time));
        let count = sides.iter().map(|side| side.steps.len()).max().unwrap_or_default();
        let mut rows = Vec::new();
        if count > 1 {
            rows.push(row("A true combo", &|side| {
                Some(if side.is_a_true_combo() { "yes" } else { "no" }.into())
            }));
        }
        for nth in 0..count {
            let names = row(&format!("Move {}", nth + 1), &|side| Some(side.steps.get(nth)?.name().into()));
            let is_one_move = names.1.iter().all(|name| *name == names.1[0]);
            let subject = if is_one_move { names.1[0].clone() } else { names.0.clone() };
            rows.extend((!is_one_move).then_some(names));
            rows.push(row(&format!("{subject} hits at"), &|side| side.steps.get(nth)?.hit.map(frames)));
            if sides.iter().any(|side| side.steps.get(nth).is_some_and(|step| !step.gaps.is_empty())) {
                rows.push(row("…after a gap of", &|side| side.steps.get(nth).map(Step::gap).map(frames)));
            }
        }
        rows.push(row("It is over at", &|side| side.steps.last().map(|_| frames(side.done))));
        if count == 1 {
            rows.push(row("On hit", &|side| {
                Some(format!("{} f", words::frame_data(side.frame_data.as_ref()?)[3]))
            }));
        }
        rows.push(row("Damage", &|side| {
            let blows = side.history().events().iter();
            let blows =
                blows.filter(|own| matches!(own.kind, EventKind::Hit | EventKind::WallHit | EventKind::Hurt));
            Some(words::number(blows.fold(0.0, |sum, blow| sum + blow.amount)))
        }));
        rows
    }
}
