//! A guest's side: joining, keeping the document as the host has it, and coming back after a break.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use timewright_base::failure::Failure;
use timewright_files::Opened;
use timewright_net::review::{Code, Guest, Received, Store};
use timewright_sim::take::Take;

use super::messages::{Edition, Order, Played, Receipt, ToGuest, ToHost};
use super::{Role, presenter};
use crate::document::{Author, Play};
use crate::storage::commands;
use crate::transport::indexer::Budget;
use crate::{DocumentCommand, EvidenceCommand, NoteEdit, Studio, VariantCommand};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(3);
/// A break that comes before the host's welcome is tried again so often.
const FIRST_TRIES: u32 = 3;
const MOST_UNANSWERED: usize = 2048;

pub enum Standing<'a> {
    /// With how many bytes of the take have come, and of how many.
    Arriving(Option<(usize, usize)>),
    Here,
    /// It is trying again. With why it was cut off.
    Away(&'a str),
}

pub(super) struct GuestRole {
    /// Once it has a ticket, that is the key.
    code: Code,
    name: String,
    connection: Guest<ToGuest>,
    store: Arc<Store>,
    /// Why the last connection ended, until there is another; and how many have in a row.
    trouble: Option<String>,
    failures: u32,
    is_welcomed: bool,
    has_a_take: bool,
    pub needs_whole: bool,
    edition: Edition,
    orders_so_far: u64,
    unanswered: VecDeque<Order>,
    /// The values here show an edit that the host has yet to answer.
    is_guessing: bool,
    /// The host's latest, while orders are unanswered.
    outline: Option<Box<Take>>,
    /// A message that waits for the replay here.
    unfinished: Option<Received<ToGuest>>,
    pub receipt: Receipt,
    pub is_dragging: bool,
}

impl GuestRole {
    pub fn dial(code: Code, name: String, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let store = Arc::<Store>::default();
        Self {
            connection: Guest::dial(code, &ToHost::Hello(name.clone()), store.clone(), Duration::ZERO, wake),
            code,
            name,
            store,
            trouble: None,
            failures: 0,
            is_welcomed: false,
            has_a_take: false,
            needs_whole: true,
            edition: Edition::default(),
            orders_so_far: 0,
            unanswered: VecDeque::new(),
            is_guessing: false,
            outline: None,
            unfinished: None,
            receipt: Receipt::default(),
            is_dragging: false,
        }
    }

    pub fn standing(&self) -> Standing<'_> {
        match (&self.trouble, self.store.progress()) {
            (Some(cause), _) if self.has_a_take => Standing::Away(cause),
            (_, progress) if self.needs_whole || progress.is_some_and(|(_, size)| size > 1 << 20) => {
                Standing::Arriving(progress)
            }
            _ => Standing::Here,
        }
    }

    pub fn is_in_step(&self) -> bool {
        !self.needs_whole && !self.is_guessing
    }

    /// The host has answered all that was asked of it.
    pub fn is_settled(&self) -> bool {
        self.is_in_step() && self.unanswered.is_empty()
    }
}

pub(super) fn tell_host(studio: &mut Studio, message: &ToHost) {
    if let Some(visiting) = studio.visiting().filter(|visiting| visiting.is_welcomed) {
        visiting.connection.send(message);
    }
}

pub(super) fn send_play(studio: &mut Studio) {
    let (plays, mark) = (studio.session.document.take_trail().plays, studio.document.mark());
    if let Some(visiting) = studio.visiting().filter(|visiting| !plays.is_empty() && !visiting.needs_whole)
        && !visiting.connection.send(&ToHost::Played(visiting.edition, Played(plays, mark)))
    {
        ask_for_whole(studio);
    }
}

