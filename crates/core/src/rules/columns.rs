//! A move on one level may end with a rise or a fall, and a pawn shadows its whole column.

use super::prelude::*;
use crate::board::Stack;
use crate::cpu::tuned;
use crate::movegen::{Reach, Targets};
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
    stack: Arc<Stack>,
}

/// Some pawns, and all the cells of their columns.
#[derive(Clone, Copy)]
struct Shadows<const W: usize> {
    pawns: Cells<W>,
    cells: Cells<W>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if !spec.board.is_stacked {
        return Err(settings.error("the rule columns needs stacked levels"));
    }
    for kind in spec.kinds() {
        spec.claim(settings, kind)?;
    }

    spec.has_dead_positions = false;
    spec.explain(
        "A man moves on its own level, and may end the move by rising or falling straight up or down the column \
         where it has arrived.",
    );
    spec.explain_detail("Every cell of a move before the last must be empty, and a capture is made only on the last.");
    spec.explain_notation("Only the first and the last cell of a move are written.");
    spec.explain(
        "A pawn shadows its whole column. No other man may pass through that column, or enter it except to capture \
         the pawn.",
    );
    spec.explain_detail(
        "A piece in a shadowed column moves and attacks as usual but cannot be captured, and a shadowed king is \
         never in check.",
    );
    spec.explain_detail(
        "En passant, a pawn on any level moves diagonally into the crossed column and ends on any empty cell that \
         it can reach there. Castling is on the first level. A king need only be safe where it ends.",
    );

    let stack = Arc::new(Stack::new(&spec.board));
    spec.profile.columns = Some(stack.clone());
    Ok(Arc::new(Columns { stack }))
}

impl Columns {
    /// The shadows of the pawns among `men`.
    #[inline(always)]
    fn shadows<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, men: Cells<W>) -> Shadows<W> {
        let odd_pawns = pos.of_class(MoveClass::Odd).select(|cell| rules.is_pawn(pos.at(cell)));
        let pawns = men & (pos.of_class(MoveClass::Pawn) | odd_pawns);
        Shadows { pawns, cells: self.stack.columns(pawns) }
    }

    /// A man's reach, with its double steps still on its own level.
    #[inline(always)]
    fn reach_under<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        man: Man,
        from: Cell,
        occupied: Cells<W>,
        shadows: Shadows<W>,
    ) -> Reach<W> {
        let flat = rules.tables.reach(man, from, occupied | shadows.cells);
        let moves = self.stack.spread(flat.moves, occupied);
        let attacks = if flat.attacks == flat.moves { moves } else { self.stack.spread(flat.attacks, occupied) };
        Reach {
            moves: moves & !shadows.cells,
            attacks: attacks & (shadows.pawns | !shadows.cells),
            doubles: flat.doubles & !shadows.cells,
        }
    }

    #[inline(always)]
    fn generate<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        scope: &Scope<W>,
        put: &mut dyn FnMut(Step),
    ) {
        let occupied = pos.occupied();
        let targets = scope.targets;
        let shadows = self.shadows(rules, pos, occupied);
        for from in scope.movers {
            let reach = self.reach_under(rules, pos.at(from), from, occupied, shadows);
            // Most calls are for captures, and most men have none.
            let empty = targets.empty_for(rules.tables.move_table(pos.at(from)).zone_from(from));
            if reach.moves.intersects(empty) | reach.attacks.intersects(targets.victims) {
                rules.emit(pos, from, Reach { doubles: Cells::NONE, ..reach }, targets, put);
            }
            if reach.doubles.any() {
                self.double_steps(rules, pos, from, reach.doubles, targets, put);
            }
        }
    }

    /// Gives the double steps that reach `ends` on the man's own level, each with its rises and falls.
    #[inline(always)]
    fn double_steps<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        from: Cell,
        ends: Cells<W>,
        targets: Targets<W>,
        put: &mut dyn FnMut(Step),
    ) {
        let move_table = rules.tables.move_table(pos.at(from));
        let wanted = targets.empty_for(move_table.promotion_zone);
        for double in move_table.doubles[from].iter().filter(|double| ends.contains(double.to)) {
            for to in self.stack.spread(Cells::one(double.to), pos.occupied()) & wanted {
                rules.promote(pos, Step::new(Tag::DoubleStep, from, to, double.crossed), put);
            }
        }
    }

    #[inline(always)]
    fn find_attackers<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>) -> Cells<W> {
        let Probe { cell, men, blockers } = probe;
        let target = Cells::one(cell);
        let shadows = self.shadows(rules, pos, blockers & !target).cells;
        if shadows.contains(cell) {
            return Cells::NONE;
        }

        // An attacker arrives in the target's column on its own level, and then rises or falls.
        let arrivals = (self.stack.spread(target, blockers & !target) & !blockers) | target;
        let mut attackers = Cells::NONE;
        for arrival in arrivals {
            if men.intersects(self.stack.level(arrival)) {
                attackers |= rules.tables.attackers(pos, arrival, men, blockers | shadows);
            }
        }
        attackers
    }
}

