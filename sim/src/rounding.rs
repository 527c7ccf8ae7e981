//! Rounding to an integer. The standard ways call a library unless the build assumes SSE4.1, which cost the
//! simulation a twentieth of its time. These give the same for every input.

pub(crate) fn floor(number: f64) -> i32 {
    let whole = number as i32;
    whole.saturating_sub((f64::from(whole) > number).into())
}

pub(crate) const fn round(number: f64) -> i64 {
    let whole = number as i64;
    let rest = number - whole as f64;
    whole.saturating_add((rest >= 0.5) as i64 - (rest <= -0.5) as i64)
}

#[cfg(test)]
#[test]
fn they_agree_with_the_standard_ways_on_each_side_of_every_edge() {
    let powers = (0..70).map(|power| libm::exp2(power.into()));
    let edges = powers.chain([0.0, f64::MAX, f64::INFINITY, f64::NAN]);
    let halves = edges.flat_map(|edge| [edge - 0.5, edge, edge + 0.5]).flat_map(|edge| [edge, -edge]);
    for number in halves.flat_map(|edge| [edge.next_down(), edge, edge.next_up()]) {
        assert_eq!(
            (floor(number), round(number)),
            (number.floor() as i32, number.round() as i64),
            "{number}"
        );
    }
}
