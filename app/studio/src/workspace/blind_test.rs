//! Taking a blind test. While one runs it is all that is seen, heard and played, and the take waits.

use std::time::Duration;

use timewright_base::bindings::{Control, Device};
use timewright_base::distinctions::Side;
use timewright_base::failure::Failure;
use timewright_net::review::random;
use timewright_playback::{Alignment, Lineup, Moment, Playhead, Room};
use timewright_present::stage::View;
use timewright_sim::room::Drill;
use timewright_sim::take::{Asking, Attempt, Plan, PlaytestId, Timeline};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::Act;

use super::Intercepted;
use crate::input::controls::Controls;
use crate::{
    AppCommand, Command, DocumentCommand, EvidenceCommand, Input, Job, Playback, Studio, ViewCommand,
    Workspace,
};

/// Between two samples that are watched.
const BREATHER: Duration = Duration::from_millis(800);
/// A hand that is still fighting must not answer by accident.
const DEAF_FOR: Duration = Duration::from_millis(450);
/// The least that a person gets to play in the room.
const SHORTEST_TURN: Flicks = Flicks::from_frames(300);
/// How far a stick is pushed to move the choice.
const FIRM_PUSH: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlindTestCommand {
    Take(PlaytestId),
    Confirm,
    Step { forward: bool },
    Pick(usize),
    Again,
    Leave,
}

/// Samples count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Preparing,
    Before(usize),
    Showing(usize),
    /// With the sample that the pad is on. None is, until it is moved, so that no place is favoured.
    Asking(Option<usize>),
    Done,
}

pub struct BlindTest {
    id: PlaytestId,
    pub plan: Plan,
    pub phase: Phase,
    /// From 0.
    pub round: u32,
    /// From 1: people who take turns at this machine.
    pub player: u32,
    preparing: Option<Job<Vec<Timeline>>>,
    /// One for each of the plan's letters.
    sides: Vec<Timeline>,
    /// What they play, if that is a drill.
    room: Option<Room>,
    /// What the move editor showed when the test began.
    left: Option<Drill>,
    /// This round's, as places among the sides.
    order: Vec<usize>,
    sample: Option<Sample>,
    phase_age: Duration,
    push: f32,
}

struct Sample {
    /// The person's own play of it.
    played: Option<Timeline>,
    playhead: Playhead,
    /// In ticks.
    position: f64,
    last: Tick,
    unheard: Option<Flicks>,
}

/// Each order that the test allows is as likely as any other.
fn shuffled(plan: &Plan) -> Vec<usize> {
    let twin = (plan.asking == Asking::OddOneOut).then(|| (random() % 2) as usize);
    let mut order: Vec<_> = (0..plan.letters.len()).chain(twin).collect();
    order.sort_by_cached_key(|_| random());
    order
}

