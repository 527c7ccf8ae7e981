//! Playing a pass to its end, with nobody watching.

use std::net::Ipv4Addr;
use std::ops::Range;
use std::time::{Duration, Instant};

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_net::{Heard, Listener, Said};
use timewright_sim::take::{Feed, Overflow, Pass, Passes, Timeline, Values};
use timewright_sim::time::{Flicks, Tick};

use super::plan::LONGEST_AT_FULL_RATE;
use super::{Plan, Process, Project};

const ROUND: Duration = Duration::from_millis(10);
/// A game that says nothing for this long is taken to hang. Loading a level must fit in it.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// A pass that draws may have to compile all of the game's shaders first.
const LONGEST_SILENCE_DRAWING: Duration = Duration::from_secs(300);
/// For a game that has hung up to end, so that all that it prints is known.
const LAST_WORDS: Duration = Duration::from_secs(3);

/// Drawn on either side of what is asked for, since a loop gets nudged and variants are aligned.
const MARGIN: Flicks = Flicks::from_frames(20);

pub struct Played {
    /// All that the game reported. A recording has yet to be ended.
    pub timeline: Timeline,
    /// Why it ended early, if it did.
    pub fault: Option<Failure>,
    /// The errors of its scripts that it ran on after, and what it sent that was left out.
    pub warnings: Vec<String>,
}

struct Listening {
    listener: Listener,
    process: Process,
    timeline: Timeline,
    feed: Option<Feed>,
    overflow: Option<Overflow>,
}

impl Project {
    pub fn play(&self, plan: &Plan, progress: &Progress) -> Result<Played, Failure> {
        let listener = Listener::open((Ipv4Addr::LOCALHOST, 0).into(), None, || ())?;
        let process = self.start(plan, listener.address())?;
        let timeline = Timeline::for_a_game(plan.values())?;
        let mut own = Listening { listener, process, timeline, feed: None, overflow: None };
        let fault = match own.hear_out(plan, progress) {
            Err(Failure::Cancelled) => return Err(Failure::Cancelled),
            heard => own.process.broken_script().or(heard.err()),
        };
        let Some(feed) = own.feed else {
            return Err(fault.unwrap_or_else(|| own.process.failure("the game did not start")));
        };
        feed.finish(&mut own.timeline);
        let mut warnings = own.process.script_errors();
        warnings
            .extend(own.overflow.map(|overflow| format!("the game sent {overflow}, and that was left out")));
        Ok(Played { timeline: own.timeline, fault, warnings })
    }

    /// Of a plan that replays.
    pub fn replay(&self, plan: &Plan, progress: &Progress) -> Result<Pass, Failure> {
        self.play(plan, progress)?.into_pass(plan)
    }

    /// Plays the timeline's own values, unless it has their pictures for these ticks already. It has yet to catch up.
    pub fn complete(
        &self,
        timeline: &mut Timeline,
        ticks: Range<Tick>,
        progress: &Progress,
    ) -> Result<(), Failure> {
        if let Some(plan) =
            timeline.passes().and_then(|passes| self.missing(passes, timeline.values(), Some(ticks)))
        {
            let pass = self.replay(&plan, progress)?;
            timeline.change_passes(|passes| passes.add(pass, plan.values()));
        }
        Ok(())
    }

    /// The pass that these values still need, with pictures of those ticks where there is a display.
    pub fn missing(&self, passes: &Passes, values: &Values, ticks: Option<Range<Tick>>) -> Option<Plan> {
        let margin = values.first().tick_rate.tick_at(MARGIN).0;
        let wider = |ticks: Range<Tick>| {
            Tick(ticks.start.0.saturating_sub(margin))..Tick(ticks.end.0.saturating_add(margin))
        };
        match ticks.filter(|_| self.can_draw) {
            Some(ticks) => {
                let is_long =
                    values.first().tick_rate.time_of(Tick(ticks.end.0.saturating_sub(ticks.start.0)))
                        > LONGEST_AT_FULL_RATE;
                let will_do = passes
                    .pictured_under(values, &ticks)
                    .is_some_and(|own| is_long || !passes.is_recording(own));
                (!will_do).then(|| Plan::replay(passes, values).drawn(wider(ticks)))
            }
            None => passes.under(values).is_none().then(|| Plan::replay(passes, values)),
        }
    }
}

impl Played {
    pub fn into_pass(self, plan: &Plan) -> Result<Pass, Failure> {
        let pass = self.timeline.to_pass(plan.values(), plan.pictured.clone(), plan.player.clone());
        self.fault.map_or(Ok(pass), Err)
    }
}

impl Listening {
    fn hear_out(&mut self, plan: &Plan, progress: &Progress) -> Result<(), Failure> {
        let (mut spoke, mut _peer) = (Instant::now(), None);
        let patience = if plan.is_drawn() { LONGEST_SILENCE_DRAWING } else { LONGEST_SILENCE };
        loop {
            progress.check()?;
            let Some(heard) = self.listener.hear(ROUND) else {
                if self.feed.is_none() && self.process.exit().is_some() && spoke.elapsed() > 10 * ROUND {
                    return Err(self.process.failure("the game did not start"));
                } else if spoke.elapsed() > patience {
                    let (when, seconds) = (self.when(), patience.as_secs());
                    let what = format!("the game seems to hang {when}: it has said nothing for {seconds} s");
                    return Err(self.process.failure(&what));
                }
                continue;
            };
            spoke = Instant::now();
            match heard {
                Heard::Joined(hello, peer) => {
                    self.feed = Some(Feed::new(&mut self.timeline, &hello.game));
                    plan.prepare(&mut self.timeline);
                    // Dropping it would hang up.
                    _peer = Some(peer);
                }
                Heard::Said(Said::Done(None)) => return Ok(()),
                Heard::Said(Said::Done(Some(cause))) => {
                    return Err(self.process.failure(&format!("the game cannot be played: {cause}")));
                }
                Heard::Said(said) => self.overflow = self.overflow.or(self.record(said).err()),
                Heard::Left(_) | Heard::MadeWay => {
                    while self.process.exit().is_none() && spoke.elapsed() < LAST_WORDS {
                        std::thread::sleep(ROUND);
                    }
                    return Err(self.process.failure(&format!("the game crashed {}", self.when())));
                }
                Heard::TurnedAway(_) => {}
            }
        }
    }

    fn when(&self) -> String {
        format!("at {:.2} s", self.timeline.history().end_time().seconds())
    }

    fn record(&mut self, said: Said) -> Result<(), Overflow> {
        match (said, &mut self.feed) {
            (Said::News(news), _) => Feed::note(&mut self.timeline, news),
            (Said::Timed(timed), Some(feed)) => {
                while !feed.reach(&mut self.timeline, timed.real)? {}
                timed.record(feed, &mut self.timeline)
            }
            _ => Ok(()),
        }
    }
}
