//! How a piece differs from the man of chess whose name it has.

use crate::board::{Army, PerArmy, Region};
use crate::piece::{Kind, Kinds, Piece, betza};
use crate::ruleset::Spec;

const PAWN: &str = "pawn";

/// The men of chess, with their moves.
pub(super) const CHESS_MEN: [(&str, &str); 6] =
    [("king", "K"), ("queen", "Q"), ("rook", "R"), ("bishop", "B"), ("knight", "N"), (PAWN, "fmW fceF ifmnD")];

const PAWN_WITHOUT_DOUBLE_STEP: &str = "fmW fcF";

/// The change that a player has to know of first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    None,
    /// No man of chess has its name.
    New,
    NoDoubleStep,
    Moves,
    Promotion,
    /// One that the board or a rule accounts for.
    Other,
}

pub(super) fn change_from_chess(spec: &Spec, kind: Kind) -> Change {
    let piece = spec.piece(kind);
    let Some(&(_, usual)) = CHESS_MEN.iter().find(|&&(name, _)| name == piece.name) else { return Change::New };
    // The pawn's notation has no meaning on hexagons, on triangles and across levels.
    let moves_as = |notation: &str| betza::parse(notation, &spec.board).map(|motions| piece.has_motions(&motions));
    let Ok(has_usual_motions) = moves_as(usual) else { return Change::Other };

    if piece.name == PAWN && moves_as(PAWN_WITHOUT_DOUBLE_STEP) == Ok(true) && has_only_motions(piece) {
        return Change::NoDoubleStep;
    }
    if !has_usual_motions || !has_only_motions(piece) || !has_usual_first_move(spec, kind) {
        return Change::Moves;
    }

    let is_explained = spec.prose.pieces.iter().any(|&(other, _)| other == kind);
    if !spec.board.is_flat_square() || piece.is_ruled || piece.base.is_some() || is_explained {
        return Change::Other;
    }
    if has_usual_promotion(spec, piece) { Change::None } else { Change::Promotion }
}

fn has_only_motions(piece: &Piece) -> bool {
    let goes_straight = piece.motions.iter().all(|motion| motion.tracer.is_none());
    goes_straight && piece.walks.is_empty() && piece.local_motions.is_empty() && piece.confined_to.is_none()
}

/// Whether a double step is made from the second rank, or from where the man starts.
fn has_usual_first_move(spec: &Spec, kind: Kind) -> bool {
    let is_usual = |cells: PerArmy<Region>| {
        Some(cells[Army::WHITE]) == spec.board.region_named("*2") || cells[Army::WHITE] == spec.homes(Army::WHITE, kind)
    };
    spec.piece(kind).first_move_from.is_none_or(is_usual)
}

/// What a pawn may become does not count, since that follows from the game's other men.
fn has_usual_promotion(spec: &Spec, piece: &Piece) -> bool {
    let promotion = &piece.promotion;
    if piece.name != PAWN {
        return promotion.kinds == Kinds::NONE;
    }
    let has_choice_of_cells = (promotion.optional[Army::WHITE] | promotion.origins(Army::WHITE)).any();
    !has_choice_of_cells && Some(promotion.compulsory[Army::WHITE]) == spec.board.region_named("last")
}