impl BlindTest {
    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_age = Duration::ZERO;
        self.sample = None;
        let Phase::Showing(nth) = phase else { return };
        let side = &self.sides[self.order[nth]];
        let [first, last] = match &self.room {
            Some(room) if self.plan.is_played => {
                [Tick(1), side.tick_rate().tick_at(SHORTEST_TURN.max(room.end().times(2.0)))]
            }
            Some(_) => [Tick(1), side.history().end()],
            None => {
                [self.plan.span.start, self.plan.span.end].map(|moment| side.history().tick_of_moment(moment))
            }
        };
        let played = self.plan.is_played.then(|| {
            let mut own = side.clone();
            own.play_on_from(first);
            own
        });
        let playhead = Playhead::at(side.history(), first);
        self.sample = Some(Sample { played, playhead, position: first.0.into(), last, unheard: None });
    }

    fn begin_round(&mut self, round: u32) {
        self.round = round;
        self.order = shuffled(&self.plan);
        self.enter(if round < self.plan.rounds { Phase::Before(0) } else { Phase::Done });
    }

    pub(crate) fn timeline(&self) -> Option<&Timeline> {
        let Phase::Showing(nth) = self.phase else { return None };
        Some(self.sample.as_ref()?.played.as_ref().unwrap_or(&self.sides[self.order[nth]]))
    }

    pub(crate) fn moment(&self) -> Option<Moment<'_>> {
        let Phase::Showing(nth) = self.phase else { return None };
        let practice = self.room.as_ref().map(|room| &room.practices[self.order[nth]]);
        Some(Moment {
            practice,
            aids: None,
            ..self.sample.as_ref()?.playhead.moment(self.timeline()?.history())
        })
    }

    /// One for all samples, or it would tell them apart.
    pub(super) fn view(&self) -> Option<View> {
        Some(View::side_on(&self.room.as_ref()?.practices))
    }

    /// The real time that it has played on from.
    pub(crate) fn take_unheard(&mut self) -> Option<Flicks> {
        let sample = self.sample.as_mut()?;
        Some(sample.unheard.take().unwrap_or(sample.playhead.now().real_time()))
    }

    /// Gives what came of a QTE that the person has just finished.
    fn play(
        &mut self,
        nth: usize,
        elapsed: Duration,
        controls: &mut Controls,
        view: &View,
    ) -> Option<Attempt> {
        let (sample, side) = (self.sample.as_mut()?, &self.sides[self.order[nth]]);
        sample.position += elapsed.as_secs_f64() * f64::from(side.tick_rate().per_second());
        let mut attempt = None;
        while let Some(own) = sample
            .played
            .as_mut()
            .filter(|own| f64::from(own.history().end().0) < sample.position && !own.is_full())
        {
            let was_prompted = own.history().last_world().prompt().is_some();
            own.record(controls.acts(&Moment::still(own.history().last_world(), own.history()), view));
            if was_prompted && own.history().last_world().prompt().is_none() {
                attempt = Attempt::last_of(own.history().events());
            }
        }
        sample.unheard.get_or_insert(sample.playhead.now().real_time());
        sample.playhead.glide(sample.played.as_ref().unwrap_or(side).history(), sample.position);
        let is_in_a_qte = sample.played.is_some() && sample.playhead.now().prompt().is_some();
        if sample.position >= f64::from(sample.last.0) && !is_in_a_qte {
            self.enter(if nth + 1 < self.order.len() { Phase::Before(nth + 1) } else { Phase::Asking(None) });
        }
        attempt
    }

    pub(super) fn intercept(&mut self, command: Command, controls: &mut Controls) -> Intercepted {
        let is_listening = self.phase_age >= DEAF_FOR && !matches!(self.phase, Phase::Showing(_));
        let answer = match command {
            Command::View(ViewCommand::Input(Input::Press(trigger)))
                if self.sample.is_some() && self.plan.is_played =>
            {
                if let Some(Control::Button(button)) = controls.press(trigger) {
                    controls.queue(Act::Down(button));
                }
                None
            }
            Command::View(ViewCommand::Input(Input::Press(trigger)))
                if is_listening && trigger.device == Device::Gamepad =>
            {
                controls.use_device(Device::Gamepad);
                match &*trigger.name {
                    "South" => Some(BlindTestCommand::Confirm),
                    "North" => Some(BlindTestCommand::Again),
                    "East" if self.phase == Phase::Done => Some(BlindTestCommand::Leave),
                    "DPadLeft" | "DPadRight" => {
                        Some(BlindTestCommand::Step { forward: trigger.name == "DPadRight" })
                    }
                    _ => None,
                }
            }
            Command::View(ViewCommand::Input(Input::Sticks(sticks))) => {
                controls.push_sticks(sticks);
                let push = if sticks[0].x.abs() > FIRM_PUSH { sticks[0].x.signum() } else { 0.0 };
                let is_fresh = std::mem::replace(&mut self.push, push) != push && push != 0.0;
                (is_fresh && is_listening).then_some(BlindTestCommand::Step { forward: push > 0.0 })
            }
            Command::View(
                ViewCommand::Input(Input::Release(_) | Input::Lost(_)) | ViewCommand::BlindTest(_),
            )
            | Command::App(AppCommand::File(_) | AppCommand::Share(_) | AppCommand::DismissNotice) => {
                return Intercepted::Pass(command);
            }
            Command::Document(_) | Command::View(_) | Command::App(_) => None,
        };
        answer.map_or(Intercepted::Done, |answer| Intercepted::Pass(answer.into()))
    }
}

