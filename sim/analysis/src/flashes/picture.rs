//! The few levels that stand for the picture, as tracks combine into them.

use std::collections::BTreeMap;

use timewright_sim::feedback::{Firing, TrackKind};
use timewright_sim::time::{ActorId, Flicks};
use timewright_sim::tuning::{Color, Name};

use super::transitions::{Burst, TransitionCounter};

/// A colour is a saturated red if red is this share of its linear light.
const RED_SHARE: f64 = 0.8;

/// Tracks that hide each other, so that only the strongest shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot<'a> {
    Screen,
    Body(ActorId),
    /// Lights add up, but the victims of one swing share theirs. It is named by its stack, and its place there.
    Light(Option<(&'a Name, usize)>),
}

#[derive(Clone, Copy)]
struct Shown {
    firing: usize,
    value: f64,
    color: Option<Color>,
}

/// One slot of one kind. Its colour is followed too, since tracks of one strength can take turns.
#[derive(Default)]
struct Channel {
    shown: Option<Shown>,
    level: f64,
    last_firing: usize,
    /// Of its level, its luminance and its red.
    counters: [TransitionCounter; 3],
}

#[derive(Default)]
pub(super) struct Picture<'a> {
    channels: BTreeMap<(TrackKind, Slot<'a>), Channel>,
    /// Of all kinds together, for those that take turns.
    together: TransitionCounter,
    last_cause: usize,
}

impl<'a> Picture<'a> {
    /// `playing` has each firing with its place and its value, newest first.
    pub(super) fn show(
        &mut self,
        real: Flicks,
        playing: impl Iterator<Item = (usize, &'a Firing<'a>, f64)>,
    ) -> Vec<Burst> {
        for (index, firing, value) in playing {
            let shown = &mut self.channels.entry((firing.kind(), slot_of(firing))).or_default().shown;
            if shown.is_none_or(|strongest| value.abs() > strongest.value.abs()) {
                *shown = Some(Shown { firing: index, value, color: firing.track.color });
            }
        }
        let mut bursts = Vec::new();
        let (mut total, mut strongest_body, mut largest_change) = (0.0, 0.0_f64, 0.0);
        for (&(kind, slot), channel) in &mut self.channels {
            let before = channel.level;
            bursts.extend(channel.sample(real, kind));
            if (channel.level - before).abs() > largest_change {
                (largest_change, self.last_cause) = ((channel.level - before).abs(), channel.last_firing);
            }
            match slot {
                // A crowd is no stronger than one victim.
                Slot::Body(_) => strongest_body = strongest_body.max(channel.level),
                Slot::Screen | Slot::Light(_) => total += channel.level,
            }
        }
        bursts.extend(self.together.sample(real, total + strongest_body, self.last_cause));
        // Each new zombie has a channel, so a long take would gather thousands.
        self.channels.retain(|_, channel| channel.level > 0.0 || channel.counters[0].is_counting(real));
        bursts
    }
}

impl Channel {
    /// Takes what is shown, and leaves the channel empty for the next sample.
    fn sample(&mut self, real: Flicks, kind: TrackKind) -> impl Iterator<Item = Burst> + use<> {
        let shown = self.shown.take();
        let most = if kind == TrackKind::Light { f64::INFINITY } else { 1.0 };
        self.level = shown.map_or(0.0, |shown| shown.value.clamp(0.0, most));
        self.last_firing = shown.map_or(self.last_firing, |shown| shown.firing);
        let usual = Color::hex(if kind == TrackKind::Vignette { 0x000000 } else { 0xffffff });
        let [red, green, blue] = shown.and_then(|shown| shown.color).unwrap_or(usual).0.map(linear);
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        let is_red = red > 0.0 && red >= RED_SHARE * (red + green + blue);
        let shares = [1.0, luminance, f64::from(u8::from(is_red))];
        [0, 1, 2]
            .map(|nth| self.counters[nth].sample(real, self.level * shares[nth], self.last_firing))
            .into_iter()
            .flatten()
    }
}

fn slot_of<'a>(firing: &Firing<'a>) -> Slot<'a> {
    match firing.kind() {
        TrackKind::BodyFlash => Slot::Body(firing.actor()),
        TrackKind::Light => Slot::Light(firing.source.map(|(_, placed)| (placed.owner, placed.index))),
        _ => Slot::Screen,
    }
}

/// From sRGB.
fn linear(byte: u8) -> f64 {
    let coded = f64::from(byte) / 255.0;
    if coded <= 0.04045 { coded / 12.92 } else { libm::pow((coded + 0.055) / 1.055, 2.4) }
}
