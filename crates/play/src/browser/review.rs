//! The review that is kept with a game. It grows a turn at a time, and holds for as much of the main line as is
//! unchanged.

use super::{ActionError, AdvisedStep, Room};
use hensoku_core::game::Game;
use serde::{Deserialize, Serialize};

/// One of `Game::choices`, against the best that a search has found.
#[derive(Clone, Deserialize, Serialize)]
pub struct JudgedTurn {
    /// The number of steps before the choice, and before the position that it leads to.
    pub start: usize,
    pub end: usize,
    /// All the steps since the choice before it, by which it is known again.
    pub steps: Vec<String>,
    pub seat: usize,
    /// In SAN, with its number.
    pub label: String,
    /// After the turn: the first side's, or with three sides the mover's.
    pub score: String,
    /// The part of the point that the mover's side can expect after the turn, and how much more it could have had.
    pub share: f64,
    pub loss: f64,
    pub verdict: Option<Verdict>,
}

/// What is said of a bad turn.
#[derive(Clone, Deserialize, Serialize)]
pub struct Verdict {
    /// Such as `blunder`.
    pub mark: String,
    /// The better turn, in SAN and as it is typed.
    pub better: String,
    pub play: String,
    /// In SAN, from the better turn on.
    pub line: String,
    pub advice: Vec<AdvisedStep>,
}

#[derive(Serialize)]
pub struct PageReview<'a> {
    turns: &'a [JudgedTurn],
    /// How many a whole review has.
    total: usize,
}

/// What [`JudgedTurn::steps`] is for the steps of a game between two points.
pub fn steps_between(game: &Game, start: usize, end: usize) -> Vec<String> {
    game.steps_in(start..end).into_iter().map(|step| game.step_text(step)).collect()
}

impl Room {
    /// There is none while men are hidden.
    pub fn review(&self) -> PageReview<'_> {
        if self.main.viewer().is_some() {
            return PageReview { turns: &[], total: 0 };
        }
        PageReview { turns: self.judged_turns(), total: self.main.truth().choices().len() }
    }

    /// The main line, and how many of its choices have been judged.
    pub fn game_to_review(&self) -> Result<(Game, usize), ActionError> {
        if self.main.viewer().is_some() {
            return Err(ActionError::ReviewWhileHidden);
        }
        Ok((self.main.truth().clone(), self.judged_turns().len()))
    }

    /// Takes a turn if it is the next that the review lacks. The game may have changed since it was judged.
    pub(super) fn add_judged_turn(&mut self, turn: JudgedTurn) -> Result<(), ActionError> {
        let (game, known) = self.game_to_review()?;
        let mut turns = self.judged[..known].to_vec();
        turns.push(turn);
        if count_fitting(&turns, &game) > known {
            self.judged = turns;
        }
        Ok(())
    }

    /// The others stay in memory, since an undo may bring their steps back.
    pub(super) fn judged_turns(&self) -> &[JudgedTurn] {
        &self.judged[..count_fitting(&self.judged, self.main.truth())]
    }
}

/// How many of the first turns are those of a game.
fn count_fitting(turns: &[JudgedTurn], game: &Game) -> usize {
    if turns.is_empty() {
        return 0;
    }
    let seats = game.variant.spec().board.armies().len();
    let mut count = 0;
    let mut last_end = 0;
    for (turn, choice) in turns.iter().zip(game.choices()) {
        let is_in_place = (turn.start..turn.end) == choice && turn.seat < seats;
        if !is_in_place || turn.steps != steps_between(game, last_end, turn.end) {
            break;
        }
        count += 1;
        last_end = turn.end;
    }
    count
}
