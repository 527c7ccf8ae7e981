//! A video that is being looked through. It is measured in the background, and its pictures are read where they are wanted.

use std::ops::Range;

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_footage::{Hints, Measurement, Region, Video};
use timewright_sim::take::{Hit, Reference, Still};
use timewright_sim::time::Flicks;

use crate::Job;

/// A scrub gets this much, which is quick to read. Once it rests, the pictures that far either side follow.
const GLANCE: Flicks = Flicks::from_millis(120);
const AROUND: Flicks = Flicks::from_millis(1500);
/// A mark by hand takes the place of a hit that was found this near.
const SAME_HIT: Flicks = Flicks::from_millis(60);

pub struct Browser {
    pub video: Video,
    pub hints: Hints,
    pub time: Flicks,
    /// Of the whole video, once that has been read.
    pub found: Option<Measurement>,
    /// Those, and the ones that were marked since. In order.
    pub hits: Vec<Hit>,
    stills: Vec<Still>,
    /// What `stills` was read for.
    read: Range<Flicks>,
    has_sought: bool,
    measuring: Option<Job<Measurement>>,
    marking: Vec<Job<Measurement>>,
    reading: Option<Job<(Range<Flicks>, Vec<Still>)>>,
}

fn apart(a: Flicks, b: Flicks) -> Flicks {
    (a - b).max(b - a)
}

impl Browser {
    /// Of the stretch that is kept, on each side of the contact.
    pub const LONGEST_SIDE: Flicks = Flicks::from_millis(4000);

    pub(super) fn new(video: Video) -> Self {
        let mut own = Self {
            video,
            hints: Hints::default(),
            time: Flicks::ZERO,
            found: None,
            hits: Vec::new(),
            stills: Vec::new(),
            read: Flicks::LIMIT..Flicks::LIMIT,
            has_sought: false,
            measuring: None,
            marking: Vec::new(),
            reading: None,
        };
        own.look_at(None);
        own
    }

    pub fn length(&self) -> Flicks {
        self.found
            .as_ref()
            .map(|found| found.end)
            .or(self.video.length)
            .unwrap_or(self.read.end.min(Video::LONGEST))
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.measuring.as_ref().or(self.marking.first()).map(Job::progress)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.progress().is_some() || self.reading.is_some() || self.wanted().is_some()
    }

    /// The nearest that has been read, while the right one is on its way.
    pub fn still(&self) -> Option<&Still> {
        Still::at(&self.stills, self.time)
    }

    pub fn nearest_hit(&self) -> Option<&Hit> {
        self.hits.iter().min_by_key(|hit| apart(hit.real, self.time))
    }

    pub(super) fn seek(&mut self, time: Flicks) {
        (self.time, self.has_sought) = (time.clamp(Flicks::ZERO, self.length()), true);
    }

    pub(super) fn step(&mut self, forward: bool) {
        let shown =
            self.still().filter(|_| self.read.contains(&self.time)).map_or(self.time, |still| still.time);
        let mut times =
            self.stills.iter().map(|still| still.time).filter(|&time| apart(time, shown) < Flicks::SECOND);
        let next = if forward { times.find(|&time| time > shown) } else { times.rfind(|&time| time < shown) };
        self.seek(next.unwrap_or(if forward {
            self.time + Flicks::FRAME
        } else {
            self.time - Flicks::FRAME
        }));
    }

    fn measure(&self, span: Range<Flicks>, hints: Hints) -> Job<Measurement> {
        let video = self.video.clone();
        Job::start(move |progress| video.measure(span, hints, progress))
    }

    pub(super) fn mark(&mut self) {
        let time =
            self.still().filter(|_| self.read.contains(&self.time)).map_or(self.time, |still| still.time);
        self.hints.contacts.push(time);
        let hints = Hints { contacts: vec![time], ..self.hints };
        self.marking.push(self.measure((time - SAME_HIT).max(Flicks::ZERO)..time + SAME_HIT, hints));
    }

    pub(super) fn look_at(&mut self, region: Option<Region>) {
        (self.hints.region, self.marking, self.hits) = (region, Vec::new(), Vec::new());
        self.measuring = Some(self.measure(Flicks::ZERO..Video::LONGEST, self.hints.clone()));
    }

    pub(super) fn keep(&self, around: Range<Flicks>) -> Option<Job<Reference>> {
        let (video, hit) = (self.video.clone(), self.nearest_hit()?.clone());
        let before = around.start.clamp(Flicks::ZERO - Self::LONGEST_SIDE, Flicks::ZERO);
        let after = around.end.clamp(hit.frame, hit.frame.max(Self::LONGEST_SIDE));
        Some(Job::start(move |progress| video.reference(hit, before..after, progress)))
    }

    /// The stretch whose pictures are to be read next.
    fn wanted(&self) -> Option<Range<Flicks>> {
        let around = |reach: Flicks| (self.time - reach).max(Flicks::ZERO)..self.time + reach;
        let near = around(GLANCE.times(3.0));
        match self.read.contains(&self.time) {
            false => Some(around(GLANCE)),
            true => (near.start < self.read.start || near.end > self.read.end).then(|| around(AROUND)),
        }
    }

    /// The hits that are there stay, since they were marked by hand.
    fn add_hits(&mut self, found: &[Hit]) {
        let new: Vec<_> = found
            .iter()
            .filter(|new| self.hits.iter().all(|own| apart(own.real, new.real) > SAME_HIT))
            .cloned()
            .collect();
        self.hits.extend(new);
        self.hits.sort_by_key(|hit| hit.real);
    }

    /// An error if the video cannot be read at all.
    pub(super) fn follow(&mut self) -> Result<(), Failure> {
        if let Some(found) = Job::collect(&mut self.measuring).transpose()? {
            self.add_hits(&found.hits);
            self.time = self
                .hits
                .first()
                .filter(|_| !self.has_sought)
                .map_or(self.time.min(found.end), |hit| hit.real);
            self.found = Some(found);
        }
        if let Some(marked) = self.marking.first().and_then(|job| job.wait(std::time::Duration::ZERO)) {
            self.marking.remove(0);
            // A mark past the last picture is no fault of the video.
            let marked = marked.map(|own| own.hits).unwrap_or_default();
            self.hits.retain(|own| marked.iter().all(|new| apart(own.real, new.real) > SAME_HIT));
            self.add_hits(&marked);
        }
        if let Some((span, stills)) = Job::collect(&mut self.reading).transpose()? {
            // A picture that is held for long began before the stretch.
            let held = Still::at(&self.stills, span.start)
                .filter(|_| self.read.contains(&span.start) || stills.is_empty());
            let held = held.filter(|held| stills.first().is_none_or(|first| held.time < first.time)).cloned();
            (self.stills, self.read) = (held.into_iter().chain(stills).collect(), span);
        }
        if let Some(span) = self.wanted().filter(|_| self.reading.is_none()) {
            let video = self.video.clone();
            // Whether the video can be read is for its measurement to say.
            self.reading = Some(Job::start(move |progress| {
                Ok((span.clone(), video.stills(span, progress).unwrap_or_default()))
            }));
        }
        Ok(())
    }
}
