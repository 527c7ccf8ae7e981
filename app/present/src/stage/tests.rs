use timewright_base::preferences::Comfort;
use timewright_playback::Moment;
use timewright_sim::feedback::{TrackKind, Trait};
use timewright_sim::take::Timeline;
use timewright_sim::time::Tick;
use timewright_sim::tuning::Tuning;
use timewright_sim::world::EventKind;

use super::*;

/// A heavy blow on a zombie in the rain, under a lightning warning; then a long, dead freeze.
fn blow(more: &str) -> (Timeline, Tick) {
    let text = "pilot = 'none'\ntick_rate = 60\n\
        effects.hit_heavy = { scale = 0, duration = '5s', camera = true }\n\
        zombies = { count = 1, formation = 'ring', nearest = 1.4, wave_pause = 0, emerge = 0, attackers = 0 }\n\
        cue = [{ at = 0.2, tap = 'heavy' }, { at = 0, strike = [11, 11] }]\n";
    let mut timeline = Timeline::new(Tuning::from_toml(&(text.to_owned() + more)).unwrap());
    (0..200).for_each(|_| timeline.record([]));
    let hit = timeline.history().events().iter().find(|event| event.kind == EventKind::Hit).unwrap().real;
    let tick = timeline.tick_rate().tick_at(hit);
    (timeline, tick)
}

fn picture(timeline: &Timeline, tick: Tick) -> String {
    let world = timeline.history().world_at(tick);
    format!(
        "{:?}",
        Stage::default().frame(
            &Moment::still(world.expect_fight(), timeline.history()),
            &View::default(),
            1.5
        )
    )
}

#[test]
fn at_scale_0_nothing_on_the_world_clock_moves_in_the_picture() {
    let (timeline, hit) = blow("");
    assert!(
        picture(&timeline, Tick(hit.0 + 1)) != picture(&timeline, Tick(hit.0 + 2)),
        "shakes run on real time"
    );
    assert!(picture(&timeline, Tick(hit.0 + 100)) == picture(&timeline, Tick(hit.0 + 140)));
    let (timeline, hit) = blow("impact.clock = 'world'");
    assert!(picture(&timeline, hit) == picture(&timeline, Tick(hit.0 + 140)));
}

#[test]
fn each_kind_of_impact_can_be_switched_alone() {
    let switches = ["flash", "victim_shake", "camera_shake", "camera_kick", "trail", "sparks", "blood"];
    let settings = switches
        .iter()
        .map(|switch| format!("impact.{switch} = false"))
        .chain(["impact.hitboxes = true".into(), String::new()]);
    let pictures =
        settings.map(|setting| blow(&setting)).map(|(timeline, hit)| picture(&timeline, Tick(hit.0 + 2)));
    assert_eq!(pictures.collect::<std::collections::BTreeSet<_>>().len(), switches.len() + 2);
}

#[test]
fn rumble_dies_away_through_a_freeze_and_can_be_switched_off() {
    let level = |more, after: u32| {
        let (timeline, hit) = blow(more);
        Tracks::at(&Moment::still(&timeline.history().world_at(Tick(hit.0 + after)), timeline.history()))
            .rumble()[0]
    };
    assert_eq!(
        [level("", 0), level("", 8), level("", 30), level("impact.rumble = false", 0)],
        [0.9, 0.225, 0.0, 0.0]
    );
}

#[test]
fn a_long_fight_leaves_hundreds_of_stains_in_as_many_shapes() {
    let mut timeline = Timeline::new(
        Tuning::from_toml(
            timewright_assets::PRESETS.iter().find(|preset| preset.name == "brawler").unwrap().text,
        )
        .unwrap(),
    );
    (0..9000).for_each(|_| timeline.record(timeline.history().last_world().expect_fight().pilot_acts()));
    let frame = Stage::default().frame(
        &Moment::still(timeline.history().last_world().expect_fight(), timeline.history()),
        &View::default(),
        1.5,
    );
    let seed = |decal: &timewright_render::Decal| {
        if let timewright_render::Figure::Splat { seed } = decal.figure { Some(seed.to_bits()) } else { None }
    };
    let shapes: std::collections::BTreeSet<_> = frame.decals.iter().filter_map(seed).collect();
    assert!((200..=400).contains(&shapes.len()), "{}", shapes.len());
}

