//! The move editor's loop. While it is open it is what is seen, heard and played, and the take waits.

use std::sync::Arc;
use std::time::Duration;

use timewright_base::bindings::Control;
use timewright_playback::{Aids, Alignment, Companion, Moment, Playhead, Practice, Room};
use timewright_present::stage::View;
use timewright_sim::room::Drill;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::Tuning;
use timewright_sim::world::Button;

use super::Intercepted;
use crate::input::controls::Controls;
use crate::{
    Command, DocumentCommand, Input, MoveRoomCommand, Playback, Revision, Session, Studio, ViewCommand,
    Workspace,
};

const USUAL_AIDS: Aids = Aids { onion_skins: true, arc: true, hitboxes: false };
/// A press after a longer rest begins another string.
const LONGEST_BEAT: Duration = Duration::from_millis(1200);
/// A button that stays down this long is held for its charge.
const HELD_AFTER: Duration = Duration::from_millis(300);

/// What a room is made from, beside its drill.
#[derive(Clone, PartialEq)]
struct Sides {
    /// In the order of the comparison's titles.
    tunings: Vec<Arc<Tuning>>,
    played: usize,
    on: Alignment,
}

pub struct MoveRoom {
    pub room: Room,
    sides: Sides,
    /// The document's revision, the number of sides and their alignment, when `sides` was last checked.
    checked: (Revision, usize, Alignment),
    playhead: Playhead,
    /// One for each side. The played one's is idle.
    companions: Vec<Companion>,
    /// Real time in the played practice.
    time: Flicks,
    pub aids: Aids,
    pub is_playing: bool,
    pub speed: f64,
    /// Where playback has run from, with no jump, since it was last heard.
    unheard: Option<Flicks>,
    /// The last button of the string that is being played by hand, and how long ago it went down.
    last_press: Option<(Button, Duration)>,
}

impl Session {
    fn room_basis(&self) -> (Revision, usize, Alignment) {
        let on = self.comparison.beside().cloned().unwrap_or_default();
        (self.document.revision(), self.comparison.titles().len(), on)
    }

    fn sides(&self) -> Sides {
        let (variants, values) = (self.document.variants(), self.document.timeline().values());
        let set_aside = self
            .comparison
            .titles()
            .iter()
            .map(|title| title.side.set_aside(variants, self.document.baseline()));
        let own = || self.document.last_tuning().clone();
        Sides {
            played: set_aside.clone().position(|other| other.is_none()).unwrap_or_default(),
            tunings: set_aside
                .map(|other| other.map_or_else(own, |other| other.named_like(values)))
                .collect(),
            on: self.room_basis().2,
        }
    }

    /// An open room keeps its place. For an attack that the tuning lacks, it goes back to the take.
    pub(crate) fn open_room(&mut self, drill: Drill) {
        self.comparison.enter_room(true);
        let drill = drill.renamed(self.document.timeline().values());
        let (sides, checked) = (self.sides(), self.room_basis());
        let tuning = &sides.tunings[sides.played];
        let is_lacking = !tuning.attacks.contains_key(&drill.attack);
        // A combo goes on where the move that was being edited is gone, as under another variant.
        let drill = if is_lacking { Drill { attack: drill.opener(tuning).clone(), ..drill } } else { drill };
        let Some(room) = Room::new(&drill, &sides.tunings, sides.played, &sides.on) else {
            return self.leave_workspace();
        };
        let old = self.move_room();
        let mut new = MoveRoom {
            playhead: Playhead::at(room.lead().history(), Tick(0)),
            companions: room.practices.iter().map(|own| Companion::new(own.history())).collect(),
            time: Flicks::ZERO,
            aids: old.map_or(USUAL_AIDS, |old| old.aids),
            is_playing: old.is_none_or(|old| old.is_playing),
            speed: old.map_or(1.0, |old| old.speed),
            unheard: None,
            last_press: old.and_then(|old| old.last_press),
            room,
            sides,
            checked,
        };
        new.jump(old.map_or(Flicks::ZERO, |old| new.practice().began + old.position()));
        new.unheard = old.filter(|old| old.time == new.time).and_then(|old| old.unheard);
        self.workspace = Workspace::MoveRoom(new.into());
    }

