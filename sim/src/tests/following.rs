//! Following: swings keep to their victims through edits that change the fight, and it says how.

use super::*;
use crate::take::{Repair, Take};
use crate::trace::{Help, Miss};
use crate::world::Button;

pub(super) fn swings_landed(timeline: &Timeline) -> usize {
    let events = timeline.history().events().iter().filter(|event| event.name != Some("shot".into()));
    let kinds: Vec<_> = events
        .map(|event| event.kind)
        .filter(|kind| matches!(kind, EventKind::Swing | EventKind::Hit))
        .collect();
    kinds.windows(2).filter(|pair| *pair == [EventKind::Swing, EventKind::Hit]).count()
}

fn fight(seed: i64) -> Timeline {
    let mut timeline = Timeline::new(tuning("", &[&format!("seed={seed}")]));
    timeline.pilot_until(20.0);
    timeline
}

fn helps(timeline: &Timeline) -> Vec<Help> {
    timeline.history().assists().iter().map(|assist| assist.help).collect()
}

#[test]
fn nearly_as_many_swings_land_after_an_edit_of_the_fight() {
    let fights: Vec<_> = (20..44).map(fight).collect();
    let share = |settings: &[&str]| {
        let replayed = |fight: &Timeline| {
            let mut timeline = fight.clone();
            settings.iter().for_each(|setting| timeline.set_from_start(setting));
            swings_landed(&timeline)
        };
        fights.iter().map(replayed).sum::<usize>() as f64
            / fights.iter().map(swings_landed).sum::<usize>() as f64
    };
    let settings = [
        "attacks.heavy.startup=40f",
        "attacks.light.startup=12f",
        "attacks.light.knockback=1.5",
        "attacks.heavy.knockback=4",
        "player.speed=3",
        "player.speed=6",
    ];
    let shares = settings.map(|setting| share(&[setting]));
    assert!(shares.iter().all(|&share| share >= 0.95), "{shares:?}");
    assert!(share(&["retune.follow=false", settings[0]]) < 0.9, "the literal replay does lose them");
}

#[test]
fn with_no_edit_or_an_edit_of_time_it_does_nothing() {
    let recorded = fight(3);
    let mut timeline = Timeline::open(recorded.to_take());
    timeline.catch_up(Tick(u32::MAX));
    assert!(timeline.last() == recorded.last());
    timeline.set_from_start("effects.hit_light.duration=20f");
    assert_eq!(helps(&timeline), []);
}

/// A heavy hit on a dummy two tiles off, and then a dodge.
fn one_swing(more: &str) -> Timeline {
    let mut timeline = quiet(&format!("arena.clearing = 25\ndummies.post.tile = [12, 14]\n{more}"), 120);
    timeline.act_at(0.5, [Act::Down(Button::Heavy), Act::Up(Button::Heavy)]);
    timeline.act_at(1.3, [Act::Down(Button::Dodge), Act::Up(Button::Dodge)]);
    timeline.idle_until(2.0);
    timeline
}

#[test]
fn it_closes_in_by_walking() {
    let mut timeline = one_swing("");
    timeline.set_from_start("dummies.post.tile=[16, 12]");
    let [Help::Followed { waited, closed_in, turned, instead: None }] = helps(&timeline)[..] else {
        panic!("{:?}", helps(&timeline))
    };
    assert!(
        (1.2..1.9).contains(&closed_in) && waited.seconds() > closed_in / 4.2 && turned < 1.0,
        "{closed_in}"
    );
    assert_eq!((swings_landed(&timeline), timeline.times_of(EventKind::Dodge).len()), (1, 1));
    timeline.set_from_start("retune.follow=false");
    assert_eq!((swings_landed(&timeline), helps(&timeline)), (0, vec![]));
}

#[test]
fn a_longer_start_up_delays_the_dodge_that_would_cancel_it_and_the_recordings_moments() {
    let mut timeline = one_swing("");
    let dodge = timeline.at(1.3).player().stamp;
    timeline.set_from_start("attacks.heavy.startup=79f");
    assert_near(timeline.times_of(EventKind::Dodge)[0], 2.3, 0.02);
    assert_near(timeline.tick_rate().time_of(timeline.history().tick_of_moment(dodge)).seconds(), 2.3, 0.02);
    assert_eq!(swings_landed(&timeline), 1);
}

