//! The limits of a solver.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// The memory and the time that a solver may use.
pub struct Budget<'a> {
    pub megabytes: usize,
    pub deadline: Option<Instant>,
    /// Set from outside, or when the deadline has passed.
    pub stop: &'a AtomicBool,
}

impl Budget<'_> {
    pub(super) fn bytes(&self) -> usize {
        self.megabytes << 20
    }

    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Sets `stop` if the deadline has passed.
    pub(super) fn poll(&self) {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.stop.store(true, Relaxed);
        }
    }
}
