//! Analysis of whole files: each turn of a game, and each position of a suite.

mod annotate;
mod game;
mod graph;
mod json;
mod reviewer;
mod suite;
mod svg;

use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::search::{Assessment, Line};

pub use annotate::is_annotated;
pub use game::GameReview;
pub use graph::sparkline;
pub use json::AnalysisJson;
pub use reviewer::{EnginePool, Reviewer};
pub use suite::{PositionReview, SuiteLine, SuiteVariants};
pub use svg::{SVG_START, Svg};

/// Pawns or a distance to mate, or in a game of chance the expected share of the point.
pub fn score_text(game: &Game, assessment: Assessment) -> String {
    if let Some(turns) = assessment.mate {
        format!("mate {turns}")
    } else if game.variant.spec().has_chance {
        format!("{:.1}%", 100.0 * assessment.expectation)
    } else {
        format!("{:+.2}", pawns(assessment.centipawns))
    }
}

/// The same for a line, with `>=` before a score that is only a lower bound.
pub fn line_score_text(game: &Game, line: &Line) -> String {
    let bound = if line.is_lower_bound { ">=" } else { "" };
    format!("{bound}{}", score_text(game, line.assessment))
}

/// The first turn of a PV, as text.
pub fn first_turn(game: &Game, pv: &[Step]) -> Option<String> {
    game.turn_texts(pv).into_iter().next()
}

fn pawns(centipawns: i32) -> f64 {
    f64::from(centipawns) / 100.0
}

/// Whether a PV begins with a turn, or with a transposition of its steps.
fn begins_with(game: &Game, pv: &[Step], turn: &[Step]) -> bool {
    pv.get(..turn.len()).is_some_and(|start| key_after(game, start) == key_after(game, turn))
}

fn key_after(game: &Game, steps: &[Step]) -> u64 {
    let mut after = game.clone();
    after.play(steps);
    after.key()
}