#[test]
fn a_swing_that_cannot_land_says_why() {
    let miss = |mut timeline: Timeline, settings: &[&str]| {
        settings.iter().for_each(|setting| timeline.set_from_start(setting));
        helps(&timeline)
            .into_iter()
            .find_map(|help| if let Help::Missed(miss) = help { Some(miss) } else { None })
    };
    let Some(Miss::OutOfReach(by)) = miss(one_swing(""), &["player.speed=0", "dummies.post.tile=[12, 16]"])
    else {
        panic!()
    };
    assert_near(by, 4.0 - 0.3 - 1.45 - 0.7, 1e-9);
    let strike = "cue=[{ at = '0.6s', strike = [12, 12] }]";
    let struck = ["attacks.heavy.startup=30f", "lightning.warning=0", strike];
    assert_eq!(miss(one_swing(""), &struck), Some(Miss::Interrupted));
    assert_eq!(miss(fight(1), &["attacks.light.damage=999"]), Some(Miss::VictimDead));
}

#[test]
fn zombies_hold_back_blows_that_the_recording_lacks_and_playing_on_keeps_all_of_it() {
    let hurts = |timeline: &Timeline| {
        timeline.names_of(EventKind::Hurt).iter().filter(|&&name| name != "lightning").count()
    };
    let recorded = fight(2);
    let mut timeline = recorded.clone();
    timeline.set_from_start("zombies.kinds.walker.windup=4f");
    assert!(helps(&timeline).contains(&Help::HeldBack) && hurts(&timeline) <= hurts(&recorded) + 1);

    timeline.pilot_until(30.0);
    let mut opened = Timeline::open(Take::from_bytes(&timeline.to_take().to_bytes().unwrap()).unwrap());
    opened.catch_up(Tick(u32::MAX));
    assert_eq!(opened.first_difference(), None);
    assert!(opened.at(12.5) == timeline.at(12.5) && opened.last() == timeline.last());
}

#[test]
fn an_edit_waits_for_its_moment_in_a_replay_that_has_fallen_behind() {
    let mut delayed = fight(3);
    delayed.set_from_start("attacks.heavy.startup=50f");
    let history = delayed.history();
    assert!(history.last_world().stamp().clock() > history.last_moment().clock() + Flicks::SECOND);
    for tick in (600..history.end().0).step_by(173).map(Tick) {
        let moment = history.moment_at(tick);
        let start = history.tick_of_moment(moment);
        for setting in ["effects.hit_heavy.duration=20f", "look.rain=0"] {
            let mut timeline = delayed.clone();
            timeline.retune(delayed.values().edited_at(moment, &[edit(setting)]).unwrap());
            let mut reopened = Timeline::open(timeline.to_take());
            for timeline in [&mut timeline, &mut reopened] {
                timeline.catch_up(Tick(u32::MAX));
                let made: Vec<_> = timeline.history().edits_from(Tick(0)).map(|made| made.0).collect();
                assert!(
                    made.len() == 1 && made[0].0.abs_diff(start.0) <= 1,
                    "{setting}: {made:?} for {start:?}"
                );
            }
            assert!(timeline.last() == reopened.last());
        }
    }
}

#[test]
fn a_later_qte_does_not_stand_in_for_one_that_was_lost() {
    let mut timeline = Timeline::new(tuning(preset("demo"), &[]));
    timeline.pilot_until(36.0);
    let wins = |timeline: &Timeline| -> Vec<_> {
        let events = timeline.history().events().iter();
        events.filter(|event| event.kind == EventKind::QteSuccess).map(|event| event.real.seconds()).collect()
    };
    let recorded = wins(&timeline);
    timeline.set_from_start("attacks.heavy.startup=28f");
    let replayed = wins(&timeline);
    assert!(
        replayed.len() == 3 && replayed[2] > recorded[3],
        "only the third is lost: {recorded:?}, {replayed:?}"
    );
    let (tick, kind) = timeline.misfit().unwrap();
    assert_eq!(kind, EventKind::QteSuccess);
    assert_near(timeline.tick_rate().time_of(tick).seconds(), recorded[2], 3.0);
}

