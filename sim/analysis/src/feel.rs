//! The feel of movement in numbers: of the first jump, start and stop in a stretch of a take.

use std::ops::Range;

use serde::Serialize;
use timewright_sim::take::History;
use timewright_sim::time::{Flicks, Tick, TickRate};
use timewright_sim::trace::{Capture, LengthUnit, Pose};
use timewright_sim::world::{Act, Stick};

use super::motions::{Motion, Movement};

/// The fight keeps no path this fine, so it is played again, and only for this long.
const LONGEST_IN_THE_ARENA: Flicks = Flicks::from_frames(20 * 60);

timewright_sim::keywords! {
    #[derive(Hash)]
    Measure {
        Height = "height",
        Rise = "rise",
        Fall = "fall",
        Length = "length",
        Delay = "delay",
        Speed = "speed",
        ToFullSpeed = "to_full_speed",
        ToStop = "to_stop",
        CameraLag = "camera_lag",
    }
}

impl Measure {
    pub fn title(self) -> &'static str {
        match self {
            Self::Height => "Jump height",
            Self::Rise => "Jump rise",
            Self::Fall => "Jump fall",
            Self::Length => "Jump length",
            Self::Delay => "Press to movement",
            Self::Speed => "Full speed",
            Self::ToFullSpeed => "Time to full speed",
            Self::ToStop => "Time to stop",
            Self::CameraLag => "Camera lag",
        }
    }

    /// Otherwise it is a length or a speed.
    pub fn is_a_time(self) -> bool {
        !matches!(self, Self::Height | Self::Length | Self::Speed)
    }

    pub fn of(self, motion: &Motion) -> Option<f64> {
        match (self, motion) {
            (_, Motion::Jump(jump) | Motion::AirJump(jump)) => match self {
                Self::Height => Some(jump.height),
                Self::Rise => Some(jump.rise),
                Self::Fall => jump.fall,
                Self::Length => jump.length,
                Self::Delay => jump.delay,
                _ => None,
            },
            (Self::Delay, Motion::Start { delay, .. }) => *delay,
            (Self::Speed, Motion::Start { speed, .. }) => Some(*speed),
            (Self::ToFullSpeed, Motion::Start { time, .. }) | (Self::ToStop, Motion::Stop { time, .. }) => {
                Some(*time)
            }
            (Self::CameraLag, Motion::Start { camera_lag, .. }) => *camera_lag,
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Feel {
    pub unit: LengthUnit,
    /// Those that begin in the stretch.
    pub motions: Vec<Motion>,
}

impl Feel {
    /// Of the first motion that is of its kind. So two variants are never compared by different jumps.
    pub fn measure(&self, measure: Measure) -> Option<f64> {
        let is_its_kind = |motion: &&Motion| match measure {
            Measure::Height | Measure::Rise | Measure::Fall | Measure::Length => {
                matches!(motion, Motion::Jump(_))
            }
            Measure::Speed | Measure::ToFullSpeed | Measure::CameraLag => {
                matches!(motion, Motion::Start { .. })
            }
            Measure::Delay | Measure::ToStop => measure.of(motion).is_some(),
        };
        measure.of(self.motions.iter().find(is_its_kind)?)
    }

    pub fn of_game(capture: &Capture, rate: TickRate, span: Range<Flicks>) -> Self {
        let edges = |goes_down: bool| {
            let mut all: Vec<_> =
                capture.inputs().values().flat_map(|input| input.edges(goes_down)).collect();
            all.sort();
            // An input shows on the first tick at or after its frame.
            all.into_iter().map(|tick| rate.time_of(tick)).collect()
        };
        let paths = capture.paths();
        Self::within(
            &Movement { poses: &paths.poses, unit: paths.unit, presses: edges(true), releases: edges(false) },
            span,
        )
    }

    /// `None` for a game that has not played these values.
    pub fn of(history: &History, ticks: Range<Tick>) -> Option<Self> {
        let rate = history.tick_rate();
        let span = rate.time_of(ticks.start)..rate.time_of(ticks.end);
        match history.capture() {
            Some(capture) => {
                (capture.is_own_pass() != Some(false)).then(|| Self::of_game(capture, rate, span))
            }
            None => Some(Self::of_arena(history, span)),
        }
    }

    fn of_arena(history: &History, span: Range<Flicks>) -> Self {
        let rate = history.tick_rate();
        let [first, last] =
            [span.start, span.end.min(span.start + LONGEST_IN_THE_ARENA)].map(|time| rate.tick_at(time));
        let mut world = history.world_at(first.previous());
        let mut poses = Vec::new();
        while let Some(fight) = world.fight().filter(|_| world.tick() < last.min(history.end())) {
            let (player, clock) = (fight.player(), fight.player().stamp.clock());
            let pose = Pose {
                real: world.real_time(),
                // The player moves in whole game steps.
                clock: clock.rounded_down_to(timewright_sim::world::GAME_STEP),
                at: player.position.as_vec3().into(),
                camera: Some(fight.camera_focus().as_vec3().into()),
                grounded: Some(player.flight.is_none()),
                is_new: false,
            };
            poses.push(pose);
            let next = world.tick().next();
            history.step_to(&mut world, next);
        }
        let (mut presses, mut releases) = (Vec::new(), Vec::new());
        let mut was_pushed = history.stick_at(first.previous()) != Stick::default();
        for (tick, act) in history.acts_from(first).take_while(|(tick, _)| *tick <= last) {
            if let Act::Move(stick) = act
                && std::mem::replace(&mut was_pushed, *stick != Stick::default()) != was_pushed
            {
                if was_pushed { &mut presses } else { &mut releases }.push(rate.time_of(tick));
            }
        }
        Self::within(&Movement { poses: &poses, unit: LengthUnit::Tile, presses, releases }, span)
    }

    fn within(movement: &Movement<'_>, span: Range<Flicks>) -> Self {
        let seconds = span.start.seconds()..=span.end.seconds();
        let mut motions = movement.motions();
        motions.retain(|motion| seconds.contains(&motion.real()));
        Self { unit: movement.unit, motions }
    }
}
