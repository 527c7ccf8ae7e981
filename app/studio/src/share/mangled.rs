//! Seeded mutations of what a guest and a host say. None may panic, or leave a take that does not open.

use ciborium::Value;
use proptest::prelude::*;
use proptest::sample::Index;
use timewright_sim::take::{Take, Timeline};
use timewright_sim::time::Tick;

use super::room::room;

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    if value.as_array().is_some_and(Vec::is_empty) {
        return found.push(value);
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Map(members) => members.iter_mut().for_each(|(_, member)| leaves(member, found)),
        leaf => found.push(leaf),
    }
}

/// With one value changed for an extreme of its type, or else a byte. `None` if that no longer reads.
fn mangled<T: serde::Serialize + serde::de::DeserializeOwned>(
    message: &T,
    [place, how]: [Index; 2],
) -> Option<T> {
    let mut value = Value::serialized(message).unwrap();
    let mut found = Vec::new();
    leaves(&mut value, &mut found);
    let leaf = found.swap_remove(place.index(found.len()));
    let extremes = match leaf {
        Value::Integer(_) => {
            [0, 1, 3, 2048, u32::MAX.into(), i64::MAX / 8, i64::MAX, -1, i64::MIN].map(Value::from).to_vec()
        }
        Value::Float(_) => [0.0, -1.0, 1e30, -1e300, f64::NAN, f64::INFINITY].map(Value::from).to_vec(),
        Value::Text(_) => ["", "F", "../../x", "\0\n", &"字".repeat(5000)].map(Value::from).to_vec(),
        _ => vec![Value::Null, true.into(), Value::Array(vec![Value::Null; 3])],
    };
    // Half stay whole, so that there is something for the others to break.
    let choice = extremes.get(how.index(2 * extremes.len() + 1));
    *leaf = choice.cloned().unwrap_or(leaf.clone());
    let mut bytes = Vec::new();
    ciborium::into_writer(&value, &mut bytes).unwrap();
    if how.index(2 * extremes.len() + 1) == extremes.len() {
        *place.get_mut(&mut bytes) ^= 1 << how.index(8);
    }
    ciborium::from_reader(&bytes[..]).ok()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(6, |cases| cases.parse().unwrap()),
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn no_word_of_a_guest_or_a_host_breaks_the_other(changes in prop::collection::vec(any::<(Index, [Index; 2])>(), 400)) {
        let mut room = room();
        room.let_edit(1);
        for ((which, how), number) in changes.into_iter().zip(1..) {
            let (up, down) = room.messages(number);
            room.deliver(mangled(which.get(&up), how), mangled(which.get(&down), how));
        }
        let [host, _, guest] = &mut room.all[..] else { unreachable!() };
        for studio in [host, guest] {
            let take = studio.to_take();
            let mut opened = Timeline::open(Take::from_bytes(&take.to_bytes().unwrap()).unwrap());
            opened.catch_up(Tick(u32::MAX));
            prop_assert_eq!(opened.first_difference(), None);
            prop_assert!(take.to_plain().unwrap().0.len() < 1 << 20 && studio.share().unwrap().pointers.len() <= 3);
        }
    }
}
