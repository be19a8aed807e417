//! The games that inputs are tried in.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::variant::Catalogue;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::testing::sample_games;
use once_cell::sync::{Lazy, OnceCell};
use rand::SeedableRng;

const EXAMPLE_GAMES: usize = 60;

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

static STARTS: Lazy<Vec<Start>> = Lazy::new(|| {
    let catalogue = Catalogue::default();
    let built_in = catalogue.listings().map(|listing| listing.name.as_str());
    built_in.chain(COMBINATIONS).map(Start::new).collect()
});

/// A variant's start position and its evaluator. Each takes longer to make than an input takes to try, so each is made
/// on first use and kept.
pub struct Start {
    pub name: String,
    game: OnceCell<Game>,
    evaluator: OnceCell<AnyEvaluator>,
}

impl Start {
    fn new(name: &str) -> Self {
        Self { name: name.into(), game: OnceCell::new(), evaluator: OnceCell::new() }
    }

    /// The games that examples are made in: some built-in ones, and the combinations.
    pub fn for_examples() -> impl Iterator<Item = &'static Self> {
        let names = sample_games(EXAMPLE_GAMES).into_iter().chain(COMBINATIONS.map(String::from));
        names.filter_map(|name| Self::named(&name))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        STARTS.iter().find(|start| start.name == name)
    }

    pub fn game(&self) -> &Game {
        self.game.get_or_init(|| Game::new(Catalogue::default().load(&self.name, false).expect("it is built in")))
    }

    pub fn evaluator(&self) -> &AnyEvaluator {
        self.evaluator.get_or_init(|| AnyEvaluator::built_in(&self.game().variant))
    }
}

/// A game after so many random steps, or at its end. The position is the seed.
pub fn random_playout(start: &Game, steps: usize) -> Game {
    let mut game = start.clone();
    let mut random = Random::seed_from_u64(game.key());
    for _ in 0..steps {
        game.play_at_random(&mut random);
    }
    game
}
