//! The seats that play inside this process. Neither watches the referee's clocks.

use super::{Answer, Evaluation, Request, Seat, SeatError, is_secret_set_up};
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits, Line, OutOfMemory, Report};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A varied turn is one of the best so many.
const VARIED_LINES: usize = 4;
/// It is at most so many centipawns worse than the best. Each turn in a row that offers no choice adds as much again,
/// up to the maximum, or a sharp game would always go the same way.
const VARIED_MARGIN: i32 = 30;
const MAX_VARIED_MARGIN: i32 = 120;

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
    /// How many more times it picks among several turns.
    varied_turns: usize,
    varied_margin: i32,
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
        Ok(Self { engine, limits, takes_shortcuts: false, varied_turns: 0, varied_margin: VARIED_MARGIN, nodes: 0 })
    }

    /// Plays an only step without a search, and sets up a secret array at random.
    pub fn with_shortcuts(self) -> Self {
        Self { takes_shortcuts: true, ..self }
    }

    /// The first so many times that several turns are about as good, it picks one at random, so that games differ.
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

    fn think(&mut self, game: &Game) -> Report {
        if self.varied_turns == 0 {
            self.engine.lines = 1;
            return self.engine.think_alone(game, &self.limits);
        }

        // More lines need more nodes, and a random number of them varies the scores too.
        let vary = |nodes: u64| self.engine.random.random_range(nodes..=nodes.saturating_mul(VARIED_LINES as u64));
        let limits = Limits { nodes: self.limits.nodes.map(vary), ..self.limits.clone() };
        self.engine.lines = VARIED_LINES;
        self.engine.think_alone(game, &limits)
    }

    /// One of a search's lines, of which the first is the best.
    fn pick<'a>(&mut self, lines: &'a [Line]) -> &'a Line {
        let best = lines[0].assessment;
        let is_near = |line: &&Line| line.assessment.centipawns >= best.centipawns - self.varied_margin;
        let candidates = lines.iter().take_while(is_near).count();
        if self.varied_turns == 0 || candidates == 1 || best.mate.is_some() {
            self.varied_margin = (self.varied_margin + VARIED_MARGIN).min(MAX_VARIED_MARGIN);
            return &lines[0];
        }

        self.varied_turns -= 1;
        self.varied_margin = VARIED_MARGIN;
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

        let report = self.think(game);
        self.nodes += report.nodes;

        let steps = game.turns(&self.pick(&report.lines).steps)[0].to_vec();
        let score = report.assessment.centipawns.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Ok(Answer::Turn { steps, evaluation: Evaluation { depth: report.depth, score, is_mate: false } })
    }
}
