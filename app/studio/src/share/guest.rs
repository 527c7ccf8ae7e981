//! A guest's side: joining, keeping the document as the host has it, and coming back after a break.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use timewright_base::failure::Failure;
use timewright_files::Opened;
use timewright_net::review::{Code, Guest, Received, Store};
use timewright_sim::take::Take;

use super::messages::{Edition, Order, Played, Receipt, Roster, ToGuest, ToHost};
use super::{Role, Share};
use crate::document::{Author, Play};
use crate::transport::indexer::Budget;
use crate::{DocumentCommand, EvidenceCommand, NoteEdit, Playback, Studio, VariantCommand};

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

impl Studio {
    /// The document stays until the host's has come.
    pub fn join(&mut self, code: Code, name: String) {
        self.leave_review();
        self.playback(Playback::StopAt(self.world().tick()));
        let store = Arc::<Store>::default();
        let visiting = GuestRole {
            connection: Guest::dial(
                code,
                &ToHost::Hello(name.clone()),
                store.clone(),
                Duration::ZERO,
                self.waking(),
            ),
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
        };
        self.share = Some(Share::new(Role::Guest(visiting.into()), Author(u32::MAX), Roster::default()));
    }

    /// Whether it is a guest that has the host's take, and waits for no answer.
    pub fn has_joined(&self) -> bool {
        matches!(self.share(), Some(Share { role: Role::Guest(visiting), .. }) if visiting.is_settled())
    }

    pub(super) fn tell_host(&mut self, message: &ToHost) {
        if let Some(visiting) = self.visiting().filter(|visiting| visiting.is_welcomed) {
            visiting.connection.send(message);
        }
    }

    pub(super) fn send_play(&mut self) {
        let (plays, mark) = (self.document.take_trail().plays, self.document.mark());
        if let Some(visiting) = self.visiting().filter(|visiting| !plays.is_empty() && !visiting.needs_whole)
            && !visiting.connection.send(&ToHost::Played(visiting.edition, Played(plays, mark)))
        {
            self.ask_for_whole();
        }
    }

