//! What is said of each piece: how it moves, where it may go, and what it becomes.

use super::likeness::{Change, change_from_chess};
use crate::board::{Army, PerArmy, Region};
use crate::english::{any_of, counted, indefinite};
use crate::piece::{Kind, Kinds, Piece, in_words};
use crate::ruleset::Spec;
use crate::words::list;

/// A palace is three cells wide and three deep.
const PALACE_CELLS: u32 = 9;

const NOWHERE: PerArmy<Region> = [Region::NONE; _];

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
        let is_orthodox = change_from_chess(spec, kind) == Change::None;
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

/// The corners and the middle of each palace.
fn palace_lines(spec: &Spec) -> Region {
    let board = &spec.board;
    let palaces = spec.pieces.iter().filter_map(|piece| piece.confined_to).flatten();
    let mut lines = Region::NONE;
    for palace in palaces.filter(|palace| palace.count() == PALACE_CELLS) {
        let colour = palace.first().map(|corner| board.colour(corner));
        lines |= palace.select(|cell| Some(board.colour(cell)) == colour);
    }
    lines
}

fn describe_origin(spec: &Spec, kind: Kind) -> Option<String> {
    let piece = spec.piece(kind);
    let base = spec.piece(piece.base?);
    if piece.name.starts_with("promoted ") {
        return None;
    }
    Some(match base.promotion.kinds.count() {
        1 if piece.promotion.kinds != Kinds::NONE => format!("This is the other side of the {}.", base.name),
        1 => format!("This is the promoted {}.", base.name),
        _ => "It appears only by promotion.".into(),
    })
}

fn describe(spec: &Spec, kind: Kind, owners: &[Army]) -> String {
    let piece = spec.piece(kind);
    let mut sentences = Vec::new();
    sentences.extend(describe_origin(spec, kind));
    if let [owner] = owners {
        sentences.push(format!("Only {} has it.", spec.board.army_name(*owner)));
    }

    sentences.extend(in_words::describe(piece, &spec.board, palace_lines(spec)));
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

    // "To a promoted lance" would say nothing.
    let to = if choices.starts_with("a promoted ") { String::new() } else { format!(" to {choices}") };
    let may = describe_moves(spec, promotion.optional, promotion.optional_from);
    let must = describe_moves(spec, promotion.compulsory, promotion.compulsory_from);
    match (may.filter(|may| Some(may) != must.as_ref()), must) {
        (None, None) => format!("It can promote{to}."),
        (None, Some(must)) => format!("It must promote{to} {must}."),
        (Some(may), None) => format!("It may promote{to} {may}."),
        (Some(may), Some(_)) if promotion.compulsory == promotion.optional && promotion.compulsory_from == NOWHERE => {
            format!("It may promote{to} {may}, and must do so if the move ends there.")
        }
        (Some(may), Some(must)) => format!("It may promote{to} {may}, and must do so {must}."),
    }
}

fn describe_choices(spec: &Spec, piece: &Piece, owners: &[Army]) -> String {
    let promotion = &piece.promotion;
    let choices = |army: Army| any_of(&spec.names_of(promotion.kinds.without(promotion.barred[army])));
    let first = choices(owners.first().copied().unwrap_or(Army::WHITE));
    if owners.iter().all(|&army| choices(army) == first) {
        return first;
    }
    let own = |&army: &Army| format!("{} (for {})", choices(army), spec.board.army_name(army));
    owners.iter().map(own).collect::<Vec<_>>().join(" or ")
}

/// The moves that end on some cells or start from others, if there are any.
fn describe_moves(spec: &Spec, ends: PerArmy<Region>, starts: PerArmy<Region>) -> Option<String> {
    let board = &spec.board;
    let has_cells = |zone: PerArmy<Region>| zone != NOWHERE;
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
    match piece.drop_on {
        Some(cells) if cells[Army::WHITE] != spec.board.cells => {
            sentences.push(format!("It may be dropped only on {}.", spec.board.zone_in_words(cells)));
        }
        Some(_) if piece.promotion.compulsory != NOWHERE => {
            sentences.push("It may be dropped even where it would have to promote.".into());
        }
        _ => {}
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
