use super::*;
use crate::time::{Ease, NamedEase};
use crate::world::{Ending, PropId};

fn cart(actions: &str) -> String {
    format!("[props.cart]\nactions = [{actions}]\n")
}

fn place(timeline: &Timeline, prop: usize, seconds: f64) -> [f64; 3] {
    timeline
        .at(seconds)
        .prop(PropId(prop))
        .unwrap()
        .position
        .to_array()
        .map(|axis| (axis * 1e4).round() / 1e4 + 0.0)
}

fn refusal(text: &str) -> String {
    Tuning::from_toml(text).unwrap_err().to_string()
}

#[test]
fn time_left_over_from_one_action_goes_to_the_next_at_every_tick_rate() {
    let legs = "{ repeat = 40, actions = [{ move_to = [0.3, 0, 0], speed = 20 }, { move_to = [0, 0, 0], speed = 20 }] }";
    for rate in RATES {
        let timeline = played(&cart(legs), rate, 2.0);
        assert_eq!(place(&timeline, 0, 0.5), [0.2, 0.0, 0.0]);
        assert_near(timeline.times_of(EventKind::ActionDone)[0], 1.2, 1.0 / f64::from(rate));
    }
}

#[test]
fn repeats_nest_and_zero_or_disabled_ones_run_nothing() {
    let actions = "{ repeat = 3, actions = [{ repeat = 2, actions = [{ spawn = 1 }] }] }, { repeat = 0, actions = [{ spawn = 9 }] }, { spawn = 9, enabled = false }";
    assert_eq!(played(&cart(actions), 60, 0.0).last().props_at(Flicks::ZERO).len(), 7);
}

#[test]
fn colours_rewind_in_order_and_a_rewound_spawn_takes_only_its_own_batch() {
    let steps =
        ["{ color = '#f00' }, { spawn = 3 }", "{ color = '#00f' }, { spawn = 2 }", "{ color = '#f00' }"];
    let timeline = played(&cart(&steps.map(|step| format!("{{ wait = 1 }}, {step}")).join(",")), 120, 4.0);
    let seen = [3.5, 2.5, 1.5, 0.5].map(|seconds| {
        let world = timeline.at(seconds);
        format!("{} {}", world.prop(PropId(0)).unwrap().color, world.props_at(Flicks::ZERO).len())
    });
    assert_eq!(seen, ["#ff0000 6", "#0000ff 6", "#ff0000 4", "#ffffff 1"]);
    assert_eq!(place(&timeline, 3, 1.5), place(&timeline, 3, 3.5));
}

#[test]
fn copies_keep_the_velocity_and_a_mover_suspends_it() {
    let timeline = played(
        &(cart("{ spawn = 1 }, { move_to = [0, 0, 2], speed = 2 }") + "velocity = [3, 0, 0]"),
        60,
        2.0,
    );
    assert_eq!([0.5, 2.0].map(|seconds| place(&timeline, 0, seconds)), [[0.0, 0.0, 1.0], [3.0, 0.0, 2.0]]);
    let [start, end] = [0.0, 2.0].map(|seconds| place(&timeline, 1, seconds));
    assert!(start.iter().all(|axis| axis.abs() <= 1.0) && start[2] == end[2]);
    assert_near(end[0] - start[0], 6.0, 1e-3);
}

#[test]
fn of_two_movers_at_once_the_later_takes_over_and_a_group_ends_with_its_last() {
    let group = "{ parallel = [{ move_to = [9, 0, 0], speed = 1 }, { actions = [{ wait = 1 }, { move_to = [1, 0, 1], speed = 1 }] }, { wait = 3 }] }";
    let timeline = played(&cart(group), 60, 4.0);
    assert_eq!(
        (place(&timeline, 0, 2.5), timeline.times_of(EventKind::ActionDone)),
        ([1.0, 0.0, 1.0], vec![3.0])
    );
}

