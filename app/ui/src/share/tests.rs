//! A monkey in each of three processes that share a review, and the panels of two studios.

use std::io::{BufRead, BufReader, Write};
use std::net::Ipv4Addr;
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use timewright_files::Opened;
use timewright_net::probe::PATIENCE;
use timewright_net::review::{Code, Relay};
use timewright_studio::testing::Room;
use timewright_studio::{FileCommand, FilePurpose, Input, Playback, ShareCommand, Standing, Studio};

use crate::tests::Bench;
use crate::tests::pranks::{Prank, any_prank, commands};

const PRANKS: usize = 150;
const STEP: Duration = Duration::from_millis(15);
/// Tells a peer's answers from what the test runner prints.
const MARK: &str = "peer: ";

fn play_pranks(studio: &mut Studio, seed: u64) {
    let folder = tempfile::tempdir().unwrap();
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    });
    let pranks =
        prop::collection::vec((any_prank(), 0..40_usize), PRANKS).new_tree(&mut runner).unwrap().current();
    for (prank, luck) in pranks {
        if let Some(person) = studio.share().unwrap().people().get(luck) {
            studio.apply(ShareCommand::Pass(person.id));
        }
        // A guest who opens a file has left.
        if !(studio.is_guest() && matches!(prank, Prank::Reopen)) {
            commands(prank, studio, folder.path()).into_iter().for_each(|command| studio.apply(command));
        }
        live(studio);
    }
}

fn live(studio: &mut Studio) {
    std::thread::sleep(STEP);
    studio.catch_up(STEP);
    studio.pass(STEP);
}

/// It answers each line of its input with one.
#[test]
#[ignore = "the next test runs it, as a process of its own"]
fn peer() {
    let mut studio = Studio::new(Opened::named("demo".as_ref()).unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    loop {
        live(&mut studio);
        let line = match lines.try_recv() {
            Err(std::sync::mpsc::TryRecvError::Empty) => continue,
            Err(_) => return,
            Ok(line) => line,
        };
        let mut answer = String::new();
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("host", _) => {
                studio.host((Ipv4Addr::LOCALHOST, 0).into(), true).unwrap();
                answer = studio.share().unwrap().code().unwrap().to_string();
            }
            ("join", code) => {
                studio.join(code.parse().unwrap(), "Guest".into());
                while !studio.has_joined() {
                    live(&mut studio);
                }
            }
            ("pranks", seed) => play_pranks(&mut studio, seed.parse().unwrap()),
            ("digest", _) => {
                let stills =
                    [Playback::Rewind(false), Playback::EndScrub, Playback::StopAt(studio.world().tick())];
                studio.apply(timewright_studio::MoveRoomCommand::Close);
                studio.apply(Input::Lost(timewright_base::bindings::Device::Keyboard));
                stills.into_iter().for_each(|playback| studio.apply(playback));
                answer = studio.shared_digest().map(|digest| digest.to_string()).unwrap_or_default();
            }
            (_, path) => {
                while !matches!(studio.share().unwrap().standing(), Some(Standing::Away(_))) {
                    live(&mut studio);
                }
                studio.apply(FileCommand::Chose(FilePurpose::SaveTake, path.into()));
            }
        }
        println!("{MARK}{answer}");
    }
}

struct Peer(Child, BufReader<ChildStdout>);

impl Peer {
    fn start() -> Self {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "share::tests::peer", "--ignored", "--nocapture"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self(child, answers)
    }

    fn tell(&mut self, line: &str) -> &mut Self {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        self
    }

    fn answer(&mut self) -> String {
        (&mut self.1)
            .lines()
            .find_map(|line| Some(line.unwrap().split_once(MARK)?.1.to_owned()))
            .expect("the peer has died")
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[test]
fn three_monkeys_end_with_one_document_through_breaks_and_keep_it_when_the_host_is_killed() {
    for seed in 0..std::env::var("PROPTEST_CASES").map_or(3, |cases| cases.parse().unwrap()) {
        let mut peers = [(); 3].map(|()| Peer::start());
        let code: Code = peers[0].tell("host").answer().parse().unwrap();
        let relays = [5, 50].map(|delay| Relay::to(code.address, Duration::from_millis(delay)).unwrap());
        for (peer, relay) in peers[1..].iter_mut().zip(&relays) {
            peer.tell(&format!("join {}", Code { address: relay.address(), ..code })).answer();
        }
        peers
            .iter_mut()
            .zip(3 * seed..)
            .for_each(|(peer, own): (_, u64)| _ = peer.tell(&format!("pranks {own}")));
        for relay in &relays {
            std::thread::sleep(STEP * PRANKS as u32 / 3);
            relay.cut();
        }
        peers.iter_mut().for_each(|peer| drop(peer.answer()));
        let (began, mut last) = (Instant::now(), <[String; 3]>::default());
        let digest = loop {
            std::thread::sleep(10 * STEP);
            let digests = peers.each_mut().map(|peer| peer.tell("digest").answer());
            if digests == last && digests.iter().all(|own| *own == digests[0] && !own.is_empty()) {
                break digests[0].clone();
            }
            assert!(began.elapsed() < 3 * PATIENCE, "seed {seed}: {digests:?}");
            last = digests;
        };
        peers[0].0.kill().unwrap();
        for guest in &mut peers[1..] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("kept.take");
            guest.tell(&format!("save {}", path.display())).answer();
            let mut kept = Studio::new(Opened::file(&path).unwrap());
            kept.finish_replay();
            assert_eq!(kept.shared_digest().unwrap().to_string(), digest, "seed {seed}");
        }
    }
}

/// Lends the panels one of the room's studios for these clicks.
fn click(bench: &mut Bench, room: &mut Room, who: usize, labels: &[&str]) {
    std::mem::swap(bench.studio(), &mut room.all[who]);
    bench.0.run_steps(2);
    labels.iter().for_each(|label| bench.click(label));
    std::mem::swap(bench.studio(), &mut room.all[who]);
    room.settle();
}

#[test]
fn the_panels_pass_the_controller_and_start_a_test_that_shows_no_name_or_value() {
    let mut bench = Bench::new("layers", 2.0);
    let mut room = Room::new(std::mem::replace(bench.studio(), Studio::new(Opened::defaults())), &["Ada"]);
    click(&mut bench, &mut room, 0, &["Person Ada", "Give the controller"]);
    assert!(room.all[1].has_controller() && !room.all[0].has_controller());
    let marks =
        timewright_studio::LoopCommand::Mark(timewright_sim::time::Tick(10), timewright_sim::time::Tick(99));
    room.give(0, [marks.into()]);
    click(
        &mut bench,
        &mut room,
        0,
        &["Variants page", "Pin as A", "Choose B", "New blind test", "The odd one out", "Start the test"],
    );
    room.until(|all| {
        all[1].blind_test().is_some_and(|blind| blind.phase == timewright_studio::Phase::Before(0))
    });
    assert!(room.all[1].document.evidence().decision.is_some());
    std::mem::swap(bench.studio(), &mut room.all[1]);
    bench.0.run_steps(2);
    bench.click("Watch");
    assert!(
        bench.studio().blind_test().unwrap().phase == timewright_studio::Phase::Showing(0)
            && !bench.shows("Timeline")
            && !bench.shows("Picture B")
    );
}
