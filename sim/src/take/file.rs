//! The `.take` format: eight magic bytes, the format number (four bytes, little-endian), then gzipped CBOR.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::variant::lend_sounds;
use super::{Review, Values};
use crate::time::Flicks;
use crate::tuning::Tuning;
use crate::world::Checksum;

const MAGIC: &[u8; 8] = b"\x89TWTAKE\n";
const FORMAT: u32 = 2;

/// A recording that needs no other file, and never merges with the defaults of the day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    pub(super) values: Values,
    pub(super) journal: Journal,
    /// One for each whole second, from 0.
    pub(super) checksums: Vec<Checksum>,
    #[serde(default)]
    pub review: Review,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TakeError {
    #[error("this is not a Timewright take")]
    NotATake,
    #[error("this take is in format {0}, and this Timewright reads up to {FORMAT}; open it with a newer one")]
    Newer(u32),
    #[error("this take is past the limit of {} MB unpacked", Take::MOST_BYTES >> 20)]
    TooLarge,
    #[error("this take is cut short or damaged: {0}")]
    Damaged(String),
}

fn damaged(cause: impl ToString) -> TakeError {
    TakeError::Damaged(cause.to_string())
}

impl Take {
    pub const MOST_BYTES: usize = 256 << 20;

    /// Whether a file that starts with these bytes is meant to be a take.
    pub fn is_marked(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The oldest format whose readers would replay it, and its branches, rightly.
    fn format(&self) -> u32 {
        self.review
            .branches
            .iter()
            .map(|branch| branch.take.format())
            .fold(self.values.rules.format(), u32::max)
    }

    /// Fails for a take that could not be read back.
    pub fn to_bytes(&self) -> Result<Vec<u8>, TakeError> {
        let mut plain = Vec::new();
        let mut take = self.clone();
        take.review.visit_sounds(&mut |_, sounds| {
            sounds.retain(|name, wav| self.values.sounds.get(name) != Some(wav))
        });
        ciborium::into_writer(&take, &mut plain).expect("writing to memory cannot fail");
        if plain.len() > Self::MOST_BYTES {
            return Err(TakeError::TooLarge);
        }
        let mut packer =
            GzEncoder::new([&MAGIC[..], &self.format().to_le_bytes()].concat(), Compression::default());
        Ok(packer.write_all(&plain).and_then(|()| packer.finish()).expect("writing to memory cannot fail"))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TakeError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(TakeError::NotATake)?;
        let (format, packed) = rest.split_first_chunk().ok_or_else(|| damaged("it ends in its header"))?;
        match u32::from_le_bytes(*format) {
            1..=FORMAT => {}
            0 => return Err(damaged("there is no format 0")),
            newer => return Err(TakeError::Newer(newer)),
        }
        let mut plain = Vec::new();
        GzDecoder::new(packed).take(Self::MOST_BYTES as u64 + 1).read_to_end(&mut plain).map_err(damaged)?;
        if plain.len() > Self::MOST_BYTES {
            return Err(TakeError::TooLarge);
        }
        let mut take: Self = ciborium::from_reader(&plain[..]).map_err(damaged)?;
        // Branches and variants leave out the sounds that they share with the take.
        take.review.visit_sounds(&mut |tuning, sounds| {
            lend_sounds(&take.values.sounds, tuning, sounds);
            Tuning::add_newer_sounds(tuning);
        });
        Tuning::add_newer_sounds(&mut take.values.tuning);
        take.validate()?;
        Ok(take)
    }

    fn validate(&self) -> Result<(), TakeError> {
        let Values { tuning, edits, .. } = &self.values;
        tuning.validate().map_err(damaged)?;
        if edits.iter().any(|timed| Tuning::applies_from_start(&timed.edit.key)) {
            return Err(damaged("it changes a value that is fixed for a take"));
        }
        self.values.last().map_err(damaged)?;
        if !edits.is_sorted_by_key(|timed| timed.at)
            || !self.journal.entries.is_sorted_by_key(|entry| entry.at)
        {
            return Err(damaged("its journal is out of order"));
        }
        if self.values.missing_map().or(self.values.missing_sound()).is_some() {
            return Err(damaged("it lacks a file that its tuning names"));
        }
        let is_impossible = |time: Flicks| !(0..=i64::MAX / 8).contains(&time.0);
        if is_impossible(self.journal.longest_stand)
            || self.journal.entries.iter().any(|entry| entry.times().any(is_impossible))
            || self.journal.blows.iter().any(|blow| is_impossible(blow.at))
            || is_impossible(self.journal.end.clock)
            || self.journal.successes.iter().any(|success| is_impossible(success.0.clock))
        {
            return Err(damaged("it holds an impossible time"));
        }
        self.review.fault().map_or(Ok(()), |fault| Err(damaged(fault)))?;
        self.review.branches.iter().try_for_each(|branch| branch.take.validate())
    }
}
