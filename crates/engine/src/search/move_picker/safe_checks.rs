//! Quiet checks that do not lose their man. Most mates in shogi end with one, and among a hundred other drops it would
//! be pruned before its turn came.

use crate::search::score::Score;
use crate::search::see;
use crate::search::worker::Worker;
use arrayvec::ArrayVec;
use hensoku_core::board::{Cell, Cells};
use hensoku_core::cpu::tuned;
use hensoku_core::piece::{Kinds, Man};
use hensoku_core::position::{Position, Step, Tag};
use hensoku_core::ruleset::{Hooks, Probe, Scope};

/// Any more are left among the quiet steps.
const MAX_SAFE_CHECKS: usize = 8;

pub type SafeChecks = ArrayVec<Step, MAX_SAFE_CHECKS>;

/// Which safe checks a node tries before its other quiet steps.
#[derive(Clone, Copy, Default)]
pub struct WantedChecks {
    by_move: bool,
    by_drop: bool,
}

impl WantedChecks {
    #[inline]
    pub fn any(self) -> bool {
        self.by_move | self.by_drop
    }
}

/// Where a node is. The values are those of the tunables `move_checks` and `drop_checks`.
#[derive(Clone, Copy)]
pub enum Layer {
    MainSearch = 1,
    FirstOfQuiescence = 2,
}

impl<const W: usize> Worker<'_, W> {
    #[inline(always)]
    pub(in crate::search) fn wanted_checks(&self, pos: &Position<W>, scope: &Scope<W>, layer: Layer) -> WantedChecks {
        if scope.in_check() {
            return WantedChecks::default();
        }
        let may_drop = self.rules.has_hook(Hooks::DROPS) && pos.holds_men(pos.turn.seat);
        WantedChecks {
            by_move: self.tunables.move_checks >= layer as i32,
            by_drop: may_drop && self.tunables.drop_checks >= layer as i32,
        }
    }

    /// The quiet candidates whose own man gives check, or attacks a fuse, and is not lost.
    #[inline(never)]
    pub(super) fn safe_checks(&mut self, pos: &Position<W>, scope: &Scope<W>, wanted: WantedChecks) -> SafeChecks {
        let rules = self.rules;
        let Some(king) = rules.king_of(pos, rules.next_seat(pos)) else { return SafeChecks::new() };
        let quiet = Scope { specials: false, ..scope.quiet() };
        let base = self.step_stack.len();
        let aims = Cells::one(king) | self.evaluator.fuses(pos, king);

        if wanted.by_drop {
            let cells = tuned(
                #[inline(always)]
                || self.footholds(pos, king, scope.targets.vacant),
            );
            if cells.any() {
                let drops = Scope { movers: Cells::NONE, targets: quiet.targets.within(cells), ..quiet };
                rules.candidates(pos, &drops, &mut self.step_stack);
            }
        }
        if wanted.by_move {
            let mut cells = Cells::NONE;
            for aim in aims {
                cells |= tuned(
                    #[inline(always)]
                    || rules.tables.checking_cells(pos, aim, scope.movers).1,
                );
            }
            let targets = quiet.targets.within(cells);
            if targets.vacant.any() {
                let moves = Scope { droppable: Kinds::NONE, targets, quiets: false, ..quiet };
                rules.candidates(pos, &moves, &mut self.step_stack);
            }
        }

        let mut checks = SafeChecks::new();
        for &step in &self.step_stack[base..] {
            let is_check = aims.iter().any(|aim| self.aims_at(pos, step, aim));
            if is_check && see::at_least(self.evaluator, pos, step, 0) && !checks.contains(&step) {
                let _ = checks.try_push(step);
            }
        }
        self.step_stack.truncate(base);
        checks
    }

    /// Whether a step loses more than `margin` by SEE. A check may lose more.
    #[inline(always)]
    pub(in crate::search) fn loses_over(&self, pos: &Position<W>, step: Step, margin: Score) -> bool {
        let extra = self.tunables.see_check_margin;
        let is_check = extra > 0 && self.aims_at_king(pos, step);
        !see::at_least(self.evaluator, pos, step, -margin - if is_check { extra } else { 0 })
    }

    /// Whether a step's own man would give check.
    #[inline(always)]
    pub(in crate::search) fn aims_at_king(&self, pos: &Position<W>, step: Step) -> bool {
        pos.royal(self.rules.next_seat(pos)).is_some_and(|king| self.aims_at(pos, step, king))
    }

    /// Whether a step's man would attack `aim` from its target.
    #[inline(always)]
    fn aims_at(&self, pos: &Position<W>, step: Step, aim: Cell) -> bool {
        let man = match (step.tag(), step.kind()) {
            (Tag::Drop, Some(kind)) => Man::new(pos.turn.seat, kind),
            (Tag::Move | Tag::DoubleStep, None) => pos.at(step.from()),
            _ => return false,
        };
        let tables = &self.rules.tables;
        tables.move_table(man).threats[step.to()].contains(aim)
            && !tables.sliders.between(step.to(), aim).intersects(pos.occupied())
    }

    /// Those of `vacant` from which a man in hand may check `king`, next to it or a leap away, and on which the king
    /// could not take it.
    #[inline(always)]
    fn footholds(&self, pos: &Position<W>, king: Cell, vacant: Cells<W>) -> Cells<W> {
        let seat = pos.turn.seat;
        let neighbours = self.evaluator.around(king);
        let mut cells = Cells::NONE;
        for (kind, _) in pos.held(seat) {
            cells |= self.evaluator.checking_origins(pos, kind, king, neighbours);
            cells |= neighbours.when(self.has_alternating_forms);
        }

        let is_supported =
            |cell: Cell| self.rules.attackers(pos, Probe { cell, men: pos.army(seat), blockers: pos.occupied() }).any();
        (cells & vacant).select(|cell| !neighbours.contains(cell) || is_supported(cell))
    }
}
