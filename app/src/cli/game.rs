use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use timewright_analysis::{Feel, Measure, Motion, findings};
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_base::words;
use timewright_files::{self as files, Opened};
use timewright_game::write_back::Proposal;
use timewright_game::{GameFolder, Goal, Parting, Plan, Press, Project, advice_on_constants, find_godot};
use timewright_sim::take::{Pass, Timeline};
use timewright_sim::time::{Duration, Flicks, Tick};
use timewright_sim::trace::{Capture, LengthUnit, ValueKind};
use timewright_sim::tuning::{Edit, Key, Name, Setting, Tuning, Value};
use timewright_studio::Studio;

use super::unattended::Saver;
use super::{Output, warn_of};

/// How long a headless recording goes on after its last press.
const RUN_OUT: Flicks = Flicks::from_frames(120);

#[derive(clap::Args)]
pub struct Game {
    /// The Godot project's folder, or its project.godot
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A tuning, or a take of this game, whose inputs it replays
    file: Option<PathBuf>,
    /// The Godot 4 that runs it [default: the one that GODOT names, or that is on the path]
    #[arg(long, value_name = "PROGRAM")]
    godot: Option<PathBuf>,
    /// No windows: at 60 frames a second, as fast as it can
    #[arg(long)]
    headless: bool,
    /// Hold one of the game's input actions, as in jump=0.5s..0.6s (repeatable)
    #[arg(long, value_name = "ACTION=FROM..TO")]
    press: Vec<Press>,
    /// End the run here [default: a take's end; with --headless, 2s after the last press]
    #[arg(long, value_name = "T")]
    until: Option<Duration>,
    /// Change a value, by the key that this command prints (repeatable)
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<Setting>,
    /// The node that is the player [default: a guess]
    #[arg(long, value_name = "NODE")]
    player: Option<String>,
    /// Find the value that gives this, as in height=100 or rise=20f, and set it
    #[arg(long, value_name = "MEASURE=NUMBER")]
    find: Option<Goal>,
    /// Save the take
    #[arg(long, value_name = "X.take")]
    save: Option<PathBuf>,
    /// Write the changed values into the game's files
    #[arg(long)]
    write: bool,
    /// Play it at each of these rates too, and report the nodes that differ
    #[arg(long, value_name = "30,60,144", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=1000))]
    fps: Vec<u32>,
    #[command(flatten)]
    output: Output,
}

/// A vector is set axis by axis.
fn axis_by_axis(Setting(edit): &Setting) -> Vec<Edit> {
    match edit.value.as_array().filter(|axes| edit.key.is_a_games_value() && axes.len() <= 4) {
        Some(axes) => {
            let key = |axis| edit.key.sibling(&format!("{}.{axis}", edit.key.parts()[1]));
            "xyzw"
                .chars()
                .zip(axes)
                .map(|(axis, value)| Edit { key: key(axis), value: value.clone() })
                .collect()
        }
        None => vec![edit.clone()],
    }
}

pub(super) fn open_window(opened: Opened, folder: GameFolder, godot: Option<PathBuf>) -> Result<(), Failure> {
    let mut studio = Studio::new(opened);
    studio.read_preferences();
    studio.open_project(folder, godot)?;
    crate::window::open(studio)
}

pub(super) fn open_project(folder: GameFolder, godot: Option<PathBuf>) -> Result<Project, Failure> {
    let chosen = || {
        let mut studio = Studio::new(Opened::defaults());
        studio.read_preferences();
        studio.preferences().godot.clone()
    };
    let godot = godot.or_else(find_godot).or_else(chosen);
    let godot = godot.ok_or_else(|| Failure::other("Godot 4 was not found: give its path with --godot"))?;
    Project::open(folder, &godot, &Progress::start())
}

impl Game {
    pub fn run(self) -> Result<(), Failure> {
        let folder = GameFolder::at(&self.folder)?;
        let edits: Vec<_> = self.settings.iter().flat_map(axis_by_axis).collect();
        let opened = self.file.as_deref().map_or_else(|| folder.tuning(), Opened::named)?;
        self.check(&opened, &folder)?;
        let opened = if self.write { opened.playing(None)? } else { opened }.with(&edits)?;
        let has_an_end = self.headless || self.until.is_some() || self.output.json || self.save.is_some();
        if !(has_an_end
            || self.write
            || self.find.is_some()
            || self.player.is_some()
            || !self.press.is_empty()
            || !self.fps.is_empty())
        {
            return open_window(opened, folder, self.godot);
        }
        warn_of(&opened.remark);
        let mut project = open_project(folder, self.godot.clone())?;
        if !(project.can_draw || self.headless) {
            return Err(Failure::other("there is no display to show the game on: add --headless"));
        }
        project.can_draw &= !self.headless;
        self.play(&project, opened, &edits)
    }

