//! The options that `render` and `review` share.

use std::path::PathBuf;
use std::time::Duration as WallTime;

use glam::UVec2;
use timewright_base::distinctions::Side;
use timewright_base::failure::Failure;
use timewright_base::preferences::{Comfort, Overlay};
use timewright_base::progress::Progress;
use timewright_export::{Clip, Format, Hud, Reel};
use timewright_files::{Opened, lacking_remark, models};
use timewright_playback::{Aligned, Alignment, Lineup, Moment, Practice, Room, Sweep, performed_under};
use timewright_present::stage::{CameraMode, View};
use timewright_sim::room::{Combo, Drill};
use timewright_sim::time::{Duration, Flicks, Tick};
use timewright_studio::Job;

use crate::cli::{play_until, replay};

/// How much of a tuning is filmed, unless told otherwise.
const USUAL_SECONDS: f64 = 10.0;
const BAR_INTERVAL: WallTime = WallTime::from_millis(20);

#[derive(clap::Args)]
pub(in crate::cli) struct Filming {
    /// Where a clip starts [default: 0]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub(in crate::cli) from: Option<Duration>,
    /// Where it ends; if that is earlier, it runs backwards [default: a take's end, else 10s on]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub(in crate::cli) to: Option<Duration>,
    /// Frames in a second [default: 60, or 25 for a GIF]
    #[arg(long, value_name = "N", value_parser = |text: &str| within(text, 0.1, 480.0))]
    fps: Option<f64>,
    /// Below 1 slows the clip down
    #[arg(long, value_name = "X", default_value = "1", value_parser = |text: &str| within(text, 0.001, 100.0))]
    speed: f64,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// Leave out the HUD and overlays
    #[arg(long)]
    clean: bool,
    /// Leave out some of a clip's overlays
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    hide: Vec<Overlay>,
    #[command(flatten)]
    comfort: Comfort,
    /// Where to look from [default: a take's own camera, else follow]
    #[arg(long, value_enum, ignore_case = true)]
    camera: Option<CameraMode>,
    /// Show FILE as A beside this B: a take, or a tuning that replays A's inputs. Alone, a take's own variants
    #[arg(long, value_name = "B", num_args = 0..=1, requires = "file")]
    beside: Option<Option<PathBuf>>,
    /// Show one value at from 2 to 6 settings, in a grid
    #[arg(long, value_name = "KEY=A,B,C", conflicts_with = "beside")]
    vary: Option<Sweep>,
    /// Show the baseline too, before the rest
    #[arg(long)]
    baseline: bool,
    /// In place of the take, show one pass of these buttons in the move editor's room
    #[arg(long, value_name = "light,light,heavy")]
    pub(in crate::cli) combo: Option<Combo>,
    /// Show the take's footage too, aligned on the first hit
    #[arg(long)]
    pub(in crate::cli) footage: bool,
    /// What variants share: real, world, or an event such as hit or "hit heavy", which then falls on one frame
    #[arg(long, value_name = "ON", default_value = "real")]
    align: Alignment,
}

fn within(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text
        .trim()
        .trim_end_matches(['x', '×'])
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number));
    number.ok_or(format!("write a number from {least} to {most}, with a point for decimals"))
}

pub(in crate::cli) fn size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
    sides.map(UVec2::from).ok_or("write a width and a height, for example 1920x1080")
}

impl Filming {
    /// False if others were asked for.
    pub(in crate::cli) fn show_own_sides(&mut self) -> bool {
        self.vary.is_none() && self.beside.get_or_insert(None).is_none()
    }

    /// With `still`, one frame at that time.
    pub(in crate::cli) fn clip(&self, opened: &mut Opened, still: Option<Flicks>, usual_fps: f64) -> Clip {
        let from = still.or(self.from.map(Duration::flicks)).unwrap_or_default();
        let to = still.or(self.to.map(Duration::flicks)).unwrap_or_else(|| {
            opened.timeline.catch_up(timewright_sim::time::Tick(u32::MAX));
            let end = opened.timeline.history().end_time();
            if end > from { end } else { from + Flicks::from_seconds(USUAL_SECONDS) }
        });
        self.clip_of(from, to, usual_fps)
    }

    fn clip_of(&self, from: Flicks, to: Flicks, usual_fps: f64) -> Clip {
        Clip { from, to, fps: self.fps.unwrap_or(usual_fps), speed: self.speed, size: self.size }
    }

    /// Lets the pilot play as far as the clip needs.
    pub(in crate::cli) fn play_through(&self, Opened { timeline, origin, .. }: &mut Opened, clip: &Clip) {
        let end = timeline.tick_rate().tick_at(clip.span().end);
        replay(timeline, end.next());
        // A variant with shorter freezes gets further in the same time.
        let is_compared = self.vary.is_some() || self.baseline;
        play_until(
            timeline,
            if is_compared && !origin.is_take { Tick(end.0.saturating_mul(2)) } else { end },
        );
    }

    fn lineup(&self, Opened { timeline, origin, review, baseline, .. }: &Opened) -> Result<Lineup, Failure> {
        let variants = &review.variants;
        let mut lineup = match (&self.beside, &self.vary) {
            (None, None) if self.baseline => Lineup::of(timeline, variants)?,
            (None, None) => Lineup::alone(timeline.clone(), variants),
            (None, Some(sweep)) => Lineup::varied(timeline, sweep, &origin.folder)?,
            (Some(Some(path)), _) => {
                let mut other = Opened::named(path)?;
                other.read_models()?;
                let b = if other.origin.is_take {
                    other.timeline
                } else {
                    performed_under(timeline, other.timeline.values())?
                };
                Lineup::lettered(vec![timeline.clone(), b])
            }
            (Some(None), _) if variants.played().is_some() => Lineup::of(timeline, variants)?,
            (Some(None), _) => {
                return Err(Failure::Other(format!(
                    "{} has no A and B: name B after --beside",
                    origin.title
                )));
            }
        };
        if self.baseline {
            lineup = lineup.with_baseline(baseline)?;
        }
        Ok(lineup)
    }

