//! Declining a promotion that only adds moves, as a pawn's, a bishop's or a rook's does in shogi.

use crate::search::worker::Worker;
use hensoku_core::board::Army;
use hensoku_core::cpu::rarely;
use hensoku_core::piece::{Kind, Kinds, Man, promoted_form};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Hooks, Ruleset};

/// The kinds whose promoted form can do all that they can, and is always to be had.
pub fn outgrown_kinds<const W: usize>(rules: &Ruleset<W>) -> Kinds {
    let spec = &rules.spec;
    if !spec.has_promoted_forms() || spec.profile.material <= 0 || rules.has_hook(Hooks::PROMOTIONS | Hooks::VETO) {
        return Kinds::NONE;
    }

    let threats = |kind: Kind| &rules.tables.move_table(Man::new(Army::WHITE, kind)).threats;
    let is_outgrown = |&kind: &Kind| {
        let piece = spec.piece(kind);
        let form = promoted_form(&spec.pieces, piece.letter).filter(|&form| piece.promotion.kinds.contains(form));
        form.is_some_and(|form| {
            rules.tables.cells.iter().all(|cell| !threats(kind)[cell].intersects(!threats(form)[cell]))
        })
    };
    spec.kinds().filter(is_outgrown).collect()
}

impl<const W: usize> Worker<'_, W> {
    /// Whether a step leaves a man as it is, though it could become all that it is and more.
    #[inline(always)]
    pub fn declines_free_promotion(&self, pos: &Position<W>, step: Step) -> bool {
        if !rarely(self.outgrown_kinds != Kinds::NONE) || self.is_exact || !step.is_plain() {
            return false;
        }
        let man = pos.at(step.from());
        self.outgrown_kinds.contains(man.kind())
            && self.rules.tables.move_table(man).zone_from(step.from()).contains(step.to())
    }
}
