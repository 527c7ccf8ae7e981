//! Runs pictures through the analysis, on every core.

use std::ops::Range;
use std::sync::mpsc::sync_channel;

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_sim::take::{Hit, Reference};
use timewright_sim::time::Flicks;

use crate::decoding::Decoder;
use crate::hits::Finder;
use crate::motion::{Pyramid, Step};
use crate::{FlashFailure, Hints, Picture, Screening, Video, sound};

/// Each core gets this many pictures at a time.
const SHARE: usize = 4;
/// Pictures are read from this long before a stretch and after it, for the hits at its ends.
const LEAD: Flicks = Flicks::from_millis(500);
const TAIL: Flicks = Flicks::from_millis(1500);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measurement {
    /// Pictures a second, as a rule.
    pub fps: f64,
    /// The time of the last picture.
    pub end: Flicks,
    pub hits: Vec<Hit>,
    pub flashing: Vec<FlashFailure>,
    /// What cannot be told, and what was wrong with the file.
    pub remarks: Vec<String>,
}

/// Finds the hits in pictures of one size that are no larger than [`Picture::MEASURED`].
pub struct Meter {
    finder: Finder,
    waiting: Vec<Picture>,
    last: Option<Pyramid>,
    cores: usize,
}

/// In order, with `cores` threads that each take a run of the places.
fn on_every_core<T: Send>(count: usize, cores: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (run, work) = (count.div_ceil(cores).max(1), &work);
    std::thread::scope(|scope| {
        let start =
            |first: usize| scope.spawn(move || (first..count.min(first + run)).map(work).collect::<Vec<_>>());
        let threads: Vec<_> = (0..count).step_by(run).map(start).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("measuring does not panic")).collect()
    })
}

impl Meter {
    pub fn new(hints: Hints) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, Into::into);
        Self { finder: Finder::new(hints), waiting: Vec::new(), last: None, cores }
    }

    /// In order of time.
    pub fn show(&mut self, picture: Picture) {
        self.waiting.push(picture);
        if self.waiting.len() >= SHARE * self.cores {
            self.work_off();
        }
    }

    fn work_off(&mut self) {
        let (pictures, region) = (std::mem::take(&mut self.waiting), self.finder.hints.region);
        let new = on_every_core(pictures.len(), self.cores, |index| Pyramid::of(&pictures[index]));
        let before = |index: usize| index.checked_sub(1).map(|index| &new[index]).or(self.last.as_ref());
        let steps = on_every_core(new.len(), self.cores, |index| {
            before(index).map(|before| Step::between(before, &new[index], region))
        });
        for ((picture, pyramid), step) in pictures.iter().zip(new).zip(steps) {
            self.finder.take(picture.time, self.last.take().zip(step), &pyramid);
            self.last = Some(pyramid);
        }
    }

    pub fn finish(mut self) -> Measurement {
        self.work_off();
        self.finder.finish()
    }
}

impl Video {
    /// The hit, with the pictures of that stretch round it.
    pub fn reference(
        &self,
        hit: Hit,
        around: Range<Flicks>,
        progress: &Progress,
    ) -> Result<Reference, Failure> {
        let span = (hit.real + around.start).max(Flicks::ZERO)..hit.real + around.end;
        Ok(Reference { name: self.name(), stills: self.stills(span, progress)?, hit })
    }

    /// The hits and the flashing of that stretch.
    pub fn measure(
        &self,
        span: Range<Flicks>,
        hints: Hints,
        progress: &Progress,
    ) -> Result<Measurement, Failure> {
        let read = (span.start - LEAD).max(Flicks::ZERO)..span.end + TAIL;
        let mut decoder = Decoder::of_pictures(self, read.clone())?;
        let (mut meter, mut screening) = (Meter::new(hints), Screening::new(self.size));
        let millis = |time: Flicks| (1e3 * (time - read.start).seconds()) as u32;
        let whole = millis(self.length.unwrap_or(Self::LONGEST).min(read.end));
        let (sender, pictures) = sync_channel(SHARE * meter.cores);
        let watched = span.clone();
        let damage = std::thread::scope(|scope| {
            let screening = &mut screening;
            let reader = scope.spawn(move || {
                while let Some(picture) = decoder.next_picture()? {
                    progress.reach(millis(picture.time), whole)?;
                    if (watched.start..=watched.end).contains(&picture.time) {
                        screening.show(&picture);
                    }
                    sender.send(picture).ok();
                }
                decoder.finish()
            });
            pictures.into_iter().for_each(|picture| meter.show(picture));
            reader.join().expect("reading does not panic")
        })?;
        let mut found = meter.finish();
        if found.end < span.start {
            return Err(self.refusal(&format!("it ends before {:.2} s", span.start.seconds())));
        }
        found.hits.retain(|hit| (span.start..=span.end).contains(&hit.real));
        let contacts: Vec<_> = found.hits.iter().map(|hit| hit.real).collect();
        found.hits.iter_mut().zip(sound::starts(self, &contacts)?).for_each(|(hit, start)| hit.sound = start);
        found.flashing = screening.failures();
        found.remarks.extend(damage);
        Ok(found)
    }
}
