//! Studios in one review, over loopback, for the tests.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use timewright_files::Opened;
use timewright_net::probe::PATIENCE;
use timewright_net::review::{Code, Relay};

use super::ShareCommand;
use crate::document::Author;
use crate::testing::studio;
use crate::{Command, Playback, Studio};

const FRAME: Duration = Duration::from_millis(4);
pub const HOST: usize = 0;

/// The host first.
pub struct Room {
    pub all: Vec<Studio>,
    pub relay: Relay,
}

impl Room {
    /// Stopped, with these guests behind a relay.
    pub fn new(mut host: Studio, guests: &[&str]) -> Self {
        host.apply(Playback::StopAt(host.world().tick()));
        host.apply(ShareCommand::Host((Ipv4Addr::LOCALHOST, 0).into()));
        let relay =
            Relay::to(host.share().unwrap().code().unwrap().address, Duration::from_millis(10)).unwrap();
        let mut room = Self { all: vec![host], relay };
        for name in guests {
            let guest = room.knock(room.code(), name);
            room.until(|all| all[guest].has_joined());
        }
        room.settle();
        room
    }

    pub fn code(&self) -> Code {
        Code { address: self.relay.address(), ..self.all[HOST].share().unwrap().code().unwrap() }
    }

    pub fn knock(&mut self, code: Code, name: &str) -> usize {
        let mut guest = Studio::new(Opened::defaults());
        guest.join(code, name.into());
        self.all.push(guest);
        self.all.len() - 1
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&[Studio]) -> bool) {
        let began = Instant::now();
        while !is_done(&self.all) {
            assert!(
                began.elapsed() < PATIENCE,
                "it never came: {:?}",
                Vec::from_iter(self.all.iter().map(Studio::notice))
            );
            std::thread::sleep(FRAME);
            for studio in &mut self.all {
                studio.catch_up(Duration::MAX);
                studio.pass(FRAME);
            }
        }
    }

    /// Until all who are in it have the same document, and know who is there.
    #[track_caller]
    pub fn settle(&mut self) {
        self.until(|all| {
            let state = |studio: &Studio| Some((studio.shared_digest()?, studio.share()?.roster.clone()));
            all.iter()
                .filter(|studio| studio.share().is_some())
                .all(|studio| state(studio).is_some() && state(studio) == state(&all[HOST]))
        });
    }

    #[track_caller]
    pub fn give(&mut self, who: usize, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.all[who].apply(command));
        self.settle();
    }

    pub fn id(&self, who: usize) -> Author {
        self.all[who].share().unwrap().me
    }

    pub fn let_edit(&mut self, who: usize) {
        self.give(HOST, [ShareCommand::Allow(self.id(who), true).into()]);
    }

    #[track_caller]
    pub fn assert_told(&self, who: usize, words: &str) {
        let notice = self.all[who].notice();
        assert!(notice.is_some_and(|notice| notice.text.contains(words)), "{notice:?}");
    }
}

pub fn room() -> Room {
    let mut host = studio();
    host.run_for(4.0);
    Room::new(host, &["Ada", "Bo"])
}
