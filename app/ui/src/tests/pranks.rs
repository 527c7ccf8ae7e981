//! What the monkeys do: any command, with values at the ends of their ranges.

use glam::Vec2;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;
use timewright_analysis::Measure;
use timewright_files::models::samples::Sample;
use timewright_footage::Region;
use timewright_game::Goal;
use timewright_playback::{Alignment, Wearer};
use timewright_present::stage::{CameraMode, ViewChange};
use timewright_sim::feedback::TrackKind;
use timewright_sim::room::{Drill, Matchup, Outcome};
use timewright_sim::take::{Asking, Letter, Loop, NoteId, Plan, PlaytestId};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Edit, Family, Key, Restructure, Shape, Tuning, Value};
use timewright_sim::world::{Act, GameCommand};
use timewright_studio::DocumentCommand::{EndGesture, OpenBranch, Redo, RemoveBranch, Undo};
use timewright_studio::testing::key;
use timewright_studio::{
    AppCommand, BlindTestCommand, CastCommand, Destination, EvidenceCommand, FileCommand, FilePurpose,
    FootageCommand, LoopCommand, MoveRoomCommand, NoteCommand, NoteEdit, PlayCommand, ProjectCommand,
    RepairCommand, VariantCommand, ViewCommand,
};

use crate::*;

#[derive(Clone, Debug)]
pub enum Prank {
    Do(Command),
    Repair(Index, Index, u8),
    /// Opens an attack in the move editor, or closes that.
    Practise(Index, Index, u8),
    /// Adds a track of one kind, on one kind of event.
    Track(Index, Index),
    /// One of the tuning's values, and one of the ends of its range.
    Edit(Index, Index),
    /// A command about one of a family's names.
    Named(Family, Index, u8),
    Seek(Index, Index, u8),
    /// Drops a character on the window, and says who it is.
    Cast(Index),
    /// Starts a blind test of the variants, and answers it so many times.
    Test {
        is_odd_one_out: bool,
        plays: bool,
        answers: usize,
    },
    Discuss(Index, u8),
    Save(bool),
    Reopen,
}

/// Every value that the tuning has now, with the ends of its range.
fn extremes(shape: &Shape, value: &Value, key: Key, tuning: &Tuning, found: &mut Vec<(Key, Vec<Value>)>) {
    let ends = match shape {
        Shape::Table(fields) => {
            return fields.iter().for_each(|field| {
                extremes(&field.shape, &value[field.key], key.join(field.key), tuning, found)
            });
        }
        Shape::Named(_, fields) => {
            let entries = value.as_object().into_iter().flatten();
            return entries.take(4).for_each(|(name, entry)| {
                extremes(&Shape::Table(fields), entry, key.join(name), tuning, found)
            });
        }
        Shape::List(fields) => {
            let items = value.as_array().into_iter().flatten().enumerate();
            items.for_each(|(index, item)| {
                extremes(&Shape::Table(fields()), item, key.join(index), tuning, found)
            });
            vec![json!([])]
        }
        Shape::Optional(inner) => {
            extremes(inner, value, key.clone(), tuning, found);
            vec![Value::Null]
        }
        // These only make a session slow. The limits have a test of their own.
        _ if ["arena.width", "arena.height", "zombies.count", "time.min", "time.max"]
            .contains(&&*key.to_string()) =>
        {
            vec![json!(1), json!(2), json!(30)]
        }
        Shape::Number(range) | Shape::Integer(range) => {
            vec![json!(range.min.max(-9e15)), json!(range.max.min(9e15))]
        }
        Shape::Duration { .. } => vec![json!(0), json!("0.001ms"), json!("14400s"), json!("forever")],
        Shape::Toggle => vec![json!(true), json!(false)],
        Shape::Choice(words) | Shape::Choices(words) => words.iter().map(|&word| word.into()).collect(),
        Shape::IntegerChoice(choices) => choices.iter().map(|&choice| choice.into()).collect(),
        Shape::Reference(family) => {
            tuning.names(*family).iter().map(|name| json!(name)).chain([json!("missing")]).collect()
        }
        Shape::Offset => vec![json!([0, 0, 0]), json!([-2048, 2048, 2048])],
        Shape::Tile => vec![json!([0, 0]), json!([1023, 1023])],
        Shape::Tiles => vec![json!([[0, 0], [12, 12], [1023, 5]])],
        Shape::Ease => vec![
            json!("InOutElastic"),
            json!([{ "time": 0, "value": 1e9 }]),
            json!([{ "time": -5, "value": -1e9 }, { "time": -5, "value": 3 }]),
        ],
        Shape::Count => vec![json!(0), json!(u32::MAX), json!("forever")],
        Shape::Numbers => vec![json!({ "jump": 1e15 }), json!({ "": 1 })],
        Shape::Labels | Shape::Files => vec![json!([]), json!(["", "Cape"]), json!(["Cape"])],
        Shape::Span => vec![json!([0, 0]), json!(["1f", "14400s"]), json!([2, 1])],
        Shape::Color | Shape::Text | Shape::File | Shape::Label | Shape::Trigger => {
            vec![json!("#000"), json!("effect_end"), json!("")]
        }
    };
    found.push((key, ends));
}

