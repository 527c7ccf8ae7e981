//! Keeping the guests' documents the same as the host's, with as little as will do: the inputs that were played,
//! else the outline, else the whole take.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use timewright_net::review::{Packet, Payload};

use super::host::Seat;
use super::messages::{Played, Pointer, PresenterView, ToGuest};
use super::{Role, Share, host, presenter};
use crate::Studio;
use crate::document::Author;

/// A guest is sent the whole take no oftener.
const BETWEEN_WHOLES: Duration = Duration::from_millis(400);
/// And that of a linked game which is running.
const BETWEEN_FEEDS: Duration = Duration::from_secs(3);

fn send_to(studio: &mut Studio, message: &ToGuest, payload: Option<Payload>, is_for: impl Fn(&Seat) -> bool) {
    let Some(hosting) = studio.hosting() else { return };
    let mut lines =
        hosting.seats.iter().filter(|seat| is_for(seat)).filter_map(|seat| seat.line.as_ref()).peekable();
    if lines.peek().is_some() {
        let packet = Packet::new(message, payload);
        lines.for_each(|line| line.send(&packet));
    }
}

pub(super) fn tell_guests(studio: &mut Studio, message: &ToGuest, but: Option<Author>) {
    send_to(studio, message, None, |seat| Some(seat.person.id) != but);
}

/// After any change of the document, since a later one could not be told apart from it.
pub(crate) fn publish_changes(studio: &mut Studio) {
    let revision = studio.document.revision();
    if studio.hosting().is_some_and(|hosting| hosting.published.0 != revision) {
        publish(studio);
    }
}

/// True if everyone was sent the outline.
pub(super) fn publish(studio: &mut Studio) -> bool {
    if studio.hosting().is_none() {
        return false;
    }
    let trail = studio.session.document.take_trail();
    let is_recast = trail.is_retuned || trail.is_replaced;
    let (revision, mark) = (studio.document.revision(), studio.document.mark().filter(|_| !is_recast));
    let Some(Share { role: Role::Host(hosting), .. }) = &mut studio.share else { return false };
    hosting.edition.0 += u64::from(is_recast);
    let (edition, player) = (hosting.edition, hosting.playing);
    let outline = (hosting.published.0 != revision).then(|| studio.session.document.outline());
    let is_news = outline
        .as_ref()
        .is_some_and(|outline| trail.is_retuned || outline.review != hosting.published.1.review);
    if let Some(outline) = outline.clone() {
        hosting.published = (revision, outline);
    }
    let presenter = studio.share().map(Share::presenter).filter(|&presenter| presenter != Author::HOST);
    if trail.is_replaced {
        owe_whole(studio, None);
    } else if !trail.plays.is_empty() && presenter.is_some() && presenter != player {
        // They have played on from before this.
        owe_whole(studio, presenter);
    }
    if !trail.plays.is_empty() {
        let played = ToGuest::Played(Played(trail.plays, mark));
        send_to(studio, &played, None, |seat| !seat.needs_whole && Some(seat.person.id) != player);
    }
    if is_news {
        send_to(
            studio,
            &ToGuest::Outline(trail.is_retuned.then_some(edition)),
            outline.map(Payload::Outline),
            |seat| !seat.needs_whole,
        );
    }
    is_news
}

pub(super) fn remind_of_outline(studio: &mut Studio, id: Author) {
    if !publish(studio) {
        let outline = Payload::Outline(studio.document.outline());
        send_to(studio, &ToGuest::Outline(None), Some(outline), |seat| {
            seat.person.id == id && !seat.needs_whole
        });
    }
}

/// The review goes on with this document, which is a new one.
pub(crate) fn carry_over(studio: &mut Studio) {
    studio.session.document.leave_a_trail(studio.share.is_some());
    studio.hosting().into_iter().for_each(|hosting| hosting.forwarded.clear());
    owe_whole(studio, None);
}

/// To that guest, or to all.
pub(super) fn owe_whole(studio: &mut Studio, id: Option<Author>) {
    let seats = studio.hosting().into_iter().flat_map(|hosting| &mut hosting.seats);
    seats.filter(|seat| id.is_none_or(|id| seat.person.id == id)).for_each(|seat| seat.needs_whole = true);
}

pub(super) fn send_wholes(studio: &mut Studio) {
    let pause = if studio.game().is_some() { BETWEEN_FEEDS } else { BETWEEN_WHOLES };
    let is_due = |seat: &Seat| {
        seat.needs_whole && seat.line.is_some() && seat.whole_sent.is_none_or(|sent| sent.elapsed() >= pause)
    };
    let Some(presenter) = studio.share().map(Share::presenter) else { return };
    if studio.hosting().is_none_or(|hosting| !hosting.seats.iter().any(is_due)) {
        return;
    }
    if studio.hosting().and_then(|hosting| hosting.seat(presenter)).is_some_and(|seat| is_due(seat)) {
        host::make_forwarded_edits(studio);
    }
    publish(studio);
    let (take, title) = (studio.to_take(), studio.document.title().to_owned());
    let view = if studio.has_controller() {
        Some(presenter::own_view(studio))
    } else {
        studio.share().and_then(|share| share.view.clone())
    };
    let Some(hosting) = studio.hosting() else { return };
    // A new edition for the presenter tells its play after this from that which is still on its way.
    let is_for_presenter = hosting.seat(presenter).is_some_and(|seat| is_due(seat));
    hosting.edition.0 += u64::from(is_for_presenter);
    let edition = hosting.edition;
    let whole = Packet::new(&ToGuest::Whole { title, edition }, Some(Payload::Whole(take)));
    for seat in hosting.seats.iter_mut().filter(|seat| is_due(seat)) {
        (seat.needs_whole, seat.whole_sent, seat.edition) = (false, Some(Instant::now()), edition);
        seat.line.iter().for_each(|line| line.send(&whole));
        view.iter().for_each(|view| seat.tell(&ToGuest::View(view.clone())));
    }
}

pub(super) fn beat_for_guests(
    studio: &mut Studio,
    moved: BTreeMap<Author, Option<Pointer>>,
    view: Option<PresenterView>,
) {
    publish(studio);
    send_wholes(studio);
    if let Some(view) = view {
        tell_guests(studio, &ToGuest::View(view), None);
    }
    if !moved.is_empty() {
        tell_guests(studio, &ToGuest::Pointers(moved.into_iter().collect()), None);
    }
}
