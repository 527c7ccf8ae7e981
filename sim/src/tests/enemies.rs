use glam::Vec3Swizzles;

use super::*;
use crate::world::{Button, GameCommand, Mood};

/// One walker, who appears at once, a little south of a player who stands still.
fn duel(settings: &[&str]) -> Timeline {
    let text = "pilot = 'none'\ntick_rate = 60\nlightning.enabled = false\narena.clearing = 25\n\
        [zombies]\ncount = 1\nstragglers = 0\nformation = 'ring'\nnearest = 1\nwave_pause = 0\n\
        spawn_time = 0\nemerge = 0\n\
        kinds = { runner.weight = 0, brute.enabled = false, walker = { grab_chance = 0, windup = 1 } }";
    Timeline::new(tuning(text, settings))
}

fn tap(button: Button) -> [Act; 2] {
    [Act::Down(button), Act::Up(button)]
}

#[test]
fn a_zombie_telegraphs_before_it_hurts_and_a_dodge_or_a_hit_saves_the_player() {
    let health_after = |settings: &[&str], acts: &[Act]| {
        let mut timeline = duel(settings);
        timeline.act_at(0.85, acts.to_vec());
        timeline.idle_until(1.3);
        (timeline.last().player().health, timeline)
    };
    let (health, idle) = health_after(&[], &[]);
    assert_eq!(health, 90.0);
    assert_near(idle.times_of(EventKind::Hurt)[0] - idle.times_of(EventKind::Telegraph)[0], 1.0, 1e-9);
    assert_eq!(health_after(&["dodge.distance=0"], &tap(Button::Dodge)).0, 100.0);
    assert_eq!(health_after(&[], &tap(Button::Light)).0, 100.0);
    assert_eq!(health_after(&["zombies.kinds.walker={poise=50, mass=1000}"], &tap(Button::Light)).0, 90.0);
}

#[test]
fn a_blow_throws_a_zombie_by_its_mass_and_enough_of_them_kill_it() {
    let mut timeline = duel(&[
        "zombies.kinds.walker={mass=2, health=80}",
        "attacks.heavy={knockback=3, stagger=5, lunge=0}",
        "zombies.wave_pause=0.02",
    ]);
    timeline.act_at(0.1, tap(Button::Heavy));
    timeline.idle_until(2.0);
    assert_near(timeline.last().enemies()[0].position.y, 2.5, 1e-6);
    timeline.record([Act::Down(Button::Shoot)]);
    timeline.idle_until(3.3);
    assert_eq!(
        (timeline.names_of(EventKind::Death), timeline.last().player().kills, timeline.last().wave()),
        (vec!["walker"], 1, 2)
    );
}

#[test]
fn the_player_dies_and_starts_again() {
    let mut timeline = duel(&["zombies.kinds.walker.damage=500"]);
    timeline.idle_until(3.2);
    assert_eq!(timeline.names_of(EventKind::Death), ["player"]);
    assert!(timeline.at(2.0).player().is_dead() && timeline.at(2.0).player().position.z < -0.3);
    assert_eq!((timeline.last().player().health, timeline.last().player().position.z), (100.0, 0.0));
}

#[test]
fn a_grab_starts_its_qte_and_hurts_only_if_that_is_lost() {
    for (acts, health) in [
        (vec![], 90.0),
        (vec![Act::Down(Button::Interact); 5], 100.0),
        (vec![Act::Command(GameCommand::Takeover)], 100.0),
    ] {
        let mut timeline =
            duel(&["zombies.kinds.walker={grab_chance=1, recovery=9}", "attacks.shove.stagger=9"]);
        timeline.act_at(2.0, acts);
        timeline.idle_until(3.5);
        assert_eq!(
            (timeline.at(1.5).enemies()[0].mood, timeline.last().player().health),
            (Mood::Held, health)
        );
        assert_ne!(timeline.last().enemies()[0].mood, Mood::Held);
    }
}

#[test]
fn a_finisher_needs_a_weak_zombie_and_kills_it_with_or_without_a_follow_up() {
    for follow_up in ["qte.finisher.follow_up=heavy", "qte.finisher.follow_up=none"] {
        let mut timeline = duel(&[
            "zombies.kinds.walker={finisher='finisher', health=1000, weak_below=0.99, windup=9}",
            follow_up,
        ]);
        for (seconds, button) in
            [(0.1, Button::Interact), (0.5, Button::Light), (1.5, Button::Interact), (2.4, Button::Interact)]
        {
            timeline.act_at(seconds, tap(button));
        }
        timeline.idle_until(3.0);
        assert_eq!(
            (timeline.times_of(EventKind::QteStart), timeline.names_of(EventKind::Death)),
            (vec![1.5], vec!["walker"])
        );
    }
}

