//! Why a text is not a legal step.

use super::StepText;
use crate::ruleset::Outcome;
use crate::words::{list, quoted};
use std::fmt::Display;

/// How many legal steps a message gives as examples.
const MAX_EXAMPLES: usize = 6;

/// A step that cannot be played.
#[derive(Clone, Debug, thiserror::Error)]
#[error("illegal step {}: {reason}", quoted(text))]
pub struct StepError {
    pub text: String,
    /// The part of the message that says why, for front ends that name the step in their own way.
    pub reason: String,
}

impl StepError {
    pub(crate) fn new(text: &str, reason: impl Display) -> Self {
        Self { text: text.into(), reason: reason.to_string() }
    }
}

/// The reason in a `StepError`. Pieces, cells and armies are given by their names.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Objection {
    #[error("it is ambiguous, and could be {}", list(.0, "or"))]
    Ambiguous(Vec<StepText>),
    #[error("the game is over, {0}")]
    GameOver(Outcome),

    #[error("a roll is due, and it can be {}", examples(.0))]
    RollDue(Vec<StepText>),
    #[error("no roll is due")]
    NoRollDue,

    /// A rule's own words.
    #[error("{0}")]
    Rule(String),
    #[error("{rule}; a legal step is, for example, {}", examples(legal))]
    Placing { rule: String, legal: Vec<StepText> },
    #[error("the {royal} would be in check")]
    RoyalInCheck { royal: String },
    #[error("the {royal} would be lost")]
    RoyalLost { royal: String },

    #[error("the promotion needs a letter")]
    NoPromotion,
    #[error("the promotion needs a letter: {}", list(.0, "or"))]
    NoPromotionAmong(Vec<StepText>),
    #[error("nothing can be turned or flipped in that step")]
    CannotRotate,
    #[error("{} is no turn that can be made there; it can be {}", quoted(given), list(legal, "or"))]
    WrongNotches { given: String, legal: Vec<String> },
    #[error("{army} cannot castle on that side now")]
    CannotCastle { army: String },

    #[error("no man can be put on the board now")]
    NoDrops,
    #[error("that man cannot be put there now; a legal step is, for example, {}", examples(.0))]
    WrongDrop(Vec<StepText>),

    #[error("no man stands on {cell}")]
    EmptyCell { cell: String },
    #[error("the {piece} on {from} is not {army}'s, whose turn it is")]
    NotOwnMan { piece: String, from: String, army: String },
    #[error("the {piece} on {from} is not {army}'s, whose turn still has {left} of its {length} moves left")]
    NotOwnManInMidTurn { piece: String, from: String, army: String, left: u8, length: u8 },
    #[error("the {piece} on {from} cannot move to {to}")]
    CannotMove { piece: String, from: String, to: String },
    #[error("the {piece} on {from} cannot move to {to} with {}", quoted(suffix))]
    CannotMoveWith { piece: String, from: String, to: String, suffix: String },
    #[error("no {piece} of {army}'s can move to {to} in that way")]
    NoSuchMover { piece: String, army: String, to: String },

    #[error("{cell} is no cell of this board; here a step is, for example, {}", examples(legal))]
    UnknownCell { cell: String, legal: Vec<StepText> },
    #[error("here a step is, for example, {}", examples(.0))]
    Unreadable(Vec<StepText>),
}

fn examples(steps: &[StepText]) -> String {
    list(&steps[..steps.len().min(MAX_EXAMPLES)], "or")
}
