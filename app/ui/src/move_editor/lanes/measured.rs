//! The lanes in which ours, as its pictures measure, stands against the footage.

use timewright_footage::Reading;
use timewright_playback::Practice;
use timewright_sim::take::Sureness;
use timewright_studio::Studio;

use super::{Bar, Lane, Look, Selection, lane};
use crate::footage::curves::{self, Curves};

pub(super) fn lanes(studio: &Studio, practice: &Practice) -> Vec<Lane> {
    let Some(reference) = studio.document.reference() else { return Vec::new() };
    let (theirs, ours) = (&reference.hit, studio.footage.ours().and_then(Result::ok));
    let contact = practice.contact() - practice.began;
    let is_shown = |reading: &Reading| reading.is_in(theirs) || ours.is_some_and(|ours| reading.is_in(ours));
    let measured = |reading: Reading| {
        let color = curves::color(reading);
        let look = Look::Measured(Curves::of(reading, ours, Some(theirs)));
        let amount = |hit| {
            let is_doubted = reading.is_in(hit) && reading.sureness(hit) == Sureness::Unsure;
            reading.amount(hit) + if is_doubted { "?" } else { "" }
        };
        let its = format!("its {}", amount(theirs));
        let (note, own) = match studio.footage.ours() {
            // Our pictures are measured with no sound.
            _ if reading == Reading::Sound => (its, String::new()),
            Some(Ok(ours)) => {
                (format!("{}, {its}", amount(ours)), format!("Ours, solid: {}\n", reading.in_full(ours)))
            }
            Some(Err(cause)) => (its, format!("Ours is not measured: {cause}\n")),
            None => (its, "Ours is being measured.\n".into()),
        };
        let selection = if reading == Reading::Freeze { Selection::HitStop } else { Selection::Move };
        let bar = Bar { from: contact, to: contact, color, look, ..Bar::default() };
        Lane {
            note,
            help: format!("{own}{}, dashed: {}", reference.name, reading.in_full(theirs)),
            is_dim: studio.footage.is_stale(),
            ..lane(reading.word(), selection, color, vec![bar])
        }
    };
    Reading::ALL.into_iter().filter(is_shown).map(measured).collect()
}
