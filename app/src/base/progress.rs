//! How far an export has got, shared with whoever waits for it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use crate::base::failure::Failure;

pub struct Progress {
    began: Instant,
    done: AtomicU32,
    frames: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn start() -> Self {
        Self { began: Instant::now(), done: 0.into(), frames: 0.into(), is_cancelled: false.into() }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once it has been cancelled.
    pub fn reach(&self, done: u32, frames: u32) -> Result<(), Failure> {
        self.done.store(done, Ordering::Relaxed);
        self.frames.store(frames, Ordering::Relaxed);
        if self.is_cancelled.load(Ordering::Relaxed) { Err(Failure::Cancelled) } else { Ok(()) }
    }

    /// Frames done, and frames in all.
    pub fn frames(&self) -> (u32, u32) {
        (self.done.load(Ordering::Relaxed), self.frames.load(Ordering::Relaxed))
    }

    pub fn time_left(&self) -> Option<Duration> {
        let (done, frames) = self.frames();
        (done > 2).then(|| self.began.elapsed() / done * frames.saturating_sub(done))
    }
}