pub(crate) fn handle(studio: &mut Studio, command: BlindTestCommand) -> Result<(), Failure> {
    if let BlindTestCommand::Take(id) = command {
        return take_test(studio, id);
    }
    let Workspace::BlindTest(blind) = &mut studio.session.workspace else { return Ok(()) };
    let count = blind.plan.samples();
    match (command, blind.phase) {
        (BlindTestCommand::Leave, _) => match blind.left.take() {
            Some(drill) => studio.session.open_room(drill),
            None => studio.session.leave_workspace(),
        },
        (BlindTestCommand::Confirm, Phase::Before(nth)) => {
            blind.enter(Phase::Showing(nth));
            studio.controls.start_afresh();
        }
        (BlindTestCommand::Confirm, Phase::Done) => {
            blind.player += 1;
            blind.begin_round(0);
        }
        (BlindTestCommand::Again, Phase::Asking(_)) => blind.enter(Phase::Before(0)),
        (BlindTestCommand::Step { forward }, Phase::Asking(at)) => {
            let next = match at {
                Some(at) if forward => (at + 1).min(count - 1),
                Some(at) => at.saturating_sub(1),
                None => usize::from(forward) * (count - 1),
            };
            blind.phase = Phase::Asking(Some(next));
        }
        (BlindTestCommand::Pick(picked), Phase::Asking(_))
        | (BlindTestCommand::Confirm, Phase::Asking(Some(picked)))
            if picked < count =>
        {
            let answer = EvidenceCommand::Answer {
                test: blind.id,
                player: blind.player,
                shown: blind.order.clone(),
                picked,
            };
            blind.begin_round(blind.round + 1);
            studio.submit(DocumentCommand::Evidence(answer))?;
        }
        _ => {}
    }
    Ok(())
}

fn take_test(studio: &mut Studio, id: PlaytestId) -> Result<(), Failure> {
    let document = &studio.document;
    let test = document.playtest(id).filter(|test| document.can_take(test));
    let plan = test
        .ok_or_else(|| Failure::other("the variants have changed since that test: start a new one"))?
        .plan
        .clone();
    let mut lineup = Lineup::of(document.timeline(), document.variants())?;
    lineup.keep(|side| plan.letters.iter().any(|&letter| side == Side::Variant(letter)));
    if let Some(drill) = &plan.room {
        lineup.practise(drill, &Alignment::Real)?;
    }
    let Lineup { mut sides, room, .. } = lineup;
    let end = plan.span.end;
    let (project, rate) = (studio.ready_project().filter(|_| room.is_none()), studio.tick_rate());
    let ticks = rate.tick_at(plan.span.start.clock())..rate.tick_at(end.clock());
    let preparing = Job::start(move |progress| {
        for side in &mut sides {
            project.iter().try_for_each(|project| project.complete(side, ticks.clone(), progress))?;
            if side.passes().is_some_and(|passes| passes.pictured_under(side.values(), &ticks).is_none()) {
                return Err(Failure::other(
                    "the game has not played this stretch under each variant: open its folder first",
                ));
            }
            while !side.is_caught_up() && side.history().last_moment() <= end {
                progress.check()?;
                side.catch_up(Tick(side.history().end().0 + 32));
            }
        }
        Ok(sides)
    });
    if studio.has_controller() {
        studio.playback(Playback::StopAt(studio.world().tick()));
    }
    let left =
        studio.move_room().map(|room| room.drill().clone()).or_else(|| studio.blind_test()?.left.clone());
    studio.session.workspace = Workspace::BlindTest(Box::new(BlindTest {
        id,
        plan,
        phase: Phase::Preparing,
        round: 0,
        player: 1,
        preparing: Some(preparing),
        sides: Vec::new(),
        room,
        left,
        order: Vec::new(),
        sample: None,
        phase_age: Duration::ZERO,
        push: 0.0,
    }));
    Ok(())
}

pub(crate) fn pass(studio: &mut Studio, elapsed: Duration) -> Result<(), Failure> {
    let view = studio.shown_view();
    let Workspace::BlindTest(blind) = &mut studio.session.workspace else { return Ok(()) };
    blind.phase_age += elapsed;
    match blind.phase {
        Phase::Preparing if let Some(sides) = Job::collect(&mut blind.preparing) => {
            blind.sides = sides?;
            blind.begin_round(0);
        }
        Phase::Before(1..) if !blind.plan.is_played && blind.phase_age >= BREATHER => {
            handle(studio, BlindTestCommand::Confirm)?
        }
        Phase::Showing(nth) => {
            let variant = Some(blind.plan.letters[blind.order[nth]]);
            if let Some(attempt) = blind.play(nth, elapsed, &mut studio.controls, &view) {
                studio.submit(DocumentCommand::Evidence(EvidenceCommand::Attempt(attempt, variant)))?;
            }
        }
        _ => {}
    }
    Ok(())
}