#[test]
fn a_child_turns_with_its_parent_a_local_velocity_circles_and_like_fills_in() {
    let text = "[props]\nhub = { position = [1, 0, 0], spin = { speed = 90 } }\n\
        vane = { parent = 'hub', position = [2, 0, 0], color = '#f00' }\n\
        twin = { like = 'vane', color = '#fff' }\n\
        comet = { velocity = [1, 0, 0], space = 'local', spin = { speed = 180 } }";
    let timeline = played(text, 60, 2.0);
    assert_eq!([1, 2].map(|prop| place(&timeline, prop, 1.0)), [[1.0, 0.0, -2.0]; 2]);
    assert_eq!(timeline.last().prop(PropId(2)).unwrap().color.to_string(), "#ffffff");
    assert_eq!((place(&timeline, 3, 2.0), place(&timeline, 3, 1.0)[0]), ([0.0; 3], 0.0));
}

#[test]
fn actions_run_on_world_time_and_a_cue_follows_a_named_one() {
    let text = cart("{ wait = 1, name = 'Ready' }, { wait = 9 }")
        + &effect("slow", "story", 0.5, "9s", "")
        + &fired(&["slow"]);
    let timeline =
        played(&(text + "[[cue]]\nafter = 'action_done ready'\nat = 0.5\ncommand = 'pause'"), 60, 3.0);
    assert_eq!(timeline.times_of(EventKind::Pause), [2.5]);
}

#[test]
fn an_endless_spawn_or_a_huge_repeat_meets_a_limit_and_says_so() {
    let timeline =
        played(&cart("{ repeat = 'forever', actions = [{ spawn = 900 }, { wait = '1ms' }] }"), 60, 1.0);
    assert_eq!(
        (timeline.last().props_at(Flicks::ZERO).len(), timeline.names_of(EventKind::Limit)),
        (10_000, vec!["10000 props"])
    );
    let timeline = played(&cart("{ repeat = 4000000000, actions = [{ visible = true }] }"), 60, 1.0);
    assert_eq!(timeline.names_of(EventKind::Limit), ["200000 actions at once, so cart has stopped"]);
}

#[test]
fn actions_that_cannot_run_are_refused_by_name() {
    let nested = |depth: usize| {
        cart(&format!("{}{{ wait = 1 }}{}", "{ actions = [".repeat(depth), "] }".repeat(depth)))
    };
    assert_eq!(played(&nested(32), 60, 1.0).times_of(EventKind::ActionDone), [1.0]);
    for (text, naming) in [
        (nested(33), "32 deep"),
        (
            cart(
                "{ repeat = 'forever', actions = [{ tween_to = [1, 0, 0], duration = 0 }, { tween_to = [0, 0, 0], duration = 0 }] }",
            ),
            "forever",
        ),
        (
            cart(
                "{ repeat = 'forever', actions = [{ parallel = [{ move_to = [1, 0, 0], speed = 1 }, { move_to = [2, 0, 0], speed = 1 }] }] }",
            ),
            "forever",
        ),
        (cart("{ repeat = 'forever', actions = [{ wait = 0 }, { wait = 1, enabled = false }] }"), "forever"),
        (cart("{ repeat = 'forever', actions = [{ move_to = [1, 0, 0], speed = 1 }] }"), "forever"),
        (cart("{ move_to = [1, 0, 0], duration = 1 }"), "goes with `tween_to`"),
        (cart("{ move_to = [1, 0, 0] }"), "needs a `speed`"),
        (cart("{ wait = 1, spawn = 2 }"), "both"),
        ("props = { a = { like = 'b' }, b = { like = 'a' } }".into(), "circle"),
        ("props.a.parent = 'a'".into(), "circle"),
        (cart("") + "[[cue]]\nafter = 'action_done crat'\ncommand = 'pause'", "no prop `crat`"),
    ] {
        assert!(refusal(&text).contains(naming), "{}", refusal(&text));
    }
}

