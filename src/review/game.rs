//! A game's turns, each against the best that the search finds.

use super::json::{AnalysisJson, ScoreJson};
use super::score::Bound;
use super::{Reviewer, Score, begins_with};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::Scoresheet;
use hensoku_engine::search::Report;
use rayon::prelude::*;
use serde::Serialize;
use std::ops::Range;

/// A grade for a bad turn.
pub(super) struct Mark {
    pub name: &'static str,
    /// The share of the point that a turn must give away to earn the mark.
    pub min_loss: f64,
    /// The numeric annotation glyph (NAG) of PGN.
    pub glyph: u8,
}

/// Mildest first. In a level game they cost about half a pawn, a pawn, and two pawns.
const MARKS: [Mark; 3] = [
    Mark { name: "inaccuracy", min_loss: 0.06, glyph: 6 },
    Mark { name: "mistake", min_loss: 0.11, glyph: 2 },
    Mark { name: "blunder", min_loss: 0.18, glyph: 4 },
];

pub struct GameReview {
    pub(super) sheet: Scoresheet,
    pub(super) turns: Vec<TurnReview>,
}

impl GameReview {
    /// Searches the turns side by side. `on_turn` is called as each of `Game::choices` is done.
    pub fn new(reviewer: &Reviewer, sheet: Scoresheet, on_turn: &(dyn Fn() + Sync)) -> Self {
        let review_turn = |range| {
            let review = TurnReview::new(reviewer, &sheet.game, range);
            on_turn();
            review
        };
        let turns = sheet.game.choices().into_par_iter().with_max_len(1).map(review_turn).collect();
        Self { sheet, turns }
    }

    /// The game as `pgn --json` prints it, and its turns.
    pub fn as_json(&self) -> impl Serialize {
        let turns = self.turns.iter().map(|turn| turn.as_json(&self.sheet.game)).collect();
        GameJson { sheet: self.sheet.as_json(), turns }
    }
}

pub(super) struct TurnReview {
    /// Where the turn's steps are in the game, less any roll.
    pub range: Range<usize>,
    pub side: Army,
    /// The search of the position before the turn.
    pub report: Report,
    /// The score of the turn that was played, for the mover.
    pub played: Score,
}

impl TurnReview {
    pub fn new(reviewer: &Reviewer, game: &Game, range: Range<usize>) -> Self {
        let before = game.truncated(range.start);
        let steps = game.steps_in(range.clone());
        let best = reviewer.iterate(&before, None, None);

        let played_line =
            best.report.lines.iter().find(|line| before.has_secrets() || begins_with(&before, &line.steps, &steps));
        let played = match played_line {
            Some(line) => Score::of_line(game, line),
            None => {
                // With long turns, the scores of different iterations cannot be compared.
                let has_long_turns = before.variant.spec().profile.has_long_turns;
                let needs_same_iteration = has_long_turns && best.report.assessment.mate.is_none();
                let max_iterations = needs_same_iteration.then_some(best.number.max(1));

                let before_last_step = game.truncated(range.end - 1);
                let iteration = reviewer.iterate(&before_last_step, steps.last().copied(), max_iterations);
                Score::of_report(&before_last_step, &iteration.report)
            }
        };
        Self { range, side: before.side_to_act(), report: best.report, played }
    }

    pub fn mark(&self) -> Option<&'static Mark> {
        // A turn that is at least so good may have lost nothing.
        if self.played.bound == Bound::Lower {
            return None;
        }
        let loss = self.report.assessment.expectation - self.played.assessment.expectation;
        MARKS.iter().rfind(|mark| loss >= mark.min_loss)
    }

    /// The mover's score in the position that the turn leads to.
    pub fn score_after(&self) -> Score {
        // The turn that has been played is one of those that the mate takes.
        let mut after = self.played;
        after.assessment.mate = after.assessment.mate.map(|turns| if turns > 1 { turns - 1 } else { turns });
        after
    }

    /// With two sides a score is given as the first side's, and with three as the mover's.
    pub fn as_published(&self, game: &Game, movers_score: Score) -> Score {
        let is_second_of_two = self.side == Army::BLACK && game.variant.spec().sides() == 2;
        if is_second_of_two { movers_score.flipped() } else { movers_score }
    }

    fn as_json(&self, game: &Game) -> TurnJson {
        let before = game.truncated(self.range.start);
        let steps = game.steps_in(self.range.clone());
        TurnJson {
            number: before.move_number(),
            seat: before.variant.spec().board.army_name(before.seat_to_act()).into(),
            played: before.turn_text(&steps),
            san: before.san_turns(&steps).join(","),
            score: self.played.assessment.into(),
            lowerbound: self.played.bound == Bound::Lower,
            mark: self.mark().map(|mark| mark.name),
            analysis: AnalysisJson::new(&before, &self.report),
        }
    }
}

#[derive(Serialize)]
struct GameJson<Sheet> {
    #[serde(flatten)]
    sheet: Sheet,
    turns: Vec<TurnJson>,
}

#[derive(Serialize)]
struct TurnJson {
    number: u16,
    seat: String,
    played: String,
    san: String,
    score: ScoreJson,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lowerbound: bool,
    mark: Option<&'static str>,
    analysis: AnalysisJson,
}
