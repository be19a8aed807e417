//! What is said of each piece: how it moves, where it may go, and what it becomes.

use crate::board::{Army, PerArmy, Region};
use crate::english::{any_of, counted, indefinite};
use crate::piece::{Kind, Kinds, Motion, Piece, betza, in_words};
use crate::ruleset::Spec;
use crate::words::list;

const PAWN: &str = "pawn";

/// The men of chess, with their moves.
pub(super) const CHESS_MEN: [(&str, &str); 6] =
    [("king", "K"), ("queen", "Q"), ("rook", "R"), ("bishop", "B"), ("knight", "N"), (PAWN, "fmW fceF ifmnD")];

/// One piece's part of a rulebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceRules {
    pub kind: Kind,
    /// The first army that has it.
    pub army: Army,
    /// It has the name and the moves of a man of chess.
    pub is_orthodox: bool,
    pub text: String,
}

pub(super) fn describe_all(spec: &Spec) -> Vec<PieceRules> {
    let mut pieces: Vec<PieceRules> = Vec::new();
    for kind in spec.kinds() {
        let owners = owners(spec, kind);
        let is_orthodox = is_orthodox(spec, kind);
        if owners.is_empty() && is_orthodox {
            continue;
        }
        let army = owners.first().copied().unwrap_or(Army::WHITE);
        pieces.push(PieceRules { kind, army, is_orthodox, text: describe(spec, kind, &owners) });
    }

    let base = |piece: &PieceRules| spec.piece(piece.kind).base.unwrap_or(piece.kind);
    pieces.sort_by_key(|piece| (piece.is_orthodox, base(piece), piece.kind));
    pieces
}

/// The armies that start with a kind, or with one that can promote to it.
fn owners(spec: &Spec, kind: Kind) -> Vec<Army> {
    let can_have = |&army: &Army| {
        let men = spec.array.iter().map(|(_, man)| man).chain(&spec.reserve);
        men.filter(|man| man.army() == army).any(|man| {
            let promotion = &spec.piece(man.kind()).promotion;
            man.kind() == kind || promotion.kinds.without(promotion.barred[army]).contains(kind)
        })
    };
    spec.board.armies().filter(can_have).collect()
}

fn is_orthodox(spec: &Spec, kind: Kind) -> bool {
    let piece = spec.piece(kind);
    let Some(&(_, notation)) = CHESS_MEN.iter().find(|&&(name, _)| name == piece.name) else { return false };
    let is_bent = |motion: &Motion| motion.tracer.is_some();
    let has_only_motions = piece.walks.is_empty() && piece.local_motions.is_empty() && piece.confined_to.is_none();
    let is_plain = has_only_motions && !piece.is_ruled && !piece.motions.iter().any(is_bent) && piece.base.is_none();
    let is_explained = spec.prose.pieces.iter().any(|&(other, _)| other == kind);
    if !spec.board.is_flat_square() || !is_plain || is_explained {
        return false;
    }

    let moves_as_in_chess = betza::parse(notation, &spec.board).is_ok_and(|motions| piece.has_motions(&motions));
    let promotes_as_in_chess = piece.promotion.kinds == Kinds::NONE;
    moves_as_in_chess && if piece.name == PAWN { has_usual_ranks(spec, kind) } else { promotes_as_in_chess }
}

/// Whether a pawn makes its double step from where it starts, and promotes at the end of its file.
fn has_usual_ranks(spec: &Spec, kind: Kind) -> bool {
    let piece = spec.piece(kind);
    let promotion = &piece.promotion;
    let is_usual_start = |cells: PerArmy<Region>| {
        Some(cells[Army::WHITE]) == spec.board.region_named("*2") || cells[Army::WHITE] == spec.homes(Army::WHITE, kind)
    };
    piece.first_move_from.is_none_or(is_usual_start)
        && Some(promotion.compulsory[Army::WHITE]) == spec.board.region_named("last")
        && (promotion.optional[Army::WHITE] | promotion.origins(Army::WHITE)).is_empty()
}

