//! Waits for the display on a thread of its own. The event thread is then free, and a press is stamped when it happens.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use timewright_render::Gpu;
use wgpu::{CurrentSurfaceTexture, Surface, SurfaceTexture};

pub enum Order {
    Acquire(Arc<Surface<'static>>),
    /// After a stall, which only tests ask for.
    Present(SurfaceTexture, Duration),
}

pub enum Answer {
    Acquired(CurrentSurfaceTexture),
    /// With how long the GPU then still took.
    Presented(Duration),
}

/// It takes one order at a time.
pub struct Presenter {
    orders: Option<Sender<Order>>,
    answers: Receiver<Answer>,
    thread: Option<JoinHandle<()>>,
    is_busy: bool,
}

fn obey(gpu: &Gpu, order: Order) -> Answer {
    match order {
        Order::Acquire(surface) => Answer::Acquired(surface.get_current_texture()),
        Order::Present(target, stall) => {
            std::thread::sleep(stall);
            let began = std::time::Instant::now();
            gpu.queue.present(target);
            // A frame that was begun before this one is drawn would show older input. A fault shows in `Gpu::check`.
            gpu.wait().ok();
            Answer::Presented(began.elapsed())
        }
    }
}

/// Calls its function when it is dropped, so that a thread that panics is missed at once.
struct Waker<F: Fn()>(F);

impl<F: Fn()> Drop for Waker<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Presenter {
    /// `wake` is called for each answer.
    pub fn start(gpu: Gpu, wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, inbox), (outbox, answers)) = (channel(), channel());
        let thread = std::thread::spawn(move || {
            let waker = Waker(wake);
            let outbox = outbox;
            for order in inbox {
                outbox.send(obey(&gpu, order)).ok();
                waker.0();
            }
        });
        Self { orders: Some(orders), answers, thread: Some(thread), is_busy: false }
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub fn order(&mut self, order: Order) {
        self.is_busy = true;
        self.orders.as_ref().and_then(|orders| orders.send(order).ok()).expect("the presenter is running");
    }

    pub fn answer(&mut self) -> Option<Answer> {
        let answer = self.answers.try_recv();
        assert!(!matches!(answer, Err(TryRecvError::Disconnected)), "the presenter has stopped");
        self.is_busy &= answer.is_err();
        answer.ok()
    }
}

impl Drop for Presenter {
    /// The surface must not outlast the display's connection.
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}
