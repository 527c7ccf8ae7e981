//! What a fight keeps only to save work. It can be worked out again, so it is no part of the state.

use std::fmt;

#[derive(Clone, Default)]
pub(crate) struct Spare<T>(Option<Box<T>>);

impl<T: Default> Spare<T> {
    pub(crate) fn as_ref(&self) -> Option<&T> {
        self.0.as_deref()
    }

    pub(crate) fn get(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }

    /// For use while the rest of the fight changes.
    pub(crate) fn take(&mut self) -> Box<T> {
        self.0.take().unwrap_or_default()
    }

    pub(crate) fn put_back(&mut self, taken: Box<T>) {
        self.0 = Some(taken);
    }
}

impl<T> PartialEq for Spare<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Spare<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The last exponential decay. Most steps are as long as the one before.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decay(Option<(f64, f64)>);

impl Decay {
    /// The share that is left after so many time constants.
    pub(crate) fn after(&mut self, lags: f64) -> f64 {
        self.0.take_if(|last| last.0 != lags);
        self.0.get_or_insert_with(|| (lags, libm::exp(-lags))).1
    }
}
