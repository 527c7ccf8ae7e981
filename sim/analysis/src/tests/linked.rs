//! A linked game's reports, recorded and arbitrated again.

use proptest::prelude::*;
use timewright_sim::take::{Content, Feed, GameFrame, Overflow, Take};
use timewright_sim::trace::Capture;
use timewright_sim::world::{Happening, Report, Sizing};

use super::*;
use crate::{FindingKind, Outcome, Outcomes, findings};

const EFFECTS: &str = "effects.slow = { layer = 'story', scale = 0.5, duration = 1 }\n\
    effects.stop = { layer = 'action', scale = 0.1, duration = 0.2 }\ncue = [{ at = 0.1, effect = 'slow' }]";

struct Game {
    timeline: Timeline,
    feed: Feed,
}

impl Game {
    fn new() -> Self {
        let own = Timeline::new(Tuning::from_toml(EFFECTS).unwrap());
        let mut timeline = Timeline::for_a_game(own.values()).unwrap();
        Self { feed: Feed::new(&mut timeline, "Probe"), timeline }
    }

    fn at(&mut self, seconds: f64) -> &mut Self {
        while !self.feed.reach(&mut self.timeline, Flicks::from_seconds(seconds)).unwrap() {}
        self
    }

    fn say(&mut self, report: Report) {
        self.feed.report(&self.timeline, report).unwrap();
    }

    fn frame(&mut self, frame: GameFrame) {
        self.feed.frame(&mut self.timeline, frame).unwrap();
    }

    fn leave(mut self) -> Timeline {
        self.feed.finish(&mut self.timeline);
        self.timeline
    }
}

fn fire(name: &str) -> Report {
    Report::Fire(name.into(), Sizing::default())
}

fn retuned(timeline: &Timeline, setting: &str) -> Timeline {
    let mut timeline = Timeline::open(Take::from_bytes(&timeline.to_take().to_bytes().unwrap()).unwrap());
    timeline.retune(timeline.values().edited_from_start(&[edit(setting)]).unwrap());
    timeline.catch_up(Tick(u32::MAX));
    timeline
}

fn world_time(timeline: &Timeline) -> f64 {
    (1e6 * timeline.history().last_world().world_time().seconds()).round() / 1e6
}

#[test]
fn requests_stay_at_their_real_times_inside_ticks_under_other_values_and_no_cue_or_zombie_joins_in() {
    let mut game = Game::new();
    game.at(0.503).say(fire("slow"));
    game.at(1.001).say(Report::Fire(
        "stop".into(),
        Sizing { resistance: Some(2.0), length: Some(0.5), ..Sizing::default() },
    ));
    game.say(Report::Event("stomp".into(), Happening { name: Some("boss".into()), ..Happening::default() }));
    game.at(0.9).say(fire("unheard_of"));
    game.at(3.0);
    let timeline = game.leave();
    // Half of a second is lost to the one, and 95% of a twentieth to the other.
    assert_eq!(
        [&timeline, &retuned(&timeline, "effects.slow.scale=0.25")].map(world_time),
        [2.4525, 2.22625]
    );
    let words: Vec<_> = timeline
        .history()
        .events()
        .iter()
        .map(|event| (event.word(), (1e3 * event.real.seconds()).round()))
        .collect();
    let starts = [("effect_start", 503.0), ("effect_start", 1001.0), ("stomp", 1001.0), ("ignored", 1001.0)];
    assert_eq!(words, [&starts[..], &[("effect_end", 1101.0), ("effect_end", 1503.0)]].concat());
    let follows = |words: &str| {
        words.parse::<timewright_sim::tuning::Trigger>().unwrap().matches(&timeline.history().events()[2])
    };
    assert_eq!(
        ["game", "game stomp", "game stomp boss", "game boss", "hit"].map(follows),
        [true, true, true, false, false]
    );
}

#[test]
fn a_game_that_comes_back_goes_on_from_the_end_with_nothing_left_running() {
    let mut game = Game::new();
    game.say(Report::Paused(true));
    game.at(2.0).say(fire("slow"));
    let mut timeline = game.leave();
    let mut game = Game { feed: Feed::new(&mut timeline, "Probe"), timeline };
    game.at(1.0);
    let timeline = game.leave();
    assert_eq!((timeline.history().end_time().seconds(), world_time(&timeline)), (3.0, 1.0));
}