    /// What is dragged or typed shows at once, and is put right when the host has answered.
    pub(super) fn send_order(&mut self, mut order: Order) -> Result<(), Failure> {
        self.send_play();
        let is_played = self.is_being_played();
        let Some(visiting) = self.visiting() else { return Ok(()) };
        if !visiting.has_a_take || visiting.unanswered.len() >= MOST_UNANSWERED {
            return Err(Failure::Other("the host is not answering, so that was not done".into()));
        }
        order.number = visiting.orders_so_far + 1;
        let message = ToHost::Order(order.clone().into());
        if !Guest::<ToGuest>::can_carry(&message) {
            return Err(Failure::Other("that change is too large to send to the host".into()));
        }
        let command = order.command.clone();
        let guesses_values =
            matches!(command, DocumentCommand::Edit(_) | DocumentCommand::Edits(_)) && !is_played;
        visiting.orders_so_far += 1;
        visiting.unanswered.push_back(order);
        visiting.is_guessing |= guesses_values;
        visiting.is_dragging = matches!(command, DocumentCommand::Edit(_));
        self.tell_host(&message);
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
            self.review.select_inputs(Vec::new());
        }
        if guesses_values || is_shown_at_once { self.perform(command) } else { Ok(()) }
    }

    fn ask_for_whole(&mut self) {
        if self.visiting().is_some_and(|visiting| !std::mem::replace(&mut visiting.needs_whole, true)) {
            self.tell_host(&ToHost::Lost);
        }
    }

    pub(super) fn hear_host(&mut self, budget: Budget, mut patience: Duration) -> Result<bool, Failure> {
        loop {
            let is_caught_up = self.document.timeline().is_caught_up();
            let Some(visiting) = self.visiting() else { return Ok(false) };
            let heard = visiting
                .unfinished
                .take()
                .or_else(|| visiting.connection.hear(std::mem::take(&mut patience)));
            match heard {
                None => return Ok(false),
                Some(Received::Said(ToGuest::Played(_) | ToGuest::MakeEdit(_), _))
                    if !is_caught_up && !visiting.needs_whole =>
                {
                    visiting.unfinished = heard;
                    return Ok(true);
                }
                Some(Received::Said(message, take)) => self.take_from_host(message, take)?,
                Some(Received::Lost { cause, is_final }) => self.lose_host(cause, is_final)?,
            }
            if budget.is_spent() {
                return Ok(true);
            }
        }
    }

    pub(super) fn take_from_host(
        &mut self,
        message: ToGuest,
        take: Option<Box<Take>>,
    ) -> Result<(), Failure> {
        // Its own play must reach the host under the edition that it was played on.
        self.send_play();
        let Some(share) = &mut self.share else { return Ok(()) };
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
                self.take_whole(*take, title, is_first)?;
            }
            (ToGuest::Outline(edition), Some(outline)) if !visiting.needs_whole => {
                visiting.edition = edition.unwrap_or(visiting.edition);
                visiting.outline = Some(outline);
                self.take_outline(edition.is_some())?;
            }
            (ToGuest::Done(receipt), _) => self.take_receipt(receipt)?,
            (ToGuest::Played(played), _) if !visiting.needs_whole => self.repeat_hosts_play(played),
            (ToGuest::MakeEdit(edit), _) if !visiting.needs_whole => {
                let is_made =
                    !visiting.is_guessing && self.change(|document| document.repeat(Play::Edit(edit)));
                if !is_made {
                    self.ask_for_whole();
                }
            }
            (ToGuest::Roster(roster, edition), _) => {
                visiting.edition = edition;
                self.take_roster(roster);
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
            (ToGuest::Closed(why), _) => return self.part_from_host(why),
            _ => {}
        }
        Ok(())
    }

    fn take_whole(&mut self, take: Take, title: String, is_first: bool) -> Result<(), Failure> {
        if is_first {
            let share = self.share.take();
            // It is the name of a file to save, so it must lead nowhere.
            let title: String = title
                .chars()
                .filter(|letter| !letter.is_control() && !"/\\:".contains(*letter))
                .take(100)
                .collect();
            let opened = Opened::shared(take, title).map(|opened| self.replace_document(opened));
            self.share = share;
            opened?;
            self.link = None;
            self.transport.set_motion(crate::transport::Motion::Stopped);
        } else {
            self.change(|document| document.adopt_whole(take));
        }
        self.document.leave_a_trail(true);
        self.home.note_change();
        Ok(())
    }

    fn take_outline(&mut self, has_new_values: bool) -> Result<(), Failure> {
        let Some(visiting) = self.visiting() else { return Ok(()) };
        let Some(outline) = visiting.outline.take() else { return Ok(()) };
        let is_answered = visiting.unanswered.is_empty();
        let takes_values = if visiting.is_guessing { is_answered } else { has_new_values };
        visiting.is_guessing &= !is_answered;
        if !is_answered {
            visiting.outline = Some(outline.clone());
        }
        self.home.note_change();
        let taken = self.change(|document| {
            if is_answered {
                document.adopt_review(&outline);
            }
            if takes_values { document.adopt_values(&outline) } else { Ok(()) }
        });
        taken.inspect_err(|_| self.ask_for_whole())
    }

    fn take_receipt(&mut self, mut receipt: Receipt) -> Result<(), Failure> {
        let notice = receipt.notice.take();
        let Some(visiting) = self.visiting() else { return Ok(()) };
        visiting.unanswered.retain(|order| order.number > receipt.number);
        visiting.receipt = receipt;
        self.take_outline(false)?;
        match notice {
            Some((text, true)) => return Err(Failure::Other(text)),
            Some((text, false)) => self.tell(text),
            None => {}
        }
        Ok(())
    }

    fn repeat_hosts_play(&mut self, Played(plays, mark): Played) {
        if self.visiting().is_some_and(|visiting| visiting.is_guessing) {
            return self.ask_for_whole();
        }
        let fits = plays
            .into_iter()
            .all(|play| play.is_plausible() && self.change(|document| document.repeat(play)));
        self.document.take_trail();
        self.home.note_change();
        if fits && mark.is_some_and(|mark| Some(mark) != self.document.mark()) {
            let at = self.history().end_time().seconds();
            let cause = format!(
                "This machine's fight differed from the host's at {at:.2} s, so the host's take is being fetched again"
            );
            self.complain(&Failure::Other(cause));
            self.ask_for_whole();
        } else if !fits {
            self.ask_for_whole();
        }
    }

    fn lose_host(&mut self, cause: String, is_final: bool) -> Result<(), Failure> {
        let wake = self.waking();
        let Some(share) = &mut self.share else { return Ok(()) };
        let Role::Guest(visiting) = &mut share.role else { return Ok(()) };
        visiting.failures += 1;
        let is_known = visiting.has_a_take || share.me != Author(u32::MAX);
        if is_final
            || (!visiting.has_a_take
                && visiting.failures >= if is_known { 4 * FIRST_TRIES } else { FIRST_TRIES })
        {
            return self.part_from_host(format!("Cannot join the review: {cause}."));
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

    fn part_from_host(&mut self, why: String) -> Result<(), Failure> {
        let has_a_take = self.visiting().is_some_and(|visiting| visiting.has_a_take);
        self.leave_review();
        Err(Failure::Other(if has_a_take {
            format!("{why} The take stays here, and can be saved.")
        } else {
            why
        }))
    }
}