#[test]
fn editing_one_action_changes_one_line_of_its_list() {
    let text = "[props.cart]\nactions = [\n  # out\n  { wait = 1 },\n  { spawn = 2 }, # two\n]\n";
    let saved = tuning(text, &["props.cart.actions.0.wait=9f", "props.cart.actions.2.color=#f00"])
        .to_toml(text)
        .unwrap();
    assert!(
        saved.contains("# out\n  { wait = \"9f\" },\n  { spawn = 2 },") && saved.contains("# two"),
        "{saved}"
    );
    assert_eq!(Tuning::from_toml(&saved).unwrap().props["cart"].actions.as_ref().unwrap().len(), 3);
}

#[test]
fn a_renamed_prop_keeps_its_place_and_its_comments() {
    for text in [
        "# first\n[props.cart]\nglow = 1 # bright\n\n[props.lamp]\nparent = \"cart\"\n",
        "[props]\n# first\ncart = { glow = 1 }\nlamp.parent = \"cart\"\n",
    ] {
        let change = crate::tuning::Restructure::Rename {
            family: crate::tuning::Family::Prop,
            from: "cart".into(),
            to: "wagon".into(),
        };
        assert_eq!(
            tuning(text, &[]).restructured(&change).unwrap().to_toml(text).unwrap(),
            text.replace("cart", "wagon")
        );
    }
}

#[test]
fn every_named_ease_survives_the_trip_through_unitys_text() {
    for named in NamedEase::all() {
        let text = Ease::Named(named).to_curve(1e-3).to_unity();
        let pasted =
            &Tuning::from_toml(&format!("effects.a.ease_in = '{text}'")).unwrap().effects["a"].ease_in;
        (0..=500)
            .map(|step| f64::from(step) / 500.0)
            .for_each(|u| assert_near(pasted.at(u), named.at(u), 2.5e-3));
    }
}

fn crossing() -> Timeline {
    Timeline::new(tuning(preset("crossing"), &[]))
}

fn click(timeline: &mut Timeline, names: &[&str]) {
    for &name in names {
        timeline.record([Act::Click(name.into())]);
        timeline.idle_until(timeline.history().end_time().seconds() + 0.6);
    }
}

#[test]
fn the_pilot_solves_the_crossing_in_eleven() {
    let mut timeline = crossing();
    timeline.pilot_until(60.0);
    let puzzle = timeline.last().puzzle().cloned().unwrap();
    assert_eq!(
        (puzzle.ending, puzzle.crossings, timeline.times_of(EventKind::Sail).len()),
        (Some(Ending::Solved), 11, 11)
    );
}

#[test]
fn the_boat_needs_someone_holds_two_is_boarded_from_its_own_shore_and_is_judged_on_landing() {
    let mut timeline = crossing();
    click(&mut timeline, &["boat", "priest", "devil", "devil_2", "boat", "devil", "devil_3", "boat"]);
    assert_eq!(timeline.names_of(EventKind::Board), ["priest", "devil"]);
    click(&mut timeline, &["priest_2"]);
    timeline.record([Act::Click("boat".into()), Act::Click("priest".into())]);
    assert_eq!(timeline.last().puzzle().unwrap().ending, None, "not until it lands");
    timeline.idle_until(9.0);
    assert_eq!(
        (timeline.last().puzzle().unwrap().ending, timeline.names_of(EventKind::Leave)),
        (Some(Ending::Lost), vec!["devil"])
    );
    click(&mut timeline, &["boat"]);
    assert_eq!(place(&timeline, 1, 9.5), place(&timeline, 1, 0.0));
}

#[test]
fn a_figure_goes_across_then_down_and_up_then_across_at_speed_20() {
    let mut timeline = crossing();
    timeline.act_at(1.0, [Act::Click("priest".into())]);
    timeline.act_at(2.0, [Act::Click("priest".into())]);
    timeline.idle_until(3.0);
    let [home, boarding, seated, leaving] =
        [0.0, 1.05, 1.9, 2.025].map(|seconds| place(&timeline, 1, seconds));
    assert_near(boarding[0], home[0] - 1.0, 1e-3);
    assert_near(leaving[1], seated[1] + 0.5, 1e-3);
    assert_eq!((boarding[1], leaving[0], place(&timeline, 1, 3.0)), (home[1], seated[0], home));
}
