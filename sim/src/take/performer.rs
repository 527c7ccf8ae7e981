//! Plays a journal into a world whose tuning may differ from the one it was recorded under.

use super::History;
use super::answers::Answers;
use super::delays::Anchor;
use super::following::Pursuit;
use super::journal::{Entry, Input, Intent, Journal};
use super::overtime::{Overtime, Win};
use crate::time::{ActorId, Flicks, Tick};
use crate::world::{Act, Button, EventKind, Fight, Rules, Stamp, Stick, World};

/// How much longer than in the recording the player's clock may stand before the replay gives up.
const PATIENCE: Flicks = Flicks(30 * Flicks::SECOND.0);
/// A zombie's blow lands if one did this near to it in the recording, on the player's clock.
const SAME_BLOW: Flicks = Flicks(Flicks::SECOND.0 / 2);
/// A replay that is behind catches up in a rest, but leaves this much of it for a swing to finish.
const SHORTEST_REST: Flicks = Flicks(Flicks::SECOND.0 * 3 / 4);

/// The original performance, and how far into it the replay is.
#[derive(Clone, Debug)]
pub(super) struct Performer {
    pub(super) journal: Journal,
    cursor: Cursor,
    /// The cursor at earlier ticks, so that a retune can start from one of them.
    checkpoints: Vec<(Tick, Cursor)>,
    /// Up to here the history is the original performance itself.
    untouched_until: Tick,
}

#[derive(Clone, Debug, Default)]
struct Cursor {
    next_act: usize,
    answers: Answers,
    /// While there is one, the acts after its press wait.
    pursuit: Option<Box<Pursuit>>,
    /// While there is one, the acts after the recording's win wait.
    overtime: Option<Overtime>,
    /// How far following has put the replay behind the recording, on the player's clock.
    delay: Flicks,
}

pub(super) fn follows(fight: &Fight) -> bool {
    fight.tuning().retune.follow && fight.rules() != Rules::Format1
}

impl Performer {
    /// `untouched_until` is the end of the history that `journal` came from, or 0 for a new history.
    pub(super) fn new(journal: Journal, untouched_until: Tick) -> Self {
        Self { journal, cursor: Cursor::default(), checkpoints: Vec::new(), untouched_until }
    }

    pub(super) fn note_checkpoint(&mut self, tick: Tick) {
        self.checkpoints.push((tick, self.cursor.clone()));
    }

    /// Cuts the history back to `tick` or a little before, and goes back there with it.
    pub(super) fn rewind(&mut self, history: &mut History, tick: Tick) {
        self.checkpoints.retain(|checkpoint| checkpoint.0 <= tick);
        if let Some((tick, cursor)) = self.checkpoints.last() {
            history.truncate(*tick);
            self.cursor = cursor.clone();
            return;
        }
        self.untouched_until = self.untouched_until.min(tick);
        history.truncate(self.untouched_until);
        self.cursor = Cursor {
            next_act: history.journal.entries.len(),
            answers: Answers::after(&history.frontier, &history.journal.entries),
            ..Cursor::default()
        };
    }

    /// Takes another performance, which is the same before the entry `shared`.
    pub(super) fn exchange(&mut self, journal: Journal, shared: usize) {
        self.checkpoints.retain(|(_, cursor)| cursor.next_act.max(cursor.answers.reach()) <= shared);
        self.journal = journal;
    }

    /// The next entry that is timed by the player's clock.
    fn next_act(&self) -> Option<(usize, &Entry)> {
        let mut rest = self.journal.entries.iter().enumerate().skip(self.cursor.next_act);
        let next = rest.find(|(_, entry)| matches!(entry.input, Input::Act(_) | Input::Halt));
        next.filter(|(_, entry)| self.cursor.overtime.is_none_or(|overtime| entry.at < overtime.win.at))
    }

    /// When the replay comes to a moment of the recording. `None` if that waits for a swing or a QTE that is being followed.
    pub(super) fn due(&self, moment: Stamp) -> Option<Stamp> {
        let waits = self.cursor.pursuit.as_ref().is_some_and(|pursuit| {
            let press = &self.journal.entries[pursuit.press];
            moment.clock > press.at.clock + press.time_to_hit()
        });
        let waits = waits || self.cursor.overtime.is_some_and(|overtime| moment > overtime.win.at);
        (!waits).then(|| moment.delayed(self.cursor.delay))
    }

