use timewright_sim::take::{History, Note};
use timewright_sim::time::{Flicks, Tick, TickRate};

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

    pub fn captions(notes: &[Self], tick: Tick, rate: TickRate) -> Vec<&str> {
        let lasts = rate.tick_at(Flicks::from_seconds(CAPTION_SECONDS)).0;
        let shown = notes
            .iter()
            .filter(|note| (note.start..=note.end.unwrap_or(Tick(note.start.0 + lasts))).contains(&tick));
        shown
            .filter(|note| !note.note.is_resolved)
            .map(|note| note.note.text.trim())
            .filter(|text| !text.is_empty())
            .collect()
    }
}
