//! One attack or a combo, played in an empty room: what the move editor loops.

use std::sync::{Arc, OnceLock};

use timewright_analysis::{FrameData, frame_data};
use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_sim::room::{Drill, FARTHEST, LEAD_IN, RoomMoment};
use timewright_sim::take::{History, Timeline};
use timewright_sim::time::{ActorId, Flicks};
use timewright_sim::tuning::{Attack, Clock, Tuning};
use timewright_sim::world::{Button, Event, Fight, Phase};

use super::performance::Performance;
use super::step::{Readings, Step, follow_the_victim, is_blow};

/// In tiles, the top of the player's raised blade.
const LOWEST_HEIGHT: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aids {
    pub onion_skins: bool,
    pub arc: bool,
    pub hitboxes: bool,
}

/// What is drawn of the whole move, beside its present pose.
#[derive(Clone)]
pub struct Study {
    pub performer: ActorId,
    /// The key poses.
    pub skins: Vec<(Phase, Fight)>,
    /// Each step of the attack, for the path of the blade.
    pub steps: Vec<(Phase, Fight)>,
}

#[derive(Clone)]
pub struct Practice {
    pub drill: Drill,
    pub timeline: Timeline,
    pub study: Study,
    /// The real time of the attack's first frame.
    pub began: Flicks,
    /// In tiles from the player: where the opponent starts, and how far the action goes.
    pub extent: f64,
    /// How high it goes.
    pub height: f64,
    /// The moves that were made. There is one, unless it is a combo.
    pub steps: Vec<Step>,
    /// The button at which a combo broke off, because it started nothing.
    pub idle_button: Option<Button>,
    /// From the first frame: when the last move has ended, and when all that it set off has.
    pub done: Flicks,
    pub length: Flicks,
    world_times: Readings,
    /// Of the move that is being edited. A variant may lack that.
    pub frame_data: Option<FrameData>,
    /// The designer's, and not the room's.
    pub tuning: Arc<Tuning>,
    all_frame_data: OnceLock<Vec<FrameData>>,
}

impl Practice {
    /// `None` if the tuning has no such attack.
    pub fn new(drill: &Drill, tuning: &Arc<Tuning>) -> Option<Self> {
        let opener = tuning.attacks.get(drill.opener(tuning))?;
        tuning
            .attacks
            .contains_key(&drill.attack)
            .then(|| Self::laid_out_for(opener, drill, tuning, Flicks::ZERO))
    }

    /// With the opponent where `opener` reaches it. Everything begins later by `wait`.
    pub(super) fn laid_out_for(opener: &Attack, drill: &Drill, tuning: &Arc<Tuning>, wait: Flicks) -> Self {
        let attack = tuning.attacks.get(&drill.attack);
        let Performance {
            timeline,
            began,
            mut steps,
            poses,
            world_times,
            idle_button,
            done,
            farthest,
            highest,
        } = Performance::of(drill, drill.room(opener, tuning), attack, wait);
        let opponent = timeline.history().last_world().expect_fight().enemies().first();
        let performer = opponent.filter(|_| drill.is_by_a_zombie()).map_or(ActorId::PLAYER, |enemy| enemy.id);
        let thrown = opponent.map_or(0.0, |_| drill.thrown(opener, tuning));
        let stature = drill
            .opponent(tuning)
            .map(|kind| &tuning.zombies.kinds[kind])
            .map_or(0.0, |kind| kind.radius * if kind.boss { 6.5 } else { 5.0 });
        let began = began.unwrap_or(wait + LEAD_IN);
        follow_the_victim(&mut steps, timeline.history(), began);
        Self {
            drill: drill.clone(),
            began,
            extent: (drill.distance(opener, tuning) + thrown).min(FARTHEST).max(farthest),
            height: (stature + opener.launch.max(highest)).clamp(LOWEST_HEIGHT, FARTHEST),
            steps,
            idle_button,
            done: (done - began).max(Flicks::ZERO),
            length: (timeline.history().end_time() - began).max(Flicks::ZERO),
            timeline,
            study: Study { performer, skins: key_poses(&poses), steps: poses },
            world_times,
            frame_data: FrameData::of(tuning, &drill.attack),
            tuning: tuning.clone(),
            all_frame_data: OnceLock::new(),
        }
    }

    /// Of every move. Each is played through, the first time that this is asked for.
    pub fn all_frame_data(&self) -> &[FrameData] {
        self.all_frame_data.get_or_init(|| frame_data(&self.tuning))
    }

    pub fn history(&self) -> &History {
        self.timeline.history()
    }

