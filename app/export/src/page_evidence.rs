//! The review page's decision and blind tests.

use maud::{Markup, html};
use timewright_analysis::Tally;
use timewright_base::verdict;
use timewright_sim::take::Evidence;

pub(super) const ANSWERS_FILE: &str = "answers.csv";

pub(super) fn decision(evidence: &Evidence, caveat: Option<String>) -> Markup {
    html! {
        @if let Some(decision) = &evidence.decision {
            section #decision {
                small { "Chosen by " (decision.who) }
                h2 { "Variant " (decision.chosen.title) }
                @if !decision.why.trim().is_empty() { p { (decision.why) } }
                p.quiet { (decision.chosen.values.join(" · ")) }
                @if let Some(caveat) = caveat { p.differs { (caveat) } }
            }
        }
    }
}

pub(super) fn playtests(evidence: &Evidence) -> Markup {
    html! {
        @for test in evidence.playtests.iter().rev().filter(|test| !test.answers.is_empty()) {
            @let tally = Tally::of(test);
            section.playtest {
                small { "Blind test. " (verdict::title(test)) }
                h2 { (verdict::headline(test, &tally)) }
                table {
                    @for (place, candidate) in test.candidates.iter().enumerate() {
                        tr { th { (candidate.title) } td.quiet { (candidate.values.join(" · ")) } td { (verdict::score(test, &tally, place)) } }
                    }
                }
                p.quiet { (verdict::detail(test, &tally)) " " a href=(ANSWERS_FILE) download { "Every answer" } }
            }
        }
    }
}
