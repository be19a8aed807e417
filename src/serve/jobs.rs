//! Jobs, which stream to the page as lines of JSON, and stop when it no longer listens.

use crate::service::{Job, Progress, Service};
use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use hensoku_engine::search::Signals;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

/// Any more jobs wait.
const MAX_JOBS: usize = 8;

static PERMITS: Semaphore = Semaphore::const_new(MAX_JOBS);

/// Stops a job when it is dropped.
struct StopOnDrop(Arc<Signals>);

/// Starts a job as soon as there is room for it. An error goes down the stream as its last line.
pub fn stream(service: Arc<Service>, job: Job, signals: Arc<Signals>) -> Response {
    let (sender, receiver) = mpsc::unbounded_channel();
    let stopper = StopOnDrop(signals.clone());
    tokio::spawn(async move {
        let permit = tokio::select! {
            permit = PERMITS.acquire() => permit,
            () = sender.closed() => return,
        };
        tokio::task::spawn_blocking(move || {
            let output = |line: String| drop(sender.send(line + "\n"));
            if let Err(error) = service.run(job, &Progress { signals: &signals, output: &output }) {
                output(serde_json::json!({ "error": error.to_string() }).to_string());
            }
            drop(permit);
        });
    });

    // The body is dropped when the connection closes, and the stopper with it.
    let lines = UnboundedReceiverStream::new(receiver).map(move |line| {
        let _ = &stopper;
        Ok::<_, Infallible>(line)
    });
    ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}
