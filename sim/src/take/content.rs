//! Large things, which a take holds once however many of its branches and variants use them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::tuning::Name;

/// The BLAKE3 hash of some bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(#[serde(with = "serde_bytes")] [u8; 32]);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        blake3::Hash::from_bytes(self.0).fmt(f)
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Bytes that go by their digest. Only that is stored in place: the take's file has the bytes apart.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Content {
    digest: Digest,
    #[serde(skip)]
    bytes: Arc<Vec<u8>>,
}

impl Content {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { digest: Digest(blake3::hash(&bytes).into()), bytes: Arc::new(bytes) }
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digest.fmt(f)
    }
}

/// A model's file, with the buffers and textures that it names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelFile {
    pub own: Content,
    /// By their paths from its folder.
    pub beside: BTreeMap<String, Content>,
}

impl ModelFile {
    pub(super) fn contents_mut(&mut self) -> impl Iterator<Item = &mut Content> {
        [&mut self.own].into_iter().chain(self.beside.values_mut())
    }
}

/// By the paths that a tuning gives.
pub(super) type Models = BTreeMap<Name, ModelFile>;
