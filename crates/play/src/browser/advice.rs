//! A turn that is proposed, as the page draws it on the board.

use crate::gesture::{Product, gestures_for, trail_names};
use hensoku_core::game::Game;
use hensoku_core::position::{Step, Tag};
use serde::{Deserialize, Serialize};

/// One step: an arrow through its cells, or a ring if it has only one.
#[derive(Clone, Deserialize, Serialize)]
pub struct AdvisedStep {
    cells: Vec<String>,
    /// The man that a drop or a promotion puts on the last cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    man: Option<AdvisedMan>,
}

#[derive(Clone, Deserialize, Serialize)]
struct AdvisedMan {
    army: String,
    piece: String,
    facing: u8,
}

/// The steps of a turn from the present position, less those that touch no cell.
pub fn advice_for(game: &Game, turn: &[Step]) -> Vec<AdvisedStep> {
    let mut game = game.clone();
    let mut advice = Vec::new();
    for &step in turn {
        let cells = trail_names(game.variant.spec(), step);
        if !cells.is_empty() {
            advice.push(AdvisedStep { cells, man: new_man(&game, step) });
        }
        // A try among hidden men may not be legal, and is a whole turn.
        if game.is_blind() {
            break;
        }
        game.play(&[step]);
    }
    advice
}

fn new_man(game: &Game, step: Step) -> Option<AdvisedMan> {
    let is_promotion = step.is_move() && step.kind().is_some();
    if step.tag() != Tag::Drop && !is_promotion {
        return None;
    }
    let Product::Man { army, kind, facing } = gestures_for(game, step).first()?.product? else { return None };
    let spec = game.variant.spec();
    Some(AdvisedMan { army: spec.board.army_name(army).into(), piece: spec.piece(kind).symbol.clone(), facing })
}
