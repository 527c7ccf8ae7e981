//! What a blind test's answers come to, by exact tests.
//!
//! One person's rounds are independent trials of that person. They are not more people, so where several have
//! answered, each counts once.

use std::collections::BTreeMap;

use timewright_sim::take::{Answer, Asking, Playtest};

/// A result that chance gives this often, or more, is not counted as one.
const SIGNIFICANCE: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// In how many rounds each candidate was picked.
    pub picks: Vec<u32>,
    /// How many people picked each candidate more often than any other.
    pub votes: Vec<u32>,
    /// The candidate with the most picks of one person, or the most votes of several.
    pub leader: usize,
    /// The rounds in which the leader was picked, or the odd one was found.
    pub count: u32,
    /// All rounds.
    pub total: u32,
    pub people: usize,
    /// The people who voted for the leader, or who found the odd one in most of their rounds.
    pub agreeing: u32,
    /// The people whose own rounds beat chance, allowing for how many people tried.
    pub consistent: u32,
    /// The share of rounds that guessing gives.
    pub guessing: f64,
    /// Clopper and Pearson's, at 95%: of one person's share of rounds, or of the share of people who would agree.
    pub interval: (f64, f64),
    /// How often guessing would give such a lead, or a greater one: in one person's rounds, or among several people.
    pub chance: f64,
}

impl Tally {
    pub fn of(test: &Playtest) -> Self {
        let mut by_person = BTreeMap::<&str, Vec<&Answer>>::new();
        test.answers.iter().for_each(|answer| by_person.entry(&answer.who).or_default().push(answer));
        let people: Vec<_> = by_person.into_values().map(|answers| Rounds::of(test, answers)).collect();
        let all = Rounds::of(test, &test.answers);
        let guessing = 1.0 / test.plan.samples() as f64;
        let mut votes = vec![0; test.candidates.len()];
        people.iter().filter_map(Rounds::favourite).for_each(|place| votes[place] += 1);
        let leader = first_highest(if people.len() > 1 { &votes } else { &all.picks });
        let (count, agreeing, chance_among_people) = match test.plan.asking {
            // A sign test, which leaves out those who have no favourite.
            Asking::Preference => (all.picks[leader], votes[leader], chance_of_lead(&votes)),
            Asking::OddOneOut => {
                let agreeing = people.iter().filter(|own| own.found >= own.majority()).count() as u32;
                let lucky = people.iter().map(|own| at_least(own.majority(), own.total, guessing));
                (all.found, agreeing, at_least_of_unequal(agreeing, lucky))
            }
        };
        let (interval, chance) = match people.len() {
            0 | 1 => (interval(count, all.total), all.chance),
            several => (interval(agreeing, several as u32), chance_among_people),
        };
        let consistent =
            people.iter().filter(|own| own.chance * (people.len() as f64) < SIGNIFICANCE).count();
        Self {
            picks: all.picks,
            votes,
            leader,
            count,
            total: all.total,
            people: people.len(),
            agreeing,
            consistent: consistent as u32,
            guessing,
            interval,
            chance,
        }
    }

    pub fn beats_chance(&self) -> bool {
        self.chance < SIGNIFICANCE
    }
}

/// Some answers, taken as independent trials.
struct Rounds {
    picks: Vec<u32>,
    /// How often the odd one was found.
    found: u32,
    total: u32,
    chance: f64,
}

impl Rounds {
    fn of<'a>(test: &Playtest, answers: impl IntoIterator<Item = &'a Answer>) -> Self {
        let mut picks = vec![0; test.candidates.len()];
        let mut found = 0;
        for answer in answers {
            picks[answer.candidate()] += 1;
            found += u32::from(answer.is_the_odd_one());
        }
        let total = picks.iter().sum();
        let chance = match test.plan.asking {
            Asking::Preference => chance_of_lead(&picks),
            Asking::OddOneOut => at_least(found, total, 1.0 / test.plan.samples() as f64).min(1.0),
        };
        Self { picks, found, total, chance }
    }

    /// `None` for a tie.
    fn favourite(&self) -> Option<usize> {
        let first = first_highest(&self.picks);
        (self.picks.iter().filter(|&&picks| picks == self.picks[first]).count() == 1).then_some(first)
    }

    fn majority(&self) -> u32 {
        self.total / 2 + 1
    }
}

