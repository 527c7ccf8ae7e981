//! Blind tests, from their start to the page that a director reads.

use glam::Vec2;
use timewright_analysis::{Players, Tally, Trial};
use timewright_base::bindings::{Device, Trigger};
use timewright_base::verdict;
use timewright_sim::take::{Asking, Letter, Plan};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::Act;

use crate::testing::{Room, key, set, studio};
use crate::*;

/// Two variants of a second of bullet time: A at a scale of 0.2, and B, which is played, at 0.8.
fn with_variants() -> Studio {
    let mut studio = studio();
    studio.run([set("effects.bullet_time.scale=0.2")], 0.5);
    studio.run([PlayCommand::Act(Act::Fire("bullet_time".into())).into()], 1.5);
    studio.transport(Playback::StopAt(Tick(30)), 0.0);
    studio.run(
        [
            LoopCommand::Mark(Tick(30), Tick(180)).into(),
            VariantCommand::Pin.into(),
            set("effects.bullet_time.scale=0.8"),
        ],
        0.0,
    );
    studio
}

fn start(studio: &Studio, asking: Asking, is_played: bool, rounds: u32) -> Command {
    let plan = Plan::new(
        asking,
        is_played,
        rounds,
        vec![Letter::A, Letter::B],
        studio.document.marked_loop().unwrap(),
    );
    EvidenceCommand::start(plan).into()
}

impl Studio {
    pub(super) fn phase(&self) -> Phase {
        self.blind_test().unwrap().phase
    }

    fn press_pad(&mut self, name: &str) {
        let trigger = Trigger { device: Device::Gamepad, name: name.into() };
        self.run_for(0.5);
        self.run([Input::Press(trigger.clone()), Input::Release(trigger)].map(Command::from), 0.0);
    }

    /// With a pad alone. Gives the lowest scale that each sample showed.
    pub(super) fn watch_a_round(&mut self) -> Vec<f64> {
        while self.phase() == Phase::Preparing {
            self.run_for(0.02);
        }
        self.press_pad("South");
        let mut lowest = vec![1.0_f64; self.blind_test().unwrap().plan.samples()];
        while self.phase() != Phase::Asking(None) {
            if let Phase::Showing(nth) = self.phase() {
                lowest[nth] = lowest[nth]
                    .min(self.shown_moment().now.scale(timewright_sim::time::Subject::World).get());
            }
            self.run_for(0.02);
        }
        lowest
    }

    pub(super) fn pick_with_pad(&mut self, nth: usize) {
        self.press_pad("DPadLeft");
        for push in [1.0, 0.0].repeat(nth) {
            self.apply(Input::Sticks([Vec2::new(push, 0.0), Vec2::ZERO]));
        }
        self.press_pad("South");
    }
}

#[test]
fn one_who_can_tell_finds_every_odd_one_with_a_pad_in_orders_that_vary_and_the_take_is_untouched() {
    let mut studio = with_variants();
    let before = studio.document.timeline().to_take();
    studio.apply(start(&studio, Asking::OddOneOut, false, 40));
    let mut orders = std::collections::BTreeSet::new();
    for _ in 0..40 {
        let scales = studio.watch_a_round();
        // Neither an answer before a choice, nor a key of the studio's, does anything.
        studio.press_pad("South");
        studio.run([VariantCommand::Swap.into(), key("KeyJ", true)], 0.0);
        orders.insert(format!("{scales:?}"));
        studio.pick_with_pad(
            (0..3).find(|&nth| scales.iter().filter(|&&own| own == scales[nth]).count() == 1).unwrap(),
        );
    }
    // Forty shuffles miss three of the six orders once in fifty thousand million times.
    assert!(orders.len() > 3 && studio.phase() == Phase::Done, "{orders:?}");
    studio.press_pad("East");
    let test = &studio.document.evidence().playtests[0];
    assert_eq!(
        verdict::headline(test, &Tally::of(test)),
        "One person found the odd one in 40 of 40 rounds: unlikely to be chance"
    );
    assert!(studio.blind_test().is_none() && studio.document.timeline().to_take() == before);
    let id = test.id;
    studio.run([set("player.speed=9"), BlindTestCommand::Take(id).into()], 0.0);
    assert!(studio.blind_test().is_none() && studio.notice().unwrap().text.contains("have changed"));
}