fn describe(spec: &Spec, kind: Kind, owners: &[Army]) -> String {
    let piece = spec.piece(kind);
    let mut sentences = Vec::new();
    if let Some(base) = piece.base.filter(|_| !piece.name.starts_with("promoted ")) {
        sentences.push(format!("This is the promoted {}.", spec.piece(base).name));
    }
    if let [owner] = owners {
        sentences.push(format!("Only {} has it.", spec.board.army_name(*owner)));
    }

    sentences.extend(in_words::describe(piece, &spec.board));
    if piece.facings.notches > 1 {
        sentences.push("Forward is the way that it faces.".into());
    }
    sentences.extend(piece.confined_to.map(|cells| describe_confinement(spec, cells)));
    if piece.royal {
        sentences.push("It must be kept out of check.".into());
    }
    if piece.promotion.kinds != Kinds::NONE {
        sentences.push(describe_promotion(spec, piece, owners));
    }

    sentences.extend(spec.prose.pieces.iter().filter(|&&(other, _)| other == kind).map(|(_, text)| text.clone()));
    if spec.has_hands {
        sentences.extend(describe_drops(spec, piece));
    }
    sentences.join(" ")
}

/// A small region has a name that players use, such as the palace.
fn describe_confinement(spec: &Spec, cells: PerArmy<Region>) -> String {
    let zone = spec.board.zone_in_words(cells);
    let is_small = 4 * cells[Army::WHITE].count() < spec.board.cells.count();
    match spec.regions.iter().find(|(_, region)| *region == cells && is_small) {
        Some((name, _)) => format!("It never leaves its {}, {zone}.", name.replace('_', " ")),
        None => format!("It never leaves {zone}."),
    }
}

fn describe_promotion(spec: &Spec, piece: &Piece, owners: &[Army]) -> String {
    let promotion = &piece.promotion;
    let choices = describe_choices(spec, piece, owners);
    if promotion.compulsory_from[Army::WHITE] == spec.board.cells {
        return format!("When it moves, it turns into {choices}.");
    }

    let may = describe_moves(spec, promotion.optional, promotion.optional_from);
    let must = describe_moves(spec, promotion.compulsory, promotion.compulsory_from);
    match (may, must) {
        (None, None) => format!("It can promote to {choices}."),
        (None, Some(must)) => format!("It promotes {must}, to {choices}."),
        (Some(may), Some(must)) if may != must => format!("It may promote to {choices} {may}, and must do so {must}."),
        (Some(_), Some(must)) => format!("It promotes {must}, to {choices}."),
        (Some(may), None) => format!("It may promote to {choices} {may}."),
    }
}

fn describe_choices(spec: &Spec, piece: &Piece, owners: &[Army]) -> String {
    let promotion = &piece.promotion;
    let choices = |army: Army| any_of(&spec.names_of(promotion.kinds.without(promotion.barred[army])));
    let first = choices(owners.first().copied().unwrap_or(Army::WHITE));
    if owners.iter().all(|&army| choices(army) == first) {
        return first;
    }
    let own = |&army: &Army| format!("{} for {}", choices(army), spec.board.army_name(army));
    owners.iter().map(own).collect::<Vec<_>>().join(", and to ")
}

/// The moves that end on some cells or start from others, if there are any.
fn describe_moves(spec: &Spec, ends: PerArmy<Region>, starts: PerArmy<Region>) -> Option<String> {
    let board = &spec.board;
    let has_cells = |zone: PerArmy<Region>| board.armies().any(|army| zone[army].any());
    if has_cells(ends) && ends == starts {
        return Some(format!("on any move into, within or out of {}", board.zone_in_words(ends)));
    }

    let mut moves = Vec::new();
    if has_cells(ends) {
        moves.push(format!("on reaching {}", board.zone_in_words(ends)));
    }
    if has_cells(starts) {
        moves.push(format!("on a move from {}", board.zone_in_words(starts)));
    }
    (!moves.is_empty()).then(|| list(&moves, "or"))
}

fn describe_drops(spec: &Spec, piece: &Piece) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(cells) = piece.drop_on {
        sentences.push(format!("It may be dropped on {}.", spec.board.zone_in_words(cells)));
    }
    match piece.per_file {
        None => {}
        Some(0) => sentences.push("It may not be dropped.".into()),
        Some(limit) => {
            let men = if limit == 1 { indefinite(&piece.name) } else { counted(limit as usize, &piece.name) };
            sentences.push(format!("It may not be dropped on a file where its side already has {men}."));
        }
    }
    sentences
}
