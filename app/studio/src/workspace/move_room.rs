//! The move editor's loop. While it is open it is what is seen, heard and played, and the take waits.

use std::sync::Arc;
use std::time::Duration;

use glam::vec3;
use timewright_figures::Character;
use timewright_playback::{Aids, Drill, Matchup, Moment, Playhead, Practice};
use timewright_present::stage::View;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Name, Tuning};
use timewright_sim::world::EventKind;

use crate::{
    Command, DocumentCommand, Input, Mode, MoveRoomCommand, Playback, Studio, VariantCommand, ViewCommand,
};

const USUAL_AIDS: Aids = Aids { onion_skins: true, arc: true, hitboxes: false };

pub struct MoveRoom {
    drill: Drill,
    /// What `practice` was made from.
    tuning: Arc<Tuning>,
    practice: Practice,
    playhead: Playhead,
    /// Real time in the practice.
    time: Flicks,
    is_playing: bool,
    speed: f64,
    /// Where playback has run from, with no jump, since it was last heard.
    unheard: Option<Flicks>,
}

impl MoveRoom {
    fn new(drill: Drill, tuning: Arc<Tuning>, aids: Aids) -> Option<Self> {
        let practice = Practice::new(&drill, &tuning, aids)?;
        let playhead = Playhead::at(practice.history(), Tick(0));
        Some(Self {
            drill,
            tuning,
            practice,
            playhead,
            time: Flicks::ZERO,
            is_playing: true,
            speed: 1.0,
            unheard: None,
        })
    }

    /// The same place in another practice.
    fn remade(&self, drill: Drill, tuning: Arc<Tuning>) -> Option<Self> {
        let mut remade = Self {
            is_playing: self.is_playing,
            speed: self.speed,
            ..Self::new(drill, tuning, self.practice.study.aids)?
        };
        remade.jump(remade.practice.began + self.position());
        remade.unheard = self.unheard.filter(|_| remade.time == self.time);
        Some(remade)
    }

    fn jump(&mut self, time: Flicks) {
        self.unheard = None;
        self.time = time.clamp(Flicks::ZERO, self.practice.history().end_time());
        self.playhead.glide_to(&self.practice.timeline, self.time);
    }

    pub(crate) fn pass(&mut self, elapsed: Duration) {
        if !self.is_playing {
            return;
        }
        let time = self.time + Flicks::from_seconds(elapsed.as_secs_f64() * self.speed);
        let since = self.unheard.unwrap_or(self.playhead.now().real_time());
        if time < self.practice.history().end_time() {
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
            Playback::Seek(_) => self.stop_at(self.practice.length()),
            _ => {}
        }
    }

    fn stop_at(&mut self, position: Flicks) {
        self.is_playing = false;
        self.jump(self.practice.began + position);
    }

    /// From the attack's first frame.
    pub fn position(&self) -> Flicks {
        self.time - self.practice.began
    }

    pub fn drill(&self) -> &Drill {
        &self.drill
    }

    pub fn practice(&self) -> &Practice {
        &self.practice
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The real time that it has played on from, and its speed.
    pub(crate) fn take_unheard(&mut self) -> Option<(Flicks, f64)> {
        let since = self.unheard.take().unwrap_or(self.playhead.now().real_time());
        self.is_playing.then_some((since, self.speed))
    }

    fn view(&self) -> View {
        let extent = self.practice.extent as f32;
        let height = self.practice.height as f32;
        View::side_on(vec3(0.0, 0.38 * height, 0.5 * extent), (3.6 + 0.6 * extent).max(2.2 * height))
    }
}

impl Studio {
    pub fn move_room(&self) -> Option<&MoveRoom> {
        self.move_room.as_ref()
    }

    /// The command that opens an attack in the editor.
    pub fn edit_move(&self, attack: Name) -> Command {
        MoveRoomCommand::Open(Drill::of(attack, self.tuning())).into()
    }

    /// Who makes the attack, in the move editor or else as a rule; and how many times its own size it is.
    pub fn performer(&self, attack: &Name) -> (Arc<Character>, f64) {
        let kind = match self.move_room.as_ref().filter(|open| open.drill.attack == *attack) {
            Some(open) => {
                if let Matchup::By(kind) = &open.drill.matchup {
                    Some(kind)
                } else {
                    None
                }
            }
            None => self.tuning().user_of_move(attack),
        };
        self.cast().performer(kind, self.tuning())
    }

