//! Stacks of feedback, and the triggers that they share with cues.

use super::*;
use crate::feedback::{Feedback, TrackKind};
use crate::take::Take;

const ONE_HIT: &str = "
arena = { width = 5, height = 5, clearing = 5 }
dummies.sack = { tile = [2, 3], resistance = 2 }
attacks.heavy = { reach = 2, arc = 360, lunge = 0 }
effects.slow = { scale = 0.5, duration = '20f', layer = 'story' }
cue = [{ at = '0.5s', tap = 'heavy' }]
";

fn with_tracks(tracks: &str) -> Timeline {
    played(&format!("{ONE_HIT}[feedback.mine]\non = 'hit heavy'\ntracks = [{tracks}]"), 120, 3.0)
}

/// The values of the stacks' tracks, this long after the hit.
fn values(timeline: &Timeline, after: f64) -> Vec<f64> {
    let world = timeline.at(timeline.times_of(EventKind::Hit)[0] + after + 1e-6);
    let playing = Feedback::at(&world, timeline.history().events()).playing();
    playing.iter().filter(|firing| firing.source.is_some()).map(|firing| firing.value()).collect()
}

#[test]
fn a_track_follows_its_offset_envelope_and_clock() {
    let drawn = "envelope = [{ time = 0, value = 0 }, { time = 0.5, value = 1 }, { time = 1, value = 0 }]";
    for (track, after, expected) in [
        ("at = '0.2s', ease = 'OutQuad'", 0.1, None),
        ("at = '0.2s', ease = 'OutQuad'", 0.7, Some(0.25)),
        ("at = '0.2s', ease = 'OutQuad'", 1.25, None),
        ("rise = '0.2s', hold = '0.3s'", 0.1, Some(0.75)),
        ("rise = '0.2s', hold = '0.3s'", 0.4, Some(1.0)),
        ("rise = '0.2s', hold = '0.3s'", 0.75, Some(0.5)),
        ("rise = '2s', hold = '2s'", 0.25, Some(0.75)),
        (drawn, 0.5, Some(1.0)),
        // The hit-stop of 9 f at 0.025× lets almost no world time pass.
        ("clock = 'world'", 0.65, Some(0.496)),
        ("follows = { from = 0, to = 84, least = 0, most = 1 }", 0.0, Some(0.5)),
        ("follows = { by = 'flesh', scales = 'length', to = 2, most = 2 }", 1.0, Some(0.5)),
        ("mute = true", 0.1, None),
    ] {
        let got = values(&with_tracks(&format!("{{ kind = 'zoom', duration = '1s', {track} }}")), after);
        assert_eq!(got.len(), usize::from(expected.is_some()), "{track} at {after}");
        got.iter().zip(expected).for_each(|(&got, expected)| assert_near(got, expected, 0.01));
    }
}

#[test]
fn a_solo_silences_the_other_tracks_and_leaves_the_fight_alone() {
    let tracks =
        "{ kind = 'zoom', amount = 0.3, solo = true }, { kind = 'roll' }, { kind = 'time', effect = 'slow' }";
    let timeline = with_tracks(tracks);
    let world = timeline.at(timeline.times_of(EventKind::Hit)[0] + 0.05);
    let playing = Feedback::at(&world, timeline.history().events()).playing();
    assert_eq!(
        playing.iter().map(|firing| firing.kind()).collect::<Vec<_>>(),
        [TrackKind::Zoom, TrackKind::Time]
    );
    assert_eq!(timeline.names_of(EventKind::EffectStart), ["hit_heavy", "slow"]);
}

#[test]
fn only_an_edit_of_a_time_track_replays() {
    let mut timeline = with_tracks("{ kind = 'zoom' }, { kind = 'time', effect = 'slow', at = '1s' }");
    let end = timeline.history().end();
    let mut replays = |setting: &str| {
        timeline.retune(timeline.values().edited_from_start(&[edit(setting)]).unwrap());
        let has_replayed = timeline.history().end() < end.previous().previous();
        timeline.catch_up(Tick(u32::MAX));
        let mut afresh = Timeline::open(timeline.to_take());
        afresh.catch_up(Tick(u32::MAX));
        assert!(afresh.at(1.5) == timeline.at(1.5) && afresh.last() == timeline.last(), "{setting}");
        has_replayed
    };
    for setting in [
        "feedback.mine.tracks.0.amount=0.5",
        "feedback.other={ on = 'swing', when = { chance = 0.5 }, tracks = [{ kind = 'dust', solo = true }] }",
        "feedback.mine.tracks=[{ kind = 'time', effect = 'slow', at = '1s' }]",
    ] {
        assert!(!replays(setting), "{setting}");
    }
    assert!(replays("feedback.mine.tracks.0.at=0.5s") && replays("feedback.other.like=mine"));
}

