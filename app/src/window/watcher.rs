//! Tells the studio when another program saves a file that it has open.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use winit::event_loop::EventLoopProxy;

use super::Message;

/// A save can take several writes, and half a file would read as a broken one.
const QUIET: Duration = Duration::from_millis(150);

pub(super) struct Watcher {
    proxy: EventLoopProxy<Message>,
    files: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    /// When to look at the files.
    pub(super) due: Option<Instant>,
}

impl Watcher {
    pub(super) fn new(proxy: EventLoopProxy<Message>) -> Self {
        Self { proxy, files: Vec::new(), watcher: None, due: None }
    }

    pub(super) fn heard(&mut self) {
        self.due = Some(Instant::now() + QUIET);
    }

    /// It watches their folders, since most editors save by putting a new file in the old one's place.
    pub(super) fn follow(&mut self, files: Vec<PathBuf>) -> notify::Result<()> {
        if files == self.files {
            return Ok(());
        }
        let real: Vec<_> = files.iter().filter_map(|file| std::fs::canonicalize(file).ok()).collect();
        self.files = files;
        self.watcher = None;
        let (proxy, names): (_, Vec<_>) = (
            self.proxy.clone(),
            real.iter().filter_map(|file| file.file_name()).map(ToOwned::to_owned).collect(),
        );
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &PathBuf| names.iter().any(|name| path.file_name() == Some(name));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                proxy.send_event(Message::FileSaved).ok();
            }
        })?;
        real.iter()
            .filter_map(|file| file.parent())
            .try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
        self.watcher = Some(watcher);
        Ok(())
    }
}