#[test]
fn a_scale_that_the_requests_do_not_give_is_found_but_a_frame_of_lag_is_not() {
    let gaps = |obeys: bool| {
        let mut game = Game::new();
        for frame in 0..120 {
            game.at(f64::from(frame) / 60.0);
            if frame == 30 {
                game.say(fire("slow"));
            }
            game.frame(GameFrame {
                scale: Some(if obeys && (31..91).contains(&frame) { 0.5 } else { 1.0 }),
                ..Default::default()
            });
        }
        let timeline = game.leave();
        findings(timeline.history(), timeline.values().first())
            .into_iter()
            .filter(|own| own.kind == FindingKind::ScaleGap)
            .count()
    };
    assert_eq!([gaps(true), gaps(false)], [0, 1]);
}

#[test]
fn a_flood_is_cut_off_and_old_pictures_thin_out() {
    let mut game = Game::new();
    let refusals = (0..1000).filter_map(|_| game.feed.report(&game.timeline, fire("stop")).err());
    assert_eq!(refusals.collect::<Vec<_>>(), [Overflow::Tick; 1000 - Feed::MOST_IN_A_TICK]);
    assert_eq!(game.feed.reach(&mut game.timeline, Flicks::from_seconds(1e9)), Err(Overflow::Time));
    let picture = Content::new(vec![1; 1 << 20]);
    for frame in 0..600 {
        game.at(f64::from(frame) / 60.0)
            .frame(GameFrame { picture: Some(picture.clone()), ..Default::default() });
    }
    let timeline = game.leave();
    let capture = timeline.history().capture().unwrap();
    assert!((128 << 20..=Capture::MOST_PICTURE_BYTES).contains(&capture.picture_bytes()));
    let kept = retuned(&timeline, "seed=1");
    assert_eq!(kept.history().capture().unwrap().picture_at(Tick(3)).unwrap().bytes(), picture.bytes());
}

#[test]
fn the_games_own_values_are_saved_beside_comments_and_an_edit_of_one_replays_nothing() {
    let text = "[game]\n# High.\njump = 4 # tiles\ngone = 1\n";
    let tuning = Tuning::from_toml("game.Jump = 4")
        .unwrap()
        .edited(&[edit("game.jump=6.5"), edit("game.coyote=0.1")])
        .unwrap()
        .0;
    assert_eq!(
        tuning.to_toml("game.Jump = 4 # tiles\n").unwrap(),
        "game.Jump = 6.5 # tiles\ngame.coyote = 0.1\n"
    );
    assert!(!Tuning::default().to_toml(text).unwrap().contains("gone"));
    assert!(Tuning::from_toml("game.jump = 'high'").unwrap_err().to_string().contains("game.jump"));
    let mut game = Game::new();
    game.at(1.0);
    let mut timeline = game.leave();
    timeline.retune(timeline.values().edited_from_start(&[edit("game.jump=3")]).unwrap());
    assert!(timeline.is_caught_up() && timeline.history().last_world().tuning().game["jump"] == 3.0);
}

/// Of a game that reports these events, a tenth of a second apart.
fn outcomes_of(events: &[(&str, &str)]) -> (Timeline, Outcomes) {
    let mut game = Game::new();
    for ((word, fields), nth) in events.iter().zip(1..) {
        let happening = serde_json::from_str(&format!("{{ {} }}", fields.replace('\'', "\""))).unwrap();
        game.at(0.1 * f64::from(nth)).say(Report::Event((*word).into(), happening));
    }
    let timeline = game.leave();
    let outcomes = Outcomes::of(timeline.history(), Tick(0)..timeline.history().end());
    (timeline, outcomes)
}

#[test]
fn a_games_hits_damage_and_qtes_are_counted_whether_or_not_it_numbers_its_actors() {
    let (_, outcomes) = outcomes_of(&[
        ("attack", "'name': 'heavy', 'damage': 3"),
        ("hit", "'name': 'heavy', 'damage': 40, 'victim': 1"),
        ("hit", "'damage': 2"),
        ("hit", "'damage': 1, 'victim': 0"),
        ("hit", "'damage': 100, 'attacker': 1, 'victim': 0"),
        ("hurt", "'damage': 20, 'attacker': 1, 'victim': 0"),
        ("hurt", "'damage': 3"),
        ("hurt", "'damage': 40, 'victim': 1"),
        ("qte_success", ""),
        ("qte_success", "'victim': 1"),
        ("qte_fail", ""),
    ]);
    assert_eq!((outcomes.hits, outcomes.damage_dealt, outcomes.damage_taken), (3, 43.0, 123.0));
    assert_eq!((outcomes.qte_successes, outcomes.qte_failures), (2, 1));
    assert!(outcomes.attacks.is_empty() && outcomes.unreported == [Outcome::Kills]);
}