/// What is dragged or typed shows at once, and is put right when the host has answered.
pub(super) fn send_order(studio: &mut Studio, mut order: Order) -> Result<(), Failure> {
    send_play(studio);
    let is_played = studio.is_being_played();
    let Some(visiting) = studio.visiting() else { return Ok(()) };
    if !visiting.has_a_take || visiting.unanswered.len() >= MOST_UNANSWERED {
        return Err(Failure::other("the host is not answering, so that was not done"));
    }
    order.number = visiting.orders_so_far + 1;
    let message = ToHost::Order(order.clone().into());
    if !Guest::<ToGuest>::can_carry(&message) {
        return Err(Failure::other("that change is too large to send to the host"));
    }
    let command = order.command.clone();
    let guesses_values =
        matches!(command, DocumentCommand::Edit(_) | DocumentCommand::Edits(_)) && !is_played;
    visiting.orders_so_far += 1;
    visiting.unanswered.push_back(order);
    visiting.is_guessing |= guesses_values;
    visiting.is_dragging = matches!(command, DocumentCommand::Edit(_));
    tell_host(studio, &message);
    let is_shown_at_once = matches!(
        command,
        DocumentCommand::EndGesture
            | DocumentCommand::Variant(VariantCommand::Name(..))
            | DocumentCommand::Evidence(EvidenceCommand::Choose(_))
            | DocumentCommand::Note(
                NoteEdit::Add(..) | NoteEdit::Write(..) | NoteEdit::Reply(..) | NoteEdit::Resolve(..)
            )
    );
    if matches!(command, DocumentCommand::Repair(_)) {
        studio.session.review.selected_inputs = Vec::new();
    }
    if guesses_values || is_shown_at_once { studio.perform(command) } else { Ok(()) }
}

fn ask_for_whole(studio: &mut Studio) {
    if studio.visiting().is_some_and(|visiting| !std::mem::replace(&mut visiting.needs_whole, true)) {
        tell_host(studio, &ToHost::Lost);
    }
}

pub(super) fn hear_host(
    studio: &mut Studio,
    budget: Budget,
    mut patience: Duration,
) -> Result<bool, Failure> {
    loop {
        let is_caught_up = studio.document.timeline().is_caught_up();
        let Some(visiting) = studio.visiting() else { return Ok(false) };
        let heard =
            visiting.unfinished.take().or_else(|| visiting.connection.hear(std::mem::take(&mut patience)));
        match heard {
            None => return Ok(false),
            Some(Received::Said(ToGuest::Played(_) | ToGuest::MakeEdit(_), _))
                if !is_caught_up && !visiting.needs_whole =>
            {
                visiting.unfinished = heard;
                return Ok(true);
            }
            Some(Received::Said(message, take)) => take_from_host(studio, message, take)?,
            Some(Received::Lost { cause, is_final }) => lose_host(studio, cause, is_final)?,
        }
        if budget.is_spent() {
            return Ok(true);
        }
    }
}

pub(super) fn take_from_host(
    studio: &mut Studio,
    message: ToGuest,
    take: Option<Box<Take>>,
) -> Result<(), Failure> {
    // Its own play must reach the host under the edition that it was played on.
    send_play(studio);
    let Some(share) = &mut studio.share else { return Ok(()) };
    let Role::Guest(visiting) = &mut share.role else { return Ok(()) };
    match (message, take) {
        (ToGuest::Welcome { you, ticket }, _) => {
            (share.me, visiting.code.key) = (you, ticket);
            (visiting.trouble, visiting.failures, visiting.is_welcomed) = (None, 0, true);
            for order in &visiting.unanswered {
                visiting.connection.send(&ToHost::Order(order.clone().into()));
            }
        }
        (ToGuest::Whole { title, edition }, Some(take)) => {
            (visiting.edition, visiting.needs_whole, visiting.is_guessing, visiting.outline) =
                (edition, false, false, None);
            share.is_view_fresh = true;
            let is_first = !std::mem::replace(&mut visiting.has_a_take, true);
            take_whole(studio, *take, title, is_first)?;
        }
        (ToGuest::Outline(edition), Some(outline)) if !visiting.needs_whole => {
            visiting.edition = edition.unwrap_or(visiting.edition);
            visiting.outline = Some(outline);
            take_outline(studio, edition.is_some())?;
        }
        (ToGuest::Done(receipt), _) => take_receipt(studio, receipt)?,
        (ToGuest::Played(played), _) if !visiting.needs_whole => repeat_hosts_play(studio, played),
        (ToGuest::MakeEdit(edit), _) if !visiting.needs_whole => {
            let is_made =
                !visiting.is_guessing && studio.change(|document| document.repeat(Play::Edit(edit)));
            if !is_made {
                ask_for_whole(studio);
            }
        }
        (ToGuest::Roster(roster, edition), _) => {
            visiting.edition = edition;
            presenter::take_roster(studio, roster);
        }
        (ToGuest::View(view), _) if view.is_possible() => {
            (share.view, share.is_view_fresh) = (Some(view), true)
        }
        (ToGuest::Pointers(moved), _) => {
            let is_anothers = |id: &Author| *id != share.me && share.person(*id).is_some();
            let moved: Vec<_> = moved.into_iter().filter(|(id, _)| is_anothers(id)).collect();
            moved.into_iter().for_each(|(id, pointer)| share.point(id, pointer));
        }
        (ToGuest::Test(id), _) => share.invitation = Some(id),
        (ToGuest::Closed(why), _) => return part_from_host(studio, why),
        _ => {}
    }
    Ok(())
}

