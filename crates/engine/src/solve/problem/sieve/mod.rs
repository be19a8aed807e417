//! Sieves for the last moves of a problem, where nearly all the work lies. Each says, without playing a step, which
//! steps could reach a goal. It may let too many through, but never too few.

mod checks;
mod help;
mod idle;
mod insight;
mod net;

use hensoku_core::board::{Army, Cell, CellMap, Cells};
use hensoku_core::cpu::tuned;
use hensoku_core::movegen::FAMILIES;
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, Scope};

pub use insight::Insight;

/// The steps that are worth playing.
#[derive(Clone, Copy)]
pub struct Sieve<const W: usize> {
    /// The men whose steps all pass, castling included.
    free: Cells<W>,
    /// The cells to which the others may move, and on which they may capture.
    targets: Cells<W>,
    /// A step has to be able to attack the king on this cell too.
    king: Option<Cell>,
}

impl<const W: usize> Sieve<W> {
    pub const ALL: Self = Self::new(Cells::ALL, Cells::NONE);

    const fn new(free: Cells<W>, targets: Cells<W>) -> Self {
        Self { free, targets, king: None }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        (self.free | self.targets).is_empty()
    }
}

/// Makes the sieves of one game.
pub struct Sieves<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    insight: Insight,
    /// The cells on which a man can stand between a slider and each cell.
    lines: CellMap<W>,
    /// By army and the enemy king's cell: from where a pawn can check, or promote.
    pawn_ranges: [CellMap<W>; 2],
}

impl<'a, const W: usize> Sieves<'a, W> {
    pub fn new(rules: &'a Ruleset<W>, insight: Insight) -> Self {
        let sliders = &rules.tables.sliders;
        let lines = CellMap::from_fn(|cell| {
            let ends = (0..FAMILIES.len()).flat_map(|family| sliders.open(family, cell));
            ends.flat_map(|end| sliders.between(cell, end)).collect()
        });
        let pawn_ranges = [Army::WHITE, Army::BLACK].map(|army| pawn_range(rules, army));
        Self { rules, insight, lines, pawn_ranges }
    }

    /// Appends the candidates of a scope that pass a sieve.
    #[inline]
    pub fn sift(&self, pos: &Position<W>, scope: &Scope<W>, sieve: Sieve<W>, list: &mut Vec<Step>) {
        let base = list.len();
        if sieve.free.any() {
            self.candidates(pos, &Scope { movers: scope.movers & sieve.free, ..*scope }, list);
        }
        if sieve.targets.any() {
            let movers = scope.movers & !sieve.free;
            let targets = scope.targets.within(sieve.targets);
            self.candidates(pos, &Scope { movers, targets, specials: false, ..*scope }, list);
        }
        if let Some(king) = sieve.king {
            self.retain_checks(pos, scope, king, list, base);
        }
    }

    /// Kept out of line, so that all sieves share one copy of the generator.
    #[inline(never)]
    fn candidates(&self, pos: &Position<W>, scope: &Scope<W>, list: &mut Vec<Step>) {
        self.rules.candidates(pos, scope, list);
    }

    /// The steps that may mate.
    pub fn mates(&self, pos: &Position<W>) -> Sieve<W> {
        let Some(king) = self.enemy_king(pos).filter(|_| self.insight.checks) else { return Sieve::ALL };
        if !self.knows_nets(pos) {
            return Sieve { king: Some(king), ..Sieve::ALL };
        }
        let sieve = tuned(
            #[inline(always)]
            || self.mating_moves(pos, king),
        );
        Sieve { king: (!self.insight.plain_captures).then_some(king), ..sieve }
    }

    /// The steps that may stalemate.
    pub fn stalemates(&self, pos: &Position<W>) -> Sieve<W> {
        let Some(king) = self.enemy_king(pos).filter(|_| self.knows_nets(pos)) else { return Sieve::ALL };
        tuned(
            #[inline(always)]
            || self.stalemating_moves(pos, king),
        )
    }

    /// The steps after which the other side may be able to mate.
    pub fn offers_of_mate(&self, pos: &Position<W>) -> Sieve<W> {
        let Some(king) = pos.royal(pos.turn.seat).filter(|_| self.knows_nets(pos)) else { return Sieve::ALL };
        tuned(
            #[inline(always)]
            || self.helping_moves(pos, king),
        )
    }

