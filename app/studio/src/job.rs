//! Work on another thread, so that the window never waits: exports, indexing, odds and findings.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;

/// Dropping it cancels the work, and waits for that to clear up after itself.
pub struct Job<T> {
    progress: Arc<Progress>,
    /// It hangs up when the work ends. A channel for each type of result would be slow to compile.
    running: Receiver<()>,
    thread: Cell<Option<JoinHandle<Result<T, Failure>>>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> Result<T, Failure> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::start());
        let shared = progress.clone();
        let (sender, running) = channel();
        let thread = std::thread::spawn(move || {
            let _sender = sender;
            work(&shared)
        });
        Self { progress, running, thread: Some(thread).into() }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Its result, if that comes within `patience`. It is given once.
    pub fn wait(&self, patience: Duration) -> Option<Result<T, Failure>> {
        if self.running.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            return None;
        }
        let result = self.thread.take().and_then(|thread| thread.join().ok());
        Some(
            result.unwrap_or_else(|| Err(Failure::other("the work stopped unexpectedly, and wrote nothing"))),
        )
    }

    /// Takes the job out of its slot if it has finished, and gives its result.
    pub fn collect(slot: &mut Option<Self>) -> Option<Result<T, Failure>> {
        let result = slot.as_ref()?.wait(Duration::ZERO)?;
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// A job that is run again whenever its question changes. A newer question cancels the older work.
pub struct Query<Question, Answer> {
    running: Option<(Question, Job<Answer>)>,
    answered: Option<(Question, Answer)>,
}

impl<Question, Answer> Default for Query<Question, Answer> {
    fn default() -> Self {
        Self { running: None, answered: None }
    }
}

impl<Question: PartialEq, Answer: Send + 'static> Query<Question, Answer> {
    /// The latest answer, and whether it is to this question. `start` runs only when work must start.
    pub fn ask(
        &mut self,
        question: Question,
        start: impl FnOnce() -> Job<Answer>,
    ) -> Option<(&Answer, bool)> {
        if let Some(result) = self.running.as_ref().and_then(|(_, job)| job.wait(Duration::ZERO))
            && let Some((asked, _)) = self.running.take()
            && let Ok(answer) = result
        {
            self.answered = Some((asked, answer));
        }
        let is_fresh = self.answered.as_ref().is_some_and(|(asked, _)| *asked == question);
        match &self.running {
            Some((asked, job)) if *asked != question => job.progress.cancel(),
            None if !is_fresh => self.running = Some((question, start())),
            _ => {}
        }
        self.answered.as_ref().map(|(_, answer)| (answer, is_fresh))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_reports_its_progress_until_it_is_cancelled() {
        let job = Job::<()>::start(|progress| {
            loop {
                progress.reach(1, 4)?;
            }
        });
        while job.progress().share() == 0.0 {
            assert!(job.wait(Duration::from_millis(1)).is_none());
        }
        assert_eq!(job.progress().share(), 0.25);
        job.progress().cancel();
        assert!(matches!(job.wait(Duration::MAX), Some(Err(Failure::Cancelled))));
    }

    #[test]
    fn a_newer_question_cancels_the_older_work_and_gets_its_own_answer() {
        let mut query = Query::default();
        let endless = |progress: &Progress| loop {
            progress.check()?;
        };
        assert_eq!(query.ask(1, || Job::start(endless)), None);
        while query.ask(2, || Job::start(|_| Ok("two"))).is_none() {}
        assert_eq!(query.ask(2, || unreachable!("it is answered")), Some((&"two", true)));
        assert_eq!(query.ask(3, || Job::start(endless)), Some((&"two", false)));
    }
}
