//! The limits of a solver.

use crate::deadline::Deadline;

/// The memory and the time that a solver may use.
pub struct Budget<'a> {
    pub megabytes: usize,
    pub deadline: Deadline<'a>,
}

impl Budget<'_> {
    pub(super) fn bytes(&self) -> usize {
        self.megabytes << 20
    }

    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.deadline.is_over()
    }
}