/// A QTE that is won by four taps 0.2 s apart or by a hold, in slow motion, and then a dodge.
fn won_qte(qte: &str) -> Timeline {
    let text = format!("qte.lift = {{ button = 'interact', countdown = '3s', scale = 0.2, {qte} }}");
    let mut timeline = quiet(&text, 120);
    timeline.act_at(0.5, [Act::StartQte("lift".into())]);
    if qte.contains("'hold'") {
        timeline.act_at(0.8, [Act::Down(Button::Interact)]);
        timeline.act_at(1.45, [Act::Up(Button::Interact)]);
    } else {
        for at in [0.8, 1.0, 1.2, 1.4] {
            timeline.act_at(at, [Act::Down(Button::Interact)]);
            timeline.act_at(at + 0.05, [Act::Up(Button::Interact)]);
        }
    }
    timeline.act_at(1.9, [Act::Down(Button::Dodge), Act::Up(Button::Dodge)]);
    timeline.idle_until(2.5);
    assert_near(timeline.times_of(EventKind::QteSuccess)[0], 1.4, 0.01);
    timeline
}

#[test]
fn a_harder_qte_goes_on_at_the_recorded_pace_and_later_inputs_wait_for_it() {
    for (qte, harder, presses) in [
        ("kind = 'mash', presses = 4", "presses=7", 3),
        ("kind = 'mash', presses = 4, hold_rate = 4", "presses=7", 3),
        ("kind = 'hold', hold = '0.6s'", "hold=1.2s", 0),
        (
            "kind = 'sequence', sequence = ['interact', 'interact', 'interact', 'interact']",
            "sequence=['interact', 'interact', 'interact', 'interact', 'light', 'heavy', 'light']",
            3,
        ),
    ] {
        let mut timeline = won_qte(qte);
        let recorded = timeline.history().events().to_vec();
        timeline.set_from_start("player.health=50");
        assert_eq!((timeline.history().events().len(), helps(&timeline)), (recorded.len(), vec![]), "{qte}");
        timeline.set_from_start(&format!("qte.lift.{harder}"));
        assert_eq!(helps(&timeline), [Help::Continued { presses, is_won: true }], "{qte}");
        assert_near(timeline.times_of(EventKind::QteSuccess)[0], 2.0, 0.02);
        assert_near(timeline.times_of(EventKind::Dodge)[0], 2.5, 0.03);
        assert_eq!(timeline.misfit(), None);
        let opened = Take::from_bytes(&timeline.to_take().to_bytes().unwrap()).unwrap();
        let mut opened = Timeline::open(opened);
        opened.catch_up(Tick(u32::MAX));
        assert_eq!(opened.history().events(), timeline.history().events());
        // As a take from before this help replays.
        timeline.set_from_start("retune.follow_qtes=false");
        assert_eq!((timeline.times_of(EventKind::QteSuccess), helps(&timeline)), (vec![], vec![]), "{qte}");
    }
}

#[test]
fn a_press_that_was_deleted_by_hand_is_not_made_up_for() {
    let mut timeline = won_qte("kind = 'mash', presses = 4");
    let press = timeline.placed_inputs(Tick(0)..timeline.history().end())[1].id;
    timeline.set_inputs(timeline.inputs().repaired(&Repair::Delete(vec![press])).0);
    timeline.catch_up(Tick(u32::MAX));
    assert_eq!((timeline.times_of(EventKind::QteSuccess), helps(&timeline)), (vec![], vec![]));
}

#[test]
fn a_qte_that_the_recorded_pace_cannot_win_is_lost() {
    let mut timeline = won_qte("kind = 'mash', presses = 4");
    timeline.set_from_start("qte.lift.presses=30");
    assert_eq!(helps(&timeline), [Help::Continued { presses: 10, is_won: false }]);
    assert_eq!(timeline.misfit().map(|misfit| misfit.1), Some(EventKind::QteSuccess));
}
