//! King safety: the pawn shield, king danger, and king tropism.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::tapered::{Tapered, tapered};
use crate::net::{ThreatSink, ThreatType};
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::cpu::rarely;
use hensoku_core::movegen::FAMILIES;
use hensoku_core::position::Position;

/// For each pawn just in front of the king.
const CLOSE_SHIELD_PAWN: Tapered = tapered(7, 0);
/// For each pawn up to two ranks in front of the king, the close ones included.
const WIDE_SHIELD_PAWN: Tapered = tapered(11, 0);
const MAX_SHIELD_PAWNS: u32 = 3;
const KING_ON_OPEN_FILE: Tapered = tapered(-20, 0);

// Attack units. Each attack on a cell of the king zone is one, and so is each man in the enemy's hand.
const UNITS_PER_ATTACKER: i32 = 3;
const UNITS_PER_WEAK_CELL: i32 = 2;
const UNITS_PER_SAFE_CHECK: i32 = 5;
const MAX_WEAK_CELLS: u32 = 6;
const MAX_SAFE_CHECKS: u32 = 3;
const MAX_HELD_OF_A_KIND: u8 = 2;
/// Attacks on a larger king zone than the chessboard's are scaled down to this size.
const CHESS_KING_ZONE: u32 = 9;

/// King danger, in centipawns, is the square of the attack units divided by this.
const DANGER_DIVISOR: i32 = 3;
const MAX_DANGER: i32 = 500;
const ENDGAME_DANGER_DIVISOR: i32 = 6;

/// For each step by which a piece is nearer to the enemy king than `NEUTRAL_TROPISM_DISTANCE`.
const TROPISM: Tapered = tapered(4, 8);
const NEUTRAL_TROPISM_DISTANCE: i32 = 6;

/// The bonus for a piece at this distance from the enemy king.
#[inline]
pub fn tropism(distance: i32) -> Tapered {
    TROPISM * (NEUTRAL_TROPISM_DISTANCE - distance)
}

/// The ways to attack a king, or another target, with the next move.
#[derive(Default)]
pub(super) struct Checks<const W: usize> {
    /// The cells that the enemy attacks, and from which the attacker would give check: for each family of sliders, and
    /// last for leapers.
    pub ways: [Cells<W>; FAMILIES.len() + 1],
    /// What a queen on the king's cell would attack.
    pub lines: Cells<W>,
}

impl<const W: usize> Checks<W> {
    /// Those of all the ways.
    #[inline(always)]
    pub fn cells(&self) -> Cells<W> {
        let [straight, diagonal, leaps] = self.ways;
        straight | diagonal | leaps
    }
}

impl<const W: usize> Evaluator<W> {
    /// Our king's safety and, in a game without pawns, how near our pieces are to their king.
    #[inline(always)]
    pub(super) fn evaluate_king(
        &self,
        pos: &Position<W>,
        us: &ArmyInfo<W>,
        them: &ArmyInfo<W>,
        sink: &mut impl ThreatSink,
    ) -> Tapered {
        let mut score = self.king_safety(pos, us, them, sink);
        if rarely(self.has_no_pawns)
            && let Some(king) = them.king
        {
            for cell in us.pieces {
                score += tropism(self.geometry.distance(king, cell));
            }
        }
        score
    }

    #[inline(always)]
    pub(super) fn king_safety(
        &self,
        pos: &Position<W>,
        us: &ArmyInfo<W>,
        them: &ArmyInfo<W>,
        sink: &mut impl ThreatSink,
    ) -> Tapered {
        let Some(king) = us.king else { return Tapered::ZERO };
        let profile = &self.rules.spec.profile;

        let units = self.attack_units(pos, king, us, them, sink);
        let danger = (units * units / DANGER_DIVISOR).min(MAX_DANGER);
        let shield = self.pawn_shield(king, us, sink).when(profile.royal_shelter);
        let safety = shield - tapered(danger, danger / ENDGAME_DANGER_DIVISOR);
        self.king_psqt[us.army.index() % 2][king] + safety.percent(profile.king_danger)
    }

