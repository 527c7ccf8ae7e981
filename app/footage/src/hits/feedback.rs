//! What a hit does to the whole picture: its shake, its zoom and its flash.

use glam::{Vec2, Vec3};
use timewright_sim::take::{Freeze, Hit, Sample, Sureness, Swell};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Color;

use super::freeze::Found;
use super::jolts::{bearing, steady};
use super::onset::{begins, usual_velocity};
use super::window::{Drift, Window, median};

/// How long feedback is followed, and how soon it has its peak.
const FOLLOWED: Flicks = Flicks::from_millis(900);
pub(super) const PEAKS_WITHIN: Flicks = Flicks::from_millis(400);
/// What the camera was doing is taken from this long before.
pub(super) const BEFORE: Flicks = Flicks::from_millis(200);
/// Less is none: in heights of the picture, in magnification less 1, and in opacity.
pub(super) const LEAST_SHAKE: f32 = 0.0025;
pub(super) const LEAST_ZOOM: f32 = 0.012;
pub(super) const LEAST_FLASH: f32 = 0.05;

/// `first` is the frame on which the feedback begins, which is no later than the contact.
pub(super) fn measure(window: &Window, contact: usize, first: usize, freeze: Option<&Found>) -> Hit {
    let mut shot = window.shot_from(first, FOLLOWED);
    // The next hit has its own.
    let frozen = freeze.map(|own| own.freeze.length).unwrap_or_default();
    let busy = frozen.max(super::SHORTEST_GAP);
    shot.end = shot
        .clone()
        .find(|&index| window.span(contact, index) > busy && begins(window, index))
        .unwrap_or(shot.end);
    let base = &window.frames[first - 1].tint;
    let mut drift = Drift::NONE;
    let mut curve = Vec::new();
    let mut flash_color = (0.0, Vec3::ONE);
    for index in shot.clone() {
        let frame = &window.frames[index];
        // A capture's repeated frame shows an earlier moment.
        if frame.step.is_repeat && index > contact && window.span(contact, index) > frozen {
            continue;
        }
        drift = drift.then(&frame.step);
        let flash = frame.tint.opacity_over(base);
        if flash > flash_color.0 && window.span(contact, index) <= PEAKS_WITHIN {
            flash_color = (flash, frame.tint.color_over(base, flash));
        }
        let speed =
            freeze.and_then(|own| own.speeds.get(index.checked_sub(contact + 1)?)).copied().unwrap_or(1.0);
        curve.push(Sample {
            at: window.span(contact, index),
            speed,
            jolt: drift.shift.into(),
            zoom: drift.magnification - 1.0,
            flash,
        });
    }
    let cadence = window.cadence(contact);
    let pan = usual_velocity(window, window.new_before(first, BEFORE.max(cadence.times(3.5))));
    let dolly = window.new_before(first, BEFORE).map(|index| {
        window.frames[index].step.magnification.ln() / window.length_of(index).seconds().max(1e-3) as f32
    });
    let dolly = median(dolly);
    for (time, own) in clock(&curve, cadence, true).into_iter().zip(&mut curve) {
        own.zoom = (1.0 + own.zoom) / (dolly * time).exp() - 1.0;
    }
    let rattle = smooth_out_rattle(&mut curve);
    settle(&mut curve, |own| &mut own.flash);
    settle(&mut curve, |own| &mut own.zoom);
    let zoom = swell(&curve, cadence, LEAST_ZOOM.max(rattle), |own| own.zoom);
    steady(&mut curve, pan, cadence, zoom.peak > 0.0);
    curve.iter_mut().for_each(|own| own.jolt = own.jolt.map(|axis| axis / window.lit_share()));
    let mut shake = swell(&curve, cadence, LEAST_SHAKE, |own| Vec2::from(own.jolt).length());
    if shake.peak > 0.0 && cadence > Flicks::from_millis(25) {
        // Its peak may fall between two pictures.
        shake.sureness = shake.sureness.min(Sureness::Likely);
    }
    let (shake_direction, shake_frequency) = bearing(&curve, shake.length);
    // The move across a burst is only worked out, and its effects light much of the picture.
    let is_burst = window.frames[first].is_burst;
    if is_burst && shake_frequency == 0.0 && shake.peak < 12.0 * LEAST_SHAKE {
        shake = Swell::default();
    }
    let color = (flash_color.1 * 255.0).round().to_array().map(|own| own as u8);
    Hit {
        real: window.frames[contact].time,
        frame: cadence,
        freeze: freeze.map_or_else(Freeze::default, |own| own.freeze),
        shake,
        shake_direction,
        // Pictures cannot show more than half a swing each.
        shake_frequency: shake_frequency.min(0.5 / cadence.seconds() as f32),
        zoom,
        flash: swell(&curve, cadence, LEAST_FLASH * if is_burst { 2.0 } else { 1.0 }, |own| own.flash),
        flash_color: Color(color),
        sound: None,
        curve,
    }
}

