use proptest::prelude::*;

use super::*;
use crate::take::{Take, TakeError};

fn saved() -> Vec<u8> {
    let mut timeline = quiet("effects.a.ease_in = [{ time = 0, value = 0, out_slope = inf }]", 60);
    timeline.act_at(1.5, [Act::Fire("bullet_time".into())]);
    timeline.idle_until(4.0);
    timeline.to_take().to_bytes()
}

/// The saved take with its decoded document changed, as another program might leave it.
fn rewritten(change: impl FnOnce(&mut serde_json::Value)) -> Result<Take, TakeError> {
    let mut document = serde_json::to_value(Take::from_bytes(&saved()).unwrap()).unwrap();
    change(&mut document);
    let mut packer = flate2::write::GzEncoder::new(saved()[..12].to_vec(), flate2::Compression::fast());
    ciborium::into_writer(&document, &mut packer).unwrap();
    Take::from_bytes(&packer.finish().unwrap())
}

#[test]
fn a_newer_format_says_so() {
    let mut bytes = saved();
    bytes[8] = 2;
    assert!(matches!(Take::from_bytes(&bytes), Err(TakeError::Newer(2))));
}

#[test]
fn a_take_never_borrows_a_missing_value_from_the_defaults() {
    let without_speed =
        rewritten(|take| drop(take["values"]["tuning"]["player"].as_object_mut().unwrap().remove("speed")));
    assert!(without_speed.unwrap_err().to_string().contains("speed"));
}

#[test]
fn a_take_with_a_value_out_of_range_is_refused() {
    let stopped = rewritten(|take| take["values"]["tuning"]["tick_rate"] = 0.into());
    assert!(stopped.unwrap_err().to_string().contains("tick_rate"));
}

#[test]
fn a_take_that_replays_differently_opens_whole_and_says_where() {
    let take = rewritten(|take| take["values"]["tuning"]["effects"]["bullet_time"]["scale"] = 0.4.into());
    let mut timeline = Timeline::open(take.unwrap());
    timeline.catch_up(Tick(u32::MAX));
    assert_eq!(timeline.first_difference(), Some(Flicks::from_seconds(2.0)));
    assert!(timeline.history().end_time().seconds() > 3.5);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_cut_or_corrupted_take_is_refused_or_reads_the_same(place: prop::sample::Index, flip in 1..=255_u8) {
        let whole = saved();
        let place = place.index(whole.len());
        prop_assert!(Take::from_bytes(&whole[..place]).is_err());
        let mut corrupted = whole.clone();
        corrupted[place] ^= flip;
        if let Ok(take) = Take::from_bytes(&corrupted) {
            prop_assert_eq!(take, Take::from_bytes(&whole).unwrap());
        }
    }
}
