//! The moments that are on show.

use timewright_base::distinctions::{Side, Title};
use timewright_playback::Moment;

use crate::{Mode, Studio};

pub struct Tile<'a> {
    /// Its place among the titles.
    pub index: usize,
    pub is_played: bool,
    pub moment: Moment<'a>,
}

impl Studio {
    pub fn moment(&self) -> Moment<'_> {
        Moment {
            is_calm: self.preferences().reduced_flash,
            cast: self.cast(),
            ghost: self.document.ghost().filter(|_| self.mode() != Mode::Live),
            ..self.transport.moment(self.history())
        }
    }

    /// The pictures on show, in order: the played one, or all that are compared.
    pub fn tiles(&self) -> Vec<Tile<'_>> {
        if self.move_room.is_some() || self.blind.is_some() {
            return vec![Tile { index: 0, is_played: true, moment: self.shown_moment() }];
        }
        let played = Side::played(self.document.variants());
        let tile = |(index, title): (usize, &Title)| {
            let other = || {
                Some(Moment {
                    cast: self.cast(),
                    drain: self.transport.drain(),
                    is_calm: self.preferences().reduced_flash,
                    ..self.comparison.moment(title.side)?
                })
            };
            let is_played = title.side == played;
            Some(Tile { index, is_played, moment: other().or_else(|| is_played.then(|| self.moment()))? })
        };
        self.comparison.titles().iter().enumerate().filter_map(tile).collect()
    }
}
