//! The chances of a win, a draw and a loss, for `UCI_ShowWDL`.

use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::search::Line;
use std::fmt;

const PER_MILLE: u32 = 1000;

/// In thousandths. The losses are the rest.
pub struct Wdl {
    wins: u32,
    draws: u32,
}

impl Wdl {
    /// The wins and half of the draws come to the line's expectation.
    pub fn of(line: &Line, game: &Game) -> Self {
        let assessment = line.assessment;
        if assessment.mate.is_none() && assessment.centipawns == 0 && leads_to_draw(game, &line.steps) {
            return Self { wins: 0, draws: PER_MILLE };
        }

        let expectation = assessment.expectation;
        let is_over = line.steps.is_empty();
        if is_over {
            return Self { wins: per_mille(expectation), draws: 0 };
        }

        // As if the two halves of the point were won apart, which leaves no draws when the result is certain.
        let wins = per_mille(expectation.powi(2));
        let losses = per_mille((1.0 - expectation).powi(2));
        Self { wins, draws: PER_MILLE.saturating_sub(wins + losses) }
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.wins, self.draws, PER_MILLE - self.wins - self.draws)
    }
}

fn per_mille(chance: f64) -> u32 {
    (chance * f64::from(PER_MILLE)).round() as u32
}

/// Whether a level line ends the game, or goes round in a circle.
fn leads_to_draw(game: &Game, steps: &[Step]) -> bool {
    if game.outcome().is_some() {
        return true;
    }
    // One line proves nothing where dice or hidden men have a say.
    if game.variant.spec().has_chance || game.has_secrets() {
        return false;
    }

    let mut later = game.clone();
    let mut keys = Vec::new();
    for &step in steps {
        keys.push(later.key());
        later.play(&[step]);
    }
    later.outcome().is_some() || keys.contains(&later.key())
}