#[test]
fn a_kill_counts_once_as_a_blow_as_a_death_or_as_both_and_the_players_death_is_none() {
    let [blow, death] = [("hit", "'kill': true, 'victim': 1"), ("death", "'victim': 1")];
    let [any_blow, any_death] = [("hit", "'last_kill': true"), ("death", "'name': 'walker'")];
    for (events, kills) in [
        (&[blow][..], 1),
        (&[death], 1),
        (&[blow, death], 1),
        (&[death, blow], 1),
        (&[blow, death, blow, death], 2),
        (&[blow, ("death", "'victim': 2")], 2),
        (&[blow, any_death], 1),
        (&[any_blow, death, any_death], 2),
        (&[any_blow, any_blow, any_death], 2),
        (
            &[
                ("hurt", "'kill': true"),
                ("death", "'name': 'player'"),
                ("death", "'victim': 0"),
                ("death", ""),
            ],
            0,
        ),
    ] {
        assert_eq!(outcomes_of(events).1.kills, kills, "{events:?}");
    }
}

#[test]
fn what_a_game_never_reports_is_unknown_but_a_quiet_stretch_is_a_true_0() {
    use Outcome::*;
    let (timeline, whole) = outcomes_of(&[("jump", ""), ("hit", "'victim': 1")]);
    assert_eq!(whole.unreported, [Kills, DamageDealt, DamageTaken, QteSuccesses, QteFailures]);
    let before = Outcomes::of(timeline.history(), Tick(0)..Tick(1));
    assert_eq!((before.hits, before.unreported), (0, whole.unreported));
    assert_eq!(Outcomes::of(played("", 60, 0.1).history(), Tick(0)..Tick(6)).unreported, []);
}

fn any_report() -> impl Strategy<Value = Report> {
    let name = || {
        prop::sample::select(&["slow", "stop", "grab", "heavy", "nothing"][..])
            .prop_map(timewright_sim::tuning::Name::from)
    };
    let number = || prop::option::of(prop::sample::select(&[0.0, -1.0, 0.5, 3.0, 1e300][..]));
    prop_oneof![
        4 => (name(), number(), number(), number(), number(), 0..3_u32).prop_map(|(name, length, depth, resistance, most, victim)| {
            Report::Fire(name, Sizing { length, depth, resistance, most, victim, attacker: 0 })
        }),
        1 => name().prop_map(Report::Release),
        1 => prop::option::of(name()).prop_map(Report::SlowMotion),
        1 => any::<bool>().prop_map(Report::Paused),
        4 => (prop::sample::select(EventKind::WORDS), prop::option::of(name()), number()).prop_map(|(word, name, damage)| {
            Report::Event(word.into(), Happening { name, victim: Some(7), damage: damage.unwrap_or(0.0), ..Happening::default() })
        }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_a_game_says_seeking_and_reopening_give_what_was_recorded(said in prop::collection::vec((0..90_u32, any_report()), 0..60)) {
        let mut game = Game::new();
        let mut now = 0.0;
        let mut seen = Vec::new();
        for (pause, report) in said {
            now += f64::from(pause) / 997.0;
            game.at(now).say(report);
            seen.push(game.timeline.history().last_world().clone());
        }
        let timeline = game.leave();
        let mut reopened = Timeline::open(Take::from_bytes(&timeline.to_take().to_bytes().unwrap()).unwrap());
        reopened.catch_up(Tick(u32::MAX));
        prop_assert_eq!(reopened.history().events(), timeline.history().events());
        for world in seen {
            prop_assert_eq!(reopened.history().world_at(world.tick()).checksum(), world.checksum());
        }
        findings(timeline.history(), timeline.values().first());
        Outcomes::of(timeline.history(), Tick(0)..timeline.history().end());
    }
}

#[test]
fn findings_and_outcomes_need_no_fight() {
    let mut game = Game::new();
    game.at(0.5).say(Report::Fire(
        "slow".into(),
        Sizing { length: Some(0.5), depth: Some(2.0), ..Sizing::default() },
    ));
    game.at(2.0);
    let timeline = game.leave();
    let outcomes = Outcomes::of(timeline.history(), Tick(0)..timeline.tick(2.0));
    assert_eq!((outcomes.length, outcomes.share_frozen, outcomes.longest_freeze), (2.0, 0.25, 0.5));
    let found = findings(timeline.history(), &tuning(EFFECTS, &["qte.grab.presses=99"]));
    assert_eq!(Vec::from_iter(found.iter().map(|finding| finding.kind)), [FindingKind::QteTooHard]);
}
