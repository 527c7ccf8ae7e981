//! The studio with a game linked to it over loopback.

use std::time::Duration;

use serde_json::json;
use timewright_net::probe::{PATIENCE, Probe};
use timewright_sim::time::Tick;

use crate::testing::{set, studio};
use crate::*;

#[test]
fn a_game_takes_the_timeline_and_the_fight_is_kept_and_an_edit_reaches_it_from_now_or_in_the_past() {
    let mut studio = studio();
    studio.run_for(1.0);
    let mut game = studio.link_a_probe();
    assert_eq!(game.hear("tuning").unwrap()["effects"]["bullet_time"]["duration"], 2.0);
    studio.hear(&mut game, &[r#"{"real": 1, "fire": "bullet_time"}"#], 4.0);
    studio.run([crate::testing::key("KeyJ", true)], 1.0);
    studio.assert_at(4.0, 4.0);
    assert_eq!((studio.mode(), studio.document.branches().count()), (Mode::Live, 1));
    let world_time = |studio: &Studio| (100.0 * studio.history().last_world().world_time().seconds()).round();

    studio.apply(set("effects.bullet_time.scale=0.5"));
    assert_eq!(
        (game.hear("tuning").unwrap()["effects"]["bullet_time"]["scale"].as_f64(), world_time(&studio)),
        (Some(0.5), 260.0)
    );
    studio.transport(Playback::StopAt(Tick(200)), 0.0);
    studio.run([DocumentCommand::EndGesture.into(), set("effects.bullet_time.scale=0")], 0.0);
    studio.hear(&mut game, &[], 5.0);
    studio.assert_at(200.0 / 120.0, 5.0);
    assert_eq!(
        (game.hear("tuning").unwrap()["effects"]["bullet_time"]["scale"].as_f64(), world_time(&studio)),
        (Some(0.0), 300.0)
    );
    studio.transport(Playback::PlayOn, 0.0);
    assert_eq!((studio.mode(), studio.document.branches().count()), (Mode::Live, 1));
}

#[test]
fn a_games_value_is_sent_and_saved_only_while_it_is_set_and_is_tried_within_its_range() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    std::fs::write(&path, "# Ours.\ngame.coyote = 0.2\n").unwrap();
    let mut studio = Studio::new(Opened::file(&path).unwrap());
    let mut game = studio.link_a_probe();
    let values = [
        r#"{"value": "jump", "default": 4, "min": 0, "max": 10}"#,
        r#"{"value": "coyote", "default": 0.1}"#,
        r#"{"value": "none"}"#,
    ];
    studio.hear(&mut game, &values, 1.0);
    assert_eq!(game.hear("tuning").unwrap()["game"], json!({ "coyote": 0.2 }));
    assert!(!studio.document.has_unsaved_changes());
    let [unset, six] = [json!({ "coyote": 0.2 }), json!({ "coyote": 0.2, "jump": 6.0 })];
    studio.run([VariantCommand::Pin.into()], 0.0);
    for (command, sent) in [
        (set("game.jump=6"), &six),
        (VariantCommand::Swap.into(), &unset),
        (DocumentCommand::Undo.into(), &six),
    ] {
        studio.run([command], 0.0);
        assert_eq!(game.hear("tuning").unwrap()["game"], *sent);
    }
    assert_eq!(studio.comparison.differences()[0].texts, ["4", "6"]);
    studio.apply(FileCommand::Save);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "# Ours.\ngame.coyote = 0.2\ngame.jump = 6.0\n");
    std::fs::write(&path, "game.coyote = 0.2\n").unwrap();
    studio.apply(FileCommand::LookAtDisk);
    assert_eq!(game.hear("tuning").unwrap()["game"], unset);
    assert!(studio.question().is_none() && !studio.document.has_unsaved_changes());

    studio.run([VariantCommand::Try("game.jump=4,11".parse().unwrap()).into()], 0.0);
    assert!(studio.notice().unwrap().text.contains("11 is outside the game's range for game.jump: 0 to 10"));
}