    fn check(&self, opened: &Opened, folder: &GameFolder) -> Result<(), Failure> {
        self.save.as_deref().map_or(Ok(()), Saver::check)?;
        let recorded = opened.timeline.passes().map(|passes| passes.recording.capture().game());
        let title = &opened.origin.title;
        Err(Failure::Other(match recorded {
            _ if self.fps.len() == 1 => "--fps compares rates, so give two or more".into(),
            None if opened.origin.is_take => {
                format!("{title} has no inputs that a game can replay: record one with this command")
            }
            Some(game) if game != folder.name => {
                format!("{title} is a take of {game}, and this is {}", folder.name)
            }
            Some(_) if !self.press.is_empty() => {
                format!("{title} has its own inputs, so --press cannot be used with it")
            }
            _ => return Ok(()),
        }))
    }

    fn play(&self, project: &Project, mut opened: Opened, edits: &[Edit]) -> Result<(), Failure> {
        let mut report = Report::default();
        let mut pass = match opened.origin.is_take {
            true => self.replay(project, &mut opened.timeline, &mut report)?,
            false => self.record(project, &mut opened)?,
        };
        refuse_unknown(edits, pass.capture(), self.player.as_deref())?;
        if let Some(goal) = self.find {
            let span = (Default::default(), Flicks::ZERO..pass.length());
            let last_set = edits.last().map(|edit| &edit.key);
            let found = project.find(&opened.timeline, span, (goal, last_set), &Progress::start())?;
            eprintln!("{found}");
            opened = opened.with(&[found.edit])?;
            report = Report::default();
            pass = self.replay(project, &mut opened.timeline, &mut report)?;
        }
        opened.timeline.catch_up(Tick(u32::MAX));
        let tuning = opened.timeline.values().last()?;
        if let Some(passes) = opened.timeline.passes().filter(|_| !self.fps.is_empty()) {
            let plan = self.cut(Plan::replay(passes, opened.timeline.values()));
            let gaps = project.compare_rates(&plan, &self.fps, &Progress::start())?;
            report
                .findings
                .extend(gaps.iter().map(|gap| finding("frame_rate", gap, &gap.node, Some(gap.from))));
        }
        report.describe(&pass, &opened.timeline, &tuning);
        if self.write {
            report.written = write_back(project, &mut opened, pass.capture(), &tuning)?;
        }
        self.save(&opened)?;
        self.output.print(&report)
    }

    fn cut(&self, plan: Plan) -> Plan {
        plan.until(self.until.map_or(Flicks::LIMIT, Duration::flicks))
    }

    fn record(&self, project: &Project, opened: &mut Opened) -> Result<Pass, Failure> {
        let player = self.player.as_deref().map(Name::from);
        let mut plan =
            self.cut(Plan::recording(opened.timeline.values(), !self.headless, self.press.clone(), player)?);
        if self.headless && self.until.is_none() {
            plan =
                plan.until(self.press.iter().map(|press| press.held.end).max().unwrap_or_default() + RUN_OUT);
        }
        let mut played = project.play(&plan, &Progress::start())?;
        played.timeline.end_recording(false);
        opened.timeline = played.timeline;
        if let Some(fault) = played.fault {
            if opened.timeline.passes().is_some_and(|passes| passes.recording.length() > Flicks::FRAME) {
                self.save(opened)?;
            }
            return Err(fault);
        }
        warn_of(played.warnings);
        let passes = opened.timeline.passes().ok_or_else(|| Failure::other("the game recorded nothing"))?;
        Ok(Pass::clone(&passes.recording))
    }

