//! Takes the place of `background` where there are no threads. Work runs within the search that waits for it, and what
//! is not finished in time is lost.

use super::workshop::Watch;
use std::sync::OnceLock;

type Work<T> = dyn Fn(&Watch) -> Option<T> + Send + Sync;

pub struct Background<T> {
    work: Box<Work<T>>,
    /// Holds `None` if the work has failed.
    result: OnceLock<Option<T>>,
}

impl<T: Send + Sync + 'static> Background<T> {
    pub fn start(work: impl Fn(&Watch) -> Option<T> + Send + Sync + 'static) -> Self {
        Self { work: Box::new(work), result: OnceLock::new() }
    }

    /// Does the work from its start, for as long as `has_time` says, and returns its result if it has one by then.
    pub fn wait(&self, has_time: &(dyn Fn() -> bool + Sync)) -> Option<&T> {
        if self.result.get().is_none() {
            let result = (self.work)(&|_| has_time());
            if result.is_some() || has_time() {
                self.result.get_or_init(|| result);
            }
        }
        self.result()
    }

    /// Whether waiting gains from what earlier searches have done.
    pub fn has_head_start(&self) -> bool {
        self.result.get().is_some()
    }

    pub fn result(&self) -> Option<&T> {
        self.result.get()?.as_ref()
    }
}

pub fn on_threads<T>(_threads: usize, work: impl FnOnce() -> Option<T>) -> Option<T> {
    work()
}
