//! Pawn structure, and how near a man is to promotion.

use super::Evaluator;
use super::activity::Force;
use super::phased::{Phased, phased};
use crate::net::{ThreatSink, Topic};
use hensoku_core::board::{Army, Cell, CellMap, Cells, PerCell, Region};
use hensoku_core::cpu::rarely;
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{MoveClass, Position, splitmix};
use hensoku_core::ruleset::Ruleset;

const DOUBLED: Phased = phased(-8, -18);
const ISOLATED: Phased = phased(-9, -10);
const GUARDED: Phased = phased(10, 8);
/// By the moves still needed to promote.
const PASSED: [Phased; 6] =
    [phased(0, 0), phased(90, 150), phased(45, 85), phased(15, 45), phased(0, 22), phased(0, 10)];
const ADVANCED: [Phased; 6] = [phased(0, 0), phased(30, 40), phased(18, 24), phased(8, 8), phased(3, 2), phased(0, 0)];
const UNSTOPPABLE: Phased = phased(0, 350);

const NEVER: u8 = u8::MAX;

const KEPT_SKELETONS: usize = 1024;

/// Both sides' pawns, weighed.
#[derive(Clone, Copy)]
pub struct Skeleton {
    key: u64,
    pub value: Phased,
    pub passers: Region,
}

thread_local! {
    /// Few steps move a pawn, so most evaluations find theirs here.
    static SKELETONS: [std::cell::Cell<Skeleton>; KEPT_SKELETONS] =
        const { [const { std::cell::Cell::new(Skeleton { key: 0, value: phased(0, 0), passers: Region::NONE }) }; KEPT_SKELETONS] };
}

/// The way of one army's pawns to promotion.
#[derive(Clone, Default)]
pub struct Routes<const W: usize> {
    moves_left: PerCell<u8, W>,
    /// The cells of the shortest way, the next of them, and the last.
    path: CellMap<W>,
    next: PerCell<Cell, W>,
    end: PerCell<Cell, W>,
    /// The cells from which an enemy pawn can block or guard the path, now or later.
    sentries: CellMap<W>,
}

/// For each cell, how many quiet moves a man needs to promote.
fn moves_to_promote<const W: usize>(rules: &Ruleset<W>, man: Man) -> PerCell<u8, W> {
    let (mut moves_left, mut reached) = (PerCell::from_fn(|_| NEVER), Cells::NONE);
    let mut frontier = rules.tables.move_table(man).promotion_zone;
    for moves in 0..NEVER {
        frontier.iter().for_each(|cell| moves_left[cell] = moves);
        reached |= frontier;
        frontier = (rules.tables.cells & !reached)
            .select(|from| rules.tables.reach(man, from, Cells::NONE).moves.intersects(frontier));
        if frontier.is_empty() {
            break;
        }
    }
    moves_left
}

/// What nearness to promotion is worth to any man that promotes, passed or not.
pub fn advancement<const W: usize>(rules: &Ruleset<W>, man: Man) -> PerCell<Phased, W> {
    let moves_left = moves_to_promote(rules, man);
    PerCell::from_fn(|cell| ADVANCED[usize::from(moves_left[cell].clamp(1, 5))].percent(rules.spec.profile.promotion))
}

impl<const W: usize> Routes<W> {
    pub fn new(rules: &Ruleset<W>) -> [Self; 2] {
        let Some(pawn) = rules.tables.pawn else { return Default::default() };
        let mut routes = [Army::WHITE, Army::BLACK].map(|army| Self::trace(rules, Man::new(army, pawn)));
        for army in [Army::WHITE, Army::BLACK] {
            let (own, theirs) = (&routes[army.index()], &routes[army.opponent().index()]);
            let attacks = &rules.tables.pawns[army.opponent()];
            let covered = CellMap::from_fn(|foe| Cells::one(foe) | attacks.attacks(theirs.path[foe] | Cells::one(foe)));
            let sentries = CellMap::from_fn(|cell| {
                let (board, mut path) = (&rules.spec.board, own.path[cell] | Cells::one(cell));
                if board.is_stacked {
                    path = path.iter().flat_map(|cell| board.column(cell)).collect();
                }
                rules.tables.cells.select(|foe| covered[foe].intersects(path) && foe != cell)
            });
            routes[army.index()].sentries = sentries;
        }
        routes
    }

    /// What a pawn that nothing can stop gains by each move towards promotion.
    pub fn nearness(&self, cell: Cell) -> i32 {
        70 * (8 - i32::from(self.moves_left[cell].min(8)))
    }

