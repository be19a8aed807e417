//! Exact answers: problems with a stipulation, and proofs of a forced win.

use super::threads::{Stop, on_deep_stack, on_pool};
use super::{Error, Game, within};
use hensoku_engine::deadline::{Deadline, TimeSource};
use hensoku_engine::search::{MAX_HASH, ensure_room};
use hensoku_engine::solve::problem::{self, Gap, Stipulation, Unsolvable, ensure_solvable};
use hensoku_engine::solve::{self, Verdict};
use serde::Serialize;
use std::time::Duration;

const DEFAULT_MEGABYTES: usize = 128;
/// The play of a longer direct, self or reflex problem can cost more than its keys.
const MAX_MOVES_WITH_PLAY: u8 = 3;

/// What a solver may use. By default it goes on until it has the answer.
#[derive(Clone, Debug)]
pub struct Budget {
    /// When to give up.
    pub time: Option<Duration>,
    /// The default is one for each core.
    pub threads: Option<usize>,
    /// The most memory, in megabytes. The default is 128.
    pub hash: usize,
    /// Ends the work early.
    pub stop: Stop,
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Solution {
    /// In coordinates, in alphabetical order: each key of a direct, self or reflex problem, or each whole solution of
    /// the others.
    pub answers: Vec<String>,
    /// As problemists write it, with the set play, the tries and the variations of a problem of up to three moves.
    pub text: String,
    /// Otherwise the solver was stopped, and there may be more answers.
    pub is_complete: bool,
}

/// Who wins a position by force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Proof {
    /// The side's first seat, if a win is proved.
    pub winner: Option<String>,
    /// How the win begins against the most stubborn defence, in coordinates.
    pub turns: Vec<String>,
    /// Otherwise time or memory ran out. A complete proof without a winner says that no side can force a win.
    pub is_complete: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self { time: None, threads: None, hash: DEFAULT_MEGABYTES, stop: Stop::default() }
    }
}

impl Budget {
    /// Starts the clock.
    fn start(&self) -> Result<solve::Budget<'_>, Error> {
        let megabytes = within("hash", self.hash, 1..=MAX_HASH)?;
        ensure_room(megabytes).map_err(Error::new)?;
        Ok(solve::Budget { megabytes, deadline: Deadline::start(TimeSource::Wall, self.time, self.stop.flag()) })
    }
}

impl Game {
    /// Solves a problem such as `#2`, `=2`, `h#2.5`, `s#3`, `r#2`, `hs#3` or `ser-h#7`. The seat to act moves first.
    /// Turns of several moves and three seats allow only `#N`, and dice and secrets nothing.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("chess")?;
    /// game.set_fen("kbK5/pp6/1P6/8/8/8/8/R7 w")?;
    /// assert_eq!(game.solve("#2", &Budget::default())?.answers, ["a1a6"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve(&self, stipulation: &str, budget: &Budget) -> Result<Solution, Error> {
        let stipulation: Stipulation = stipulation.parse().map_err(Error::new)?;
        let moves = stipulation.moves();
        let is_direct_mate = format!("#{moves}").parse().is_ok_and(|direct: Stipulation| direct == stipulation);
        let with_play = !stipulation.has_keys() || moves <= MAX_MOVES_WITH_PLAY;

        let running = budget.start()?;
        let find = || match problem::solve(&self.game, stipulation, with_play, &running) {
            Ok(solution) => Ok(self.solution_of(&solution)),
            Err(Unsolvable::Sides | Unsolvable::LongTurns) if is_direct_mate => Ok(self.mates(moves, &running)),
            Err(Unsolvable::Sides | Unsolvable::LongTurns) => {
                Err(Error(format!("{stipulation} needs two sides and turns of one step; this game allows only #N")))
            }
            Err(error) => Err(Error::new(error)),
        };
        let mut solution = on_pool(budget.threads, find)??;
        solution.answers.sort();
        Ok(solution)
    }

    fn solution_of(&self, solution: &problem::Solution) -> Solution {
        let answers = solution.answers().into_iter().map(|steps| self.game.turn_text(&steps).replace(',', " "));
        Solution {
            answers: answers.collect(),
            text: solution.text(&self.game).join("\n"),
            is_complete: matches!(solution.gap, None | Some(Gap::Play)),
        }
    }

    fn mates(&self, turns: u8, budget: &solve::Budget) -> Solution {
        let mates = solve::mates(&self.game, turns, false, budget);
        let keys_in_san: Vec<String> = mates.keys.iter().map(|key| self.game.san_turns(&key.steps).join(" ")).collect();
        Solution {
            answers: mates.keys.iter().map(|key| self.game.turn_text(&key.steps)).collect(),
            text: keys_in_san.join("\n"),
            is_complete: mates.is_complete,
        }
    }

    /// Looks for a forced win of any length, for any side, by proof-number search on one thread.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("antichess")?;
    /// game.play("e4")?;
    /// assert_eq!(game.prove(&Budget::default())?.winner.as_deref(), Some("Black"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn prove(&self, budget: &Budget) -> Result<Proof, Error> {
        ensure_solvable(&self.game).map_err(Error::new)?;
        if let Some(outcome) = self.outcome() {
            return Ok(Proof { winner: outcome.winners.into_iter().next(), turns: Vec::new(), is_complete: true });
        }

        let running = budget.start()?;
        let proof = on_deep_stack(|| solve::prove(&self.game, &running))?;
        Ok(Proof {
            winner: match proof.verdict {
                Verdict::WinFor(side) => Some(self.variant.seat_name(side)),
                _ => None,
            },
            turns: self.game.turn_texts(&proof.line),
            is_complete: matches!(proof.verdict, Verdict::WinFor(_) | Verdict::NoWin),
        })
    }
}
