//! A message on its way to guests. It is written once for all of them, and its take on their own threads.

use std::collections::BTreeSet;
use std::io::Result;
use std::sync::{Arc, Mutex};

use ciborium::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;
use timewright_sim::take::{Content, Digest, Take};

use super::channel::{Kind, Sender, invalid};
use super::delta;
use crate::locked;

/// The most that a guest may send at once.
pub(super) const LONGEST_MESSAGE: usize = 256 << 10;

pub enum Payload {
    Whole(Take),
    /// A take with no performance, which is sent as it differs from the last such.
    Outline(Take),
}

pub struct Packet {
    message: Vec<u8>,
    payload: Option<Payload>,
}

/// Both go through a tree, since ciborium's own code for each type of message is slow to compile.
pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    write_tree(&Value::serialized(message).expect("a message is plain data"))
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    read_tree(bytes)?.deserialized().map_err(invalid)
}

fn write_tree(tree: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(tree, &mut bytes).expect("it goes to memory");
    bytes
}

fn read_tree(bytes: &[u8]) -> Result<Value> {
    ciborium::de::from_reader_with_recursion_limit(bytes, 64).map_err(invalid)
}

impl Packet {
    pub fn new(message: &impl Serialize, payload: Option<Payload>) -> Arc<Self> {
        Arc::new(Self { message: encode(message), payload })
    }

    /// About how much memory it holds while it waits. A take shares most of its own with the document.
    pub(super) fn weight(&self) -> usize {
        self.message.len()
            + match self.payload {
                None => 64,
                Some(Payload::Outline(_)) => 64 << 10,
                Some(Payload::Whole(_)) => 4 << 20,
            }
    }
}

type Packed = Arc<(Vec<u8>, Vec<Content>)>;

/// The last take that was written out, for the next guest's thread to use too.
#[derive(Default)]
pub(super) struct Packer(Mutex<Option<(Arc<Packet>, Packed)>>);

impl Packer {
    fn pack(&self, packet: &Arc<Packet>, payload: &Payload) -> Result<Packed> {
        let mut last = locked(&self.0);
        if let Some((_, packed)) = last.as_ref().filter(|(own, _)| Arc::ptr_eq(own, packet)) {
            return Ok(packed.clone());
        }
        let packed = match payload {
            Payload::Whole(take) => take.to_bytes_apart(),
            Payload::Outline(take) => take.to_plain(),
        };
        Ok(last.insert((packet.clone(), Arc::new(packed.map_err(invalid)?))).1.clone())
    }
}

/// What one guest has been sent.
pub(super) struct Courier {
    pub sender: Sender,
    pub contents: BTreeSet<Digest>,
    pub outline: Packed,
}

impl Courier {
    pub fn deliver(&mut self, packet: &Arc<Packet>, packer: &Packer) -> Result<()> {
        if let Some(payload) = &packet.payload {
            let packed = packer.pack(packet, payload)?;
            let (bytes, contents) = &*packed;
            let lacking: Vec<_> =
                contents.iter().filter(|content| self.contents.insert(content.digest())).collect();
            let change;
            let (kind, bytes) = match payload {
                Payload::Whole(_) => (Kind::Whole, bytes),
                Payload::Outline(_) => {
                    change = delta::between(&std::mem::replace(&mut self.outline, packed.clone()).0, bytes)?;
                    (Kind::Outline, &change)
                }
            };
            let size = lacking.iter().map(|content| content.bytes().len()).sum::<usize>() + bytes.len();
            self.sender.send(Kind::Size, &encode(&size))?;
            lacking.iter().try_for_each(|content| self.sender.send(Kind::Content, content.bytes()))?;
            self.sender.send(kind, bytes)?;
        }
        self.sender.send(Kind::Message, &packet.message)
    }
}
