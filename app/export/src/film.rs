//! Frames of a take, drawn off screen by the same code as the window's viewport.

use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use timewright_base::bindings::Bindings;
use timewright_base::distinctions::{Distinction, Side};
use timewright_base::failure::Failure;
use timewright_base::preferences::{Comfort, Overlay};
use timewright_base::progress::Progress;
use timewright_figures::Cast;
use timewright_footage::{FlashFailure, Picture, Screening};
use timewright_playback::{Aligned, Companion, Lineup, Moment, PlacedNote, Playhead};
use timewright_present::grid::Grid;
use timewright_present::hud::{Label, Overlays};
use timewright_present::painter::Painter;
use timewright_present::stage::{Stage, View};
use timewright_present::{hud, theme};
use timewright_render::{Gpu, PICTURE_FORMAT, Quality, Readback, Renderer};
use timewright_sim::room::Drill;
use timewright_sim::take::{Note, Reference, Timeline};
use timewright_sim::time::Flicks;
use timewright_sim::world::EventKind;

use super::Clip;

/// The HUD is laid out for a picture of this many points, and scaled to the pixels.
const HUD_SIZE: egui::Vec2 = egui::vec2(720.0, 560.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Hud {
    None,
    /// As in the studio's viewport.
    Studio,
    /// As in a presentation.
    Review,
}

/// All that an export needs, so that it can go to another thread.
pub struct Reel {
    pub title: String,
    /// Each side has been replayed as far as is needed.
    pub lineup: Lineup,
    /// They are the take's own variants, and not another file or a list of settings under the same letters.
    pub has_own_sides: bool,
    /// For each side.
    pub casts: Vec<Cast>,
    /// On the clip's stretch.
    pub aligned: Aligned,
    /// In the lead's history.
    pub notes: Vec<PlacedNote>,
    pub view: View,
    pub hud: Hud,
    pub hidden_overlays: Vec<Overlay>,
    pub comfort: Comfort,
    pub bindings: Bindings,
    /// It plays before the sides, with its contact on the lead's.
    pub reference: Option<Arc<Reference>>,
}

impl Reel {
    pub fn lead(&self) -> &Timeline {
        self.lineup.lead()
    }

    /// The real time of the hit that footage is aligned on: the edited move's, or else the first in the clip.
    fn contact(&self) -> Flicks {
        let mut events = self.lead().history().events().iter();
        let hit =
            events.find(|event| event.kind == EventKind::Hit && event.real >= self.aligned.within.start);
        let own = self.lineup.room.as_ref().map(|room| room.lead().contact());
        own.or(hit.map(|hit| hit.real)).unwrap_or(self.aligned.within.start)
    }

    /// Takes those of the notes that are on what the lead shows.
    pub fn place_notes(&mut self, notes: &[Note]) {
        let history = self.lineup.lead().history();
        let on_the_take = notes.iter().filter(|note| note.room.is_none());
        self.notes = on_the_take.map(|note| PlacedNote::find(note.clone(), history)).collect();
    }

    /// Turns from the take to one pass of a drill in the move editor's room. Gives the length of that.
    pub fn practise(&mut self, drill: &Drill, notes: &[Note]) -> Result<Flicks, Failure> {
        let values = self.lead().values().clone();
        let room = self.lineup.practise(drill, &self.aligned.on)?;
        (self.view, self.aligned) = (View::side_on(&room.practices), room.aligned.clone());
        self.notes =
            notes.iter().filter_map(|note| PlacedNote::in_the_room(note, room.lead(), &values)).collect();
        self.notes.sort_by_key(|note| note.start);
        Ok(room.end())
    }

    /// For a review page: makes that side the one that is heard, if it is there, and has all begin on the clip's
    /// first moment, as the page's outcomes do. Gives the clip of the same action, in the lead's time.
    pub fn lead_with(&mut self, side: Option<Side>, clip: Clip) -> Clip {
        let place = self.lineup.place_of(side);
        let [old, new] = [self.lead(), &self.lineup.sides[place]].map(Timeline::history);
        let moment_at = |time| old.moment_at(old.tick_rate().tick_at(time));
        let start = moment_at(clip.span().start);
        let [from, to] = [clip.from, clip.to].map(|time| match place == self.lineup.lead {
            true => time,
            false => new.tick_rate().time_of(new.tick_of_moment(moment_at(time))),
        });
        let clip = Clip { from, to, ..clip };
        (self.lineup.lead, self.aligned.within, self.aligned.loop_start) = (place, clip.span(), Some(start));
        self.place_notes(&Vec::from_iter(self.notes.iter().map(|placed| placed.note.clone())));
        clip
    }

    pub fn keep_only_the_lead(&mut self) {
        self.casts = vec![self.casts.swap_remove(self.lineup.lead)];
        let lead = self.lineup.titles[self.lineup.lead].side;
        self.lineup.keep(|side| side == lead);
    }
}

pub struct Film<'a> {
    reel: &'a Reel,
    gpu: Gpu,
    renderer: Renderer,
    painter: Painter,
    context: egui::Context,
    picture: wgpu::Texture,
    lead: Playhead,
    grid: Grid,
    sides: Vec<Pane>,
    distinctions: Vec<Distinction>,
    contact: Flicks,
}

