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
    format!("{:?}", Stage::default().frame(&Moment::still(&world, timeline.history()), &View::default(), 1.5))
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
        rumble(&Moment::still(&timeline.history().world_at(Tick(hit.0 + after)), timeline.history()))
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
    (0..9000).for_each(|_| timeline.record(timeline.history().last_world().pilot_acts()));
    let frame = Stage::default().frame(
        &Moment::still(timeline.history().last_world(), timeline.history()),
        &View::default(),
        1.5,
    );
    let seed = |decal: &timewright_render::Decal| {
        if let timewright_render::Figure::Splat { seed } = decal.figure { Some(seed.to_bits()) } else { None }
    };
    let shapes: std::collections::BTreeSet<_> = frame.decals.iter().filter_map(seed).collect();
    assert!((200..=400).contains(&shapes.len()), "{}", shapes.len());
}