#[test]
fn a_time_track_can_stop_each_victim_alone_for_as_long_as_the_damage_says() {
    let text = format!(
        "{ONE_HIT}dummies.other.tile = [3, 2]\neffects.hit_heavy.enabled = false\n\
         effects.stop = {{ scale = 0, duration = '10f', reach = 'victim' }}\n\
         feedback.mine.tracks = [{{ kind = 'time', effect = 'stop', follows = {{ scales = 'length', to = 42, most = 3 }} }}]"
    );
    let world = played(&text, 120, 3.0).last();
    assert_near(world.player().stamp.clock().seconds(), 3.0, 1e-9);
    assert_eq!(world.enemies().iter().map(|enemy| enemy.clock.frames()).collect::<Vec<_>>(), [150, 150]);
}

#[test]
fn a_moves_weight_scales_its_hit_stop_and_its_whole_stack() {
    let mut timeline =
        with_tracks("{ kind = 'zoom', amount = 0.2, hold = '12f' }, { kind = 'time', effect = 'slow' }");
    timeline.set_from_start("attacks.heavy.weight=2");
    let hit = timeline.times_of(EventKind::Hit)[0];
    let ends: Vec<_> =
        timeline.times_of(EventKind::EffectEnd).iter().map(|end| (60.0 * (end - hit)).round()).collect();
    assert_eq!((ends, values(&timeline, 0.1)[0]), (vec![18.0, 40.0], 0.4));
}

/// The events that start the picture's tracks, and when the fight fired the marker effect.
fn started(on: &str, when: &str) -> (Timeline, Vec<crate::world::Event>) {
    let text = format!(
        "zombies.stragglers = 0\neffects.mark = {{ scale = 1, duration = '1f' }}\n\
         feedback.mine = {{ on = '{on}', when = {{ {when} }}, tracks = [{{ kind = 'ring' }}, {{ kind = 'time', effect = 'mark' }}] }}"
    );
    let mut timeline = Timeline::new(tuning(&text, &[]));
    timeline.pilot_until(70.0);
    let history = timeline.history();
    let feedback = Feedback::at(history.last_world(), history.events());
    let starts = |&index: &usize| feedback.started_by(index).any(|firing| firing.source.is_some());
    let events: Vec<_> =
        (0..history.events().len()).filter(starts).map(|index| history.events()[index].clone()).collect();
    let mut moments: Vec<_> = events.iter().map(|event| event.real).collect();
    moments.dedup();
    let fired = timeline.names_of(EventKind::EffectStart).iter().filter(|&&name| name == "mark").count();
    assert!(
        fired > 0 && fired == moments.len(),
        "{when}: the fight fired {fired}, and the picture {}",
        moments.len()
    );
    (timeline, events)
}

#[test]
fn conditions_pick_the_same_events_for_the_fight_and_for_the_picture() {
    let (timeline, all) = started("hit", "");
    let of_kind = |kind| timeline.history().events().iter().filter(move |event| event.kind == kind);
    let is_with = |kind, hit: &crate::world::Event| {
        of_kind(kind).any(|other| (other.world, other.target) == (hit.world, hit.target))
    };
    let gist = |events: Vec<&crate::world::Event>| {
        events.iter().map(|event| (event.world, event.target)).collect::<Vec<_>>()
    };
    let check = |when: &str, holds: &dyn Fn(&crate::world::Event) -> bool| {
        let picked = started("hit", when).1;
        assert!(picked.len() < all.len(), "{when}");
        assert_eq!(
            gist(picked.iter().collect()),
            gist(all.iter().filter(|hit| holds(hit)).collect()),
            "{when}"
        );
    };
    check("kill = true", &|hit| is_with(EventKind::Death, hit));
    check("last_kill = true", &|hit| is_with(EventKind::WaveCleared, hit));
    check("victim = 'brute'", &|hit| hit.breed == Some(crate::world::Breed::Zombie(2)));
    check("damage_above = 14", &|hit| hit.amount > 14.0);
    let share = started("hit", "chance = 0.3").1.len() as f64 / all.len() as f64;
    assert_near(share, 0.3, 0.1);
    let spaced = started("hit", "cooldown = '2s'").1;
    let mut ready = Flicks::ZERO;
    let expected = all.iter().filter(|hit| {
        let is_ready = hit.world >= ready;
        ready = if is_ready { hit.world + Flicks::from_seconds(2.0) } else { ready };
        is_ready
    });
    assert_eq!(gist(spaced.iter().collect()), gist(expected.collect()));
}

