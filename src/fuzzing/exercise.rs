//! What is done with any position that loads.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits};
use hensoku_play::drawing;
use rand::SeedableRng;
use std::hint::black_box;

const HASH_MEGABYTES: usize = 1;

/// Generates, prints and searches, and plays the line that is found.
pub fn exercise(game: &Game, evaluator: &AnyEvaluator) {
    game.check_properties();
    describe(game);
    black_box(drawing::position_as_json(game));
    black_box(drawing::position_for_page(game));

    let mut engine = Engine::new(evaluator.clone(), HASH_MEGABYTES).expect("a megabyte fits");
    engine.random = Random::seed_from_u64(1);
    let report = engine.think_alone(game, &Limits { nodes: Some(1), ..Limits::default() });

    let mut game = game.clone();
    for &step in &report.lines[0].steps {
        assert!(game.steps().contains(&step), "{} in {}", game.step_text(step), game.fen());
        game.play(&[step]);
    }
    describe(&game);
}

fn describe(game: &Game) {
    black_box(drawing::diagram(game));
    black_box(game.situation());
    black_box(game.fen());
}
