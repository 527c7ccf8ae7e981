//! Gives a move the freeze and the tracks of a measured hit. It guesses, draws ours, measures that, and corrects.

use std::sync::Arc;

use serde_json::json;
use timewright_base::failure::Failure;
use timewright_base::names::free_name;
use timewright_base::progress::Progress;
use timewright_figures::Cast;
use timewright_footage::Reading;
use timewright_sim::feedback::TrackKind;
use timewright_sim::room::Drill;
use timewright_sim::take::{Hit, Sureness, Swell};
use timewright_sim::time::{Duration, Ease, Flicks};
use timewright_sim::tuning::{Bearing, Edit, Family, Key, Name, Stack, Track, Trigger, Tuning, Value};

use super::{Sketcher, alone};

const ROUNDS: u32 = 4;
/// Measures that are within this share of the footage's are left alone.
const NEAR: f64 = 0.04;
const CRAWL: f64 = 0.05;
const EASES: [&str; 5] = ["Linear", "OutQuad", "OutCubic", "InOutSine", "InQuad"];
/// Tracks of these kinds on the move's hit would compete with the matched ones.
const MATCHED: [TrackKind; 4] = [TrackKind::Shake, TrackKind::Kick, TrackKind::Zoom, TrackKind::ScreenFlash];

pub struct Matched {
    pub edits: Vec<Edit>,
    /// Ours, under those edits.
    pub hit: Hit,
}

struct Guess {
    trigger: Trigger,
    /// As it is felt, so with the move's weight in it.
    freeze: Flicks,
    tracks: Vec<(Reading, Track)>,
}

fn frames(length: Flicks) -> Duration {
    Duration::frames(length.over(Flicks::FRAME).round().max(0.0) + 0.0)
}

fn rounded(amount: f64) -> f64 {
    (1e3 * amount).round() / 1e3
}

fn swell(reading: Reading, hit: &Hit) -> Swell {
    match reading {
        Reading::Shake => hit.shake,
        Reading::Zoom => hit.zoom,
        Reading::Flash => hit.flash,
        Reading::Freeze | Reading::Sound => Swell::default(),
    }
}

/// The rise, the hold and the fall that follow its curve best.
fn shaped(kind: TrackKind, reading: Reading, hit: &Hit) -> Track {
    let Swell { peak, length, .. } = swell(reading, hit);
    let points: Vec<_> = hit
        .curve
        .iter()
        .filter(|own| own.at < length)
        .map(|own| (own.at, reading.level(own) / peak))
        .collect();
    let high = || points.iter().filter(|own| own.1 > 0.93).map(|own| own.0.max(Flicks::ZERO));
    let (rise, falls) = (high().next().unwrap_or_default(), high().next_back().unwrap_or_default());
    let hold = Some(falls - rise).filter(|&hold| hold > hit.frame.times(2.5)).unwrap_or_default();
    let candidates =
        EASES.iter().filter_map(|word| serde_json::from_value::<Ease>(json!(word)).ok()).flat_map(|ease| {
            [1.0, 1.1, 1.25, 1.45, 1.7].map(|stretch| Track {
                kind,
                rise: frames(rise),
                hold: frames(hold),
                duration: frames(length.times(stretch).max(rise + hold + Flicks::FRAME)),
                ease: ease.clone(),
                ..Track::default()
            })
        });
    let misfit = |track: &Track| {
        let miss = |&(at, level): &(Flicks, f32)| {
            track.level(at.share_of(track.duration.flicks())) - f64::from(level)
        };
        points.iter().chain([&(length, 0.05)]).map(|point| miss(point).powi(2)).sum::<f64>()
    };
    candidates.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or_default()
}

fn first_track(reading: Reading, hit: &Hit) -> Option<Track> {
    let peak = f64::from(swell(reading, hit).peak);
    Some(match reading {
        _ if peak == 0.0 => return None,
        Reading::Shake if hit.shake_frequency == 0.0 => {
            Track { amount: 4.0 * peak, ..shaped(TrackKind::Kick, reading, hit) }
        }
        Reading::Shake => Track {
            kind: TrackKind::Shake,
            amount: 10.0 * peak,
            duration: frames(hit.shake.length.times(1.1)),
            frequency: f64::from(hit.shake_frequency).round().clamp(1.0, 30.0),
            // Seen from the side, a blow is level.
            direction: if hit.shake_direction.is_some_and(|own| own.abs() < 40.0) {
                Bearing::Along
            } else {
                Bearing::Any
            },
            ..Track::default()
        },
        Reading::Zoom => Track { amount: peak, ..shaped(TrackKind::Zoom, reading, hit) },
        Reading::Flash => {
            let color = Some(hit.flash_color).filter(|color| color.0.iter().any(|&channel| channel < 225));
            Track { amount: peak, color, ..shaped(TrackKind::ScreenFlash, reading, hit) }
        }
        Reading::Freeze | Reading::Sound => return None,
    })
}

fn set(key: Key, value: impl Into<Value>) -> Edit {
    Edit { key, value: value.into() }
}

