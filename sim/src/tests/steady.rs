//! Game steps: no change of time changes the fight.

use glam::DVec2;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::*;
use crate::time::{ActorId, Source};
use crate::tuning::Name;
use crate::world::{Button, Stick};

const MINUTE: f64 = 60.0;

type Blow = (Flicks, EventKind, Option<Name>, Option<ActorId>, f64);

fn blows(timeline: &Timeline, until: Flicks) -> Vec<Blow> {
    let events = timeline.history().events().iter().take_while(|event| event.world < until);
    let blows =
        events.filter(|event| matches!(event.kind, EventKind::Hit | EventKind::Hurt | EventKind::Death));
    blows.map(|event| (event.world, event.kind, event.name.clone(), event.target, event.amount)).collect()
}

/// Someone who changes their mind a few times a second: ticks until the next change, and that change.
fn any_person() -> impl Strategy<Value = Vec<(u32, Vec<Act>)>> {
    let tap = |button| vec![Act::Down(button), Act::Up(button)];
    let stick = || (-1.0..1.0, -1.0..1.0).prop_map(|(x, y)| Stick::new(DVec2::new(x, y)));
    let acts = prop_oneof![
        3 => stick().prop_map(|stick| vec![Act::Move(stick)]),
        2 => Just(vec![Act::Move(Stick::default())]),
        1 => stick().prop_map(|stick| vec![Act::Aim(stick)]),
        10 => select(vec![Button::Light, Button::Light, Button::Heavy]).prop_map(tap),
        2 => select(vec![Button::Dodge, Button::Interact, Button::BulletTime]).prop_map(tap),
        1 => Just(vec![Act::Down(Button::Shoot)]),
        2 => Just(vec![Act::Up(Button::Shoot)]),
    ];
    prop::collection::vec((5..45_u32, acts), 400)
}

fn any_change_of_time() -> impl Strategy<Value = Vec<String>> {
    let effect = || select(vec!["hit_light", "hit_heavy", "hit_shot", "bullet_time"]);
    let setting = prop_oneof![
        (effect(), 0..40_u32).prop_map(|(name, frames)| format!("effects.{name}.duration={frames}f")),
        (effect(), 0.0..1.5).prop_map(|(name, scale)| format!("effects.{name}.scale={scale}")),
        effect().prop_map(|name| format!("effects.{name}.scale=0")),
        (effect(), 1..20_u32).prop_map(|(name, frames)| format!("effects.{name}.blend_out={frames}f")),
        select(RATES.to_vec()).prop_map(|rate| format!("tick_rate={rate}")),
    ];
    prop::collection::vec(setting, 1..5)
}

/// A minute of the default fight. The person answers prompts as the pilot does.
fn recorded(seed: i64, person: Option<Vec<(u32, Vec<Act>)>>, in_format_1: bool) -> Timeline {
    // With following off, nothing can make up for a fight that has drifted.
    let mut timeline = Timeline::new(tuning("retune.follow = false", &[&format!("seed={seed}")]));
    if in_format_1 {
        timeline = timeline.in_format_1();
    }
    for (wait, acts) in person.into_iter().flatten() {
        (0..wait).for_each(|_| timeline.record([]));
        while timeline.history().last_world().prompt().is_some() {
            timeline.record(timeline.history().last_world().expect_fight().pilot_acts());
        }
        timeline.record(acts);
        if timeline.history().end_time().seconds() >= MINUTE {
            break;
        }
    }
    timeline.pilot_until(MINUTE);
    timeline
}

/// The world time at which an effect first runs while a prompt is up. A QTE counts real time, so from
/// there on the effect does change the fight.
fn first_effect_in_a_qte(timeline: &Timeline) -> Flicks {
    let history = timeline.history();
    let bars = || history.lanes().iter().flat_map(|lane| lane.rows()).flatten();
    let end = |bar: &crate::trace::Bar| bar.end.unwrap_or(history.end_time());
    let is_shared = |qte: &&crate::trace::Bar| {
        bars().any(|bar| bar.source != Source::Qte && bar.start < end(qte) && end(bar) > qte.start)
    };
    let first = bars().filter(|bar| bar.source == Source::Qte).filter(is_shared).map(|bar| bar.start).min();
    history.world_at(timeline.tick_rate().tick_at(first.unwrap_or(history.end_time()))).world_time()
}

