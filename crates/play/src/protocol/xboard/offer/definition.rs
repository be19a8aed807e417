//! Teaching XBoard a game that is like chess, by `setup` and `piece` lines.

use super::is_native;
use crate::protocol::xboard::adapter::{MAX_FILES_WITH_HANDS, MAX_SIZE};
use hensoku_core::board::{Army, Board, Cell};
use hensoku_core::game::Game;
use hensoku_core::piece::{Kinds, Motion, Piece};
use hensoku_core::ruleset::{Spec, WHOLE, Wing};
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
        && spec.pieces.iter().all(|piece| moves_plainly(piece) && promotes_as_usual(board, piece))
        && spec.pieces.iter().all(|piece| is_usual_if_pawn(board, piece));

    let has_plain_rules = board.armies().all(|army| spec.starts_with_royal(army))
        && spec.stalemate_share == WHOLE / 2
        && spec.checkmate_share == 0
        && castles_as_usual(spec)
        && variant.rules.iter().all(|rule| rule.looks_orthodox);

    has_plain_board && has_plain_pieces && has_plain_rules
}

fn moves_plainly(piece: &Piece) -> bool {
    // XBoard does not read `NN` as a rider.
    let has_doubled_atom =
        piece.notation.as_bytes().windows(2).any(|pair| pair[0] == pair[1] && pair[0].is_ascii_uppercase());
    !piece.notation.contains(['[', '('])
        && !has_doubled_atom
        && piece.walks.is_empty()
        && piece.local_motions.is_empty()
        && piece.facings.notches == 1
        && piece.letter != 'X'
        && piece.base.is_none()
        && piece.confined_to.is_none()
        && piece.drop_on.is_none()
}

/// XBoard takes en passant, and knows a first move, only as in chess.
fn is_usual_if_pawn(board: &Board, piece: &Piece) -> bool {
    let is_usual = |motion: &Motion| {
        let [sideways, forward, _] = motion.vector;
        if motion.en_passant {
            return sideways.abs() == 1 && forward == 1;
        }
        motion.first_move_only == (forward > 1) && (sideways == 0 || !motion.moves)
    };
    let is_plain = |motion: &Motion| !motion.en_passant && !motion.first_move_only;
    if !piece.pawn {
        return piece.motions.iter().all(is_plain);
    }
    let origins: Vec<Cell> = piece.first_move_from.iter().flat_map(|cells| cells[Army::WHITE].iter()).collect();
    piece.motions.iter().all(is_usual) && origins.iter().all(|&cell| board.rank(cell) == board.rank(origins[0]))
}

/// The king goes equally far on both wings, and a rook from the corner lands just behind it.
fn castles_as_usual(spec: &Spec) -> bool {
    let Some(castling) = &spec.castling else { return true };
    let board = &spec.board;
    let wings: Vec<&Wing> = castling.wings.iter().flatten().flatten().collect();
    let stride = |wing: &Wing| board.distance(wing.king, wing.king_to);
    wings.iter().all(|wing| {
        let [rook_file, _, _] = board.point(wing.rook);
        let is_in_corner = rook_file == 0 || rook_file == board.extent[0] - 1;
        let lands_behind = board.distance(wing.king, wing.rook_to) + 1 == stride(wing);
        is_in_corner && lands_behind && stride(wing) > 1 && stride(wing) == stride(wings[0])
    })
}

fn promotes_as_usual(board: &Board, piece: &Piece) -> bool {
    let promotion = &piece.promotion;
    if !piece.pawn {
        return promotion.kinds == Kinds::NONE;
    }
    Some(promotion.compulsory[Army::WHITE]) == board.region_named("last")
        && promotion.optional[Army::WHITE].is_empty()
        && promotion.origins(Army::WHITE).is_empty()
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
