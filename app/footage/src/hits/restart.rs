//! Where the action goes on again, in a run of its speeds.

/// How many new frames show whether the action has gone on.
pub(super) const GOING_ON: usize = 4;
/// As a share of the speed before: the least that the action goes on at.
const SLOWEST: f32 = 0.15;
/// As a share of the way from its crawl to its speed afterwards.
const UNDER_WAY: f32 = 0.25;
/// The score of a restart that is beyond doubt.
pub(super) const CLEAR: f32 = 0.3;

pub(super) struct Restart {
    /// The first frame that is under way.
    pub frame: usize,
    pub crawl: f32,
    pub full: f32,
    pub score: f32,
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}

/// The clearest step, after the longest stand. A repeated frame has no speed.
pub(super) fn restart(speeds: &[Option<f32>], frames: std::ops::Range<usize>) -> Option<Restart> {
    let known = |part: std::ops::Range<usize>| speeds[part].iter().flatten().copied();
    let is_lull = |frame: usize| speeds[frame].is_none_or(|speed| speed < 0.8);
    let at = |frame: usize| {
        let inside: Vec<_> = speeds[..frame].iter().map(|speed| speed.unwrap_or_default()).collect();
        // A twitch is forgiven, and three frames of action are not.
        let worst = inside.windows(frame.min(3)).map(|run| mean(run.iter().copied())).fold(0.0, f32::max);
        let (crawl, full) = (mean(inside.into_iter()), mean(known(frame..speeds.len()).take(GOING_ON)));
        let rise = full.sqrt() - (0.5 * (crawl + worst)).sqrt();
        let score = rise * (frame as f32 / (frame + GOING_ON) as f32).sqrt();
        let goes = speeds[frame]? > crawl + UNDER_WAY * (full - crawl);
        (goes && full > SLOWEST.max(1.8 * crawl) && rise > 0.0).then_some(Restart {
            frame,
            crawl,
            full,
            score,
        })
    };
    // Full speed for two frames ends any freeze.
    let frames = frames.take_while(|&frame| frame < 2 || is_lull(frame - 1) || is_lull(frame - 2));
    let mut found = frames.filter_map(at);
    let mut best = found.next()?;
    for later in found {
        // Long after a clear start, what crosses those cells is something else.
        if best.score > CLEAR && later.frame > best.frame + 2 * GOING_ON {
            break;
        }
        best = if later.score > best.score { later } else { best };
    }
    let threshold = best.crawl + UNDER_WAY * (best.full - best.crawl);
    let is_under_way = |frame: usize| speeds[frame].is_some_and(|speed| speed > threshold);
    best.frame -= (1..best.frame).rev().take(2).take_while(|&frame| is_under_way(frame)).count();
    Some(best)
}
