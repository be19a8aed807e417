//! Castling. A right is nothing but the `Unmoved` flag on both a king and a rook.

use super::{Hooks, Ruleset, Scope, Spec};
use crate::board::{Army, Cell, Cells, PerArmy, PerCell};
use crate::movegen::{Sink, Tables};
use crate::piece::{Flag, Kind, Man};
use crate::position::{MoveClass, Position, Step, Tag};

/// Castling as a game defines it.
#[derive(Clone, Debug)]
pub struct Castling {
    pub king: Kind,
    pub rook: Kind,
    /// For each army, the wing that FEN calls K and the wing that it calls Q.
    pub wings: PerArmy<[Option<Wing>; 2]>,
    /// King and rook may start anywhere on their rank, as in Chess960.
    pub shuffled: bool,
    /// A king stays unmoved without a rook, since a rook can come back.
    pub rooks_return: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Wing {
    pub king: Cell,
    pub rook: Cell,
    pub king_to: Cell,
    pub rook_to: Cell,
}

/// One way to castle, with the cells that it needs.
#[derive(Clone, Copy, Debug)]
pub struct Castle<const W: usize> {
    pub army: Army,
    /// Its place in `Castling::wings`.
    pub side: usize,
    pub cells: Wing,
    /// The cells that either man passes or ends on.
    clear: Cells<W>,
    /// The cells that the king passes.
    transit: Cells<W>,
    /// The rook's move has no bearing on whether those cells and the king's target are safe.
    is_simple: bool,
}

#[derive(Default)]
pub struct Castles<const W: usize> {
    /// By the king's cell.
    ways: PerCell<Vec<Castle<W>>, W>,
    king_cells: Cells<W>,
    /// Every cell from which a king or a rook castles.
    pub cells: Cells<W>,
    /// Castling is written as the king taking its rook, since its own move would be ambiguous.
    pub names_rook: bool,
}

impl<const W: usize> Castles<W> {
    pub fn new(spec: &Spec, tables: &Tables<W>) -> Self {
        let mut castles = Self::default();
        let Some(castling) = &spec.castling else { return castles };
        for army in spec.board.armies() {
            for (side, wing) in castling.wings[army].iter().enumerate() {
                for cells in wing.iter().flat_map(|&wing| placements(spec, wing, castling.shuffled)) {
                    castles.add(tables, Man::new(army, castling.king), side, cells);
                }
            }
        }
        castles
    }

    fn add(&mut self, tables: &Tables<W>, king: Man, side: usize, cells: Wing) {
        let pair: Cells<W> = [cells.king, cells.rook].into_iter().collect();
        let transit = tables.sliders.between(cells.king, cells.king_to);
        let landings: Cells<W> = [cells.king_to, cells.rook_to].into_iter().collect();
        let clear = (transit | landings | tables.sliders.between(cells.rook, cells.rook_to)) & !pair;
        let path = transit | Cells::one(cells.king_to);
        let rook_shields =
            |cell: Cell| tables.cells.iter().any(|post| tables.sliders.between(cell, post).contains(cells.rook));
        let is_simple = transit.contains(cells.rook_to) && !path.contains(cells.rook) && !path.iter().any(rook_shields);

        self.ways[cells.king].push(Castle { army: king.army(), side, cells, clear, transit, is_simple });
        self.king_cells |= Cells::one(cells.king);
        self.cells |= pair;
        let steps = tables.reach(king.with(Flag::Unmoved, true), cells.king, Cells::NONE).moves;
        self.names_rook |= cells.king == cells.king_to || steps.contains(cells.king_to);
    }

    pub fn from(&self, king: Cell) -> &[Castle<W>] {
        &self.ways[king]
    }
}

/// The cells from which king and rook may castle on one wing.
fn placements(spec: &Spec, wing: Wing, shuffled: bool) -> Vec<Wing> {
    if !shuffled {
        return vec![wing];
    }
    let board = &spec.board;
    let row: Vec<Cell> = [-1, 1].iter().flat_map(|&way| board.ray(wing.king, [way, 0, 0])).chain([wing.king]).collect();
    let pairs = row.iter().flat_map(|&king| row.iter().map(move |&rook| Wing { king, rook, ..wing }));
    pairs.filter(|pair| pair.rook.cmp(&pair.king) == wing.rook.cmp(&wing.king)).collect()
}

impl<const W: usize> Ruleset<W> {
    /// The ways to castle for which both men are still unmoved.
    #[inline(always)]
    pub fn castling_rights<'a>(&'a self, pos: &'a Position<W>, army: Army) -> impl Iterator<Item = &'a Castle<W>> {
        let unmoved = pos.flagged(Flag::Unmoved) & pos.army(army);
        let ways = (unmoved & self.castles.king_cells).iter().flat_map(|king| self.castles.from(king));
        ways.filter(move |castle| unmoved.contains(castle.cells.rook) && self.has_men_for(pos, castle))
    }

    /// The ways in which a king on `king` could castle, whatever stands on the board.
    pub fn castles_from(&self, king: Cell) -> &[Castle<W>] {
        self.castles.from(king)
    }

    #[inline(always)]
    pub(super) fn has_men_for(&self, pos: &Position<W>, castle: &Castle<W>) -> bool {
        let stands = |cell: Cell, kind: Kind| pos.at(cell).code() == Man::new(castle.army, kind).code();
        let castling = self.spec.castling.as_ref();
        castling.is_some_and(|kinds| stands(castle.cells.king, kinds.king) && stands(castle.cells.rook, kinds.rook))
    }

