use super::*;

const STRIKE: &str = "[[cue]]\nat = 0\nstrike = [12, 12]\n";

#[test]
fn a_strike_warns_in_world_time_and_hurts_whoever_stands_there() {
    for rate in RATES {
        let timeline = played(&(effect("a", "global", 0.5, "10s", "") + &fired(&["a"]) + STRIKE), rate, 5.0);
        assert_eq!(timeline.times_of(EventKind::Strike), [4.0]);
        assert_eq!([3.5, 5.0].map(|seconds| timeline.at(seconds).player().health), [100.0, 75.0]);
    }
    assert_eq!(played(&STRIKE.replace("[12", "[13"), 60, 3.0).last().player().health, 100.0);
}

#[test]
fn the_tile_flashes_by_ping_pong_and_overlapping_warnings_leave_nothing_behind() {
    let timeline = played(&(STRIKE.to_owned() + &STRIKE.replace("at = 0", "at = 0.5")), 120, 3.0);
    let flash = |seconds| timeline.at(seconds).warnings()[0].flash_at(Flicks::from_seconds(seconds));
    assert_eq!([0.0, 0.125, 0.25, 0.375, 0.5].map(flash), [0.0, 0.5, 1.0, 0.5, 0.0]);
    assert_eq!((timeline.last().warnings().len(), timeline.last().player().health), (0, 50.0));
}

#[test]
fn the_storm_strikes_open_tiles_and_rebuilds_the_maze_at_its_intervals() {
    let mut timeline = Timeline::new(tuning(
        "zombies.attackers = 0\narena.rebuild = 4\n\
         lightning = { interval = 1, aimed = 0, range = 30, damage = 0 }",
        &[],
    ));
    timeline.idle_until(9.5);
    assert_eq!(
        (timeline.times_of(EventKind::Warning).len(), timeline.times_of(EventKind::NewMaze)),
        (9, vec![4.0, 8.0])
    );
    for seconds in [1.0, 2.0, 3.0, 4.0, 5.0, 8.0] {
        let world = timeline.at(seconds);
        let grid = &world.walls().grid;
        assert!(world.warnings().iter().all(|warning| grid.is_open(warning.tile)), "at {seconds} s");
        assert!(world.enemies().iter().all(|enemy| grid.is_open(grid.tile_at(enemy.position))));
    }
}
