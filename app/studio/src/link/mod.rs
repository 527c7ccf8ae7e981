//! The link to a game: what it says goes into the take, and every change of the values goes to it.

mod game_loop;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use timewright_base::failure::Failure;
use timewright_export::game_data;
use timewright_net::{Heard, Hello, Listener, Peer, Said, Timed, USUAL_PORT};
use timewright_sim::take::{Feed, News, Overflow, Timeline};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::trace::Capture;
use timewright_sim::tuning::Tuning;

use self::game_loop::GameLoop;
use super::{Mode, Studio, Transport};
use crate::MoveRoomCommand;
use crate::transport::indexer::Budget;
use crate::workspace::move_room;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkCommand {
    Listen(SocketAddr),
    Stop,
    /// Has the game replay the loop, over and over.
    LoopInGame,
    /// Ends that, and has the game start its scene afresh.
    Restart,
}

impl LinkCommand {
    pub const USUAL: Self = Self::Listen(SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), USUAL_PORT));
}

pub struct Link {
    listener: Listener,
    pub game: Option<Game>,
    /// How many games have come and gone.
    pub visits: u32,
    /// The name of another game, which has called.
    turned_away: Option<String>,
}

pub struct Game {
    pub hello: Hello,
    pub(super) peer: Peer,
    pub(super) feed: Feed,
    /// What it was last sent, and the take's time at which that changed.
    sent: Option<Arc<Tuning>>,
    pub(super) retuned_at: Flicks,
    /// It has been sent values. One that the studio has started got its first with its plan.
    was_retuned: bool,
    /// A message whose time has yet to be recorded up to.
    unfinished: Option<Box<Timed>>,
    /// Each kind of trouble is told once.
    told: Vec<&'static str>,
    gap_checked_until: Tick,
    pub looping: Option<GameLoop>,
}

impl Link {
    fn new(listener: Listener) -> Self {
        Self { listener, game: None, visits: 0, turned_away: None }
    }

    pub fn turned_away(&self) -> Option<&str> {
        self.turned_away.as_deref()
    }

    pub fn address(&self) -> SocketAddr {
        self.listener.address()
    }
}