pub fn any_prank() -> impl Strategy<Value = Prank> {
    let playback = [
        Playback::PlayOrStop,
        Playback::ReverseOrStop,
        Playback::StopRecording,
        Playback::PlayOn,
        Playback::EndScrub,
        Playback::Speed(4.0),
        Playback::Speed(0.5),
    ];
    let playback = playback.into_iter().chain(
        [true, false]
            .into_iter()
            .flat_map(|on| [Playback::Step { forward: on }, Playback::Rewind(on), Playback::Rewind(false)]),
    );
    let looping = [
        LoopCommand::Toggle,
        LoopCommand::MarkStart,
        LoopCommand::MarkEnd,
        LoopCommand::Clear,
        LoopCommand::PlayByHand,
    ]
    .map(Command::from);
    let comparing = [
        VariantCommand::Pin,
        VariantCommand::Swap,
        VariantCommand::Swap,
        VariantCommand::Clear,
        VariantCommand::Add,
        VariantCommand::AddBaseline,
        VariantCommand::SetBaseline,
        VariantCommand::Try("player.speed=3,5,7".parse().unwrap()),
        VariantCommand::Play(Letter::C),
        VariantCommand::Remove(Letter::A),
        VariantCommand::Keep(Letter::B),
        VariantCommand::Name(Letter::B, "字".into()),
        VariantCommand::Share(Key::of(&["player", "speed"])),
    ]
    .map(Command::from);
    let noting = [
        NoteCommand::Add,
        NoteCommand::Write(0, "字".into()),
        NoteCommand::Remove(1),
        NoteCommand::Repin(0),
        NoteCommand::Step { forward: true },
    ]
    .map(Command::from);
    let others = [
        ViewCommand::ShowBeside(Some(Alignment::World)).into(),
        ViewCommand::ShowBeside("hit".parse().ok()).into(),
        ViewCommand::ShowBaseline(true).into(),
        PlayCommand::HandToPilot.into(),
        ViewCommand::Present(true).into(),
        ViewCommand::Present(false).into(),
        ViewCommand::Present(false).into(),
        OpenBranch(1).into(),
        OpenBranch(2).into(),
        RemoveBranch(1).into(),
        PlayCommand::TakeTheControls.into(),
        DocumentCommand::PinSlider(Key::of(&["effects", "hit_heavy", "duration"])).into(),
        CastCommand::Remove.into(),
        BlindTestCommand::Confirm.into(),
        BlindTestCommand::Again.into(),
        BlindTestCommand::Leave.into(),
        BlindTestCommand::Leave.into(),
        ViewChange::Mode(CameraMode::Side).into(),
        ViewChange::Mode(CameraMode::Shoulder).into(),
        EvidenceCommand::Choose(Some((Letter::B, "字".into()))).into(),
        EvidenceCommand::Approve.into(),
    ];
    let camera = [ViewChange::Zoom(1e9), ViewChange::Zoom(1e-9), ViewChange::Turn(Vec2::splat(99.0))]
        .map(Command::from);
    let game = GameCommand::ALL.iter().map(|&command| PlayCommand::Act(Act::Command(command)).into());
    let commands: Vec<_> = playback
        .map(Command::from)
        .chain(looping)
        .chain(comparing)
        .chain(noting)
        .chain(others)
        .chain(camera)
        .chain(game)
        .collect();
    let keys = select(&["KeyW", "KeyA", "KeyJ", "KeyK", "KeyL", "KeyE", "KeyQ", "ShiftLeft"][..]);
    prop_oneof![
        10 => select(commands).prop_map(Prank::Do),
        4 => (keys, any::<bool>()).prop_map(|(name, down)| Prank::Do(key(name, down))),
        3 => select(vec![Undo.into(), Undo.into(), Redo.into(), EndGesture.into()])
            .prop_map(Prank::Do),
        8 => any::<(Index, Index)>().prop_map(|(value, end)| Prank::Edit(value, end)),
        3 => (select(Family::ALL), any::<Index>(), 0..6_u8)
            .prop_map(|(family, name, what)| Prank::Named(family, name, what)),
        3 => (any::<Index>(), any::<Index>(), 0..3_u8).prop_map(|(a, b, what)| Prank::Seek(a, b, what)),
        2 => (any::<Index>(), any::<Index>(), 0..4_u8).prop_map(|(a, b, what)| Prank::Repair(a, b, what)),
        2 => (any::<Index>(), any::<Index>(), 0..5_u8).prop_map(|(a, b, what)| Prank::Practise(a, b, what)),
        2 => (any::<Index>(), any::<Index>()).prop_map(|(kind, event)| Prank::Track(kind, event)),
        1 => any::<Index>().prop_map(Prank::Cast),
        1 => (any::<bool>(), any::<bool>(), 0..9_usize)
            .prop_map(|(is_odd_one_out, plays, answers)| Prank::Test { is_odd_one_out, plays, answers }),
        1 => (any::<Index>(), 0..3_u8).prop_map(|(note, what)| Prank::Discuss(note, what)),
        1 => prop_oneof![any::<bool>().prop_map(Prank::Save), Just(Prank::Reopen)],
    ]
}

