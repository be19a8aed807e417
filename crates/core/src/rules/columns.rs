//! A move on one level may end with a rise or a fall, and a pawn shadows its whole column.

use super::prelude::*;
use crate::board::CellMap;
use crate::cpu::tuned;
use crate::movegen::Reach;
use crate::position::EpTarget;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: REACH, ATTACKERS, ALL_ATTACKERS, MOVES, EN_PASSANT),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Attacks],
    abolishes: &[Aspect::PlainMoves],
    ..Declaration::new("columns", build)
};

struct Columns {
    columns: Box<CellMap<4>>,
    /// The cells of each cell's level.
    levels: Box<CellMap<4>>,
    /// What rising one level adds to a cell's number.
    rise: u8,
    /// The cells that have one above them, and those that have one below.
    floors: Region,
    ceilings: Region,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if !spec.board.is_stacked {
        return Err(settings.error("the rule columns needs stacked levels"));
    }
    spec.kinds().try_for_each(|kind| spec.claim(settings, kind))?;
    spec.has_dead_positions = false;
    spec.explain(
        "A move is made on the man's own level, and may end with a straight rise or fall in the column where it arrived. \
         Every cell before the last must be empty, and capture is on the last only. Only the first and last cells are written.",
    );
    spec.explain(
        "A pawn shadows its column: no other man may pass through it, and one may enter it only to capture that pawn. A \
         piece in a shadowed column moves and attacks as usual but cannot be captured, and a shadowed king is never in check.",
    );
    spec.explain(
        "En passant, a pawn on any level moves diagonally into the crossed column and ends on any empty cell that it can \
         reach there. Castling is on the first level. A king need only be safe where it ends.",
    );
    let board = &spec.board;
    let [floors, ceilings] = [1, -1].map(|way| board.cells.select(|cell| board.offset(cell, [0, 0, way]).is_some()));
    let columns = Box::new(CellMap::from_fn(|cell| board.column(cell)));
    let levels =
        Box::new(CellMap::from_fn(|cell| board.cells.select(|other| board.point(other)[2] == board.point(cell)[2])));
    Ok(Arc::new(Columns { columns, levels, rise: (board.extent[0] * board.extent[1]) as u8, floors, ceilings }))
}

impl Columns {
    /// The pawns among `men`, and the cells in their shadows.
    #[inline(always)]
    fn shadows<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, men: Cells<W>) -> (Cells<W>, Cells<W>) {
        let pawns = men
            & (pos.of_class(MoveClass::Pawn) | pos.of_class(MoveClass::Odd).select(|cell| rules.is_pawn(pos.at(cell))));
        if self.rise == 64 {
            return (pawns, Cells([pawns.0.iter().fold(0, |all, level| all | level); W]));
        }
        let mut shadows = Cells::NONE;
        for pawn in pawns {
            shadows |= self.columns[pawn].resized();
        }
        (pawns, shadows)
    }

    /// The cells, and those that a rise or a fall from them leads to, the first occupied one included.
    #[inline(always)]
    fn spread<const W: usize>(&self, cells: Cells<W>, occupied: Cells<W>) -> Cells<W> {
        // With a whole word to a level, a constant shift costs next to nothing.
        if self.rise == 64 { self.spread_by(64, cells, occupied) } else { self.spread_by(self.rise, cells, occupied) }
    }

    #[inline(always)]
    fn spread_by<const W: usize>(&self, rise: u8, cells: Cells<W>, occupied: Cells<W>) -> Cells<W> {
        let (mut all, mut rising, mut falling) = (cells, cells, cells);
        while (rising | falling).any() {
            rising = (rising & self.floors.resized() & !occupied).shifted(rise);
            falling = (falling & self.ceilings.resized() & !occupied).shifted(rise.wrapping_neg());
            all |= rising | falling;
        }
        all
    }

    /// A man's reach, with its double steps still on its own level.
    #[inline(always)]
    fn reach_under<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        man: Man,
        from: Cell,
        occupied: Cells<W>,
        (pawns, shadows): (Cells<W>, Cells<W>),
    ) -> Reach<W> {
        let flat = rules.tables.reach(man, from, occupied | shadows);
        let moves = self.spread(flat.moves, occupied);
        let attacks = if flat.attacks == flat.moves { moves } else { self.spread(flat.attacks, occupied) };
        Reach { moves: moves & !shadows, attacks: attacks & (pawns | !shadows), doubles: flat.doubles & !shadows }
    }
}

impl<const W: usize> Rule<W> for Columns {
    fn reach(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell, blockers: Cells<W>) -> Option<Reach<W>> {
        Some(tuned(
            #[inline(always)]
            || self.reach_under(rules, pos.at(from), from, blockers, self.shadows(rules, pos, blockers)),
        ))
    }

    fn attackers(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        Probe { cell, men, blockers }: Probe<W>,
        found: &mut Cells<W>,
    ) {
        *found = tuned(
            #[inline(always)]
            || {
                let (_, shadows) = self.shadows(rules, pos, blockers & !Cells::one(cell));
                if shadows.contains(cell) {
                    return Cells::NONE;
                }
                let turning_cells =
                    self.spread(Cells::one(cell), blockers & !Cells::one(cell)) & !blockers | Cells::one(cell);
                let mut attackers = Cells::NONE;
                for turn in turning_cells.iter().filter(|&turn| men.intersects(self.levels[turn].resized())) {
                    attackers |= rules.tables.attackers(pos, turn, men, blockers | shadows);
                }
                attackers
            },
        );
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        let (occupied, targets) = (pos.occupied(), scope.targets);
        let shadows = self.shadows(rules, pos, occupied);
        for from in scope.movers {
            let reach = tuned(
                #[inline(always)]
                || self.reach_under(rules, pos.at(from), from, occupied, shadows),
            );
            rules.emit(pos, from, Reach { doubles: Cells::NONE, ..reach }, targets, put);
            let move_table = rules.tables.move_table(pos.at(from));
            for double in move_table.doubles[from].iter().filter(|double| reach.doubles.contains(double.to)) {
                for to in self.spread(Cells::one(double.to), occupied) & targets.empty_for(move_table.promotion_zone) {
                    rules.promote(pos, Step::new(Tag::DoubleStep, from, to, double.crossed), put);
                }
            }
        }
    }

    fn en_passant(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        movers: Cells<W>,
        ep_target: EpTarget,
        put: &mut dyn FnMut(Step),
    ) {
        let (occupied, (_, shadows)) = (pos.occupied(), self.shadows(rules, pos, pos.occupied()));
        for from in movers & (pos.of_class(MoveClass::Pawn) | pos.of_class(MoveClass::Odd)) {
            let entries =
                rules.tables.move_table(pos.at(from)).ep_attacks[from] & self.columns[ep_target.crossed].resized();
            for to in self.spread(entries & !shadows, occupied) & !occupied {
                rules.promote(pos, Step::new(Tag::EnPassant, from, to, ep_target.victim), put);
            }
        }
    }
}
