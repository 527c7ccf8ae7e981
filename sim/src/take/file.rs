//! The `.take` format: eight magic bytes, the format number (four bytes, little-endian), from format 3 the
//! contents, and then gzipped CBOR.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::content::{Content, Digest, ModelFile};
use super::journal::Journal;
use super::review::variant::lend;
use super::values::TimedEdit;
use super::{Passes, Review, Values};
use crate::time::{Flicks, Tick};
use crate::trace::Capture;
use crate::tuning::Tuning;
use crate::world::{Checksum, Rules};

const MAGIC: &[u8; 8] = b"\x89TWTAKE\n";
const FORMAT: u32 = 4;
/// The first format that holds contents.
const WITH_CONTENTS: u32 = 3;
/// The first that holds the inputs and the passes of a game.
const WITH_PASSES: u32 = 4;

/// A recording that needs no other file, and never merges with the defaults of the day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    pub(super) values: Values,
    pub(super) journal: Journal,
    /// One for each whole second, from 0.
    pub(super) checksums: Vec<Checksum>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) capture: Option<Arc<Capture>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) passes: Option<Arc<Passes>>,
    #[serde(default)]
    pub review: Review,
}

#[derive(Debug, thiserror::Error)]
pub enum TakeError {
    #[error("this is not a Timewright take")]
    NotATake,
    #[error("this take is in format {0}, and this Timewright reads up to {FORMAT}; open it with a newer one")]
    Newer(u32),
    #[error("this take is past the limit of {} MB unpacked", Take::MOST_BYTES >> 20)]
    TooLarge,
    #[error("this take's models and pictures are past the limit of {} MB", Take::MOST_CONTENT_BYTES >> 20)]
    TooMuchContent,
    #[error("this take is cut short or damaged: {0}")]
    Damaged(String),
}

fn damaged(cause: impl ToString) -> TakeError {
    TakeError::Damaged(cause.to_string())
}

impl Take {
    pub const MOST_BYTES: usize = 256 << 20;
    /// Of its models and pictures, which do not count toward [`Self::MOST_BYTES`].
    pub const MOST_CONTENT_BYTES: usize = 1 << 30;

