//! The review page's list of changes, and its tables of the variants' values and outcomes.

use std::ops::Range;
use std::sync::Arc;

use maud::{Markup, html};
use timewright_analysis::Outcomes;
use timewright_base::distinctions::{Side, Title};
use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_playback::{Lineup, Room, replay_under};
use timewright_sim::take::{Timeline, Variant};
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Tuning, is_alike};

use super::{Reel, Shipment};

pub(super) fn changes(shipment: &Shipment, has_own_sides: bool) -> Markup {
    let changes = shipment.changes();
    if changes.is_empty() && !has_own_sides {
        return html! {};
    }
    html! {
        section #changes {
            h2 { "What was changed" }
            p.quiet {
                "From the baseline" @if has_own_sides && shipment.side.is_some() { " to " (shipment.title()) }
                @if changes.is_empty() { ", nothing." } @else { ":" }
            }
            ul {
                @for change in &changes {
                    li title=(change.key) { (change) @if let Some(detail) = &change.detail { " " small { (detail) } } }
                }
            }
        }
    }
}

pub(super) fn variants(reel: &Reel) -> Markup {
    let distinctions = reel.lineup.distinctions(reel.aligned.within.end);
    html! {
        @if !distinctions.is_empty() {
            section #variants {
                h2 { "Where the pictures differ" }
                (table(&reel.lineup.titles, distinctions.into_iter().map(|own| (own.label, own.texts))))
            }
        }
    }
}

/// Over those ticks of the lead's. The baseline gets a column, unless one of the sides is the same.
pub(super) fn outcomes(lineup: &Lineup, baseline: &Variant, ticks: Range<Tick>) -> Result<Markup, Failure> {
    let [start, end] = [ticks.start, ticks.end].map(|tick| lineup.lead().history().moment_at(tick));
    let outcomes = |side: &Timeline| {
        let history = side.history();
        Outcomes::of(history, history.tick_of_moment(start)..history.tick_of_moment(end))
    };
    let mut all: Vec<_> = lineup.sides.iter().map(outcomes).collect();
    let mut titles = lineup.titles.clone();
    let is_baseline =
        |side: &Timeline| side.values().last().is_ok_and(|own| is_alike(&own, &baseline.tuning));
    if !lineup.sides.iter().any(is_baseline) {
        let mut side = replay_under(lineup.lead(), baseline)?;
        side.catch_up(Tick(u32::MAX));
        all.insert(0, outcomes(&side));
        titles.insert(0, Title::plain(Side::Baseline));
    }
    Ok(html! {
        section #outcomes {
            h2 { (if all.len() > 1 { "What came of it" } else { "Outcomes" }) }
            @if let Some(caveat) = words::outcome_caveat(&all) { p.quiet { (caveat) } }
            (table(&titles, words::outcome_rows(&all)))
        }
    })
}

/// Likewise for a drill in the move editor's room.
pub(super) fn room_outcomes(room: &Room, titles: &[Title], baseline: &Arc<Tuning>) -> Markup {
    let has_baseline = room.practices.iter().any(|own| is_alike(&own.tuning, baseline));
    let further = (!has_baseline).then(|| room.under(baseline));
    let all: Vec<_> = further.iter().chain(&room.practices).collect();
    let titles: Vec<_> =
        further.iter().map(|_| Title::plain(Side::Baseline)).chain(titles.to_vec()).collect();
    html! {
        section #outcomes {
            h2 { (if all.len() > 1 { "What came of it" } else { "Outcomes" }) }
            (table(&titles, Room::outcome_rows(&all)))
        }
    }
}

/// A column for each side.
fn table(titles: &[Title], rows: impl IntoIterator<Item = (String, Vec<String>)>) -> Markup {
    html! {
        table {
            @if titles.len() > 1 { tr { th {} @for title in titles { th { (title) } } } }
            @for (label, cells) in rows {
                @let differs = cells.iter().any(|cell| *cell != cells[0]);
                tr { th { (label) } @for cell in &cells { td.differs[differs] { (cell) } } }
            }
        }
    }
}
