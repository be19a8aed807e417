//! A position as JSON, with all that a program needs to draw it.

use hensoku_core::board::{Army, Cell};
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::{Flag, Kind, Man};
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Ruleset, Spec, fen};
use serde::Serialize;

/// The extended protocol's `position`.
#[derive(Serialize)]
pub struct PositionJson {
    men: Vec<ManJson>,
    hands: Vec<ArmyPiece>,
    tokens: Vec<TokenJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    walls: Vec<String>,
    fen: String,
    seat: String,
    /// Absent where only the umpire knows them.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
}

/// A man that is not on the board.
#[derive(Clone, Serialize)]
pub(super) struct ArmyPiece {
    army: String,
    piece: String,
}

#[derive(Serialize)]
pub(super) struct ManJson {
    army: String,
    piece: String,
    cell: String,
    /// As FEN has it.
    text: String,
    facing: u8,
    /// 1 or 2.
    board: u8,
}

#[derive(Serialize)]
pub(super) struct TokenJson {
    army: String,
    cell: String,
    flipped: bool,
}

/// The answer to the extended protocol's `show`.
pub fn position_as_json(game: &Game) -> PositionJson {
    let spec = game.variant.spec();
    let mut json = PositionJson {
        men: game.men().into_iter().map(|(cell, man)| ManJson::new(spec, cell, man)).collect(),
        hands: with_history!(game.history(), history => hands(spec, &history.now)),
        tokens: with_history!(game.history(), history => tokens(&history.rules, &history.now)),
        walls: walls(game),
        fen: game.fen(),
        seat: spec.board.army_name(game.seat_to_act()).into(),
        steps: None,
        result: None,
    };
    if !game.is_blind() {
        json.steps = Some(game.steps().into_iter().map(|step| game.step_text(step)).collect());
        json.result = Some(game.outcome().map_or("*".into(), |outcome| outcome.to_string()));
    }
    json
}

impl ArmyPiece {
    pub(super) fn new(spec: &Spec, army: Army, kind: Kind) -> Self {
        Self { army: spec.board.army_name(army).into(), piece: spec.piece(kind).symbol.clone() }
    }
}

impl ManJson {
    pub(super) fn new(spec: &Spec, cell: Cell, man: Man) -> Self {
        Self {
            army: spec.board.army_name(man.army()).into(),
            piece: spec.piece(man.kind()).symbol.clone(),
            cell: spec.board.name(cell).into(),
            text: fen::man_text(spec, man),
            facing: man.facing(),
            board: if man.is(Flag::SecondBoard) { 2 } else { 1 },
        }
    }
}

/// One item for each man in hand.
pub(super) fn hands<const W: usize>(spec: &Spec, pos: &Position<W>) -> Vec<ArmyPiece> {
    if !spec.has_hands {
        return Vec::new();
    }
    let mut men = Vec::new();
    for army in spec.board.armies() {
        for (kind, count) in pos.held(army) {
            men.extend(std::iter::repeat_n(ArmyPiece::new(spec, army, kind), count.into()));
        }
    }
    men
}

pub(super) fn walls(game: &Game) -> Vec<String> {
    game.walls().iter().map(|cell| game.variant.spec().board.name(cell).into()).collect()
}

pub(super) fn tokens<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Vec<TokenJson> {
    let board = &rules.spec.board;
    let mut all = Vec::new();
    for (army, tokens) in rules.token_layers(pos) {
        all.extend(tokens.iter().map(|token| TokenJson {
            army: board.army_name(army).into(),
            cell: board.name(token.cell).into(),
            flipped: token.is_flipped,
        }));
    }
    all
}