    /// Whether a file that starts with these bytes is meant to be a take.
    pub fn is_marked(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    /// The oldest format whose readers would replay it, and its branches, rightly.
    fn format(&self) -> u32 {
        let can_replay =
            self.passes.is_some() || self.capture.as_ref().is_some_and(|own| own.keeps_a_performance());
        let own = if can_replay { WITH_PASSES } else { self.values.rules.format() };
        self.review.branches.iter().map(|branch| branch.take.format()).fold(own, u32::max)
    }

    /// Fails for a take that could not be read back.
    pub fn to_bytes(&self) -> Result<Vec<u8>, TakeError> {
        Ok(self.pack(true)?.0)
    }

    /// Its bytes without its contents, and those: for a writer that keeps each of them only once.
    pub fn to_bytes_apart(&self) -> Result<(Vec<u8>, Vec<Content>), TakeError> {
        self.pack(false)
    }

    /// Likewise, but with no header and not packed, so that a small change of it changes few bytes.
    pub fn to_plain(&self) -> Result<(Vec<u8>, Vec<Content>), TakeError> {
        let mut take = self.clone();
        take.visit_holders(|own| own.sounds.retain(|name, wav| self.values.sounds.get(name) != Some(wav)));
        take.values.sounds.clone_from(&self.values.sounds);
        let mut contents = BTreeMap::new();
        take.visit_contents(|content| drop(contents.insert(content.digest(), content.clone())));
        let contents: Vec<_> = contents.into_values().collect();
        if contents.iter().map(|content| content.bytes().len()).sum::<usize>() > Self::MOST_CONTENT_BYTES {
            return Err(TakeError::TooMuchContent);
        }
        let mut plain = Vec::new();
        ciborium::into_writer(&take, &mut plain).expect("writing to memory cannot fail");
        if plain.len() > Self::MOST_BYTES {
            return Err(TakeError::TooLarge);
        }
        Ok((plain, contents))
    }

    fn pack(&self, holds_contents: bool) -> Result<(Vec<u8>, Vec<Content>), TakeError> {
        let (plain, contents) = self.to_plain()?;
        let format = if contents.is_empty() { self.format() } else { self.format().max(WITH_CONTENTS) };
        let mut head = [&MAGIC[..], &format.to_le_bytes()].concat();
        if format >= WITH_CONTENTS {
            write_contents(if holds_contents { &contents } else { &[] }, &mut head);
        }
        let mut packer = GzEncoder::new(head, Compression::default());
        let bytes = packer.write_all(&plain).and_then(|()| packer.finish());
        Ok((bytes.expect("writing to memory cannot fail"), contents))
    }

    fn visit_contents(&mut self, mut visit: impl FnMut(&mut Content)) {
        self.visit_branches(&mut |take| {
            let passes = take.passes.iter_mut().flat_map(|passes| Arc::make_mut(passes).all_mut());
            let captures =
                take.capture.iter_mut().map(Arc::make_mut).chain(passes.map(|pass| &mut pass.capture));
            captures.flat_map(Capture::pictures_mut).for_each(&mut visit);
            let stills = take.review.reference.iter_mut().flat_map(|own| &mut Arc::make_mut(own).stills);
            stills.for_each(|still| visit(&mut still.jpeg));
        });
        self.visit_holders(|own| {
            own.models.values_mut().flat_map(ModelFile::contents_mut).for_each(&mut visit)
        });
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TakeError> {
        Self::from_bytes_apart(bytes, |_| None)
    }

    /// `fetch` is asked once for each content that the bytes lack.
    pub fn from_bytes_apart(
        bytes: &[u8],
        mut fetch: impl FnMut(Digest) -> Option<Content>,
    ) -> Result<Self, TakeError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(TakeError::NotATake)?;
        let contents = match read_number(&mut rest)? {
            0 => return Err(damaged("there is no format 0")),
            1..WITH_CONTENTS => BTreeMap::new(),
            WITH_CONTENTS..=FORMAT => read_contents(&mut rest)?,
            newer => return Err(TakeError::Newer(newer)),
        };
        let mut plain = Vec::new();
        GzDecoder::new(rest).take(Self::MOST_BYTES as u64 + 1).read_to_end(&mut plain).map_err(damaged)?;
        if plain.len() > Self::MOST_BYTES {
            return Err(TakeError::TooLarge);
        }
        Self::from_plain(&plain, |digest| contents.get(&digest).cloned().or_else(|| fetch(digest)))
    }

    /// From what [`Self::to_plain`] gave.
    pub fn from_plain(
        plain: &[u8],
        mut fetch: impl FnMut(Digest) -> Option<Content>,
    ) -> Result<Self, TakeError> {
        let mut contents = BTreeMap::<Digest, Content>::new();
        let mut take: Self = ciborium::from_reader(plain).map_err(damaged)?;
        let mut is_whole = true;
        take.visit_contents(|content| {
            let digest = content.digest();
            let found = contents.get(&digest).cloned().or_else(|| fetch(digest));
            match found.filter(|found| found == content) {
                Some(found) => *content = contents.entry(digest).or_insert(found).clone(),
                None => is_whole = false,
            }
        });
        if !is_whole {
            return Err(damaged("one of its models or pictures is missing, or has changed"));
        }
        // Branches and variants leave out the sounds that they share with the take.
        let shared = take.values.sounds.clone();
        take.visit_holders(|own| {
            let lacking = own.tuning.sound_files().filter(|path| !own.sounds.contains_key(*path));
            lend(&shared, Vec::from_iter(lacking).into_iter(), own.sounds);
            Tuning::migrate_sounds(own.tuning);
        });
        take.visit_branches(&mut |take| {
            take.review
                .evidence
                .decision
                .iter_mut()
                .flat_map(|own| &mut own.tuning)
                .for_each(Tuning::migrate_sounds)
        });
        take.bar_what_it_lacks();
        take.validate()?;
        take.visit_branches(&mut Self::update_provenance);
        Ok(take)
    }

    /// An older take does not say under which values its game made its pictures. With no variants, they were its own.
    fn update_provenance(&mut self) {
        let Some(capture) = self.capture.as_mut().filter(|own| own.picture_count() > 0).map(Arc::make_mut)
        else {
            return;
        };
        capture.provenance.tunings_mut().for_each(Tuning::migrate_sounds);
        if capture.provenance.is_empty() && self.review.variants.played().is_none() {
            let tick_of = |edit: &Arc<TimedEdit>| self.values.tuning.tick_rate.tick_at(edit.at.clock());
            let mut note = |tick, tuning: Option<&Tuning>| capture.provenance.note(tick, tuning, tick);
            note(Tick(0), Some(&self.values.tuning));
            if let Some((first, last)) = self.values.edits.first().zip(self.values.edits.last()) {
                note(tick_of(first), None);
                note(tick_of(last), self.values.last().ok().as_ref());
            }
        }
    }

    fn validate(&self) -> Result<(), TakeError> {
        let Values { tuning, edits, .. } = &self.values;
        tuning.validate().map_err(damaged)?;
        if edits.iter().any(|timed| Tuning::applies_from_start(&timed.edit.key)) {
            return Err(damaged("it changes a value that is fixed for a take"));
        }
        self.values.last().map_err(damaged)?;
        let journals = || self.passes.iter().flat_map(|passes| passes.journals()).chain([&self.journal]);
        if !edits.is_sorted_by_key(|timed| timed.at)
            || !journals().all(|journal| journal.entries.is_sorted_by_key(|entry| entry.at))
        {
            return Err(damaged("its journal is out of order"));
        }
        if self.values.missing_map().is_some() {
            return Err(damaged("it lacks the map that its tuning names"));
        }
        if self.values.renames.len() > Values::MOST_RENAMES {
            return Err(damaged("it holds too many renames"));
        }
        let is_impossible = |time: Flicks| !(0..=i64::MAX / 8).contains(&time.0);
        let has_impossible = |journal: &Journal| {
            is_impossible(journal.longest_stand)
                || journal.entries.iter().any(|entry| entry.times().any(is_impossible))
                || journal.blows.iter().any(|blow| is_impossible(blow.at))
                || is_impossible(journal.end.clock)
                || journal.successes.iter().any(|success| is_impossible(success.0.clock))
        };
        let is_a_games = |passes: &Arc<Passes>| passes.is_sound() && self.values.rules == Rules::Linked;
        if journals().any(has_impossible)
            || !self.passes.iter().all(is_a_games)
            || !self.capture.iter().all(|capture| capture.is_sound())
        {
            return Err(damaged("it holds an impossible time"));
        }
        self.review.fault().map_or(Ok(()), |fault| Err(damaged(fault)))?;
        self.review.branches.iter().try_for_each(|branch| branch.take.validate())
    }
}

fn read_number(bytes: &mut &[u8]) -> Result<u32, TakeError> {
    let (number, rest) = bytes.split_first_chunk().ok_or_else(|| damaged("it ends in its header"))?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*number))
}

/// They are not packed, so that a save does not wait for that. Textures are packed already.
fn write_contents(contents: &[Content], bytes: &mut Vec<u8>) {
    bytes.extend((contents.len() as u32).to_le_bytes());
    for content in contents {
        bytes.extend((content.bytes().len() as u32).to_le_bytes());
        bytes.extend(content.bytes());
    }
}

fn read_contents(bytes: &mut &[u8]) -> Result<BTreeMap<Digest, Content>, TakeError> {
    let mut contents = BTreeMap::new();
    for _ in 0..read_number(bytes)? {
        let length = read_number(bytes)? as usize;
        let own =
            bytes.split_off(..length).ok_or_else(|| damaged("it ends in one of its models or pictures"))?;
        let content = Content::new(own.into());
        if contents.insert(content.digest(), content).is_some() {
            return Err(damaged("it holds one content twice"));
        }
    }
    Ok(contents)
}
