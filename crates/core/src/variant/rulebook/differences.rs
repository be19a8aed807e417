//! What sets a game apart from chess: its board, its men, its rules and how it is won.

use super::armies::{are_turned_over, describe_array, describe_hands, describe_men};
use super::details::{has_en_passant, has_royal};
use super::pieces::PieceRules;
use crate::board::{Board, Shape};
use crate::english::number;
use crate::piece::Piece;
use crate::rules::Aspect;
use crate::ruleset::{Hooks, Spec, WHOLE, share_text};
use crate::variant::Variant;
use crate::words::list;

const CHESS_EXTENT: [i32; 3] = [8, 8, 1];

pub(super) fn describe(variant: &Variant, pieces: &[PieceRules]) -> Vec<String> {
    let spec = variant.spec();

    let mut points = Vec::new();
    points.extend(describe_board(&spec.board).or_else(|| describe_array(spec)));
    points.extend(describe_levels(&spec.board));
    points.extend(describe_seats(&spec.board));
    points.extend(describe_men(spec, pieces));
    points.extend(describe_hands(spec));
    points.extend(describe_royal(variant));
    if are_turned_over(spec) {
        points.push("A man that promotes is turned over, and has the moves of its other side.".into());
    }

    points.extend(spec.prose.gist.iter().cloned());
    if !variant.rule_decides_no_move() {
        points.extend(describe_endings(spec));
    }
    points.extend(describe_missing_moves(spec));
    points
}

fn describe_board(board: &Board) -> Option<String> {
    let [files, ranks, levels] = board.extent;
    if board.is_flat_square() && board.extent == CHESS_EXTENT && board.holes.is_empty() {
        return None;
    }

    let cells = board.cells.count();
    let size = format!("{files} files and {ranks} ranks");
    let holes = if board.holes.any() { format!(", with {} cells cut out", board.holes.count()) } else { String::new() };
    Some(match board.shape {
        Shape::Square if levels > 1 => {
            format!("The board has {} levels, one above the other, each of {size}{holes}.", number(levels as usize))
        }
        Shape::Square => format!("The board has {size}{holes}."),
        Shape::Hexagon | Shape::HexagonRows => format!(
            "The board has {cells} hexagons. A straight move crosses their edges, so it has six directions. A diagonal \
             move leaves by a corner, and slips between two cells to the next of its colour."
        ),
        Shape::Triangle => format!(
            "The board has {cells} triangles. A straight move runs along a row of them, and a diagonal move goes across \
             the rows, through an edge and a corner by turns. Each has six directions."
        ),
    })
}

fn describe_levels(board: &Board) -> Option<String> {
    let crosses_levels = board.extent[2] > 1 && !board.is_stacked;
    crosses_levels.then(|| {
        "A straight or diagonal move may rise or fall by one level at each cell, and to go straight up or down is a \
         straight move too. Either part of a knight's leap may go up or down."
            .into()
    })
}

fn describe_seats(board: &Board) -> Option<String> {
    let names: Vec<&str> = board.armies().map(|army| board.army_name(army)).collect();
    let players = number(names.len());
    board
        .is_multiplayer()
        .then(|| format!("There are {players} players, who move in the order {}.", list(&names, "and")))
}

fn describe_royal(variant: &Variant) -> Option<String> {
    let spec = variant.spec();
    let Some(royal) = spec.pieces.iter().find(|piece| piece.royal) else {
        let is_told_by_rule = variant
            .rules
            .iter()
            .any(|rule| rule.abolishes.contains(&Aspect::Check) || rule.hooks.contains(Hooks::CHECKERS));
        let has_king = spec.pieces.iter().any(|piece| piece.name == "king");
        return (has_king && !is_told_by_rule)
            .then(|| "There is no check, and a king is captured like any other man.".into());
    };
    if let Some(army) = spec.board.armies().find(|&army| !spec.starts_with_royal(army)) {
        return Some(format!("{} has no {}, and cannot be checked.", spec.board.army_name(army), royal.name));
    }
    (royal.name != "king")
        .then(|| format!("The {} takes the king's part, and is checked and mated like one.", royal.name))
}

fn describe_endings(spec: &Spec) -> Vec<String> {
    let mut sentences = Vec::new();
    if has_royal(spec) && spec.checkmate_share != 0 {
        sentences.push(format!("A player who is checkmated {}.", describe_share(spec.checkmate_share)));
    }
    if spec.stalemate_share != WHOLE / 2 {
        let plight = if has_royal(spec) { "is stalemated" } else { "cannot move" };
        sentences.push(format!("A player who {plight} {}.", describe_share(spec.stalemate_share)));
    }
    sentences
}

fn describe_share(share: u8) -> String {
    match share {
        0 => "loses".into(),
        WHOLE => "wins".into(),
        _ if share == WHOLE / 2 => "draws".into(),
        _ => format!("scores {} of a point, and the opponent {}", share_text(share), share_text(WHOLE - share)),
    }
}

/// Only where a player of chess would expect them.
fn describe_missing_moves(spec: &Spec) -> Option<String> {
    let has = |name: &str| spec.pieces.iter().any(|piece| piece.name == name);
    let has_double_step = |piece: &Piece| piece.pawn && piece.motions.iter().any(|motion| motion.first_move_only);

    let mut missing = Vec::new();
    if spec.castling.is_none() && has("king") && has("rook") && !are_turned_over(spec) {
        missing.push("no castling");
    }
    if !has_en_passant(spec) && spec.pieces.iter().any(has_double_step) {
        missing.push("no capture en passant");
    }
    (!missing.is_empty()).then(|| format!("There is {}.", list(&missing, "and")))
}