struct Pane {
    /// `None` for the lead.
    companion: Option<Companion>,
    stage: Stage,
    picture: wgpu::Texture,
    id: egui::TextureId,
}

impl<'a> Film<'a> {
    pub fn new(reel: &'a Reel, size: UVec2) -> Result<Self, Failure> {
        let gpu = Gpu::headless()?;
        let picture = gpu.picture(size)?;
        let mut painter = Painter::new(&gpu, PICTURE_FORMAT);
        let context = egui::Context::default();
        theme::install(&context);
        let lineup = &reel.lineup;
        let grid = Grid::new(lineup.sides.len() + usize::from(reel.reference.is_some()), size);
        let side = |(index, timeline): (usize, &Timeline)| {
            let picture = gpu.picture(grid.tile)?;
            let companion = (index != lineup.lead).then(|| Companion::new(timeline.history()));
            Ok(Pane { companion, stage: Stage::default(), id: painter.show(&picture, None), picture })
        };
        let sides = lineup.sides.iter().enumerate().map(side).collect::<Result<_, Failure>>()?;
        Ok(Self {
            reel,
            distinctions: lineup.distinctions(reel.aligned.within.end),
            lead: Playhead::at(lineup.lead().history(), Default::default()),
            grid,
            contact: reel.contact(),
            renderer: Renderer::new(&gpu, Quality::Fine),
            gpu,
            painter,
            context,
            picture,
            sides,
        })
    }

    /// Gives each of the clip's frames to `encode` as RGBA rows, and screens it as a viewer will see it. One is drawn
    /// while the one before is read back, and an earlier one is encoded.
    pub(super) fn shoot(
        &mut self,
        clip: &Clip,
        progress: &Progress,
        mut encode: impl FnMut(u32, Vec<u8>) -> Result<(), Failure> + Send,
    ) -> Result<Vec<FlashFailure>, Failure> {
        let size = self.size();
        let (sender, frames) = std::sync::mpsc::sync_channel(2);
        std::thread::scope(|scope| {
            let encoder = scope.spawn(move || {
                let mut screening = Screening::new(size);
                for (index, bytes) in (0..).zip(frames) {
                    let picture =
                        Picture { bytes, time: Flicks::from_seconds(f64::from(index) / clip.fps), size };
                    screening.show(&picture);
                    encode(index, picture.bytes)?;
                }
                Ok(screening.failures())
            });
            let mut reading: Option<Readback> = None;
            for index in 0..=clip.frames() {
                progress.reach(index, clip.frames())?;
                let next =
                    (index < clip.frames()).then(|| self.frame(clip.time_of(index), clip.signed_speed()));
                if let Some(last) = std::mem::replace(&mut reading, next)
                    && sender.send(last.finish()?).is_err()
                {
                    break;
                }
            }
            drop(sender);
            encoder.join().expect("encoding does not panic")
        })
    }

