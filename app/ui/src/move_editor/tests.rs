//! The move editor, the finder and the view of changes, through their panels.

use std::sync::Arc;

use egui::{Event, Key as KeyCode, Modifiers};
use egui_kittest::kittest::Queryable;
use timewright_playback::{Practice, Step};
use timewright_sim::feedback::TrackKind;
use timewright_sim::room::{Drill, Matchup, Outcome};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Family, Setting, Track, Tuning};
use timewright_sim::world::EventKind;
use timewright_studio::testing::set;

use crate::tests::Bench;

impl Bench {
    fn editing(preset: &str, seconds: f64) -> Self {
        let mut bench = Self::new(preset, seconds);
        bench.press(Modifiers::COMMAND, KeyCode::M);
        bench
    }

    /// By this many frames of the ruler.
    fn drag_edge(&mut self, key: &str, frames: f32) {
        let length = self.studio().move_room().unwrap().practice().length.seconds() as f32 * 60.0 + 2.0;
        let points = frames * (self.0.get_by_label("Move ruler").rect().width() - 180.0) / length;
        let name = format!("Drag {key}");
        let widths = points / self.0.get_by_label(&name).rect().width();
        self.drag(&name, &[0.5, 0.5 + 0.5 * widths, 0.5 + widths]);
    }

    fn add_track(&mut self, kind: &str) {
        self.click("Add a track");
        self.click(&format!("Add {kind}"));
    }

    fn find(&mut self, words: &str) {
        self.press(Modifiers::COMMAND, KeyCode::P);
        self.0.event(Event::Text(words.into()));
        self.0.run_steps(2);
        self.press(Modifiers::NONE, KeyCode::Enter);
    }
}

#[test]
fn dragging_an_edge_is_one_edit_that_the_loop_and_the_header_show() {
    let mut bench = Bench::editing("demo", 0.0);
    assert!(bench.shows("19 f start-up") && bench.shows("+27 f on hit"));
    bench.drag_edge("attacks.heavy.startup", 9.0);
    bench.drag_edge("attacks.heavy.recovery", -4.0);
    assert!(bench.shows("28 f start-up") && bench.shows("+31 f on hit"));
    let practice = &bench.studio().move_room().unwrap().practice();
    let hit = practice.history().events().iter().find(|event| event.kind == EventKind::Hit).unwrap();
    assert_eq!((hit.real - practice.began).frames(), 28);
    bench.press(Modifiers::COMMAND, KeyCode::Z);
    bench.press(Modifiers::COMMAND, KeyCode::Z);
    assert!(bench.shows("19 f start-up") && bench.studio().document.undo_label().is_none());
}

#[test]
fn the_header_and_the_table_of_moves_follow_an_edit_of_a_launcher() {
    let mut bench = Bench::editing("demo", 0.0);
    bench.click("All moves");
    assert!(!bench.shows("+27.5") && bench.shows("  +27"));
    bench.studio().apply(set("attacks.heavy={ hits = 4, active = '24f', launch = 1, stagger = '10f' }"));
    bench.0.run_steps(3);
    assert!(
        bench.shows("+27.5 f on hit") && bench.0.query_by_label("+27.5").is_some() && !bench.shows("  +27")
    );
}

#[test]
fn a_rumble_track_says_that_it_is_not_felt_on_macos() {
    use egui::os::OperatingSystem::{Mac, Windows};
    let mut bench = Bench::editing("demo", 0.0);
    bench.add_track("rumble");
    let is_told = [Mac, Windows].map(|system| {
        bench.0.ctx.set_os(system);
        bench.0.run_steps(2);
        bench.shows("do not rumble")
    });
    assert_eq!(is_told, [true, false]);
}