#[test]
fn a_cue_can_wait_for_the_nth_hit_of_a_combo_or_for_low_health() {
    let taps = [0.1, 0.3, 0.5, 3.0].map(|at| format!("{{ at = {at}, tap = 'light' }},")).concat();
    let text = ONE_HIT.replace("{ at = '0.5s', tap = 'heavy' }", &format!(
        "{taps} {{ after = 'hit', when = {{ combo = 2 }}, effect = 'slow' }}, {{ at = 4, strike = [2, 2] }},\
         {{ after = 'hit', when = {{ health_below = 0.99 }}, command = 'pause' }}, {{ at = 8, tap = 'light' }}"
    ));
    let timeline = played(&format!("{text}attacks.light.lunge = 0"), 120, 10.0);
    let hits = timeline.times_of(EventKind::Hit);
    let slowed = timeline
        .history()
        .events()
        .iter()
        .filter(|event| event.kind == EventKind::EffectStart && event.name == Some("slow".into()));
    assert_eq!(
        slowed.map(|event| hits.iter().rposition(|&hit| hit <= event.real.seconds())).collect::<Vec<_>>(),
        [Some(1)]
    );
    assert!(timeline.times_of(EventKind::Pause)[0] > 8.0);
}

#[test]
fn a_prop_that_a_cue_starts_waits_for_it_and_starts_again() {
    let text = "props.gate.actions = [{ tween_to = [0, 2, 0], duration = '1s' }, { tween_to = [0, 0, 0], duration = 0 }]\n";
    let timeline =
        played(&(text.to_owned() + &cues(&[(1.0, "start", "gate"), (3.0, "start", "gate")])), 60, 5.0);
    let height = |seconds| timeline.at(seconds).prop(crate::world::PropId(0)).unwrap().position.y;
    assert_eq!([0.5, 1.5, 2.5, 3.5].map(height), [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn stacks_that_feed_each_other_meet_the_limit() {
    let tracks: String =
        (1..=40).map(|frames| format!("{{ kind = 'time', effect = 'long', at = '{frames}f' }},")).collect();
    let timeline = played(
        &format!(
            "{ONE_HIT}effects.long.duration = '9s'\nfeedback.echo = {{ on = 'effect_start', tracks = [{tracks}] }}"
        ),
        120,
        2.5,
    );
    assert!(!timeline.names_of(EventKind::Limit).is_empty());
    assert!(timeline.history().events().len() < 30_000);
}

#[test]
fn bad_stacks_are_refused_at_their_place() {
    let many = "{},".repeat(65);
    for (stack, key, cause) in [
        ("on = 'hti'", "on", "no event kind `hti`"),
        ("on = 'hit haevy'", "on.name", "no attack `haevy`"),
        ("when.victim = 'ogre'", "when.victim", "no zombie `ogre`"),
        ("tracks = [{ kind = 'zom' }]", "tracks.0.kind", "no choice `zom`"),
        ("tracks = [{}, { kind = 'time' }]", "tracks.1", "needs its `effect`"),
        ("tracks = [{ kind = 'sound', sound = 'thmp' }]", "tracks.0.sound", "no sound `thmp`"),
        ("tracks = [{ envelope = 'wobbly' }]", "tracks.0.envelope", "no ease `wobbly`"),
        ("tracks = [{ follows = { from = 9, to = 1 } }]", "tracks.0.follows.from", "above `to`"),
        ("like = 'mine'", "like", "one stack deep"),
        (&format!("tracks = [{many}]"), "tracks", "limit of 64"),
    ] {
        let problem = Tuning::from_toml(&format!("[feedback.mine]\n{stack}")).unwrap_err();
        assert_eq!(problem.key.to_string(), format!("feedback.mine.{key}"));
        assert!(problem.cause.contains(cause) && problem.place.as_ref().unwrap().line == 2, "{problem}");
    }
}

#[test]
fn a_released_take_can_name_the_sounds_that_came_after_it() {
    let timeline = Timeline::open(Take::from_bytes(include_bytes!("released/every_table.take")).unwrap());
    let thump = edit("feedback.mine.tracks=[{ kind = 'sound', sound = 'thump' }]");
    assert!(timeline.values().edited_from_start(&[thump]).unwrap().plays_like(timeline.values()));
}
