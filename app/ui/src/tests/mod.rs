//! The panels with a studio behind them, driven by pointer and key events, with no window.

mod calm;
mod clicker;
mod monkey;
pub mod pranks;
mod retuning;
mod staging;

use egui::{Key as KeyCode, Modifiers, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use timewright_files::Opened;
use timewright_present::theme;
use timewright_sim::tuning::{Attack, Family, Field, Key, Shape, Tab, Tuning};
use timewright_sim::world::Button;
use timewright_studio::testing::set;
use timewright_studio::{Mode, Playback};

use super::*;
use crate::actions::{self, purpose_of};

pub(super) struct Bench(pub(super) Harness<'static, (Studio, Panels)>);

impl Bench {
    /// Stopped, in a window tall enough that nothing needs scrolling.
    pub(super) fn new(preset: &str, seconds: f64) -> Self {
        Self::obeying(preset, seconds, |_| true)
    }

    pub(super) fn obeying(preset: &str, seconds: f64, is_obeyed: fn(&Command) -> bool) -> Self {
        let mut studio = Studio::new(Opened::named(preset.as_ref()).unwrap());
        studio.run_for(seconds);
        studio.apply(Playback::PlayOrStop);
        let show = move |ui: &mut Ui, (studio, panels): &mut (Studio, Panels)| {
            for command in
                panels.show(ui, studio, &Surroundings::default()).commands.into_iter().filter(is_obeyed)
            {
                studio.apply(command);
            }
            studio.run_for(0.0);
        };
        let builder = Harness::builder().with_size(vec2(1400.0, 4000.0)).with_context_setup(theme::install);
        Self(builder.build_ui_state(show, (studio, Panels::new(Quality::Fast))))
    }

    pub(super) fn studio(&mut self) -> &mut Studio {
        &mut self.0.state_mut().0
    }

    pub(super) fn tuning(&self) -> &Tuning {
        self.0.state().0.tuning()
    }

    #[track_caller]
    pub(super) fn click(&mut self, name: &str) {
        if name.ends_with(" page") && self.0.query_by_label(name).is_none() {
            self.click("More pages");
        }
        self.0.get_by_label(name).click();
        self.0.run_steps(3);
    }

    pub(super) fn press(&mut self, modifiers: Modifiers, key: KeyCode) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(3);
    }

    pub(super) fn enter(&mut self, text: &str) {
        self.0.event(egui::Event::Text(text.into()));
        self.press(Modifiers::NONE, KeyCode::Enter);
    }

    /// Drags through the given shares of a control's width.
    pub(super) fn drag(&mut self, name: &str, along: &[f32]) {
        let rect = self.0.get_by_label(name).rect();
        let at = |share: f32| rect.lerp_inside([share, 0.5]);
        self.0.hover_at(at(along[0]));
        self.0.drag_at(at(along[0]));
        for &share in along {
            self.0.hover_at(at(share));
            self.0.step();
        }
        self.0.drop_at(at(along[along.len() - 1]));
        self.0.run_steps(3);
    }

    pub(super) fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }
}

fn leaves(key: &Key, fields: &[Field]) -> Vec<String> {
    let of = |field: &Field| match &field.shape {
        Shape::Table(inner) => leaves(&key.join(field.key), inner),
        Shape::Optional(shape) if let Shape::Table(inner) = **shape => leaves(&key.join(field.key), inner),
        Shape::Named(_, inner) => leaves(&key.join(field.key).join("own"), inner),
        Shape::Numbers => vec![key.join(field.key).join("own").to_string()],
        Shape::List(_) => vec![key.join(field.key).join(0).to_string()],
        _ => vec![key.join(field.key).to_string()],
    };
    fields.iter().flat_map(of).collect()
}

