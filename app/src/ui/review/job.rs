//! Work on another thread, so that the window never waits for an analysis.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

/// Set once a newer question has made the work pointless.
pub struct Cancelled(Arc<AtomicBool>);

impl Cancelled {
    /// `None` once the work should stop.
    pub fn check(&self) -> Option<()> {
        (!self.0.load(Ordering::Relaxed)).then_some(())
    }
}

pub struct Job<Question, Answer> {
    running: Option<(Question, Arc<AtomicBool>, JoinHandle<Option<Answer>>)>,
    answered: Option<(Question, Answer)>,
}

impl<Question, Answer> Default for Job<Question, Answer> {
    fn default() -> Self {
        Self { running: None, answered: None }
    }
}

impl<Question: PartialEq, Answer: Send + 'static> Job<Question, Answer> {
    /// The latest answer, and whether it is to this question. `prepare` runs only when work must start.
    pub fn ask<Work>(
        &mut self,
        context: &egui::Context,
        question: Question,
        prepare: impl FnOnce() -> Work,
    ) -> Option<(&Answer, bool)>
    where
        Work: FnOnce(&Cancelled) -> Option<Answer> + Send + 'static,
    {
        if let Some((asked, _, thread)) = self.running.take_if(|running| running.2.is_finished()) {
            self.answered =
                thread.join().ok().flatten().map(|answer| (asked, answer)).or(self.answered.take());
        }
        let is_fresh = self.answered.as_ref().is_some_and(|answered| answered.0 == question);
        match &self.running {
            Some((asked, cancel, _)) => cancel.store(*asked != question, Ordering::Relaxed),
            None if is_fresh => {}
            None => {
                let (work, cancel) = (prepare(), Arc::new(AtomicBool::new(false)));
                let cancelled = Cancelled(cancel.clone());
                self.running = Some((question, cancel, std::thread::spawn(move || work(&cancelled))));
            }
        }
        if self.running.is_some() {
            context.request_repaint_after(Duration::from_millis(40));
        }
        self.answered.as_ref().map(|answered| (&answered.1, is_fresh))
    }
}