fn first_highest(counts: &[u32]) -> usize {
    (0..counts.len()).rev().max_by_key(|&place| counts[place]).unwrap_or_default()
}

/// Any candidate might have led. For two this is the two-sided test, and for more it is Bonferroni's bound.
fn chance_of_lead(counts: &[u32]) -> f64 {
    let candidates = counts.len() as f64;
    (candidates * at_least(counts[first_highest(counts)], counts.iter().sum(), candidates.recip())).min(1.0)
}

/// The chance of `count` or more successes, in tries that each have a chance of their own.
fn at_least_of_unequal(count: u32, chances: impl Iterator<Item = f64>) -> f64 {
    // The chance of each number of successes so far.
    let mut exactly = vec![1.0];
    for chance in chances {
        exactly.push(0.0);
        for hits in (0..exactly.len() - 1).rev() {
            exactly[hits + 1] += exactly[hits] * chance;
            exactly[hits] *= 1.0 - chance;
        }
    }
    exactly[count as usize..].iter().sum::<f64>().min(1.0)
}

/// The chance of `count` or more successes in `total` tries. `share` lies strictly between 0 and 1.
fn at_least(count: u32, total: u32, share: f64) -> f64 {
    let log_factorial = |number: u32| libm::lgamma(f64::from(number) + 1.0);
    let exactly = |hits: u32| {
        let ways = log_factorial(total) - log_factorial(hits) - log_factorial(total - hits);
        libm::exp(ways + f64::from(hits) * libm::log(share) + f64::from(total - hits) * libm::log1p(-share))
    };
    (count..=total).map(exactly).sum()
}

fn interval(count: u32, total: u32) -> (f64, f64) {
    // The least share that gives this many, or more, often enough.
    let lowest = |count: u32| {
        let halve = |share: f64, step: i32| {
            let tried = share + libm::ldexp(1.0, -step);
            if at_least(count, total, tried) < SIGNIFICANCE / 2.0 { tried } else { share }
        };
        (1..=30).fold(0.0, halve)
    };
    (lowest(count), 1.0 - lowest(total - count))
}

#[cfg(test)]
mod tests {
    use super::*;
    use timewright_sim::take::{Candidate, Content, Letter, Loop, Plan, PlaytestId};

