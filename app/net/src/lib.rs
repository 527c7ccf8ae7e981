//! Messages and sockets. What is done about them is the studio's business.

mod acceptor;
mod fields;
mod inbox;
mod link;
mod passes;
#[cfg(any(test, feature = "testing"))]
#[allow(clippy::unwrap_used)]
pub mod probe;
pub mod review;
mod said;
mod socket;
#[cfg(test)]
mod tests;

pub use self::link::{Heard, Listener, Peer, USUAL_PORT};
pub use self::said::{Hello, Said, Timed};

fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
