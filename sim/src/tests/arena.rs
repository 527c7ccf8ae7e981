use std::collections::BTreeSet;

use glam::{DVec2, Vec3Swizzles};
use proptest::prelude::*;

use super::*;
use crate::arena::{Grid, Routes, Tile};
use crate::world::{GameCommand, Player, Stick, Walls};

fn maze(width: u32, height: u32, clearing: u32, seed: u32) -> Grid {
    Grid::for_tuning(&tuning(
        &format!("seed = {seed}\narena = {{ width = {width}, height = {height}, clearing = {clearing} }}"),
        &[],
    ))
}

fn is_connected(grid: &Grid) -> bool {
    let routes = Routes::to(grid, grid.nearest_open(DVec2::ZERO));
    grid.tiles().all(|tile| routes.length_from(tile).is_some() == grid.is_open(tile))
}

fn overlaps_a_wall(world: &Fight) -> bool {
    let (grid, centre) = (&world.walls().grid, world.player().position.xz());
    let rim = (0..16).map(|step| {
        DVec2::from_angle(f64::from(step) * std::f64::consts::FRAC_PI_8) * (Player::RADIUS - 1e-6)
    });
    rim.map(|offset| grid.tile_at(centre + offset)).any(|tile| !grid.is_open(tile))
}

#[test]
fn a_maze_of_any_size_and_clearing_is_connected() {
    for (width, height) in
        [(1, 1), (1, 5), (2, 2), (3, 3), (4, 4), (4, 5), (7, 7), (24, 24), (24, 25), (25, 25), (63, 8)]
    {
        for (clearing, seed) in
            [0, 1, 2, 3, 99].into_iter().flat_map(|clearing| (0..12).map(move |seed| (clearing, seed)))
        {
            let grid = maze(width, height, clearing, seed);
            assert_eq!((grid.width() as u32, grid.height() as u32), (width, height));
            assert!(is_connected(&grid), "clearing {clearing}, seed {seed}: {grid:#?}");
        }
    }
}

#[test]
fn mazes_differ_by_seed_have_an_open_centre_and_are_a_third_walls() {
    let mazes: BTreeSet<_> = (0..60).map(|seed| maze(25, 25, 3, seed).rows()).collect();
    assert_eq!(mazes.len(), 60);
    assert!(mazes.iter().all(|rows| rows[11..14].iter().all(|row| &row[11..14] == "...")));
    let walls: usize = mazes.iter().map(|rows| rows.concat().matches('#').count()).sum();
    assert_near(walls as f64 / 60.0 / 625.0, 0.328, 0.01);
}

#[test]
fn a_diagonal_needs_both_tiles_beside_it_open() {
    let grid = Grid::try_from(["...#.", ".#.#.", "...#."].map(String::from).to_vec()).unwrap();
    let length = |from: [i32; 2], to: [i32; 2]| Routes::to(&grid, to.into()).length_from(from.into());
    assert_eq!(length([0, 0], [2, 2]), Some(4.0));
    assert_eq!([length([0, 0], [4, 0]), length([1, 1], [0, 0]), length([0, 0], [9, 9])], [None; 3]);
    let open = maze(2, 2, 0, 0);
    assert_near(
        Routes::to(&open, Tile::new(1, 1)).length_from(Tile::new(0, 0)).unwrap(),
        2.0_f64.sqrt(),
        1e-9,
    );
}

#[test]
fn walls_rise_on_world_time_and_the_old_ones_sink() {
    let timeline = played(
        &(effect("a", "global", 0.5, "99s", "") + &fired(&["a"]) + &cues(&[(8.0, "command", "new_maze")])),
        60,
        10.0,
    );
    let heights = |seconds| {
        let world = timeline.at(seconds);
        let (walls, arena) = (world.walls(), &world.tuning().arena);
        (walls.risen(arena, world.world_time()), walls.remains(arena, world.world_time()))
    };
    assert_eq!(
        [heights(0.0), heights(3.0), heights(6.0), heights(8.0)],
        [(0.0, 0.0), (0.875, 0.0), (1.0, 0.0), (0.0, 1.0)]
    );
    assert_eq!(heights(10.0).1, 0.0);
    assert_ne!(timeline.at(7.0).walls().grid, timeline.at(8.0).walls().grid);
}

