//! The host's side: who is let in, and what is done with their word, none of which is trusted.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use timewright_base::failure::Failure;
use timewright_net::review::{Arrival, Code, Host, Key, Line, Packet};
use timewright_sim::take::Take;
use timewright_sim::tuning::{Edit, Tuning};

use super::messages::{Edition, Order, Person, Played, Receipt, Roster, ToGuest, ToHost};
use super::{Acting, Role, Share, broadcast, clean_name, orders, presenter};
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
    pub fn open(studio: &Studio, address: SocketAddr, is_unattended: bool) -> Result<Self, Failure> {
        let host = Host::open(address, studio.waking())?;
        let hosting = Self {
            address: host.address(),
            host,
            invitation: Key::random(),
            seats: Vec::new(),
            guests_so_far: 0,
            is_unattended,
            edition: Edition::default(),
            published: (studio.document.revision(), studio.document.outline()),
            forwarded: VecDeque::new(),
            playing: None,
            unfinished: None,
        };
        hosting.admit();
        Ok(hosting)
    }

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

pub(super) fn hear_guests(studio: &mut Studio, budget: Budget, mut patience: Duration) -> bool {
    loop {
        let is_caught_up = studio.document.timeline().is_caught_up();
        let Some(hosting) = studio.hosting() else { return false };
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
            Arrival::Joined(line, key, ToHost::Hello(name)) => welcome_guest(studio, line, key, &name),
            Arrival::Said(line, message) if let Some(id) = seat_of(line) => hear_guest(studio, id, message),
            Arrival::Left(line) if let Some(id) = seat_of(line) => {
                hosting.seat(id).into_iter().for_each(|seat| seat.line = None);
                call_the_roll(studio, None);
            }
            _ => {}
        }
        if budget.is_spent() {
            return true;
        }
    }
}

fn welcome_guest(studio: &mut Studio, line: Line, key: Key, name: &str) {
    let hosts_name = studio.own_name();
    let Some(hosting) = studio.hosting() else { return };
    let seat = match hosting.seat_for(key, name, &hosts_name) {
        Ok(seat) => seat,
        Err(why) => return line.send(&Packet::new(&ToGuest::Closed(why), None)),
    };
    let id = seat.person.id;
    (seat.line, seat.needs_whole) = (Some(line), true);
    seat.tell(&ToGuest::Welcome { you: id, ticket: seat.ticket });
    // One who comes back before they were missed has let go of the controller all the same.
    let was_presenting = studio.share().is_some_and(|share| share.presenter() == id);
    call_the_roll(studio, was_presenting.then_some(Author::HOST));
    send_receipt(studio, id, None);
    broadcast::send_wholes(studio);
}

pub(super) fn hear_guest(studio: &mut Studio, id: Author, message: ToHost) {
    let Some(share) = &mut studio.share else { return };
    let is_presenter = share.presenter() == id;
    match message {
        ToHost::Order(order) => obey(studio, id, *order),
        ToHost::Played(edition, played) => repeat_guests_play(studio, id, edition, played),
        ToHost::View(view) if is_presenter && view.is_possible() => {
            (share.view, share.is_view_fresh) = (Some(view.clone()), true);
            broadcast::tell_guests(studio, &ToGuest::View(view), Some(id));
        }
        ToHost::Pointer(pointer) => {
            share.point(id, pointer);
            share.moved.insert(id, pointer);
        }
        ToHost::Pass(to) if is_presenter || (to == id && share.may_edit(id)) => pass_controller(studio, to),
        ToHost::Lost => broadcast::owe_whole(studio, Some(id)),
        ToHost::Hello(_) | ToHost::View(_) | ToHost::Pass(_) => {}
    }
}

fn obey(studio: &mut Studio, id: Author, order: Order) {
    let Some(seat) =
        studio.hosting().and_then(|hosting| hosting.seat(id)).filter(|seat| order.number > seat.last_order)
    else {
        return;
    };
    seat.last_order = order.number;
    let acting = Acting { name: seat.person.name.clone(), from: order.from };
    let own_notice = studio.dialog.replace_notice(None);
    let own_selection = studio.review.selected_inputs.clone();
    let outcome = orders::check_order(studio, &order, id).and_then(|()| {
        studio.acting = Some(acting);
        studio.session.document.act_as(id);
        studio.session.review.selected_inputs = order.selected;
        studio.perform(order.command)
    });
    studio.acting = None;
    studio.session.document.act_as(Author::HOST);
    studio.session.review.selected_inputs = own_selection;
    studio.home.note_change();
    studio.push_tuning();
    let notice = studio.dialog.replace_notice(own_notice).map(|notice| (notice.text, notice.is_problem));
    send_receipt(studio, id, outcome.err().map(|failure| (failure.to_string(), true)).or(notice));
}

/// After the outline as it is now, which puts right whatever they did ahead of the host.
fn send_receipt(studio: &mut Studio, id: Author, notice: Option<(String, bool)>) {
    studio.session.document.act_as(id);
    let (undo, redo) =
        (studio.document.undo_label().map(Into::into), studio.document.redo_label().map(Into::into));
    studio.session.document.act_as(Author::HOST);
    broadcast::remind_of_outline(studio, id);
    if let Some(seat) = studio.hosting().and_then(|hosting| hosting.seat(id)) {
        seat.tell(&ToGuest::Done(Receipt { number: seat.last_order, undo, redo, notice }));
    }
}