    /// The light or heavy attack that the player last began before the playhead, or else the heavy one.
    pub fn latest_attack(&self) -> Name {
        let player = &self.tuning().player;
        let mut begun = self
            .moment()
            .recent_events()
            .filter(|event| event.kind == EventKind::Attack)
            .filter_map(|event| event.name.as_ref());
        begun.find(|name| [&player.light, &player.heavy].contains(name)).unwrap_or(&player.heavy).clone()
    }

    /// A blind test's moment or the move editor's while one is open, or else the take's.
    pub fn shown_moment(&self) -> Moment<'_> {
        if let Some(moment) = self.blind_test().and_then(crate::BlindTest::moment) {
            return Moment { cast: self.cast(), is_calm: self.preferences().reduced_flash, ..moment };
        }
        let Some(MoveRoom { playhead, practice, .. }) = &self.move_room else { return self.moment() };
        Moment {
            cast: self.cast(),
            study: Some(&practice.study),
            is_calm: self.preferences().reduced_flash,
            ..playhead.moment(practice.history())
        }
    }

    pub fn shown_view(&self) -> View {
        self.move_room.as_ref().map_or(*self.review.view(), MoveRoom::view)
    }

    /// Whether what is on show runs forward, and so is heard and felt.
    pub fn is_playing(&self) -> bool {
        let plays = || {
            self.blind_test()
                .map_or(matches!(self.mode(), Mode::Live | Mode::Replaying), |blind| blind.moment().is_some())
        };
        self.question().is_none() && self.move_room.as_ref().map_or_else(plays, MoveRoom::is_playing)
    }

    pub(crate) fn practising(&mut self, command: MoveRoomCommand) {
        let tuning = self.tuning().clone();
        match (command, &mut self.move_room) {
            (MoveRoomCommand::Open(drill), Some(open)) => self.move_room = open.remade(drill, tuning),
            (MoveRoomCommand::Open(drill), None) => {
                self.playback(Playback::StopAt(self.world().tick()));
                self.review.present(false);
                self.move_room = MoveRoom::new(drill, tuning, USUAL_AIDS);
            }
            (MoveRoomCommand::Close, open) => *open = None,
            (MoveRoomCommand::ShowAids(aids), Some(open)) => open.practice.study.aids = aids,
            (MoveRoomCommand::StopAt(position), Some(open)) => open.stop_at(position),
            (_, None) => {}
        }
    }

    /// Gives the command back unless it was the loop's. One that is about the take closes the editor.
    pub(crate) fn offer_to_move_loop(&mut self, command: Command) -> Option<Command> {
        let Some(open) = &mut self.move_room else { return Some(command) };
        match command {
            Command::View(ViewCommand::Playback(playback)) => open.playback(playback),
            Command::View(ViewCommand::Camera(_) | ViewCommand::SelectInputs(_))
            | Command::Document(DocumentCommand::Repair(_)) => {}
            Command::View(ViewCommand::Input(Input::Press(_) | Input::Sticks(_) | Input::Point(_)))
                if self.dialog.question().is_none() => {}
            Command::View(
                ViewCommand::Play(_)
                | ViewCommand::Loop(_)
                | ViewCommand::Note(_)
                | ViewCommand::Present(_)
                | ViewCommand::ShowBeside(_),
            )
            | Command::Document(DocumentCommand::Variant(VariantCommand::Try(_))) => {
                self.move_room = None;
                return Some(command);
            }
            Command::View(
                ViewCommand::Input(_)
                | ViewCommand::ShowBaseline(_)
                | ViewCommand::MoveRoom(_)
                | ViewCommand::BlindTest(_),
            )
            | Command::Document(_)
            | Command::App(_) => return Some(command),
        }
        None
    }

    /// An attack that has been renamed is still in its place. One that is gone closes the editor.
    pub(crate) fn refresh_move_room(&mut self) {
        let Some(open) = self.move_room.as_ref().filter(|open| !Arc::ptr_eq(&open.tuning, self.tuning()))
        else {
            return;
        };
        let tuning = self.tuning();
        let mut drill = open.drill.clone();
        if !tuning.attacks.contains_key(&drill.attack)
            && tuning.attacks.len() == open.tuning.attacks.len()
            && let Some((name, _)) = open
                .tuning
                .attacks
                .get_index_of(&drill.attack)
                .and_then(|index| tuning.attacks.get_index(index))
        {
            drill.attack = name.clone();
        }
        self.move_room = open.remade(drill, tuning.clone());
    }
}