    /// What was shown, and how many times its first sample was picked.
    type Answers<'a> = &'a [(&'a [usize], usize)];

    fn tally(asking: Asking, variants: usize, answers: Answers<'_>) -> Tally {
        tally_of_people(asking, variants, &[answers])
    }

    fn tally_of_people(asking: Asking, variants: usize, people: &[Answers<'_>]) -> Tally {
        let span = Loop { start: Default::default(), end: Default::default(), is_on: true };
        let plan = Plan::new(asking, false, 10, Letter::ALL[..variants].into(), span);
        let candidate =
            Candidate { title: String::new(), values: Vec::new(), digest: Content::new(Vec::new()).digest() };
        let mut test = Playtest::new(PlaytestId(0), plan, vec![candidate; variants]);
        for (who, answers) in people.iter().enumerate() {
            for &(shown, times) in *answers {
                test.answers
                    .extend(vec![Answer { who: who.to_string(), shown: shown.into(), picked: 0 }; times]);
            }
        }
        Tally::of(&test)
    }

    #[test]
    fn each_of_several_people_counts_once_however_many_rounds_they_did() {
        let [a, b]: [&[usize]; 2] = [&[0, 1], &[1, 0]];
        let [found, missed]: [&[usize]; 2] = [&[1, 0, 0], &[1, 0, 1]];
        let prefer = |people: &[Answers<'_>]| tally_of_people(Asking::Preference, 2, people);
        let odd = |people: &[Answers<'_>]| tally_of_people(Asking::OddOneOut, 2, people);
        let mostly_b: Answers<'_> = &[(b, 2), (a, 1)];
        let torn: Answers<'_> = &[(b, 1), (a, 1)];
        // Guessing finds it in 1 of 1 a third of the time, and in 2 or more of 3 in 7 of 27.
        let neither_is_lucky = (2.0 / 3.0) * (20.0 / 27.0);
        for (tally, exact, leader_agreeing_consistent) in [
            (prefer(&[&[(b, 20)], &[(b, 20)]]), 0.5, (1, 2, 2)),
            (prefer(&[&[(b, 50)], &[(a, 1)], &[(a, 1)]]), 1.0, (0, 2, 1)),
            (prefer(&[mostly_b; 6]), 2.0 / 64.0, (1, 6, 0)),
            (prefer(&[mostly_b, mostly_b, mostly_b, torn]), 2.0 / 8.0, (1, 3, 0)),
            (prefer(&[torn; 2]), 1.0, (0, 0, 0)),
            (odd(&[&[(found, 1)], &[(found, 1), (missed, 2)]]), 1.0 - neither_is_lucky, (1, 1, 0)),
            (odd(&[&[(found, 1)][..]; 3]), 1.0 / 27.0, (1, 3, 0)),
        ] {
            assert!((tally.chance - exact).abs() < 1e-12, "{tally:?}");
            assert_eq!((tally.leader, tally.agreeing, tally.consistent), leader_agreeing_consistent);
            assert_eq!(tally.interval, interval(tally.agreeing, tally.people as u32));
        }
        let one_sharp_eye = odd(&[&[(found, 40)], &[(missed, 1)], &[(missed, 1)]]);
        assert!(!one_sharp_eye.beats_chance() && one_sharp_eye.consistent == 1);
    }

    #[test]
    fn chances_are_the_exact_fractions() {
        let prefer =
            |b: usize, total: usize| tally(Asking::Preference, 2, &[(&[1, 0], b), (&[0, 1], total - b)]);
        let odd =
            |found: usize| tally(Asking::OddOneOut, 2, &[(&[1, 0, 0], found), (&[1, 0, 1], 10 - found)]);
        let four = tally(Asking::Preference, 4, &[(&[2, 0, 1, 3], 4), (&[0, 1, 2, 3], 1)]);
        for (tally, exact, beats_chance) in [
            (prefer(7, 10), 352.0 / 1024.0, false),
            (prefer(1, 10), 22.0 / 1024.0, true),
            (prefer(5, 5), 2.0 / 32.0, false),
            (prefer(5, 10), 1.0, false),
            (prefer(0, 0), 1.0, false),
            (odd(6), 4521.0 / 59049.0, false),
            (odd(7), 1161.0 / 59049.0, true),
            (four.clone(), 4.0 * 16.0 / 1024.0, false),
        ] {
            assert!(
                (tally.chance - exact).abs() < 1e-12 && tally.beats_chance() == beats_chance,
                "{tally:?}"
            );
        }
        assert_eq!((four.leader, four.picks, prefer(1, 10).leader), (2, vec![1, 0, 4, 0], 0));
    }

    #[test]
    fn the_interval_leaves_an_exact_fortieth_in_each_tail() {
        // With whole numbers from Pascal's triangle, and no logarithms.
        let tail = |hits: std::ops::RangeInclusive<u32>, total: u32, share: f64| -> f64 {
            let ways = |hits: u32| {
                (0..hits).fold(1_u64, |ways, nth| ways * u64::from(total - nth) / u64::from(nth + 1))
            };
            hits.map(|hits| {
                ways(hits) as f64
                    * libm::pow(share, hits.into())
                    * libm::pow(1.0 - share, (total - hits).into())
            })
            .sum()
        };
        for (count, total) in (1..40).flat_map(|total| (1..total).map(move |count| (count, total))) {
            let (low, high) = interval(count, total);
            let tails = [tail(count..=total, total, low), tail(0..=count, total, high)];
            assert!(tails.iter().all(|tail| (tail - 0.025).abs() < 1e-6), "{count} of {total}: {tails:?}");
        }
        let (low, high) = interval(10, 10);
        assert!((low - libm::pow(0.025, 0.1)).abs() < 1e-8 && high == 1.0 && interval(0, 0) == (0.0, 1.0));
    }
}
