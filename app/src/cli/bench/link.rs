use timewright_base::failure::Failure;
use timewright_sim::take::{Content, Feed, GameFrame, Overflow, Timeline};
use timewright_sim::time::Flicks;
use timewright_sim::world::{Happening, Report, Sizing};

use super::takes::{draw_timeline, resident, seek};
use super::{Figure, figure};

const FRAMES: i64 = 10 * 60 * 60;
/// About what the addon's JPEG of a busy scene takes.
const PICTURE_BYTES: usize = 24 << 10;

/// A game at 60 frames a second, with a hit every half second, four watched numbers and 30 pictures a second.
pub(super) fn ten_minutes(timeline: &Timeline) -> Result<Vec<Figure>, Failure> {
    let mut timeline = Timeline::for_a_game(timeline.values())?;
    let before = resident();
    let mut feed = Feed::new(&mut timeline, "Benchmark");
    (0..FRAMES)
        .try_for_each(|frame| play(&mut feed, &mut timeline, frame))
        .map_err(|overflow| Failure::Other(overflow.to_string()))?;
    feed.finish(&mut timeline);
    let memory = resident().zip(before).map(|(after, before)| {
        figure("link_mb", "MB of memory for 10 minutes of a linked game, with pictures", after - before)
    });
    let figures = [
        figure("link_seek_ms", "ms to seek in them, 99th percentile", seek(&timeline)?),
        figure(
            "link_timeline_ms",
            "ms to lay out and tessellate their whole timeline",
            draw_timeline(timeline)?,
        ),
    ];
    Ok(memory.into_iter().chain(figures).collect())
}

fn play(feed: &mut Feed, timeline: &mut Timeline, nth: i64) -> Result<(), Overflow> {
    while !feed.reach(timeline, Flicks::from_frames(nth))? {}
    if nth % 30 == 0 {
        let hit = Happening { name: Some("heavy".into()), ..Happening::default() };
        feed.report(timeline, Report::Event("hit".into(), hit))?;
        feed.report(timeline, Report::Fire("hit_heavy".into(), Sizing::default()))?;
    }
    let frame = GameFrame {
        scale: Some(timeline.history().world_scale().at(timeline.history().end())),
        inputs: Some(Vec::from_iter((nth % 30 < 5).then(|| ("heavy".into(), 1.0)))),
        watched: ["x", "y", "z", "speed"]
            .into_iter()
            .zip(1..)
            .map(|(name, pace)| (name.into(), (0.01 * (nth * pace) as f32).sin()))
            .collect(),
        picture: (nth % 2 == 0).then(|| Content::new(nth.to_le_bytes().repeat(PICTURE_BYTES / 8))),
        ..GameFrame::default()
    };
    feed.frame(timeline, frame)
}
