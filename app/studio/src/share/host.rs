//! The host's side: who is let in, and what is done with their word, none of which is trusted.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use timewright_base::failure::Failure;
use timewright_net::review::{Arrival, Code, Host, Key, Line, Packet};
use timewright_sim::take::Take;
use timewright_sim::tuning::{Edit, Tuning};

use super::messages::{Edition, Order, Person, Played, Receipt, Roster, ToGuest, ToHost};
use super::{Acting, Role, Share, clean_name};
use crate::document::{Author, Play};
use crate::transport::indexer::Budget;
use crate::{Revision, Studio};

pub const MOST_GUESTS: usize = 16;
/// Of those who have been and gone, so many can come back as themselves.
const MOST_SEATS: usize = 256;
const MOST_FORWARDED: usize = 256;
/// Each is a copy of the take.
const MOST_BRANCHES: usize = 256;
const MOST_TICKS_AT_ONCE: u32 = 8192;

pub(super) struct HostRole {
    host: Host<ToHost>,
    address: SocketAddr,
    invitation: Key,
    pub seats: Vec<Seat>,
    guests_so_far: u32,
    /// There is nobody here to say who may edit, so everyone may.
    pub is_unattended: bool,
    pub edition: Edition,
    /// The outline that the guests have, and the revision at which that was last checked.
    pub published: (Revision, Take),
    /// Edits that have gone to the guest who is playing, and whose they are.
    pub forwarded: VecDeque<(Author, Edit)>,
    /// The guest whose play is being repeated, who needs no word of it.
    pub playing: Option<Author>,
    /// Play that waits for the replay here.
    unfinished: Option<Arrival<ToHost>>,
}

pub(super) struct Seat {
    pub person: Person,
    ticket: Key,
    /// `None` while they are away.
    pub line: Option<Line>,
    pub last_order: u64,
    /// They get nothing else of the document until they have been sent all of it.
    pub needs_whole: bool,
    /// When they last were.
    pub whole_sent: Option<Instant>,
    /// Their play from before this edition has been answered for already.
    pub edition: Edition,
}

impl HostRole {
    pub fn code(&self) -> Code {
        Code { address: self.address, key: self.invitation }
    }

    pub fn owes_a_take(&self) -> bool {
        self.seats.iter().any(|seat| seat.needs_whole && seat.line.is_some())
    }

    fn admit(&self) {
        self.host.admit(self.seats.iter().map(|seat| seat.ticket).chain([self.invitation]));
    }

    pub fn seat(&mut self, id: Author) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.person.id == id)
    }

    /// The one that the key is for, or a new one.
    fn seat_for(&mut self, key: Key, name: &str, hosts_name: &str) -> Result<&mut Seat, String> {
        let others = self.seats.iter().filter(|seat| seat.line.is_some() && seat.ticket != key).count();
        if others >= MOST_GUESTS {
            return Err(format!("This review is full: its limit is {MOST_GUESTS} guests."));
        } else if let Some(place) = self.seats.iter().position(|seat| seat.ticket == key) {
            return Ok(&mut self.seats[place]);
        } else if key != self.invitation {
            return Err("This code has been replaced.".into());
        }
        let name = clean_name(name);
        if self.seats.len() >= MOST_SEATS
            && let Some(away) = self.seats.iter().position(|seat| seat.line.is_none())
        {
            self.seats.remove(away);
        }
        // The name of one who has gone is free, so that after a restart their notes are still their own.
        let is_free = |own: &String| {
            own != hosts_name && self.seats.iter().all(|seat| seat.line.is_none() || seat.person.name != *own)
        };
        let numbered = (2..).map(|count| format!("{name} {count}"));
        let name = [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.guests_so_far += 1;
        let person = Person { id: Author(self.guests_so_far), name, may_edit: self.is_unattended };
        let seat = Seat {
            person,
            ticket: Key::random(),
            line: None,
            last_order: 0,
            needs_whole: true,
            whole_sent: None,
            edition: self.edition,
        };
        self.seats.push(seat);
        self.admit();
        self.seats.last_mut().ok_or_else(String::new)
    }
}

impl Seat {
    pub fn tell(&self, message: &ToGuest) {
        self.line.iter().for_each(|line| line.send(&Packet::new(message, None)));
    }
}

impl Studio {
    pub fn host(&mut self, address: SocketAddr, is_unattended: bool) -> Result<(), Failure> {
        if self.share.is_some() {
            return Err(Failure::Other("this studio is in a review already: leave that first".into()));
        }
        let host = Host::open(address, self.waking())?;
        let hosting = HostRole {
            address: host.address(),
            host,
            invitation: Key::random(),
            seats: Vec::new(),
            guests_so_far: 0,
            is_unattended,
            edition: Edition::default(),
            published: (self.document.revision(), self.document.outline()),
            forwarded: VecDeque::new(),
            playing: None,
            unfinished: None,
        };
        hosting.admit();
        let me = Person { id: Author::HOST, name: self.own_name(), may_edit: true };
        self.share = Some(Share::new(
            Role::Host(hosting.into()),
            me.id,
            Roster { presenter: me.id, people: vec![me] },
        ));
        self.document.leave_a_trail(true);
        Ok(())
    }