    /// When something is next due, which may be inside a tick.
    pub(super) fn next_stop(&self, world: &World) -> Option<Stamp> {
        let act = match &self.cursor.pursuit {
            Some(pursuit) => Some(pursuit.next_thought),
            None => self.next_act().map(|(_, entry)| entry.at.delayed(self.cursor.delay)),
        };
        let answer = self.cursor.answers.next(&self.journal.entries).and_then(|answer| answer.stop(world));
        act.into_iter().chain(answer).min()
    }

    /// Performs all that is due, in recorded order.
    pub(super) fn perform_due(&mut self, history: &mut History) {
        loop {
            self.play_overtime(history);
            self.follow_prompt(&history.frontier);
            self.begin_overtime(history);
            let world = &history.frontier;
            let now = world.stamp();
            let answer =
                self.cursor.answers.next(&self.journal.entries).filter(|answer| answer.is_due(world));
            let act = self.next_act().filter(|(_, entry)| entry.at.delayed(self.cursor.delay) <= now);
            let act = act.map(|(index, _)| index).filter(|_| self.cursor.pursuit.is_none());
            if let Some(answer) = answer.filter(|answer| act.is_none_or(|act| answer.index < act)) {
                self.cursor.answers.take(&answer);
                self.perform(answer.index, history);
            } else if let Some(index) = act {
                self.cursor.next_act = index + 1;
                self.cursor.pursuit =
                    world.fight().and_then(|fight| self.pursuit_for(index, fight)).map(Box::new);
                if self.cursor.pursuit.is_none() {
                    self.perform(index, history);
                    self.catch_up_in_a_rest(history);
                }
            } else if let Some(pursuit) = self.cursor.pursuit.take_if(|pursuit| pursuit.next_thought <= now) {
                self.pursue(pursuit, history);
            } else {
                return;
            }
        }
    }

    fn perform(&self, index: usize, history: &mut History) {
        if let Some(act) = self.journal.entries[index].input.act() {
            history.perform(act.clone(), Some(index));
        }
    }

    /// Only once the moment of the recording's win has passed, so that a replay with no edit is never helped.
    fn begin_overtime(&mut self, history: &mut History) {
        let world = &history.frontier;
        let helps = |fight: &&Fight| follows(fight) && fight.tuning().retune.follow_qtes;
        let Some(prompt) = world.fight().filter(helps).and_then(Fight::prompt) else { return };
        let Some((twin, shift)) = self.cursor.answers.spent(&self.journal.entries) else { return };
        let Some(win) = Win::of(&self.journal, twin) else { return self.cursor.answers.forget_twin() };
        if !win.is_by_a_press && world.stamp() <= win.at.delayed(shift.min(self.cursor.delay)) {
            return;
        }
        self.cursor.answers.forget_twin();
        if let Some((overtime, acts)) = Overtime::begin(win, prompt, world.real_time()) {
            self.cursor.overtime = Some(overtime);
            acts.into_iter().for_each(|act| history.perform(act, None));
        }
    }

    fn play_overtime(&mut self, history: &mut History) {
        let Some(overtime) = &mut self.cursor.overtime else { return };
        let (real, serial) = (history.frontier.real_time(), overtime.serial);
        let is_open = |world: &World| world.prompt().is_some_and(|prompt| prompt.serial == serial);
        let prompt = history.frontier.prompt().filter(|prompt| prompt.serial == serial);
        if let Some(button) = prompt.and_then(|prompt| overtime.press(prompt)) {
            history.perform(Act::Down(button), None);
            history.perform(Act::Up(button), None);
        }
        if is_open(&history.frontier) && !overtime.has_given_up(real) {
            return;
        }
        let overtime = *overtime;
        self.cursor.overtime = None;
        let is_won = history.frontier.fresh_events().iter().any(|event| event.kind == EventKind::QteSuccess);
        let Some(assist) = overtime.assist(real, is_won) else { return };
        history.assists.push(assist);
        // The inputs after a QTE keep their distance from its end.
        let last_act = self.cursor.next_act.checked_sub(1).map(|index| self.journal.entries[index].at);
        let delay = history.frontier.stamp().clock - last_act.unwrap_or_default().max(overtime.win.at).clock;
        if self.cursor.pursuit.is_none() && delay > self.cursor.delay {
            self.set_delay(delay, history);
        }
    }

