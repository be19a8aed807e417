//! The helper threads, which sleep between searches.
//!
//! A new thread may wait some milliseconds for a core of its own, and has none of the evaluation's caches. On a fast
//! clock that would cost more than its help is worth.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// The stack that a thread needs to search, in bytes. Only the part that is used takes memory.
pub const STACK_SIZE: usize = 32 << 20;

/// Threads with room to search on. With 0 there is one for each core.
pub fn thread_pool(threads: usize) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build()
}

#[derive(Default)]
pub struct Helpers {
    /// How many were asked for.
    wanted: usize,
    pool: Option<ThreadPool>,
}

impl Helpers {
    /// Has so many threads ready, or fewer if the system refuses. Returns how many there are.
    pub fn muster(&mut self, wanted: usize) -> usize {
        if wanted != self.wanted {
            *self = Self { wanted, pool: None };
            let counts = std::iter::successors(Some(wanted), |count| Some(count / 2));
            self.pool = counts.take_while(|&count| count > 0).find_map(|count| thread_pool(count).ok());
        }
        self.pool.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Runs `main` on the calling thread and each job on a helper, and waits for all.
    /// There must be no more jobs than `muster` has promised.
    pub fn run<T>(&self, jobs: Vec<impl FnOnce() + Send>, main: impl FnOnce() -> T) -> T {
        let Some(pool) = self.pool.as_ref().filter(|_| !jobs.is_empty()) else { return main() };
        pool.in_place_scope(|scope| {
            for job in jobs {
                scope.spawn(|_| job());
            }
            main()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;
    use std::sync::{Barrier, Mutex};
    use std::thread::{self, ThreadId};

    /// Each job waits for all the others, so this ends only if they run at once.
    fn threads_at_work(helpers: &mut Helpers, wanted: usize) -> HashSet<ThreadId> {
        let count = helpers.muster(wanted);
        let barrier = Barrier::new(count + 1);
        let ids = Mutex::new(HashSet::new());
        let job = || {
            ids.lock().unwrap().insert(thread::current().id());
            barrier.wait();
        };
        helpers.run(vec![&job; count], || barrier.wait());
        ids.into_inner().unwrap()
    }

    #[test]
    fn the_same_threads_help_until_their_number_changes() {
        let mut helpers = Helpers::default();
        let first = threads_at_work(&mut helpers, 3);
        assert_eq!(first.len(), 3);
        for _ in 0..200 {
            assert_eq!(threads_at_work(&mut helpers, 3), first);
        }
        assert_eq!(threads_at_work(&mut helpers, 2).len(), 2);
        assert!(threads_at_work(&mut helpers, 0).is_empty());
    }
}