/// For a session whose folder has this video.
pub fn footage_prank(video: std::path::PathBuf) -> impl Strategy<Value = Prank> + use<> {
    let [early, late] = [-9000, 9000].map(Flicks::from_millis);
    let sliver = Region { min: Vec2::splat(0.999), max: Vec2::ONE };
    let commands = [
        FootageCommand::Browse,
        FootageCommand::Seek(early),
        FootageCommand::Seek(late),
        FootageCommand::Step { forward: true },
        FootageCommand::Step { forward: false },
        FootageCommand::Mark,
        FootageCommand::LookAt(Some(sliver)),
        FootageCommand::LookAt(None),
        FootageCommand::Keep(early..late),
        FootageCommand::Keep(late..early),
        FootageCommand::Remove,
        FootageCommand::Match,
    ];
    let others = [FileCommand::Leave(Destination::Open(video)).into(), AppCommand::ScreenForFlashes.into()];
    select(Vec::from_iter(commands.map(Command::from).into_iter().chain(others))).prop_map(Prank::Do)
}

/// For a session in which the game `app/tests/leaper` is open.
pub fn project_prank() -> impl Strategy<Value = Prank> {
    let commands = [
        ProjectCommand::Play,
        ProjectCommand::StopAndLoop,
        ProjectCommand::ChoosePlayer(Some("Moth".into())),
        ProjectCommand::ChoosePlayer(Some("nobody".into())),
        ProjectCommand::ChoosePlayer(None),
        ProjectCommand::CompareRates,
        ProjectCommand::ProposeWriteBack,
        ProjectCommand::WriteBack,
    ];
    let find = |(measure, wanted)| ProjectCommand::Find(Goal { measure, wanted }).into();
    let names = ["field.tscn:Hero:jump_speed", "hero.gd:gravity.y", "hero.gd:can_jump", "missing.gd:speed"];
    let edit =
        |(name, number): (&str, f64)| Edit { key: Key::of(&["game", name]), value: number.into() }.into();
    prop_oneof![
        4 => select(commands.to_vec()).prop_map(Command::from),
        1 => (select(Measure::ALL), select(&[0.0, 1.0, 1e12][..])).prop_map(find),
        3 => (select(names.to_vec()), select(&[-1e9, 0.0, 6.5, 1e9][..])).prop_map(edit),
    ]
    .prop_map(Prank::Do)
}

