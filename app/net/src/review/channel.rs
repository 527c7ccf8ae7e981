//! One connection, encrypted and authenticated by the Noise protocol under a key that both ends have.

use std::io::{BufReader, Error, ErrorKind, Read, Result, Write};
use std::sync::Arc;
use std::time::Duration;

use snow::{HandshakeState, StatelessTransportState};

use super::code::{Key, KeyName};
use crate::socket::Socket;

const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
const MAGIC: &[u8] = b"TWREVIEW";
/// Another version may simulate otherwise. The number in brackets counts changes of the messages.
pub(super) const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (4)");
const TAG_BYTES: usize = 16;
const LONGEST_RECORD: usize = u16::MAX as usize;
/// An end that has nothing to say says so this often, so one that is silent for `PATIENCE` has gone.
pub(super) const HEARTBEAT: Duration = Duration::from_secs(2);
pub(super) const PATIENCE: Duration = Duration::from_secs(10);

/// What a frame holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Heartbeat,
    Message,
    /// How many bytes the frames of the next packet have.
    Size,
    /// A model or a picture.
    Content,
    /// A take as its file has it, less its contents.
    Whole,
    /// How an outline differs from the last.
    Outline,
}

const KINDS: [Kind; 6] =
    [Kind::Heartbeat, Kind::Message, Kind::Size, Kind::Content, Kind::Whole, Kind::Outline];

pub(super) struct Sender {
    stream: Socket,
    cipher: Arc<StatelessTransportState>,
    nonce: u64,
}

pub(super) struct Receiver {
    stream: BufReader<Socket>,
    cipher: Arc<StatelessTransportState>,
    nonce: u64,
}

pub(super) fn invalid(cause: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidData, cause.to_string())
}

/// Trying again would not help.
fn refused(cause: impl ToString) -> Error {
    Error::new(ErrorKind::PermissionDenied, cause.to_string())
}

fn record(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u16).to_be_bytes(), bytes].concat()
}

fn read_array<const N: usize>(mut stream: impl Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).map(|()| bytes)
}

fn read_record(mut stream: impl Read) -> Result<Vec<u8>> {
    let mut bytes = vec![0; u16::from_be_bytes(read_array(&mut stream)?).into()];
    stream.read_exact(&mut bytes).map(|()| bytes)
}

fn handshake(key: Key, is_guest: bool) -> Result<HandshakeState> {
    let secret = key.secret();
    let builder = snow::Builder::new(PATTERN.parse().map_err(invalid)?);
    let builder =
        builder.psk(0, &secret).and_then(|own| own.prologue(VERSION.as_bytes())).map_err(invalid)?;
    if is_guest { builder.build_initiator() } else { builder.build_responder() }.map_err(invalid)
}

fn next_step(state: &mut HandshakeState) -> Result<Vec<u8>> {
    let mut step = [0; 128];
    let length = state.write_message(&[], &mut step).map_err(invalid)?;
    Ok(record(&step[..length]))
}

fn prepare(stream: &Socket) -> Result<()> {
    stream.set_read_timeout(Some(PATIENCE));
    stream.set_write_timeout(PATIENCE)
}

fn split(stream: &Socket, state: HandshakeState) -> Result<(Sender, Receiver)> {
    let cipher = Arc::new(state.into_stateless_transport_mode().map_err(invalid)?);
    let sender = Sender { stream: stream.clone(), cipher: cipher.clone(), nonce: 0 };
    Ok((sender, Receiver { stream: BufReader::new(stream.clone()), cipher, nonce: 0 }))
}

/// Every version opens with the magic and its own name, so that two can tell each other which they are.
fn greeting(version: &str) -> Vec<u8> {
    [MAGIC, &record(version.as_bytes())].concat()
}

fn read_greeting(stream: &Socket) -> Result<String> {
    if read_array::<8>(stream)? != MAGIC {
        return Err(refused("what answers there is not a Timewright review"));
    }
    Ok(String::from_utf8_lossy(&read_record(stream)?)
        .chars()
        .filter(|own| !own.is_control())
        .take(40)
        .collect())
}

