//! Whatever can go wrong, in words for the person who has to mend it.

use std::path::{Path, PathBuf};

use timewright_render::GpuError;
use timewright_sim::take::TakeError;
use timewright_sim::tuning::Problem;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// `origin` is a file, or `--set`.
    #[error("{origin}{}: {problem}", line_and_column(problem))]
    Tuning { origin: String, problem: Problem },
    #[error(transparent)]
    Edit(#[from] Problem),
    #[error("{}: {source}", path.display())]
    Take { path: PathBuf, source: TakeError },
    #[error("cannot {verb} {}: {source}", path.display())]
    File { verb: &'static str, path: PathBuf, source: std::io::Error },
    /// What the file holds cannot be used.
    #[error("{}: {cause}", path.display())]
    Contents { path: PathBuf, cause: String },
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the export was cancelled")]
    Cancelled,
    #[error("{0}")]
    Other(String),
}

fn line_and_column(problem: &Problem) -> String {
    problem.place.as_ref().map(|place| format!(":{}:{}", place.line, place.column)).unwrap_or_default()
}

impl Failure {
    pub fn other(cause: impl Into<String>) -> Self {
        Self::Other(cause.into())
    }

    fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Tuning { problem, .. } | Self::Edit(problem) => Some(problem),
            _ => None,
        }
    }

    /// The file that is missing, or whose contents are at fault.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Tuning { origin, .. } => Some(Path::new(origin)),
            Self::Take { path, .. } | Self::Contents { path, .. } | Self::File { verb: "read", path, .. } => {
                Some(path)
            }
            _ => None,
        }
    }

    pub fn help(&self) -> Option<&str> {
        self.problem()?.help.as_deref()
    }

    /// For a terminal: the message, the line at fault, and the help.
    pub fn report(&self) -> String {
        let mut report = self.to_string();
        if let Some(place) = self.problem().and_then(|problem| problem.place.as_ref()) {
            let indent = " ".repeat(place.marked.start);
            let marks = "^".repeat(place.marked.len());
            report += &format!("\n  | {}\n  | {indent}{marks}", place.excerpt);
        }
        report.extend(self.help().map(|help| format!("\nhelp: {help}")));
        report
    }
}
