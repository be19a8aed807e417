//! Teaching XBoard a game that is like chess, by `setup` and `piece` lines.

use super::is_native;
use crate::protocol::xboard::adapter::{MAX_FILES_WITH_HANDS, MAX_SIZE};
use hensoku_core::board::{Army, Board};
use hensoku_core::game::Game;
use hensoku_core::piece::{Kinds, Piece};
use hensoku_core::ruleset::{Spec, WHOLE};
use hensoku_core::variant::Variant;

/// The pieces whose pictures follow the pawn's in XBoard's piece table.
const ORTHODOX_LETTERS: [char; 4] = ['N', 'B', 'R', 'Q'];
const MAX_KINDS: usize = 17;
/// The men, the side to move, castling and en passant.
const POSITION_FIELDS: usize = 4;

/// Whether a board that knows only Betza moves, check and promotion on the last rank can follow the game.
pub fn can_define(variant: &Variant) -> bool {
    let spec = variant.spec();
    let board = &spec.board;
    let max_files = if spec.has_hands { MAX_FILES_WITH_HANDS } else { MAX_SIZE };
    let has_plain_board = board.is_flat_square() && board.holes.is_empty() && board.extent[0] <= max_files;

    let has_plain_pieces = spec.pieces.len() <= MAX_KINDS
        && spec.pieces.iter().filter(|piece| piece.pawn).count() <= 1
        && spec.pieces.iter().filter(|piece| piece.royal).count() <= 1
        && spec.pieces.iter().all(|piece| moves_plainly(piece) && promotes_as_usual(board, piece));

    let has_plain_rules = board.armies().all(|army| spec.starts_with_royal(army))
        && spec.stalemate_share == WHOLE / 2
        && variant.rules.iter().all(|rule| rule.looks_orthodox);

    has_plain_board && has_plain_pieces && has_plain_rules
}

fn moves_plainly(piece: &Piece) -> bool {
    !piece.notation.contains(['[', '('])
        && piece.walks.is_empty()
        && piece.local_motions.is_empty()
        && piece.facings.notches == 1
        && piece.letter != 'X'
}

fn promotes_as_usual(board: &Board, piece: &Piece) -> bool {
    let promotion = &piece.promotion;
    if !piece.pawn {
        return promotion.kinds == Kinds::NONE;
    }
    Some(promotion.compulsory[Army::WHITE]) == board.region_named("last") && promotion.optional[Army::WHITE].is_empty()
}

/// The lines that answer `variant`. A game that XBoard has built in needs none.
pub fn definition(game: &Game) -> Vec<String> {
    if is_native(&game.variant) {
        return Vec::new();
    }
    let spec = game.variant.spec();
    let piece_table = piece_table(spec);
    let white: String = piece_table.iter().map(|piece| piece.map_or('.', |piece| piece.letter)).collect();
    let black = white.to_lowercase();

    let [files, ranks, _] = spec.board.extent;
    // A hand has a place for all but the king.
    let hand_size = if spec.has_hands { piece_table.len() - 1 } else { 0 };
    let parent = if spec.has_hands { "bughouse" } else { "fairy" };
    let position = game.fen().split(' ').take(POSITION_FIELDS).collect::<Vec<_>>().join(" ");

    let mut lines = vec![format!("setup ({white}{black}) {files}x{ranks}+{hand_size}_{parent} {position} 0 1")];
    for piece in piece_table.into_iter().flatten() {
        lines.push(format!("piece {}& {}", piece.letter, betza(spec, piece)));
    }
    lines
}

/// The pieces in the order that chooses their pictures: the pawn, the orthodox ones, the others, and last the king.
fn piece_table(spec: &Spec) -> Vec<Option<&Piece>> {
    let commoners = || spec.pieces.iter().filter(|piece| !piece.royal);
    let mut table = vec![commoners().find(|piece| piece.pawn)];
    for letter in ORTHODOX_LETTERS {
        table.push(commoners().find(|piece| !piece.pawn && piece.letter == letter));
    }

    let placed: Vec<char> = table.iter().flatten().map(|piece| piece.letter).collect();
    table.extend(commoners().filter(|piece| !placed.contains(&piece.letter)).map(Some));
    table.push(spec.pieces.iter().find(|piece| piece.royal));
    table
}

/// A piece's moves, with its castling.
fn betza(spec: &Spec, piece: &Piece) -> String {
    let mut text = piece.notation.replace(' ', "");
    if let Some(castling) = &spec.castling
        && spec.piece(castling.king).letter == piece.letter
        && let Some(wing) = castling.wings.iter().flatten().flatten().next()
    {
        text += &format!("isO{}", spec.board.distance(wing.king, wing.king_to));
    }
    text
}