pub fn commands(prank: Prank, studio: &Studio, folder: &std::path::Path) -> Vec<Command> {
    let (tuning, take) = (studio.tuning(), folder.join("monkey.take"));
    vec![match prank {
        Prank::Do(command) => command,
        Prank::Practise(attack, matchup, what) => {
            let kinds = tuning.names(Family::Zombie).into_iter();
            let matchups: Vec<_> = kinds
                .flat_map(|kind| [Matchup::On(kind.clone()), Matchup::By(kind)])
                .chain([Matchup::OnDummy])
                .collect();
            let outcome = [Outcome::Hit, Outcome::Kill, Outcome::Miss].get(usize::from(what));
            outcome
                .map_or(MoveRoomCommand::Close, |&outcome| {
                    let combo = attack
                        .get(&["", "light,light,heavy", "dodge,shoot,skill_1", "heavy:hold,skill_2"])
                        .parse()
                        .unwrap_or_default();
                    let attack = attack.get(&tuning.names(Family::Attack)).clone();
                    MoveRoomCommand::Open(Drill {
                        attack,
                        matchup: matchup.get(&matchups).clone(),
                        outcome,
                        combo,
                    })
                })
                .into()
        }
        Prank::Track(kind, event) => {
            let on = event.get(&["hit", "attack", "swing", "death", "wave", "effect_start", "hurt"]);
            let stack = Family::Stack.key().join(on);
            let count = tuning.feedback.get(*on).map_or(0, |stack| stack.tracks.len());
            let mut edits = vec![Edit { key: stack.clone(), value: json!({ "on": on }) }];
            edits.extend(kind.get(TrackKind::ALL).edits_to_add(stack.join("tracks").join(count), tuning));
            edits.into()
        }
        Prank::Repair(input, tick, what) => {
            let inputs = studio.placed_inputs(Tick(0)..Tick(u32::MAX));
            let tick = Tick(tick.index(studio.history().end().0 as usize + 1) as u32);
            let Some(input) = (!inputs.is_empty() && what > 0).then(|| input.get(&inputs)) else {
                return vec![RepairCommand::Press(timewright_sim::world::Button::Heavy, tick).into()];
            };
            let repairing = match what {
                1 => RepairCommand::Shift(input.ticks.start, tick),
                2 => RepairCommand::Lengthen(input.id, input.ticks.end, tick),
                _ => RepairCommand::Delete,
            };
            return vec![ViewCommand::SelectInputs(vec![input.id]).into(), repairing.into()];
        }
        Prank::Edit(value, end) => {
            let mut found = Vec::new();
            extremes(&Tuning::shape(), &tuning.tree(), Key::default(), tuning, &mut found);
            let (key, ends) = value.get(&found);
            Edit { key: key.clone(), value: end.get(ends).clone() }.into()
        }
        Prank::Named(family, name, what) => {
            let name = name.get(&[tuning.names(family), vec!["new".into()]].concat()).clone();
            match what {
                0 => DocumentCommand::Restructure(Restructure::Add(family, "new".into()), None).into(),
                1 => DocumentCommand::Restructure(Restructure::Remove(family, name), None).into(),
                2 => DocumentCommand::Restructure(
                    Restructure::Rename { family, from: name, to: "other".into() },
                    None,
                )
                .into(),
                _ if family == Family::Qte => PlayCommand::Act(Act::StartQte(name)).into(),
                _ if family == Family::Prop => PlayCommand::Act(Act::Click(name)).into(),
                _ => PlayCommand::Act(Act::Fire(name)).into(),
            }
        }
        Prank::Seek(a, b, what) => {
            let [a, b] = [a, b].map(|place| Tick(place.index(studio.history().end().0 as usize + 9) as u32));
            [Command::from(Playback::Seek(a)), Playback::Scrub(a).into(), LoopCommand::Mark(a, b).into()]
                [usize::from(what)]
            .clone()
        }
        Prank::Cast(wearer) => {
            let path = folder.join("fighter.glb");
            std::fs::write(&path, Sample::fighter().glb()).unwrap();
            let new = [Family::Dummy, Family::Prop].map(CastCommand::WearNew);
            let castings: Vec<_> = Wearer::all(tuning).map(CastCommand::Wear).chain(new).collect();
            return vec![
                FileCommand::Leave(Destination::Open(path)).into(),
                wearer.get(&castings).clone().into(),
                FileCommand::Cancel.into(),
            ];
        }
        Prank::Test { is_odd_one_out, plays, answers } => {
            let asking = if is_odd_one_out { Asking::OddOneOut } else { Asking::Preference };
            let span = Loop { start: Default::default(), end: studio.history().last_moment(), is_on: true };
            let room = studio.move_room().map(|room| room.drill().clone());
            let plan = Plan { room, ..Plan::new(asking, plays, 3, vec![Letter::A, Letter::B], span) };
            let (test, shown) = (PlaytestId(answers as u64), [0, 1, 0][..plan.samples()].to_vec());
            let answer =
                |nth| EvidenceCommand::Answer { test, player: 1, shown: shown.clone(), picked: nth % 3 };
            let judgings = [EvidenceCommand::Start(test, plan)].into_iter().chain((0..answers).map(answer));
            return [VariantCommand::Add.into()].into_iter().chain(judgings.map(Command::from)).collect();
        }
        Prank::Discuss(note, what) => {
            let ids = studio.document.notes().iter().map(|note| note.id);
            let id = *note.get(&Vec::from_iter(ids.chain([NoteId(0)])));
            Command::from(match what {
                0 => NoteEdit::Reply(id, "字".into()),
                _ => NoteEdit::Resolve(id, what == 1),
            })
        }
        Prank::Save(true) => FileCommand::Chose(FilePurpose::SaveTuning, folder.join("monkey.toml")).into(),
        Prank::Save(false) => FileCommand::Chose(FilePurpose::SaveTake, take).into(),
        Prank::Reopen => {
            let steps = [
                FileCommand::Chose(FilePurpose::SaveTake, take.clone()),
                FileCommand::Leave(Destination::Open(take)),
                FileCommand::Discard,
            ];
            return steps.map(Command::from).into();
        }
    }]
}