#[test]
fn every_tuning_value_has_a_control() {
    let mut bench = Bench::new("demo", 0.0);
    bench.studio().apply(set("props.own={ spin = {}, emitter = {} }"));
    bench.studio().apply(set("crossing={ boat = 'own' }"));
    Family::ALL
        .iter()
        .copied()
        .for_each(|family| bench.studio().apply(set(&format!("{}.own={{}}", family.key()))));
    for setting in [
        "game.own=1",
        "qte.own.launch={}",
        "feedback.own={ when = {}, tracks = [{}] }",
        "zombies.kinds.own.moves=[{}]",
    ] {
        bench.studio().apply(set(setting));
    }
    // A link has a row once it is made.
    for key in Button::ALL.iter().filter_map(|&button| Attack::link_key(&"own".into(), button)) {
        bench.studio().apply(set(&format!("{key}=heavy")));
    }
    bench.0.run_steps(2);
    let mut missing = leaves(&Key::default(), Tuning::fields());
    for title in Tab::WORDS {
        bench.click(&format!("{title} page"));
        let closed = Family::ALL.iter().map(|family| format!("{} own", family.noun())).collect::<Vec<_>>();
        for entry in closed.iter().filter(|entry| !entry.starts_with("QTE")) {
            if bench.0.query_by_label(entry).is_some() {
                bench.click(entry);
            }
        }
        for topic in timewright_sim::tuning::Topic::WORDS.iter().map(|topic| format!("{topic} of own")) {
            if bench.0.query_by_label(&topic).is_some() {
                bench.click(&topic);
                missing.retain(|key| !bench.shows(key));
            }
        }
        for kind in timewright_sim::tuning::QteKind::WORDS {
            bench.studio().apply(set(&format!("qte.own.kind={kind}")));
            bench.0.run_steps(2);
            missing.retain(|key| !bench.shows(key));
        }
    }
    // A model's other values are the casting dialog's, which has tests of its own.
    missing.retain(|key| !key.starts_with("models.own."));
    // Only a sound with a file has a start.
    missing.retain(|key| key != "sounds.own.start");
    assert!(missing.iter().all(|key| key == "format"), "{missing:?}");
}

#[test]
fn a_slider_drag_is_one_undo_step_and_reset_gives_the_default() {
    let mut bench = Bench::new("layers", 1.0);
    let scale = |bench: &Bench| bench.tuning().effects["bullet_time"].scale.get();
    bench.drag("effects.bullet_time.scale slider", &[0.2, 0.7, 0.9, 1.2]);
    assert_eq!(scale(&bench), 2.0);
    bench.press(Modifiers::COMMAND, KeyCode::Z);
    assert_eq!((scale(&bench), bench.studio().document.undo_label()), (0.3, None));
    bench.press(Modifiers::COMMAND | Modifiers::SHIFT, KeyCode::Z);
    assert_eq!(scale(&bench), 2.0);
    bench.click("Reset effects.bullet_time.scale");
    assert_eq!(scale(&bench), 0.3);
}

#[test]
fn a_typed_duration_keeps_its_unit_and_escape_drops_the_typing() {
    let mut bench = Bench::new("layers", 0.0);
    for (typed, stored) in [("9 f", "9f"), ("12", "12f"), ("Forever", "forever")] {
        bench.click("effects.bullet_time.duration");
        bench.enter(typed);
        assert_eq!(bench.tuning().effects["bullet_time"].duration.to_string(), stored);
    }
    bench.click("effects.bullet_time.duration");
    bench.0.event(egui::Event::Text("1s".into()));
    bench.press(Modifiers::NONE, KeyCode::Escape);
    assert_eq!(bench.tuning().effects["bullet_time"].duration.to_string(), "forever");
}

#[test]
fn saving_includes_a_value_that_is_still_being_typed() {
    let (mut bench, folder) = (Bench::new("layers", 0.0), tempfile::tempdir().unwrap());
    let path = folder.path().join("feel.toml");
    let save_as =
        timewright_studio::FileCommand::Chose(timewright_studio::FilePurpose::SaveTuning, path.clone());
    bench.studio().apply(save_as);
    bench.click("effects.bullet_time.duration");
    bench.0.event(egui::Event::Text("17f".into()));
    bench.0.step();
    bench.press(Modifiers::COMMAND, KeyCode::S);
    assert!(std::fs::read_to_string(path).unwrap().contains("17f"));
}

#[test]
fn layers_effects_and_qtes_are_added_renamed_fired_and_removed() {
    let mut bench = Bench::new("layers", 0.0);
    let before = bench.tuning().clone();
    bench.click("Add a layer");
    bench.enter("boss");
    bench.click("Add an effect to boss");
    bench.enter("roar");
    bench.click("More for boss");
    bench.click("Rename");
    bench.enter("finale");
    assert_eq!(bench.tuning().effects["roar"].layer.as_str(), "finale");
    bench.click("Fire roar");
    bench.click("QTEs page");
    bench.click("Add a QTE");
    bench.enter("lift");
    bench.click("Start lift");
    bench.studio().run_for(0.1);
    let running: Vec<_> =
        bench.studio().world().requests().iter().map(|request| request.name.to_string()).collect();
    assert_eq!(running, ["lift", "roar"]);
    for (tab, name) in [("QTEs page", "lift"), ("Time page", "roar"), ("Time page", "finale")] {
        bench.click(tab);
        bench.click(&format!("More for {name}"));
        bench.click("Remove");
    }
    assert_eq!(*bench.tuning(), before);
}