#[test]
fn a_picture_belongs_only_to_the_variant_that_the_game_was_playing() {
    let mut studio = studio();
    let mut game = studio.link_a_probe();
    let mut png = Vec::new();
    image::RgbImage::new(2, 2).write_with_encoder(image::codecs::png::PngEncoder::new(&mut png)).unwrap();
    let picture = base64::Engine::encode(&base64::engine::general_purpose::STANDARD, png);
    let frame = |real: f64| json!({ "real": real, "picture": picture }).to_string();
    studio.hear(&mut game, &[r#"{"value": "jump", "default": 4}"#, &frame(0.5)], 1.0);
    studio.run([set("game.jump=6"), DocumentCommand::EndGesture.into()], 0.0);
    studio.hear(&mut game, &[&frame(1.5)], 2.0);
    studio.transport(Playback::StopAt(Tick(0)), 0.0);
    studio.run([VariantCommand::Try("game.jump=4,6,8".parse().unwrap()).into()], 0.0);

    let take = timewright_sim::take::Take::from_bytes(&studio.to_take().to_bytes().unwrap()).unwrap();
    let mut studio = Studio::new(Opened::shared(take, String::new()).unwrap());
    studio.run([ViewCommand::ShowBeside(Some(Default::default())).into()], 0.0);
    let owners = [Tick(100), Tick(200)].map(|tick| {
        studio.transport(Playback::StopAt(tick), 0.0);
        let is_own =
            |tile: &Tile<'_>| studio.history().capture()?.is_pictured_under(tick, tile.moment.now.tuning());
        studio.tiles().iter().filter_map(is_own).collect::<Vec<_>>()
    });
    assert_eq!(owners, [[true, false, false], [false, true, false]]);
}

#[test]
fn another_game_is_sent_nothing_until_it_is_let_in_and_then_gets_nothing_of_the_first() {
    let mut studio = studio();
    let mut game = studio.link_a_probe();
    studio.hear(&mut game, &[r#"{"real": 0.5, "event": "stomp"}"#], 1.0);
    drop(game);
    studio.hear_until(|studio| studio.game().is_none());
    let call = |studio: &Studio| {
        let mut other = Probe::connect(studio.link().unwrap().address());
        other.say(&[r#"{"hello": 1, "game": "Other"}"#]);
        other
    };
    assert_eq!(call(&studio).hear("tuning"), None);
    studio.hear_until(|studio| studio.link().unwrap().turned_away() == Some("Other"));
    assert!(studio.game().is_none() && studio.history().events().len() == 1);
    studio.run([VariantCommand::Pin.into(), crate::testing::set("game.jump_height=3")], 0.0);
    studio.apply(FileCommand::Leave(Destination::OtherGame("Other".into())));
    assert!(matches!(studio.question(), Some(Question::SaveFirst(_))));
    studio.apply(FileCommand::Discard);
    let mut other = call(&studio);
    studio.hear_until(|studio| studio.game().is_some());
    assert!(other.hear("tuning").is_some() && studio.history().events().is_empty());
    assert!(studio.tuning().game.is_empty() && studio.document.variants().played().is_none());
}

#[test]
fn a_game_that_crashes_loses_nothing_and_one_that_comes_back_goes_on() {
    let mut studio = studio();
    let mut game = studio.link_a_probe();
    game.hear("tuning");
    game.say(&[r#"{"real": 1, "event": "stomp", "inputs": ["jump"], "watch": {"height": 2}}"#]);
    drop(game);
    studio.hear_until(|studio| studio.game().is_none());
    studio.run_for(0.1);
    assert_eq!((studio.mode(), studio.history().events()[0].word()), (Mode::Stopped, "stomp"));
    let mut game = studio.link_a_probe();
    game.say(&[r#"{"real": 0.5, "event": "stomp"}"#, r#"{"real": 1}"#]);
    studio.hear_until(|studio| studio.history().events().len() == 2);
    assert_eq!(studio.history().events()[1].real.seconds(), 1.5);
    studio.apply(FileCommand::Leave(Destination::Defaults));
    assert!(matches!(studio.question(), Some(Question::SaveFirst(_))));
    studio.apply(FileCommand::Discard);
    while game.hear("tuning").is_some() {}
    studio.link_a_probe();
    assert!(studio.is_linked() && studio.history().events().is_empty());
}

#[test]
fn a_nan_costs_only_its_field_and_is_told_once() {
    let mut studio = studio();
    let mut game = studio.link_a_probe();
    let line = r#"{"real": 0.5, "event": "hit", "damage": 7, "health": NaN}"#;
    studio.hear(&mut game, &[line], 1.0);
    assert!(studio.notice().unwrap().text.contains("`health` must be a finite number"));
    studio.apply(AppCommand::DismissNotice);
    studio.hear(&mut game, &[line], 2.0);
    assert!(studio.notice().is_none());
    let outcomes = timewright_analysis::Outcomes::of(studio.history(), Tick(0)..studio.history().end());
    assert!(timewright_base::words::outcome_caveat(&[outcomes.clone(), outcomes.clone()]).is_some());
    let rows = timewright_base::words::outcome_rows(&[outcomes]);
    let cells: Vec<_> = rows[1..6].iter().map(|(_, cells)| cells[0].as_str()).collect();
    assert_eq!(cells, ["2", "unknown", "14", "unknown", "unknown"]);
}

#[test]
fn a_flood_and_a_leap_in_time_are_taken_a_part_at_a_time_and_named_once() {
    let mut studio = studio();
    let mut game = studio.link_a_probe();
    game.say(&[r#"{"real": 0.1, "fire": "hit_light"}"#; 300]);
    game.say(&[r#"{"real": 600}"#]);
    studio.hear_until(|studio| {
        studio.notice().is_some_and(|notice| notice.text.contains("256 requests and events in a tick"))
    });
    studio.apply(AppCommand::DismissNotice);
    let mut rounds = 0;
    while studio.history().end_time().seconds() < 599.0 {
        studio.follow_link(Duration::ZERO, PATIENCE);
        rounds += 1;
    }
    assert!(rounds > 20 && studio.notice().is_none(), "{rounds} {:?}", studio.notice());
}

#[test]
fn each_pass_of_a_loop_in_the_game_is_judged_by_its_events_and_its_numbers() {
    let mut studio = studio();
    let mut game = studio.link_a_probe();
    studio.hear(&mut game, &[r#"{"real": 1.5, "event": "hit", "name": "heavy", "watch": {"x": 3}}"#], 3.0);
    studio.apply(LoopCommand::Mark(Tick(120), Tick(240)));
    studio.apply(LinkCommand::LoopInGame);
    assert_eq!((game.hear("loop"), studio.mode()), (Some(json!({ "from": 1.0, "to": 2.0 })), Mode::Live));
    let mut pass = |studio: &mut Studio, at: f64, event: &str, x: f64| {
        let lines = [(0.0, "loop_start"), (0.5, event), (1.0, "loop_end")].map(|(after, event)| {
            json!({ "real": at + after, "event": event, "name": if after == 0.5 { "heavy" } else { "" }, "watch": { "x": x } }).to_string()
        });
        studio.hear(&mut game, &lines.each_ref().map(String::as_str), at + 1.5);
        studio.game().unwrap().looping.as_ref().unwrap().difference.clone()
    };
    assert_eq!(pass(&mut studio, 4.0, "hit", 3.0), None);
    assert_eq!(
        pass(&mut studio, 6.0, "swing", 3.0).unwrap(),
        "“hit heavy”: 1 in the recording, and 0 in the replay"
    );
    assert!(pass(&mut studio, 8.0, "hit", 5.0).unwrap().contains("“x” ended at 3"));
    studio.apply(set("effects.hit_heavy.duration=1s"));
    assert_eq!(pass(&mut studio, 10.0, "hit", 5.0), None, "other values may move a number");
}
