//! Seeded mutations of what a guest and a host say. None may panic, or leave a take that does not open.

use ciborium::Value;
use proptest::prelude::*;
use proptest::sample::Index;
use timewright_sim::analysis::Attempt;
use timewright_sim::take::{Asking, Letter, Loop, NoteId, Plan, PlaytestId, Take, Timeline, Viewpoint};
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Family, Restructure};
use timewright_sim::world::{Act, Button};

use super::messages::{Order, Pace, Played, Receipt, ToGuest};
use super::room::{Room, room};
use super::*;
use crate::document::Play;
use crate::testing::set;
use crate::{Command, Comparing, Discussing, Judging, Noting, Repairing};

fn commands(host: &Studio) -> Vec<Command> {
    let [start, end] = [10, 200].map(|tick| host.history().moment_at(Tick(tick)));
    let span = Loop { start, end, is_on: true };
    let note = Box::new(timewright_sim::take::Note {
        text: "a".into(),
        start,
        end: Some(end),
        marked_loop: Some(span),
        camera: stage(host).camera,
        speed: 1.0,
        ..Default::default()
    });
    let attempt: Attempt =
        serde_json::from_str(r#"{"name": "trial", "passed": true, "reaction": 0.3, "rate": 5.0}"#).unwrap();
    vec![
        set("player.speed=5"),
        set(
            "effects.hit_heavy={ duration = 0.3, ease_in = [{ time = 0, value = 0 }, { time = 1, value = 1 }] }",
        ),
        Command::Restructure(
            Restructure::Rename { family: Family::Qte, from: "trial".into(), to: "own".into() },
            None,
        ),
        Command::Undo,
        Command::Redo,
        Command::OpenBranch(1),
        Command::PinSlider(timewright_sim::tuning::Key::of(&["player", "speed"])),
        Command::Compare(Comparing::Try("player.speed=3,4".parse().unwrap())),
        Command::Compare(Comparing::Name(Letter::A, "a".into())),
        Command::Repair(Repairing::Press(Button::Heavy, Tick(20))),
        Command::Repair(Repairing::Shift(Tick(20), Tick(40))),
        Command::Discuss(Discussing::Add(NoteId(1), note.clone())),
        Command::Discuss(Discussing::Repin(NoteId(1), note)),
        Command::Discuss(Discussing::Reply(NoteId(1), "b".into())),
        Command::Judge(Judging::Start(
            PlaytestId(1),
            Plan::new(Asking::OddOneOut, true, 2, vec![Letter::A, Letter::B], span),
        )),
        Command::Judge(Judging::Answer { test: PlaytestId(1), player: 1, shown: vec![0, 1, 0], picked: 1 }),
        Command::Judge(Judging::Attempt(attempt, None)),
        Command::Judge(Judging::Choose(Some((Letter::A, "c".into())))),
    ]
}

fn stage(host: &Studio) -> PresenterView {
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
    }
}

fn played(studio: &Studio) -> Played {
    let acts = vec![Act::Down(Button::Light), Act::Fire("bullet_time".into()), Act::Move(Default::default())];
    Played(vec![Play::Ticks(studio.history().end(), 5, acts)], None)
}

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    if value.as_array().is_some_and(Vec::is_empty) {
        return found.push(value);
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Map(members) => members.iter_mut().for_each(|(_, member)| leaves(member, found)),
        leaf => found.push(leaf),
    }
}

/// With one value changed for an extreme of its type, or else a byte. `None` if that no longer reads.
fn mangled<T: serde::Serialize + serde::de::DeserializeOwned>(
    message: &T,
    [place, how]: [Index; 2],
) -> Option<T> {
    let mut value = Value::serialized(message).unwrap();
    let mut found = Vec::new();
    leaves(&mut value, &mut found);
    let leaf = found.swap_remove(place.index(found.len()));
    let extremes = match leaf {
        Value::Integer(_) => {
            [0, 1, 3, 2048, u32::MAX.into(), i64::MAX / 8, i64::MAX, -1, i64::MIN].map(Value::from).to_vec()
        }
        Value::Float(_) => [0.0, -1.0, 1e30, -1e300, f64::NAN, f64::INFINITY].map(Value::from).to_vec(),
        Value::Text(_) => ["", "F", "../../x", "\0\n", &"字".repeat(5000)].map(Value::from).to_vec(),
        _ => vec![Value::Null, true.into(), Value::Array(vec![Value::Null; 3])],
    };
    // Half stay whole, so that there is something for the others to break.
    let choice = extremes.get(how.index(2 * extremes.len() + 1));
    *leaf = choice.cloned().unwrap_or(leaf.clone());
    let mut bytes = Vec::new();
    ciborium::into_writer(&value, &mut bytes).unwrap();
    if how.index(2 * extremes.len() + 1) == extremes.len() {
        *place.get_mut(&mut bytes) ^= 1 << how.index(8);
    }
    ciborium::from_reader(&bytes[..]).ok()
}

impl Room {
    /// One of each kind that the first guest could say now, and that the host could.
    pub fn messages(&mut self, number: u64) -> (Vec<ToHost>, Vec<ToGuest>) {
        let [host, sender, guest] = &mut self.all[..] else { unreachable!() };
        let id = sender.share().unwrap().me;
        host.pass_controller(id);
        let edition = host.hosting().unwrap().edition;
        let selected = Vec::from_iter(host.placed_inputs(Tick(0)..Tick(99)).iter().map(|input| input.id));
        let from = host.history().moment_at(Tick(5));
        let order =
            |command| ToHost::Order(Order { number, command, from, selected: selected.clone() }.into());
        let others = [
            ToHost::Stage(stage(host)),
            ToHost::Played(edition, played(host)),
            ToHost::Pointer(Some(Pointer::Timeline(Tick(1)))),
            ToHost::Pass(id),
        ];
        let Command::Edit(edit) = set("player.speed=5") else { unreachable!() };
        let down = vec![
            ToGuest::Stage(stage(guest)),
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
        up.into_iter().for_each(|message| host.hear_guest(id, message));
        guest.visiting().unwrap().needs_whole = false;
        down.into_iter().for_each(|message| drop(guest.take_from_host(message, None)));
        [host, guest].into_iter().for_each(live_a_little);
    }
}

fn live_a_little(studio: &mut Studio) {
    studio.follow_stage();
    studio.finish_replay();
    studio.pass(Duration::from_millis(20));
    studio.apply(Command::Note(Noting::Step { forward: true }));
    studio.sharing(Sharing::Follow).unwrap();
    studio.shown_view().camera(&studio.shown_moment(), 1.5);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(6, |cases| cases.parse().unwrap()),
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn no_word_of_a_guest_or_a_host_breaks_the_other(changes in prop::collection::vec(any::<(Index, [Index; 2])>(), 400)) {
        let mut room = room();
        room.let_edit(1);
        for ((which, how), number) in changes.into_iter().zip(1..) {
            let (up, down) = room.messages(number);
            room.deliver(mangled(which.get(&up), how), mangled(which.get(&down), how));
        }
        let [host, _, guest] = &mut room.all[..] else { unreachable!() };
        for studio in [host, guest] {
            let take = studio.to_take();
            let mut opened = Timeline::open(Take::from_bytes(&take.to_bytes().unwrap()).unwrap());
            opened.catch_up(Tick(u32::MAX));
            prop_assert_eq!(opened.first_difference(), None);
            prop_assert!(take.to_plain().unwrap().0.len() < 1 << 20 && studio.share().unwrap().pointers.len() <= 3);
        }
    }
}