#[test]
fn the_scale_is_explained_at_the_playhead_and_follows_mute_and_solo() {
    let mut bench = Bench::new("layers", 3.5);
    assert!(bench.shows("0.30 × 0.20 × 1.00 = 0.06"));
    assert!(bench.shows("reveal (0.20×) wins, at priority 5. dread (0.60×) is overruled"));
    bench.click("time.layers.global.mute");
    assert!(bench.shows("1.00 × 0.20 × 1.00 = 0.20") && bench.shows("bullet_time (0.30×) is silenced"));
    bench.click("time.layers.action.solo");
    assert!(bench.shows("1.00 × 1.00 × 1.00 = 1.00"));
}

#[test]
fn a_cue_is_added_at_the_playhead_changed_and_removed() {
    let mut bench = Bench::new("layers", 0.5);
    let cues = bench.tuning().cue.len();
    bench.click("Stage page");
    bench.click("Add a cue");
    bench.click(&format!("cue.{cues} does"));
    bench.click("command");
    assert!(bench.studio().world().is_paused());
    bench.click(&format!("More for cue.{cues}"));
    bench.click("Remove");
    assert_eq!(bench.tuning().cue.len(), cues);
}

#[test]
fn the_timeline_scrubs_zooms_and_obeys_the_transport_keys() {
    let mut bench = Bench::new("layers", 8.0);
    let mut click_middle = |key: Option<KeyCode>| {
        key.into_iter().for_each(|key| bench.press(Modifiers::NONE, key));
        bench.drag("Timeline", &[0.5]);
        bench.studio().world().real_time().seconds()
    };
    assert!((click_middle(None) - 5.86).abs() < 0.02, "the view starts 12 s wide");
    assert!((click_middle(Some(KeyCode::F)) - 4.49).abs() < 0.02, "fitted, it is 9.2 s wide");
    assert!((click_middle(Some(KeyCode::Equals)) - 4.49).abs() < 0.02, "zoom keeps the playhead in place");
    for key in [KeyCode::Home, KeyCode::ArrowRight, KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Space] {
        bench.press(Modifiers::NONE, key);
    }
    let studio = bench.studio();
    assert_eq!(
        (studio.world().real_time().frames(), studio.speed(), studio.mode()),
        (1, 0.25, Mode::Replaying)
    );
}

#[test]
fn no_two_actions_share_a_key_and_none_takes_a_game_key() {
    let shortcuts: Vec<_> = actions::entries().filter_map(|entry| entry.shortcut).collect();
    for (index, shortcut) in shortcuts.iter().enumerate() {
        assert!(!shortcuts[..index].contains(shortcut), "{shortcut:?}");
    }
    let bindings = timewright_base::bindings::Bindings::default();
    for (control, ..) in timewright_base::bindings::CONTROLS {
        assert_eq!(
            purpose_of(&bindings.trigger(control, timewright_base::bindings::Device::Keyboard).unwrap()),
            None
        );
    }
}

impl Bench {
    /// For what another thread works out.
    #[track_caller]
    pub(super) fn wait_for(&mut self, text: &str) {
        let found = (0..6000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.0.step();
            self.shows(text)
        });
        assert!(found, "{text} never showed");
    }
}

#[test]
fn a_finding_jumps_to_its_moment_and_its_value() {
    let mut bench = Bench::new("layers", 8.0);
    bench.click("Findings page");
    bench.wait_for("Show effects.adrenaline.scale");
    bench.click("Moment of effects.adrenaline.scale");
    bench.click("Show effects.adrenaline.scale");
    assert!(
        bench.studio().world().real_time().seconds() == 6.5 && bench.shows("effects.adrenaline.scale slider")
    );
}

#[test]
fn the_odds_page_fits_a_playtest_and_applies_a_solution_as_one_undo_step() {
    let mut bench = Bench::new("demo", 0.0);
    bench.studio().apply(set("qte.vault.presses=12"));
    bench.click("QTE odds page");
    bench.click("Fit to it");
    bench.wait_for("Typical 60%");
    bench.click("Seek a target");
    bench.click("Lock presses");
    bench.wait_for("90% with presses 12, countdown 3.");
    bench.click("Apply the solution");
    bench.wait_for("Typical 90%");
    bench.press(Modifiers::COMMAND, KeyCode::Z);
    assert_eq!(bench.tuning().qte["vault"].countdown.to_string(), "3s");
}

