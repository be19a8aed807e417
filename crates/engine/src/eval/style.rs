//! Which form of the derived evaluation suits a game's rules.

use hensoku_core::board::Army;
use hensoku_core::piece::{Kinds, Man};
use hensoku_core::ruleset::{Hooks, Ruleset, WHOLE};

/// For two seats. Each has a file of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Classical,
    Facing,
    Siege,
    Territory,
}

impl Style {
    pub fn of<const W: usize>(rules: &Ruleset<W>) -> Self {
        if rules.is_multiplayer() || rules.spec.profile.material <= 0 {
            Self::Classical
        } else if suits_facing(rules) {
            Self::Facing
        } else if suits_siege(rules) {
            Self::Siege
        } else if suits_territory(rules) {
            Self::Territory
        } else {
            Self::Classical
        }
    }
}

/// Every man faces a direction, and the goal is the usual one.
fn suits_facing<const W: usize>(rules: &Ruleset<W>) -> bool {
    rules.spec.pieces.iter().all(|piece| piece.facings.notches > 1)
        && !rules.spec.has_hands
        && !rules.has_hook(Hooks::EVAL_TERM)
}

/// Pawns form no structure, and the king lives in a palace or the men have promoted forms.
fn suits_siege<const W: usize>(rules: &Ruleset<W>) -> bool {
    let spec = &rules.spec;
    let has_palace = spec.pieces.iter().any(|piece| piece.royal && piece.confined_to.is_some());
    (has_palace || spec.has_promoted_forms()) && !has_blockable_pawns(rules)
}

/// Whether a pawn cannot take the man that stands in its way.
fn has_blockable_pawns<const W: usize>(rules: &Ruleset<W>) -> bool {
    let Some(pawn) = rules.tables.pawn else { return false };
    let table = rules.tables.move_table(Man::new(Army::WHITE, pawn));
    rules.tables.cells.iter().any(|cell| table.leap_moves[cell].intersects(!table.leap_attacks[cell]))
}

/// Nothing is captured, walls are built for good, and who runs out of moves loses.
fn suits_territory<const W: usize>(rules: &Ruleset<W>) -> bool {
    let spec = &rules.spec;
    let can_capture = |man: Man| rules.tables.cells.iter().any(|cell| rules.tables.move_table(man).threats[cell].any());
    let builds_walls = spec.has_split_moves && !spec.profile.has_duck;
    builds_walls && spec.stalemate_share < WHOLE / 2 && !spec.men().into_iter().any(can_capture)
}

/// The kinds that change into another and back as they move, so that neither change is a gain.
pub fn alternating_kinds<const W: usize>(rules: &Ruleset<W>) -> Kinds {
    let spec = &rules.spec;
    spec.kinds().filter(|&kind| spec.is_demoted_to(spec.piece(kind).base.unwrap_or(kind))).collect()
}
