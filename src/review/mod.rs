//! Analysis as it is printed: of a position, of each turn of a game, of a suite, and of a game's balance.

mod annotate;
mod balance;
mod chart;
mod enemy;
mod game;
mod graph;
mod json;
mod numbering;
mod page;
pub mod reading;
mod reviewer;
mod score;
mod suite;
mod svg;

use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::words::one_line;

pub use annotate::is_annotated;
pub use balance::{BalanceReport, PageBalance};
pub use chart::CHARTS_START;
pub use enemy::enemy_text;
pub use game::GameReview;
pub use graph::sparkline;
pub use json::AnalysisJson;
pub use page::judged_turns;
pub use reviewer::{EnginePool, Reviewer};
pub use score::Score;
pub use suite::{PositionReview, SuiteLine, SuiteVariants};
pub use svg::{SVG_START, Svg};

/// Characters that XML forbids, beside the control codes.
const NONCHARACTERS: [char; 2] = ['\u{fffe}', '\u{ffff}'];

/// A user's text on one line, without what would upset a terminal or a picture.
fn printable(text: &str) -> String {
    one_line(&text.replace(NONCHARACTERS, " "))
}

/// The first turn of a PV, as text.
pub fn first_turn(game: &Game, pv: &[Step]) -> Option<String> {
    game.turn_texts(pv).into_iter().next()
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
