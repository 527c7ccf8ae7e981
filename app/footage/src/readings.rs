//! What was measured of a hit, as words and curves for a person.

use glam::Vec2;
use timewright_base::words;
use timewright_sim::take::{Hit, Sample, Sureness};
use timewright_sim::time::Flicks;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Freeze,
    Shake,
    Zoom,
    Flash,
    Sound,
}

fn frames(length: Flicks) -> String {
    format!("{} f", length.over(Flicks::FRAME).round() + 0.0)
}

fn percent(share: f32) -> String {
    format!("{}%", words::number((1e3 * f64::from(share)).round() / 10.0))
}

impl Reading {
    pub const ALL: [Self; 5] = [Self::Freeze, Self::Shake, Self::Zoom, Self::Flash, Self::Sound];

    pub fn word(self) -> &'static str {
        ["freeze", "shake", "zoom", "flash", "sound"][self as usize]
    }

    pub fn is_in(self, hit: &Hit) -> bool {
        match self {
            Self::Freeze => hit.freeze.length > Flicks::ZERO,
            Self::Shake => hit.shake.peak > 0.0,
            Self::Zoom => hit.zoom.peak > 0.0,
            Self::Flash => hit.flash.peak > 0.0,
            Self::Sound => hit.sound.is_some(),
        }
    }

    pub fn sureness(self, hit: &Hit) -> Sureness {
        match self {
            Self::Freeze => hit.freeze.sureness,
            Self::Shake => hit.shake.sureness,
            Self::Zoom => hit.zoom.sureness,
            Self::Flash => hit.flash.sureness,
            // Music and other sounds start too.
            Self::Sound => Sureness::Likely,
        }
    }

    pub fn amount(self, hit: &Hit) -> String {
        match self {
            _ if !self.is_in(hit) => "none".into(),
            Self::Freeze => frames(hit.freeze.length),
            Self::Shake => percent(hit.shake.peak),
            Self::Zoom => percent(hit.zoom.peak),
            Self::Flash => percent((100.0 * hit.flash.peak).round() / 100.0),
            Self::Sound => format!("{:+.0} ms", 1e3 * hit.sound.unwrap_or_default().seconds()),
        }
    }

    /// Its amount, all else that is known of it, and how sure that is.
    pub fn in_full(self, hit: &Hit) -> String {
        let (amount, sureness) = (self.amount(hit), self.sureness(hit).word());
        let rest = match self {
            Self::Freeze if !self.is_in(hit) => {
                return format!("none seen; one under {} may not show", frames(hit.frame.times(2.0)));
            }
            Self::Sound if !self.is_in(hit) => return "none heard".into(),
            _ if !self.is_in(hit) => return "none seen".into(),
            Self::Freeze if hit.freeze.ease_out > Flicks::ZERO => {
                format!(", easing out over {}", frames(hit.freeze.ease_out))
            }
            Self::Freeze => String::new(),
            Self::Shake => {
                let way = match hit.shake_direction.map(f32::abs) {
                    None => "every way",
                    Some(..25.0) => "sideways",
                    Some(65.0..) => "up and down",
                    Some(_) => "aslant",
                };
                let pace = if hit.shake_frequency > 0.0 {
                    format!("at {:.0} Hz", hit.shake_frequency)
                } else {
                    "once".into()
                };
                format!(" of the height, {way} {pace}, for {}", frames(hit.shake.length))
            }
            Self::Zoom => format!(", for {}", frames(hit.zoom.length)),
            Self::Flash => format!(" of {}, for {}", hit.flash_color, frames(hit.flash.length)),
            Self::Sound => " from the contact".into(),
        };
        format!("{amount}{rest} ({sureness})")
    }

    /// Its level on that picture, from 0 up. A freeze's is its depth.
    pub fn level(self, sample: &Sample) -> f32 {
        match self {
            Self::Freeze => 1.0 - sample.speed,
            Self::Shake => Vec2::from(sample.jolt).length(),
            Self::Zoom => sample.zoom,
            Self::Flash => sample.flash,
            Self::Sound => 0.0,
        }
        .max(0.0)
    }

    /// Times from the contact, and levels. It is empty if the hit has none.
    pub fn curve(self, hit: &Hit) -> Vec<(Flicks, f32)> {
        let length = match self {
            _ if !self.is_in(hit) => return Vec::new(),
            Self::Freeze => {
                // Its samples jitter, and the figures are what counts.
                let eased = hit.freeze.ease_out;
                let eases_from = (hit.freeze.length - eased.times(0.25)).max(Flicks::ZERO);
                return vec![
                    (Flicks::ZERO, 0.0),
                    (Flicks::ZERO, 1.0),
                    (eases_from, 1.0),
                    (eases_from + eased, 0.0),
                ];
            }
            Self::Shake => hit.shake.length,
            Self::Zoom => hit.zoom.length,
            Self::Flash => hit.flash.length,
            Self::Sound => return hit.sound.into_iter().flat_map(|at| [(at, 0.0), (at, 1.0)]).collect(),
        };
        let points = hit.curve.iter().take_while(|own| own.at < length).map(|own| (own.at, self.level(own)));
        let start = hit.curve.first().map_or(Flicks::ZERO, |own| own.at);
        [(start, 0.0)].into_iter().chain(points).chain([(length, 0.0)]).collect()
    }
}
