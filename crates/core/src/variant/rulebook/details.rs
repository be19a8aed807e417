//! The fine points that every game has:  castling, en passant and the draws.

use crate::board::{Army, Cell};
use crate::english::{any_of, ordinal};
use crate::piece::Kinds;
use crate::ruleset::{Shortcuts, Spec, WHOLE, Wing};
use crate::variant::{Variant, with_ruleset};
use crate::words::list;

pub(super) fn describe(variant: &Variant) -> Vec<String> {
    let spec = variant.spec();
    let points = [describe_castling(spec), describe_en_passant(spec), describe_mate(variant), describe_draws(variant)];
    points.into_iter().flatten().collect()
}

/// Castling as the first army that can castle does it.
fn describe_castling(spec: &Spec) -> Option<String> {
    let castling = spec.castling.as_ref()?;
    let board = &spec.board;
    let army = board.armies().find(|&army| castling.wings[army].iter().any(Option::is_some))?;
    let king = &spec.piece(castling.king).name;
    let rook = list(&spec.names_of(castling.rooks), "or");

    let path = |from: Cell, to: Cell| {
        let start = if castling.shuffled { String::new() } else { format!("from {} ", board.name(from)) };
        format!("{start}to {}", board.name(to))
    };
    let describe_wing = |wing: &Wing| {
        format!("the {king} {} and the {rook} {}", path(wing.king, wing.king_to), path(wing.rook, wing.rook_to))
    };
    let wings: Vec<String> = castling.wings[army].iter().flatten().map(describe_wing).collect();
    Some(format!("{} castles by moving {}.", board.army_name(army), wings.join(", or ")))
}

pub(super) fn has_en_passant(spec: &Spec) -> bool {
    let has_captor = spec.pieces.iter().flat_map(|piece| &piece.motions).any(|motion| motion.en_passant);
    has_captor && spec.board.armies().any(|army| spec.en_passant[army].any())
}

fn describe_en_passant(spec: &Spec) -> Option<String> {
    if !has_en_passant(spec) {
        return None;
    }
    if spec.en_passant[Army::WHITE] == spec.board.cells {
        return Some("A double step can be captured en passant.".into());
    }
    let cells = spec.board.zone_in_words(spec.en_passant);
    Some(format!("A double step can be captured en passant only if it crosses {cells}."))
}

/// Any other outcome of a mate is among the differences.
fn describe_mate(variant: &Variant) -> Option<String> {
    let spec = variant.spec();
    let mate_wins = has_royal(spec) && spec.checkmate_share == 0 && !variant.rule_decides_no_move();
    mate_wins.then(|| "Checkmate wins.".into())
}

pub(super) fn has_royal(spec: &Spec) -> bool {
    spec.pieces.iter().any(|piece| piece.royal)
}

fn describe_draws(variant: &Variant) -> Option<String> {
    let spec = variant.spec();
    let mut reasons = Vec::new();
    if spec.stalemate_share == WHOLE / 2 && !variant.rule_decides_no_move() {
        reasons.push(if has_royal(spec) { "by stalemate" } else { "when a player cannot move" }.to_string());
    }
    if let Some(times) = spec.repetitions {
        reasons.push(format!("when a position occurs for the {} time", ordinal(times.into())));
    }
    if let Some(turns) = spec.no_progress {
        reasons.push(format!("after {turns} turns each without progress{}", describe_progress(spec)));
    }
    reasons.extend(describe_dead_positions(variant).map(String::from));

    let opening = if variant.rules.is_empty() { "The game" } else { "Unless another rule decides it, the game" };
    (!reasons.is_empty()).then(|| format!("{opening} is drawn {}.", list(&reasons, "or")))
}

fn describe_progress(spec: &Spec) -> String {
    let captures_by_motion = spec.pieces.iter().flat_map(|piece| &piece.motions).any(|motion| motion.captures);
    let captures_by_walk = spec.pieces.iter().flat_map(|piece| &piece.walks).any(|walk| walk.captures);
    let movers: Kinds = spec.kinds().filter(|&kind| spec.piece(kind).makes_progress).collect();

    let mut examples = Vec::new();
    if captures_by_motion || captures_by_walk {
        examples.push("a capture".to_string());
    }
    if movers != Kinds::NONE {
        examples.push(format!("the advance of {}", any_of(&spec.names_of(movers))));
    }
    if examples.is_empty() { String::new() } else { format!(" (such as {})", list(&examples, "or")) }
}

fn describe_dead_positions(variant: &Variant) -> Option<&'static str> {
    let spec = variant.spec();
    let has_judge = with_ruleset!(&variant.ruleset, rules => rules.material_judge().is_some());
    // A king can always hope to take an army that has none.
    let are_armies_alike = spec.starts_with_royal(Army::WHITE) == spec.starts_with_royal(Army::BLACK);
    if has_judge && are_armies_alike {
        return Some("when too few men are left to win");
    }

    let shortcuts = spec.profile.shortcuts;
    let can_tell = has_royal(spec) && spec.has_dead_positions && shortcuts.contains(Shortcuts::BARE_KINGS);
    if !can_tell || spec.stalemate_share != WHOLE / 2 {
        return None;
    }
    if shortcuts.contains(Shortcuts::DEAD_MATERIAL) {
        return Some("when too few men are left to mate");
    }
    Some("when only the two kings are left")
}
