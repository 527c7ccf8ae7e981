//! Screens a take's pictures for flashing. A failure's cause is found by drawing it again with one thing taken away.

use std::ops::RangeInclusive;

use timewright_analysis::{Finding, FindingKind};
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_base::words;
use timewright_footage::{FlashFailure, Screening};
use timewright_playback::Room;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Edit, Key, Tuning};

use super::causes::{Suspect, suspects};
use super::{Sketcher, Subject};
use crate::Reel;

/// Of a long failure, this much is drawn again for each trial.
const LONGEST_TRIAL: Flicks = Flicks::from_millis(2000);
const MARGIN: Flicks = Flicks::from_millis(150);
/// The smallest change is found to one part in two to the power of this.
const HALVINGS: u32 = 4;
const MOST_SUSPECTS: usize = 6;

pub struct Flash {
    pub failure: FlashFailure,
    pub finding: Finding,
}

/// What is calmed, and the share of it that is left.
#[derive(Clone)]
struct Cure(Vec<Suspect>, f64);

struct Inquiry<'a> {
    sketcher: &'a mut Sketcher,
    subject: Subject<'a>,
    tuning: Tuning,
    progress: &'a Progress,
    /// Those that earlier failures needed.
    cures: Vec<Cure>,
}

/// The lead of the reel, whole, as players see it.
pub fn screen(reel: &Reel, progress: &Progress) -> Result<Vec<Flash>, Failure> {
    let (timeline, practice) = (reel.lead(), reel.lineup.room.as_ref().map(Room::lead));
    let subject = Subject { timeline, practice, cast: &reel.casts[reel.lineup.lead], view: &reel.view };
    let mut ticks = (0..=timeline.history().end().0).map(Tick);
    if timeline.history().capture().is_some_and(|own| ticks.all(|tick| own.picture_at(tick).is_none())) {
        return Err(Failure::other("the game has sent no pictures, so there is nothing to screen"));
    }
    let (sketcher, tuning) = (&mut Sketcher::default(), timeline.values().last()?);
    let mut inquiry = Inquiry { sketcher, subject, tuning, progress, cures: Vec::new() };
    let failures = inquiry.failures(subject, Flicks::ZERO..=timeline.history().end_time())?;
    failures.into_iter().map(|failure| Ok(Flash { finding: inquiry.explain(&failure)?, failure })).collect()
}

impl Cure {
    fn edits(&self, tuning: &Tuning) -> Vec<Edit> {
        self.0.iter().flat_map(|suspect| suspect.calmed(self.1, tuning)).collect()
    }
}

impl Inquiry<'_> {
    fn failures(
        &mut self,
        subject: Subject<'_>,
        span: RangeInclusive<Flicks>,
    ) -> Result<Vec<FlashFailure>, Failure> {
        let frame = |time: Flicks| time.over(Flicks::FRAME).max(0.0) as u32;
        let (first, last, progress) = (frame(*span.start()), frame(*span.end()), self.progress);
        let mut screening = None;
        self.sketcher.draw(
            subject,
            (first..=last).map(|frame| Flicks::FRAME.times(frame.into())),
            |picture| {
                screening.get_or_insert_with(|| Screening::new(picture.size)).show(&picture);
                progress.reach(frame(picture.time).saturating_sub(first), last - first)
            },
        )?;
        Ok(screening.map(Screening::failures).unwrap_or_default())
    }

    fn passes(&mut self, cure: &Cure, span: &RangeInclusive<Flicks>) -> Result<bool, Failure> {
        let mut timeline = self.subject.timeline.clone();
        timeline.retune(timeline.values().edited_from_start(&cure.edits(&self.tuning))?);
        timeline.catch_up(timeline.tick_rate().tick_at(*span.end()).next());
        Ok(self.failures(Subject { timeline: &timeline, ..self.subject }, span.clone())?.is_empty())
    }

    /// The most of them that can stay. `None` if the picture flashes without them too.
    fn mildest(
        &mut self,
        suspects: Vec<Suspect>,
        span: &RangeInclusive<Flicks>,
    ) -> Result<Option<Cure>, Failure> {
        let mut cure = Cure(suspects, 0.0);
        if !self.passes(&cure, span)? {
            return Ok(None);
        }
        for halving in (1..=HALVINGS).filter(|_| cure.0.iter().any(Suspect::has_degrees)).collect::<Vec<_>>()
        {
            let milder = Cure(cure.0.clone(), cure.1 + 0.5_f64.powi(halving as i32));
            cure = if self.passes(&milder, span)? { milder } else { cure };
        }
        Ok(Some(cure))
    }

    fn cure(&mut self, suspects: &[Suspect], span: &RangeInclusive<Flicks>) -> Result<Option<Cure>, Failure> {
        for known in self.cures.clone().into_iter().rev().filter(|known| suspects.contains(&known.0[0])) {
            if self.passes(&known, span)? {
                return Ok(Some(known));
            }
        }
        let alone = suspects.iter().take(MOST_SUSPECTS).map(|suspect| vec![suspect.clone()]);
        // Then the likeliest few together, and at last all of them.
        let together = (2..=suspects.len()).filter(|&count| count <= 3 || count == suspects.len());
        for group in alone.chain(together.map(|count| suspects[..count].to_vec())) {
            if let Some(cure) = self.mildest(group, span)? {
                self.cures.push(cure.clone());
                return Ok(Some(cure));
            }
        }
        Ok(None)
    }

    fn explain(&mut self, failure: &FlashFailure) -> Result<Finding, Failure> {
        let span = failure.from - MARGIN..=failure.to.min(failure.from + LONGEST_TRIAL) + MARGIN;
        let history = self.subject.timeline.history();
        let suspects = suspects(history, &self.tuning, span.clone());
        // A game's pictures are as it sent them.
        let cure = if history.capture().is_some() { None } else { self.cure(&suspects, &span)? };
        let (key, cause) = match (&cure, suspects.first()) {
            (Some(Cure(causes, share)), _) => {
                let titles: Vec<_> = causes.iter().map(Suspect::title).collect();
                let remedy = match &causes[..] {
                    _ if *share == 0.0 => "without it".into(),
                    [Suspect::Lightning] => format!("with strikes {} as often", words::percent(*share)),
                    _ => format!("at {} of the amount", words::percent(*share)),
                };
                (causes[0].key(), format!("The cause is {}. It passes {remedy}.", titles.join(" with ")))
            }
            (None, Some(suspect)) => (
                suspect.key(),
                format!("It may be {}, but no change was found that passes.", suspect.title()),
            ),
            (None, None) => (
                Key::of(&[if history.capture().is_some() { "game" } else { "look" }]),
                "No track is playing there.".into(),
            ),
        };
        Ok(Finding {
            kind: FindingKind::FastFlashing,
            message: format!("{failure} That is a risk to photosensitive players. {cause}"),
            key,
            at: Some(failure.from),
            fix: cure.map(|cure| cure.edits(&self.tuning)).unwrap_or_default(),
        })
    }
}