#[test]
fn zombies_find_the_player_through_any_maze_and_keep_apart_and_out_of_walls() {
    for (seed, pace) in [(1, "time.min=1"), (2, "time.min=1"), (3, "time.min=100")] {
        let peaceful = [
            "zombies={attackers=0, count=8, nearest=14, farthest=30}",
            "tick_rate=30",
            "arena.rebuild=none",
            pace,
        ];
        let mut timeline =
            Timeline::new(tuning(&format!("seed = {seed}\nlightning.enabled = false"), &peaceful));
        timeline.idle_until(if seed == 3 { 0.5 } else { 50.0 });
        for tick in (0..timeline.history().end().0).step_by(7) {
            let world = timeline.history().world_at(Tick(tick));
            let grid = &world.expect_fight().walls().grid;
            assert!(
                world
                    .expect_fight()
                    .enemies()
                    .iter()
                    .all(|enemy| grid.push_out(enemy.position, enemy.radius(world.tuning()) - 1e-6)
                        == enemy.position)
            );
        }
        let world = timeline.last();
        assert_eq!(world.enemies().len(), 8);
        for (index, enemy) in world.enemies().iter().enumerate() {
            assert!(enemy.position.distance(world.player().position.xz()) < 3.0, "seed {seed}: {enemy:?}");
            assert!(
                world.enemies()[..index].iter().all(|other| other.position.distance(enemy.position) > 0.4)
            );
        }
    }
}

#[test]
fn one_command_resets_the_ring() {
    let mut timeline = duel(&["zombies={count=10, nearest=4}"]);
    timeline.act_at(1.0, [Act::Command(GameCommand::ResetEnemies)]);
    let world = timeline.last();
    assert_eq!((world.enemies().len(), world.wave()), (10, 2));
    world.enemies().iter().for_each(|enemy| assert_near(enemy.position.length(), 4.0, 1e-9));
}

#[test]
fn at_scale_0_nothing_in_the_fight_moves() {
    let mut timeline = Timeline::new(tuning(&effect("stop", "story", 0.0, "forever", "priority = 9"), &[]));
    timeline.pilot_until(6.5);
    timeline.record([Act::Down(Button::Shoot), Act::Fire("stop".into())]);
    let before = timeline.last();
    timeline.idle_until(9.0);
    let after = timeline.last();
    let bodies = |world: &Fight| {
        world.enemies().iter().map(|enemy| (enemy.position, enemy.mood_age())).collect::<Vec<_>>()
    };
    assert!(!before.enemies().is_empty() && !before.warnings().is_empty());
    assert_eq!(
        (bodies(&after), after.bullets(), after.warnings()),
        (bodies(&before), before.bullets(), before.warnings())
    );
    assert_eq!(after.player().position, before.player().position);
}

#[test]
fn the_pilot_fights_every_kind_and_keeps_out_of_the_lightning() {
    let mut timeline = Timeline::new(tuning("lightning.aimed = 1", &[]));
    timeline.pilot_until(90.0);
    let (deaths, hurts) = (timeline.names_of(EventKind::Death), timeline.names_of(EventKind::Hurt));
    assert!(
        ["walker", "runner", "brute"].iter().all(|kind| deaths.contains(kind)) && !deaths.contains(&"player"),
        "{deaths:?}"
    );
    let struck = timeline
        .history()
        .events()
        .iter()
        .filter(|event| event.breed.is_none() && event.name == Some("lightning".into()));
    assert!(struck.count() * 4 <= timeline.times_of(EventKind::Strike).len(), "{hurts:?}");
}

#[test]
fn a_longer_freeze_replays_the_pilots_hits_on_the_same_victims() {
    let freezes = |frames| {
        format!(
            "effects={{ {} }}",
            ["light", "heavy", "shot"]
                .map(|hit| format!("hit_{hit}={{scale=0, duration='{frames}f'}}"))
                .join(",")
        )
    };
    let mut timeline = Timeline::new(tuning("", &[&freezes(6)]));
    timeline.pilot_until(20.0);
    let victims = |timeline: &Timeline| -> Vec<_> {
        timeline
            .history()
            .events()
            .iter()
            .filter(|event| event.kind == EventKind::Hit)
            .map(|event| event.target)
            .collect()
    };
    let before = victims(&timeline);
    timeline.set_from_start(&freezes(14));
    assert!(before.len() >= 10 && timeline.history().end_time().seconds() > 21.0);
    assert_eq!(victims(&timeline), before);
}
