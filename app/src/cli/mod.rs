//! The command line. Each subcommand has a file.

mod arena;
mod bench;
mod check;
mod compare;
mod doctor;
mod example;
mod export;
mod game;
mod keys;
mod link;
mod model;
mod moves;
mod pictures;
mod qte;
mod report;
mod run;
mod schema;
mod share;
mod unattended;

use std::io::Write;
use std::path::PathBuf;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};
use timewright_base::failure::Failure;
use timewright_files::Opened;
use timewright_game::GameFolder;
use timewright_playback::replay_warning;
use timewright_sim::take::Timeline;
use timewright_sim::time::{Duration, Tick};
use timewright_sim::tuning::Setting;
use timewright_sim::world::Fight;
use timewright_studio::{Destination, FileCommand, Studio};

use self::pictures::{filming, matching, measure, render, review};

/// A studio for tuning game feel: time dilation, QTEs and rewind.
///
/// With no subcommand it opens the studio: on FILE, or else on the demo.
#[derive(Parser)]
#[command(name = "timewright", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
    #[command(flatten)]
    input: Input,
    /// Listen for a game from the start: on the usual port, or at --link=PORT or --link=ADDRESS:PORT
    #[arg(long, value_name = "ADDRESS", require_equals = true, value_parser = link::address)]
    link: Option<Option<std::net::SocketAddr>>,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Simulate with no GPU, and print the events and the state at given times
    Run(run::Run),
    /// Draw one frame, or a clip
    Render(render::Render),
    /// Write a review page that opens offline: the clip, notes, plot, A/B table, findings and take
    Review(review::Review),
    /// Find the hits in a video, measure each, and screen it for flashes
    Measure(measure::Measure),
    /// Give a move the freeze, shake, zoom and flash of a hit in a video
    Match(matching::Match),
    /// Print the arena, and the lengths of routes through it
    Arena(arena::Arena),
    /// Report errors, and findings about feel; for a take, also that it replays
    Check(check::Check),
    /// Show what differs between two tunings or takes, in values and in outcomes
    Compare(compare::Compare),
    /// Print each move's start-up, active frames, recovery and frame advantage
    Moves(moves::Moves),
    /// Print a model's clips, parts and bounds, and what is guessed about it
    Model(model::Model),
    /// Predict how many players pass a QTE, and find the values that reach a target
    Qte(qte::Qte),
    /// Write the tuning for a game: JSON, Unity, Unreal or Godot
    Export(export::Export),
    /// Start a Godot project with no changed line: find its values, measure its jumps, and write values back
    Game(game::Game),
    /// Record a linked game with no window, and send it each save of the tuning, until it has come and gone
    Link(link::Link),
    /// Share a review on your network, and print the code to join it by
    Host(share::Host),
    /// Join a shared review
    Join(share::Join),
    /// Write a small Godot 4 game, and open it in the studio
    Example(example::Example),
    /// List the graphics adapter, display, sound, gamepads and ffmpeg, and how to mend what is missing
    Doctor(doctor::Doctor),
    /// Print a report to send us: what `doctor` lists, frames at 1080p and 4K by pass, and the picture checks
    Report(report::Report),
    /// Measure how fast drawing, simulating, seeking and retuning are on this machine
    Bench(bench::Bench),
    /// Print every tuning key, with its default, range and help
    Keys(keys::Keys),
    /// Print a JSON schema for tunings, for an editor's completion
    Schema(schema::Schema),
}

#[derive(clap::Args)]
struct Input {
    /// A tuning (.toml), a take (.take), a map (.tmx, .map, .csv, .txt), a model (.glb, .gltf, .vrm, .fbx) or a preset's name
    file: Option<PathBuf>,
    /// Change a value, as in effects.bullet_time.scale=0.2 (repeatable)
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<Setting>,
}

impl Input {
    fn open(&self) -> Result<Opened, Failure> {
        self.open_as(Ok)
    }

    /// `prepare` comes before `--set`.
    fn open_as(&self, prepare: impl FnOnce(Opened) -> Result<Opened, Failure>) -> Result<Opened, Failure> {
        let mut opened = self.with_settings(prepare(self.file_or(|| Ok(Opened::defaults()))?)?)?;
        warn_of(opened.read_models()?);
        Ok(opened)
    }

    fn game_folder(&self) -> Result<Option<GameFolder>, Failure> {
        let is_a_game =
            |path: &&PathBuf| path.join("project.godot").is_file() || path.ends_with("project.godot");
        self.file.as_ref().filter(is_a_game).map(|path| GameFolder::at(path)).transpose()
    }

    fn edits(&self) -> Vec<timewright_sim::tuning::Edit> {
        self.settings.iter().map(|setting| setting.0.clone()).collect()
    }

    fn file_or(&self, otherwise: fn() -> Result<Opened, Failure>) -> Result<Opened, Failure> {
        if let Some(video) = self.file.as_ref().filter(|path| timewright_footage::is_video(path)) {
            return Err(Failure::Other(format!(
                "{} is a video: give it to `measure` or `match`",
                video.display()
            )));
        }
        self.file.as_deref().map_or_else(otherwise, Opened::named)
    }

