//! Tells a shake from the rest of the camera's path.

use glam::Vec2;
use timewright_sim::take::Sample;
use timewright_sim::time::Flicks;

use super::feedback::{LEAST_SHAKE, PEAKS_WITHIN, clock};

/// Takes out of the picture's path what is no jolt: a pan, which may stand with the action, and a zoom off its middle.
pub(super) fn steady(curve: &mut [Sample], pan: Vec2, cadence: Flicks, is_zoomed: bool) {
    if curve.is_empty() {
        return;
    }
    let without = |stands: bool| {
        let mut path: Vec<_> = curve
            .iter()
            .zip(clock(curve, cadence, stands))
            .map(|(own, time)| Vec2::from(own.jolt) / (1.0 + own.zoom) - pan * time)
            .collect();
        if is_zoomed {
            // A zoom about a point moves the middle in step with it.
            let pulls: Vec<_> = curve.iter().map(|own| own.zoom / (1.0 + own.zoom)).collect();
            let centre = path.iter().zip(&pulls).map(|(at, pull)| *at * *pull).sum::<Vec2>()
                / pulls.iter().map(|pull| pull * pull).sum::<f32>();
            path.iter_mut().zip(pulls).for_each(|(at, pull)| *at -= centre * pull);
        }
        path
    };
    let early = curve.iter().take_while(|own| own.at <= PEAKS_WITHIN.times(0.6)).count();
    let size = |path: &Vec<Vec2>| path[..early].iter().map(|at| at.length()).sum::<f32>();
    let [stands, goes_on] = [true, false].map(without);
    let path = if size(&stands) <= size(&goes_on) { stands } else { goes_on };
    // A shake is over once the camera moves smoothly again. Where it has got to by then, it has drifted to.
    let bend = |nth: usize| {
        (path[nth] - 2.0 * path.get(nth.wrapping_sub(1)).unwrap_or(&Vec2::ZERO)
            + path.get(nth.wrapping_sub(2)).unwrap_or(&Vec2::ZERO))
        .length()
    };
    let sharpest = (0..early).map(bend).fold(0.0, f32::max);
    let is_rough = |nth: &usize| bend(*nth) > (0.06 * sharpest).max(0.4 * LEAST_SHAKE);
    let quiet = (Flicks::from_millis(100).over(cadence) as usize).max(2);
    let last_rough = (0..path.len())
        .filter(is_rough)
        .try_fold(0, |last, nth| if nth - last > quiet { Err(last) } else { Ok(nth) });
    let (Ok(last_rough) | Err(last_rough)) = last_rough;
    // A kick comes at once, and then glides back.
    let nearest = |a: &usize, b: &usize| path[*a].length().total_cmp(&path[*b].length());
    let end = (last_rough..path.len().min(last_rough + 3 * quiet)).min_by(nearest).unwrap_or(last_rough);
    let turns =
        path[..=end].windows(3).filter(|at| (at[1] - at[0]).dot(at[2] - at[1]) < -LEAST_SHAKE * LEAST_SHAKE);
    let has_returned = turns.count() >= 2
        || path[end].length() < 0.5 * path[..=end].iter().map(|at| at.length()).fold(0.0, f32::max);
    for (nth, own) in curve.iter_mut().enumerate() {
        let jolt = (path[nth] - path[end] * (nth as f32 / end.max(1) as f32)) * (1.0 + own.zoom);
        own.jolt =
            if nth < end && has_returned && sharpest > 0.6 * LEAST_SHAKE { jolt.into() } else { [0.0; 2] };
    }
}

/// The line that a shake keeps to, in degrees up from level, or `None` if it goes every way; and its swings in a second.
pub(super) fn bearing(curve: &[Sample], length: Flicks) -> (Option<f32>, f32) {
    let jolts: Vec<_> =
        curve.iter().take_while(|own| own.at < length).map(|own| (own.at, Vec2::from(own.jolt))).collect();
    let sum = |of: &dyn Fn(Vec2) -> f32| jolts.iter().map(|own| of(own.1)).sum::<f32>();
    let (lean, mixed) = (sum(&|at| at.x * at.x - at.y * at.y), sum(&|at| 2.0 * at.x * at.y));
    let angle = 0.5 * mixed.atan2(lean);
    let line = Vec2::from_angle(angle);
    let crossings = jolts.windows(2).filter_map(|pair| {
        let [a, b] = [pair[0].1, pair[1].1].map(|at| at.dot(line));
        (a * b < 0.0)
            .then(|| (pair[0].0 + (pair[1].0 - pair[0].0).times((a / (a - b)).into())).seconds() as f32)
    });
    let frequency = match crossings.collect::<Vec<_>>()[..] {
        [first, ref between @ .., last] => 0.5 * (between.len() + 1) as f32 / (last - first),
        [only] => 0.25 / only.max(0.01),
        [] => 0.0,
    };
    ((lean.hypot(mixed) > 0.7 * sum(&Vec2::length_squared)).then(|| -angle.to_degrees()), frequency)
}
