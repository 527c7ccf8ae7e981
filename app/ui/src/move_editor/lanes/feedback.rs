//! The lanes of what the move sets off: its hit-stop and its tracks.

use timewright_base::palette;
use timewright_sim::feedback::{Feedback, Firing, TrackKeys, TrackKind, Trait};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Effect, Family, Key, Name, Track};
use timewright_sim::world::EventKind;

use super::dial::{Dial, dial};
use super::{Bar, Lane, Layout, Look, Selection, lane};
use crate::inspector::track_key;
use crate::track_kinds;

const CURVE_POINTS: u8 = 48;

fn curve(level: impl Fn(f64) -> f64) -> Look {
    Look::Curve(
        (0..=CURVE_POINTS).map(|step| level(f64::from(step) / f64::from(CURVE_POINTS)) as f32).collect(),
    )
}

impl Layout<'_> {
    /// When the blow lands, or would.
    fn contact(&self) -> Flicks {
        self.step.hit.unwrap_or(self.step.when_aged(self.attack.startup.flicks()))
    }

    /// Its depth is drawn, and its blend out is the corner at its top.
    fn effect_bar(&self, name: &Name, effect: &Effect, from: Flicks, stretch: f64) -> Bar {
        let key = Family::Effect.key().join(name);
        let length = effect.duration.flicks().unwrap_or(Flicks::SECOND);
        let deepest = (1.0 - effect.scale.get()).abs().max(1e-6);
        let to = from + length.times(stretch);
        let gearing = stretch.max(0.05).recip();
        let blend_out = Dial { gearing: -gearing, ..dial(&key, "blend_out", effect.blend_out) };
        Bar {
            from,
            to,
            color: palette::layer_named(self.tuning, &effect.layer),
            look: curve(|u| (1.0 - effect.value_at(length.times(u)).get()).abs() / deepest),
            end: effect
                .duration
                .flicks()
                .map(|value| Dial { gearing, ..Dial::new(key.join("duration"), value) }),
            knobs: vec![(to - effect.fitted_blends().1.times(stretch), blend_out)],
            ..Bar::default()
        }
    }

    pub(super) fn hit_stop(&self) -> Option<Lane> {
        let (name, effect) = self.tuning.effects.get_key_value(self.attack.effect.as_ref()?)?;
        let stopped =
            self.practice.history().lanes().iter().flat_map(|lane| lane.rows()).flatten().find(|bar| {
                bar.name == *name && bar.start >= self.practice.began + self.step.began() - Flicks::FRAME
            });
        let measured = stopped.and_then(|bar| {
            Some(
                (bar.end? - bar.start)
                    .over(effect.duration.flicks().filter(|&length| length > Flicks::ZERO)?),
            )
        });
        let bar = self.effect_bar(
            name,
            effect,
            self.contact(),
            measured.filter(|&stretch| stretch > 0.0).unwrap_or(self.attack.weight),
        );
        Some(Lane { is_dim: stopped.is_none(), ..lane("hit-stop", Selection::HitStop, bar.color, vec![bar]) })
    }

    /// `key` is `None` for a built-in track.
    fn track_bar(&mut self, track: &Track, key: Option<&Key>, (from, to): (Flicks, Flicks)) -> Bar {
        let own = |word, value| key.map(|key| dial(key, word, value));
        let color = track_kinds::color(track.kind);
        let body = own("at", track.at);
        let effect = track.effect.as_ref().and_then(|name| self.tuning.effects.get_key_value(name));
        let sound = track.sound.as_ref().and_then(|name| self.tuning.sounds.get(name));
        match (track.kind, effect, sound) {
            (TrackKind::Time, Some((name, effect)), _) => {
                let stretch = effect
                    .duration
                    .flicks()
                    .filter(|&length| length > Flicks::ZERO)
                    .map_or(1.0, |length| (to - from).over(length));
                Bar { body, ..self.effect_bar(name, effect, from, stretch) }
            }
            (TrackKind::Sound, _, Some(sound)) => {
                let waveform = self.waveforms.of(sound, self.studio.document.timeline().values());
                let start = waveform.start_of(sound);
                let to = from + (waveform.length - start).times((sound.pitch * track.pitch).recip());
                Bar {
                    from,
                    to,
                    color,
                    look: Look::Wave(waveform.peaks(start, waveform.length)),
                    body,
                    ..Bar::default()
                }
            }
            _ if !track.kind.has(Trait::Envelope) => {
                Bar { from, to, color, body, end: own("duration", track.duration), ..Bar::default() }
            }
            _ => {
                let (risen, falls) = track.plateau();
                // The hold comes last, so that it is the one on top where the two meet.
                let corners = [(risen, own("rise", track.rise)), (falls, own("hold", track.hold))];
                let knobs =
                    corners.into_iter().filter_map(|(u, dial)| Some((from + (to - from).times(u), dial?)));
                let knobs = knobs.filter(|_| track.envelope.is_none()).collect();
                Bar {
                    from,
                    to,
                    color,
                    look: curve(|u| track.level(u)),
                    body,
                    end: own("duration", track.duration),
                    knobs,
                    ..Bar::default()
                }
            }
        }
    }

    fn fired(&mut self, firing: &Firing<'_>) -> Option<Lane> {
        let clock = firing.track.clock;
        let began = firing.event.real - self.practice.began;
        // In a freeze, the world clock read the same before the event.
        let [from, to] = [firing.start(), firing.start() + firing.length]
            .map(|reading| self.practice.when_read(clock, reading).max(began));
        let to = if firing.kind() == TrackKind::Time { from + firing.length } else { to };
        let (selection, bar) = match firing.source {
            Some((stack, placed)) => {
                let bar =
                    self.track_bar(&firing.track, Some(&track_key(placed.owner, placed.index)), (from, to));
                (
                    Selection::Track {
                        stack: stack.clone(),
                        owner: placed.owner.clone(),
                        index: placed.index,
                    },
                    bar,
                )
            }
            None if firing.event.name.as_ref() == Some(self.name) => {
                let duration = TrackKeys::of(firing.kind(), firing.event.kind, self.name).duration;
                let end = duration.map(|key| Dial::new(key, firing.track.duration.flicks()));
                (
                    Selection::BuiltIn(firing.kind(), firing.event.kind),
                    Bar { end, ..self.track_bar(&firing.track, None, (from, to)) },
                )
            }
            // A built-in track's values are each move's own, so only the edited one's can be dragged.
            None if self
                .practice
                .steps
                .iter()
                .any(|step| step.attack.is_some() && step.attack == firing.event.name) =>
            {
                (
                    Selection::BuiltIn(firing.kind(), firing.event.kind),
                    self.track_bar(&firing.track, None, (from, to)),
                )
            }
            None => return None,
        };
        Some(Lane {
            is_dim: firing.is_silent,
            ..self.track_lane(&firing.track, selection, firing.event.kind, bar)
        })
    }

    fn track_lane(&self, track: &Track, selection: Selection, on: EventKind, bar: Bar) -> Lane {
        let named = match track.kind {
            TrackKind::Time => track.effect.as_ref(),
            TrackKind::Sound => track.sound.as_ref(),
            _ => None,
        };
        let title = named.map_or_else(|| track.kind.title().to_lowercase(), ToString::to_string);
        let on = match on {
            EventKind::Attack | EventKind::FoeAttack => "wind-up",
            EventKind::FoeSwing => "swing",
            EventKind::WaveCleared => "last kill",
            kind => kind.word(),
        };
        let note = if track.solo {
            "solo"
        } else if track.mute {
            "muted"
        } else {
            on
        };
        Lane { note: note.replace('_', " "), ..lane(&title, selection, bar.color, vec![bar]) }
    }

    /// Those that the loop starts, and then those of this move that it does not.
    pub(super) fn tracks(&mut self) -> Vec<Lane> {
        let history = self.practice.history();
        let feedback = Feedback::at(history.last_world(), history.events());
        let mut lanes: Vec<Lane> = Vec::new();
        let first =
            history.events().partition_point(|event| event.real < self.practice.began - Flicks::FRAME);
        for firing in (first..history.events().len()).flat_map(|index| feedback.started_by(index)) {
            let Some(mut lane) = self.fired(&firing) else { continue };
            match lanes.iter_mut().find(|earlier| earlier.selection == lane.selection) {
                Some(earlier) if earlier.bars.iter().all(|bar| bar.end.is_none() && bar.body.is_none()) => {
                    earlier.bars.append(&mut lane.bars)
                }
                Some(earlier) => earlier.bars.extend(lane.bars.drain(..).map(|bar| Bar {
                    body: None,
                    end: None,
                    knobs: Vec::new(),
                    ..bar
                })),
                None => lanes.push(lane),
            }
        }
        let tuning = self.tuning;
        for (stack, values) in
            tuning.feedback.iter().filter(|(_, stack)| stack.on.name.as_ref() == Some(self.name))
        {
            for placed in tuning.tracks_of(stack) {
                let selection = Selection::Track {
                    stack: stack.clone(),
                    owner: placed.owner.clone(),
                    index: placed.index,
                };
                if lanes.iter().all(|lane| lane.selection.as_ref() != Some(&selection)) {
                    let effect = placed
                        .track
                        .effect
                        .as_ref()
                        .and_then(|name| tuning.effects.get(name)?.duration.flicks());
                    let from = self.contact() + placed.track.at.flicks();
                    let to = from + effect.unwrap_or(placed.track.duration.flicks());
                    let bar = self.track_bar(
                        placed.track,
                        Some(&track_key(placed.owner, placed.index)),
                        (from, to),
                    );
                    lanes.push(Lane {
                        is_dim: true,
                        note: "not here".into(),
                        ..self.track_lane(placed.track, selection, values.on.kind, bar)
                    });
                }
            }
        }
        lanes
    }
}
