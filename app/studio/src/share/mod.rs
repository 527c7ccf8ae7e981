//! A shared review. The host's document is the one that counts: guests send it their commands, and it sends them
//! what came of those. Whoever has the controller presents, and alone may play.

mod broadcast;
mod guest;
mod host;
#[cfg(test)]
mod mangled;
pub mod messages;
mod orders;
mod presenter;
#[cfg(any(test, feature = "testing"))]
#[allow(clippy::unwrap_used)]
pub mod room;
#[cfg(any(test, feature = "fuzzer"))]
#[allow(clippy::unwrap_used)]
mod samples;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use timewright_sim::take::PlaytestId;

pub use self::guest::Standing;
use self::host::HostRole;
pub use self::host::MOST_GUESTS;
use self::messages::{Person, Pointer, PresenterView, Roster, ToHost};
pub(super) use self::orders::Acting;
use timewright_base::failure::Failure;
use timewright_net::review::Code;

use self::guest::GuestRole;
use super::document::Author;
use super::{BlindTestCommand, Studio};
use crate::transport::indexer::Budget;

/// Play, the view and pointers go out this often.
const BEAT: Duration = Duration::from_millis(50);
/// In characters.
pub const LONGEST_NAME: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub enum ShareCommand {
    Host(SocketAddr),
    /// As the host, it ends the review for all.
    Leave,
    Follow,
    Pass(Author),
    Allow(Author, bool),
    Remove(Author),
    Point(Option<Pointer>),
}

pub struct Share {
    role: Role,
    me: Author,
    roster: Roster,
    /// The presenter's, and whether it has yet to be taken up here.
    view: Option<PresenterView>,
    is_view_fresh: bool,
    is_following: bool,
    pointers: BTreeMap<Author, Pointer>,
    /// Those that have moved since the last beat.
    moved: BTreeMap<Author, Option<Pointer>>,
    last_beat: Instant,
    view_sent_at: Instant,
    /// One to take, once it is in the document.
    invitation: Option<PlaytestId>,
}

enum Role {
    Host(Box<HostRole>),
    Guest(Box<GuestRole>),
}

/// As it can be shown.
pub fn clean_name(name: &str) -> String {
    let words = name
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join(" ").chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "Guest".into() } else { name }
}

impl Share {
    fn new(role: Role, me: Author, roster: Roster) -> Self {
        Self {
            role,
            me,
            roster,
            view: None,
            is_view_fresh: false,
            is_following: true,
            pointers: BTreeMap::new(),
            moved: BTreeMap::new(),
            last_beat: Instant::now(),
            view_sent_at: Instant::now(),
            invitation: None,
        }
    }

    pub fn me(&self) -> Author {
        self.me
    }

    pub fn people(&self) -> &[Person] {
        &self.roster.people
    }

    pub fn person(&self, id: Author) -> Option<&Person> {
        self.people().iter().find(|person| person.id == id)
    }

    pub fn presenter(&self) -> Author {
        self.roster.presenter
    }

    pub fn is_following(&self) -> bool {
        self.is_following
    }

    pub fn may_edit(&self, id: Author) -> bool {
        self.person(id).is_some_and(|person| person.may_edit)
    }

    /// Everyone else's.
    pub fn pointers(&self) -> impl Iterator<Item = (&Person, Pointer)> {
        let others = self.pointers.iter().filter(|(id, _)| **id != self.me);
        others.filter_map(|(id, pointer)| Some((self.person(*id)?, *pointer)))
    }

    pub fn own_pointer(&self) -> Option<Pointer> {
        self.pointers.get(&self.me).copied()
    }

    /// The host's.
    pub fn code(&self) -> Option<Code> {
        if let Role::Host(hosting) = &self.role { Some(hosting.code()) } else { None }
    }

    /// A guest's.
    pub fn standing(&self) -> Option<Standing<'_>> {
        if let Role::Guest(visiting) = &self.role { Some(visiting.standing()) } else { None }
    }

    fn point(&mut self, id: Author, pointer: Option<Pointer>) {
        match pointer {
            Some(pointer) => self.pointers.insert(id, pointer),
            None => self.pointers.remove(&id),
        };
    }

    pub(crate) fn stop_following(&mut self) {
        self.is_following &= self.presenter() == self.me;
    }
}

impl Studio {
    pub fn share(&self) -> Option<&Share> {
        self.share.as_ref()
    }

    fn hosting(&mut self) -> Option<&mut HostRole> {
        if let Role::Host(hosting) = &mut self.share.as_mut()?.role { Some(hosting) } else { None }
    }

    fn visiting(&mut self) -> Option<&mut GuestRole> {
        if let Role::Guest(visiting) = &mut self.share.as_mut()?.role { Some(visiting) } else { None }
    }

    pub fn is_guest(&self) -> bool {
        self.share().is_some_and(|share| matches!(share.role, Role::Guest(_)))
    }

