//! Listens for a game. Threads do all the waiting, and every queue is bounded: a game that floods is slowed
//! by TCP, and one that stops reading is dropped.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use timewright_base::failure::Failure;

use super::acceptor::Acceptor;
use super::inbox::{self, Inbox, Postbox};
use super::socket::Socket;
use super::{Hello, Said, locked};

pub const USUAL_PORT: u16 = 7717;
const LONGEST_LINE: usize = 1 << 20;
/// Connections that have yet to say hello.
const MOST_STRANGERS: usize = 32;
const HELLO_WITHIN: Duration = Duration::from_secs(5);
/// A game in a debugger reads nothing for as long as its programmer likes, so this only counts once its buffers are full.
const READS_WITHIN: Duration = Duration::from_secs(10);
/// A game that has been silent for this long makes way for another.
const ABANDONED_AFTER: Duration = Duration::from_secs(2);

pub enum Heard {
    Joined(Hello, Peer),
    Said(Said),
    /// With why it was sent away, if it was.
    Left(Option<String>),
    /// It had gone silent, and a new run of it is about to join.
    MadeWay,
    /// A game of this name, which is not the one that is let in.
    TurnedAway(String),
}

struct Shared {
    postbox: Postbox<Heard>,
    /// The name of the one game that is let in. With none, it is the first that calls.
    admitted: Mutex<Option<String>>,
    strangers: AtomicUsize,
    /// The game that is being read, and those that wait for it to leave.
    callers: AtomicUsize,
    /// The game that is being read, and when it last spoke.
    speaker: Mutex<Option<(Socket, Instant)>>,
    /// Held while a game is being read, so that one has left before the next has joined.
    floor: Mutex<()>,
}

/// Dropping it stops listening, and sends the game away.
pub struct Listener {
    acceptor: Acceptor,
    inbox: Inbox<Heard>,
    /// What serves the next connection.
    shared: Arc<Mutex<Arc<Shared>>>,
}

impl Listener {
    /// Only `game` is let in, or else the first that calls. `wake` is called from another thread when there is something
    /// new to hear.
    pub fn open(
        address: SocketAddr,
        game: Option<&str>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Failure> {
        let (shared, inbox) = Shared::new(game.map(Into::into), wake);
        let shared = Arc::new(Mutex::new(shared));
        let current = shared.clone();
        let let_in = move |stream: TcpStream| {
            let shared = locked(&current).clone();
            if shared.strangers.load(Ordering::SeqCst) < MOST_STRANGERS {
                shared.strangers.fetch_add(1, Ordering::SeqCst);
                std::thread::spawn(move || shared.serve(&Socket::new(stream)));
            }
        };
        Ok(Self { acceptor: Acceptor::open(address, let_in)?, inbox, shared })
    }

    /// Sends the game away, and forgets what it has said. The port stays bound, since binding it again could fail.
    /// From here on `game` is let in, or else the same one as before.
    pub fn restart(&mut self, game: Option<&str>, wake: impl Fn() + Send + Sync + 'static) {
        let before = locked(&locked(&self.shared).admitted).clone();
        let (shared, inbox) = Shared::new(game.map(Into::into).or(before), wake);
        self.inbox = inbox;
        std::mem::replace(&mut *locked(&self.shared), shared).hang_up();
    }

    pub fn address(&self) -> SocketAddr {
        self.acceptor.address()
    }

    /// The next thing, if it comes within `patience`.
    pub fn hear(&self, patience: Duration) -> Option<Heard> {
        self.inbox.take(patience)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        locked(&self.shared).hang_up();
    }
}

/// False if it is past the limit. At the end of the stream, it is empty.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> std::io::Result<bool> {
    line.clear();
    reader.take(LONGEST_LINE as u64 + 1).read_until(b'\n', line)?;
    Ok(line.len() <= LONGEST_LINE || line.ends_with(b"\n"))
}

impl Shared {
    fn new(admitted: Option<String>, wake: impl Fn() + Send + Sync + 'static) -> (Arc<Self>, Inbox<Heard>) {
        let (postbox, inbox) = inbox::open(wake);
        let shared = Self {
            postbox,
            admitted: admitted.into(),
            strangers: 0.into(),
            callers: 0.into(),
            speaker: Mutex::default(),
            floor: Mutex::default(),
        };
        (Arc::new(shared), inbox)
    }

    fn hang_up(&self) {
        if let Some((stream, _)) = locked(&self.speaker).take() {
            stream.close();
        }
    }

