//! Exports, on a thread of their own, so that the studio stays usable.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use timewright_sim::time::Tick;
use timewright_sim::tuning::Clock;

use super::{ClipOrder, Studio};
use crate::base::failure::Failure;
use crate::base::progress::Progress;
use crate::export::{Engine, Footage, Handover, Hud, write_page};

pub(super) struct Export {
    progress: Arc<Progress>,
    worker: Option<JoinHandle<Result<PathBuf, Failure>>>,
}

impl Drop for Export {
    /// Waits for it to clear up after itself.
    fn drop(&mut self) {
        self.progress.cancel();
        self.worker.take().map(JoinHandle::join);
    }
}

impl Studio {
    pub fn export_progress(&self) -> Option<&Progress> {
        self.home.export.as_ref().map(|export| &*export.progress)
    }

    /// `path` is the clip's, or the review page's folder.
    pub(super) fn start_export(&mut self, order: ClipOrder, path: PathBuf) -> Result<(), Failure> {
        if self.home.export.is_some() {
            return Err(Failure::Other("an export is running already: wait for it, or cancel it".into()));
        }
        let aside = self.comparison.aside.as_ref().filter(|_| order.beside);
        let other = aside
            .map(|aside| {
                crate::playback::other_side(&self.timeline, aside, self.stored_loop(), &self.origin.folder)
            })
            .transpose()?;
        let lead = usize::from(aside.is_some_and(|aside| aside.is_a));
        let mut footage = Footage {
            title: self.title().into(),
            sides: self.in_order(Some(self.timeline.clone()), other).into_iter().flatten().collect(),
            lead,
            aligned_by: self.beside().unwrap_or(Clock::Real),
            notes: self.plain_notes(),
            view: self.view,
            hud: if order.clean { Hud::None } else { Hud::Review },
            hidden_overlays: self.preferences().hidden_overlays.clone(),
            is_calm: self.preferences().reduced_flash,
            bindings: self.bindings().clone(),
        };
        let (progress, take) = (Arc::new(Progress::start()), self.to_take());
        let shared = progress.clone();
        let worker = std::thread::spawn(move || {
            footage.sides.iter_mut().for_each(|side| side.catch_up(Tick(u32::MAX)));
            match order.format {
                Some(_) => order.clip.write(&footage, &path, &shared).map(|()| path),
                None => write_page(&footage, &order.clip, &take, &path, &shared)
                    .map(|mut files| files.swap_remove(0)),
            }
        });
        self.home.export = Some(Export { progress, worker: Some(worker) });
        Ok(())
    }

    pub(super) fn hand_over(&mut self, engine: Engine, folder: &std::path::Path) -> Result<(), Failure> {
        if engine == Engine::Json {
            self.timeline.catch_up(Tick(u32::MAX));
        }
        let count = Handover::new(&self.timeline, &self.origin, self.comparison.aside.as_ref())?
            .write(engine, folder)?
            .len();
        let what = self.side().map_or("the tuning".into(), |side| format!("side {side}"));
        self.tell(format!(
            "Wrote {what} as {count} files in {}. changes.txt says what changed.",
            folder.display()
        ));
        Ok(())
    }

    pub(super) fn collect_export(&mut self) {
        let finished =
            self.home.export.take_if(|export| export.worker.as_ref().is_none_or(JoinHandle::is_finished));
        match finished.and_then(|mut export| export.worker.take()).map(JoinHandle::join) {
            None => {}
            Some(Ok(Ok(path))) => self.tell(format!("Wrote {}", path.display())),
            Some(Ok(Err(Failure::Cancelled))) => self.tell("The export was cancelled.".into()),
            Some(Ok(Err(failure))) => self.complain(&failure),
            Some(Err(_)) => {
                self.complain(&Failure::Other("the export stopped unexpectedly, and wrote nothing".into()))
            }
        }
    }
}