fn take_whole(studio: &mut Studio, take: Take, title: String, is_first: bool) -> Result<(), Failure> {
    if is_first {
        let share = studio.share.take();
        // It is the name of a file to save, so it must lead nowhere.
        let title: String = title
            .chars()
            .filter(|letter| !letter.is_control() && !"/\\:".contains(*letter))
            .take(100)
            .collect();
        let opened = Opened::shared(take, title).map(|opened| commands::replace_document(studio, opened));
        studio.share = share;
        opened?;
        studio.link = None;
        studio.session.transport.motion = crate::transport::Motion::Stopped;
    } else {
        studio.change(|document| document.adopt_whole(take));
    }
    studio.session.document.leave_a_trail(true);
    studio.home.note_change();
    Ok(())
}

fn take_outline(studio: &mut Studio, has_new_values: bool) -> Result<(), Failure> {
    let Some(visiting) = studio.visiting() else { return Ok(()) };
    let Some(outline) = visiting.outline.take() else { return Ok(()) };
    let is_answered = visiting.unanswered.is_empty();
    let takes_values = if visiting.is_guessing { is_answered } else { has_new_values };
    visiting.is_guessing &= !is_answered;
    if !is_answered {
        visiting.outline = Some(outline.clone());
    }
    studio.home.note_change();
    let taken = studio.change(|document| {
        if is_answered {
            document.adopt_review(&outline);
        }
        if takes_values { document.adopt_values(&outline) } else { Ok(()) }
    });
    taken.inspect_err(|_| ask_for_whole(studio))
}

fn take_receipt(studio: &mut Studio, mut receipt: Receipt) -> Result<(), Failure> {
    let notice = receipt.notice.take();
    let Some(visiting) = studio.visiting() else { return Ok(()) };
    visiting.unanswered.retain(|order| order.number > receipt.number);
    visiting.receipt = receipt;
    take_outline(studio, false)?;
    match notice {
        Some((text, true)) => return Err(Failure::Other(text)),
        Some((text, false)) => studio.tell(text),
        None => {}
    }
    Ok(())
}

fn repeat_hosts_play(studio: &mut Studio, Played(plays, mark): Played) {
    if studio.visiting().is_some_and(|visiting| visiting.is_guessing) {
        return ask_for_whole(studio);
    }
    let fits =
        plays.into_iter().all(|play| play.is_plausible() && studio.change(|document| document.repeat(play)));
    studio.session.document.take_trail();
    studio.home.note_change();
    if fits && mark.is_some_and(|mark| Some(mark) != studio.document.mark()) {
        let at = studio.history().end_time().seconds();
        let cause = format!(
            "This machine's fight differed from the host's at {at:.2} s, so the host's take is being fetched again"
        );
        studio.complain(&Failure::Other(cause));
        ask_for_whole(studio);
    } else if !fits {
        ask_for_whole(studio);
    }
}

fn lose_host(studio: &mut Studio, cause: String, is_final: bool) -> Result<(), Failure> {
    let wake = studio.waking();
    let Some(share) = &mut studio.share else { return Ok(()) };
    let Role::Guest(visiting) = &mut share.role else { return Ok(()) };
    visiting.failures += 1;
    let is_known = visiting.has_a_take || share.me != Author(u32::MAX);
    if is_final
        || (!visiting.has_a_take && visiting.failures >= if is_known { 4 * FIRST_TRIES } else { FIRST_TRIES })
    {
        return part_from_host(studio, format!("Cannot join the review: {cause}."));
    }
    let delay = (FIRST_RETRY * (1 << (visiting.failures - 1).min(8))).min(LONGEST_RETRY);
    visiting.connection = Guest::dial(
        visiting.code,
        &ToHost::Hello(visiting.name.clone()),
        visiting.store.clone(),
        delay,
        wake,
    );
    (visiting.trouble, visiting.is_welcomed, visiting.needs_whole) = (Some(cause), false, true);
    (share.roster.presenter, share.view) = (Author::HOST, None);
    share.pointers.clear();
    Ok(())
}

fn part_from_host(studio: &mut Studio, why: String) -> Result<(), Failure> {
    let has_a_take = studio.visiting().is_some_and(|visiting| visiting.has_a_take);
    studio.leave_review();
    Err(Failure::Other(if has_a_take {
        format!("{why} The take stays here, and can be saved.")
    } else {
        why
    }))
}
