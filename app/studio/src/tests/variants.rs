//! Up to six variants of the default fight.

use timewright_sim::take::{Letter, Take};
use timewright_sim::time::Tick;
use timewright_sim::world::EventKind;

use crate::testing::set;
use crate::*;

fn compare(studio: &mut Studio, command: impl Into<Command>) {
    studio.run([command.into()], 0.0);
}

/// Eight seconds of the pilot's fight, looped, with the sweep tried.
fn tried(sweep: &str) -> Studio {
    let mut studio = Studio::new(Opened::defaults());
    studio.run_for(8.0);
    studio.run([LoopCommand::Mark(Tick(0), Tick(960)).into(), Playback::StopAt(Tick(0)).into()], 0.0);
    compare(&mut studio, VariantCommand::Try(sweep.parse().unwrap()));
    studio
}

fn summary(studio: &Studio) -> (Option<Letter>, String) {
    let values = studio.comparison.differences().iter().flat_map(|found| found.texts.clone());
    let titles = studio.comparison.titles().iter().map(ToString::to_string);
    (studio.document.variants().played(), titles.chain(values).collect::<Vec<_>>().join(" "))
}

#[test]
fn settings_are_tried_named_played_removed_and_kept_and_each_step_is_undone() {
    let mut studio = tried("player.speed=3,4.2,5,6");
    let mut states = vec![summary(&studio)];
    for (comparing, played, expected) in [
        (VariantCommand::Name(Letter::C, "brisk".into()), Some(Letter::B), "A B C: brisk D 3 4.2 5 6"),
        (VariantCommand::Swap, Some(Letter::C), "A B C: brisk D 3 4.2 5 6"),
        (VariantCommand::Add, Some(Letter::E), "A B C: brisk D E 3 4.2 5 6 5"),
        (VariantCommand::Remove(Letter::E), Some(Letter::A), "A B C: brisk D 3 4.2 5 6"),
        (VariantCommand::Remove(Letter::B), Some(Letter::A), "A C: brisk D 3 5 6"),
        (VariantCommand::Keep(Letter::D), None, "Now"),
    ] {
        compare(&mut studio, comparing);
        assert_eq!(summary(&studio), (played, expected.into()));
        states.push(summary(&studio));
    }
    assert_eq!(studio.tuning().player.speed, 6.0);
    for state in states.iter().rev() {
        assert_eq!(summary(&studio), *state);
        studio.run([DocumentCommand::Undo.into()], 0.0);
    }
    assert_eq!((summary(&studio), studio.tuning().player.speed), ((None, "Now".into()), 4.2));
}

#[test]
fn a_seventh_is_refused_a_value_is_shared_and_all_six_are_saved() {
    let mut studio = tried("player.speed=1,2,3,4,5,6");
    compare(&mut studio, VariantCommand::Add);
    assert!(studio.notice().unwrap().is_problem);
    studio.run([set("dodge.distance=1")], 0.0);
    assert_eq!(studio.comparison.differences().len(), 2);
    compare(&mut studio, VariantCommand::Share(timewright_sim::tuning::Key::of(&["dodge", "distance"])));
    compare(&mut studio, VariantCommand::Name(Letter::F, "<fast>".into()));
    assert_eq!(summary(&studio), (Some(Letter::A), "A B C D E F: <fast> 1 2 3 4 5 6".into()));
    let take = Take::from_bytes(&studio.to_take().to_bytes().unwrap()).unwrap();
    assert_eq!(take.review.variants.clone(), *studio.document.variants());
}

#[test]
fn aligned_on_a_hit_all_land_it_on_one_frame_whatever_their_wind_up() {
    let mut studio = tried("attacks.light.startup=3f,9f,15f,24f");
    let is_it = |event: &&timewright_sim::world::Event| {
        event.kind == EventKind::Hit && event.name == Some("light".into())
    };
    let hit = studio.history().events().iter().find(is_it).unwrap().real;
    let tick = studio.tick_rate().tick_at(hit + studio.tick_rate().period().times(0.999));
    let mut have_hit = |alignment: &str, tick| {
        studio.transport(Playback::Seek(tick), 0.0);
        compare(&mut studio, ViewCommand::ShowBeside(alignment.parse().ok()));
        studio
            .tiles()
            .iter()
            .map(|tile| tile.moment.events_back().any(|event| is_it(&event)))
            .collect::<Vec<_>>()
    };
    assert_eq!(have_hit("real", tick), [true, false, false, false]);
    assert_eq!(have_hit("hit light", tick.previous()), [false; 4]);
    assert_eq!(have_hit("hit light", tick), [true; 4]);
}
