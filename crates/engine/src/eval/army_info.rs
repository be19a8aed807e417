//! One army's men and attack maps, which the terms of the evaluation share.

use super::Evaluator;
use super::tapered::Tapered;
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::cpu::rarely;
use hensoku_core::movegen::FAMILIES;
use hensoku_core::position::{MoveClass, Position};

/// `Evaluator::army_info` fills in the men and the pawns' attacks, and `Evaluator::evaluate_pieces` the rest.
#[derive(Default)]
pub struct ArmyInfo<const W: usize> {
    pub army: Army,
    pub king: Option<Cell>,
    pub pawns: Cells<W>,
    /// All but the pawns and the king.
    pub pieces: Cells<W>,
    pub pawn_attacks: Cells<W>,

    pub minors: Cells<W>,
    /// How many of the pieces are confined to a region.
    pub guards: u32,
    pub non_pawn_material: i32,
    pub mobility: Tapered,

    /// By the pawns and the pieces, but not by the king.
    pub attacks: Cells<W>,
    /// By two or more of them.
    pub double_attacks: Cells<W>,
    pub minor_attacks: Cells<W>,
    /// By the men that slide along each family of lines.
    pub slider_attacks: [Cells<W>; FAMILIES.len()],
    /// By the men with the leap that is not the king's.
    pub leaper_attacks: Cells<W>,

    /// How many pieces attack the enemy's king zone.
    pub king_attackers: i32,
    /// How many cells of that zone they attack, summed over the pieces.
    pub king_zone_attacks: i32,
}

impl<const W: usize> Evaluator<W> {
    #[inline(always)]
    pub(super) fn army_info(&self, pos: &Position<W>, army: Army) -> ArmyInfo<W> {
        let king = self.rules.king_of(pos, army);
        let kings = king.map_or(Cells::NONE, Cells::one) | pos.of_class(MoveClass::Vital);
        let others = pos.army(army) & !kings;
        let pawns = others & pos.of_class(MoveClass::Pawn);
        let pawn_attacks = self.pawn_attacks(pos, army, pawns);
        ArmyInfo {
            army,
            king,
            pawns,
            pieces: others ^ pawns,
            pawn_attacks,
            attacks: pawn_attacks,
            ..ArmyInfo::default()
        }
    }

    #[inline(always)]
    fn pawn_attacks(&self, pos: &Position<W>, army: Army, pawns: Cells<W>) -> Cells<W> {
        if rarely(self.rules.spec.profile.captors_change_boards()) {
            return self.pawn_attacks_across_boards(pos, army, pawns);
        }
        let attacks = self.rules.tables.pawns[army].attacks(pawns);
        match self.columns(pos) {
            Some(columns) => columns.extend(attacks),
            None => attacks,
        }
    }

    /// An army's king and the cells round it. It is empty without a king.
    #[inline(always)]
    pub(super) fn king_zone(&self, info: &ArmyInfo<W>) -> Cells<W> {
        info.king.map_or(Cells::NONE, |king| self.geometry.king_zone[king])
    }

    /// What an army attacks or defends, with its king too.
    #[inline(always)]
    pub(super) fn all_attacks(&self, info: &ArmyInfo<W>) -> Cells<W> {
        info.attacks | self.king_zone(info)
    }
}