fn with_track(track: &str) -> (Timeline, Tick) {
    blow(&format!("feedback.mine.tracks = [{track}]"))
}

#[test]
fn every_kind_of_track_that_is_seen_changes_the_picture_while_it_runs_and_only_then() {
    let (plain, hit) = blow("");
    let unseen = [
        TrackKind::Time,
        TrackKind::Sound,
        TrackKind::Duck,
        TrackKind::LowPass,
        TrackKind::Rumble,
        TrackKind::Number,
    ];
    for kind in TrackKind::ALL.iter().filter(|kind| !unseen.contains(kind)) {
        let (stacked, _) =
            with_track(&format!("{{ kind = '{}', amount = 0.9, color = '#00ff00' }}", kind.word()));
        let is_same = |tick| picture(&stacked, tick) == picture(&plain, tick);
        // The trail stays with its blade, which is frozen.
        assert_eq!(
            [hit.previous(), Tick(hit.0 + 3), Tick(hit.0 + 40)].map(is_same),
            [true, false, *kind != TrackKind::Trail],
            "{}",
            kind.word()
        );
    }
}

#[test]
fn a_crowd_of_tracks_moves_the_camera_no_more_than_the_strongest() {
    let strong =
        "{ kind = 'kick', amount = 1 }, { kind = 'zoom', amount = 0.5 }, { kind = 'shake', amount = 2 },";
    let weak =
        "{ kind = 'kick', amount = 0.9 }, { kind = 'zoom', amount = 0.4 }, { kind = 'shake', amount = 1.5 },";
    let [alone, crowded] = [strong.to_owned(), weak.repeat(10) + strong]
        .map(|tracks| with_track(&tracks))
        .map(|(timeline, hit)| picture(&timeline, Tick(hit.0 + 2)));
    assert!(alone == crowded);
}

#[test]
fn reduced_flash_tones_down_every_kind_that_flashes() {
    for kind in TrackKind::ALL.iter().filter(|kind| kind.has(Trait::Flashes)) {
        let (timeline, hit) = with_track(&format!("{{ kind = '{}', hold = '12f' }}", kind.word()));
        let world = timeline.history().world_at(Tick(hit.0 + 2));
        let [full, calm] = [false, true].map(|reduced_flash| {
            Tracks::at(&Moment {
                comfort: Comfort { reduced_flash, ..Comfort::default() },
                ..Moment::still(&world, timeline.history())
            })
            .level(*kind)
        });
        assert!(full == 1.0 && calm <= 0.15, "{}: {calm}", kind.word());
    }
}

#[test]
fn each_motor_has_its_own_rumble() {
    let (timeline, hit) =
        with_track("{ kind = 'rumble', motor = 'high', amount = 0.4, at = '1s', hold = '12f' }");
    let world = timeline.history().world_at(Tick(hit.0 + 65));
    assert_eq!(Tracks::at(&Moment::still(&world, timeline.history())).rumble(), [0.0, 0.4]);
}

#[test]
fn the_close_cameras_keep_a_thrown_player_in_the_picture() {
    let mut timeline = timewright_files::Opened::named("demo".as_ref()).unwrap().timeline;
    let end = timeline.tick_rate().tick_at(timewright_sim::time::Flicks::from_seconds(5.0));
    (0..end.0).for_each(|_| timeline.record(timeline.history().last_world().expect_fight().pilot_acts()));
    let mut highest = 0.0_f32;
    for world in (0..end.0).step_by(4).map(|tick| timeline.history().world_at(Tick(tick))) {
        let (moment, feet) =
            (Moment::still(&world, timeline.history()), world.expect_fight().player().position.as_vec3());
        highest = highest.max(feet.y);
        for mode in [CameraMode::Side, CameraMode::Shoulder] {
            let mut view = View::default();
            view.set_mode(mode, &moment);
            let projection = view.camera(&moment, 1.6).view_projection(1.6);
            let [low, high] = [0.0, 1.3].map(|up| projection.project_point3(feet + up * Vec3::Y).y);
            assert!(low > -1.0 && high < 1.0, "{mode:?} at {:?}: {low} to {high}", world.tick());
        }
    }
    assert!(highest > 2.0, "the demo throws the player {highest} tiles up");
}

