//! Scores as text. Every score that is printed goes through here, so none loses its bound.

use hensoku_core::game::Game;
use hensoku_engine::search::{Assessment, Line, Report};
use std::fmt;

/// What a search that was stopped knows of the true score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

/// It prints as pawns or a distance to mate, or in a game of chance as the expected share of the point. A bound has
/// `>=` or `<=` before it, or with `{:#}` the signs `≥` and `≤`.
#[derive(Clone, Copy)]
pub struct Score {
    pub assessment: Assessment,
    pub bound: Bound,
    has_chance: bool,
}

impl Score {
    pub fn of_line(game: &Game, line: &Line) -> Self {
        Self::new(game, line.assessment, line.is_lower_bound)
    }

    /// The position's score. Before a roll it is an average, and so a bound if any roll's score is.
    pub fn of_report(game: &Game, report: &Report) -> Self {
        let is_roll_due = game.turn().actor.is_none();
        let deciding_lines = if is_roll_due { &report.lines[..] } else { &report.lines[..1] };
        Self::new(game, report.assessment, deciding_lines.iter().any(|line| line.is_lower_bound))
    }

    fn new(game: &Game, assessment: Assessment, is_lower_bound: bool) -> Self {
        let bound = if is_lower_bound { Bound::Lower } else { Bound::Exact };
        Self { assessment, bound, has_chance: game.variant.spec().has_chance }
    }

    /// The score of the other of two sides.
    pub fn flipped(self) -> Self {
        let assessment = Assessment {
            centipawns: -self.assessment.centipawns,
            mate: self.assessment.mate.map(|turns| -turns),
            expectation: 1.0 - self.assessment.expectation,
        };
        let bound = match self.bound {
            Bound::Exact => Bound::Exact,
            Bound::Lower => Bound::Upper,
            Bound::Upper => Bound::Lower,
        };
        Self { assessment, bound, ..self }
    }

    pub fn pawns(self) -> f64 {
        f64::from(self.assessment.centipawns) / 100.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = match self.bound {
            Bound::Exact => "",
            Bound::Lower if f.alternate() => "≥",
            Bound::Lower => ">=",
            Bound::Upper if f.alternate() => "≤",
            Bound::Upper => "<=",
        };
        f.pad(&match self.assessment.mate {
            Some(turns) => format!("{sign}mate {turns}"),
            None if self.has_chance => format!("{sign}{:.1}%", 100.0 * self.assessment.expectation),
            None => format!("{sign}{:+.2}", self.pawns()),
        })
    }
}
