//! How long frames take, and whether the fine picture is too much for this GPU at this size.

use std::time::Duration;

/// Well over a refresh at 60 Hz, which presenting may wait for.
const TOO_SLOW: Duration = Duration::from_millis(24);
/// So many frames in a row, since the first ones compile shaders.
const PATIENCE: u32 = 30;

#[derive(Default)]
pub struct Pace {
    /// Smoothed.
    pub frame_time: Option<Duration>,
    slow_frames: u32,
}

impl Pace {
    /// What the event thread took for a frame, and what the GPU took after that.
    pub fn note(&mut self, cpu: Duration, gpu: Duration) {
        let steady = |so_far: Duration| so_far.mul_f32(0.9) + (cpu + gpu).mul_f32(0.1);
        self.frame_time = Some(self.frame_time.map_or(Duration::ZERO, steady));
        self.slow_frames = if gpu > TOO_SLOW { self.slow_frames.saturating_add(1) } else { 0 };
    }

    pub fn is_gpu_too_slow(&self) -> bool {
        self.slow_frames >= PATIENCE
    }
}

#[cfg(test)]
#[test]
fn only_a_gpu_that_stays_slow_is_too_slow() {
    let after = |frames: &[(u64, u64, u32)]| {
        let mut pace = Pace::default();
        for &(cpu, gpu, count) in frames {
            (0..count).for_each(|_| pace.note(Duration::from_millis(cpu), Duration::from_millis(gpu)));
        }
        pace.is_gpu_too_slow()
    };
    assert!(after(&[(2, 30, 30)]));
    assert!(
        !after(&[(2, 17, 500)])
            && !after(&[(60, 3, 500)])
            && !after(&[(2, 200, 20), (2, 5, 1), (2, 200, 20)])
    );
}
