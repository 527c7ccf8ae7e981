use indexmap::IndexMap;

use super::{fraction, integer, number, tiles};
use crate::time::Duration;
use crate::tuning::{Name, Shape, Timebase};

section! {
    Audio {
        /// The loudness of everything.
        volume: f64 = 0.8 => fraction();
        /// The most sounds at once, rain aside. A further one takes the place of the oldest.
        voices: u32 = 16 => integer(1.0, 64.0, (1.0, 64.0), "");
        /// How far ambience follows the time scale down in pitch: 0 not at all, 1 like a tape.
        bend: f64 = 0.6 => fraction();
        /// A sound this far from what the camera looks at is half as loud.
        half_distance: f64 = 7.0 => tiles(1000.0, 30.0);
    }
}

section! {
    Sound {
        /// The built-in recipe that makes it.
        synth: Synth = Synth::HitLight => Shape::Choice(Synth::WORDS);
        /// A WAV, Ogg Vorbis, MP3, FLAC or AIFF file to play in its place, relative to the tuning's file. A take keeps a copy.
        file: Option<Name> = None => Shape::File.optional(), from_start;
        /// Where in its file it starts. Otherwise the file's leading silence is skipped.
        start: Option<Duration> = None, absent Some(Duration::ZERO)
            => Shape::duration(0.5).optional(), clock(Timebase::Real), from_start;
        /// Its loudness.
        volume: f64 = 1.0 => number(0.0, 4.0, (0.0, 2.0), "×");
        /// Its speed, and so its pitch.
        pitch: f64 = 1.0 => number(0.1, 8.0, (0.5, 2.0), "×");
        /// How much the pitch differs from one playing to the next.
        variety: f64 = 0.08 => number(0.0, 0.5, (0.0, 0.5), "");
        /// It is ambience, and bends with the time scale. Impacts stay crisp.
        bends: bool = false => Shape::Toggle;
        /// When off, it is silent.
        enabled: bool = true => Shape::Toggle;
    }
}

keywords! {
    Synth {
        SwingLight = "swing_light",
        SwingHeavy = "swing_heavy",
        HitLight = "hit_light",
        HitHeavy = "hit_heavy",
        HitShot = "hit_shot",
        Shot = "shot",
        Slam = "slam",
        Dodge = "dodge",
        Hurt = "hurt",
        Death = "death",
        Growl = "growl",
        Warning = "warning",
        Thunder = "thunder",
        Rain = "rain",
        QteStart = "qte_start",
        QtePress = "qte_press",
        QteSuccess = "qte_success",
        QteFail = "qte_fail",
        Thump = "thump",
        Clang = "clang",
    }
}

/// One for each recipe, under the recipe's name.
pub(super) fn built_in_sounds() -> IndexMap<Name, Sound> {
    let sound = |&synth: &Synth| {
        let bends =
            matches!(synth, Synth::Death | Synth::Growl | Synth::Warning | Synth::Thunder | Synth::Rain);
        let variety =
            if (Synth::Rain..=Synth::QteFail).contains(&synth) { 0.0 } else { Sound::default().variety };
        (synth.word().into(), Sound { synth, bends, variety, ..Sound::default() })
    };
    Synth::ALL.iter().map(sound).collect()
}