    fn replay(
        &self,
        project: &Project,
        timeline: &mut Timeline,
        report: &mut Report,
    ) -> Result<Pass, Failure> {
        if let Some(player) = &self.player {
            timeline.change_passes(|passes| passes.choose_player(Some(player.as_str().into())));
        }
        let passes = timeline.passes().ok_or_else(|| Failure::other("this take has no inputs to replay"))?;
        let drawn = Tick(0)..Tick(if project.can_draw && self.save.is_some() { u32::MAX } else { 0 });
        let plan = self.cut(Plan::replay(passes, timeline.values()).drawn(drawn));
        let mut played = project.play(&plan, &Progress::start())?;
        let warnings = std::mem::take(&mut played.warnings);
        let pass = played.into_pass(&plan)?;
        warn_of(warnings);
        let until = self.until.map(Duration::flicks).filter(|&until| until < passes.recording.length());
        if passes.is_as_recorded(timeline.values()) {
            let parting = Parting::between(&passes.recording, &pass, until);
            report.matches = Some(parting.is_none());
            report.findings.extend(parting.map(|own| finding("parted", &own, &own.subject, Some(own.real))));
        }
        // One that was cut short cannot stand for the whole take.
        if until.is_none() {
            timeline.change_passes(|passes| passes.add(pass.clone(), plan.values()));
        }
        Ok(pass)
    }

    fn save(&self, opened: &Opened) -> Result<(), Failure> {
        let Some(path) = &self.save else { return Ok(()) };
        let (mut take, known) = (opened.to_take(), opened.origin.version);
        take.review.is_derived |= take.review.lineage.is_some() && files::Version::on_disk(path) != known;
        warn_of(files::save_take(path, &take, known)?.kept);
        Ok(())
    }
}

/// A slip in a key would otherwise change nothing, in silence.
fn refuse_unknown(edits: &[Edit], capture: &Capture, player: Option<&str>) -> Result<(), Failure> {
    if let Some(player) = player.filter(|_| capture.paths().player.is_none()) {
        let nodes = words::at_most(12, capture.paths().nodes.keys().map(ToString::to_string).collect());
        return Err(Failure::Other(format!(
            "the game has no node `{player}` with a script. It has: {}",
            nodes.join(", ")
        )));
    }
    let Some(edit) =
        edits.iter().find(|edit| edit.key.is_a_games_value() && capture.value_at(&edit.key).is_none())
    else {
        return Ok(());
    };
    let variable = words::game_value(&edit.key.parts()[1]).1.to_lowercase();
    let alike = capture.values().keys().filter(|name| name.as_str().to_lowercase().contains(&variable));
    let alike = words::at_most(6, alike.map(|name| Key::of(&["game", name.as_str()]).to_string()).collect());
    let help = if alike.is_empty() {
        "Without --set, it lists those that it has".into()
    } else {
        format!("Did you mean {}?", alike.join(" or "))
    };
    Err(Failure::Other(format!("the game had no value {} in this run. {help}", edit.key)))
}

fn write_back(
    project: &Project,
    opened: &mut Opened,
    capture: &Capture,
    tuning: &Tuning,
) -> Result<Vec<WrittenLine>, Failure> {
    let proposal = Proposal::new(&project.folder.path, capture.values(), tuning);
    if !proposal.left.is_empty() {
        return Err(Failure::Other(format!("nothing was written: {}", proposal.left.join("; "))));
    }
    proposal.write()?;
    proposal.keep_meanings(
        &mut opened.timeline,
        opened.review.variants.others_mut().chain([&mut opened.baseline]),
    )?;
    Ok(proposal
        .lines
        .into_iter()
        .map(|line| WrittenLine {
            file: line.file,
            line: line.number,
            before: line.before,
            after: line.after,
        })
        .collect())
}

#[derive(Default, Serialize)]
struct Report {
    values: Vec<ValueLine>,
    signals: Vec<Name>,
    /// Null where none was found.
    player: Option<Name>,
    unit: LengthUnit,
    motions: Vec<Motion>,
    matches: Option<bool>,
    findings: Vec<FindingLine>,
    written: Vec<WrittenLine>,
}

#[derive(Serialize)]
struct ValueLine {
    key: String,
    name: String,
    value: Value,
    /// Null for one that the game's code asks for by name.
    file: Option<String>,
    node: Option<String>,
    min: Option<f64>,
    max: Option<f64>,
    group: Option<String>,
    comment: Option<String>,
}

#[derive(Serialize)]
struct FindingLine {
    kind: &'static str,
    message: String,
    key: String,
    real: Option<f64>,
}

#[derive(Serialize)]
struct WrittenLine {
    file: String,
    line: usize,
    before: String,
    after: String,
}