/// A guest who is playing is ahead of the host, so only they can make an edit now. False if nobody is.
pub(crate) fn forward_edit(studio: &mut Studio, edit: &Edit) -> Result<bool, Failure> {
    let (Some(share), true) = (studio.share(), !studio.has_controller() && studio.is_being_played()) else {
        return Ok(false);
    };
    let (presenter, author) = (share.presenter(), studio.document.author());
    let (_, edits) = studio.document.last_tuning().edited(std::slice::from_ref(edit))?;
    let is_for_now = edits.iter().all(|edit| !Tuning::applies_from_start(&edit.key));
    let Some(hosting) =
        studio.hosting().filter(|hosting| is_for_now && hosting.forwarded.len() < MOST_FORWARDED)
    else {
        return Ok(false);
    };
    hosting.forwarded.push_back((author, edit.clone()));
    hosting.seat(presenter).iter().for_each(|seat| seat.tell(&ToGuest::MakeEdit(edit.clone())));
    Ok(true)
}

/// Those that the guest who was playing will now never make.
pub(super) fn make_forwarded_edits(studio: &mut Studio) {
    let forwarded =
        studio.hosting().map(|hosting| std::mem::take(&mut hosting.forwarded)).unwrap_or_default();
    if !forwarded.is_empty() {
        studio.finish_replay();
    }
    let acting = studio.document.author();
    for (author, edit) in forwarded {
        studio.session.document.act_as(author);
        studio.change(|document| document.repeat(Play::Edit(edit)));
    }
    studio.session.document.act_as(acting);
}

fn repeat_guests_play(studio: &mut Studio, id: Author, edition: Edition, Played(plays, mark): Played) {
    broadcast::publish(studio);
    let is_presenter = studio.share().is_some_and(|share| share.presenter() == id);
    let Some(hosting) = studio.hosting() else { return };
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
        fits = fits && repeat_one(studio, play);
    }
    broadcast::publish(studio);
    studio.hosting().into_iter().for_each(|hosting| hosting.playing = None);
    studio.home.note_change();
    if !fits || mark != studio.document.mark() {
        broadcast::owe_whole(studio, Some(id));
    }
}

fn repeat_one(studio: &mut Studio, play: Play) -> bool {
    let author = match &play {
        Play::Edit(edit) => studio
            .hosting()
            .and_then(|hosting| hosting.forwarded.pop_front_if(|forwarded| forwarded.1 == *edit))
            .map(|forwarded| forwarded.0),
        Play::BranchOff(..) if studio.document.branches().count() >= MOST_BRANCHES => None,
        _ => Some(Author::HOST),
    };
    let Some(author) = author else { return false };
    let is_edit = matches!(play, Play::Edit(_));
    studio.session.document.act_as(author);
    let fits = studio.change(|document| document.repeat(play));
    studio.session.document.act_as(Author::HOST);
    if is_edit && author != Author::HOST {
        send_receipt(studio, author, None);
    }
    fits
}

/// Tells everyone who is here. The controller of one who is not goes back to the host.
fn call_the_roll(studio: &mut Studio, new_presenter: Option<Author>) {
    let Some(Share { role: Role::Host(hosting), roster, .. }) = &studio.share else { return };
    let here = hosting.seats.iter().filter(|seat| seat.line.is_some()).map(|seat| seat.person.clone());
    let people: Vec<_> = roster.people.iter().take(1).cloned().chain(here).collect();
    let is_here = |id: &Author| people.iter().any(|person| person.id == *id);
    let presenter = new_presenter.into_iter().chain([roster.presenter]).find(is_here).unwrap_or(Author::HOST);
    if presenter != roster.presenter {
        make_forwarded_edits(studio);
        studio.beat();
    }
    let roster = Roster { people, presenter };
    broadcast::publish(studio);
    let edition = studio.hosting().map(|hosting| hosting.edition).unwrap_or_default();
    broadcast::tell_guests(studio, &ToGuest::Roster(roster.clone(), edition), None);
    presenter::take_roster(studio, roster);
}

pub(super) fn pass_controller(studio: &mut Studio, to: Author) {
    call_the_roll(studio, Some(to));
}

pub(super) fn allow(studio: &mut Studio, id: Author, may_edit: bool) {
    studio
        .hosting()
        .and_then(|hosting| hosting.seat(id))
        .into_iter()
        .for_each(|seat| seat.person.may_edit = may_edit);
    call_the_roll(studio, None);
}

/// The code changes. The others have tickets of their own, and need no new one.
pub(super) fn remove_guest(studio: &mut Studio, id: Author) {
    let Some(hosting) = studio.hosting() else { return };
    let Some(seat) = hosting.seats.extract_if(.., |seat| seat.person.id == id).next() else { return };
    seat.tell(&ToGuest::Closed("The host has removed you from the review.".into()));
    hosting.invitation = Key::random();
    hosting.admit();
    call_the_roll(studio, None);
    studio.tell(format!(
        "{} is removed, and the old code no longer works. Give newcomers the new one.",
        seat.person.name
    ));
}

pub(super) fn close_for_guests(studio: &mut Studio, why: &str) {
    broadcast::tell_guests(studio, &ToGuest::Closed(why.into()), None);
}
