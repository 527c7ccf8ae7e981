//! Short ways for a test to set a take up, play it and read it.

use proptest::test_runner::{Config, RngSeed};

use crate::take::Timeline;
use crate::time::{Flicks, Subject, Tick};
use crate::tuning::{Edit, Setting, Tuning};
use crate::world::{Act, EventKind, Fight};

pub const RATES: [u32; 5] = [30, 60, 120, 144, 240];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn edit(setting: &str) -> Edit {
    setting.parse::<Setting>().unwrap().0
}

pub fn tuning(text: &str, settings: &[&str]) -> Tuning {
    let edits: Vec<_> = settings.iter().map(|setting| edit(setting)).collect();
    Tuning::from_toml(text).unwrap().edited(&edits).unwrap().0
}

pub fn preset(name: &str) -> &'static str {
    timewright_assets::PRESETS.iter().find(|preset| preset.name == name).unwrap().text
}

/// An empty arena in which nobody plays.
pub fn quiet(text: &str, rate: u32) -> Timeline {
    Timeline::new(tuning(
        text,
        &["pilot=none", "zombies.count=0", "lightning.enabled=false", &format!("tick_rate={rate}")],
    ))
}

pub fn played(text: &str, rate: u32, seconds: f64) -> Timeline {
    let mut timeline = quiet(text, rate);
    timeline.idle_until(seconds);
    timeline
}

pub fn effect(name: &str, layer: &str, scale: f64, duration: &str, more: &str) -> String {
    format!("[effects.{name}]\nlayer = '{layer}'\nscale = {scale:?}\nduration = '{duration}'\n{more}\n")
}

/// Cue tables from (seconds, key, value).
pub fn cues(cues: &[(f64, &str, &str)]) -> String {
    cues.iter().map(|(at, key, value)| format!("[[cue]]\nat = {at:?}\n{key} = '{value}'\n")).collect()
}

pub fn fired(names: &[&str]) -> String {
    names.iter().map(|name| cues(&[(0.0, "effect", name)])).collect()
}

#[track_caller]
pub fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "got {got}, expected {expected} ± {tolerance}");
}

impl Timeline {
    /// The same start, under the first release's rules.
    pub fn in_format_1(self) -> Self {
        let mut take = serde_json::to_value(self.to_take()).unwrap();
        take["values"].as_object_mut().unwrap().remove("rules");
        take["checksums"] = serde_json::json!([]);
        Self::open(serde_json::from_value(take).unwrap())
    }

    pub fn tick(&self, seconds: f64) -> Tick {
        self.tick_rate().tick_at(Flicks::from_seconds(seconds))
    }

    pub fn idle_until(&mut self, seconds: f64) {
        while self.history().end() < self.tick(seconds) {
            self.record([]);
        }
    }

    pub fn pilot_until(&mut self, seconds: f64) {
        while self.history().end() < self.tick(seconds) {
            self.record(self.history().last_world().expect_fight().pilot_acts());
        }
    }

    pub fn names_of(&self, kind: EventKind) -> Vec<&str> {
        let events = self.history().events().iter().filter(|event| event.kind == kind);
        events.filter_map(|event| Some(event.name.as_ref()?.as_str())).collect()
    }

    /// Records the acts on the tick at the given time.
    pub fn act_at(&mut self, seconds: f64, acts: impl IntoIterator<Item = Act>) {
        while self.history().end().next() < self.tick(seconds) {
            self.record([]);
        }
        self.record(acts);
    }

    pub fn at(&self, seconds: f64) -> Fight {
        self.history().world_at(self.tick(seconds)).expect_fight().clone()
    }

    pub fn last(&self) -> Fight {
        self.history().last_world().expect_fight().clone()
    }

    pub fn scale_at(&self, seconds: f64) -> f64 {
        self.history().world_at(self.tick(seconds)).scale(Subject::World).get()
    }

    pub fn times_of(&self, kind: EventKind) -> Vec<f64> {
        self.history()
            .events()
            .iter()
            .filter(|event| event.kind == kind)
            .map(|event| event.real.seconds())
            .collect()
    }

    pub fn set_from_start(&mut self, setting: &str) {
        self.retune(self.values().edited_from_start(&[edit(setting)]).unwrap());
        self.catch_up(Tick(u32::MAX));
    }
}
