//! A stretch of a take as a file. Every frame is drawn from the take, however long that takes.

use std::fs::File;
use std::io::{BufWriter, Error, Seek, Write};
use std::path::{Path, PathBuf};

use glam::UVec2;
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_files as files;
use timewright_files::{FileSet, Kind};
use timewright_footage::FlashFailure;
use timewright_sim::time::Flicks;

use super::film::png_of;
use super::{Film, Reel};

/// Four hours at 60 a second.
const MOST_FRAMES: u32 = 864_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    Gif,
    /// One picture, or a numbered one for each frame.
    Png,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Mp4, Self::Gif, Self::Png];

    pub fn extension(self) -> &'static str {
        ["mp4", "gif", "png"][self as usize]
    }

    pub fn of(path: &Path) -> Result<Self, Failure> {
        let found = Self::ALL.into_iter().find(|format| files::has_extension(path, format.extension()));
        found.ok_or_else(|| {
            Failure::Other(format!(
                "cannot write {}: the name must end in .png, .mp4 or .gif",
                path.display()
            ))
        })
    }

    pub fn kind(self) -> Kind<'static> {
        [Kind::Mp4, Kind::Gif, Kind::Png][self as usize]
    }

    /// A GIF counts in hundredths of a second.
    pub fn usual_fps(self) -> f64 {
        if self == Self::Gif { 25.0 } else { 60.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    pub from: Flicks,
    /// Before `from`, the clip runs backwards. At `from`, it is one frame.
    pub to: Flicks,
    pub fps: f64,
    /// Below 1 it is slowed down.
    pub speed: f64,
    pub size: UVec2,
}

impl Clip {
    /// The real time that it shows, whichever way it runs.
    pub fn span(&self) -> std::ops::Range<Flicks> {
        self.from.min(self.to)..self.from.max(self.to)
    }
    pub fn frames(&self) -> u32 {
        (((self.to - self.from).seconds().abs() / self.speed * self.fps).round() as u32).max(1)
    }

    pub(super) fn signed_speed(&self) -> f64 {
        if self.to < self.from { -self.speed } else { self.speed }
    }

    pub(super) fn time_of(&self, frame: u32) -> Flicks {
        self.from + Flicks::from_seconds(f64::from(frame) * self.signed_speed() / self.fps)
    }

    /// What the file will be. MP4's colour comes in blocks of 2×2, so an odd side grows by a pixel. Browsers
    /// play a GIF of over 50 frames a second far too slowly, so it gets no more.
    pub fn suited_to(&self, format: Format) -> Self {
        match format {
            Format::Mp4 => Self { size: self.size.map(|side| side.saturating_add(side % 2)), ..*self },
            Format::Gif => Self { fps: self.fps.min(50.0), ..*self },
            Format::Png => *self,
        }
    }

    /// Gives where it flashes too fast, in its own time. Leaves no file behind if it fails or is cancelled.
    pub fn write(&self, reel: &Reel, path: &Path, progress: &Progress) -> Result<Vec<FlashFailure>, Failure> {
        let format = Format::of(path)?;
        if self.frames() > MOST_FRAMES {
            return Err(Failure::Other(format!(
                "a clip of {} frames is past the limit of {MOST_FRAMES}",
                self.frames()
            )));
        }
        let first = if format == Format::Png && self.from != self.to { &numbered(path, 1) } else { path };
        format.kind().check_replaceable(first)?;
        files::check_writable(first)?;
        let mut film = Film::new(reel, self.suited_to(format).size)?;
        match format {
            Format::Mp4 => super::video::write(self, reel, &mut film, path, progress),
            Format::Gif => self.suited_to(format).write_gif(&mut film, path, progress),
            Format::Png if self.from == self.to => {
                files::save(path, &film.png(self.from, self.speed)?).map(|()| Vec::new())
            }
            Format::Png => self.write_numbered(&mut film, path, progress),
        }
    }

    fn write_gif(
        &self,
        film: &mut Film<'_>,
        path: &Path,
        progress: &Progress,
    ) -> Result<Vec<FlashFailure>, Failure> {
        let scratch = std::env::temp_dir();
        let failed = |error: gif::EncodingError| files::cannot_write(&scratch)(Error::other(error));
        let file = tempfile::tempfile().map_err(files::cannot_write(&scratch))?;
        let [width, height] = self.size.to_array().map(|side| side as u16);
        let mut encoder = gif::Encoder::new(BufWriter::new(&file), width, height, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let hundredths = |frame: u32| (100.0 * f64::from(frame) / self.fps).round() as u32;
        let flashing = film.shoot(self, progress, |index, mut pixels| {
            let mut frame = gif::Frame::from_rgba_speed(width, height, &mut pixels, 8);
            frame.delay = (hundredths(index + 1) - hundredths(index)) as u16;
            encoder.write_frame(&frame).map_err(failed)
        })?;
        encoder
            .into_inner()
            .map_err(failed)?
            .flush()
            .and_then(|()| (&file).rewind())
            .map_err(files::cannot_write(&scratch))?;
        files::save_from(path, file).map(|()| flashing)
    }

    fn write_numbered(
        &self,
        film: &mut Film<'_>,
        path: &Path,
        progress: &Progress,
    ) -> Result<Vec<FlashFailure>, Failure> {
        let mut set = FileSet::default();
        let flashing = film.shoot(self, progress, |index, pixels| {
            set.add_as(&numbered(path, index + 1), Kind::Png, &png_of(self.size, pixels)?[..]).map(drop)
        })?;
        set.commit().map(|_| flashing)
    }
}

/// What to say of a clip before it is sent. `None` if it has passed.
pub fn flash_warning(failures: &[FlashFailure]) -> Option<String> {
    let more = if failures.len() > 1 {
        format!(" It fails in {} places in all.", failures.len())
    } else {
        String::new()
    };
    Some(format!(
        "This clip is a risk to photosensitive viewers. {}{more} Screening the take names the cause.",
        failures.first()?
    ))
}

/// `hit.png` as `hit_0001.png`.
fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{number:04}.png"));
    path.with_file_name(name)
}

/// A finished file in a scratch folder, to be put in its place.
pub(super) fn open_staged(staged: &Path) -> Result<File, Failure> {
    File::open(staged).map_err(|source| Failure::File { verb: "read", path: staged.into(), source })
}
