//! Long work runs on a thread of its own. The calling thread lets go of the GIL, and takes it only to hear signals and
//! to report progress.

use crate::records::Record;
use crate::value_error;
use hensoku::{Analysis, Error, Stop};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// How soon Ctrl-C is heard.
const POLL: Duration = Duration::from_millis(10);

/// What the caller has given to follow some work.
#[derive(Default)]
pub struct Watch<'py> {
    /// A `threading.Event`.
    pub stop: Option<Bound<'py, PyAny>>,
    /// It is called with each `Analysis` that the work sends.
    pub progress: Option<Bound<'py, PyAny>>,
}

impl Watch<'_> {
    /// Runs work that obeys `stop`. An exception, from a signal or from `progress`, ends the work and is raised.
    pub fn run<T: Send>(
        &self,
        py: Python,
        stop: &Stop,
        work: impl FnOnce(&Sender<Analysis>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || work(&sender))?;
            let followed = self.follow(py, stop, receiver);
            stop.stop();
            let joined = py.detach(|| worker.join());
            followed?;
            joined.map_err(|_| PyRuntimeError::new_err("the engine has failed, which is a bug"))?.map_err(value_error)
        })
    }

    /// Returns when the work has ended, and so has dropped its sender.
    fn follow(&self, py: Python, stop: &Stop, mut receiver: Receiver<Analysis>) -> PyResult<()> {
        loop {
            py.check_signals()?;
            if let Some(event) = &self.stop
                && event.call_method0("is_set")?.is_truthy()?
            {
                stop.stop();
            }

            let waiting = &mut receiver;
            match (py.detach(move || waiting.recv_timeout(POLL)), &self.progress) {
                (Ok(analysis), Some(progress)) => drop(progress.call1((Record(analysis),))?),
                (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
                _ => {}
            }
        }
    }
}
