//! Hits, kills, damage and QTEs, counted from the events of the arena or of a linked game.

use std::collections::BTreeMap;

use timewright_sim::time::ActorId;
use timewright_sim::world::{Event, EventKind, Fate};

use super::outcomes::total;

timewright_sim::keywords! {
    /// An outcome that a linked game has to report for it to be known.
    Outcome {
        Hits = "hits",
        Kills = "kills",
        DamageDealt = "damage_dealt",
        DamageTaken = "damage_taken",
        QteSuccesses = "qte_successes",
        QteFailures = "qte_failures",
    }
}

pub(super) struct Score {
    pub hits: usize,
    pub kills: usize,
    pub damage_dealt: f64,
    pub damage_taken: f64,
    pub qte_successes: usize,
    pub qte_failures: usize,
}

impl Score {
    pub fn of_arena(events: &[Event]) -> Self {
        let is_on_player = |event: &Event| event.breed.is_none();
        let kills = events.iter().filter(|event| event.kind == EventKind::Death && !is_on_player(event));
        Self::of(events, is_on_player, kills.count())
    }

    pub fn of_linked_game(events: &[Event]) -> Self {
        Self::of(events, is_on_linked_player, linked_kills(events))
    }

    fn of(events: &[Event], is_on_player: fn(&Event) -> bool, kills: usize) -> Self {
        let of_kind = |kind| events.iter().filter(move |event| event.kind == kind);
        let hits = || of_kind(EventKind::Hit).filter(|event| !is_on_player(event));
        let wounds =
            of_kind(EventKind::Hurt).chain(of_kind(EventKind::Hit)).filter(|event| is_on_player(event));
        Self {
            hits: hits().count(),
            kills,
            damage_dealt: total(hits().map(|event| event.amount)),
            damage_taken: total(wounds.map(|event| event.amount)),
            qte_successes: of_kind(EventKind::QteSuccess).count(),
            qte_failures: of_kind(EventKind::QteFail).count(),
        }
    }

    /// The outcomes of which there is no trace. A game may well have had them, and not said so.
    pub fn blanks(&self) -> Vec<Outcome> {
        let has_no_qte = self.qte_successes + self.qte_failures == 0;
        let is_blank = |outcome: &Outcome| match outcome {
            Outcome::Hits => self.hits == 0,
            Outcome::Kills => self.kills == 0,
            Outcome::DamageDealt => self.damage_dealt == 0.0,
            Outcome::DamageTaken => self.damage_taken == 0.0,
            Outcome::QteSuccesses | Outcome::QteFailures => has_no_qte,
        };
        Outcome::ALL.iter().copied().filter(is_blank).collect()
    }
}

/// A game need not number its actors, and its runtime gives 0 for those that it was not told.
fn is_on_linked_player(event: &Event) -> bool {
    match (event.kind, event.target) {
        (EventKind::Hurt, target) => target.is_none_or(|id| id == ActorId::PLAYER),
        (EventKind::Death, None) => match &event.name {
            Some(name) => name.as_str() == "player",
            None => event.attacker == ActorId::PLAYER && event.fate() == Fate::Lived,
        },
        (EventKind::Death, Some(id)) => id == ActorId::PLAYER,
        (_, target) => target == Some(ActorId::PLAYER) && event.attacker != ActorId::PLAYER,
    }
}

/// A game may report a kill as a killing blow, as a death, or as both.
fn linked_kills(events: &[Event]) -> usize {
    // For each victim, the killing blows and the deaths. `None` is for those that have no number.
    let mut reports = BTreeMap::<Option<ActorId>, [usize; 2]>::new();
    for event in events.iter().filter(|event| !is_on_linked_player(event)) {
        let way = match event.kind {
            EventKind::Hit | EventKind::WallHit if event.fate() != Fate::Lived => 0,
            EventKind::Death => 1,
            _ => continue,
        };
        reports.entry(event.target.filter(|&id| id != ActorId::PLAYER)).or_default()[way] += 1;
    }
    let [blows, deaths] = [0, 1].map(|way| reports.values().map(|counts| counts[way]).sum::<usize>());
    let unnumbered: usize = reports.remove(&None).unwrap_or_default().iter().sum();
    let same_victim: usize = reports.values().map(|&[blows, deaths]| blows.min(deaths)).sum();
    // A report with no number may be the other half of any that is left.
    let told_twice = (same_victim + unnumbered).min(blows).min(deaths);
    blows + deaths - told_twice
}
