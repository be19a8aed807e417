//! Numbered jobs on all threads, with their results in the order of the numbers.

use super::TrainError;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Whether to give up what is being done.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

struct Collector<T, F> {
    /// The results that wait for an earlier one.
    early: BTreeMap<u64, T>,
    next: u64,
    take: F,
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
    let collector = Mutex::new(Collector { early: BTreeMap::new(), next: 0, take });
    let should_stop = || is_done.load(Relaxed) || stop();
    let work = || {
        while !should_stop() {
            let number = next_job.fetch_add(1, Relaxed);
            let Some(result) = job(number, &should_stop)? else { break };
            let collector = &mut *collector.lock().expect("no thread panics");
            collector.early.insert(number, result);
            while !is_done.load(Relaxed)
                && let Some(result) = collector.early.remove(&collector.next)
            {
                let flow = (collector.take)(result)?;
                collector.next += 1;
                is_done.fetch_or(flow.is_break(), Relaxed);
            }
        }
        Ok(())
    };
    let outcomes = rayon::broadcast(|_| work().inspect_err(|_| is_done.store(true, Relaxed)));
    outcomes.into_iter().collect()
}
