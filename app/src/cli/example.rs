use std::path::PathBuf;

use timewright_base::failure::Failure;
use timewright_export::write_example;
use timewright_game::GameFolder;

use super::{Output, Written};

#[derive(clap::Args)]
pub struct Example {
    /// Where to write the game. Those of its files that are there already are kept
    #[arg(value_name = "DIR", default_value = "timewright-example")]
    folder: PathBuf,
    /// The Godot 4 that runs it [default: the one that GODOT names, or that is on the path]
    #[arg(long, value_name = "PROGRAM")]
    godot: Option<PathBuf>,
    /// Write it, and start nothing
    #[arg(long)]
    write_only: bool,
    #[command(flatten)]
    output: Output,
}

impl Example {
    pub fn run(self) -> Result<(), Failure> {
        let (opened, written) = write_example(&self.folder)?;
        super::warn_of(written.kept);
        if self.write_only {
            return self.output.print(&Written::of(written.files));
        }
        super::game::open_window(opened, GameFolder::at(&self.folder)?, self.godot)
    }
}
