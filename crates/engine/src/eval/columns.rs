//! Attack maps for games in which a move may end with a rise or a fall, and a pawn shadows its column.
//!
//! The tables know only a man's moves on its own level, which miss most of its attacks and show some that are blocked.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::king_safety::Checks;
use hensoku_core::board::{Cell, Cells, Stack};
use hensoku_core::movegen::{FAMILIES, Tables};
use hensoku_core::position::{MoveClass, Position};

/// The columns of one position.
#[derive(Clone, Copy)]
pub struct Columns<'a, const W: usize> {
    pub stack: &'a Stack,
    occupied: Cells<W>,
    pawns: Cells<W>,
    /// The cells of the pawns' columns.
    shadows: Cells<W>,
}

impl<const W: usize> Evaluator<W> {
    /// `None` in any other game. The smallest board class has one level, so it is spared the test.
    #[inline(always)]
    pub(super) fn columns(&self, pos: &Position<W>) -> Option<Columns<'_, W>> {
        let stack = self.rules.spec.profile.columns.as_deref().filter(|_| W > 1)?;
        std::hint::cold_path();
        let pawns = pos.of_class(MoveClass::Pawn);
        Some(Columns { stack, occupied: pos.occupied(), pawns, shadows: stack.columns(pawns) })
    }
}

impl<const W: usize> Columns<'_, W> {
    /// What ends a slide on a level.
    #[inline(always)]
    pub fn blockers(&self) -> Cells<W> {
        self.occupied | self.shadows
    }

    /// All that men attack, given the cells that they attack on their own levels.
    #[inline(always)]
    pub fn extend(&self, attacks: Cells<W>) -> Cells<W> {
        self.stack.spread(attacks, self.occupied) & (self.pawns | !self.shadows)
    }

    /// A check can come on any level. Only shadows are taken to block it, since they alone are the same on all.
    #[inline(always)]
    pub fn checks(&self, tables: &Tables<W>, king: Cell, them: &ArmyInfo<W>) -> Checks<W> {
        let mut checks = Checks::default();
        if self.shadows.contains(king) {
            return checks;
        }

        checks.ways[FAMILIES.len()] = self.stack.columns(tables.leaps(0, king)) & them.leaper_attacks;
        for family in 0..FAMILIES.len() {
            let lines = tables.sliders.reach(family, king, self.shadows);
            checks.ways[family] = self.stack.columns(lines) & them.slider_attacks[family];
            checks.lines |= lines;
        }
        checks
    }
}
