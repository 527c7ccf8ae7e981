use timewright_sim::trace::Help;
use timewright_sim::tuning::differences;
use timewright_sim::world::Button;

use super::*;
use crate::{FindingKind, Knob, Outcomes, Players, Trial, findings, first_differing_event};

fn trial(qte: &str) -> Trial {
    let world = played(
        &format!("qte.trial = {{ {qte} }}\n{}{}", effect("slow", "global", 0.5, "99s", ""), fired(&["slow"])),
        120,
        0.5,
    )
    .last();
    Trial::new(&world, "trial".into(), world.tuning().qte["trial"].clone())
}

const ALIKE: Players = Players { reaction: 0.25, rate: 6.0, spread: 0.0, ..Players::TYPICAL };

#[test]
fn alike_players_pass_exactly_when_the_arithmetic_says_so() {
    assert_eq!(
        [17, 18].map(|presses| trial(&format!("presses = {presses}")).odds(&ALIKE).pass_rate),
        [1.0, 0.0]
    );
    // The running slow motion doubles a countdown on the world clock.
    assert_eq!(
        [35, 36].map(|presses| trial(&format!("presses = {presses}, clock = 'world', scale = 1"))
            .odds(&ALIKE)
            .pass_rate),
        [1.0, 0.0]
    );
    assert_eq!(
        ["2.7", "2.8"].map(|hold| trial(&format!("kind = 'hold', hold = {hold}")).odds(&ALIKE).pass_rate),
        [1.0, 0.0]
    );
}

#[test]
fn failures_are_split_by_cause() {
    assert_eq!(
        [trial("countdown = 0.2").odds(&ALIKE).late, trial("presses = 99").odds(&ALIKE).too_slow],
        [1.0, 1.0]
    );
    assert_near(
        trial("kind = 'sequence', countdown = 9").odds(&Players::TYPICAL).wrong_button,
        1.0 - 0.96 * 0.96 * 0.96,
        0.04,
    );
    let timed = trial("kind = 'timed', window = 0.12").odds(&Players::TYPICAL);
    for (share, one_deviation) in [(timed.pass_rate, 0.683), (timed.early, 0.159), (timed.late, 0.159)] {
        assert_near(share, one_deviation, 0.06);
    }
}

#[test]
fn players_are_fitted_to_a_playtest_and_a_target_is_reached_with_the_unlocked_values_only() {
    let trial = trial("presses = 12");
    let fitted = trial.fit(&Players::TYPICAL, 0.6);
    assert_near(trial.odds(&fitted).pass_rate, 0.6, 0.01);
    let [by_presses, by_countdown] =
        [Knob::Presses, Knob::Countdown].map(|knob| trial.solve(&fitted, 0.9, &[knob]).unwrap());
    assert!(
        by_presses.qte.presses < 12
            && by_presses.qte.countdown == trial.qte.countdown
            && by_presses.odds(&fitted).pass_rate >= 0.9
    );
    assert_eq!(by_countdown.qte.presses, 12);
    assert_near(by_countdown.odds(&fitted).pass_rate, 0.905, 0.006);
    assert!(trial.solve(&fitted, 0.9, &[]).is_none());
}

