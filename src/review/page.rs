//! A game's review as the board in the browser shows it.

use super::Reviewer;
use super::game::TurnReview;
use super::numbering::{first_san, numbered_line};
use hensoku_core::game::Game;
use hensoku_play::browser::{JudgedTurn, Verdict, advice_for, steps_between};

const MAX_LINE_TURNS: usize = 8;

/// Judges the choices of a game one after another, but for the first `known`.
pub fn judged_turns(reviewer: &Reviewer, game: &Game, known: usize) -> impl Iterator<Item = JudgedTurn> {
    let choices = game.choices();
    (known..choices.len()).map(move |index| {
        let last_end = index.checked_sub(1).map_or(0, |last| choices[last].end);
        TurnReview::new(reviewer, game, choices[index].clone()).for_page(game, last_end)
    })
}

impl TurnReview {
    fn for_page(&self, game: &Game, last_end: usize) -> JudgedTurn {
        let before = game.truncated(self.range.start);
        let share = self.played.assessment.expectation;
        let score = match game.truncated(self.range.end).outcome() {
            Some(outcome) => outcome.score(),
            None => format!("{:#}", self.as_published(game, self.score_after())),
        };
        JudgedTurn {
            start: self.range.start,
            end: self.range.end,
            steps: steps_between(game, last_end, self.range.end),
            seat: before.seat_to_act().index(),
            label: numbered_line(&before, &game.steps_in(self.range.clone())),
            score,
            share,
            loss: (self.report.assessment.expectation - share).max(0.0),
            verdict: self.verdict(&before),
        }
    }

    fn verdict(&self, before: &Game) -> Option<Verdict> {
        let mark = self.mark()?;
        let turns = before.turns(&self.report.lines[0].steps);
        let best = turns.first()?;
        Some(Verdict {
            mark: mark.name.into(),
            better: first_san(before, best),
            play: before.turn_text(best),
            line: numbered_line(before, &turns[..turns.len().min(MAX_LINE_TURNS)].concat()),
            advice: advice_for(before, best),
        })
    }
}
