//! Things in a tuning or a take that a designer probably did not mean.

mod flashing;
mod recorded;
mod values;

use std::ops::RangeInclusive;

use timewright_sim::take::History;
use timewright_sim::time::Flicks;
use timewright_sim::trace::Bar;
use timewright_sim::tuning::{Edit, Family, Key, Name, Tuning};
use timewright_sim::world::{Event, EventKind};

timewright_sim::keywords! {
    FindingKind {
        NeverWon = "never_won",
        AboveOneOnSlowest = "above_one_on_slowest",
        EndlessFreeze = "endless_freeze",
        StackedFreezes = "stacked_freezes",
        QteSpeedsUp = "qte_speeds_up",
        DroppedPress = "dropped_press",
        ShorterThanAFrame = "shorter_than_a_frame",
        QteTooHard = "qte_too_hard",
        MashOnly = "mash_only",
        FastFlashing = "fast_flashing",
        SecondsForFrames = "seconds_for_frames",
        MisspeltName = "misspelt_name",
        IgnoredCue = "ignored_cue",
        NeverMet = "never_met",
        ScaleGap = "scale_gap",
        NotShown = "not_shown",
        FallsShort = "falls_short",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub message: String,
    /// The value to look at.
    pub key: Key,
    /// Where it shows in the take, if it does.
    pub at: Option<Flicks>,
    /// What mends it, if that is known.
    pub fix: Vec<Edit>,
}

/// One for each kind and value, however often it happens. `tuning` is the take's last.
pub fn findings(history: &History, tuning: &Tuning) -> Vec<Finding> {
    audited(Audit { history, tuning, span: None, found: Vec::new() })
}

/// Those that show in that stretch of real time, wherever else they do.
pub fn findings_within(history: &History, tuning: &Tuning, span: RangeInclusive<Flicks>) -> Vec<Finding> {
    audited(Audit { history, tuning, span: Some(span), found: Vec::new() })
}

/// A quick guess from the tracks' amounts and the strikes, for where no picture can be drawn.
pub fn estimated_flashing(history: &History, tuning: &Tuning) -> Vec<Finding> {
    let mut audit = Audit { history, tuning, span: None, found: Vec::new() };
    if history.capture().is_none() {
        audit.flashing();
    }
    audit.flashing_tracks();
    audit.found
}

fn audited(mut audit: Audit<'_>) -> Vec<Finding> {
    audit.effects();
    audit.qtes();
    audit.losing_requests();
    audit.stacked_freezes();
    audit.interruptions();
    audit.dropped_presses();
    audit.ignored_cues();
    audit.conditions();
    audit.seconds_for_frames();
    audit.misspelt_names();
    if audit.history.capture().is_some() {
        // The built-in fight's values mean nothing to a linked game.
        let shared = [Family::Effect, Family::Qte, Family::Stack, Family::Layer].map(Family::key);
        audit.found.retain(|finding| shared.iter().any(|table| finding.key.is_within(table)));
        audit.scale_gap();
    }
    audit.found.sort_by_key(|finding| finding.kind);
    audit.found
}

struct Audit<'a> {
    history: &'a History,
    tuning: &'a Tuning,
    /// `None` for the whole take, and what has no moment.
    span: Option<RangeInclusive<Flicks>>,
    found: Vec<Finding>,
}

impl<'a> Audit<'a> {
    fn note(&mut self, kind: FindingKind, key: Key, at: Option<Flicks>, message: String) {
        let is_in_span = self.span.as_ref().is_none_or(|span| at.is_some_and(|at| span.contains(&at)));
        if is_in_span && !self.found.iter().any(|found| found.kind == kind && found.key == key) {
            self.found.push(Finding { kind, message, key, at, fix: Vec::new() });
        }
    }

    fn covers(&self) -> impl Fn(Flicks) -> bool + use<> {
        let span = self.span.clone();
        move |at| span.as_ref().is_none_or(|span| span.contains(&at))
    }

    fn events(&self, kind: EventKind) -> impl Iterator<Item = &'a Event> + use<'a> {
        let covers = self.covers();
        self.history.events().iter().filter(move |event| event.kind == kind && covers(event.real))
    }

    fn first(&self, kind: EventKind, name: &Name) -> Option<Flicks> {
        self.events(kind).find(|event| event.name.as_ref() == Some(name)).map(|event| event.real)
    }

    fn bars(&self) -> impl Iterator<Item = &'a Bar> + use<'a> {
        let covers = self.covers();
        self.history
            .lanes()
            .iter()
            .flat_map(|lane| lane.rows())
            .flatten()
            .filter(move |bar| covers(bar.start))
    }
}
