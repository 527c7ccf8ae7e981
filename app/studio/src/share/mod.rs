//! A shared review. The host's document is the one that counts: guests send it their commands, and it sends them
//! what came of those. Whoever has the controller presents, and alone may play.

pub mod broadcast;
mod guest;
pub mod host;
#[cfg(test)]
mod mangled;
pub mod messages;
pub mod orders;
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
use self::messages::{Pace, Person, Pointer, PresenterView, Roster, ToHost};
pub(super) use self::orders::Acting;
use crate::workspace::blind_test;
use crate::{Mode, Playback};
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

    pub(super) fn handle_share(&mut self, command: ShareCommand) -> Result<(), Failure> {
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
                guest::send_play(self);
                guest::tell_host(self, &ToHost::Pass(to));
            }
            (ShareCommand::Pass(to), _) => host::pass_controller(self, to),
            (ShareCommand::Allow(id, may_edit), _) => host::allow(self, id, may_edit),
            (ShareCommand::Remove(id), _) => host::remove_guest(self, id),
        }
        Ok(())
    }

    /// The document stays, and is this machine's own again.
    pub fn leave_review(&mut self) {
        self.beat();
        host::close_for_guests(self, "The host has ended the review.");
        let had_controller = self.has_controller();
        if self.share.take().is_some() && !had_controller {
            self.playback(super::Playback::StopAt(self.world().tick()));
        }
        self.session.document.leave_a_trail(false);
    }

    /// Hears the others for about `budget`, after waiting up to `patience` for them, and tells them what is new here.
    /// True if there may be more.
    pub fn follow_review(&mut self, budget: Duration, patience: Duration) -> bool {
        let budget = Budget::of(budget + patience);
        let heard = match self.share().map(|share| &share.role) {
            None => return false,
            Some(Role::Host(_)) => Ok(host::hear_guests(self, budget, patience)),
            Some(Role::Guest(_)) => guest::hear_host(self, budget, patience),
        };
        let has_more = heard.and_then(|has_more| self.accept_invitation().map(|()| has_more)).unwrap_or_else(
            |failure| {
                self.complain(&failure);
                true
            },
        );
        presenter::follow_presenter(self);
        if self.share().is_some_and(|share| share.last_beat.elapsed() >= BEAT) {
            self.beat();
        }
        has_more || self.has_unsent_news()
    }

    fn beat(&mut self) {
        let Some(share) = &mut self.share else { return };
        share.last_beat = Instant::now();
        let moved = std::mem::take(&mut share.moved);
        let view = presenter::view_to_send(self);
        if self.is_guest() {
            guest::send_play(self);
            let news = moved.into_values().map(ToHost::Pointer).chain(view.map(ToHost::View));
            news.for_each(|message| guest::tell_host(self, &message));
        } else {
            broadcast::beat_for_guests(self, moved, view);
        }
    }

    fn has_unsent_news(&self) -> bool {
        let has_played = self.document.trail().is_some_and(|trail| !trail.plays.is_empty());
        self.share().is_some_and(|share| {
            let is_owing = matches!(&share.role, Role::Host(hosting) if hosting.owes_a_take());
            has_played
                || is_owing
                || !share.moved.is_empty()
                || (self.has_controller() && share.view.as_ref() != Some(&presenter::own_view(self)))
        })
    }

    pub(super) fn invite_to_test(&mut self, id: PlaytestId) -> Result<(), Failure> {
        broadcast::tell_guests(self, &messages::ToGuest::Test(id), None);
        if self.hosting().is_some_and(|hosting| hosting.is_unattended) {
            Ok(())
        } else {
            blind_test::handle(self, BlindTestCommand::Take(id))
        }
    }

    fn accept_invitation(&mut self) -> Result<(), Failure> {
        let is_settled = self.visiting().is_some_and(|visiting| visiting.is_settled());
        match self.share.as_mut().and_then(|share| share.invitation.take_if(|_| is_settled)) {
            Some(id) => blind_test::handle(self, BlindTestCommand::Take(id)),
            None => Ok(()),
        }
    }

    pub fn host(&mut self, address: SocketAddr, is_unattended: bool) -> Result<(), Failure> {
        if self.share.is_some() {
            return Err(Failure::other("this studio is in a review already: leave that first"));
        }
        let hosting = HostRole::open(self, address, is_unattended)?;
        let me = Person { id: Author::HOST, name: self.own_name(), may_edit: true };
        self.share = Some(Share::new(
            Role::Host(hosting.into()),
            me.id,
            Roster { presenter: me.id, people: vec![me] },
        ));
        self.session.document.leave_a_trail(true);
        Ok(())
    }

    /// The document stays until the host's has come.
    pub fn join(&mut self, code: Code, name: String) {
        self.leave_review();
        self.playback(Playback::StopAt(self.world().tick()));
        let visiting = GuestRole::dial(code, name, self.waking());
        self.share = Some(Share::new(Role::Guest(visiting.into()), Author(u32::MAX), Roster::default()));
    }

    /// Whether the take is being played on, by anyone.
    pub(crate) fn is_being_played(&self) -> bool {
        match self.share().filter(|_| !self.has_controller()) {
            Some(share) => share.view.as_ref().is_some_and(|view| view.pace == Pace::Live),
            None => self.mode() == Mode::Live,
        }
    }

    /// Whether it is a guest that has the host's take, and waits for no answer.
    pub fn has_joined(&self) -> bool {
        matches!(self.share(), Some(Share { role: Role::Guest(visiting), .. }) if visiting.is_settled())
    }

    /// What Undo and Redo would do.
    pub fn undo_labels(&self) -> [Option<String>; 2] {
        match self.share().map(|share| &share.role) {
            Some(Role::Guest(visiting)) => [visiting.receipt.undo.clone(), visiting.receipt.redo.clone()],
            _ => [self.document.undo_label(), self.document.redo_label()].map(|label| label.map(Into::into)),
        }
    }

    /// Whether the next edit of the same value would join the last one's undo step.
    pub fn is_dragging(&self) -> bool {
        match self.share().map(|share| &share.role) {
            Some(Role::Guest(visiting)) => visiting.is_dragging,
            _ => self.document.dragged_key().is_some(),
        }
    }
}
