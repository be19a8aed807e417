//! The games that inputs are tried in, and what is done with any position that loads.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::variant::Catalogue;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits};
use hensoku_play::drawing;
use once_cell::sync::{Lazy, OnceCell};
use rand::SeedableRng;

/// Between them they give most rules another board, or another kind of turn.
const COMBINATIONS: [&str; 10] = [
    "circe+progressive",
    "glinski+doublemove",
    "crazyhouse+3check",
    "capablanca+atomic",
    "alice+pocketknight",
    "giveaway+dice",
    "chess960+kriegspiel",
    "threelevel+circe",
    "grand+refusal",
    "kamikaze+grid",
];

static STARTS: Lazy<Vec<(String, OnceCell<Game>)>> = Lazy::new(|| {
    let catalogue = Catalogue::default();
    let names = catalogue.listings().map(|listing| listing.name.as_str()).chain(COMBINATIONS);
    names.map(|name| (name.into(), OnceCell::new())).collect()
});

pub fn names() -> impl Iterator<Item = &'static str> {
    STARTS.iter().map(|(name, _)| name.as_str())
}

pub fn start_of(name: &str) -> Option<Game> {
    let (_, start) = STARTS.iter().find(|(known, _)| known == name)?;
    Some(start.get_or_init(|| Game::new(Catalogue::default().load(name, false).expect("it is built in"))).clone())
}

/// A game after so many random steps, or at its end.
pub fn played_on(mut game: Game, steps: usize) -> Game {
    let mut random = Random::seed_from_u64(game.key());
    for _ in 0..steps {
        game.play_at_random(&mut random);
    }
    game
}

/// Generates, prints and searches, and plays the turn that is found.
pub fn exercise(game: &Game) {
    exercise_with(game, AnyEvaluator::built_in(&game.variant));
}

pub fn exercise_with(game: &Game, evaluator: AnyEvaluator) {
    let mut game = game.clone();
    game.check_properties();
    std::hint::black_box((
        drawing::diagram(&game),
        game.situation(),
        drawing::position_as_json(&game),
        drawing::position_for_page(&game),
    ));
    let (mut engine, limits) =
        (Engine::new(evaluator, 1).expect("a megabyte fits"), Limits { nodes: Some(1), ..Limits::default() });
    engine.random = Random::seed_from_u64(1);
    let report = engine.think_alone(&game, &limits);
    for &step in &report.lines[0].steps {
        assert!(game.steps().contains(&step), "{} in {}", game.step_text(step), game.fen());
        game.play(&[step]);
    }
    std::hint::black_box((drawing::diagram(&game), game.situation(), game.fen()));
}
