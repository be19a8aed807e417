//! Work that can be spread over several turns. It has a thread of its own, but runs only while a search waits for it,
//! so it takes none of the opponent's time and no search has to outstay its deadline.

use super::workshop::Watch;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

/// How often a search that waits asks whether it may go on.
const POLL: Duration = Duration::from_millis(1);

/// To drop it gives the work up.
pub struct Background<T>(Arc<Shared<T>>);

struct Shared<T> {
    gate: Mutex<Gate>,
    changed: Condvar,
    /// Holds `None` if the work has failed.
    result: OnceLock<Option<T>>,
}

#[derive(Default)]
struct Gate {
    waiting: usize,
    is_given_up: bool,
}

impl<T: Send + Sync + 'static> Background<T> {
    pub fn start(work: impl FnOnce(&Watch) -> Option<T> + Send + 'static) -> Self {
        let shared = Arc::new(Shared { gate: Mutex::default(), changed: Condvar::new(), result: OnceLock::new() });
        let own = shared.clone();
        let run = move || {
            // A panic must not leave a search waiting for ever.
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&|_| own.may_go_on())));
            own.result.get_or_init(|| result.ok().flatten());
            own.changed.notify_all();
        };
        if std::thread::Builder::new().spawn(run).is_err() {
            shared.result.get_or_init(|| None);
        }
        Self(shared)
    }

    /// Lets the work run for as long as `has_time` says, and returns its result if it has one by then.
    pub fn wait(&self, has_time: &dyn Fn() -> bool) -> Option<&T> {
        let shared = &*self.0;
        let mut gate = shared.lock();
        gate.waiting += 1;
        shared.changed.notify_all();
        while shared.result.get().is_none() && has_time() {
            (gate, _) = shared.changed.wait_timeout(gate, POLL).expect("nothing panics under the lock");
        }
        gate.waiting -= 1;
        self.result()
    }

    /// Whether waiting gains from what earlier searches have done.
    pub fn has_head_start(&self) -> bool {
        true
    }

    pub fn result(&self) -> Option<&T> {
        self.0.result.get()?.as_ref()
    }
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> Option<T> + Send) -> Option<T> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()?.install(work)
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, Gate> {
        self.gate.lock().expect("nothing panics under the lock")
    }

    /// Blocks while nobody waits.
    fn may_go_on(&self) -> bool {
        let is_closed = |gate: &mut Gate| gate.waiting == 0 && !gate.is_given_up;
        !self.changed.wait_while(self.lock(), is_closed).expect("nothing panics under the lock").is_given_up
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.0.lock().is_given_up = true;
        self.0.changed.notify_all();
    }
}
