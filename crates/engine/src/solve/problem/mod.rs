//! Problems with a stipulation: direct, self, reflex, help and series play, to mate or to stalemate.

mod fairy;
mod forced;
mod helped;
mod phases;
mod sieve;
mod solver;
mod stipulation;
mod table;
#[cfg(test)]
mod tests;
mod text;

use super::{Budget, side_to_act};
use hensoku_core::game::{Game, with_history};
use hensoku_core::position::{Position, Step, Turn};
use hensoku_core::rules::Aspect;
use hensoku_core::ruleset::{Hooks, Ruleset};
use hensoku_core::variant::Variant;
use sieve::{Insight, Sieves};
use solver::Problem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use stipulation::{Ending, Play};
use table::Table;

pub use fairy::{FairyPiece, PieceError, fairy_pieces_in, with_pieces};
pub use stipulation::{Stipulation, StipulationError};

/// The most solutions, and the most lines of play.
pub const MAX_LINES: usize = 1_000_000;

/// A step and all that follows it.
///
/// `Step::NONE` lets a turn go by, as in `Game::play`. It stands between the moves of a series. After an attack it
/// leads to the threats, and has no sequels in zugzwang. Several sequels to one defence are duals.
#[derive(Clone, Debug)]
pub struct Variation {
    pub step: Step,
    pub sequels: Vec<Variation>,
}

/// A first move that only one defence refutes.
pub struct Try {
    pub play: Variation,
    pub refutation: Step,
}

pub struct Solution {
    pub stipulation: Stipulation,
    /// The keys, or the lines of a help play or a series.
    pub actual_play: Vec<Variation>,
    /// What would follow if the other side were to move.
    pub set_play: Vec<Variation>,
    pub tries: Vec<Try>,
    pub gap: Option<Gap>,
}

/// What a solution lacks. All that it has is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// The deadline came before all answers were found.
    Answers,
    /// There are more answers than `MAX_LINES`.
    TooManyAnswers,
    /// The answers are complete, but the deadline came before the play was, or it has more lines than `MAX_LINES`.
    Play,
}

/// Why a game has no exact solutions.
#[derive(Debug, thiserror::Error)]
pub enum Unsolvable {
    #[error("{0} has dice, so nothing in it is forced; analyse gives the chances")]
    Dice(String),
    #[error("{0} has secrets, and a solution would need to see them")]
    Secrets(String),
    #[error("a stipulation is for two sides, and this game has more; --mate takes any number")]
    Sides,
    #[error("a stipulation needs turns of one move, and those of this game can have more steps; --mate takes any")]
    LongTurns,
    #[error("the men are still being placed, and a stipulation needs a position in play")]
    Placing,
}

/// Checks that nothing in a game is left to chance or hidden.
pub fn ensure_solvable(game: &Game) -> Result<(), Unsolvable> {
    if game.variant.spec().has_chance {
        return Err(Unsolvable::Dice(game.variant.name()));
    }
    if game.has_secrets() {
        return Err(Unsolvable::Secrets(game.variant.name()));
    }
    Ok(())
}

/// Solves the problem at a game's position, on the current rayon pool.
///
/// `with_play` asks for the set play, the tries, and the play after each key.
pub fn solve(game: &Game, stipulation: Stipulation, with_play: bool, budget: &Budget) -> Result<Solution, Unsolvable> {
    let variant = &game.variant;
    ensure_solvable(game)?;
    if variant.spec().sides() != 2 {
        return Err(Unsolvable::Sides);
    }
    if has_long_turns(variant) {
        return Err(Unsolvable::LongTurns);
    }
    if game.turn() != Turn::of(game.turn().seat) {
        return Err(Unsolvable::Placing);
    }

    Ok(with_history!(game.history(), history => {
        let insight = Insight::of(&history.rules, &variant.rules);
        solve_with(&history.rules, &history.now, insight, stipulation, with_play, budget)
    }))
}

/// Whether a rule can give a turn more steps than one.
fn has_long_turns(variant: &Variant) -> bool {
    let lengthening = Hooks::SETTLE | Hooks::BEGIN_TURN | Hooks::INTERCEPT;
    variant.rules.iter().any(|rule| rule.owns.contains(&Aspect::Turn) && rule.hooks.intersects(lengthening))
}

