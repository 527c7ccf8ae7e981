//! Exports, on a thread of their own, so that the studio stays usable.

use std::path::PathBuf;

use timewright_base::decision;
use timewright_base::distinctions::Side;
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_export::{
    Engine, Footage, Handover, Hud, Shipment, is_pages_own_take, not_carried, write_page,
};
use timewright_playback::{Aligned, Lineup};
use timewright_sim::time::Tick;

use crate::{ClipOrder, Job, Studio};

impl Studio {
    pub fn export_progress(&self) -> Option<&Progress> {
        self.jobs.export.as_ref().map(Job::progress)
    }

    pub(crate) fn cancel_export(&self) {
        if let Some(progress) = self.export_progress() {
            progress.cancel();
        }
    }

    /// `path` is the clip's, or the review page's folder.
    pub(crate) fn start_export(&mut self, order: ClipOrder, path: PathBuf) -> Result<(), Failure> {
        if self.jobs.export.is_some() {
            return Err(Failure::Other("an export is running already: wait for it, or cancel it".into()));
        }
        let mut footage = self.footage(order)?;
        let take = self.to_take();
        let with_files = order.with_files || is_pages_own_take(self.document.origin(), &path);
        self.jobs.export = Some(Job::start(move |progress| {
            footage.lineup.catch_up();
            if order.format.is_some() {
                return order.clip.write(&footage, &path, progress).map(|()| path);
            }
            // The page leads with the decision, and so do its sound, its findings and its one picture.
            let shipped = decision::shipped(&take.review.variants, take.review.evidence.decision.as_ref());
            let clip = footage.lead_with(shipped.map(Side::Variant), order.clip);
            if !order.beside {
                footage.keep_only_the_lead();
            }
            Ok(write_page((&footage, &clip), (&take, with_files), &path, progress)?.swap_remove(0))
        }));
        Ok(())
    }

    fn footage(&self, order: ClipOrder) -> Result<Footage, Failure> {
        let document = &self.document;
        let lineup = if order.beside {
            let lineup = Lineup::of(document.timeline(), document.variants())?;
            let has_baseline = self.comparison.has_baseline() || lineup.sides.len() == 1;
            if has_baseline { lineup.with_baseline(document.baseline())? } else { lineup }
        } else if order.format.is_none() && document.variants().played().is_some() {
            Lineup::of(document.timeline(), document.variants())?
        } else {
            Lineup::alone(document.timeline().clone(), Side::played(document.variants()))
        };
        Ok(Footage {
            title: document.title().into(),
            casts: vec![self.cast().clone(); lineup.sides.len()],
            lineup,
            has_own_sides: true,
            aligned: Aligned {
                on: self.comparison.last_alignment().clone(),
                within: order.clip.span(),
                loop_start: document.active_loop().map(|marks| marks.start),
            },
            notes: document.notes().into(),
            view: *self.review.view(),
            hud: if order.clean { Hud::None } else { Hud::Review },
            hidden_overlays: self.preferences().hidden_overlays.clone(),
            is_calm: self.preferences().reduced_flash,
            bindings: self.bindings().clone(),
        })
    }

    pub(crate) fn hand_over(&mut self, engine: Engine, folder: &std::path::Path) -> Result<(), Failure> {
        let mut shipment = Shipment::new(self.document.timeline(), &self.to_take().review, None)?;
        if engine == Engine::Json {
            shipment.timeline.catch_up(Tick(u32::MAX));
        }
        let handover = Handover { title: self.document.title(), shipment: &shipment, cast: self.cast() };
        let handed = handover.write(engine, folder)?;
        // What every tuning leaves to the game would be a warning at every export. changes.txt has it.
        let usual = not_carried(engine, &Default::default());
        let gaps = handed.not_carried.into_iter().filter(|line| !usual.contains(line));
        let (title, count) = (shipment.title(), handed.files.len());
        self.tell_written(
            format!(
                "Wrote {title}, as {count} files in {}. changes.txt says what changed.",
                folder.display()
            ),
            shipment.caveat().into_iter().chain(handed.kept.iter().map(ToString::to_string)).chain(gaps),
        );
        Ok(())
    }

    pub(crate) fn collect_export(&mut self) {
        match Job::collect(&mut self.jobs.export) {
            None => {}
            Some(Ok(path)) => self.tell(format!("Wrote {}", path.display())),
            Some(Err(Failure::Cancelled)) => self.tell("The export was cancelled.".into()),
            Some(Err(failure)) => self.complain(&failure),
        }
    }
}