pub(super) fn dial(mut stream: &Socket, key: Key, version: &str) -> Result<(Sender, Receiver)> {
    prepare(stream)?;
    let mut state = handshake(key, true)?;
    stream.write_all(
        &[greeting(version), record(&[&key.name()[..], &next_step(&mut state)?].concat())].concat(),
    )?;
    let theirs = read_greeting(stream)?;
    if theirs != version {
        return Err(refused(format!(
            "the host runs Timewright {theirs}, and this is {version}: both need the same one"
        )));
    }
    let answered = state.read_message(&read_record(stream)?, &mut []);
    answered.map_err(|_| {
        refused("the host does not know this code: it is another review's, or has been replaced")
    })?;
    split(stream, state)
}

/// A stranger learns the version, and nothing else.
pub(super) fn answer(
    mut stream: &Socket,
    find: impl Fn(KeyName) -> Option<Key>,
) -> Result<(Key, Sender, Receiver)> {
    prepare(stream)?;
    let version = read_greeting(stream)?;
    let opening = read_record(stream)?;
    let accept = || {
        let (name, step) = opening.split_first_chunk().filter(|_| version == VERSION)?;
        let key = find(*name)?;
        let mut state = handshake(key, false).ok()?;
        state.read_message(&read_record(step).ok()?, &mut []).ok()?;
        Some((key, next_step(&mut state).ok()?, state))
    };
    let accepted = accept();
    stream.write_all(
        &[greeting(VERSION), accepted.as_ref().map_or(record(&[]), |own| own.1.clone())].concat(),
    )?;
    let (key, _, state) = accepted.ok_or_else(|| refused("a stranger"))?;
    split(stream, state).map(|(sender, receiver)| (key, sender, receiver))
}

impl Sender {
    pub fn send(&mut self, kind: Kind, bytes: &[u8]) -> Result<()> {
        let most = LONGEST_RECORD - TAG_BYTES;
        let head = [&[kind as u8][..], &(bytes.len() as u32).to_be_bytes()].concat();
        let (first, rest) = bytes.split_at(bytes.len().min(most - head.len()));
        for part in [&[&head, first].concat()[..]].into_iter().chain(rest.chunks(most)) {
            let mut sealed = vec![0; part.len() + TAG_BYTES];
            self.cipher.write_message(self.nonce, part, &mut sealed).map_err(invalid)?;
            self.nonce += 1;
            (&self.stream).write_all(&record(&sealed))?;
        }
        Ok(())
    }
}

impl Receiver {
    fn open_record(&mut self) -> Result<Vec<u8>> {
        let sealed = read_record(&mut self.stream)?;
        let mut plain = vec![0; sealed.len().saturating_sub(TAG_BYTES)];
        self.cipher.read_message(self.nonce, &sealed, &mut plain).map_err(invalid)?;
        self.nonce += 1;
        Ok(plain)
    }

    /// A frame of at most `most` bytes. `arrived` is told the size of each part as it comes.
    pub fn receive(&mut self, most: usize, mut arrived: impl FnMut(usize)) -> Result<(Kind, Vec<u8>)> {
        let first = self.open_record()?;
        let Some((&[kind, length @ ..], rest)) = first.split_first_chunk::<5>() else {
            return Err(invalid("a frame is cut short"));
        };
        let length = u32::from_be_bytes(length) as usize;
        let kind = KINDS
            .get(usize::from(kind))
            .filter(|_| length <= most)
            .ok_or_else(|| invalid("a frame is unknown, or too large"))?;
        let mut bytes = rest.to_vec();
        arrived(rest.len());
        while bytes.len() < length {
            let part = self.open_record()?;
            if part.is_empty() {
                return Err(invalid("a frame is cut short"));
            }
            arrived(part.len());
            bytes.extend(part);
        }
        Ok((*kind, bytes))
    }
}