fn solve_with<const W: usize>(
    rules: &Ruleset<W>,
    root: &Position<W>,
    insight: Insight,
    stipulation: Stipulation,
    with_play: bool,
    budget: &Budget,
) -> Solution {
    let first = side_to_act(rules, root);
    let problem = &Problem {
        rules,
        stipulation,
        finisher: if stipulation.has_half_move { first.opponent() } else { first },
        sieves: Sieves::new(rules, insight),
        table: Table::new(budget.bytes().min(useful_bytes(stipulation))),
        deadline: &budget.deadline,
        room: AtomicUsize::new(MAX_LINES),
    };

    let actual_play = match stipulation.play {
        Play::Forced => problem.keys(root).into_iter().map(Variation::leaf).collect(),
        Play::Help | Play::Series => problem.lines(root, stipulation.steps()),
    };
    let mut solution = Solution { stipulation, actual_play, set_play: Vec::new(), tries: Vec::new(), gap: None };
    if budget.is_spent() {
        let is_full = problem.room.load(Relaxed) == 0;
        solution.gap = Some(if is_full { Gap::TooManyAnswers } else { Gap::Answers });
    } else if with_play && solution.add_play(problem, root).is_none() {
        solution.gap = Some(Gap::Play);
    }
    solution
}

/// More than the largest table that a problem can fill. Short problems are solved before a larger one is cleared.
fn useful_bytes(stipulation: Stipulation) -> usize {
    const FOR_NO_STEP: usize = 1 << 10;
    const GROWTH_PER_STEP: usize = 16;

    let steps = match stipulation.play {
        Play::Forced => stipulation.moves + 1,
        Play::Help | Play::Series => stipulation.steps(),
    };
    FOR_NO_STEP.saturating_mul(GROWTH_PER_STEP.saturating_pow(steps.into()))
}

impl Variation {
    fn leaf(step: Step) -> Self {
        Self { step, sequels: Vec::new() }
    }

    /// Shows each line to its end, or to its last step but one if `omits_last`, with what is omitted.
    fn each_line(&self, path: &mut Vec<Step>, omits_last: bool, visit: &mut impl FnMut(&[Step], &[Self])) {
        path.push(self.step);
        if self.sequels.iter().all(|sequel| omits_last && sequel.sequels.is_empty()) {
            visit(path, &self.sequels);
        } else {
            self.sequels.iter().for_each(|sequel| sequel.each_line(path, omits_last, visit));
        }
        path.pop();
    }
}

impl Solution {
    /// Each key, or the steps of each solution. A mate that is compelled is no part of one, and nor is a pass.
    pub fn answers(&self) -> Vec<Vec<Step>> {
        if self.stipulation.has_keys() {
            return self.actual_play.iter().map(|key| vec![key.step]).collect();
        }
        let mut answers = Vec::new();
        let mut add = |line: &[Step], _: &[Variation]| {
            answers.push(line.iter().copied().filter(|&step| step != Step::NONE).collect());
        };
        for variation in &self.actual_play {
            variation.each_line(&mut Vec::new(), self.stipulation.ending == Ending::Compel, &mut add);
        }
        answers
    }

    /// Adds one phase after another, each whole or not at all. `None` if one is missing.
    fn add_play<'a, const W: usize>(&mut self, problem: &'a Problem<'a, W>, root: &Position<W>) -> Option<()> {
        let whole = |phase| (!problem.deadline.is_over()).then_some(phase);
        problem.room.store(MAX_LINES, Relaxed);
        match self.stipulation.play {
            Play::Forced => {
                let keys: Vec<Step> = self.actual_play.iter().map(|key| key.step).collect();
                self.actual_play = whole(problem.actual_play(root, &keys))?;
                self.set_play = whole(problem.set_defences(root))?;
                self.tries = Some(problem.tries(root, &keys)).filter(|_| !problem.deadline.is_over())?;
            }
            Play::Help => {
                if let Some(passed) = problem.pass(root)
                    && let Some(steps) = self.stipulation.steps().checked_sub(1)
                {
                    self.set_play = whole(problem.lines(&passed, steps))?;
                }
            }
            Play::Series => {}
        }
        Some(())
    }
}
