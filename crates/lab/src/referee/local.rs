//! The seats that play inside this process. Neither watches the referee's clocks.

use super::{Answer, Evaluation, Request, Seat, SeatError, is_secret_set_up};
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits, OutOfMemory};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

/// Plays each legal step as likely as any other.
pub struct RandomSeat {
    random: Random,
}

impl RandomSeat {
    pub fn new(random: &mut Random) -> Self {
        Self { random: Random::from_rng(random) }
    }
}

impl Seat for RandomSeat {
    fn answer(&mut self, request: &Request) -> Result<Answer, SeatError> {
        Ok(Answer::Step(random_step(request.game, &mut self.random)))
    }
}

fn random_step(game: &Game, random: &mut Random) -> Step {
    *game.steps().choose(random).expect("a game that is not over has a step")
}

/// A search on the calling thread, with a transposition table of its own.
pub struct SearchSeat {
    engine: Engine,
    limits: Limits,
    takes_shortcuts: bool,
    nodes: u64,
}

impl SearchSeat {
    pub fn new(
        evaluator: &AnyEvaluator,
        hash_megabytes: usize,
        limits: Limits,
        random: &mut Random,
    ) -> Result<Self, OutOfMemory> {
        let mut engine = Engine::new(evaluator.clone(), hash_megabytes)?;
        engine.random = Random::from_rng(random);
        Ok(Self { engine, limits, takes_shortcuts: false, nodes: 0 })
    }

    /// Plays an only step without a search, and sets up a secret array at random.
    pub fn with_shortcuts(self) -> Self {
        Self { takes_shortcuts: true, ..self }
    }

    /// Of all its searches so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn shortcut(&mut self, game: &Game) -> Option<Step> {
        // A secret array is chosen by playing games, which would take longer than a whole game of self-play.
        if is_secret_set_up(game) {
            return Some(random_step(game, &mut self.engine.random));
        }
        match game.steps()[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

impl Seat for SearchSeat {
    fn answer(&mut self, request: &Request) -> Result<Answer, SeatError> {
        let game = request.game;
        if self.takes_shortcuts
            && let Some(step) = self.shortcut(game)
        {
            return Ok(Answer::Step(step));
        }

        let mut report = self.engine.think_alone(game, &self.limits);
        self.nodes += report.nodes;

        let mut steps = report.lines.swap_remove(0).steps;
        steps.truncate(game.turns(&steps)[0].len());
        let score = report.assessment.centipawns.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Ok(Answer::Turn { steps, evaluation: Evaluation { depth: report.depth, score, is_mate: false } })
    }
}