impl<const W: usize> Rule<W> for Columns {
    fn reach(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell, blockers: Cells<W>) -> Option<Reach<W>> {
        Some(tuned(
            #[inline(always)]
            || self.reach_under(rules, pos.at(from), from, blockers, self.shadows(rules, pos, blockers)),
        ))
    }

    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        *found = tuned(
            #[inline(always)]
            || self.find_attackers(rules, pos, probe),
        );
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        tuned(
            #[inline(always)]
            || self.generate(rules, pos, scope, put),
        );
    }

    fn en_passant(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        movers: Cells<W>,
        ep_target: EpTarget,
        put: &mut dyn FnMut(Step),
    ) {
        let occupied = pos.occupied();
        let shadows = self.shadows(rules, pos, occupied).cells;
        let crossed_column = self.stack.column(ep_target.crossed);
        for from in movers & (pos.of_class(MoveClass::Pawn) | pos.of_class(MoveClass::Odd)) {
            let arrivals = rules.tables.move_table(pos.at(from)).ep_attacks[from] & crossed_column & !shadows;
            for to in self.stack.spread(arrivals, occupied) & !occupied {
                rules.promote(pos, Step::new(Tag::EnPassant, from, to, ep_target.victim), put);
            }
        }
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Move { from, to } = attempt else { return None };
        let arrival = (self.stack.column::<W>(to) & self.stack.level(from)).first()?;
        if pos.army(pos.turn.seat).contains(to) {
            return None;
        }
        if !rules.moves_so(pos, from, arrival) {
            return (arrival != to)
                .then(|| "it has to move on its own level first, and may only then rise or fall".into());
        }

        let shadows = self.shadows(rules, pos, pos.occupied());
        if let Some(pawn) = (shadows.pawns & self.stack.column(to) & !Cells::one(to)).first() {
            return Some(format!("{} shadows that column", rules.occupant_in_words(pos, pawn)));
        }
        let is_capture = pos.occupied().contains(to);
        let arrives_among = |blockers: Cells<W>| {
            let reach = rules.tables.reach(pos.at(from), from, blockers);
            let ends = if is_capture { reach.attacks } else { reach.moves | reach.doubles };
            ends.contains(arrival)
        };
        let words = if !arrives_among(Cells::NONE) {
            if is_capture { "it does not capture that way" } else { "it has no such move to an empty cell" }
        } else if !arrives_among(pos.occupied()) {
            "a man is in its way on its own level"
        } else if !arrives_among(pos.occupied() | shadows.cells) {
            "a pawn shadows a column on its way"
        } else if !self.stack.spread(Cells::one(arrival), pos.occupied()).contains(to) {
            "a man is in the way of its rise or fall"
        } else {
            return None;
        };
        Some(words.into())
    }
}
