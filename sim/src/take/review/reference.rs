//! A hit from someone's footage, kept to compare ours with: its pictures, and what was measured in them.

use serde::{Deserialize, Serialize};

use crate::take::Content;
use crate::time::Flicks;
use crate::tuning::Color;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// Its file's, with no folder.
    pub name: String,
    pub hit: Hit,
    /// The stretch round the hit, in order.
    pub stills: Vec<Still>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Still {
    /// In the video.
    pub time: Flicks,
    pub jpeg: Content,
}

/// What was measured of one hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// The frame of contact: the last on which the action moved, and the first of the feedback.
    pub real: Flicks,
    /// How long each picture lasts there. No time is known better.
    pub frame: Flicks,
    pub freeze: Freeze,
    /// In heights of the picture.
    pub shake: Swell,
    /// In degrees up from level. `None` if it goes every way.
    pub shake_direction: Option<f32>,
    /// In Hz. It is 0 for one lurch.
    pub shake_frequency: f32,
    /// In magnification, less 1.
    pub zoom: Swell,
    /// In opacity.
    pub flash: Swell,
    pub flash_color: Color,
    /// From the contact to where its sound starts.
    pub sound: Option<Flicks>,
    pub curve: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Freeze {
    /// Until the action is under way again.
    pub length: Flicks,
    /// How long it takes to pick up speed, round the end of that.
    pub ease_out: Flicks,
    pub sureness: Sureness,
}

/// Something that rises at the hit, and dies away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Swell {
    pub peak: f32,
    /// From the contact.
    pub length: Flicks,
    pub sureness: Sureness,
}

keywords! {
    #[derive(Default)]
    Sureness {
        #[default]
        Unsure = "unsure",
        Likely = "likely",
        Sure = "sure",
    }
}

/// One picture after a contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub at: Flicks,
    /// The action's, as a share of its full speed.
    pub speed: f32,
    /// To the right and down.
    pub jolt: [f32; 2],
    pub zoom: f32,
    pub flash: f32,
}

impl Reference {
    const MOST_STILLS: usize = 1000;
    const LONGEST_NAME: usize = 1024;

    /// The one on show this long after the contact. It rests on the first and on the last.
    pub fn still_at(&self, since_contact: Flicks) -> Option<&Still> {
        Still::at(&self.stills, self.hit.real + since_contact)
    }

    pub(super) fn is_sound(&self) -> bool {
        self.name.len() <= Self::LONGEST_NAME
            && self.stills.len() <= Self::MOST_STILLS
            && self.stills.is_sorted_by_key(|still| still.time)
            && self.stills.iter().all(|still| is_a_time(still.time))
            && self.hit.is_sound()
    }
}

impl Still {
    /// The one of those that is on show at that time, or else the first.
    pub fn at(stills: &[Self], time: Flicks) -> Option<&Self> {
        // Files round their times.
        let shown = stills.partition_point(|still| still.time <= time + Flicks::from_millis(1));
        stills.get(shown.saturating_sub(1))
    }
}

fn is_a_time(time: Flicks) -> bool {
    (Flicks::ZERO - Flicks::SECOND..Flicks::LIMIT).contains(&time)
}

impl Hit {
    fn is_sound(&self) -> bool {
        let Self { real, frame, freeze, shake, zoom, flash, sound, curve, .. } = self;
        let times = [*real, *frame, freeze.length, freeze.ease_out, shake.length, zoom.length, flash.length];
        let numbers = [shake.peak, zoom.peak, flash.peak, self.shake_frequency];
        let of_curve =
            curve.iter().flat_map(|own| [own.speed, own.jolt[0], own.jolt[1], own.zoom, own.flash]);
        curve.len() <= 2 * Reference::MOST_STILLS
            && times.into_iter().chain(*sound).chain(curve.iter().map(|own| own.at)).all(is_a_time)
            && numbers.into_iter().chain(self.shake_direction).chain(of_curve).all(f32::is_finite)
    }
}
