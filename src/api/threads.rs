//! Where long work runs, and how it is stopped. WebAssembly has one thread, whose stack is set when it is linked.

use super::{Error, within};
use hensoku_engine::search::{MAX_THREADS, STACK_SIZE, Signals, thread_pool};
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// Ends a search or a solver from another thread, or from a progress callback. A clone is the same handle.
///
/// ```
/// # use hensoku::*;
/// # use std::time::Duration;
/// let game = Game::new("chess")?;
/// let search = Search { time: Some(Duration::MAX), ..Search::default() };
/// let analysis = game.analyse_with_progress(&search, |so_far| if so_far.depth >= 3 { search.stop.stop() })?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Signals>);

impl Stop {
    /// The work ends soon, with what it has found. Later work with this handle ends at once.
    pub fn stop(&self) {
        self.flag().store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.flag().load(Relaxed)
    }

    pub(super) fn flag(&self) -> &AtomicBool {
        &self.0.stop
    }

    pub(super) fn signals(&self) -> &Signals {
        &self.0
    }
}

/// Runs work on a thread with room to search, since the caller's may have little. Without optimisation, compiling a
/// large variant needs that room too.
pub(super) fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    if !HAS_THREADS {
        return Ok(work());
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work).map_err(no_thread)?;
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Runs work on a pool of such threads, by default one for each core.
pub(super) fn on_pool<T: Send>(threads: Option<usize>, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    let threads = threads.map(|threads| within("threads", threads, 1..=MAX_THREADS)).transpose()?;
    if !HAS_THREADS {
        return Ok(work());
    }
    Ok(thread_pool(threads.unwrap_or(0)).map_err(no_thread)?.install(work))
}

fn no_thread(cause: impl Display) -> Error {
    Error(format!("cannot start a thread: {cause}"))
}