    fn trace(rules: &Ruleset<W>, pawn: Man) -> Self {
        let mut routes = Self { moves_left: moves_to_promote(rules, pawn), ..Self::default() };
        let next = |cell: Cell| {
            let left = routes.moves_left[cell];
            rules.tables.move_table(pawn).leap_moves[cell].iter().find(|&to| routes.moves_left[to] < left)
        };
        let way = |cell: Cell| std::iter::successors(next(cell), |&cell| next(cell));
        routes.path = CellMap::from_fn(|cell| way(cell).collect());
        routes.next = PerCell::from_fn(|cell| next(cell).unwrap_or(cell));
        routes.end = PerCell::from_fn(|cell| way(cell).last().unwrap_or(cell));
        routes
    }
}

impl<const W: usize> Evaluator<W> {
    /// What the pawns alone decide. The value is White's lead.
    #[inline(always)]
    pub(super) fn skeleton(&self, pos: &Position<W>, own: &Force<W>, foe: &Force<W>) -> Skeleton {
        let mut key = self.serial;
        for (pawns, whites) in (own.pawns | foe.pawns).0.into_iter().zip(pos.army(Army::WHITE).0) {
            key = splitmix(splitmix(key ^ pawns) ^ pawns & whites);
        }
        let place = (key >> 32) as usize % KEPT_SKELETONS;
        let mut skeleton = SKELETONS.with(|skeletons| skeletons[place].get());
        if rarely(skeleton.key != key) {
            let ((value, passers), (against, others)) = (self.formation(pos, own, foe), self.formation(pos, foe, own));
            let value = if own.army == Army::WHITE { value - against } else { against - value };
            skeleton = Skeleton { key, value, passers: (passers | others).resized() };
            SKELETONS.with(|skeletons| skeletons[place].set(skeleton));
        }
        skeleton
    }

    /// The worth of one army's pawns where they stand, and those of them that are passed.
    #[inline(always)]
    fn formation(&self, pos: &Position<W>, own: &Force<W>, foe: &Force<W>) -> (Phased, Cells<W>) {
        let (routes, mut passers) = (&self.routes[own.army.index() % 2], Cells::NONE);
        let (mut places, mut structure) = (Phased::default(), GUARDED.each((own.pawns & own.pawn_attacks).count()));
        for cell in own.pawns {
            let is_doubled = routes.path[cell].intersects(own.pawns);
            places += self.merit(pos.at(cell)).placed[cell];
            structure += DOUBLED.when(is_doubled) + ISOLATED.when(!self.geography.flanks[cell].intersects(own.pawns));
            passers |= Cells::one(cell).when(!is_doubled && !routes.sentries[cell].intersects(foe.pawns));
        }
        (places + structure.when(self.rules.spec.profile.material > 0), passers)
    }

    #[inline(always)]
    pub(super) fn passed_pawns(
        &self,
        pos: &Position<W>,
        passers: Cells<W>,
        own: &Force<W>,
        foe: &Force<W>,
        sink: &mut impl ThreatSink,
    ) -> Phased {
        let mut value = Phased::default();
        for cell in passers & own.pawns & !pos.flagged(Flag::Marked) {
            value += self.passed_pawn(pos, cell, own, foe, sink).percent(self.rules.spec.profile.promotion);
        }
        value
    }

    #[inline(always)]
    fn passed_pawn(
        &self,
        pos: &Position<W>,
        cell: Cell,
        own: &Force<W>,
        foe: &Force<W>,
        sink: &mut impl ThreatSink,
    ) -> Phased {
        let routes = &self.routes[own.army.index() % 2];
        let (moves, next) = (routes.moves_left[cell], routes.next[cell]);
        if moves == NEVER {
            return Phased::default();
        }
        let base = PASSED[usize::from(moves.clamp(1, 5))];
        let distance = |king: Option<Cell>, to: Cell| king.map_or(5, |king| self.geography.distance(king, to));
        let escort = 2 * distance(foe.king, next).min(5) - distance(own.king, next).min(5) - 3;
        let is_free = !(pos.occupied() | foe.attacks & !own.attacks).contains(next);
        let has_no_pursuer =
            (pos.army(foe.army) & !pos.of_class(MoveClass::Pawn) & !pos.flagged(Flag::Royal)).is_empty();
        let outruns = distance(foe.king, routes.end[cell]) - i32::from(pos.turn.seat != own.army) > moves.into();
        let is_unstoppable = has_no_pursuer && outruns && !routes.path[cell].intersects(pos.occupied());
        let later = u32::from(moves.clamp(1, 5)) - 1;
        sink.of_army(
            own.army,
            Topic::Passer,
            3 * later + u32::from(!is_free) + u32::from(pos.occupied().contains(next)),
        );
        sink.of_army(own.army, Topic::Escort, 7 * later.min(3) + (escort.clamp(-6, 6) + 6) as u32 / 2);
        base.percent(if is_free { 120 } else { 70 })
            + phased(0, base.ending() * escort / 9)
            + UNSTOPPABLE.when(is_unstoppable)
    }
}