    /// Whether `man` on `cell` could be the rook in castling.
    pub fn is_castling_rook(&self, man: Man, cell: Cell) -> bool {
        self.castles.cells.contains(cell)
            && self.spec.castling.as_ref().is_some_and(|castling| castling.rook == man.kind())
    }

    /// Where the rook of a castling step lands.
    pub fn rook_target(&self, step: Step) -> Cell {
        let mut ways = self.castles.from(step.from()).iter().map(|castle| castle.cells);
        ways.find(|way| (way.rook, way.king_to) == (step.via(), step.to())).map_or(step.via(), |way| way.rook_to)
    }

    /// The king is known to be `safe` on some cells.
    #[inline(always)]
    pub(super) fn castlings(&self, pos: &Position<W>, scope: &Scope<W>, safe: Cells<W>, sink: &mut impl Sink<W>) {
        if !scope.specials || scope.in_check() {
            return;
        }
        let unmoved = pos.flagged(Flag::Unmoved) & pos.army(pos.turn.seat);
        for king in unmoved & self.castles.king_cells {
            for castle in self.castles.from(king) {
                let may_be_clear = !castle.clear.intersects(pos.occupied()) || self.has_hook(Hooks::VIEWS);
                if may_be_clear && unmoved.contains(castle.cells.rook) && self.may_castle(pos, scope, castle, safe) {
                    sink.one(Step::new(Tag::Castle, king, castle.cells.king_to, castle.cells.rook));
                }
            }
        }
    }

    #[inline(always)]
    fn may_castle(&self, pos: &Position<W>, scope: &Scope<W>, castle: &Castle<W>, safe: Cells<W>) -> bool {
        let (Wing { king, rook, king_to, .. }, occupied) = (castle.cells, pos.occupied());
        let is_plain =
            !scope.has_doubts() && !self.has_hook(Hooks::CHECK) && !occupied.intersects(pos.of_class(MoveClass::Odd));
        if !(castle.is_simple && is_plain && scope.royal == Some(king)) {
            return self.may_castle_anyhow(pos, castle, scope.movers, scope.royal, scope.has_doubts());
        }
        let (foes, lifted) = (self.foes_of(pos, castle.army), occupied ^ Cells::one(king));
        for cell in (castle.transit | Cells::one(king_to)) & !safe {
            if self.tables.attackers(pos, cell, foes, lifted).any() {
                return false;
            }
        }
        (scope.movers.contains(king) || scope.movers.contains(rook)) && self.has_men_for(pos, castle)
    }

    /// If the step `is_tested` by playing it, the king's target need not be looked at.
    #[cold]
    fn may_castle_anyhow(
        &self,
        pos: &Position<W>,
        castle: &Castle<W>,
        movers: Cells<W>,
        royal: Option<Cell>,
        is_tested: bool,
    ) -> bool {
        let Wing { king, rook, king_to, rook_to } = castle.cells;
        let [pair, landings]: [Cells<W>; 2] = [[king, rook], [king_to, rook_to]].map(Cells::from_iter);
        let view = self.views(pos).and_then(|views| views.into_iter().find(|view| view.men.contains(king)));
        let in_the_way = pos.occupied() & view.map_or(Cells::ALL, |view| view.solid | landings);
        if castle.clear.intersects(in_the_way) || !movers.intersects(pair) || !self.has_men_for(pos, castle) {
            return false;
        }
        let is_safe =
            |cell: Cell, blockers: Cells<W>| self.checkers_on(pos, castle.army, king, cell, blockers).is_empty();
        let lifted = pos.occupied() ^ Cells::one(king);
        royal != Some(king)
            || castle.transit.iter().all(|cell| is_safe(cell, lifted))
                && (is_tested || is_safe(king_to, pos.occupied() & !pair | landings))
    }

    /// Gives every king and rook that stand on their cells the right to castle.
    pub fn grant_castling(&self, pos: &mut Position<W>) {
        for castle in self.castles.king_cells.iter().flat_map(|king| self.castles.from(king)) {
            if self.has_men_for(pos, castle) {
                for cell in [castle.cells.king, castle.cells.rook] {
                    pos.set_flag(cell, Flag::Unmoved, true);
                }
            }
        }
    }

    /// Takes the `Unmoved` flag from men that can no longer use it, so that equal positions have equal keys.
    pub fn forget_lost_rights(&self, pos: &mut Position<W>) {
        let Some(castling) = &self.spec.castling else { return };
        let mut idle = pos.flagged(Flag::Unmoved) & self.castles.cells;
        let unmoved = idle;
        for king in unmoved & self.castles.king_cells {
            for castle in self.castles.from(king) {
                if unmoved.contains(castle.cells.rook) && self.has_men_for(pos, castle) {
                    idle &= !(Cells::one(king) | Cells::one(castle.cells.rook));
                }
            }
        }
        for cell in idle {
            let man = pos.at(cell);
            let awaits_a_rook = castling.rooks_return && man.kind() == castling.king;
            if !awaits_a_rook && !self.tables.move_table(man).needs_unmoved {
                pos.set_flag(cell, Flag::Unmoved, false);
            }
        }
    }
}