    /// A negative `speed` gives the rewind look.
    fn frame(&mut self, time: Flicks, speed: f64) -> Readback {
        let reel = self.reel;
        let lineup = &reel.lineup;
        self.lead.glide_to(lineup.lead(), time);
        let lead = self.lead.moment(lineup.lead().history());
        let tick = lead.now.tick();
        let pixels = egui::vec2(self.picture.width() as f32, self.picture.height() as f32);
        let tile = egui::Vec2::from(self.grid.tile.as_vec2().to_array());
        let scale = (tile / HUD_SIZE).min_elem().clamp(0.25, 8.0);
        let mut shown = Vec::new();
        let mut places = self.grid.rects(egui::Pos2::ZERO, scale);
        let reference = reel.reference.as_ref().map(|reference| (reference, places.remove(0)));
        let sides = self.sides.iter_mut().zip(&lineup.sides).zip(&reel.casts);
        for (index, (((side, timeline), cast), rect)) in sides.zip(places).enumerate() {
            let moment = side.companion.as_mut().map_or(lead, |companion| {
                companion.follow(timeline, &lead, &reel.aligned);
                companion.playhead.moment(timeline.history())
            });
            let drain = f32::from(speed < 0.0);
            let moment = Moment {
                overlays: reel.hud != Hud::None,
                aids: moment.aids.filter(|_| reel.hud == Hud::Studio && lineup.room.is_none()),
                comfort: reel.comfort,
                practice: lineup.room.as_ref().map(|room| &room.practices[index]),
                drain,
                cast,
                ..moment
            };
            let aspect = tile.x / tile.y;
            if let Some(fight) = moment.fight() {
                self.renderer.draw(&side.stage.frame(&fight, &reel.view, aspect), &side.picture);
            }
            shown.push((side.id, rect, moment, reel.view.camera(&moment, aspect)));
        }
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / scale)),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, |ui| {
            if let Some((reference, rect)) = reference {
                let unit = (reel.hud != Hud::None).then(|| Overlays::unit(rect));
                hud::stills::reference(&ui.painter_at(rect), rect, reference, time - self.contact, unit);
            }
            for (index, (id, rect, moment, camera)) in shown.iter().enumerate() {
                let painter = ui.painter_at(*rect);
                painter.image(
                    *id,
                    *rect,
                    egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
                    egui::Color32::WHITE,
                );
                hud::games_picture(&painter, *rect, moment, shown.len() > 1);
                let (hidden, captions) = match reel.hud {
                    Hud::Review => (
                        &reel.hidden_overlays[..],
                        PlacedNote::captions(&reel.notes, tick, reel.lead().tick_rate()),
                    ),
                    Hud::None | Hud::Studio => (&Overlay::ALL.map(|overlay| overlay.0)[..], Vec::new()),
                };
                match reel.hud {
                    Hud::None => {}
                    Hud::Studio => hud::paint(&painter, *rect, moment, camera, &reel.bindings),
                    Hud::Review => hud::game(&painter, *rect, moment, camera, &reel.bindings),
                }
                let is_named = shown.len() > 1
                    || (reference.is_some()
                        && reel.hud != Hud::None
                        && lineup.titles[index].side != Side::Only);
                let label = is_named.then(|| Label {
                    title: &lineup.titles[index],
                    distinctions: &self.distinctions,
                    index,
                    is_lit: true,
                    is_one_of_many: shown.len() > 2,
                });
                let captions = if index == lineup.lead { captions } else { Vec::new() };
                Overlays {
                    hidden,
                    bindings: &reel.bindings,
                    captions,
                    toast: None,
                    label,
                    speed: speed.abs(),
                }
                .paint(&painter, *rect, moment);
            }
        });
        self.painter.paint(&self.context, &mut output, &self.picture, Some(theme::BACKDROP));
        self.gpu.start_reading(&self.picture)
    }

    pub fn png(&mut self, time: Flicks, speed: f64) -> Result<Vec<u8>, Failure> {
        png_of(self.size(), self.frame(time, speed).finish()?)
    }

    pub fn jpeg(&mut self, time: Flicks, speed: f64) -> Result<Vec<u8>, Failure> {
        const QUALITY: u8 = 90;
        let mut jpeg = Vec::new();
        let still = image_of(self.size(), self.frame(time, speed).finish()?);
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&still).map_err(not_encoded)?;
        Ok(jpeg)
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.picture.width(), self.picture.height())
    }
}

fn image_of(size: UVec2, pixels: Vec<u8>) -> RgbaImage {
    RgbaImage::from_raw(size.x, size.y, pixels).expect("a frame has the picture's size")
}

pub(super) fn png_of(size: UVec2, pixels: Vec<u8>) -> Result<Vec<u8>, Failure> {
    let mut png = Vec::new();
    image_of(size, pixels).write_with_encoder(PngEncoder::new(&mut png)).map_err(not_encoded)?;
    Ok(png)
}

fn not_encoded(error: image::ImageError) -> Failure {
    Failure::Other(format!("the picture could not be encoded: {error}"))
}