    pub(super) fn refresh_room(&mut self) {
        let Some(room) = self.move_room().filter(|room| room.checked != self.room_basis()) else { return };
        if room.sides != self.sides() {
            return self.open_room(self.drill_now(room));
        }
        let checked = self.room_basis();
        self.move_room_mut().into_iter().for_each(|room| room.checked = checked.clone());
    }

    /// Undo takes a rename back and leaves no trace of it, but the attack is still in its place.
    fn drill_now(&self, room: &MoveRoom) -> Drill {
        let (old, new) = (&room.practice().tuning.attacks, &self.document.last_tuning().attacks);
        let mut drill = room.drill().clone();
        if !new.contains_key(&drill.attack)
            && new.len() == old.len()
            && let Some((name, _)) = old.get_index_of(&drill.attack).and_then(|index| new.get_index(index))
        {
            drill.attack = name.clone();
        }
        drill
    }

    /// A button that starts a move from rest begins a string, and any that follows in time goes on with it.
    fn play_button(&mut self, button: Button) {
        let Some(room) = self.move_room() else { return };
        let (drill, tuning) = (room.drill(), self.tuning());
        let goes_on = room.last_press.is_some_and(|last| last.1 < LONGEST_BEAT);
        let kept = match tuning.player.opener(button) {
            _ if goes_on && button != Button::BulletTime => drill.presses().len(),
            Some(_) => 0,
            None => return,
        };
        let drill = drill.with_combo(drill.combo.continued(kept, Some(button)), tuning);
        let attack = if kept == 0 { drill.opener(tuning) } else { &drill.attack }.clone();
        self.open_room(Drill { attack, ..drill });
        let Some(room) = self.move_room_mut() else { return };
        let practice = room.practice();
        let due = practice.began + practice.steps.get(kept).map_or(practice.length, |step| step.began());
        (room.is_playing, room.last_press) = (true, Some((button, Duration::ZERO)));
        // The move comes at once, unless an earlier one has yet to let it.
        room.jump(if kept == 0 { due - Flicks::FRAME } else { room.time.min(due - Flicks::FRAME) });
    }

    pub(super) fn pass_in_room(&mut self, elapsed: Duration, controls: &Controls) {
        let Some(room) = self.move_room_mut() else { return };
        room.pass(elapsed);
        let Some((button, since)) = &mut room.last_press else { return };
        let is_down = controls.holds(Control::Button(*button));
        let is_hold = is_down && *since < HELD_AFTER && *since + elapsed >= HELD_AFTER;
        *since = if is_down && *since >= HELD_AFTER { HELD_AFTER } else { *since + elapsed };
        let practice = room.practice();
        let last = practice.steps.last().and_then(|step| practice.tuning.attacks.get(step.attack.as_ref()?));
        if is_hold && last.is_some_and(|attack| attack.charge.is_some()) {
            let drill = room.drill().clone();
            let place = drill.presses().len().saturating_sub(1);
            self.open_room(Drill { combo: drill.combo.holding(place, true), ..drill });
        }
    }
}

impl MoveRoom {
    /// The played side's.
    pub fn practice(&self) -> &Practice {
        self.room.lead()
    }

    pub fn drill(&self) -> &Drill {
        &self.practice().drill
    }

    pub(crate) fn jump(&mut self, time: Flicks) {
        self.unheard = None;
        self.time = time.clamp(Flicks::ZERO, self.room.end());
        let lead = self.room.lead();
        self.playhead.glide_to(&lead.timeline, self.time);
        let others = self.companions.iter_mut().zip(&self.room.practices).enumerate();
        for (_, (companion, own)) in others.filter(|side| side.0 != self.room.lead) {
            companion.follow(&own.timeline, &self.playhead.moment(lead.history()), &self.room.aligned);
        }
    }

