//! A game's player's paths, drawn over the picture of that game.

use std::ops::Range;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use timewright_playback::Moment;
use timewright_sim::time::Flicks;
use timewright_sim::trace::{Paths, Pose};

use crate::theme;

/// The longest stretch that is drawn before the playhead, and after it.
const REACH: Flicks = Flicks::from_frames(150);

pub struct Ghost<'a> {
    pub title: &'a str,
    pub paths: &'a Paths,
    pub color: Color32,
    pub is_dashed: bool,
}

/// `picture` is where the game's picture lies.
pub fn paint(
    painter: &Painter,
    picture: Rect,
    moment: &Moment<'_>,
    span: Range<Flicks>,
    ghosts: &[Ghost<'_>],
) {
    let Some((drawn, view)) = moment.history.capture().and_then(|capture| capture.view_at(moment.now.tick()))
    else {
        return;
    };
    let (painter, now) = (
        painter.with_clip_rect(picture.intersect(painter.clip_rect())),
        moment.history.tick_rate().time_of(*drawn),
    );
    let place = |pose: &Pose| {
        view.project(pose.at)
            .map(|seen| picture.lerp_inside(vec2(seen.x, seen.y).clamp(vec2(-9.0, -9.0), vec2(9.0, 9.0))))
    };
    let shadow = Color32::from_black_alpha(150);
    let mut legend = picture.left_bottom() + vec2(12.0, -18.0);
    for Ghost { title, paths, color, is_dashed } in ghosts {
        let poses = paths.poses_within(span.start.max(now - REACH)..=span.end.min(now + REACH));
        for run in poses
            .chunk_by(|earlier, later| !later.is_new && place(earlier).is_some() && place(later).is_some())
        {
            let mut line: Vec<Pos2> = run.iter().filter_map(place).collect();
            // A corner between points that nearly coincide would be drawn as a spike.
            line.dedup_by(|later, earlier| later.distance(*earlier) < 2.0);
            painter.add(Shape::line(line.clone(), Stroke::new(4.0, shadow)));
            match is_dashed {
                true => painter.extend(Shape::dashed_line(&line, Stroke::new(1.6, *color), 6.0, 4.0)),
                false => drop(painter.add(Shape::line(line, Stroke::new(2.2, *color)))),
            }
        }
        if let Some(at) = poses.iter().rfind(|pose| pose.real <= now).and_then(place) {
            painter.circle(at, 5.0, if *is_dashed { shadow } else { *color }, Stroke::new(1.6, *color));
        }
        let text = painter.layout_no_wrap(title.to_string(), theme::bold(11.5), *color);
        let plate = Align2::LEFT_CENTER.anchor_size(legend + vec2(6.0, 0.0), text.size());
        painter.rect_filled(plate.expand2(vec2(6.0, 3.0)), 6, theme::GLASS);
        painter.galley(plate.min, text, *color);
        legend.x = plate.right() + 10.0;
    }
}