#[test]
fn walls_stand_in_five_heights_a_tenth_apart() {
    let tuning = tuning("arena.wall_height = 1", &[]);
    let tenths: BTreeSet<_> = Walls::heights(&tuning, &Grid::for_tuning(&tuning), 0)
        .iter()
        .map(|h| (h * 10.0).round() as i32)
        .collect();
    assert_eq!(tenths, BTreeSet::from([0, 10, 11, 12, 13, 14]));
}

#[test]
fn a_run_covers_the_same_ground_at_every_tick_rate() {
    for rate in RATES {
        let mut timeline = quiet("arena.clearing = 25\nplayer = { speed = 4, acceleration = 30 }", rate);
        timeline.act_at(0.5, [Act::Move(Stick::new(DVec2::X))]);
        timeline.idle_until(1.5);
        assert_near(timeline.last().player().position.x, 4.0 - 16.0 / 60.0, 1e-9);
    }
}

#[test]
fn no_wall_rises_on_a_tile_that_the_player_barely_overlaps() {
    let offset = 0.5 - 0.995 * Player::RADIUS;
    for seed in 0..20 {
        let launch = format!("launch = {{ offset = [{offset}, 0, 0], duration = 0 }}");
        let mut timeline = quiet(
            &format!(
                "seed = {seed}\narena.clearing = 0\nqte.q = {{ presses = 1, {launch} }}\n{}",
                cues(&[(0.0, "qte", "q"), (0.1, "tap", "interact")])
            ),
            30,
        );
        timeline.idle_until(0.5);
        for _ in 0..5 {
            timeline.record([Act::Command(GameCommand::NewMaze)]);
            assert!(!overlaps_a_wall(&timeline.last()), "seed {seed}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_player_is_never_in_a_wall_nor_trapped_by_a_new_maze(
        seed in 0..1000,
        scale in prop::sample::select(vec![1.0, 100.0]),
        moves in prop::collection::vec((-1.0..1.0, -1.0..1.0, any::<bool>()), 30),
    ) {
        let mut timeline = quiet(
            &format!("seed = {seed}\n{}{}", effect("a", "global", scale, "forever", ""), fired(&["a"])),
            30,
        );
        for (x, y, rebuild) in moves {
            timeline.record([Act::Move(Stick::new(DVec2::new(x, y)))]);
            (0..6).for_each(|_| timeline.record([]));
            prop_assert!(!overlaps_a_wall(&timeline.last()));
            timeline.record(rebuild.then_some(Act::Command(GameCommand::NewMaze)));
            prop_assert!(!overlaps_a_wall(&timeline.last()));
            prop_assert!(is_connected(&timeline.last().walls().grid));
        }
    }

    #[test]
    fn no_move_is_long_enough_to_cross_a_wall(x in 0.0..900.0, y in -900.0..900.0) {
        let grid = Grid::try_from(["..#..", "..#..", "..#.."].map(String::from).to_vec()).unwrap();
        let end = grid.slide(DVec2::new(-1.0, 0.0), DVec2::new(x, y), Player::RADIUS, |_| true);
        prop_assert!(end.x <= -0.5 - Player::RADIUS + 1e-9 && end.y.abs() <= 1.5);
    }
}

#[test]
fn a_move_of_any_length_ends_at_the_wall_within_a_bounded_number_of_hops() {
    let grid = Grid::try_from(["..#..", "..#..", "..#.."].map(String::from).to_vec()).unwrap();
    let mut hops = 0;
    let end = grid.slide(DVec2::new(-2.0, 0.0), DVec2::X * 1e9, Player::RADIUS, |_| {
        hops += 1;
        hops < 1_000_000
    });
    assert!(hops < 1_000_000 && (end.x + 0.5 + Player::RADIUS).abs() < 1e-9, "{hops} {end}");
}

#[test]
fn a_moving_ai_map_is_read_and_a_wrong_one_is_refused_by_line() {
    let map = "type octile\r\nheight 2\r\nWidth 3\r\nmap\r\n.G@\r\nTS.\r\n\r\n";
    assert_eq!(Grid::from_moving_ai(map).unwrap().rows(), ["..#", "#.."]);
    for (from, to, cause) in [
        ("TS.", "TS", "line 6"),
        ("height 2", "height 3", "2 rows"),
        ("Width 3", "width 5000", "1024"),
        ("type", "tipe", "line 1"),
    ] {
        assert!(Grid::from_moving_ai(&map.replace(from, to)).unwrap_err().contains(cause), "{to}");
    }
}
