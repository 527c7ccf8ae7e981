use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_files::watcher::Watcher;
use timewright_net::USUAL_PORT;
use timewright_studio::{FileCommand, LinkCommand, Question, Studio};

use super::unattended::{ROUND, Saver, print_notice, stop_request};
use super::{Input, Output};

const LAST_WORDS: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Link {
    #[command(flatten)]
    input: Input,
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
    /// The address to listen on, for a game on another device. The link is not encrypted
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    address: IpAddr,
    /// Where to save the take, as it grows and at the end [default: among your recordings]
    #[arg(long, value_name = "X.take")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn on_loopback(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

pub(super) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    text.parse()
        .map(on_loopback)
        .or(text.parse())
        .map_err(|_| "write a port, or an address and a port such as 0.0.0.0:7717")
}

impl Link {
    pub fn run(self) -> Result<(), Failure> {
        let mut studio = Studio::new(self.input.open()?);
        let mut saver = Saver::new(self.save.clone(), "link", &studio)?;
        let is_stopped = stop_request()?;
        let is_saved = Arc::new(AtomicBool::new(false));
        let flag = is_saved.clone();
        let mut watcher = Watcher::start(move || flag.store(true, Ordering::SeqCst))
            .map_err(|error| Failure::Other(format!("cannot follow the tuning's file: {error}")))?;
        watcher.follow(
            studio.document.watched_files().into_iter().filter(|_| !studio.document.is_take()).collect(),
        );
        studio.listen((self.address, self.port).into())?;
        studio.link().iter().for_each(|link| eprintln!("Listening for a game on {}", link.address()));
        while studio.link().is_some_and(|link| link.visits == 0) && !is_stopped.load(Ordering::SeqCst) {
            if is_saved.swap(false, Ordering::SeqCst) {
                watcher.reenter_working_folder();
                self.reload(&mut studio);
            }
            studio.finish_replay();
            studio.follow_link(ROUND, ROUND);
            print_notice(&mut studio);
            if studio.game().is_some() {
                saver.keep_up(&studio);
            }
        }
        // What the game had said by then belongs to the take.
        studio.follow_link(LAST_WORDS, Duration::ZERO);
        let has_heard = studio.game().is_some() || studio.link().is_none_or(|link| link.visits > 0);
        studio.apply(LinkCommand::Stop);
        studio.finish_reading_models();
        let take = if has_heard { saver.finish(&studio)? } else { None };
        let history = studio.history();
        self.output.print(&Report {
            game: history.capture().map(|capture| capture.game().into()).unwrap_or_default(),
            real: history.end_time().seconds(),
            events: history.events().len(),
            take: take.map(|path| path.display().to_string()),
        })
    }

    /// There is nobody to ask, so the file wins, with `--set` on top of it.
    fn reload(&self, studio: &mut Studio) {
        studio.apply(FileCommand::LookAtDisk);
        if studio.question() == Some(&Question::Reload) {
            studio.apply(FileCommand::TakeTheirs);
            studio.apply(self.input.edits());
        }
    }
}

#[derive(Serialize)]
struct Report {
    game: String,
    real: f64,
    events: usize,
    /// Null if no game came.
    take: Option<String>,
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "{}: {:.2} s, with {} events", self.game, self.real, self.events)
    }
}
