//! The library's public API. It deals in text, so that the engine's own types stay free to change.

use hensoku_core::Random;
use hensoku_core::game;
use hensoku_core::variant::Catalogue;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::kernels::{Kernel, run_kernel};
use hensoku_engine::perft;
use hensoku_engine::search::{DEFAULT_HASH, Engine, Limits};
use rand::SeedableRng;
use std::sync::{Arc, OnceLock};

/// Bad input, with its cause in words.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A game in progress, in any variant.
///
/// ```
/// let mut game = hensoku::Game::new("doublemove")?;
/// game.play("e2e4,d2d4")?;
/// assert_eq!(game.steps().len(), 20);
/// assert_eq!(game.best_turn(10_000)?.unwrap().split(',').count(), 2);
/// # Ok::<(), hensoku::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    game: game::Game,
    /// Made by the first search, so that a program that only wants the rules loads no network.
    evaluator: Arc<OnceLock<AnyEvaluator>>,
}

impl Game {
    /// The start of a built-in game, by its name or alias, or of a combination such as `circe+grid`.
    ///
    /// ```
    /// # use hensoku::Game;
    /// assert!(Game::new("capablanca+atomic").is_ok());
    /// assert!(Game::new("glinsky").is_err_and(|error| error.to_string().contains("did you mean glinski?")));
    /// ```
    pub fn new(variant: &str) -> Result<Self, Error> {
        let variant = Catalogue::default().load(variant, false).map_err(Error::new)?;
        Ok(Self { game: game::Game::new(variant), evaluator: Arc::default() })
    }

    /// Starts afresh from a FEN. Rights that cannot exist are dropped. After an error the game is as it was.
    ///
    /// ```
    /// let mut game = hensoku::Game::new("chess")?;
    /// game.set_fen("4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1")?;
    /// assert_eq!(game.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// # Ok::<(), hensoku::Error>(())
    /// ```
    pub fn set_fen(&mut self, fen: &str) -> Result<(), Error> {
        let _warnings = self.game.set_fen(fen).map_err(Error::new)?;
        Ok(())
    }

    /// The position, as FEN.
    pub fn fen(&self) -> String {
        self.game.fen()
    }

    /// Plays steps that are separated by spaces or commas, as coordinates or in SAN. After an error the game is as it
    /// was.
    ///
    /// ```
    /// let mut game = hensoku::Game::new("chess")?;
    /// game.play("f2f3 e7e5")?;
    /// game.play("g4 Qh4#")?;
    /// assert_eq!(game.result().as_deref(), Some("0-1 {checkmate}"));
    /// assert!(game.steps().is_empty());
    /// # Ok::<(), hensoku::Error>(())
    /// ```
    pub fn play(&mut self, steps: &str) -> Result<(), Error> {
        self.game.play_text(steps).map_err(Error::new)
    }

    /// The legal steps, in no set order.
    pub fn steps(&self) -> Vec<String> {
        self.game.steps().into_iter().map(|step| self.game.step_text(step)).collect()
    }

    /// The result, such as `1-0 {checkmate}`, if the game is over.
    pub fn result(&self) -> Option<String> {
        self.game.outcome().map(|outcome| outcome.to_string())
    }

    /// The number of ways to play `depth` steps, counted on the current rayon pool.
    pub fn perft(&self, depth: u32) -> u64 {
        perft::perft(&self.game, depth)
    }

    /// The best turn that a search of about so many nodes finds, or `None` if the game is over or a roll is due.
    ///
    /// ```
    /// let mut game = hensoku::Game::new("chess")?;
    /// game.set_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
    /// assert_eq!(game.best_turn(1000)?.as_deref(), Some("a1a8"));
    /// # Ok::<(), hensoku::Error>(())
    /// ```
    pub fn best_turn(&self, nodes: u64) -> Result<Option<String>, Error> {
        let is_roll_due = self.game.turn().actor.is_none();
        if is_roll_due {
            return Ok(None);
        }

        let mut engine = Engine::new(self.evaluator().clone(), DEFAULT_HASH).map_err(Error::new)?;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let report = engine.think_alone(&self.game, &limits);
        Ok(self.game.turn_texts(&report.lines[0].steps).into_iter().next())
    }

    fn evaluator(&self) -> &AnyEvaluator {
        self.evaluator.get_or_init(|| AnyEvaluator::built_in(&self.game.variant))
    }
}

/// The positions of some random play, for the benchmarks. Not part of the API.
pub struct Sample {
    playout: Game,
}

impl Sample {
    const STEPS: usize = 100;
    const SEED: u64 = 1;

    /// Plays on from a game.
    pub fn of(game: &Game) -> Self {
        let mut playout = game.clone();
        let mut random = Random::seed_from_u64(Self::SEED);
        for _ in 0..Self::STEPS {
            playout.game.play_at_random(&mut random);
        }
        Self { playout }
    }

    /// Runs a kernel on each position, and returns how many there are.
    pub fn run(&self, kernel: Kernel) -> u64 {
        run_kernel(&self.playout.game, self.playout.evaluator(), kernel)
    }

    /// The start, after the roll if one is due.
    pub fn first_choice(&self) -> Game {
        let mut start = self.playout.clone();
        start.game.restart();
        start.game.roll(&mut Random::seed_from_u64(Self::SEED));
        start
    }
}
