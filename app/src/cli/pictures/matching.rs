use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_export::{Matched, Sketcher};
use timewright_footage::Reading;
use timewright_sim::room::Drill;
use timewright_sim::tuning::Family;
use timewright_studio::{Command, FileCommand, FilePurpose, Studio};

use super::filming::with_progress;
use super::measure::{HitLine, Source};
use crate::cli::{Input, Output, warn_of};

#[derive(clap::Args)]
pub struct Match {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    input: Input,
    /// The attack that is to hit like it
    #[arg(long = "move", value_name = "NAME")]
    attack: String,
    /// Which of the video's hits, as `measure` numbers them
    #[arg(long, value_name = "N", default_value = "1")]
    hit: NonZeroUsize,
    /// Write the matched tuning
    #[arg(long, value_name = "X.toml")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Match {
    pub fn run(self) -> Result<(), Failure> {
        // As in an export, it is the variant that is handed over.
        let opened = self.input.open_as(|opened| opened.playing(None))?;
        let (tuning, cast) = (std::sync::Arc::new(opened.timeline.values().last()?), opened.cast.clone());
        let attack = tuning.find(Family::Attack, &self.attack)?;
        let drill = Drill::of(attack.clone(), &tuning);
        let (video, found) = self.source.measure()?;
        warn_of(&found.remarks);
        let wanted = found.hits.get(self.hit.get() - 1).cloned().ok_or_else(|| {
            let (name, count) = (video.name(), found.hits.len());
            Failure::Other(format!(
                "there is no hit {} in {name}, where {count} were found: give its time with --mark",
                self.hit
            ))
        })?;
        let footage = HitLine::of(wanted.clone());
        let Matched { edits, hit } = with_progress(move |progress| {
            Sketcher::default().match_hit(&wanted, (&drill, &tuning, &cast), progress)
        })?;
        if let Some(path) = &self.save {
            let mut studio = Studio::new(opened);
            for command in
                [Command::from(edits), FileCommand::Chose(FilePurpose::SaveTuning, path.clone()).into()]
            {
                studio.tell(String::new());
                studio.apply(command);
                if let Some(problem) = studio.notice().filter(|notice| notice.is_problem) {
                    return Err(Failure::Other(problem.text.clone()));
                }
            }
        }
        let saved = self.save.map(|path| FilePurpose::SaveTuning.complete(path).display().to_string());
        self.output.print(&Report { footage, ours: HitLine::of(hit), saved })
    }
}

#[derive(Serialize)]
struct Report {
    footage: HitLine,
    ours: HitLine,
    saved: Option<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<8}{:>8}{:>8}", "", "footage", "ours")?;
        for reading in Reading::ALL.into_iter().filter(|&reading| reading != Reading::Sound) {
            let [footage, ours] = [&self.footage, &self.ours].map(|line| reading.amount(&line.hit));
            writeln!(f, "{:<8}{footage:>8}{ours:>8}", reading.word())?;
        }
        self.saved.iter().try_for_each(|path| writeln!(f, "Saved {path}"))
    }
}
