//! Seeded monkeys, in the arena, on footage and in a real game. `PROPTEST_CASES` sets how many sessions the first gets.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tempfile::TempDir;
use timewright_files::Opened;
use timewright_footage::samples::{StagedHit, Staging};
use timewright_present::stage::Stage;
use timewright_sim::take::{Take, Timeline};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Tuning, differences};
use timewright_studio::testing::{studio, with_a_take};
use timewright_studio::{Destination, FileCommand, FootageCommand, LinkCommand, Studio};

use super::pranks::{Prank, any_prank, commands, footage_prank, project_prank};
use crate::{Panels, Surroundings};

const GAMES_WORDS: &[&str] = &[
    r#""fire": "hit_heavy", "victim": 1"#,
    r#""event": "hit", "name": "heavy", "damage": 30"#,
    r#""scale": 0.5, "inputs": ["jump"], "watch": {"height": 1.5}"#,
    r#""value": "jump", "default": 1.2, "max": 4"#,
    r#""reset": true"#,
];

/// A prank, the milliseconds until the next, whether the take is replayed meanwhile, and some luck.
type Turn = (Prank, u64, bool, Index);

fn turns(prank: impl Strategy<Value = Prank>, most: usize) -> impl Strategy<Value = Vec<Turn>> {
    prop::collection::vec((prank, 0..300_u64, any::<bool>(), any::<Index>()), 0..most)
}

/// Nothing may panic, and afterwards the take and the tuning must open again. `between` runs before each frame.
fn play(
    mut studio: Studio,
    turns: Vec<Turn>,
    mut between: impl FnMut(&mut Studio, Duration, Index),
) -> Result<(), TestCaseError> {
    let folder = TempDir::new().unwrap();
    let (mut panels, mut stage, context) =
        (Panels::new(timewright_render::Quality::Fast), Stage::default(), egui::Context::default());
    timewright_present::theme::install(&context);
    for (prank, milliseconds, catches_up, luck) in turns {
        for command in commands(prank, &studio, folder.path()) {
            studio.apply(command);
            studio.finish_reading_models();
        }
        between(&mut studio, Duration::from_millis(milliseconds), luck);
        panels.inspector.turn_to_page(luck.index(18));
        studio.catch_up(if catches_up { Duration::MAX } else { Duration::ZERO });
        studio.shown_moment().fight().map(|moment| stage.frame(&moment, &studio.shown_view(), 1.5));
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0))),
            ..Default::default()
        };
        context
            .run_ui(input, |ui| drop(panels.show(ui, &studio, &Surroundings::default())))
            .textures_delta
            .clear();
        studio.pass(Duration::from_millis(milliseconds));
    }
    studio.catch_up(Duration::MAX);
    let mut opened = Timeline::open(Take::from_bytes(&studio.to_take().to_bytes().unwrap()).unwrap());
    opened.catch_up(Tick(u32::MAX));
    prop_assert_eq!(opened.first_difference(), None);
    prop_assert_eq!(opened.history().last_world().checksum(), studio.history().last_world().checksum());
    let saved = studio.document.last_tuning().to_toml(&studio.document.origin().text).unwrap();
    prop_assert_eq!(differences(&Tuning::from_toml(&saved).unwrap(), studio.document.last_tuning()), []);
    Ok(())
}

static VIDEO: LazyLock<PathBuf> = LazyLock::new(|| {
    // Beside the test's own program, since nothing drops a static.
    let path = std::env::current_exe().unwrap().with_extension("mp4");
    let hits = vec![StagedHit { frame: 20, freeze: 10, zoom: 0.1, ..StagedHit::default() }];
    Staging { hits, frames: 60, ..Staging::default() }
        .write(&path, "-pix_fmt yuv420p -preset ultrafast")
        .unwrap();
    path
});

/// Those that wait for other programs get one session in `share`.
fn config(share: u32) -> ProptestConfig {
    ProptestConfig {
        cases: std::env::var("PROPTEST_CASES")
            .map_or(40, |cases| cases.parse::<u32>().unwrap())
            .div_ceil(share),
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 400 / share,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(1))]

    #[test]
    fn nothing_panics_and_the_take_and_the_tuning_always_open_again(
        preset in select(timewright_assets::PRESETS.iter().map(|preset| preset.name).collect::<Vec<_>>()),
        turns in turns(any_prank(), 120),
        is_linked in prop::bool::weighted(0.2),
    ) {
        let mut studio = Studio::new(Opened::named(preset.as_ref()).unwrap());
        let (mut game, mut games_time) = (is_linked.then(|| studio.link_a_probe()), 0.0);
        play(studio, turns, |studio, passed, luck| {
            let Some(game) = &mut game else { return };
            games_time += passed.as_secs_f64();
            game.say(&[&format!(r#"{{"real": {games_time}, {}}}"#, luck.get(GAMES_WORDS))]);
            studio.follow_link(Duration::from_millis(5), Duration::from_millis(5));
            let linking = [LinkCommand::LoopInGame, LinkCommand::Restart].get(luck.index(30)).cloned();
            linking.into_iter().for_each(|linking| studio.apply(linking));
        })?;
    }
}

// A turn lasts as long as it says, so commands meet jobs that are under way as well as finished ones.
proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn nor_with_footage(turns in turns(prop_oneof![any_prank(), footage_prank(VIDEO.clone())], 80)) {
        let mut studio = studio();
        studio.work_off([FileCommand::Leave(Destination::Open(VIDEO.clone())).into()]);
        studio.work_off([FootageCommand::Keep(Flicks::from_millis(-200)..Flicks::from_millis(400)).into()]);
        prop_assert!(studio.document.reference().is_some());
        play(studio, turns, |_, passed, _| std::thread::sleep(passed))?;
    }

    #[test]
    fn nor_in_an_opened_game(turns in turns(prop_oneof![any_prank(), project_prank()], 80)) {
        let (studio, _folder) = with_a_take();
        play(studio, turns, |studio, passed, _| {
            let began = std::time::Instant::now();
            studio.hear_until(|_| began.elapsed() >= passed);
        })?;
    }
}
