use proptest::prelude::*;

use super::*;
use crate::take::{Note, Take, TakeError};
use crate::world::Button;

fn saved() -> Vec<u8> {
    let mut timeline = quiet("effects.a.ease_in = [{ time = 0, value = 0, out_slope = inf }]", 60);
    timeline.act_at(1.5, [Act::Fire("bullet_time".into())]);
    timeline.idle_until(4.0);
    timeline.to_take().to_bytes().unwrap()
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
fn an_older_takes_files_play_from_their_first_sample_and_its_tuning_keeps_its_digest() {
    let mut stored = String::new();
    let take = rewritten(|document| {
        let tuning = &mut document["values"]["tuning"];
        tuning["sounds"]["hit_heavy"]["file"] = "thud.wav".into();
        for sound in tuning["sounds"].as_object_mut().unwrap().values_mut() {
            sound.as_object_mut().unwrap().shift_remove("start");
        }
        for attack in tuning["attacks"].as_object_mut().unwrap().values_mut() {
            attack.as_object_mut().unwrap().shift_remove("links");
        }
        for button in Button::SKILLS {
            tuning["player"].as_object_mut().unwrap().shift_remove(button.word());
        }
        tuning["retune"].as_object_mut().unwrap().shift_remove("follow_qtes");
        stored = tuning.to_string();
    });
    let take = take.unwrap();
    let tuning = take.values().first();
    let starts = ["hit_heavy", "hit_light"].map(|name| tuning.sounds[name].start);
    assert_eq!(starts, [Some(crate::time::Duration::ZERO), None]);
    assert_eq!(crate::take::Candidate::digest_of(tuning), crate::take::Content::new(stored.into()).digest());
}

#[test]
fn a_newer_format_says_so() {
    let mut bytes = saved();
    bytes[8] = 5;
    assert!(matches!(Take::from_bytes(&bytes), Err(TakeError::Newer(5))));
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

/// A fight with a live edit, a note and a branch, unpacked.
fn unpacked_fight() -> Vec<u8> {
    let mut timeline =
        Timeline::new(tuning("tick_rate = 30\nzombies = { nearest = 1, farthest = 2, wave_pause = 0 }", &[]));
    timeline.pilot_until(3.0);
    timeline.edit_now(edit("player.speed=6")).unwrap();
    timeline.pilot_until(5.0);
    let (mut take, start) = (timeline.to_take(), timeline.last().player().stamp);
    take.review.notes.push(Note { text: "a".into(), start, speed: 1.0, ..Note::default() });
    let mut plain = Vec::new();
    std::io::Read::read_to_end(
        &mut flate2::read::GzDecoder::new(&take.to_bytes().unwrap()[12..]),
        &mut plain,
    )
    .unwrap();
    plain
}

#[test]
fn damage_that_gets_past_the_checksum_brings_no_panic_hang_or_large_allocation() {
    let (plain, header, opened) = (unpacked_fight(), saved()[..12].to_vec(), std::cell::Cell::new(0));
    // Among the bytes are CBOR's heads for lengths and numbers of eight bytes.
    let byte = prop_oneof![
        any::<u8>(),
        prop::sample::select(vec![0x1b, 0x3b, 0x5b, 0x7b, 0x9b, 0xbb, 0x9f, 0xfb, 0xff, 0])
    ];
    let damage = prop::collection::vec((any::<prop::sample::Index>(), byte), 1..3);
    let check = |damage: Vec<(prop::sample::Index, u8)>| {
        let (mut plain, mut packer) =
            (plain.clone(), flate2::write::GzEncoder::new(header.clone(), flate2::Compression::none()));
        damage.iter().for_each(|(place, byte)| *place.get_mut(&mut plain) = *byte);
        std::io::Write::write_all(&mut packer, &plain).unwrap();
        let bytes = packer.finish().unwrap();
        let used = allocation_counter::measure(|| {
            if let Ok(mut timeline) = Take::from_bytes(&bytes).map(Timeline::open) {
                timeline.catch_up(Tick(200));
                timeline.misfit();
                opened.set(opened.get() + 1);
            }
        });
        prop_assert!(used.bytes_max < 32 << 20, "{} bytes", used.bytes_max);
        Ok(())
    };
    proptest::test_runner::TestRunner::new(seeded(2000)).run(&damage, check).unwrap();
    assert!(opened.get() > 20, "some damage must be of a kind that opens, or the replay is never tried");
}

#[test]
fn a_model_is_held_once_however_many_branches_use_it_and_damage_to_it_is_noticed() {
    use crate::take::{Branch, Content, ModelFile};
    let bulk: Vec<u8> = (0..100_000_u32).flat_map(u32::to_le_bytes).collect();
    let mut timeline = quiet("models.a.file = 'a.glb'\nmodels.b.file = 'b.glb'", 60);
    let bare = timeline.to_take().to_bytes().unwrap();
    let mut values = timeline.values().clone();
    for path in ["a.glb", "b.glb"] {
        let beside = [("skin.png".to_owned(), Content::new(vec![7; 50]))].into();
        values.set_model(&path.into(), ModelFile { own: Content::new(bulk.clone()), beside });
    }
    timeline.retune(values);
    let mut take = timeline.to_take();
    let (left_at, length) = Default::default();
    take.review.branches.push(Branch { number: 2, left_at, length, take: take.clone().into() });
    let mut bytes = take.to_bytes().unwrap();
    assert!((bulk.len()..bulk.len() + 3 * bare.len()).contains(&bytes.len()));
    assert_eq!([bare[8], bytes[8]], [2, 3], "a take with no model keeps its format");
    let read = Take::from_bytes(&bytes).unwrap();
    assert_eq!(read, take);
    let branch = Timeline::open(Take::clone(&read.review.branches[0].take));
    assert_eq!(branch.values().model(&"b.glb".into()).unwrap().own.bytes(), bulk);

    let (light, contents) = take.to_bytes_apart().unwrap();
    assert!(light.len() < 3 * bare.len() && contents.len() == 2 && Take::from_bytes(&light).is_err());
    let fetch = |digest| contents.iter().find(|content| content.digest() == digest).cloned();
    assert_eq!(Take::from_bytes_apart(&light, fetch).unwrap(), take);

    bytes[5000] ^= 1;
    assert!(Take::from_bytes(&bytes).unwrap_err().to_string().contains("one of its models"));
}
