//! Analysis of whole files: each turn of a game, and each position of a suite.

mod game;
mod graph;
mod suite;

pub use game::GameReview;
pub use graph::{Svg, sparkline};
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Assessment, Engine, Limits, Line, OutOfMemory, Report, Signals};
use rand::SeedableRng;
use serde_json::{Value, json};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
pub use suite::Trial;

/// Searches positions side by side on the current rayon pool, each on one thread.
pub struct Reviewer {
    limits: Limits,
    evaluator: AnyEvaluator,
    /// One for each thread.
    engines: Arc<[Mutex<Engine>]>,
}

impl Reviewer {
    /// The threads share the `hash` out between them.
    pub fn new(
        evaluator: AnyEvaluator,
        limits: Limits,
        lines: usize,
        threads: usize,
        hash: usize,
    ) -> Result<Self, OutOfMemory> {
        let engine = |_| {
            let mut engine = Engine::new(evaluator.clone(), (hash / threads).max(1))?;
            engine.lines = lines;
            Ok(Mutex::new(engine))
        };
        let engines = (0..threads).map(engine).collect::<Result<_, _>>()?;
        Ok(Self { limits, evaluator, engines })
    }

    /// A reviewer for another variant or network, which shares these engines.
    pub fn with_evaluator(&self, evaluator: AnyEvaluator) -> Self {
        Self { limits: self.limits.clone(), evaluator, engines: self.engines.clone() }
    }

    fn think(&self, game: &Game) -> Report {
        self.search(game, &self.limits, &Signals::default(), &mut |_| {})
    }

    /// The last whole iteration, of at most so many, and how many there were. With long turns, the scores of
    /// different iterations cannot be compared.
    fn iterate(&self, game: &Game, first_step: Option<Step>, most: usize) -> (Report, usize) {
        let (limits, signals) =
            (Limits { search_moves: Vec::from_iter(first_step), ..self.limits.clone() }, Signals::default());
        let (mut last, mut iterations) = (None, 0);
        let last_report = self.search(game, &limits, &signals, &mut |report| {
            if iterations < most {
                (last, iterations) = (Some(report.clone()), iterations + 1);
            }
            signals.stop.store(iterations == most, Relaxed);
        });
        (last.filter(|_| last_report.assessment.mate.is_none()).unwrap_or(last_report), iterations)
    }

    /// Each search starts afresh, so that its result does not depend on which thread has it.
    fn search(&self, game: &Game, limits: &Limits, signals: &Signals, report: &mut dyn FnMut(&Report)) -> Report {
        let mut engine = self.engines[rayon::current_thread_index().unwrap_or(0)].lock().expect("no search panics");
        engine.set_evaluator(&self.evaluator);
        engine.clear();
        engine.random = Random::seed_from_u64(game.key());
        engine.think(game, limits, signals, report)
    }
}

/// Whether a line begins with a turn that does what these steps do.
fn begins_alike(game: &Game, line: &[Step], steps: &[Step]) -> bool {
    let key_after = |steps: &[Step]| {
        let mut game = game.clone();
        game.play(steps);
        game.key()
    };
    line.get(..steps.len()).is_some_and(|first| key_after(first) == key_after(steps))
}

/// Pawns or a distance to mate, or in a game of chance the expected share of the point.
pub fn score_text(game: &Game, assessment: Assessment) -> String {
    match assessment.mate {
        Some(turns) => format!("mate {turns}"),
        None if game.variant.spec().has_chance => format!("{:.1}%", 100.0 * assessment.expectation),
        None => format!("{:+.2}", f64::from(assessment.centipawns) / 100.0),
    }
}

fn score_as_json(Assessment { centipawns, mate, expectation }: Assessment) -> Value {
    match mate {
        Some(turns) => json!({ "mate": turns, "expectation": expectation }),
        None => json!({ "cp": centipawns, "expectation": expectation }),
    }
}

pub fn report_as_json(game: &Game, report: &Report) -> Value {
    let line = |line: &Line| {
        let turns = game.turn_texts(&line.steps);
        json!({ "turn": turns.first(), "score": score_as_json(line.assessment), "pv": turns, "likelihood": line.likelihood })
    };
    json!({
        "variant": game.variant.name(),
        "fen": game.fen(),
        "result": game.outcome().map_or("*".into(), |outcome| outcome.to_string()),
        "series": game.turn().length,
        "moves_left": game.turn().left(),
        "bestmove": game.turn().actor.and_then(|_| game.turn_texts(&report.lines[0].steps).into_iter().next()),
        "score": score_as_json(report.assessment),
        "depth": report.depth,
        "nodes": report.nodes,
        "nps": report.nodes_per_second(),
        "seconds": report.time.as_secs_f64(),
        "lines": report.lines.iter().filter(|line| !line.steps.is_empty()).map(line).collect::<Vec<_>>(),
    })
}
