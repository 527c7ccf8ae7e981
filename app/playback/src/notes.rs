use timewright_sim::take::{History, Note, Values};
use timewright_sim::time::{Flicks, Tick, TickRate};

use super::Practice;

/// How long the caption of a single moment stays.
const CAPTION_SECONDS: f64 = 2.5;

/// A note, and where it falls in a history.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedNote {
    pub note: Note,
    pub start: Tick,
    pub end: Option<Tick>,
}

impl PlacedNote {
    pub fn find(note: Note, history: &History) -> Self {
        Self {
            start: history.tick_of_moment(note.start),
            end: note.end.map(|end| history.tick_of_moment(end)),
            note,
        }
    }

    /// `None` unless it is on the loop that is being practised. `values` are the take's.
    pub fn in_the_room(note: &Note, practice: &Practice, values: &Values) -> Option<Self> {
        let moment =
            note.room.as_ref().filter(|own| own.drill.renamed(values).shows_the_same_as(&practice.drill))?;
        let start = practice.timeline.tick_rate().tick_at(practice.began + practice.position_of(moment));
        Some(Self { note: note.clone(), start, end: None })
    }

    pub fn captions<'a>(
        notes: impl IntoIterator<Item = &'a Self>,
        tick: Tick,
        rate: TickRate,
    ) -> Vec<String> {
        let lasts = rate.tick_at(Flicks::from_seconds(CAPTION_SECONDS)).0;
        let shown = notes
            .into_iter()
            .filter(|note| (note.start..=note.end.unwrap_or(Tick(note.start.0 + lasts))).contains(&tick));
        shown
            .filter(|note| !note.note.is_resolved)
            .map(|note| note.note.text.trim())
            .filter(|text| !text.is_empty())
            .map(Into::into)
            .collect()
    }
}
