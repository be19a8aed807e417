//! The seats that play inside this process. Neither watches the referee's clocks.

use super::{Answer, Evaluation, Request, Seat, SeatError, is_secret_set_up};
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits, Line, OutOfMemory};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

/// A varied turn is one of the best so many, and at most so many centipawns worse than the best.
const VARIED_LINES: usize = 4;
const VARIED_MARGIN: i32 = 30;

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
    /// How many more of its turns are varied.
    varied_turns: usize,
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
        Ok(Self { engine, limits, takes_shortcuts: false, varied_turns: 0, nodes: 0 })
    }

    /// Plays an only step without a search, and sets up a secret array at random.
    pub fn with_shortcuts(self) -> Self {
        Self { takes_shortcuts: true, ..self }
    }

    /// Picks its first turns at random from those that are about as good as the best, so that games differ.
    pub fn with_varied_turns(self, varied_turns: usize) -> Self {
        Self { varied_turns, ..self }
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

    /// One of a search's lines, of which the first is the best.
    fn pick<'a>(&mut self, lines: &'a [Line]) -> &'a Line {
        let best = lines[0].assessment;
        let is_near = |line: &&Line| line.assessment.centipawns >= best.centipawns - VARIED_MARGIN;
        let candidates = lines.iter().take_while(is_near).count();
        if candidates == 1 || best.mate.is_some() {
            return &lines[0];
        }
        lines[..candidates].choose(&mut self.engine.random).expect("the best line is a candidate")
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

        self.engine.lines = if self.varied_turns > 0 { VARIED_LINES } else { 1 };
        self.varied_turns = self.varied_turns.saturating_sub(1);
        let report = self.engine.think_alone(game, &self.limits);
        self.nodes += report.nodes;

        let steps = game.turns(&self.pick(&report.lines).steps)[0].to_vec();
        let score = report.assessment.centipawns.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Ok(Answer::Turn { steps, evaluation: Evaluation { depth: report.depth, score, is_mate: false } })
    }
}