impl Guess {
    /// The move gets an effect of its own, if another uses the one that it has.
    fn hit_stop(&self, wanted: &Hit, name: &Name, tuning: &Tuning) -> Vec<Edit> {
        let (attack, key) = (&tuning.attacks[name], Family::Attack.key().join(name));
        if wanted.freeze.length == Flicks::ZERO {
            return vec![set(key.join("effect"), Value::Null)];
        }
        let old = attack.effect.as_ref().and_then(|effect| tuning.effects.get_key_value(effect));
        let is_shared = |effect: &Name| {
            let of_attacks = tuning.attacks.iter().filter(|own| own.0 != name).map(|own| &own.1.effect);
            let of_tracks =
                tuning.feedback.values().flat_map(|stack| &stack.tracks).map(|track| &track.effect);
            let of_cues = tuning.cue.iter().map(|cue| &cue.effect);
            of_attacks
                .chain(of_tracks)
                .chain(of_cues)
                .chain([&tuning.player.hurt_effect])
                .any(|own| own.as_ref() == Some(effect))
        };
        let own = old.map(|old| old.0.clone()).filter(|effect| !is_shared(effect));
        let effect = own.unwrap_or_else(|| free_name(tuning, Family::Effect, &format!("{name}_stop")));
        let layers = &tuning.time.layers;
        let layer = old
            .map(|old| &old.1.layer)
            .or(layers.keys().find(|own| own.as_str() == "action"))
            .or(layers.keys().next());
        // Pictures hardly tell a crawl from a stop.
        let (eased, scale) = (wanted.freeze.ease_out, old.map_or(CRAWL, |old| old.1.scale.get().min(CRAWL)));
        let unweighted = |length: Flicks| frames(length.times(attack.weight.max(0.05).recip()));
        let values = json!({
            "layer": layer,
            "scale": rounded(scale),
            "duration": unweighted((self.freeze + eased.times(0.75)).max(Flicks::FRAME)),
            "blend_out": unweighted(eased),
            "ease_out": "Linear",
            "blend_in": "0f",
            "clock": "real",
            "reach": "all",
            "enabled": true,
        });
        vec![
            set(Family::Effect.key().join(&effect), values),
            set(key.join("effect"), effect.as_str()),
            set(key.join("stop_max"), Value::Null),
        ]
    }

    fn edits(&self, wanted: &Hit, name: &Name, tuning: &Tuning) -> Vec<Edit> {
        let mut edits = self.hit_stop(wanted, name, tuning);
        edits.extend(["shake", "kick"].map(|word| set(Family::Attack.key().join(name).join(word), 0)));
        let stem = format!("{name}_match");
        let on_its_hit = || tuning.feedback.iter().filter(|(_, stack)| stack.on == self.trigger);
        let own = on_its_hit().map(|own| own.0.clone()).find(|own| own.as_str().starts_with(&stem));
        for (stack, values) in on_its_hit().filter(|stack| Some(stack.0) != own.as_ref()) {
            let rivals = values.tracks.iter().enumerate().filter(|(_, track)| MATCHED.contains(&track.kind));
            edits.extend(rivals.map(|(index, _)| {
                set(Family::Stack.key().join(stack).join("tracks").join(index).join("mute"), true)
            }));
        }
        let tracks: Vec<_> = self
            .tracks
            .iter()
            .map(|(_, track)| Track { amount: rounded(track.amount), ..track.clone() })
            .collect();
        if own.is_some() || !tracks.is_empty() {
            let stack = own.unwrap_or_else(|| free_name(tuning, Family::Stack, &stem));
            edits.push(set(
                Family::Stack.key().join(stack),
                json!(Stack { on: self.trigger.clone(), tracks, ..Stack::default() }),
            ));
        }
        edits
    }

    /// Corrects it by what ours measured. Gives how far off that was.
    fn correct(&mut self, wanted: &Hit, ours: &Hit) -> f64 {
        let mut error = 0.0;
        let short = wanted.freeze.length - ours.freeze.length;
        // Where little moves in our picture, its freeze is less sure than the duration that we set.
        let slack = Flicks::FRAME.times(1.5) + wanted.freeze.ease_out.times(0.5);
        let is_believed = ours.freeze.sureness > Sureness::Unsure && short.over(slack).abs() < 1.0;
        if is_believed && wanted.freeze.length > Flicks::ZERO && short.over(Flicks::FRAME).abs() > 0.5 {
            self.freeze += short;
            error += short.over(wanted.freeze.length).abs();
        }
        for (reading, track) in &mut self.tracks {
            let [wanted, ours] = [wanted, ours].map(|hit| f64::from(swell(*reading, hit).peak));
            let ratio = (wanted / ours.max(1e-6)).clamp(0.3, 3.0);
            if ratio.ln().abs() > NEAR {
                track.amount =
                    (track.amount * ratio).min(if *reading == Reading::Flash { 1.0 } else { 20.0 });
                error += ratio.ln().abs();
            }
        }
        error
    }
}

impl Sketcher {
    /// For the move that `drill` edits.
    pub fn match_hit(
        &mut self,
        wanted: &Hit,
        (drill, tuning, cast): (&Drill, &Arc<Tuning>, &Cast),
        progress: &Progress,
    ) -> Result<Matched, Failure> {
        let name = &drill.attack;
        let blow = alone(drill, tuning)?
            .own_blow()
            .filter(|blow| blow.name.as_ref() == Some(name))
            .map(|blow| blow.kind);
        let kind = blow
            .ok_or_else(|| Failure::Other(format!("{name} lands no blow here, so it has no hit to match")))?;
        let mut trigger = Trigger::any(kind);
        trigger.name = Some(name.clone());
        let weight = tuning.attacks[name].weight.max(0.05);
        let track = |reading| {
            first_track(reading, wanted).map(|own| (reading, Track { amount: own.amount / weight, ..own }))
        };
        let mut guess = Guess {
            trigger,
            freeze: wanted.freeze.length,
            tracks: Reading::ALL.into_iter().filter_map(track).collect(),
        };
        let mut tried = Vec::new();
        for round in 0..ROUNDS {
            progress.reach(round, ROUNDS)?;
            let edits = guess.edits(wanted, name, tuning);
            let hit = self.measure((drill, &tuning.edited(&edits)?.0.into(), cast), progress)?;
            let error = guess.correct(wanted, &hit);
            tried.push((error, Matched { edits, hit }));
            if error == 0.0 {
                break;
            }
        }
        Ok(tried.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a round").1)
    }
}
