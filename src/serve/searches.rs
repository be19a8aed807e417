//! Searches, which stream to the page as lines of JSON, and stop when it no longer listens.

use super::analysis::analyse;
use super::engine_pool::EnginePool;
use super::error::ServerError;
use super::lobby::SharedRoom;
use super::lock;
use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use hensoku_core::game::Game;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Signals};
use hensoku_play::browser::Room;
use hensoku_play::sitting::SittingError;
use serde::Serialize;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

/// The most lines that wait for the page to read them.
const MAX_BACKLOG: usize = 64;

/// A search that has yet to get an engine.
pub struct Search {
    job: Job,
    signals: Arc<Signals>,
    evaluator: AnyEvaluator,
}

enum Job {
    Turn(SharedRoom),
    /// Of what the person may know. An error goes down the stream, as any other does.
    Analysis(Result<Game, SittingError>),
}

/// The sending end of a response.
struct JsonLines(mpsc::Sender<String>);

#[derive(Serialize)]
struct ErrorLine {
    error: String,
}

/// Stops a search when it is dropped.
struct StopOnDrop(Arc<Signals>);

impl Search {
    /// The engine plays its turn, and the new scene is sent. If the search is stopped, nothing is played or sent.
    pub fn for_turn(room: &SharedRoom) -> Self {
        let searcher = &mut lock(room).room.searcher;
        Self {
            job: Job::Turn(room.clone()),
            signals: searcher.replace_turn_search(),
            evaluator: searcher.evaluator().clone(),
        }
    }

    /// Each depth is sent, for the game when so many steps had been played, or now.
    pub fn for_analysis(room: &mut Room, at: Option<usize>) -> Self {
        let known = match at {
            Some(played) => room.sitting().knowledge_after(played),
            None => room.sitting().knowledge(),
        };
        Self {
            job: Job::Analysis(known),
            signals: room.searcher.replace_analysis(),
            evaluator: room.searcher.evaluator().clone(),
        }
    }

    /// Starts the search as soon as an engine is free.
    pub fn stream(self, engines: Arc<EnginePool>) -> Response {
        let (sender, receiver) = mpsc::channel(MAX_BACKLOG);
        let stopper = StopOnDrop(self.signals.clone());
        tokio::spawn(async move {
            let reservation = tokio::select! {
                reservation = engines.reserve() => reservation,
                () = sender.closed() => return,
            };
            tokio::task::spawn_blocking(move || self.run(&engines, reservation, &JsonLines(sender)));
        });

        // The body is dropped when the connection closes, and the stopper with it.
        let lines = ReceiverStream::new(receiver).map(move |line| {
            let _ = &stopper;
            Ok::<_, Infallible>(line)
        });
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
    }

    fn run(self, engines: &EnginePool, reservation: OwnedSemaphorePermit, output: &JsonLines) {
        let result = engines.lend(reservation, &self.evaluator, |engine| match self.job {
            Job::Turn(room) => play_turn(&room, engine, &self.signals, output),
            Job::Analysis(known) => {
                analyse(&known?, engine, &self.signals, |analysis| output.send(&analysis));
                Ok(())
            }
        });
        if let Err(error) = result {
            output.send(&ErrorLine { error: error.to_string() });
        }
    }
}

/// The room is not locked during the search, so that the person can look through the game or take a turn back.
/// Every change to the room stops its searches, and does so under the lock.
fn play_turn(
    shared: &SharedRoom,
    engine: &mut Engine,
    signals: &Signals,
    output: &JsonLines,
) -> Result<(), ServerError> {
    let mut kept = lock(shared);
    if signals.stop.load(Relaxed) {
        return Ok(());
    }
    if let Some(search) = kept.room.begin_engine_turn(engine) {
        drop(kept);
        let report = engine.think(&search.game, &search.limits, signals, &mut |_| {});
        kept = lock(shared);
        if signals.stop.load(Relaxed) || kept.is_stale() {
            return Ok(());
        }
        kept.room.finish_engine_turn(engine, &report);
        kept.save();
    }
    output.send(&kept.room.scene(None)?);
    Ok(())
}

impl JsonLines {
    /// A page that does not read loses lines, and cannot hold the thread.
    fn send(&self, value: &impl Serialize) {
        let line = serde_json::to_string(value).expect("plain data has a JSON form");
        let _ = self.0.try_send(line + "\n");
    }
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}
