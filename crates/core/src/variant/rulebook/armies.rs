//! How a game's armies differ from those of chess.

use super::likeness::{CHESS_MEN, Change, change_from_chess};
use super::pieces::PieceRules;
use crate::board::{Army, Cell};
use crate::english::{counted, indefinite, plural};
use crate::piece::Man;
use crate::ruleset::Spec;
use crate::words::list;

/// The names of White's pieces in chess, from the a-file.
const CHESS_FIRST_RANK: [&str; 8] = ["rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook"];

/// Which men are new, which are changed, and which are missing.
pub(super) fn describe_men(spec: &Spec, pieces: &[PieceRules]) -> Option<String> {
    let kinds = || pieces.iter().map(|piece| piece.kind).filter(|&kind| spec.piece(kind).base.is_none());
    let names_with =
        |change: Change| spec.names_of(kinds().filter(|&kind| change_from_chess(spec, kind) == change).collect());
    if let [only] = pieces {
        return Some(format!("All the men are {}.", plural(&spec.piece(only.kind).name)));
    }
    let new = names_with(Change::New);
    if new.len() == kinds().count() {
        return Some(format!("The men are the {}.", list(&new, "and")));
    }

    let mut sentences = Vec::new();
    match new[..] {
        [] => {}
        [only] => sentences.push(format!("There is a new man, the {only}.")),
        _ => sentences.push(format!("The new men are the {}.", list(&new, "and"))),
    }
    sentences.extend(differently(&names_with(Change::Moves), "move"));
    if !names_with(Change::NoDoubleStep).is_empty() {
        sentences.push("The pawn has no double step.".into());
    }
    if !are_turned_over(spec) {
        sentences.extend(differently(&names_with(Change::Promotion), "promote"));
    }

    let is_missing = |name: &&str| pieces.iter().all(|piece| spec.piece(piece.kind).name != *name);
    let missing: Vec<&str> = CHESS_MEN.iter().map(|&(name, _)| name).filter(is_missing).collect();
    if !missing.is_empty() {
        sentences.push(format!("There is no {}.", list(&missing, "or")));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn differently(names: &[&str], verb: &str) -> Option<String> {
    let ending = if names.len() == 1 { "s" } else { "" };
    (!names.is_empty()).then(|| format!("The {} {verb}{ending} differently.", list(names, "and")))
}

/// Whether men promote as in shogi.
pub(super) fn are_turned_over(spec: &Spec) -> bool {
    spec.pieces.iter().filter(|piece| piece.base.is_some()).count() > 1
}

/// For a board of 8x8. It goes without saying where the men are new, or start in hand.
pub(super) fn describe_array(spec: &Spec) -> Option<String> {
    let is_in_place = |&(cell, man): &(Cell, Man)| {
        let [file, rank, _] = spec.board.point(spec.board.relative_cell(man.army(), cell));
        let name = &spec.piece(man.kind()).name;
        (rank == 0 && name == CHESS_FIRST_RANK[file as usize]) || (rank == 1 && name == "pawn")
    };
    let is_usual = spec.array.len() == 4 * CHESS_FIRST_RANK.len() && spec.array.iter().all(is_in_place);
    let has_new_men = spec.kinds().any(|kind| change_from_chess(spec, kind) == Change::New);
    (!is_usual && !has_new_men && spec.reserve.is_empty()).then(|| "The men start in another array.".into())
}

pub(super) fn describe_hands(spec: &Spec) -> Vec<String> {
    let hand_of = |army: Army| {
        let mut men = Vec::new();
        for kind in spec.kinds() {
            let name = &spec.piece(kind).name;
            match spec.reserve.iter().filter(|man| man.army() == army && man.kind() == kind).count() {
                0 => {}
                1 => men.push(indefinite(name)),
                count => men.push(counted(count, name)),
            }
        }
        list(&men, "and")
    };

    let board = &spec.board;
    let mut hands: Vec<(&str, String)> = board.armies().map(|army| (board.army_name(army), hand_of(army))).collect();
    if hands.iter().all(|(_, hand)| *hand == hands[0].1) {
        hands = vec![("Each side", hand_of(Army::WHITE))];
    }
    hands.retain(|(_, hand)| !hand.is_empty());
    hands.iter().map(|(holder, hand)| format!("{holder} starts with {hand} in hand.")).collect()
}