    /// `position` is from the first frame.
    pub fn moment_at(&self, position: Flicks) -> RoomMoment {
        let step = self.steps.iter().rposition(|step| step.began() <= position).unwrap_or_default();
        let own = self.steps.get(step);
        let hit = own.and_then(|own| own.hit).filter(|&hit| hit <= position);
        let later = (position - hit.or(own.map(Step::began)).unwrap_or_default()).max(Flicks::ZERO);
        RoomMoment { drill: self.drill.clone(), step, is_after_hit: hit.is_some(), later }
    }

    /// From the first frame. A move that is not made here has the end for its place.
    pub fn position_of(&self, moment: &RoomMoment) -> Flicks {
        let from = |step: &Step| step.hit.filter(|_| moment.is_after_hit).unwrap_or(step.began());
        self.steps.get(moment.step).map_or(self.length, |step| (from(step) + moment.later).min(self.length))
    }

    /// The first step that was meant to hit, and did not.
    pub fn missed(&self) -> Option<&Step> {
        let strikes =
            |step: &Step| step.attack.as_ref().is_some_and(|name| self.tuning.attacks[name].hits > 0);
        self.steps.iter().find(|step| strikes(step) && step.hit.is_none())
    }

    /// Whether every blow lands, and the victim can never act between them.
    pub fn is_a_true_combo(&self) -> bool {
        self.idle_button.is_none()
            && self.drill.opponent(&self.tuning).is_some()
            && self.missed().is_none()
            && self.steps.iter().any(|step| step.hit.is_some())
            && self.steps.iter().all(|step| step.gaps.is_empty())
    }

    /// An error if a combo broke off.
    pub fn check(&self) -> Result<(), Failure> {
        let Some(button) = self.idle_button else { return Ok(()) };
        let (word, place) = (button.word(), self.steps.len() + 1);
        let advice =
            if button.is_for_moves() { format!("set `player.{word}`, or link") } else { "link".into() };
        Err(Failure::Other(format!(
            "button {place} of the combo, `{word}`, starts no move: {advice} the move before it to an enabled attack"
        )))
    }

    /// In a few words: that it is true, or the first thing that keeps it from being so. `None` for a single move that is made.
    pub fn verdict(&self) -> Option<String> {
        let loose = self.steps.iter().find(|step| !step.gaps.is_empty());
        Some(match (self.idle_button, self.missed(), loose) {
            _ if self.drill.presses().is_empty() && self.frame_data.is_none() => {
                format!("there is no {}", self.drill.attack)
            }
            (None, ..) if self.steps.len() < 2 => return None,
            (Some(button), ..) => format!("{} starts no move there", button.word()),
            (_, Some(step), _) => format!("{} misses", step.name()),
            _ if self.drill.opponent(&self.tuning).is_none() => "a dummy never acts: choose a zombie".into(),
            (.., Some(step)) => format!("a gap of {} f before {}", words::frames(step.gap()), step.name()),
            _ if self.is_a_true_combo() => "a true combo".into(),
            _ => "nothing hits".into(),
        })
    }

    /// Real time from the attack's first frame until a track's clock reads this.
    pub fn when_read(&self, clock: Clock, reading: Flicks) -> Flicks {
        match clock {
            Clock::Real => reading - self.began,
            Clock::World => self.world_times.first_reaching(reading),
        }
    }

    /// The first of the move that is being edited, or else of any.
    pub fn own_blow(&self) -> Option<&Event> {
        let is_own = |event: &&Event| is_blow(event) && event.name.as_ref() == Some(&self.drill.attack);
        self.history().events().iter().find(is_own).or(self.first_blow())
    }

    /// The real time of the first frame that shows that blow. With none, the move's first frame.
    pub fn contact(&self) -> Flicks {
        let rate = self.timeline.tick_rate();
        let shown = |real: Flicks| {
            Some(rate.time_of(rate.tick_at(real)))
                .filter(|&time| time >= real)
                .unwrap_or(rate.time_of(rate.tick_at(real).next()))
        };
        self.own_blow().map_or(self.began, |blow| shown(blow.real))
    }

    pub fn first_blow(&self) -> Option<&Event> {
        self.history().events().iter().find(|event| is_blow(event))
    }
}

/// The furthest wind-up, the first and the last active pose, and one late in the recovery.
fn key_poses(steps: &[(Phase, Fight)]) -> Vec<(Phase, Fight)> {
    let at = |phase: Phase, share: f64| {
        let of_phase: Vec<_> = steps.iter().filter(|step| step.0 == phase).collect();
        of_phase.get((share * of_phase.len().saturating_sub(1) as f64) as usize).map(|&step| step.clone())
    };
    [at(Phase::Startup, 0.8), at(Phase::Active, 0.0), at(Phase::Active, 1.0), at(Phase::Recovery, 0.8)]
        .into_iter()
        .flatten()
        .collect()
}