    /// True too with no review.
    pub fn has_controller(&self) -> bool {
        self.share().is_none_or(|share| share.presenter() == share.me)
    }

    /// A guest plays only on the very take that the host has.
    pub(super) fn may_record(&self) -> bool {
        match self.share().map(|share| &share.role) {
            Some(Role::Guest(visiting)) => {
                self.has_controller() && visiting.is_in_step() && self.document.timeline().is_caught_up()
            }
            _ => self.has_controller(),
        }
    }

    pub fn own_name(&self) -> String {
        let in_the_review = self.share().and_then(|share| share.person(share.me));
        in_the_review.map_or_else(|| clean_name(&self.preferences().name()), |person| person.name.clone())
    }

    /// Of whoever gave the command that is being obeyed.
    pub(super) fn authors_name(&self) -> String {
        self.acting.as_ref().map_or_else(|| self.own_name(), |acting| acting.name.clone())
    }

    pub(super) fn sharing(&mut self, command: ShareCommand) -> Result<(), Failure> {
        match (command, &mut self.share) {
            (ShareCommand::Host(address), _) => self.host(address, false)?,
            (_, None) => {}
            (ShareCommand::Leave, _) => self.leave_review(),
            (ShareCommand::Follow, Some(share)) => (share.is_following, share.is_view_fresh) = (true, true),
            (ShareCommand::Point(pointer), Some(share)) => {
                share.point(share.me, pointer);
                share.moved.insert(share.me, pointer);
            }
            (ShareCommand::Pass(to), Some(Share { role: Role::Guest(_), .. })) => {
                self.send_play();
                self.tell_host(&ToHost::Pass(to));
            }
            (ShareCommand::Pass(to), _) => self.pass_controller(to),
            (ShareCommand::Allow(id, may_edit), _) => self.allow(id, may_edit),
            (ShareCommand::Remove(id), _) => self.remove_guest(id),
        }
        Ok(())
    }

    /// The document stays, and is this machine's own again.
    pub fn leave_review(&mut self) {
        self.beat();
        self.close_for_guests("The host has ended the review.");
        let had_controller = self.has_controller();
        if self.share.take().is_some() && !had_controller {
            self.playback(super::Playback::StopAt(self.world().tick()));
        }
        self.document.leave_a_trail(false);
    }

    /// Hears the others for about `budget`, after waiting up to `patience` for them, and tells them what is new here.
    /// True if there may be more.
    pub fn follow_review(&mut self, budget: Duration, patience: Duration) -> bool {
        let budget = Budget::of(budget + patience);
        let heard = match self.share().map(|share| &share.role) {
            None => return false,
            Some(Role::Host(_)) => Ok(self.hear_guests(budget, patience)),
            Some(Role::Guest(_)) => self.hear_host(budget, patience),
        };
        let has_more = heard.and_then(|has_more| self.accept_invitation().map(|()| has_more)).unwrap_or_else(
            |failure| {
                self.complain(&failure);
                true
            },
        );
        self.follow_presenter();
        if self.share().is_some_and(|share| share.last_beat.elapsed() >= BEAT) {
            self.beat();
        }
        has_more || self.has_unsent_news()
    }

    fn beat(&mut self) {
        let Some(share) = &mut self.share else { return };
        share.last_beat = Instant::now();
        let moved = std::mem::take(&mut share.moved);
        let view = self.view_to_send();
        if self.is_guest() {
            self.send_play();
            let news = moved.into_values().map(ToHost::Pointer).chain(view.map(ToHost::View));
            news.for_each(|message| self.tell_host(&message));
        } else {
            self.beat_for_guests(moved, view);
        }
    }

    fn has_unsent_news(&self) -> bool {
        let has_played = self.document.trail().is_some_and(|trail| !trail.plays.is_empty());
        self.share().is_some_and(|share| {
            let is_owing = matches!(&share.role, Role::Host(hosting) if hosting.owes_a_take());
            has_played
                || is_owing
                || !share.moved.is_empty()
                || (self.has_controller() && share.view.as_ref() != Some(&self.own_view()))
        })
    }

    pub(super) fn invite_to_test(&mut self, id: PlaytestId) -> Result<(), Failure> {
        self.tell_guests(&messages::ToGuest::Test(id), None);
        if self.hosting().is_some_and(|hosting| hosting.is_unattended) {
            Ok(())
        } else {
            self.answering(BlindTestCommand::Take(id))
        }
    }

    fn accept_invitation(&mut self) -> Result<(), Failure> {
        let is_settled = self.visiting().is_some_and(|visiting| visiting.is_settled());
        match self.share.as_mut().and_then(|share| share.invitation.take_if(|_| is_settled)) {
            Some(id) => self.answering(BlindTestCommand::Take(id)),
            None => Ok(()),
        }
    }
}