    /// The steps after which the other side may have to mate.
    pub fn compulsions_to_mate(&self, pos: &Position<W>) -> Sieve<W> {
        let kings = pos.royal(pos.turn.seat).zip(self.enemy_king(pos));
        let is_known = self.knows_nets(pos) && self.insight.quiet_moves;
        let Some((own_king, other_king)) = kings.filter(|_| is_known) else { return Sieve::ALL };
        tuned(
            #[inline(always)]
            || self.compelling_moves(pos, own_king, other_king),
        )
    }

    /// Whether the tables alone show that the king of the side to move has a legal move.
    pub fn has_flight(&self, pos: &Position<W>) -> bool {
        let Some(king) = pos.royal(pos.turn.seat).filter(|_| self.insight.nets) else { return false };
        tuned(
            #[inline(always)]
            || self.open_flights(pos, king).any(),
        )
    }

    /// En passant empties two cells, and is too rare to be worth reasoning about.
    #[inline(always)]
    fn knows_nets(&self, pos: &Position<W>) -> bool {
        self.insight.nets && pos.ep_targets.is_empty()
    }

    #[inline(always)]
    fn enemy_king(&self, pos: &Position<W>) -> Option<Cell> {
        pos.royal(pos.turn.seat.opponent())
    }

    /// The men whose capture may do more than it would in chess.
    #[inline(always)]
    fn fateful_victims(&self, pos: &Position<W>) -> Cells<W> {
        pos.army(pos.turn.seat.opponent()).when(!self.insight.plain_captures)
    }

    #[inline(always)]
    fn attacks(&self, man: Man, from: Cell, blockers: Cells<W>) -> Cells<W> {
        let tables = &self.rules.tables;
        let move_table = tables.move_table(man);
        if W == 1 {
            return move_table.attacks(&tables.sliders, man, from, blockers);
        }
        // Slides on the larger boards are long to compile, so all sieves share one copy.
        tuned(
            #[inline(always)]
            move || move_table.attacks(&tables.sliders, man, from, blockers),
        )
    }

    /// The cells from which a regular man attacks `cell`.
    #[inline(always)]
    fn origins(&self, man: Man, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        let tables = &self.rules.tables;
        if tables.pawn == Some(man.kind()) {
            return tables.pawns[man.army()].attackers[cell];
        }
        self.attacks(man, cell, blockers)
    }

    /// An army's king, if it may be able to castle.
    #[inline(always)]
    fn castler(&self, pos: &Position<W>, army: Army) -> Cells<W> {
        let unmoved = pos.flagged(Flag::Unmoved) & pos.army(army);
        match &self.rules.spec.castling {
            Some(castling) if unmoved.count() > 1 => pos.of_kind(self.rules.move_classes(), castling.king, unmoved),
            _ => Cells::NONE,
        }
    }

    /// An army's king, if it may be able to castle with check to the king on `target`.
    #[inline(always)]
    fn checking_castler(&self, pos: &Position<W>, army: Army, target: Cell) -> Cells<W> {
        let castler = self.castler(pos, army);
        let Some(castling) = self.rules.spec.castling.as_ref().filter(|_| castler.any()) else { return Cells::NONE };

        let unmoved = pos.flagged(Flag::Unmoved) & pos.army(army);
        let ends = castling.wings[army].iter().flatten().flat_map(|wing| [wing.king_to, wing.rook_to]).collect();
        let may_attack = |from: Cell| self.origins(pos.at(from), target, Cells::NONE).intersects(ends);
        let may_uncover = self.lines[target].intersects(unmoved) || !self.insight.quiet_moves;
        castler.when(may_uncover || unmoved.iter().any(may_attack))
    }
}

fn pawn_range<const W: usize>(rules: &Ruleset<W>, army: Army) -> CellMap<W> {
    let tables = &rules.tables;
    let Some(kind) = tables.pawn else { return CellMap::default() };
    let pawn = Man::new(army, kind).with(Flag::Unmoved, true);
    let ends = CellMap::from_fn(|from| {
        let reach = tables.reach(pawn, from, Cells::NONE);
        reach.moves | reach.doubles | reach.attacks
    });

    let shifts = &tables.pawns[army];
    let starts = ends.reversed();
    CellMap::from_fn(|king| shifts.attackers[king].iter().fold(shifts.near_promotion, |range, to| range | starts[to]))
}
