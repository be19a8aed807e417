//! Games in which a capture blows up the men around it: what a blast would take, and the threat features for that.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::king_safety::Checks;
use crate::net::{ThreatSink, ThreatType};
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::position::{MoveClass, Position};

/// What a captor is taken to be worth: a pawn, a minor piece, or any other.
const CAPTOR_VALUES: [i32; 3] = [100, 300, 600];
/// A blast's bin is how many of these its gain exceeds. Only a king is worth more than the last.
const BLAST_GAINS: [i32; 4] = [0, 250, 600, 5000];

impl<const W: usize> Evaluator<W> {
    /// The men around a cell that a capture there would blow up.
    #[inline(always)]
    pub(crate) fn blasted(&self, pos: &Position<W>, cell: Cell) -> Cells<W> {
        let kinds = self.rules.spec.profile.blasted;
        (self.around(cell) & pos.men()).select(|cell| kinds.contains(pos.at(cell).kind()))
    }

    /// The fuses of the man on a cell: its friends whose capture would blow it up, and spare the enemy king.
    #[inline(always)]
    pub(crate) fn fuses(&self, pos: &Position<W>, cell: Cell) -> Cells<W> {
        let man = pos.at(cell);
        if !self.rules.spec.profile.blasted.contains(man.kind()) {
            return Cells::NONE;
        }
        let enemy_king = self.rules.king_of(pos, man.army().opponent());
        let shielded = enemy_king.map_or(Cells::NONE, |king| self.around(king));
        self.around(cell) & pos.army(man.army()) & !Cells::one(cell) & !shielded
    }

    /// What an army gains if some men leave the board.
    #[inline(always)]
    pub(crate) fn worth_to(&self, army: Army, pos: &Position<W>, men: Cells<W>) -> i32 {
        let worth = |men: Cells<W>| men.iter().map(|cell| self.piece_value(pos.at(cell))).sum::<i32>();
        worth(men & !pos.army(army)) - worth(men & pos.army(army))
    }

    /// Tells `sink` what our best capture would blow up, and how near the kings are, since touching ones are safe.
    #[inline(always)]
    pub(super) fn add_blasts(&self, pos: &Position<W>, [us, them]: [&ArmyInfo<W>; 2], sink: &mut impl ThreatSink) {
        let mut best = 0;
        for target in (them.pawns | them.pieces) & us.attacks {
            let by_pawn = us.pawn_attacks.contains(target);
            let by_pawn_or_minor = by_pawn || us.minor_attacks.contains(target);
            let captor = CAPTOR_VALUES[usize::from(!by_pawn) + usize::from(!by_pawn_or_minor)];
            best = best.max(self.worth_to(us.army, pos, self.blasted(pos, target) | Cells::one(target)) - captor);
        }
        sink.add_for_army(us.army, ThreatType::Blast, BLAST_GAINS.iter().filter(|&&gain| best > gain).count() as u32);

        if let (Some(own), Some(other)) = (us.king, them.king) {
            sink.add_for_army(us.army, ThreatType::KingsApart, self.distance(own, other) as u32 - 1);
        }
    }

    /// Tells `sink` how they can get at the fuses of our king and of our queens.
    #[inline(always)]
    pub(super) fn add_fuses<S: ThreatSink>(&self, pos: &Position<W>, [us, them]: [&ArmyInfo<W>; 2], sink: &mut S) {
        let Some(king) = us.king else { return };
        let zone = self.around(king);
        let vacant = !pos.occupied();
        // A capture next to our king would blow it up.
        let safe = (!us.pawn_attacks | zone) & vacant;

        let fuses = self.fuses(pos, king);
        let to_fuses = self.ways_to::<S>(pos, fuses, them);
        let [straight, diagonal, leaps] = to_fuses.ways;
        sink.add_for_army(us.army, ThreatType::Fuses, fuses.count());
        sink.add_count(us.army, ThreatType::RookWaysToFuses, (straight & vacant).count());
        sink.add_count(us.army, ThreatType::BishopWaysToFuses, (diagonal & vacant).count());
        sink.add_count(us.army, ThreatType::LeapsToFuses, (leaps & vacant).count());
        sink.add_count(us.army, ThreatType::SafeWaysToFuses, (to_fuses.cells() & safe).count());
        sink.add_count(us.army, ThreatType::ScreenedFuses, self.screens(pos, fuses, them.army).count());

        let [straight, diagonal, _] = self.ways_to::<S>(pos, Cells::one(king), them).ways;
        sink.add_count(us.army, ThreatType::ContactChecks, ((straight | diagonal) & zone & vacant).count());

        let queens = us.pieces & pos.of_class(MoveClass::Straight) & pos.of_class(MoveClass::Diagonal);
        if let Some(queen) = queens.first() {
            let to_queen = self.ways_to::<S>(pos, self.fuses(pos, queen) & !zone, them);
            sink.add_count(us.army, ThreatType::SafeWaysToQueen, (to_queen.cells() & safe).count());
        }
    }

    #[inline(always)]
    fn ways_to<S: ThreatSink>(&self, pos: &Position<W>, targets: Cells<W>, attacker: &ArmyInfo<W>) -> Checks<W> {
        let mut checks = Checks::default();
        for target in targets {
            self.add_checks::<S>(&mut checks, pos, target, attacker, Cells::ALL);
        }
        checks
    }

    /// The men that alone stand between one of the `targets` and a slider of the `attacker`.
    #[inline(always)]
    fn screens(&self, pos: &Position<W>, targets: Cells<W>, attacker: Army) -> Cells<W> {
        let mut screens = Cells::NONE;
        for target in targets {
            screens |= self.rules.tables.threats(pos, target, pos.army(attacker)).pinned;
        }
        screens & pos.men()
    }
}