fn finding(
    kind: &'static str,
    message: &impl ToString,
    key: &impl ToString,
    at: Option<Flicks>,
) -> FindingLine {
    FindingLine { kind, message: message.to_string(), key: key.to_string(), real: at.map(Flicks::seconds) }
}

/// The player's and the camera's come first, and a vector is one line.
fn value_lines(capture: &Capture, tuning: &Tuning) -> Vec<ValueLine> {
    let set: std::collections::BTreeMap<_, _> =
        tuning.game.iter().map(|(name, own)| (name.as_str().to_lowercase(), *own)).collect();
    let mut values: Vec<_> = capture.values().iter().collect();
    values.sort_by_key(|(_, value)| value.exported.as_ref().map_or(0, |own| own.rank));
    let mut lines = Vec::<ValueLine>::new();
    for (name, declared) in values {
        let (exported, number) = (
            declared.exported.as_deref(),
            *set.get(&name.as_str().to_lowercase()).unwrap_or(&declared.default),
        );
        let value: Value = match exported.map(|own| own.kind).unwrap_or_default() {
            ValueKind::Number => number.into(),
            ValueKind::Whole => (number.round() as i64).into(),
            ValueKind::Switch => (number != 0.0).into(),
        };
        let whole = exported.and_then(|own| name.as_str().strip_suffix(&format!(".{}", own.axis)));
        let key = Key::of(&["game", whole.unwrap_or(name.as_str())]).to_string();
        if let Some(axes) =
            lines.last_mut().filter(|last| last.key == key).and_then(|last| last.value.as_array_mut())
        {
            axes.push(value);
            continue;
        }
        let text = |own: Option<&String>| own.filter(|text| !text.is_empty()).cloned();
        lines.push(ValueLine {
            key,
            name: exported.map_or(name.to_string(), |own| own.variable.clone()),
            value: if whole.is_some() { vec![value].into() } else { value },
            file: text(exported.map(|own| &own.file)),
            node: text(exported.map(|own| &own.owner)),
            min: declared.min,
            max: declared.max,
            group: text(exported.map(|own| &own.group)),
            comment: text(exported.map(|own| &own.help)),
        });
    }
    lines
}

impl Report {
    fn describe(&mut self, pass: &Pass, timeline: &Timeline, tuning: &Tuning) {
        let capture = pass.capture();
        let Feel { unit, motions } =
            Feel::of_game(capture, timeline.tick_rate(), Flicks::ZERO..Flicks::LIMIT);
        (self.unit, self.motions, self.player) = (unit, motions, capture.paths().player.clone());
        (self.values, self.signals) = (value_lines(capture, tuning), capture.about().signals.clone());
        self.findings.extend(
            advice_on_constants(capture)
                .map(|advice| finding("constants", &advice, &capture.about().script, None)),
        );
        let others = findings(timeline.history(), tuning).into_iter();
        self.findings.extend(others.map(|own| finding(own.kind.word(), &own.message, &own.key, own.at)));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Values: {}", self.values.len())?;
        self.values.iter().try_for_each(|line| writeln!(f, "  {} = {}", line.key, line.value))?;
        if !self.signals.is_empty() {
            writeln!(f, "Signals: {}", Vec::from_iter(self.signals.iter().map(Name::as_str)).join(", "))?;
        }
        match &self.player {
            Some(player) => writeln!(f, "Motions of {player}: {}", self.motions.len())?,
            None => writeln!(f, "No node seems to be the player: name it with --player.")?,
        }
        for motion in &self.motions {
            let said = |&measure: &Measure| {
                Some(format!(
                    "{} {}",
                    measure.title().to_lowercase(),
                    words::measure(measure, measure.of(motion)?, self.unit)
                ))
            };
            writeln!(
                f,
                "  {:.2} s: {}",
                motion.real(),
                Vec::from_iter(Measure::ALL.iter().filter_map(said)).join(", ")
            )?;
        }
        if let Some(matches) = self.matches {
            writeln!(f, "The replay {} the recording.", if matches { "matches" } else { "does not match" })?;
        }
        self.findings.iter().try_for_each(|found| writeln!(f, "{}", found.message))?;
        self.written.iter().try_for_each(|own| writeln!(f, "Wrote {}:{}: {}", own.file, own.line, own.after))
    }
}