#[test]
fn each_finding_is_raised_by_its_fault_and_not_by_the_mended_tuning() {
    use FindingKind::*;
    let two = |low: &str| format!("effects.a = {{ layer = 'story', scale = 0.1, duration = 2 }}\n{low}\n");
    let strikes = |gap: f64| {
        (0..4)
            .map(|n| format!("[[cue]]\nat = {:?}\nstrike = [0, 0]\n", gap * f64::from(n)))
            .collect::<String>()
    };
    let cases = [
        (
            NeverWon,
            two("effects.b = { layer = 'story', priority = -1 }") + &fired(&["a", "b"]),
            "effects.b.duration=3",
        ),
        (AboveOneOnSlowest, effect("a", "action", 1.5, "1s", ""), "effects.a.layer=global"),
        (EndlessFreeze, effect("a", "global", 0.0, "1s", "clock = 'world'"), "effects.a.scale=0.1"),
        (StackedFreezes, cues(&[(0.0, "effect", "hit_heavy"), (0.1, "effect", "hit_heavy")]), "cue.1.at=0.2"),
        (
            QteSpeedsUp,
            two("qte.q = { presses = 1 }") + &cues(&[(0.0, "effect", "a"), (1.0, "qte", "q")]),
            "qte.q.scale=0.05",
        ),
        (DroppedPress, cues(&[(0.0, "tap", "heavy"), (0.1, "tap", "light")]), "player.input_buffer=1"),
        (ShorterThanAFrame, effect("a", "global", 0.5, "30ms", ""), "effects.a.duration=2f"),
        (QteTooHard, "qte.q = { presses = 25, hold_rate = 9 }".into(), "qte.q.presses=9"),
        (MashOnly, "qte.q = {}".into(), "qte.q.hold_rate=4"),
        (
            FastFlashing,
            effect("a", "global", 1.6, "9s", "") + &fired(&["a"]) + &strikes(9.0),
            "effects.a.scale=1.5",
        ),
        (FastFlashing, strikes(0.3), "cue.3.at=1"),
        (SecondsForFrames, "effects.hit_heavy.duration = 14".into(), "effects.hit_heavy.duration=14f"),
        (SecondsForFrames, "attacks.heavy.startup = 12".into(), "attacks.heavy.startup=12f"),
        (MisspeltName, "effects.hit_hevy.scale = 0".into(), "attacks.heavy.effect=hit_hevy"),
    ];
    for (kind, text, mend) in cases {
        let mut timeline = played(&text, 60, 4.0);
        let raised = |timeline: &Timeline| {
            let tuning = timeline.values().last().unwrap();
            findings(timeline.history(), &tuning)
                .into_iter()
                .chain(crate::estimated_flashing(timeline.history(), &tuning))
                .find(|found| found.kind == kind)
                .map(|found| found.key.find(&tuning.tree()).is_some())
        };
        assert_eq!(raised(&timeline), Some(true), "{kind:?} is raised, and names a real value");
        timeline.set_from_start(mend);
        assert_eq!(raised(&timeline), None, "{kind:?} after {mend}");
    }
}

#[test]
fn differences_ignore_units_and_list_entries_that_one_side_lacks() {
    let b = tuning("", &["effects.hit_heavy.duration=150ms", "player.speed=5", "effects.new={}"]);
    let found: Vec<_> = differences(&Tuning::default(), &b)
        .iter()
        .map(|found| (found.key.to_string(), found.is_one_sided))
        .collect();
    assert_eq!(found, [("effects.new".into(), true), ("player.speed".into(), false)]);
}

/// Two heavy blows on a dummy, pressed at 1 s and 3 s; the second press waits out a dodge.
fn two_blows() -> Timeline {
    let mut timeline = quiet(
        "arena.clearing = 25\ndummies.post.tile = [12, 13]\neffects.hit_heavy.scale = 0\ndodge.distance = 0\nretune.follow = false",
        60,
    );
    timeline.act_at(1.0, [Act::Down(Button::Heavy)]);
    timeline.act_at(3.0, [Act::Down(Button::Dodge), Act::Down(Button::Heavy)]);
    timeline.idle_until(5.0);
    timeline
}

#[test]
fn outcomes_count_frames_from_the_press_and_show_where_a_retune_first_differs() {
    let (a, mut b) = (two_blows(), two_blows());
    b.set_from_start("effects.hit_heavy.duration=15f");
    let [before, after] = [&a, &b].map(|side| Outcomes::of(side.history(), Tick(0)..side.history().end()));
    assert_eq!(
        (before.hits, before.damage_dealt, before.longest_freeze, after.longest_freeze),
        (2, 84.0, 0.15, 0.25)
    );
    assert_near(before.share_frozen, 0.3 / 5.0, 1e-9);
    assert_near(60.0 * before.attacks["heavy"].press_to_hit, 19.0 + 13.0 / 2.0, 1e-6);
    assert_near(60.0 * after.attacks["heavy"].press_to_control, 47.0 + 15.0 + 13.0 / 2.0, 1e-6);
    let differing = first_differing_event(a.history(), b.history())
        .unwrap()
        .map(|event| event.map(|event| (event.kind, event.real.frames())));
    assert_eq!(differing, [Some((EventKind::EffectEnd, 88)), Some((EventKind::EffectEnd, 94))]);
    assert!(first_differing_event(a.history(), a.history()).is_none());
}

