use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_files as files;
use timewright_playback::Moment;
use timewright_present::stage;
use timewright_sim::feedback::{Feedback, Firing, TrackKind};
use timewright_sim::time::{Duration, Flicks, Subject, Tick};
use timewright_sim::tuning::Name;
use timewright_sim::world::{Enemy, Event, EventKind, Fight, Obstacle, World};

use super::{Input, Output, play_until, replay, tick_at};

const DEFAULT_SECONDS: f64 = 10.0;

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How far to simulate [default: a take's end, else the latest --at, else 10s]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    until: Option<Duration>,
    /// Then seek here and print the state (repeatable), as in 1.5s, 150ms or 9f
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    at: Vec<Duration>,
    /// Save the take
    #[arg(long, value_name = "X.take")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn refuse_tunings_name(path: &Path) -> Result<(), Failure> {
    if files::has_extension(path, "toml") {
        let better = path.with_extension("take");
        return Err(Failure::Other(format!(
            "--save writes a take, not a tuning: name it {}",
            better.display()
        )));
    }
    Ok(())
}

impl Run {
    pub fn run(self) -> Result<(), Failure> {
        self.save.iter().try_for_each(|path| refuse_tunings_name(path))?;
        let mut opened = self.input.open()?;
        let timeline = &mut opened.timeline;
        replay(timeline, Tick(u32::MAX));
        let seeks: Vec<_> = self.at.iter().map(|&time| tick_at(timeline, time)).collect();
        let until = match self.until {
            Some(until) => tick_at(timeline, until),
            None if opened.origin.is_take || !seeks.is_empty() => timeline.history().end(),
            None => timeline.tick_rate().tick_at(Flicks::from_seconds(DEFAULT_SECONDS)),
        };
        let until = seeks.iter().copied().fold(until, Tick::max);
        play_until(timeline, until);
        if let Some(path) = &self.save {
            let (mut take, known) = (opened.to_take(), opened.origin.version);
            take.review.is_derived |= take.review.lineage.is_some() && files::Version::on_disk(path) != known;
            super::warn_of(files::save_take(path, &take, known)?.kept);
        }
        let history = opened.timeline.history();
        if let Some(message) = words::limit_met(history.events()) {
            eprintln!("warning: {message}");
        }
        let end = history.world_at(until);
        let sample =
            |world: &World| Sample::new(&Moment { cast: &opened.cast, ..Moment::still(world, history) });
        self.output.print(&Report {
            samples: seeks.iter().map(|&tick| sample(&history.world_at(tick))).collect(),
            events: history
                .events()
                .iter()
                .take_while(|event| event.real <= end.real_time())
                .map(Into::into)
                .collect(),
            end: sample(&end),
        })
    }
}

#[derive(Serialize)]
struct Report {
    samples: Vec<Sample>,
    events: Vec<EventLine>,
    end: Sample,
}

#[derive(Serialize)]
struct Sample {
    real: f64,
    world: f64,
    scale: f64,
    checksum: String,
    player: PlayerSample,
    enemies: Vec<EnemySample>,
    props: Vec<PropSample>,
    tracks: Vec<TrackSample>,
}

#[derive(Serialize)]
struct TrackSample {
    /// Null for a built-in track.
    feedback: Option<Name>,
    kind: TrackKind,
    value: f64,
}

#[derive(Serialize)]
struct PropSample {
    name: String,
    position: [f64; 3],
    color: String,
    visible: bool,
}

#[derive(Serialize)]
struct EnemySample {
    id: u32,
    name: Option<Name>,
    position: [f64; 3],
    health: f64,
    clock: f64,
}

#[derive(Serialize)]
struct PlayerSample {
    position: [f64; 3],
    health: f64,
    /// The player's own clock, and its speed.
    clock: f64,
    scale: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pose: Option<PoseSample>,
}

#[derive(Serialize)]
struct PoseSample {
    clip: String,
    time: f64,
}

impl Sample {
    fn new(moment: &Moment<'_>) -> Self {
        let (stepped, events) = (moment.now, moment.history.events());
        let track = |firing: &Firing<'_>| TrackSample {
            feedback: firing.source.map(|(stack, _)| stack.clone()),
            kind: firing.kind(),
            value: firing.value(),
        };
        let between_steps = stepped.between_steps();
        let world = between_steps.as_ref().unwrap_or(stepped);
        let (player, fight) = (world.player_status(), world.fight());
        let enemy = |enemy: &Enemy| EnemySample {
            id: enemy.id.number(),
            name: enemy.name(world.tuning()).cloned(),
            position: [enemy.position.x, 0.0, enemy.position.y],
            health: enemy.health,
            clock: enemy.clock.seconds(),
        };
        Self {
            real: world.real_time().seconds(),
            world: world.world_time().seconds(),
            scale: world.scale(Subject::World).get(),
            checksum: stepped.checksum().to_string(),
            tracks: Feedback::at(stepped, events).playing().iter().map(track).collect(),
            enemies: fight.into_iter().flat_map(Fight::enemies).map(enemy).collect(),
            props: fight
                .into_iter()
                .flat_map(|fight| fight.props_at(world.world_time()))
                .map(|prop| PropSample {
                    name: words::prop_name(&prop),
                    position: prop.position.into(),
                    color: prop.color.to_string(),
                    visible: prop.visible,
                })
                .collect(),
            player: PlayerSample {
                position: player.place.into(),
                health: player.health,
                clock: world.player_clock().seconds(),
                scale: world.scale(world.player_subject()).get(),
                pose: moment
                    .fight()
                    .zip(fight)
                    .and_then(|(moment, fight)| stage::player_pose(&moment.at(fight)))
                    .map(|(clip, time)| PoseSample { clip, time: time.seconds() }),
            },
        }
    }
}

#[derive(Serialize)]
pub(super) struct EventLine {
    real: f64,
    world: f64,
    kind: String,
    name: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    damage: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Obstacle>,
}

impl From<&Event> for EventLine {
    fn from(event: &Event) -> Self {
        Self {
            real: event.real.seconds(),
            world: event.world.seconds(),
            kind: event.word().into(),
            name: event.name.clone(),
            target: event.target.map(|target| target.number()),
            damage: matches!(event.kind, EventKind::Hit | EventKind::Hurt | EventKind::WallHit)
                .then_some(event.amount),
            cause: event.obstacle,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.events.is_empty() {
            writeln!(f, "   real s   world s  event")?;
            for EventLine { real, world, kind, name, target, cause, .. } in &self.events {
                let line = format!(
                    "{real:9.3} {world:9.3}  {:<13} {}",
                    kind,
                    name.as_ref().map_or("", Name::as_str)
                );
                let cause = cause.map(|cause| format!(": {}", cause.word())).unwrap_or_default();
                writeln!(
                    f,
                    "{}{}{cause}",
                    line.trim_end(),
                    target.map(|target| format!(" #{target}")).unwrap_or_default()
                )?;
            }
            writeln!(f)?;
        }
        writeln!(f, "   real s   world s    scale  health  checksum          player")?;
        let samples = if self.samples.is_empty() { std::slice::from_ref(&self.end) } else { &self.samples };
        samples.iter().try_for_each(|Sample { real, world, scale, checksum, player, .. }| {
            let [x, y, z] = player.position;
            writeln!(
                f,
                "{real:9.3} {world:9.3} {scale:8.3} {:7.0}  {checksum}  {x:.2}, {y:.2}, {z:.2}",
                player.health
            )
        })
    }
}