    fn with_settings(&self, opened: Opened) -> Result<Opened, Failure> {
        opened.with(&self.edits()).inspect(|opened| warn_of(&opened.remark))
    }
}

#[derive(clap::Args)]
struct Output {
    /// Print one JSON document, for scripts
    #[arg(long)]
    json: bool,
}

impl Output {
    fn print(&self, report: &(impl serde::Serialize + std::fmt::Display)) -> Result<(), Failure> {
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        let written = if self.json {
            serde_json::to_writer(&mut out, report).map_err(Into::into).and_then(|()| writeln!(out))
        } else {
            write!(out, "{report}")
        };
        match written.and_then(|()| out.flush()) {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(Failure::Other(format!("cannot print the result: {error}")))
            }
            _ => Ok(()),
        }
    }
}

#[derive(serde::Serialize)]
struct Written {
    files: Vec<String>,
}

impl Written {
    fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { files: paths.into_iter().map(|path| path.display().to_string()).collect() }
    }
}

impl std::fmt::Display for Written {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.files.iter().try_for_each(|file| writeln!(f, "Wrote {file}"))
    }
}

fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        // A mistyped subcommand passes for FILE, and the next word is blamed. Without FILE, clap names the slip.
        if error.kind() == ErrorKind::ArgumentConflict && error.get(ContextKind::InvalidSubcommand).is_some()
        {
            <Subcommand as clap::Subcommand>::augment_subcommands(clap::Command::new("timewright"))
                .get_matches();
        }
        error.exit()
    })
}

pub fn run() -> Result<(), Failure> {
    let mut arguments = parse_arguments();
    match arguments.subcommand {
        Some(Subcommand::Run(run)) => run.run(),
        Some(Subcommand::Render(render)) => render.run(),
        Some(Subcommand::Review(review)) => review.run(),
        Some(Subcommand::Measure(measure)) => measure.run(),
        Some(Subcommand::Match(matching)) => matching.run(),
        Some(Subcommand::Arena(arena)) => arena.run(),
        Some(Subcommand::Check(check)) => check.run(),
        Some(Subcommand::Compare(compare)) => compare.run(),
        Some(Subcommand::Qte(qte)) => qte.run(),
        Some(Subcommand::Moves(moves)) => moves.run(),
        Some(Subcommand::Model(model)) => model.run(),
        Some(Subcommand::Game(game)) => game.run(),
        Some(Subcommand::Link(link)) => link.run(),
        Some(Subcommand::Host(host)) => host.run(),
        Some(Subcommand::Join(join)) => join.run(),
        Some(Subcommand::Example(example)) => example.run(),
        Some(Subcommand::Doctor(doctor)) => doctor.run(),
        Some(Subcommand::Report(report)) => report.run(),
        Some(Subcommand::Bench(bench)) => bench.run(),
        Some(Subcommand::Keys(keys)) => keys.run(),
        Some(Subcommand::Export(export)) => export.run(),
        Some(Subcommand::Schema(schema)) => schema.run(),
        None => crate::window::as_an_app(|| {
            if let Some(folder) = arguments.input.game_folder()? {
                return game::open_window(arguments.input.with_settings(folder.tuning()?)?, folder, None);
            }
            let video = arguments.input.file.take_if(|path| timewright_footage::is_video(path));
            let opened = arguments.input.file_or(|| Opened::preset(timewright_assets::DEMO))?;
            let mut studio = Studio::new(arguments.input.with_settings(opened)?);
            video.into_iter().for_each(|video| studio.apply(FileCommand::Leave(Destination::Open(video))));
            if let Some(address) = arguments.link {
                studio.listen(address.unwrap_or(link::on_loopback(timewright_net::USUAL_PORT)))?;
            }
            crate::window::open(studio)
        }),
    }
}

fn warn_of(remarks: impl IntoIterator<Item = impl std::fmt::Display>) {
    remarks.into_iter().for_each(|remark| eprintln!("warning: {remark}"));
}

fn tick_at(timeline: &Timeline, time: Duration) -> Tick {
    timeline.tick_rate().tick_at(time.flicks())
}

/// Replays what is recorded up to `tick`, and warns if it does not go as recorded.
fn replay(timeline: &mut Timeline, tick: Tick) {
    timeline.catch_up(tick);
    if let Some(warning) = replay_warning(timeline) {
        eprintln!("warning: {warning}");
    }
}

/// Lets the pilot play on past the end of the recording. A replay that is stuck has not reached that
/// end, and playing on would put the pilot's play in the place of the rest.
fn play_until(timeline: &mut Timeline, tick: Tick) {
    timeline.catch_up(tick);
    while timeline.history().end() < tick && timeline.can_record() {
        timeline.record(timeline.history().last_world().fight().map(Fight::pilot_acts).unwrap_or_default());
    }
}

#[cfg(test)]
#[test]
fn no_preset_is_hidden_by_a_subcommand_of_its_name() {
    for preset in timewright_assets::PRESETS {
        assert!(!<Subcommand as clap::Subcommand>::has_subcommand(preset.name), "{}", preset.name);
    }
}