/// At each sample, the seconds for which the camera has gone on as it did. It `stands` with the action, or does not.
pub(super) fn clock(curve: &[Sample], cadence: Flicks, stands: bool) -> Vec<f32> {
    let start = curve.first().map_or(Flicks::ZERO, |own| own.at - cadence);
    let ends = curve.iter().scan((start, 0.0), |(last, sum), own| {
        let passed = (own.at - std::mem::replace(last, own.at)).seconds() as f32;
        *sum += passed * if stands { own.speed } else { 1.0 };
        Some(*sum)
    });
    ends.collect()
}

/// A camera that shakes toward its subject and away is not zooming. Gives how far that went, or 0.
fn smooth_out_rattle(curve: &mut [Sample]) -> f32 {
    let zooms: Vec<_> = curve.iter().map(|own| own.zoom).collect();
    let turns = zooms
        .windows(3)
        .take(14)
        .filter(|own| (own[1] - own[0]) * (own[2] - own[1]) < -0.5 * LEAST_ZOOM * LEAST_ZOOM);
    if turns.count() < 2 {
        return 0.0;
    }
    let near = |nth: usize| &zooms[nth.saturating_sub(1)..zooms.len().min(nth + 2)];
    curve
        .iter_mut()
        .enumerate()
        .for_each(|(nth, own)| own.zoom = near(nth).iter().sum::<f32>() / near(nth).len() as f32);
    curve.iter().zip(&zooms).map(|(smooth, raw)| (smooth.zoom - raw).abs()).fold(0.0, f32::max)
}

/// Small errors add up from frame to frame. So once a measure has come well down and stopped falling, it is over.
fn settle(curve: &mut [Sample], of: fn(&mut Sample) -> &mut f32) {
    let values: Vec<_> = curve.iter_mut().map(|own| *of(own)).collect();
    let early = curve.iter().take_while(|own| own.at <= PEAKS_WITHIN).count();
    // The first peak that is worth the name, since a camera may go on to do more by itself.
    let highest = values[..early].iter().copied().fold(0.0, f32::max);
    let mut top = 0;
    for nth in 0..early {
        if values[nth] > values[top] {
            top = nth;
        } else if values[top] > (0.25 * highest).max(LEAST_ZOOM) && values[nth] < 0.6 * values[top] {
            break;
        }
    }
    let has_settled = |&nth: &usize| {
        values[nth] < 0.5 * values[top]
            && values[nth..].iter().take(4).all(|later| values[nth] - later < 0.03 * values[top])
    };
    let end = (top..values.len()).find(has_settled).filter(|_| values[top] > 0.0).unwrap_or(values.len());
    curve[end..].iter_mut().for_each(|own| *of(own) = 0.0);
}

/// The rise and fall of one measure. One that never comes down again is a change of scene or of light, and no swell.
fn swell(curve: &[Sample], cadence: Flicks, least: f32, of: impl Fn(&Sample) -> f32) -> Swell {
    let early =
        curve.iter().enumerate().take_while(|(_, own)| own.at <= PEAKS_WITHIN.max(cadence.times(2.5)));
    let none = Swell { sureness: Sureness::Sure, ..Swell::default() };
    let Some((top, peak)) =
        early.map(|(nth, own)| (nth, of(own))).reduce(|best, own| if own.1 > best.1 { own } else { best })
    else {
        return Swell::default();
    };
    let is_sudden = curve[..=top]
        .iter()
        .any(|own| of(own) > 0.5 * peak && own.at <= Flicks::from_millis(120).max(cadence));
    if peak < least || !is_sudden {
        return none;
    }
    let last = curve.iter().rposition(|own| of(own) > (0.1 * peak).max(0.4 * least)).unwrap_or(top);
    let has_fallen = curve.last().is_some_and(|own| of(own) < 0.7 * peak);
    let sureness = match has_fallen {
        false if curve[last].at > FOLLOWED.times(0.8) => return Swell { sureness: Sureness::Unsure, ..none },
        false => Sureness::Unsure,
        true if peak < 2.0 * least => Sureness::Likely,
        true => Sureness::Sure,
    };
    Swell { peak, length: curve[last].at + cadence, sureness }
}
