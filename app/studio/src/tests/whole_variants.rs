//! Each variant plays exactly as its tuning does alone.

use proptest::prelude::*;
use proptest::sample::select;
use timewright_base::distinctions::Side;
use timewright_sim::take::{History, Letter, Take, Timeline};
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Family, Restructure, Tuning};
use timewright_sim::world::{Act, Checksum, Event};

use crate::testing::set;
use crate::*;

/// Two seconds of a fight in which a person fired an effect of their own, with a live edit in the middle.
fn recording() -> Studio {
    let mut studio = Studio::new(Opened::defaults());
    let settings = ["effects.own={ scale = 0.5, duration = 0.3 }", "zombies.nearest=2", "zombies.emerge=0"];
    studio.run(settings.map(set).into_iter().chain([VariantCommand::SetBaseline.into()]), 0.0);
    studio.run_for(0.5);
    studio.run([PlayCommand::Act(Act::Fire("own".into())).into()], 1.0);
    studio.run([set("player.speed=5"), DocumentCommand::EndGesture.into()], 1.5);
    studio.run([Playback::StopAt(Tick(0)).into(), LoopCommand::Mark(Tick(200), Tick(300)).into()], 0.0);
    studio
}

fn any_edit() -> impl Strategy<Value = Command> {
    let settings = [
        "effects.hit_light.duration=20f",
        "attacks.light.startup=15f",
        "player.speed=2",
        "seed=3",
        "effects.own={ scale = 0.1 }",
        "attacks.light.effect=own",
        "feedback.slow={ on = 'attack', tracks = [{ kind = 'time', effect = 'bullet_time' }] }",
        "feedback.slow={ tracks = [{ kind = 'zoom' }] }",
        "dummies.post={}",
        "time.layers.extra={}",
        "cue=[{ at = 0.2, effect = 'hit_heavy' }]",
    ];
    let rename = |from: &str, to: &str| Restructure::Rename {
        family: Family::Effect,
        from: from.into(),
        to: to.into(),
    };
    let changes = vec![
        rename("own", "mine"),
        rename("mine", "ours"),
        rename("mine", "own"),
        Restructure::Remove(Family::Effect, "own".into()),
        Restructure::Remove(Family::Stack, "slow".into()),
        Restructure::Add(Family::Effect, "mine".into()),
    ];
    prop_oneof![
        select(settings.to_vec()).prop_map(set),
        select(changes).prop_map(|change| DocumentCommand::Restructure(change, None).into()),
    ]
}

#[derive(Clone, Debug)]
enum Step {
    Edit(Command),
    Add,
    Play(Letter),
    Reopen,
}

/// The edit made on a take that has no variants. One that is refused changes nothing.
fn edit_alone(alone: &mut Timeline, command: &Command) {
    let values = match command {
        Command::Document(DocumentCommand::Edit(edit)) => {
            alone.values().edited_from_start(std::slice::from_ref(edit))
        }
        Command::Document(DocumentCommand::Restructure(change, _)) => alone.values().restructured(change),
        _ => unreachable!("only edits are made"),
    };
    values.into_iter().for_each(|values| alone.retune(values));
}

fn play_of(history: &History) -> (Tuning, Checksum, Vec<Event>) {
    (
        Tuning::clone(history.world_at(Tick(0)).tuning()),
        history.last_world().checksum(),
        history.events().into(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        rng_seed: prop::test_runner::RngSeed::Fixed(22),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn each_variant_plays_as_its_tuning_does_alone_after_any_edits_additions_and_renames(
        steps in prop::collection::vec(
            prop_oneof![
                6 => any_edit().prop_map(Step::Edit),
                1 => Just(Step::Add),
                3 => select(&Letter::ALL[..3]).prop_map(Step::Play),
                1 => Just(Step::Reopen),
            ],
            4..24,
        ),
    ) {
        let mut studio = recording();
        let mut first = studio.document.timeline().clone();
        for setting in ["player.speed=5", "zombies.nearest=2", "zombies.emerge=0"] {
            edit_alone(&mut first, &set(setting));
        }
        let (mut alone, mut played) = (vec![first.clone(), first.clone()], 1);
        edit_alone(&mut first, &set("player.speed=4.2"));
        studio.run([VariantCommand::Pin.into()], 0.0);
        for step in steps {
            match step {
                Step::Edit(command) => {
                    edit_alone(&mut alone[played], &command);
                    studio.run([command, DocumentCommand::EndGesture.into()], 0.0);
                }
                Step::Add if alone.len() < Letter::ALL.len() => {
                    alone.push(alone[played].clone());
                    played = alone.len() - 1;
                    studio.run([VariantCommand::Add.into()], 0.0);
                }
                Step::Play(letter) if (letter as usize) < alone.len() => {
                    played = letter as usize;
                    studio.run([VariantCommand::Play(letter).into()], 0.0);
                }
                Step::Reopen => {
                    let take = Take::from_bytes(&studio.to_take().to_bytes().unwrap()).unwrap();
                    studio = Studio::new(Opened::shared(take, String::new()).unwrap());
                    studio.transport(Playback::StopAt(Tick(0)), 0.0);
                }
                Step::Add | Step::Play(_) => {}
            }
        }
        studio.run([ViewCommand::ShowBaseline(true).into()], 0.0);
        let document = &studio.document;
        first.catch_up(Tick(u32::MAX));
        prop_assert!(play_of(studio.comparison.history(Side::Baseline, document).unwrap()) == play_of(first.history()));
        prop_assert_eq!(document.variants().played(), Some(Letter::ALL[played]));
        let mut exported = timewright_playback::Lineup::of(document.timeline(), document.variants()).unwrap();
        exported.catch_up();
        for ((&letter, alone), exported) in Letter::ALL.iter().zip(&mut alone).zip(&exported.sides) {
            alone.catch_up(Tick(u32::MAX));
            let expected = play_of(alone.history());
            prop_assert!(play_of(studio.comparison.history(Side::Variant(letter), document).unwrap()) == expected, "{letter} in the studio");
            prop_assert!(play_of(exported.history()) == expected, "{letter} in a clip");
        }
    }
}

#[test]
fn a_variant_that_was_edited_in_live_play_is_compared_as_its_whole_tuning() {
    let mut studio = crate::testing::studio();
    studio.run([VariantCommand::Pin.into(), crate::testing::steer(1.0)], 1.0);
    studio.run([set("player.speed=1"), DocumentCommand::EndGesture.into()], 1.0);
    studio.transport(Playback::StopAt(Tick(60)), 0.0);
    studio.run([ViewCommand::ShowBeside(Some(Default::default())).into()], 0.0);
    let speeds: Vec<_> =
        studio.tiles().iter().map(|tile| tile.moment.now.expect_fight().player().velocity.x).collect();
    assert_eq!((speeds, studio.world().expect_fight().player().velocity.x), (vec![4.2, 1.0], 4.2));
    assert_eq!(studio.tuning().player.speed, 1.0, "the sliders are the variant's");
}
