//! A system that keeps its state outside the world, where keyframes cannot restore it. It exists to
//! show that the seek test can fail.

use std::cell::Cell;

thread_local! {
    static TICKS_SEEN: Cell<Option<u32>> = const { Cell::new(None) };
}

pub(crate) fn drift() -> Option<f64> {
    let seen = TICKS_SEEN.get()?;
    TICKS_SEEN.set(Some(seen + 1));
    Some(f64::from(seen) * 1e-12)
}

pub(super) fn running<T>(test: impl FnOnce() -> T) -> T {
    TICKS_SEEN.set(Some(0));
    let result = test();
    TICKS_SEEN.set(None);
    result
}