    fn pass(&mut self, elapsed: Duration) {
        if !self.is_playing {
            return;
        }
        let time = self.time + Flicks::from_seconds(elapsed.as_secs_f64() * self.speed);
        let since = self.unheard.unwrap_or(self.playhead.now().real_time());
        if time < self.room.end() {
            self.jump(time);
            self.unheard = Some(since);
        } else {
            self.jump(Flicks::ZERO);
        }
    }

    fn playback(&mut self, playback: Playback) {
        match playback {
            Playback::PlayOrStop => self.is_playing ^= true,
            Playback::Speed(speed) => self.speed = speed,
            Playback::Step { forward } => {
                let frame = self.position().over(Flicks::FRAME).round() + if forward { 1.0 } else { -1.0 };
                self.stop_at(Flicks::FRAME.times(frame));
            }
            Playback::Seek(Tick(0)) => self.stop_at(Flicks::ZERO),
            Playback::Seek(_) => self.stop_at(self.practice().length),
            Playback::Scrub(tick) => {
                self.stop_at(self.practice().timeline.tick_rate().time_of(tick) - self.practice().began)
            }
            _ => {}
        }
    }

    pub(crate) fn stop_at(&mut self, position: Flicks) {
        self.is_playing = false;
        self.jump(self.practice().began + position);
    }

    /// From the first frame.
    pub fn position(&self) -> Flicks {
        self.time - self.practice().began
    }

    /// The real time that it has played on from, and its speed.
    pub(crate) fn take_unheard(&mut self) -> Option<(Flicks, f64)> {
        let since = self.unheard.take().unwrap_or(self.playhead.now().real_time());
        self.is_playing.then_some((since, self.speed))
    }

    pub(super) fn view(&self) -> View {
        View::side_on(&self.room.practices)
    }

    /// `side` is a place among the titles. Only the played one has the aids of editing.
    pub(crate) fn moment(&self, side: usize) -> Moment<'_> {
        let is_played = side == self.room.lead;
        let playhead = if is_played { &self.playhead } else { &self.companions[side].playhead };
        let practice = &self.room.practices[side];
        Moment {
            practice: Some(practice),
            aids: is_played.then_some(self.aids),
            ..playhead.moment(practice.history())
        }
    }

    /// `listens` is false while presses are not for the room, such as those that answer a question.
    pub(super) fn intercept(
        &mut self,
        command: Command,
        controls: &mut Controls,
        listens: bool,
    ) -> Intercepted {
        use ViewCommand as View;
        match command {
            Command::View(View::Playback(playback)) => self.playback(playback),
            Command::View(View::Input(Input::Press(trigger))) if listens => {
                if let Some(Control::Button(button)) = controls.press(trigger) {
                    return Intercepted::Pass(MoveRoomCommand::Play(button).into());
                }
            }
            Command::View(
                View::Camera(_) | View::SelectInputs(_) | View::Input(Input::Sticks(_) | Input::Point(_)),
            )
            | Command::Document(DocumentCommand::Repair(_)) => {}
            Command::View(View::Play(_) | View::Loop(_)) => return Intercepted::Leave(command),
            Command::View(
                View::Input(_)
                | View::ShowBeside(_)
                | View::ShowBaseline(_)
                | View::Note(_)
                | View::Present(_)
                | View::MoveRoom(_)
                | View::BlindTest(_),
            )
            | Command::Document(_)
            | Command::App(_) => return Intercepted::Pass(command),
        }
        Intercepted::Done
    }
}

pub(crate) fn handle(studio: &mut Studio, command: MoveRoomCommand) {
    match (command, studio.session.move_room_mut()) {
        (MoveRoomCommand::Open(drill), Some(room)) => {
            room.last_press = None;
            studio.session.open_room(drill);
        }
        (MoveRoomCommand::Open(drill), None) => {
            studio.playback(Playback::StopAt(studio.world().tick()));
            studio.session.open_room(drill);
        }
        (_, None) => {}
        (MoveRoomCommand::Close, _) => studio.session.leave_workspace(),
        (MoveRoomCommand::Play(button), _) => studio.session.play_button(button),
        (MoveRoomCommand::ShowAids(aids), Some(room)) => room.aids = aids,
        (MoveRoomCommand::StopAt(position), Some(room)) => room.stop_at(position),
    }
}