#[test]
fn every_kind_of_track_can_be_added_and_has_a_lane_and_a_control_for_each_value() {
    let mut bench = Bench::editing("demo", 7.0);
    let checksum = bench.studio().history().last_world().checksum();
    for (index, kind) in TrackKind::ALL.iter().rev().enumerate() {
        assert_eq!(bench.studio().history().last_world().checksum(), checksum, "before {}", kind.word());
        bench.add_track(kind.word());
        let key = format!("feedback.heavy_hit.tracks.{index}");
        assert!(bench.shows(&format!("Drag {key}.at")), "{}", kind.word());
        for field in Track::fields().iter().filter(|field| kind.uses(field) && field.key != "kind") {
            assert!(bench.shows(&format!("{key}.{}", field.key)), "{key}.{}", field.key);
        }
    }
    assert_ne!(bench.studio().history().last_world().checksum(), checksum, "a time track replays");
}

#[test]
fn a_track_on_the_last_kill_gets_its_own_stack_and_the_loop_shows_a_kill() {
    let mut bench = Bench::editing("demo", 0.0);
    bench.click("Add a track");
    bench.click("On the last kill");
    bench.click("Add time");
    assert_eq!(bench.tuning().feedback["last_kill"].on.kind, EventKind::WaveCleared);
    assert!(bench.shows("Lane slow_motion last kill"));
    bench.drag_edge("effects.slow_motion.blend_out", -6.0);
    assert_eq!(bench.tuning().effects["slow_motion"].blend_out.to_string(), "30f");
}

#[test]
fn the_take_waits_while_the_editor_has_the_transport() {
    let mut bench = Bench::editing("demo", 2.0);
    let end = bench.studio().history().end();
    bench.studio().run_for(0.5);
    assert!(bench.studio().move_room().unwrap().position().frames() > 5);
    for key in [KeyCode::Home, KeyCode::ArrowRight, KeyCode::ArrowRight] {
        bench.press(Modifiers::NONE, key);
    }
    assert_eq!(bench.studio().move_room().unwrap().position().frames(), 2);
    bench.click("Close the move editor");
    assert_eq!((bench.studio().world().tick(), bench.studio().history().end()), (end, end));
}

#[test]
fn every_move_of_every_preset_does_what_the_loop_was_asked_for() {
    for preset in timewright_assets::PRESETS {
        let tuning = std::sync::Arc::new(Tuning::from_toml(preset.text).unwrap());
        for (name, attack) in
            tuning.attacks.iter().filter(|(_, attack)| attack.damage > 0.0 || attack.hits == 0)
        {
            let usual = Drill::of(name.clone(), &tuning);
            for matchup in [usual.matchup.clone(), Matchup::On("brute".into())] {
                for outcome in [Outcome::Hit, Outcome::Kill, Outcome::Miss] {
                    let drill = Drill { matchup: matchup.clone(), outcome, ..usual.clone() };
                    let practice = Practice::new(&drill, &tuning).unwrap();
                    let has = |kind| practice.history().events().iter().any(|event| event.kind == kind);
                    let blow = if drill.is_by_a_zombie() {
                        EventKind::Hurt
                    } else if attack.hits == 0 {
                        EventKind::Parry
                    } else {
                        EventKind::Hit
                    };
                    let is_dodged_in_part = drill.is_by_a_zombie() && has(EventKind::Evade);
                    assert!(
                        has(blow) == (outcome != Outcome::Miss) || is_dodged_in_part,
                        "{}: {drill:?}",
                        preset.name
                    );
                    assert!(
                        has(EventKind::Death) == (outcome == Outcome::Kill && attack.hits > 0),
                        "{}: {drill:?}",
                        preset.name
                    );
                }
            }
        }
    }
}

#[test]
fn the_finder_knows_designers_words_entries_and_commands() {
    let mut bench = Bench::new("demo", 0.0);
    for (words, control) in [
        ("iframes dodge", "dodge.invulnerable slider"),
        ("heavy hitstun", "attacks.heavy.stagger slider"),
        ("Light_2 dodge cancel", "attacks.light_2.dodge_from slider"),
        ("brute wind-up", "zombies.kinds.brute.windup slider"),
        ("slam", "All moves"),
        ("keys and mouse", "Back one frame"),
    ] {
        bench.find(words);
        assert!(bench.shows(control), "{words}");
    }
}

