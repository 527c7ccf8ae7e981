use std::path::PathBuf;

use timewright_base::decision;
use timewright_base::distinctions::Side;
use timewright_base::failure::Failure;
use timewright_export::{Format, flash_warning, is_pages_own_take, write_page};

use super::filming::{Filming, with_progress};
use crate::cli::{Input, Output, Written, warn_of};

#[derive(clap::Args)]
pub struct Review {
    #[command(flatten)]
    input: Input,
    /// The folder to write
    #[arg(short = 'o', long = "output", value_name = "DIR")]
    folder: PathBuf,
    /// Put the models, sounds and footage in the page's take too
    #[arg(long)]
    with_files: bool,
    #[command(flatten)]
    filming: Filming,
    #[command(flatten)]
    output: Output,
}

impl Review {
    pub fn run(mut self) -> Result<(), Failure> {
        // As in an export, `--set` changes the variant that is handed over.
        let has_settings = !self.input.settings.is_empty();
        let mut opened =
            self.input.open_as(|opened| if has_settings { opened.playing(None) } else { Ok(opened) })?;
        let with_files = self.with_files || is_pages_own_take(&opened.origin, &self.folder);
        // Notes and findings may lie beyond the clip.
        opened.timeline.catch_up(timewright_sim::time::Tick(u32::MAX));
        let shipped = decision::shipped(&opened.review.variants, opened.review.evidence.decision.as_ref());
        let lead = shipped.filter(|_| self.filming.show_own_sides()).map(Side::Variant);
        let (take, (reel, clip)) = match &self.filming.combo {
            Some(combo) => {
                (opened.to_take(), self.filming.in_the_room(opened, (combo, lead), (Format::Mp4, None))?)
            }
            None => {
                let clip = self.filming.clip(&mut opened, None, Format::Mp4.usual_fps());
                self.filming.play_through(&mut opened, &clip);
                let take = opened.to_take();
                let mut reel = self.filming.reel(opened, &clip)?;
                let clip = reel.lead_with(lead, clip);
                (take, (reel, clip))
            }
        };
        let (files, flashing) = with_progress(move |progress| {
            write_page((&reel, &clip), (&take, with_files), &self.folder, progress)
        })?;
        warn_of(flash_warning(&flashing));
        self.output.print(&Written::of(files))
    }
}