    #[inline(always)]
    fn pawn_shield(&self, king: Cell, us: &ArmyInfo<W>, sink: &mut impl ThreatSink) -> Tapered {
        let shield = &self.geometry.pawn_shield[us.army];
        let close_pawns = (shield.close[king] & us.pawns).count();
        let wide_pawns = (shield.wide[king] & us.pawns).count();
        sink.add_for_army(us.army, ThreatType::PawnShield, wide_pawns);

        KING_ON_OPEN_FILE.when(!self.geometry.file[king].intersects(us.pawns))
            + CLOSE_SHIELD_PAWN.times(close_pawns.min(MAX_SHIELD_PAWNS))
            + WIDE_SHIELD_PAWN.times(wide_pawns.min(MAX_SHIELD_PAWNS))
    }

    /// How hard they press on our king.
    #[inline(always)]
    pub(super) fn attack_units<S: ThreatSink>(
        &self,
        pos: &Position<W>,
        king: Cell,
        us: &ArmyInfo<W>,
        them: &ArmyInfo<W>,
        sink: &mut S,
    ) -> i32 {
        let zone = self.geometry.king_zone[king];
        let safe_for_them = !(us.attacks | zone | pos.army(them.army));
        let mut checks = Checks::default();
        match self.columns(pos) {
            Some(columns) => checks = columns.checks(&self.rules.tables, king, them),
            None => self.add_checks::<S>(&mut checks, pos, king, them, safe_for_them),
        }
        let safe_checks = (checks.cells() & safe_for_them).count();
        // Cells of the zone that they attack, and that only the king defends.
        let weak_cells = (zone & them.attacks & !us.attacks).count().min(MAX_WEAK_CELLS);

        let not_ours = !pos.army(us.army);
        sink.add_for_army(us.army, ThreatType::Checks, (checks.cells() & !pos.army(them.army)).count());
        sink.add_for_army(us.army, ThreatType::SafeChecks, safe_checks);
        sink.add_for_army(us.army, ThreatType::KingAttackers, them.king_attackers as u32);
        sink.add_for_army(us.army, ThreatType::WeakCells, weak_cells);
        sink.add_for_army(us.army, ThreatType::KingFlights, (zone & not_ours & !them.attacks).count());
        sink.add_for_army(us.army, ThreatType::KingExposure, (checks.lines & not_ours).count());

        if sink.wants_details() {
            self.add_king_details(pos, king, [us, them], (&checks, safe_for_them), sink);
        }

        let zone_attacks = if W == 1 {
            them.king_zone_attacks
        } else {
            CHESS_KING_ZONE as i32 * them.king_zone_attacks / zone.count().max(CHESS_KING_ZONE) as i32
        };
        let mut units = zone_attacks
            + UNITS_PER_ATTACKER * them.king_attackers
            + UNITS_PER_WEAK_CELL * weak_cells as i32
            + UNITS_PER_SAFE_CHECK * safe_checks.min(MAX_SAFE_CHECKS) as i32;
        if rarely(self.rules.spec.has_hands) && !self.only_gates() {
            units += units_in_hand(pos, them.army);
            if S::IS_WANTED {
                self.add_drop_checks(pos, [us, them], checks.lines, sink);
            }
        }
        units
    }

    /// Unless threat features are wanted, only the checks on `safe` cells are sure to be found.
    #[inline(always)]
    pub(super) fn add_checks<S: ThreatSink>(
        &self,
        checks: &mut Checks<W>,
        pos: &Position<W>,
        king: Cell,
        them: &ArmyInfo<W>,
        safe: Cells<W>,
    ) {
        let tables = &self.rules.tables;
        checks.ways[FAMILIES.len()] |= tables.leaps(0, king) & them.leaper_attacks;
        for family in 0..FAMILIES.len() {
            let attacks = them.slider_attacks[family];
            // Slides are slow on the larger boards, so there a test on the empty board comes first.
            if W == 1 || S::IS_WANTED || tables.sliders.open(family, king).intersects(attacks & safe) {
                let lines = tables.sliders.reach(family, king, pos.occupied());
                checks.ways[family] |= lines & attacks;
                checks.lines |= lines;
            }
        }
    }
}

#[inline(always)]
fn units_in_hand<const W: usize>(pos: &Position<W>, army: Army) -> i32 {
    pos.hand(army).iter().map(|&count| count.min(MAX_HELD_OF_A_KIND)).sum::<u8>().into()
}