#[test]
fn any_entry_can_be_duplicated_and_only_changes_can_be_shown() {
    let mut bench = Bench::new("brief", 0.0);
    bench.click("Moves page");
    bench.click("More for heavy_hit");
    bench.click("Duplicate");
    bench.enter("copy");
    assert_eq!(bench.tuning().feedback["copy"], bench.tuning().feedback["heavy_hit"]);
    bench.studio().apply(set("gun.spread=9"));
    bench.press(Modifiers::COMMAND, KeyCode::D);
    assert!(
        bench.shows("gun.spread slider") && bench.shows("added a sound, thump") && !bench.shows("gun.recoil")
    );
    assert!(!bench.shows("attacks.heavy.startup slider"));
    bench.click("Changed from the defaults");
    assert!(bench.shows("attacks.heavy.startup slider"));
}

#[test]
fn a_zombies_swipe_becomes_a_move_in_the_same_editor() {
    let mut bench = Bench::new("demo", 0.0);
    bench.click("Foes page");
    bench.click("zombie brute");
    bench.click("Add a move to brute");
    assert!(bench.tuning().names(Family::Attack).contains(&"brute_swipe".into()));
    assert!(bench.shows("58 f start-up") && bench.studio().move_room().unwrap().drill().is_by_a_zombie());
}

fn practised(buttons: &str, settings: &[&str]) -> Practice {
    let edits: Vec<_> = settings.iter().map(|own| own.parse::<Setting>().unwrap().0).collect();
    let tuning = Arc::new(Tuning::default().edited(&edits).unwrap().0);
    Practice::new(&Drill::of_combo(buttons.parse().unwrap(), &tuning), &tuning).unwrap()
}

#[test]
fn a_gap_is_the_time_between_the_end_of_hitstun_and_the_next_hit() {
    let plain =
        ["attacks.light.effect=none", "attacks.light.motion=overhead", "attacks.light_2.motion=overhead"];
    let with = |stagger: &str| {
        let stagger = format!("attacks.light.stagger={stagger}");
        practised("light,light", &[&plain[..], &[&stagger, "attacks.light_2.startup=8f"]].concat())
    };
    // The hits are 4 active frames, 3 of recovery and 8 of start-up apart.
    let loose = with("10f");
    let [first, second] = &loose.steps[..] else { panic!("{} steps", loose.steps.len()) };
    assert_eq!(
        [first.hit.unwrap(), second.hit.unwrap() - first.hit.unwrap(), second.gap()].map(Flicks::frames),
        [6, 15, 5]
    );
    assert_eq!(loose.verdict().unwrap(), "a gap of 5 f before light_2");
    assert!(with("15f").is_a_true_combo() && !with("14f").is_a_true_combo());
}

#[test]
fn a_combo_is_not_true_if_a_blow_misses_or_a_button_starts_nothing() {
    assert_eq!(
        practised("light,light", &["attacks.light.knockback=20"]).verdict().unwrap(),
        "light_2 misses"
    );
    assert_eq!(practised("light,skill_2", &[]).verdict().unwrap(), "skill_2 starts no move there");
    let mixed = practised("light dodge shoot", &[]);
    assert_eq!(mixed.steps.iter().map(Step::name).collect::<Vec<_>>(), ["light", "dodge", "shot"]);
}

#[test]
fn a_combo_is_built_by_mouse_and_a_drag_moves_the_rest_along() {
    let mut bench = Bench::editing("demo", 0.0);
    for button in ["light", "light", "heavy"] {
        bench.click("Add a button to the combo");
        bench.click(&format!("Then {button}"));
    }
    let hits = |bench: &mut Bench| -> Vec<_> {
        let steps = &bench.studio().move_room().unwrap().practice().steps;
        steps.iter().map(|step| step.hit.unwrap().frames()).collect()
    };
    let before = hits(&mut bench);
    bench.drag_edge("attacks.light_2.startup", 5.0);
    assert_eq!(hits(&mut bench), [before[0], before[1] + 5, before[2] + 5]);
    let drill = bench.studio().move_room().unwrap().drill();
    assert_eq!((drill.attack.as_str(), drill.presses().len()), ("light_2", 3));
    bench.click("Buttons and links of light_2");
    bench.click("Put light_2 on skill_3");
    assert_eq!(bench.studio().tuning().player.skill_3, Some("light_2".into()));
}
