//! The opponent's moves and the engine's, and what follows each: a search, or a claim of the result.

use super::adapter::PASS;
use super::{XBoard, dialect, offer};
use crate::output::say;
use crate::protocol::error::XBoardError;
use crate::protocol::null_move::{self, NullMoveError};
use hensoku_core::board::Army;
use hensoku_core::position::Step;
use hensoku_core::ruleset::{StepError, WHOLE};
use hensoku_core::words::split_word;
use std::time::Duration;

/// A draw is accepted when the engine stands worse than this, in centipawns.
const DRAW_THRESHOLD: i32 = -40;
/// After so many moves, it is accepted in a dead level position too.
const MOVES_BEFORE_LEVEL_DRAW: u16 = 30;

/// GUIs send one of these before a position with Black to move, whatever the game.
const DUMMY_MOVES: [&str; 2] = ["a2a3", "b2b3"];
/// How long the position may take to follow.
const DUMMY_MOVE_PATIENCE: Duration = Duration::from_secs(1);

/// Why a move is not played.
#[derive(Debug, thiserror::Error)]
enum MoveError {
    #[error("there is no legal position")]
    NoPosition,
    #[error("only the umpire tells of moves in this game")]
    UnderUmpire,
    #[error("the move is missing")]
    Missing,
    #[error("{}", .0.reason)]
    Illegal(#[from] StepError),
    #[error(transparent)]
    NullMove(#[from] NullMoveError),
}

impl XBoard {
    /// The engine takes the side to act.
    pub(super) fn go(&mut self) -> Result<(), XBoardError> {
        if !self.has_position {
            return Err(XBoardError::NoPosition);
        }
        let game = self.session.game();
        let is_own_step = self.engine_side == Some(game.side_to_act()) && game.turn().actor.is_some();
        if self.is_refereed && !is_own_step {
            return Err(XBoardError::NotThisSeatsStep);
        }
        self.engine_side = Some(game.side_to_act());
        self.is_analysing = false;

        // A GUI that says `go` after a draw by counting has chosen to play on.
        if !game.is_blind() && game.steps().is_empty() {
            self.claim_result();
        } else {
            self.think();
        }
        Ok(())
    }

    /// Whether a move is only there to pass the turn to Black before `setboard`.
    pub(super) fn is_dummy_move(&mut self, text: &str) -> bool {
        let is_setting_up = self.engine_side.is_none() && self.search.is_none() && self.session.game().played() == 0;
        if !is_setting_up || !DUMMY_MOVES.contains(&text) {
            return false;
        }
        let Some(next_line) = self.events.peek_line(DUMMY_MOVE_PATIENCE) else { return false };
        let (next_command, _) = split_word(next_line);
        next_command == "setboard"
    }

    pub(super) fn receive_move(&mut self, text: &str) {
        if self.adapter.is_some() && self.has_position {
            self.receive_ply(text);
            return;
        }
        if let Err(error) = self.play_move(text) {
            say!("{}", dialect::illegal_move(&error.to_string(), text));
            return;
        }

        self.progress.ponder_move.clear();
        if self.is_ponder_hit() {
            self.on_ponder_hit();
        } else if self.is_analysing {
            self.analyse();
        } else {
            self.cancel_search();
            self.go_on();
        }
    }

    fn play_move(&mut self, text: &str) -> Result<(), MoveError> {
        if !self.has_position {
            return Err(MoveError::NoPosition);
        }
        let game = self.session.sitting.edit();
        if game.is_blind() {
            return Err(MoveError::UnderUmpire);
        }
        // Nobody may pass in a game against the engine.
        if text == PASS && self.engine_side.is_none() {
            return Ok(null_move::play(game)?);
        }
        let turn = self.notation.read_turn(game, text);
        if turn.is_empty() {
            return Err(MoveError::Missing);
        }
        Ok(game.play_text(&turn)?)
    }

    /// Sends and plays the engine's turn.
    pub(super) fn make_move(&mut self, steps: &[Step]) {
        self.progress.last_engine_side = self.engine_side;
        if self.adapter.is_some() {
            self.draw_steps(steps);
            self.go_on();
            return;
        }

        let is_drawn = self.session.game().outcome().is_some_and(|outcome| outcome.share(Army::WHITE) == WHOLE / 2);
        if is_drawn && self.must_play_on() {
            say!("offer draw");
        }
        say!("move {}", self.notation.write_turns(self.session.game(), steps).join(","));
        // Under an umpire the move is a try, and the engine will hear what became of it.
        if !self.session.game().is_blind() {
            self.session.sitting.play(steps);
            self.go_on();
        }
    }

    /// After a turn: claims the result, or thinks if it is the engine's turn.
    pub(super) fn go_on(&mut self) {
        self.catch_up();
        let game = self.session.game();
        let plays_unasked = self.engine_side.is_some() && !self.is_refereed;
        if plays_unasked && game.outcome().is_some() && !self.must_play_on() {
            self.claim_result();
        } else if plays_unasked && self.engine_side == Some(game.side_to_act()) {
            self.think();
        } else {
            self.prompt_person();
        }
    }

    /// Whether the game has ended by a rule that XBoard lacks, such as perpetual check or counting, and still has moves.
    /// Against an engine a claim would be forfeited, and to wait would lose on time.
    fn must_play_on(&self) -> bool {
        let game = self.session.game();
        let Some(outcome) = game.outcome() else { return false };
        if !self.is_judged_by_xboard() || game.steps().is_empty() {
            return false;
        }
        match self.engine_side.map(|side| outcome.share(side)) {
            Some(WHOLE) => true,
            Some(0) | None => false,
            Some(_) => !offer::can_check_draw(&game.variant, outcome),
        }
    }

    /// Whether XBoard follows the game and checks what the engine says, as it does between two engines.
    pub(super) fn is_judged_by_xboard(&self) -> bool {
        self.faces_engine && self.adapter.is_none() && !self.is_extended()
    }

    /// XBoard forfeits an engine that claims, against another, a win that it cannot check. It believes the loser.
    fn claim_result(&self) {
        let game = self.session.game();
        let Some(outcome) = game.outcome() else { return };
        if self.is_extended() {
            say!("{outcome}");
            return;
        }
        let has_won = self.engine_side.is_some_and(|side| outcome.share(side) == WHOLE);
        let is_believed = self.adapter.is_some() || offer::can_check_claims(&game.variant);
        if is_believed || !has_won || !self.faces_engine {
            say!("{}", dialect::write_outcome(outcome));
        }
    }

    pub(super) fn consider_draw(&self) {
        let Some(score) = self.progress.last_score else { return };
        let is_dead_level = score == 0 && self.moves_into_play(self.session.game()) > MOVES_BEFORE_LEVEL_DRAW;
        if is_dead_level || score < DRAW_THRESHOLD {
            say!("offer draw");
        }
    }
}
