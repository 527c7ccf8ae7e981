//! Props, cues, curves and walls, edited with the mouse.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use timewright_files::Opened;
use timewright_sim::time::{Ease, Flicks, Tick};
use timewright_sim::tuning::Tuning;
use timewright_sim::world::EventKind;
use timewright_studio::testing::set;
use timewright_studio::{FileCommand, FilePurpose, Playback, Studio};

use super::Bench;

impl Bench {
    fn with_a_wide_picture(preset: &str, seconds: f64) -> Self {
        let mut bench = Self::new(preset, seconds);
        bench.0.set_size(vec2(2400.0, 1500.0));
        bench.0.run_steps(2);
        bench
    }

    #[track_caller]
    fn middle(&self, name: &str) -> Pos2 {
        self.0.get_by_label(name).rect().center()
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton, times: usize) {
        self.0.hover_at(pos);
        self.0.step();
        for pressed in [true, false].repeat(times) {
            self.0.input_mut().events.push(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.0.run_steps(3);
    }

    #[track_caller]
    fn pull(&mut self, name: &str, by: Vec2) {
        let from = self.middle(name);
        self.0.hover_at(from);
        self.0.step();
        self.0.drag_at(from);
        for share in [0.0, 0.5, 1.0, 1.0] {
            self.0.hover_at(from + share * by);
            self.0.step();
        }
        self.0.drop_at(from + by);
        self.0.run_steps(3);
    }

    fn add_cue(&mut self, along: f32, menu: &str, choice: &str) {
        self.click_at(
            self.0.get_by_label("Cue lane").rect().lerp_inside([along, 0.5]),
            PointerButton::Primary,
            1,
        );
        self.click(menu);
        self.click(choice);
    }
}

fn checksum_after_ten_seconds(mut studio: Studio) -> String {
    studio.run_for(10.0);
    studio.history().world_at(Tick(1100)).checksum().to_string()
}

#[test]
fn a_moment_is_staged_with_the_mouse_alone_saved_reopened_and_undone_step_by_step() {
    let mut bench = Bench::with_a_wide_picture("dummies", 10.0);
    let mut tunings = vec![bench.tuning().clone()];
    let steps: [&dyn Fn(&mut Bench); 9] = [
        &|bench| ["Stage page", "Add a prop", "Stage page"].into_iter().for_each(|name| bench.click(name)),
        &|bench| bench.pull("prop_1 in the picture", vec2(-260.0, 90.0)),
        &|bench| ["Add to props.prop_1.actions", "Tween to"].into_iter().for_each(|name| bench.click(name)),
        &|bench| {
            ["props.prop_1.actions.0.ease", "OutBounce", "Stage page"]
                .into_iter()
                .for_each(|name| bench.click(name))
        },
        &|bench| bench.add_cue(0.3, "Fire an effect", "bullet_time"),
        &|bench| bench.pull("Cue 0", vec2(-200.0, 0.0)),
        &|bench| {
            bench.click_at(bench.middle("Cue 0"), PointerButton::Secondary, 1);
            bench.click("Tie to action_done prop_1");
        },
        &|bench| bench.pull("End on layer 0", vec2(-120.0, 0.0)),
        &|bench| bench.add_cue(0.5, "Start a QTE", "grab"),
    ];
    for step in steps {
        step(&mut bench);
        assert!(
            tunings.last() != Some(bench.tuning()),
            "step {} changed nothing: {:?}",
            tunings.len(),
            bench.studio().notice()
        );
        tunings.push(bench.tuning().clone());
    }
    let cue = bench.tuning().cue[0].clone();
    assert_eq!(cue.after.map(|after| after.kind), Some(EventKind::ActionDone));
    assert_eq!(cue.at.flicks().over(Flicks::FRAME).fract(), 0.0, "snapped to a frame");
    assert!(bench.tuning().effects["bullet_time"].duration.flicks().unwrap().seconds() < 1.5);

    let folder = tempfile::tempdir().unwrap();
    let [tuning, take] = ["staged.toml", "staged.take"].map(|name| folder.path().join(name));
    bench.studio().apply(FileCommand::Chose(FilePurpose::SaveTake, take.clone()));
    bench.studio().apply(FileCommand::Chose(FilePurpose::SaveTuning, tuning.clone()));
    assert_eq!(Tuning::from_toml(&std::fs::read_to_string(&tuning).unwrap()).unwrap(), *bench.tuning());
    let checksum = bench.studio().history().world_at(Tick(1100)).checksum().to_string();
    assert_eq!(checksum_after_ten_seconds(Studio::new(Opened::file(&take).unwrap())), checksum);

    for earlier in tunings.iter().rev().skip(1) {
        bench.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(bench.tuning(), earlier);
    }
}

#[test]
fn a_curve_is_reshaped_by_its_keys_and_tangents_and_goes_to_unity_and_back() {
    let mut bench = Bench::with_a_wide_picture("layers", 0.0);
    let ease = |bench: &Bench| bench.tuning().effects["bullet_time"].ease_in.clone();
    ["effects.bullet_time.ease_in", "Linear"].into_iter().for_each(|name| bench.click(name));
    bench.pull("Key 0 out", vec2(0.0, -40.0));
    assert!(ease(&bench).at(0.2) > 0.3);
    bench.click_at(bench.middle("Curve") + vec2(0.0, 40.0), PointerButton::Primary, 2);
    bench.pull("Key 1", vec2(0.0, 26.7));
    let shaped = ease(&bench);
    assert!(
        matches!(&shaped, Ease::Curve(curve) if curve.keys().len() == 3) && shaped.at(0.5).abs() < 0.01,
        "{shaped:?}"
    );
    bench.click("InQuad");
    bench.0.event(Event::Paste(shaped.to_curve(0.0).to_unity()));
    bench.0.run_steps(3);
    assert_eq!(ease(&bench), shaped);
}

#[test]
fn a_click_shows_an_actors_own_clock_and_pads_and_targets_are_dragged() {
    let mut bench = Bench::with_a_wide_picture("demo", 0.0);
    [
        "pilot=none",
        "effects.bullet_time={ reach = 'player', blend_in = 0 }",
        "cue.2={ effect = 'bullet_time' }",
    ]
    .into_iter()
    .for_each(|setting| bench.studio().apply(set(setting)));
    bench.studio().apply(Playback::PlayOrStop);
    bench.studio().run_for(1.0);
    ["Stage page", "Select and place tool"].into_iter().for_each(|name| bench.click(name));
    bench.click("The player in the picture");
    assert!(bench.shows("Own clock 0.25 s at 0.25×") && bench.shows("player.speed slider"));
    let tile =
        (bench.middle("Pad of vault in the picture") - bench.middle("The player in the picture")).x / 2.0;
    bench.pull("Pad of vault in the picture", vec2(-3.0 * tile, 0.0));
    bench.pull("Target of vault in the picture", vec2(-tile, 0.0));
    let vault = &bench.tuning().qte["vault"];
    assert_eq!(
        (vault.pad.map(|pad| pad.x), vault.launch.as_ref().unwrap().offset),
        (Some(11), [1.0, 0.0, 0.0])
    );
}

#[test]
fn the_crossing_is_played_by_clicking_its_pieces() {
    let mut bench = Bench::with_a_wide_picture("crossing", 0.0);
    bench.studio().apply(Playback::PlayOrStop);
    bench.0.run_steps(2);
    for piece in ["priest", "boat"] {
        bench.click(&format!("{piece} in the picture"));
        bench.studio().run_for(2.0);
    }
    let kinds: Vec<_> = bench.studio().history().events().iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [EventKind::Board, EventKind::Sail, EventKind::Moor, EventKind::Lost]);
}

#[test]
fn walls_are_painted_and_painted_out_again() {
    let mut bench = Bench::with_a_wide_picture("dummies", 4.0);
    let walls = |bench: &mut Bench| {
        bench.studio().world().expect_fight().walls().grid.rows().concat().matches('#').count()
    };
    ["Camera", "Overview", "Arena page", "Paint walls tool"].into_iter().for_each(|name| bench.click(name));
    bench.pull("Viewport", vec2(330.0, 0.0));
    assert_eq!((walls(&mut bench), bench.tuning().arena.walls.len()), (4, 4));
    bench.pull("Viewport", vec2(330.0, 0.0));
    assert_eq!((walls(&mut bench), bench.studio().document.has_unsaved_changes()), (0, false));
}

#[test]
fn an_endless_spawn_meets_its_limit_with_a_message() {
    let mut bench = Bench::new("dummies", 2.0);
    bench.studio().apply(set(
        "props.well.actions=[{ repeat = 'forever', actions = [{ spawn = 500 }, { wait = '1f' }] }]",
    ));
    bench.0.run_steps(3);
    assert!(bench.shows("meets the limit of 10000 props"));
}

#[test]
fn escape_and_playing_put_the_wall_brush_away() {
    let mut bench = Bench::new("demo", 1.0);
    let is_armed = |bench: &mut Bench| {
        let before = bench.tuning().arena.clone();
        bench.drag("Viewport", &[0.45, 0.5]);
        bench.tuning().arena != before
    };
    let ways: [fn(&mut Bench); 3] = [
        |bench| bench.press(egui::Modifiers::NONE, egui::Key::Escape),
        |bench| bench.press(egui::Modifiers::NONE, egui::Key::Space),
        |bench| {
            [true, false]
                .into_iter()
                .for_each(|down| bench.studio().apply(timewright_studio::testing::key("KeyJ", down)))
        },
    ];
    bench.click("Arena page");
    for put_away in ways {
        bench.click("Paint walls tool");
        assert!(is_armed(&mut bench));
        put_away(&mut bench);
        bench.0.run_steps(2);
        assert!(!is_armed(&mut bench));
    }
}

#[test]
fn the_after_switch_keeps_a_cue_where_it_was() {
    let mut bench = Bench::new("demo", 6.0);
    bench.studio().apply(set("cue=[{ at = '5s', effect = 'bullet_time' }]"));
    bench.click("Stage page");
    for is_tied in [true, false] {
        bench.click("cue.0.after");
        let mut events = bench.studio().history().events().iter();
        let fired = events.find(|event| event.name == Some("bullet_time".into())).unwrap().real.seconds();
        assert!((fired - 5.0).abs() < 0.02, "it fires at {fired} s");
        assert_eq!(bench.tuning().cue[0].after.is_some(), is_tied);
    }
}

#[test]
fn a_prop_is_offered_only_the_parents_that_can_work() {
    let props = "props = { cart = {}, wheel.parent = 'cart', spare.like = 'wheel', road = {} }";
    let tuning = timewright_sim::tuning::Tuning::from_toml(props).unwrap();
    let key = timewright_sim::tuning::Key::of(&["props", "cart", "parent"]);
    assert_eq!(tuning.props_for(&key).map(|name| name.as_str()).collect::<Vec<_>>(), ["road"]);
}