    fn serve(&self, stream: &Socket) -> Option<()> {
        let mut reader = BufReader::new(stream);
        let mut line = Vec::new();
        stream.set_read_timeout(Some(HELLO_WITHIN));
        let is_whole = read_line(&mut reader, &mut line);
        self.strangers.fetch_sub(1, Ordering::SeqCst);
        let hello = Hello::read(&line).filter(|_| is_whole.is_ok_and(|is_whole| is_whole))?;
        stream.set_read_timeout(None);
        if *locked(&self.admitted).get_or_insert_with(|| hello.game.clone()) != hello.game {
            return self.postbox.post(Heard::TurnedAway(hello.game)).then_some(());
        }
        match &*locked(&self.speaker) {
            Some((_, spoke)) if spoke.elapsed() <= ABANDONED_AFTER => return None,
            speaker => {
                self.callers.fetch_add(1, Ordering::SeqCst);
                speaker.iter().for_each(|(other, _)| other.close());
            }
        }
        let _floor = locked(&self.floor);
        let complaint = self.hear_out(hello, stream, reader);
        let is_followed = self.callers.fetch_sub(1, Ordering::SeqCst) > 1;
        let left = if is_followed && complaint.is_none() { Heard::MadeWay } else { Heard::Left(complaint) };
        self.postbox.post(left).then_some(())
    }

    /// Until it leaves. Gives why it was sent away, if it was.
    fn hear_out(&self, hello: Hello, stream: &Socket, mut reader: impl BufRead) -> Option<String> {
        let mut line = Vec::new();
        let peer = Peer::new(stream.clone())?;
        *locked(&self.speaker) = Some((stream.clone(), Instant::now()));
        let mut is_wanted = self.postbox.post(Heard::Joined(hello, peer));
        let mut complaint = None;
        while is_wanted {
            match read_line(&mut reader, &mut line) {
                // A crash can cut the last line short.
                Ok(true)
                    if line.ends_with(b"\n")
                        || Said::read(&line)
                            .first()
                            .is_some_and(|said| !matches!(said, Said::Malformed(_))) =>
                {
                    locked(&self.speaker).iter_mut().for_each(|(_, spoke)| *spoke = Instant::now());
                    is_wanted =
                        Said::read(&line).into_iter().all(|said| self.postbox.post(Heard::Said(said)));
                }
                Ok(false) => {
                    complaint = Some(format!("it sent a line past the limit of {} MB", LONGEST_LINE >> 20));
                    break;
                }
                _ => break,
            }
        }
        *locked(&self.speaker) = None;
        complaint
    }
}

/// For each kind of message, the latest that has yet to be sent.
#[derive(Default)]
struct Outbox {
    lines: Vec<(&'static str, String)>,
    is_closed: bool,
}

/// The way to a game. Dropping it sends what is waiting, and hangs up.
pub struct Peer(Arc<(Mutex<Outbox>, Condvar)>);

impl Peer {
    fn new(stream: Socket) -> Option<Self> {
        stream.set_write_timeout(READS_WITHIN).ok()?;
        let shared = Arc::<(Mutex<Outbox>, Condvar)>::default();
        let own = shared.clone();
        std::thread::spawn(move || {
            loop {
                let is_idle = |outbox: &mut Outbox| outbox.lines.is_empty() && !outbox.is_closed;
                let mut outbox =
                    own.1.wait_while(locked(&own.0), is_idle).unwrap_or_else(PoisonError::into_inner);
                let text: String = outbox.lines.drain(..).map(|(_, line)| line).collect();
                drop(outbox);
                match (&stream).write_all(text.as_bytes()).map_err(|error| error.kind()) {
                    Ok(()) if !text.is_empty() => {}
                    // It has gone, and what it sent before that is still to be read.
                    Err(ErrorKind::BrokenPipe | ErrorKind::ConnectionReset) => return,
                    _ => return stream.close(),
                }
            }
        });
        Some(Self(shared))
    }

    /// Sends `{"KIND": message}`, in place of one of that kind that has not gone yet. It never waits.
    pub fn send(&self, kind: &'static str, message: &serde_json::Value) {
        let mut outbox = locked(&self.0.0);
        outbox.lines.retain(|(own, _)| *own != kind);
        outbox.lines.push((kind, format!("{{\"{kind}\":{message}}}\n")));
        self.0.1.notify_one();
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        locked(&self.0.0).is_closed = true;
        self.0.1.notify_one();
    }
}
