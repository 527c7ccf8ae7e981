//! The variants and the baseline: how they differ, and their replays of the same inputs.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use timewright_base::distinctions::{Distinction, Side, Title};
use timewright_base::failure::Failure;
use timewright_playback::{Aligned, Alignment, Companion, Moment};
use timewright_sim::take::{History, Timeline, Values};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Trigger, Tuning, Value};
use timewright_sim::world::EventKind;

use crate::transport::indexer::{Budget, Indexer};
use crate::{Cached, Document, Revision};

/// How far past the playhead a variant is replayed within the frame, since its picture may run ahead.
const LOOK_AHEAD: Flicks = Flicks::SECOND;

#[derive(Default)]
pub struct Comparison {
    is_beside: bool,
    /// Those that were last chosen for the take, and for the room.
    alignment: Alignment,
    room_alignment: Option<Alignment>,
    is_in_room: bool,
    /// Beside the variants. Beside a take's only tuning, it is always shown.
    wants_baseline: bool,
    had_variants: bool,
    baseline_tree: Cached<Arc<Tuning>, Value>,
    /// Both are in the order of the sides, with or without the baseline.
    differences: Cached<(Revision, bool), (Vec<Title>, Vec<Distinction>)>,
    /// The played variant has one too, where the recording was played under other values on its way.
    replays: BTreeMap<Side, Replay>,
    /// Why one has no replay.
    fault: Option<String>,
    /// The document's revision, the end of its take and the number of sides, when those two were last checked.
    checked: Option<(Revision, Option<Tick>, usize)>,
}

struct Replay {
    timeline: Timeline,
    revision: Revision,
    indexer: Indexer,
    companion: Companion,
}

impl Comparison {
    /// What the pictures share, while all are shown.
    pub fn beside(&self) -> Option<&Alignment> {
        self.is_beside.then(|| self.last_alignment())
    }

    pub fn last_alignment(&self) -> &Alignment {
        self.room_alignment.as_ref().filter(|_| self.is_in_room).unwrap_or(&self.alignment)
    }

    /// In the room they begin by meeting on the first hit.
    pub(crate) fn enter_room(&mut self, is_in_room: bool) {
        self.is_in_room = is_in_room;
        self.room_alignment.get_or_insert_with(|| Alignment::Event(Trigger::any(EventKind::Hit)));
    }

    pub(crate) fn show_beside(&mut self, alignment: Option<Alignment>, document: &Document) {
        self.is_beside = alignment.is_some();
        match alignment {
            Some(_) if self.is_in_room => self.room_alignment = alignment,
            Some(alignment) => self.alignment = alignment,
            None => {}
        }
        self.refresh(document);
    }

    pub fn wants_baseline(&self) -> bool {
        self.wants_baseline
    }

    pub(crate) fn show_baseline(&mut self, is_shown: bool, document: &Document) {
        self.wants_baseline = is_shown;
        self.refresh(document);
    }

    pub fn has_baseline(&self) -> bool {
        self.titles().first().is_some_and(|title| title.side == Side::Baseline)
    }

    /// The baseline's values under today's names, for the reset arrows.
    pub fn baseline_tree(&self) -> &Value {
        self.baseline_tree.latest().unwrap_or(&Value::Null)
    }

    pub fn titles(&self) -> &[Title] {
        self.differences.latest().map_or(&[], |latest| &latest.0)
    }

    pub fn differences(&self) -> &[Distinction] {
        self.differences.latest().map_or(&[], |latest| &latest.1)
    }

    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Under that variant's whole tuning, once the replay has ended.
    pub fn history<'a>(&'a self, side: Side, document: &'a Document) -> Option<&'a History> {
        let own = || Some(document.timeline()).filter(|_| !needs_replay(side, document));
        let timeline = self.replays.get(&side).map(|replay| &replay.timeline).or_else(own)?;
        timeline.is_caught_up().then(|| timeline.history())
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.replays.values().any(|replay| !replay.timeline.is_caught_up())
    }

