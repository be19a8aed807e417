//! Ending a game before the rules do.

use super::Settings;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::Outcome;

/// A score that every side has reported for so many of its turns in a row.
#[derive(Clone, Copy)]
pub struct Streak {
    from_move: u16,
    turns: usize,
    centipawns: i32,
}

impl Streak {
    pub fn read(words: &[String], usual_score: u16) -> Result<Self, String> {
        let settings = Settings::read(words, &["score", "movecount", "movenumber"])?;
        Ok(Self {
            from_move: settings.number("movenumber")?.unwrap_or(0),
            turns: settings.number("movecount")?.map_or(5, std::num::NonZeroUsize::get),
            centipawns: settings.number("score")?.unwrap_or(usual_score).into(),
        })
    }

    fn holds(&self, scores: &[Option<i32>], test: impl Fn(i32) -> bool) -> bool {
        scores.rchunks_exact(self.turns).next().is_some_and(|last| last.iter().all(|score| score.is_some_and(&test)))
    }
}

pub struct Adjudication {
    pub win: Option<Streak>,
    pub draw: Option<Streak>,
    /// Counted from the end of the opening.
    pub most_moves: u16,
}

impl Adjudication {
    /// `scores` are those that each side has reported, in order.
    pub(super) fn verdict(&self, game: &Game, scores: &[Vec<Option<i32>>], moves_made: u16) -> Option<Outcome> {
        let draw = game.draw("adjudication");
        let sides = || (0..).map(Army).zip(scores).filter(|&(side, _)| draw.share(side) > 0);
        let is_due = |streak: &Streak| game.move_number() >= streak.from_move;
        let winner = self.win.filter(is_due).and_then(|win| {
            let agrees = |winner: Army| {
                sides().all(|(side, scores)| {
                    win.holds(scores, |score| score * if side == winner { 1 } else { -1 } >= win.centipawns)
                })
            };
            sides().map(|(side, _)| side).find(|&side| agrees(side))
        });
        let is_level =
            |level: Streak| sides().all(|(_, scores)| level.holds(scores, |score| score.abs() <= level.centipawns));
        match winner {
            Some(winner) => Some(Outcome::among(scores.len() as u8, |side| side == winner, "adjudication")),
            None if self.draw.filter(is_due).is_some_and(is_level) => Some(draw),
            None => (moves_made >= self.most_moves).then(|| game.draw("move limit")),
        }
    }

    pub(super) fn identity(&self) -> String {
        let text = |streak: Streak| format!("{} {} {}", streak.from_move, streak.turns, streak.centipawns);
        let [win, draw] = [self.win, self.draw].map(|streak| streak.map(text).unwrap_or_default());
        format!("{win},{draw},{}", self.most_moves)
    }
}
