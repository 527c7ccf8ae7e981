//! Tests of whole behaviours, through the same calls that the studio makes.

mod advantage;
mod analysis;
mod arena;
pub(crate) mod broken_system;
mod declarations;
mod eases;
mod enemies;
mod feedback;
mod fight;
mod flashing;
mod following;
mod journal;
mod linked;
mod mangled;
mod motions;
mod moves;
mod moveset;
mod props;
mod qte;
mod repairs;
mod seeking;
mod steady;
mod storm;
mod take_files;
mod time;
mod tunings;

use proptest::test_runner::{Config, RngSeed};

use crate::take::Timeline;
use crate::time::{Flicks, Subject, Tick};
use crate::tuning::{Edit, Setting, Tuning};
use crate::world::{Act, EventKind, Fight, World};

const RATES: [u32; 5] = [30, 60, 120, 144, 240];

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn edit(setting: &str) -> Edit {
    setting.parse::<Setting>().unwrap().0
}

fn tuning(text: &str, settings: &[&str]) -> Tuning {
    let edits: Vec<_> = settings.iter().map(|setting| edit(setting)).collect();
    Tuning::from_toml(text).unwrap().edited(&edits).unwrap().0
}

fn preset(name: &str) -> &'static str {
    timewright_assets::PRESETS.iter().find(|preset| preset.name == name).unwrap().text
}

/// An empty arena in which nobody plays.
fn quiet(text: &str, rate: u32) -> Timeline {
    Timeline::new(tuning(
        text,
        &["pilot=none", "zombies.count=0", "lightning.enabled=false", &format!("tick_rate={rate}")],
    ))
}

fn played(text: &str, rate: u32, seconds: f64) -> Timeline {
    let mut timeline = quiet(text, rate);
    timeline.idle_until(seconds);
    timeline
}

fn effect(name: &str, layer: &str, scale: f64, duration: &str, more: &str) -> String {
    format!("[effects.{name}]\nlayer = '{layer}'\nscale = {scale:?}\nduration = '{duration}'\n{more}\n")
}

/// Cue tables from (seconds, key, value).
fn cues(cues: &[(f64, &str, &str)]) -> String {
    cues.iter().map(|(at, key, value)| format!("[[cue]]\nat = {at:?}\n{key} = '{value}'\n")).collect()
}

fn fired(names: &[&str]) -> String {
    names.iter().map(|name| cues(&[(0.0, "effect", name)])).collect()
}

#[track_caller]
fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "got {got}, expected {expected} ± {tolerance}");
}

impl Timeline {
    /// The same start, under the first release's rules.
    fn in_format_1(self) -> Self {
        let mut take = serde_json::to_value(self.to_take()).unwrap();
        take["values"].as_object_mut().unwrap().remove("rules");
        take["checksums"] = serde_json::json!([]);
        Self::open(serde_json::from_value(take).unwrap())
    }

    fn tick(&self, seconds: f64) -> Tick {
        self.tick_rate().tick_at(Flicks::from_seconds(seconds))
    }

    fn idle_until(&mut self, seconds: f64) {
        while self.history().end() < self.tick(seconds) {
            self.record([]);
        }
    }

    fn pilot_until(&mut self, seconds: f64) {
        while self.history().end() < self.tick(seconds) {
            self.record(self.history().last_world().expect_fight().pilot_acts());
        }
    }

    fn names_of(&self, kind: EventKind) -> Vec<&str> {
        let events = self.history().events().iter().filter(|event| event.kind == kind);
        events.filter_map(|event| Some(event.name.as_ref()?.as_str())).collect()
    }

    /// Records the acts on the tick at the given time.
    fn act_at(&mut self, seconds: f64, acts: impl IntoIterator<Item = Act>) {
        while self.history().end().next() < self.tick(seconds) {
            self.record([]);
        }
        self.record(acts);
    }

    fn at(&self, seconds: f64) -> Fight {
        self.history().world_at(self.tick(seconds)).expect_fight().clone()
    }

    fn last(&self) -> Fight {
        self.history().last_world().expect_fight().clone()
    }

    fn scale_at(&self, seconds: f64) -> f64 {
        self.history().world_at(self.tick(seconds)).scale(Subject::World).get()
    }

    fn times_of(&self, kind: EventKind) -> Vec<f64> {
        self.history()
            .events()
            .iter()
            .filter(|event| event.kind == kind)
            .map(|event| event.real.seconds())
            .collect()
    }

    fn set_from_start(&mut self, setting: &str) {
        self.retune(self.values().edited_from_start(&[edit(setting)]).unwrap());
        self.catch_up(Tick(u32::MAX));
    }
}
