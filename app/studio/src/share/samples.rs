//! One of each message of a review, for mutations and the fuzzer to start from.

use timewright_sim::room::Drill;
use timewright_sim::take::{Asking, Attempt, Letter, Loop, NoteId, Plan, PlaytestId, Viewpoint};
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Family, Restructure};
use timewright_sim::world::{Act, Button};

use super::messages::{Order, Pace, Played, Receipt, ToGuest};
use super::room::Room;
use super::*;
use super::{guest, host, presenter};
use crate::document::Play;
use crate::testing::edit;
use crate::{DocumentCommand, EvidenceCommand, NoteCommand, NoteEdit, RepairCommand, VariantCommand};

fn commands(host: &Studio) -> Vec<DocumentCommand> {
    let [start, end] = [10, 200].map(|tick| host.history().moment_at(Tick(tick)));
    let span = Loop { start, end, is_on: true };
    let note = Box::new(timewright_sim::take::Note {
        text: "a".into(),
        start,
        end: Some(end),
        marked_loop: Some(span),
        camera: view(host).camera,
        speed: 1.0,
        ..Default::default()
    });
    let attempt: Attempt =
        serde_json::from_str(r#"{"name": "trial", "passed": true, "reaction": 0.3, "rate": 5.0}"#).unwrap();
    vec![
        DocumentCommand::Edit(edit("player.speed=5")),
        DocumentCommand::Edit(edit(
            "effects.hit_heavy={ duration = 0.3, ease_in = [{ time = 0, value = 0 }, { time = 1, value = 1 }] }",
        )),
        DocumentCommand::Restructure(
            Restructure::Rename { family: Family::Qte, from: "trial".into(), to: "own".into() },
            None,
        ),
        DocumentCommand::Undo,
        DocumentCommand::Redo,
        DocumentCommand::OpenBranch(1),
        DocumentCommand::PinSlider(timewright_sim::tuning::Key::of(&["player", "speed"])),
        DocumentCommand::Variant(VariantCommand::Try("player.speed=3,4".parse().unwrap())),
        DocumentCommand::Variant(VariantCommand::Name(Letter::A, "a".into())),
        DocumentCommand::Repair(RepairCommand::Press(Button::Heavy, Tick(20))),
        DocumentCommand::Repair(RepairCommand::Shift(Tick(20), Tick(40))),
        DocumentCommand::Note(NoteEdit::Add(NoteId(1), note.clone())),
        DocumentCommand::Note(NoteEdit::Repin(NoteId(1), note)),
        DocumentCommand::Note(NoteEdit::Reply(NoteId(1), "b".into())),
        DocumentCommand::Evidence(EvidenceCommand::Start(
            PlaytestId(1),
            Plan::new(Asking::OddOneOut, true, 2, vec![Letter::A, Letter::B], span),
        )),
        DocumentCommand::Evidence(EvidenceCommand::Answer {
            test: PlaytestId(1),
            player: 1,
            shown: vec![0, 1, 0],
            picked: 1,
        }),
        DocumentCommand::Evidence(EvidenceCommand::Attempt(attempt, None)),
        DocumentCommand::Evidence(EvidenceCommand::Choose(Some((Letter::A, "c".into())))),
    ]
}

fn view(host: &Studio) -> PresenterView {
    let camera =
        Viewpoint::Orbit { focus: [1.0; 3], yaw: 1.0, pitch: 0.5, distance: 9.0, field_of_view: 1.0 };
    let marks = Some(Loop { start: Default::default(), end: host.history().last_moment(), is_on: true });
    PresenterView {
        tick: Tick(9),
        pace: Pace::Forward,
        speed: 1.0,
        camera,
        marks,
        beside: Some("hit".into()),
        shows_baseline: true,
        room: "light,heavy:hold".parse().ok().map(|combo| Drill::of_combo(combo, host.tuning())),
    }
}

fn played(studio: &Studio) -> Played {
    let acts = vec![Act::Down(Button::Light), Act::Fire("bullet_time".into()), Act::Move(Default::default())];
    Played(vec![Play::Ticks(studio.history().end(), 5, acts)], None)
}

impl Room {
    /// One of each kind that the first guest could say now, and that the host could.
    pub fn messages(&mut self, number: u64) -> (Vec<ToHost>, Vec<ToGuest>) {
        let [host, sender, guest] = &mut self.all[..] else { unreachable!() };
        let id = sender.share().unwrap().me;
        host::pass_controller(host, id);
        let edition = host.hosting().unwrap().edition;
        let selected = Vec::from_iter(host.placed_inputs(Tick(0)..Tick(99)).iter().map(|input| input.id));
        let from = host.history().moment_at(Tick(5));
        let order =
            |command| ToHost::Order(Order { number, command, from, selected: selected.clone() }.into());
        let others = [
            ToHost::View(view(host)),
            ToHost::Played(edition, played(host)),
            ToHost::Pointer(Some(Pointer::Timeline(Tick(1)))),
            ToHost::Pass(id),
        ];
        let edit = edit("player.speed=5");
        let down = vec![
            ToGuest::View(view(guest)),
            ToGuest::Played(played(guest)),
            ToGuest::MakeEdit(edit),
            ToGuest::Done(Receipt::default()),
            ToGuest::Roster(host.share().unwrap().roster.clone(), edition),
        ];
        (commands(host).into_iter().map(order).chain(others).collect(), down)
    }

    /// As if from the first guest to the host, and from the host to the second.
    pub fn deliver(&mut self, up: Option<ToHost>, down: Option<ToGuest>) {
        let [host, sender, guest] = &mut self.all[..] else { unreachable!() };
        let id = sender.share().unwrap().me;
        let seat = host.hosting().unwrap().seat(id).unwrap();
        (seat.needs_whole, seat.last_order) = (false, 0);
        up.into_iter().for_each(|message| host::hear_guest(host, id, message));
        guest.visiting().unwrap().needs_whole = false;
        down.into_iter().for_each(|message| drop(guest::take_from_host(guest, message, None)));
        [host, guest].into_iter().for_each(live_a_little);
    }
}

fn live_a_little(studio: &mut Studio) {
    presenter::follow_presenter(studio);
    studio.finish_replay();
    studio.pass(Duration::from_millis(20));
    studio.apply(NoteCommand::Step { forward: true });
    studio.handle_share(ShareCommand::Follow).unwrap();
    studio.shown_view().camera(&studio.shown_moment(), 1.5);
}