    pub(crate) fn moment(&self, side: Side) -> Option<Moment<'_>> {
        let replay = self.replays.get(&side).filter(|_| self.is_beside)?;
        Some(replay.companion.playhead.moment(replay.timeline.history()))
    }

    pub(crate) fn refresh(&mut self, document: &Document) {
        let (variants, baseline) = (document.variants(), document.baseline());
        let has_variants = variants.played().is_some();
        if std::mem::replace(&mut self.had_variants, has_variants) && !has_variants {
            self.is_beside = false;
        }
        let has_baseline = if has_variants { self.wants_baseline } else { self.is_beside };
        let (titles, _) = self.differences.refresh((document.revision(), has_baseline), || {
            let renamed = baseline.named_like(document.timeline().values());
            self.baseline_tree.refresh(renamed.clone(), || renamed.tree());
            let tuning = |title: &Title| {
                &**title
                    .side
                    .set_aside(variants, baseline)
                    .map_or(document.last_tuning(), |other| &other.tuning)
            };
            let titles = Title::all(variants, has_baseline);
            let tunings: Vec<_> =
                titles.iter().map(|title| document.timeline().as_played(tuning(title))).collect();
            let distinctions = Distinction::between(&tunings.iter().map(AsRef::as_ref).collect::<Vec<_>>());
            (titles, distinctions)
        });
        if titles.len() == 1 {
            self.stop();
        }
    }

    /// Live play has no others yet.
    pub(crate) fn stop(&mut self) {
        self.replays.clear();
        self.fault = None;
        self.checked = None;
    }

    /// Replays the variants, and brings each to the moment that goes with `played`. A fault is given once.
    pub(crate) fn follow(
        &mut self,
        document: &Document,
        played: &Moment<'_>,
        looped: Range<Flicks>,
        budget: Budget,
    ) -> Result<(), Failure> {
        let end = document.timeline().is_caught_up().then(|| document.history().end());
        let state = Some((document.revision(), end, self.titles().len()));
        if std::mem::replace(&mut self.checked, state) != state {
            let fault = self.renew_replays(document).err();
            if std::mem::replace(&mut self.fault, fault) != self.fault
                && let Some(fault) = self.fault.clone()
            {
                return Err(Failure::Other(fault));
            }
        }
        // A variant with longer freezes gets to the same moment of the action later.
        let moment = played.history.moment_of(played.now.stamp()).clock() + LOOK_AHEAD;
        let is_past_playhead = |timeline: &Timeline| {
            timeline.history().end_time() > played.real_time() + LOOK_AHEAD
                && timeline.history().last_moment().clock() > moment
        };
        let loop_start = document.active_loop().map(|marks| marks.start);
        let aligned = Aligned { on: self.alignment.clone(), within: looped, loop_start };
        for Replay { timeline, revision, indexer, companion } in self.replays.values_mut() {
            indexer.advance(timeline, *revision, budget, is_past_playhead);
            if self.is_beside {
                companion.follow(timeline, played, &aligned);
            }
        }
        Ok(())
    }

    fn renew_replays(&mut self, document: &Document) -> Result<(), String> {
        let mut kept = std::mem::take(&mut self.replays);
        let (own, variants) = (document.timeline(), document.variants());
        let mut fault = Ok(());
        let sides: Vec<_> = self.titles().iter().map(|title| title.side).collect();
        for &side in sides.iter().filter(|&&side| sides.len() > 1 && needs_replay(side, document)) {
            let set_aside = side.set_aside(variants, document.baseline());
            match set_aside.map_or_else(|| own.values().whole(), |other| own.values().under(other)) {
                Ok(values) => {
                    drop(self.replays.insert(side, Replay::renewed(kept.remove(&side), own, values)))
                }
                Err(cause) => fault = Err(format!("{side} cannot be played: {cause}.")),
            }
        }
        fault
    }
}

fn needs_replay(side: Side, document: &Document) -> bool {
    side != Side::played(document.variants()) || !document.timeline().values().is_whole()
}

impl Replay {
    /// Most edits of the played variant leave the others as they were, and then their replays are kept.
    fn renewed(kept: Option<Self>, own: &Timeline, values: Values) -> Self {
        let kept = kept.filter(|kept| *kept.timeline.values() == values && kept.timeline.has_inputs_of(own));
        let kept = kept.filter(|kept| kept.timeline.has_passes_of(own));
        kept.filter(|kept| kept.timeline.values().plays_like(&values)).unwrap_or_else(|| {
            let timeline = own.retuned(values);
            let companion = Companion::new(timeline.history());
            Self { timeline, revision: Revision::fresh(), indexer: Indexer::default(), companion }
        })
    }
}