    /// For a swing that hit in the recording, unless the fight is still just as it was there.
    fn pursuit_for(&self, index: usize, fight: &Fight) -> Option<Pursuit> {
        let entry = &self.journal.entries[index];
        let (Input::Act(Act::Down(button)), Intent { scene, hit }) = (&entry.input, entry.intent.as_deref()?)
        else {
            return None;
        };
        let (victim, _) = (*hit)?;
        (follows(fight) && fight.scene() != *scene).then(|| Pursuit::begin(fight, index, *button, victim))
    }

    fn pursue(&mut self, mut pursuit: Box<Pursuit>, history: &mut History) {
        let Some(thought) = history.frontier.fight().map(|fight| pursuit.think(fight)) else { return };
        for act in thought.acts {
            let origin = matches!(act, Act::Down(_)).then_some(pursuit.press);
            history.perform(act, origin);
        }
        history.assists.extend(thought.assist);
        if !thought.is_over {
            self.cursor.pursuit = Some(pursuit);
            return;
        }
        // The inputs after a swing keep their distance from its hit.
        let press = &self.journal.entries[pursuit.press];
        let recorded =
            press.at.clock + if pursuit.had_a_chance() { press.time_to_hit() } else { Flicks::ZERO };
        let delay = (history.frontier.stamp().clock - recorded).max(Flicks::ZERO);
        // The recording knows its hits only to a tick.
        if (delay - self.cursor.delay).max(self.cursor.delay - delay) > Flicks::FRAME {
            self.set_delay(delay, history);
        }
    }

    fn catch_up_in_a_rest(&mut self, history: &mut History) {
        let world = &history.frontier;
        let is_at_rest = |fight: &Fight| {
            fight.stick() == Stick::default()
                && fight.prompt().is_none()
                && !Button::ALL.iter().any(|&button| fight.is_held_by_hand(button))
        };
        if self.cursor.delay > Flicks::ZERO
            && world.fight().is_some_and(is_at_rest)
            && let Some((_, next)) = self.next_act()
        {
            let rest = next.at.clock + self.cursor.delay - world.stamp().clock;
            if rest > SHORTEST_REST {
                self.set_delay((self.cursor.delay - (rest - SHORTEST_REST)).max(Flicks::ZERO), history);
            }
        }
    }

    fn set_delay(&mut self, delay: Flicks, history: &mut History) {
        self.cursor.delay = delay;
        let replayed = history.frontier.stamp().clock;
        history.delays.push(Anchor {
            real: history.frontier.real_time(),
            recorded: replayed - delay,
            replayed,
        });
    }

    /// Whether a zombie holds back a blow that would land now.
    pub(super) fn holds_back(&self, fight: &Fight, zombie: ActorId) -> bool {
        let at = fight.player().stamp.clock - self.cursor.delay;
        self.journal.held_back(at, zombie).unwrap_or_else(|| {
            let blows = &self.journal.blows;
            let since = blows[blows.partition_point(|blow| blow.at < at - SAME_BLOW)..].iter();
            let was_interrupted =
                since.take_while(|blow| blow.at <= at + SAME_BLOW).any(|blow| !blow.was_held_back);
            follows(fight) && (self.cursor.pursuit.is_some() || !was_interrupted)
        })
    }

    pub(super) fn follow_prompt(&mut self, world: &World) {
        self.cursor.answers.follow(world, &self.journal.entries);
    }

    /// The player's clock has stopped for good, so the rest of the performance will never be due.
    pub(super) fn is_stuck(&self, world: &World) -> bool {
        world.stamp().stood - PATIENCE > self.journal.longest_stand
    }

    pub(super) fn is_finished(&self, world: &World) -> bool {
        let is_played = world.stamp() >= self.journal.end.delayed(self.cursor.delay)
            && self.cursor.pursuit.is_none()
            && self.cursor.overtime.is_none()
            && self.cursor.answers.next(&self.journal.entries).is_none();
        is_played || self.is_stuck(world)
    }
}
