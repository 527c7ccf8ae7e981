//! A blind test's result, in words that claim no more than it shows.

use timewright_analysis::Tally;
use timewright_sim::take::{Asking, Playtest};

use super::words::percent;

pub fn question(asking: Asking) -> &'static str {
    if asking == Asking::OddOneOut { "Which was the odd one?" } else { "Which did you prefer?" }
}

pub fn title(test: &Playtest) -> String {
    let names: Vec<_> = test.plan.letters.iter().map(ToString::to_string).collect();
    let kind = if test.plan.asking == Asking::OddOneOut { "Odd one out" } else { "Preference" };
    let how = if test.plan.is_played { "played" } else { "watched" };
    let drill = test.plan.room.as_ref().map(|drill| format!(", {drill}")).unwrap_or_default();
    format!("{kind}: {}, {how}{drill}", names.join(" against "))
}

/// One person's result is counted in rounds, and that of several in people.
pub fn headline(test: &Playtest, tally: &Tally) -> String {
    let Tally { count, total, people, agreeing, .. } = tally;
    let leader = test.plan.letters[tally.leader];
    let scores = scores(tally);
    let is_tied = scores.iter().filter(|&&score| score == scores[tally.leader]).count() > 1;
    let doubt = if tally.beats_chance() { "unlikely to be chance" } else { "this could be chance" };
    let rounds = counted(*total, "round", "rounds");
    match (test.plan.asking, people) {
        (_, 0) => "No answers yet".into(),
        (Asking::OddOneOut, 1) => format!("One person found the odd one in {count} of {rounds}: {doubt}"),
        (Asking::OddOneOut, _) => {
            format!("{agreeing} of {people} people found the odd one in most rounds: {doubt}")
        }
        (_, 1) if is_tied => format!("One person had no favourite in {rounds}"),
        (_, 1) => format!("One person preferred {leader} in {count} of {rounds}: {doubt}"),
        _ if *agreeing == 0 => format!("None of {people} people had a favourite"),
        _ if is_tied => format!("A tie, at {agreeing} of {people} people each"),
        _ => format!("{agreeing} of {people} people preferred {leader}: {doubt}"),
    }
}

/// Empty until there are answers.
pub fn detail(test: &Playtest, tally: &Tally) -> String {
    let is_preference = test.plan.asking != Asking::OddOneOut;
    let chance = if tally.chance < 0.001 { "under 0.001".into() } else { format!("{:.3}", tally.chance) };
    let interval = format!("{} to {} (95%, exact)", percent(tally.interval.0), percent(tally.interval.1));
    let caution =
        if tally.beats_chance() { "" } else { " That does not show that the variants feel the same." };
    match tally.people {
        0 => String::new(),
        1 => format!(
            "Their true share of rounds is {interval}, where guessing gives {}; p is {chance}.{caution} \
             It says nothing of anyone else.",
            percent(tally.guessing)
        ),
        _ => {
            let leader = test.plan.letters[tally.leader];
            let deed = if is_preference { format!("prefer {leader}") } else { "mostly find it".into() };
            let alone = match tally.consistent {
                0 => String::new(),
                1 => " One person's own rounds beat chance.".into(),
                several => format!(" {several} people's own rounds beat chance."),
            };
            format!(
                "Each person counts once; they did {} in all. Of people like these, {interval} would {deed}; \
                 p is {chance}.{caution}{alone}",
                counted(tally.total, "round", "rounds")
            )
        }
    }
}

/// For each candidate of a preference: one person's picks, or the votes of several.
pub fn scores(tally: &Tally) -> &[u32] {
    if tally.people > 1 { &tally.votes } else { &tally.picks }
}

/// A candidate's result, in words.
pub fn score(test: &Playtest, tally: &Tally, place: usize) -> String {
    let picked = format!("picked {}×", tally.picks[place]);
    if tally.people > 1 && test.plan.asking == Asking::Preference {
        format!("preferred by {}, {picked}", counted(tally.votes[place], "person", "people"))
    } else {
        picked
    }
}

fn counted(count: u32, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

#[cfg(test)]
mod tests {
    use timewright_sim::take::{Answer, Candidate, Content, Letter, Loop, Plan, PlaytestId};

    use super::*;

    /// Each person is the rounds in which they picked B, or found the odd one, and those in which they did not.
    fn verdict(asking: Asking, people: &[[usize; 2]]) -> [String; 2] {
        let span = Loop { start: Default::default(), end: Default::default(), is_on: true };
        let plan = Plan::new(asking, false, 10, Letter::ALL[..2].into(), span);
        let shown = &[1, 0, 0][..plan.samples()];
        let candidate =
            Candidate { title: String::new(), values: Vec::new(), digest: Content::new(Vec::new()).digest() };
        let mut test = Playtest::new(PlaytestId(0), plan, vec![candidate; 2]);
        for (nth, rounds) in people.iter().enumerate() {
            for (picked, &times) in rounds.iter().enumerate() {
                test.answers
                    .extend(vec![Answer { who: format!("Ada {nth}"), shown: shown.into(), picked }; times]);
            }
        }
        let tally = Tally::of(&test);
        [headline(&test, &tally), detail(&test, &tally)]
    }

    #[test]
    fn a_verdict_says_whether_it_counts_rounds_or_people_and_names_nobody() {
        use Asking::{OddOneOut, Preference};
        for (asking, people, expected, in_detail) in [
            (Preference, &[][..], "No answers yet", ""),
            (
                Preference,
                &[[9, 1]],
                "One person preferred B in 9 of 10 rounds: unlikely to be chance",
                "nothing of anyone else",
            ),
            (
                Preference,
                &[[1, 0]],
                "One person preferred B in 1 of 1 round: this could be chance",
                "does not show",
            ),
            (Preference, &[[5, 5]], "One person had no favourite in 10 rounds", "p is 1.000"),
            (
                Preference,
                &[[10, 0]; 2],
                "2 of 2 people preferred B: this could be chance",
                "2 people's own rounds beat",
            ),
            (Preference, &[[2, 1]; 6], "6 of 6 people preferred B: unlikely to be chance", "54% to 100%"),
            (
                Preference,
                &[[50, 0], [0, 1], [0, 1]],
                "2 of 3 people preferred A: this could be chance",
                "One person's own",
            ),
            (Preference, &[[9, 0], [0, 1]], "A tie, at 1 of 2 people each", "10 rounds in all"),
            (Preference, &[[1, 1]; 2], "None of 2 people had a favourite", "p is 1.000"),
            (
                OddOneOut,
                &[[7, 3]],
                "One person found the odd one in 7 of 10 rounds: unlikely to be chance",
                "gives 33%",
            ),
            (
                OddOneOut,
                &[[40, 0], [0, 1], [0, 1]],
                "1 of 3 people found the odd one in most rounds: this could be chance",
                "One person's own",
            ),
        ] {
            let [headline, detail] = verdict(asking, people);
            assert_eq!(headline, expected);
            assert!(detail.contains(in_detail) && !detail.contains("Ada"), "{detail}");
        }
    }
}
