//! Where a replay under the same values first leaves its recording, and why that may be.

use std::fmt;

use glam::Vec3;
use timewright_base::words;
use timewright_sim::take::Pass;
use timewright_sim::time::Flicks;
use timewright_sim::trace::{NodePath, Paths};
use timewright_sim::tuning::Name;

/// A recording that was stopped from outside may lack its last frames.
const RAGGED_END: Flicks = Flicks::from_frames(6);
/// Of the smallest distance that shows.
const TOLERANCE: f32 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub struct Parting {
    pub real: Flicks,
    /// The node or the event that differs.
    pub subject: String,
    what: String,
    cause: String,
}

impl fmt::Display for Parting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "At {:.2} s {}. {}", self.real.seconds(), self.what, self.cause)
    }
}

type Difference = (Flicks, String, String);

impl Parting {
    /// `None` if they are alike. `until` is where the replay was told to stop, if it was.
    pub fn between(recorded: &Pass, replayed: &Pass, until: Option<Flicks>) -> Option<Self> {
        let end = recorded.length().min(replayed.length()) - RAGGED_END;
        let paths = [recorded, replayed].map(|pass| pass.capture().paths());
        let wanted = until.map_or(recorded.length(), |until| until.min(recorded.length()));
        let is_short = replayed.length() + RAGGED_END < wanted;
        let ended = is_short
            .then(|| (replayed.length(), String::new(), "the game ends, where the recording goes on".into()));
        let found = [player(paths), event([recorded, replayed])].into_iter().flatten().chain(nodes(paths));
        let (real, subject, what) =
            found.filter(|found| found.0 <= end).chain(ended).min_by_key(|found| found.0)?;
        Some(Self { real, subject, what, cause: cause(recorded, replayed) })
    }
}

fn cause(recorded: &Pass, replayed: &Pass) -> String {
    let [then, now] = [recorded, replayed].map(|pass| pass.capture().about());
    if then.build != now.build {
        "The game's scripts or scenes have changed since the recording.".into()
    } else if now.hazards.is_empty() {
        "It may depend on a save, a file or a device, or on when a sound ends.".into()
    } else {
        format!("The likely cause: {}.", words::at_most(3, now.hazards.clone()).join("; "))
    }
}

fn away(name: &Name, paths: &Paths, [a, b]: [[f32; 3]; 2], real: Flicks) -> Option<Difference> {
    let distance = Vec3::from(a).distance(b.into());
    let what = || format!("{name} is {} from where it was", words::length(distance.into(), paths.unit));
    (distance > TOLERANCE * paths.unit.smallest()).then(|| (real, name.to_string(), what()))
}

fn player([recorded, replayed]: [&Paths; 2]) -> Option<Difference> {
    let name =
        recorded.player.as_ref().filter(|name| replayed.player.as_ref().is_none_or(|own| own == *name))?;
    recorded.poses.iter().enumerate().find_map(|(nth, was)| match replayed.poses.get(nth) {
        Some(is) if is.real == was.real => away(name, recorded, [was.at, is.at], was.real),
        is => Some((
            is.map_or(was.real, |is| is.real.min(was.real)),
            name.to_string(),
            format!("{name} is paused or gone in only one of them"),
        )),
    })
}

fn event(passes: [&Pass; 2]) -> Option<Difference> {
    let [recorded, replayed] = passes.map(|pass| Vec::from_iter(pass.events()));
    let nth = (0..recorded.len().max(replayed.len())).find(|&nth| recorded.get(nth) != replayed.get(nth))?;
    let sides = [(recorded.get(nth), "does not happen"), (replayed.get(nth), "happens, which it did not")];
    let ((real, kind, name), how) =
        sides.into_iter().filter_map(|(event, how)| Some((event?, how))).min_by_key(|own| own.0.0)?;
    let subject = name.map_or(kind.to_string(), |name| format!("{kind} {name}"));
    Some((*real, subject.clone(), format!("“{subject}” {how}")))
}

/// `None` before the node is there.
pub(crate) fn place_at(path: &NodePath, time: Flicks) -> Option<[f32; 3]> {
    path[..path.partition_point(|(own, _)| *own <= time)].last().map(|(_, place)| *place)
}

fn nodes([recorded, replayed]: [&Paths; 2]) -> impl Iterator<Item = Difference> {
    recorded.nodes.iter().filter_map(move |(name, was)| {
        let Some(is) = replayed.nodes.get(name) else {
            return Some((was.first()?.0, name.to_string(), format!("{name} does not appear")));
        };
        let differs = |&(time, _): &(Flicks, _)| {
            away(name, recorded, [place_at(was, time)?, place_at(is, time)?], time)
        };
        [was, is].into_iter().filter_map(|path| path.iter().find_map(differs)).min_by_key(|found| found.0)
    })
}