    pub(super) fn hear_guests(&mut self, budget: Budget, mut patience: Duration) -> bool {
        loop {
            let is_caught_up = self.document.timeline().is_caught_up();
            let Some(hosting) = self.hosting() else { return false };
            let Some(arrival) =
                hosting.unfinished.take().or_else(|| hosting.host.hear(std::mem::take(&mut patience)))
            else {
                return false;
            };
            let seat_of = |line| {
                hosting
                    .seats
                    .iter()
                    .find(|seat| seat.line.as_ref().is_some_and(|own| own.id == line))
                    .map(|seat| seat.person.id)
            };
            match arrival {
                Arrival::Said(_, ToHost::Played(..)) if !is_caught_up => {
                    hosting.unfinished = Some(arrival);
                    return true;
                }
                Arrival::Joined(line, key, ToHost::Hello(name)) => self.welcome_guest(line, key, &name),
                Arrival::Said(line, message) if let Some(id) = seat_of(line) => self.hear_guest(id, message),
                Arrival::Left(line) if let Some(id) = seat_of(line) => {
                    hosting.seat(id).into_iter().for_each(|seat| seat.line = None);
                    self.call_the_roll(None);
                }
                _ => {}
            }
            if budget.is_spent() {
                return true;
            }
        }
    }

    fn welcome_guest(&mut self, line: Line, key: Key, name: &str) {
        let hosts_name = self.own_name();
        let Some(hosting) = self.hosting() else { return };
        let seat = match hosting.seat_for(key, name, &hosts_name) {
            Ok(seat) => seat,
            Err(why) => return line.send(&Packet::new(&ToGuest::Closed(why), None)),
        };
        let id = seat.person.id;
        (seat.line, seat.needs_whole) = (Some(line), true);
        seat.tell(&ToGuest::Welcome { you: id, ticket: seat.ticket });
        // One who comes back before they were missed has let go of the controller all the same.
        let was_presenting = self.share().is_some_and(|share| share.presenter() == id);
        self.call_the_roll(was_presenting.then_some(Author::HOST));
        self.send_receipt(id, None);
        self.send_wholes();
    }

    pub(super) fn hear_guest(&mut self, id: Author, message: ToHost) {
        let Some(share) = &mut self.share else { return };
        let is_presenter = share.presenter() == id;
        match message {
            ToHost::Order(order) => self.obey(id, *order),
            ToHost::Played(edition, played) => self.repeat_guests_play(id, edition, played),
            ToHost::View(view) if is_presenter && view.is_possible() => {
                (share.view, share.is_view_fresh) = (Some(view.clone()), true);
                self.tell_guests(&ToGuest::View(view), Some(id));
            }
            ToHost::Pointer(pointer) => {
                share.point(id, pointer);
                share.moved.insert(id, pointer);
            }
            ToHost::Pass(to) if is_presenter || (to == id && share.may_edit(id)) => self.pass_controller(to),
            ToHost::Lost => self.owe_whole(Some(id)),
            ToHost::Hello(_) | ToHost::View(_) | ToHost::Pass(_) => {}
        }
    }

    fn obey(&mut self, id: Author, order: Order) {
        let Some(seat) =
            self.hosting().and_then(|hosting| hosting.seat(id)).filter(|seat| order.number > seat.last_order)
        else {
            return;
        };
        seat.last_order = order.number;
        let acting = Acting { name: seat.person.name.clone(), from: order.from };
        let own_notice = self.dialog.replace_notice(None);
        let own_selection = self.review.selected_inputs().to_vec();
        let outcome = self.check_order(&order, id).and_then(|()| {
            self.acting = Some(acting);
            self.document.act_as(id);
            self.review.select_inputs(order.selected);
            self.perform(order.command)
        });
        self.acting = None;
        self.document.act_as(Author::HOST);
        self.review.select_inputs(own_selection);
        self.home.note_change();
        self.push_tuning();
        let notice = self.dialog.replace_notice(own_notice).map(|notice| (notice.text, notice.is_problem));
        self.send_receipt(id, outcome.err().map(|failure| (failure.to_string(), true)).or(notice));
    }

    /// After the outline as it is now, which puts right whatever they did ahead of the host.
    fn send_receipt(&mut self, id: Author, notice: Option<(String, bool)>) {
        self.document.act_as(id);
        let (undo, redo) =
            (self.document.undo_label().map(Into::into), self.document.redo_label().map(Into::into));
        self.document.act_as(Author::HOST);
        self.remind_of_outline(id);
        if let Some(seat) = self.hosting().and_then(|hosting| hosting.seat(id)) {
            seat.tell(&ToGuest::Done(Receipt { number: seat.last_order, undo, redo, notice }));
        }
    }

