//! Our own pictures, drawn small and measured as footage is.

mod causes;
mod matching;
mod screening;

use std::sync::Arc;

use glam::UVec2;
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_figures::Cast;
use timewright_footage::{Hints, Meter, Picture};
use timewright_playback::{Moment, Playhead, Practice};
use timewright_present::hud::stills;
use timewright_present::stage::{Stage, View};
use timewright_render::{Gpu, Quality, Renderer};
use timewright_sim::room::Drill;
use timewright_sim::take::{Hit, Timeline};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::Tuning;

pub use self::matching::Matched;
pub use self::screening::{Flash, screen};

const SIZE: UVec2 = UVec2::new(384, 216);
/// In frames: what is drawn before a contact, and after it.
const BEFORE: i32 = 10;
const AFTER: i32 = 62;

/// Draws with no HUD. It starts the GPU when that is first needed, and keeps it.
#[derive(Default)]
pub struct Sketcher(Option<(Gpu, Renderer, wgpu::Texture)>);

/// What is drawn.
#[derive(Clone, Copy)]
struct Subject<'a> {
    timeline: &'a Timeline,
    practice: Option<&'a Practice>,
    cast: &'a Cast,
    view: &'a View,
}

fn alone(drill: &Drill, tuning: &Arc<Tuning>) -> Result<Practice, Failure> {
    Practice::new(&Drill { combo: Default::default(), ..drill.clone() }, tuning)
        .ok_or_else(|| Failure::Other(format!("there is no attack `{}`", drill.attack)))
}

impl Sketcher {
    /// Gives `show` the subject's pictures at those real times, in order. A game has one only where it sent one.
    fn draw(
        &mut self,
        Subject { timeline, practice, cast, view }: Subject<'_>,
        times: impl Iterator<Item = Flicks>,
        mut show: impl FnMut(Picture) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let history = timeline.history();
        let (mut playhead, mut stage, mut last) = (Playhead::at(history, Tick(0)), Stage::default(), None);
        for time in times {
            playhead.glide_to(timeline, time);
            let moment = Moment { practice, cast, aids: None, overlays: false, ..playhead.moment(history) };
            if let Some(fight) = moment.fight() {
                let (gpu, renderer, target) = self.started()?;
                renderer.draw(&stage.frame(&fight, view, SIZE.x as f32 / SIZE.y as f32), target);
                show(Picture { time, size: SIZE, bytes: gpu.read(target)? })?;
            } else if let Some(sent) = history.capture().and_then(|own| own.picture_at(moment.now.tick()))
                && last.replace(sent.digest()) != Some(sent.digest())
                && let Some(pixels) = stills::decode(sent.bytes())
            {
                show(Picture { time, size: pixels.dimensions().into(), bytes: pixels.into_raw() })?;
            }
        }
        Ok(())
    }

    fn started(&mut self) -> Result<&mut (Gpu, Renderer, wgpu::Texture), Failure> {
        Ok(match &mut self.0 {
            Some(started) => started,
            none => {
                let gpu = Gpu::headless()?;
                none.insert((gpu.clone(), Renderer::new(&gpu, Quality::Fast), gpu.picture(SIZE)?))
            }
        })
    }

    /// The blow of the move that `drill` edits, as the move editor shows it alone. In a combo, the moves around it
    /// would be taken for its freeze and its shake.
    pub fn measure(
        &mut self,
        (drill, tuning, cast): (&Drill, &Arc<Tuning>, &Cast),
        progress: &Progress,
    ) -> Result<Hit, Failure> {
        let practice = &alone(drill, tuning)?;
        let misses = || {
            Failure::Other(format!(
                "{} lands no blow here, so there is no hit to measure",
                practice.drill.attack
            ))
        };
        practice.own_blow().ok_or_else(misses)?;
        let (contact, view) = (practice.contact(), View::side_on([practice]));
        let mut meter = Meter::new(Hints { region: None, contacts: vec![contact] });
        let times = (-BEFORE..=AFTER).map(|frame| contact + Flicks::FRAME.times(frame.into()));
        let times = times.filter(|time| (Flicks::ZERO..=practice.history().end_time()).contains(time));
        let subject = Subject { timeline: &practice.timeline, practice: Some(practice), cast, view: &view };
        self.draw(subject, times, |picture| progress.check().map(|()| meter.show(picture)))?;
        let nearest =
            meter.finish().hits.into_iter().min_by_key(|hit| (hit.real - contact).max(contact - hit.real));
        nearest.ok_or_else(misses)
    }
}
