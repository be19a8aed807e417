//! Time limits and `stop`, and what a search reports when they end it. Time is counted in work.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::variant::rule_pairs;
use hensoku_engine::deadline::{Deadline, TimeSource};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits, Report, Signals, thread_pool};
use hensoku_engine::solve::{self, Budget, Verdict};
use hensoku_engine::testing::{sample, start_of};
use rand::SeedableRng;
use rayon::prelude::*;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const LIMIT: Duration = Duration::from_micros(600);
/// A few batches of steps.
const GRACE: Duration = Duration::from_micros(600);
const QUEEN_ENDING: &str = "8/8/8/8/8/8/2k5/K6Q w - - 0 6";

fn game_at(name: &str, fen: &str) -> Game {
    let mut game = start_of(name);
    game.set_fen(fen).unwrap();
    game
}

fn engine_for(game: &Game) -> Engine {
    let mut engine = Engine::new(AnyEvaluator::with_weights(&game.variant, None).unwrap(), 1).unwrap();
    engine.time_source = TimeSource::Work;
    engine.random = Random::seed_from_u64(1);
    engine
}

fn search(game: &Game, lines: usize, nodes: u64) -> Report {
    let mut engine = engine_for(game);
    engine.lines = lines;
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    thread_pool(1).unwrap().install(|| engine.think_alone(game, &limits))
}

fn assert_legal_turn(game: &Game, report: &Report) {
    let name = game.variant.name();
    let mut after = game.clone();
    let steps = &report.lines[0].steps;
    assert!(!steps.is_empty(), "{name}: no turn in {}", game.fen());
    for &step in steps {
        assert!(after.steps().contains(&step), "{name}: {} in {}", after.step_text(step), after.fen());
        after.play(&[step]);
    }
}

/// Searches once against the clock, and once after `stop`.
fn assert_stops(game: &Game) {
    let name = game.variant.name();
    let mut engine = engine_for(game);
    let timed = engine.think_alone(game, &Limits { time: Some(LIMIT), ..Limits::default() });
    assert!(timed.time <= LIMIT + GRACE, "{name}: {:?} in {}", timed.time, game.fen());
    assert_legal_turn(game, &timed);

    let signals = Signals { stop: true.into(), ..Signals::default() };
    let stopped = engine.think(game, &Limits::default(), &signals, &mut |_| {});
    assert!(stopped.time <= LIMIT + GRACE, "{name}: {:?} after stop in {}", stopped.time, game.fen());
    assert_legal_turn(game, &stopped);
}

#[test]
fn every_search_stops_in_time_with_a_legal_turn() {
    thread_pool(0).unwrap().install(|| {
        sample(1200, rule_pairs()).par_iter().enumerate().for_each(|(number, name)| {
            let mut game = start_of(name);
            let mut random = Random::seed_from_u64(1);
            for _ in 0..number % 41 {
                game.play_at_random(&mut random);
            }
            while game.roll(&mut random).is_some() {}
            if game.outcome().is_none() {
                assert_stops(&game);
            }
        });
    });
}

#[test]
fn legality_that_looks_ahead_does_not_hold_a_search_up() {
    let in_check = "1r6/8/8/8/8/8/8/8//8/8/2n2N2/8/8/8/8/8//6r1/8/8/8/8/8/8/8//\
                    2bqkb2/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR b KQ - 0 2 roll=4";
    let games = [
        start_of("glinski+replacement+checkless"),
        game_at("replacement+checkless", "rnb1q1kb/pp1p2pp/3Bp3/PP6/1p1n2p1/NPNP1r2/P1BP1P1P/R3Q1KR w - - 3 23"),
        game_at("total+dicecount", in_check),
    ];
    for game in &games {
        assert_legal_turn(game, &search(game, 1, 20_000));
    }
}

#[test]
fn the_solvers_stop_in_time() {
    let stop = AtomicBool::new(false);
    let budget = || Budget { megabytes: 1, deadline: Deadline::start(TimeSource::Work, Some(LIMIT), &stop) };
    for name in ["chess", "total", "glinski+replacement+checkless", "progressive"] {
        let game = start_of(name);
        let for_proof = budget();
        assert_eq!(solve::prove(&game, &for_proof).verdict, Verdict::OutOfTime, "{name}");
        assert!(for_proof.deadline.elapsed() <= LIMIT + GRACE, "{name}");

        let for_mate = budget();
        assert!(!thread_pool(1).unwrap().install(|| solve::mates(&game, 3, false, &for_mate)).is_complete, "{name}");
        assert!(for_mate.deadline.elapsed() <= LIMIT + GRACE, "{name}");
    }
}

#[test]
fn quiescence_ends_among_many_queens() {
    let game = game_at("chess", "knqqqqqq/nnqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/NNQQQQQQ/KNQQQQQQ w");
    let limits = Limits { depth: Some(1), nodes: Some(500_000), ..Limits::default() };
    assert_eq!(engine_for(&game).think_alone(&game, &limits).depth, 1);
}

#[test]
fn more_lines_do_not_lose_a_mate() {
    let mut game = start_of("progressive");
    game.play_text("e4 e5,f6 Nf3,Bc4,Bxg8").unwrap();
    for nodes in [100_000, 300_000] {
        assert_eq!(search(&game, 3, nodes).lines[0].assessment.mate, Some(1));
    }
}

#[test]
fn a_lone_king_is_shut_in_and_knows_it() {
    let mut game = game_at("progressive", QUEEN_ENDING);
    assert_eq!(search(&game, 1, 1_000_000).assessment.mate, Some(2));

    game.play_text("a1a2,a2a3,a3b4,b4c4,h1h2").unwrap();
    assert_eq!(search(&game, 1, 50_000).assessment.mate, Some(-1));
    for nodes in (1..30).map(|batches| 256 * batches) {
        let assessment = search(&game, 1, nodes).assessment;
        assert!(assessment.mate.is_some() || assessment.centipawns.abs() <= 3000, "{assessment:?}");
    }
}

#[test]
fn a_stopped_search_tells_a_bound_from_a_score_and_has_a_reply() {
    let game = game_at("chess", "8/7p/B6k/1p3pp1/8/P4P2/1b1Q2Pq/3KR3 w - - 0 40");
    for nodes in (1..40).map(|batches| 512 * batches) {
        let mut last_exact = None;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let report = engine_for(&game).think(&game, &limits, &Signals::default(), &mut |report| {
            assert!(!report.lines[0].is_lower_bound);
            last_exact = Some(report.lines[0].steps[0]);
        });

        let best = &report.lines[0];
        assert!(best.steps.len() >= 2, "no reply after {nodes} nodes");
        if best.is_lower_bound && best.assessment.mate.is_none() {
            assert_ne!(Some(best.steps[0]), last_exact, "after {nodes} nodes");
        }
    }
}
