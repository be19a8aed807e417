//! Numbered jobs on all threads, with their results in the order of the numbers.

use super::TrainError;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Whether to give up what is being done.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Hands results to `take` in the order of their numbers.
struct Collector<T, F> {
    /// The results that wait for an earlier one.
    waiting: BTreeMap<u64, T>,
    next: u64,
    take: F,
}

impl<T, F: FnMut(T) -> Result<ControlFlow<()>, TrainError>> Collector<T, F> {
    /// Breaks once `take` has had enough. After that, or after its error, the gap at `next` holds all others back.
    fn add(&mut self, number: u64, result: T) -> Result<ControlFlow<()>, TrainError> {
        self.waiting.insert(number, result);
        while let Some(result) = self.waiting.remove(&self.next) {
            if (self.take)(result)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.next += 1;
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Runs jobs 0, 1, 2 and so on, until `take` has had enough or a job is stopped, which it shows by `None`.
///
/// What `take` gets is therefore the start of one sequence, however many threads there are and however fast each is.
pub fn run_in_order<T: Send>(
    stop: Stop,
    job: impl Fn(u64, Stop) -> Result<Option<T>, TrainError> + Sync,
    take: impl FnMut(T) -> Result<ControlFlow<()>, TrainError> + Send,
) -> Result<(), TrainError> {
    let next_job = AtomicU64::new(0);
    let is_done = AtomicBool::new(false);
    let collector = Mutex::new(Collector { waiting: BTreeMap::new(), next: 0, take });
    let should_stop = || is_done.load(Relaxed) || stop();

    let work = || {
        while !should_stop() {
            let number = next_job.fetch_add(1, Relaxed);
            let Some(result) = job(number, &should_stop)? else { break };
            let mut collector = collector.lock().expect("no thread panics");
            if collector.add(number, result)?.is_break() {
                is_done.store(true, Relaxed);
            }
        }
        Ok(())
    };
    let results = rayon::broadcast(|_| {
        let result = work();
        if result.is_err() {
            is_done.store(true, Relaxed);
        }
        result
    });
    results.into_iter().collect()
}