impl Studio {
    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }

    pub fn game(&self) -> Option<&Game> {
        self.link.as_ref()?.game.as_ref()
    }

    pub(super) fn game_mut(&mut self) -> Option<&mut Game> {
        self.link.as_mut()?.game.as_mut()
    }

    /// `wake` is called from another thread whenever [`Self::follow_link`] or [`Self::follow_review`] has something to do.
    pub fn wake_for_link(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.waker.get_or_init(|| Box::new(wake));
    }

    pub(super) fn waking(&self) -> impl Fn() + Send + Sync + 'static + use<> {
        let waker = self.waker.clone();
        move || waker.get().iter().for_each(|wake| wake())
    }

    pub(super) fn handle_link(&mut self, command: LinkCommand) -> Result<(), Failure> {
        match command {
            LinkCommand::Listen(address) => self.listen(address)?,
            LinkCommand::Stop => {
                self.see_game_off();
                self.link = None;
            }
            LinkCommand::LoopInGame => game_loop::loop_in_game(self)?,
            LinkCommand::Restart => game_loop::restart_game(self),
        }
        Ok(())
    }

    pub fn listen(&mut self, address: SocketAddr) -> Result<(), Failure> {
        if self.link.is_none() {
            self.close_project();
            self.listen_for(address, game_of(self.document.timeline()).map(String::from))?;
        }
        Ok(())
    }

    /// With no `game`, for the first that calls. Gives the address that it got.
    pub(crate) fn listen_for(
        &mut self,
        address: SocketAddr,
        game: Option<String>,
    ) -> Result<SocketAddr, Failure> {
        let listener = Listener::open(address, game.as_deref(), self.waking())?;
        Ok(self.link.insert(Link::new(listener)).address())
    }

    /// Before the take makes way for another. A game comes back by itself, and gets the new values, unless
    /// `next` is another.
    pub(super) fn send_game_away(&mut self, next: Option<&str>) -> Option<Link> {
        self.see_game_off();
        let mut listener = self.link.take()?.listener;
        listener.restart(next, self.waking());
        Some(Link::new(listener))
    }

    fn see_game_off(&mut self) {
        let Some(link) = &mut self.link else { return };
        let Some(game) = link.game.take() else { return };
        self.finish_replay();
        self.session.document.feed(|timeline| game.feed.finish(timeline));
        if self.history().capture().is_some_and(Capture::keeps_a_performance) {
            self.change(|document| document.declare(|timeline| timeline.end_recording(game.was_retuned)));
        }
    }

    /// Records what the game has said, for about `budget`, after waiting up to `patience` for it to say
    /// anything. True if there may be more.
    pub fn follow_link(&mut self, budget: Duration, patience: Duration) -> bool {
        if self.link.is_none() {
            return false;
        }
        let is_live = self.mode() == Mode::Live && self.is_linked();
        let has_more = self.hear_game(Budget::of(budget), patience).unwrap_or_else(|failure| {
            self.complain(&failure);
            true
        });
        if is_live {
            self.session.go_live();
        }
        self.push_tuning();
        game_loop::judge_game_loop(self);
        self.check_games_scale();
        has_more
    }

    fn hear_game(&mut self, budget: Budget, mut patience: Duration) -> Result<bool, Failure> {
        if self.game().is_some() && !self.document.timeline().is_caught_up() {
            return Ok(true);
        }
        loop {
            let unfinished = self.game_mut().and_then(|game| game.unfinished.take());
            let unfinished = unfinished.map(|timed| Heard::Said(Said::Timed(timed)));
            match unfinished.or_else(|| self.link.as_ref()?.listener.hear(std::mem::take(&mut patience))) {
                None => return Ok(false),
                Some(Heard::Joined(hello, peer)) => self.welcome(hello, peer)?,
                Some(Heard::Said(said)) => self.record_said(said)?,
                Some(Heard::MadeWay) => self.see_game_off(),
                Some(Heard::TurnedAway(other)) => self.turn_away(other)?,
                Some(Heard::Left(why)) => {
                    self.link.iter_mut().for_each(|link| link.visits += 1);
                    let name = self.game().map(|game| game.hello.game.clone()).unwrap_or_default();
                    self.see_game_off();
                    match why {
                        Some(why) => return Err(Failure::Other(format!("{name} was sent away: {why}"))),
                        None => self.tell(format!(
                            "{name} has left. Its take is whole, and goes on if it comes back."
                        )),
                    }
                    return Ok(true);
                }
            }
            if budget.is_spent() {
                return Ok(true);
            }
        }
    }

    /// It calls again and again, and is named once.
    fn turn_away(&mut self, other: String) -> Result<(), Failure> {
        let is_news = self
            .link
            .as_mut()
            .is_some_and(|link| link.turned_away.replace(other.clone()).as_ref() != Some(&other));
        if is_news {
            Err(Failure::Other(format!("{other} was turned away, since another game is being tuned here")))
        } else {
            Ok(())
        }
    }

    pub(crate) fn start_linked_take(&mut self) -> Result<(), Failure> {
        let left_at = self.world().real_time();
        self.session.document.start_linked_branch(left_at)?;
        self.session.transport = Transport::new(self.history());
        self.session.checks = Default::default();
        move_room::handle(self, MoveRoomCommand::Close);
        self.change(|_| ());
        Ok(())
    }

    fn welcome(&mut self, hello: Hello, peer: Peer) -> Result<(), Failure> {
        self.finish_replay();
        let timeline = self.document.timeline();
        // A pass starts afresh, and nothing can go on from one.
        let goes_on = !self.awaits_own_game() && timeline.passes().is_none() && !timeline.is_full();
        if !goes_on || game_of(timeline) != Some(&hello.game) {
            self.start_linked_take()?;
        }
        self.change(|document| document.suspend_loop());
        let feed = self.session.document.feed(|timeline| Feed::new(timeline, &hello.game));
        self.tell(format!("{} is linked.", hello.game));
        let game = Game {
            hello,
            peer,
            feed,
            sent: self.welcome_own_game(),
            was_retuned: false,
            retuned_at: Flicks::ZERO,
            unfinished: None,
            told: Vec::new(),
            gap_checked_until: self.history().end(),
            looping: None,
        };
        if let Some(link) = &mut self.link {
            link.game = Some(game);
        }
        self.session.go_live();
        self.push_tuning();
        Ok(())
    }

    pub(super) fn record_said(&mut self, said: Said) -> Result<(), Failure> {
        let Some(game) = self.link.as_mut().and_then(|link| link.game.as_mut()) else { return Ok(()) };
        let recorded = match said {
            Said::Malformed(cause) => {
                return game.trouble("line", format!("a line that was passed over: {cause}"));
            }
            Said::Skipped(skipped) => {
                return game
                    .trouble(skipped.field, format!("a field that was passed over: {}", skipped.cause));
            }
            Said::CanLoop => {
                game.hello.can_loop = true;
                Ok(())
            }
            Said::Done(refusal) => {
                self.hear_last_words(refusal);
                return Ok(());
            }
            Said::News(news @ News::Recorded(_)) => {
                self.session.document.feed(|timeline| Feed::note(timeline, news))
            }
            Said::News(news) => self.session.document.declare(|timeline| Feed::note(timeline, news)),
            Said::Timed(timed) => self.session.document.feed(|timeline| -> Result<(), Overflow> {
                if !game.feed.reach(timeline, timed.real)? {
                    game.unfinished = Some(timed);
                    return Ok(());
                }
                timed.record(&mut game.feed, timeline)
            }),
        };
        self.home.note_change();
        recorded.or_else(|overflow| game.trouble("overflow", format!("{overflow}, and that was left out")))
    }

    pub(super) fn push_tuning(&mut self) {
        let (tuning, now) = (self.document.last_tuning().clone(), self.history().end_time());
        let is_new = |game: &&mut Game| game.sent.as_ref().is_none_or(|sent| !Arc::ptr_eq(sent, &tuning));
        if let Some(game) = self.game_mut().filter(is_new)
            && game.sent.replace(tuning.clone()).is_none_or(|sent| sent != tuning)
        {
            game.peer.send("tuning", &game_data(&tuning));
            (game.retuned_at, game.was_retuned) = (now, true);
        }
    }

    /// An edit takes a moment to reach the game, and a request keeps the values that it was fired with.
    fn check_games_scale(&mut self) {
        const SETTLES_IN: Flicks = Flicks::from_frames(120);
        let (history, rate) = (self.session.document.history(), self.tick_rate());
        let Some(game) = self.link.as_mut().and_then(|link| link.game.as_mut()) else { return };
        let until = rate.tick_at((history.end_time() - Flicks::from_frames(6)).max(Flicks::ZERO));
        let settled =
            if game.retuned_at > Flicks::ZERO { rate.tick_at(game.retuned_at + SETTLES_IN) } else { Tick(0) };
        let ticks = game.gap_checked_until.max(settled).0..until.0;
        game.gap_checked_until = game.gap_checked_until.max(until);
        if let Some((tick, reported)) =
            ticks.map(Tick).find_map(|tick| Some((tick, history.scale_gap(tick)?)))
        {
            let (seconds, own) = (rate.time_of(tick).seconds(), history.world_scale().at(tick));
            let text = format!(
                "a scale of {reported:.2}× at {seconds:.2} s, where its requests give {own:.2}×. Does it set its own too?"
            );
            if let Err(failure) = game.trouble("scale", text) {
                self.complain(&failure);
            }
        }
    }
}

/// The name of the game whose take it is.
pub(super) fn game_of(timeline: &Timeline) -> Option<&str> {
    timeline.history().capture().map(Capture::game).filter(|name| !name.is_empty())
}

impl Game {
    fn trouble(&mut self, kind: &'static str, text: String) -> Result<(), Failure> {
        if self.told.contains(&kind) {
            return Ok(());
        }
        self.told.push(kind);
        Err(Failure::Other(format!("{} sent {text}", self.hello.game)))
    }
}