/// Gives the share of the minutes that was compared.
fn check_steadiness(cases: u32, in_format_1: bool) -> Result<f64, String> {
    let compared = std::cell::Cell::new(0.0);
    let fights = (1..1000_i64, prop::option::of(any_person()), any_change_of_time());
    let config = Config { max_shrink_iters: 0, ..seeded(cases) };
    let result = TestRunner::new(config).run(&fights, |(seed, person, settings)| {
        let original = recorded(seed, person, in_format_1);
        let mut retuned = original.clone();
        let edits: Vec<_> = settings.iter().map(|setting| edit(setting)).collect();
        retuned.retune(retuned.values().edited_from_start(&edits).unwrap());
        retuned.catch_up(Tick(u32::MAX));
        let until = first_effect_in_a_qte(&original).min(first_effect_in_a_qte(&retuned));
        compared.set(compared.get() + until.over(original.last().world_time()));
        let (old, new) = (blows(&original, until), blows(&retuned, until));
        let first = (0..old.len().max(new.len())).find(|&index| old.get(index) != new.get(index));
        let parting = first.map(|index| (old.get(index), new.get(index)));
        prop_assert!(parting.is_none(), "seed {seed}, {settings:?} made another fight: {parting:?}");
        Ok(())
    });
    result
        .map(|()| compared.get() / f64::from(cases))
        .map_err(|error| error.to_string().chars().take(400).collect())
}

#[test]
fn no_edit_of_a_world_wide_effect_or_of_the_tick_rate_changes_a_minute_of_the_default_fight() {
    let cases = std::env::var("PROPTEST_CASES").map_or(32, |cases| cases.parse().unwrap());
    let share = check_steadiness(cases, false).unwrap();
    assert!(share > 0.7, "only {share} of the fights was compared");
}

#[test]
fn the_stepping_of_format_1_fails_that_test() {
    assert!(check_steadiness(8, true).unwrap_err().contains("made another fight"));
}

#[test]
fn a_sweep_through_three_dummies_freezes_as_long_at_every_tick_rate() {
    let sweep = "arena = { width = 5, height = 5, clearing = 5 }
        dummies = { a.tile = [1, 3], b.tile = [2, 3], c.tile = [3, 3] }
        attacks.light = { reach = 2, arc = 360, lunge = 0 }
        effects.hit_light = { scale = 0, duration = '12f' }
        cue = [{ at = '0.5s', tap = 'light' }]";
    let frozen =
        RATES.map(|rate| played(sweep, rate, 3.0).last()).map(|end| end.real_time() - end.world_time());
    assert_eq!(frozen.map(|length| length.over(Flicks::FRAME).round()), [36.0; 5]);
}

#[test]
fn deep_slow_motion_moves_on_every_tick_and_answers_a_key_at_once() {
    let scene = effect("crawl", "global", 0.05, "forever", "") + &cues(&[(3.0, "effect", "crawl")]);
    let settings = ["pilot=none", "arena.clearing=25", "zombies.spawn_time=0", "zombies.nearest=9"];
    let mut timeline = Timeline::new(tuning(&scene, &settings));
    timeline.act_at(2.5, [Act::Move(Stick::new(DVec2::X))]);
    timeline.act_at(2.9, [Act::Down(Button::Shoot), Act::Up(Button::Shoot)]);
    timeline.idle_until(6.0);
    let places = |tick| {
        let world = timeline.history().world_at(Tick(tick));
        let world = world.between_steps().unwrap_or(world);
        let flat = |point: glam::DVec3| DVec2::new(point.x, point.z);
        [
            flat(world.expect_fight().player().position),
            world.expect_fight().enemies()[0].position,
            world.expect_fight().bullets()[0].position,
            flat(world.expect_fight().camera_focus()),
        ]
    };
    let places: Vec<_> = (600..700).map(places).collect();
    for thing in 0..4 {
        let moves: Vec<_> = places.windows(2).map(|pair| pair[0][thing].distance(pair[1][thing])).collect();
        assert!(moves.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() < 0.05), "{thing}: {moves:?}");
    }
    timeline.act_at(6.05, [Act::Down(Button::Dodge)]);
    assert_eq!(timeline.times_of(EventKind::Dodge), [6.05]);
}

#[test]
fn a_take_of_format_1_is_carried_over_as_a_copy_in_which_its_swings_land() {
    let old = recorded(3, None, true);
    let mut copy = old.carried_over().unwrap();
    copy.catch_up(Tick(u32::MAX));
    assert_eq!([&old, &copy].map(|timeline| timeline.to_take().to_bytes().unwrap()[8]), [1, 2]);
    let [before, after] = [&old, &copy].map(super::following::swings_landed);
    assert!(after as f64 > 0.9 * before as f64, "{after} of {before}");
}
