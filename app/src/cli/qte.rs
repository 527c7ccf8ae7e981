use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Map, Value};
use timewright_analysis::{Knob, Odds, Players, Trial};
use timewright_base::failure::Failure;
use timewright_base::words::percent;
use timewright_sim::time::Duration;
use timewright_sim::tuning::{Family, Setting};

use super::{Input, Output, play_until, replay, tick_at};

#[derive(clap::Args)]
pub struct Qte {
    /// A tuning, a take or a preset's name
    file: PathBuf,
    /// The QTE
    name: String,
    /// Change a value (repeatable)
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<Setting>,
    /// The players' reaction time [default: 231ms]
    #[arg(long, value_name = "T", value_parser = reaction)]
    reaction: Option<Duration>,
    /// Their presses a second
    #[arg(long, value_name = "N", default_value_t = Players::TYPICAL.rate, value_parser = |text: &str| number(text, 0.01, 100.0))]
    rate: f64,
    /// How much they differ, which is an assumption; 0 makes them all alike
    #[arg(long, value_name = "X", default_value_t = Players::TYPICAL.spread, value_parser = |text: &str| number(text, 0.0, 2.0))]
    spread: f64,
    /// Fit the players to a playtest in which this share passed, as in 0.6 or 60%
    #[arg(long, value_name = "P", value_parser = share)]
    observed: Option<f64>,
    /// Find the values at which this share passes
    #[arg(long, value_name = "P", value_parser = share)]
    target: Option<f64>,
    /// Keep this value as it is when finding them (repeatable)
    #[arg(long = "lock", value_name = "KEY", value_parser = clap::builder::PossibleValuesParser::new(Knob::WORDS))]
    locked: Vec<String>,
    /// Start it among the requests that run at this moment
    #[arg(long, value_name = "T", default_value = "0s")]
    at: Duration,
    #[command(flatten)]
    output: Output,
}

fn number(text: &str, min: f64, max: f64) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (min..=max).contains(number))
        .ok_or(format!("give a number from {min} to {max}"))
}

fn reaction(text: &str) -> Result<Duration, String> {
    const MOST_BARE_SECONDS: f64 = 10.0;
    match text.trim().parse::<f64>() {
        Ok(bare) if bare > MOST_BARE_SECONDS => {
            Err(format!("with no unit that is {bare} seconds: write {bare}ms for milliseconds"))
        }
        _ => text.parse(),
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text
        .strip_suffix('%')
        .map_or(number(text, 0.0, 1.0), |percent| Ok(number(percent, 0.0, 100.0)? / 100.0));
    share.map_err(|_| "give a share from 0 to 1, or a percentage such as 60%")
}

impl Qte {
    pub fn run(self) -> Result<(), Failure> {
        let mut timeline = Input { file: Some(self.file), settings: self.settings }.open()?.timeline;
        let tuning = timeline.values().last()?;
        let tick = tick_at(&timeline, self.at);
        let name = tuning.find(Family::Qte, &self.name)?;
        replay(&mut timeline, tick);
        play_until(&mut timeline, tick);
        let trial = Trial::new(&timeline.history().world_at(tick), name.clone(), tuning.qte[&name].clone());
        let mut players = Players::TYPICAL;
        players.rate = self.rate;
        players.spread = self.spread;
        players.reaction = self.reaction.map_or(players.reaction, |reaction| reaction.flicks().seconds());
        let players = self.observed.map_or(players, |observed| trial.fit(&players, observed));

        let unlocked: Vec<_> = Knob::ALL
            .iter()
            .copied()
            .filter(|knob| !self.locked.iter().any(|word| word == knob.word()))
            .collect();
        let unreachable = |target| {
            Failure::Other(format!("no setting of the unlocked values lets {} pass {name}", percent(target)))
        };
        let solved = self
            .target
            .map(|target| trial.solve(&players, target, &unlocked).ok_or_else(|| unreachable(target)))
            .transpose()?;
        let solution = |solved: &Trial| {
            let turned = Knob::of(trial.qte.kind).iter().filter(|knob| unlocked.contains(knob));
            turned
                .map(|knob| {
                    (Family::Qte.key().join(&name).join(knob.word()).to_string(), knob.value(&solved.qte))
                })
                .collect()
        };
        self.output.print(&Report {
            odds: trial.odds(&players),
            players,
            groups: Players::GROUPS
                .iter()
                .map(|&(group, skill)| (group.into(), trial.odds(&players.skilled(skill)).pass_rate.into()))
                .collect(),
            solution: solved.as_ref().map(solution),
            solution_pass_rate: solved.map(|solved| solved.odds(&players).pass_rate),
        })
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    odds: Odds,
    players: Players,
    groups: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution_pass_rate: Option<f64>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Players { reaction, rate, spread, .. } = self.players;
        writeln!(
            f,
            "{} pass, of players who react in {:.0} ms and press {rate:.1} times a second",
            percent(self.odds.pass_rate),
            1e3 * reaction
        )?;
        writeln!(
            f,
            "(with an assumed spread of {spread}). {}",
            timewright_base::words::failures(&self.odds)
        )?;
        self.groups.iter().try_for_each(|(group, rate)| {
            writeln!(f, "  {group:8}{:>5}", percent(rate.as_f64().unwrap_or_default()))
        })?;
        if let (Some(solution), Some(rate)) = (&self.solution, self.solution_pass_rate) {
            let settings: String = solution
                .iter()
                .map(|(key, value)| format!(" --set {key}={}", value.to_string().trim_matches('"')))
                .collect();
            if settings.is_empty() {
                writeln!(f, "The target is met as it is, with every value locked.")?;
            } else {
                writeln!(f, "{} pass with:{settings}", percent(rate))?;
            }
        }
        Ok(())
    }
}