#[test]
fn reduced_motion_holds_the_camera_still() {
    let seen = |timeline: &Timeline, tick, reduced_motion| {
        let world = timeline.history().world_at(tick);
        let comfort = Comfort { reduced_motion, ..Comfort::default() };
        let moment = Moment { comfort, ..Moment::still(world.expect_fight(), timeline.history()) };
        let frame = Stage::default().frame(&moment, &View::default(), 1.5);
        (frame.camera, frame.grade.roll, frame.grade.blur, frame.grade.split)
    };
    for kind in ["shake", "kick", "zoom", "roll", "turn", "radial_blur", "chromatic"] {
        let (timeline, hit) = with_track(&format!("{{ kind = '{kind}', hold = '12f' }}"));
        let at_rest = seen(&timeline, Tick(hit.0 + 140), false);
        assert_ne!(seen(&timeline, Tick(hit.0 + 2), false), at_rest, "{kind}");
        assert_eq!(seen(&timeline, Tick(hit.0 + 2), true), at_rest, "{kind}");
    }
}

#[test]
fn a_crowd_neither_hides_the_blow_from_the_side_nor_stands_inside_the_player() {
    let crowd = "zombies = { count = 14, formation = 'ring', nearest = 2 }\nplayer.health = 9000\narena.clearing = 13";
    let mut timeline = Timeline::new(Tuning::from_toml(crowd).unwrap());
    let (side, mut faded, mut blows) = (View::from(timewright_sim::take::Viewpoint::Side), 0, 0);
    for _ in 0..1500 {
        timeline.record(timeline.history().last_world().expect_fight().pilot_acts());
        let world = timeline.history().last_world().expect_fight();
        let moment = Moment::still(world, timeline.history());
        let Some(hit) = world.fresh_events().iter().find(|event| event.kind == EventKind::Hit) else {
            continue;
        };
        blows += 1;
        let (camera, player) = (side.camera_on(&moment, 1.5), world.player().position.as_vec3());
        let from_above = View::default().camera_on(&moment, 1.5);
        for enemy in world.enemies() {
            let feet = enemies::standing_place(&moment, enemy);
            let is_passing = moment.place_of(enemy).distance(player) < 0.2 || feet.y != player.y;
            assert!(
                is_passing || feet.distance(player) > 0.64,
                "{} at {:?}",
                feet.distance(player),
                hit.real
            );
            let opacity = sight::figure_opacity(&camera, &moment, feet, 1.0).share();
            let (way, offset) = ((camera.eye - player).with_y(0.0).normalize(), (feet - player).with_y(0.0));
            let covers = way.dot(offset) > 0.7 && way.cross(offset).length() < 0.4;
            assert!(!covers || opacity < 0.2, "{opacity}");
            assert!(way.dot(offset) > -1.0 || opacity == 1.0, "one behind the pair stays whole");
            assert_eq!(sight::figure_opacity(&from_above, &moment, feet, 1.0).share(), 1.0);
            faded += usize::from(covers);
        }
    }
    assert!(blows > 10 && faded > 3, "{blows} {faded}");
}

#[test]
fn a_victim_stays_whole_from_over_the_shoulder() {
    let mut timeline = Timeline::new(Tuning::default());
    let (shoulder, mut close) = (View::from(timewright_sim::take::Viewpoint::Shoulder), 0);
    for _ in 0..3000 {
        timeline.record(timeline.history().last_world().expect_fight().pilot_acts());
        let world = timeline.history().last_world().expect_fight();
        let moment = Moment::still(world, timeline.history());
        for hit in world.fresh_events().iter().filter(|event| event.kind == EventKind::Hit) {
            let victim = world.enemies().iter().find(|enemy| Some(enemy.id) == hit.target).unwrap();
            let (camera, player) = (shoulder.camera_on(&moment, 1.5), world.player().position.as_vec3());
            let feet = enemies::standing_place(&moment, victim);
            if feet.distance(camera.eye) > player.distance(camera.eye) {
                assert_eq!(sight::figure_opacity(&camera, &moment, feet, 1.0).share(), 1.0, "{:?}", hit.real);
                close += usize::from(feet.distance(player) < 0.9);
            }
        }
    }
    assert!(close > 2, "{close}");
}
