//! Hosting a shared review, and joining one.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_files::{self as files, Opened};
use timewright_net::review::{Code, USUAL_PORT};
use timewright_studio::{Playback, Studio, clean_name};

use super::unattended::{ROUND, Saver, print_notice, stop_request};
use super::{Input, Output, Written};

#[derive(clap::Args)]
pub struct Host {
    #[command(flatten)]
    input: Input,
    /// Where to listen; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = address, default_value_t = (Ipv4Addr::UNSPECIFIED, USUAL_PORT).into())]
    listen: SocketAddr,
    /// Open no window. Every guest may then edit, and take the controller
    #[arg(long)]
    headless: bool,
    /// With no window, where to save the take as it changes [default: among your recordings]
    #[arg(long, value_name = "X.take", requires = "headless")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Join {
    /// The code that the host gave
    code: String,
    /// Connect here instead of at the code's address, as for a forwarded port
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = address)]
    via: Option<SocketAddr>,
    /// Open no window: catch up, save the take, and leave
    #[arg(long, value_name = "X.take")]
    save: Option<PathBuf>,
    /// What the others see you as [default: the name in your preferences, else your login]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    output: Output,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let found = text
        .trim()
        .to_socket_addrs()
        .map_err(|error| format!("write an address and a port, such as 10.0.0.5:7718 ({error})"))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| "that name has no address".into())
}

#[derive(Serialize)]
struct Invitation {
    code: String,
    address: SocketAddr,
}

impl std::fmt::Display for Invitation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "{}", self.code)
    }
}

impl Host {
    pub fn run(self) -> Result<(), Failure> {
        let mut studio = Studio::new(self.input.open()?);
        let mut saver = Saver::new(self.save, "host", &studio)?;
        let is_stopped = self.headless.then(stop_request).transpose()?;
        studio.apply(Playback::StopAt(Default::default()));
        studio.read_preferences();
        studio.host(self.listen, self.headless)?;
        if let Some(code) = studio.share().and_then(|share| share.code()) {
            self.output.print(&Invitation { code: code.to_string(), address: code.address })?;
            eprintln!(
                "Sharing {} at {}. Anyone with that code can join.",
                studio.document.title(),
                code.address
            );
        }
        let Some(is_stopped) = is_stopped else { return crate::window::open(studio) };
        while !is_stopped.load(Ordering::SeqCst) {
            studio.catch_up(ROUND);
            studio.follow_review(
                ROUND,
                if studio.catching_up().is_some() { Duration::ZERO } else { 5 * ROUND },
            );
            print_notice(&mut studio);
            saver.keep_up(&studio);
        }
        studio.leave_review();
        saver.finish(&studio).map(drop)
    }
}

impl Join {
    pub fn run(self) -> Result<(), Failure> {
        let code: Code = self.code.parse().map_err(|cause: &str| Failure::Other(cause.into()))?;
        self.save.as_deref().map_or(Ok(()), Saver::check)?;
        let mut studio = Studio::new(Opened::defaults());
        studio.read_preferences();
        let name = self.name.map_or_else(|| studio.own_name(), |name| clean_name(&name));
        studio.join(Code { address: self.via.unwrap_or(code.address), ..code }, name);
        let Some(path) = self.save else { return crate::window::open(studio) };
        while !studio.has_joined() {
            studio.follow_review(Duration::ZERO, ROUND);
            if studio.share().is_none() {
                return Err(Failure::Other(
                    studio.notice().map(|notice| notice.text.clone()).unwrap_or_default(),
                ));
            }
        }
        let take = studio.to_take();
        studio.leave_review();
        super::warn_of(files::save_take(&path, &take, None)?.kept);
        self.output.print(&Written::of([path]))
    }
}
