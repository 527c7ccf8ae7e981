//! What may have made a stretch of a take flash, and the edits that would calm each.

use std::ops::RangeInclusive;

use timewright_sim::feedback::{Feedback, Presenter, Readings, TrackKind, Trait};
use timewright_sim::take::History;
use timewright_sim::time::{Duration, Flicks};
use timewright_sim::tuning::{Edit, Family, Key, Name, Tuning, Value};
use timewright_sim::world::EventKind;

/// How long before a stretch a track that plays in it may have been started.
const EARLIER: Flicks = Flicks::from_millis(10_000);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Suspect {
    /// A stack's tracks of one kind, by their places.
    Tracks(Name, TrackKind, Vec<usize>),
    Lightning,
    CameraShake,
    /// A switch of `impact`, and what it is of.
    BuiltIn(&'static str, &'static str),
}

/// The likeliest first.
pub(super) fn suspects(history: &History, tuning: &Tuning, span: RangeInclusive<Flicks>) -> Vec<Suspect> {
    let events = history.events();
    let feedback = Feedback::new(tuning, events, Readings::new(Flicks::ZERO, Flicks::ZERO));
    let near = events.partition_point(|own| own.real < *span.start() - EARLIER)
        ..events.partition_point(|own| own.real <= *span.end());
    let mut all = Vec::new();
    for firing in near.clone().flat_map(|index| feedback.stacked(index)) {
        let is_seen =
            !matches!(firing.kind().presenter(), Presenter::Time | Presenter::Sound | Presenter::Gamepad);
        let ends = firing.event.real + firing.track.at.flicks() + firing.length;
        let Some((_, placed)) =
            firing.source.filter(|_| is_seen && !firing.is_silent && ends >= *span.start())
        else {
            continue;
        };
        let of_kind =
            tuning.feedback[placed.owner].tracks.iter().enumerate().filter(|own| own.1.kind == firing.kind());
        let suspect =
            Suspect::Tracks(placed.owner.clone(), firing.kind(), of_kind.map(|own| own.0).collect());
        if !all.contains(&suspect) {
            all.push(suspect);
        }
    }
    let has = |kinds: &[EventKind]| {
        events[near.clone()]
            .iter()
            .any(|own| kinds.contains(&own.kind) && own.real + Flicks::SECOND > *span.start())
    };
    if history.capture().is_none() {
        all.extend(has(&[EventKind::Strike]).then_some(Suspect::Lightning));
        let built_in = [
            Suspect::CameraShake,
            Suspect::BuiltIn("flash", "the victims' flash"),
            Suspect::BuiltIn("sparks", "the sparks and their light"),
            Suspect::BuiltIn("trail", "the blade's trail and the slam's ring"),
        ];
        let is_fighting = has(&[EventKind::Hit, EventKind::Hurt, EventKind::Swing, EventKind::FoeSwing]);
        all.extend(built_in.into_iter().filter(|_| is_fighting));
    }
    all.sort_by_key(|suspect| match suspect {
        Suspect::Tracks(_, kind, _) if kind.has(Trait::Flashes) => {
            u8::from(kind.presenter() != Presenter::Screen)
        }
        Suspect::Lightning => 1,
        Suspect::Tracks(..) | Suspect::CameraShake | Suspect::BuiltIn(..) => 2,
    });
    all
}

impl Suspect {
    pub fn key(&self) -> Key {
        match self {
            Self::Tracks(stack, _, places) => {
                let tracks = Family::Stack.key().join(stack).join("tracks");
                if let [only] = places[..] { tracks.join(only).join("amount") } else { tracks }
            }
            Self::Lightning => Key::of(&["lightning", "interval"]),
            Self::CameraShake => Key::of(&["impact", "camera_travel"]),
            Self::BuiltIn(key, _) => Key::of(&["impact", key]),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Tracks(stack, kind, _) => format!("the {} of {stack}", kind.word()),
            Self::Lightning => "the lightning".into(),
            Self::CameraShake => "the camera's shake".into(),
            Self::BuiltIn(_, what) => (*what).into(),
        }
    }

    pub fn has_degrees(&self) -> bool {
        !matches!(self, Self::BuiltIn(..))
    }

    /// The edits that leave that share of it.
    pub fn calmed(&self, share: f64, tuning: &Tuning) -> Vec<Edit> {
        let set = |key, value: Value| Edit { key, value };
        match self {
            Self::Tracks(stack, _, places) => {
                let amount = |&place: &usize| {
                    let key = Family::Stack.key().join(stack).join("tracks").join(place).join("amount");
                    set(
                        key,
                        ((1e3 * share * tuning.feedback[stack].tracks[place].amount).trunc() / 1e3).into(),
                    )
                };
                places.iter().map(amount).collect()
            }
            Self::Lightning if share > 0.0 => {
                let interval = tuning.lightning.interval.flicks().max(Flicks::FRAME).times(share.recip());
                vec![set(
                    self.key(),
                    serde_json::json!(Duration::seconds((100.0 * interval.seconds()).ceil() / 100.0)),
                )]
            }
            Self::Lightning => vec![set(Key::of(&["lightning", "enabled"]), false.into())],
            Self::CameraShake => {
                vec![set(self.key(), ((1e3 * share * tuning.impact.camera_travel).trunc() / 1e3).into())]
            }
            Self::BuiltIn(..) => vec![set(self.key(), false.into())],
        }
    }
}