#[test]
fn everyone_in_a_review_takes_it_at_once_and_the_result_and_the_decision_are_kept_and_written_as_text() {
    let mut room = Room::new(with_variants(), &["=Ada"]);
    room.give(0, [start(&room.all[0], Asking::Preference, false, 5)]);
    room.until(|all| all[1].blind_test().is_some());
    for (who, round) in (0..2).flat_map(|who| (0..5).map(move |round| (who, round))) {
        let scales = room.all[who].watch_a_round();
        let wanted = if who == 1 && round < 3 { 0.2 } else { 0.8 };
        room.all[who].pick_with_pad(scales.iter().position(|&own| own == wanted).unwrap());
    }
    room.give(
        0,
        [
            BlindTestCommand::Leave.into(),
            EvidenceCommand::Choose(Some((Letter::B, "<b>It reads</b>".into()))).into(),
        ],
    );
    let take = timewright_sim::take::Take::from_bytes(&room.all[1].to_take().to_bytes().unwrap()).unwrap();
    let (test, decision) =
        (&take.review.evidence.playtests[0], take.review.evidence.decision.as_ref().unwrap());
    let tally = Tally::of(test);
    assert_eq!(verdict::headline(test, &tally), "A tie, at 1 of 2 people each");
    assert!(tally.picks == [3, 7] && tally.people == 2);
    assert_eq!(decision.chosen.values, ["bullet_time scale 0.8"]);

    let folder = tempfile::tempdir().unwrap();
    let host = &mut room.all[0];
    host.write_page([Flicks::ZERO, Flicks::FRAME], false, folder.path());
    let [page, sheet] =
        ["index.html", "answers.csv"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    let places = ["Variant B", "&lt;b&gt;It reads", "<main>", "1 of 2 people"]
        .map(|words| page.find(words).expect(words));
    assert!(places.is_sorted() && sheet.lines().count() == 11 && sheet.contains(",Tester 2,"), "{sheet}");
    let sent = timewright_files::take_at(&folder.path().join("review.take")).unwrap();
    assert!(!format!("{page}{sheet}{:?}", sent.review).contains("Ada"));
    host.apply(FileCommand::Chose(FilePurpose::Answers, folder.path().join("own.csv")));
    assert!(std::fs::read_to_string(folder.path().join("own.csv")).unwrap().contains(",'=Ada,"));
}

#[test]
fn a_played_sample_takes_the_persons_own_presses_and_the_odds_are_fitted_to_their_attempts() {
    let mut studio = with_variants();
    studio.run(
        [set("qte.trial={ presses = 4, countdown = 9 }"), set("cue=[{ at = 0.4, qte = 'trial' }]")],
        0.0,
    );
    for key in ["qte.trial", "cue"] {
        let parts: Vec<_> = key.split('.').collect();
        studio.run([VariantCommand::Share(timewright_sim::tuning::Key::of(&parts)).into()], 0.0);
    }
    studio.apply(start(&studio, Asking::Preference, true, 1));
    while studio.phase() == Phase::Preparing {
        studio.run_for(0.02);
    }
    for nth in 0..2 {
        assert_eq!(studio.phase(), Phase::Before(nth));
        studio.apply(BlindTestCommand::Confirm);
        while studio.shown_moment().now.prompt().is_none() {
            studio.run_for(0.02);
        }
        studio.run_for(0.6);
        (0..4).for_each(|_| studio.run([key("KeyE", true), key("KeyE", false)], 0.5));
    }
    let attempts = &studio.document.evidence().attempts;
    let trial = Trial::new(studio.world(), "trial".into(), studio.tuning().qte["trial"].clone());
    let fitted = trial.fit_to(&Players::TYPICAL, attempts);
    assert!(
        attempts.len() == 2 && (fitted.reaction - 0.6).abs() < 0.04 && (fitted.rate - 2.0).abs() < 0.05,
        "{fitted:?}"
    );
}
