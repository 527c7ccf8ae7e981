//! The move editor's loop. While it is open it is what is seen, heard and played, and the take waits.

use std::sync::Arc;
use std::time::Duration;

use timewright_playback::{Aids, Drill, Moment, Playhead, Practice};
use timewright_present::stage::View;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::Tuning;

use super::Intercepted;
use crate::{
    Command, DocumentCommand, Input, MoveRoomCommand, Playback, Studio, VariantCommand, ViewCommand,
    Workspace,
};

const USUAL_AIDS: Aids = Aids { onion_skins: true, arc: true, hitboxes: false };

pub struct MoveRoom {
    pub drill: Drill,
    /// What `practice` was made from.
    pub(super) tuning: Arc<Tuning>,
    pub practice: Practice,
    playhead: Playhead,
    /// Real time in the practice.
    time: Flicks,
    pub is_playing: bool,
    pub speed: f64,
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

    /// The real time that it has played on from, and its speed.
    pub(crate) fn take_unheard(&mut self) -> Option<(Flicks, f64)> {
        let since = self.unheard.take().unwrap_or(self.playhead.now().real_time());
        self.is_playing.then_some((since, self.speed))
    }

    pub(super) fn view(&self) -> View {
        View::side_on([&self.practice])
    }

    pub(super) fn moment(&self) -> Moment<'_> {
        Moment { study: Some(&self.practice.study), ..self.playhead.moment(self.practice.history()) }
    }

    /// An attack that has been renamed is still in its place. `None` if it is gone.
    pub(super) fn retuned(&self, tuning: Arc<Tuning>) -> Option<Self> {
        let mut drill = self.drill.clone();
        if !tuning.attacks.contains_key(&drill.attack)
            && tuning.attacks.len() == self.tuning.attacks.len()
            && let Some((name, _)) = self
                .tuning
                .attacks
                .get_index_of(&drill.attack)
                .and_then(|index| tuning.attacks.get_index(index))
        {
            drill.attack = name.clone();
        }
        self.remade(drill, tuning)
    }
}

pub(crate) fn handle(studio: &mut Studio, command: MoveRoomCommand) {
    let tuning = studio.tuning().clone();
    let Workspace::MoveRoom(room) = &mut studio.session.workspace else {
        if let MoveRoomCommand::Open(drill) = command {
            studio.playback(Playback::StopAt(studio.world().tick()));
            studio.session.review.is_presenting = false;
            studio.session.enter_room(MoveRoom::new(drill, tuning, USUAL_AIDS));
        }
        return;
    };
    match command {
        MoveRoomCommand::Open(drill) => {
            let remade = room.remade(drill, tuning);
            studio.session.enter_room(remade);
        }
        MoveRoomCommand::Close => studio.session.leave_workspace(),
        MoveRoomCommand::ShowAids(aids) => room.practice.study.aids = aids,
        MoveRoomCommand::StopAt(position) => room.stop_at(position),
    }
}

impl MoveRoom {
    pub(super) fn intercept(&mut self, command: Command, is_asking: bool) -> Intercepted {
        use ViewCommand as View;
        match command {
            Command::View(View::Playback(playback)) => self.playback(playback),
            Command::View(View::Camera(_) | View::SelectInputs(_))
            | Command::Document(DocumentCommand::Repair(_)) => {}
            Command::View(View::Input(Input::Press(_) | Input::Sticks(_) | Input::Point(_)))
                if !is_asking => {}
            Command::View(
                View::Play(_) | View::Loop(_) | View::Note(_) | View::Present(_) | View::ShowBeside(_),
            )
            | Command::Document(DocumentCommand::Variant(VariantCommand::Try(_))) => {
                return Intercepted::Leave(command);
            }
            Command::View(
                View::Input(_) | View::ShowBaseline(_) | View::MoveRoom(_) | View::BlindTest(_),
            )
            | Command::Document(_)
            | Command::App(_) => return Intercepted::Pass(command),
        }
        Intercepted::Done
    }
}
