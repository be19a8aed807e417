//! What sets a game apart from chess: its board, its men, its rules and how it is won.

use super::details::{has_en_passant, has_royal};
use super::pieces::{CHESS_MEN, PieceRules};
use crate::board::{Board, Cell, Shape};
use crate::english::{capitalised, number, plural};
use crate::piece::{Kind, Man, Piece};
use crate::ruleset::{Spec, WHOLE, share_text};
use crate::variant::Variant;
use crate::words::list;

const CHESS_EXTENT: [i32; 3] = [8, 8, 1];

/// The names of White's pieces in chess, from the a-file.
const CHESS_FIRST_RANK: [&str; 8] = ["rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook"];

pub(super) fn describe(variant: &Variant, pieces: &[PieceRules]) -> Vec<String> {
    let spec = variant.spec();
    let pieces: Vec<&PieceRules> = pieces.iter().filter(|piece| spec.piece(piece.kind).base.is_none()).collect();

    let mut points = Vec::new();
    points.extend(describe_board(&spec.board));
    points.extend(describe_seats(&spec.board));
    points.extend(describe_army(spec, &pieces));
    if points.is_empty() && !has_chess_array(spec) {
        points.push("The men start in another array.".into());
    }
    points.extend(describe_royal(spec));
    if spec.pieces.iter().filter(|piece| piece.base.is_some()).count() > 1 {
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

fn describe_seats(board: &Board) -> Option<String> {
    let names: Vec<&str> = board.armies().map(|army| board.army_name(army)).collect();
    let players = capitalised(&number(names.len()));
    board.is_multiplayer().then(|| format!("{players} play, in the order {}.", list(&names, "and")))
}

/// Which men are new, which are changed, and which are missing.
fn describe_army(spec: &Spec, pieces: &[&PieceRules]) -> Option<String> {
    let name = |piece: &PieceRules| spec.piece(piece.kind).name.as_str();
    let is_chess_name = |name: &str| CHESS_MEN.iter().any(|&(known, _)| known == name);
    let (known, new): (Vec<&PieceRules>, Vec<&PieceRules>) =
        pieces.iter().partition(|piece| is_chess_name(name(piece)));
    let new: Vec<&str> = new.into_iter().map(name).collect();
    if let [only] = pieces {
        return Some(format!("All the men are {}.", plural(name(only))));
    }
    if known.is_empty() {
        return Some(format!("The men are the {}.", list(&new, "and")));
    }

    let mut sentences = Vec::new();
    match new.len() {
        0 => {}
        1 => sentences.push(format!("There is a new man, the {}.", new[0])),
        _ => sentences.push(format!("The new men are the {}.", list(&new, "and"))),
    }

    let changed: Vec<Kind> = known.iter().filter(|piece| is_changed(spec, piece)).map(|piece| piece.kind).collect();
    sentences.extend(describe_changes(spec, &changed));

    let is_missing = |wanted: &&str| known.iter().all(|piece| name(piece) != *wanted);
    let missing: Vec<&str> = CHESS_MEN.iter().map(|&(name, _)| name).filter(is_missing).collect();
    if !missing.is_empty() {
        sentences.push(format!("There is no {}.", list(&missing, "or")));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// On an odd board all the men are changed, which goes without saying. A promoted form is a point of its own.
fn is_changed(spec: &Spec, rules: &PieceRules) -> bool {
    let piece = spec.piece(rules.kind);
    let is_only_promoted =
        spec.has_promoted_forms() && CHESS_MEN.contains(&(piece.name.as_str(), piece.notation.as_str()));
    !rules.is_orthodox && spec.board.is_flat_square() && !is_only_promoted
}

fn describe_changes(spec: &Spec, kinds: &[Kind]) -> Option<String> {
    let lacks_only_double_step = |piece: &Piece| piece.name == "pawn" && piece.notation == "fmW fcF";
    let names: Vec<&str> = kinds.iter().map(|&kind| spec.piece(kind).name.as_str()).collect();
    match kinds {
        [] => None,
        [kind] if lacks_only_double_step(spec.piece(*kind)) => Some("The pawn has no double step.".into()),
        [_] => Some(format!("The {} has rules of its own.", names[0])),
        _ => Some(format!("The {} have rules of their own.", list(&names, "and"))),
    }
}

fn has_chess_array(spec: &Spec) -> bool {
    let is_in_place = |&(cell, man): &(Cell, Man)| {
        let [file, rank, _] = spec.board.point(spec.board.relative_cell(man.army(), cell));
        let name = &spec.piece(man.kind()).name;
        (rank == 0 && name == CHESS_FIRST_RANK[file as usize]) || (rank == 1 && name == "pawn")
    };
    spec.array.len() == 4 * CHESS_FIRST_RANK.len() && spec.array.iter().all(is_in_place)
}

fn describe_royal(spec: &Spec) -> Option<String> {
    let royal = spec.pieces.iter().find(|piece| piece.royal)?;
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
    if spec.castling.is_none() && has("king") && has("rook") {
        missing.push("no castling");
    }
    if !has_en_passant(spec) && spec.pieces.iter().any(has_double_step) {
        missing.push("no capture en passant");
    }
    (!missing.is_empty()).then(|| format!("There is {}.", list(&missing, "and")))
}