#[test]
fn the_ab_page_lists_what_differs_and_reverts_it() {
    let mut bench = Bench::new("layers", 8.0);
    bench.click("Variants page");
    bench.click("Pin as A");
    bench.studio().apply(set("effects.hit_heavy.duration=30f"));
    bench.0.run_steps(3);
    assert!(bench.shows("hit_heavy duration: 9 f → 30 f") && bench.shows("Time frozen: 12% → 16%"));
    bench.click("Take effects.hit_heavy.duration from A");
    assert!(bench.studio().comparison.differences().is_empty() && bench.shows("Time frozen: 12% → 12%"));
}

#[test]
fn a_bare_number_shows_its_unit_while_it_is_typed() {
    let mut bench = Bench::new("demo", 0.0);
    bench.click("effect hit_heavy");
    for (effect, meaning) in [("hit_heavy", "8 frames, or 0.133 s"), ("bullet_time", "8 seconds, or 480 f")] {
        bench.click(&format!("effects.{effect}.duration"));
        bench.0.event(egui::Event::Text("8".into()));
        bench.0.run_steps(3);
        assert!(bench.shows(meaning), "{meaning}");
        bench.press(Modifiers::NONE, KeyCode::Escape);
    }
}

#[test]
fn the_first_launch_offers_a_hit_and_four_hit_stops_that_play_at_once() {
    let mut bench = Bench::new("demo", 16.0);
    let last_offer = "Tune your own game";
    assert!(bench.shows(last_offer));
    bench.click("Tune a hit");
    assert!(bench.studio().move_room().is_some() && !bench.shows(last_offer));
    bench.click("Close the move editor");
    bench.click("Compare four hit-stops");
    assert!(bench.studio().mode() == Mode::Replaying && bench.studio().document.active_loop().is_some());
    assert!(bench.studio().comparison.beside().is_some() && !bench.shows(last_offer));
}

#[test]
fn a_note_is_answered_by_mouse_and_key() {
    let mut bench = Bench::new("demo", 1.0);
    bench.press(Modifiers::NONE, KeyCode::M);
    bench.enter("Too long");
    bench.click("Reply to note 1");
    bench.enter("Agreed");
    assert_eq!(bench.studio().document.notes()[0].replies[0].text, "Agreed");
    assert!(bench.shows("Reply to note 1"));
}

#[test]
fn stopping_and_adding_a_note_in_one_frame_leaves_the_take_stopped() {
    let mut bench = Bench::new("demo", 1.0);
    bench.press(Modifiers::NONE, KeyCode::Space);
    assert_eq!(bench.studio().mode(), Mode::Live);
    let modifiers = Modifiers::NONE;
    let press = |key| egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    bench.0.input_mut().events.extend([KeyCode::Space, KeyCode::M].map(press));
    bench.0.run_steps(3);
    assert_eq!((bench.studio().mode(), bench.studio().document.notes().len()), (Mode::Stopped, 1));
}

#[test]
fn the_timeline_and_the_explanation_read_nothing_of_the_fight() {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lanes = std::fs::read_dir(source.join("timeline")).unwrap().map(|entry| entry.unwrap().path());
    for file in lanes.chain([source.join("inspector/explanation.rs")]) {
        let text = std::fs::read_to_string(&file).unwrap();
        for way_in in ["&World", "Fight", "fight()"] {
            assert!(!text.contains(way_in), "{file:?} has {way_in}");
        }
    }
}

#[test]
fn a_sounds_start_is_dragged_on_its_waveform() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("late.wav");
    let samples: Vec<_> = (0..3200).map(|nth| if nth < 800 { 0.0 } else { 0.5 }).collect();
    std::fs::write(&path, timewright_files::sounds::samples::wav(8000, &samples)).unwrap();
    let mut bench = Bench::new("demo", 0.0);
    bench.studio().apply(set(&format!("sounds.swing_light.file='{}'", path.display())));
    bench.0.run_steps(2);
    bench.click("Sound page");
    bench.click("sound swing_light");
    bench.drag("Waveform of swing_light", &[0.25, 0.4, 0.5]);
    assert_eq!(bench.tuning().sounds["swing_light"].start, Some("200ms".parse().unwrap()));
    bench.press(Modifiers::COMMAND, KeyCode::Z);
    assert_eq!(bench.tuning().sounds["swing_light"].start, None);
}