    /// A guest who is playing is ahead of the host, so only they can make an edit now. False if nobody is.
    pub(crate) fn forward_edit(&mut self, edit: &Edit) -> Result<bool, Failure> {
        let (Some(share), true) = (self.share(), !self.has_controller() && self.is_being_played()) else {
            return Ok(false);
        };
        let (presenter, author) = (share.presenter(), self.document.author());
        let (_, edits) = self.document.last_tuning().edited(std::slice::from_ref(edit))?;
        let is_for_now = edits.iter().all(|edit| !Tuning::applies_from_start(&edit.key));
        let Some(hosting) =
            self.hosting().filter(|hosting| is_for_now && hosting.forwarded.len() < MOST_FORWARDED)
        else {
            return Ok(false);
        };
        hosting.forwarded.push_back((author, edit.clone()));
        hosting.seat(presenter).iter().for_each(|seat| seat.tell(&ToGuest::MakeEdit(edit.clone())));
        Ok(true)
    }

    /// Those that the guest who was playing will now never make.
    pub(super) fn make_forwarded_edits(&mut self) {
        let forwarded =
            self.hosting().map(|hosting| std::mem::take(&mut hosting.forwarded)).unwrap_or_default();
        if !forwarded.is_empty() {
            self.finish_replay();
        }
        let acting = self.document.author();
        for (author, edit) in forwarded {
            self.document.act_as(author);
            self.change(|document| document.repeat(Play::Edit(edit)));
        }
        self.document.act_as(acting);
    }

    fn repeat_guests_play(&mut self, id: Author, edition: Edition, Played(plays, mark): Played) {
        self.publish();
        let is_presenter = self.share().is_some_and(|share| share.presenter() == id);
        let Some(hosting) = self.hosting() else { return };
        if hosting.seat(id).is_none_or(|seat| seat.needs_whole || edition < seat.edition) {
            return;
        }
        let ticks = plays
            .iter()
            .map(|play| if let Play::Ticks(_, count, _) = play { u64::from(*count) } else { 1 })
            .sum::<u64>();
        let mut fits = is_presenter
            && edition == hosting.edition
            && ticks <= MOST_TICKS_AT_ONCE.into()
            && plays.iter().all(Play::is_plausible);
        hosting.playing = Some(id);
        for play in plays {
            fits = fits && self.repeat_one(play);
        }
        self.publish();
        self.hosting().into_iter().for_each(|hosting| hosting.playing = None);
        self.home.note_change();
        if !fits || mark != self.document.mark() {
            self.owe_whole(Some(id));
        }
    }

    fn repeat_one(&mut self, play: Play) -> bool {
        let author = match &play {
            Play::Edit(edit) => self
                .hosting()
                .and_then(|hosting| hosting.forwarded.pop_front_if(|forwarded| forwarded.1 == *edit))
                .map(|forwarded| forwarded.0),
            Play::BranchOff(..) if self.document.branches().count() >= MOST_BRANCHES => None,
            _ => Some(Author::HOST),
        };
        let Some(author) = author else { return false };
        let is_edit = matches!(play, Play::Edit(_));
        self.document.act_as(author);
        let fits = self.change(|document| document.repeat(play));
        self.document.act_as(Author::HOST);
        if is_edit && author != Author::HOST {
            self.send_receipt(author, None);
        }
        fits
    }

    /// Tells everyone who is here. The controller of one who is not goes back to the host.
    fn call_the_roll(&mut self, new_presenter: Option<Author>) {
        let Some(Share { role: Role::Host(hosting), roster, .. }) = &self.share else { return };
        let here = hosting.seats.iter().filter(|seat| seat.line.is_some()).map(|seat| seat.person.clone());
        let people: Vec<_> = roster.people.iter().take(1).cloned().chain(here).collect();
        let is_here = |id: &Author| people.iter().any(|person| person.id == *id);
        let presenter =
            new_presenter.into_iter().chain([roster.presenter]).find(is_here).unwrap_or(Author::HOST);
        if presenter != roster.presenter {
            self.make_forwarded_edits();
            self.beat();
        }
        let roster = Roster { people, presenter };
        self.publish();
        let edition = self.hosting().map(|hosting| hosting.edition).unwrap_or_default();
        self.tell_guests(&ToGuest::Roster(roster.clone(), edition), None);
        self.take_roster(roster);
    }

    pub(super) fn pass_controller(&mut self, to: Author) {
        self.call_the_roll(Some(to));
    }

    pub(super) fn allow(&mut self, id: Author, may_edit: bool) {
        self.hosting()
            .and_then(|hosting| hosting.seat(id))
            .into_iter()
            .for_each(|seat| seat.person.may_edit = may_edit);
        self.call_the_roll(None);
    }

    /// The code changes. The others have tickets of their own, and need no new one.
    pub(super) fn remove_guest(&mut self, id: Author) {
        let Some(hosting) = self.hosting() else { return };
        let Some(seat) = hosting.seats.extract_if(.., |seat| seat.person.id == id).next() else { return };
        seat.tell(&ToGuest::Closed("The host has removed you from the review.".into()));
        hosting.invitation = Key::random();
        hosting.admit();
        self.call_the_roll(None);
        self.tell(format!(
            "{} is removed, and the old code no longer works. Give newcomers the new one.",
            seat.person.name
        ));
    }

    pub(super) fn close_for_guests(&mut self, why: &str) {
        self.tell_guests(&ToGuest::Closed(why.into()), None);
    }
}
