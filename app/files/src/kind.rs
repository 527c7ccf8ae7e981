//! Telling a file that we wrote from one that must not be replaced.

use std::io::{Error, Read};
use std::path::Path;

use timewright_base::failure::Failure;
use timewright_sim::take::Take;
use timewright_sim::tuning::{MOST_BYTES, Tuning};

use super::{cannot_write, read_text};

/// A kind of file shows in this much of its start.
const HEAD_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    Take,
    Tuning,
    Png,
    Gif,
    Mp4,
    /// Text of ours, which always has these words near its start.
    Marked(&'a str),
}

impl Kind<'_> {
    /// False if it cannot be read.
    pub fn describes(self, path: &Path) -> bool {
        let mut head = Vec::new();
        if std::fs::File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_err() {
            return false;
        }
        match self {
            Self::Take => Take::is_marked(&head),
            Self::Tuning => {
                read_text(path, MOST_BYTES, "tuning").is_ok_and(|text| Tuning::from_toml(&text).is_ok())
            }
            Self::Png => head.starts_with(b"\x89PNG"),
            Self::Gif => head.starts_with(b"GIF8"),
            Self::Mp4 => head.get(4..8) == Some(b"ftyp"),
            Self::Marked(mark) => String::from_utf8_lossy(&head).contains(mark),
        }
    }

    /// Fails unless `path` is free, empty, or a file of this kind that can be written.
    pub fn check_replaceable(self, path: &Path) -> Result<(), Failure> {
        super::write::check_plain(path)?;
        if std::fs::metadata(path).is_ok_and(|old| old.len() > 0) && !self.describes(path) {
            let what = match self {
                Self::Take => "is not a take",
                Self::Tuning => "does not read as a tuning",
                Self::Png => "is not a PNG",
                Self::Gif => "is not a GIF",
                Self::Mp4 => "is not an MP4",
                Self::Marked(_) => "was not written by Timewright",
            };
            return Err(occupied(path, what));
        }
        Ok(())
    }
}

pub fn occupied(path: &Path, what: &str) -> Failure {
    cannot_write(path)(Error::other(format!(
        "the file that is there {what}. Move it, or choose another place"
    )))
}
