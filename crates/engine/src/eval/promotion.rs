//! How far a man is from promotion, and which way a pawn goes to get there.

use hensoku_core::board::{Army, Cell, CellMap, Cells, PerCell};
use hensoku_core::piece::Man;
use hensoku_core::ruleset::Ruleset;

/// The number of moves to promotion from a cell where there is no way to it.
pub const NEVER: u8 = u8::MAX;

/// Tables of bonuses treat all greater distances from promotion alike.
pub const MAX_PROMOTION_DISTANCE: usize = 5;

/// What a pawn that nothing can stop gains by each of its last `RUNNER_MOVES` moves.
const RUNNER_BONUS: i32 = 70;
const RUNNER_MOVES: u8 = 8;

/// The index into a table of bonuses for a man that needs so many moves to promote. It is never 0.
#[inline]
pub fn distance_index(moves: u8) -> usize {
    usize::from(moves).clamp(1, MAX_PROMOTION_DISTANCE)
}

/// For each cell, how many quiet moves a man needs to promote.
pub fn moves_to_promote<const W: usize>(rules: &Ruleset<W>, man: Man) -> PerCell<u8, W> {
    let mut moves_left = PerCell::from_fn(|_| NEVER);
    let mut unreached = rules.tables.cells;
    let mut frontier = rules.tables.move_table(man).promotion_zone;

    // A breadth-first search, backwards from the promotion zone.
    for moves in 0..NEVER {
        for cell in frontier {
            moves_left[cell] = moves;
        }
        unreached &= !frontier;
        frontier = unreached.select(|from| rules.tables.reach(man, from, Cells::NONE).moves.intersects(frontier));
        if frontier.is_empty() {
            break;
        }
    }
    moves_left
}

/// For each cell, the shortest way of one army's pawn to promotion.
#[derive(Clone, Default)]
pub struct PromotionPaths<const W: usize> {
    pub moves_left: PerCell<u8, W>,
    /// The cells of that way.
    pub front_span: CellMap<W>,
    /// The first of them.
    pub stop_cell: PerCell<Cell, W>,
    /// The last of them.
    pub promotion_cell: PerCell<Cell, W>,
    /// The cells from which an enemy pawn can block or guard the way, now or later.
    pub passed_pawn_mask: CellMap<W>,
}

impl<const W: usize> PromotionPaths<W> {
    /// For White and Black. The paths are empty in a game without pawns, or with more than two armies.
    pub fn for_both_armies(rules: &Ruleset<W>) -> [Self; 2] {
        let Some(pawn) = rules.tables.pawn else { return Default::default() };
        if rules.is_multiplayer() {
            return Default::default();
        }

        let mut white = Self::trace(rules, Man::new(Army::WHITE, pawn));
        let mut black = Self::trace(rules, Man::new(Army::BLACK, pawn));
        white.find_passed_pawn_masks(rules, Army::BLACK, &black);
        black.find_passed_pawn_masks(rules, Army::WHITE, &white);
        [white, black]
    }

    /// What its nearness to promotion is worth to a pawn that nothing can stop.
    pub fn runner_bonus(&self, cell: Cell) -> i32 {
        RUNNER_BONUS * i32::from(RUNNER_MOVES.saturating_sub(self.moves_left[cell]))
    }

    /// Fills in all but the passed pawn masks, which take both armies' paths.
    fn trace(rules: &Ruleset<W>, pawn: Man) -> Self {
        let moves_left = moves_to_promote(rules, pawn);
        let pushes = &rules.tables.move_table(pawn).leap_moves;
        let next = |cell: Cell| pushes[cell].iter().find(|&to| moves_left[to] < moves_left[cell]);
        let path = |cell: Cell| std::iter::successors(next(cell), |&cell| next(cell));
        Self {
            front_span: CellMap::from_fn(|cell| path(cell).collect()),
            stop_cell: PerCell::from_fn(|cell| next(cell).unwrap_or(cell)),
            promotion_cell: PerCell::from_fn(|cell| path(cell).last().unwrap_or(cell)),
            passed_pawn_mask: CellMap::default(),
            moves_left,
        }
    }

    fn find_passed_pawn_masks(&mut self, rules: &Ruleset<W>, enemy: Army, enemy_paths: &Self) {
        let board = &rules.spec.board;
        // For each cell of an enemy pawn: that cell, and all that the pawn attacks on its way.
        let controlled = CellMap::from_fn(|cell| {
            let path = enemy_paths.front_span[cell] | Cells::one(cell);
            Cells::one(cell) | rules.tables.pawns[enemy].attacks(path)
        });

        self.passed_pawn_mask = CellMap::from_fn(|cell| {
            let mut path = self.front_span[cell] | Cells::one(cell);
            if board.is_stacked {
                path = path.iter().flat_map(|cell| board.column(cell)).collect();
            }
            rules.tables.cells.select(|sentry| sentry != cell && controlled[sentry].intersects(path))
        });
    }
}