#[test]
fn an_edit_at_a_moment_spares_what_came_before_and_marks_where_the_inputs_stop_fitting() {
    let mut timeline = two_blows();
    let (from, checksum) = (timeline.at(2.0).player().stamp, timeline.history().last_world().checksum());
    for (setting, hits, misfit) in
        [("effects.hit_heavy.duration=40f", 2, None), ("dodge.distance=6", 1, Some(Tick(212)))]
    {
        timeline.retune(timeline.values().edited_at(from, &[edit(setting)]).unwrap());
        assert_eq!(timeline.history().end(), Tick(119), "only what follows the moment is played again");
        timeline.catch_up(Tick(u32::MAX));
        assert_eq!(
            (timeline.times_of(EventKind::Hit).len(), timeline.misfit().map(|misfit| misfit.0)),
            (hits, misfit)
        );
    }
    let back = ["effects.hit_heavy.duration=9f", "dodge.distance=0"].map(edit);
    timeline.retune(timeline.values().edited_at(from, &back).unwrap());
    timeline.catch_up(Tick(u32::MAX));
    assert_eq!(timeline.history().last_world().checksum(), checksum);
}

#[test]
fn holding_stands_in_for_mashing_where_a_qte_allows_it() {
    let timeline = played(
        &("qte.q = { presses = 5, hold_rate = 4 }\n".to_owned()
            + &cues(&[(0.0, "qte", "q"), (1.0, "down", "interact")])),
        60,
        3.0,
    );
    assert_eq!(timeline.times_of(EventKind::QteSuccess), [2.0]);
}

#[test]
fn what_a_cue_asks_for_in_vain_is_an_event_and_a_finding_with_its_cause() {
    let script = cues(&[
        (0.5, "qte", "grab"),
        (1.0, "qte", "finisher"),
        (1.1, "tap", "heavy"),
        (3.0, "release", "bullet_time"),
        (3.5, "effect", "hit_shot"),
        (4.0, "command", "resume"),
    ]);
    let mut timeline = played(&format!("effects.hit_shot.enabled = false\n{script}"), 120, 5.0);
    for at in [5.5, 6.0] {
        timeline.act_at(at, [Act::Down(timewright_sim::world::Button::BulletTime)]);
    }
    let ignored = ["finisher", "heavy", "bullet_time", "hit_shot", "resume", "bullet_time"];
    assert_eq!(timeline.names_of(EventKind::Ignored), ignored);
    let mut found = findings(timeline.history(), timeline.values().first());
    found.retain(|finding| finding.kind == FindingKind::IgnoredCue);
    let keys: Vec<_> = found.iter().map(|finding| finding.key.to_string()).collect();
    assert_eq!(keys, ["cue.1.at", "cue.2.at", "cue.3.at", "cue.4.at", "cue.5.at"]);
    assert_eq!(found[0].message, "A cue asks for finisher, and nothing happens: another QTE is open.");
}

#[test]
fn a_condition_that_its_event_cannot_meet_is_found() {
    for (on, when, is_found) in [
        ("evade", "victim = 'brute'", true),
        ("death", "damage_above = 1", true),
        ("death", "last_kill = true", false),
    ] {
        let timeline = quiet(&format!("feedback.mine = {{ on = '{on}', when = {{ {when} }} }}"), 120);
        let found = findings(timeline.history(), timeline.last().tuning());
        assert_eq!(found.iter().any(|found| found.kind == FindingKind::NeverMet), is_found, "{on} {when}");
    }
}

#[test]
fn outcomes_count_what_following_cost() {
    let mut timeline = quiet("arena.clearing = 25\ndummies.post.tile = [12, 14]", 120);
    timeline.act_at(0.5, [Act::Down(Button::Heavy), Act::Up(Button::Heavy)]);
    timeline.idle_until(2.0);
    timeline.set_from_start("dummies.post.tile=[16, 12]");
    let Help::Followed { closed_in, .. } = timeline.history().assists()[0].help else { panic!() };
    let cost = Outcomes::of(timeline.history(), Tick(0)..timeline.history().end()).following;
    assert_eq!((cost.swings_helped, cost.closed_in), (1, closed_in));
}
