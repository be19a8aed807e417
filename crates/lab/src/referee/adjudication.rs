//! Ending a game before the rules do: by the scores that the seats report, or by its length.

use hensoku_core::board::{Army, MAX_ARMIES};
use hensoku_core::game::Game;
use hensoku_core::ruleset::Outcome;

const REASON: &str = "adjudication";

/// A score that every side has reported for so many of its own turns in a row.
#[derive(Clone, Copy)]
pub struct Streak {
    /// No game is ended before this move.
    pub from_move: u16,
    pub turns: usize,
    pub centipawns: i32,
}

#[derive(Clone, Copy)]
pub struct Adjudication {
    /// One side leads by at least the streak's score, and all the others trail by as much.
    pub win: Option<Streak>,
    /// No side leads or trails by more than the streak's score.
    pub draw: Option<Streak>,
    /// A game is drawn after so many moves, counted from where the referee takes it over.
    pub max_moves: u16,
}

impl Adjudication {
    /// Scores end no game.
    pub const fn move_limit(max_moves: u16) -> Self {
        Self { win: None, draw: None, max_moves }
    }
}

/// For how many of its turns in a row a side has reported each kind of score.
#[derive(Clone, Copy, Default)]
struct Counts {
    winning: usize,
    losing: usize,
    level: usize,
}

pub(super) struct Adjudicator {
    win: Option<Streak>,
    draw: Option<Streak>,
    /// The game is drawn when this move is reached.
    move_limit: u16,
    /// By side.
    counts: [Counts; MAX_ARMIES],
}

impl Adjudicator {
    pub fn new(adjudication: Adjudication, opening: &Game) -> Self {
        Self {
            win: adjudication.win,
            draw: adjudication.draw,
            move_limit: opening.move_number().saturating_add(adjudication.max_moves),
            counts: Default::default(),
        }
    }

    /// Takes note of a side's turn. One without a score breaks the side's streaks.
    pub fn record(&mut self, side: Army, centipawns: Option<i32>) {
        let counts = &mut self.counts[side.index()];
        let Some(score) = centipawns else {
            *counts = Counts::default();
            return;
        };
        if let Some(win) = self.win {
            counts.winning = if score >= win.centipawns { counts.winning + 1 } else { 0 };
            counts.losing = if score <= -win.centipawns { counts.losing + 1 } else { 0 };
        }
        if let Some(draw) = self.draw {
            counts.level = if score.abs() <= draw.centipawns { counts.level + 1 } else { 0 };
        }
    }

    pub fn verdict(&self, game: &Game) -> Option<Outcome> {
        if let Some(winner) = self.winner(game) {
            return Some(Outcome::among(game.variant.spec().sides(), |side| side == winner, REASON));
        }
        if self.is_level(game) {
            return Some(game.draw(REASON));
        }
        (game.move_number() >= self.move_limit).then(|| game.draw("move limit"))
    }

    fn winner(&self, game: &Game) -> Option<Army> {
        let win = self.win.filter(|win| game.move_number() >= win.from_move)?;
        let agrees = |side: Army, winner: Army| {
            let counts = self.counts[side.index()];
            let turns = if side == winner { counts.winning } else { counts.losing };
            turns >= win.turns
        };
        let sides = sides_in_play(game);
        sides.clone().find(|&winner| sides.clone().all(|side| agrees(side, winner)))
    }

    fn is_level(&self, game: &Game) -> bool {
        let Some(draw) = self.draw else { return false };
        game.move_number() >= draw.from_move
            && sides_in_play(game).all(|side| self.counts[side.index()].level >= draw.turns)
    }
}

/// A side that has been knocked out has no say, and no share of a draw.
fn sides_in_play(game: &Game) -> impl Iterator<Item = Army> + Clone {
    let draw = game.draw(REASON);
    (0..game.variant.spec().sides()).map(Army).filter(move |&side| draw.share(side) > 0)
}