    /// One pass of a combo in the move editor's room, led by that side. A still is of its first hit, unless it has a time.
    pub(in crate::cli) fn in_the_room(
        &self,
        opened: Opened,
        (combo, lead): (&Combo, Option<Side>),
        (format, at): (Format, Option<Flicks>),
    ) -> Result<(Reel, Clip), Failure> {
        let notes = opened.review.notes.clone();
        let mut reel = self.unplayed(opened)?;
        reel.lineup.lead = reel.lineup.place_of(lead);
        let end = reel.practise(&Drill::of_combo(combo.clone(), &reel.lead().values().last()?), &notes)?;
        let practices = reel.lineup.room.iter().map(Room::lead);
        practices.clone().try_for_each(Practice::check)?;
        let is_still = format == Format::Png && self.from.or(self.to).is_none();
        let hit = practices.map(|own| own.first_blow().map_or(own.began, |blow| blow.real)).next();
        let still = at.or(hit.filter(|_| is_still));
        let [from, to] = [self.from, self.to].map(|time| still.or(time.map(Duration::flicks)));
        let clip =
            self.clip_of(from.unwrap_or_default(), to.unwrap_or(end), format.usual_fps()).suited_to(format);
        Ok((self.suited(reel, &clip)?, clip))
    }

    pub(in crate::cli) fn reel(&self, opened: Opened, clip: &Clip) -> Result<Reel, Failure> {
        let notes = opened.review.notes.clone();
        let mut reel = self.unplayed(opened)?;
        if reel.lineup.sides.len() > 1 {
            reel.lineup.catch_up();
        }
        reel.aligned.within = clip.span();
        reel.place_notes(&notes);
        self.suited(reel, clip)
    }

    /// Its sides have yet to catch up.
    fn unplayed(&self, opened: Opened) -> Result<Reel, Failure> {
        let mut lineup = self.lineup(&opened)?;
        let Opened { origin, review, cast, .. } = opened;
        if self.footage && review.reference.is_none() {
            return Err(Failure::Other(format!(
                "{} has no footage: add that in the studio, and save the take",
                origin.title
            )));
        }
        let mut casts = Vec::new();
        for (side, title) in lineup.sides.iter_mut().zip(&lineup.titles) {
            models::complete(casts.push_mut(cast.clone()), side, &origin.folder)?;
            let remark = lacking_remark(side.values()).filter(|_| lineup.titles.len() > 1);
            remark.iter().for_each(|remark| eprintln!("warning: {title}: {remark}"));
        }
        let has_own_sides = self.vary.is_none() && !matches!(self.beside, Some(Some(_)));
        let loop_start =
            review.marked_loop.filter(|marks| marks.is_on && has_own_sides).map(|marks| marks.start);
        Ok(Reel {
            title: origin.title,
            lineup,
            has_own_sides,
            casts,
            aligned: Aligned { on: self.align.clone(), loop_start, ..Aligned::default() },
            notes: Vec::new(),
            view: View::from(review.camera),
            hud: Hud::None,
            hidden_overlays: self.hide.clone(),
            comfort: self.comfort,
            bindings: Default::default(),
            reference: review.reference.filter(|_| self.footage),
        })
    }

    /// With the camera and the HUD for that clip.
    fn suited(&self, mut reel: Reel, clip: &Clip) -> Result<Reel, Failure> {
        let lead = reel.lineup.lead();
        if let Some(mode) = self.camera {
            let world = lead.history().world_at(lead.tick_rate().tick_at(clip.span().end));
            reel.view.set_mode(mode, &Moment::still(&world, lead.history()));
        }
        if matches!(self.align, Alignment::Event(_))
            && self.align.anchor(lead.history(), clip.span(), clip.from).is_none()
        {
            return Err(Failure::Other(format!("{} has no `{}` to align on", reel.title, self.align)));
        }
        reel.hud = match clip.from == clip.to {
            _ if self.clean => Hud::None,
            true => Hud::Studio,
            false => Hud::Review,
        };
        Ok(reel)
    }
}

/// Shows a bar while `work` runs, if there is a terminal to show it on.
pub(in crate::cli) fn with_progress<T: Send + 'static>(
    work: impl FnOnce(&Progress) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let bar = indicatif::ProgressBar::no_length();
    if let Ok(style) = indicatif::ProgressStyle::with_template("{wide_bar} {eta} left") {
        bar.set_style(style);
    }
    let job = Job::start(work);
    loop {
        if let Some(result) = job.wait(BAR_INTERVAL) {
            bar.finish_and_clear();
            return result;
        }
        if let (done, frames @ 1..) = job.progress().steps() {
            bar.set_length(frames.into());
            bar.set_position(done.into());
        }
    }
}

/// The file's own play, from its own camera.
pub(in crate::cli) fn plain_reel(Opened { timeline, origin, review, cast, .. }: Opened) -> Reel {
    Reel {
        title: origin.title,
        lineup: Lineup::alone(timeline, &review.variants),
        has_own_sides: true,
        casts: vec![cast],
        aligned: Aligned::default(),
        notes: Vec::new(),
        view: View::from(review.camera),
        hud: Hud::None,
        hidden_overlays: Vec::new(),
        comfort: Comfort::default(),
        bindings: Default::default(),
        reference: None,
    }
}
