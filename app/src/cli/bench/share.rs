//! A shared review, through a relay that adds 100 ms to each round trip.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use glam::UVec2;
use timewright_base::failure::Failure;
use timewright_files::Opened;
use timewright_net::review::{Code, Guest, Received, Relay};
use timewright_present::stage::Stage;
use timewright_sim::take::Timeline;
use timewright_sim::time::Tick;
use timewright_studio::messages::{Pointer, ToGuest, ToHost};
use timewright_studio::{MOST_GUESTS, Playback, ShareCommand, Studio};

use super::pictures::Canvas;
use super::{Figure, figure, milliseconds, percentile, played};

const EACH_WAY: Duration = Duration::from_millis(50);
const ROUND: Duration = Duration::from_millis(5);
const PATIENCE: Duration = Duration::from_secs(60);
const TURNS: usize = 12;
const FRAMES_A_TURN: usize = 10;

fn hosted(timeline: Timeline) -> Result<(Studio, Relay, Code), Failure> {
    let mut host = Studio::new(Opened { timeline, ..Opened::defaults() });
    host.host((Ipv4Addr::LOCALHOST, 0).into(), false)?;
    let code =
        host.share().and_then(|share| share.code()).ok_or_else(|| Failure::other("it is not sharing"))?;
    let relay = Relay::to(code.address, EACH_WAY)?;
    let code = Code { address: relay.address(), ..code };
    Ok((host, relay, code))
}

pub(super) fn all(timeline: &Timeline, size: UVec2) -> Result<Vec<Figure>, Failure> {
    Ok(joining(timeline)?.into_iter().chain(live(timeline, size)?).collect())
}

fn joining(timeline: &Timeline) -> Result<[Figure; 3], Failure> {
    let (mut host, relay, code) = hosted(played(timeline, 3600.0))?;
    host.apply(Playback::StopAt(Tick(0)));
    let mut guest = Studio::new(Opened::defaults());
    let began = Instant::now();
    let mut until = |guest: &mut Studio, is_done: &dyn Fn(&Studio) -> bool| {
        while !is_done(guest) && began.elapsed() < PATIENCE {
            host.follow_review(ROUND, Duration::ZERO);
            guest.follow_review(ROUND, ROUND);
            guest.catch_up(ROUND);
        }
        if is_done(guest) { Ok(Instant::now()) } else { Err(Failure::other("the guest never caught up")) }
    };
    guest.join(code, "Guest".into());
    let joined = until(&mut guest, &Studio::has_joined)?;
    let indexed = until(&mut guest, &|guest| guest.catching_up().is_none())?;
    relay.cut();
    until(&mut guest, &|guest| !guest.has_joined())?;
    let rejoined = until(&mut guest, &Studio::has_joined)?;
    Ok([
        figure(
            "join_s",
            "s for a guest to have a 60-minute take, and its start on show",
            (joined - began).as_secs_f64(),
        ),
        figure("join_indexed_s", "s until it has replayed all of it", (indexed - began).as_secs_f64()),
        figure(
            "rejoin_s",
            "s to have it again after the connection is broken",
            (rejoined - indexed).as_secs_f64(),
        ),
    ])
}

/// It reads all that comes and moves its pointer, and neither simulates nor draws, as a real guest has its own machine.
fn listen_in(code: Code, is_over: &AtomicBool) {
    let guest =
        Guest::<ToGuest>::dial(code, &ToHost::Hello("Guest".into()), Arc::default(), Duration::ZERO, || {});
    let mut pointed = Instant::now();
    while !is_over.load(Ordering::SeqCst) && !matches!(guest.hear(EACH_WAY), Some(Received::Lost { .. })) {
        if pointed.elapsed() >= EACH_WAY {
            pointed = Instant::now();
            guest.send(&ToHost::Pointer(Some(Pointer::Picture(
                500,
                (timewright_net::review::random() % 500) as i16,
            ))));
        }
    }
}

/// A host with guests and one with none take turns, so that a busy machine slows them alike.
fn live(timeline: &Timeline, size: UVec2) -> Result<[Figure; 3], Failure> {
    let (mut canvas, mut stage) = (Canvas::new(size)?, Stage::default());
    let mut frame = |studio: &mut Studio, elapsed: Duration| {
        let (time, drawn) = milliseconds(|| {
            studio.pass(elapsed);
            studio.catch_up(ROUND);
            canvas.draw(&mut stage, &studio.shown_moment(), &studio.shown_view())
        });
        drawn.map(|()| time)
    };
    let (mut shares, mut alone, mut rates) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..TURNS {
        let mut solo = Studio::new(Opened { timeline: played(timeline, 7.0), ..Opened::defaults() });
        let (mut host, relay, code) = hosted(played(timeline, 7.0))?;
        let mut turn = |studio: &mut Studio| {
            studio.apply(Playback::Seek(studio.history().end()));
            let times = (0..FRAMES_A_TURN).map(|_| frame(studio, Duration::from_secs(1) / 60));
            Ok::<_, Failure>(percentile(0.5, times.collect::<Result<_, _>>()?))
        };
        let solo_ms = turn(&mut solo)?;
        let is_over = AtomicBool::new(false);
        let (shared_ms, rate) = std::thread::scope(|scope| {
            (0..MOST_GUESTS).for_each(|_| drop(scope.spawn(|| listen_in(code, &is_over))));
            let began = Instant::now();
            while host.share().is_some_and(|share| share.pointers().count() < MOST_GUESTS)
                && began.elapsed() < PATIENCE
            {
                host.follow_review(ROUND, ROUND);
            }
            let measured = (turn(&mut host), bytes_a_second(&mut host, &relay));
            is_over.store(true, Ordering::SeqCst);
            measured
        });
        host.apply(ShareCommand::Leave);
        shares.push(shared_ms? / solo_ms);
        alone.push(solo_ms);
        rates.push(rate / MOST_GUESTS as f64);
    }
    Ok([
        figure("unshared_frame_ms", "ms for a frame of live play, with no guests", percentile(0.5, alone)),
        figure(
            "shared_frame_cost",
            format!("times as long with {MOST_GUESTS}, who all move their pointers"),
            percentile(0.5, shares),
        ),
        figure(
            "guest_kb_a_second",
            "KB a second for each of them, both ways together",
            percentile(0.5, rates) / 1e3,
        ),
    ])
}

/// Of live play in real time, with nothing drawn.
fn bytes_a_second(host: &mut Studio, relay: &Relay) -> f64 {
    let (began, before) = (Instant::now(), relay.bytes_passed());
    let mut clock = began;
    while began.elapsed() < Duration::from_secs(1) {
        host.follow_review(ROUND, ROUND);
        let now = Instant::now();
        host.pass(now - std::mem::replace(&mut clock, now));
    }
    (relay.bytes_passed() - before) as f64 / began.elapsed().as_secs_f64()
}
