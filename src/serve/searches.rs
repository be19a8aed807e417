//! Searches, which stream to the page as lines of JSON, and stop when it no longer listens.

use super::engines::Engines;
use super::fault::{Answer, Fault};
use super::lock;
use super::table::Table;
use crate::review::score_text;
use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Assessment, Engine, FULL_SKILL, Limits, Line, Report, Signals};
use hensoku_play::drawing;
use rand::SeedableRng;
use serde_json::{Value, json};
use std::convert::Infallible;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

const ANALYSED_LINES: usize = 3;
const LONGEST_ANALYSIS: Duration = Duration::from_secs(300);
const SHOWN_TURNS: usize = 12;
/// Lines that the page has not yet read.
const BACKLOG: usize = 64;

/// A table runs one search of each kind.
#[derive(Default)]
pub struct Searches {
    turn: Arc<Signals>,
    analysis: Arc<Signals>,
}

impl Searches {
    pub fn stop_all(&self) {
        [&self.turn, &self.analysis].iter().for_each(|signals| signals.stop.store(true, Relaxed));
    }
}

/// Stops a search, and returns the signals for the one that takes its place.
fn supersede(signals: &mut Arc<Signals>) -> Arc<Signals> {
    std::mem::take(signals).stop.store(true, Relaxed);
    signals.clone()
}

struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

/// Sends a line to the page.
type Tell<'a> = &'a dyn Fn(Value);
type Work = Box<dyn FnOnce(&mut Engine, &Signals, Tell) -> Answer<()> + Send>;

pub struct Search {
    signals: Arc<Signals>,
    evaluator: AnyEvaluator,
    work: Work,
}

impl Search {
    /// The engine plays its turn, and the new scene is sent. If the search is stopped, nothing is played or sent.
    pub fn for_turn(shared: Arc<Mutex<Table>>) -> Self {
        let signals = supersede(&mut lock(&shared).searches.turn);
        let evaluator = lock(&shared).sitting.engine.evaluator().clone();
        Self {
            signals,
            evaluator,
            work: Box::new(move |engine, signals, tell| play_turn(&shared, engine, signals, tell)),
        }
    }

    /// Each depth is sent. The search is handed the person's view and a fixed seed, so it cannot tell of more.
    pub fn for_analysis(table: &mut Table, at: Option<usize>) -> Self {
        let known = table.sitting.knowledge_after(at.unwrap_or(usize::MAX));
        let work = move |engine: &mut Engine, signals: &Signals, tell: Tell| {
            let known = known?;
            (engine.lines, engine.skill, engine.random) = (ANALYSED_LINES, FULL_SKILL, Random::seed_from_u64(0));
            let limits = Limits { time: Some(LONGEST_ANALYSIS), ..Limits::default() };
            let last_report = engine.think(&known, &limits, signals, &mut |report| tell(analysis(&known, report)));
            tell(analysis(&known, &last_report));
            Ok(())
        };
        let evaluator = table.sitting.engine.evaluator().clone();
        Self { signals: supersede(&mut table.searches.analysis), evaluator, work: Box::new(work) }
    }

    pub fn stream(self, engines: Arc<Engines>) -> Response {
        let (Self { signals, evaluator, work }, (sender, receiver)) = (self, mpsc::channel(BACKLOG));
        let guard = StopOnDrop(signals.clone());
        tokio::spawn(async move {
            let reservation = tokio::select! {
                reservation = engines.reserve() => reservation,
                () = sender.closed() => return,
            };
            tokio::task::spawn_blocking(move || {
                // A page that does not read loses lines, and cannot hold the thread.
                let tell = |line: Value| drop(sender.try_send(format!("{line}\n")));
                if let Err(Fault(_, cause)) =
                    engines.lend(reservation, &evaluator, |engine| work(engine, &signals, &tell))
                {
                    tell(json!({ "error": cause }));
                }
            });
        });
        // The body is dropped when the connection closes, and the guard with it.
        let lines = ReceiverStream::new(receiver).map(move |line| {
            let _ = &guard;
            Ok::<_, Infallible>(line)
        });
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
    }
}

/// The table is not locked during the search, so that the person can look through the game or take a turn back.
fn play_turn(shared: &Mutex<Table>, engine: &mut Engine, signals: &Signals, tell: Tell) -> Answer<()> {
    let mut table = lock(shared);
    if signals.stop.load(Relaxed) {
        return Ok(());
    } else if table.is_engine_due() {
        let (game, limits) = (table.sitting.truth().clone(), table.engine_limits());
        engine.lines = 1;
        engine.skill = table.players.skills[game.seat_to_act().index()].unwrap_or(FULL_SKILL);
        engine.random = Random::from_rng(&mut table.sitting.engine.random);
        engine.blind_players = std::mem::take(&mut table.sitting.engine.blind_players);
        drop(table);
        let report = engine.think(&game, &limits, signals, &mut |_| {});
        table = lock(shared);
        // Every change to the table stops its searches, and does so under the lock.
        if signals.stop.load(Relaxed) {
            return Ok(());
        }
        table.sitting.engine.blind_players = std::mem::take(&mut engine.blind_players);
        table.play_engine_turn(&report);
    }
    table.scene(None).map(tell)
}

/// Scores are the first side's, or with three sides that of the seat to act.
fn analysis(known: &Game, report: &Report) -> Value {
    let seat = if known.variant.spec().sides() == 2 { Army::WHITE } else { known.seat_to_act() };
    let for_seat = |own: Assessment| match known.side_to_act() == seat {
        true => own,
        false => Assessment {
            centipawns: -own.centipawns,
            mate: own.mate.map(|turns| -turns),
            expectation: 1.0 - own.expectation,
        },
    };
    let line = |line: &Line| {
        let mut turns = if known.has_secrets() { known.turn_texts(&line.steps) } else { known.san_turns(&line.steps) };
        turns.truncate(SHOWN_TURNS);
        let first = known.turns(&line.steps).first().copied().unwrap_or_default();
        let trails: Value = first.iter().map(|&step| drawing::trail(known, step)).collect();
        json!({ "score": score_text(known, for_seat(line.assessment)), "turns": turns, "trails": trails })
    };
    let lines = report.lines.iter().filter(|line| !line.steps.is_empty()).take(2 * ANALYSED_LINES);
    let whole = for_seat(report.assessment);
    json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "seat": seat.0,
        "score": score_text(known, whole),
        "share": whole.expectation,
        "lines": lines.map(line).collect::<Value>(),
    })
}
